// The guesses that decide where a transition ends. A wrong one that goes unrefuted hides schedules,
// and so can give a false `verified`. The machine never uses these itself: it tells the Reducer.
#pragma once

#include <algorithm>

#include "reduction/guesses/flags.hpp"

namespace jmlcheck {

// Whether a transition may hold more than one step.
//
// Guess: no check can tell when another thread made an object or used a private one.
// Refuted by: a check that asks for an object's age, for a pre-state of everything, or who can use
// a published object. Then nothing is merged, and what a thread makes before its first action is a
// step of its own.
//
// Guess: it does not matter on which paths an invariant is excused.
// Refuted by: an invariant that fails in a search that goes on, or a call that could have excused
// one and may never exit. Then a step that excuses one ends its transition.
//
// Guess: it does not matter when a check runs that passes and remembers nothing.
// Refuted by: a check that fails in a search that goes on, or the lesson about excuses. Then a
// check that conflicts with another thread ends its transition.
//
// These lessons only add schedules, so they wait for the next pass.
class Merging {
public:
    bool is_on() const { return is_on_; }
    bool ages_matter() const { return ages_matter_; }
    bool excuses_matter() const { return excuses_matter_; }
    bool checks_matter() const { return checks_matter_ || excuses_matter_; }

    // Before a search.
    void set(bool is_on) { is_on_ = is_on; }
    void mind_ages() { ages_matter_ = true; }

    void learn_ages_matter() { to_mind_ages_ = !ages_matter_; }
    void learn_excuses_matter() { to_mind_excuses_ = is_on_ && !excuses_matter_; }
    void learn_checks_matter() { to_mind_checks_ = is_on_ && !checks_matter(); }

    bool has_lessons() const { return to_mind_ages_ || to_mind_excuses_ || to_mind_checks_; }
    void begin_pass() {
        ages_matter_ |= std::exchange(to_mind_ages_, false);
        excuses_matter_ |= std::exchange(to_mind_excuses_, false);
        checks_matter_ |= std::exchange(to_mind_checks_, false);
        is_on_ &= !ages_matter_;
    }

    bool operator==(const Merging&) const = default;

private:
    bool is_on_ = true, ages_matter_ = false, excuses_matter_ = false, checks_matter_ = false;
    bool to_mind_ages_ = false, to_mind_excuses_ = false, to_mind_checks_ = false;
};

// The locations on which threads conflict.
//
// Guess: a plain access commutes with all that other threads do.
// Refuted by: two transitions from one state that use a slot, if one writes it and no common lock
// orders them (Footprint::find_conflicts). The location is then
//   promoted, if both accesses are in code: each access to it begins and ends a transition;
//   observed, if one is in a check: its writes end a transition. That check is its observer, and
//   its uses there do not commute. If the writer excuses the check, only the second holds.
//
// These lessons only add schedules. What the pass finds meanwhile is real, so they wait and share
// one restart.
class Conflicts {
public:
    bool is_promoted(Location location) const { return promoted_.has(location); }
    bool is_observed(Location location) const { return observed_.has(location); }
    bool is_observer(CheckId check, Location location) const {
        return location < observers_.size() && observers_[location].has(check);
    }

    void learn_promoted(Location location) { to_promote_.insert(location); }
    void learn_observed(Location location) {
        if (!is_observed(location)) to_observe_.insert(location);
    }
    void learn_observer(CheckId check, Location location) {
        if (!is_observer(check, location)) new_observers_.emplace(check, location);
    }
    // For a conflict that no comparison of transitions would show.
    [[nodiscard]] bool learn_promoted_now(Location location) { return promoted_.add(location); }

    // When the reads that may have been the only reason for these are left out.
    void forget_checks() {
        observed_ = {};
        observers_.clear();
        new_observers_.clear();
        to_observe_.clear();
    }

    // A pass may use promotions at once. They stay lessons, so that it proves nothing.
    bool has_unused_promotions() const {
        return !std::ranges::all_of(to_promote_, [&](Location each) { return is_promoted(each); });
    }
    void use_promotions() {
        for (const Location location : to_promote_) promoted_.add(location);
    }

