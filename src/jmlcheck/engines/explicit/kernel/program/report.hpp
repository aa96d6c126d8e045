// What the kernel tells its caller: values, the events of a trace, and reasons to stop.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "store/heap.hpp"

namespace jmlcheck {

// A number, or a shallow copy of an object.
struct Value {
    bool is_reference = false;
    bool has_slots = false;
    Ref ref = 0;  // in a finished trace, a label that stays the same from state to state
    u32 type = 0;
    i128 number = 0;
    std::vector<Value> slots{};

    static Value null() { return {.is_reference = true}; }
};

// engines/findings.py says what the members of each event hold.
// clang-format off
#define JMLCHECK_EVENTS(X) \
    X(read) X(write) X(check_read) X(lock) X(lock_refused) X(unlock) X(wait) X(resume) X(wake) \
    X(start) X(join) X(end) X(choose) X(print) X(call) X(redo) X(exit) X(show) X(fail) \
    X(called_from) X(label) X(final_read) X(diverge) X(about_to_read) X(about_to_write) \
    X(blocked_on_lock) X(blocked_in_wait) X(blocked_in_join) X(blocked_on_init) \
    X(blocked_on_level) X(statement) X(history) X(spins) X(holds) X(transform) \
    X(blocked_on_guard) X(transition) X(operate) X(signal) X(valuation) X(loop) \
    X(narrate) X(hangs)
// clang-format on

struct Snapshot;

struct Event {
    enum class Kind {
#define X(name) name,
        JMLCHECK_EVENTS(X)
#undef X
    };
    Kind kind;
    Ref thread = 0;
    Site site = 0;
    i64 number = 0;
    Value subject = Value::null();
    Value value = Value::null();
    std::optional<u32> through{};  // the library's function that the user's code is calling
    u32 actor = 0;  // in a finished trace, how many threads had started before this one
    std::shared_ptr<Snapshot> snapshot{};
};

// The state just after an event, as far as the user's frames and globals lead.
struct Snapshot {
    struct Activation {
        u32 function;
        Site site;
        u32 pc;
        std::vector<std::pair<u32, Value>> locals{};  // by register
    };
    struct Actor {
        Value object;
        bool has_ended = false;
        std::optional<Event::Kind> why{};  // it cannot move
        Value awaited = Value::null();
        std::vector<Value> locks{};
        std::vector<Activation> frames{};  // innermost first
    };
    std::vector<Actor> threads;
    std::vector<Value> objects;
    bool is_partial = false;
};

// run/explain/refusals.py puts each of these into words.
// clang-format off
#define JMLCHECK_REASONS(X) \
    X(no_such_field) X(wrong_kind_of_slot) X(null_object) X(not_a_mirror) X(made_up_integer) \
    X(no_level) X(wrong_leave) X(constant_failure) X(no_fields) X(not_a_thread) X(empty_choice) \
    X(outside_check) X(no_pending_call) X(blocks_in_atomic) X(loops_in_atomic) \
    X(endless_transformation) X(side_effect) X(integer_too_large) X(lock_in_prestate) \
    X(thread_in_prestate) X(confinement_in_prestate) X(protection_in_prestate) \
    X(uninitialised_in_prestate) X(saves_object_of_initialiser) X(initialiser_in_other_thread) \
    X(base_initialiser_failed) X(library_failed) X(operations_too_deep) X(too_many_options) \
    X(too_many_fair_threads) X(requested) X(operation_chooses) X(operation_writes) \
    X(instruction_in_check) X(instruction_in_base_initialiser) X(proposition_throws) \
    X(proposition_fails) X(proposition_reads_thread) X(proposition_endless_initialiser) \
    X(proposition_initialiser_writes)
// clang-format on

enum class Reason {
#define X(name) name,
    JMLCHECK_REASONS(X)
#undef X
};

// The program needs something that the checker cannot honour.
struct Refusal {
    Reason reason;
    Site site = 0;
    Value detail = Value::null();
    std::string subject{};         // the name of an instruction, or the text of a proposition
    std::optional<u32> through{};  // the function that the user's code called
};

// The search must stop before it is complete.
enum class Limit {
    None,
    Seconds,
    States,
    Memory,
    Interrupt,
    Race,
    EndlessCheck,
    Threads,
    HistoryMonitor,
    Anonymity,
    Work
};

}  // namespace jmlcheck
