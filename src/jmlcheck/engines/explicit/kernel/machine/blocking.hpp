// Which threads of a state can move, and whom the others wait for.
#pragma once

#include "machine/rest.hpp"
#include "program/report.hpp"

namespace jmlcheck {

// For each thread, in the waits of EndlessWaits.
inline constexpr u8 kMostWakeups = 2;

struct Standing {
    enum class Mobility { Stuck, OnlySpuriously, ByNewCall, Free };
    Mobility mobility = Mobility::Free;
    Event::Kind why = Event::Kind::blocked_on_lock;
    Ref subject = 0;              // the lock, condition, thread or globals that it needs
    std::vector<u32> blockers{};  // it cannot go on until each of these threads does
    bool is_passed_over = false;  // by the scheduler
    u32 guard = 0;                // its length, if the thread could go on should that run out
};

// For a thread at a wait whose time-out only guards against a hang: a number that grows with the
// time-out. Otherwise 0.
u32 guard_of(const Thread& thread);

// Lets that time-out run out in the thread's next transition.
void run_guard_out(Thread& thread);

bool is_interrupted(const Program& program, const State& state, const Thread& thread, u32 mode);

// How many threads are in the lock's queue.
u32 queue_length(const State& state, Ref lock);

// The threads that keep this one from taking the lock now, by index.
std::vector<u32> blockers(const State& state, const Thread& thread, Ref lock, u32 mode);

// Whether a Waiting or Entering thread could have its lock now.
inline bool can_take(const State& state, const Thread& thread) {
    return blockers(state, thread, thread.lock, thread.mode).empty();
}

Standing standing_of(const Program& program, const State& state, const Thread& thread);

// Whether a thread that has just moved now yields, or waits at least until its time is up.
bool gives_way(const Program& program, const State& state, const Thread& thread);

// Threads that block each other in a cycle, by index.
std::vector<u32> blocking_cycle(const std::vector<Standing>& standings);

// The threads of a deadlock, by index: a cycle, or all that are left. Empty if there is none.
std::vector<u32> deadlocked(const State& state, const std::vector<Standing>& standings);

// The same for a state that is known to be one. A client's deadlock may be of its calls alone.
std::vector<u32> stuck_threads(const State& state, const std::vector<Standing>& standings,
                               bool has_client);

// Whether the program has ended: only daemons are alive.
bool has_ended(const State& state);

}  // namespace jmlcheck
