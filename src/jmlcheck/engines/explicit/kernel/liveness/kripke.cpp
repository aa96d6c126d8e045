#include "liveness/kripke.hpp"

#include <ranges>

namespace jmlcheck {
namespace {

constexpr u32 kMostFairThreads = 64;
constexpr u16 kNoThread = 0xFFFF;

}  // namespace

// A state's node has the state's number, and node 0 is none.
Kripke::Kripke(Context& context, Space& space) : context_(context), states_(space.keys.size()) {
    nodes_.push_back({});
    for (StateId state = 1; state <= states_ && !context.known.is_stale(); ++state)
        add_node(space, state, false);
    for (std::size_t at = 0; at < copies_.size() && !context.known.is_stale(); ++at) {
        const Copy copy = copies_[at];
        if (copy.onward) {
            nodes_.push_back({copy.state, copy.valuation, arcs_.size(), 0});
            arcs_.push_back(*copy.onward);
        } else {
            add_node(space, copy.state, true);
        }
    }
    nodes_.push_back({0, 0, arcs_.size(), 0});
    if (context.known.is_stale()) return;
    if (!context.program.has_set_up) initial_.push_back(1);
    else
        for (const Arc& arc : arcs(1)) initial_.push_back(arc.target);
}

u32 Kripke::add_copy(const Copy& copy) {
    copies_.push_back(copy);
    return states_ + static_cast<u32>(copies_.size());
}

void Kripke::add_node(Space& space, StateId state, bool is_twin) {
    using Mobility = Standing::Mobility;
    context_.side_bytes = bytes();
    space.revisit(state);
    const State& source = space.expander.source();
    const Properties& properties = context_.program.properties;
    if (properties.is_fair && source.threads.size() > kMostFairThreads)
        throw Refusal{Reason::too_many_fair_threads};
    const Valuation quiet = source.valuation & ~properties.signal_bits;
    Node node{state, is_twin ? quiet : source.valuation, arcs_.size(), ~u64{0}};

    u32 idle_target = static_cast<u32>(nodes_.size());
    bool has_twin = false;
    const auto add_idle = [&](u16 thread) {
        if (node.valuation != quiet && !std::exchange(has_twin, true))
            idle_target = add_copy({state, quiet, std::nullopt});
        arcs_.push_back({idle_target, kNone, thread, false, false, false});
    };
    // The program may stop at any moment once only daemons are left, and it does stop.
    const bool is_over = has_ended(source);
    bool can_go_on = false;
    for (u32 index = 0; index < source.threads.size() && !is_over; ++index) {
        const bool loops = source.threads[index].status == Thread::Status::Diverged;
        if (!loops && (space.expander.standings()[index].mobility != Mobility::Free ||
                       !space.expander.can_move(index)))
            continue;
        can_go_on = true;
        if (index < kMostFairThreads) node.excused &= ~(u64{1} << index);
        if (loops) add_idle(static_cast<u16>(index));
    }
    if (!can_go_on) add_idle(kNoThread);

    u32 number = 0;
    space.expander.expand([&](const Successor& successor) {
        const bool is_spurious = !space.expander.is_free(successor.thread);
        const auto thread = static_cast<u16>(successor.thread);
        const auto& [after, transition] = successor.branch;
        if (const StateId target =
                successor.flow == Flow::Paused ? space.keys.find(successor.target) : 0) {
            u32 next = target;
            for (const Valuation signal : std::views::reverse(transition.earlier_signals))
                next = add_copy({target, (after.valuation & ~properties.signal_bits) | signal,
                                 Arc{next, kNone, thread, false, false, false}});
            arcs_.push_back({next, number, thread, !after.threads[thread].is_in_state(),
                             is_spurious, is_spurious || is_over});
        }
        ++number;
        return true;
    });
    nodes_.push_back(node);
}

// Threads keep their order, so one that lives for ever has one index from some point on.
u64 Kripke::served(u32 source, const Arc& arc) const {
    if (!context_.program.properties.is_fair || arc.thread == kNoThread) return ~u64{0};
    return nodes_[source].excused | (arc.leaves ? ~u64{0} : u64{1}) << arc.thread;
}

std::vector<Hop> Kripke::prelude(u32 initial) const {
    if (!context_.program.has_set_up) return {};
    return {{1, std::ranges::find(arcs(1), initial, &Arc::target)->successor}};
}

}  // namespace jmlcheck
