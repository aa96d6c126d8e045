// The part of the search that asks what can still happen: hangs, endless loops and calls that must
// end.
#include "liveness/hangs.hpp"
#include "liveness/rounds.hpp"
#include "liveness/wakeups.hpp"
#include "search/search.hpp"

namespace jmlcheck {

// Where other threads go on for ever, only all states show that nothing else can end a guarded
// wait. Gives whether the search has more to do.
bool Search::run_guards_out() {
    Pass& pass = *pass_;
    if (!context_.known.features.has_guards || !may_hang() || context_.known.has_lessons())
        return false;
    context_.recording_output = false;
    std::optional<Stalls> so_far;  // What it takes for news need not be.
    if (is_partial() || findings_.endless_run) keep_to_explored(so_far.emplace(pass.stalls));
    std::set<StateId> states;
    for (const Trap& trap : (so_far ? *so_far : pass.stalls).find())
        for (const auto [state, thread] : guards_due(pass.space, trap))
            if (pass.space.expander.expire(pass.space.keys[state], thread)) states.insert(state);
    return explore_again(states);
}

// A thread that spins must give way in the end, though its schedule has no pre-emption left. So
// every schedule is followed until it ends, or truly hangs. Gives whether the search has more to
// do.
bool Search::leave_spin_loops() {
    Pass& pass = *pass_;
    if (!pass.frontier.is_cut() || context_.program.is_model || context_.known.has_lessons())
        return false;
    context_.recording_output = false;
    keep_to_explored(pass.stalls);
    pass.stalls.ignores_unexplored = true;
    std::set<StateId> states;
    for (const Trap& trap : pass.stalls.find())
        for (const StateId state : trap)
            if (pass.given_way.insert(state).second) states.insert(state);
    pass.stalls.ignores_unexplored = false;
    return explore_again(states);
}

bool Search::explore_again(const std::set<StateId>& states) {
    for (const StateId state : states) {
        if (is_decided_ || context_.known.is_stale()) break;
        pass_->frontier.return_to_explored(state);
        expand(state, 0);
    }
    return !states.empty();
}

// A few wake-ups are tried each time that the states have doubled.
void Search::bound_wakeups() {
    constexpr std::size_t kSample = 16;
    Pass& pass = *pass_;
    if (pass.wakeups.size() < kSample) return;
    pass.wakeups.resize(kSample);
    pass.wakeups_sampled_from = 2 * u64{pass.space.keys.size()};
    context_.recording_output = false;
    for (const auto [state, thread] : std::exchange(pass.wakeups, {})) {
        if (context_.known.is_stale()) return;
        for (const Site site :
             endless_waits(pass.side, pass.side_canonicaliser, pass.space.keys[state], thread))
            context_.known.restart_if(context_.known.endless_waits.learn_endless(site));
    }
}

void Search::keep_to_explored(Stalls& stalls) {
    stalls.is_explored = [this](StateId state) { return pass_->frontier.is_explored(state); };
}

// A hang should not have to wait for the end of a search, which may never come. A broken contract
// says more, though, and only the end can show that.
void Search::seek_hangs_early() {
    constexpr u64 kGrowth = 4, kLongRuns = 32;
    Pass& pass = *pass_;
    pass.hangs_sought_from = kGrowth * pass.space.keys.size();
    if (!may_hang() || !(pass.can_finish || is_test(context_))) return;
    // A thread that spins by itself makes a long run, and those wait at the back of the queue.
    for (u64 turn = 0; turn < kLongRuns && !is_decided_ && !context_.known.is_stale(); ++turn)
        if (const StateId state = pass.frontier.next_long_run()) explore(state);
    if (context_.known.has_lessons() || !pass.endings.empty() || !pass.failed_entries.empty())
        return;
    context_.recording_output = false;
    Stalls so_far = pass.stalls;  // What it takes for news need not be.
    keep_to_explored(so_far);
    for (const Trap& trap : so_far.find()) {
        if (is_decided_ || context_.known.is_stale()) break;
        if (!guards_due(pass.space, trap).empty()) continue;
        if (const Hang hang = hang_in(context_, pass.space, trap); hang.is_certain())
            add_candidate(hang.candidate);
    }
    confirm_candidates();
}

// Each time that the states have doubled, some of the newer half are tried.
void Search::bound_rounds() {
    constexpr u64 kFirstSought = 10'000, kTooMany = 150'000;
    constexpr StateId kSample = 24;
    Pass& pass = *pass_;
    Knowledge& known = context_.known;
    const StateId newest = pass.space.keys.size();
    if (!known.features.has_rounds || newest < std::max(kFirstSought, 2 * pass.rounds_sought_at))
        return;
    pass.rounds_sought_at = newest;
    // Each further timer that reads the clock multiplies the times that a state can hold.
    if (known.topics.is_tracked(Topic::EndlessRounds) && newest > kTooMany &&
        !context_.settings.has_client)
        known.restart_if(known.topics.learn_tracked(Topic::FewerRounds));
    // A timer that has stopped would break properties that hold of the real one.
    const Properties& properties = context_.program.properties;
    if (!properties.automata.empty() || !properties.formulas.empty()) return;
    context_.recording_output = false;
    const auto is_open = [&] {
        return !known.is_stale() && !known.topics.is_tracked(Topic::EndlessRounds);
    };
    for (StateId tried = 0; tried < kSample && is_open(); ++tried) {
        const auto age = static_cast<StateId>(mix(newest, tried) % (newest / 2));
        const Key key = pass.space.keys[newest - age];
        pass.side.load(key);
        for (auto left = static_cast<u32>(pass.side.standings().size()); left-- > 0 && is_open();)
            if (has_endless_rounds(pass.side, pass.side_canonicaliser, key, left))
                known.restart_if(known.topics.learn_tracked(Topic::EndlessRounds));
    }
}

void Search::seek_hangs() {
    Pass& pass = *pass_;
    // A saved schedule leaves out the paths that end.
    const bool must_end = pass.can_finish || is_test(context_) || schedule_ != nullptr;
    findings_.never_ends = !must_end && !pass.some_path_ends;
    for (const Trap& trap : pass.stalls.find(!must_end)) {
        if (is_decided_ || context_.known.is_stale()) break;
        for (const Breach& breach : failures_throughout(pass.space, trap))
            add_claim(trap.front(), breach);
        if (is_decided_ || context_.known.is_stale()) break;
        const Hang hang = hang_in(context_, pass.space, trap);
        if (hang.is_certain()) add_candidate(hang.candidate);
        else if (hang.is_allowed) findings_.never_ends = true;
        else findings_.awaited_clock = hang.awaits_clock;
    }
    findings_.never_ends &= candidates_.empty() && findings_.violations.empty();
}

// The bits that say which states lead to an end answer for all calls at once, with no state run
// again.
bool Search::can_every_call_exit() {
    return may_hang() && pass_->can_finish && !pass_->leaves_threads && schedule_ == nullptr &&
           pass_->stalls.find().empty();
}

void Search::answer_open_questions() {
    Pass& pass = *pass_;
    if (findings_.endless_run) return;  // some states were never explored
    if (pass.has_merged) {
        keep_to_explored(pass.stalls);
        if (may_hang()) seek_hangs();
        confirm_candidates();
        findings_.left_questions = !pass.failed_entries.empty() || !pass.endings.empty() ||
                                   !pass.deferred_invariants.empty() ||
                                   (pass.dropped > 0 && !pass.some_path_ends);
        return;
    }
    if (pass.frontier.is_cut()) keep_to_explored(pass.stalls);
    for (const auto [state, index] : never_redone(pass.space, pass.failed_entries)) {
        if (is_decided_) break;
        pass.space.load(state);
        const Thread& thread = pass.space.expander.source().threads[index];
        add_claim(state, pending_breach(thread, thread.failed_call()));
    }
    for (const Trap& trap : may_hang() ? std::vector<Trap>() : pass.stalls.find()) {
        pass.space.load(trap.front());
        if (!is_decided_ && pass.space.expander.can_call_move() &&
            context_.known.restart_if(context_.known.late_calls.learn_restless()))
            return confirm_candidates();
        if (!is_decided_) judge_stall(trap.front());
    }
    if (can_every_call_exit()) {
        pass.endings.clear();
        pass.dead_ends.clear();
    }
    for (const auto& [claim, calls] : pass.endings)
        if (const auto trapped = is_decided_ ? std::nullopt : first_trapped(pass.space, calls))
            add_candidate({.symptom = {Symptom::Kind::Claim, {claim, 0}},
                           .state = trapped->position.state,
                           .trapped = trapped->position.thread});
    if (may_hang() && !is_decided_) seek_hangs();
    confirm_candidates();
    if (is_decided_ || context_.known.is_stale()) return;
    // A client's call may rightly wait for ever. The outermost answers for the calls inside it only
    // by exiting, so the quick look at dead ends allows no rest.
    const bool may_rest = context_.settings.has_client;
    const bool may_be_trapped = (!pass.deferred_invariants.empty() || pass.has_trailed_in_call) &&
                                first_trapped(pass.space, pass.dead_ends);
    if (may_be_trapped && pass.has_trailed_in_call) {
        // An early unlock may have hidden that the call excused an invariant.
        context_.known.restart_if(context_.known.trailing.learn_trapped_call());
        return;
    }
    if (const auto deferred =
            may_be_trapped
                ? first_trapped(pass.space, while_pending(pass.space, pass.deferred_invariants),
                                may_rest)
                : std::nullopt) {
        // So far it is only known that a check could have been excused.
        context_.known.merging.learn_excuses_matter();
        if (context_.known.restart_if(context_.known.merging.has_lessons())) return;
        pass.space.load(deferred->position.state);
        findings_.unanswered_invariant =
            pass.space.expander.source().threads[deferred->position.thread].users_site();
    }
    findings_.every_path_dropped = pass.dropped > 0 && !pass.some_path_ends &&
                                   (pass.frontier.is_cut() || !has_fair_cycle(pass.space));
    findings_.never_ends &= !findings_.every_path_dropped;
}

}  // namespace jmlcheck
