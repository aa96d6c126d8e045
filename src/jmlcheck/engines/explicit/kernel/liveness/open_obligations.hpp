// Questions about what can still happen from a state. They are asked of a complete state space,
// and only when the search met something that raises them.
#pragma once

#include "space/space.hpp"

namespace jmlcheck {

// A thread, by its index in one state.
struct Position {
    StateId state;
    u32 thread;
};

inline u64 key_of(Position position) { return u64{position.state} << 32 | position.thread; }

// Where a thread of the source state is after a transition that has a target.
Position follow(const Space& space, u32 thread, const Successor& successor);

// A check of invariants was skipped because this pending call will make it at its exit.
struct DeferredInvariant {
    Position position;
    u32 depth;
};

// The failed entries that are pending in each of the states.
std::vector<Breach> failures_throughout(Space& space, std::span<const StateId> states);

// Those of the threads with a failed entry that can go round a cycle with no redo, or can never
// reach one that clears the failure. A thread at any other position is taken to be free to.
std::vector<Position> never_redone(Space& space, const std::vector<Position>& failed);

// One of these calls that can never exit without a spurious wake-up, if there is one. With
// `may_rest`, it is also a way out to have given up its locks in a state where its invariants hold.
std::optional<DeferredInvariant> first_trapped(Space& space,
                                               const std::vector<DeferredInvariant>& calls,
                                               bool may_rest = false);

// These calls at every position that they can come to before they exit.
std::vector<DeferredInvariant> while_pending(Space& space,
                                             const std::vector<DeferredInvariant>& calls);

// Whether some path runs for ever and serves every thread that is free to move again and again.
bool has_fair_cycle(Space& space);

}  // namespace jmlcheck
