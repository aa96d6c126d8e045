#include "trace/replay.hpp"

#include <numeric>
#include <stdexcept>

#include "machine/snapshots.hpp"
#include "program/describe.hpp"
#include "space/turns.hpp"
#include "trace/labels.hpp"

namespace jmlcheck {
namespace {

constexpr i64 kMostSnapshots = 4000;

struct WentStale {};

class Replay {
public:
    // Events get snapshots from the one with this index on.
    Replay(Context& context, Space& space, i64 first_snapshot)
        : context_(context),
          space_(space),
          first_snapshot_(first_snapshot),
          was_recording_(context.recording_output),
          promoted_(context.known.conflicts.promoted()) {
        context_.tracing = true;
        context_.recording_output = false;
    }

    ~Replay() {
        context_.tracing = false;
        context_.known.conflicts.promote_also(promoted_);
        context_.first_snapshot = kNoSnapshots;
        context_.recording_output = was_recording_;
    }

    Finding run(const Candidate& candidate, const std::vector<Hop>& path) {
        const Symptom& symptom = candidate.symptom;
        if (symptom.kind == Symptom::Kind::Temporal && !is_setting_up_) {
            space_.load(1);
            const State& first = space_.expander.source();
            add({Event::Kind::valuation, first.threads[0].object, 0, first.valuation});
        }
        for (std::size_t at = 0; at + 1 < path.size(); ++at) step(path[at], path[at + 1].state);
        space_.load(candidate.state);
        if (symptom.kind == Symptom::Kind::Deadlock) add_blocked_threads();
        if (symptom.kind == Symptom::Kind::Hang) add_hanging_threads(candidate.spinners);
        if (symptom.kind == Symptom::Kind::Race) {
            add_call_of(candidate.race.first);
            add_call_of(candidate.race.second);
            add_access(candidate.race.first);
            add_access(candidate.race.second);
        }
        if (candidate.trapped != kNone) {
            const Thread& thread = space_.expander.source().threads[candidate.trapped];
            add_last({Event::Kind::fail, thread.object, thread.users_site(), symptom.breach.claim});
        }
        if (candidate.loop) go_round(*candidate.loop);
        if (candidate.in_transition)
            follow(path.back().successor, [&](const Successor& successor) {
                return successor.flow != Flow::Paused &&
                       std::ranges::count(breaches_of(successor), symptom.breach) > 0;
            });
        return {symptom, std::move(events_), preemptions_, false,
                overlaps_ ? std::nullopt : std::optional(true)};
    }

private:
    // Under symmetry, threads may have changed places in one round. The loop is as many rounds as
    // it takes for them to come back.
    void go_round(const std::vector<Hop>& loop) {
        std::map<std::vector<u32>, std::ptrdiff_t> begins;
        for (;;) {
            if (!loop.empty()) space_.load(loop[0].state);
            const auto [begin, is_new] = begins.try_emplace(thread_order(), std::ssize(events_));
            if (!is_new) {
                events_.insert(events_.begin() + begin->second, Event{Event::Kind::loop});
                return;
            }
            for (std::size_t at = 0; at < loop.size(); ++at)
                step(loop[at], loop[(at + 1) % loop.size()].state);
        }
    }

    // The indices of the loaded state's threads, oldest first.
    std::vector<u32> thread_order() {
        const std::vector<Thread>& threads = space_.expander.source().threads;
        std::vector<u32> order(threads.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {},
                                 [&](u32 at) { return labels_.actor_of(threads[at].object); });
        return order;
    }

    template <class Matches>
    void follow(u32 wanted, Matches matches) {
        bool found = false;
        u32 number = 0;
        context_.first_snapshot = first_snapshot_ - std::ssize(events_) - context_.program.is_model;
        space_.expander.expand([&](const Successor& successor) {
            found = (number++ == wanted || wanted == kNone) && matches(successor);
            if (!found) return true;
            const Turn turn = turn_of(space_.expander, last_, successor.thread);
            preemptions_ += turn.preempts;
            overlaps_ |= turn.overlaps;
            if (context_.program.is_model && !std::exchange(is_setting_up_, false))
                add({Event::Kind::transition,
                     successor.branch.state.threads[successor.thread].object});
            for (const Event& event : successor.branch.transition.events) add(event);
            if (successor.flow != Flow::Paused) return false;
            labels_.carry(space_.canonicaliser);
            last_ = mover_after(space_, successor);
            return false;
        });
        if (context_.known.is_stale()) throw WentStale{};
        if (!found) throw std::logic_error("a counterexample did not replay");
    }

    void step(const Hop& from, StateId to) {
        const auto then = space_.promoted_until.lower_bound(to);
        context_.known.conflicts.promote_only(then == space_.promoted_until.end() ? promoted_
                                                                                  : then->second);
        space_.load(from.state);
        follow(from.successor, [&](const Successor& successor) {
            return successor.flow == Flow::Paused && successor.target == space_.keys[to];
        });
        context_.known.conflicts.promote_also(promoted_);
    }

