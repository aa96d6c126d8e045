"""What BIR's arithmetic instructions compute, on numbers that may be symbolic."""

from collections.abc import Callable, Sequence

from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.engines.symbolic import terms
from jmlcheck.engines.symbolic.terms import Number

WIDTHS = {Kind.INT: 32, Kind.LONG: 64, Kind.FLOAT: 32, Kind.DOUBLE: 64}
FLOATING = frozenset({Kind.FLOAT, Kind.DOUBLE})
_INTEGRAL: dict[Op, Callable[..., Number]] = {
    Op.ADD: terms.add,
    Op.SUB: terms.sub,
    Op.MUL: terms.mul,
    Op.DIV: terms.div,
    Op.REM: terms.rem,
    Op.NEG: lambda number: terms.sub(0, number),
    Op.BIT_AND: lambda left, right: terms.bitwise("and", left, right),
    Op.BIT_OR: lambda left, right: terms.bitwise("or", left, right),
    Op.BIT_XOR: lambda left, right: terms.bitwise("xor", left, right),
}
_SHIFTS = (Op.SHL, Op.SHR, Op.USHR)
OPS = (*_INTEGRAL, *_SHIFTS, Op.COMPARE, Op.CONVERT, Op.WRAP)


def compute(op: Op, target: Kind, source: Kind, args: Sequence[Number], operand: int) -> Number:
    """`source` is the kind of the first argument. The caller rules out what would be a fault."""
    if op is Op.COMPARE:
        return _order(source, args[0], args[1], operand)
    if op is Op.CONVERT:
        return _converted(target, source, args[0])
    if op is Op.WRAP:
        return terms.wrap(args[0], operand)
    if target in FLOATING:
        return terms.floating(f"f{op.name.lower()}", WIDTHS[target], *args)
    width = WIDTHS.get(target, operand)
    exact = _shifted(op, width, *args) if op in _SHIFTS else _INTEGRAL[op](*args)
    return exact if target is Kind.MATH else terms.wrap(exact, -width)


def fits(op: Op, target: Kind, source: Kind, number: Number, operand: int) -> Number:
    """Whether the first argument is in the range that the instruction allows."""
    if op is Op.USHR and target is Kind.MATH:
        return terms.at_most(-(1 << operand - 1), number)
    if op is Op.CONVERT and source is Kind.MATH and target not in FLOATING:
        low, high = terms.range_of(-WIDTHS[target])
        return terms.is_within(number, low, high)
    return 1


def _order(kind: Kind, left: Number, right: Number, unordered: int) -> Number:
    if kind not in FLOATING:
        return terms.compare(left, right)
    width = WIDTHS[kind]
    above = terms.choice(terms.floating("flt", width, right, left), 1, unordered)
    rest = terms.choice(terms.floating("feq", width, left, right), 0, above)
    return terms.choice(terms.floating("flt", width, left, right), -1, rest)


def _converted(target: Kind, source: Kind, number: Number) -> Number:
    if target in FLOATING:
        return terms.floating("ftof" if source in FLOATING else "itof", WIDTHS[target], number)
    if source in FLOATING:
        return terms.floating("ftoi", WIDTHS[source], WIDTHS[target], number)
    return number if target is Kind.MATH else terms.wrap(number, -WIDTHS[target])


def _shifted(op: Op, width: int, number: Number, count: Number) -> Number:
    count = terms.wrap(count, width.bit_length() - 1)
    if op is Op.SHL:
        return terms.shl(number, count)
    if op is Op.USHR:
        gets_zeros = terms.both(terms.less(number, 0), terms.less(0, count))
        number = terms.choice(gets_zeros, terms.add(number, 1 << width), number)
    return terms.shr(number, count)
