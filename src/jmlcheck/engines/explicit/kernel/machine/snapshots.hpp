// Pictures of states, for a reader who steps through a trace.
#pragma once

#include <memory>

#include "machine/blocking.hpp"
#include "reduction/context.hpp"

namespace jmlcheck {

inline bool has_snapshot(Event::Kind kind) {
    using enum Event::Kind;
    return kind != check_read && kind != final_read && kind != show && kind != label &&
           kind != called_from && kind != statement && kind != holds && kind != transition &&
           kind != valuation && kind != loop;
}

// `running` is the index of a thread that is in the middle of an instruction, or kNone.
std::shared_ptr<Snapshot> snapshot_of(const Context& context, const State& state, u32 running);

// With nothing left out, and the threads in their order.
std::shared_ptr<Snapshot> whole_snapshot_of(const Context& context, const State& state,
                                            const std::vector<Standing>& standings);

}  // namespace jmlcheck
