#include "liveness/lassos.hpp"

#include "program/graph.hpp"

namespace jmlcheck {

void Lassos::visit(u32 node, const Visitor& visitor) const {
    if (++visits_ % 4096 == 0) context_.poll();
    links_(node, visitor);
}

void Lassos::find_components(const std::function<u32()>& count) {
    constexpr std::size_t kBytesPerNode = 56;
    Graph graph(0);
    for (u32 node = 0; node < count(); ++node) {
        visit(node, [&](const Link& link) {
            if (!link.arc->is_transient) graph.add(link.from, link.to, false);
        });
        context_.side_bytes = kripke_.bytes() + kBytesPerNode * count() +
                              graph.edges().capacity() * sizeof(Graph::Edge);
    }
    graph.resize(count());
    component_ = graph.components();
    graph = Graph(0);

    std::vector<u64> marks(count()), served(count());
    for (u32 node = 0; node < count(); ++node)
        visit(node, [&](const Link& link) {
            if (link.arc->is_transient || component_[link.to] != component_[node]) return;
            marks[component_[node]] |= link.marks;
            served[component_[node]] |= kripke_.served(link.source, *link.arc);
        });
    is_fair_.resize(count());
    for (u32 node = 0; node < count(); ++node)
        is_fair_[node] = served[node] == ~u64{0} && marks[node] == all_marks_;
}

template <class Allowed, class Wanted>
std::optional<Lassos::Path> Lassos::path_to_link(std::span<const u32> starts, Allowed allowed,
                                                 Wanted wanted) const {
    std::vector<u32> queue(starts.begin(), starts.end());
    std::vector<u32> parents;  // a start is its own
    const auto meet = [&](u32 node, u32 parent) {
        if (node >= parents.size()) parents.resize(2 * std::size_t{node} + 1, kNone);
        return parents[node] == kNone && (parents[node] = parent, true);
    };
    for (const u32 start : starts) meet(start, start);
    Path path;
    for (std::size_t next = 0; next < queue.size() && path.empty(); ++next)
        visit(queue[next], [&](const Link& link) {
            if (!path.empty() || !allowed(link)) return;
            if (wanted(link)) path.push_back(link);
            else if (meet(link.to, link.from)) queue.push_back(link.to);
        });
    if (path.empty()) return std::nullopt;
    for (u32 node = path[0].from; parents[node] != node; node = parents[node])
        visit(parents[node], [&](const Link& link) {
            if (link.to == node && path.back().from == node && allowed(link)) path.push_back(link);
        });
    std::ranges::reverse(path);
    return path;
}

std::optional<Lassos::Path> Lassos::path(std::span<const u32> starts,
                                         const std::function<bool(u32)>& is_wanted,
                                         u32& start) const {
    if (const auto found = std::ranges::find_if(starts, is_wanted); found != starts.end()) {
        start = *found;
        return Path();
    }
    auto found = path_to_link(
        starts, [](const Link&) { return true; },
        [&](const Link& link) { return is_wanted(link.to); });
    if (found) start = found->front().from;
    return found;
}

Lassos::Path Lassos::cycle(u32 start) const {
    const auto is_inside = [&](const Link& link) {
        return !link.arc->is_transient && component_[link.to] == component_[start];
    };
    Path cycle;
    u64 marks = 0, served = 0;
    for (u32 at = start; served != ~u64{0} || marks != all_marks_ || at != start;) {
        const bool is_complete = served == ~u64{0} && marks == all_marks_;
        const auto helps = [&](const Link& link) {
            if (is_complete) return link.to == start;
            return ((link.marks & ~marks) | (kripke_.served(link.source, *link.arc) & ~served)) !=
                   0;
        };
        const Path leg = *path_to_link({&at, 1}, is_inside, helps);
        for (const Link& link : leg) {
            marks |= link.marks;
            served |= kripke_.served(link.source, *link.arc);
            cycle.push_back(link);
            at = link.to;
        }
    }
    return cycle;
}

std::pair<Candidate, std::vector<Hop>> candidate_of(const Kripke& kripke, u32 claim,
                                                    const Lasso& lasso) {
    const auto add = [&](std::vector<Hop>& hops, const Lassos::Path& path) {
        for (const Lassos::Link& link : path)
            if (link.arc->successor != kNone)
                hops.push_back({kripke.node(link.source).state, link.arc->successor});
    };
    Lassos::Path stem = lasso.stem, loop = lasso.loop;
    // The automaton may need a part of the loop before it goes round, but a reader does not.
    while (!stem.empty() && !loop.empty() && stem.back().arc == loop.back().arc) {
        stem.pop_back();
        std::ranges::rotate(loop, loop.end() - 1);
    }
    std::vector<Hop> path = kripke.prelude(lasso.initial);
    add(path, stem);
    const u32 last = stem.empty() ? lasso.initial : stem.back().arc->target;
    Candidate candidate{{Symptom::Kind::Temporal, {claim, 0}}, kripke.node(last).state};
    path.push_back({candidate.state});
    if (!loop.empty()) add(candidate.loop.emplace(), loop);
    return {std::move(candidate), std::move(path)};
}

}  // namespace jmlcheck
