"""Follows all paths through one method."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from jmlcheck.examples import Example
from jmlcheck.mc.findings import Limit
from jmlcheck.result import Diagnostic, Place
from jmlcheck.symbolic.decisions import Branch, Dropped, Trail
from jmlcheck.symbolic.encodings import NoEncodingError
from jmlcheck.symbolic.machine import MOST_FRAMES
from jmlcheck.symbolic.objects import CannotRun, Covered, Cut, Endless, Failure, Learnt
from jmlcheck.symbolic.paths import Path
from jmlcheck.symbolic.search import Search
from jmlcheck.symbolic.solver import Solver
from jmlcheck.symbolic.witnesses import example_of
from jmlcheck.translator.jvm.classfile import Method

_PYTHON_FRAMES_FOR_ONE = 16
FailureKey = tuple[str, Place | None, Place | None]
"""Its kind, its place and its caller."""


@dataclass
class Exploration:
    paths: int = 0
    runs: int = 0
    """Those that were dropped or cut too."""
    steps: int = 0
    examples: list[Example] = field(default_factory=list)
    failures: dict[FailureKey, tuple[Failure, Example]] = field(default_factory=dict)
    gaps: dict[Diagnostic, None] = field(default_factory=dict)
    endless: dict[Place | None, None] = field(default_factory=dict)
    error: Diagnostic | None = None
    limit: Limit | None = None
    suspect: tuple[Failure | None, Path] | None = None
    """A path that went wrong after a contract or an invariant had stood in for code."""
    unmade: dict[Diagnostic, None] = field(default_factory=dict)
    """Why a path that passes has no example."""
    branches: list[Branch] = field(default_factory=lambda: [Branch((), {})])
    """What is left to follow."""
    routes: set[object] = field(default_factory=set)


class _LimitError(Exception):
    def __init__(self, limit: Limit) -> None:
        self.limit = limit


@dataclass
class Explorer:
    search: Search
    method: Method
    deadline: float
    most_runs: float
    wants_all: bool
    wants_examples: bool
    watch: Callable[[Exploration], None]

    def explore(self, begun: Exploration | None = None) -> Exploration:
        """It goes on with one that a limit has ended."""
        self._found = begun or Exploration()
        self._found.limit = None
        self._solver, self._watched = Solver(self.deadline), time.monotonic()
        self.search.poll = self._poll
        with _deep_recursion():
            while True:
                try:
                    self._explore()
                except Learnt:
                    self._found = Exploration()
                    continue
                except _LimitError as error:
                    self._found.limit = error.limit
                except KeyboardInterrupt:
                    self._found.limit = Limit.INTERRUPT
                return self._found

    def _poll(self) -> None:
        now = time.monotonic()
        if now > self.deadline:
            raise _LimitError(Limit.SECONDS)
        if now - self._watched > 0.1:
            self._watched = now
            self.watch(self._found)

    def _explore(self) -> None:
        found, branches = self._found, self._found.branches
        while branches and not (found.error or found.suspect):
            if found.failures and not self.wants_all:
                return
            if found.runs >= self.most_runs:
                raise _LimitError(Limit.STATES)
            self._poll()
            start, others = branches.pop(), len(branches)
            path = Path(Trail(self._solver, start, branches), self.search, self.method)
            path.trail.on_doubt = partial(self._doubt, path)
            try:
                self._follow(path, branches)
            except _LimitError:
                branches[others:] = [start]
                raise
            finally:
                path.restore_library()
                found.runs, found.steps = found.runs + 1, found.steps + path.steps

    def _follow(self, path: Path, branches: list[Branch]) -> None:
        found = self._found
        try:
            try:
                path.follow()
            except Failure as failure:
                self._conclude(path, failure, branches)
            else:
                self._conclude(path, None, branches)
        except (Dropped, Covered):
            pass
        except Endless:
            found.endless[path.place] = None
        except (Cut, CannotRun, NoEncodingError) as stop:
            if path.replaced or path.summarised:
                found.suspect = None, path
            elif isinstance(stop, Cut):
                found.gaps[Diagnostic(f"a path was cut, since {stop}", path.place)] = None
            else:
                what = stop if isinstance(stop, CannotRun) else "`%` of floating-point inputs"
                found.error = Diagnostic(f"--symbolic cannot run {what}", path.place)

    def _doubt(self, path: Path) -> None:
        self._poll()  # With more time, the solver may tell.
        text = "the solver could not tell whether some input takes a path"
        self._found.gaps[Diagnostic(text, path.place)] = None

    def _conclude(self, path: Path, failure: Failure | None, branches: list[Branch]) -> None:
        found = self._found
        if failure and (path.replaced or path.summarised):
            found.suspect = failure, path
            return
        key = (failure.claim.kind, failure.place, failure.caller) if failure else None
        is_new = path.route not in found.routes
        is_wanted = is_new and self.wants_examples and not (path.replaced or path.summarised)
        if failure and key and key not in found.failures:
            example = _completed(path, failure, branches)
            found.failures[key] = failure, example
            found.examples += [example] * is_wanted
        elif is_wanted:
            try:
                found.examples.append(_completed(path, failure, branches))
            except (CannotRun, Cut) as stop:
                found.unmade[Diagnostic(f"a path has no example, because of {stop}")] = None
        found.routes.add(path.route)
        found.paths += is_new


def _completed(path: Path, failure: Failure | None, branches: list[Branch]) -> Example:
    ended = len(path.trail.decisions)
    path.complete()
    # One way to complete the input is enough, and the others are on top.
    while branches and len(branches[-1].decisions) > ended:
        branches.pop()
    return example_of(path, failure)


@contextmanager
def _deep_recursion() -> Iterator[None]:
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(before + MOST_FRAMES * _PYTHON_FRAMES_FOR_ONE)
    try:
        yield
    finally:
        sys.setrecursionlimit(before)
