// All the transitions that leave a state.
#pragma once

#include <functional>
#include <set>
#include <unordered_map>

#include "machine/blocking.hpp"
#include "machine/machine.hpp"
#include "space/canonical.hpp"

namespace jmlcheck {

// One transition. It is valid only during the visit.
struct Successor {
    u32 thread;
    Flow flow;   // Paused, Violation, Dropped, Rejected or Halted
    Key target;  // if Paused; the canonicaliser then knows where it put each object and thread
    const Branch& branch;
};

class Expander {
public:
    // Returns whether to go on.
    using Visitor = std::function<bool(const Successor&)>;

    Expander(Context& context, Canonicaliser& canonicaliser, Store& store)
        : context_(context), canonicaliser_(canonicaliser), inner_keys_(store.inner_keys) {}

    // Makes this the source state. Throws Limit::Anonymity if its idle clients can be told apart.
    void load(Key key);

    // Visits every transition and fills the footprint. Returns false if it was cut short, by the
    // visitor or by stale knowledge. The transitions of threads that sleep are run, but not
    // visited.
    bool expand(const Visitor& visit, Sleepers asleep = 0);
    // The same, as if the idle clients made no more calls.
    bool expand_without_new_calls(const Visitor& visit);
    // Visits one thread's transitions. One that has diverged goes round its loop again.
    bool expand_only(u32 thread, const Visitor& visit);
    // Whether `expand` visited only the first thread, whose transition can come before any other.
    bool was_ample() const { return was_ample_; }
    // Whether the uses of this transition are all that it depends on.
    bool is_summarised(const Successor& successor) const;

    // For the source state, as Machine's functions of these names.
    bool passes_at_rest(u32 thread, u32 call);
    bool should_go_on(u32 thread);

    const State& source() const { return source_.state; }
    const std::vector<Standing>& standings() const { return standings_; }
    bool can_move(u32 thread) const;
    // Whether a client in a call is free to.
    bool can_call_move() const;
    bool is_free(u32 thread) const {
        return standings_[thread].mobility == Standing::Mobility::Free;
    }
    // It begins with a spurious wake-up or an idle client's call. Nothing may rely on those to end
    // a wait.
    bool gives_way(u32 thread) const {
        return jmlcheck::gives_way(context_.program, source(), source().threads[thread]);
    }
    bool is_spurious(const Successor& successor) const {
        return !is_free(successor.thread) || successor.branch.transition.woke_spuriously;
    }

    // A guard runs out by itself where no thread can move. From now on this thread's also does in
    // this state. Gives whether that is new.
    bool expire(Key state, u32 thread) { return expired_.emplace(state, thread).second; }
    // For following a saved schedule, which says when they do.
    bool expires_all = false;

    std::size_t bytes() const;
    // Where a thread was given up on, having run too long without an action.
    std::optional<Site> endless_site() const { return endless_site_; }

private:
    struct Fork {
        Branch branch;
        u64 next;
        std::size_t path_length;
    };
    enum class Seen { Never, OnPath, OnPathWithoutChoice, Elsewhere };

    bool is_alone(u32 thread) const;
    bool leaves_to_twin(u32 thread);
    bool is_too_early(u32 thread) const;
    Standing probe(u32 thread);
    void ask_scheduler(Key key);
    void warn_of_cycles();
    void run_guards_out(Key key);
    bool is_bounded(u32 thread) const;
    void restore_branch();
    bool expand_thread(u32 thread, const Visitor& visit, bool is_asleep);
    bool is_ample(const Successor& successor) const;
    std::optional<Flow> interrupted(u32 thread, Flow flow);
    Seen checkpoint(u32 thread);
    bool breaks_must_end(u32 thread, bool has_no_choice);
    Flow diverge(u32 thread);
    bool resume_fork();

    Context& context_;
    Canonicaliser& canonicaliser_;
    Branch source_;
    std::vector<u32> past_guards_;  // in a model, where each thread goes on, unless it waits
    std::vector<std::pair<u32, WaitWarning>> warnings_;  // each with its waiting thread
    bool was_ample_ = false;
    std::vector<Standing> standings_;
    std::unordered_map<Key, std::vector<bool>> scheduled_;
    std::set<std::pair<Key, u32>> expired_;
    Branch branch_;
    bool is_branch_of_source_ = false;
    std::vector<Fork> forks_;
    std::vector<u64> path_;
    std::unordered_map<u64, u32> on_path_;  // how many forks came before it, or kNone if it is off
    WordTable& inner_keys_;
    std::optional<Site> endless_site_;
};

// What a transition breaks: first the running thread's own failures, then other threads' entries.
std::vector<Breach> breaches_of(const Successor& successor);
std::vector<Breach> pending_failures(const State& state);

}  // namespace jmlcheck
