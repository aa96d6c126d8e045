"""Checks the arithmetic of code that is marked `code_safe_math`."""

from collections.abc import Sequence

from jmlcheck.bir.code import Claim
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.lowering.protocols import Emitter
from jmlcheck.translator.specs import CodeMath


def check(lowering: Emitter, op: Op, kind: Kind, operands: Sequence[int]) -> None:
    """It goes before the operation."""
    out, mode = lowering.out, _safe_mode(lowering)
    if mode is None or kind not in (Kind.INT, Kind.LONG) or op is Op.REM:
        return

    def exactly(register: int) -> int:
        return out.compute(Kind.MATH, Op.CONVERT, register) if kind is Kind.LONG else register

    wrapped = exactly(out.compute(kind, op, *operands))
    with out.unless(Op.IF_EQ, wrapped, out.compute(Kind.MATH, op, *map(exactly, operands))):
        out.emit(Op.FAIL, operand=_claim(f"{kind} arithmetic overflows", mode))


def check_cast(lowering: Emitter, bits: int) -> None:
    """It goes before the integer on top of the stack is narrowed."""
    if mode := _safe_mode(lowering):
        out, value = lowering.out, lowering.stack.entries[-1].register
        with out.unless(Op.IF_EQ, value, out.compute(Kind.INT, Op.WRAP, value, operand=bits)):
            out.emit(Op.FAIL, operand=_claim("the value does not fit the type of the cast", mode))


def _safe_mode(lowering: Emitter) -> CodeMath | None:
    if (place := lowering.out.place) is None:
        return None
    modes = lowering.linker.contracts.specs.code_math.get(place.file, ())
    around = (mode for mode in modes if place.line in mode.lines)
    mode = min(around, key=lambda each: len(each.lines), default=None)
    return mode if mode and mode.is_safe else None


def _claim(message: str, mode: CodeMath) -> Claim:
    return Claim("assertion", message, None, "code_safe_math", mode.place)
