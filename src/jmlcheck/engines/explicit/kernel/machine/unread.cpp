// Failures that code must read: a task's exception, which only its future knows of.
#include "machine/blocking.hpp"
#include "machine/machine.hpp"

namespace jmlcheck {
namespace {

// A daemon that can still move may yet read a failure.
bool is_over(const Program& program, const State& state) {
    return has_ended(state) && std::ranges::none_of(state.threads, [&](const Thread& thread) {
               return standing_of(program, state, thread).mobility == Standing::Mobility::Free;
           });
}

}  // namespace

Flow Machine::keep_failure(const Instr& in) {
    if (!is_local(ref_in(in.a))) refuse(Reason::constant_failure);
    if (known_.unread_failures.learn_can_arise(static_cast<u32>(in.operand))) return learnt();
    const auto site = static_cast<Site>(reg(in.b));
    Object& failure = writable(ref_in(in.a));
    failure.site = site;
    failure.flags |= Object::Unread;
    if (reg(in.c) != 0) known_.unread_failures.note_kept(site);
    return known_.unread_failures.is_never_read(site) ? report_unread(ref_in(in.a)) : Flow::Next;
}

Flow Machine::read_failure(const Instr& in) {
    Object& failure = writable(ref_in(in.a));
    known_.unread_failures.note_read(failure.site);
    failure.flags &= static_cast<u16>(~Object::Unread);
    return Flow::Next;
}

// Both ways to lose a failure are for good, so no order of transitions hides one.
Flow Machine::unless_failure_is_lost(Flow flow) {
    if (flow != Flow::Paused && flow != Flow::Tick && flow != Flow::Choice && flow != Flow::Halted)
        return flow;
    std::vector<Ref> unread;
    for (Ref ref = 1; ref < state_.heap.end(); ++ref)
        if (state_.heap[ref].is(Object::Unread)) unread.push_back(ref);
    if (unread.empty()) return flow;
    // A client may always make another call.
    if (flow == Flow::Halted || (!context_.settings.has_client && is_over(program_, state_)))
        return report_unread(unread.front());
    std::vector<bool> is_live(state_.heap.end());
    for (const Ref ref : objects_in_use(true)) is_live[ref] = true;
    const auto lost = std::ranges::find_if(unread, [&](Ref ref) { return !is_live[ref]; });
    return lost == unread.end() ? flow : report_unread(*lost);
}

Flow Machine::report_unread(Ref failure) {
    transition_.breach = {known_.unread_failures.claim(), object(failure).site};
    if (context_.tracing)
        trace(Event::Kind::fail, 0, known_.unread_failures.claim(), describe(failure));
    return Flow::Violation;
}

}  // namespace jmlcheck
