// Runs a path again to gather its events, which also confirms that the violation is there.
#pragma once

#include <set>

#include "space/space.hpp"

namespace jmlcheck {

// What tells one violation from another.
struct Symptom {
    enum class Kind { Claim, Deadlock, Race, Temporal, Hang };
    Kind kind;
    Breach breach{};
    std::set<Site> sites{};  // where threads wait or spin, or a race's accesses are
    bool is_benign = false;

    auto operator<=>(const Symptom&) const = default;

    static Symptom of(const Race& race) {
        return {Kind::Race, {}, {race.first.site, race.second.site}, race.is_benign()};
    }
};

// A state of a path, and the number of the transition that leaves it, if that is known.
struct Hop {
    StateId state;
    u32 successor = kNone;
};

// A violation, as a search knows it.
struct Candidate {
    Symptom symptom;
    StateId state;
    bool in_transition = false;  // a claim breaks on leaving the state, and is not just pending
    Race race{};
    u32 trapped = kNone;  // the thread whose call can never exit
    // From the state back to it, for ever. It is empty if the run stays there.
    std::optional<std::vector<Hop>> loop{};
    std::map<u32, Site> spinners{};  // the threads of a hang that move, each with its loop
};

struct Finding {
    Symptom symptom;
    // A deadlock's ends with what each thread is blocked on, and a race's with the two accesses.
    std::vector<Event> trace{};
    u32 preemptions = 0;
    bool is_smallest = false;
    std::optional<bool> fails_serially{};  // with no pre-emption, and no calls that overlap
};

// The way by which the search first came to the state.
std::vector<Hop> path_to(const Space& space, StateId state);

// The path ends with the candidate's state. Gives nothing if running it again has made the
// knowledge stale, as a step can that was first taken before some other fact was learnt.
std::optional<Finding> replay(Context& context, Space& space, const Candidate& candidate,
                              const std::vector<Hop>& path);

}  // namespace jmlcheck
