// Whether the clients that are between calls can stand in for each other.
#pragma once

#include "program/state.hpp"

namespace jmlcheck {

// Whether no call has left a trace of which of them made it: each holds no lock, has a Thread
// object as it was made, and is known to nothing else. The state must hold no garbage.
bool are_idle_clients_anonymous(const Program& program, const State& state);

// For two threads of such a state: whether both are idle clients, and would do the same.
bool are_twins(const Thread& one, const Thread& other);

}  // namespace jmlcheck
