// The guesses that spare a check its work, or a state what only a check would need.
#pragma once

#include "reduction/guesses/flags.hpp"

namespace jmlcheck {

// What a contract's entry must remember, beyond the values that it saves itself.
//
// Guess: nothing.
// Refuted by: a check that asks about the entry state for what is not here. prestate.cpp and
// initialisers.cpp add that, and restart.
struct Recall {
    enum class Scope { Arguments, Globals, Everything };
    Scope scope = Scope::Arguments;  // whose reachable objects the pre-state covers
    std::set<Location> locations;
    std::set<std::pair<Ref, u32>> base_slots;
    std::set<u32> quantified_types;
    std::set<std::pair<Ref, u32>> initialisers;  // to be run before it: globals and function
    bool ages = false;                           // which objects existed

    bool operator==(const Recall&) const = default;
};

// The contracts whose entries remember what they read.
//
// Guess: an entry reads no shared variable in a client's precondition, and no synchronizer's state.
// Refuted by: such a read. Only a pass that left that entry out has missed anything.
class EntryReads {
public:
    bool has_premise(u32 contract) const { return with_premises_.has(contract); }
    bool has_level(u32 contract) const { return with_levels_.has(contract); }

    // These give whether it is new.
    [[nodiscard]] bool add_premise(u32 contract) { return with_premises_.add(contract); }
    [[nodiscard]] bool add_level(u32 contract) { return with_levels_.add(contract); }

    bool operator==(const EntryReads&) const = default;

private:
    Flags with_premises_, with_levels_;
};

// The locations that invariants read. A client's code that reads one past another call's lock makes
// the invariants due.
//
// Guess: none.
// Refuted by: an invariant that reads another.
class Exposure {
public:
    bool is_read_by_invariant(Location location) const { return invariant_reads_.has(location); }

    [[nodiscard]] bool learn_invariant_reads(Location location) {
        return invariant_reads_.add(location);
    }

    bool operator==(const Exposure&) const = default;

private:
    Flags invariant_reads_;
};

// The types whose objects have their locks recorded at each access.
//
// Guess: none.
// Refuted by: a check that asks whether a lock protects a published object of the type.
class Protections {
public:
    bool are_recorded(u32 type) const { return types_.has(type); }

    [[nodiscard]] bool learn_asked(u32 type) { return types_.add(type); }

    bool operator==(const Protections&) const = default;

private:
    Flags types_;
};

// Reads under a stamp, each by its line and location.
//
// Guess: the thread goes on to validate such a read, so it is no race.
// Refuted by: a path that leaves it unvalidated, or a complete pass in which no path validates it.
class OptimisticReads {
public:
    // Makes the guess, unless it has been refuted.
    bool trust(u64 read) {
        if (unvalidated_.contains(read)) return false;
        trusted_.insert(read);
        return true;
    }
    void note_validated(const std::vector<u64>& reads) {
        validated_.insert(reads.begin(), reads.end());
    }

    [[nodiscard]] bool learn_unvalidated(u64 read) { return unvalidated_.insert(read).second; }
    // A thread that goes on for ever may have left reads open.
    [[nodiscard]] bool learn_from_complete_pass() {
        bool is_new = false;
        for (const u64 read : trusted_)
            if (!validated_.contains(read)) is_new |= learn_unvalidated(read);
        return is_new;
    }

    bool operator==(const OptimisticReads&) const = default;

private:
    std::set<u64> trusted_, validated_, unvalidated_;
};

// Failures that code must read, each by its site.
//
// Guess: there is none, so no transition has to look for a lost one.
// Refuted by: a path that keeps one.
//
// Guess: some path reads the failures of a site.
// Refuted by: a complete pass that keeps them and reads none. The next reports them as they arise.
class UnreadFailures {
public:
    bool can_arise() const { return claim_ != kNone; }
    // What a failure that is never read breaks.
    u32 claim() const { return claim_; }
    bool is_never_read(Site site) const { return never_read_.has(site); }

    void note_kept(Site site) { kept_.add(site); }
    void note_read(Site site) { read_.add(site); }

    [[nodiscard]] bool learn_can_arise(u32 claim) {
        if (can_arise()) return false;
        claim_ = claim;
        return true;
    }
    [[nodiscard]] bool learn_from_complete_pass() {
        bool is_new = false;
        for (Site site = 0; site < kept_.end(); ++site)
            if (kept_.has(site) && !read_.has(site)) is_new |= never_read_.add(site);
        return is_new;
    }

    bool operator==(const UnreadFailures&) const = default;

private:
    u32 claim_ = kNone;
    Flags kept_, read_, never_read_;
};

}  // namespace jmlcheck
