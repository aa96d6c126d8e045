// What is known of a transition while it runs, and after it.
#pragma once

#include <array>
#include <optional>

#include "reduction/footprint.hpp"
#include "reduction/uses.hpp"

namespace jmlcheck {

inline constexpr i64 kFuel = 4096;  // jumps back and calls between two ticks, at least

struct Breach {
    u32 claim = kNone;
    Site site = 0;

    auto operator<=>(const Breach&) const = default;
};

// A guard's remark that its wait may not last. Without a text there is none.
struct WaitWarning {
    u32 topic = 0;
    Site site = 0;
    Ref text = 0;
};

// A loop that a thread went round. Of two, the lesser is further out.
struct Loop {
    std::size_t depth;
    u32 head, function;
    Site site;  // the user's

    auto operator<=>(const Loop&) const = default;
};

// What decides where a transition ends. Only the Reducer can make a transition longer.
class Extent {
public:
    Extent() = default;
    Extent(bool is_alone, bool has_acted) : alone_(is_alone), acted_(has_acted) {}
    static Extent alone() { return {true, false}; }

    bool is_alone() const { return alone_; }
    bool has_acted() const { return acted_; }
    // Whether it could as well happen later, as a whole.
    bool commutes() const { return !closing_ && !alone_; }
    bool trailed_in_call() const { return trailed_in_ != kNone; }
    const Uses& uses() const { return uses_; }

    // These two can only add states.
    void end_before_next_action() { closing_ = true, in_attempt_ = false; }
    void depend_on_everything() { uses_.other |= Uses::Anything; }

private:
    friend class Reducer;

    bool alone_ = false;    // no other thread can move, so nothing needs to end the transition
    bool acted_ = false;    // it has an action
    bool closing_ = false;  // it ends before the next action
    bool trails_ = false;   // it went on past that point, with actions that could have come earlier
    u32 trailed_in_ = kNone;       // the contract of the innermost call as it did so
    Ref released_ = 0;             // the lock that its latest action gave up
    u32 operation_ = 0;            // the depth of the frame whose operation that action was part of
    bool in_attempt_ = false;      // only the read of an atomic variable has made it close
    bool ends_operation_ = false;  // that action joined an operation's step
    std::optional<Touch> invariant_write_{};  // its latest under a lock, to what an invariant reads
    Opening opening_{};
    Uses uses_{};
};

// How far a transition has come.
struct Transition {
    Extent extent{};
    bool redid_failure = false;
    bool is_section_late = false;  // other actions came before its atomic section
    bool woke_spuriously = false;
    bool began_blocked = false;  // at an await_level that it has not passed yet
    bool began_at_rest = false;  // at a place of rest that it has not passed yet
    bool met_premise = false;    // in the current atomic section
    bool checked_exposure = false;
    bool is_probing = false;  // it only evaluates the guards of a location
    bool is_in_guard = false;
    bool wrote_ghost = false;  // that a proposition could read
    Ref awaited = 0;           // the held lock that every way on needs
    WaitWarning warning{};
    u32 fewest_calls = 0;  // that were pending at any point
    i64 fuel = kFuel;
    u64 live_words = 0;  // of the heap, when garbage was last collected
    u64 spins = 0;
    u32 interruptions = 0;  // by ticks and choices
    u32 rests = 0;          // that it went past
    u32 forks = 0;          // by choices alone
    u32 topics = 0;         // a bit for each that it tracked
    u64 choices = 0;
    std::optional<u64> choice{};
    bool chose_call = false;
    u32 further_call = kNone;
    u32 rounds = 0;                 // of a timer
    std::array<Word, 2> records{};  // a call's beginning and its end, or 0
    Breach breach{};
    std::vector<Event> events{};
    std::vector<Loop> loops{};                 // if it is traced
    std::vector<Ref> written{};                // published objects, if there are propositions
    std::vector<Valuation> earlier_signals{};  // than the one in the state's valuation
};

}  // namespace jmlcheck
