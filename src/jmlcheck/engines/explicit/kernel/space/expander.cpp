#include "space/expander.hpp"

#include "machine/callers.hpp"
#include "machine/snapshots.hpp"
#include "program/describe.hpp"
#include "space/anonymity.hpp"

namespace jmlcheck {
namespace {

using Status = Thread::Status;

// After this many ticks or choices, other threads get a turn if no check could notice.
constexpr u32 kPatience = 32;

void add_failures(const Thread& thread, std::vector<Breach>& breaches) {
    for (u32 index = 0; index < thread.calls.size(); ++index)
        if (thread.calls[index].failure != kNone) breaches.push_back(pending_breach(thread, index));
}

}  // namespace

void Expander::load(Key key) {
    canonicaliser_.decode(key, source_.state);
    is_branch_of_source_ = false;
    if (context_.settings.has_client && !are_idle_clients_anonymous(context_.program, source()))
        throw Limit::Anonymity;
    standings_.clear();
    past_guards_.clear();
    warnings_.clear();
    for (u32 index = 0; index < source().threads.size(); ++index)
        standings_.push_back(context_.program.is_model ? probe(index)
                                                       : standing_of(context_.program, source(),
                                                                     source().threads[index]));
    if (!warnings_.empty()) warn_of_cycles();
    for (u32 index = 0; index < standings_.size(); ++index)
        if (source().threads[index].wakeups == kMostWakeups && is_bounded(index))
            standings_[index].mobility = Standing::Mobility::Stuck;
    if (context_.known.features.has_guards) run_guards_out(key);
    if (const Modules* modules = context_.settings.modules;
        modules != nullptr && modules->schedules)
        ask_scheduler(key);
}

// Whether its next transition is a spurious wake-up that is counted.
bool Expander::is_bounded(u32 thread) const {
    return standings_[thread].mobility == Standing::Mobility::OnlySpuriously &&
           context_.known.endless_waits.sites().end() > 0 &&
           context_.known.endless_waits.sites().has(source().threads[thread].users_site());
}

// The shortest goes first.
void Expander::run_guards_out(Key key) {
    u32 shortest = kNone;
    for (const Standing& standing : standings_)
        if (standing.mobility == Standing::Mobility::Free || standing.guard != 0)
            shortest = std::min(shortest, standing.guard);
    // A shorter one holds back a timer, which is of no more use once the program has ended.
    constexpr u32 kShortestOfTheUsers = 1000;
    if (shortest != 0 && shortest < kShortestOfTheUsers && !expires_all && has_ended(source()))
        return;
    for (u32 index = 0; index < standings_.size(); ++index)
        if (const u32 guard = standings_[index].guard;
            guard != 0 && (guard == shortest || expires_all || expired_.contains({key, index})))
            standings_[index].mobility = Standing::Mobility::Free;
}

// A thread that can move may end such a wait, so its cycle is neither a deadlock nor a pass.
void Expander::warn_of_cycles() {
    if (std::ranges::count(standings_, Standing::Mobility::Free, &Standing::mobility) == 0) return;
    for (;;) {
        const std::vector<u32> cycle = blocking_cycle(standings_);
        const auto warned = std::ranges::find_if(
            warnings_, [&](const auto& each) { return std::ranges::count(cycle, each.first) > 0; });
        if (warned == warnings_.end()) return;
        const auto& [thread, warning] = *warned;
        standings_[thread].blockers.clear();
        if (context_.remarked.insert({warning.topic, warning.site, warning.text}).second)
            context_.remarks.push_back({warning.topic, warning.site,
                                        describe(context_.program, source(), warning.text, 1)});
    }
}

// A spurious wake-up is not the scheduler's to give.
void Expander::ask_scheduler(Key key) {
    if (std::ranges::count(standings_, Standing::Mobility::Free, &Standing::mobility) < 2) return;
    // Every visit of a state must find the same transitions, whatever the module would say now.
    std::vector<bool>& chosen = scheduled_[key];
    if (chosen.empty())
        chosen =
            context_.settings.modules->schedule(*whole_snapshot_of(context_, source(), standings_));
    for (std::size_t index = 0; index < standings_.size(); ++index)
        standings_[index].is_passed_over = !chosen.at(index);
}

// Evaluates the guards where a model's thread stands. That changes only registers that are dead
// there, and they are kept for the transition. A guard that fails is left for it to meet again.
Standing Expander::probe(u32 index) {
    Thread& thread = source_.state.threads[index];
    if (thread.status != Status::Running) {
        past_guards_.push_back(kNone);
        return standing_of(context_.program, source(), thread);
    }
    const std::size_t depth = thread.frames.size();
    const Frame before = thread.frames.back();
    Transition& transition = source_.transition;
    transition.is_probing = true;
    transition.awaited = 0;
    transition.warning = {};
    transition.events.clear();
    const bool fails = Machine(context_, source_, index, source().heap.end()).run() != Flow::Paused;
    past_guards_.push_back(fails ? before.pc : thread.frames.back().pc);
    thread.frames.resize(depth, before);
    thread.frames.back() = before;
    thread.registers.resize(before.base + before.function->registers.size());
    thread.is_intact = true;
    thread.intact_frames = static_cast<u32>(depth);
    if (fails || transition.choices > 0) return {};
    if (transition.awaited == 0) return {Standing::Mobility::Stuck, Event::Kind::blocked_on_guard};
    if (transition.warning.text != 0) warnings_.emplace_back(index, transition.warning);
    return {Standing::Mobility::Stuck, Event::Kind::blocked_on_lock, transition.awaited,
            blockers(source(), thread, transition.awaited, 0)};
}

bool Expander::can_move(u32 thread) const {
    const Standing::Mobility mobility = standings_[thread].mobility;
    return (mobility == Standing::Mobility::Free && !standings_[thread].is_passed_over) ||
           mobility == Standing::Mobility::ByNewCall ||
           (mobility == Standing::Mobility::OnlySpuriously && context_.settings.spurious_wakeups);
}

bool Expander::can_call_move() const {
    for (u32 thread = 0; thread < standings_.size(); ++thread)
        if (source().threads[thread].is_calling && is_free(thread)) return true;
    return false;
}

std::size_t Expander::bytes() const {
    constexpr std::size_t kPerInnerState = 48, kPerSchedule = 112, kPerFork = 1024;
    return on_path_.size() * kPerInnerState + scheduled_.size() * kPerSchedule +
           forks_.size() * (kPerFork + branch_.state.heap.words() * sizeof(Word));
}

bool Expander::expand(const Visitor& visit, Sleepers asleep) {
    context_.footprint.clear();
    was_ample_ = false;
    for (u32 thread = 0; thread < source().threads.size() && !was_ample_; ++thread, asleep >>= 1)
        if (can_move(thread) && !leaves_to_twin(thread) &&
            !expand_thread(thread, visit, (asleep & 1) != 0))
            return false;
    return true;
}

bool Expander::expand_without_new_calls(const Visitor& visit) {
    context_.footprint.clear();
    was_ample_ = false;
    for (u32 thread = 0; thread < source().threads.size() && !was_ample_; ++thread)
        if (can_move(thread) && standings_[thread].mobility != Standing::Mobility::ByNewCall &&
            !expand_thread(thread, visit, false))
            return false;
    return true;
}

// Whether an earlier client has made the same transitions. Its accesses then count for both.
bool Expander::leaves_to_twin(u32 thread) {
    if (standings_[thread].mobility != Standing::Mobility::ByNewCall || !context_.settings.symmetry)
        return false;
    Footprint& footprint = context_.footprint;
    for (u32 earlier = 0; earlier < thread; ++earlier) {
        if (!are_twins(source().threads[earlier], source().threads[thread])) continue;
        // The report of a race needs both of its threads.
        if (std::ranges::count(footprint.next_accesses, earlier, &NextAccess::thread) > 0) break;
        footprint.twins.push_back(earlier);
        return true;
    }
    return false;
}

bool Expander::expand_only(u32 thread, const Visitor& visit) {
    context_.footprint.clear();
    return expand_thread(thread, visit, false);
}

bool Expander::passes_at_rest(u32 thread, u32 call) {
    branch_ = {source(), {.extent = Extent::alone()}};
    return Machine(context_, branch_, thread, source().heap.end()).passes_at_rest(call);
}

bool Expander::should_go_on(u32 thread) {
    branch_ = {source(), {.extent = Extent::alone()}};
    return Machine(context_, branch_, thread, source().heap.end()).should_go_on();
}

// Whether every other thread has ended, or can only wait for this one to end.
bool Expander::is_alone(u32 thread) const {
    for (u32 other = 0; other < standings_.size(); ++other) {
        if (other == thread || source().threads[other].status == Status::Ended) continue;
        const Thread& its = source().threads[other];
        if (is_idle_client(its) && its.calls_made == its.calls_allowed) continue;
        const When when = awaited_turn(its);
        if (when == When::Further || (when != When::AnyTime && source().threads[thread].is_calling))
            continue;
        const Standing& standing = standings_[other];
        if (context_.known.visibility.has_interrupts() ||
            standing.why != Event::Kind::blocked_in_join || standing.blockers[0] != thread ||
            standing.guard != 0)
            return false;
    }
    return true;
}

// Most threads and objects are still as the last transition found them.
void Expander::restore_branch() {
    State& state = branch_.state;
    if (std::exchange(is_branch_of_source_, true)) state.heap.undo_to(source().heap);
    else state.heap = source().heap;
    state.overlays = source().overlays;
    state.protections = source().protections;
    state.history = source().history;
    state.retired_identities = source().retired_identities;
    state.valuation = source().valuation & ~context_.program.properties.signal_bits;
    state.monitor = source().monitor;
    state.frozen_heap = source().frozen_heap;
    state.ends_set_up = false;
    state.threads.resize(source().threads.size());
    for (std::size_t index = 0; index < state.threads.size(); ++index) {
        const Thread& stored = source().threads[index];
        if (state.threads[index].is_as_stored(stored.stored_as))
            state.threads[index].calls_made = stored.calls_made;
        else state.threads[index] = stored;
    }
}

bool Expander::is_summarised(const Successor& successor) const {
    return successor.flow == Flow::Paused && context_.known.merging.is_on() &&
           !context_.known.visibility.has_interrupts() &&
           successor.branch.transition.interruptions == 0 &&
           source().threads[successor.thread].calls.empty();
}

// No other thread can tell when the main thread starts a new one, or passes the join of one that
// has ended. Each such transition adds a thread or blocks, so no cycle is made of them alone.
bool Expander::is_ample(const Successor& successor) const {
    constexpr std::size_t kMostThreads = 256;
    const State& state = successor.branch.state;
    const Thread& thread = state.threads[successor.thread];
    return context_.settings.ample_sets && successor.thread == 0 && thread.is_main &&
           successor.branch.transition.extent.uses().only_starts_or_joins() &&
           is_summarised(successor) && !context_.known.visibility.sees_mobility() &&
           state.threads.size() <= kMostThreads &&
           (state.threads.size() > source().threads.size() ||
            standing_of(context_.program, state, thread).why == Event::Kind::blocked_in_join);
}

// For the transition that has just been run: whether it began a call that only waits for a lock,
// and can do so once the other calls have moved on.
bool Expander::is_too_early(u32 thread) const {
    const Thread& mover = branch_.state.threads[thread];
    return branch_.transition.chose_call && branch_.transition.extent.commutes() &&
           branch_.transition.interruptions == 0 && mover.is_calling && mover.holds.empty() &&
           context_.settings.delays_calls && context_.known.late_calls.are_allowed() &&
           can_call_move() &&
           mover.frames.back().function->code[mover.frames.back().pc].op == Op::acquire &&
           standing_of(context_.program, branch_.state, mover).mobility ==
               Standing::Mobility::Stuck;
}

// A depth-first search of the thread's own choices, up to its next action.
bool Expander::expand_thread(u32 thread, const Visitor& visit, bool is_asleep) {
    restore_branch();
    const bool resumes = context_.program.is_model && past_guards_[thread] == kNone;
    if (context_.program.is_model && !resumes) {
        branch_.state.threads[thread].registers = source().threads[thread].registers;
        branch_.state.threads[thread].frames.back().pc = past_guards_[thread];
    }
    const bool moves_alone =
        context_.settings.runs_to_rest || (context_.settings.merging && is_alone(thread));
    branch_.transition = {
        .extent = {moves_alone, resumes},
        .began_blocked = standings_[thread].why == Event::Kind::blocked_on_level,
        .fewest_calls = static_cast<u32>(source().threads[thread].calls.size()),
    };
    Thread& mover = branch_.state.threads[thread];
    if (context_.settings.stops_at_rest) {
        const Op first = mover.frames.back().function->code[mover.frames.back().pc].op;
        branch_.transition.began_at_rest =
            first == Op::pause || first == Op::await_level || first == Op::choose_call;
    }
    // The state after the check is the one in which another thread can stop at its own.
    if (!moves_alone && mover.stands_at_exit_check())
        branch_.transition.extent.end_before_next_action();
    if (mover.status == Status::Diverged) mover.status = Status::Running;
    if (is_bounded(thread)) ++mover.wakeups;
    if (standings_[thread].guard != 0 && is_free(thread)) {
        run_guard_out(mover);
        branch_.transition.extent.depend_on_everything();  // It rests on what all others do.
    }
    forks_.clear();
    path_.clear();
    if (!on_path_.empty()) on_path_ = {};
    for (;;) {
        std::optional<Flow> flow = Machine(context_, branch_, thread, source().heap.end()).run();
        if (context_.known.is_stale()) return false;
        if (std::exchange(is_asleep, false) && flow == Flow::Paused) return true;
        if (flow == Flow::Tick || flow == Flow::Choice) flow = interrupted(thread, *flow);
        if (flow == Flow::Tick) continue;
        if (flow) {
            flow = unless_rejected(*flow, branch_.state, branch_.transition);
            if (context_.program.properties.any()) {
                flow = Machine(context_, branch_, thread, source().heap.end())
                           .watch(*flow, source().threads[thread]);
                if (context_.known.is_stale()) return false;
            }
            if (flow == Flow::Paused && is_too_early(thread)) {
                context_.known.late_calls.note_put_off();
                flow = Flow::Rejected;
            }
            const Key target = flow == Flow::Paused ? canonicaliser_.encode(branch_.state) : 0;
            const Successor successor{thread, *flow, target, branch_};
            was_ample_ = is_ample(successor);
            if (!visit(successor)) return false;
        }
        if (!resume_fork()) return true;
    }
}

// Gives Tick to run on, nothing to turn to the next fork, or how the transition ends.
std::optional<Flow> Expander::interrupted(u32 index, Flow flow) {
    Transition& transition = branch_.transition;
    const Thread& thread = branch_.state.threads[index];
    if (flow == Flow::Tick) {
        // In proportion to the heap, so that checkpoints take a bounded share of the time.
        transition.fuel =
            kFuel + 4 * static_cast<i64>(branch_.state.heap.extent() + thread.registers.size());
        transition.spins += static_cast<u64>(transition.fuel);
        transition.extent.end_before_next_action();
        context_.poll();
    }
    if (transition.interruptions++ > 0) {
        // From here on there is no action, so a state that comes back is an endless local loop.
        transition.extent.end_before_next_action();
        const Seen seen = checkpoint(index);
        if (seen == Seen::Elsewhere) return std::nullopt;
        if (seen != Seen::Never)
            return breaks_must_end(index, seen == Seen::OnPathWithoutChoice) ? Flow::Violation
                                                                             : diverge(index);
        if (transition.interruptions > kPatience && thread.calls.empty() &&
            thread.atomic_depth == 0 && !context_.program.is_model) {
            transition.spins += kFuel;
            return Flow::Paused;
        }
        if (transition.spins > (endless_site_ ? kMaxSpins >> 10 : kMaxSpins)) {
            endless_site_ = thread.users_site();
            return diverge(index);
        }
    }
    if (flow == Flow::Tick) return flow;
    ++transition.forks;
    forks_.push_back({branch_, 0, path_.size()});
    return std::nullopt;
}

Expander::Seen Expander::checkpoint(u32 thread) {
    const u32 id = inner_keys_.intern(canonicaliser_.encode(branch_.state));
    const u64 key =
        u64{id} << 32 | canonicaliser_.new_thread_index(branch_.state.threads[thread].object);
    const u32 forks = branch_.transition.forks;
    const auto [entry, is_new] = on_path_.try_emplace(key, kNone);
    if (entry->second == forks) return Seen::OnPathWithoutChoice;
    if (entry->second != kNone) return Seen::OnPath;
    // Two ways to one state may differ in their signals.
    if (!is_new && context_.program.properties.signal_bits == 0) return Seen::Elsewhere;
    entry->second = forks;
    path_.push_back(key);
    context_.poll();
    return Seen::Never;
}

bool Expander::breaks_must_end(u32 index, bool has_no_choice) {
    const Thread& thread = branch_.state.threads[index];
    u32 claim = thread.must_end();
    if (claim == kNone && has_no_choice) claim = thread.must_end(Memo::UnlessActing);
    if (claim == kNone) return false;
    branch_.transition.breach = {claim, 0};
    if (context_.tracing)
        branch_.transition.events.push_back(
            {Event::Kind::fail, thread.object, thread.users_site(), claim});
    return true;
}

Flow Expander::diverge(u32 index) {
    Thread& thread = branch_.state.threads[index];
    if (context_.program.is_model)
        throw Refusal{Reason::endless_transformation, thread.users_site()};
    if (thread.atomic_depth > 0) throw Refusal{Reason::loops_in_atomic, thread.users_site()};
    if (context_.tracing)
        branch_.transition.events.push_back(
            {Event::Kind::diverge, thread.object, thread.users_site()});
    if (thread.failed_call() != kNone) return Flow::Violation;
    thread.status = Status::Diverged;
    branch_.transition.spins = 0;
    return Flow::Paused;
}

bool Expander::resume_fork() {
    if (forks_.empty()) return false;
    Fork& fork = forks_.back();
    for (; path_.size() > fork.path_length; path_.pop_back()) on_path_[path_.back()] = kNone;
    branch_ = fork.branch;
    branch_.transition.choice = fork.next++;
    if (fork.next == fork.branch.transition.choices) forks_.pop_back();
    return true;
}

std::vector<Breach> breaches_of(const Successor& successor) {
    std::vector<Breach> breaches;
    const std::vector<Thread>& threads = successor.branch.state.threads;
    add_failures(threads[successor.thread], breaches);
    if (successor.branch.transition.breach.claim != kNone)
        breaches.push_back(successor.branch.transition.breach);
    for (u32 other = 0; other < threads.size(); ++other)
        if (other != successor.thread) add_failures(threads[other], breaches);
    return breaches;
}

std::vector<Breach> pending_failures(const State& state) {
    std::vector<Breach> breaches;
    for (const Thread& thread : state.threads) add_failures(thread, breaches);
    return breaches;
}

}  // namespace jmlcheck
