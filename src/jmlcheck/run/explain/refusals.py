"""Puts into words why the checker cannot go on with a program."""

from jmlcheck.base.stubs import stub_advice
from jmlcheck.engines.findings import Refusal, RefusalCode

_NO_VALUE = (
    "a proposition needs a value in every state, so test for null and for bounds inside its braces;"
    " in one state,"
)
_RUN_TESTS = ("org.junit.runner.OneTest.", "org.junit.jupiter.api.extension.Engine.")
_NOT_PURE = "so it cannot stand in a guard, a `fun` or a proposition"
_WORDS = {
    RefusalCode.NO_SUCH_FIELD: "malformed code uses a field that is not there on a",
    RefusalCode.WRONG_KIND_OF_SLOT: "a number is used as a reference, or the reverse",
    RefusalCode.NULL_OBJECT: "malformed code takes null for an object",
    RefusalCode.NOT_A_MIRROR: "malformed code takes an object for a class",
    RefusalCode.MADE_UP_INTEGER: "malformed code makes up a mathematical integer",
    RefusalCode.NO_LEVEL: "malformed code waits on an object with no level",
    RefusalCode.WRONG_LEAVE: "malformed code leaves a call that is not the innermost pending one",
    RefusalCode.CONSTANT_FAILURE: "malformed code keeps a constant as a failure",
    RefusalCode.NO_FIELDS: "an object with no fields cannot be written",
    RefusalCode.NOT_A_THREAD: "only a thread can be started",
    RefusalCode.EMPTY_CHOICE: "a choice from an empty range",
    RefusalCode.OUTSIDE_CHECK: "only a clause may ask about a contract",
    RefusalCode.NO_PENDING_CALL: "a clause asks about the entry of no pending call",
    RefusalCode.BLOCKS_IN_ATOMIC: "a thread blocks inside an atomic section",
    RefusalCode.LOOPS_IN_ATOMIC: "a thread loops for ever inside an atomic section",
    RefusalCode.ENDLESS_TRANSFORMATION: (
        "a thread can loop for ever inside an atomic block or through invisible "
        "transformations, so its transition has no end"
    ),
    RefusalCode.SIDE_EFFECT: (
        "a clause may have no side effect, but a method that it calls writes to"
    ),
    RefusalCode.INTEGER_TOO_LARGE: (
        "a clause's arithmetic goes beyond 128 bits, which is not supported"
    ),
    RefusalCode.LOCK_IN_PRESTATE: (
        "the state of a lock under \\old with a bound variable is not supported"
    ),
    RefusalCode.THREAD_IN_PRESTATE: (
        "the state of a thread under \\old with a bound variable is not supported"
    ),
    RefusalCode.CONFINEMENT_IN_PRESTATE: (
        "\\thread_local under \\old with a bound variable is not supported"
    ),
    RefusalCode.PROTECTION_IN_PRESTATE: (
        "\\lock_protected under \\old with a bound variable is not supported"
    ),
    RefusalCode.UNINITIALISED_IN_PRESTATE: (
        "\\old reads a static field of a class that was not yet initialised at entry"
    ),
    RefusalCode.SAVES_OBJECT_OF_INITIALISER: (
        "\\old needs an object of a class that is not initialised yet, and whose initialiser "
        "uses other classes' variables; initialise it before the call"
    ),
    RefusalCode.INITIALISER_IN_OTHER_THREAD: (
        "a clause needs a class that another thread is initialising, and whose initialiser uses"
        " other classes' variables; initialise it before the threads start"
    ),
    RefusalCode.BASE_INITIALISER_FAILED: "a library's initialiser failed",
    RefusalCode.LIBRARY_FAILED: "the Java library failed here with",
    RefusalCode.OPERATIONS_TOO_DEEP: (
        "operations of extensions are nested deeper than the limit of 100"
    ),
    RefusalCode.TOO_MANY_OPTIONS: (
        "a state has more than 100,000 transitions, which is too many to offer"
    ),
    RefusalCode.TOO_MANY_FAIR_THREADS: "--fair is for at most 64 threads at a time",
    RefusalCode.REQUESTED: "",
    RefusalCode.OPERATION_CHOOSES: f"this operation makes a choice, {_NOT_PURE}",
    RefusalCode.OPERATION_WRITES: f"this operation makes or changes a value, {_NOT_PURE}",
    RefusalCode.INSTRUCTION_IN_CHECK: "a clause may not {subject}",
    RefusalCode.INSTRUCTION_IN_BASE_INITIALISER: "a library's initialiser may not {subject}",
    RefusalCode.PROPOSITION_THROWS: f"{_NO_VALUE} {{subject}} throws",
    RefusalCode.PROPOSITION_FAILS: f"{_NO_VALUE} {{subject}} meets a run-time error",
    RefusalCode.PROPOSITION_READS_THREAD: (
        "{subject} belongs to no thread, so it has no thread-local value"
    ),
    RefusalCode.PROPOSITION_ENDLESS_INITIALISER: (
        "{subject} needs a class whose initialiser does not end by itself; move that work to main"
    ),
    RefusalCode.PROPOSITION_INITIALISER_WRITES: (
        "{subject} needs a class before its initialiser has run, and that changes the state of "
        "other classes; move that work to main"
    ),
}
"""A refusal's detail follows these. For `REQUESTED`, the detail is the whole message."""


def reason_text(refusal: Refusal) -> str:
    if isinstance(refusal.reason, RefusalCode):
        return _WORDS[refusal.reason].format(subject=refusal.subject)
    return refusal.reason


def way_past(refusal: Refusal) -> str:
    """The stub for the library's method that the user's code called, if one could help."""
    is_of_library = refusal.reason in (RefusalCode.REQUESTED, RefusalCode.BASE_INITIALISER_FAILED)
    return stub_advice(users_call(refusal)) if is_of_library else ""


def users_call(refusal: Refusal) -> str:
    """The method that the user's code called. Empty if only a test's launcher did."""
    called = refusal.through.name if refusal.through else ""
    return "" if called.startswith(_RUN_TESTS) else called
