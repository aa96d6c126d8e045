// What the search has learnt about the program. It starts with the cheapest guesses; whenever one
// proves wrong it learns the fact and starts again, so the last pass relies on no wrong guess.
#pragma once

#include <set>
#include <utility>
#include <vector>

#include "program/program.hpp"

namespace jmlcheck {

// A class of slots: a field by its declaration, or the elements of the arrays made at one site.
using Location = u32;
inline Location field_location(u32 field) { return field << 1; }
inline Location element_location(Site site) { return site << 1 | 1; }

// A set of small numbers.
class Flags {
public:
    bool has(u32 index) const { return index < set_.size() && set_[index] != 0; }

    u32 end() const { return static_cast<u32>(set_.size()); }

    // Returns whether it is new.
    bool add(u32 index) {
        if (has(index)) return false;
        if (index >= set_.size()) set_.resize(index + 1);
        set_[index] = 1;
        return true;
    }

    void add_all(const Flags& others) {
        if (others.set_.size() > set_.size()) set_.resize(others.set_.size());
        for (std::size_t index = 0; index < others.set_.size(); ++index)
            set_[index] |= others.set_[index];
    }

    bool operator==(const Flags&) const = default;

private:
    std::vector<u8> set_;
};

// What a contract's entry must remember, beyond the values that it saves itself.
struct Recall {
    enum class Scope { Arguments, Globals, Everything };
    Scope scope = Scope::Arguments;  // whose reachable objects the snapshot covers
    std::set<Location> locations;
    std::set<std::pair<Ref, u32>> base_slots;
    std::set<u32> quantified_types;
    std::set<std::pair<Ref, u32>> initialisers;  // to be run before it: globals and function
    bool ages = false;                           // which objects existed

    bool operator==(const Recall&) const = default;
};

struct Knowledge {
    bool merging = true;   // a transition may hold more than one step
    Flags promoted;        // locations that two threads can use at the same time
    Flags watched;         // locations that an invariant reads while another thread is at work
    Flags observed;        // locations that a check can use while another thread writes them
    Flags shared_entries;  // contracts whose entry has read something published
    Flags superseded;      // those of them whose entry was redone as the call took a lock
    Flags eager;           // contracts whose first entry has mattered
    Flags mixed;           // volatile fields that also get plain accesses
    Flags with_premises;   // contracts whose precondition, for a client, reads shared variables
    Flags with_levels;     // contracts whose entry reads the state of a synchronizer
    // Locations that an invariant reads, and that a client's code reads past another's lock.
    Flags invariant_reads, exposed_reads;
    Flags escaped_finals;  // final fields that are written after their object is published
    Flags tried_locks;     // types of lock whose being held can be seen without blocking
    Flags written_base;    // base objects that are not constant
    Flags topics;
    Flags unguarded;  // locations that are used without the lock of their own object
    Flags unguarded_writes;
    Flags untrailed;        // contracts in whose calls a transition is not extended
    Flags trailed_reads;    // locations whose writes were taken to be guarded
    Flags trailed;          // locations that were taken to be guarded, to extend a transition
    bool trailing = true;   // no path has been seen to end in such an extension
    Flags protected_types;  // whose objects' locks are recorded at each access
    Flags changing;         // kinds of object that must not be frozen
    // Of the fields that could be dead: which are written beside other threads, which are read, and
    // which are kept at zero.
    Flags written_fields, read_fields, dead_fields;
    bool mobility_seen = false;  // a thread can tell whether another could move
    Flags endless_waits;         // lines where spurious wake-ups alone make the states endless
    bool has_rounds = false;     // some thread sleeps, times out or runs a periodic task
    bool limits_reads = false;
    bool deferring = true;  // nothing has been seen that could notice an entry that is left out
    bool trails_in_calls = true;
    bool interrupts = false;
    bool has_guards = false;     // time-outs that only guard against a hang
    bool liveness_seen = false;  // a thread's end can be seen without blocking
    // A check can tell when another thread made an object. Then nothing is merged, and what a
    // thread makes before its first action is a step of its own.
    bool ages_matter = false;
    // An invariant has failed, and the search goes on: paths on which it was not due matter too.
    bool excuses_matter = false;
    // A volatile-mode access races, so it must begin a transition, for the trace to stop before it.
    bool volatile_modes_lead = false;
    // Of optimistic reads: all, those that some path validates, and those that some path does not.
    std::set<u64> optimistic, validated, unvalidated;
    std::vector<Recall> recalls;
    // What a failure that is never read breaks, once some path has kept one; and their sites.
    u32 unread_claim = kNone;
    Flags failures_kept, failures_read, failures_never_read;

    // Set when something was learnt that makes the current pass worthless.
    bool stale = false;

    // Lessons that only add interleavings. What the pass finds meanwhile is real, so they wait
    // and share one restart.
    std::set<Location> to_promote, to_watch, to_observe;
    bool to_mind_ages = false, to_mind_excuses = false;

    bool operator==(const Knowledge&) const = default;

    bool has_lessons() const {
        return !to_promote.empty() || !to_watch.empty() || !to_observe.empty() || to_mind_ages ||
               to_mind_excuses;
    }

    void begin_pass() {
        for (const Location location : std::exchange(to_promote, {})) promoted.add(location);
        for (const Location location : std::exchange(to_watch, {})) watched.add(location);
        for (const Location location : std::exchange(to_observe, {})) observed.add(location);
        ages_matter |= std::exchange(to_mind_ages, false);
        excuses_matter |= std::exchange(to_mind_excuses, false);
        merging &= !ages_matter;
        stale = false;
    }

    // Whether the contract's first entry can be left out, since a redo always replaces it.
    bool defers(u32 contract) const {
        return merging && deferring && superseded.has(contract) && !eager.has(contract);
    }

    void stop_deferring() { stale |= std::exchange(deferring, false) && superseded.end() > 0; }

    void start_deferring(u32 contract) {
        superseded.add(contract);
        // The entry's reads may have been the only reason for these.
        watched = observed = {};
        to_watch.clear();
        to_observe.clear();
        stale = true;
    }

    void clear_unread_fields() {
        for (u32 field = 0; field < written_fields.end(); ++field)
            if (written_fields.has(field) && !read_fields.has(field))
                stale |= dead_fields.add(field);
    }

    // To clear a field on a guess would lose the failures that it leads to.
    // For a complete pass. A thread that goes on for ever may have left these open.
    void doubt_open_reads() {
        for (const u64 read : optimistic)
            if (!validated.contains(read)) stale |= unvalidated.insert(read).second;
    }

    bool is_dead(u32 field) const {
        return dead_fields.has(field) && !read_fields.has(field) && unread_claim == kNone;
    }

    // After a complete pass. The next one reports these failures as they arise.
    void note_failures_never_read() {
        for (Site site = 0; site < failures_kept.end(); ++site)
            if (failures_kept.has(site) && !failures_read.has(site))
                stale |= failures_never_read.add(site);
    }

    // For a program whose code has changed. The base heap still rests on two of the facts.
    void return_to(Knowledge earlier) {
        earlier.topics = std::move(topics);
        earlier.written_base = std::move(written_base);
        *this = std::move(earlier);
    }

    Recall& recall(u32 contract) {
        if (contract >= recalls.size()) recalls.resize(contract + 1);
        return recalls[contract];
    }
};

}  // namespace jmlcheck
