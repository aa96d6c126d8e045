// Looks for a run that an automaton accepts, in its product with the states.
#include "liveness/lassos.hpp"

namespace jmlcheck {

// In a node of the product, the automaton has not yet read the state.
std::optional<Lasso> accepted_run(Context& context, const Kripke& kripke,
                                  const Automaton& automaton) {
    WordTable nodes;
    const auto number = [&](u32 node, u32 state) {
        return nodes.intern(Word{node} << 32 | state) - 1;
    };
    const auto source_of = [&](u32 node) { return static_cast<u32>(nodes[node + 1] >> 32); };
    const auto for_each_edge = [&](u32 node, auto visit) {
        const Valuation valuation = kripke.node(source_of(node)).valuation;
        for (const Automaton::Edge& edge : automaton.edges[static_cast<u32>(nodes[node + 1])])
            if ((edge.wanted & ~valuation) == 0 && (edge.banned & valuation) == 0) visit(edge);
    };
    const auto links = [&](u32 node, const Lassos::Visitor& visit) {
        const u32 source = source_of(node);
        for_each_edge(node, [&](const Automaton::Edge& edge) {
            for (const Kripke::Arc& arc : kripke.arcs(source))
                visit({node, number(arc.target, edge.target), source, &arc, edge.marks});
        });
    };
    std::vector<u32> starts;
    for (const u32 initial : kripke.initial()) starts.push_back(number(initial, 0));

    Lassos lassos(context, kripke, links, automaton.all_marks);
    const auto is_settled = [&](u32 node) {
        bool found = false;
        for_each_edge(node, [&](const auto& edge) { found |= edge.target == automaton.settled; });
        return found;
    };
    u32 start = 0;
    if (automaton.settled != kNone)
        if (auto stem = lassos.path(starts, is_settled, start))
            return Lasso{source_of(start), std::move(*stem)};
    lassos.find_components([&] { return nodes.size(); });
    auto stem = lassos.path(starts, [&](u32 node) { return lassos.is_on_cycle(node); }, start);
    if (!stem) return std::nullopt;
    const u32 knot = stem->empty() ? start : stem->back().to;
    return Lasso{source_of(start), std::move(*stem), lassos.cycle(knot)};
}

}  // namespace jmlcheck
