// Runs one thread for one transition.
//
// The machine knows what each instruction means, and which are actions. It does not decide where
// the transition ends: it tells its Reducer of each action, and pauses when that says so.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <unordered_map>

#include "program/arithmetic.hpp"
#include "reduction/frozen_heap.hpp"
#include "reduction/reducer.hpp"

namespace jmlcheck {

enum class Flow {
    Next,       // go on with the next instruction
    Jumped,     // go on where the top frame now stands
    Paused,     // the transition is complete
    Choice,     // run again with each Transition::choice below Transition::choices
    Tick,       // the fuel ran out; run again with more
    Violation,  // Transition::breach, or else the thread's pending entry failure
    Dropped,
    Rejected,  // no client does this, so nothing on the path counts
    Halted,
    Stale,  // the knowledge has become stale
};

inline constexpr u64 kMaxSpins = u64{1} << 30;                 // jumps back and calls on one path
inline constexpr u64 kMaxSpinsOfAnInitialiser = u64{1} << 24;  // that a proposition runs
inline constexpr std::size_t kMaxFrames = 16384;
inline constexpr u64 kMaxSpinsOfATrial = u64{1} << 17;

struct Branch {
    State state;
    Transition transition;
};

// A path that ends while a client's precondition is false was never meant to be taken.
inline Flow unless_rejected(Flow flow, const State& state, const Transition& transition) {
    const bool ends = flow == Flow::Violation || flow == Flow::Dropped || flow == Flow::Halted;
    return ends && (is_assumed(transition.breach.claim) || state.breaks_assumption())
               ? Flow::Rejected
               : flow;
}

class Machine {
public:
    // Objects with ids below `shared_end` were in the state that the transition left.
    Machine(Context& context, Branch& branch, u32 thread, Ref shared_end)
        : context_(context),
          program_(context.program),
          known_(context.known),
          branch_(branch),
          state_(branch.state),
          transition_(branch.transition),
          index_(thread),
          thread_(&branch.state.threads[thread]),
          shared_end_(shared_end),
          reducer_(context, branch.state, branch.transition, thread, shared_end) {
        thread_->touch();
    }

    Flow run() {
        const Flow flow = unless_rejected(interpret(0), state_, transition_);
        if (flow == Flow::Violation || flow == Flow::Dropped) reducer_.end_path();
        if (!known_.unread_failures.can_arise()) return flow;
        return unless_rejected(unless_failure_is_lost(flow), state_, transition_);
    }

    // Whether the invariants that this pending call answers for are due and hold.
    bool passes_at_rest(u32 call);
    // Whether the clauses of a pending call say that it has no reason to wait.
    bool should_go_on();

    // After the transition, for a program with temporal properties. Gives how it then ends.
    // `before` is the moving thread as it was.
    Flow watch(Flow flow, const Thread& before);

    static State initial_state(Context& context);

private:
    // An entry or exit check in progress.
    struct Check : RunningCheck {
        Check(u32 call, bool is_exit, bool may_pause, Ref first_object)
            : RunningCheck{may_pause}, call(call), is_exit(is_exit), first_object(first_object) {}

        u32 call;
        bool is_exit;
        Ref first_object;
        u32 initialisers = 0;               // how many it is running, all to be undone
        std::pair<Ref, u32> initialiser{};  // the outermost of them
        bool met_other_initialiser = false;
        bool timing_matters = false;  // one had an effect, or read a variable
        std::size_t old_frame = 0;    // the depth of the frame that reads the pre-state, or 0
        u32 old_call = 0;             // whose pre-state that is
        bool writes = false;          // what it writes to ghost state stays
        bool is_entry = false;
        bool is_premise = false;  // it is evaluating a precondition that is yet to be assumed
        bool ignores_excuses = false;
        bool is_trial = false;
        bool is_private = false;                     // a trial that may read nothing shared
        const Proposition* proposition = nullptr;    // if that is what it evaluates
        std::vector<std::pair<Ref, i64>> visited{};  // since the last frame began
        // What a proposition reads itself, and what its initialisers wrote and then put back.
        std::vector<std::pair<Ref, u32>> read{}, restored{};
        u64 spins = 0;
        struct Undo {
            Ref object;
            u32 slot;
            Word value;
        };
        std::vector<Undo> undo{};
        std::unordered_map<u64, Word> old_slots{};
    };

