// What all parts of one search share.
#pragma once

#include <array>
#include <functional>
#include <set>
#include <tuple>

#include "program/program.hpp"
#include "program/serial_orders.hpp"
#include "program/state.hpp"
#include "reduction/footprint.hpp"
#include "reduction/knowledge.hpp"
#include "reduction/modules.hpp"

namespace jmlcheck {

struct Settings {
    Order order = Order::Depth;
    u64 seed = 0;
    u32 most_preemptions = kNone;  // if set, the order is Bounded
    u32 workers = 1;
    u64 batches_from = 0;  // so many states
    // As options.Technique lists them.
    bool merging = true, ample_sets = true, sleep_sets = true, symmetry = true, lazy_queues = true;
    bool subsumption = false, atomic_operations = false, retry_loops = false;
    bool delays_calls = false;  // a call that begins later never has a better history
    bool dead_variables = true, dead_fields = true, small_snapshots = true, parking = true;
    u64 clears_from = 0;  // so many states
    u64 parks_from = 0;   // a structure of so many words
    bool spurious_wakeups = true;
    bool eager_timeouts = false;
    bool strict_entry = false;
    bool all_violations = false;
    bool allow_races = false;
    bool collect_output = false;
    bool has_client =
        false;  // threads choose calls, and a history monitor says which may wait for ever
    bool keeps_edges = false;
    bool stops_at_rest = false;  // a client can wait until all other threads are at rest
    bool runs_to_rest = false;   // no thread is interrupted before it is
    bool is_measure = false;     // a precondition about shared state is not assumed
    bool shrinks = false;
    bool snapshots = false;
    bool heap_summaries = false;
    Modules* modules = nullptr;
    SerialOrders* orders = nullptr;  // if the history monitor's histories are theirs
    std::vector<i64> parameters, shrinking_parameters, parameters_without_clauses;
    std::vector<u32> openness;  // of each further call
    double max_seconds = 0;
    u64 max_states = 0;
    u64 max_work = ~u64{0};  // as Search counts it, which is the same on every machine
    u64 max_memory = 0;

    bool bounds_preemptions() const { return most_preemptions != kNone; }
};

struct Remark {
    u32 topic;
    Site site;
    Value text;
};

struct PairHash {
    std::size_t operator()(const std::pair<u32, Word>& pair) const {
        return (pair.second * 0x9e3779b97f4a7c15) >> 8 ^ pair.first;
    }
};

inline constexpr i64 kNoSnapshots = i64{1} << 62;

struct Context {
    Program& program;
    Settings settings;
    Knowledge& known;  // it outlives the search, as what the base heap was built with must
    Footprint footprint{};
    std::vector<Ref> scratch{};
    Thread before_attempt{};  // as it stood at its latest read of an atomic variable
    bool tracing = false;
    u64 steps = 0;  // calls and jumps back, in checks too
    i64 first_snapshot =
        kNoSnapshots;  // the index in its transition of the first event that gets one
    bool recording_output = false;
    std::vector<Value> output{};
    Flags reached{};
    std::set<std::array<u32, 3>> notes{};
    std::vector<Remark> remarks{};
    std::set<std::tuple<u32, Site, Ref>> remarked{};
    std::unordered_map<std::pair<u32, Word>, i64, PairHash> advances{};
    struct Advance {
        Word event;
        u32 history, next;
    };
    std::vector<Advance> recent_advances{};
    // Called now and then. Throws a Limit to end the search.
    std::function<void()> poll{};
    std::size_t side_bytes = 0;       // held while a temporal property is checked
    const Context* leader = nullptr;  // of a worker

    bool is_dead(const Field& field) const {
        return settings.dead_fields && known.is_dead(field.id);
    }

    // The next history, or an objection. The monitor leaves what is usual to the serial orders.
    i64 advance(u32 history, Word event) {
        constexpr std::size_t kRemembered = 1 << 14;
        const ClientEvent parts(event);
        if (settings.orders == nullptr || parts.happening == Happening::Throws)
            return ask_history_monitor(history, event);
        recent_advances.resize(kRemembered);
        Advance& recent = recent_advances[mix(mix(0, history), event) % kRemembered];
        if (recent.history != history || recent.event != event) {
            const u32 next = settings.orders->advance(history, event);
            if (settings.orders->size(next) == 0) return ask_history_monitor(history, event);
            recent = {event, history, next};
        }
        return recent.next;
    }

    // The history monitor's answer for an event, or with none, a Wait.
    i64 ask_history_monitor(u32 history, Word event) {
        const auto& answers = (leader != nullptr ? leader : this)->advances;
        const auto found = answers.find({history, event});
        const i64 answer = found != answers.end() ? found->second
                           : event != 0           ? program.loader().advance(history, event)
                                                  : program.loader().judge_wait(history);
        if (found == answers.end()) advances[{history, event}] = answer;
        if (answer == -1) throw Limit::HistoryMonitor;
        return answer;
    }
};

}  // namespace jmlcheck
