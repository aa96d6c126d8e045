"""Java's floating-point arithmetic on numbers that are given as their bits."""

import math
import operator
import struct
from collections.abc import Callable

_FORMATS = {
    32: (struct.Struct("f"), struct.Struct("i")),
    64: (struct.Struct("d"), struct.Struct("q")),
}
_SMALLEST_INFINITE_FLOAT = 2.0**128 - 2.0**103
NAN = {32: 0x7FC00000, 64: 0x7FF8 << 48}


def real(width: int, bits: int) -> float:
    floating, integral = _FORMATS[width]
    return float(floating.unpack(integral.pack(bits))[0])


def bits_of(width: int, number: float) -> int:
    if math.isnan(number):
        return NAN[width]
    if width == 32 and abs(number) >= _SMALLEST_INFINITE_FLOAT:
        number = math.copysign(math.inf, number)
    floating, integral = _FORMATS[width]
    return int(integral.unpack(floating.pack(number))[0])


def _quotient(left: float, right: float) -> float:
    return left / right if right else left * math.copysign(math.inf, right)


def _remainder(left: float, right: float) -> float:
    return math.fmod(left, right) if right and math.isfinite(left) else math.nan


def _binary(compute: Callable[[float, float], float]) -> Callable[[int, int, int], int]:
    # A double has so many more digits that rounding twice gives what rounding once would.
    return lambda width, left, right: bits_of(width, compute(real(width, left), real(width, right)))


def _from_integer(width: int, number: int) -> int:
    excess = abs(number).bit_length() - 53
    if width == 32 and excess > 0:  # One sticky bit stands for those that a double has no room for.
        kept = abs(number) >> excess | bool(abs(number) & (1 << excess) - 1)
        number = (kept << excess) * (1 if number > 0 else -1)
    return bits_of(width, float(number))


def _to_integer(width: int, size: int, bits: int) -> int:
    number, limit = real(width, bits), 1 << size - 1
    return 0 if math.isnan(number) else int(max(-limit, min(limit - 1, number)))


OPERATIONS: dict[str, Callable[..., int]] = {
    "fadd": _binary(operator.add),
    "fsub": _binary(operator.sub),
    "fmul": _binary(operator.mul),
    "fdiv": _binary(_quotient),
    "frem": _binary(_remainder),
    "fneg": lambda width, bits: bits_of(width, -real(width, bits)),
    "flt": lambda width, left, right: int(real(width, left) < real(width, right)),
    "feq": lambda width, left, right: int(real(width, left) == real(width, right)),
    "itof": _from_integer,
    "ftoi": _to_integer,
    "ftof": lambda width, bits: bits_of(width, real(96 - width, bits)),
}
"""The first argument is the width of the operands; for `itof` and `ftof`, of the result."""
