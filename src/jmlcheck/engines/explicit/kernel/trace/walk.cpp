#include "trace/walk.hpp"

#include "machine/snapshots.hpp"
#include "space/endings.hpp"

namespace jmlcheck {
namespace {

constexpr std::size_t kMostOptions = 100'000;

}  // namespace

void Walk::restart() {
    context_.known.merging = false;
    context_.known.begin_pass();
    space_ = std::make_unique<Space>(context_);
    stops_.assign(1,
                  {{space_->add(space_->codec.encode(Machine::initial_state(context_)), 0).first}});
}

std::optional<Walk::Sight> Walk::look() {
    if (!context_.known.stale) {
        Sight sight = survey();
        if (!context_.known.stale && !context_.known.has_lessons()) return sight;
    }
    restart();
    return std::nullopt;
}

Walk::Sight Walk::survey() {
    const Stop& here = stops_.back();
    const StateId state = here.hop.state;
    Expander& expander = space_->expander;
    context_.tracing = false;
    space_->load(state);
    Event pictured{Event::Kind::end};
    pictured.scene = whole_scene_of(context_, expander.source(), expander.standings());
    Labels labels = here.labels;
    labels.apply(pictured);
    Sight sight{pictured.scene};
    next_.clear();
    if (here.flow != Flow::Paused) {
        sight.has_ended = true;
        for (const Breach& breach : here.breaches)
            add_violation(sight, {{Symptom::Kind::Claim, breach}, state, true});
        return sight;
    }

    std::vector<Sighting> sightings;
    const Ending ending = ending_of(expander, false);
    sight.has_ended = ending != Ending::None;
    if (sight.has_ended)
        for (const Breach& breach : pending_failures(expander.source()))
            sightings.push_back({{Symptom::Kind::Claim, breach}, state});
    if (ending == Ending::Deadlock)
        sightings.push_back({{Symptom::Kind::Deadlock, {}, waiting_sites(expander, false)}, state});

    context_.tracing = true;
    u32 number = 0;
    const auto add_option = [&](const Outcome& outcome) {
        if (next_.size() == kMostOptions)
            throw Refusal{"a state has more than 100,000 transitions, which is too many to offer"};
        Stop next{{state}, labels, outcome.flow};
        Event moves{Event::Kind::end, outcome.branch.state.threads[outcome.thread].object};
        next.labels.apply(moves);
        Option option{moves.thread, outcome.flow, expander.is_spurious(outcome),
                      outcome.branch.progress.events};
        for (Event& event : option.events) next.labels.apply(event);
        if (outcome.flow == Flow::Paused) {
            next.labels.carry(space_->codec);
            next.hop = {space_->add(outcome.target, state).first};
        } else {
            next.labels = labels;
            next.breaches = breaches_of(outcome);
        }
        next_.emplace_back(number++, std::move(next));
        sight.options.push_back(std::move(option));
        return true;
    };
    if (!sight.has_ended && expander.expand(add_option) && !context_.settings.allow_races)
        context_.footprint.for_each_race([&](const Race& race) {
            if (sightings.empty() && !race.is_benign())
                sightings.push_back({Symptom::of(race), state, false, race});
        });
    context_.tracing = false;
    for (const Sighting& sighting : sightings) add_violation(sight, sighting);
    return sight;
}

void Walk::add_violation(Sight& sight, const Sighting& sighting) {
    std::vector<Hop> path;
    for (const Stop& stop : stops_)
        if (stop.flow == Flow::Paused) path.push_back(stop.hop);
    if (auto finding =
            context_.known.stale ? std::nullopt : replay(context_, *space_, sighting, path))
        sight.violations.push_back(std::move(*finding));
}

void Walk::take(std::size_t option) {
    stops_.back().hop.outcome = next_.at(option).first;
    stops_.push_back(next_[option].second);
}

void Walk::undo() {
    if (stops_.size() > 1) stops_.pop_back();
}

}  // namespace jmlcheck
