// What the search needs to know of a state's transitions, apart from the state itself.
#pragma once

#include "space/space.hpp"

namespace jmlcheck {

// Whether a client's call begins or ends, or the path does.
inline bool is_news(const Successor& successor) {
    const Transition& transition = successor.branch.transition;
    return successor.flow != Flow::Paused || transition.chose_call || transition.records[1] != 0;
}

// Whether a redo makes good the entry that had failed in the moving thread.
inline bool clears_failure(const Expander& expander, const Successor& successor) {
    const Transition& transition = successor.branch.transition;
    if (!transition.redid_failure) return false;
    const u32 failed = expander.source().threads[successor.thread].failed_call();
    return transition.fewest_calls <= failed ||
           successor.branch.state.threads[successor.thread].failed_call() != failed;
}

struct Move {
    Flow flow;
    Key target;
    StateId stored_as;  // if the target is known to be in the space already
    u64 spins;
    std::array<Word, 2> records;
    bool is_spurious, chose_call, trailed_in_call, is_news, diverges;
    u32 thread;
    Sleepers sleepers;  // if the target is new
};

// Something that only the complete space can answer. liveness/open_obligations.hpp says what each
// means.
struct Question {
    enum class Kind {
        FailedEntry,
        DeferredInvariant,
        Stall,  // if no move but a spurious one finds a new state; as are the next two
        MustEnd,
        Guard,
        Ends,  // no question: a path ends here if the clients make no more calls
    };
    Kind kind;
    u32 thread = 0, depth = 0, claim = 0;
    Key at = 0;  // the state, if it is a target and not the source
};

// Watches the expansion of one state.
class SuccessorScan {
public:
    SuccessorScan(const Context& context, const Expander& expander,
                  const Canonicaliser& canonicaliser)
        : context_(context), expander_(expander), canonicaliser_(canonicaliser) {}

    void begin();
    Move move_of(const Successor& successor);
    // After all transitions.
    void ask(std::vector<Question>& questions) const;

private:
    // What the transitions of one thread did.
    struct Moves {
        bool all_clear = true;
        u32 fewest_calls = kNone;
    };

    Sleepers sleepers_after(const Successor& successor);

    const Context& context_;
    const Expander& expander_;
    const Canonicaliser& canonicaliser_;
    std::vector<Moves> moves_;
    std::vector<std::pair<Ref, Uses>> earlier_;  // threads whose one transition has a target
    std::vector<std::pair<Dueness, Question>> open_covers_;
    std::vector<Question> excuses_;
};

}  // namespace jmlcheck
