"""Collects the paths through a method, each with what it asks of the plain arguments.

Every limit but the deadline is a count, so the same sources give the same paths on any machine.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

import z3

from jmlcheck.bir.code import Function, Instruction
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Record
from jmlcheck.mc.findings import Limit
from jmlcheck.plan import OutOfTimeError
from jmlcheck.symbolic.classes import InputClasses
from jmlcheck.symbolic.decisions import Branch, Dropped, Trail
from jmlcheck.symbolic.encodings import NoEncodingError
from jmlcheck.symbolic.exploring import Explorer
from jmlcheck.symbolic.machine import Frame
from jmlcheck.symbolic.objects import (
    CannotRun,
    Covered,
    Cut,
    Datum,
    Endless,
    Failure,
    Reference,
    Thing,
    Thrown,
    settled,
)
from jmlcheck.symbolic.paths import Path
from jmlcheck.symbolic.search import Search
from jmlcheck.symbolic.solver import Solver, UndecidedError
from jmlcheck.symbolic.terms import Model, Number, Term
from jmlcheck.translator.harness.plain_values import A_STRING, LETTERS
from jmlcheck.translator.jvm.classfile import Method
from jmlcheck.translator.jvm.descriptors import signature
from jmlcheck.translator.jvm.linker import Linker

MOST_RUNS, BOUND, UNROLL, LONGEST_STRING = 200, 2, 4, 12
_MOST_LAPS = 50_000
_WORK_FOR_A_QUESTION, _MOST_WORK = 1_000_000, 5_000_000
"""In z3's own units, which do not depend on the machine."""
_HASHES = tuple(f"java.lang.{each}.hashCode()" for each in ("String", "Integer", "Long"))
_SPELLERS = tuple(f"java.lang.AbstractStringBuilder.append({each})" for each in ("int", "long"))

Value = Sequence[Number]
"""One number, or a string's length and then its bytes."""


@dataclass(frozen=True)
class Demand:
    """What one path asks of the arguments."""

    turns: frozenset[object]
    """The ways that it takes at the user's branches, and how it ends."""
    fails: bool
    is_cut: bool
    """It waits for another thread, or goes round too often."""
    conditions: Sequence[Term]
    model: Model
    values: Sequence[Value | None]
    """By parameter. None if it is null, of another type, or never looked at."""


@dataclass
class Demands:
    paths: list[Demand] = field(default_factory=list)
    is_complete: bool = True
    refusal: str | None = None
    """What the engine cannot run."""


class CountingSolver(Solver):
    """It gives up after so much work, not after so much time. Raises OutOfTimeError."""

    doubts = 0

    def solve(self, conditions: Sequence[Term], model: Model) -> Model | None:
        try:
            if self._work() > _MOST_WORK:
                raise UndecidedError
            return super().solve(conditions, model)
        except UndecidedError:
            self.doubts += 1
            raise
        finally:
            if time.monotonic() > self._deadline:
                raise OutOfTimeError

    def _work(self) -> int:
        """Of all solvers of the context."""
        figures = self._incremental.statistics()
        return int(dict(map(figures.__getitem__, range(len(figures)))).get("rlimit count", 0))

    def _limited(self, solver: z3.Solver, seconds: float) -> z3.Solver:
        left = min(max(self._deadline - time.monotonic(), 0), 3600)
        solver.set(timeout=int(1000 * left) + 10, rlimit=_WORK_FOR_A_QUESTION, ctrl_c=False)
        return solver


class _Trail(Trail):
    @property
    def conditions(self) -> Sequence[Term]:
        return self._conditions


