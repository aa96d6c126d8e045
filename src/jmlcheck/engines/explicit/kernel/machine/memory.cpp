// Objects, and which accesses to them are actions.
#include "machine/machine.hpp"

namespace jmlcheck {

Ref Machine::allocate(u32 type, u64 size, Site site) {
    // A state exists several times over: as a source, a successor, and in the store.
    constexpr u64 kCopies = 8;
    Heap& heap = booting() ? program_.base : state_.heap;
    // Garbage does not count. It is collected long before it is three quarters of the heap.
    const u64 live =
        booting() ? heap.words() : std::max<u64>(transition_.live_words, heap.words() / 4);
    if ((live + kHeaderWords + size) * sizeof(Word) * kCopies > context_.settings.max_memory ||
        heap.words() + kHeaderWords + size >= kBase)
        throw Limit::Memory;
    if (booting()) return program_.allocate_base(type, static_cast<u32>(size));
    const Ref ref = heap.allocate(type, static_cast<u32>(size));
    Object& made = heap.edit(ref);
    made.site = site;
    if (program_.is_model) made.flags = Object::Published;
    if (program_.type(type).is_array) {
        const auto library =
            std::span(thread_->frames).subspan(thread_->users_depth(thread_->frames.size()));
        const auto is_thread_safe = [](const Frame& frame) {
            return (frame.function->flags & Function::ThreadSafe) != 0;
        };
        if (std::ranges::any_of(library, is_thread_safe)) made.flags = Object::MadeThreadSafe;
    }
    reducer_.allocate();
    if (check_ != nullptr && check_->writes) made.flags |= Object::Ghost;
    if ((check_ == nullptr || check_->writes) && !thread_->calls.empty()) {
        made.maker = thread_->object;
        made.born = static_cast<u16>(thread_->calls.size());
    }
    return ref;
}

Flow Machine::new_array(const Instr& in, u32 type, Word length) {
    if (as_long(length) < 0) return fault(Fault::NegativeLength, length);
    collect_if_due(length);
    const Site site = thread_->users_site();
    return give(in, allocate(type, length, site != 0 ? site : in.site));
}

// Reads, or writes the register `value`. Malformed code must not get past an object's bounds.
Flow Machine::access_field(const Instr& in, Ref ref, u32 slot, u32 value) {
    if (ref == 0) return fault(Fault::Null);
    const Object& target = object(ref);
    const bool is_reference = kind_of(value == kNone ? in.dst : value) == Kind::Reference;
    if (slot >= target.size || program_.holds_reference(target, slot) != is_reference)
        refuse(Reason::no_such_field, describe(ref, 0));
    return value == kNone ? load_into(in.dst, ref, slot, in.b != kNone)
                          : store(ref, slot, reg(value));
}

Flow Machine::access_slot(const Instr& in) {
    const Ref ref = ref_in(in.a);
    if (ref == 0) return fault(Fault::Null);
    const Object& target = object(ref);
    const Word index = reg(in.b);
    if (index >= target.size) return fault(Fault::Index, index, target.size);
    const auto slot = static_cast<u32>(index);
    const bool is_reference = program_.holds_reference(target, slot);
    if (in.op == Op::slot_is_reference) return give(in, is_reference);
    if (is_reference != (kind_of(in.op == Op::get_slot ? in.dst : in.c) == Kind::Reference))
        refuse(Reason::wrong_kind_of_slot);
    if (in.op == Op::get_slot) return load_into(in.dst, ref, slot);
    const u32 element = program_.type(target.type).element;
    if (element != kNone && reg(in.c) != 0 &&
        !program_.is_subtype(object(ref_in(in.c)).type, element))
        return fault(Fault::Store, 0, 0, ref_in(in.c));
    return store(ref, slot, reg(in.c));
}

Field Machine::field_of(const Object& target, u32 slot) const {
    const Type& type = program_.type(target.type);
    if (type.is_array) return {0, type.element != kNone ? u32{Field::Reference} : 0};
    return type.fields[slot];
}

Location Machine::location_of(const Object& target, u32 slot) const {
    const Type& type = program_.type(target.type);
    return type.is_array ? element_location(target.site) : field_location(type.fields[slot].id);
}

// The library's base objects are taken to be constant until some path writes one.
bool Machine::is_constant(Ref ref, const Object& target) const {
    if (!is_base(ref)) return target.is(Object::Immutable);
    const Type& type = program_.type(target.type);
    const bool is_users_globals = type.is(Type::Globals) && !type.is(Type::Library);
    return !is_users_globals && known_.constants.is_constant(ref);
}

bool Machine::is_atomic_operation(u32 field_flags) const {
    return (field_flags & Field::Atomic) != 0 &&
           (thread_->frames.back().function->flags & Function::Constructor) == 0;
}

// Fits an access into the transition. Returns false if it has to wait for the next one.
bool Machine::announce(Ref ref, u32 slot, bool is_write) {
    const Object& target = object(ref);
    const u32 flags = field_of(target, slot).flags;
    if ((flags & Field::Quiet) != 0 || program_.is_model) {
        if (target.is(Object::Published)) reducer_.use(ref, slot, is_write);
        return true;
    }
    if (!target.is(Object::Published) || is_constant(ref, target))
        return !is_atomic_operation(flags) || check_ != nullptr || reducer_.act();
    const Location location = location_of(target, slot);
    if ((flags & Field::Final) != 0 && !is_write && known_.constants.is_final(location))
        return true;
    const bool is_first = !transition_.extent.has_acted();
    const Reducer::Access access = reducer_.access(ref, slot, location, flags, is_write);
    if (access == Reducer::Access::Later) return false;
    if (access == Reducer::Access::NowAndCanRace) note_access(ref, slot, is_write, flags, is_first);
    reducer_.use(ref, slot, is_write);
    return true;
}

// Only loads look at such a field: not the kernel itself, and no message.
bool Machine::could_be_dead(const Object& target, u32 slot) const {
    constexpr u32 kOthers = ~u32{Field::Volatile};
    const Type& type = program_.type(target.type);
    return target.is(Object::Published) && !type.is_array && !type.is(Type::Library) &&
           (type.fields[slot].flags & kOthers) == 0;
}

bool Machine::is_dead(const Object& target, u32 slot) const {
    return could_be_dead(target, slot) && context_.is_dead(field_of(target, slot));
}

// With `only_feeds_it`, the value goes back into the same field and nowhere else.
Flow Machine::load(Ref ref, u32 slot, Word& value, bool only_feeds_it) {
    if (in_old()) return load_old(ref, slot, value);
    const Object& target = object(ref);
    value = target.slots()[slot];
    if (booting()) return Flow::Next;
    if (check_ != nullptr && check_->initialisers > 0) note_initialiser_access(ref, slot, false);
    if (!announce(ref, slot, false)) return Flow::Paused;
    if (check_ == nullptr && thread_->atomic_depth == 0 && target.is(Object::Published) &&
        is_atomic_operation(field_of(target, slot).flags))
        begin_attempt(ref, value);
    if (!only_feeds_it && could_be_dead(target, slot)) {
        const u32 field = field_of(target, slot).id;
        if (known_.dead_fields.learn_read(field)) return learnt();
    }
    if (context_.tracing)
        trace_access(check_ != nullptr ? Event::Kind::check_read : Event::Kind::read, ref, slot,
                     value);
    if (check_ != nullptr && check_->proposition != nullptr) note_watched_read(ref, slot);
    const bool is_for_client = context_.settings.has_client && !thread_->calls.empty();
    if (check_ != nullptr) {
        if (check_->is_entry) note_entrys_read(ref, slot);
        if (is_for_client && check_->invariant_of != 0) note_invariants_read(ref, slot);
        return Flow::Next;
    }
    note_protection(ref, slot, false);
    if (is_for_client && thread_->is_calling && is_shared_variable(ref, slot)) {
        if (const Flow flow = meet_premise(ref, slot); flow != Flow::Next) return flow;
        if (const Flow flow = check_exposed_read(ref, slot); flow != Flow::Next) return flow;
    }
    return known_.features.limits_reads ? account_read(ref, slot) : Flow::Next;
}

Flow Machine::load_into(u32 dst, Ref ref, u32 slot, bool only_feeds_it) {
    Word value = 0;
    const Flow flow = load(ref, slot, value, only_feeds_it);
    if (flow == Flow::Next) reg(dst) = value;
    return flow;
}

Flow Machine::store(Ref ref, u32 slot, Word value) {
    if (booting()) return store_in_base(ref, slot, value);
    const u32 flags = field_of(object(ref), slot).flags;
    if ((flags & Field::Frozen) != 0 && is_local(as_ref(value)) &&
        !object(as_ref(value)).is(Object::Immutable))
        writable(as_ref(value)).flags |= Object::Immutable;
    const Object& target = object(ref);
    if (check_ != nullptr) {
        if (!is_ghost(ref, slot)) return store_in_check(ref, slot, value);
        check_->may_pause &= is_local(ref) && ref >= check_->first_object;  // it cannot be undone
        if (target.is(Object::Published) && !program_.properties.propositions.empty()) {
            transition_.wrote_ghost = true;
            reducer_.write_visible_ghost();
        }
    }

    const bool is_published = target.is(Object::Published);
    if (is_published) {
        const Location location = location_of(target, slot);
        if (is_base(ref) && is_constant(ref, target) && known_.constants.learn_written(ref))
            return learnt();
        if ((flags & Field::Final) != 0 && !is_base(ref) &&
            known_.constants.learn_late_write(location))
            return learnt();
        if ((flags & Field::Interrupt) != 0 && reducer_.restarts_for_interrupt(location))
            return Flow::Stale;
    }
    if (!announce(ref, slot, true)) return Flow::Paused;
    if (thread_->is_stirring && is_published && (flags & Field::Quiet) == 0) stop_stirring();
    if (could_be_dead(target, slot)) {
        if (state_.threads.size() > 1) known_.dead_fields.note_write(field_of(target, slot).id);
        if (context_.is_dead(field_of(target, slot))) value = 0;
    }
    // What the library's initialisers built and it then changes, is a cache or a scratch buffer.
    const bool is_cache = is_base(ref) && !program_.type(target.type).is(Type::Globals);
    if (!thread_->calls.empty() && !is_cache && (flags & (Field::Quiet | Field::Internal)) == 0 &&
        !thread_->is_tidying()) {
        Flow flow = Flow::Next;
        if (is_atomic_operation(flags) && check_ == nullptr)
            flow = redo_entries(thread_->locking_depth());
        if (flow == Flow::Next) flow = account_write(ref, slot);
        if (flow != Flow::Next) return flow;
    } else if (!thread_->calls.empty() && check_ == nullptr && is_synchronizer_state(ref, slot) &&
               value != target.slots()[slot]) {
        if (const Flow flow = account_change(ref, slot); flow != Flow::Next) return flow;
    }
    if (check_ == nullptr) note_protection(ref, slot, true);
    writable(ref).slots()[slot] = value;
    if (is_published && (flags & Field::Reference) != 0) publish(as_ref(value));
    if (is_published && !program_.properties.propositions.empty()) note_watched_write(ref, flags);
    if (context_.tracing) trace_access(Event::Kind::write, ref, slot, value);
    return Flow::Next;
}

Flow Machine::store_in_base(Ref ref, u32 slot, Word value) {
    Object& target = writable(ref);
    const bool is_being_initialised =
        program_.type(target.type).is(Type::Globals) && target.slots()[0] == Initialising;
    // States that are already stored may have read the old value.
    known_.restart_if((ref & ~kBase) < boot_start_ && !is_being_initialised);
    target.slots()[slot] = value;
    return Flow::Next;
}

void Machine::publish(Ref root) {
    const auto is_private = [&](Ref ref) {
        return is_local(ref) &&
               (state_.heap[ref].flags & (Object::Published | Object::Immutable)) == 0;
    };
    if (!is_private(root)) return;
    // It happens once to an object, so one that was frozen can be frozen again.
    std::vector<Ref>& work = context_.scratch;
    for (work.assign(1, root); !work.empty();) {
        const Ref ref = work.back();
        work.pop_back();
        if (!is_private(ref)) continue;
        Object& next = state_.heap.edit(ref);
        next.flags |= Object::Published;
        program_.for_each_reference_slot(next, [&](u32 slot) {
            if (is_private(as_ref(next.slots()[slot]))) work.push_back(as_ref(next.slots()[slot]));
        });
    }
}

}  // namespace jmlcheck
