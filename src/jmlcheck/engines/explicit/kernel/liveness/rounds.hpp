// Finds out whether the rounds of a timer alone make the states endless.
#pragma once

#include "space/expander.hpp"

namespace jmlcheck {

// Lets this thread move from the state, and others only while it cannot. Gives whether rounds go on
// and on, and no state ever comes back.
bool has_endless_rounds(Expander& expander, const Canonicaliser& canonicaliser, Key state,
                        u32 timer);

}  // namespace jmlcheck