    // interpreter.cpp: control flow and arithmetic.
    Flow interpret(std::size_t floor);
    bool is_unwatched(Word ref, Word slot, Kind kind, bool is_write) const;
    Flow perform(const Instr& in);
    Flow math(const Instr& in);
    Flow tick();
    void note_loop(u32 head);
    Flow call(const Instr& in, u32 function);
    Flow call_inline(const Instr& in, u32 function);
    Flow call_virtual(const Instr& in);
    Flow leave_function(Word result);
    Flow call_host(const Instr& in);
    Flow raise(Ref exception);
    Flow fault(Fault fault, Word first = 0, Word second = 0, Ref subject = 0, Ref target = 0);
    [[gnu::always_inline]] static Word* push_frame(Thread& thread, Function& function) {
        const auto base = static_cast<u32>(thread.registers.size());
        thread.frames.push_back({&function, 0, base});
        thread.registers.resize(base + function.registers.size());
        return thread.registers.data() + base;
    }
    [[gnu::always_inline]] void pop_frame() {
        thread_->registers.resize(thread_->frames.back().base);
        thread_->frames.pop_back();
        thread_->touch();
        reducer_.leave_frame();
        if (thread_->frames.size() < thread_->operation_depth) thread_->operation_depth = 0;
        if (!thread_->optimistic.empty()) return_from_optimistic();
    }

    // memory.cpp: objects, and which accesses are actions.
    Ref allocate(u32 type, u64 size, Site site = 0);
    Flow new_array(const Instr& in, u32 type, Word length);
    Flow access_field(const Instr& in, Ref ref, u32 slot, u32 value);
    Flow access_slot(const Instr& in);
    Flow load(Ref ref, u32 slot, Word& value, bool only_feeds_it = false);
    Flow load_into(u32 dst, Ref ref, u32 slot, bool only_feeds_it = false);
    bool could_be_dead(const Object& object, u32 slot) const;
    bool is_dead(const Object& object, u32 slot) const;
    Flow store(Ref ref, u32 slot, Word value);
    Flow store_in_base(Ref ref, u32 slot, Word value);
    bool is_constant(Ref ref, const Object& object) const;
    bool is_atomic_operation(u32 field_flags) const;
    bool announce(Ref ref, u32 slot, bool is_write);
    void publish(Ref ref);
    Field field_of(const Object& object, u32 slot) const;
    Location location_of(const Object& object, u32 slot) const;

    // retries.cpp: a read and a compare-and-set as one step.
    void begin_attempt(Ref variable, Word value);
    bool completes_attempt();

    // garbage.cpp
    void collect_if_due(u64 wanted);
    std::vector<bool> find_live() const;

    // races.cpp: which accesses can race.
    void note_access(Ref ref, u32 slot, bool is_write, u32 flags, bool is_first);
    bool is_vouched_for(Ref ref, u32 flags) const;
    bool is_optimistic(Location location);
    Flow step_optimistically(const Instr& in);
    void settle_reads(std::vector<Read> reads);
    void end_optimistic(std::size_t index);
    void return_from_optimistic();

    // environment.cpp: identity hashes, weak references and stack traces.
    std::vector<Ref> objects_in_use(bool through_weak_fields) const;
    Word identity(Ref ref, bool is_mirrored);
    bool may_keep_identity(Ref ref) const;
    u32 free_identity();
    Flow weakly_holding(const Instr& in);
    Flow describe_frame(const Instr& in, const Thread& thread, Word depth);
    bool may_stay() const;

    // initialisers.cpp
    Flow initialise(const Instr& in);
    Flow initialise_base(u32 function);
    Flow begin_init(const Instr& in);
    Flow end_init(const Instr& in);
    Flow end_init_in_check(bool succeeded);
    Flow initialise_for_checks(const Instr& in);
    void note_initialiser_access(Ref ref, u32 slot, bool is_write);
    void set_init_state(Ref globals, Word state);

    // threads.cpp: locks, waits and threads.
    Flow acquire(const Instr& in);
    Flow leave_queue(const Instr& in);
    Flow take(Ref lock, u32 mode);
    Flow release(Ref lock, bool is_shared);
    Word holds_seen(const Thread& thread, Ref lock, bool is_shared) const;
    Flow inspect_lock(const Instr& in);
    Flow inspect_thread(const Instr& in);
    Flow park();
    void stop_stirring();
    Flow wait(const Instr& in);
    Flow resume(const Instr& in);
    Flow finish_wait(const Instr& in, WaitResult result);
    Flow wake(const Instr& in);
    void notify(Thread& waiter, bool singles_out);
    std::vector<Thread*> waiters(Ref condition);
    Flow await_level(const Instr& in);
    Flow start(const Instr& in);
    Thread& add_thread(Ref object);
    Flow join(const Instr& in);
    Flow is_alive(const Instr& in);
    Flow is_last_to_move(const Instr& in);
    Flow may_guard(const Instr& in);
    Flow end_thread();
    Flow choose(const Instr& in);
    Flow block();
    bool sees_interrupt(u32 mode);
    void move_to(Thread& thread, Thread::Status status);
    std::optional<u64> pick(u64 choices);

