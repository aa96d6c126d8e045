#include "space/shared_types.hpp"

namespace jmlcheck {
namespace {

constexpr u64 kMostStatesSampled = 1000, kMostWordsSampled = 4'000'000;

void add_shared_types(const Program& program, const State& state, std::set<u32>& types) {
    std::vector<const Thread*> live;
    for (const Thread& thread : state.threads)
        if (thread.status != Thread::Status::Ended) live.push_back(&thread);
    if (live.size() < 2) return;
    // By object: the number of the one thread that reaches it, from 1, or that several do.
    constexpr u32 kSeveral = kNone;
    std::vector<u32> reacher(state.heap.end());
    std::vector<Ref> work;
    const auto add_children = [&](Ref ref) {
        const Object& object = state.object(program, ref);
        program.for_each_reference_slot(
            object, [&](u32 slot) { work.push_back(static_cast<Ref>(object.slots()[slot])); });
    };
    const auto spread = [&](u32 number) {
        while (!work.empty()) {
            const Ref ref = work.back();
            work.pop_back();
            if (!is_local(ref) || reacher[ref] == number || reacher[ref] == kSeveral) continue;
            reacher[ref] = reacher[ref] == 0 ? number : kSeveral;
            if (reacher[ref] == kSeveral) types.insert(state.heap[ref].type);
            add_children(ref);
        }
    };
    // To hold a thread's object, in order to join it, is not to share what it works on.
    for (const Thread* thread : live) {
        if (is_local(thread->object)) reacher[thread->object] = kSeveral;
        types.insert(state.object(program, thread->object).type);
    }
    for (u32 index = 0; index < live.size(); ++index) {
        add_children(live[index]->object);
        live[index]->for_each_reference([&](Ref ref) { work.push_back(ref); });
        for (const Overlay& overlay : state.overlays) add_children(overlay.base);
        spread(index + 1);
    }
}

}  // namespace

std::set<u32> shared_types(const Program& program, Space& space) {
    std::set<u32> types;
    const u64 states = space.keys.size();
    for (u64 id = 1; id <= states;) {
        space.load(static_cast<StateId>(id));
        const State& state = space.expander.source();
        add_shared_types(program, state, types);
        const u64 words = state.heap.words() + kHeaderWords * state.heap.frozen_count();
        id += 1 + std::max(states / kMostStatesSampled, states * words / kMostWordsSampled);
    }
    return types;
}

}  // namespace jmlcheck
