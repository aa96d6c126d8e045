// The states that one pass of the search has found, numbered from 1, and how it reached each.
#pragma once

#include <map>

#include "space/expander.hpp"
#include "space/subsumption.hpp"

namespace jmlcheck {

struct Space {
    explicit Space(Context& context)
        : canonicaliser(context, store),
          expander(context, canonicaliser, store),
          context_(context),
          keeps_sleepers_(context.settings.sleep_sets) {
        if (context.settings.subsumption) subsumption.emplace(context.settings, store);
    }

    Store store;
    Canonicaliser canonicaliser;
    Expander expander;
    WordTable keys;
    Chunked<StateId> parents;  // 0 for the initial state
    std::optional<Subsumption> subsumption;

    // The states up to each of these were found while only those locations were promoted.
    std::map<StateId, Flags> promoted_until;

    // The state that has this key or stands in for it, or 0.
    StateId find(Key key) const { return subsumption ? subsumption->find(key) : keys.find(key); }
    bool is_subsumed(StateId id) const { return subsumption && subsumption->is_subsumed(id); }

    // Gives that state, and whether it is new. `events` is as for Subsumption::add.
    std::pair<StateId, bool> add(Key key, StateId parent, Sleepers asleep = 0, u32 events = 0) {
        if (subsumption) {
            if (const StateId id = subsumption->find(key)) return {id, false};
            subsumption->add(key, parent, events);
        }
        const StateId id = keys.intern(key);
        if (id <= parents.size()) return {id, false};
        parents.push_back(parent);
        if (keeps_sleepers_) sleepers_.push_back(asleep);
        return {id, true};
    }

    StateId parent(StateId id) const { return parents[id - 1]; }
    Sleepers sleepers(StateId id) const { return keeps_sleepers_ ? sleepers_[id - 1] : 0; }
    void load(StateId id) { expander.load(keys[id]); }

    // For what is asked after the search, which must keep to the limits too.
    void revisit(StateId id) {
        if (++revisits_ % 256 == 0) context_.poll();
        load(id);
    }

    std::size_t bytes() const {
        return store.bytes() + expander.bytes() + keys.bytes() + parents.bytes() +
               sleepers_.bytes() + (subsumption ? subsumption->bytes() : 0);
    }

private:
    Context& context_;
    u32 revisits_ = 0;
    bool keeps_sleepers_;
    Chunked<Sleepers> sleepers_;
};

}  // namespace jmlcheck
