"""A run's errors and gaps, each with the targets that it came from."""

from collections.abc import Callable
from typing import NamedTuple

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.result import BaselineEntry, Result, Target, TargetResult, Violation

_MOST_NAMES = 3


class Problem(NamedTuple):
    """An error, or a reason for `inconclusive`, with the targets that it came from."""

    diagnostic: Diagnostic
    targets: list[Target]
    """Empty if it is about the whole run."""

    @property
    def where(self) -> str:
        names = ", ".join(target.name for target in self.targets[:_MOST_NAMES])
        more = len(self.targets) - _MOST_NAMES
        return f"{names} and {more:,} more" if more > 0 else names

    @property
    def text(self) -> str:
        return self.diagnostic.message + (f" (in {self.where})" if self.targets else "")

    @property
    def place(self) -> Place | None:
        """Its own, or else the declaration of a target."""
        return next(filter(None, (self.diagnostic.place, *(t.place for t in self.targets))), None)


def errors_of(result: Result) -> list[Problem]:
    return _traced(result, lambda part: part.errors)


def reasons_of(result: Result) -> list[Problem]:
    return _traced(result, lambda part: part.reasons)


def place_of(violation: Violation, result: Result) -> Place | None:
    """Its own, or else the declaration of its target."""
    targets = (each.target for each in result.targets if each.target.name == violation.target)
    return violation.place or next((target.place for target in targets), None)


def stale_text(entry: BaselineEntry) -> str:
    return f"{entry.kind} in {entry.scope}" + (f": {entry.text}" if entry.text else "")


def _traced(
    result: Result, said_by: Callable[[Result | TargetResult], tuple[Diagnostic, ...]]
) -> list[Problem]:
    problems = {each: Problem(each, []) for each in said_by(result)}
    for part in result.targets:
        for each in said_by(part):
            problems.setdefault(each, Problem(each, [])).targets.append(part.target)
    return list(problems.values())
