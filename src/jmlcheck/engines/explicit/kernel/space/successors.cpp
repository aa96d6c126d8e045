#include "space/successors.hpp"

namespace jmlcheck {

using Asks = Question::Kind;

void SuccessorScan::begin() {
    moves_.assign(expander_.standings().size(), {});
    open_covers_.clear();
    excuses_.clear();
    earlier_.clear();
}

Move SuccessorScan::move_of(const Successor& successor) {
    const Transition& transition = successor.branch.transition;
    Moves& moves = moves_[successor.thread];
    const bool is_spurious = expander_.is_spurious(successor);
    moves.all_clear = moves.all_clear && clears_failure(expander_, successor);
    if (!is_spurious) moves.fewest_calls = std::min(moves.fewest_calls, transition.fewest_calls);
    const Thread& thread = successor.branch.state.threads[successor.thread];
    // Only the paths through this successor have skipped the check.
    for (const Excuse& excuse : context_.footprint.excused)
        if (successor.flow == Flow::Paused && excuse.asker == successor.thread) {
            const Ref caller = successor.branch.state.threads[excuse.thread].object;
            excuses_.push_back({Asks::DeferredInvariant, canonicaliser_.new_thread_index(caller),
                                excuse.depth, 0, successor.target});
        }
    for (const Dueness& cover : context_.footprint.covered)
        if (successor.flow == Flow::Paused && cover.thread == successor.thread &&
            thread.calls.size() >= cover.depth)
            open_covers_.push_back(
                {cover,
                 {Asks::DeferredInvariant, canonicaliser_.new_thread_index(thread.object),
                  cover.depth, 0, successor.target}});
    return {successor.flow,
            successor.target,
            0,
            transition.spins,
            transition.records,
            is_spurious,
            transition.chose_call,
            transition.extent.trailed_in_call(),
            is_news(successor),
            thread.status == Thread::Status::Diverged,
            successor.thread,
            sleepers_after(successor)};
}

// If this transition commutes with an earlier one, then the earlier one leads from this target to
// where this one leads from the earlier target. That is an older state than a new target, so by
// induction on age all successors are found, in any order of search and with any symmetry.
Sleepers SuccessorScan::sleepers_after(const Successor& successor) {
    const Uses& uses = successor.branch.transition.extent.uses();
    if (!context_.settings.sleep_sets || uses.other != 0 || !expander_.is_summarised(successor))
        return 0;
    u32 sleepers = 0;
    for (const auto& [thread, its_uses] : earlier_)
        if (uses.commutes_with(its_uses))
            sleepers |= 1u << std::min(canonicaliser_.new_thread_index(thread), kMostSleepers);
    // After the main thread's transition, an ample one could leave the others out.
    if (const Thread& thread = successor.branch.state.threads[successor.thread]; !thread.is_main)
        earlier_.emplace_back(thread.object, uses);
    return static_cast<Sleepers>(sleepers);
}

void SuccessorScan::ask(std::vector<Question>& questions) const {
    const State& source = expander_.source();
    const bool counts = !source.breaks_assumption();
    if (counts && source.has_caller() && !context_.settings.keeps_edges)
        questions.push_back({Asks::Stall});
    for (u32 thread = 0; thread < moves_.size(); ++thread) {
        const Thread& pending = source.threads[thread];
        if (counts && pending.failed_call() != kNone &&
            (!expander_.can_move(thread) || expander_.was_ample() || !moves_[thread].all_clear))
            questions.push_back({Asks::FailedEntry, thread});
        const auto unfinished =
            std::min<std::size_t>(moves_[thread].fewest_calls, pending.calls.size());
        bool is_guarded = false;
        for (u32 depth = 1; depth <= unfinished; ++depth) {
            const Call& call = pending.calls[depth - 1];
            if (const u32 claim = call.must_end(); claim != kNone)
                questions.push_back({Asks::MustEnd, thread, depth, claim});
            if (is_guarded || std::ranges::count(call.memos, Memo::Tag::Guard, &Memo::tag) == 0)
                continue;
            is_guarded = true;
            questions.push_back({Asks::Guard, thread, depth});
        }
    }
    questions.insert(questions.end(), excuses_.begin(), excuses_.end());
    // Merging hides the checks that fall inside a hold, unless excuses matter.
    if (context_.known.merging.excuses_matter()) return;
    for (const auto& [cover, deferred] : open_covers_)
        if (context_.footprint.could_excuse(cover)) questions.push_back(deferred);
}

}  // namespace jmlcheck
