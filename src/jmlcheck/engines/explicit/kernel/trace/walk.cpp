#include "trace/walk.hpp"

#include "machine/snapshots.hpp"
#include "space/endings.hpp"

namespace jmlcheck {
namespace {

constexpr std::size_t kMostOptions = 100'000;

}  // namespace

void Walk::restart() {
    context_.known.merging.set(false);
    context_.known.begin_pass();
    space_ = std::make_unique<Space>(context_);
    stops_.assign(
        1,
        {{space_->add(space_->canonicaliser.encode(Machine::initial_state(context_)), 0).first}});
}

std::optional<Walk::Sight> Walk::look() {
    if (!context_.known.is_stale()) {
        Sight sight = inspect();
        if (!context_.known.is_stale() && !context_.known.has_lessons()) return sight;
    }
    restart();
    return std::nullopt;
}

Walk::Sight Walk::inspect() {
    const Stop& here = stops_.back();
    const StateId state = here.hop.state;
    Expander& expander = space_->expander;
    context_.tracing = false;
    space_->load(state);
    Event pictured{Event::Kind::end};
    pictured.snapshot = whole_snapshot_of(context_, expander.source(), expander.standings());
    Labels labels = here.labels;
    labels.apply(pictured);
    Sight sight{pictured.snapshot};
    next_.clear();
    if (here.flow != Flow::Paused) {
        sight.has_ended = true;
        for (const Breach& breach : here.breaches)
            add_violation(sight, {{Symptom::Kind::Claim, breach}, state, true});
        return sight;
    }

    std::vector<Candidate> candidates;
    const Ending ending = ending_of(expander, false);
    sight.has_ended = ending != Ending::None;
    if (sight.has_ended)
        for (const Breach& breach : pending_failures(expander.source()))
            candidates.push_back({{Symptom::Kind::Claim, breach}, state});
    if (ending == Ending::Deadlock)
        candidates.push_back(
            {{Symptom::Kind::Deadlock, {}, waiting_sites(expander, false)}, state});

    context_.tracing = true;
    u32 number = 0;
    const auto add_option = [&](const Successor& successor) {
        if (next_.size() == kMostOptions) throw Refusal{Reason::too_many_options};
        Stop next{{state}, labels, successor.flow};
        Event moves{Event::Kind::end, successor.branch.state.threads[successor.thread].object};
        next.labels.apply(moves);
        Option option{moves.thread, successor.flow, expander.is_spurious(successor),
                      successor.branch.transition.events};
        for (Event& event : option.events) next.labels.apply(event);
        if (successor.flow == Flow::Paused) {
            next.labels.carry(space_->canonicaliser);
            next.hop = {space_->add(successor.target, state).first};
        } else {
            next.labels = labels;
            next.breaches = breaches_of(successor);
        }
        next_.emplace_back(number++, std::move(next));
        sight.options.push_back(std::move(option));
        return true;
    };
    if (!sight.has_ended && expander.expand(add_option) && !context_.settings.allow_races)
        context_.footprint.for_each_race([&](const Race& race) {
            if (candidates.empty() && !race.is_benign())
                candidates.push_back({Symptom::of(race), state, false, race});
        });
    context_.tracing = false;
    for (const Candidate& candidate : candidates) add_violation(sight, candidate);
    return sight;
}

void Walk::add_violation(Sight& sight, const Candidate& candidate) {
    std::vector<Hop> path;
    for (const Stop& stop : stops_)
        if (stop.flow == Flow::Paused) path.push_back(stop.hop);
    if (auto finding =
            context_.known.is_stale() ? std::nullopt : replay(context_, *space_, candidate, path))
        sight.violations.push_back(std::move(*finding));
}

void Walk::take(std::size_t option) {
    stops_.back().hop.successor = next_.at(option).first;
    stops_.push_back(next_[option].second);
}

void Walk::undo() {
    if (stops_.size() > 1) stops_.pop_back();
}

}  // namespace jmlcheck
