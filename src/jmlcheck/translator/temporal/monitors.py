"""Makes one deterministic automaton that follows all regular expressions of a run."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from jmlcheck.base.diagnostics import InputError
from jmlcheck.bir.code import Claim
from jmlcheck.bir.properties import MonitorState
from jmlcheck.translator.source.grammars import Node

_MOST_STATES = 10_000
_END = -1


class Expression:
    """A regular expression over signals, as Glushkov's automaton.

    A state is the set of the atoms that may come next.
    """

    def __init__(
        self, tree: Node, signal_of: Callable[[Node], str], claim: Callable[[str], Claim]
    ) -> None:
        self._signal_of, self.claim = signal_of, claim
        self.signals: list[str] = []
        self._follow: list[set[int]] = []
        whole = self._read(tree)
        for position in whole.last:
            self._follow[position].add(_END)
        self.start = whole.first | ({_END} if whole.may_be_empty else set())

    def after(self, state: frozenset[int], signal: str) -> frozenset[int]:
        """It ignores the signals that it does not name."""
        if signal not in self.signals:
            return state
        taken = (each for each in state - {_END} if self.signals[each] == signal)
        return frozenset(following for each in taken for following in self._follow[each])

    def objection(self, state: frozenset[int], what: str) -> Claim:
        allowed = dict.fromkeys(self.signals[each] for each in sorted(state - {_END}))
        return self.claim(f"{what} where {' or '.join(allowed) or 'nothing more'} may come")

    def _read(self, node: Node) -> "_Part":
        if node.data == "atom":
            self.signals.append(self._signal_of(node))
            self._follow.append(set())
            only = frozenset({len(self.signals) - 1})
            return _Part(only, only, False)
        left, *others = map(self._read, node.children)
        right = others[0] if others else left
        if node.data == "alternative":
            may_be_empty = left.may_be_empty or right.may_be_empty
            return _Part(left.first | right.first, left.last | right.last, may_be_empty)
        for position in left.last if node.data != "at_most_once" else ():
            self._follow[position] |= right.first
        if not others:
            return left._replace(may_be_empty=left.may_be_empty or node.data != "at_least_once")
        return _Part(
            left.first | right.first if left.may_be_empty else left.first,
            left.last | right.last if right.may_be_empty else right.last,
            left.may_be_empty and right.may_be_empty,
        )


class _Part(NamedTuple):
    first: frozenset[int]
    last: frozenset[int]
    may_be_empty: bool


def monitor_of(expressions: Sequence[Expression], signals: Sequence[str]) -> list[MonitorState]:
    states = [tuple(each.start for each in expressions)] if expressions else []
    numbers = dict.fromkeys(states, 0)

    def after(state: tuple[frozenset[int], ...], signal: str) -> int | Claim:
        pairs = [*zip(expressions, state, strict=True)]
        following = tuple(each.after(part, signal) for each, part in pairs)
        for (each, part), rest in zip(pairs, following, strict=True):
            if not rest:
                return each.objection(part, f"{signal} happens")
        if numbers.setdefault(following, len(states)) == len(states):
            states.append(following)
        if len(states) > _MOST_STATES:
            raise InputError.saying(f"the automaton for --regex has over {_MOST_STATES:,} states")
        return numbers[following]

    monitor = []
    for state in states:
        pairs = zip(expressions, state, strict=True)
        unfinished = (e.objection(part, "the run ends") for e, part in pairs if _END not in part)
        monitor.append(MonitorState([after(state, e) for e in signals], next(unfinished, None)))
    return monitor
