// When a client's next call may begin, and when a thread has done all that it can for now.
#pragma once

#include "program/state.hpp"

namespace jmlcheck {

// In place of a history, in the searches that ask what could end a wait. There a path ends when a
// call that was pending returns. With a burst, one further call is made many times over.
inline constexpr u32 kWithFurtherCalls = kNone, kWithBurst = kNone - 1, kWithoutCalls = kNone - 2;

// AnyTime too if it does not stand at the choice of a call.
When awaited_turn(const Thread& thread);

inline bool awaits_turn(const Thread& thread) { return awaited_turn(thread) != When::AnyTime; }

// Whether it is a client whose calls the kernel counts, and stands at the choice of its next. It
// may make that call or never move again, so nothing can count on it.
inline bool is_idle_client(const Thread& thread) {
    if (thread.calls_allowed == 0 || thread.is_calling || thread.frames.empty()) return false;
    return thread.frames.back().function->code[thread.frames.back().pc].op == Op::choose_call;
}

bool has_turn(const Program& program, const State& state, const Thread& thread);

// Whether it has ended, is blocked, or only lets time pass.
bool is_at_rest(const Program& program, const State& state, const Thread& thread);

}  // namespace jmlcheck
