// Locks, waits, threads and choices.
#include "machine/blocking.hpp"
#include "machine/machine.hpp"

namespace jmlcheck {

using Status = Thread::Status;

Flow Machine::block() {
    if (thread_->atomic_depth > 0 && !program_.is_model) refuse(Reason::blocks_in_atomic);
    return Flow::Paused;
}

// With no answer, the instruction must return Flow::Choice having changed nothing.
std::optional<u64> Machine::pick(u64 choices) {
    if (choices == 1) return 0;
    transition_.choices = choices;
    return std::exchange(transition_.choice, std::nullopt);
}

bool Machine::sees_interrupt(u32 mode) {
    reducer_.look_at_interrupt(mode);
    return is_interrupted(program_, state_, *thread_, mode);
}

// Keeps the ranks of both queues dense. Only conditions and fair locks serve in order.
void Machine::move_to(Thread& thread, Status status) {
    const auto in_same_queue = [&](const Thread& other) {
        if (&other == &thread || other.status != thread.status) return false;
        if (thread.waits_in_order()) return other.condition == thread.condition;
        return thread.status == Status::Entering && (thread.mode & Fair) != 0 &&
               other.lock == thread.lock;
    };
    for (Thread& other : state_.threads) {
        if (!in_same_queue(other) || other.rank <= thread.rank) continue;
        --other.rank;
        other.is_intact = false;
    }
    thread.is_intact = false;
    thread.status = status;
    thread.rank = static_cast<u16>(std::ranges::count_if(state_.threads, in_same_queue));
    if (status == Status::Running) {
        thread.lock = thread.condition = 0;
        thread.mode = 0;
        thread.result = Done;
        thread.was_singled_out = false;
    }
}

Flow Machine::acquire(const Instr& in) {
    if (in_trial()) return synchronize_in_trial(in);
    const Ref lock = ref_in(in.a);
    const bool is_monitor = (reg(in.b) & (Timed | Queued)) == 0;
    const auto mode =
        static_cast<u8>(reg(in.b) | (is_monitor && program_.shows_postures ? u32{Queued} : 0));
    if (lock == 0) return fault(Fault::Null);
    if (check_ != nullptr && meets_operation(lock)) return Flow::Paused;
    if (check_ != nullptr || booting()) return give(in, Done);
    if (object(lock).is(Object::Published) || object(lock).is(Object::Immutable))
        reducer_.use_lock(lock);
    if (thread_->is_spinning) return park();
    if (thread_->status == Status::Entering) return leave_queue(in);

    if (!known_.topics.is_tracked(Topic::ThreadMonitors) &&
        program_.is_subtype(object(lock).type, program_.thread_type) &&
        known_.topics.learn_tracked(Topic::ThreadMonitors))
        return learnt();
    const WaitResult result = is_interrupted(program_, state_, *thread_, mode) ? Interrupted
                              : blockers(state_, *thread_, lock, mode).empty() ? Done
                                                                               : TimedOut;
    if (reducer_.restarts_for_acquire(lock, mode, result)) return Flow::Stale;
    if (result == TimedOut && (mode & (Timed | Queued)) == 0) return block();
    if (!reducer_.acquire(lock, mode, result)) return Flow::Paused;
    if (result == Interrupted) return give(in, Interrupted);
    if (result == Done) {
        reg(in.dst) = Done;
        return take(lock, mode);
    }
    if ((mode & Queued) == 0) {
        trace(Event::Kind::lock_refused, lock);
        return give(in, TimedOut);
    }
    thread_->lock = lock;
    thread_->mode = mode;
    thread_->is_spinning = program_.shows_postures && !is_monitor;
    stop_stirring();
    move_to(*thread_, Status::Entering);
    return block();
}

// A loop around a wait is right whatever a test asserts of the waiter's state, so a spurious wake-up
// shows in that state only once the thread has done something that others can notice.
void Machine::stop_stirring() {
    if (check_ == nullptr && std::exchange(thread_->is_stirring, false)) reducer_.close();
}

Flow Machine::park() {
    reducer_.resume();
    reducer_.close();
    thread_->is_spinning = false;
    return Flow::Paused;
}

Flow Machine::leave_queue(const Instr& in) {
    const Ref lock = thread_->lock;
    const u32 mode = thread_->mode;
    reducer_.resume();
    reducer_.close();
    const bool is_free = can_take(state_, *thread_);
    const WaitResult result = sees_interrupt(mode) ? Interrupted : is_free ? Done : TimedOut;
    move_to(*thread_, Status::Running);
    reg(in.dst) = result;
    if (result == Done) return take(lock, mode);
    trace(Event::Kind::lock_refused, lock);
    return Flow::Next;
}

Flow Machine::take(Ref lock, u32 mode) {
    const bool is_shared = (mode & Shared) != 0;
    trace(Event::Kind::lock, lock, is_shared);
    if ((mode & Uncounted) != 0) {
        thread_->holds.push_back({lock, 0, false, is_shared});
        return Flow::Next;
    }
    const u32 locking = thread_->locking_depth();
    thread_->holds.push_back({lock, static_cast<u16>(thread_->calls.size()), false, is_shared});
    const Flow flow = redo_entries(locking);
    reducer_.cover_invariants();
    return flow;
}

Flow Machine::release(Ref lock, bool is_shared) {
    if (lock == 0) return fault(Fault::Null);
    if (check_ != nullptr || booting()) return Flow::Next;
    if (!reducer_.release(lock)) return Flow::Paused;
    auto& holds = thread_->holds;
    const auto last = std::find_if(holds.rbegin(), holds.rend(), [&](const Hold& hold) {
        return hold.lock == lock && hold.is_shared == is_shared;
    });
    if (last == holds.rend()) return fault(Fault::NotOwner);
    const u32 locking = thread_->locking_depth();
    holds.erase(std::next(last).base());
    reducer_.has_released(lock, is_shared, locking);
    if (object(lock).is(Object::Published) && !thread_->owns(lock)) stop_stirring();
    trace(Event::Kind::unlock, lock, is_shared);
    return Flow::Next;
}

// An entry does not see the holds that its own call took. Otherwise a redo would make a leaked
// lock look like one that was held all along.
Word Machine::holds_seen(const Thread& thread, Ref lock, bool is_shared) const {
    Word count = thread.hold_count(lock, is_shared);
    if (&thread != thread_ || check_ == nullptr || check_->is_exit) return count;
    for (const Hold& hold : thread.holds)
        count -= hold.lock == lock && hold.is_shared == is_shared && hold.depth > check_->call;
    return count;
}

Flow Machine::inspect_lock(const Instr& in) {
    const Ref subject = ref_in(in.a);
    if (in_old()) refuse(Reason::lock_in_prestate);
    if (in.op == Op::hold_count)
        return give(in, holds_seen(*thread_, subject, (in.operand & Shared) != 0));
    if (in.op != Op::waiting && !booting() && reducer_.restarts_for_look_at_lock(subject))
        return Flow::Stale;
    if (!reducer_.act_and_close()) return Flow::Paused;
    if (in.op == Op::queued) return give(in, queue_length(state_, subject));
    if (in.op == Op::sharers) {
        Word count = 0;
        for (const Thread& thread : state_.threads) count += holds_seen(thread, subject, true);
        return give(in, count);
    }
    if (in.op == Op::owner) {
        const Thread* owner = state_.owner(subject);
        return give(
            in, owner == nullptr || holds_seen(*owner, subject, false) == 0 ? 0 : owner->object);
    }
    return give(in, waiters(subject).size());
}

static Posture posture_of(const Thread& thread) {
    if (thread.is_stirring) return Posture::Waiting;
    if (thread.lock == 0 || thread.is_spinning) return Posture::Moving;
    if (thread.status == Status::Waiting) return Posture::Waiting;
    if (thread.condition == 0) return Posture::Entering;
    return thread.result == Done ? Posture::Woken : Posture::GaveUp;
}

Flow Machine::inspect_thread(const Instr& in) {
    if (in_old()) refuse(Reason::thread_in_prestate);
    if (in.op == Op::posture && !program_.shows_postures && !booting()) {
        program_.require_thawed();
        program_.shows_postures = true;
        return learnt();
    }
    if (!reducer_.act_and_close()) return Flow::Paused;
    const Thread* other = state_.alive(ref_in(in.a));
    if (other == nullptr) return give(in, 0);
    if (in.op == Op::posture) return give(in, static_cast<Word>(posture_of(*other)));
    if (in.op == Op::frame_of) return describe_frame(in, *other, reg(in.b));
    return give(in, other->status == Status::Waiting ? other->condition : other->lock);
}

// Longest waiter first. One that is interrupted or timed out stays until it has moved.
std::vector<Thread*> Machine::waiters(Ref condition) {
    std::vector<Thread*> found;
    for (Thread& thread : state_.threads)
        if (thread.status == Status::Waiting && thread.condition == condition)
            found.push_back(&thread);
    if (!found.empty() && found[0]->waits_in_order()) std::ranges::sort(found, {}, &Thread::rank);
    return found;
}

Flow Machine::wait(const Instr& in) {
    if (thread_->is_spinning) return park();
    if (thread_->status != Status::Running) return resume(in);
    const Ref lock = ref_in(in.a);
    const auto mode = static_cast<u8>(reg(in.c));
    if (!reducer_.act()) return Flow::Paused;
    if (!thread_->owns(lock)) return fault(Fault::NotOwner);
    if (sees_interrupt(mode)) return give(in, Interrupted);
    thread_->lock = lock;
    thread_->condition = ref_in(in.b);
    thread_->mode = mode;
    move_to(*thread_, Status::Waiting);
    const bool seemed_to_wait = std::exchange(thread_->is_stirring, false);
    thread_->is_spinning = program_.shows_postures && thread_->waits_in_order() && !seemed_to_wait;
    trace(Event::Kind::wait, thread_->condition);
    if ((mode & Uncounted) == 0) forget_entries();
    return block();
}

Flow Machine::resume(const Instr& in) {
    reducer_.resume();
    const bool is_interrupted = sees_interrupt(thread_->mode);
    if (thread_->status == Status::Entering) {
        if (!is_interrupted || thread_->condition != thread_->lock || thread_->result != Done)
            return finish_wait(in, thread_->result);
        // Both notified and interrupted, it may throw if it passes the notification on
        // (JLS 17.2.4).
        const auto heirs =
            thread_->was_singled_out ? waiters(thread_->lock) : std::vector<Thread*>();
        const auto picked = pick(1 + std::max<std::size_t>(heirs.size(), 1));
        if (!picked) return Flow::Choice;
        if (*picked > 0 && !heirs.empty()) notify(*heirs[*picked - 1], true);
        return finish_wait(in, *picked == 0 ? Done : Interrupted);
    }
    std::array<WaitResult, 3> options{};
    std::size_t count = 0;
    if (is_interrupted) options[count++] = Interrupted;
    if ((thread_->mode & Timed) != 0) options[count++] = TimedOut;
    // The expander bounds the wake-ups of a thread that has no other move.
    const bool is_bounded = count > 0 && known_.endless_waits.sites().has(thread_->users_site());
    if (context_.settings.spurious_wakeups && (reg(in.c) & Elapsed) == 0 &&
        can_take(state_, *thread_) && !(is_bounded && thread_->wakeups == kMostWakeups))
        options[count++] = Done;
    const auto picked = pick(count);
    if (!picked) return Flow::Choice;
    if (options[*picked] == Done && is_bounded) ++thread_->wakeups;
    if (options[*picked] == Done || (!thread_->waits_in_order() && can_take(state_, *thread_)))
        return finish_wait(in, options[*picked]);
    thread_->result = options[*picked];
    move_to(*thread_, Status::Entering);
    return Flow::Paused;
}

Flow Machine::finish_wait(const Instr& in, WaitResult result) {
    const bool is_spurious = result == Done && thread_->status == Status::Waiting;
    trace(Event::Kind::resume, thread_->condition, is_spurious ? kSpurious : i64{result});
    transition_.woke_spuriously = is_spurious;
    // A JVM's thread that was blocked after it gave up a wait shows that wait again for a moment.
    const bool was_blocked = thread_->result != Done && thread_->condition == thread_->lock;
    thread_->is_stirring = (is_spurious || was_blocked) && program_.shows_postures;
    reducer_.retake_after_wait(thread_->lock);
    const bool counts = (thread_->mode & Uncounted) == 0;
    move_to(*thread_, Status::Running);
    reg(in.dst) = result;
    reducer_.cover_invariants();
    return counts ? redo_entries(0, true) : Flow::Next;
}

Flow Machine::wake(const Instr& in) {
    const Ref lock = ref_in(in.a);
    const Whom whom{reg(in.c)};
    const std::vector<Thread*> candidates = waiters(ref_in(in.b));
    const auto may_leave = [](const Thread* waiter) { return (waiter->mode & Timed) != 0; };
    if (!reducer_.wake(lock, std::ranges::any_of(candidates, may_leave))) return Flow::Paused;
    if (!thread_->owns(lock)) return fault(Fault::NotOwner);
    if (candidates.empty()) {
        trace(Event::Kind::wake, ref_in(in.b));
    } else if (whom == Whom::All) {
        for (Thread* waiter : candidates) notify(*waiter, false);
    } else {
        const auto picked = pick(whom == Whom::Any ? candidates.size() : 1);
        if (!picked) return Flow::Choice;
        notify(*candidates[*picked], whom == Whom::Any);
    }
    return Flow::Next;
}

void Machine::notify(Thread& waiter, bool singles_out) {
    // Had it timed out just before, another would have been woken.
    if (waiter.waits_in_order() && (waiter.mode & Timed) != 0) reducer_.close();
    waiter.was_singled_out = singles_out && reducer_.has_interrupts();
    move_to(waiter, Status::Entering);
    if (context_.tracing) trace(Event::Kind::wake, waiter.condition, 0, describe(waiter.object, 0));
}

// The level is the gauge's first field, which is volatile. Whatever the result, an atomic section
// begins, so that the caller can change the level in the same action.
Flow Machine::await_level(const Instr& in) {
    const Ref gauge = ref_in(in.a);
    const auto mode = static_cast<u32>(reg(in.b));
    if (object(gauge).size == 0) refuse(Reason::no_level);
    const bool is_reached = as_long(object(gauge).slots()[0]) >= as_long(reg(in.c));
    const bool gives_up = (mode & Timed) != 0 || is_interrupted(program_, state_, *thread_, mode);
    // Only the first thing that a transition does can be a spurious wake-up.
    const bool wakes =
        (mode & Spurious) != 0 && context_.settings.spurious_wakeups && transition_.began_blocked;
    if (!is_reached && !gives_up && !wakes) return block();
    if (comes_to_rest()) return Flow::Paused;
    if (!reducer_.act_and_close()) return Flow::Paused;
    transition_.began_blocked = false;
    ++thread_->atomic_depth;
    const WaitResult result = sees_interrupt(mode) ? Interrupted : is_reached ? Done : TimedOut;
    if (result != Done) trace(Event::Kind::resume, gauge, gives_up ? i64{result} : kSpurious);
    return give(in, result);
}

Flow Machine::start(const Instr& in) {
    const Ref started = ref_in(in.a);
    if (!program_.is_subtype(object(started).type, program_.thread_type))
        refuse(Reason::not_a_thread);
    if (!reducer_.act()) return Flow::Paused;
    // Another thread could ask whether it has started.
    if (object(started).is(Object::Published)) transition_.extent.depend_on_everything();
    if (const Flow flow = delegate(); flow != Flow::Next) return flow;
    reducer_.start_thread();
    publish(started);
    Thread& thread = add_thread(started);
    thread.is_daemon = reg(in.b) != 0;
    *push_frame(thread, program_.function(program_.thread_function)) = started;
    trace(Event::Kind::start, started);
    return Flow::Next;
}

Thread& Machine::add_thread(Ref started) {
    constexpr std::size_t kMaxThreads = 4096;
    if (state_.threads.size() >= kMaxThreads) throw Limit::Threads;
    writable(started).flags |= Object::Started;
    state_.ends_set_up |= state_.threads.size() == 1;
    state_.threads.emplace_back().object = started;
    thread_ = &state_.threads[index_];
    return state_.threads.back();
}

Flow Machine::join(const Instr& in) {
    const Ref target = ref_in(in.a);
    const auto mode = static_cast<u32>(reg(in.b));
    const bool can_give_up =
        (mode & Timed) != 0 || is_interrupted(program_, state_, *thread_, mode);
    const bool is_alive = state_.alive(target) != nullptr;
    if (can_give_up && reducer_.restarts_for_look_at_liveness()) return Flow::Stale;
    if (is_alive && !can_give_up) return block();
    if (!reducer_.act()) return Flow::Paused;
    // Only a thread that has ended will give the same answer later.
    if (is_alive || !object(target).is(Object::Started)) {
        transition_.extent.depend_on_everything();
        reducer_.close();
    }
    const WaitResult result = !is_alive ? Done : sees_interrupt(mode) ? Interrupted : TimedOut;
    trace(Event::Kind::join, target, result);
    return give(in, result);
}

Flow Machine::is_alive(const Instr& in) {
    if (in_old()) refuse(Reason::thread_in_prestate);
    if (!booting() && reducer_.restarts_for_look_at_liveness()) return Flow::Stale;
    if (!reducer_.act_and_close()) return Flow::Paused;
    return give(in, state_.alive(ref_in(in.a)) != nullptr);
}

Flow Machine::is_last_to_move(const Instr& in) {
    if (!booting() && reducer_.restarts_for_look_at_mobility()) return Flow::Stale;
    if (!reducer_.act_and_close()) return Flow::Paused;
    const auto can_move = [&](const Thread& other) {
        return &other != thread_ &&
               standing_of(program_, state_, other).mobility == Standing::Mobility::Free;
    };
    return give(in, !thread_->is_daemon && std::ranges::none_of(state_.threads, can_move));
}

// Whether the time-out of the wait that this thread is about to make was written in the harness.
Flow Machine::may_guard(const Instr& in) {
    if (context_.settings.eager_timeouts || context_.settings.has_client || check_ != nullptr)
        return give(in, false);
    const std::vector<Frame>& frames = thread_->frames;
    const auto writer = std::find_if(frames.rbegin(), frames.rend(), [](const Frame& each) {
        return (each.function->flags & Function::TakesTimeOut) == 0;
    });
    const bool may = writer != frames.rend() && (writer->function->flags & Function::Harness) != 0;
    known_.features.has_guards |= may;
    return give(in, may);
}

Flow Machine::end_thread() {
    if (!reducer_.end_thread()) return Flow::Paused;
    trace(Event::Kind::end);
    thread_->status = Status::Ended;
    thread_->atomic_depth = 0;
    thread_->frames.clear();
    thread_->registers.clear();
    return Flow::Paused;
}

Flow Machine::choose(const Instr& in) {
    if (as_long(reg(in.a)) > as_long(reg(in.b))) refuse(Reason::empty_choice);
    const auto picked = pick(reg(in.b) - reg(in.a) + 1);
    if (!picked) return Flow::Choice;
    trace(Event::Kind::choose, 0, as_long(reg(in.a) + *picked));
    return give(in, reg(in.a) + *picked);
}

}  // namespace jmlcheck
