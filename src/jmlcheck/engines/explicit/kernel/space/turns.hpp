// What it means for a schedule that one thread moves after another.
#pragma once

#include "space/space.hpp"

namespace jmlcheck {

struct Turn {
    bool switches = false;
    bool preempts = false;  // the thread before could have gone on
    bool overlaps = false;  // or it waits in the middle of a call
};

// `last` moved into the expander's source state. It is kNone if it ended there.
inline Turn turn_of(const Expander& expander, u32 last, u32 next) {
    if (last == kNone || last == next) return {};
    const Thread& thread = expander.source().threads[last];
    const Standing& standing = expander.standings()[last];
    if (thread.frames.empty()) return {};
    const Frame& top = thread.frames.back();
    if (top.function->code[top.pc].op == Op::choose_call) return {true};
    const bool preempts =
        standing.mobility == Standing::Mobility::Free && !expander.gives_way(last);
    const bool is_in_call = thread.is_calling || !thread.calls.empty();
    return {true, preempts,
            preempts || (is_in_call && standing.why != Event::Kind::blocked_in_join)};
}

// The index of the transition's thread in its target.
inline u32 mover_after(const Space& space, const Successor& successor) {
    return space.canonicaliser.new_thread_index(
        successor.branch.state.threads[successor.thread].object);
}

}  // namespace jmlcheck
