// Finds the states that the search can leave out, because another does all that they can.
//
// Two states of a generated harness may have one core, and differ only in their tags. One subsumes
// the other if none of its clients has made more calls, and if no serial order explains its history
// that does not explain the other's. docs/internals/reduction.md has the argument.
#pragma once

#include "space/canonical.hpp"

namespace jmlcheck {

using StateId = u32;

class Subsumption {
public:
    Subsumption(const Settings& settings, const Store& store)
        : orders_(settings.orders), blobs_(store.blobs) {}

    // A state that subsumes this key, or has it, and that no other subsumes. Otherwise 0.
    StateId find(Key key) const {
        StateId state = core_of(key) < first_.size() ? first_[core_of(key)] : 0;
        while (state != 0 && !subsumes(states_[state].tag, tag_of(key)))
            state = states_[state].next;
        return state;
    }

    // For the next state, whose key `find` does not know. Its transition had so many events.
    void add(Key key, StateId parent, u32 events) {
        if (core_of(key) >= first_.size()) first_.resize(core_of(key) + 1);
        StateId* link = &first_[core_of(key)];
        while (*link != 0) {
            Entry& other = states_[*link];
            if (subsumes(tag_of(key), other.tag)) *link = std::exchange(other.next, kNone);
            else link = &other.next;
        }
        *link = static_cast<StateId>(states_.size());
        states_.push_back({tag_of(key), 0, states_[parent].events + events});
    }

    bool is_subsumed(StateId state) const { return states_[state].next == kNone; }

    // No state subsumes one of a lower level, so a search by levels meets the better one first.
    u64 level(StateId state) const {
        const u32 history = StateTag(blobs_[states_[state].tag]).history;
        return u64{states_[state].events} << 32 | (orders_ != nullptr ? orders_->size(history) : 0);
    }

    std::size_t bytes() const {
        return first_.capacity() * sizeof(StateId) + states_.capacity() * sizeof(Entry);
    }

private:
    struct Entry {
        u32 tag;
        StateId next;  // with the same core
        u32 events;    // beginnings and ends of calls, on the path to it
    };

    bool subsumes(u32 tag, u32 other_tag) const {
        if (tag == other_tag) return true;
        const StateTag one(blobs_[tag]), other(blobs_[other_tag]);
        // Each byte is a count below 128, which borrows from its top bit if it is the smaller.
        constexpr Word kTops = 0x8080808080808080;
        return (((other.calls_made | kTops) - one.calls_made) & kTops) == kTops &&
               (one.history == other.history ||
                (orders_ != nullptr && orders_->includes(other.history, one.history)));
    }

    const SerialOrders* orders_;
    const BlobTable& blobs_;
    std::vector<StateId> first_;  // by core
    std::vector<Entry> states_{1};
};

}  // namespace jmlcheck
