"""Which kinds of register an instruction can work on, beyond references and numbers."""

from collections.abc import Sequence

from jmlcheck.bir.checker import fits
from jmlcheck.bir.code import Body, Instruction
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind, Primitive

_INT, _LONG, _FLOAT, _DOUBLE, _MATH, _REF = Kind
_EXACT = {_INT, _MATH}
_WORDS = {_INT, _LONG}
_INTEGRAL = _EXACT | _WORDS
_FLOATING = {_FLOAT, _DOUBLE}
_OWN_KINDS = {Primitive(kind): kind for kind in (_LONG, _FLOAT, _DOUBLE)}
_MOVES = {(_INT, _LONG), (_INT, _MATH), (_INT, _FLOAT), (_FLOAT, _INT)} | {
    pair for other in (_DOUBLE, _MATH) for pair in ((_LONG, other), (other, _LONG))
}
"""From one kind to another. A `long` holds the word of a `\\bigint`."""
_ARITHMETIC = (Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.REM, Op.NEG)
_SHIFTS = (Op.SHL, Op.SHR, Op.USHR)
_BITWISE = (Op.BIT_AND, Op.BIT_OR, Op.BIT_XOR)
_CHECKED_ELSEWHERE = (
    *(Op.CALL, Op.CALL_VIRTUAL, Op.ENTER, Op.LEAVE, Op.CHECK, Op.ASSESS, Op.LEAVE_FUNCTION),
    *(Op.CONSTANT, Op.SAVE, Op.SAVED),
)


def kind_holding(holds: Primitive | None) -> Kind:
    return _REF if holds is None else _OWN_KINDS.get(holds, _INT)


def can_pass(given: Sequence[Kind], wanted: Sequence[Kind]) -> bool:
    return len(given) == len(wanted) and all(
        one is other or (one is _INT and other in _INTEGRAL)
        for one, other in zip(given, wanted, strict=True)
    )


def has_right_kinds(instruction: Instruction, body: Body) -> bool:
    op, operand = instruction.op, instruction.operand
    args = [body.registers[each].kind for each in instruction.args]
    dst = None if instruction.dst is None else body.registers[instruction.dst].kind
    if not fits(instruction, body):
        return False
    if dst and op in (*_ARITHMETIC, *_SHIFTS, *_BITWISE):
        return _can_compute(op, dst, args, operand)
    match op:
        case Op.MOVE:
            return dst is args[0] or (args[0], dst) in _MOVES
        case Op.CONVERT:
            return dst is not _MATH or args == [_LONG]
        case Op.COMPARE:
            return dst is _INT and (args[0] is args[1] or {*args} <= _EXACT)
        case Op.WRAP:
            is_wide = operand not in range(-32, 32)
            return operand != 0 and args[0] in _INTEGRAL and dst in ({_LONG} if is_wide else _WORDS)
        case Op.IF_EQ | Op.IF_NE | Op.IF_ZERO | Op.IF_NONZERO:
            return not _FLOATING.intersection(args)
        case Op.IF_LT | Op.IF_LE:
            return {*args} <= _WORDS
        case Op.GET_FIELD | Op.SET_FIELD | Op.GET_GLOBAL | Op.SET_GLOBAL:
            field = operand if op in (Op.GET_FIELD, Op.SET_FIELD) else operand.field
            held = [kind_holding(field.holds)]
            return can_pass(held, [dst]) if dst else can_pass(args[-1:], held)
        case Op.GET_SLOT | Op.SET_SLOT:
            return args[1] is _INT and _MATH not in (dst, *args)
        case Op.ALLOW_RANGE:
            return {*args[1:]} <= _WORDS
        case Op.SHOW:
            wanted = kind_holding(operand.holds)
            return args[0] is wanted or {args[0], wanted} <= _INTEGRAL
        case Op.FAIL:
            return args == [_REF, _INT][: len(args)]
    return op in _CHECKED_ELSEWHERE or {dst, *args} <= {None, _REF, _INT}


def _can_compute(op: Op, dst: Kind, args: Sequence[Kind], width: int | None) -> bool:
    if dst is _MATH:
        widths = (32, 64) if op in _SHIFTS else (None,)
        return op is not Op.SHL and width in widths and {*args} <= _EXACT
    if op in _ARITHMETIC:
        return {*args} == {dst}
    return width is None and dst in _WORDS and can_pass(args, [dst] * len(args))
