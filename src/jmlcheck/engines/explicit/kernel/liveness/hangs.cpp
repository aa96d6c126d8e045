#include "liveness/hangs.hpp"

namespace jmlcheck {
namespace {

bool changes_data(const Program& program, const State& source, const Event& event) {
    const Ref ref = event.subject.ref;
    if (event.kind != Event::Kind::write || (!is_base(ref) && ref >= source.heap.end()))
        return false;
    const Object& object = source.object(program, ref);
    const Type& type = program.type(object.type);
    const auto slot = static_cast<u32>(event.number);
    if (!type.is_array && (type.fields[slot].flags & Field::Internal) != 0) return false;
    const Value& value = event.value;
    const Word written = value.is_reference ? value.ref : static_cast<Word>(value.number);
    return object.slots()[slot] != written;
}

// Giving up a lock does not count, since threads that poll under one do that for each other.
bool sets_another_going(const Program& program, const Expander& expander,
                        const Successor& successor) {
    const std::vector<Thread>& before = expander.source().threads;
    const std::vector<Thread>& after = successor.branch.state.threads;
    for (u32 index = 0; index < before.size(); ++index) {
        if (index == successor.thread) continue;
        const Event::Kind why = expander.standings()[index].why;
        if (why == Event::Kind::blocked_in_wait && !expander.is_free(index) &&
            after[index].status != before[index].status)
            return true;
        if (why == Event::Kind::blocked_on_level && !expander.is_free(index) &&
            standing_of(program, successor.branch.state, after[index]).why != why)
            return true;
    }
    return after.size() > before.size();
}

// Shows each of the thread's own transitions in the trap, until `visit` gives false. Symmetry
// renames threads, so this one is followed from state to state. Gives the positions that it met.
std::vector<Position> follow_thread(Space& space, Position start, const Expander::Visitor& visit) {
    std::vector<Position> found{start};
    WordTable seen;
    seen.intern(key_of(start));
    for (std::size_t next = 0; next < found.size(); ++next) {
        const auto [state, thread] = found[next];
        space.revisit(state);
        if (space.expander.source().threads[thread].status == Thread::Status::Diverged &&
            !space.expander.expand_only(thread, visit))
            return {};
        const bool goes_on =
            space.expander.expand([&, thread = thread](const Successor& successor) {
                if (space.expander.is_spurious(successor) || successor.flow != Flow::Paused)
                    return true;
                const Position then = follow(space, thread, successor);
                if (then.thread != kNone && seen.intern(key_of(then)) > found.size())
                    found.push_back(then);
                return successor.thread != thread || visit(successor);
            });
        if (!goes_on) return {};
    }
    return found;
}

}  // namespace

bool is_test(const Context& context) { return context.known.topics.is_tracked(Topic::Tests); }

bool is_by_design(Context& context, const Expander& expander, const Successor& successor) {
    const Transition& transition = successor.branch.transition;
    const std::vector<Thread>& threads = expander.source().threads;
    const bool is_daemon = threads[successor.thread].is_daemon;
    // A loop with none of the user's code around it is a library's service, such as a timer. That
    // is no reason for main to wait for ever, and nor is a daemon's loop.
    const auto is_endless = [&](const Loop& loop) {
        if (loop.site == 0) return !is_daemon && std::ranges::none_of(threads, &Thread::is_main);
        return !is_daemon && !context.program.loader().has_exit(loop.function, loop.head);
    };
    const auto is_work = [&](const Event& event) {
        return changes_data(context.program, expander.source(), event);
    };
    return expander.source().threads[successor.thread].may_diverge() ||
           std::ranges::any_of(transition.loops, is_endless) ||
           std::ranges::any_of(transition.events, is_work) ||
           sets_another_going(context.program, expander, successor);
}

std::vector<Position> guards_due(Space& space, const Trap& trap) {
    std::multimap<u32, u32> threads;  // by the length of their guards
    space.revisit(trap.front());
    for (u32 index = 0; index < space.expander.standings().size(); ++index)
        if (const u32 guard = guard_of(space.expander.source().threads[index]))
            threads.emplace(guard, index);
    std::vector<Position> due;
    u32 shortest = 0;
    for (const auto& [guard, index] : threads) {
        if (!due.empty() && guard > shortest) break;
        shortest = guard;
        const auto never = [](const Successor&) { return false; };
        for (const Position each : follow_thread(space, {trap.front(), index}, never)) {
            space.revisit(each.state);
            if (space.expander.standings()[each.thread].guard != 0) due.push_back(each);
        }
    }
    return due;
}

Hang hang_in(Context& context, Space& space, const Trap& trap) {
    const Tracing tracing(context);
    Hang hang{{{Symptom::Kind::Hang}, trap.front()}};
    space.revisit(trap.front());
    const std::vector<Thread> threads = space.expander.source().threads;
    for (u32 index = 0; index < threads.size(); ++index) {
        const Thread& thread = threads[index];
        std::optional<Loop> outermost;
        bool moves = false, reads_clock = false, may_diverge = thread.may_diverge();
        follow_thread(space, {trap.front(), index}, [&](const Successor& successor) {
            moves = true;
            reads_clock |= (successor.branch.transition.topics >> Topic::Clock & 1) != 0;
            may_diverge &= successor.branch.state.threads[successor.thread].may_diverge();
            for (const Loop& loop : successor.branch.transition.loops)
                if (!outermost || loop < *outermost) outermost = loop;
            return true;
        });
        hang.is_allowed |= may_diverge && !thread.is_daemon && !is_test(context);
        if (!moves) continue;
        const Site site = outermost ? outermost->site : thread.users_site();
        hang.candidate.spinners.emplace(index, site);
        hang.candidate.symptom.sites.insert(site);
        if (reads_clock && site != 0) hang.awaits_clock = site;
    }
    return hang;
}

}  // namespace jmlcheck
