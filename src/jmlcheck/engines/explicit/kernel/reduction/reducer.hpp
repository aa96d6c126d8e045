// Decides where a transition ends, and learns when it has decided wrongly.
//
// The machine tells the reducer of each action before it makes it. If the answer is no, the machine
// changes nothing and pauses, and the action begins the thread's next transition. A transition is
//
//     steps that can be moved later, one step that does not commute, steps that can be moved
//     earlier
//
// where `close` marks the middle, and `trail` admits what follows. Ending a transition sooner is
// always sound. The numbered rules are those of docs/internals/reduction.md, which has the
// argument.
#pragma once

#include "program/state.hpp"
#include "reduction/context.hpp"
#include "reduction/transition.hpp"

namespace jmlcheck {

// What the reducer knows of a check that is running.
struct RunningCheck {
    bool may_pause;  // it is an action of its own, if it reads anything shared
    CheckId id = 0;
    bool remembers = true;      // what it reads outside invariants has an effect, even if it passes
    bool has_conflict = false;  // such a read does not commute
    bool has_saved = false;     // so what it reads next may be a constraint's old value
    bool read_shared = false;
    Ref invariant_of = 0;

    CheckId part() const {
        return invariant_of == 0 ? id : id | static_cast<u32>(CheckPoint::InInvariant);
    }
};

class Reducer {
public:
    // Objects with ids below `shared_end` were in the state that the transition left.
    Reducer(Context& context, const State& state, Transition& transition, u32 thread,
            Ref shared_end)
        : context_(context),
          known_(context.known),
          state_(state),
          transition_(transition),
          index_(thread),
          shared_end_(shared_end),
          has_actions_(!context.program.is_model),
          counts_turns_(context.settings.bounds_preemptions()) {}

    // For a library's initialiser, which runs apart from all states.
    void ignore_actions() { has_actions_ = false; }

    // Actions of any kind. A new instruction that others could notice needs `act_and_close`.

    // Whether an action that commutes may happen in this transition.
    [[nodiscard]] bool act() { return admit(false); }
    // The same for an action that must be the first of its transition (rule 1).
    [[nodiscard]] bool act_first() { return admit(true); }
    // The same for an action that does not commute (rule 2).
    [[nodiscard]] bool act_and_close();
    // The current step does not commute with other threads' steps.
    void close() {
        extent().closing_ |= !extent().alone_;
        extent().in_attempt_ = false;
    }
    // For ample and sleep sets, before each instruction that is not plain arithmetic.
    void perform(Op op) {
        extent().uses_.other |= other_uses(op);
        may_give_way_ =
            counts_turns_ && (op == Op::pause || op == Op::await_level || op == Op::join);
    }
    void leave_frame() {
        if (thread().frames.size() < extent().operation_) extent().operation_ = 0;
    }
    // The path fails or is dropped.
    void end_path() { notice_trailing(); }

    // Memory.

    enum class Access { Later, Now, NowAndCanRace };
    // For a slot of a published object that can change. `flags` are its field's.
    [[nodiscard]] Access access(Ref ref, u32 slot, Location location, u32 flags, bool is_write);
    // For any access to a published object that another thread's could depend on.
    void use(Ref ref, u32 slot, bool is_write) { extent().uses_.add(ref, slot, is_write); }
    // Whether another transition from the same state could use this object too.
    bool is_contended(Ref ref) const {
        return !extent().alone_ && (is_base(ref) || ref < shared_end_);
    }
    // Whether code has asked for a plain access to it, in spite of what it is.
    bool has_plain_accesses(Location location);
    // Not 0 in a call whose actions count as one, and are never races.
    u32 indivisible_depth() const {
        return context_.program.has_indivisible ? thread().indivisible_depth() : 0;
    }
    [[nodiscard]] bool begin_atomic_section();
    // For the read of an atomic variable that was just admitted. Gives whether a compare-and-set
    // could join it.
    [[nodiscard]] bool begin_attempt();
    bool is_in_attempt() const { return extent().in_attempt_ && !extent().trails_; }
    void allocate();
    void draw_identity_hash();
    // For a write to ghost state that a proposition could read.
    void write_visible_ghost() { extent().acted_ = extent().closing_ = true; }

    // Locks and threads.

