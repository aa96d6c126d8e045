// Threads that choose their calls, and the history of those.
#include "machine/blocking.hpp"
#include "machine/machine.hpp"

namespace jmlcheck {

// It begins a transition, so that no state holds a call that has been chosen but has done nothing,
// and so that any number of other calls fit between two of one thread's.
Flow Machine::choose_call(const Instr& in) {
    if (!transition_.choice && (transition_.extent.has_acted() || transition_.chose_call))
        return Flow::Paused;
    if (!transition_.choice && (comes_to_rest() || !has_turn(program_, state_, *thread_)))
        return Flow::Paused;
    const bool is_exclusive = awaits_turn(*thread_);
    const auto picked = pick(reg(in.a));
    if (!picked) return Flow::Choice;
    transition_.chose_call = true;
    transition_.interruptions = 0;
    const auto stands_by = [&](const Thread& other) {
        return &other == thread_ || other.status == Thread::Status::Ended || awaits_turn(other);
    };
    reducer_.begin_clients_call(is_exclusive && std::ranges::all_of(state_.threads, stands_by));
    if (awaited_turn(*thread_) != When::Further) return give(in, *picked);
    transition_.further_call = static_cast<u32>(*picked);
    if (state_.history != kWithBurst) return give(in, *picked);
    state_.history = kWithoutCalls;
    return give(in, *picked + reg(in.a));
}

// Before an instruction that can wait. Gives whether the transition must end there, so that a
// client who waits for this thread to rest can see it.
bool Machine::comes_to_rest() {
    const Settings& settings = context_.settings;
    if (!settings.stops_at_rest || std::exchange(transition_.began_at_rest, false) ||
        (thread_->is_calling && !settings.runs_to_rest) || thread_->atomic_depth > 0 || booting() ||
        !is_at_rest(program_, state_, *thread_))
        return false;
    // A further call goes on until it is plain that it polls.
    constexpr u32 kRestsOfAPoll = 8;
    return state_.history < kWithoutCalls || thread_->is_calling || awaits_turn(*thread_) ||
           ++transition_.rests == kRestsOfAPoll;
}

Flow Machine::record(const Instr& in) {
    if (state_.history >= kWithoutCalls) return Flow::Halted;
    const Word event = reg(in.a);
    const i64 answer = context_.ask_history_monitor(state_.history, event);
    thread_->is_calling = (event & kBeginsCall) != 0;
    transition_.records[thread_->is_calling ? 0 : 1] = event;
    trace(Event::Kind::history, 0, thread_->is_calling, {.number = as_long(event)});
    if (answer >= 0) state_.history = static_cast<u32>(answer);
    return give(in, static_cast<Word>(std::min<i64>(answer, 0)));
}

}  // namespace jmlcheck
