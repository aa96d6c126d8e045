"""LTL formulas in negation normal form. Equal formulas are one object."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from lark import Token

from jmlcheck.translator.source.grammars import Node
from jmlcheck.translator.temporal.syntax import Property

_MOST_IN_A_ROW = 3


class Form(Enum):
    """The outermost connective of a formula."""

    TRUE = auto()
    FALSE = auto()
    HOLDS = auto()
    FAILS = auto()
    AND = auto()
    OR = auto()
    NEXT = auto()
    UNTIL = auto()
    RELEASE = auto()


_PAIRS = (
    *((Form.TRUE, Form.FALSE), (Form.HOLDS, Form.FAILS), (Form.AND, Form.OR)),
    *((Form.NEXT, Form.NEXT), (Form.UNTIL, Form.RELEASE)),
)
_DUALS = dict(_PAIRS) | {second: first for first, second in _PAIRS}


@dataclass(eq=False, frozen=True)
class Formula:
    """An LTL formula in negation normal form."""

    number: int
    form: Form
    operands: tuple["Formula", ...] = ()
    bit: int = 0

    def __hash__(self) -> int:
        return self.number  # So that the order of a set is the same in every run.


class Formulas:
    """The factory of LTL formulas, which makes each distinct formula once."""

    def __init__(self) -> None:
        self._made: dict[tuple[Form, tuple[Formula, ...], int], Formula] = {}
        self._negations: dict[Formula, Formula] = {}
        self.true, self.false = self._make(Form.TRUE), self._make(Form.FALSE)

    def _make(self, form: Form, *operands: Formula, bit: int = 0) -> Formula:
        new = Formula(len(self._made), form, operands, bit)
        return self._made.setdefault((form, operands, bit), new)

    def not_(self, formula: Formula) -> Formula:
        if formula not in self._negations:
            operands = map(self.not_, formula.operands)
            negation = self._make(_DUALS[formula.form], *operands, bit=formula.bit)
            self._negations |= {formula: negation, negation: formula}
        return self._negations[formula]

    def and_(self, left: Formula, right: Formula) -> Formula:
        if left is self.true or right is self.false or left is right:
            return right
        if right is self.true or left is self.false:
            return left
        return self.false if left is self.not_(right) else self._make(Form.AND, left, right)

    def or_(self, left: Formula, right: Formula) -> Formula:
        return self.not_(self.and_(self.not_(left), self.not_(right)))

    def implies(self, left: Formula, right: Formula) -> Formula:
        return self.or_(self.not_(left), right)

    def iff(self, left: Formula, right: Formula) -> Formula:
        return self.or_(self.and_(left, right), self.not_(self.or_(left, right)))

    def next(self, formula: Formula) -> Formula:
        return formula if formula in (self.true, self.false) else self._make(Form.NEXT, formula)

    def until(self, left: Formula, right: Formula) -> Formula:
        is_repeated = right.form is Form.UNTIL and right.operands[0] is left
        if right in (self.true, self.false, left) or left is self.false or is_repeated:
            return right
        return self._make(Form.UNTIL, left, right)

    def release(self, left: Formula, right: Formula) -> Formula:
        return self.not_(self.until(self.not_(left), self.not_(right)))

    def unless(self, left: Formula, right: Formula) -> Formula:
        return self.release(right, self.or_(left, right))

    def eventually(self, formula: Formula) -> Formula:
        return self.until(self.true, formula)

    def always(self, formula: Formula) -> Formula:
        return self.release(self.false, formula)

    def of(self, source: Property, node: Node, bit_of: Callable[[Node], int]) -> Formula:
        def read(part: Node) -> Formula:
            return self.of(source, part, bit_of)

        match node.data, node.children:
            case "atom", _:
                return self._make(Form.HOLDS, bit=bit_of(node))
            case "true" | "false", _:
                return self.true if node.data == "true" else self.false
            case "binary", [left, sign, right]:
                join = {"U": self.until, "W": self.unless}.get(str(sign), self.release)
                return join(read(left), read(right))
            case "prefixed", [signs, operand]:
                formula = read(operand)
                for sign in reversed(operators_in(source, signs)):
                    if sign[0] in "AE":
                        raise source.error(signs, f"`{sign}` is of CTL; give this to --ctl")
                    formula = {"G": self.always, "F": self.eventually, "X": self.next}[sign](
                        formula
                    )
                return formula
        joins: dict[str, Callable[..., Formula]] = {
            "not_": self.not_,
            "and_": self.and_,
            "or_": self.or_,
            "implies": self.implies,
            "iff": self.iff,
        }
        return joins[node.data](*map(read, node.children))


def operators_in(source: Property, signs: Token) -> list[str]:
    """`GF` stands for `G F`, and `AGEF` for `AG EF`."""
    found = re.findall("[AE]?[GFX]|[AE]", {"[]": "G", "<>": "F"}.get(str(signs), signs))
    if len(found) > _MOST_IN_A_ROW:
        raise source.error(signs, f"at most {_MOST_IN_A_ROW} operators can be written as one word")
    return found
