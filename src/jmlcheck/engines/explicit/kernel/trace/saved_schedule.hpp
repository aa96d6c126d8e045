// Finds the paths that do what a saved schedule says.
#pragma once

#include "space/space.hpp"

namespace jmlcheck {

struct SavedSchedule {
    // For each event of the schedule, the thread that gives it, in the order of their starts.
    std::vector<u32> actors;
    // How many of the saved events are behind after these ones, or -1 if they do not fit.
    std::function<i64(u32 position, const std::vector<Event>&)> advance;
};

// For each path, the number of every transition among those of its source. A path stops before a
// transition that ends it. There may be several, since a schedule leaves some steps out.
std::vector<std::vector<u32>> follow_schedule(Context& context, const SavedSchedule& schedule);

}  // namespace jmlcheck
