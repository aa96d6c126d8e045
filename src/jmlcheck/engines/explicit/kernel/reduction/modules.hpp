// The parts of a search that Python can replace or listen to. A search with none pays nothing.
#pragma once

#include <optional>

#include "program/report.hpp"

namespace jmlcheck {

class Modules {
public:
    virtual ~Modules() = default;

    bool schedules = false, ranks = false, identifies = false, listens = false;

    bool meets_states() const { return ranks || identifies || listens; }

    // Which of the snapshot's threads may move.
    virtual std::vector<bool> schedule(const Snapshot& snapshot) = 0;
    virtual void begin_pass() = 0;
    // For each new state. Gives its rank, or nothing if it counts as one that was met before.
    virtual std::optional<double> meet(u32 state, const Snapshot& snapshot) = 0;
    // The target is 0 if the path ends.
    virtual void move(u32 source, u32 target, u32 thread, int flow) = 0;
};

}  // namespace jmlcheck
