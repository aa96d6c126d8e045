// Paths and fair cycles in a graph whose nodes stand for those of a Kripke structure.
#pragma once

#include "liveness/kripke.hpp"

namespace jmlcheck {

class Lassos {
public:
    struct Link {
        u32 from, to;
        u32 source;  // in the Kripke structure
        const Kripke::Arc* arc;
        u64 marks;
    };
    using Path = std::vector<Link>;
    using Visitor = std::function<void(const Link&)>;
    // Visits the links that leave a node.
    using Links = std::function<void(u32 node, const Visitor&)>;

    Lassos(Context& context, const Kripke& kripke, Links links, u64 all_marks = 0)
        : context_(context), kripke_(kripke), links_(std::move(links)), all_marks_(all_marks) {}

    // Finds the components with a cycle that is fair and has all marks. Visiting the links of a
    // node may add nodes.
    void find_components(const std::function<u32()>& count);
    bool is_on_cycle(u32 node) const { return is_fair_[component_[node]]; }

    // The shortest, to the first node that is wanted. `start` is set to where it begins.
    std::optional<Path> path(std::span<const u32> starts, const std::function<bool(u32)>& is_wanted,
                             u32& start) const;
    // For a node that is on a cycle.
    Path cycle(u32 node) const;

private:
    template <class Allowed, class Wanted>
    std::optional<Path> path_to_link(std::span<const u32> starts, Allowed allowed,
                                     Wanted wanted) const;
    void visit(u32 node, const Visitor& visitor) const;

    Context& context_;
    const Kripke& kripke_;
    Links links_;
    u64 all_marks_;
    std::vector<u32> component_;
    std::vector<bool> is_fair_;
    mutable u32 visits_ = 0;
};

// A run that breaks a property. With no loop, the stem is enough to show it.
struct Lasso {
    u32 initial;
    Lassos::Path stem{}, loop{};
};

// The candidate, and the path to its state.
std::pair<Candidate, std::vector<Hop>> candidate_of(const Kripke& kripke, u32 claim,
                                                    const Lasso& lasso);

// ltl.cpp. Whatever it finds in a part of the states is real.
std::optional<Lasso> accepted_run(Context& context, const Kripke& kripke,
                                  const Automaton& automaton);
// ctl.cpp. It needs all states.
std::optional<Lasso> refutation(Context& context, const Kripke& kripke, const Branching& formula);

}  // namespace jmlcheck
