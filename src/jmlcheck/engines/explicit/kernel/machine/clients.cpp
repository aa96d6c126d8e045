// Threads that choose their calls, and the history of those.
#include "machine/blocking.hpp"
#include "machine/machine.hpp"

namespace jmlcheck {

// It begins a transition, so that no state holds a call that has been chosen but has done nothing,
// and so that any number of other calls fit between two of one thread's.
Flow Machine::choose_call(const Instr& in) {
    if (!transition_.choice &&
        (transition_.extent.has_acted() || transition_.chose_call || transition_.records[1] != 0))
        return Flow::Paused;
    if (!transition_.choice && (comes_to_rest() || !has_turn(program_, state_, *thread_)))
        return Flow::Paused;
    const bool is_counted = is_idle_client(*thread_);
    if (is_counted && state_.history >= kWithoutCalls) {
        thread_->calls_allowed = 0;
        transition_.chose_call = true;
        return give(in, ~Word{0});
    }
    const bool is_exclusive = awaits_turn(*thread_);
    const auto picked = pick(reg(in.a));
    if (!picked) return Flow::Choice;
    transition_.chose_call = true;
    transition_.interruptions = 0;
    thread_->calls_made += is_counted;
    // Any other thread that takes such a turn has come to look at the final state.
    if (is_exclusive && !is_counted)
        for (Thread& other : state_.threads) other.calls_made = other.calls_allowed;
    const auto stands_by = [&](const Thread& other) {
        return &other == thread_ || other.status == Thread::Status::Ended || awaits_turn(other) ||
               (is_idle_client(other) && other.calls_made == other.calls_allowed);
    };
    reducer_.begin_clients_call(is_exclusive && std::ranges::all_of(state_.threads, stands_by));
    if (awaited_turn(*thread_) != When::Further) return give(in, *picked);
    transition_.further_call = static_cast<u32>(*picked);
    if (state_.history != kWithBurst) return give(in, *picked);
    state_.history = kWithoutCalls;
    return give(in, *picked + reg(in.a));
}

// The client runs to its first choice at once, so that it is no different from one that has made
// a call.
Flow Machine::allow_calls(const Instr& in) {
    const auto client = std::ranges::find(state_.threads, ref_in(in.a), &Thread::object);
    if (client == state_.threads.end()) refuse(Reason::not_a_thread);
    client->calls_allowed = static_cast<u8>(reg(in.b));
    const auto index = static_cast<u32>(client - state_.threads.begin());
    const bool chose_call = std::exchange(transition_.chose_call, true);
    const i64 fuel = std::exchange(transition_.fuel, kFuel);
    Machine(context_, branch_, index, shared_end_).interpret(0);
    transition_.chose_call = chose_call;
    transition_.fuel = fuel;
    return known_.is_stale() ? Flow::Stale : Flow::Next;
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
    const i64 answer = context_.advance(state_.history, event);
    thread_->is_calling = ClientEvent(event).happening == Happening::Begins;
    transition_.records[thread_->is_calling ? 0 : 1] = event;
    trace(Event::Kind::history, 0, thread_->is_calling, {.number = as_long(event)});
    if (answer >= 0) state_.history = static_cast<u32>(answer);
    return give(in, static_cast<Word>(std::min<i64>(answer, 0)));
}

}  // namespace jmlcheck
