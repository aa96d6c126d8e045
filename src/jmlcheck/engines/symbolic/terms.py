"""Symbolic integers. They never wrap by themselves, and each knows an interval that it lies in.

A truth value is 0 or 1, and a floating-point number is its bits. Equal terms are one object.
"""

import operator
from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from jmlcheck.engines.symbolic import floats

_T = TypeVar("_T")
Model = Mapping[str, int]
TESTS = frozenset({"lt", "eq", "not", "both", "flt", "feq"})
_ALWAYS_LINEAR = frozenset({"variable", "add", "sub", "wrap", "choice", "lt", "eq", "not", "both"})


class Term:
    """An exact integer expression over the unknowns, with an interval that bounds its value."""

    __slots__ = ("__weakref__", "args", "high", "is_linear", "low", "name", "op")

    def __init__(self, op: str, args: tuple["Number", ...], low: int, high: int, name: str) -> None:
        self.op, self.args, self.low, self.high, self.name = op, args, low, high, name
        is_scaled = op in ("mul", "div", "rem", "floor") and isinstance(args[1], int)
        self.is_linear: bool = (is_scaled or op in _ALWAYS_LINEAR) and all(
            each.is_linear for each in args if isinstance(each, Term)
        )


Number = int | Term
_made: WeakValueDictionary[tuple[Any, ...], Term] = WeakValueDictionary()


def _quotient(left: int, right: int) -> int:
    return right and abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


def _wrapped(number: int, bits: int) -> int:
    half = 1 << -bits - 1 if bits < 0 else 0
    return (number + half) % (1 << abs(bits)) - half


