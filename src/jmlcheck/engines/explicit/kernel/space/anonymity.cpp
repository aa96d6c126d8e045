#include "space/anonymity.hpp"

#include "machine/rest.hpp"

namespace jmlcheck {
namespace {

// Every field of a new thread is zero, but for a permit of its own, which is a quiet field.
bool is_as_made(const Program& program, const State& state, Ref ref, bool may_have_parts) {
    const Object& object = state.heap[ref];
    const Type& type = program.type(object.type);
    if (object.identity != 0 || type.is_array) return false;
    constexpr u32 kPart = Field::Quiet | Field::Reference;
    for (u32 slot = 0; slot < object.size; ++slot) {
        const Word word = object.slots()[slot];
        if (word != 0 &&
            !(may_have_parts && (type.fields[slot].flags & kPart) == kPart &&
              is_local(as_ref(word)) && is_as_made(program, state, as_ref(word), false)))
            return false;
    }
    return true;
}

}  // namespace

bool are_idle_clients_anonymous(const Program& program, const State& state) {
    std::array<Ref, kMostClients> idle{};
    auto end = idle.begin();
    for (const Thread& thread : state.threads) {
        if (!is_idle_client(thread)) continue;
        if (!thread.holds.empty() || !is_as_made(program, state, thread.object, true)) return false;
        *end++ = thread.object;
    }
    if (end == idle.begin()) return true;
    bool is_known = false;
    const auto see = [&](Ref ref) { is_known |= std::find(idle.begin(), end, ref) != end; };
    for (Ref ref = state.heap.frozen_count() + 1; ref < state.heap.end(); ++ref) {
        const Object& object = state.heap[ref];
        program.for_each_reference_slot(object,
                                        [&](u32 slot) { see(as_ref(object.slots()[slot])); });
    }
    for (const Thread& thread : state.threads)
        thread.for_each_reference([&](Ref ref) {
            if (ref != thread.object) see(ref);
        });
    return !is_known;
}

bool are_twins(const Thread& one, const Thread& other) {
    if (one.calls_made != other.calls_made || !is_idle_client(one) || !is_idle_client(other))
        return false;
    // They stand at the same place, and only the innermost frame knows of their calls.
    const Frame &frame = one.frames.back(), &others = other.frames.back();
    bool is_same = true;
    frame.function->for_each_live(frame.pc, false, [&](u32 reg) {
        is_same &= one.registers[frame.base + reg] == other.registers[others.base + reg];
    });
    return is_same;
}

}  // namespace jmlcheck