    // `result` is what the attempt will give: TimedOut if the lock is not free.
    [[nodiscard]] bool acquire(Ref lock, u32 mode, WaitResult result);
    void use_lock(Ref lock) { extent().uses_.add_lock(lock); }
    [[nodiscard]] bool release(Ref lock);
    // `locking_depth` is the thread's from before.
    void has_released(Ref lock, bool is_shared, u32 locking_depth);
    // For the thread that stands in a queue or a wait, whose transition begins with leaving that.
    void resume() { admit(true); }
    void retake_after_wait(Ref lock);
    [[nodiscard]] bool wake(Ref lock, bool some_can_time_out);
    void look_at_interrupt(u32 mode);
    bool has_interrupts() const { return known_.visibility.has_interrupts(); }
    void start_thread();
    [[nodiscard]] bool end_thread();
    // A generated client has chosen its next call. If it is exclusive, no other thread can move.
    void begin_clients_call(bool is_exclusive);
    // A model's thread has chosen a transformation.
    void transform() { extent().acted_ = true; }

    // Checks.

    void begin_check(RunningCheck& check) { check_ = &check; }
    void end_check(bool has_failed);
    // Whether an exit check that reads anything shared must wait for the next transition.
    bool stops_before_exit() const;
    void stop_before_exit() { known_.whole_operations.note_stop(); }
    // A trial's reads need no schedule of their own: either none is shared, or all others rest.
    [[nodiscard]] Extent begin_trial();
    void end_trial(const Extent& before);
    // A quantifier reads all of the user's globals.
    [[nodiscard]] bool read_roots();
    void ask_invariants(Ref subject);
    // The call at that depth of another thread keeps some invariants from being due.
    [[nodiscard]] bool excuse_invariants(u32 thread, u32 depth);
    // A client's code reads what an invariant reads, which another call's lock does not excuse.
    void expose_invariants();
    // The thread has taken a lock, so its calls may excuse invariants from now on.
    void cover_invariants();
    // A check can tell when another thread made an object, or used a private one.
    void look_at_ages() { known_.merging.learn_ages_matter(); }

    // Entries that are left out (rule 9).

    bool defers_entry(u32 contract) const;
    void entry_reads_shared(u32 contract) { known_.deferred_entries.note_shared_read(contract); }
    // The contract's entry turns out to remember what it reads.
    void entry_must_remember(u32 contract);
    // A frame limits reads, and an entry that is left out would set up none.
    void limit_reads();

    // Each of these gives whether the pass is stale, so that the machine must stop.

    // Something is about to depend on the entries of the thread's pending calls.
    [[nodiscard]] bool needs_entries();
    [[nodiscard]] bool restarts_for_failed_exit();
    [[nodiscard]] bool restarts_for_redo(u32 contract);
    [[nodiscard]] bool restarts_for_acquire(Ref lock, u32 mode, WaitResult result);
    [[nodiscard]] bool restarts_for_look_at_lock(Ref lock);
    [[nodiscard]] bool restarts_for_look_at_liveness();
    [[nodiscard]] bool restarts_for_look_at_mobility();
    [[nodiscard]] bool restarts_for_look_at_confinement();
    [[nodiscard]] bool restarts_for_interrupt(Location flag);

private:
    bool admit(bool leads);
    u32 operation_depth() const;
    void conflict_in_check();
    void note_invariant_write(Location location, bool ends_transition);
    bool trail();
    void notice_trailing();
    bool is_guarded(Ref ref, Location location, bool is_write);
    bool may_read_while_trailing(Ref ref, Location location) const;
    void add_to_footprint(Ref ref, u32 slot, Location location, u32 flags, bool is_write);
    Ref covered_object() const;
    bool is_try(Ref lock, u32 mode) const;

    bool is_merging() const { return known_.merging.is_on(); }
    bool is_tried(Ref lock) const {
        return counts_turns_ || context_.program.shows_postures ||
               known_.visibility.is_tried(object(lock).type);
    }
    const Object& object(Ref ref) const { return state_.object(context_.program, ref); }
    const Thread& thread() const { return state_.threads[index_]; }
    bool is_in_role(Function::Flag role) const {
        return (thread().frames.back().function->flags & role) != 0;
    }
    Extent& extent() const { return transition_.extent; }

    Context& context_;
    Knowledge& known_;
    const State& state_;
    Transition& transition_;
    RunningCheck* check_ = nullptr;
    u32 index_;
    Ref shared_end_;
    bool has_actions_;  // a model's transformations say themselves where a transition ends
    // Under a bound on pre-emptions, it matters where a thread could block or give way (rule 13).
    bool counts_turns_, may_give_way_ = false;
};

}  // namespace jmlcheck
