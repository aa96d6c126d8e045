// Invariants that are due away from the boundaries of their own object's methods.
#include "machine/machine.hpp"

namespace jmlcheck {

using Tag = Memo::Tag;

// An entry that is left out has named no object yet.
static bool runs_on(const Call& call, Ref subject) {
    return std::ranges::any_of(call.memos, [&](const Memo& memo) {
        if (memo.tag == Tag::Guard) return memo.object == subject;
        return is_deferred(call.failure) && &memo == call.memos.data() && memo.value_is_reference &&
               as_ref(memo.value) == subject;
    });
}

// Whether a call that holds a lock which it took, and which this thread lacks, is for the object.
bool Machine::is_covered_by_another(Ref subject) const {
    const auto is_held_here = [&](const Hold& hold) {
        return hold.depth > 0 && (thread_->owns(hold.lock) || thread_->owns(hold.lock, true));
    };
    return std::ranges::any_of(state_.threads, [&](const Thread& other) {
        if (&other == thread_ || other.holds.empty()) return false;
        const auto locking = std::span(other.calls).first(other.locking_depth());
        const auto covers = [&](const Call& call) {
            return subject == 0 || runs_on(call, subject);
        };
        return std::ranges::any_of(locking, covers) &&
               std::ranges::none_of(other.holds, [&](const Hold& hold) {
                   return other.has(hold) && is_held_here(hold);
               });
    });
}

void Machine::note_invariants_read(Ref ref, u32 slot) {
    if (!is_shared_variable(ref, slot)) return;
    const Location location = location_of(object(ref), slot);
    known_.restart_if(known_.exposure.learn_invariant_reads(location));
}

// A client's code that reads, without the lock, what an invariant reads, sees what the lock hides.
Flow Machine::check_exposed_read(Ref ref, u32 slot) {
    if (transition_.extent.is_alone() || transition_.checked_exposure ||
        !thread_->optimistic.empty() ||
        !known_.exposure.is_read_by_invariant(location_of(object(ref), slot)))
        return Flow::Next;
    reducer_.expose_invariants();
    if (!is_covered_by_another(0)) return Flow::Next;
    if (reducer_.needs_entries()) return Flow::Stale;
    for (u32 index = first_visible_call(); index < thread_->calls.size(); ++index) {
        const Call& call = thread_->calls[index];
        const auto is_hidden = [&](const Memo& memo) {
            return memo.tag == Tag::Guard && is_covered_by_another(memo.object);
        };
        if (std::ranges::none_of(call.memos, is_hidden)) continue;
        transition_.checked_exposure = true;
        Check check{index, false, false, state_.heap.end()};
        check.ignores_excuses = true;
        return run_check(check, program_.contracts[call.contract].at_rest, {});
    }
    return Flow::Next;
}

Flow Machine::owe(Ref written) {
    if (check_ != nullptr || booting() || first_visible_call() == thread_->calls.size())
        return Flow::Next;
    Call& call = thread_->calls.back();
    const auto is_known = [&](const Memo& memo) {
        return memo.object == written && (memo.tag == Tag::Owed || memo.tag == Tag::Guard);
    };
    if (std::ranges::none_of(call.memos, is_known))
        call.memos.push_back({.tag = Tag::Owed, .object = written});
    return Flow::Next;
}

// A method of its own that is still running will answer for it.
Flow Machine::next_owed(const Instr& in) {
    std::vector<Memo>& memos = thread_->calls[check_->call].memos;
    for (;;) {
        const auto next = std::ranges::find(memos, Tag::Owed, &Memo::tag);
        if (next == memos.end()) return give(in, 0);
        const Ref written = next->object;
        memos.erase(next);
        const auto is_running = [&](const Thread& thread) {
            return std::ranges::any_of(thread.calls,
                                       [&](const Call& call) { return runs_on(call, written); });
        };
        if (std::ranges::none_of(state_.threads, is_running)) return give(in, written);
    }
}

}  // namespace jmlcheck
