// What a check can ask about who may use an object, and under which locks.
//
// Almost any step can change the answers about a published object, so the first such question
// turns merging off.
#include <unordered_set>

#include "machine/machine.hpp"

namespace jmlcheck {

Flow Machine::held_locks(const Instr& in) {
    if (in_old()) refuse(Reason::lock_in_prestate);
    std::vector<Ref> locks;
    for (const Hold& hold : thread_->holds)
        if (!hold.initialising && holds_seen(*thread_, hold.lock, reg(in.a) != 0) > 0 &&
            std::ranges::count(locks, hold.lock) == 0)
            locks.push_back(hold.lock);
    return give_array(in, locks);
}

Flow Machine::is_confined(const Instr& in) {
    if (in_old()) refuse(Reason::confinement_in_prestate);
    const Ref wanted = ref_in(in.a);
    if (!is_local(wanted)) return give(in, false);
    if (!object(wanted).is(Object::Published)) return give(in, true);
    if (reducer_.restarts_for_look_at_confinement()) return Flow::Stale;
    if (!reducer_.act()) return Flow::Paused;

    // What hangs from the thread's own object is its own, though others may hold that to join it.
    std::unordered_set<Ref> seen{0};
    std::vector<Ref> work;
    const auto reach = [&](Word word, bool is_reference = true) {
        if (is_reference && seen.insert(as_ref(word)).second && as_ref(word) != thread_->object)
            work.push_back(as_ref(word));
    };
    for (const Overlay& overlay : state_.overlays) reach(overlay.base);
    for (const Thread& other : state_.threads) {
        if (&other == thread_ || other.status == Thread::Status::Ended) continue;
        reach(other.object);
        for (std::size_t frame = 0; frame < other.frames.size(); ++frame)
            other.for_each_live(frame, reach);
    }
    while (!work.empty()) {
        const Object& next = object(work.back());
        work.pop_back();
        program_.for_each_reference_slot(next, [&](u32 slot) {
            reach(next.slots()[slot], (field_of(next, slot).flags & Field::Ghost) == 0);
        });
    }
    return give(in, !seen.contains(wanted));
}

bool Machine::holds_for(Ref lock, bool is_write) const {
    return thread_->owns(lock) || (!is_write && thread_->owns(lock, true));
}

void Machine::note_protection(Ref ref, u32 slot, bool is_write) {
    const Object& target = object(ref);
    if (!known_.protections.are_recorded(target.type) || !target.is(Object::Published) ||
        (field_of(target, slot).flags & (Field::Final | Field::Quiet)) != 0)
        return;
    std::vector<Protection>& all = state_.protections;
    if (std::ranges::count(all, ref, &Protection::object) == 0) {
        all.push_back({ref, 0});
        for (const Hold& hold : thread_->holds) {
            const auto is_same = [&](const Protection& each) {
                return each.object == ref && each.lock == hold.lock;
            };
            if (!hold.initialising && std::ranges::none_of(all, is_same))
                all.push_back({ref, hold.lock});
        }
    }
    std::erase_if(all, [&](const Protection& each) {
        return each.object == ref && each.lock != 0 && !holds_for(each.lock, is_write);
    });
}

Flow Machine::is_protected(const Instr& in) {
    if (in_old()) refuse(Reason::protection_in_prestate);
    const Ref ref = ref_in(in.a);
    if (ref == 0) return give(in, false);
    if (object(ref).is(Object::Published)) {
        if (known_.protections.learn_asked(object(ref).type)) {
            reducer_.look_at_ages();
            return learnt();
        }
        if (!reducer_.act()) return Flow::Paused;
    }
    const bool must_hold = reg(in.b) != 0;
    const std::vector<Protection>& all = state_.protections;
    if (std::ranges::count(all, ref, &Protection::object) == 0)
        return give(
            in, !must_hold || std::ranges::count(thread_->holds, false, &Hold::initialising) > 0);
    return give(in, std::ranges::any_of(all, [&](const Protection& each) {
                    return each.object == ref && each.lock != 0 &&
                           (!must_hold || holds_for(each.lock, false));
                }));
}

}  // namespace jmlcheck
