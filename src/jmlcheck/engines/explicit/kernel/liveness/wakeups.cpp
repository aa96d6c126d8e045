#include "liveness/wakeups.hpp"

#include <unordered_set>

namespace jmlcheck {

std::set<Site> endless_waits(Expander& expander, const Canonicaliser& canonicaliser, Key state,
                             u32 thread) {
    // A loop that gives up after fewer wake-ups than this is searched to its end.
    constexpr u32 kEndless = 256, kMostTransitions = 64 * kEndless;
    std::set<Site> sites;
    std::unordered_set<Key> seen;
    for (u32 wakeups = 0; wakeups < kEndless;) {
        if (state == 0 || thread == kNone || !seen.insert(state).second ||
            seen.size() > kMostTransitions)
            return {};
        expander.load(std::exchange(state, 0));
        if (!expander.can_move(thread)) return {};
        const Site site = expander.source().threads[thread].users_site();
        // A timed wait can also end in other ways, which come first.
        expander.expand_only(thread, [&](const Successor& successor) {
            const bool is_spurious = expander.is_spurious(successor);
            if (state != 0 && !is_spurious) return true;
            const Ref object = successor.branch.state.threads[successor.thread].object;
            state = successor.target;
            if (state != 0) thread = canonicaliser.new_thread_index(object);
            if (is_spurious) sites.insert(site), ++wakeups;
            return !is_spurious &&
                   expander.source().threads[successor.thread].status == Thread::Status::Waiting;
        });
    }
    return sites;
}

}  // namespace jmlcheck
