// Finds the states in which each part of a CTL formula holds. Only fair runs count.
#include <numeric>

#include "liveness/lassos.hpp"

namespace jmlcheck {
namespace {

using Set = std::vector<bool>;
using Connective = Branching::Connective;

class Labeller {
public:
    Labeller(Context& context, const Kripke& kripke, const Branching& formula)
        : context_(context), kripke_(kripke), nodes_(formula.nodes), all_(kripke.size(), true) {
        first_source_.resize(kripke.size() + 2);
        for (u32 node = 0; node < kripke.size(); ++node)
            for (const Kripke::Arc& arc : kripke.arcs(node)) ++first_source_[arc.target + 2];
        std::partial_sum(first_source_.begin(), first_source_.end(), first_source_.begin());
        sources_.resize(first_source_.back());
        for (u32 node = 0; node < kripke.size(); ++node)
            for (const Kripke::Arc& arc : kripke.arcs(node))
                sources_[first_source_[arc.target + 1]++] = {node, arc.is_spurious};
        for (const bool sees_spurious : {false, true})
            alive_[sees_spurious] = always(all_, sees_spurious);
        for (const Branching::Node& node : nodes_) sets_.push_back(label(node));
    }

    std::optional<Lasso> refute() {
        for (const u32 initial : kripke_.initial()) {
            if (sets_.back()[initial] || !alive_[true][initial]) continue;
            Lasso lasso{initial};
            explain(static_cast<u32>(nodes_.size() - 1), initial, lasso);
            return lasso;
        }
        return std::nullopt;
    }

private:
    // Only links that leave the set's nodes, and only what is seen.
    Lassos paths_from(const Set& set, bool sees_spurious, bool stays_inside = false) const {
        const auto links = [=, this, &set](u32 node, const Lassos::Visitor& visit) {
            if (!set[node]) return;
            for (const Kripke::Arc& arc : kripke_.arcs(node))
                if ((sees_spurious || !arc.is_spurious) && (!stays_inside || set[arc.target]))
                    visit({node, arc.target, node, &arc, 0});
        };
        return {context_, kripke_, links};
    }

    template <class Visit>
    void for_each_source(u32 node, bool sees_spurious, Visit visit) const {
        for (u64 at = first_source_[node]; at < first_source_[node + 1]; ++at)
            if (sees_spurious || !sources_[at].second) visit(sources_[at].first);
    }

    Set until(const Set& way, Set found, bool sees_spurious) const {
        std::vector<u32> work;
        for (u32 node = 0; node < found.size(); ++node)
            if (found[node]) work.push_back(node);
        while (!work.empty()) {
            const u32 node = work.back();
            work.pop_back();
            for_each_source(node, sees_spurious, [&](u32 source) {
                if (!way[source] || found[source]) return;
                found[source] = true;
                work.push_back(source);
            });
        }
        return found;
    }

    Set always(const Set& way, bool sees_spurious) const {
        Lassos lassos = paths_from(way, sees_spurious, true);
        lassos.find_components([&] { return kripke_.size(); });
        return until(way, where([&](u32 node) { return lassos.is_on_cycle(node); }), sees_spurious);
    }

    template <class Holds>
    Set where(Holds holds) const {
        Set set(kripke_.size());
        for (u32 node = 0; node < set.size(); ++node) set[node] = holds(node);
        return set;
    }

    bool is_goal(u32 operand, u32 node, bool sees_spurious) const {
        return sets_[operand][node] && alive_[sees_spurious][node];
    }

    const Kripke::Arc* arc_to_goal(const Branching::Node& part, u32 node) const {
        for (const Kripke::Arc& arc : kripke_.arcs(node))
            if ((part.sees_spurious || !arc.is_spurious) &&
                is_goal(part.left, arc.target, part.sees_spurious))
                return &arc;
        return nullptr;
    }

    Set label(const Branching::Node& part) const {
        const auto [op, left, right, sees_spurious] = part;
        context_.poll();
        switch (op) {
            case Connective::True: return all_;
            case Connective::Atom:
                return where([&](u32 at) { return (kripke_.node(at).valuation & part.left) != 0; });
            case Connective::Not: return where([&](u32 at) { return !sets_[part.left][at]; });
            case Connective::And:
                return where([&](u32 at) { return sets_[part.left][at] && sets_[part.right][at]; });
            case Connective::Next:
                return where([&](u32 at) { return arc_to_goal(part, at) != nullptr; });
            case Connective::Until:
                return until(sets_[left], where([&](u32 at) {
                                 return is_goal(part.right, at, part.sees_spurious);
                             }),
                             sees_spurious);
            default: return always(sets_[left], sees_spurious);
        }
    }

    // Extends the lasso to show why the part has its value there, as far as one run can.
    void explain(u32 index, u32 node, Lasso& lasso) const {
        const Branching::Node& part = nodes_[index];
        const bool holds = sets_[index][node];
        if (part.op == Connective::Not) return explain(part.left, node, lasso);
        if (part.op == Connective::And) {
            const std::size_t before = lasso.stem.size();
            for (const u32 operand : {part.left, part.right})
                if (sets_[operand][node] == holds && lasso.stem.size() == before &&
                    lasso.loop.empty())
                    explain(operand, node, lasso);
        } else if (holds && part.op == Connective::Next) {
            const Kripke::Arc* arc = arc_to_goal(part, node);
            lasso.stem.push_back({node, arc->target, node, arc, 0});
            explain(part.left, arc->target, lasso);
        } else if (holds && part.op == Connective::Until) {
            const auto is_end = [&](u32 at) { return is_goal(part.right, at, part.sees_spurious); };
            explain(part.right,
                    extend(lasso, paths_from(sets_[part.left], part.sees_spurious), node, is_end),
                    lasso);
        } else if (holds && part.op == Connective::Always) {
            Lassos lassos = paths_from(sets_[part.left], part.sees_spurious, true);
            lassos.find_components([&] { return kripke_.size(); });
            const auto is_end = [&](u32 at) { return lassos.is_on_cycle(at); };
            lasso.loop = lassos.cycle(extend(lasso, lassos, node, is_end));
        }
    }

    // Gives where the stem then ends.
    static u32 extend(Lasso& lasso, const Lassos& lassos, u32 node,
                      const std::function<bool(u32)>& is_end) {
        u32 start = 0;
        const Lassos::Path path = *lassos.path({&node, 1}, is_end, start);
        lasso.stem.insert(lasso.stem.end(), path.begin(), path.end());
        return path.empty() ? node : path.back().to;
    }

    Context& context_;
    const Kripke& kripke_;
    const std::vector<Branching::Node>& nodes_;
    const Set all_;
    std::vector<u64> first_source_;
    std::vector<std::pair<u32, bool>> sources_;  // each with whether its arc is spurious
    std::array<Set, 2> alive_;                   // where a fair run begins
    std::vector<Set> sets_;
};

}  // namespace

std::optional<Lasso> refutation(Context& context, const Kripke& kripke, const Branching& formula) {
    return Labeller(context, kripke, formula).refute();
}

}  // namespace jmlcheck
