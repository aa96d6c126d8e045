"""Makes a generalised Büchi automaton of an LTL formula, by the tableau method.

A state is a set of formulas that the rest of a run must satisfy. An edge lacks the mark of each
`U` that it puts off.
"""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from jmlcheck.bir.properties import Automaton, Edge
from jmlcheck.translator.temporal.linear import Form, Formula

_MOST_MARKS, _MOST_WORK = 64, 3_000_000


class TooLargeError(Exception):
    """The error for a formula whose automaton would take too much work to build."""


class _Way(NamedTuple):
    """One way for a formula to hold. `later` has a bit for each formula; `put_off` has marks."""

    wanted: int = 0
    banned: int = 0
    later: int = 0
    put_off: int = 0


def automaton_of(formula: Formula) -> Automaton:
    """Raises TooLargeError."""
    return _Tableau().automaton(formula)


class _Tableau:
    def __init__(self) -> None:
        self._ways: dict[Formula, list[_Way]] = {}
        self._formulas: dict[int, Formula] = {}
        self._marks: dict[Formula, int] = {}
        self._work = 0

    def automaton(self, formula: Formula) -> Automaton:
        states = [self._bit(formula)]
        numbers = {states[0]: 0}
        leaving: list[list[_Way]] = []
        for state in states:
            members = (each for bit, each in [*self._formulas.items()] if bit & state)
            leaving.append(reduce(self._both, map(self._ways_of, members), [_Way()]))
            for way in leaving[-1]:
                if numbers.setdefault(way.later, len(states)) == len(states):
                    states.append(way.later)
        marks = (1 << len(self._marks)) - 1
        edges = [
            [Edge(e.wanted, e.banned, numbers[e.later], marks & ~e.put_off) for e in ways]
            for ways in leaving
        ]
        return Automaton(edges, marks, numbers.get(0))

    def _bit(self, formula: Formula) -> int:
        self._formulas[1 << formula.number] = formula
        return 1 << formula.number

    def _mark(self, formula: Formula) -> int:
        mark = self._marks.setdefault(formula, 1 << len(self._marks))
        if len(self._marks) > _MOST_MARKS:
            raise TooLargeError
        return mark

    def _ways_of(self, formula: Formula) -> list[_Way]:
        if formula not in self._ways:
            self._ways[formula] = self._expand(formula)
        return self._ways[formula]

    def _expand(self, formula: Formula) -> list[_Way]:
        if formula.form is Form.NEXT:
            return [_Way(later=self._bit(formula.operands[0]))]
        match formula.form, [*map(self._ways_of, formula.operands)]:
            case Form.TRUE, _:
                return [_Way()]
            case Form.HOLDS, _:
                return [_Way(wanted=formula.bit)]
            case Form.FAILS, _:
                return [_Way(banned=formula.bit)]
            case Form.AND, [left, right]:
                return self._both(left, right)
            case Form.OR, [left, right]:
                return self._weakest([*left, *right])
            case Form.UNTIL, [left, right]:
                again = _Way(later=self._bit(formula), put_off=self._mark(formula))
                return self._weakest([*right, *self._both(left, [again])])
            case Form.RELEASE, [left, right]:
                return self._both(right, [*left, _Way(later=self._bit(formula))])
        return []

    def _both(self, firsts: list[_Way], seconds: list[_Way]) -> list[_Way]:
        self._spend(len(firsts) * len(seconds))
        ways = (_Way(*map(int.__or__, one, other)) for one in firsts for other in seconds)
        return self._weakest(each for each in ways if not each.wanted & each.banned)

    def _weakest(self, ways: Iterable[_Way]) -> list[_Way]:
        """A way that asks for all that another does adds no run."""
        kept: dict[int, _Way] = {}
        packed = {(e.later << 64 | e.put_off) << 64 | e.wanted << 32 | e.banned: e for e in ways}
        for bits in sorted(packed, key=int.bit_count):
            self._spend(1 + len(kept) // 16)
            if all(other & ~bits for other in kept):
                kept[bits] = packed[bits]
        return [*kept.values()]

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            raise TooLargeError