    // A path is replayed with what was promoted when it was found.
    const Flags& promoted() const { return promoted_; }
    void promote_only(const Flags& locations) { promoted_ = locations; }
    void promote_also(const Flags& locations) { promoted_.add_all(locations); }

    bool has_lessons() const {
        return !to_promote_.empty() || !new_observers_.empty() || !to_observe_.empty();
    }
    void begin_pass() {
        for (const Location location : std::exchange(to_promote_, {})) promoted_.add(location);
        for (const auto& [check, location] : std::exchange(new_observers_, {})) {
            if (location >= observers_.size()) observers_.resize(location + 1);
            observers_[location].add(check);
        }
        for (const Location location : std::exchange(to_observe_, {})) observed_.add(location);
    }

    bool operator==(const Conflicts&) const = default;

private:
    Flags promoted_, observed_;
    std::vector<Flags> observers_;  // by location
    std::set<Location> to_promote_, to_observe_;
    std::set<std::pair<CheckId, Location>> new_observers_;
};

// Accesses whose mode is not that of their field.
//
// Guess: a volatile field gets only volatile accesses, so it has no race.
// Refuted by: code that asks for a plain access to it. It then counts as promoted.
//
// Guess: a volatile-mode access is in no race, so other actions may come before it in a transition.
// Refuted by: such a late access that races. Then each begins one, for a trace to stop before it.
class AccessModes {
public:
    bool has_plain_accesses(Location location) const { return mixed_.has(location); }
    bool are_mixed() const { return mixed_.end() > 0 || volatile_modes_lead_; }
    bool volatile_modes_lead() const { return volatile_modes_lead_; }

    [[nodiscard]] bool learn_plain_access(Location location) { return mixed_.add(location); }
    [[nodiscard]] bool learn_late_race() { return !std::exchange(volatile_modes_lead_, true); }

    bool operator==(const AccessModes&) const = default;

private:
    Flags mixed_;
    bool volatile_modes_lead_ = false;
};

// What a thread can find out about the others without blocking.
//
// Guess: nobody sees that a lock is held, so taking it commutes.
// Refuted by: code that tries or inspects a published lock of that type, or that finds one taken
// and joins its queue.
//
// Guess: nobody sees that a thread has ended, so its end is no action.
// Refuted by: code that asks whether a thread is alive, or a join that can give up.
//
// Guess: nobody is interrupted, so waits and wake-ups commute, and ample and sleep sets hold.
// Refuted by: a write to a published thread's interrupt flag.
//
// Guess: nobody sees whether another thread could move, so ample sets and lazy queues hold.
// Refuted by: code that asks whether it is the last that can.
class Visibility {
public:
    bool is_tried(u32 lock_type) const { return tried_locks_.has(lock_type); }
    bool sees_ends() const { return sees_ends_; }
    bool has_interrupts() const { return has_interrupts_; }
    bool sees_mobility() const { return sees_mobility_; }

    [[nodiscard]] bool learn_tried(u32 lock_type) { return tried_locks_.add(lock_type); }
    [[nodiscard]] bool learn_sees_ends() { return !std::exchange(sees_ends_, true); }
    [[nodiscard]] bool learn_interrupts() { return !std::exchange(has_interrupts_, true); }
    [[nodiscard]] bool learn_sees_mobility() { return !std::exchange(sees_mobility_, true); }

    bool operator==(const Visibility&) const = default;

private:
    Flags tried_locks_;
    bool sees_ends_ = false, has_interrupts_ = false, sees_mobility_ = false;
};

// Going on past a step that does not commute, with actions that nobody sees before the next unlock.
//
// Guess: a location is only used under its own object's lock, so an access to it may trail.
// Refuted by: an access without that lock, if one has trailed.
//
// Guess: a location is only written under that lock, so an exit check that trails may read it.
// Refuted by: a write without that lock, if a check has read it so.
//
// Guess: nothing notices that the trailing actions came early.
// Refuted by: a check that reads anything else after them, a new identity hash, or a path that ends
// there. Then nothing trails in that contract's calls, or else nothing at all.
//
// Guess: a call that unlocks early can exit, so it does not matter which invariants it excused.
// Refuted by: a call that may never exit, in a complete pass that trailed in any call.
class Trailing {
public:
    bool is_allowed() const { return is_allowed_; }
    bool is_allowed_in(u32 contract) const { return in_calls_ && !untrailed_.has(contract); }
    bool is_guarded(Location location) const { return !unguarded_.has(location); }
    bool has_guarded_writes(Location location) const { return !unguarded_writes_.has(location); }

