// Entry and exit checks, and when an entry is redone.
#include "machine/machine.hpp"

namespace jmlcheck {

using Tag = Memo::Tag;

void Machine::push_call(u32 contract, const Instr& in) {
    Call call{.contract = contract, .first_object = state_.heap.end()};
    for (const u32 argument : list(in))
        call.memos.push_back(
            {Tag::Argument, kind_of(argument) == Kind::Reference, 0, 0, reg(argument)});
    thread_->calls.push_back(std::move(call));
}

void Machine::pop_call() {
    const Ref first_object = thread_->calls.back().first_object;
    const auto depth = static_cast<u16>(thread_->calls.size() - 1);
    // A private method leaves the invariants that it owes to its caller.
    const std::vector<Memo> memos = std::move(thread_->calls.back().memos);
    thread_->calls.pop_back();
    for (const Memo& memo : memos)
        if (memo.tag == Tag::Owed) owe(memo.object);
    transition_.fewest_calls = std::min<u32>(transition_.fewest_calls, depth);
    const Heap& heap = state_.heap;
    for (Ref ref = std::max(first_object, heap.frozen_count() + 1); ref < heap.end(); ++ref) {
        if (heap[ref].maker != thread_->object || heap[ref].born <= depth) continue;
        Object& made = writable(ref);
        made.born = depth;
        if (depth == 0) made.maker = 0;
    }
    for (Hold& hold : thread_->holds) {
        if (hold.depth <= depth) continue;
        hold.depth = depth;
        reducer_.close();  // invariants that this hold excused are due again
    }
}

Flow Machine::enter(const Instr& in) {
    if (check_ != nullptr || booting()) return Flow::Next;
    if (initialise_for_checks(in) == Flow::Jumped) return Flow::Jumped;
    const auto id = static_cast<u32>(in.operand);
    const Contract contract = program_.contracts[id];
    if (contract.looks_back && reducer_.needs_entries()) return Flow::Stale;
    push_call(id, in);
    const auto depth = static_cast<u16>(thread_->calls.size());
    if (contract.after_lock) thread_->holds.back().depth = depth;
    thread_->calls.back().has_written = contract.is_fixed;
    const std::size_t events = transition_.events.size();
    trace(Event::Kind::call, 0, id);
    const bool may_pause = !contract.after_lock && thread_->atomic_depth == 0;
    Flow flow = Flow::Next;
    if (may_pause && reducer_.defers_entry(id)) thread_->calls.back().failure = kDeferred | id;
    else flow = run_entry(depth - 1u, may_pause);
    if (flow == Flow::Paused) {
        thread_->calls.pop_back();
        transition_.events.resize(events);
        return flow;
    }
    if (contract.after_lock) reducer_.cover_invariants();
    if (const Ref self = contract.constructs ? ref_in(list(in)[0]) : 0; is_local(self)) {
        writable(self).maker = thread_->object;
        writable(self).born = depth;
        thread_->calls.back().first_object = self;
    }
    return flow;
}

Flow Machine::run_entry(u32 index, bool may_pause) {
    Call& call = thread_->calls[index];
    std::erase_if(call.memos, [](const Memo& memo) { return !memo.outlasts_entry(); });
    call.failure = kNone;
    Check check{index, false, may_pause, state_.heap.end()};
    check.is_entry = true;
    const Flow flow = run_check(check, program_.contracts[call.contract].entry, {});
    if (may_pause && check.read_shared) reducer_.entry_reads_shared(call.contract);
    if (flow == Flow::Violation && context_.settings.is_measure && check.read_shared &&
        is_assumed(transition_.breach.claim)) {
        transition_.breach = {};
        return Flow::Next;
    }
    if (flow != Flow::Violation || !check.read_shared || context_.settings.strict_entry ||
        call.has_written)
        return flow;
    // Another thread may yet make it true before a redo.
    call.failure = std::exchange(transition_.breach, {}).claim;
    reducer_.close();
    return Flow::Next;
}

Flow Machine::leave(const Instr& in) {
    if (check_ != nullptr || booting()) return Flow::Next;
    // An exception can skip a `leave`, and the wrong exit check would overrun its registers.
    if (thread_->calls.empty() || thread_->calls.back().is_initialiser() ||
        thread_->calls.back().contract != static_cast<u32>(in.operand))
        refuse(Reason::wrong_leave);
    if (thread_->calls.back().failure != kNone) return Flow::Violation;
    const std::size_t events = transition_.events.size();
    trace(Event::Kind::exit, 0, thread_->calls.back().contract);
    if (thread_->is_overtaken) {
        pop_call();
        return Flow::Next;
    }
    if (!reducer_.stops_before_exit()) return run_exit(list(in), false);
    std::vector<Memo> memos = thread_->calls.back().memos;
    const Flow flow = run_exit(list(in), true);
    if (flow != Flow::Paused) return flow;
    reducer_.stop_before_exit();
    thread_->calls.back().memos = std::move(memos);
    transition_.events.resize(events);
    return flow;
}

// An exit check on its own, whose entry state is the current one.
Flow Machine::check_now(const Instr& in) {
    if (check_ != nullptr || booting()) return Flow::Next;
    if (initialise_for_checks(in) == Flow::Jumped) return Flow::Jumped;
    push_call(static_cast<u32>(in.operand), in);
    const Flow flow = run_exit({}, reducer_.stops_before_exit());
    if (flow != Flow::Paused) return flow;
    reducer_.stop_before_exit();
    thread_->calls.pop_back();
    return flow;
}

Flow Machine::run_exit(std::span<const u32> registers, bool may_pause) {
    const Contract contract = program_.contracts[thread_->calls.back().contract];
    const auto index = static_cast<u32>(thread_->calls.size() - 1);
    Check check{index, contract.entry != kNone, may_pause, state_.heap.end()};
    check.remembers = false;
    const Flow flow = run_check(check, contract.exit, registers);
    if (flow == Flow::Violation && check.read_shared && reducer_.restarts_for_failed_exit())
        return Flow::Stale;
    // Left out, an entry is no action, so this check could come a step too early.
    if (check.read_shared && reducer_.needs_entries()) return Flow::Stale;
    if (flow == Flow::Next) pop_call();
    return flow;
}

bool Machine::passes_at_rest(u32 index) {
    const u32 function = program_.contracts[thread_->calls[index].contract].at_rest;
    if (function == kNone || thread_->frames.empty() || thread_->locking_depth() > index)
        return false;
    context_.footprint.clear();
    Check check{index, false, false, state_.heap.end()};
    return run_check(check, function, {}) == Flow::Next && context_.footprint.excused.empty();
}

bool Machine::should_go_on() {
    for (u32 index = 0; index < thread_->calls.size(); ++index) {
        const Call& call = thread_->calls[index];
        const u32 function =
            call.is_initialiser() ? kNone : program_.contracts[call.contract].goes_on;
        Check check{index, false, false, state_.heap.end()};
        if (function != kNone && run_check(check, function, {}) == Flow::Next && returned_ != 0)
            return true;
    }
    return false;
}

// The check gets the call's arguments and then `registers`. It leaves nothing but memos behind.
Flow Machine::run_check(Check& check, u32 function, std::span<const u32> registers) {
    const std::size_t floor = thread_->frames.size();
    const std::size_t events = transition_.events.size();
    const u32 base = thread_->frames.back().base;
    const i64 fuel = transition_.fuel;
    Word* parameter = push_frame(*thread_, program_.function(function));
    for (const Memo& memo : thread_->calls[check.call].memos)
        if (memo.tag == Tag::Argument) *parameter++ = memo.value;
    for (const u32 index : registers) {
        const Word word = thread_->registers[base + index];
        *parameter++ = word;
        // A result is a root for quantifiers too.
        if (thread_->frames[floor - 1].function->registers[index] == Kind::Reference)
            thread_->calls[check.call].memos.push_back({Tag::Argument, true, 0, 0, word});
    }

    const u32 contract = thread_->calls[check.call].contract;
    check.id = check_id(contract, check.is_entry && check.may_pause ? CheckPoint::FirstEntry
                                  : check.is_exit                   ? CheckPoint::Exit
                                                                    : CheckPoint::Other);
    check_ = &check;
    reducer_.begin_check(check);
    Flow flow = check.is_trial ? interpret_trial(floor) : interpret(floor);
    while (thread_->frames.size() > floor) pop_frame();
    for (auto undo = check.undo.rbegin(); undo != check.undo.rend(); ++undo)
        writable(undo->object).slots()[undo->slot] = undo->value;
    if (flow == Flow::Next && function == program_.contracts[contract].entry)
        flow = save_prestate();
    check_ = nullptr;
    reducer_.end_check(flow == Flow::Violation);
    transition_.fuel = fuel;
    if (context_.tracing && flow != Flow::Violation) {
        auto& all = transition_.events;
        const auto is_shown = [](const Event& event) { return event.kind == Event::Kind::show; };
        all.erase(
            std::remove_if(all.begin() + static_cast<std::ptrdiff_t>(events), all.end(), is_shown),
            all.end());
    }
    return flow;
}

// What these calls remember is dead, since their entries are redone when the wait ends.
void Machine::forget_entries() {
    if (context_.settings.strict_entry) return;
    for (Call& call : std::span(thread_->calls).subspan(first_visible_call()))
        if (!call.has_written)
            std::erase_if(call.memos, [](const Memo& memo) {
                return !memo.outlasts_entry() && memo.tag != Tag::Guard && memo.tag != Tag::MustEnd;
            });
}

u32 Machine::first_visible_call() const {
    auto index = static_cast<u32>(thread_->calls.size());
    while (index > 0 && !thread_->calls[index - 1].is_initialiser()) --index;
    return index;
}

Flow Machine::redo_entries(u32 from_call, bool has_waited) {
    const u32 failed = thread_->failed_call();
    for (u32 index = std::max(from_call, first_visible_call()); index < thread_->calls.size();
         ++index) {
        const Call& call = thread_->calls[index];
        const u32 resumed = program_.contracts[call.contract].resumed;
        Flow flow = Flow::Next;
        if (!call.has_written && !context_.settings.strict_entry) {
            if (!has_waited && reducer_.restarts_for_redo(call.contract)) return Flow::Stale;
            transition_.redid_failure |= index == failed;
            trace(Event::Kind::redo, 0, call.contract);
            flow = run_entry(index, false);
        } else if (resumed != kNone && (has_waited || !call.has_written)) {
            Check check{index, false, false, state_.heap.end()};
            flow = run_check(check, resumed, {});
        }
        if (flow != Flow::Next) return flow;
    }
    return Flow::Next;
}

Flow Machine::store_in_check(Ref ref, u32 slot, Word value) {
    if (check_->initialisers > 0) note_initialiser_access(ref, slot, true);
    if (is_base(ref) || ref < check_->first_object) {
        // The library's queries may update caches, which is undone afterwards.
        const auto library =
            std::span(thread_->frames).subspan(thread_->users_depth(thread_->frames.size()));
        const auto is_query = [](const Frame& frame) {
            return (frame.function->flags & Function::Query) != 0;
        };
        const bool is_benign = check_->is_trial || check_->initialisers > 0 ||
                               (field_of(object(ref), slot).flags & Field::Quiet) != 0 ||
                               std::ranges::any_of(library, is_query);
        if (!is_benign) refuse(Reason::side_effect, describe(ref, 0));
        if (in_old()) {  // the query goes on reading the pre-state, and the heap is not its to
                         // change
            old_slots()[u64{ref} << 32 | slot] = value;
            return Flow::Next;
        }
        check_->undo.push_back({ref, slot, object(ref).slots()[slot]});
    }
    writable(ref).slots()[slot] = value;
    return Flow::Next;
}

Flow Machine::due(const Instr& in) {
    const Ref subject = ref_in(in.a);
    for (u32 index = 0; index < state_.threads.size() && !check_->ignores_excuses; ++index) {
        const Thread& other = state_.threads[index];
        if (index == index_ || other.calls.empty()) continue;
        for (u32 depth = other.locking_depth(); depth > 0; --depth) {
            for (const Memo& memo : other.calls[depth - 1].memos) {
                if (memo.tag != Tag::Guard || memo.object != subject) continue;
                if (!reducer_.excuse_invariants(index, depth)) return Flow::Paused;
                return give(in, false);
            }
        }
    }
    reducer_.ask_invariants(subject);
    check_->invariant_of = subject;
    return give(in, true);
}

u32 Machine::call_below(i64 distance) const {
    if (distance > check_->call) refuse(Reason::no_pending_call);
    return check_->call - static_cast<u32>(distance);
}

void Machine::save(Call& call, const Memo& memo) {
    const auto same = std::ranges::find_if(call.memos, [&](const Memo& other) {
        return other.tag == Tag::Saved && other.index == memo.index;
    });
    if (same == call.memos.end()) call.memos.push_back(memo);
    else *same = memo;
}

// A negative key is the check's own call's. Any other may belong to a call around it.
Flow Machine::recall_saved(const Instr& in) {
    const u32 outermost = in.operand < 0 ? check_->call : 0;
    for (u32 index = check_->call + 1; index-- > outermost;) {
        for (const Memo& memo : thread_->calls[index].memos) {
            if (memo.index != static_cast<u32>(in.operand)) continue;
            if (memo.tag == Tag::Saved) return give(in, memo.value);
            if (memo.tag == Tag::Thrown) return raise(memo.object);
        }
    }
    return give(in, 0);
}

Flow Machine::memo_op(const Instr& in) {
    std::vector<Memo>& memos = thread_->calls[check_->call].memos;
    const auto key = static_cast<u32>(in.operand);
    switch (in.op) {
        case Op::guard: memos.push_back({.tag = Tag::Guard, .object = ref_in(in.a)}); break;
        case Op::due: return due(in);
        case Op::next_owed: return next_owed(in);
        case Op::begin_premise:
        case Op::end_premise: return premise(in);
        case Op::end_due: check_->invariant_of = 0; break;
        case Op::save:
            check_->remembers = check_->has_saved = true;
            if (check_->timing_matters && kind_of(in.a) == Kind::Reference &&
                is_local(ref_in(in.a)) && ref_in(in.a) >= check_->first_object)
                refuse(Reason::saves_object_of_initialiser);
            save(thread_->calls[check_->call],
                 {Tag::Saved, kind_of(in.a) == Kind::Reference, key, 0, reg(in.a)});
            break;
        case Op::save_thrown:
            check_->remembers = true;
            memos.push_back({Tag::Thrown, false, key, ref_in(in.a)});
            break;
        case Op::saved: return recall_saved(in);
        case Op::must_end: memos.push_back({Tag::MustEnd, false, Memo::Always, 0, key}); break;
        case Op::must_not_loop:
            memos.push_back({Tag::MustEnd, false, Memo::UnlessActing, 0, key});
            break;
        case Op::may_diverge: memos.push_back({Tag::MustEnd, false, Memo::Never}); break;
        case Op::begin_old:
            check_->old_frame = thread_->frames.size();
            if (const u32 call = call_below(in.operand);
                std::exchange(check_->old_call, call) != call)
                check_->old_slots.clear();
            break;
        case Op::end_old: check_->old_frame = 0; break;
        case Op::fresh: return fresh(in);
        case Op::reachable: return reachable(in);
        case Op::instances: return instances(in);
        case Op::held_locks: return held_locks(in);
        case Op::is_confined: return is_confined(in);
        case Op::is_protected: return is_protected(in);
        default: return allow(in);
    }
    return Flow::Next;
}

}  // namespace jmlcheck
