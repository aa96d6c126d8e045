// Which kinds of object a program's threads have in common.
#pragma once

#include <set>

#include "space/space.hpp"

namespace jmlcheck {

// The types of the objects that two live threads can reach, and of those threads' own objects. It
// only informs a note, so of a large space it looks at an even sample.
std::set<u32> shared_types(const Program& program, Space& space);

}  // namespace jmlcheck