    void rely_on_guard(Location location) { trailed_.add(location); }
    void rely_on_guarded_writes(Location location) { trailed_reads_.add(location); }

    [[nodiscard]] bool learn_unguarded(Location location) {
        return unguarded_.add(location) && trailed_.has(location);
    }
    [[nodiscard]] bool learn_unguarded_write(Location location) {
        return unguarded_writes_.add(location) && trailed_reads_.has(location);
    }
    // The contract is kNone outside all calls.
    [[nodiscard]] bool learn_noticed(u32 contract) {
        if (contract == kNone) is_allowed_ = false;
        else untrailed_.add(contract);
        return true;
    }
    [[nodiscard]] bool learn_trapped_call() {
        in_calls_ = false;
        return true;
    }

    bool operator==(const Trailing&) const = default;

private:
    Flags unguarded_, unguarded_writes_;
    Flags trailed_, trailed_reads_;
    Flags untrailed_;  // contracts
    bool is_allowed_ = true, in_calls_ = true;
};

// Taking a single operation of a concurrent collection as one step. The thread then stops before an
// exit check, since the operation could have had actions after it took effect.
//
// Guess: no exit check fails after such a stop.
// Refuted by: one that does. That may be no real schedule, so this search takes them step by step.
class WholeOperations {
public:
    bool are_allowed() const { return are_allowed_; }

    // Before a search.
    void set(bool are_allowed) { *this = {}, are_allowed_ = are_allowed; }
    void note_stop() { has_stopped_ = true; }

    [[nodiscard]] bool learn_failed_exit() {
        return has_stopped_ && std::exchange(are_allowed_, false);
    }

    bool operator==(const WholeOperations&) const = default;

private:
    bool are_allowed_ = false, has_stopped_ = false;
};

// Putting off a client's call that would only wait for a lock, while another call can move.
//
// Guess: the other calls come to rest, so the call can begin then.
// Refuted by: a trap in which a call goes on moving.
class LateCalls {
public:
    bool are_allowed() const { return are_allowed_; }

    void note_put_off() { has_put_off_ = true; }

    [[nodiscard]] bool learn_restless() {
        return has_put_off_ && std::exchange(are_allowed_, false);
    }

    bool operator==(const LateCalls&) const = default;

private:
    bool are_allowed_ = true, has_put_off_ = false;
};

// Leaving out a contract's first entry, whose reads without the lock would make every guarded field
// observed. It begins once an entry that read something shared is seen to be redone at a lock.
//
// Guess: that redo always comes before anything notices the first entry.
// Refuted by: an exit, a write, a check or a report that meets such a call. That contract's entry
// is then put back. All are put back if a path can end beside pending calls, or a frame limits
// reads.
class DeferredEntries {
public:
    bool defers(u32 contract) const {
        return is_allowed_ && superseded_.has(contract) && !eager_.has(contract);
    }
    bool was_ever_deferred(u32 contract) const { return superseded_.has(contract); }

    void note_shared_read(u32 contract) { shared_entries_.add(contract); }

    [[nodiscard]] bool learn_redone(u32 contract) {
        return is_allowed_ && shared_entries_.has(contract) && superseded_.add(contract);
    }
    [[nodiscard]] bool learn_noticed(u32 contract) { return eager_.add(contract); }
    [[nodiscard]] bool learn_reported(u32 contract) {
        eager_.add(contract);
        return true;
    }
    [[nodiscard]] bool learn_any_could_be_noticed() {
        return std::exchange(is_allowed_, false) && superseded_.end() > 0;
    }

    bool operator==(const DeferredEntries&) const = default;

private:
    Flags shared_entries_, superseded_, eager_;  // contracts
    bool is_allowed_ = true;
};

}  // namespace jmlcheck
