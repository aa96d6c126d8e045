#include "search/shrink.hpp"

#include <queue>

#include "liveness/hangs.hpp"
#include "liveness/waits.hpp"
#include "space/endings.hpp"
#include "space/turns.hpp"

namespace jmlcheck {
namespace {

// In words of heap that transitions copy. One attempt has some 100,000 small transitions.
constexpr i64 kWorkOfAttempt = 40'000'000, kWorkInAll = 5 * kWorkOfAttempt;
constexpr i64 kWorkOfTransition = 200, kWorkOfTick = 4 * kFuel;

struct Cost {
    u32 threads = 0, calls = 0, arguments = 0;
    u32 preemptions = 0, spurious_wakeups = 0, switches = 0, transitions = 0;

    auto operator<=>(const Cost&) const = default;
};

struct Rules {
    const std::set<Word>* calls = nullptr;  // if given, no other may begin
    bool is_serial = false;
};

// Dijkstra's algorithm, over pairs of a state and the thread that moved into it.
class CheapestPath {
public:
    CheapestPath(Context& context, const Symptom& wanted, Rules rules)
        : context_(context), space_(context), wanted_(wanted), rules_(rules) {}

    // Gives nothing if there is none, or if the knowledge has become stale.
    std::optional<Finding> find() {
        const Key first = space_.canonicaliser.encode(Machine::initial_state(context_));
        offer({{}, store(first), kNone, kNone, kNone});
        while (!queue_.empty() && !context_.known.is_stale()) {
            const u32 index = queue_.top().second;
            queue_.pop();
            const Node node = nodes_[index];
            if (node.state == 0) {
                const Candidate candidate{wanted_, nodes_[node.parent].state, true};
                return retrace(candidate, node.parent, node.successor);
            }
            if (best_[key_of(node)] != index) continue;
            if (const auto candidate = visit(index); candidate && !context_.known.is_stale())
                return retrace(*candidate, index, kNone);
        }
        return std::nullopt;
    }

    // Whether no state had to be left out.
    bool is_exact() const { return is_exact_; }

    i64 work = kWorkOfAttempt;

private:
    // With no state, it is the end of a transition that breaks the claim.
    struct Node {
        Cost cost;
        StateId state;
        u32 last, parent, successor;
    };

    static u64 key_of(const Node& node) { return u64{node.state} << 32 | node.last; }

    // The nodes keep the way to it.
    StateId store(Key key) { return space_.add(key, 0).first; }

    void offer(const Node& node) {
        const auto index = static_cast<u32>(nodes_.size());
        const auto [entry, is_new] = best_.try_emplace(key_of(node), index);
        if (!is_new && nodes_[entry->second].cost <= node.cost) return;
        entry->second = index;
        nodes_.push_back(node);
        queue_.push({node.cost, index});
    }

    std::optional<Candidate> visit(u32 index) {
        const StateId state = nodes_[index].state;
        try {
            if (const auto hang = wanted_hang(state)) return hang;
            space_.load(state);
            if (is_wanted_ending(state)) return Candidate{wanted_, state};
            u32 number = 0;
            space_.expander.expand([&](const Successor& successor) {
                extend(index, number++, successor);
                return true;
            });
        } catch (const Refusal&) {
            is_exact_ = false;
        } catch (const Limit limit) {
            if (limit == Limit::States || limit == Limit::Interrupt) throw;
            is_exact_ = false;
        }
        std::optional<Candidate> found;
        if (wanted_.kind == Symptom::Kind::Race)
            context_.footprint.for_each_race([&](const Race& race) {
                if (!found && Symptom::of(race) == wanted_) found = {wanted_, state, false, race};
            });
        return found;
    }

    std::optional<Candidate> wanted_hang(StateId state) {
        if (wanted_.kind != Symptom::Kind::Hang) return std::nullopt;
        for (const Trap& trap : stalls_.behind(state))
            if (guards_due(space_, trap).empty() && is_wanted(hang_in(context_, space_, trap)))
                hanging_.insert(trap.begin(), trap.end());
        if (!hanging_.contains(state)) return std::nullopt;
        return hang_in(context_, space_, {state}).candidate;
    }

    bool is_wanted(const Hang& hang) const {
        return hang.is_certain() && hang.candidate.symptom == wanted_;
    }

    bool is_wanted_ending(StateId state) {
        Expander& expander = space_.expander;
        const bool has_client = context_.settings.has_client;
        const Ending ending = ending_of(expander, has_client);
        if (ending == Ending::None || expander.source().breaks_assumption()) return false;
        if (wanted_.kind != Symptom::Kind::Deadlock)
            return std::ranges::count(pending_failures(expander.source()), wanted_.breach) > 0;
        return ending != Ending::Finished && waiting_sites(expander, has_client) == wanted_.sites &&
               (ending == Ending::Deadlock || waits_.is_deadlock(expander, space_.keys[state]));
    }

