// What the search has learnt about the program. It starts with the cheapest guesses; whenever one
// proves wrong it learns the fact and starts again, so the last pass relies on no wrong guess.
//
// Each technique is a class in guesses/, which says what it guesses and what refutes that. A method
// of theirs that is [[nodiscard]] gives whether the current pass is worthless: its result belongs
// in `restart_if`. One named `learn_...` that gives nothing leaves a lesson for the next pass.
#pragma once

#include "reduction/guesses/checks.hpp"
#include "reduction/guesses/environment.hpp"
#include "reduction/guesses/interleaving.hpp"
#include "reduction/guesses/storage.hpp"

namespace jmlcheck {

class Knowledge {
public:
    // guesses/interleaving.hpp
    Merging merging;
    Conflicts conflicts;
    AccessModes access_modes;
    Visibility visibility;
    Trailing trailing;
    WholeOperations whole_operations;
    LateCalls late_calls;
    DeferredEntries deferred_entries;

    // guesses/storage.hpp
    Constants constants;
    DeadFields dead_fields;
    Freezing freezing;

    // guesses/checks.hpp
    EntryReads entry_reads;
    Exposure exposure;
    Protections protections;
    OptimisticReads optimistic_reads;
    UnreadFailures unread_failures;
    Recall& recall(u32 contract) {
        if (contract >= recalls_.size()) recalls_.resize(contract + 1);
        return recalls_[contract];
    }

    // guesses/environment.hpp
    Topics topics;
    EndlessWaits endless_waits;
    Features features;

    // A pass proves something only if it ends neither stale nor with lessons.
    bool is_stale() const { return is_stale_; }
    bool has_lessons() const { return conflicts.has_lessons() || merging.has_lessons(); }

    void restart() { is_stale_ = true; }
    // Gives its argument.
    bool restart_if(bool is_refuted) {
        if (is_refuted) restart();
        return is_refuted;
    }
    // Only for a search that is about to end in a refusal.
    void cancel_restart() { is_stale_ = false; }

    void begin_pass() {
        conflicts.begin_pass();
        merging.begin_pass();
        is_stale_ = false;
    }

    // To clear a field on a guess would lose the unread failures that it leads to.
    bool is_dead(u32 field) const {
        return dead_fields.is_dead(field) && !unread_failures.can_arise();
    }

    // For a program whose code has changed. The base heap still rests on two of the facts.
    void return_to(Knowledge earlier) {
        earlier.topics = std::move(topics);
        earlier.constants.keep_written_base_of(constants);
        *this = std::move(earlier);
    }

    bool operator==(const Knowledge&) const = default;

private:
    std::vector<Recall> recalls_;
    bool is_stale_ = false;
};

}  // namespace jmlcheck
