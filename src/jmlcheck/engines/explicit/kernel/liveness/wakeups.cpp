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
        if (!expander.is_free(thread)) {
            sites.insert(expander.source().threads[thread].users_site());
            ++wakeups;
        }
        expander.expand_only(thread, [&](const Successor& successor) {
            const Ref object = successor.branch.state.threads[successor.thread].object;
            state = successor.target;
            if (state != 0) thread = canonicaliser.new_thread_index(object);
            return false;
        });
    }
    return sites;
}

}  // namespace jmlcheck
