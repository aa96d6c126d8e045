"""What a search found, in BIR's terms."""

from collections.abc import Hashable, Mapping, Sequence
from enum import StrEnum, auto

from msgspec import Struct

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.base.variants import BASIC, Variant
from jmlcheck.bir.code import Claim, Contract, Function, Shown, Topic
from jmlcheck.bir.types import Field
from jmlcheck.bir.values import Object, Value
from jmlcheck.result import Stats
from jmlcheck.result.examples import Example

MAIN_THREAD = 1
"""The label of the first thread's object."""
SPURIOUS = 3
"""The number of a `RESUME` that nothing caused. The others' is a `WaitResult`."""


class EventKind(StrEnum):
    """The kind of an event, which says what its members hold."""

    # The subject is an object, the number its slot, and the value what the slot holds.
    READ = auto()
    WRITE = auto()
    CHECK_READ = auto()
    ABOUT_TO_READ = auto()
    ABOUT_TO_WRITE = auto()
    FINAL_READ = auto()
    # The subject is a lock, a condition or a thread.
    LOCK = auto()
    LOCK_REFUSED = auto()
    UNLOCK = auto()
    WAIT = auto()
    RESUME = auto()
    WAKE = auto()
    """The value is the thread that it woke, if any, and the number is that thread's `actor`."""
    START = auto()
    JOIN = auto()
    """The number is a `WaitResult`."""
    # The value is the thread that holds the subject, if any.
    BLOCKED_ON_LOCK = auto()
    BLOCKED_IN_WAIT = auto()
    BLOCKED_IN_JOIN = auto()
    BLOCKED_ON_INIT = auto()
    BLOCKED_ON_LEVEL = auto()
    BLOCKED_ON_GUARD = auto()
    HOLDS = auto()
    """The thread of a deadlock holds the subject."""
    # These are about a contract.
    CALL = auto()
    REDO = auto()
    EXIT = auto()

    LABEL = auto()
    """The value is the subject's name."""
    TRANSFORM = auto()
    """A model's transformation begins. It is about the name of its location."""
    TRANSITION = auto()
    """One of a model's begins."""
    OPERATE = auto()
    """It is about an extension's operation, and the value is the result."""
    SIGNAL = auto()
    VALUATION = auto()
    """It is about the propositions, each with whether it holds now."""
    LOOP = auto()
    """What follows repeats for ever."""
    END = auto()
    DIVERGE = auto()
    CHOOSE = auto()
    PRINT = auto()
    NARRATE = auto()
    """The value says what the environment has done."""
    SHOW = auto()
    HISTORY = auto()
    """A client's call begins or ends. It is about the monitor's words; its number is 1 or 0.

    Its number is 2 for a call that would begin with the access of a race.
    """
    SPINS = auto()
    """The thread is not blocked, but its call can never return."""
    HANGS = auto()
    """The thread goes round the loop at this place for ever."""
    STATEMENT = auto()
    """A check begins in the middle of a function."""
    CALLED_FROM = auto()
    """Its place is the call whose check is about to fail."""
    FAIL = auto()
    """The value is the claim's detail; for a write outside a frame, the slot of the subject."""


class Activation(Struct, frozen=True):
    """A stack frame in a snapshot."""

    function: Function
    place: Place | None
    index: int
    """Of the instruction that it stands at."""
    locals: Mapping[int, Value]
    """The live registers."""


class Actor(Struct, frozen=True):
    """A thread in a snapshot."""

    thread: Value
    has_ended: bool
    why: EventKind | None
    """It cannot move."""
    awaited: Value
    locks: Sequence[Value]
    frames: Sequence[Activation]
    """Those on lines of the user's, innermost first."""


class RawSnapshot(Struct, frozen=True):
    """The threads and objects of one state, in BIR's terms."""

    threads: Sequence[Actor]
    objects: Sequence[tuple[Object, int]]
    """Each with its size, since a long array is cut short."""
    is_partial: bool


class Event(Struct, frozen=True):
    """One thing that a thread did in a trace."""

    kind: EventKind
    thread: int
    """The label of the thread's object."""
    place: Place | None
    number: int
    subject: Value
    value: Value
    about: Claim | Contract | Shown | Mapping[str, bool] | str | None
    actor: int
    """How many threads had started before this one."""
    through: Function | None
    """The library's function that the user's code is calling."""
    snapshot: RawSnapshot | None


class FindingKind(StrEnum):
    """The kind of a violation."""

    CLAIM = auto()
    DEADLOCK = auto()
    """Its trace ends with what each of its threads is blocked on, or where it spins."""
    RACE = auto()
    """Its trace ends with the two accesses."""
    TEMPORAL = auto()
    """Its trace has a `LOOP`, unless a part of a run is enough to break the claim."""


class Fate(StrEnum):
    """The fate of a path after a transition."""

    CONTINUES = auto()
    FAILS = auto()
    HALTS = auto()
    DROPPED = auto()


class Finding(Struct, frozen=True):
    """A violation that a search found, with its trace."""

    kind: FindingKind
    claim: Claim | None
    place: Place | None
    trace: tuple[Event, ...]
    preemptions: int
    is_smallest: bool
    fails_serially: bool | None
    parameters: tuple[int, ...]
    """Those of its search."""
    atomic: tuple[str, ...] = ()
    """The methods that its search read as atomic."""
    stage: str | None = None
    """The stage that found it, if that was an earlier one."""
    harm: "Finding | None" = None
    """For a clause that fails only when calls overlap: what fails if its methods are atomic."""
    example: Example | None = None
    is_benign: bool = False
    """A race on a field that may have them."""
    caller: Place | None = None
    """The call, if the claim is a demand on it."""
    variant: Variant = BASIC
    """That of a generated harness."""


