"""The result of a check, as plain data."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import NamedTuple

from msgspec import Struct

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.base.diagnostics import InputError as InputError
from jmlcheck.base.options import Options
from jmlcheck.base.variants import BASIC, Variant
from jmlcheck.result.examples import Example
from jmlcheck.result.methods import MethodTable
from jmlcheck.result.snapshots import SnapshotTrace


class Verdict(StrEnum):
    """The overall answer for a target or a run."""

    VERIFIED = "verified"
    VIOLATED = "violated"
    ERROR = "error"
    INCONCLUSIVE = "inconclusive"
    BASELINED = "baselined"
    """Everything that failed is in the baseline, and nothing else is wrong."""

    @property
    def exit_code(self) -> int:
        return 0 if self is Verdict.BASELINED else list(Verdict).index(self)


class Weight(IntEnum):
    """A measure of how much a step helps to understand a failure."""

    NONE = 0
    CONTEXT = 1
    RELEVANT = 2
    ESSENTIAL = 3


class Step(Struct, frozen=True):
    """The actions of one thread on one line of the user's source, such as `write count = 1`."""

    thread: str
    place: Place | None
    events: tuple[str, ...]
    source: str = ""
    gist: tuple[str, ...] = ()
    """The events that matter, in fewer words."""
    weight: Weight = Weight.RELEVANT


class ScheduledEvent(NamedTuple):
    """One event of a saved schedule."""

    thread: int
    """How many threads had started before it."""
    verb: str
    detail: str


class Recording(Struct, frozen=True):
    """The saved schedule of a violation, with all else that `replay` needs to repeat it."""

    stage: str
    parameters: tuple[int, ...]
    cues: tuple[ScheduledEvent, ...]
    atomic: tuple[str, ...] = ()
    variant: Variant = BASIC


class Interference(Struct, frozen=True):
    """Another thread's write, during a call, to something that the call's contract reads."""

    write: Place | None
    writer: Place | None
    """A line of the outermost method with a contract that the write was made in, if any."""
    exit: Place | None


class Repair(Struct, frozen=True):
    """A proposed edit of the source that may remove a violation."""

    kind: str
    """`lock` or `region`."""
    text: str
    is_confirmed: bool
    """With this edit the target was verified."""
    diff: str


@dataclass(frozen=True)
class Violation:
    """A failure that a search found, with its explanation and its counterexample."""

    kind: str
    place: Place | None
    message: str
    clause: str | None = None
    """The JML clause as written, keyword included."""
    values: tuple[tuple[str, str], ...] = ()
    """The parts of the clause that were evaluated, each with its value."""
    notes: tuple[Diagnostic, ...] = ()
    """What explains it: the call, the other access of a race, who waits for whom, advice."""
    trace: tuple[Step, ...] = ()
    target: str = ""
    """The name of the target that it was found in."""
    fingerprint: str = ""
    """Tells it from other violations, and stays the same when the code around it moves."""
    scope: str = ""
    """The declaration that its place belongs to, such as `shop.Queue.put(int)`."""
    false_part: str | None = None
    """The innermost conjunct or consequent that makes the clause false."""
    witness: tuple[tuple[str, str], ...] = ()
    """The quantified variables that decide it, each with its value."""
    scenario: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Each thread of a generated harness, with its calls and their results."""
    preemptions: int = 0
    is_smallest: bool = False
    """The search for a smaller counterexample ended within its budget."""
    fails_serially: bool | None = None
    """Whether it also fails when no calls interleave. None if that is not known."""
    interference: Interference | None = None
    repairs: tuple[Repair, ...] = ()
    loop: int | None = None
    """The trace's steps from this index on repeat for ever. If there are none, the run stays."""
    transitions: int | None = None
    """The length of a model's trace, in transitions."""
    harm: "Violation | None" = None
    """For a clause that fails only when calls overlap: a run that no serial order explains."""
    recording: Recording | None = field(default=None, repr=False)
    film: SnapshotTrace | None = field(default=None, repr=False)
    """Only with the option `film`."""
    example: Example | None = field(default=None, repr=False)
    """The input that a symbolic run found."""
    caller: Place | None = None
    """The call, if the fault is the caller's, as a false precondition is."""
    caller_name: str = ""
    """Stays the same when the code around that call moves."""
    opening: str = ""
    """What to know first: that the class has no synchronisation, and fails only when shared."""

    @property
    def sites(self) -> frozenset[Place]:
        """Both accesses of a race, where the threads of a deadlock wait, or else its place."""
        notes = {"race": self.notes[:2], "deadlock": self.notes}.get(self.kind, ())
        return frozenset(filter(None, (self.place, *(note.place for note in notes))))


class BaselineEntry(Struct, frozen=True, order=True):
    """A known violation. `scope`, `kind` and `text` are for readers."""

    scope: str
    kind: str
    text: str
    fingerprint: str
    targets: tuple[str, ...]
    callers: tuple[str, ...] | None = None
    """The calls that it is known for, as `Violation.caller_name`. None stands for all."""

    def covers(self, caller_name: str) -> bool:
        return self.callers is None or caller_name in ("", *self.callers)


class BaselineUse(Struct, frozen=True):
    """A run's baseline file, with the entries that no violation matched."""

    file: str
    stale: tuple[BaselineEntry, ...] = ()
    """Their targets were searched to the end."""
    unchecked: tuple[BaselineEntry, ...] = ()
    """Their targets were not."""
    is_written: bool = False


