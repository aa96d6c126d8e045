// One path through a program, whose transitions the caller picks, and may take back.
#pragma once

#include "trace/labels.hpp"
#include "trace/replay.hpp"

namespace jmlcheck {

class Walk {
public:
    struct Option {
        Ref thread;  // its label
        Flow flow;
        bool is_spurious;
        std::vector<Event> events;
    };

    // Where the path has come to.
    struct Sight {
        std::shared_ptr<Snapshot> snapshot;
        std::vector<Option> options{};
        std::vector<Finding> violations{};
        bool has_ended = false;
    };

    explicit Walk(Context& context) : context_(context) { restart(); }

    // Gives nothing if the knowledge became stale. The walk is then at its beginning again.
    std::optional<Sight> look();
    // One of the options of the last look.
    void take(std::size_t option);
    void undo();

private:
    struct Stop {
        Hop hop;  // if the path has ended in a transition, its source
        Labels labels{};
        Flow flow = Flow::Paused;
        std::vector<Breach> breaches{};
    };

    void restart();
    Sight inspect();
    void add_violation(Sight& sight, const Candidate& candidate);

    Context& context_;
    std::unique_ptr<Space> space_;
    std::vector<Stop> stops_;
    std::vector<std::pair<u32, Stop>> next_;
};

}  // namespace jmlcheck
