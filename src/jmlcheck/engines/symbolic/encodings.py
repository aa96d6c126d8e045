"""Terms as z3's expressions: as integers, which suits sums, or as bit vectors, which suits all."""

import operator
from collections.abc import Callable
from typing import Any

import z3

from jmlcheck.engines.symbolic import floats
from jmlcheck.engines.symbolic.terms import TESTS, Number, Term, bounds, fold, range_of

Expression = Any


class NoEncodingError(Exception):
    """An operation, given as the argument, that the solver has no formula for."""


class Encoding:
    """A translation of terms into the solver's formulas."""

    def __init__(self, context: z3.Context) -> None:
        self.context = context
        self._done: dict[Term, Expression] = {}

    def __call__(self, term: Term) -> Expression:
        """A test is boolean."""
        return fold(term, self._done, self._encode)

    def within_bounds(self, variable: Term) -> Expression:
        return z3.And(self(variable) >= variable.low, self(variable) <= variable.high)

    def _encode(self, term: Term) -> Expression:
        if term.op in ("not", "both"):
            return (z3.Not if term.op == "not" else z3.And)(*map(self._test, term.args))
        return self._number(term)

    def _test(self, test: Number) -> Expression:
        assert isinstance(test, Term)
        return self._done[test]

    def _number(self, term: Term) -> Expression:
        raise NotImplementedError


class Integers(Encoding):
    """The encoding of terms as unbounded integers, which is quick where they are linear."""

    def _operand(self, number: Number) -> Expression:
        if isinstance(number, int):
            return z3.IntVal(number, self.context)
        done = self._done[number]
        return z3.If(done, self._operand(1), self._operand(0)) if number.op in TESTS else done

    def _number(self, term: Term) -> Expression:
        if term.name:
            return z3.Int(term.name, self.context)
        if term.op == "choice":
            return z3.If(self._test(term.args[0]), *map(self._operand, term.args[1:]))
        if term.op in floats.OPERATIONS:
            raise NoEncodingError(term.op)
        left, right = map(self._operand, term.args)
        if term.op == "wrap":
            return _wrapped(term, left)
        if term.op in ("div", "rem"):
            # z3's remainder is never negative.
            quotient = z3.If(left >= 0, left / right, -(-left / right))
            return quotient if term.op == "div" else left - right * quotient
        if term.op not in _ON_INTEGERS:
            raise NoEncodingError(term.op)
        return _ON_INTEGERS[term.op](left, right)


_SHARED: dict[str, Callable[[Expression, Expression], Expression]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "lt": operator.lt,
    "eq": operator.eq,
}
_ON_INTEGERS = _SHARED | {"floor": operator.truediv}
_ON_BITS = _SHARED | {
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": operator.lshift,
    "shr": operator.rshift,
    "div": operator.truediv,
    "rem": z3.SRem,
}


def _wrapped(term: Term, number: Expression) -> Expression:
    (least, most), size = bounds(term.args[0]), term.high - term.low + 1
    if term.low - size <= least and most <= term.high + size:
        lowered = z3.If(number > term.high, number - size, number)
        return z3.If(number < term.low, number + size, lowered)
    return (number - term.low) % size + term.low


def _width(number: Number) -> int:
    return max((each if each >= 0 else ~each).bit_length() for each in bounds(number)) + 1


class Bits(Encoding):
    """The encoding of terms as bit vectors, each signed and as wide as its interval needs."""

    def _operand(self, number: Number, width: int) -> Expression:
        if isinstance(number, int):
            return z3.BitVecVal(number, width, self.context)
        done = self._done[number]
        if number.op in TESTS:
            return z3.If(done, self._operand(1, width), self._operand(0, width))
        return _resized(done, width)

    def _number(self, term: Term) -> Expression:
        op, args, width = term.op, term.args, _width(term)
        if term.name:
            return z3.BitVec(term.name, width, self.context)
        if op == "choice":
            return z3.If(self._test(args[0]), *(self._operand(each, width) for each in args[1:]))
        if op in floats.OPERATIONS:
            return self._floating(term)
        if op == "wrap":
            kept = self._operand(args[0], width - (term.low == 0))
            return z3.ZeroExt(1, kept) if term.low == 0 else kept
        wide = max(width, *map(_width, args))
        left, right = (self._operand(each, wide) for each in args)
        if op == "floor":
            return _resized(left >> _width(args[1]) - 2, width)
        result = _ON_BITS[op](left, right)
        return result if op in TESTS else _resized(result, width)

    def _floating(self, term: Term) -> Expression:
        context, (width, *args) = self.context, term.args
        assert isinstance(width, int)
        sorts, nearest = {32: z3.Float32(context), 64: z3.Float64(context)}, z3.RNE(context)

        def real(number: Number, size: int = width) -> Expression:
            return z3.fpBVToFP(self._operand(number, size), sorts[size], context)

        match term.op:
            case "flt" | "feq":
                return (z3.fpLT if term.op == "flt" else z3.fpEQ)(*map(real, args), context)
            case "ftoi":
                return self._saturated(real(args[1]), _width(term))
            case "itof":
                whole = self._operand(args[0], _width(args[0]))
                result = z3.fpSignedToFP(nearest, whole, sorts[width], context)
            case "ftof":
                result = z3.fpFPToFP(nearest, real(args[0], 96 - width), sorts[width], context)
            case "fneg":
                result = z3.fpNeg(real(args[0]), context)
            case "frem":
                raise NoEncodingError(term.op)
            case _:
                compute = getattr(z3, f"fp{term.op[1:].capitalize()}")
                result = compute(nearest, *map(real, args), context)
        nan = self._operand(floats.NAN[width], width)
        return z3.If(z3.fpIsNaN(result, context), nan, z3.fpToIEEEBV(result, context))

    def _saturated(self, real: Expression, size: int) -> Expression:
        context, (low, high) = self.context, range_of(-size)
        limit = z3.FPVal(float(high + 1), None, real.sort(), context)
        result = z3.fpToSBV(z3.RTZ(context), real, z3.BitVecSort(size, context), context)
        for test, value in (
            (z3.fpGEQ(real, limit, context), high),
            (z3.fpLEQ(real, z3.fpNeg(limit, context), context), low),
            (z3.fpIsNaN(real, context), 0),
        ):
            result = z3.If(test, self._operand(value, size), result)
        return result


def _resized(vector: Expression, width: int) -> Expression:
    more = width - vector.size()
    return z3.SignExt(more, vector) if more > 0 else z3.Extract(width - 1, 0, vector)
