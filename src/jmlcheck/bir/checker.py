"""Checks that a function is well formed, which the kernel takes on trust.

Above all, a number must never reach a register that holds references. Whoever emits a call or a
return answers for its kinds, because a callee's body may not exist yet.
"""

import re

from jmlcheck.bir.code import Body, Instruction
from jmlcheck.bir.flow import successors
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Array, Kind, Record
from jmlcheck.bir.values import Constant

# For each op, its destination and then its arguments: a reference, a number, either, or none.
_SHAPES = {
    op: shape
    for shape, ops in {
        "-": "JUMP INITIALISE END_THREAD PAUSE BEGIN_ATOMIC END_ATOMIC DROP HALT REACH END_DUE "
        "COVER REJECT RESTRICT RESTRICT_READS MUST_END MUST_NOT_LOOP MAY_DIVERGE BEGIN_OLD END_OLD "
        "ROUND DELEGATE END_PREMISE",
        "-n": "SELECT END_INIT TRACK REDO WATCH",
        "-r": "RAISE CAST REQUIRE_NON_NULL COUNT_WRITE MARK RELEASE REFUSE PRINT REMARK GUARD "
        "NARRATE SAVE_THROWN ALLOW_FIELD ALLOW_ALL ALLOW_INSIDES READ_FAILURE OWE",
        "-?": "IF_ZERO IF_NONZERO SET_GLOBAL SAVE SHOW",
        "-??": "IF_EQ IF_NE",
        "-nn": "IF_LT IF_LE NOTE",
        "-r?": "SET_FIELD",
        "-rn": "OPTIMISTIC START ALLOW_CALLS",
        "-rr": "LABEL",
        "-rn?": "SET_SLOT",
        "-rnn": "ALLOW_RANGE KEEP_FAILURE",
        "-rrn": "WAKE",
        "?": "CONSTANT GET_GLOBAL SAVED",
        "??": "MOVE",
        "?r": "GET_FIELD",
        "?rn": "GET_SLOT",
        "n": "BEGIN_INIT INITIALISED HERE MAY_CHOOSE MAY_GUARD IS_LAST_TO_MOVE MAY_STAY "
        "BEGIN_PREMISE CALLS_MADE",
        "nn": "NEG CONVERT WRAP TRACKED RECORD PARAMETER",
        "nnn": "ADD SUB MUL DIV REM SHL SHR USHR BIT_AND BIT_OR BIT_XOR COMPARE CHOOSE CHOOSE_CALL",
        "nr": "LENGTH INSTANCE_OF MARKED HOLD_COUNT SHARERS QUEUED WAITING IS_ALIVE "
        "POSTURE IS_PUBLISHED DUE FRESH FIRST_VISIT IS_CONFINED",
        "nrn": "IDENTITY SLOT_IS_REFERENCE ACQUIRE JOIN IS_PROTECTED",
        "nrnn": "AWAIT_LEVEL",
        "nrrn": "WAIT",
        "r": "WEAKLY_HOLDING NEW_RECORD CURRENT_THREAD NEXT_OWED",
        "rn": "FRAME NEW_ARRAY HELD_LOCKS",
        "rr": "NEW_ALIKE MIRROR OWNER AWAITED REACHABLE INSTANCES",
        "rrn": "NEW_MIRRORED_ARRAY FRAME_OF",
    }.items()
    for op in map(Op.__getitem__, ops.split())
}
_SAME_KIND = (Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.REM, Op.NEG)
_FLOATING = {Kind.FLOAT, Kind.DOUBLE}


def check_body(body: Body) -> None:
    """Raises ValueError for the first fault."""
    places = range(len(body.code))
    for index, instruction in enumerate(body.code):
        if not fits(instruction, body):
            raise ValueError(f"{instruction.op.name.lower()} is applied to the wrong kind of value")
        if any(successor not in places for successor in successors(instruction, index)):
            raise ValueError("control leaves the function without a return")
    for handler in body.handlers:
        if handler.target not in places or body.registers[handler.exception].kind is not Kind.REF:
            raise ValueError("an exception handler is malformed")


def fits(instruction: Instruction, body: Body) -> bool:
    """Whether it has references and numbers in the right places."""
    op, operand = instruction.op, instruction.operand
    registers = instruction.dst, *instruction.args
    kinds = [None if each is None else body.registers[each].kind for each in registers]
    found = "".join("-" if kind is None else "r" if kind is Kind.REF else "n" for kind in kinds)
    shape = _SHAPES.get(op, found)
    if not re.fullmatch(shape.replace("?", "[rn]"), found):
        return False
    match op:
        case Op.CONSTANT:
            return isinstance(operand, Constant) == (found == "r") or not operand
        case Op.MOVE | Op.IF_EQ | Op.IF_NE:
            return found[-1] == found[-2]
        case Op.COMPARE:
            return kinds[1] is kinds[2] or not _FLOATING.intersection(kinds)
        case Op.CONVERT:
            return kinds[0] is not kinds[1] and {*kinds} != {Kind.INT, Kind.LONG}
        case Op.NEW_RECORD | Op.NEW_ARRAY:
            return isinstance(operand, Record if op is Op.NEW_RECORD else Array)
        case Op.GET_FIELD | Op.SET_FIELD | Op.GET_GLOBAL | Op.SET_GLOBAL:
            field = operand if op in (Op.GET_FIELD, Op.SET_FIELD) else operand.field
            return (field.holds is None) == ((found[-1] if found[0] == "-" else found[0]) == "r")
    return op not in _SAME_KIND or kinds[0] is Kind.MATH or len({*kinds}) == 1
