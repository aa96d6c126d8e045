#include "machine/rest.hpp"

#include "machine/blocking.hpp"

namespace jmlcheck {

When awaited_turn(const Thread& thread) {
    if (thread.status != Thread::Status::Running) return When::AnyTime;
    const Frame& frame = thread.frames.back();
    const Instr& in = frame.function->code[frame.pc];
    return in.op == Op::choose_call ? When{thread.registers[frame.base + in.b]} : When::AnyTime;
}

bool has_turn(const Program& program, const State& state, const Thread& thread) {
    if (is_idle_client(thread)) {
        if (state.history >= kWithoutCalls) return true;
        if (thread.calls_made == thread.calls_allowed) return false;
    }
    const When when = awaited_turn(thread);
    if (when == When::AnyTime) return true;
    if (when == When::Further ? state.history < kWithBurst : state.has_caller()) return false;
    return when == When::BetweenCalls ||
           std::ranges::all_of(state.threads, [&](const Thread& each) {
               return each.is_calling || is_at_rest(program, state, each);
           });
}

bool is_at_rest(const Program& program, const State& state, const Thread& thread) {
    using Status = Thread::Status;
    if (thread.status == Status::Ended || thread.status == Status::Diverged) return true;
    if (thread.status != Status::Running)
        return !thread.is_spinning && !is_interrupted(program, state, thread, thread.mode) &&
               (thread.status == Status::Waiting || !can_take(state, thread));
    const Frame& frame = thread.frames.back();
    const Instr& in = frame.function->code[frame.pc];
    const auto word = [&](u32 reg) { return thread.registers[frame.base + reg]; };
    if (in.op == Op::choose_call) return awaits_turn(thread) || is_idle_client(thread);
    if (in.op == Op::pause) return true;
    if (in.op == Op::await_level)
        return !is_interrupted(program, state, thread, as_ref(word(in.b))) &&
               as_long(state.object(program, as_ref(word(in.a))).slots()[0]) < as_long(word(in.c));
    return standing_of(program, state, thread).mobility != Standing::Mobility::Free;
}

}  // namespace jmlcheck
