#include "search/growth.hpp"

#include "program/arithmetic.hpp"

namespace jmlcheck {
namespace {

using Measures = std::map<Growth, i64>;

// Of several values in one role, the greatest stands for all.
void note(Measures& measures, const Growth& what, Word word) {
    i64& kept = measures.try_emplace(what, static_cast<i64>(word)).first->second;
    kept = std::max(kept, static_cast<i64>(word));
}

void measure_object(const Program& program, const Object& object, Growth what, Measures& measures) {
    what.owner = object.type;
    what.kind = Growth::Kind::Objects;
    ++measures[what];
    what.kind = Growth::Kind::Field;
    if (program.type(object.type).is_array) return;
    for (what.slot = 0; what.slot < object.size; ++what.slot)
        if (!program.holds_reference(object, what.slot))
            note(measures, what, object.slots()[what.slot]);
}

void measure_heap(const Program& program, const Heap& heap, Measures& measures) {
    const auto is_inner = [&](Ref ref) {
        const Type& type = program.type(heap[ref].type);
        return type.is_array || type.is(Type::Library);
    };
    std::vector<bool> is_held(heap.end());
    std::vector<Ref> inside;
    const auto enter = [&](const Object& object, u32 slot) {
        if (!program.holds_reference(object, slot)) return;
        const Ref ref = as_ref(object.slots()[slot]);
        if (!is_local(ref) || is_held[ref] || !is_inner(ref)) return;
        is_held[ref] = true;
        inside.push_back(ref);
    };
    for (Ref ref = 1; ref < heap.end(); ++ref)
        for (u32 slot = 0; !is_inner(ref) && slot < heap[ref].size; ++slot)
            for (enter(heap[ref], slot); !inside.empty();) {
                const Object& inner = heap[inside.back()];
                inside.pop_back();
                measure_object(program, inner, {.holder = heap[ref].type, .holder_slot = slot},
                               measures);
                for (u32 each = 0; each < inner.size; ++each) enter(inner, each);
            }
    for (Ref ref = 1; ref < heap.end(); ++ref)
        if (!is_held[ref]) measure_object(program, heap[ref], {}, measures);
}

Measures measures_of(const Program& program, const State& state) {
    Measures measures;
    measure_heap(program, state.heap, measures);
    note(measures, {Growth::Kind::Threads}, state.threads.size());
    for (const Thread& thread : state.threads) {
        note(measures, {Growth::Kind::Frames}, thread.frames.size());
        for (std::size_t depth = 0; depth < thread.frames.size(); ++depth) {
            const Frame& frame = thread.frames[depth];
            if (!is_users(frame.site())) continue;
            frame.function->for_each_live(frame.pc, depth + 1 < thread.frames.size(), [&](u32 reg) {
                if (frame.function->registers[reg] == Kind::Number)
                    note(measures, {Growth::Kind::Variable, frame.function->id, reg},
                         thread.registers[frame.base + reg]);
            });
        }
    }
    return measures;
}

// From the state backwards. The newest states may be those of a short random walk.
std::vector<StateId> deep_path(const Space& space) {
    constexpr u32 kTried = 16;
    std::vector<StateId> deepest, path;
    for (u32 tried = 0; tried < kTried; ++tried) {
        path.clear();
        const StateId newest = space.parents.size();
        for (StateId state = newest - newest / (2 * kTried) * tried; state != 0;
             state = space.parent(state))
            path.push_back(state);
        if (path.size() > deepest.size()) deepest.swap(path);
    }
    return deepest;
}

}  // namespace

Growths growths_in(const Program& program, Space& space, const Stalls& stalls) {
    // A value that has come less far than this may well be a counter of a short loop.
    constexpr std::size_t kSamples = 6;
    constexpr u64 kLeastChange = 24;
    const std::vector<StateId> path = deep_path(space);
    const std::size_t stride = path.size() / kSamples;
    if (stride == 0) return {};
    std::vector<Measures> samples;  // the latest first
    for (std::size_t index = 0; index < kSamples; ++index) {
        space.load(path[index * stride]);
        samples.push_back(measures_of(program, space.expander.source()));
    }
    Growths found;
    for (const auto& [what, latest] : samples.front()) {
        std::vector<i64> values;
        for (const Measures& sample : samples)
            if (const auto at = sample.find(what); at != sample.end()) values.push_back(at->second);
        const auto [least, most] = std::ranges::minmax(values);
        if (values.size() == kSamples && std::ranges::adjacent_find(values) == values.end() &&
            (std::ranges::is_sorted(values) || std::ranges::is_sorted(values, std::greater())) &&
            static_cast<u64>(most) - static_cast<u64>(least) >= kLeastChange)
            found.values.emplace_back(what, latest);
    }
    const auto is_woken = [&](StateId state) { return stalls.is_woken(state); };
    found.is_by_wakeups = std::ranges::count_if(path, is_woken) >= i64{kLeastChange};
    return found;
}

}  // namespace jmlcheck
