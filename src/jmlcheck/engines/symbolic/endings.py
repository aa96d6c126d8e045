"""The ways in which a path can end before its method does."""

from enum import Enum, auto

from jmlcheck.base.diagnostics import Place
from jmlcheck.bir.code import Claim


class Reason(Enum):
    """Why a path was given up. Only the first two reasons leave no trace in the result."""

    ASSUMED = auto()
    """A precondition, an invariant or an assumption of the user's is false."""
    COVERED = auto()
    """Other paths stand for every input that comes this way, if any does."""
    BOUND = auto()
    """The input is beyond a bound, which the result lists."""
    ENDLESS = auto()
    """It has come back to where it was."""
    UNFINISHED = auto()
    """The call waits, or goes round too often. A pass is inconclusive."""
    UNCOVERED = auto()
    """The engine cannot make such an input, or follow it. A pass is inconclusive."""
    REFUSED = auto()
    """The engine cannot run the code, which is an error."""


class End(Exception):  # noqa: N818
    """The one way to give a path up."""

    def __init__(self, reason: Reason, text: str = "") -> None:
        assert text or reason in (Reason.ASSUMED, Reason.COVERED, Reason.ENDLESS)
        self.reason, self.text = reason, text


class Failure(Exception):  # noqa: N818
    """A claim of the contracts that is false on this path."""

    def __init__(self, claim: Claim, place: Place | None, detail: object = None) -> None:
        self.claim, self.place, self.detail = claim, claim.place or place, detail
        self.caller: Place | None = None
        """The call, if the claim is a demand on it."""


class Learnt(Exception):  # noqa: N818
    """The signal that the search has to begin again, with more inputs or truer ones."""
