"""Writes a CTL formula with the few connectives that the kernel knows."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from jmlcheck.bir.properties import Branch, Connective
from jmlcheck.translator.source.grammars import Node
from jmlcheck.translator.temporal.linear import operators_in
from jmlcheck.translator.temporal.syntax import Property

_Part = Callable[[bool], int]
"""Gives its index. The argument says whether it stands under an odd number of negations."""


class Branching:
    """The translation of one CTL property to the kernel's connectives."""

    def __init__(self, source: Property, bit_of: Callable[[Node], int]) -> None:
        self._source, self._bit_of = source, bit_of
        self._parts: list[Branch] = []
        self._true = self._make(Connective.TRUE)

    def parts(self) -> Sequence[Branch]:
        self._read(self._source.tree)(False)
        return self._parts

    def _make(self, connective: Connective, *operands: _Part, bit: int = 0) -> _Part:
        @cache
        def index(is_negated: bool) -> int:
            inner = is_negated != (connective is Connective.NOT)
            left, right, *_ = *(each(inner) for each in operands), bit, 0
            self._parts.append(Branch(connective, left, right, is_negated))
            return len(self._parts) - 1

        return index

    def _not(self, part: _Part) -> _Part:
        return self._make(Connective.NOT, part)

    def _nor(self, left: _Part, right: _Part) -> _Part:
        return self._make(Connective.AND, self._not(left), self._not(right))

    def _implies(self, left: _Part, right: _Part) -> _Part:
        return self._not(self._make(Connective.AND, left, self._not(right)))

    def _read(self, node: Node) -> _Part:
        source, both = self._source, partial(self._make, Connective.AND)
        match node.data, node.children:
            case "atom", _:
                return self._make(Connective.ATOM, bit=self._bit_of(node))
            case "true" | "false", _:
                return self._true if node.data == "true" else self._not(self._true)
            case "not_", [operand]:
                return self._not(self._read(operand))
            case "binary", [_, sign, _]:
                raise source.error(sign, f"in CTL, write A[P {sign} Q] or E[P {sign} Q]")
            case "prefixed", ["A" | "E" as runs, operand]:
                return self._quantified(runs, operand)
            case "prefixed", [signs, operand]:
                part = self._read(operand)
                for sign in reversed(operators_in(source, signs)):
                    if len(sign) == 1:
                        raise source.error(signs, f"in CTL, write A{sign} or E{sign}; or use --ltl")
                    part = self._unary(sign, part)
                return part
        left, right = map(self._read, node.children)
        return {
            "and_": both(left, right),
            "or_": self._not(self._nor(left, right)),
            "implies": self._implies(left, right),
            "iff": both(self._implies(left, right), self._implies(right, left)),
        }[node.data]

    def _quantified(self, runs: str, node: Node) -> _Part:
        match node.data, node.children:
            case "binary", [left, sign, right]:
                first, second = self._read(left), self._read(right)
                if sign in "RV":
                    first, second = second, self._make(Connective.AND, first, second)
                return self._until(runs, first, second, is_weak=sign != "U")
            case "prefixed", [signs, operand]:
                sign, *others = operators_in(self._source, signs)
                if sign in "GFX" and not others:
                    return self._unary(runs + sign, self._read(operand))
        raise self._source.error(node, f"`{runs}` must be followed by G, F, X or [P U Q]")

    def _unary(self, sign: str, part: _Part) -> _Part:
        if sign[0] == "A":
            dual = {"AG": "EF", "AF": "EG", "AX": "EX"}[sign]
            return self._not(self._unary(dual, self._not(part)))
        if sign == "EF":
            return self._make(Connective.UNTIL, self._true, part)
        return self._make(Connective.ALWAYS if sign == "EG" else Connective.NEXT, part)

    def _until(self, runs: str, way: _Part, goal: _Part, *, is_weak: bool) -> _Part:
        if runs == "A":
            broken = self._until("E", self._not(goal), self._nor(way, goal), is_weak=not is_weak)
            return self._not(broken)
        strong = self._make(Connective.UNTIL, way, goal)
        return self._not(self._nor(strong, self._unary("EG", way))) if is_weak else strong
