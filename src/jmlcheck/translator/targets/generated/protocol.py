"""The numbers that `jmlcheck.harness.Scenario` and the history monitors agree on."""

from enum import IntEnum
from typing import NamedTuple

NOT_LINEARIZABLE, NOT_EXCUSED = -2, -3
"""Objections to an event. `Event.objection` gives one to an earlier exception."""
MOST_THREADS, MOST_CALLS = 8, 16
ANONYMOUS = MOST_THREADS + 1
"""From here up, a thread's number lasts for one call, and only pairs its two events."""
_NUMBER_BITS = 28


class Parameters(NamedTuple):
    """The size and mode of a generated harness: a search's first parameters.

    Saved results hold them.
    """

    threads: int
    calls: int
    prefix: int
    is_serial: bool = False
    """No call overlaps another."""
    is_judged: bool = False
    """Results are compared."""
    is_concurrent: bool = False
    """The clauses of atomic methods are off."""


class Course(IntEnum):
    """A part of a menu, which lists the calls that one search offers. Menu.java has the same."""

    MAKERS = 0
    PREFIX = 1
    CLIENTS = 2
    QUERIES = 3
    """For the look at the final state."""
    FURTHER = 4
    """To ask what could end a wait."""


class Mishap(IntEnum):
    """What may befall a call. Mishaps.java has the same numbers."""

    NONE = 0
    CALLBACK_FAILS = 1
    INTERRUPT = 2


class Numbering(IntEnum):
    """Which clients have a number of their own in events. Each number costs states."""

    NONE = 0
    KEEPERS = 1
    """Those that could keep a result for a later call."""
    ALL = 2


class Happening(IntEnum):
    """The kind of an event in a client's history."""

    BEGINS = 1
    RETURNS = 2
    """Also by an exception that the method is known to throw."""
    THROWS = 4
    """An exception that is a result only if a serial order raises it too."""


class Event(NamedTuple):
    """The beginning or the end of a client's call."""

    happening: Happening
    thread: int
    """0 is the one that makes the object, and has ended its calls before any other begins."""
    number: int
    """Of the call or of its result."""
    line: int
    """That of an exception. At a beginning, it is the call's true number if it is not 0: `number`
    then counts only those of the thread's earlier calls whose results it has kept."""

    @staticmethod
    def of(word: int) -> "Event":
        number = word >> 8 & (1 << _NUMBER_BITS) - 1
        return Event(Happening(word & 7), word >> 3 & 31, number, word >> 8 + _NUMBER_BITS)

    @property
    def call(self) -> int:
        return self.line or self.number

    @property
    def objection(self) -> int:
        return NOT_EXCUSED - (self.line << _NUMBER_BITS | self.number)