class Stats(Struct, frozen=True):
    """The size and the cost of one or more searches."""

    states: int = 0
    transitions: int = 0
    seconds: float = 0.0
    dropped_paths: int = 0
    """Transitions that ended in a false assumption."""
    store_bytes: int = 0
    """Memory held by the state store and the search's stack."""
    paths: int = 0
    """Of a symbolic run: those that some input takes to their end."""


class TargetKind(StrEnum):
    """The sort of thing that a target is, which decides how it is checked."""

    MAIN = "main"
    CLASS = "class"
    TEST = "test"
    MODEL = "model"
    METHOD = "method"


class Target(Struct, frozen=True):
    """A main, class, test, model or method that is checked and gets a verdict of its own."""

    kind: TargetKind
    name: str
    """A class's binary name, such as `shop.Queue$Node`. For a test, `shop.QueueTest.testPoll`."""
    place: Place | None = None


@dataclass(frozen=True)
class TargetResult:
    """The verdict and the findings of one target."""

    target: Target
    verdict: Verdict
    violations: tuple[Violation, ...] = ()
    errors: tuple[Diagnostic, ...] = ()
    reasons: tuple[Diagnostic, ...] = ()
    covered: tuple[str, ...] = ()
    """The scenarios that were searched to their end."""
    is_reused: bool = False
    """Nothing that it depends on has changed, so this is an earlier run's answer."""
    stats: Stats = field(default_factory=Stats)
    known: tuple[Violation, ...] = ()
    examples: tuple[Example, ...] = field(default=(), repr=False)
    """Only with the option `examples` or `film`."""
    methods: MethodTable | None = field(default=None, repr=False)
    """Only for a class with no source, unless its methods were named."""


class FileCoverage(Struct, frozen=True):
    """The lines with code in one file, divided into those reached and those missed."""

    file: str
    reached: tuple[int, ...]
    missed: tuple[int, ...]


class VacuityKind(StrEnum):
    """The sort of specification part that never came into play."""

    PRECONDITION = "precondition"
    CASE = "case"
    ANTECEDENT = "antecedent"
    QUANTIFIER = "quantifier"
    LOCATION = "location"


class Vacuity(Struct, frozen=True, order=True):
    """A part of a specification that never came into play."""

    place: Place
    kind: VacuityKind
    text: str


class Coverage(Struct, frozen=True):
    """A record of how much of the code and of the specifications a run exercised."""

    files: tuple[FileCoverage, ...]
    vacuities: tuple[Vacuity, ...]


class Inputs(Struct, frozen=True):
    """The paths, options and source digests of a run."""

    paths: tuple[str, ...]
    options: Options
    digests: tuple[tuple[str, str], ...]
    """Each source file, with the SHA-256 of its text."""


@dataclass(frozen=True)
class Result:
    """The verdict and the findings of a whole run."""

    verdict: Verdict
    violations: tuple[Violation, ...] = ()
    errors: tuple[Diagnostic, ...] = ()
    reasons: tuple[Diagnostic, ...] = ()
    """Why the search did not cover everything. With no violation, any makes it `inconclusive`."""
    harnesses: tuple[str, ...] = ()
    """The classes whose `main` ran."""
    bounds: tuple[str, ...] = ()
    assumptions: tuple[Diagnostic, ...] = ()
    allowed_races: tuple[Violation, ...] = ()
    """Races that decide nothing, because races were allowed."""
    excused: tuple[Diagnostic, ...] = ()
    """The exceptions and endless waits of generated calls that were taken for right."""
    unexercised: tuple[Diagnostic, ...] = ()
    """Clauses that no path evaluated, each as its text and place."""
    output: tuple[str, ...] = ()
    """What the program printed, piece by piece, on all paths. Only with `collect_output`."""
    stats: Stats = field(default_factory=Stats)
    targets: tuple[TargetResult, ...] = ()
    """The fields above add these up."""
    known: tuple[Violation, ...] = ()
    """Violations that are in the baseline, and so not in `violations`."""
    baseline: BaselineUse | None = None
    coverage: Coverage | None = None
    inputs: Inputs | None = field(default=None, repr=False)
    """Only if something failed."""
    notes: tuple[Diagnostic, ...] = ()
    """Why a pass says less than it may seem to."""
    preemptions: int | None = None
    """The most that a schedule was allowed."""

    @property
    def is_symbolic(self) -> bool:
        return any(each.target.kind is TargetKind.METHOD for each in self.targets)


class LintResult(Struct, frozen=True):
    """The findings of `lint`. No search ran, so they say nothing of whether the JML holds."""

    errors: tuple[Diagnostic, ...] = ()
    files: int = 0
    """The Java files and their specification files."""
    clauses: int = 0
    """Those that a search could exercise."""
    listed: tuple[Diagnostic, ...] = ()
    """JML that is accepted, but that no search would check."""

    @property
    def exit_code(self) -> int:
        return Verdict.ERROR.exit_code if self.errors else 0


def total(parts: Iterable[Stats]) -> Stats:
    result = Stats()
    for more in parts:
        result = Stats(
            result.states + more.states,
            result.transitions + more.transitions,
            result.seconds + more.seconds,
            result.dropped_paths + more.dropped_paths,
            max(result.store_bytes, more.store_bytes),
            result.paths + more.paths,
        )
    return result
