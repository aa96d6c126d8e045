// What an entry has read, and what follows when the call's own code comes to it.
//
// A client's precondition is assumed once its code reads what that reads. And the state of a
// synchronizer is no write, unless the entry read it: a redo would then hide the call's own effect.
#include "machine/machine.hpp"

namespace jmlcheck {

using Tag = Memo::Tag;

static bool has_read(const Call& call, Tag tag, Ref ref, u32 slot) {
    return std::ranges::any_of(call.memos, [&](const Memo& memo) {
        return memo.tag == tag && memo.object == ref && memo.index == slot;
    });
}

bool Machine::is_shared_variable(Ref ref, u32 slot) const {
    const Object& target = object(ref);
    return target.is(Object::Published) && !is_constant(ref, target) &&
           (field_of(target, slot).flags & (Field::Final | Field::Quiet)) == 0;
}

// The library's queries tidy its links, so only numbers count.
bool Machine::is_synchronizer_state(Ref ref, u32 slot) const {
    constexpr u32 kAsked = Field::Internal | Field::Quiet | Field::Reference;
    return (field_of(object(ref), slot).flags & kAsked) == Field::Internal;
}

void Machine::note_entrys_read(Ref ref, u32 slot) {
    Call& call = thread_->calls[check_->call];
    if (call.has_written || context_.settings.strict_entry) return;
    const auto remember = [&](Tag tag, bool is_new) {
        // An entry that is left out would remember nothing.
        if (is_new) reducer_.entry_must_remember(call.contract);
        if (!has_read(call, tag, ref, slot)) call.memos.push_back({tag, false, slot, ref});
    };
    if (check_->is_premise && is_shared_variable(ref, slot))
        remember(Tag::Premise, known_.entry_reads.add_premise(call.contract));
    if (is_synchronizer_state(ref, slot))
        remember(Tag::Level, known_.entry_reads.add_level(call.contract));
}

// Between the two of these, the precondition is evaluated. The first gives whether it is too late
// to assume it.
Flow Machine::premise(const Instr& in) {
    const std::vector<Memo>& memos = thread_->calls[check_->call].memos;
    const bool is_assumed = std::ranges::count(memos, Tag::Assumed, &Memo::tag) > 0;
    check_->is_premise = in.op == Op::begin_premise && !is_assumed;
    return in.op == Op::begin_premise ? give(in, is_assumed) : Flow::Next;
}

// For a read of a shared variable by a client's code, whose call is the outermost.
Flow Machine::meet_premise(Ref ref, u32 slot) {
    const Call& call = thread_->calls.front();
    if (call.has_written || !known_.entry_reads.has_premise(call.contract)) return Flow::Next;
    if (is_deferred(call.failure)) return reducer_.needs_entries() ? Flow::Stale : Flow::Next;
    if (!has_read(call, Tag::Premise, ref, slot)) return Flow::Next;
    // An atomic operation is one action, so the redo before its write comes before its read too.
    transition_.met_premise = true;
    return thread_->atomic_depth == 0 ? assume_premise() : Flow::Next;
}

Flow Machine::assume_premise() {
    if (!std::exchange(transition_.met_premise, false) || thread_->calls.empty()) return Flow::Next;
    Call& call = thread_->calls.front();
    if (is_assumed(call.failure)) return Flow::Rejected;
    if (call.has_written) return Flow::Next;
    std::erase_if(call.memos, [](const Memo& memo) { return memo.tag == Tag::Premise; });
    call.memos.push_back({.tag = Tag::Assumed});
    return Flow::Next;
}

// Before the call changes the state of a synchronizer.
Flow Machine::account_change(Ref ref, u32 slot) {
    const u32 first = first_visible_call();
    const auto is_affected = [&](const Call& call) {
        return !call.has_written && known_.entry_reads.has_level(call.contract) &&
               (is_deferred(call.failure) || has_read(call, Tag::Level, ref, slot));
    };
    if (std::ranges::none_of(std::span(thread_->calls).subspan(first), is_affected))
        return Flow::Next;
    if (reducer_.needs_entries()) return Flow::Stale;
    if (thread_->atomic_depth > 0)
        if (const Flow flow = redo_entries(thread_->locking_depth()); flow != Flow::Next)
            return flow;
    for (Call& call : std::span(thread_->calls).subspan(first))
        if (is_affected(call) && !call.take_effect()) return Flow::Violation;
    return Flow::Next;
}

// As a thread or task starts, whose writes will be the pending calls' own.
Flow Machine::delegate() {
    if (check_ != nullptr) return Flow::Next;
    for (Call& call : std::span(thread_->calls).subspan(first_visible_call()))
        if (!call.take_effect()) return Flow::Violation;
    return Flow::Next;
}

}  // namespace jmlcheck
