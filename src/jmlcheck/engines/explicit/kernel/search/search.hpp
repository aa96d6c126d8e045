// The search of a program's states.
#pragma once

#include <chrono>
#include <map>

#include "liveness/lassos.hpp"
#include "liveness/open_obligations.hpp"
#include "liveness/stalls.hpp"
#include "liveness/waits.hpp"
#include "search/frontier.hpp"
#include "search/growth.hpp"
#include "search/workers.hpp"
#include "trace/replay.hpp"
#include "trace/saved_schedule.hpp"

namespace jmlcheck {

struct Figures {
    u64 states = 0, transitions = 0, dropped = 0, bytes = 0;
};

struct Findings {
    Figures figures;
    u64 work = 0;  // of all passes, in units of about one transition
    std::vector<Finding> violations;
    std::optional<Refusal> refusal;
    Limit limit = Limit::None;
    std::optional<Site> endless_run;           // a path was given up here, after kMaxSpins
    std::optional<Site> unanswered_invariant;  // invariants were left to a call that never exits
    std::optional<Site> awaited_clock;         // a loop that reads it here may never end
    std::vector<Site> endless_waits;           // as Knowledge has them
    bool never_ends = false;                   // on some path or all, by design
    bool every_path_dropped = false;
    bool left_questions = false;     // about the future, which merged states cannot answer
    u32 preemptions_covered = 0;     // no schedule with fewer is left
    std::optional<Growths> growths;  // if a limit of time or space has ended it
    std::set<u32> shared_types;
    std::vector<std::pair<Site, bool>> waits;  // as Waits::excused
    // For each transition, its source's core (negative if it is spurious), its target's or 0, and
    // its two records.
    std::vector<std::array<Word, 4>> edges;
};

class Search {
public:
    // `watch` is called about ten times a second. With a saved schedule, the search begins where
    // that ends.
    Search(Context& context, std::function<void(const Figures&)> watch,
           const SavedSchedule* schedule);

    Findings run();

private:
    using Clock = std::chrono::steady_clock;

    // All that a restart throws away.
    struct Pass {
        explicit Pass(Context& context)
            : space(context),
              waits(context, space.store),
              stalls(context, space),
              frontier(context.settings, space),
              scan(context, space.expander, space.canonicaliser),
              side_canonicaliser(context, space.store),
              side(context, side_canonicaliser, space.store) {}
        Space space;
        Waits waits;
        Stalls stalls;
        Frontier frontier;
        SuccessorScan scan;
        std::unique_ptr<Workers> workers;
        // Loads states for the modules while another is being expanded.
        Canonicaliser side_canonicaliser;
        Expander side;
        bool has_merged = false;
        std::set<StateId> given_way;  // where a spinning thread was pre-empted at no cost
        u64 runs_sought_at = 0;
        u64 rounds_sought_at = 0;
        u64 hangs_sought_from = 20'000;  // so many states
        u64 transitions = 0, dropped = 0;
        u64 restart_at = 0;
        bool some_path_ends = false;
        bool leaves_threads = false;       // some path ends, or runs on, without ending each thread
        bool can_finish = false;           // as it should, and with no deadlock or violation
        u64 wakeups_sampled_from = 8'000;  // so many states; by then dead fields are cleared
        std::vector<Position> wakeups;     // spurious ones that led to new states
        bool has_trailed_in_call = false;
        bool has_sought_dead_fields = false;
        std::vector<Position> failed_entries;
        std::vector<DeferredInvariant> deferred_invariants;
        // Pending calls in states with no new successor. If any call is trapped, one of these is.
        std::vector<DeferredInvariant> dead_ends;
        std::map<u32, std::vector<DeferredInvariant>>
            endings;  // the same for calls that must end, by claim
    };

    void run_passes();
    bool run_pass();
    void lay_scheduled_paths();
    bool explore_next();
    void explore_batch();
    void explore(StateId state);
    void expand(StateId state, Sleepers asleep);
    bool promote_at_once();
    void judge_ending(StateId state);
    void judge_stall(StateId state);
    bool record(StateId state, const Successor& successor);
    StateId commit(StateId state, const Move& move);
    std::optional<double> meet(StateId state);
    void end_state(StateId state, std::span<const Question> questions);

    // liveness.cpp
    bool run_guards_out();
    bool leave_spin_loops();
    bool explore_again(const std::set<StateId>& states);
    bool is_partial() const { return pass_->has_merged || pass_->frontier.is_cut(); }
    void bound_wakeups();
    void bound_rounds();
    void answer_open_questions();
    bool can_every_call_exit();
    void keep_to_explored(Stalls& stalls);
    void seek_hangs_early();
    void seek_hangs();
    bool may_hang() const { return !context_.settings.has_client && !context_.program.is_model; }

    void check_runs(bool is_complete);
    void report_run(const Kripke& kripke, u32 claim, const Lasso& lasso);
    void add_candidate(const Candidate& candidate);
    void add_claim(StateId state, const Breach& breach, bool in_transition = false);
    void add_deadlock(StateId state);
    bool needs_report(const Race& race) const;
    void add_race(StateId state, const Race& race);
    void confirm_candidates();
    void confirm(const Candidate& candidate, const std::vector<Hop>& path);
    bool is_restart_due();
    void count_work(u64 work);
    void poll();
    Word core(StateId state) const;
    u64 states() const;
    Figures figures() const;

    Context& context_;
    std::function<void(const Figures&)> watch_;
    const SavedSchedule* schedule_;
    Clock::time_point started_ = Clock::now(), watched_ = started_;
    std::unique_ptr<Pass> pass_;
    Findings findings_;
    std::set<Symptom> reported_;
    std::vector<Candidate> candidates_;
    std::vector<StateId> batch_;
    std::vector<Question> questions_;
    bool goes_further_ = false;  // a move of the current state found a new one, and not spuriously
    bool is_endless_ = false;    // the path to the latest new state was given up
    bool is_decided_ = false;
    bool has_race_ = false;
    u64 states_since_race_ = 0, unpolled_ = 0;
};

}  // namespace jmlcheck
