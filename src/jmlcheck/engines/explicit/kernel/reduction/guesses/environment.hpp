// The guesses about how much of its surroundings a program needs.
#pragma once

#include "reduction/guesses/flags.hpp"

namespace jmlcheck {

// The details that the runtime's models keep in the state.
//
// Guess: the program shows no interest in a topic.
// Refuted by: code that tracks it, or the kernel, for the few that it knows.
class Topics {
public:
    bool is_tracked(u32 topic) const { return tracked_.has(topic); }

    [[nodiscard]] bool learn_tracked(u32 topic) { return tracked_.add(topic); }

    bool operator==(const Topics&) const = default;

private:
    Flags tracked_;
};

// The waits, by line, whose spurious wake-ups are counted and bounded.
//
// Guess: spurious wake-ups lead back to states that are known.
// Refuted by: a long run of them in which no state comes back (liveness/wakeups.cpp).
class EndlessWaits {
public:
    const Flags& sites() const { return sites_; }

    [[nodiscard]] bool learn_endless(Site site) { return sites_.add(site); }

    bool operator==(const EndlessWaits&) const = default;

private:
    Flags sites_;
};

// No guesses: each is set before the first state that needs it, and only switches work on.
struct Features {
    bool has_guards = false;    // time-outs that only guard against a hang
    bool has_rounds = false;    // some thread sleeps, times out or runs a periodic task
    bool limits_reads = false;  // some call has a frame for its reads

    bool operator==(const Features&) const = default;
};

}  // namespace jmlcheck
