// Frees garbage in the middle of a transition. At its end, the canonicaliser leaves it out.
#include "machine/machine.hpp"

namespace jmlcheck {

// Only an instruction that makes an object may call this, since the kernel's own variables are no
// roots. `wanted` is that object's size.
void Machine::collect_if_due(u64 wanted) {
    constexpr u64 kLeastGarbage = 1 << 14, kIdsPerWord = 8;
    if (booting() || applying_ > 0) return;
    Heap& heap = state_.heap;
    if (transition_.live_words == 0) transition_.live_words = heap.words();
    // So much is made between two collections that it pays for them.
    const u64 due = 2 * transition_.live_words + heap.end() / kIdsPerWord + kLeastGarbage;
    if (heap.words() + wanted < due) return;
    heap.sweep(find_live());
    transition_.live_words = heap.words();
}

std::vector<bool> Machine::find_live() const {
    const Heap& heap = state_.heap;
    std::vector<bool> is_live(heap.end());
    std::vector<Ref> work;
    const auto reach = [&](Ref ref) {
        if (!is_local(ref) || ref >= heap.end() || is_live[ref] || heap.is_frozen(ref)) return;
        is_live[ref] = true;
        work.push_back(ref);
    };
    // What was there before the transition, or before the running check, may still be looked at.
    const Ref first_young = std::max(shared_end_, check_ != nullptr ? check_->first_object : 0);
    // An unread failure stays until it has been reported as lost.
    for (Ref ref = heap.frozen_count() + 1; ref < heap.end(); ++ref)
        if (ref < first_young || heap[ref].is(Object::Unread)) reach(ref);
    for (const Overlay& overlay : state_.overlays) reach(overlay.copy);
    for (const Ref ref : transition_.written) reach(ref);
    if (check_ != nullptr)
        for (const auto& [slot, word] : check_->old_slots) reach(as_ref(word));
    for (const Thread& thread : state_.threads) {
        thread.for_each_reference(reach);
        // Dead registers are state too, if that technique is off.
        for (const Frame& frame : thread.frames)
            for (u32 index = 0; index < frame.function->registers.size(); ++index)
                if (frame.function->registers[index] == Kind::Reference)
                    reach(as_ref(thread.registers[frame.base + index]));
    }
    while (!work.empty()) {
        const Object& next = heap[work.back()];
        work.pop_back();
        reach(next.maker);
        if (!next.is(Object::Freed))
            program_.for_each_reference_slot(next,
                                             [&](u32 slot) { reach(as_ref(next.slots()[slot])); });
    }
    return is_live;
}

}  // namespace jmlcheck
