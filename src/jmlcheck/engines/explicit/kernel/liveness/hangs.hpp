// What the threads of a main or a test do in a trap, and whether that is a hang.
#pragma once

#include "liveness/open_obligations.hpp"
#include "liveness/stalls.hpp"
#include "trace/replay.hpp"

namespace jmlcheck {

// While it lives, transitions gather their events and loops if that is wanted.
class Tracing {
public:
    explicit Tracing(Context& context, bool is_wanted = true)
        : context_(context), was_tracing_(std::exchange(context.tracing, is_wanted)) {}
    Tracing(const Tracing&) = delete;
    ~Tracing() { context_.tracing = was_tracing_; }

private:
    Context& context_;
    bool was_tracing_;
};

bool is_test(const Context& context);

// Whether a traced transition does more than spin or poll in a loop that has an exit.
bool is_by_design(Context& context, const Expander& expander, const Successor& successor);

// The guarded waits that run out in the trap: the shortest of those that nothing else can end.
std::vector<Position> guards_due(Space& space, const Trap& trap);

struct Hang {
    Candidate candidate;
    bool is_allowed = false;  // by a `diverges` clause
    // Of a loop that reads the clock. The model's may stand still where a real one would end it.
    std::optional<Site> awaits_clock{};

    bool is_certain() const { return !is_allowed && !awaits_clock; }
};

Hang hang_in(Context& context, Space& space, const Trap& trap);

}  // namespace jmlcheck
