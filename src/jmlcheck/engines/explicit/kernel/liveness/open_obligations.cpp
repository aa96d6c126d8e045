#include "liveness/open_obligations.hpp"

#include <map>

#include "program/graph.hpp"
#include "space/successors.hpp"

namespace jmlcheck {
namespace {

bool exits(const DeferredInvariant& call, u32 thread, const Successor& successor) {
    return successor.thread == thread && successor.branch.transition.fewest_calls < call.depth;
}

}  // namespace

Position follow(const Space& space, u32 thread, const Successor& successor) {
    const Ref object = space.expander.source().threads[thread].object;
    return {space.find(successor.target), space.canonicaliser.new_thread_index(object)};
}

std::vector<Breach> failures_throughout(Space& space, std::span<const StateId> states) {
    space.load(states.front());
    std::vector<Breach> kept = pending_failures(space.expander.source());
    for (const StateId state : states) {
        if (kept.empty()) break;
        space.load(state);
        const std::vector<Breach> here = pending_failures(space.expander.source());
        std::erase_if(kept,
                      [&](const Breach& each) { return std::ranges::count(here, each) == 0; });
    }
    return kept;
}

std::vector<Position> never_redone(Space& space, const std::vector<Position>& failed) {
    WordTable nodes;
    for (const Position position : failed) nodes.intern(key_of(position));
    constexpr u32 kSettled = 0;  // the node for a cleared failure, and for the end of a path
    Graph graph(failed.size() + 1), without_redo(failed.size() + 1);
    for (u32 node = 1; node <= failed.size(); ++node) {
        const auto [state, thread] = failed[node - 1];
        space.revisit(state);
        space.expander.expand_without_new_calls([&, thread = thread](const Successor& successor) {
            const bool is_own = successor.thread == thread;
            const bool is_settled = successor.flow != Flow::Paused ||
                                    (is_own && clears_failure(space.expander, successor));
            const u32 next =
                is_settled ? kSettled : nodes.find(key_of(follow(space, thread, successor)));
            graph.add(node, next, is_own);
            if (!is_own || !successor.branch.transition.redid_failure)
                without_redo.add(node, next, is_own);
            return true;
        });
    }
    const std::vector<u32> component = graph.components(), loop = without_redo.components();
    std::vector<bool> can_leave(component.size()), cycles(component.size());
    for (const Graph::Edge& edge : graph.edges())
        if (component[edge.from] != component[edge.to]) can_leave[component[edge.from]] = true;
    for (const Graph::Edge& edge : without_redo.edges())
        if (edge.is_marked && loop[edge.from] == loop[edge.to]) cycles[loop[edge.from]] = true;
    std::vector<Position> found;
    for (u32 node = 1; node <= failed.size(); ++node)
        if (cycles[loop[node]] || !can_leave[component[node]]) found.push_back(failed[node - 1]);
    return found;
}

std::optional<DeferredInvariant> first_trapped(Space& space,
                                               const std::vector<DeferredInvariant>& calls,
                                               bool may_rest) {
    std::map<u32, WordTable> can_exit;  // by depth
    for (const DeferredInvariant& deferred : calls) {
        WordTable& good = can_exit[deferred.depth];
        WordTable seen;
        std::vector<u32> parents{0, 0}, work{seen.intern(key_of(deferred.position))}, own_moves;
        u32 exit = 0;
        while (!work.empty() && exit == 0) {
            const u32 node = work.back();
            work.pop_back();
            const auto thread = static_cast<u32>(seen[node]);
            if (good.find(seen[node]) != 0) {
                exit = node;
                break;
            }
            space.revisit(static_cast<StateId>(seen[node] >> 32));
            if (may_rest && space.expander.passes_at_rest(thread, deferred.depth - 1)) {
                exit = node;
                break;
            }
            own_moves.clear();
            space.expander.expand_without_new_calls([&](const Successor& successor) {
                if (space.expander.is_spurious(successor)) return true;
                const bool is_own = successor.thread == thread;
                if (exits(deferred, thread, successor) || successor.flow == Flow::Dropped ||
                    successor.flow == Flow::Rejected || successor.flow == Flow::Violation)
                    exit = node;
                if (exit != 0 || successor.flow != Flow::Paused) return exit == 0;
                const Position after = follow(space, thread, successor);
                if (after.state == 0) return exit = node, false;  // past a bound on pre-emptions
                const u32 next = seen.intern(key_of(after));
                if (next == parents.size()) {
                    parents.push_back(node);
                    (is_own ? own_moves : work).push_back(next);
                }
                return true;
            });
            work.insert(work.end(), own_moves.begin(), own_moves.end());  // the likeliest way out
        }
        if (exit == 0) return deferred;
        for (; exit != 0; exit = parents[exit]) good.intern(seen[exit]);
    }
    return std::nullopt;
}

std::vector<DeferredInvariant> while_pending(Space& space,
                                             const std::vector<DeferredInvariant>& calls) {
    std::map<u32, WordTable> seen;  // by depth
    std::vector<DeferredInvariant> found;
    const auto add = [&](const DeferredInvariant& deferred) {
        WordTable& table = seen[deferred.depth];
        const u32 known = table.size();
        if (deferred.position.state != 0 && table.intern(key_of(deferred.position)) > known)
            found.push_back(deferred);
    };
    std::ranges::for_each(calls, add);
    for (std::size_t next = 0; next < found.size(); ++next) {
        const DeferredInvariant deferred = found[next];
        space.revisit(deferred.position.state);
        space.expander.expand([&](const Successor& successor) {
            if (successor.flow == Flow::Paused &&
                !exits(deferred, deferred.position.thread, successor))
                add({follow(space, deferred.position.thread, successor), deferred.depth});
            return true;
        });
    }
    return found;
}

// Symmetry renames threads along a cycle, so each is followed in a graph of positions.
bool has_fair_cycle(Space& space) {
    struct Move {
        Position from, to;
        bool is_own;
    };
    const StateId end = space.keys.size() + 1;
    std::vector<Move> moves;
    std::vector<u32> first_position(end + 1);
    std::vector<bool> is_free;
    for (StateId state = 1; state < end; ++state) {
        space.revisit(state);
        const auto threads = static_cast<u32>(space.expander.standings().size());
        first_position[state + 1] = first_position[state] + threads;
        for (u32 thread = 0; thread < threads; ++thread) {
            is_free.push_back(space.expander.standings()[thread].mobility ==
                              Standing::Mobility::Free);
            if (space.expander.source().threads[thread].status == Thread::Status::Diverged)
                moves.push_back({{state, thread}, {state, thread}, true});
        }
        space.expander.expand([&](const Successor& successor) {
            for (u32 thread = 0; successor.flow == Flow::Paused && thread < threads; ++thread)
                moves.push_back({{state, thread},
                                 follow(space, thread, successor),
                                 successor.thread == thread});
            return true;
        });
    }

    // Keeps the moves that lie on cycles, and away from states in which a thread is starved.
    const auto node = [&](Position position) {
        return first_position[position.state] + position.thread;
    };
    for (std::size_t before = 0; before != moves.size();) {
        before = moves.size();
        Graph states(end), positions(is_free.size());
        for (const Move& move : moves) states.add(move.from.state, move.to.state, false);
        const std::vector<u32> state_component = states.components();
        std::erase_if(moves, [&](const Move& move) {
            return state_component[move.from.state] != state_component[move.to.state];
        });
        for (const Move& move : moves)
            if (move.to.thread != kNone) positions.add(node(move.from), node(move.to), false);
        const std::vector<u32> component = positions.components();
        std::vector<bool> is_served(component.size());
        for (const Move& move : moves)
            if (move.is_own) is_served[component[node(move.from)]] = true;
        std::erase_if(moves, [&](const Move& move) {
            for (u32 at = first_position[move.from.state]; at < first_position[move.from.state + 1];
                 ++at)
                if (is_free[at] && !is_served[component[at]]) return true;
            return false;
        });
    }
    return !moves.empty();
}

}  // namespace jmlcheck
