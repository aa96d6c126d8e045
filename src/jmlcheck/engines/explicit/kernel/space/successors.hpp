// What the search needs to know of a state's transitions, apart from the state itself.
#pragma once

#include "space/space.hpp"

namespace jmlcheck {

// Whether a client's call begins or ends, or the path does.
inline bool is_news(const Outcome& outcome) {
    const Progress& progress = outcome.branch.progress;
    return outcome.flow != Flow::Paused || progress.chose_call || progress.records[1] != 0;
}

// Whether a redo makes good the entry that had failed in the moving thread.
inline bool clears_failure(const Expander& expander, const Outcome& outcome) {
    const Progress& progress = outcome.branch.progress;
    if (!progress.redid_failure) return false;
    const u32 failed = expander.source().threads[outcome.thread].failed_call();
    return progress.fewest_calls <= failed ||
           outcome.branch.state.threads[outcome.thread].failed_call() != failed;
}

struct Move {
    Flow flow;
    Key target;
    StateId stored_as;  // if the target is known to be in the space already
    u64 spins;
    std::array<Word, 2> records;
    bool is_spurious, chose_call, trailed_in_call, is_news;
    u32 thread;
    Sleepers sleepers;  // if the target is new
};

// Something that only the complete space can answer. liveness/open_obligations.hpp says what each
// means.
struct Question {
    enum class Kind {
        FailedEntry,
        Debt,
        Stall,  // if no move but a spurious one finds a new state; as are the next two
        MustEnd,
        Guard,
    };
    Kind kind;
    u32 thread = 0, depth = 0, claim = 0;
    Key at = 0;  // the state, if it is a target and not the source
};

// Watches the expansion of one state.
class Surveyor {
public:
    Surveyor(const Context& context, const Expander& expander, const Codec& codec)
        : context_(context), expander_(expander), codec_(codec) {}

    void begin();
    Move move_of(const Outcome& outcome);
    // After all transitions.
    void ask(std::vector<Question>& questions) const;

private:
    // What the transitions of one thread did.
    struct Moves {
        bool all_clear = true;
        u32 fewest_calls = kNone;
    };

    Sleepers sleepers_after(const Outcome& outcome);

    const Context& context_;
    const Expander& expander_;
    const Codec& codec_;
    std::vector<Moves> moves_;
    std::vector<std::pair<Ref, Uses>> earlier_;  // threads whose one transition has a target
    std::vector<std::pair<Dueness, Question>> open_covers_;
};

}  // namespace jmlcheck
