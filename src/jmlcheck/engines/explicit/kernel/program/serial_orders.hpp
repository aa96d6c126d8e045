// The serial orders that explain the results of the clients' calls so far, each call inside its own
// span. A history is a number for one such set, together with the calls that are pending.
//
// An order is where it has come to in the automaton of the serial runs, and the results of those
// pending calls that it has taken already. A history holds every order that can be had by taking
// more of them, so a history that explains less is a subset of the other.
#pragma once

#include <array>
#include <optional>

#include "program/numbers.hpp"
#include "store/blobs.hpp"

namespace jmlcheck {

// As protocol.Event describes it.
struct ClientEvent {
    explicit ClientEvent(Word word)
        : happening(static_cast<Happening>(word & 7)),
          thread(word >> 3 & 31),
          number(word >> 8 & ((1u << 28) - 1)) {}

    Happening happening;
    u32 thread, number;
};

class SerialOrders {
public:
    // An edge of the automaton, whose first node is 0. With the result kWaits it has no target.
    struct Edge {
        u32 source, thread, call, result, target;
    };
    static constexpr u32 kWaits = ~0u;

    // The results of the calls that are not `compared` count as equal. Later calls are compared.
    SerialOrders(std::vector<Edge> edges, std::vector<bool> compared);

    // The first history is 0.
    u32 advance(u32 history, Word event);
    // The thread's call ends, and any result will do.
    u32 end_anyhow(u32 history, u32 thread);

    u32 size(u32 history) const { return View(blob(history)).size; }
    bool includes(u32 history, u32 other) const;
    bool has_pending(u32 history) const { return View(blob(history)).width > 1; }
    u32 pending_call(u32 history, u32 thread) const;
    // Those that the thread's pending call can have.
    std::vector<u32> results(u32 history, u32 thread) const;
    // Whether each pending call waits for ever after some order of the others.
    bool leaves_all_waiting(u32 history) const;

    BlobTable histories;

private:
    // A node, and for each pending call 0 or one more than its result.
    using Order = std::array<u32, 1 + kMostClients>;

    using Half [[gnu::may_alias]] = u32;

    // A history's half-words: its width, its size, the pending calls, and the sorted orders.
    struct View {
        explicit View(Blob words);
        const Half* order(u32 index) const { return orders + index * width; }
        u32 column_of(u32 thread) const;

        u32 width, size;
        const Half *pending, *orders;
    };

    struct Step {
        u32 label, result, target;
    };

    Blob blob(u32 history) const { return histories[history == 0 ? first_ : history]; }
    std::span<const Step> steps(u32 node, u32 pending) const;
    bool is_compared(u32 call) const { return call >= compared_.size() || compared_[call]; }
    u32 begin(u32 history, u32 thread, u32 call);
    u32 end(u32 history, u32 thread, std::optional<u32> result);
    u32 intern(std::span<const u32> pending, std::vector<Order>& orders);

    std::vector<bool> compared_;
    std::vector<Step> steps_;
    std::vector<u32> first_step_;  // of each node
    u32 first_ = 0;
};

}  // namespace jmlcheck
