// Shallow copies of objects, for messages and traces.
#pragma once

#include "program/state.hpp"

namespace jmlcheck {

// Copies the slots of objects up to `depth` references away. What is frozen inside an object
// counts as part of it. Other long arrays are left out.
inline Value describe(const Program& program, const State& state, Ref ref, int depth) {
    constexpr u32 kLongestArray = 16;
    Value value;
    value.is_reference = true;
    value.ref = ref;
    if (ref == 0) return value;
    const Object& object = state.object(program, ref);
    const Type& type = program.type(object.type);
    value.type = object.type;
    // A negative depth is that of something frozen, which is followed no further.
    value.has_slots = depth < 0
                          ? type.is_array && type.element == kNone
                          : type.is(Type::ValueLike) ||
                                (depth > 0 && (!type.is_array || object.size <= kLongestArray));
    for (u32 slot = 0; value.has_slots && slot < object.size; ++slot) {
        const Word word = object.slots()[slot];
        if (!program.holds_reference(object, slot)) {
            value.slots.emplace_back().number = static_cast<i64>(word);
            continue;
        }
        const bool is_frozen = !type.is_array && (type.fields[slot].flags & Field::Frozen) != 0;
        value.slots.push_back(describe(program, state, static_cast<Ref>(word),
                                       is_frozen || type.is(Type::ValueLike) ? -1 : depth - 1));
    }
    return value;
}

}  // namespace jmlcheck
