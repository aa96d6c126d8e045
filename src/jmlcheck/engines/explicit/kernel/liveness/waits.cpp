#include "liveness/waits.hpp"

#include <deque>
#include <unordered_set>

namespace jmlcheck {
namespace {

constexpr std::size_t kMostStates = 2048, kLeastStates = 64;
constexpr u32 kLongestPath = 128;

bool takes_permits(const Thread& thread) {
    return std::ranges::any_of(thread.frames, [](const Frame& frame) {
        return (frame.function->flags & Function::TakesPermits) != 0;
    });
}

}  // namespace

// A counter can make the search for further calls endless, but is no reason to hope that one of
// them gives a lock or a permit back.
Waits::Kept Waits::what_was_kept(const Expander& stalled) {
    const std::vector<Thread>& threads = stalled.source().threads;
    const auto is_idle = [&](u32 index) {
        return threads[index].status == Thread::Status::Ended || awaits_turn(threads[index]);
    };
    Kept kept = Kept::Nothing;
    for (u32 index = 0; index < threads.size(); ++index) {
        const Standing& standing = stalled.standings()[index];
        if (!threads[index].is_calling || standing.mobility == Standing::Mobility::Free) continue;
        if (takes_permits(threads[index])) return Kept::Permit;
        if (standing.why == Event::Kind::blocked_on_lock &&
            std::ranges::any_of(standing.blockers, is_idle))
            kept = Kept::Lock;
    }
    return kept;
}

Waits::Waits(Context& searched, Store& store)
    : searched_(searched),
      context_{searched.program, searched.settings, searched.known},
      canonicaliser_(context_, store),
      expander_(context_, canonicaliser_, store) {
    Settings& settings = context_.settings;
    settings.parameters = settings.parameters_without_clauses;
    settings.runs_to_rest = settings.stops_at_rest = true;
    settings.ample_sets = settings.sleep_sets = settings.heap_summaries = false;
    settings.modules = nullptr;
    settings.delays_calls = false;
    context_.poll = [this] { searched_.poll(); };
}

bool Waits::is_deadlock(Expander& expander, Key key) {
    const std::vector<Thread>& threads = expander.source().threads;
    const Wait wait{searched_.ask_history_monitor(expander.source().history, 0)};
    if (wait == Wait::Ignored) return false;
    if (wait == Wait::Never) return true;
    bool may_diverge = true;
    for (u32 index = 0; index < threads.size(); ++index) {
        if (!threads[index].is_calling) continue;
        const bool may_be_in_line =
            threads[index].status == Thread::Status::Waiting || takes_permits(threads[index]);
        if (wait == Wait::HeldUp && !may_be_in_line) return true;
        if (expander.should_go_on(index)) return true;
        may_diverge &= threads[index].may_diverge();
    }
    // If a wake-up for no reason lets a call return, only its signal is missing.
    if (wait != Wait::Serial && search(key, kWithoutCalls, kMostStates) == Answer::Returns)
        return true;
    const Answer answer = may_diverge ? Answer::Unknown : with_further_calls(expander, key);
    if (answer == Answer::NeverReturns) return !context_.known.is_stale();
    for (const Thread& thread : threads)
        if (thread.is_calling) excused.insert({thread.users_site(), answer == Answer::Returns});
    return false;
}

Waits::Answer Waits::with_further_calls(const Expander& stalled, Key key) {
    Knowledge& known = context_.known;
    const bool is_polling =
        std::ranges::count(stalled.standings(), Standing::Mobility::Free, &Standing::mobility) > 0;
    const Kept kept = what_was_kept(stalled);
    // Only its holder can give a lock back.
    if (known.topics.is_tracked(Topic::OutsideCalls) ||
        (kept != Kept::Lock && known.topics.is_tracked(Topic::OutsideSignals)) ||
        (is_polling &&
         (known.topics.is_tracked(Topic::OutsideValues) || known.topics.is_tracked(Topic::Clock))))
        return Answer::Unknown;
    // From now on, the clients' threads stand by when they have made their calls.
    known.restart_if(known.topics.learn_tracked(Topic::FurtherCalls));
    if (known.is_stale()) return Answer::Unknown;
    const bool was_kept = kept != Kept::Nothing;
    // Searches that are cut short get shorter, since each such state would pay for one.
    const std::size_t most =
        was_kept ? kMostStates
                 : std::max(kMostStates >> std::min(times_cut_short_, 8u), kLeastStates);
    const Answer answer = search(key, kWithFurtherCalls, most, kept);
    if (answer != Answer::NotYet || !was_kept) return answer;
    const Answer after_burst =
        kept == Kept::Permit ? search(key, kWithBurst, kMostStates, kept) : answer;
    return after_burst == Answer::NotYet ? Answer::NeverReturns : after_burst;
}

// The idle clients leave their loops, and stand by for further calls.
Key Waits::with_clients_retired(Key key) {
    for (;;) {
        expander_.load(key);
        const std::vector<Thread>& threads = expander_.source().threads;
        const auto idle = std::ranges::find_if(threads, is_idle_client);
        if (idle == threads.end() || context_.known.is_stale()) return key;
        expander_.expand_only(static_cast<u32>(idle - threads.begin()), [&](const Successor& each) {
            key = each.target;
            return false;
        });
    }
}

// Breadth first, since one call is usually enough.
Waits::Answer Waits::search(Key start, u32 history, std::size_t most_states, Kept kept) {
    canonicaliser_.decode(start, scratch_);
    scratch_.history = history;
    for (Thread& thread : scratch_.threads) thread.calls_made = 0;
    const Key first = canonicaliser_.encode(scratch_);
    if (const auto known = answers_.find(first); known != answers_.end()) return known->second;

    context_.settings.spurious_wakeups = history == kWithoutCalls;
    const Key retired = with_clients_retired(first);
    std::unordered_set<Key> seen{retired};
    bool returns = false, is_doubtful = false, has_called = history == kWithoutCalls;
    bool may_need_argument = false;
    // A burst is one long path.
    const u32 longest = history == kWithBurst ? kNone : kLongestPath;
    std::deque<std::pair<Key, u32>> work{{retired, 0}};
    std::pair<Key, u32> current;
    // Most waits end in the first state in which a further call has woken a waiter.
    constexpr u32 kShortcuts = 4;
    u32 shortcuts = history == kWithoutCalls ? 0 : kShortcuts;
    bool has_shortcut = false;
    const auto visit = [&](const Successor& successor) {
        const Transition& transition = successor.branch.transition;
        const bool is_waiter = expander_.source().threads[successor.thread].is_calling;
        has_called |= transition.chose_call;
        returns = successor.flow == Flow::Halted;
        if (successor.flow != Flow::Paused) {
            is_doubtful |= is_waiter || successor.flow != Flow::Rejected;
        } else if (!only_joins_the_wait(successor)) {
            may_need_argument |= could_differ_by_argument(successor, kept);
            if (!seen.insert(successor.target).second) {
                // A thread that spins never rests, and so keeps all further calls out.
                is_doubtful |= !is_waiter && history == kWithFurtherCalls && transition.spins > 0;
            } else if (shortcuts > 0 && !is_waiter && frees_a_waiter(successor)) {
                --shortcuts;
                has_shortcut = true;
                work.push_front(current);
                work.emplace_front(successor.target, current.second + 1);
            } else {
                work.emplace_back(successor.target, current.second + 1);
            }
        }
        return !returns && !has_shortcut;
    };
    while (!work.empty() && !returns && !is_doubtful && seen.size() <= most_states &&
           work.front().second < longest) {
        context_.poll();
        current = work.front();
        work.pop_front();
        has_shortcut = false;
        try {
            expander_.load(current.first);
            const std::vector<Thread>& threads = expander_.source().threads;
            for (const bool are_waiters : {true, false}) {
                for (u32 index = 0; index < threads.size(); ++index) {
                    const bool is_useless = kept == Kept::Lock && awaits_turn(threads[index]) &&
                                            threads[index].holds.empty();
                    if (threads[index].is_calling == are_waiters && expander_.can_move(index) &&
                        !is_useless && !returns && !has_shortcut && !context_.known.is_stale())
                        expander_.expand_only(index, visit);
                }
            }
        } catch (const Refusal&) {
            is_doubtful = true;
        }
        if (context_.known.is_stale()) return Answer::Unknown;
    }
    is_doubtful |= may_need_argument;
    times_cut_short_ += !returns && (is_doubtful || !work.empty());
    return answers_[first] = returns                      ? Answer::Returns
                             : is_doubtful || !has_called ? Answer::Unknown
                             : work.empty()               ? Answer::NeverReturns
                                                          : Answer::NotYet;
}

bool Waits::frees_a_waiter(const Successor& successor) const {
    const State& after = successor.branch.state;
    for (u32 index = 0; index < expander_.source().threads.size(); ++index)
        if (after.threads[index].is_calling && !expander_.is_free(index) &&
            standing_of(context_.program, after, after.threads[index]).mobility ==
                Standing::Mobility::Free)
            return true;
    return false;
}

// Whether this further call might have ended the wait with a value that its pools lack.
bool Waits::could_differ_by_argument(const Successor& successor, Kept kept) const {
    const u32 call = successor.branch.transition.further_call;
    const State& after = successor.branch.state;
    if (call == kNone || !awaits_turn(after.threads[successor.thread]) ||
        after.threads.size() != expander_.source().threads.size())
        return false;
    const u32 openness = context_.settings.openness.at(call);
    return openness == Keyed ||
           (openness == Open && kept == Kept::Nothing && changes_anything(successor));
}

// Whether a further call has changed nothing, and now waits or polls too. There is no end of those.
bool Waits::only_joins_the_wait(const Successor& successor) const {
    const Thread& mover = successor.branch.state.threads[successor.thread];
    const Transition& transition = successor.branch.transition;
    const auto is_held = [&](const Hold& each) { return mover.has(each); };
    return transition.chose_call && !awaits_turn(mover) && mover.status != Thread::Status::Ended &&
           (transition.spins > 0 || is_at_rest(context_.program, successor.branch.state, mover)) &&
           std::ranges::none_of(mover.holds, is_held) &&
           expander_.source().threads[successor.thread].holds.empty() &&
           !changes_anything(successor);
}

// Apart from its own thread.
bool Waits::changes_anything(const Successor& successor) const {
    const State &before = expander_.source(), &after = successor.branch.state;
    if (after.threads.size() != before.threads.size() ||
        after.overlays.size() != before.overlays.size() || after.history != before.history)
        return true;
    for (u32 index = 0; index < before.threads.size(); ++index)
        if (index != successor.thread &&
            before.threads[index].status != after.threads[index].status)
            return true;
    for (Ref ref = 1; ref < before.heap.end(); ++ref) {
        if (after.heap.is_as_settled(ref) || ref == before.threads[successor.thread].object)
            continue;
        const Object &old = before.heap[ref], &now = after.heap[ref];
        if (old.size != now.size || !std::equal(old.slots(), old.slots() + old.size, now.slots()))
            return true;
    }
    return false;
}

}  // namespace jmlcheck
