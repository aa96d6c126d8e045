// The states found so far as a graph, in which every complete run goes on for ever.
#pragma once

#include "trace/replay.hpp"

namespace jmlcheck {

class Kripke {
public:
    struct Arc {
        u32 target;
        u32 successor;  // kNone if nothing moves: the run is over, a thread loops, or a signal
                        // follows
        u16 thread;
        bool leaves : 1;  // its thread does, so the later ones get other indices
        bool is_spurious : 1;
        bool is_transient : 1;  // no run takes such arcs again and again
    };

    struct Node {
        StateId state;
        Valuation valuation;
        u64 first_arc;
        u64 excused;  // a bit for each index at which no thread is free to move
    };

    // Transitions to states that are not in the space are left out. If that makes the knowledge
    // stale, the graph is worthless.
    Kripke(Context& context, Space& space);

    u32 size() const { return static_cast<u32>(nodes_.size() - 1); }
    const Node& node(u32 index) const { return nodes_[index]; }
    std::span<const Arc> arcs(u32 index) const {
        return {arcs_.data() + nodes_[index].first_arc, arcs_.data() + nodes_[index + 1].first_arc};
    }
    const std::vector<u32>& initial() const { return initial_; }

    // A run is weakly fair if it serves each index again and again.
    u64 served(u32 source, const Arc& arc) const;

    // The hop into an initial node, if a transition sets the program up.
    std::vector<Hop> prelude(u32 initial) const;

    std::size_t bytes() const { return nodes_.size() * sizeof(Node) + arcs_.size() * sizeof(Arc); }

private:
    // A state once more: with an earlier signal of a transition into it, or else after its signal.
    struct Copy {
        StateId state;
        Valuation valuation;
        std::optional<Arc> onward;
    };

    void add_node(Space& space, StateId state, bool is_twin);
    u32 add_copy(const Copy& copy);

    Context& context_;
    u32 states_;
    std::vector<Node> nodes_;
    std::vector<Arc> arcs_;
    std::vector<Copy> copies_;
    std::vector<u32> initial_;
};

}  // namespace jmlcheck
