"""Arithmetic of the JDK's that would fork on what makes no difference to its caller."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from jmlcheck.bir.code import Function
from jmlcheck.engines.symbolic import terms
from jmlcheck.engines.symbolic.decisions import Supposition
from jmlcheck.engines.symbolic.heap import slot_of
from jmlcheck.engines.symbolic.objects import Datum, SymbolicObject, Thrown
from jmlcheck.engines.symbolic.terms import Number, Term

if TYPE_CHECKING:
    from jmlcheck.engines.symbolic.paths import Path

_DECIMAL, _INFLATED, _MOST_PLACES = "java/math/BigDecimal", -(1 << 63), 40
_MOST_WAYS = 200


class Calculations:
    """Stand-ins for JDK arithmetic. One that gives `NotImplemented` lets the real code run."""

    def __init__(self, path: "Path") -> None:
        self._path, self._heap = path, path.heap

    def merged(self, function: Function, arguments: Sequence[Datum]) -> Datum:
        """For a function with no effect: what all ways through its real code give, as one value."""
        condition, inputs = self._path.condition, self._path.inputs
        objects = [each for each in arguments if not isinstance(each, int | Term)]
        if condition.supposed or condition.is_settled or any(map(inputs.is_null, objects)):
            return NotImplemented
        arguments = [inputs.object_of(each) if each in objects else each for each in arguments]
        scripts: list[list[bool]] = [[]]
        results, throws = [], terms.negation(1)
        for script in scripts:  # The list grows as it is read.
            if len(scripts) > _MOST_WAYS:
                return NotImplemented
            condition.supposed = way = Supposition(script)
            try:
                result = self._path.interpreter.run(function, arguments)
                results.append((way.condition, result))
            except Thrown:
                throws = terms.either(throws, way.condition)
            finally:
                condition.supposed = None
            scripts += way.others()
        if condition.decide(throws):
            return NotImplemented
        if not isinstance(last := results[-1][1], SymbolicObject) or len(results) == 1:
            return _chosen(results)
        made = self._heap.allocate(last.type)
        for slot in range(self._heap.pinned(made.length)):
            self._heap.write(
                made, slot, _chosen([(e, self._heap.read(it, slot)) for e, it in results])
            )
        return made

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
        number, decide = arguments[0], self._path.condition.decide
        if not isinstance(number, Term) or any(decide(terms.equal(number, e)) for e in (0, 1, 10)):
            return NotImplemented
        made = self._heap.allocate(self._path.layout.record(_DECIMAL))
        self._path.interpreter.invoke(made, "<init>", "(J)V", number)
        return made

    def note_comparison(self, one: SymbolicObject) -> None:
        """`decimal` makes new objects where the JDK has one for each small number."""
        if one.type.name == _DECIMAL.replace("/", ".") and not self._path.interpreter.is_in_library:
            self._path.bound("`BigDecimal.valueOf` gives a new object for 2 to 9")

    def compare_decimals(self, _: Function, arguments: Sequence[Datum]) -> Datum:
        inputs, read = self._path.inputs, self._heap.read
        if inputs.is_null(arguments[1]):
            return NotImplemented
        pair = [*map(inputs.object_of, arguments)]
        digits, scales = (
            [read(e, slot_of(e, name)) for e in pair] for name in ("intCompact", "scale")
        )
        if any(isinstance(each, Term) or abs(each) > _MOST_PLACES for each in scales) or any(
            self._path.condition.decide(terms.equal(each, _INFLATED)) for each in digits
        ):
            return NotImplemented
        return terms.compare(*map(terms.mul, digits, (10 ** (max(scales) - e) for e in scales)))


def _chosen(results: Sequence[tuple[Number, Datum]]) -> Datum:
    """The one whose condition holds."""
    value = results[-1][1]
    for condition, other in results[-2::-1]:
        value = terms.choice(condition, other, value)
    return value
