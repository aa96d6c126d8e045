// Looks for a smaller way to a violation that a search has found.
#pragma once

#include "trace/replay.hpp"

namespace jmlcheck {

// Replaces each finding by the one with the fewest client threads, calls, large arguments and
// pre-emptions, in that order, and settles whether it fails serially. The budget counts work and
// not time, so that the answer is always the same. `watch` may throw Limit::Interrupt.
void shrink(Context& searched, std::vector<Finding>& findings, const std::function<void()>& watch);

}  // namespace jmlcheck
