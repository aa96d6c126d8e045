// Orders of search that come to shallow bugs sooner than depth-first does.
//
// A heuristic names states for the search to explore, and hears of their transitions. It may name
// one again, and need not name all: the search explores whatever is left.
#pragma once

#include <deque>
#include <random>
#include <unordered_map>

#include "space/turns.hpp"

namespace jmlcheck {

class Heuristic {
public:
    virtual ~Heuristic() = default;
    // 0 if it has no more.
    virtual StateId next() = 0;
    // For each transition of that state that has a target.
    virtual void offer(const Space& space, const Successor& successor, StateId target) = 0;
    // Of the long runs on its way to that state.
    virtual u64 spins() const = 0;
};

// All schedules with no pre-emption, then those with one, and so on.
class BoundedHeuristic final : public Heuristic {
public:
    BoundedHeuristic(StateId first, u32 most) : most_(most), levels_(1) {
        levels_[0].turns.push_back({first, kNone});
    }

    StateId next() override;
    void offer(const Space& space, const Successor& successor, StateId target) override;
    std::size_t bytes() const;

    // How many pre-emptions the schedules have that it is at.
    u32 bound() const { return bound_; }
    // Whether that transition of the current state would be one too many.
    bool is_beyond(const Space& space, const Successor& successor) const;
    bool has_cut() const { return has_cut_; }
    // Makes it the current state again, from which any thread may now move at no cost.
    void free_turn(StateId state);
    u64 spins() const override { return current_.spins; }

private:
    struct Node {
        StateId state;
        u32 last;
        u64 spins = 0;
    };
    // A long run waits its turn, so that a thread that never stops cannot hold up the others.
    struct Level {
        std::vector<Node> turns;
        std::deque<Node> long_runs;
    };
    struct Visit {
        u32 bound;
        u32 lasts;  // a bit for each thread that it has been entered by, within that bound
    };

    bool is_news(const Node& node);

    u32 most_;
    std::deque<Level> levels_;
    std::unordered_map<StateId, Visit> visits_;
    std::set<std::array<u32, 3>> crowded_;  // a state, a bound and a thread that has no bit
    Node current_{};
    u32 bound_ = 0, lowest_ = 0;  // no level below that has a node
    bool has_cut_ = false;
};

// Random walks of three kinds, in turn.
//
// By priority: the highest thread runs, and a few times in a walk the running one falls to the
// lowest, as in the PCT scheduler. By line: each line that some thread is about to come to is as
// likely as any other, so one checker is not lost among a hundred writers. By speed: some threads
// lag far behind, as a slow consumer does, and the others take turns. Between whole walks come
// short ones by line, from where the main thread first had to wait.
class RandomHeuristic final : public Heuristic {
public:
    RandomHeuristic(StateId first, u64 seed) : first_(first), random_(seed) {}

    StateId next() override;
    void offer(const Space& space, const Successor& successor, StateId target) override;
    u64 spins() const override { return spins_; }

    u64 whole_walks() const { return walks_; }

private:
    enum class Style { Line, Priority, Speed };

    StateId begin_walk();
    i64 rank_of(const Space& space, const Successor& successor);
    i64 priority_of(u32 thread);
    // The standard distributions differ between libraries, and a seed must mean one thing.
    u64 below(u64 limit) { return random_() % limit; }

    StateId first_, launched_ = 0;  // the first is the earliest with a choice
    std::mt19937_64 random_;
    u64 walks_ = 0, usual_steps_ = 16;
    i64 credit_ = 0;  // the steps that short walks may take before the next whole one

    // Of this walk.
    Style style_ = Style::Line;
    bool starts_all_ = false;      // the main thread runs until it first waits
    u64 stays_ = 0;                // in eighths: how likely the thread that moved last goes on
    std::vector<u64> falls_;       // the steps at which a priority falls
    std::vector<i64> priorities_;  // by the index of a thread
    i64 lowest_ = 0;
    u64 steps_ = 0, most_steps_ = 0, spins_ = 0;
    bool is_whole_ = true;

    // Of this step.
    u64 salt_ = 0;
    u32 favoured_ = kNone;
    StateId state_ = 0;
    u32 moves_ = 0;
    struct Choice {
        StateId target = 0;
        i64 rank = 0;
        u64 equals = 0;
        u32 mover = kNone;
        bool is_main = false;
        u64 spins = 0;
        std::vector<i64> priorities{};
    } chosen_;
};

}  // namespace jmlcheck