    void add_blocked_threads() {
        for (const u32 index : stuck_threads(space_.expander.source(), space_.expander.standings(),
                                             context_.settings.has_client))
            add_blocked(index);
    }

    void add_hanging_threads(const std::map<u32, Site>& spinners) {
        drop_further_rounds();
        const std::vector<Thread>& threads = space_.expander.source().threads;
        const std::vector<u32> order = thread_order();
        for (const u32 index : order)
            if (spinners.contains(index))
                add_last({Event::Kind::hangs, threads[index].object, spinners.at(index)});
        for (const u32 index : order)
            if (!spinners.contains(index) && threads[index].status != Thread::Status::Ended)
                add_blocked(index);
    }

    // A thread that nobody can interrupt goes round thousands of times in one transition.
    void drop_further_rounds() {
        constexpr std::size_t kLongestRound = 256;
        const auto gist = [&](std::size_t at) {
            return std::tie(events_[at].kind, events_[at].thread, events_[at].site);
        };
        std::size_t kept = events_.size();
        for (std::size_t round = 1; round <= std::min(kLongestRound, events_.size()); ++round) {
            std::size_t end = events_.size();
            while (end > round && gist(end - 1) == gist(end - 1 - round)) --end;
            if (events_.size() - end > kLongestRound) kept = std::min(kept, end + round);
        }
        events_.resize(kept);
    }

    void add_blocked(u32 index) {
        const State& state = space_.expander.source();
        const Standing& standing = space_.expander.standings()[index];
        const Thread& thread = state.threads[index];
        for (const Hold& hold : thread.holds)
            if (thread.has(hold) && !hold.initialising)
                add({Event::Kind::holds, thread.object, 0, 0, shallow(hold.lock)});
        if (standing.mobility == Standing::Mobility::Free || standing.subject == 0) {
            const bool is_guarded = standing.why == Event::Kind::blocked_on_guard;
            return add_last({is_guarded ? standing.why : Event::Kind::spins, thread.object,
                             thread.users_site()});
        }
        const Ref subject =
            standing.why == Event::Kind::blocked_in_wait ? thread.condition : standing.subject;
        const Ref holder =
            standing.blockers.empty() ? 0 : state.threads[standing.blockers[0]].object;
        add_last({standing.why, thread.object, thread.users_site(), 0, shallow(subject),
                  shallow(holder)});
    }

    // No state lies between the choice of a call and its first access.
    void add_call_of(const NextAccess& access) {
        constexpr i64 kIsAboutToBegin = 2;
        if (access.call == 0) return;
        add({Event::Kind::history, space_.expander.source().threads[access.thread].object, 0,
             kIsAboutToBegin, Value::null(), {.number = as_long(access.call)}});
    }

    void add_access(const NextAccess& access) {
        add_last({access.is_write ? Event::Kind::about_to_write : Event::Kind::about_to_read,
                  space_.expander.source().threads[access.thread].object, access.site, access.slot,
                  shallow(access.object)});
    }

    Value shallow(Ref ref) const {
        return describe(context_.program, space_.expander.source(), ref, 0);
    }

    // An event of the last state itself.
    void add_last(Event event) {
        if (first_snapshot_ != kNoSnapshots)
            event.snapshot = snapshot_of(context_, space_.expander.source(), kNone);
        add(std::move(event));
    }

    void add(Event event) {
        labels_.apply(event);
        events_.push_back(std::move(event));
    }

    Context& context_;
    Space& space_;
    i64 first_snapshot_;
    bool was_recording_;
    Flags promoted_;
    std::vector<Event> events_;
    Labels labels_;
    u32 last_ = kNone, preemptions_ = 0;
    bool overlaps_ = false;
    bool is_setting_up_ = context_.program.has_set_up;
};

}  // namespace

std::vector<Hop> path_to(const Space& space, StateId state) {
    std::vector<Hop> path;
    for (; state != 0; state = space.parent(state)) path.push_back({state});
    std::ranges::reverse(path);
    return path;
}

std::optional<Finding> replay(Context& context, Space& space, const Candidate& candidate,
                              const std::vector<Hop>& path) try {
    Finding finding = Replay(context, space, kNoSnapshots).run(candidate, path);
    if (!context.settings.snapshots) return finding;
    // Only now is it known where the last part of the trace begins.
    i64 first = static_cast<i64>(finding.trace.size());
    for (i64 snapshots = 0; first > 0 && snapshots < kMostSnapshots;)
        snapshots += has_snapshot(finding.trace[static_cast<std::size_t>(--first)].kind);
    return Replay(context, space, first).run(candidate, path);
} catch (const WentStale&) {
    return std::nullopt;
}

}  // namespace jmlcheck
