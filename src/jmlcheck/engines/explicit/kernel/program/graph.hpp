// A directed graph and its strongly connected components.
#pragma once

#include <algorithm>
#include <vector>

#include "program/program.hpp"

namespace jmlcheck {

class Graph {
public:
    struct Edge {
        u32 from, to;
        bool is_marked;
    };

    explicit Graph(std::size_t nodes) : nodes_(nodes) {}

    void resize(std::size_t nodes) { nodes_ = nodes; }
    void add(u32 from, u32 to, bool is_marked) { edges_.push_back({from, to, is_marked}); }
    const std::vector<Edge>& edges() const { return edges_; }

    // For each node, one node of its component. This is Tarjan's algorithm, without recursion.
    std::vector<u32> components() {
        std::ranges::sort(edges_, {}, &Edge::from);
        std::vector<u32> component(nodes_, kNone), index(nodes_, kNone), low(nodes_), open;
        std::vector<std::pair<u32, std::vector<Edge>::const_iterator>> path;
        u32 count = 0;
        const auto enter = [&](u32 node) {
            index[node] = low[node] = count++;
            open.push_back(node);
            path.emplace_back(node, std::ranges::lower_bound(edges_, node, {}, &Edge::from));
        };
        for (u32 root = 0; root < nodes_; ++root) {
            if (index[root] == kNone) enter(root);
            while (!path.empty()) {
                const auto [node, edge] = path.back();
                if (edge != edges_.end() && edge->from == node) {
                    ++path.back().second;
                    if (index[edge->to] == kNone) enter(edge->to);
                    else if (component[edge->to] == kNone)
                        low[node] = std::min(low[node], index[edge->to]);
                    continue;
                }
                path.pop_back();
                if (!path.empty())
                    low[path.back().first] = std::min(low[path.back().first], low[node]);
                if (low[node] != index[node]) continue;
                for (; component[node] == kNone; open.pop_back()) component[open.back()] = node;
            }
        }
        return component;
    }

private:
    std::size_t nodes_;
    std::vector<Edge> edges_;
};

}  // namespace jmlcheck
