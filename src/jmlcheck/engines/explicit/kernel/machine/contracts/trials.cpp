// Trials: checks that may run any code. All that they do is taken back.
#include "machine/blocking.hpp"
#include "machine/machine.hpp"

namespace jmlcheck {

Flow Machine::trial(const Instr& in) {
    constexpr Word kNoAnswer = ~Word{0};
    if (check_ != nullptr || booting()) return give(in, kNoAnswer);
    if (initialise_for_checks(in) == Flow::Jumped) return Flow::Jumped;
    const auto id = static_cast<u32>(in.operand);
    push_call(id, in);
    Check check{static_cast<u32>(thread_->calls.size() - 1), false, false, state_.heap.end()};
    check.is_trial = true;
    check.is_private = in.op == Op::private_trial;

    const Extent before = reducer_.begin_trial();
    const bool was_tracing = std::exchange(context_.tracing, false);
    const std::vector<Hold> holds = thread_->holds;
    const Flow flow = run_check(check, program_.contracts[id].exit, {});
    thread_->holds = holds;
    context_.tracing = was_tracing;
    reducer_.end_trial(before);
    if (flow == Flow::Stale) return flow;
    pop_call();
    const bool is_complete = flow == Flow::Next && !(check.is_private && check.read_shared);
    return give(in, is_complete ? returned_ : kNoAnswer);
}

// What a check refuses only ends a trial.
Flow Machine::interpret_trial(std::size_t floor) {
    const std::size_t outer_floor = floor_;
    try {
        return interpret(floor);
    } catch (const Refusal&) {
        if (booting()) throw;
        floor_ = outer_floor;
        return Flow::Rejected;
    }
}

// For an instruction that uses locks or other threads. A trial ends where it would have to wait.
Flow Machine::synchronize_in_trial(const Instr& in) {
    const auto mode = [&] { return static_cast<u32>(reg(in.b)); };
    const auto give_up = [&] {
        return (mode() & Timed) != 0 ? give(in, TimedOut) : Flow::Rejected;
    };
    if (in.op == Op::wake) return Flow::Next;
    if (in.op == Op::await_level)
        return as_long(object(ref_in(in.a)).slots()[0]) >= as_long(reg(in.c)) ? give(in, Done)
                                                                              : give_up();
    if (in.op != Op::acquire && in.op != Op::release) return Flow::Rejected;
    const Ref lock = ref_in(in.a);
    if (lock == 0) return fault(Fault::Null);
    check_->read_shared |= object(lock).is(Object::Published);
    std::vector<Hold>& holds = thread_->holds;
    if (in.op == Op::acquire) {
        if (!blockers(state_, *thread_, lock, mode()).empty()) return give_up();
        holds.push_back({lock, 0, false, (mode() & Shared) != 0});
        return give(in, Done);
    }
    const auto held = std::ranges::find_if(holds, [&](const Hold& hold) {
        return hold.lock == lock && hold.is_shared == ((in.operand & Shared) != 0);
    });
    if (held == holds.end()) return fault(Fault::NotOwner);
    holds.erase(held);
    return Flow::Next;
}

}  // namespace jmlcheck
