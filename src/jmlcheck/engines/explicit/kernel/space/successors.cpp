#include "space/successors.hpp"

namespace jmlcheck {

using Asks = Question::Kind;

void Surveyor::begin() {
    moves_.assign(expander_.standings().size(), {});
    open_covers_.clear();
    earlier_.clear();
}

Move Surveyor::move_of(const Outcome& outcome) {
    const Progress& progress = outcome.branch.progress;
    Moves& moves = moves_[outcome.thread];
    const bool is_spurious = expander_.is_spurious(outcome);
    moves.all_clear = moves.all_clear && clears_failure(expander_, outcome);
    if (!is_spurious) moves.fewest_calls = std::min(moves.fewest_calls, progress.fewest_calls);
    const Thread& thread = outcome.branch.state.threads[outcome.thread];
    for (const Dueness& cover : context_.footprint.covered)
        if (outcome.flow == Flow::Paused && cover.thread == outcome.thread &&
            thread.calls.size() >= cover.depth)
            open_covers_.push_back({cover,
                                    {Asks::Debt, codec_.new_thread_index(thread.object),
                                     cover.depth, 0, outcome.target}});
    return {outcome.flow,
            outcome.target,
            0,
            progress.spins,
            progress.records,
            is_spurious,
            progress.chose_call,
            progress.trailed_in != kNone,
            is_news(outcome),
            outcome.thread,
            sleepers_after(outcome)};
}

// If this transition commutes with an earlier one, then the earlier one leads from this target to
// where this one leads from the earlier target. That is an older state than a new target, so by
// induction on age all successors are found, in any order of search and with any symmetry.
Sleepers Surveyor::sleepers_after(const Outcome& outcome) {
    const Uses& uses = outcome.branch.progress.uses;
    if (!context_.settings.sleep_sets || uses.other != 0 || !expander_.is_summarised(outcome))
        return 0;
    u32 sleepers = 0;
    for (const auto& [thread, its_uses] : earlier_)
        if (uses.commutes_with(its_uses))
            sleepers |= 1u << std::min(codec_.new_thread_index(thread), kMostSleepers);
    // After the main thread's transition, an ample one could leave the others out.
    if (const Thread& thread = outcome.branch.state.threads[outcome.thread]; !thread.is_main)
        earlier_.emplace_back(thread.object, uses);
    return static_cast<Sleepers>(sleepers);
}

void Surveyor::ask(std::vector<Question>& questions) const {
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
    for (const Dueness& excuse : context_.footprint.excused)
        questions.push_back({Asks::Debt, excuse.thread, excuse.depth});
    for (const auto& [cover, debt] : open_covers_)
        if (context_.footprint.could_excuse(cover)) questions.push_back(debt);
}

}  // namespace jmlcheck
