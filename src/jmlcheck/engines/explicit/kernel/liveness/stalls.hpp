// Finds the states from which nothing new can happen without a spurious wake-up: the program
// cannot end, and no client's call can begin or end.
#pragma once

#include "space/successors.hpp"

namespace jmlcheck {

// States that all lead to each other, and nowhere else. The oldest comes first.
using Trap = std::vector<StateId>;

class Stalls {
public:
    Stalls(Context& context, Space& space) : context_(context), space_(space) {}

    // For each transition of the search. `target` is 0 if it has none.
    void note(StateId state, const Move& move, StateId target, bool is_new) {
        if (move.is_spurious) {
            if (is_new) woken_.add(target);
        } else if (move.is_news || (!is_new && goes_on_.has(target))) {
            goes_on(state);
        } else if (target != state && (latest_.state != state || target < latest_.successor)) {
            latest_ = {state, target};
        }
    }

    // Something new happens in this state, or can from it.
    void goes_on(StateId state);

    // For a state with no new successor but by a spurious wake-up. Every trap has one of these.
    void suspect(StateId state);

    // With `only_idle`, it is news too if a thread does the work of a program that is endless by
    // design. The states that lead to news are done with for good.
    std::vector<Trap> find(bool only_idle = false);
    // Those that the state leads to, if it leads to nothing else. None is given twice.
    std::vector<Trap> behind(StateId start, bool only_idle = false);

    // If set, the states that it denies count as news. Otherwise those that are missing are added.
    std::function<bool(StateId)> is_explored;
    // Transitions count as not there if it denies their target, or if they end a path unnoted.
    bool ignores_unexplored = false;

    bool is_woken(StateId state) const { return woken_.has(state); }

    std::size_t bytes() const {
        return goes_on_.bytes() + stalled_.bytes() + woken_.bytes() +
               suspects_.capacity() * sizeof(Suspect);
    }

private:
    // Bits, so that looking up a transition's target seldom misses the cache.
    class StateSet {
    public:
        bool has(StateId state) const { return state < bits_.size() && bits_[state]; }
        void add(StateId state) {
            if (state >= bits_.size()) bits_.resize(2 * std::size_t{state} + 1);
            bits_[state] = true;
        }
        std::size_t bytes() const { return bits_.size() / 8; }

    private:
        std::vector<bool> bits_;
    };

    // One successor clears most suspects, which then need not be expanded again.
    struct Suspect {
        StateId state = 0, successor = 0;
    };

    bool is_cleared(const Suspect& suspect);
    void sweep();
    bool has_news(StateId state, bool only_idle, std::vector<StateId>& successors);

    Context& context_;
    Space& space_;
    StateSet goes_on_, stalled_;
    StateSet woken_;  // first reached by a spurious wake-up
    Suspect latest_;
    std::vector<Suspect> suspects_;
    std::size_t sweep_at_ = 1024;
};

}  // namespace jmlcheck
