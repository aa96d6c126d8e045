#include "search/workers.hpp"

#include "space/endings.hpp"

namespace jmlcheck {
namespace {

constexpr std::size_t kStatesPerClaim = 8, kMostMoves = 4096;
constexpr u32 kMostPolls = 256, kEntriesPerState = 64;

}  // namespace

struct alignas(kCacheLine) Workers::Worker {
    Worker(Context& leader, Store& store)
        : context{leader.program, leader.settings, known},
          canonicaliser(context, store),
          expander(context, canonicaliser, store),
          scan(context, expander, canonicaliser) {
        context.leader = &leader;
        context.poll = [this] {
            if (++polls > kMostPolls) throw NeedsLeader{};
        };
    }

    Knowledge known;  // a copy, so that learning something does no harm
    Context context;
    Canonicaliser canonicaliser;
    Expander expander;
    SuccessorScan scan;
    std::vector<Move> moves;
    std::vector<Question> questions;
    u32 polls = 0;
};

Workers::Workers(Context& context, Space& space, RaceFilter is_known)
    : context_(context),
      space_(space),
      is_known_(std::move(is_known)),
      gate_(context.settings.workers, {openings_}) {
    workers_.push_back(std::make_unique<Worker>(context, space.store));
    threads_.reserve(context.settings.workers);
    workers_.reserve(context.settings.workers);
    for (u32 count = 1; count < context.settings.workers; ++count) {
        try {
            auto worker = std::make_unique<Worker>(context, space.store);
            threads_.emplace_back([this, &its = *worker] { serve(its); });
            workers_.push_back(std::move(worker));
        } catch (const std::exception&) {
            gate_.arrive_and_drop();  // the system allows no more, and fewer give the same result
        }
    }
}

Workers::~Workers() {
    is_dismissed_ = true;
    pass_gate();
    for (std::thread& thread : threads_) thread.join();
}

// A batch takes a millisecond, and waking a thread that has gone to sleep takes a good part of one.
void Workers::pass_gate() {
    constexpr int kSpins = 2000;
    const u32 before = openings_;
    auto arrival = gate_.arrive();
    for (int spins = 0; openings_ == before && spins < kSpins; ++spins) std::this_thread::yield();
    gate_.wait(std::move(arrival));
}

void Workers::serve(Worker& worker) {
    for (pass_gate(); !is_dismissed_; pass_gate()) {
        work(worker);
        pass_gate();
    }
}

void Workers::expand(std::span<const StateId> batch) {
    batch_ = batch;
    slots_.assign(batch.size(), {});
    next_ = 0;
    for (const auto& worker : workers_) {
        if (worker->known != context_.known) worker->known = context_.known;
        if (worker->context.remarked != context_.remarked)
            worker->context.remarked = context_.remarked;
        worker->moves.clear();
        worker->questions.clear();
    }
    const u32 more = static_cast<u32>(batch.size()) * kEntriesPerState;
    SerialOrders* const orders = context_.settings.orders;
    space_.store.share(more);
    if (orders != nullptr) orders->histories.share(more);
    context_.program.is_frozen = true;
    pass_gate();
    work(*workers_[0]);
    pass_gate();
    context_.program.is_frozen = false;
    space_.store.end_sharing();
    if (orders != nullptr) orders->histories.end_sharing();

    for (const auto& worker : workers_) {
        context_.reached.add_all(worker->context.reached);
        // Which of its states saw the new fact is a matter of timing, so none of the batch counts.
        if (worker->known != context_.known || !worker->context.remarks.empty())
            slots_.assign(batch.size(), {});
        worker->context.remarks.clear();
    }
}

void Workers::work(Worker& worker) {
    for (std::size_t first; (first = next_.fetch_add(kStatesPerClaim)) < batch_.size();) {
        for (std::size_t at = first; at < std::min(first + kStatesPerClaim, batch_.size()); ++at) {
            if (at + 1 < batch_.size()) worker.canonicaliser.prefetch(space_.keys[batch_[at + 1]]);
            const std::size_t moves = worker.moves.size(), questions = worker.questions.size();
            try {
                if (expand_state(worker, batch_[at]))
                    slots_[at] = {&worker, moves, worker.moves.size(), questions,
                                  worker.questions.size()};
            } catch (...) {
                // The search's own thread meets the same, and knows what to do.
            }
        }
    }
}

bool Workers::expand_state(Worker& worker, StateId state) {
    worker.polls = 0;
    worker.expander.load(space_.keys[state]);
    const bool has_client = context_.settings.has_client;
    const Ending ending = ending_of(worker.expander, has_client);
    // Clients may finish after any call, so most of their states are of this kind.
    if (has_client && ending == Ending::Finished &&
        pending_failures(worker.expander.source()).empty())
        worker.questions.push_back({Question::Kind::Ends});
    else if (ending != Ending::None) return false;
    worker.scan.begin();
    const std::size_t first = worker.moves.size();
    const bool is_plain = worker.expander.expand(
        [&](const Successor& successor) {
            const Move& move = worker.moves.emplace_back(worker.scan.move_of(successor));
            if (move.flow == Flow::Paused) space_.keys.prefetch(move.target);
            return (move.flow == Flow::Paused || move.flow == Flow::Rejected) && move.spins == 0 &&
                   worker.moves.size() - first < kMostMoves;
        },
        space_.sleepers(state));
    if (!is_plain) return false;
    Footprint& footprint = worker.context.footprint;
    footprint.find_conflicts(worker.known);
    bool has_new_race = false;
    footprint.for_each_race([&](const Race& race) { has_new_race |= !is_known_(race); });
    worker.scan.ask(worker.questions);
    for (Move& move : std::span(worker.moves).subspan(first))
        if (move.flow == Flow::Paused) move.stored_as = space_.find(move.target);
    return !has_new_race;
}

std::optional<Workers::Findings> Workers::findings(std::size_t index) const {
    const Slot& slot = slots_[index];
    if (slot.worker == nullptr) return std::nullopt;
    return Findings{
        std::span(slot.worker->moves).first(slot.end_move).subspan(slot.first_move),
        std::span(slot.worker->questions).first(slot.end_question).subspan(slot.first_question)};
}

}  // namespace jmlcheck
