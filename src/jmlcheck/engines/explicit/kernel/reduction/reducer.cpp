#include "reduction/reducer.hpp"

namespace jmlcheck {

// Whether the next action may happen in this transition. One that `leads` must be its first.
bool Reducer::admit(bool leads) {
    if (!has_actions_) return true;
    Extent& now = extent();
    u32 operation = 0, indivisible = 0;
    if (check_ != nullptr) {
        // A check is one action, so only its first shared read can be put off.
        check_->read_shared = true;
        now.in_attempt_ = false;
        if (!std::exchange(check_->may_pause, false)) {
            notice_trailing();
            return true;
        }
        leads = false;
    } else if (thread().atomic_depth > 0 || transition_.choice) {
        return true;  // this action was admitted when it began
    } else {
        now.released_ = 0;
        leads |= may_give_way_;
        // An indivisible call is one action by definition, so this holds without merging too.
        indivisible = indivisible_depth();
        if (indivisible != 0 && indivisible == now.operation_) return true;
        operation = indivisible != 0 ? 0 : operation_depth();
        // A loop that has used up its fuel waits for another thread.
        if (operation != 0 && operation == now.operation_ && transition_.interruptions == 0)
            return now.ends_operation_ = true;
    }
    if (now.closing_ || (leads && now.acted_ && !now.alone_)) return false;
    now.acted_ = true;
    now.operation_ = operation != 0 ? operation : indivisible;
    now.ends_operation_ = false;
    if (!is_merging() || operation != 0) close();
    return true;
}

// Rule 11. Gives 0 unless the action is that of a collection's own code, in a single operation.
u32 Reducer::operation_depth() const {
    const std::vector<Frame>& frames = thread().frames;
    for (auto depth = static_cast<u32>(frames.size()); depth > 0; --depth) {
        const u32 roles = frames[depth - 1].function->flags;
        if ((roles & Function::Operation) != 0)
            return is_merging() && known_.whole_operations.are_allowed() ? depth : 0;
        if ((roles & Function::InOperation) == 0) break;
    }
    return 0;
}

bool Reducer::act_and_close() {
    if (!act()) return false;
    close();
    return true;
}

// Whether an action that nobody can see before the next unlock may join a closing transition
// (rule 5).
bool Reducer::trail() {
    const std::vector<Call>& calls = thread().calls;
    const u32 contract = calls.empty() ? kNone : calls.back().contract;
    const bool may = is_merging() && known_.trailing.is_allowed() && check_ == nullptr &&
                     !counts_turns_ && transition_.interruptions == 0 &&
                     (calls.empty() || (contract != kNone && !known_.merging.excuses_matter() &&
                                        known_.trailing.is_allowed_in(contract)));
    extent().ends_operation_ &= !may;
    if (may && !std::exchange(extent().trails_, true)) extent().trailed_in_ = contract;
    return may;
}

// What happens now could tell that trailing actions came early, if there were any.
void Reducer::notice_trailing() {
    if (extent().trails_) known_.restart_if(known_.trailing.learn_noticed(extent().trailed_in_));
}

// Memory.

Reducer::Access Reducer::access(Ref ref, u32 slot, Location location, u32 flags, bool is_write) {
    const bool in_check = check_ != nullptr;
    const bool is_volatile = (flags & Field::Volatile) != 0;
    const bool is_promoted = is_volatile ? has_plain_accesses(location)
                                         : !is_merging() || known_.conflicts.is_promoted(location);
    const bool is_observed = (is_write && known_.conflicts.is_observed(location)) ||
                             (in_check && known_.conflicts.is_observer(check_->part(), location));
    const bool may_trail =
        !is_volatile && is_guarded(ref, location, is_write) && !is_promoted && !is_observed;
    if (in_check && !is_write && !is_volatile && may_read_while_trailing(ref, location)) {
        known_.trailing.rely_on_guarded_writes(location);
        check_->read_shared = true;
        return Access::Now;
    }
    if (!admit(is_promoted)) {
        if (!may_trail || !trail()) return Access::Later;
        known_.trailing.rely_on_guard(location);
    }
    if (is_volatile || is_promoted || is_observed) {
        if (in_check && !is_write) conflict_in_check();
        else close();
    }
    if (is_write && !in_check) note_invariant_write(location, is_volatile || is_promoted);
    if (is_promoted) return in_check ? Access::Now : Access::NowAndCanRace;
    // It is only guessed to commute, so it must be compared with the other transitions (rule 3).
    if (!is_volatile && is_contended(ref)) add_to_footprint(ref, slot, location, flags, is_write);
    return Access::Now;
}

void Reducer::note_invariant_write(Location location, bool ends_transition) {
    if (extent().alone_ || !known_.exposure.is_read_by_invariant(location)) return;
    std::optional<Touch>& latest = extent().invariant_write_;
    if (latest) context_.footprint.hidden_writes.push_back(*std::exchange(latest, {}));
    if (!ends_transition && covered_object() != 0)
        latest = {0, 0, index_, true, location, extent().opening_, 0};
}

// Rule 4. A check that passes and remembers nothing has the same effect at any other time.
void Reducer::conflict_in_check() {
    if (!is_merging() || known_.merging.checks_matter()) close();
    check_->has_conflict |= check_->invariant_of == 0 || check_->has_saved;
}

// Whether this access, like every other to the location so far, holds the object's own lock.
bool Reducer::is_guarded(Ref ref, Location location, bool is_write) {
    if (extent().alone_) return false;
    Trailing& trailing = known_.trailing;
    if (is_write && !thread().owns(ref))
        known_.restart_if(trailing.learn_unguarded_write(location));
    if (!trailing.is_guarded(location)) return false;
    if (thread().owns(ref)) return true;
    known_.restart_if(trailing.learn_unguarded(location));
    return false;
}

// Nobody else can write it between the start of the critical section and this exit check.
bool Reducer::may_read_while_trailing(Ref ref, Location location) const {
    return extent().trails_ && !check_->may_pause &&
           (extent().released_ == ref || thread().owns(ref)) &&
           known_.trailing.has_guarded_writes(location);
}

void Reducer::add_to_footprint(Ref ref, u32 slot, Location location, u32 flags, bool is_write) {
    Footprint& footprint = context_.footprint;
    const Ref excuse = is_write ? covered_object() : check_ != nullptr ? check_->invariant_of : 0;
    const CheckId check = check_ != nullptr ? check_->part() : 0;
    const Touch touch{ref, slot, index_, is_write, location, extent().opening_, excuse, check};
    footprint.add(touch);
    if (is_write && is_base(ref) && (flags & Field::Reference) != 0)
        footprint.root_writes.push_back(touch);
}

// The object of the innermost call that holds a lock that it took.
Ref Reducer::covered_object() const {
    const Thread& mover = thread();
    if (mover.calls.empty()) return 0;
    for (u32 depth = mover.locking_depth(); depth > 0; --depth)
        for (const Memo& memo : mover.calls[depth - 1].memos)
            if (memo.tag == Memo::Tag::Guard) return memo.object;
    return 0;
}

bool Reducer::has_plain_accesses(Location location) {
    if (is_in_role(Function::PlainMode) && check_ == nullptr)
        known_.restart_if(known_.access_modes.learn_plain_access(location));
    return known_.access_modes.has_plain_accesses(location);
}

bool Reducer::begin_atomic_section() {
    transition_.is_section_late = extent().acted_;
    return admit(known_.access_modes.volatile_modes_lead() && is_in_role(Function::VolatileMode));
}

bool Reducer::begin_attempt() {
    // A plain access could race with either action, and its report stops just before them.
    return extent().in_attempt_ = context_.settings.retry_loops && is_merging() &&
                                  extent().closing_ && !known_.access_modes.are_mixed();
}

void Reducer::allocate() {
    if (known_.merging.ages_matter() && check_ == nullptr) close();
}

// The numbers depend on who asked first.
void Reducer::draw_identity_hash() {
    close();
    notice_trailing();
}

// Locks and threads.

// Whether the thread does something other than block if the lock is taken (rule 10).
bool Reducer::is_try(Ref lock, u32 mode) const {
    if ((mode & Timed) != 0 || thread().atomic_depth > 0) return true;
    return (mode & Queued) != 0 &&
           (is_tried(lock) || known_.visibility.sees_mobility() || !context_.settings.lazy_queues);
}

bool Reducer::acquire(Ref lock, u32 mode, WaitResult result) {
    const bool is_contested = !thread().owns(lock) && object(lock).is(Object::Published);
    // Stopping between two locks keeps the states in which threads deadlock.
    const bool is_first = is_try(lock, mode) ? !extent().acted_ : extent().opening_.lock == 0;
    if (!admit(is_contested && !is_first)) return false;
    look_at_interrupt(mode);
    if (result == Interrupted || !is_contested) return true;
    if (is_tried(lock) || extent().operation_ != 0) close();
    // An operation goes on after it has given its lock up.
    if (result == Done && is_first && extent().operation_ == 0)
        extent().opening_ = {lock, (mode & Shared) != 0};
    return true;
}

bool Reducer::release(Ref lock) {
    if (!act() && (is_tried(lock) || !trail())) return false;
    use_lock(lock);
    return true;
}

void Reducer::has_released(Ref lock, bool is_shared, u32 locking_depth) {
    // Even a private or repeated hold decides whether invariants are due in other threads.
    if ((object(lock).is(Object::Published) && !thread().owns(lock, is_shared)) ||
        thread().locking_depth() < locking_depth)
        close();
    extent().released_ = is_shared ? 0 : lock;
}

void Reducer::retake_after_wait(Ref lock) {
    extent().opening_ = {lock, false};
    if (is_tried(lock)) close();
}

bool Reducer::wake(Ref lock, bool some_can_time_out) {
    const bool is_visible = has_interrupts() || is_tried(lock);
    if (!act() && (is_visible || some_can_time_out || !trail())) return false;
    if (is_visible && thread().owns(lock)) close();
    return true;
}

void Reducer::look_at_interrupt(u32 mode) {
    if ((mode & Interruptible) != 0 && has_interrupts()) close();
}

void Reducer::start_thread() {
    extent().alone_ = context_.settings.runs_to_rest;
    close();
}

// Rule 6.
bool Reducer::end_thread() {
    return (is_merging() && !known_.visibility.sees_ends() && !counts_turns_) || act();
}

void Reducer::begin_clients_call(bool is_exclusive) {
    extent().closing_ = false;
    extent().alone_ |= is_exclusive && context_.settings.merging;
}

// Checks.

void Reducer::end_check(bool has_failed) {
    if (check_->has_conflict && check_->remembers) {
        close();
        extent().operation_ = 0;  // Another thread could come between a redo and the effect.
    }
    // The paths on which it passed at another time may lead to other failures.
    if (has_failed && context_.settings.all_violations) {
        if (check_->invariant_of != 0) known_.merging.learn_excuses_matter();
        else if (check_->read_shared) known_.merging.learn_checks_matter();
    }
    check_ = nullptr;
}

Extent Reducer::begin_trial() {
    const Extent before = extent();
    extent().alone_ = true;
    extent().trails_ = false;
    return before;
}

void Reducer::end_trial(const Extent& before) {
    extent().alone_ = before.alone_;
    extent().trails_ = before.trails_;
}

bool Reducer::read_roots() {
    if (!act_and_close()) return false;
    context_.footprint.root_readers.push_back({0, 0, index_, false, 0, extent().opening_, 0});
    return true;
}

void Reducer::ask_invariants(Ref subject) {
    if (is_contended(subject))
        context_.footprint.asked.push_back({subject, index_, extent().opening_, 0});
}

bool Reducer::excuse_invariants(u32 thread, u32 depth) {
    if (!act()) return false;
    if (known_.merging.checks_matter()) close();
    context_.footprint.excused.push_back({index_, thread, depth});
    return true;
}

void Reducer::expose_invariants() {
    const Touch read{0, 0, index_, false, 0, extent().opening_, 0};
    std::vector<Touch>& reads = context_.footprint.exposing_reads;
    if (reads.empty() || reads.back() != read) reads.push_back(read);
}

void Reducer::cover_invariants() {
    if (!is_merging() || extent().alone_) return;
    auto& covered = context_.footprint.covered;
    const std::size_t first = covered.size();
    const auto is_new = [&](Ref subject) {
        return std::ranges::count(std::span(covered).subspan(first), subject, &Dueness::object) ==
               0;
    };
    for (u32 depth = thread().locking_depth(); depth > 0; --depth)
        for (const Memo& memo : thread().calls[depth - 1].memos)
            if (memo.tag == Memo::Tag::Guard && is_new(memo.object))
                covered.push_back({memo.object, index_, extent().opening_, depth});
    if (known_.merging.excuses_matter() && covered.size() > first) close();
}

// One thread at a time is enough. The others' checks either pass, or fail when it is their turn.
bool Reducer::stops_before_exit() const {
    const auto has_stopped = [&](const Thread& other) {
        return &other != &thread() && other.stands_at_exit_check();
    };
    return extent().ends_operation_ && !extent().alone_ &&
           (known_.merging.checks_matter() || std::ranges::none_of(state_.threads, has_stopped));
}

// Entries that are left out.

bool Reducer::defers_entry(u32 contract) const {
    // Even if it is alone: it could have made this entry before the other threads ended.
    return is_merging() && known_.deferred_entries.defers(contract);
}

void Reducer::entry_must_remember(u32 contract) {
    known_.restart_if(known_.deferred_entries.was_ever_deferred(contract));
}

void Reducer::limit_reads() {
    known_.restart_if(known_.deferred_entries.learn_any_could_be_noticed());
}

bool Reducer::needs_entries() {
    for (const Call& call : thread().calls)
        if (is_deferred(call.failure))
            known_.restart_if(known_.deferred_entries.learn_noticed(call.contract));
    return known_.is_stale();
}

// Only after a stop does a transition that began no call come to an exit with no action.
bool Reducer::restarts_for_failed_exit() {
    return !extent().acted_ && !transition_.chose_call &&
           known_.restart_if(known_.whole_operations.learn_failed_exit());
}

// For a redo as the call takes a lock.
bool Reducer::restarts_for_redo(u32 contract) {
    if (!is_merging() || extent().alone_ ||
        !known_.restart_if(known_.deferred_entries.learn_redone(contract)))
        return false;
    known_.conflicts.forget_checks();
    return true;
}

// What one thread can see of the others.

bool Reducer::restarts_for_acquire(Ref lock, u32 mode, WaitResult result) {
    const bool joins_queue = (mode & Queued) != 0 && result == TimedOut;
    return (joins_queue || is_try(lock, mode)) && restarts_for_look_at_lock(lock);
}

bool Reducer::restarts_for_look_at_lock(Ref lock) {
    return is_merging() && object(lock).is(Object::Published) && !is_tried(lock) &&
           known_.restart_if(known_.visibility.learn_tried(object(lock).type));
}

bool Reducer::restarts_for_look_at_liveness() {
    return is_merging() && known_.restart_if(known_.visibility.learn_sees_ends());
}

bool Reducer::restarts_for_look_at_mobility() {
    return (context_.settings.ample_sets || context_.settings.lazy_queues) &&
           known_.restart_if(known_.visibility.learn_sees_mobility());
}

// Almost any step can change who can reach a published object.
bool Reducer::restarts_for_look_at_confinement() {
    if (is_merging()) look_at_ages();
    return known_.restart_if(is_merging());
}

// A blocked thread has no transition to conflict with, so this cannot wait for a conflict.
bool Reducer::restarts_for_interrupt(Location flag) {
    if (!known_.restart_if(known_.conflicts.learn_promoted_now(flag))) return false;
    known_.restart_if(known_.visibility.learn_interrupts());
    return true;
}

}  // namespace jmlcheck