class Limit(StrEnum):
    """The reason why a search stopped before it was complete."""

    SECONDS = auto()
    STATES = auto()
    MEMORY = auto()
    INTERRUPT = auto()
    RACE = auto()
    ENDLESS_CHECK = auto()
    THREADS = auto()
    JUDGE = auto()
    """The history monitor could not tell, and the search needs another."""
    ANONYMITY = auto()
    """Clients that have no numbers can be told apart, and the search needs more numbers."""
    WORK = auto()


class RefusalCode(StrEnum):
    """The kernel's reason for a refusal. run/explain/refusals.py has the words for each."""

    NO_SUCH_FIELD = auto()
    WRONG_KIND_OF_SLOT = auto()
    NULL_OBJECT = auto()
    NOT_A_MIRROR = auto()
    MADE_UP_INTEGER = auto()
    NO_LEVEL = auto()
    WRONG_LEAVE = auto()
    CONSTANT_FAILURE = auto()
    NO_FIELDS = auto()
    NOT_A_THREAD = auto()
    EMPTY_CHOICE = auto()
    OUTSIDE_CHECK = auto()
    NO_PENDING_CALL = auto()
    BLOCKS_IN_ATOMIC = auto()
    LOOPS_IN_ATOMIC = auto()
    ENDLESS_TRANSFORMATION = auto()
    SIDE_EFFECT = auto()
    INTEGER_TOO_LARGE = auto()
    LOCK_IN_PRESTATE = auto()
    THREAD_IN_PRESTATE = auto()
    CONFINEMENT_IN_PRESTATE = auto()
    PROTECTION_IN_PRESTATE = auto()
    UNINITIALISED_IN_PRESTATE = auto()
    SAVES_OBJECT_OF_INITIALISER = auto()
    INITIALISER_IN_OTHER_THREAD = auto()
    BASE_INITIALISER_FAILED = auto()
    LIBRARY_FAILED = auto()
    OPERATIONS_TOO_DEEP = auto()
    TOO_MANY_OPTIONS = auto()
    TOO_MANY_FAIR_THREADS = auto()
    REQUESTED = auto()
    OPERATION_CHOOSES = auto()
    OPERATION_WRITES = auto()
    INSTRUCTION_IN_CHECK = auto()
    INSTRUCTION_IN_BASE_INITIALISER = auto()
    PROPOSITION_THROWS = auto()
    PROPOSITION_FAILS = auto()
    PROPOSITION_READS_THREAD = auto()
    PROPOSITION_ENDLESS_INITIALISER = auto()
    PROPOSITION_INITIALISER_WRITES = auto()


class Refusal(Struct, frozen=True):
    """A need of the program that the checker cannot honour. The detail completes the message."""

    reason: RefusalCode | str
    """A code of the kernel's, or another engine's own words."""
    place: Place | None
    detail: Value
    through: Function | None
    """The library's function that the user's code called."""
    subject: str = ""
    """The instruction or the proposition that the code is about, if any."""


class Gap(StrEnum):
    """Why a search that reached no limit still proves less than it should."""

    ENDLESS_RUN = auto()
    """A path was given up after about a billion iterations of loops."""
    UNANSWERED_INVARIANT = auto()
    """Invariants were left to a call that can never exit."""
    EVERY_PATH_DROPPED = auto()
    AWAITED_CLOCK = auto()
    """A loop that reads the clock never ends, though a real clock might end it."""
    MERGED_STATES = auto()
    """A module merged states, so a question about what can follow one has no answer."""


class GrowthKind(StrEnum):
    """What a growing value is."""

    VARIABLE = auto()
    FIELD = auto()
    OBJECTS = auto()
    THREADS = auto()
    FRAMES = auto()


class Growth(Struct, frozen=True):
    """A value that moves one way along a long path."""

    kind: GrowthKind
    owner: str
    """The function of a variable, or the type of a field or of the objects."""
    name: str
    value: int | None
    """The latest, if it is a whole number."""
    holder: Field | None = None
    """If it is inside an object of the JDK, the field that refers to that."""


class Findings(Struct, frozen=True):
    """All that one search found."""

    stats: Stats
    violations: tuple[Finding, ...]
    refusal: Refusal | None
    limit: Limit | None
    gaps: tuple[tuple[Gap, Place | None], ...]
    remarks: tuple[tuple[Topic, Place | None, Value], ...]
    output: tuple[Value, ...]
    reached: frozenset[Diagnostic]
    preemptions_covered: int = 0
    """No schedule with fewer pre-emptions is left."""
    notes: frozenset[tuple[Hashable, int, int]] = frozenset()
    """The operand of each `NOTE`, with its two heap summaries."""
    waits: tuple[tuple[Place | None, bool], ...] = ()
    """Where a call was allowed to wait for ever, and whether a further call can end that."""
    edges: Sequence[int] = ()
    """If asked for, four numbers for each transition: its source, negated for a spurious wake-up;
    its target or 0; the event that began a call in it or 0; and the same for the end of one. The
    first state is 1."""
    examples: tuple[Example, ...] = ()
    shared: frozenset[str] = frozenset()
    """The types of what two threads could reach at once, with their supertypes and the threads'."""
    bounds: tuple[str, ...] = ()
    """Those that the search itself set or met."""
    work: int = 0
    """In units of about one transition. With one worker, it is the same on every machine."""
    growths: tuple[Growth, ...] | None = None
    """If a limit has ended the search of a `main` or a test."""
    grows_by_wakeups: bool = False


class OutOfTimeError(Exception):
    """A deadline that came before the plan was made. Another attempt goes on from there."""
