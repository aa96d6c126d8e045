"""Temporal properties, in the forms that a search checks.

A state has a valuation: a bit for each proposition that holds in it, and for each signal that the
transition into it gave.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

if TYPE_CHECKING:
    from jmlcheck.bir.code import Claim, Function


class Proposition(Struct, frozen=True):
    """A condition on one state, which a temporal property names."""

    text: str
    function: "Function"
    """It takes nothing, runs as a check does, and gives 0 or 1."""


class Edge(NamedTuple):
    """An edge that reads a valuation with all the wanted bits and none of the banned."""

    wanted: int
    banned: int
    target: int
    marks: int


class Automaton(Struct, frozen=True):
    """A generalised Büchi automaton.

    From state 0, it accepts the runs on which it meets each mark again and again.
    """

    edges: Sequence[Sequence[Edge]]
    all_marks: int
    settled: int | None
    """The state that accepts whatever follows."""


class Connective(IntEnum):
    """An operator of a CTL formula."""

    TRUE = 0
    ATOM = 1
    """Its left operand is a bit of the valuation."""
    NOT = 2
    AND = 3
    # These speak of some run.
    NEXT = 4
    UNTIL = 5
    ALWAYS = 6


class Branch(NamedTuple):
    """A part of a CTL formula. Its operands are earlier parts."""

    connective: Connective
    left: int = 0
    right: int = 0
    sees_spurious: bool = False
    """A spurious wake-up may help to break the whole formula, but never to make it true."""


class MonitorState(NamedTuple):
    """A state of the automaton that checks the regular expressions over signals."""

    next: Sequence["int | Claim"]
    """For each signal."""
    at_end: "Claim | None"
    """What a run breaks if it ends here."""


class Properties(Struct, frozen=True):
    """All the temporal properties of a program."""

    bits: Sequence[Proposition | str]
    """What each bit of a valuation stands for. A text is a signal."""
    signals: Sequence[str]
    """The operands of `SIGNAL`."""
    automata: Sequence[tuple["Claim", Automaton]]
    """Each accepts the runs that break its claim."""
    formulas: Sequence[tuple["Claim", Sequence[Branch]]]
    monitor: Sequence[MonitorState]
    is_fair: bool
