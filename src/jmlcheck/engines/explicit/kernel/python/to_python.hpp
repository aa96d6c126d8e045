// What the kernel tells Python, as plain tuples and lists. explicit/traces.py reads them.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "search/search.hpp"

namespace jmlcheck {

namespace nb = nanobind;

inline nb::object to_python(const Value& value) {
    if (!value.is_reference) {
        const nb::int_ low(static_cast<u64>(value.number)),
            high(static_cast<i64>(value.number >> 64));
        return (high << nb::int_(64)) | low;
    }
    if (value.ref == 0) return nb::none();
    nb::list slots;
    for (const Value& slot : value.slots) slots.append(to_python(slot));
    return nb::make_tuple(value.ref, value.type, value.has_slots ? nb::object(slots) : nb::none());
}

inline nb::list to_python(const std::vector<Value>& values) {
    nb::list list;
    for (const Value& value : values) list.append(to_python(value));
    return list;
}

inline const char* name_of(Event::Kind kind) {
    static constexpr const char* kEvents[] = {
#define X(name) #name,
        JMLCHECK_EVENTS(X)
#undef X
    };
    return kEvents[static_cast<int>(kind)];
}

inline nb::tuple to_python(const Snapshot& snapshot) {
    nb::list threads, objects;
    for (const Snapshot::Actor& thread : snapshot.threads) {
        nb::list frames;
        for (const Snapshot::Activation& frame : thread.frames) {
            nb::list locals;
            for (const auto& [reg, value] : frame.locals)
                locals.append(nb::make_tuple(reg, to_python(value)));
            frames.append(nb::make_tuple(frame.function, frame.site, frame.pc, locals));
        }
        threads.append(nb::make_tuple(to_python(thread.object), thread.has_ended,
                                      thread.why ? name_of(*thread.why) : "",
                                      to_python(thread.awaited), to_python(thread.locks), frames));
    }
    for (const Value& object : snapshot.objects)
        objects.append(nb::make_tuple(to_python(object), static_cast<i64>(object.number)));
    return nb::make_tuple(threads, objects, snapshot.is_partial);
}

inline nb::list to_python(const std::vector<Event>& events) {
    nb::list list;
    for (const Event& event : events)
        list.append(nb::make_tuple(
            name_of(event.kind), event.thread, event.actor, event.through, event.site, event.number,
            to_python(event.subject), to_python(event.value),
            event.snapshot ? nb::object(to_python(*event.snapshot)) : nb::none()));
    return list;
}

inline nb::tuple to_python(const Finding& finding) {
    static constexpr const char* kKinds[] = {"claim", "deadlock", "race", "temporal", "deadlock"};
    const Symptom& symptom = finding.symptom;
    return nb::make_tuple(kKinds[static_cast<int>(symptom.kind)], symptom.breach.claim,
                          symptom.breach.site, to_python(finding.trace), finding.preemptions,
                          finding.is_smallest, finding.fails_serially, symptom.is_benign);
}

inline nb::tuple to_python(const Growths& growths) {
    static constexpr const char* kKinds[] = {"variable", "field", "objects", "threads", "frames"};
    nb::list values;
    for (const auto& [what, value] : growths.values)
        values.append(nb::make_tuple(kKinds[static_cast<int>(what.kind)], what.owner, what.slot,
                                     what.holder, what.holder_slot, value));
    return nb::make_tuple(values, growths.is_by_wakeups);
}

inline nb::tuple to_python(const Figures& figures) {
    return nb::make_tuple(figures.states, figures.transitions, figures.dropped, figures.bytes);
}

inline const char* name_of(Flow flow) {
    return flow == Flow::Paused      ? "continues"
           : flow == Flow::Violation ? "fails"
           : flow == Flow::Halted    ? "halts"
                                     : "dropped";
}

inline const char* name_of(Limit limit) {
    static constexpr const char* kLimits[] = {"",          "seconds",   "states",        "memory",
                                              "interrupt", "race",      "endless_check", "threads",
                                              "judge",     "anonymity", "work"};
    return kLimits[static_cast<int>(limit)];
}

inline constexpr const char* kReasons[] = {
#define X(name) #name,
    JMLCHECK_REASONS(X)
#undef X
};

inline nb::object to_python(const Refusal& refusal) {
    return nb::make_tuple(kReasons[static_cast<int>(refusal.reason)], refusal.site,
                          to_python(refusal.detail), refusal.through, refusal.subject);
}

inline nb::list to_python(const std::vector<Finding>& findings) {
    nb::list list;
    for (const Finding& finding : findings) list.append(to_python(finding));
    return list;
}

// Python notices Ctrl-C in whichever callback runs next. That ends the search like any limit.
template <class... Arguments>
nb::object call(const nb::object& function, Arguments&&... arguments) {
    try {
        return function(std::forward<Arguments>(arguments)...);
    } catch (const nb::python_error& error) {
        if (error.matches(PyExc_KeyboardInterrupt)) throw Limit::Interrupt;
        throw;
    }
}

}  // namespace jmlcheck
