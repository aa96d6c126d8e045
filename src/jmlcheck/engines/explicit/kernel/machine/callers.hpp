// Who made a pending call. The failures that are a caller's fault are told apart by that line.
#pragma once

#include <optional>

#include "machine/machine.hpp"

namespace jmlcheck {

inline bool is_of_caller(u32 claim) { return claim < kDeferred && (claim & kOfCaller) != 0; }

// A call does not record its frame, so this counts the frames that enter its contract. There is
// none for a check that stands alone.
inline std::optional<Site> caller_of(const Thread& thread, u32 index) {
    const u32 contract = thread.calls[index].contract;
    const auto below = std::span(thread.calls).first(index);
    auto outer = std::ranges::count(below, contract, &Call::contract);
    const auto enters = [&](const Instr& in) {
        return in.op == Op::enter && in.operand == contract;
    };
    for (std::size_t depth = 0; depth < thread.frames.size(); ++depth)
        if (std::ranges::any_of(thread.frames[depth].function->code, enters) && outer-- == 0)
            return thread.users_site(depth);
    return std::nullopt;
}

// For a call whose last entry failed.
inline Breach pending_breach(const Thread& thread, u32 index) {
    const u32 claim = thread.calls[index].failure;
    return {claim, is_of_caller(claim) ? caller_of(thread, index).value_or(0) : 0};
}

}  // namespace jmlcheck
