"""Follows all paths through one method, and accounts for how each ends."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.bir.code import Topic
from jmlcheck.engines.findings import Finding, Limit
from jmlcheck.engines.symbolic.decisions import Branch, PathCondition
from jmlcheck.engines.symbolic.encodings import NoEncodingError
from jmlcheck.engines.symbolic.endings import End, Failure, Reason
from jmlcheck.engines.symbolic.interpreter import MOST_FRAMES
from jmlcheck.engines.symbolic.objects import Holder
from jmlcheck.engines.symbolic.paths import Path
from jmlcheck.engines.symbolic.search import Cost, Search, learn
from jmlcheck.engines.symbolic.solver import Solver
from jmlcheck.engines.symbolic.witnesses import example_of
from jmlcheck.result.examples import Example
from jmlcheck.translator.classes.classfile import Method

_PYTHON_FRAMES_FOR_ONE, _MOST_ATTEMPTS = 16, 6
_WORK_FOR_A_RUN, _WORK_FOR_A_QUESTION = 600, 400
"""In instructions that take as long."""
FailureKey = tuple[str, Place | None, Place | None]
"""Its kind, its place and its caller."""


@dataclass
class Exploration:
    """What the paths with one number of earlier calls have come to, so far."""

    paths: int = 0
    runs: int = 0
    """Those that ended early too."""
    steps: int = 0
    work: int = 0
    examples: list[Example] = field(default_factory=list)
    findings: dict[FailureKey, Finding] = field(default_factory=dict)
    unconfirmed: dict[FailureKey, Diagnostic] = field(default_factory=dict)
    attempts: Counter[FailureKey] = field(default_factory=Counter)
    gaps: dict[Diagnostic, None] = field(default_factory=dict)
    doubted: dict[Holder, None] = field(default_factory=dict)
    """A failure had an input that their code may never allow, so real calls have to decide."""
    error: Diagnostic | None = None
    limit: Limit | None = None
    suspect: tuple[Failure | None, Path] | None = None
    """A path that went wrong after a contract or an invariant had stood in for code."""
    branches: list[Branch] = field(default_factory=lambda: [Branch((), {})])
    """What is left to follow."""
    routes: set[object] = field(default_factory=set)


class LimitError(Exception):
    """The search has come to a limit."""

    def __init__(self, limit: Limit) -> None:
        self.limit = limit


@dataclass
class Explorer:
    """A depth-first search of the paths. After it raises Learnt, its findings count no more."""

    search: Search
    method: Method
    solver: Solver
    deadline: float
    most_runs: float
    most_work: float
    wants_all: bool
    wants_examples: bool
    confirm: Callable[[Failure, Example], Finding | None]
    watch: Callable[[], None] = lambda: None

    def explore(self, found: Exploration) -> None:
        """It goes on with one that a limit has ended."""
        self._found, found.limit = found, None
        self.solver.deadline, self._watched = self.deadline, time.monotonic()
        self.search.poll = self._poll
        if not found.runs:
            self.search.ledger.states.clear()
        try:
            with deep_recursion():
                self._explore()
        except LimitError as error:
            found.limit = error.limit
        except KeyboardInterrupt:
            found.limit = Limit.INTERRUPT

    def _poll(self) -> None:
        now = time.monotonic()
        if now > self.deadline:
            raise LimitError(Limit.SECONDS)
        if now - self._watched > 0.1:
            self._watched = now
            self.watch()

    def _explore(self) -> None:
        found, branches = self._found, self._found.branches
        while branches and not found.suspect and (self.wants_all or not found.findings):
            if found.runs >= self.most_runs or found.work > self.most_work:
                raise LimitError(Limit.STATES)
            self._poll()
            start, others, asked = branches.pop(), len(branches), self.solver.questions
            path = Path(PathCondition(self.solver, start, branches), self.search, self.method)
            path.condition.on_doubt = partial(self._doubt, path)
            try:
                self._follow(path)
            except LimitError:
                branches[others:] = [start]
                raise
            finally:
                path.heap.restore_library()
                steps, asked = path.interpreter.steps, self.solver.questions - asked
                found.runs, found.steps = found.runs + 1, found.steps + steps
                found.work += steps + _WORK_FOR_A_RUN + _WORK_FOR_A_QUESTION * asked

    def _follow(self, path: Path) -> None:
        try:
            try:
                path.follow()
            except Failure as failure:
                self._fail(path, failure)
            else:
                self._count(path, None)
        except NoEncodingError:
            self._account(path, End(Reason.REFUSED, "`%` of floating-point inputs"))
        except End as end:
            self._account(path, end)

    def _account(self, path: Path, end: End) -> None:
        found, place = self._found, path.interpreter.place
        match end.reason:
            case Reason.ASSUMED | Reason.COVERED:
                pass
            case Reason.BOUND:
                path.bound(end.text)
            case Reason.ENDLESS:
                text = f"for some inputs the loop at {place} never ends, which no clause forbids"
                self.search.remark(Topic.EXCUSED, text)
            case _ if path.replaced or path.summarised:
                found.suspect = None, path
            case Reason.REFUSED:
                found.error = found.error or Diagnostic(f"--symbolic cannot run {end.text}", place)
            case _:
                found.gaps[Diagnostic(f"a path was cut, since {end.text}", place)] = None

    def _doubt(self, path: Path) -> None:
        self._poll()  # With more time, the solver may tell.
        text = "the solver could not tell whether some input takes a path"
        self._found.gaps[Diagnostic(text, path.interpreter.place)] = None

    def _fail(self, path: Path, failure: Failure) -> None:
        found, search = self._found, self.search
        if path.replaced or path.summarised:
            found.suspect = failure, path
            return
        learn(search.lessons.constructed, *path.inputs.guessed)
        if doubted := [each for each in path.inputs.doubted if not search.is_built(each)]:
            found.doubted |= dict.fromkeys(doubted)
            return
        if stubbed := path.abstraction.undocumented:
            answers = f"answers that the Javadoc of {stubbed.simple_name} may rule out"
            found.gaps[Diagnostic(f"{failure.claim.message}, for {answers}", failure.place)] = None
            return
        key, example = (failure.claim.kind, failure.place, failure.caller), None
        if key not in found.findings and found.attempts[key] < _MOST_ATTEMPTS:
            text = f"{failure.claim.message} for an input that could not be made, or confirmed"
            found.unconfirmed[key] = Diagnostic(text, failure.place)
            example = self._example(path, failure)
            found.attempts[key] += 1
            if finding := self.confirm(failure, example):
                found.findings[key] = finding
            elif path.maker.makings:  # The kernel may have stopped at an earlier call's exit.
                learn(search.lessons.costs, Cost.EXITS)
        self._count(path, failure, example)

    def _count(self, path: Path, failure: Failure | None, example: Example | None = None) -> None:
        found = self._found
        # One with fewer earlier calls has been counted before.
        if path.route in found.routes or path.histories.calls < self.search.calls:
            return
        if self.wants_examples and not (path.replaced or path.summarised):
            example = example or self._example(path, failure)
            # It may be that no keys come in the order that the path chose for a hash table.
            found.examples += [example] if failure or path.condition.meets_wishes else []
        found.routes.add(path.route)
        found.paths += 1

    def _example(self, path: Path, failure: Failure | None) -> Example:
        ended, branches = len(path.condition.decisions), self._found.branches
        path.inputs.complete()
        # One way to complete the input is enough, and the others are on top.
        while branches and len(branches[-1].decisions) > ended:
            branches.pop()
        return example_of(path, failure)


@contextmanager
def deep_recursion() -> Iterator[None]:
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(before + MOST_FRAMES * _PYTHON_FRAMES_FOR_ONE)
    try:
        yield
    finally:
        sys.setrecursionlimit(before)
