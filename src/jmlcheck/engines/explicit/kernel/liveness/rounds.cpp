#include "liveness/rounds.hpp"

#include <unordered_set>

namespace jmlcheck {

bool has_endless_rounds(Expander& expander, const Canonicaliser& canonicaliser, Key state,
                        u32 timer) {
    // A loop that ends after fewer rounds than this is searched in full.
    constexpr u32 kEndless = 1024, kLongestRound = 1024;
    std::unordered_set<Key> seen;
    for (u32 rounds = 0, since_round = 0; rounds < kEndless; ++since_round) {
        if (state == 0 || timer == kNone || since_round > kLongestRound ||
            !seen.insert(state).second)
            return false;
        expander.load(std::exchange(state, 0));
        const std::vector<Thread>& threads = expander.source().threads;
        u32 mover = timer;
        for (u32 other = 0; other < threads.size() && !expander.is_free(mover); ++other)
            mover = other;
        if (!expander.is_free(mover)) return false;
        const Ref object = threads[timer].object;
        expander.expand_only(mover, [&](const Successor& successor) {
            state = successor.target;
            if (state != 0) timer = canonicaliser.new_thread_index(object);
            rounds += successor.branch.transition.rounds;
            if (successor.branch.transition.rounds > 0) since_round = 0;
            return false;
        });
    }
    return true;
}

}  // namespace jmlcheck
