#include "search/search.hpp"

#include "liveness/rounds.hpp"
#include "machine/callers.hpp"
#include "machine/snapshots.hpp"
#include "space/endings.hpp"
#include "space/shared_types.hpp"

namespace jmlcheck {
namespace {

constexpr u64 kStatesAfterRace = 1'000'000;
constexpr u64 kWorkOfAPoll = 6, kStepsOfAWork = 128;
constexpr u64 kFirstRunsSought = 500, kRunsSoughtEvery = 8;  // times as many states
// The canonicaliser needs two bits, and limits are not polled at each id.
constexpr u32 kMaxIds = 15u << 26;

}  // namespace

Search::Search(Context& context, std::function<void(const Figures&)> watch,
               const SavedSchedule* schedule)
    : context_(context), watch_(std::move(watch)), schedule_(schedule) {
    context_.poll = [this] { poll(); };
    context_.known.merging.set(context_.settings.merging);
    context_.known.whole_operations.set(context_.settings.atomic_operations);
    // The saved path may have stopped wherever a transition can.
    if (schedule != nullptr) context_.known.merging.mind_ages();
    if (context_.settings.bounds_preemptions())
        std::ignore = context_.known.topics.learn_tracked(Topic::Preemptions);
}

Findings Search::run() {
    try {
        run_passes();
    } catch (const Limit limit) {
        findings_.limit = limit;
    } catch (const std::bad_alloc&) {
        findings_.limit = Limit::Memory;
    } catch (Refusal& refusal) {
        findings_.refusal = std::move(refusal);
    }
    findings_.figures = figures();
    if (const Limit limit = findings_.limit;
        (limit == Limit::Seconds || limit == Limit::States || limit == Limit::Memory) &&
        !context_.known.is_stale() && !context_.program.is_model && !context_.settings.has_client)
        findings_.growths = growths_in(context_.program, pass_->space, pass_->stalls);
    findings_.waits.assign(pass_->waits.excused.begin(), pass_->waits.excused.end());
    const Flags& endless_waits = context_.known.endless_waits.sites();
    for (Site site = 0; site < endless_waits.end(); ++site)
        if (endless_waits.has(site)) findings_.endless_waits.push_back(site);
    // What is yet to be learnt would add schedules.
    if (!context_.known.has_lessons() && !context_.known.is_stale())
        findings_.preemptions_covered = pass_->frontier.preemptions_covered();
    if (!findings_.endless_run) findings_.endless_run = pass_->space.expander.endless_site();
    return std::move(findings_);
}

void Search::run_passes() try {
    while (!run_pass()) continue;
    if (!is_decided_ && !context_.settings.has_client && !context_.program.is_model)
        findings_.shared_types = shared_types(context_.program, pass_->space);
} catch (const Limit) {
    confirm_candidates();
    throw;
}

// Returns false if something was learnt, and another pass is needed.
bool Search::run_pass() {
    context_.known.begin_pass();
    // The runtime holds a timer back by a guard.
    context_.known.features.has_guards |= context_.known.topics.is_tracked(Topic::EndlessRounds);
    context_.output.clear();
    findings_.edges.clear();
    findings_.unanswered_invariant.reset();
    findings_.awaited_clock.reset();
    findings_.never_ends = false;
    states_since_race_ = 0;
    context_.recording_output = context_.settings.collect_output;
    pass_.reset();
    pass_ = std::make_unique<Pass>(context_);
    Space& space = pass_->space;
    space.add(space.canonicaliser.encode(Machine::initial_state(context_)), 0);
    if (context_.known.is_stale()) return false;
    if (Modules* modules = context_.settings.modules) {
        modules->begin_pass();
        if (!context_.program.has_set_up) meet(1);
    }
    if (schedule_ != nullptr) lay_scheduled_paths();
    if (is_decided_ || context_.known.is_stale()) return is_decided_;
    while (explore_next() || leave_spin_loops() || run_guards_out()) {
        if (!is_decided_) bound_wakeups();
        if (!is_decided_) bound_rounds();
        if (space.keys.size() >= pass_->hangs_sought_from) seek_hangs_early();
        // A broken property should not have to wait for the end of a search, which may never come.
        if (space.keys.size() >=
            kRunsSoughtEvery * std::max(pass_->runs_sought_at, kFirstRunsSought))
            check_runs(false);
        if (is_decided_) return true;
        if (is_restart_due()) return false;
    }
    if (context_.known.has_lessons()) return false;
    context_.known.restart_if(context_.known.optimistic_reads.learn_from_complete_pass());
    if (context_.known.is_stale()) return false;
    context_.recording_output = false;
    check_runs(!findings_.endless_run && schedule_ == nullptr);
    if (!is_decided_ && !context_.known.is_stale()) answer_open_questions();
    if (!is_decided_ && !context_.known.is_stale() && !findings_.endless_run)
        context_.known.restart_if(context_.known.unread_failures.learn_from_complete_pass());
    return !context_.known.is_stale();
}

// Puts the saved schedule's paths into the space, and explores the last state of each.
void Search::lay_scheduled_paths() {
    Space& space = pass_->space;
    pass_->frontier.forget_first();
    for (const std::vector<u32>& path : follow_schedule(context_, *schedule_)) {
        if (is_decided_ || context_.known.is_stale()) return;
        StateId state = 1;
        for (u32 before : path) {
            space.load(state);
            for (u32 thread = 0; thread < space.expander.standings().size(); ++thread)
                if (space.expander.standings()[thread].guard != 0)
                    space.expander.expire(space.keys[state], thread);
            space.load(state);
            space.expander.expand([&](const Successor& successor) {
                if (before-- > 0) return true;
                state = space.add(successor.target, state).first;
                return false;
            });
        }
        check_runs(false);
        if (!is_decided_ && !context_.known.is_stale()) explore(state);
    }
}

// Waiting a little for more lessons is cheaper than a restart for each.
bool Search::is_restart_due() {
    const u64 states = pass_->space.keys.size();
    if (context_.settings.dead_fields && states >= context_.settings.clears_from &&
        !std::exchange(pass_->has_sought_dead_fields, true))
        context_.known.restart_if(context_.known.dead_fields.clear_unread());
    if (context_.known.is_stale()) return true;
    if (!context_.known.has_lessons()) return false;
    if (pass_->restart_at == 0) pass_->restart_at = states + states / 4 + 500;
    return states >= pass_->restart_at;
}

// Gives false if no state is left.
bool Search::explore_next() {
    // What these gather is not kept by workers.
    const bool may_batch = !context_.settings.collect_output && !context_.settings.heap_summaries &&
                           context_.settings.modules == nullptr;
    if (may_batch) pass_->frontier.next_batch(batch_);
    if (!batch_.empty()) {
        explore_batch();
        return true;
    }
    const StateId state = pass_->frontier.next();
    if (state != 0) explore(state);
    return state != 0;
}

void Search::explore_batch() {
    // A narrow stretch of the space is over before another thread has woken.
    constexpr std::size_t kLeastWorthSharing = 24, kAhead = 4;
    Pass& pass = *pass_;
    const bool is_shared =
        batch_.size() >= kLeastWorthSharing || context_.settings.batches_from == 0;
    if (is_shared && !pass.workers)
        pass.workers = std::make_unique<Workers>(
            context_, pass.space, [this](const Race& race) { return !needs_report(race); });
    if (is_shared) pass.workers->expand(batch_);
    const auto findings = [&](std::size_t index) {
        return is_shared && index < batch_.size() ? pass.workers->findings(index) : std::nullopt;
    };
    for (std::size_t index = 0; index < batch_.size() && !is_decided_ && !context_.known.is_stale();
         ++index) {
        if (const auto later = findings(index + kAhead))
            for (const Move& move : later->moves)
                if (move.stored_as == 0) pass.space.keys.prefetch(move.target);
        if (const auto found = findings(index)) {
            for (const Move& move : found->moves) commit(batch_[index], move);
            end_state(batch_[index], found->questions);
        } else {
            explore(batch_[index]);
        }
    }
}

void Search::explore(StateId state) {
    expand(state, pass_->frontier.is_chosen_by_heuristic() ? 0 : pass_->space.sleepers(state));
    while (!is_decided_ && !context_.known.is_stale() && promote_at_once()) expand(state, 0);
}

// The pass no longer proves anything. But it is at the conflict now, so it shows the race and what
// that breaks, where a new pass would have to come all this way again.
bool Search::promote_at_once() {
    Conflicts& conflicts = context_.known.conflicts;
    if (!conflicts.has_unused_promotions()) return false;
    pass_->space.promoted_until.try_emplace(pass_->space.keys.size(), conflicts.promoted());
    conflicts.use_promotions();
    return true;
}

void Search::expand(StateId state, Sleepers asleep) {
    Pass& pass = *pass_;
    pass.space.load(state);
    judge_ending(state);

    const bool is_first_visit = pass.frontier.is_first_visit();
    context_.recording_output = context_.settings.collect_output && is_first_visit;
    pass.scan.begin();
    questions_.clear();
    if (!is_decided_ && !context_.known.is_stale() &&
        pass.space.expander.expand([&](const Successor& each) { return record(state, each); },
                                   asleep)) {
        context_.footprint.find_conflicts(context_.known);
        context_.footprint.for_each_race([&](const Race& race) { add_race(state, race); });
        if (is_first_visit) pass.scan.ask(questions_);
    }
    end_state(state, questions_);
    confirm_candidates();
}

// For the loaded state: whether the program has ended there, or is deadlocked.
void Search::judge_ending(StateId state) {
    const State& source = pass_->space.expander.source();
    const Ending ending = ending_of(pass_->space.expander, context_.settings.has_client);
    if (ending == Ending::Stall) return judge_stall(state);
    if (ending == Ending::None || source.breaks_assumption()) return;
    const bool is_deadlock = ending == Ending::Deadlock;
    pass_->some_path_ends = true;
    pass_->can_finish |= !is_deadlock;
    if (may_hang()) pass_->stalls.goes_on(state);
    const auto is_alive = [](const Thread& each) { return each.status != Thread::Status::Ended; };
    pass_->leaves_threads |= std::ranges::any_of(source.threads, is_alive);
    if (is_deadlock
            ? context_.settings.all_violations
            : !context_.settings.has_client && std::ranges::any_of(source.threads, is_alive))
        context_.known.restart_if(context_.known.deferred_entries.learn_any_could_be_noticed());
    for (const Breach& breach : pending_failures(source)) add_claim(state, breach);
    if (is_deadlock) add_deadlock(state);
}

// For the loaded state, whose pending calls all wait for ever.
void Search::judge_stall(StateId state) {
    const State& source = pass_->space.expander.source();
    if (source.breaks_assumption()) {
        if (context_.settings.keeps_edges) findings_.edges.push_back({core(state), 0, 0, 0});
        return;
    }
    pass_->some_path_ends = true;
    for (const Breach& breach : pending_failures(source)) add_claim(state, breach);
    Space& space = pass_->space;
    if (!context_.known.is_stale() && pass_->waits.is_deadlock(space.expander, space.keys[state]))
        add_deadlock(state);
}

// Gives whether the expansion should go on.
bool Search::record(StateId state, const Successor& successor) {
    Pass& pass = *pass_;
    // Such a transition is run only to learn what it conflicts with.
    const bool is_beyond = pass.frontier.is_beyond_bound(successor), went_further = goes_further_;
    if (is_beyond && successor.flow != Flow::Paused) return true;
    if (const StateId target = commit(state, pass.scan.move_of(successor))) {
        if (is_beyond) goes_further_ = went_further;
        pass.frontier.offer(successor, target);
        if (std::exchange(is_endless_, false))
            findings_.endless_run = successor.branch.state.threads[successor.thread].users_site();
        return true;
    }
    if (successor.flow == Flow::Rejected) return true;
    // Any other thread's failed entry would be reported here.
    if (successor.flow != Flow::Violation || context_.settings.all_violations)
        context_.known.restart_if(context_.known.deferred_entries.learn_any_could_be_noticed());
    pass.dropped +=
        successor.flow == Flow::Dropped && (pass.frontier.is_first_visit() || pass.dropped == 0);
    pass.can_finish |= successor.flow == Flow::Halted;
    pass.some_path_ends |= successor.flow != Flow::Dropped;
    for (const Breach& breach : breaches_of(successor))
        if (!is_decided_ || !is_deferred(breach.claim)) add_claim(state, breach, true);
    return !is_decided_;
}

// Puts the move into the space, and gives its target, or 0.
StateId Search::commit(StateId state, const Move& move) {
    Pass& pass = *pass_;
    const bool is_first_visit = pass.frontier.is_first_visit();
    pass.transitions += is_first_visit && (state != 1 || !context_.program.has_set_up);
    count_work(1);
    if (++unpolled_ % 256 == 0) poll();
    pass.has_trailed_in_call |= move.trailed_in_call;
    pass.leaves_threads |= move.diverges || move.flow == Flow::Halted;
    const u32 events = (move.records[0] != 0) + (move.records[1] != 0);
    const auto [target, is_new] = move.flow == Flow::Paused && move.stored_as == 0
                                      ? pass.space.add(move.target, state, move.sleepers, events)
                                      : std::pair{move.stored_as, false};
    if (!context_.program.is_model) pass.stalls.note(state, move, target, is_new);
    // What is rejected before its call has returned leaves no trace.
    if (context_.settings.keeps_edges && is_first_visit &&
        (target != 0 || move.records[1] != 0 || !move.chose_call))
        findings_.edges.push_back({move.is_spurious ? -core(state) : core(state), core(target),
                                   move.records[0], move.records[1]});
    std::optional<double> rank = 0;
    if (Modules* modules = context_.settings.modules) {
        if (is_new) rank = meet(target);
        if (modules->listens && is_first_visit)
            modules->move(state, target, move.thread, static_cast<int>(move.flow));
    }
    pass.has_merged |= !rank;
    if (!is_new || !rank) return target;
    goes_further_ |= !move.is_spurious;
    if (move.is_spurious && !move.chose_call && target >= pass.wakeups_sampled_from)
        pass.wakeups.push_back({state, move.thread});
    is_endless_ = !pass.frontier.add(target, move.spins, *rank);
    if (has_race_ && !context_.settings.allow_races && ++states_since_race_ > kStatesAfterRace)
        throw Limit::Race;
    if (states() > context_.settings.max_states) throw Limit::States;
    return target;
}

std::optional<double> Search::meet(StateId state) {
    Modules& modules = *context_.settings.modules;
    if (!modules.meets_states()) return 0;
    Expander& side = pass_->side;
    side.load(pass_->space.keys[state]);
    return modules.meet(state, *whole_snapshot_of(context_, side.source(), side.standings()));
}

void Search::end_state(StateId state, std::span<const Question> questions) {
    Pass& pass = *pass_;
    pass.frontier.end_of_state();
    if (!goes_further_ && may_hang()) pass.stalls.suspect(state);
    for (const Question& each : questions) {
        const DeferredInvariant deferred{
            {each.at == 0 ? state : pass.space.find(each.at), each.thread}, each.depth};
        switch (each.kind) {
            case Question::Kind::FailedEntry:
                pass.failed_entries.push_back(deferred.position);
                break;
            case Question::Kind::DeferredInvariant:
                pass.deferred_invariants.push_back(deferred);
                break;
            case Question::Kind::Stall:
                if (!goes_further_) pass.stalls.suspect(state);
                break;
            case Question::Kind::MustEnd:
                if (!goes_further_) pass.endings[each.claim].push_back(deferred);
                break;
            case Question::Kind::Ends: pass.some_path_ends = pass.can_finish = true; break;
            case Question::Kind::Guard:
                if (!goes_further_) pass.dead_ends.push_back(deferred);
        }
    }
    goes_further_ = false;
}

// The branching formulas need all states.
void Search::check_runs(bool is_complete) {
    const Properties& properties = context_.program.properties;
    pass_->runs_sought_at = pass_->space.keys.size();
    const bool has_work =
        !properties.automata.empty() || (is_complete && !properties.formulas.empty());
    if (!has_work || is_decided_ || context_.known.is_stale()) return;
    context_.recording_output = false;
    const Kripke kripke(context_, pass_->space);
    const auto is_open = [&](u32 claim) {
        return !is_decided_ && !context_.known.is_stale() &&
               !reported_.contains({Symptom::Kind::Temporal, {claim, 0}});
    };
    for (const Automaton& each : properties.automata)
        if (const auto lasso =
                is_open(each.claim) ? accepted_run(context_, kripke, each) : std::nullopt)
            report_run(kripke, each.claim, *lasso);
    for (const Branching& each : properties.formulas)
        if (const auto lasso = is_complete && is_open(each.claim)
                                   ? refutation(context_, kripke, each)
                                   : std::nullopt)
            report_run(kripke, each.claim, *lasso);
    context_.side_bytes = 0;
}

void Search::report_run(const Kripke& kripke, u32 claim, const Lasso& lasso) {
    const auto [candidate, path] = candidate_of(kripke, claim, lasso);
    reported_.insert(candidate.symptom);
    is_decided_ = !context_.settings.all_violations;
    confirm(candidate, path);
}

void Search::add_candidate(const Candidate& candidate) {
    if (is_deferred(candidate.symptom.breach.claim)) {
        // The pass has left out an entry whose failure would be reported here.
        const u32 contract = candidate.symptom.breach.claim - kDeferred;
        context_.known.restart_if(context_.known.deferred_entries.learn_reported(contract));
        return;
    }
    if (!reported_.insert(candidate.symptom).second) return;
    candidates_.push_back(candidate);
    is_decided_ = !context_.settings.all_violations;
}

void Search::add_claim(StateId state, const Breach& breach, bool in_transition) {
    add_candidate({{Symptom::Kind::Claim, breach}, state, in_transition});
}

// For the loaded state.
void Search::add_deadlock(StateId state) {
    const auto sites = waiting_sites(pass_->space.expander, context_.settings.has_client);
    add_candidate({{Symptom::Kind::Deadlock, {}, sites}, state});
}

bool Search::needs_report(const Race& race) const {
    if (race.is_benign()) return !reported_.contains(Symptom::of(race));
    const bool wants_all = context_.settings.all_violations || context_.settings.allow_races;
    return !has_race_ || (wants_all && !reported_.contains(Symptom::of(race)));
}

void Search::add_race(StateId state, const Race& race) {
    if (!needs_report(race)) return;
    has_race_ |= !race.is_benign();
    const Candidate candidate{Symptom::of(race), state, false, race};
    if (reported_.insert(candidate.symptom).second) candidates_.push_back(candidate);
}

void Search::confirm_candidates() {
    for (const Candidate& candidate : std::exchange(candidates_, {}))
        confirm(candidate, path_to(pass_->space, candidate.state));
}

void Search::confirm(const Candidate& candidate, const std::vector<Hop>& path) {
    // A limit must not cost the user a violation that is already found.
    const auto poll = std::exchange(context_.poll, [] {});
    auto finding =
        context_.known.is_stale() ? std::nullopt : replay(context_, pass_->space, candidate, path);
    context_.poll = poll;
    if (finding) return findings_.violations.push_back(std::move(*finding));
    // The path does not hold under what is now known. The next pass will come to it again.
    reported_.erase(candidate.symptom);
    is_decided_ = false;
}

void Search::count_work(u64 work) {
    findings_.work += work + context_.steps / kStepsOfAWork;
    context_.steps %= kStepsOfAWork;
    if (findings_.work > context_.settings.max_work) throw Limit::Work;
}

void Search::poll() {
    const Clock::time_point now = Clock::now();
    const Settings& settings = context_.settings;
    const Space& space = pass_->space;
    if (std::chrono::duration<double>(now - started_).count() > settings.max_seconds)
        throw Limit::Seconds;
    count_work(kWorkOfAPoll);  // A side search polls for each state that it expands.
    const Figures so_far = figures();
    if (so_far.states > settings.max_states) throw Limit::States;
    // A third more, for the moment when an index doubles.
    if (so_far.bytes + so_far.bytes / 3 > settings.max_memory ||
        std::max(space.keys.size(), space.store.largest_id()) > kMaxIds)
        throw Limit::Memory;
    if (now - watched_ < std::chrono::milliseconds(100)) return;
    watched_ = now;
    watch_(so_far);
}

Word Search::core(StateId state) const {
    return state == 0 ? 0 : core_of(pass_->space.keys[state]);
}

u64 Search::states() const {
    return std::max<u64>(pass_->space.keys.size(), 1) - context_.program.has_set_up;
}

Figures Search::figures() const {
    const Pass& pass = *pass_;
    const SerialOrders* orders = context_.settings.orders;
    // A model's states are those between its transitions.
    return {states() + (context_.program.is_model ? 0 : pass.space.store.inner_keys.size()),
            pass.transitions, pass.dropped,
            pass.space.bytes() + (orders != nullptr ? orders->histories.bytes() : 0) +
                pass.stalls.bytes() + context_.side_bytes +
                findings_.edges.capacity() * sizeof(findings_.edges[0]) + pass.frontier.bytes() +
                (pass.deferred_invariants.capacity() + pass.dead_ends.capacity()) *
                    sizeof(DeferredInvariant) +
                pass.failed_entries.capacity() * sizeof(Position)};
}

}  // namespace jmlcheck
