#include "blocking.hpp"

#include "machine.hpp"

namespace jmlcheck {
namespace {

using Mobility = Standing::Mobility;
using Status = Thread::Status;

Standing standing_before(const Program& program, const State& state, const Thread& thread) {
    const Frame& frame = thread.frames.back();
    const Instr& in = frame.function->code[frame.pc];
    const auto value = [&](u32 reg) { return as_ref(thread.registers[frame.base + reg]); };
    const auto can_give_up = [&] {
        return (value(in.b) & (Timed | Queued)) != 0 ||
               is_interrupted(program, state, thread, value(in.b));
    };
    if (in.op == Op::acquire && value(in.a) != 0) {
        const Thread* owner = state.owner(value(in.a));
        if (owner != nullptr && owner != &thread && !can_give_up())
            return {Mobility::Stuck, Event::Kind::blocked_on_lock, value(in.a), owner};
    } else if (in.op == Op::join) {
        const Thread* target = state.alive(value(in.a));
        if (target != nullptr && !can_give_up())
            return {Mobility::Stuck, Event::Kind::blocked_in_join, value(in.a), target};
    } else if (in.op == Op::begin_init) {
        const auto globals = static_cast<Ref>(in.operand);
        if (const Thread* owner = state.owner(globals))
            return {Mobility::Stuck, Event::Kind::blocked_on_init, globals, owner};
    }
    return {};
}

}  // namespace

bool is_interrupted(const Program& program, const State& state, const Thread& thread, u32 mode) {
    return (mode & Interruptible) != 0 &&
           state.object(program, thread.object).slots()[program.interrupt_slot] != 0;
}

u32 queue_length(const State& state, Ref lock) {
    return static_cast<u32>(std::ranges::count_if(state.threads, [&](const Thread& thread) {
        return thread.status == Status::Entering && thread.lock == lock;
    }));
}

bool can_take(const State& state, const Thread& thread) {
    if (state.owner(thread.lock) != nullptr) return false;
    if ((thread.mode & Fair) == 0) return true;
    return thread.status == Status::Entering ? thread.rank == 0 : queue_length(state, thread.lock) == 0;
}

Standing standing_of(const Program& program, const State& state, const Thread& thread) {
    if (thread.status == Status::Running) return standing_before(program, state, thread);
    if (thread.status == Status::Diverged || thread.status == Status::Ended) return {Mobility::Stuck};

    const bool can_give_up =
        (thread.mode & Timed) != 0 || is_interrupted(program, state, thread, thread.mode);
    const bool is_waiting = thread.status == Status::Waiting;
    const bool needs_lock_to_give_up = thread.condition != 0 && !thread.waits_in_order();
    if (can_give_up && !needs_lock_to_give_up) return {};
    const auto why = is_waiting && !can_give_up ? Event::Kind::blocked_in_wait : Event::Kind::blocked_on_lock;
    if (!can_take(state, thread)) return {Mobility::Stuck, why, thread.lock, state.owner(thread.lock)};
    return {is_waiting && !can_give_up ? Mobility::OnlySpuriously : Mobility::Free, why, thread.lock};
}

bool has_ended(const State& state) {
    return std::ranges::all_of(state.threads, [](const Thread& thread) {
        return thread.is_daemon || thread.status == Status::Ended;
    });
}

std::vector<u32> deadlocked(const State& state, const std::vector<Standing>& standings) {
    const auto count = static_cast<u32>(standings.size());
    const auto next = [&](u32 index) {
        const Thread* blocker = standings[index].blocker;
        return blocker == nullptr ? kNone : static_cast<u32>(blocker - state.threads.data());
    };
    std::vector<u32> threads;
    for (u32 first = 0; first < count; ++first) {
        u32 at = next(first);
        for (u32 steps = 0; at != kNone && at != first && steps < count; ++steps) at = next(at);
        if (at != first) continue;
        do threads.push_back(at);
        while ((at = next(at)) != first);
        return threads;
    }
    for (u32 index = 0; index < count; ++index)
        if (standings[index].mobility == Mobility::Free || state.threads[index].status == Status::Diverged)
            return {};
    if (has_ended(state)) return {};
    for (u32 index = 0; index < count; ++index)
        if (state.threads[index].status != Status::Ended) threads.push_back(index);
    return threads;
}

}  // namespace jmlcheck
