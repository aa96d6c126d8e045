// Finds what keeps growing in a search that a limit has ended.
#pragma once

#include "liveness/stalls.hpp"

namespace jmlcheck {

struct Growth {
    enum class Kind { Variable, Field, Objects, Threads, Frames };
    Kind kind = Kind::Threads;
    u32 owner = 0, slot = 0;  // a function and its register, or a type and its field
    // The field outside the library that leads to it, if it lies inside a library's object.
    u32 holder = kNone, holder_slot = 0;

    auto operator<=>(const Growth&) const = default;
};

struct Growths {
    std::vector<std::pair<Growth, i64>> values;  // the latest of each
    bool is_by_wakeups = false;                  // spurious ones keep coming as it grows
};

// All that moves one way along the path to a deep state. It explains, and decides nothing.
Growths growths_in(const Program& program, Space& space, const Stalls& stalls);

}  // namespace jmlcheck
