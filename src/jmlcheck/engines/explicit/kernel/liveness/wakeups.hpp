// Finds the waits whose spurious wake-ups alone make the states endless.
#pragma once

#include "space/expander.hpp"

namespace jmlcheck {

// Lets only this thread move from the state, and wakes it spuriously again and again. Gives the
// lines where it waits, if it goes on waiting and no state ever comes back.
std::set<Site> endless_waits(Expander& expander, const Canonicaliser& canonicaliser, Key state,
                             u32 thread);

}  // namespace jmlcheck
