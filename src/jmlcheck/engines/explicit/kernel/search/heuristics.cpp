#include "search/heuristics.hpp"

namespace jmlcheck {

StateId BoundedHeuristic::next() {
    for (bound_ = lowest_; bound_ < levels_.size(); lowest_ = ++bound_)
        for (auto& [turns, long_runs] = levels_[bound_]; !turns.empty() || !long_runs.empty();) {
            current_ = turns.empty() ? long_runs.front() : turns.back();
            if (turns.empty()) long_runs.pop_front();
            else turns.pop_back();
            if (is_news(current_)) return current_.state;
        }
    return 0;
}

// After a visit within a lower bound, every move from the state has been tried within this one.
bool BoundedHeuristic::is_news(const Node& node) {
    constexpr u32 kBits = 32;
    Visit& visit = visits_.try_emplace(node.state, Visit{bound_, 0}).first->second;
    if (visit.bound < bound_) return false;
    if (visit.bound > bound_) visit = {bound_, 0};
    const u32 bit = node.last == kNone ? kBits - 1 : node.last;
    if (node.last != kNone && bit >= kBits - 1)
        return crowded_.insert({node.state, bound_, node.last}).second;
    return (std::exchange(visit.lasts, visit.lasts | 1u << bit) >> bit & 1) == 0;
}

bool BoundedHeuristic::is_beyond(const Space& space, const Successor& successor) const {
    return bound_ == most_ && turn_of(space.expander, current_.last, successor.thread).preempts;
}

void BoundedHeuristic::free_turn(StateId state) {
    current_ = {state, kNone};
    bound_ = visits_.at(state).bound;
    lowest_ = std::min(lowest_, bound_);
}

void BoundedHeuristic::offer(const Space& space, const Successor& successor, StateId target) {
    const u32 bound = bound_ + turn_of(space.expander, current_.last, successor.thread).preempts;
    if (const auto visit = visits_.find(target);
        visit != visits_.end() && visit->second.bound < bound)
        return;
    has_cut_ |= bound > most_;
    if (bound > most_) return;
    if (bound == levels_.size()) levels_.emplace_back();
    const u64 spins = successor.branch.transition.spins;
    const Node node{target, mover_after(space, successor), current_.spins + spins};
    if (spins == 0) levels_[bound].turns.push_back(node);
    else levels_[bound].long_runs.push_back(node);
}

std::size_t BoundedHeuristic::bytes() const {
    constexpr std::size_t kPerEntry = 40;
    std::size_t nodes = 0;
    for (u32 bound = lowest_; bound < levels_.size(); ++bound)
        nodes += levels_[bound].turns.capacity() + levels_[bound].long_runs.size();
    return (visits_.size() + crowded_.size()) * kPerEntry + nodes * sizeof(Node);
}

StateId RandomHeuristic::next() {
    salt_ = random_();
    chosen_.equals = 0;
    if (std::exchange(moves_, 0) == 1 && state_ == first_ && chosen_.target > first_)
        first_ = chosen_.target;
    if (chosen_.target == 0 || steps_ > most_steps_) return state_ = begin_walk();
    priorities_.swap(chosen_.priorities);
    // A thread that spins would otherwise keep the one that it waits for from ever running.
    const bool is_late = steps_ > usual_steps_ && below(8) == 0;
    if (style_ == Style::Priority && chosen_.mover != kNone &&
        (is_late || std::ranges::count(falls_, steps_) > 0))
        priorities_[chosen_.mover] = --lowest_;
    // What has piled up behind a slow thread is then worked off at other speeds.
    if (style_ == Style::Speed && chosen_.rank == 0 && below(4) == 0) priorities_.clear();
    starts_all_ &= chosen_.is_main;
    if (starts_all_) launched_ = chosen_.target;
    favoured_ =
        starts_all_ || (style_ != Style::Priority && below(8) < stays_) ? chosen_.mover : kNone;
    ++steps_;
    spins_ = chosen_.target == first_ ? 0 : spins_ + chosen_.spins;
    return state_ = std::exchange(chosen_.target, 0);
}

StateId RandomHeuristic::begin_walk() {
    constexpr u64 kMostFalls = 4, kLongestWalk = 1 << 14, kStyles = 3;
    if (is_whole_) usual_steps_ = (3 * usual_steps_ + steps_) / 4 + 1;
    credit_ += is_whole_ ? static_cast<i64>(steps_) : -static_cast<i64>(steps_) - 1;
    is_whole_ = launched_ == 0 || credit_ <= 0;
    style_ = is_whole_ ? static_cast<Style>(walks_++ % kStyles) : Style::Line;
    starts_all_ = is_whole_ && (launched_ == 0 || below(2) == 0);
    most_steps_ = is_whole_ ? std::min(4 * std::max(usual_steps_, steps_) + 512, kLongestWalk)
                            : 8 << below(3);
    stays_ = below(8);
    falls_.resize(1 + below(kMostFalls));
    for (u64& step : falls_) step = below(usual_steps_);
    priorities_.clear();
    favoured_ = kNone;
    chosen_.target = 0;
    steps_ = spins_ = 0;
    lowest_ = 0;
    return is_whole_ ? first_ : launched_;
}

// Positive until it falls. 0 stands for a thread that has none yet.
i64 RandomHeuristic::priority_of(u32 thread) {
    if (thread >= priorities_.size()) priorities_.resize(thread + 1);
    if (priorities_[thread] == 0) priorities_[thread] = 1 + static_cast<i64>(below(1u << 30));
    return priorities_[thread];
}

i64 RandomHeuristic::rank_of(const Space& space, const Successor& successor) {
    constexpr u64 kOddsOfLagging = 3, kLag = 256;
    const u32 thread = successor.thread;
    if (thread == favoured_) return i64{1} << 62;
    if (style_ == Style::Priority) return priority_of(thread);
    if (style_ == Style::Speed)
        return priority_of(thread) % kOddsOfLagging != 0 || salt_ % kLag == 0;
    u64 hash = salt_;
    for (const State* state : {&space.expander.source(), &successor.branch.state})
        for (const Frame& frame : state->threads[thread].frames)
            if (is_users(frame.site())) hash = mix(hash, frame.site());
    return static_cast<i64>(mix(hash, 0) >> 2);
}

void RandomHeuristic::offer(const Space& space, const Successor& successor, StateId target) {
    constexpr u64 kSpuriousOdds = 16;
    ++moves_;
    if (space.expander.is_spurious(successor) && below(kSpuriousOdds) != 0) return;
    const i64 rank = rank_of(space, successor);
    if (chosen_.equals > 0 && rank < chosen_.rank) return;
    if (rank != chosen_.rank) chosen_.equals = 0;
    chosen_.rank = rank;
    if (below(++chosen_.equals) != 0) return;
    const std::vector<Thread>& threads = successor.branch.state.threads;
    chosen_.target = target;
    chosen_.mover = mover_after(space, successor);
    chosen_.spins = successor.branch.transition.spins;
    chosen_.is_main = threads[successor.thread].is_main;
    chosen_.priorities.assign(threads.size(), 0);
    for (u32 index = 0; style_ != Style::Line && index < space.expander.source().threads.size();
         ++index)
        if (const u32 after = space.canonicaliser.new_thread_index(threads[index].object);
            after != kNone)
            chosen_.priorities[after] = priority_of(index);
}

}  // namespace jmlcheck
