// Expands a batch of states on several threads.
//
// The workers share the store, and change nothing else. A state that needs more, such as new code,
// Python or a report, is left to the search's own thread. That thread then takes up the results in
// the order of the batch, so nothing that it finds depends on timing or on how many workers ran.
#pragma once

#include <barrier>
#include <thread>

#include "space/successors.hpp"

namespace jmlcheck {

class Workers {
public:
    // Whether a race needs no report.
    using RaceFilter = std::function<bool(const Race&)>;

    struct Findings {
        std::span<const Move> moves;
        std::span<const Question> questions;
    };

    Workers(Context& context, Space& space, RaceFilter is_known);
    ~Workers();

    void expand(std::span<const StateId> batch);
    // For the state with that index in the batch, unless it was left.
    std::optional<Findings> findings(std::size_t index) const;

private:
    struct Worker;
    struct Slot {
        const Worker* worker = nullptr;
        std::size_t first_move = 0, end_move = 0, first_question = 0, end_question = 0;
    };

    struct CountOpening {
        std::atomic<u32>& count;
        void operator()() noexcept { ++count; }
    };

    void pass_gate();
    void serve(Worker& worker);
    void work(Worker& worker);
    bool expand_state(Worker& worker, StateId state);

    Context& context_;
    Space& space_;
    RaceFilter is_known_;
    std::vector<std::unique_ptr<Worker>> workers_;
    std::span<const StateId> batch_;
    std::vector<Slot> slots_;
    alignas(kCacheLine) std::atomic<std::size_t> next_{0};
    alignas(kCacheLine) std::atomic<u32> openings_{0};
    std::barrier<CountOpening> gate_;
    bool is_dismissed_ = false;
    std::vector<std::thread> threads_;
};

}  // namespace jmlcheck
