"""Collects the paths through a method, each with what it asks of the plain arguments.

Every limit but the deadline is a count, so the same sources give the same paths on any machine.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import z3

from jmlcheck.engines.findings import Limit, OutOfTimeError
from jmlcheck.engines.symbolic.classes import InputClasses
from jmlcheck.engines.symbolic.decisions import Branch, PathCondition
from jmlcheck.engines.symbolic.encodings import NoEncodingError
from jmlcheck.engines.symbolic.endings import End, Failure, Learnt, Reason
from jmlcheck.engines.symbolic.exploring import LimitError, deep_recursion
from jmlcheck.engines.symbolic.objects import ENTRY, Datum, SymbolicObject, settled
from jmlcheck.engines.symbolic.paths import Path
from jmlcheck.engines.symbolic.search import Search
from jmlcheck.engines.symbolic.solver import Solver, UndecidedError
from jmlcheck.engines.symbolic.terms import Model, Number, Term
from jmlcheck.translator.classes.classfile import Method
from jmlcheck.translator.classes.descriptors import signature
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.targets.generated.plain_values import A_STRING, LETTERS

BOUND, UNROLL = 2, 4
_LAPS_OF_A_RUN, _LEAST_QUESTIONS = 250, 5


class Effort(NamedTuple):
    """How far the paths through one method are followed."""

    runs: int
    work: int
    """In z3's own units, which do not depend on the machine."""


THOROUGH, QUICK = Effort(200, 5_000_000), Effort(32, 500_000)

Value = Sequence[Number]
"""One number, or a string's length and then its characters."""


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
    """What the paths through one method ask of its arguments."""

    paths: list[Demand] = field(default_factory=list)
    is_complete: bool = True
    refusal: str | None = None
    """What the engine cannot run."""


class CountingSolver(Solver):
    """A solver that gives up after so much work, not so much time. Raises OutOfTimeError."""

    def __init__(self, deadline: float, effort: Effort) -> None:
        self._most_work, self.doubts = effort.work, 0
        super().__init__(deadline)

    def solve(self, conditions: Sequence[Term], model: Model) -> Model | None:
        try:
            if self._work() > self._most_work:
                raise UndecidedError
            return super().solve(conditions, model)
        except UndecidedError:
            self.doubts += 1
            raise
        finally:
            if time.monotonic() > self.deadline:
                raise OutOfTimeError

    def _work(self) -> int:
        """Of all solvers of the context."""
        figures = self._incremental.statistics()
        return int(dict(map(figures.__getitem__, range(len(figures)))).get("rlimit count", 0))

    def _limited(self, solver: z3.Solver, seconds: float) -> z3.Solver:
        left = min(max(self.deadline - time.monotonic(), 0), 3600)
        solver.set(
            timeout=int(1000 * left) + 10, rlimit=self._most_work // _LEAST_QUESTIONS, ctrl_c=False
        )
        return solver


class _Collector:
    """Breadth first, so that the runs are not all spent behind one branch."""

    def __init__(self, search: Search, method: Method, deadline: float, effort: Effort) -> None:
        self._search, self._method, self._deadline = search, method, deadline
        self._effort = effort
        self._laps, search.poll = 0, self._poll

    def _poll(self) -> None:
        if time.monotonic() > self._deadline:
            raise OutOfTimeError
        self._laps += 1
        if self._laps > _LAPS_OF_A_RUN * self._effort.runs:
            raise LimitError(Limit.STATES)

    def collect(self) -> Demands:
        """Raises Learnt."""
        demands, runs = Demands(), 0
        branches, solver = [Branch((), {})], CountingSolver(self._deadline, self._effort)
        try:
            while branches and runs < self._effort.runs:
                self._poll()
                path = Path(
                    PathCondition(solver, branches.pop(0), branches), self._search, self._method
                )
                demands.paths += _demands_of(path)
                runs += 1
            demands.is_complete = not (branches or solver.doubts)
        except LimitError:
            demands.is_complete = False
        except End as end:
            return Demands(refusal=end.text)
        except NoEncodingError:
            return Demands(refusal="`%` of floating-point inputs")
        return demands


def _demands_of(path: Path) -> Iterator[Demand]:
    """Raises End for what the engine cannot run."""
    failure, is_cut = None, False
    try:
        path.follow()
    except Failure as stop:
        failure = stop.claim.kind, stop.place
    except End as end:
        if end.reason is Reason.REFUSED:
            raise
        if end.reason not in (Reason.UNFINISHED, Reason.UNCOVERED, Reason.ENDLESS):
            return
        is_cut = True
    finally:
        path.heap.restore_library()
    types = signature(path.method.descriptor)[0]
    if path.heap.clock >= ENTRY:
        given = path.arguments[len(path.arguments) - len(types) :]
        values = [_value_of(path, *each) for each in zip(given, types, strict=True)]
        turns = frozenset({*path.interpreter.turns, failure, path.thrown and path.thrown.type})
        condition = path.condition
        yield Demand(
            turns, bool(failure), is_cut, condition.conditions, condition.values.model, values
        )


def _value_of(path: Path, argument: Datum, descriptor: str) -> Value | None:
    known = settled(argument)
    if isinstance(known, int | Term):
        return [known]
    if not isinstance(known, SymbolicObject):
        return None
    if descriptor == A_STRING and known.text:
        return [known.text.length, *known.text.chars]
    return [path.heap.read(known, 0)] if descriptor in LETTERS else None


def demands_of(
    linker: Linker, method: Method, deadline: float, effort: Effort, *, is_first_call: bool
) -> Demands:
    """On a new object, whose fields hold the limits and keys that arguments are compared with; or
    from any state. The linker must be a new one that sees all sources. Raises OutOfTimeError."""
    if not method.code:
        return Demands(refusal="a method that has no code")
    search = Search(linker.program(method), InputClasses(linker), BOUND, UNROLL, is_sampling=True)
    search.builds_all, search.calls = is_first_call, int(not is_first_call)
    collector = _Collector(search, method, deadline, effort)
    with deep_recursion():
        while True:
            with suppress(Learnt):
                return collector.collect()
