"""The specification patterns of Dwyer, Avrunin and Corbett, as LTL."""

from collections.abc import Callable
from functools import partial

from lark import Token

from jmlcheck.translator.source.grammars import Node
from jmlcheck.translator.temporal.linear import Formula, Formulas
from jmlcheck.translator.temporal.syntax import Property

MOST_TIMES = 20


class Patterns:
    """The translation of one specification pattern to LTL."""

    def __init__(
        self,
        source: Property,
        make: Formulas,
        read: Callable[[Node], Formula],
        has_signal: Callable[[Node], bool],
    ) -> None:
        self._source, self._make, self._read, self._has_signal = source, make, read, has_signal

    def formula(self) -> Formula:
        """A scope includes the state that opens it, and not the one that closes it."""
        make, (claim, scope) = self._make, self._source.tree.children
        up_to = partial(self._up_to, claim)
        match (scope.data, [*map(self._read, scope.children)]) if scope else None:
            case "before", [end]:
                return make.implies(make.eventually(end), up_to(end))
            case "after", [begin]:
                return make.unless(make.not_(begin), make.and_(begin, up_to(make.false)))
            case "between" | "until" as word, [begin, end]:
                opens = make.and_(begin, make.not_(end))
                closes = make.eventually(end) if word == "between" else make.true
                return make.always(make.implies(make.and_(opens, closes), up_to(end)))
        return up_to(make.false)

    def _up_to(self, claim: Node, end: Formula) -> Formula:
        """The claim holds from now until `end` does, or for ever."""
        make = self._make
        if claim.data == "bounded_existence":
            return self._at_most(claim.children[0], claim.children[1], end)

        def comes(formula: Formula) -> Formula:
            return make.until(make.not_(end), make.and_(formula, make.not_(end)))

        match claim.data, [*map(self._read, claim.children)]:
            case "absence", [subject]:
                return make.unless(make.not_(subject), end)
            case "universality", [subject]:
                return make.unless(subject, end)
            case "existence", [subject]:
                return comes(subject)
            case ("response", [cause, effect]) | ("responds", [effect, cause]):
                return make.unless(make.implies(cause, comes(effect)), end)
        first, second = map(self._read, claim.children)
        return make.unless(make.not_(second), make.or_(first, end))

    def _at_most(self, node: Node, digits: Token, end: Formula) -> Formula:
        """Each signal counts, even straight after another. A stretch of states counts once."""
        if len(digits) > len(str(MOST_TIMES)) or int(digits) > MOST_TIMES:
            raise self._source.error(digits, f"the limit for this number is {MOST_TIMES}")
        make, subject = self._make, self._read(node)
        formula = make.unless(make.not_(subject), end)
        for _ in range(int(digits)):
            if self._has_signal(node):
                rest = make.next(formula)
            else:
                rest = make.unless(subject, make.or_(end, make.and_(make.not_(subject), formula)))
            formula = make.unless(make.not_(subject), make.or_(end, make.and_(subject, rest)))
        return formula
