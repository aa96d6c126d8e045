// What a pending call may write and read, and what its first write settles.
#include <unordered_set>

#include "machine/machine.hpp"

namespace jmlcheck {

using Tag = Memo::Tag;

Flow Machine::account_write(Ref ref, u32 slot) {
    for (u32 index = first_visible_call(); index < thread_->calls.size(); ++index) {
        Call& call = thread_->calls[index];
        const bool is_own = made_by_call(index, object(ref));
        if ((!is_own || object(ref).is(Object::Published)) && !call.take_effect())
            return Flow::Violation;
        if (is_own) continue;
        for (std::size_t at = 0; at < call.memos.size(); ++at) {
            const Memo frame = call.memos[at];
            if (frame.tag != Tag::Restrict || frame.index == Memo::ReadInside) continue;
            const bool is_inside = allows(std::span(call.memos).subspan(at + 1), ref, slot);
            if (is_inside != (frame.index == Memo::WatchInside)) continue;
            if (const Flow flow = breach_frame(index, frame, ref, slot); flow != Flow::Next)
                return flow;
        }
    }
    return Flow::Next;
}

// What never changes is free to read.
Flow Machine::account_read(Ref ref, u32 slot) {
    const Object& target = object(ref);
    const Type& type = program_.type(target.type);
    if (is_constant(ref, target) || type.is(Type::ValueLike) ||
        (is_base(ref) && type.is(Type::Library)) ||
        (field_of(target, slot).flags & (Field::Final | Field::Quiet | Field::Internal)) != 0)
        return Flow::Next;
    for (u32 index = first_visible_call(); index < thread_->calls.size(); ++index) {
        const std::span<const Memo> memos = thread_->calls[index].memos;
        for (std::size_t at = 0; at < memos.size(); ++at) {
            if (memos[at].tag != Tag::Restrict || memos[at].index != Memo::ReadInside ||
                allows(memos.subspan(at + 1), ref, slot))
                continue;
            if (const Flow flow = breach_frame(index, memos[at], ref, slot); flow != Flow::Next)
                return flow;
        }
    }
    return Flow::Next;
}

// Gives Next if the object is fresh, or the frame only watches.
Flow Machine::breach_frame(u32 call, const Memo& frame, Ref ref, u32 slot) {
    const std::optional<bool> is_fresh = made_during(call, ref);
    if (!is_fresh) return learnt();
    if (*is_fresh) return Flow::Next;
    const auto number = static_cast<u32>(frame.value);
    if (frame.index >= Memo::WatchInside) {
        save(thread_->calls[call], {Tag::Saved, false, number, 0, 1});
        return Flow::Next;
    }
    transition_.breach = {number, thread_->users_site()};
    if (context_.tracing) trace(Event::Kind::fail, ref, number, describe_word(slot, false));
    return Flow::Violation;
}

bool Machine::allows(std::span<const Memo> memos, Ref ref, u32 slot) const {
    const auto frame =
        std::span(memos.begin(), std::ranges::find(memos, Tag::Restrict, &Memo::tag));
    const Object& target = object(ref);
    const bool can_be_inside =
        program_.type(target.type).is_array || (field_of(target, slot).flags & Field::Library) != 0;
    for (const Memo& memo : frame) {
        if (memo.object != ref) continue;
        if (memo.tag == Tag::AllowSlots && memo.index <= slot && slot <= memo.value) return true;
        if (memo.tag == Tag::AllowInside && can_be_inside) return true;
    }
    // Another thread may have added to a collection since the entry.
    return can_be_inside && std::ranges::any_of(frame, [&](const Memo& memo) {
               return memo.tag == Tag::AllowInsidesOf &&
                      std::ranges::count(insides(memo.object), ref) > 0;
           });
}

// The objects that a library object is built of, without the elements that it holds.
std::vector<Ref> Machine::insides(Ref root) const {
    std::vector<Ref> found{root};
    std::unordered_set<Ref> seen{0, root};
    for (std::size_t next = 0; next < found.size(); ++next) {
        const Object& part = object(found[next]);
        const u32 element = program_.type(part.type).element;
        if (element != kNone && !program_.type(element).is(Type::Hidden)) continue;
        program_.for_each_reference_slot(part, [&](u32 slot) {
            const Ref child = as_ref(part.slots()[slot]);
            const bool is_structure =
                element != kNone || (field_of(part, slot).flags & Field::Structure) != 0;
            if (is_structure && seen.insert(child).second) found.push_back(child);
        });
    }
    return found;
}

void Machine::allow_insides(Ref root) {
    if (root == 0) return;
    const Type& type = program_.type(object(root).type);
    const auto is_librarys = [](const Field& field) { return (field.flags & Field::Library) != 0; };
    if (type.is(Type::ValueLike) || std::ranges::none_of(type.fields, is_librarys)) return;
    std::vector<Memo>& memos = thread_->calls[check_->call].memos;
    memos.push_back({.tag = Tag::AllowInsidesOf, .object = root});
    for (const Ref part : insides(root)) memos.push_back({.tag = Tag::AllowInside, .object = part});
}

Flow Machine::allow(const Instr& in) {
    std::vector<Memo>& memos = thread_->calls[check_->call].memos;
    if (in.op == Op::restrict || in.op == Op::restrict_reads || in.op == Op::watch) {
        Memo::Rule rule = in.op == Op::restrict ? Memo::WriteInside : Memo::ReadInside;
        if (in.op == Op::watch) rule = reg(in.a) != 0 ? Memo::WatchInside : Memo::WatchOutside;
        known_.features.limits_reads |= rule == Memo::ReadInside;
        if (known_.features.limits_reads) reducer_.limit_reads();
        check_->visited.clear();
        memos.push_back({Tag::Restrict, false, rule, 0, static_cast<Word>(in.operand)});
        return Flow::Next;
    }
    if (in.op == Op::first_visit) {
        const std::pair visit{ref_in(in.a), in.operand};
        if (std::ranges::count(check_->visited, visit) > 0) return give(in, false);
        check_->visited.push_back(visit);
        return give(in, true);
    }
    const Ref ref = ref_in(in.a);
    if (ref == 0) return Flow::Next;
    const auto allow_slots = [&](i64 first, i64 last) {
        first = std::max<i64>(first, 0);
        last = std::min<i64>(last, i64{object(ref).size} - 1);
        if (first <= last)
            memos.push_back(
                {Tag::AllowSlots, false, static_cast<u32>(first), ref, static_cast<Word>(last)});
    };
    if (in.op == Op::allow_field) allow_slots(in.operand, in.operand);
    if (in.op == Op::allow_range) allow_slots(as_long(reg(in.b)), as_long(reg(in.c)));
    if (in.op == Op::allow_insides) allow_insides(ref);
    if (in.op != Op::allow_all) return Flow::Next;

    allow_slots(0, object(ref).size);
    allow_insides(ref);
    for (const u32 slot : program_.type(object(ref).type).reference_slots) {
        Word held = 0;
        if (const Flow flow = load(ref, slot, held); flow != Flow::Next) return flow;
        allow_insides(as_ref(held));
    }
    return Flow::Next;
}

}  // namespace jmlcheck
