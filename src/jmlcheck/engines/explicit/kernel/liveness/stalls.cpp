#include "liveness/stalls.hpp"

#include "liveness/hangs.hpp"
#include "program/graph.hpp"
#include "space/endings.hpp"

namespace jmlcheck {
namespace {

// The components that no edge leaves. Node 0 is no state.
std::vector<Trap> traps_in(Graph& graph, const std::vector<StateId>& states) {
    const std::vector<u32> component = graph.components();
    std::vector<bool> can_leave(component.size());
    for (const Graph::Edge& edge : graph.edges())
        if (component[edge.from] != component[edge.to]) can_leave[component[edge.from]] = true;
    std::map<u32, Trap> members;
    for (u32 node = 1; node < states.size(); ++node)
        if (!can_leave[component[node]]) members[component[node]].push_back(states[node]);
    std::vector<Trap> traps;
    for (auto& entry : members) std::ranges::sort(traps.emplace_back(std::move(entry.second)));
    return traps;
}

}  // namespace

void Stalls::goes_on(StateId state) {
    for (; state != 0 && !goes_on_.has(state); state = space_.parent(state)) {
        goes_on_.add(state);
        if (woken_.has(state)) return;
    }
}

void Stalls::suspect(StateId state) {
    if (goes_on_.has(state)) return;
    suspects_.push_back({state, latest_.state == state ? latest_.successor : 0});
    if (suspects_.size() < sweep_at_) return;
    sweep();
    sweep_at_ = std::max(sweep_at_, 2 * suspects_.size());
}

bool Stalls::is_cleared(const Suspect& suspect) {
    if (goes_on_.has(suspect.successor)) goes_on(suspect.state);
    return goes_on_.has(suspect.state);
}

// A suspect may be waiting for an earlier one, or for a later one.
void Stalls::sweep() {
    for (auto each = suspects_.rbegin(); each != suspects_.rend(); ++each) is_cleared(*each);
    std::erase_if(suspects_, [&](const Suspect& each) { return is_cleared(each); });
}

std::vector<Trap> Stalls::find(bool only_idle) {
    stalled_ = {};
    for (std::size_t before = ~std::size_t{0}; suspects_.size() < before - before / 8;) {
        before = suspects_.size();
        sweep();
    }
    std::vector<Trap> found;
    for (const Suspect& suspect : suspects_)
        if (!is_cleared(suspect))
            for (Trap& trap : behind(suspect.state, only_idle)) found.push_back(std::move(trap));
    return found;
}

std::vector<Trap> Stalls::behind(StateId start, bool only_idle) {
    if (goes_on_.has(start) || stalled_.has(start)) return {};
    // Node 0 stands for the states that were found to be stalled before.
    std::vector<StateId> states{0, start}, successors;
    std::unordered_map<StateId, u32> nodes{{start, 1}};
    std::vector<u32> came_from{0, 0};
    Graph graph(0);
    for (std::vector<u32> work{1}; !work.empty();) {
        u32 node = work.back();
        work.pop_back();
        if (has_news(states[node], only_idle, successors) || context_.known.is_stale()) {
            for (; node != 0; node = came_from[node]) goes_on(states[node]);
            return {};
        }
        for (const StateId target : successors) {
            const auto fresh = static_cast<u32>(states.size());
            const u32 next =
                stalled_.has(target) ? 0 : nodes.try_emplace(target, fresh).first->second;
            graph.add(node, next, false);
            if (next != fresh) continue;
            states.push_back(target);
            came_from.push_back(node);
            work.push_back(next);
        }
    }
    for (const auto& entry : nodes) stalled_.add(entry.first);
    graph.resize(states.size());
    return traps_in(graph, states);
}

bool Stalls::has_news(StateId state, bool only_idle, std::vector<StateId>& successors) {
    Expander& expander = space_.expander;
    const Tracing tracing(context_, only_idle);
    successors.clear();
    space_.revisit(state);
    if (!context_.settings.has_client) {
        if (ending_of(expander, false) != Ending::None) return true;
        // A loop with no action may still have a choice that leaves it.
        const auto stays = [&](const Successor& successor) {
            if (only_idle && is_by_design(context_, expander, successor)) return false;
            return successor.branch.transition.forks == 0 ||
                   successor.branch.state.threads[successor.thread].status ==
                       Thread::Status::Diverged;
        };
        for (u32 thread = 0; thread < expander.standings().size(); ++thread)
            if (expander.source().threads[thread].status == Thread::Status::Diverged &&
                !expander.expand_only(thread, stays))
                return true;
    }
    return !expander.expand_without_new_calls([&](const Successor& successor) {
        if (expander.is_spurious(successor)) return true;
        if (ignores_unexplored && successor.flow != Flow::Paused) return true;
        if (is_news(successor) || (only_idle && is_by_design(context_, expander, successor)))
            return false;
        const StateId target =
            is_explored ? space_.find(successor.target) : space_.add(successor.target, state).first;
        if (target == 0 || (is_explored && !is_explored(target))) return ignores_unexplored;
        successors.push_back(target);
        return !goes_on_.has(target);
    });
}

}  // namespace jmlcheck
