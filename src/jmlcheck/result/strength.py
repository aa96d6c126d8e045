"""The result of `strength`, as plain data."""

from enum import StrEnum

from msgspec import Struct

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.result import Violation


class Fate(StrEnum):
    """The verdict on one mutant."""

    KILLED = "killed"
    """A contract or an assertion notices it."""
    SURVIVED = "survived"
    """It behaves differently, and nothing notices."""
    CAUGHT = "caught"
    """Only a race, a deadlock or an exception gives it away."""
    SAME = "same"
    """Under the harness it does nothing that the original does not."""
    UNREACHED = "unreached"
    """The harness never runs the changed code."""
    UNDECIDED = "undecided"


class Mutant(Struct, frozen=True):
    """A small deliberate fault in a method, and whether the contracts noticed it."""

    method: str
    """Such as `shop.Stack.push(int)`."""
    place: Place
    change: str
    diff: str
    """A unified diff. A change that no short edit can spell is a comment in it."""
    fate: Fate
    detail: str = ""
    """The call that behaves differently, what noticed the change, or why nothing was decided."""


class Suggestion(Struct, frozen=True):
    """A clause that holds for the original code and kills surviving mutants."""

    method: str
    place: Place
    """It goes before this line, after the method's other clauses."""
    clause: str
    kills: int


class ClauseFinding(Struct, frozen=True):
    """A clause that contradicts other clauses, or follows from them."""

    kind: str
    """`contradictory` or `redundant`."""
    place: Place
    message: str


class StrengthResult(Struct, frozen=True):
    """The mutants of a run, with their fates and the advice drawn from them."""

    mutants: tuple[Mutant, ...] = ()
    suggestions: tuple[Suggestion, ...] = ()
    clause_findings: tuple[ClauseFinding, ...] = ()
    violations: tuple[Violation, ...] = ()
    """Those of the original, which then has no mutants."""
    errors: tuple[Diagnostic, ...] = ()
    reasons: tuple[Diagnostic, ...] = ()
    """Why the original, or the search for suggestions, was not covered."""
    unchanged: tuple[Diagnostic, ...] = ()
    """Code that specified methods run, and that has no mutants."""
    bounds: tuple[str, ...] = ()
    seconds: float = 0.0

    def with_fate(self, fate: Fate) -> tuple[Mutant, ...]:
        return tuple(each for each in self.mutants if each.fate is fate)

    @property
    def survivors(self) -> tuple[Mutant, ...]:
        return self.with_fate(Fate.SURVIVED)

    @property
    def verdict(self) -> str:
        if self.errors or self.violations:
            return "error"
        if self.survivors:
            return "weak"
        return "inconclusive" if self.reasons or self.with_fate(Fate.UNDECIDED) else "strong"

    @property
    def exit_code(self) -> int:
        return ("strong", "weak", "error", "inconclusive").index(self.verdict)