_MEANINGS: dict[str, Callable[..., int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "floor": operator.floordiv,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "both": operator.and_,
    "shl": operator.lshift,
    "shr": operator.rshift,
    "div": _quotient,
    "wrap": _wrapped,
    "rem": lambda left, right: left - right * _quotient(left, right),
    "choice": lambda test, then, otherwise: then if test else otherwise,
    "lt": lambda left, right: int(left < right),
    "eq": lambda left, right: int(left == right),
    "not": lambda test: 1 - test,
    **floats.OPERATIONS,
}


def bounds(number: Number) -> tuple[int, int]:
    return (number, number) if isinstance(number, int) else (number.low, number.high)


def range_of(bits: int) -> tuple[int, int]:
    """Signed if `bits` is negative."""
    return (-(1 << -bits - 1), (1 << -bits - 1) - 1) if bits < 0 else (0, (1 << bits) - 1)


def _make(op: str, args: tuple[Number, ...], low: int, high: int, name: str = "") -> Number:
    if low == high:
        return low
    if not (name or any(isinstance(each, Term) for each in args)):
        return _MEANINGS[op](*args)
    key = op, args, name, low, high
    return _made.get(key) or _made.setdefault(key, Term(op, args, low, high, name))


def variable(name: str, low: int, high: int) -> Number:
    return _make("variable", (), low, high, name)


def add(left: Number, right: Number) -> Number:
    if isinstance(left, int):
        if isinstance(right, int):
            return left + right
        left, right = right, left
    if isinstance(right, int) and left.op == "add" and isinstance(left.args[1], int):
        return add(left.args[0], left.args[1] + right)
    low, high = bounds(right)
    return _make("add", (left, right), left.low + low, left.high + high) if right else left


def sub(left: Number, right: Number) -> Number:
    if isinstance(right, int):
        return add(left, -right)
    low, high = bounds(left)
    return 0 if left is right else _make("sub", (left, right), low - right.high, high - right.low)


def mul(left: Number, right: Number) -> Number:
    if isinstance(left, int):
        left, right = right, left
    corners = [one * other for one in bounds(left) for other in bounds(right)]
    return left if right == 1 else _make("mul", (left, right), min(corners), max(corners))


def div(left: Number, right: Number) -> Number:
    """Towards zero."""
    if isinstance(right, int):
        ends = [_quotient(each, right) for each in bounds(left)]
        return _make("div", (left, right), min(ends), max(ends))
    most = max(map(abs, bounds(left)))
    return _make("div", (left, right), -most, most)


def rem(left: Number, right: Number) -> Number:
    (low, high), most = bounds(left), max(map(abs, bounds(right))) - 1
    return _make("rem", (left, right), max(min(low, 0), -most), min(max(high, 0), most))


def shl(number: Number, count: Number) -> Number:
    if isinstance(count, int):
        return mul(number, 1 << count)
    low, high = bounds(number)
    return _make("shl", (number, count), min(low << count.high, 0), max(high << count.high, 0))


def shr(number: Number, count: Number) -> Number:
    low, high = bounds(number)
    if isinstance(count, int):
        return (
            _make("floor", (number, 1 << count), low >> count, high >> count) if count else number
        )
    return _make("shr", (number, count), min(low, 0), max(high, 0))


def bitwise(op: str, left: Number, right: Number) -> Number:
    if isinstance(left, int):
        left, right = right, left
    if op == "and" and isinstance(right, int) and right > 0 and right & right + 1 == 0:
        return wrap(left, right.bit_length())
    for sign, other in ((left, right), (right, left)):
        if bounds(sign) == (-1, 0) and op != "xor":  # As a shift by all but one bit leaves it.
            return choice(less(sign, 0), *((other, 0) if op == "and" else (-1, other)))
    ends = (*bounds(left), *bounds(right))
    if {*ends} <= {0, 1} and op != "xor":
        one, other = is_nonzero(left), is_nonzero(right)
        return both(one, other) if op == "and" else either(one, other)
    size = max((each if each >= 0 else ~each).bit_length() for each in ends)
    low, high = range_of(size if min(ends) >= 0 else -size - 1)
    if op == "and" and (natural := [e[1] for e in map(bounds, (left, right)) if e[0] >= 0]):
        low, high = 0, min(natural)
    return _make(op, (left, right), low, high)


def wrap(number: Number, bits: int) -> Number:
    """As `Op.WRAP`."""
    if isinstance(number, int):
        return _wrapped(number, bits)
    low, high = range_of(bits)
    if low <= number.low and number.high <= high:
        return number
    if number.op == "wrap" and abs(bounds(number.args[1])[0]) >= abs(bits):
        return wrap(number.args[0], bits)
    inner = number.args[0] if number.op == "add" else None
    if isinstance(inner, Term) and inner.op == "wrap" and inner.args[1] == bits:
        return wrap(add(inner.args[0], number.args[1]), bits)
    return _make("wrap", (number, bits), low, high)


def floating(op: str, *args: Number) -> Number:
    """As `floats.OPERATIONS`."""
    size = args[1] if op == "ftoi" else args[0]
    assert isinstance(size, int)
    return _make(op, args, *((0, 1) if op in TESTS else range_of(-size)))


def choice(test: Number, then: Number, otherwise: Number) -> Number:
    if isinstance(test, int) or then == otherwise:
        return then if test else otherwise
    ends = (*bounds(then), *bounds(otherwise))
    return _make("choice", (test, then, otherwise), min(ends), max(ends))


def compare(left: Number, right: Number) -> Number:
    return choice(less(left, right), -1, choice(less(right, left), 1, 0))


def less(left: Number, right: Number) -> Number:
    if isinstance(left, int):
        if isinstance(right, int):
            return int(left < right)
        if left >= right.high or left < right.low:
            return int(left < right.low)
        if _is_pick(right):
            return _pick(right, lambda each: less(left, each))
    else:
        low, high = bounds(right)
        if left is right or left.low >= high or left.high < low:
            return int(left.high < low)
        if isinstance(right, int) and _is_pick(left):
            return _pick(left, lambda each: less(each, right))
        if right == 0 and left.op in _OF_SIGNS:  # Tests for overflow are made of these.
            return _OF_SIGNS[left.op](*(less(each, 0) for each in left.args))
    return _make("lt", (left, right), 0, 1)


def equal(left: Number, right: Number) -> Number:
    if isinstance(left, int):
        if isinstance(right, int):
            return int(left == right)
        left, right = right, left
    low, high = bounds(right)
    if left is right or left.high < low or high < left.low:
        return int(left is right)
    if isinstance(right, int) and left.op in TESTS:
        return left if right else negation(left)
    if isinstance(right, int) and _is_pick(left):
        return _pick(left, lambda each: equal(each, right))
    if left.op == "xor" and (one := _unspread(left)) and (other := _unspread(right)) is not None:
        return equal(one, other)
    return _make("eq", (left, right), 0, 1)


def _unspread(number: Number) -> Number | None:
    """The int `h` for which it is `h ^ h >>> 16`, as in `HashMap`. No two have the same."""
    low, high = range_of(-32)
    first = number.args[0] if isinstance(number, Term) and number.op == "xor" else number
    if not low <= bounds(first)[0] <= bounds(first)[1] <= high:
        return None
    shifted = shr(choice(less(first, 0), add(first, 1 << 32), first), 16)
    if isinstance(number, int):
        return bitwise("xor", number, shifted)
    return first if number.op == "xor" and number.args[1] is shifted else None


def _is_pick(term: Term) -> bool:
    """As `compare` gives."""
    return term.op == "choice" and isinstance(term.args[1], int) and term.high - term.low <= 2


def _pick(term: Term, test: Callable[[Number], Number]) -> Number:
    condition, then, otherwise = term.args
    rest = test(otherwise)
    if isinstance(rest, Term) and isinstance(condition, Term) and condition.op == "lt":
        reverse = less(condition.args[1], condition.args[0])  # It excludes the condition.
        if rest is (negation(reverse) if test(then) else reverse):
            return rest
    return either(condition, rest) if test(then) else both(negation(condition), rest)


def at_most(left: Number, right: Number) -> Number:
    if isinstance(left, int) and isinstance(right, int):
        return int(left <= right)
    return negation(less(right, left))


def is_within(number: Number, low: Number, high: Number) -> Number:
    return both(at_most(low, number), at_most(number, high))


def is_nonzero(number: Number) -> Number:
    return negation(equal(number, 0))


def negation(test: Number) -> Number:
    if isinstance(test, int):
        return 1 - test
    return test.args[0] if test.op == "not" else _make("not", (test,), 0, 1)


def both(left: Number, right: Number) -> Number:
    if isinstance(left, int) or left is right:
        return right if left else 0
    return (left if right else 0) if isinstance(right, int) else _make("both", (left, right), 0, 1)


def all_of(tests: Iterable[Number]) -> Number:
    return reduce(both, [1, *tests])


def any_of(tests: Iterable[Number]) -> Number:
    return reduce(either, [0, *tests])


def either(left: Number, right: Number) -> Number:
    return negation(both(negation(left), negation(right)))


_OF_SIGNS: dict[str, Callable[[Number, Number], Number]] = {
    "and": both,
    "or": either,
    "xor": lambda left, right: either(both(left, negation(right)), both(negation(left), right)),
}


def fold(term: Term, done: dict[Term, _T], combine: Callable[[Term], _T]) -> _T:
    """Operands first, and with no recursion, since a loop can make a term very deep."""
    work = [term]
    while work:
        top = work[-1]
        missing = [] if top in done else [e for e in top.args if type(e) is Term and e not in done]
        if missing:
            work += missing
        elif work.pop() not in done:
            done[top] = combine(top)
    return done[term]


class Values:
    """The values of terms in one model. A variable that it lacks is as near zero as can be."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._done: dict[Term, int] = {}

    def __call__(self, number: Number) -> int:
        return number if isinstance(number, int) else fold(number, self._done, self._compute)

    def _compute(self, term: Term) -> int:
        if term.name:
            return self.model.get(term.name, max(term.low, min(term.high, 0)))
        return _MEANINGS[term.op](*(e if isinstance(e, int) else self._done[e] for e in term.args))
