#include "search/frontier.hpp"

namespace jmlcheck {
namespace {

constexpr StateId kFirst = 1;
constexpr u64 kNever = ~u64{0};

// By default the heuristic phases come at four times the states each, and are twice as long, so
// their share of a long search goes to nothing.
constexpr u64 kFirstPhaseAt = 20'000, kFirstPhaseLength = 2'000;
// A phase goes on for a whole walk in so many of its turns, or until it has doubled the states.
constexpr u64 kTurnsPerWalk = 100;
// A heuristic follows the long runs of a program's set-up, but leaves an endless one alone.
constexpr u64 kMostSpinsFollowed = kMaxSpins / 64, kTurnsOfLongRun = 8;
constexpr std::size_t kMostBytesOfDefaultPhase = 16 << 20;
// Random walks have nothing left to find once so many steps in a row meet no new state.
constexpr u64 kStaleSteps = 20'000;

}  // namespace

Frontier::Frontier(const Settings& settings, const Space& space)
    : settings_(settings),
      space_(space),
      open_{kFirst},
      next_phase_at_(settings.order == Order::Auto ? kFirstPhaseAt : kNever),
      phase_length_(kFirstPhaseLength) {
    if (settings.order == Order::Auto || settings.order == Order::Bounded)
        bounded_.emplace(kFirst, settings.most_preemptions);
    if (settings.order == Order::Auto || settings.order == Order::Random)
        random_.emplace(kFirst, settings.seed);
    if (settings.order == Order::Bounded) bounded_turns_ = kNever;
    if (settings.order == Order::Random) random_turns_ = kStaleSteps;
}

StateId Frontier::next() {
    StateId state = next_by_heuristic();
    if (state == 0 && !settings_.bounds_preemptions()) state = next_open();
    is_first_visit_ = mark_explored(state);
    if (is_first_visit_ && settings_.order == Order::Random && random_turns_ > 0)
        random_turns_ = kStaleSteps;
    first_new_ = open_.size();
    return state;
}

StateId Frontier::next_long_run() {
    if (deferred_.empty()) return 0;
    const Deferred next = deferred_.back();
    deferred_.pop_back();
    spins_ = next.spins;
    return_to_explored(next.state);
    is_first_visit_ = mark_explored(next.state);
    return next.state;
}

void Frontier::return_to_explored(StateId state) {
    heuristic_ = settings_.bounds_preemptions() ? &*bounded_ : nullptr;
    if (heuristic_ != nullptr) bounded_->free_turn(state);
    is_first_visit_ = false;
    first_new_ = open_.size();
}

// A batch makes the search as much wider as it is long, so it grows with the search, but only
// as far as what its states are made of stays in the cache.
void Frontier::next_batch(std::vector<StateId>& batch) {
    constexpr u32 kStatesPerPlace = 256, kShortest = 64, kLongest = 256;
    batch.clear();
    const u32 states = space_.keys.size();
    if (is_in_heuristic_phase() || states < settings_.batches_from || !has_open()) return;
    for (const u32 length = std::clamp(states / kStatesPerPlace, kShortest, kLongest);
         batch.size() < length && !open_.empty();)
        if (const StateId state = pop_open(); !space_.is_subsumed(state) && mark_explored(state))
            batch.push_back(state);
    // The successors of the state that was on top go on top again.
    if (settings_.order != Order::Breadth) std::ranges::reverse(batch);
    heuristic_ = nullptr;
    is_first_visit_ = true;
    first_new_ = open_.size();
}

// Gives whether it was not yet.
bool Frontier::mark_explored(StateId state) {
    if (state >= explored_.size()) explored_.resize(2 * std::size_t{state} + 1);
    if (explored_[state]) return false;
    explored_[state] = true;
    return true;
}

// It begins a heuristic phase if one is due.
bool Frontier::is_in_heuristic_phase() {
    if (random_turns_ > 0 || (bounded_ && bounded_turns_ > 0)) return true;
    if (space_.keys.size() < next_phase_at_) return false;
    if (bounded_ && bounded_->bytes() > kMostBytesOfDefaultPhase) bounded_.reset();
    bounded_turns_ = random_turns_ = phase_length_;
    walks_wanted_ = random_->whole_walks() + phase_length_ / kTurnsPerWalk;
    spare_turns_ = space_.keys.size();
    next_phase_at_ = 4 * u64{space_.keys.size()};
    phase_length_ *= 2;
    return true;
}

StateId Frontier::next_by_heuristic() {
    heuristic_ = nullptr;
    if (!is_in_heuristic_phase()) return 0;
    if (random_turns_ > 0) {
        if (random_turns_ == 1 && spare_turns_ > 0 && random_->whole_walks() <= walks_wanted_)
            --spare_turns_;
        else --random_turns_;
        heuristic_ = &*random_;
        return heuristic_->next();
    }
    if (bounded_ && bounded_turns_ > 0) {
        --bounded_turns_;
        heuristic_ = &*bounded_;
        const StateId state = heuristic_->next();
        if (state != 0 && !skipped_a_long_run_) preemptions_covered_ = bounded_->bound();
        if (state != 0) return state;
        if (!settings_.bounds_preemptions()) bounded_.reset();
    }
    heuristic_ = nullptr;
    return 0;
}

bool Frontier::has_open() {
    if (open_.empty() && !later_.empty()) {
        const auto lowest = later_.extract(later_.begin());
        level_ = lowest.key();
        open_.assign(lowest.mapped().rbegin(), lowest.mapped().rend());
    }
    return !open_.empty();
}

StateId Frontier::pop_open() {
    const bool is_queue = settings_.order == Order::Breadth;
    const StateId state = is_queue ? open_.front() : open_.back();
    if (is_queue) open_.pop_front();
    else open_.pop_back();
    return state;
}

StateId Frontier::next_open() {
    while (has_open())
        if (const StateId state = pop_open(); !is_explored(state) && !space_.is_subsumed(state))
            return state;
    if (!ranked_.empty()) {
        const StateId state = ranked_.top().second;
        ranked_.pop();
        return state;
    }
    if (deferred_.empty()) return 0;
    const Deferred next = deferred_.front();
    deferred_.pop_front();
    spins_ = next.spins;
    return next.state;
}

void Frontier::offer(const Successor& successor, StateId target) {
    if (heuristic_ == nullptr) return;
    const u64 spins = successor.branch.transition.spins;
    const u64 most = settings_.bounds_preemptions() ? kMaxSpins : kMostSpinsFollowed;
    if (spins == 0 || heuristic_->spins() + spins <= most)
        heuristic_->offer(space_, successor, target);
    else skipped_a_long_run_ |= bounded_ && heuristic_ == &*bounded_;
    if (spins != 0) spare_turns_ -= std::min(spare_turns_, kTurnsOfLongRun);
}

bool Frontier::add(StateId state, u64 spins, double rank) {
    if (settings_.bounds_preemptions()) return spins == 0 || bounded_->spins() + spins <= kMaxSpins;
    const bool has_levels = space_.subsumption && settings_.order != Order::Breadth;
    const u64 level = has_levels ? space_.subsumption->level(state) : 0;
    if (spins == 0 && settings_.modules != nullptr && settings_.modules->ranks)
        ranked_.emplace(-rank, state);
    else if (spins == 0 && level > level_) later_[level].push_back(state);
    else if (spins == 0) open_.push_back(state);
    else if (spins_ + spins > kMaxSpins) return false;
    else deferred_.push_back({state, spins_ + spins});
    return true;
}

// Depth-first, the first thread's successor comes first.
void Frontier::end_of_state() {
    if (settings_.order != Order::Breadth)
        std::reverse(open_.begin() + static_cast<std::ptrdiff_t>(first_new_), open_.end());
    first_new_ = open_.size();
}

std::size_t Frontier::bytes() const {
    std::size_t open = open_.size();
    for (const auto& level : later_) open += level.second.capacity();
    return open * sizeof(StateId) + (deferred_.size() + ranked_.size()) * sizeof(Deferred) +
           explored_.size() / 8 + (bounded_ ? bounded_->bytes() : 0);
}

}  // namespace jmlcheck
