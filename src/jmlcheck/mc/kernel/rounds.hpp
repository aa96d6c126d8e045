// Finds out whether the rounds of a timer alone make the states endless.
#pragma once

#include "expander.hpp"

namespace jmlcheck {

// As the runtime's Topics numbers it. The runtime then bounds the rounds.
inline constexpr u32 kEndlessRoundsTopic = 16;

// Lets this thread move from the state, and others only while it cannot. Gives whether rounds go on
// and on, and no state ever comes back.
bool has_endless_rounds(Expander& expander, const Codec& codec, Key state, u32 timer);

}  // namespace jmlcheck
