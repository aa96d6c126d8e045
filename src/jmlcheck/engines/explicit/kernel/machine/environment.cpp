// What a program can learn of its own objects and frames: identity hashes, weak references, stacks.
#include "machine/blocking.hpp"
#include "machine/machine.hpp"

namespace jmlcheck {

// What globals and threads lead to, each object once.
std::vector<Ref> Machine::objects_in_use(bool through_weak_fields) const {
    std::vector<bool> is_seen(state_.heap.end());
    std::vector<Ref> found;
    const auto reach = [&](Ref ref) {
        if (!is_local(ref) || is_seen[ref]) return;
        is_seen[ref] = true;
        found.push_back(ref);
    };
    for (const Overlay& overlay : state_.overlays) reach(overlay.copy);
    for (const Thread& thread : state_.threads)
        if (thread.is_in_state()) thread.for_each_reference(reach);
    for (std::size_t next = 0; next < found.size(); ++next) {
        const Object& holder = state_.heap[found[next]];
        program_.for_each_reference_slot(holder, [&](u32 slot) {
            if (through_weak_fields || (field_of(holder, slot).flags & Field::Weak) == 0)
                reach(as_ref(holder.slots()[slot]));
        });
    }
    return found;
}

// The program may keep a hash for ever, so one that it has seen is retired. Most hashes only pick a
// bucket. Those are free again when their object dies, which keeps the states finite.
Word Machine::identity(Ref ref, bool is_mirrored) {
    constexpr u32 kFirstBaseIdentity = 1u << 24, kMirror = (1u << 10) - 1;
    if (ref == 0) return 0;
    if (is_base(ref)) {
        // A table that a library's initialiser builds must serve mirrored paths too.
        const u32 id = ref & ~kBase;
        if (booting() && std::exchange(program_.base.edit(id).identity, 1u) == 0)
            known_.restart_if(id < boot_start_);
        const bool is_fixed = program_.base[id].identity != 0;
        return (kFirstBaseIdentity + id) ^ (is_mirrored && !is_fixed ? kMirror : 0);
    }
    const bool is_new = state_.heap[ref].identity == 0;
    const u32 number = is_new ? free_identity() : state_.heap[ref].identity;
    const bool retires = number > state_.retired_identities && may_keep_identity(ref);
    if (is_new || retires) reducer_.draw_identity_hash();
    if (is_new) writable(ref).identity = number;
    if (retires) state_.retired_identities = number;
    return number ^ (is_mirrored ? kMirror : 0);
}

bool Machine::may_keep_identity(Ref ref) const {
    if (check_ != nullptr && !check_->writes && ref >= check_->first_object) return false;
    for (auto frame = thread_->frames.rbegin(); frame != thread_->frames.rend(); ++frame)
        if ((frame->function->flags & Function::RelaysHash) == 0)
            return (frame->function->flags & Function::ForgetsHash) == 0;
    return true;
}

// The least that is neither retired nor a live object's. Garbage must not count, since how much of
// it is left depends on where transitions end. A long run of requests shares one look at the heap.
u32 Machine::free_identity() {
    constexpr u32 kMostLooks = 16;
    if (looks_for_identities_++ < kMostLooks) {
        identities_.clear();
        for (const Ref ref : objects_in_use(true))
            if (state_.heap[ref].identity != 0) identities_.push_back(state_.heap[ref].identity);
        std::ranges::sort(identities_);
        last_identity_ = 0;
    }
    last_identity_ = std::max(last_identity_, state_.retired_identities) + 1;
    while (std::ranges::binary_search(identities_, last_identity_)) ++last_identity_;
    return last_identity_;
}

Flow Machine::weakly_holding(const Instr& in) {
    if (!program_.keeps_variables()) {
        program_.keep_variables();
        return learnt();
    }
    if (!reducer_.act_and_close()) return Flow::Paused;
    std::vector<Ref> holders = objects_in_use(false);
    std::vector<bool> is_strong(state_.heap.end());
    for (const Ref ref : holders) is_strong[ref] = true;
    std::erase_if(holders, [&](Ref ref) {
        const Object& holder = state_.heap[ref];
        return std::ranges::none_of(program_.type(holder.type).reference_slots, [&](u32 slot) {
            const Ref held = as_ref(holder.slots()[slot]);
            return is_local(held) && !is_strong[held];
        });
    });
    return holders.empty() ? give(in, 0) : give_array(in, holders);
}

Flow Machine::describe_frame(const Instr& in, const Thread& thread, Word depth) {
    if (depth >= thread.frames.size()) return give(in, 0);
    const Frame& frame = thread.frames.rbegin()[static_cast<std::ptrdiff_t>(depth)];
    const auto describe = [&] {
        return std::vector<Value>{{.number = frame.function->id}, {.number = frame.site()}};
    };
    return give(in, program_.host({static_cast<Word>(in.operand), frame.function->id, frame.site()},
                                  describe));
}

bool Machine::may_stay() const {
    for (const Thread& other : state_.threads) {
        const Standing standing = standing_of(program_, state_, other);
        if (standing.why == Event::Kind::blocked_on_lock && thread_->owns(standing.subject))
            return false;
    }
    bool is_in_loop = false;
    for (const Frame& frame : thread_->frames) {
        if (!is_users(frame.site())) continue;
        for (const Instr& in : std::span(frame.function->code).subspan(frame.pc)) {
            const bool jumps = in.op == Op::jump || (in.op >= Op::if_eq && in.op <= Op::if_nonzero);
            if (!jumps || in.operand > frame.pc) continue;
            if (!program_.loader().has_exit(frame.function->id, static_cast<u32>(in.operand)))
                return true;
            is_in_loop = true;
        }
    }
    return !is_in_loop;
}

}  // namespace jmlcheck
