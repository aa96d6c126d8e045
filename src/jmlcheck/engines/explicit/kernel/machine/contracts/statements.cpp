// Checks in the middle of a function, and the ghost state that they may change.
#include "machine/machine.hpp"

namespace jmlcheck {

Flow Machine::assess(const Instr& in) {
    const auto id = static_cast<u32>(in.operand);
    const Contract contract = program_.contracts[id];
    if (check_ != nullptr && contract.writes && !contract.looks_back)
        return call(in, contract.exit);
    if (check_ != nullptr || booting()) return give(in, 1);
    if (initialise_for_checks(in) == Flow::Jumped) return Flow::Jumped;
    if (contract.looks_back && reducer_.needs_entries()) return Flow::Stale;
    // Each value that ghost fields give to a proposition needs a state, or it would go unseen.
    if (contract.writes && transition_.wrote_ghost && thread_->atomic_depth == 0 &&
        !program_.properties.propositions.empty() && valuation() != state_.valuation)
        return Flow::Paused;

    push_call(id, in);
    const std::size_t events = transition_.events.size();
    trace(Event::Kind::statement);
    const auto index = static_cast<u32>(thread_->calls.size() - 1);
    Check check{index, false, thread_->atomic_depth == 0 && !contract.is_fixed, state_.heap.end()};
    check.writes = contract.writes;
    check.remembers = contract.writes || in.dst != kNone;
    const Flow flow = run_check(check, contract.exit, {});
    if (flow == Flow::Paused) transition_.events.resize(events);
    if (flow == Flow::Paused || flow == Flow::Next) pop_call();
    return flow == Flow::Next ? give(in, returned_) : flow;
}

// Whether the running check's write to this slot is meant to stay.
bool Machine::is_ghost(Ref ref, u32 slot) const {
    if (!check_->writes || check_->initialisers > 0) return false;
    const Object& target = object(ref);
    return target.is(Object::Ghost) || (field_of(target, slot).flags & Field::Ghost) != 0;
}

Flow Machine::halt() {
    if (!reducer_.act_first()) return Flow::Paused;
    const u32 claim = thread_->must_end();
    if (claim == kNone) return Flow::Halted;
    transition_.breach = {claim, 0};
    trace(Event::Kind::fail, 0, claim);
    return Flow::Violation;
}

}  // namespace jmlcheck
