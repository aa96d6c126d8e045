// Large structures that never change are frozen: a state holds them as one number, so its
// transitions do not pay for them.
//
// They are chosen as a program starts its second thread. A write to one teaches the search to leave
// its kind out. Freezing (the technique `parking`) hides no object and keeps none alive. At worst,
// paths that made a frozen heap again at different times give one state two forms.
#pragma once

#include "program/state.hpp"
#include "reduction/knowledge.hpp"

namespace jmlcheck {

// The objects 1 to n of a state. The next ones are the exits: those that they refer to.
struct FrozenHeap {
    // All that is frozen hangs from these. The exits that a root leads to end at `exits_end`.
    struct Root {
        Ref object, exits_end;
    };

    u32 id = 0;
    std::vector<Root> roots;
    Heap objects;
};

// What a frozen heap is to be made of, by the ids of a state. The roots have their new ids already.
struct FreezePlan {
    std::vector<Ref> frozen, exits;
    std::vector<FrozenHeap::Root> roots;
};

// Records are told apart by their types, and arrays by the lines that made them.
inline u32 kind_of_object(const Program& program, const Object& object) {
    return program.type(object.type).is_array ? object.site << 1 | 1 : object.type << 1;
}

// `live` has the objects that may be frozen, in canonical order.
FreezePlan plan_freeze(const Program& program, const Knowledge& known, const State& state,
                       std::span<const Ref> live, u64 least_words);

class RootFinder {
public:
    // Whether the state still leads to each root of its frozen heap.
    bool finds_all(const Program& program, const State& state);

private:
    void reach(Ref ref);

    const FrozenHeap* frozen_heap_ = nullptr;
    u32 frozen_ = 0;
    std::size_t missing_ = 0;
    std::vector<u8> is_found_, is_seen_;
    std::vector<Ref> work_;
};

}  // namespace jmlcheck
