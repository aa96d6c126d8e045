"""Boxes and decimals, where the JDK's code would fork on values that make no difference."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from jmlcheck.bir.code import Function
from jmlcheck.symbolic import terms
from jmlcheck.symbolic.heap import slot_of
from jmlcheck.symbolic.objects import Datum
from jmlcheck.symbolic.terms import Term

if TYPE_CHECKING:
    from jmlcheck.symbolic.paths import Path

_DECIMAL, _INFLATED, _MOST_PLACES = "java/math/BigDecimal", -(1 << 63), 40


class Numbers:
    """Each method stands in for a function, unless it gives `NotImplemented`."""

    def __init__(self, path: "Path") -> None:
        self._path, self._heap = path, path.heap

    def box(self, function: Function, arguments: Sequence[Datum]) -> Datum:
        if not isinstance(arguments[0], Term):
            return NotImplemented
        name = function.name.partition(".valueOf")[0].replace(".", "/")
        box = self._heap.allocate(self._path.layout.record(name))
        box.is_canonical = True
        self._heap.write(box, 0, arguments[0])
        return box

    def decimal(self, _: Function, arguments: Sequence[Datum]) -> Datum:
        """`valueOf(long)`. Of the objects that it keeps, code can name only three."""
        number, decide = arguments[0], self._path.trail.decide
        if not isinstance(number, Term) or any(decide(terms.equal(number, e)) for e in (0, 1, 10)):
            return NotImplemented
        made = self._heap.allocate(self._path.layout.record(_DECIMAL))
        self._path.interpreter.invoke(made, "<init>", "(J)V", number)
        return made

    def compare_decimals(self, _: Function, arguments: Sequence[Datum]) -> Datum:
        inputs, read = self._path.inputs, self._heap.read
        if inputs.is_null(arguments[1]):
            return NotImplemented
        pair = [*map(inputs.thing, arguments)]
        digits, scales = (
            [read(e, slot_of(e, name)) for e in pair] for name in ("intCompact", "scale")
        )
        if any(isinstance(each, Term) or abs(each) > _MOST_PLACES for each in scales) or any(
            self._path.trail.decide(terms.equal(each, _INFLATED)) for each in digits
        ):
            return NotImplemented
        return terms.compare(*map(terms.mul, digits, (10 ** (max(scales) - e) for e in scales)))
