"""What a search asks about the calls that client threads make."""

from enum import IntEnum
from typing import Protocol

from jmlcheck.engines.explicit._kernel import SerialOrders as SerialOrders

UNDECIDED = -1
"""It ends the search with `Limit.JUDGE`."""
LAST_LOOK = "look at the final state"
"""How a history monitor describes the call that follows all others."""


class Wait(IntEnum):
    """What the serial orders say of calls that wait for ever. The kernel has the same numbers."""

    UNDECIDED = UNDECIDED
    NEVER = 0
    """None that explains the results leaves any of them waiting."""
    SERIAL = 1
    HELD_UP = 2
    """Some of them wait in a serial order too, and the others may stand in line behind those."""
    UNEXPLAINED = 3
    """None explains the results."""
    IGNORED = 4
    """Another search decides."""


class HistoryMonitor(Protocol):
    """An observer that folds the beginnings and ends of calls into a history.

    A history is a number that stands for the events so far, and is part of the state. The first is
    0. The fewer of them a monitor tells apart, the fewer states there are.
    """

    is_monotone: bool
    """Whatever it finds on a path, it also finds if a call begins later there."""
    orders: SerialOrders | None
    """If the histories are theirs, the kernel asks `advance` only about an exception, and about an
    event that no order explains. A history must then fail wherever one with more orders does."""

    def advance(self, history: int, event: int) -> int:
        """The next history, `UNDECIDED`, or a lower number that objects to the event."""

    def judge_wait(self, history: int) -> Wait: ...

    def weigh(self, event: int) -> int:
        """For the beginning of a call: how unusual its arguments are."""

    def describe(self, event: int) -> str: ...