    // contracts/contracts.cpp: entries, exits and their redoing.
    Flow enter(const Instr& in);
    Flow leave(const Instr& in);
    Flow check_now(const Instr& in);
    void push_call(u32 contract, const Instr& in);
    void pop_call();
    Flow run_entry(u32 call, bool may_pause);
    Flow run_exit(std::span<const u32> registers, bool may_pause);
    Flow run_check(Check& check, u32 function, std::span<const u32> registers);
    Flow redo_entries(u32 from_call, bool has_waited = false);
    Flow store_in_check(Ref ref, u32 slot, Word value);
    Flow due(const Instr& in);
    Flow memo_op(const Instr& in);
    Flow recall_saved(const Instr& in);
    u32 call_below(i64 distance) const;
    static void save(Call& call, const Memo& memo);
    void forget_entries();
    u32 first_visible_call() const;

    // contracts/premises.cpp: what an entry has read.
    bool is_shared_variable(Ref ref, u32 slot) const;
    bool is_synchronizer_state(Ref ref, u32 slot) const;
    void note_entrys_read(Ref ref, u32 slot);
    Flow premise(const Instr& in);
    Flow meet_premise(Ref ref, u32 slot);
    Flow assume_premise();
    Flow account_change(Ref ref, u32 slot);
    Flow delegate();

    // contracts/dues.cpp: invariants that are due away from their object's own methods.
    bool is_covered_by_another(Ref subject) const;
    void note_invariants_read(Ref ref, u32 slot);
    Flow check_exposed_read(Ref ref, u32 slot);
    Flow owe(Ref written);
    Flow next_owed(const Instr& in);

    // contracts/trials.cpp
    Flow trial(const Instr& in);
    Flow interpret_trial(std::size_t floor);
    Flow synchronize_in_trial(const Instr& in);
    bool in_trial() const { return check_ != nullptr && check_->is_trial && !booting(); }

    // contracts/statements.cpp: checks in the middle of a function, and ghost state.
    Flow assess(const Instr& in);
    bool is_ghost(Ref ref, u32 slot) const;
    Flow halt();

    // clients.cpp: threads that choose their calls, and the history of those.
    Flow choose_call(const Instr& in);
    Flow allow_calls(const Instr& in);
    Flow record(const Instr& in);
    bool comes_to_rest();

    // contracts/sharing.cpp: who can use an object, and under which locks.
    Flow held_locks(const Instr& in);
    Flow is_confined(const Instr& in);
    Flow is_protected(const Instr& in);
    void note_protection(Ref ref, u32 slot, bool is_write);
    bool holds_for(Ref lock, bool is_write) const;

    // contracts/frame_conditions.cpp: what a call may write and read.
    Flow account_write(Ref ref, u32 slot);
    Flow account_read(Ref ref, u32 slot);
    Flow breach_frame(u32 call, const Memo& frame, Ref ref, u32 slot);
    Flow allow(const Instr& in);
    void allow_insides(Ref root);
    std::vector<Ref> insides(Ref root) const;
    bool allows(std::span<const Memo> frame, Ref ref, u32 slot) const;

    // contracts/prestate.cpp: the entry state, and sets of objects.
    Flow save_prestate();
    std::unordered_map<u64, Word>& old_slots();
    Flow load_old(Ref ref, u32 slot, Word& value);
    Flow fresh(const Instr& in);
    Flow reachable(const Instr& in);
    Flow instances(const Instr& in);
    Flow visit_quantified(std::vector<Ref>& found);
    Flow close_over(std::vector<Ref>& found, bool as_reads);
    std::vector<Ref> roots(Recall::Scope scope) const;
    std::optional<bool> made_during(u32 call, Ref ref);
    bool made_by_call(u32 call, const Object& object) const;
    Flow give_array(const Instr& in, const std::vector<Ref>& elements);