    void extend(u32 index, u32 number, const Successor& successor) {
        work -= kWorkOfTransition + static_cast<i64>(successor.branch.state.heap.words());
        if (work < 0) throw Limit::States;
        const Turn turn = turn_of(space_.expander, nodes_[index].last, successor.thread);
        const Word call = successor.branch.transition.records[0];
        if ((rules_.is_serial && turn.overlaps) ||
            (rules_.calls != nullptr && call != 0 && !rules_.calls->contains(call)))
            return;
        Cost cost = nodes_[index].cost;
        if (call != 0) add_call(cost, call, successor.branch.state);
        cost.preemptions += turn.preempts;
        cost.spurious_wakeups +=
            space_.expander.is_spurious(successor) && !successor.branch.transition.chose_call;
        cost.switches += turn.switches;
        ++cost.transitions;
        if (successor.flow == Flow::Paused)
            offer({cost, store(successor.target), mover_after(space_, successor), index, number});
        else if (successor.flow != Flow::Rejected &&
                 std::ranges::count(breaches_of(successor), wanted_.breach) > 0)
            offer({cost, 0, kNone, index, number});
    }

    void add_call(Cost& cost, Word call, const State& after) {
        const auto [entry, is_new] = weights_.try_emplace(call);
        if (is_new) entry->second = context_.program.loader().weigh(call);
        const u32 number = ClientEvent(call).thread;
        const auto counted = std::ranges::count_if(after.threads, &Thread::calls_made);
        // The last look uses up all calls, and is made by number 0.
        if (number != 0)
            cost.threads = std::max(cost.threads, counted > 0 ? static_cast<u32>(counted) : number);
        cost.arguments += entry->second;
        ++cost.calls;
    }

    std::optional<Finding> retrace(const Candidate& candidate, u32 index, u32 successor) {
        std::vector<Hop> path;
        for (; index != kNone; successor = nodes_[index].successor, index = nodes_[index].parent)
            path.push_back({nodes_[index].state, successor});
        std::ranges::reverse(path);
        work = kWorkInAll;
        return replay(context_, space_, candidate, path);
    }

    using Entry = std::pair<Cost, u32>;

    Context& context_;
    Space space_;
    Stalls stalls_{context_, space_};
    Waits waits_{context_, space_.store};
    std::set<StateId> hanging_;
    const Symptom& wanted_;
    Rules rules_;
    std::vector<Node> nodes_;
    std::unordered_map<u64, u32> best_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
    std::unordered_map<Word, u32> weights_;
    bool is_exact_ = true;
};

class Shrinker {
public:
    Shrinker(Context& searched, const std::function<void()>& watch)
        : context_{searched.program, searched.settings, searched.known}, watch_(watch) {
        // A reader wants no join out of turn, and all values.
        context_.settings.ample_sets = context_.settings.dead_fields = false;
        context_.settings.subsumption = context_.settings.delays_calls = false;
        context_.settings.parameters = context_.settings.shrinking_parameters;
    }

    void improve(Finding& finding) {
        std::set<Word> calls;
        for (const Event& event : finding.trace)
            if (event.kind == Event::Kind::history)
                calls.insert(static_cast<Word>(event.value.number));
        Attempt attempt = run(finding.symptom, {});
        const bool is_smallest = attempt.found && attempt.is_complete;
        if (!attempt.found && !attempt.is_complete && !calls.empty())
            attempt = run(finding.symptom, {&calls});
        std::optional<bool> fails_serially = finding.fails_serially;
        if (attempt.found) finding = std::move(*attempt.found);
        finding.is_smallest = is_smallest;
        if (finding.fails_serially || finding.symptom.kind != Symptom::Kind::Claim) return;
        // A failure that only the future shows is never met here, so not meeting it says nothing.
        if (!fails_serially && (attempt.found || !attempt.is_complete)) {
            const Attempt serial = run(finding.symptom, {nullptr, true});
            if (serial.found || (serial.is_complete && attempt.found))
                fails_serially = serial.found.has_value();
        }
        finding.fails_serially = fails_serially;
    }

private:
    struct Attempt {
        std::optional<Finding> found{};
        bool is_complete = false;
    };

    Attempt run(const Symptom& wanted, Rules rules) {
        while (work_ > 0) {
            context_.known.begin_pass();
            CheapestPath search(context_, wanted, rules);
            context_.poll = [&] {
                if ((search.work -= kWorkOfTick) < 0) throw Limit::States;
            };
            watch_();
            try {
                Attempt attempt{search.find(), search.is_exact()};
                work_ -= std::max<i64>(kWorkOfAttempt - search.work, kWorkOfAttempt / 50);
                if (!context_.known.is_stale()) return attempt;
            } catch (const Limit limit) {
                if (limit == Limit::Interrupt) throw;
                work_ -= kWorkOfAttempt;
                break;
            }
        }
        return {};
    }

    Context context_;
    const std::function<void()>& watch_;
    i64 work_ = kWorkInAll;
};

}  // namespace

void shrink(Context& searched, std::vector<Finding>& findings, const std::function<void()>& watch) {
    Shrinker shrinker(searched, watch);
    for (Finding& finding : findings)
        if (finding.symptom.kind != Symptom::Kind::Temporal) shrinker.improve(finding);
}

}  // namespace jmlcheck
