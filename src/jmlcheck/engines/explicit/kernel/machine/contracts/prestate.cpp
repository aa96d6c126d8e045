// What an exit check can ask about the entry state, and the sets of objects that clauses use.
//
// An entry remembers only what some exit of its contract was seen to ask for.
#include <unordered_set>

#include "machine/machine.hpp"

namespace jmlcheck {

using Tag = Memo::Tag;
using Scope = Recall::Scope;

bool Machine::made_by_call(u32 call, const Object& made) const {
    return made.maker == thread_->object && made.born > call;
}

// No answer means that a new pass is needed to get one.
std::optional<bool> Machine::made_during(u32 index, Ref ref) {
    if (made_by_call(index, object(ref))) return true;
    if (is_base(ref) || (object(ref).flags & (Object::Published | Object::Immutable)) == 0)
        return false;
    // Another thread could have made it.
    const Call& call = thread_->calls[index];
    if (!std::exchange(known_.recall(call.contract).ages, true)) return std::nullopt;
    const bool existed = std::ranges::any_of(call.memos, [&](const Memo& memo) {
        return memo.tag == Tag::Existed && memo.object == ref;
    });
    // Merging moves allocations past entries, which a check that asks for ages could notice.
    if (!existed || check_ != nullptr) reducer_.look_at_ages();
    return !existed;
}

Flow Machine::fresh(const Instr& in) {
    if (reg(in.a) == 0 || (!check_->is_exit && in.operand == 0) || in_old()) return give(in, false);
    if (is_local(ref_in(in.a)) && ref_in(in.a) >= check_->first_object) return give(in, true);
    const std::optional<bool> is_fresh = made_during(call_below(in.operand), ref_in(in.a));
    return is_fresh ? give(in, *is_fresh) : learnt();
}

std::vector<Ref> Machine::roots(Scope scope) const {
    std::vector<Ref> found;
    for (const Memo& memo : thread_->calls[check_->call].memos)
        if (memo.tag == Tag::Argument && memo.value_is_reference)
            found.push_back(as_ref(memo.value));
    if (scope == Scope::Arguments) return found;
    for (const Overlay& overlay : state_.overlays) {
        const Type& type = program_.type(object(overlay.base).type);
        if (scope == Scope::Everything || (type.is(Type::Globals) && !type.is(Type::Library)))
            found.push_back(overlay.base);
    }
    if (scope == Scope::Globals) return found;
    for (const Thread& thread : state_.threads) {
        found.push_back(thread.object);
        for (const Call& call : thread.calls)
            for (const Memo& memo : call.memos)
                if (memo.tag == Tag::Argument && memo.value_is_reference)
                    found.push_back(as_ref(memo.value));
        for (std::size_t frame = 0; frame < thread.frames.size(); ++frame)
            thread.for_each_live(frame, [&](Word word, bool is_reference) {
                if (is_reference) found.push_back(as_ref(word));
            });
    }
    return found;
}

// Replaces the roots in `found` by all that they reach.
Flow Machine::close_over(std::vector<Ref>& found, bool as_reads) {
    std::unordered_set<Ref> seen{0};
    std::erase_if(found, [&](Ref ref) { return !seen.insert(ref).second; });
    Flow flow = Flow::Next;
    for (std::size_t next = 0; next < found.size() && flow == Flow::Next; ++next) {
        const Ref ref = found[next];
        program_.for_each_reference_slot(object(ref), [&](u32 slot) {
            // A clause must not see the library's caches come and go.
            if (flow != Flow::Next ||
                (as_reads && (field_of(object(ref), slot).flags & Field::Quiet) != 0))
                return;
            Word child = object(ref).slots()[slot];
            if (as_reads) flow = load(ref, slot, child);
            if (seen.insert(as_ref(child)).second) found.push_back(as_ref(child));
        });
    }
    return flow;
}

Flow Machine::save_prestate() {
    std::vector<Memo>& memos = thread_->calls[check_->call].memos;
    const Recall& recall = known_.recall(thread_->calls[check_->call].contract);
    Flow flow = Flow::Next;
    const auto remember = [&](Ref ref, u32 slot) {
        Word value = 0;
        if (flow == Flow::Next) flow = load(ref, slot, value);
        memos.push_back(
            {Tag::OldSlot, program_.holds_reference(object(ref), slot), slot, ref, value});
    };
    for (const auto& [ref, slot] : recall.base_slots) remember(ref, slot);
    if (!recall.locations.empty()) {
        std::vector<Ref> found = roots(recall.scope);
        close_over(found, false);
        for (const Ref ref : found)
            for (u32 slot = 0; is_local(ref) && slot < object(ref).size; ++slot)
                if (!context_.settings.small_snapshots ||
                    recall.locations.contains(location_of(object(ref), slot)))
                    remember(ref, slot);
    }
    if (flow == Flow::Next && !recall.quantified_types.empty()) {
        std::vector<Ref> found;
        flow = visit_quantified(found);
        for (const Ref ref : found)
            if (std::ranges::any_of(recall.quantified_types, [&](u32 type) {
                    return program_.is_subtype(object(ref).type, type);
                }))
                memos.push_back({.tag = Tag::Instance, .object = ref});
    }
    if (recall.ages) {
        std::vector<Ref> found = roots(Scope::Everything);
        close_over(found, false);
        for (const Ref ref : found)
            if (is_local(ref)) memos.push_back({.tag = Tag::Existed, .object = ref});
    }
    return flow;
}

std::unordered_map<u64, Word>& Machine::old_slots() {
    if (check_->old_slots.empty())
        for (const Memo& memo : thread_->calls[check_->old_call].memos)
            if (memo.tag == Tag::OldSlot)
                check_->old_slots[u64{memo.object} << 32 | memo.index] = memo.value;
    return check_->old_slots;
}

Flow Machine::load_old(Ref ref, u32 slot, Word& value) {
    const Object& target = object(ref);
    const Type& type = program_.type(target.type);
    const Location location = location_of(target, slot);
    const u32 flags = field_of(target, slot).flags;
    value = target.slots()[slot];
    if ((is_local(ref) && ref >= check_->first_object) || is_constant(ref, target) ||
        type.is(Type::ValueLike))
        return Flow::Next;
    if (made_by_call(check_->old_call, target)) return fault(Fault::DidNotExist, 0, 0, ref);
    if (is_base(ref) && (flags & Field::Final) != 0) return Flow::Next;

    const Call& call = thread_->calls[check_->old_call];
    const auto old_slot = [&](u32 index) { return old_slots().find(u64{ref} << 32 | index); };
    Recall& recall = known_.recall(call.contract);
    if (const auto found = old_slot(slot); found != check_->old_slots.end()) {
        if (type.is(Type::Globals) && old_slot(0)->second == Uninitialised)
            refuse(Reason::uninitialised_in_prestate);
        value = found->second;
        return Flow::Next;
    }
    if (is_base(ref)) {
        recall.base_slots.insert({ref, slot});
        if (type.is(Type::Globals)) recall.base_slots.insert({ref, 0});
    } else if (!recall.locations.insert(location).second) {
        if (recall.scope == Scope::Everything) return fault(Fault::DidNotExist, 0, 0, ref);
        recall.scope = recall.scope == Scope::Arguments ? Scope::Globals : Scope::Everything;
        // That pre-state sees other threads' private objects, whose writes merging would move.
        if (recall.scope == Scope::Everything) reducer_.look_at_ages();
    }
    return learnt();
}

Flow Machine::give_array(const Instr& in, const std::vector<Ref>& elements) {
    const Ref array = allocate(static_cast<u32>(in.operand), elements.size());
    std::ranges::copy(elements, writable(array).slots());
    return give(in, array);
}

Flow Machine::reachable(const Instr& in) {
    std::vector<Ref> found{ref_in(in.a)};
    const Flow flow = close_over(found, true);
    return flow == Flow::Next ? give_array(in, found) : flow;
}

// It also reads the globals that still hold null, which have no overlay to be found by.
Flow Machine::visit_quantified(std::vector<Ref>& found) {
    if (!reducer_.read_roots()) return Flow::Paused;
    found = roots(Scope::Globals);
    return close_over(found, true);
}

Flow Machine::instances(const Instr& in) {
    const u32 type = program_.denoted_by(ref_in(in.a));
    const Call& call = thread_->calls[in_old() ? check_->old_call : check_->call];
    if ((check_->is_exit || in_old()) &&
        known_.recall(call.contract).quantified_types.insert(type).second)
        return learnt();
    std::vector<Ref> found;
    if (check_->proposition != nullptr) found = published_objects();
    else if (!in_old())
        if (const Flow flow = visit_quantified(found); flow != Flow::Next) return flow;
    std::unordered_set<Ref> seen(found.begin(), found.end());
    for (const Memo& memo : call.memos)
        if (memo.tag == Tag::Instance && seen.insert(memo.object).second)
            found.push_back(memo.object);
    std::erase_if(found, [&](Ref ref) { return !program_.is_subtype(object(ref).type, type); });
    if (const Proposition* asking = check_->proposition)
        context_.reached.add(found.empty() ? asking->if_quantified : asking->if_found);
    return give_array(in, found);
}

}  // namespace jmlcheck
