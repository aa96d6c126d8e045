// The shared slots that the transitions from one state touch, and what follows from comparing them.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <vector>

#include "reduction/knowledge.hpp"

namespace jmlcheck {

// The lock that a transition began by taking, if any.
struct Opening {
    Ref lock = 0;
    bool is_shared = false;

    auto operator<=>(const Opening&) const = default;

    bool excludes(const Opening& other) const {
        return lock != 0 && lock == other.lock && !(is_shared && other.is_shared);
    }
};

struct Touch {
    Ref object;
    u32 slot;
    u32 thread;
    bool is_write;
    Location location;
    Opening opening;
    // For a write, the object whose invariants it keeps from being due; for a read, the object
    // whose invariant makes it.
    Ref excuse;
    CheckId check = 0;

    auto operator<=>(const Touch&) const = default;
};

// An access that can race, and that a thread stands just before.
struct NextAccess {
    Ref object;
    u32 slot;
    u32 thread;
    bool is_write;
    Site site;
    bool is_plain;
    bool is_benign;
    bool is_on_purpose;
    bool is_late;  // other actions come before it in its transition
    Word call;     // the event of the client's call that its transition began with, or 0

    bool races_with(const NextAccess& other) const {
        return object == other.object && slot == other.slot && thread != other.thread &&
               (is_write || other.is_write) && (is_plain || other.is_plain);
    }
};

struct Race {
    NextAccess first, second;

    bool is_benign() const {
        const auto is_meant = [](const NextAccess& each) {
            return each.is_on_purpose || !each.is_plain;
        };
        return first.is_benign || (is_meant(first) && is_meant(second));
    }
};

// A thread's interest in whether an object's invariants are due.
struct Dueness {
    Ref object;
    u32 thread;
    Opening opening;
    u32 depth;  // of the call that keeps them from being due
};

// A check of invariants that was skipped, because another thread's call keeps them from being due.
struct Excuse {
    u32 asker;
    u32 thread, depth;  // of that call
};

struct Footprint {
    std::vector<Touch> touches;
    std::vector<NextAccess> next_accesses;
    std::vector<Touch> root_writes;   // of references into the user's globals
    std::vector<Touch> root_readers;  // quantifiers, which read them all
    // Writes under a lock to what invariants read, that another such write follows, and the reads
    // that would make those invariants due in between.
    std::vector<Touch> hidden_writes, exposing_reads;
    std::vector<Dueness> asked;    // checks of invariants
    std::vector<Dueness> covered;  // calls that took a lock
    std::vector<Excuse> excused;
    std::vector<u32> twins;  // threads whose transitions stand for another thread's too

    void clear();

    // Leaves out most repeats.
    void add(const Touch& touch) {
        u32& last = recent_[(touch.object * 7 + touch.slot * 2 + touch.is_write) % recent_.size()];
        if (last < touches.size() && touches[last] == touch) return;
        last = static_cast<u32>(touches.size());
        touches.push_back(touch);
    }

    // Learns the locations on which two threads' transitions conflict.
    void find_conflicts(Knowledge& known);

    template <class Report>
    void for_each_race(Report report) const {
        for (const NextAccess& first : next_accesses)
            for (const NextAccess& second : next_accesses)
                if (first.thread < second.thread && first.races_with(second) && !first.is_late &&
                    !second.is_late)
                    report(Race{first, second});
    }

    // Whether, without merging, another thread's check could fall inside this call's hold.
    bool could_excuse(const Dueness& cover) const;

private:
    template <class Use>
    bool can_overlap(const Use& one, const Use& other) const {
        return !one.opening.excludes(other.opening) &&
               (one.thread != other.thread || std::ranges::count(twins, one.thread) > 0);
    }

    std::array<u32, 128> recent_{};  // where touches of some slots were last added
};

}  // namespace jmlcheck