    // models.cpp: guarded transformations.
    Flow arrive();
    Flow choose_enabled(const Instr& in);
    Flow lock_is_free(const Instr& in);
    Flow is_at(const Instr& in);
    Flow spawn(const Instr& in);

    // operations.cpp
    Flow operate(const Instr& in);

    // watching.cpp: what temporal properties see.
    Flow signal(const Instr& in);
    Flow break_claim(u32 claim);
    void note_overtaking();
    Valuation valuation();
    void require_no_side_effects();
    Site site_of(const Proposition& proposition);
    void note_watched_read(Ref ref, u32 slot);
    void note_watched_write(Ref ref, u32 flags);
    bool meets_operation(Ref lock);
    Valuation valuation_after_operation(u32 index);
    Valuation valuation_now(u32& operating);
    std::optional<bool> evaluate(const Proposition& proposition);
    [[noreturn]] void refuse_proposition(const Proposition& proposition, Reason reason,
                                         Value detail = Value::null());
    std::vector<Ref> published_objects();

    // unread.cpp: failures that code must read.
    Flow keep_failure(const Instr& in);
    Flow read_failure(const Instr& in);
    Flow unless_failure_is_lost(Flow flow);
    Flow report_unread(Ref failure);

    // heap_summaries.cpp
    Flow sketch(const Instr& in);

    // observations.cpp: what is told to the caller.
    Flow observe(const Instr& in);
    Value describe(Ref ref, int depth = 1) const;
    Value describe_word(Word word, bool is_reference) const;
    Value describe_register(u32 index) const;
    void trace(Event::Kind kind, Ref subject = 0, i64 number = 0, Value value = Value::null());
    void trace_access(Event::Kind kind, Ref ref, u32 slot, Word value);
    void place(Refusal& refusal) const;
    [[noreturn]] void refuse(Reason reason, Value detail = Value::null(),
                             std::string subject = {}) const;

    Flow learnt() {
        known_.restart();
        return Flow::Stale;
    }

    bool booting() const { return boot_start_ != 0; }
    bool is_only_looking() const {
        return check_ != nullptr || transition_.is_in_guard || applying_ > 0;
    }
    bool in_old() const {
        return check_ != nullptr && check_->old_frame != 0 && check_->initialisers == 0;
    }
    const Object& object(Ref ref) const { return state_.object(program_, ref); }
    Object& writable(Ref ref) {
        if (booting()) return program_.base.edit(ref & ~kBase);
        if (ref < attempt_.first_object || is_base(ref)) attempt_.first_object = 0;
        if (state_.heap.is_frozen(ref))
            known_.restart_if(
                known_.freezing.learn_written(kind_of_object(program_, state_.heap[ref])));
        return state_.writable(program_, ref);
    }
    Word& reg(u32 index) { return thread_->registers[thread_->frames.back().base + index]; }
    Ref ref_in(u32 index) { return as_ref(reg(index)); }
    Kind kind_of(u32 index) const { return thread_->frames.back().function->registers[index]; }
    std::span<const u32> list(const Instr& in) const {
        return std::span(thread_->frames.back().function->lists).subspan(in.a, in.b);
    }
    Flow give(const Instr& in, Word value) {
        reg(in.dst) = value;
        return Flow::Next;
    }

    Context& context_;
    Program& program_;
    Knowledge& known_;
    Branch& branch_;
    State& state_;
    Transition& transition_;
    u32 index_;
    Thread* thread_;
    Ref shared_end_;
    Reducer reducer_;
    // The latest read of an atomic variable. `first_object` is the first that was made since, or 0
    // once an older one has been written.
    struct {
        Ref variable = 0;
        Word value = 0;
        Ref first_object = 0;
    } attempt_;
    bool is_failing_attempt_ = false;  // it runs on a copy, and must leave no trace elsewhere
    const Thread* before_ = nullptr;   // the thread whose transition is being watched, as it was
    u32 operating_ = kNone;  // the thread into whose operation a proposition was about to look
    std::size_t floor_ = 0;  // the frames below this are not the running interpreter's
    Check* check_ = nullptr;
    u32 boot_start_ = 0;  // while a library's initialiser runs: the first base object that is new
    std::vector<u32> identities_;  // in use, sorted
    u32 last_identity_ = 0, looks_for_identities_ = 0;
    u32 applying_ = 0;   // how many operations are waiting for a function's result
    Word returned_ = 0;  // by the outermost frame of the last interpreter
};

}  // namespace jmlcheck
