// Gives the objects of a path's events numbers that stay the same from state to state.
#pragma once

#include <unordered_map>

#include "space/canonical.hpp"

namespace jmlcheck {

class Labels {
public:
    Labels() {
        labels_[1] = 1;
        started_.push_back(1);
    }

    // Events must come in the order of the path.
    void apply(Event& event) {
        event.thread = label(event.thread);
        apply(event.subject);
        apply(event.value);
        if (event.kind == Event::Kind::start) started_.push_back(event.subject.ref);
        if (event.kind == Event::Kind::wake) event.number = actor(event.value.ref);
        event.actor = actor(event.thread);
        if (event.snapshot) apply(*event.snapshot);
    }

    // After a transition whose target the canonicaliser has just encoded.
    void carry(const Canonicaliser& canonicaliser) {
        std::unordered_map<Ref, Ref> carried;
        for (const auto& [ref, its_label] : labels_)
            if (const Ref next = canonicaliser.new_ref(ref)) carried[next] = its_label;
        labels_ = std::move(carried);
    }

    // How many threads had started before this one of the current state.
    u32 actor_of(Ref thread) { return actor(label(thread)); }

private:
    void apply(Value& value) {
        value.ref = label(value.ref);
        for (Value& slot : value.slots) apply(slot);
    }

    void apply(Snapshot& snapshot) {
        for (Value& object : snapshot.objects) apply(object);
        for (Snapshot::Actor& thread : snapshot.threads) {
            apply(thread.object);
            apply(thread.awaited);
            for (Value& lock : thread.locks) apply(lock);
            for (Snapshot::Activation& frame : thread.frames)
                for (auto& local : frame.locals) apply(local.second);
        }
    }

    Ref label(Ref ref) {
        if (!is_local(ref)) return ref;
        const auto [entry, is_new] = labels_.try_emplace(ref, next_label_);
        next_label_ += is_new;
        return entry->second;
    }

    u32 actor(Ref thread) const {
        const auto found = std::ranges::find(started_, thread);
        return found == started_.end() ? 0 : static_cast<u32>(found - started_.begin());
    }

    std::unordered_map<Ref, Ref> labels_;
    std::vector<Ref> started_;
    Ref next_label_ = 2;
};

}  // namespace jmlcheck
