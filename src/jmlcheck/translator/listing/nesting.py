"""Checks that on every path a function ends the calls and initialisations that it begins."""

from typing import NamedTuple

from jmlcheck.bir.code import Contract, Instruction
from jmlcheck.bir.flow import jump_targets, successors
from jmlcheck.bir.ops import InitState, Op
from jmlcheck.bir.types import Kind
from jmlcheck.bir.values import Constant
from jmlcheck.translator.listing.bodies import Listed
from jmlcheck.translator.listing.text import Text

MOST_PENDING = 100
_THROWABLE = "java.lang.Throwable"
_MAY_THROW = frozenset(
    {Op.CALL, Op.CALL_VIRTUAL, Op.RAISE, Op.INITIALISE, Op.NEW_ARRAY, Op.CAST, Op.REQUIRE_NON_NULL}
    | {Op.GET_FIELD, Op.SET_FIELD, Op.GET_SLOT, Op.SET_SLOT, Op.LENGTH, Op.DIV, Op.REM, Op.ACQUIRE}
    | {Op.CONVERT, Op.USHR}
)
_SELDOM_THROW = frozenset({Op.RELEASE, Op.ENTER, Op.ASSESS})
"""Java's own code leaves these unguarded at times, so the kernel must see to what that leaks."""


class _Undecided(NamedTuple):
    """`begin_init` begins something only if it gives `UNINITIALISED`."""

    group: Constant
    register: int | None


_Pending = tuple[Contract | Constant | _Undecided, ...]


class Nesting:
    """The check that one body of a listing ends each call and initialisation that it begins."""

    def __init__(self, text: Text, listed: Listed) -> None:
        self._text, self._listed, self._code = text, listed, listed.body.code
        self._targets = {target for each in self._code for target in jump_targets(each)}
        self._targets.update(handler.target for handler in listed.body.handlers)
        self._before: dict[int, _Pending] = {}
        self._work: list[int] = []

    def just_before(self, index: int, op: Op) -> Instruction | None:
        """An instruction of that op, if it is the only one that can come before this."""
        is_only = index > 0 and index not in self._targets
        return self._code[index - 1] if is_only and self._code[index - 1].op is op else None

    def constant_in(self, index: int, register: int) -> object:
        before = self.just_before(index, Op.CONSTANT)
        return before.operand if before and before.dst == register else None

    def check(self) -> None:
        """Raises InputError."""
        if not any(e.op in (Op.ENTER, Op.LEAVE, Op.BEGIN_INIT, Op.END_INIT) for e in self._code):
            return
        catchers: list[list[tuple[int, bool]]] = [[] for _ in self._code]
        for begin, end, target, type_, _ in self._listed.body.handlers:
            catcher = target, type_ is None or type_.name == _THROWABLE
            for index in range(begin, end):
                catchers[index].append(catcher)
        self._reach(0, ())
        while self._work:
            index = self._work.pop()
            self._follow_exceptions(index, catchers[index])
            self._follow(index)

    def _require(self, is_right: bool, index: int, problem: str) -> None:
        if not is_right:
            raise self._text.error(self._listed.statements[index], problem)

    def _reach(self, index: int, pending: _Pending) -> None:
        if index not in self._before:
            self._work.append(index)
        is_same = self._before.setdefault(index, pending) == pending
        self._require(is_same, index, "paths meet here that differ in what they have entered")

    def _follow_exceptions(self, index: int, catchers: list[tuple[int, bool]]) -> None:
        instruction, pending = self._code[index], self._before[index]
        may_throw = instruction.op in _MAY_THROW
        if instruction.op in (Op.CONVERT, Op.USHR):
            registers = self._listed.body.registers
            may_throw = Kind.MATH in (
                registers[each or 0].kind for each in (instruction.dst, *instruction.args)
            )
        if may_throw or instruction.op in _SELDOM_THROW:
            for target, catches_all in catchers:
                self._reach(target, pending)
                if catches_all:
                    return
        problem = "an exception from here would skip a `leave` or an `end_init`"
        self._require(not (may_throw and pending), index, problem)

    def _follow(self, index: int) -> None:
        instruction, pending = self._code[index], self._before[index]
        op, operand = instruction.op, instruction.operand
        if pending and isinstance(pending[-1], _Undecided):
            self._decide(index, pending[:-1], pending[-1])
            return
        if op in (Op.ENTER, Op.BEGIN_INIT):
            problem = f"this is nested deeper than the limit of {MOST_PENDING}"
            self._require(len(pending) < MOST_PENDING, index, problem)
            pending += (operand if op is Op.ENTER else _Undecided(operand, instruction.dst),)
        elif op in (Op.LEAVE, Op.END_INIT):
            problem = f"{operand.name} is not what was entered or begun last"
            self._require(pending[-1:] == (operand,), index, problem)
            pending = pending[:-1]
        elif op is Op.LEAVE_FUNCTION:
            self._require(not pending, index, "a `leave` or an `end_init` must come before this")
        for successor in successors(instruction, index):
            self._reach(successor, pending)

    def _decide(self, index: int, outer: _Pending, undecided: _Undecided) -> None:
        instruction, still = self._code[index], (*outer, undecided)
        if instruction.op is Op.CONSTANT and instruction.dst != undecided.register:
            self._reach(index + 1, still)
            return
        is_test = instruction.op is Op.IF_NE and instruction.args[0] == undecided.register
        state = self.constant_in(index, instruction.args[1]) if is_test else None
        problem = "first, `!=` must compare the result of `begin_init` with the constant 0"
        self._require(state is not None, index, problem)
        has_begun = state == InitState.UNINITIALISED
        self._reach(index + 1, (*outer, undecided.group) if has_begun else outer)
        self._reach(instruction.operand, outer if has_begun else still)