class _Path(Path):
    """From any state that meets the invariants."""

    def __init__(self, trail: Trail, search: Search, method: Method) -> None:
        super().__init__(trail, search, method)
        self.turns: set[object] = set()
        self._prefix = f"{method.owner}."
        """The class under test may be a library's."""
        self._hashing: Frame | None = None
        self._selecting: Frame | None = None

    def most_laps(self) -> int:
        is_library = self.frames[-1].function.is_library
        return max(super().most_laps(), (LONGEST_STRING + 1) * is_library)

    def _target(self, frame: Frame, branch: Instruction) -> int | None:
        target = super()._target(frame, branch)
        function = frame.function
        is_own = not function.is_library or function.name.startswith(self._prefix)
        if not is_own or function.name.endswith("<initialise>"):
            return target
        # A switch on a string selects by its hash first, and only its second choice is the user's.
        if branch.op is Op.SELECT:
            self._selecting = frame if self._hashing is frame else None
        self._hashing = None
        if self._selecting is not frame:
            self.turns.add((function, frame.index, target))
        return target

    def call(self, function: Function, arguments: Sequence[Datum]) -> Datum:
        if function.name in _SPELLERS and isinstance(arguments[1], Term):
            arguments = [arguments[0], 0]  # It is for a message, and each digit would fork.
        if function.name not in _HASHES:
            return super().call(function, arguments)
        caller = self.frames[-1]
        if caller.function.is_library:
            return 0  # A table works with any hash, and the real one would use up the budget.
        result = super().call(function, arguments)
        self._hashing = caller if function.name == _HASHES[0] else None
        return result

    def learn_words(self, function: Function, strings: Sequence[Reference]) -> None:
        """The solver spells them."""

    def fill_string(self, string: Thing) -> None:
        """A word that the code looks for is longer than the bound."""
        self.give_bytes(string, self.trail.variable(0, LONGEST_STRING), 0)

    def _content(self, string: Thing) -> Thing:
        assert isinstance(string.type, Record)
        slot = next(each.slot for each in string.type.fields if each.name == "value")
        return self.thing(self.read(string, slot))

    def value_of(self, argument: Datum, descriptor: str) -> Value | None:
        known = settled(argument)
        if isinstance(known, int | Term):
            return [known]
        if not isinstance(known, Thing):
            return None
        if descriptor != A_STRING:
            return [self.read(known, 0)] if descriptor in LETTERS else None
        content = self._content(known)
        return [content.length, *(self.read(content, at) for at in range(LONGEST_STRING))]


class _FirstCall(_Path):
    """On a new object, whose fields hold the limits and keys that arguments are compared with."""

    constructor: Method | None = None

    def forget_variables(self, statics: Thing) -> None:
        """They stay as their initialisers left them."""

    def _make_arguments(self) -> None:
        def unknowns(method: Method) -> list[Datum]:
            declared = self.classes.declared_by(method)[:-1]
            return [self.unknown(each, self.start, 0) for each in declared]

        if constructor := self.constructor:
            self.arguments = [self.allocate(self.layout.record(constructor.owner.name))]
            try:
                self.run(self.linker.function(constructor), self.arguments + unknowns(constructor))
            except (Failure, Thrown):
                raise Dropped from None
            self.turns.clear()
            self.start = self.tick()
        self.arguments += unknowns(self.method)


class _SpentError(Exception):
    pass


@dataclass
class _Collector(Explorer):
    is_first_call: bool
    constructor: Method | None

    def _poll(self) -> None:
        super()._poll()
        self._laps += 1
        if self._laps > _MOST_LAPS:
            raise _SpentError

    def _explore(self) -> None:
        """Breadth first, so that the runs are not all spent behind one branch."""
        self.demands, self._laps, runs = Demands(), 0, 0
        branches, solver = [Branch((), {})], CountingSolver(self.deadline)
        try:
            while branches and runs < self.most_runs:
                self._poll()
                self._collect(_Trail(solver, branches.pop(0), branches))
                runs += 1
            self.demands.is_complete = not (branches or solver.doubts)
        except _SpentError:
            self.demands.is_complete = False
        except CannotRun as what:
            self.demands = Demands(refusal=str(what))
        except NoEncodingError:
            self.demands = Demands(refusal="`%` of floating-point inputs")

    def _collect(self, trail: _Trail) -> None:
        path = (_FirstCall if self.is_first_call else _Path)(trail, self.search, self.method)
        if isinstance(path, _FirstCall):
            path.constructor = self.constructor
        try:
            stop = _stop_of(path)
            types = signature(self.method.descriptor)[0]
            given = path.arguments[len(path.arguments) - len(types) :]
            if len(given) == len(types):
                values = [*map(path.value_of, given, types)]
                ends = [(stop.claim.kind, stop.place)] if isinstance(stop, Failure) else []
                turns = frozenset({*path.turns, *ends, path.thrown and path.thrown.type})
                flags = bool(ends), bool(stop and not ends)
                self.demands.paths.append(
                    Demand(turns, *flags, trail.conditions, trail.values.model, values)
                )
        except (Dropped, Covered, Cut):
            pass
        finally:
            path.restore_library()


def _stop_of(path: Path) -> Exception | None:
    try:
        path.follow()
    except (Failure, Cut, Endless) as stop:
        return stop
    return None


def demands_of(
    linker: Linker,
    method: Method,
    deadline: float,
    *,
    is_first_call: bool,
    constructor: Method | None,
) -> Demands:
    """The linker must be a new one that sees all sources. Raises OutOfTimeError."""
    if not method.code:
        return Demands(refusal="a method that has no code")
    search = Search(linker.program(method), InputClasses(linker), BOUND, UNROLL)
    limits = deadline, MOST_RUNS, True, False
    collector = _Collector(search, method, *limits, lambda _: None, is_first_call, constructor)
    limit = collector.explore().limit
    if limit:
        raise KeyboardInterrupt if limit is Limit.INTERRUPT else OutOfTimeError
    return collector.demands
