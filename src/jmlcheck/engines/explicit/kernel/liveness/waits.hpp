// Tells a client's call that rightly waits for ever from a deadlock.
#pragma once

#include <set>
#include <unordered_map>

#include "space/expander.hpp"

namespace jmlcheck {

class Waits {
public:
    Waits(Context& searched, Store& store);

    // For a state whose pending calls all wait for ever, which `expander` has loaded from `key`.
    // Throws Limit::HistoryMonitor if the history monitor cannot tell.
    bool is_deadlock(Expander& expander, Key key);

    // Where calls were excused, each with whether a further call was seen to end the wait.
    std::set<std::pair<Site, bool>> excused;

private:
    enum class Answer : u8 { Returns, NeverReturns, NotYet, Unknown };
    // What a call waits for, if an earlier call has kept it.
    enum class Kept { Nothing, Lock, Permit };

    static Kept what_was_kept(const Expander& stalled);
    Answer with_further_calls(const Expander& stalled, Key key);
    Key with_clients_retired(Key key);
    Answer search(Key start, u32 history, std::size_t most_states, Kept kept = Kept::Nothing);
    bool frees_a_waiter(const Successor& successor) const;
    bool could_differ_by_argument(const Successor& successor, Kept kept) const;
    bool only_joins_the_wait(const Successor& successor) const;
    bool changes_anything(const Successor& successor) const;

    Context& searched_;
    Context context_;
    Canonicaliser canonicaliser_;
    Expander expander_;
    State scratch_;
    std::unordered_map<Key, Answer> answers_;
    u32 times_cut_short_ = 0;
};

}  // namespace jmlcheck
