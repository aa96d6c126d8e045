// Which state the search explores next. Every order comes to all states in the end, unless
// pre-emptions are bounded.
#pragma once

#include <deque>
#include <map>
#include <queue>

#include "search/heuristics.hpp"

namespace jmlcheck {

class Frontier {
public:
    Frontier(const Settings& settings, const Space& space);

    // Gives 0 when all states are explored.
    StateId next();
    // Out of turn, the state that the latest long run has come to; or 0.
    StateId next_long_run();
    // For a state that was explored, and has gained a transition.
    void return_to_explored(StateId state);
    bool is_explored(StateId state) const { return state < explored_.size() && explored_[state]; }
    // Whether the state that `next` gave is explored for the first time.
    bool is_first_visit() const { return is_first_visit_; }
    // Whether it needs to hear of all its transitions.
    bool is_chosen_by_heuristic() const { return heuristic_ != nullptr; }
    // Whether that transition of it would take one pre-emption more than the bound allows.
    bool is_beyond_bound(const Successor& successor) const {
        return settings_.bounds_preemptions() && bounded_->is_beyond(space_, successor);
    }
    // Whether the bound has left some states unexplored.
    bool is_cut() const { return settings_.bounds_preemptions() && bounded_->has_cut(); }
    // For each transition of that state that has a target.
    void offer(const Successor& successor, StateId target);
    // For each new state. False if the path has run too long.
    bool add(StateId state, u64 spins, double rank);
    void end_of_state();

    // In place of `next`: states to explore for the first time, in this order. None if it is not
    // the time for a batch.
    void next_batch(std::vector<StateId>& batch);

    // The search begins at other states than the first, which it explores by itself.
    void forget_first() { open_.clear(); }

    // No schedule with fewer pre-emptions than this is left.
    u32 preemptions_covered() const { return preemptions_covered_; }
    std::size_t bytes() const;

private:
    // A state at the end of a long run of one thread. It waits its turn, so that a thread that
    // never stops cannot keep the search from the others.
    struct Deferred {
        StateId state;
        u64 spins;
    };

    StateId next_by_heuristic();
    StateId next_open();
    bool has_open();
    StateId pop_open();
    bool mark_explored(StateId state);
    bool is_in_heuristic_phase();

    const Settings& settings_;
    const Space& space_;
    std::deque<StateId> open_;
    // With subsumption, the open states are those up to this level, and the others wait here.
    u64 level_ = 0;
    std::map<u64, std::vector<StateId>> later_;
    // In its place, if a module ranks the states. Among equals the newest comes first.
    std::priority_queue<std::pair<double, StateId>> ranked_;
    std::size_t first_new_ = 0;
    std::deque<Deferred> deferred_;
    u64 spins_ = 0;  // of the deferred state that the open ones grew from

    std::optional<BoundedHeuristic> bounded_;
    std::optional<RandomHeuristic> random_;
    Heuristic* heuristic_ = nullptr;
    u64 bounded_turns_ = 0, random_turns_ = 0;  // left in this heuristic phase
    u64 walks_wanted_ = 0, spare_turns_ = 0;    // if its turns give too few whole walks
    u64 next_phase_at_, phase_length_;
    std::vector<bool> explored_;
    bool is_first_visit_ = true;
    bool skipped_a_long_run_ = false;
    u32 preemptions_covered_ = 0;
};

}  // namespace jmlcheck
