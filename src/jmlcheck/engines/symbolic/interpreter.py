"""Runs BIR along one path, in one thread. The kernel's `interpreter.cpp` is its twin."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from jmlcheck.base.diagnostics import Place
from jmlcheck.bir.code import Body, Function, Instruction, Role
from jmlcheck.bir.flow import live_registers
from jmlcheck.bir.ops import BRANCHES, Fault, Op
from jmlcheck.bir.types import Kind
from jmlcheck.bir.values import Constant
from jmlcheck.engines.symbolic import arithmetic, floats, terms
from jmlcheck.engines.symbolic.endings import End, Failure, Reason
from jmlcheck.engines.symbolic.heap import is_subtype
from jmlcheck.engines.symbolic.objects import (
    ENTRY,
    Datum,
    Reference,
    SymbolicObject,
    Thrown,
    settled,
)
from jmlcheck.engines.symbolic.terms import Number, Term
from jmlcheck.translator.classes.constant_pool import Member

if TYPE_CHECKING:
    from jmlcheck.engines.symbolic.paths import Path

MOST_FRAMES, _MOST_ITERATIONS, _LAPS_IN_A_CHECK = 500, 50_000, 100
_FEW, _MANY = 8, 500
_CONSTANT, _MOVE, _JUMP, _BRANCH, _RETURN, _NOTHING, _OTHER = range(7)
_WITHOUT_EFFECT = """SHOW LABEL PRINT NOTE SIGNAL OPTIMISTIC PAUSE BEGIN_ATOMIC END_ATOMIC REDO
    NARRATE ROUND DELEGATE END_DUE MAY_DIVERGE"""
SORTS = {
    Op.MOVE: _MOVE,
    Op.JUMP: _JUMP,
    Op.LEAVE_FUNCTION: _RETURN,
    **dict.fromkeys((*BRANCHES, Op.SELECT), _BRANCH),
    **{Op[name]: _NOTHING for name in _WITHOUT_EFFECT.split()},
}
_INTEGRAL, _INT_LIMIT, _FIRST_LARGE = (Kind.INT, Kind.LONG, Kind.MATH), 1 << 31, 1 << 62
_PACKING = {(Kind.MATH, Kind.LONG): "op_pack", (Kind.LONG, Kind.MATH): "op_unpack"}
_OF_THREADS = {
    Op.START: "Thread.start",
    Op.JOIN: "Thread.join",
    **dict.fromkeys((Op.IS_ALIVE, Op.POSTURE, Op.AWAITED, Op.FRAME_OF), "a thread's state"),
    Op.IS_CONFINED: "\\thread_local",
    Op.IS_PROTECTED: "\\lock_protected",
}
_Step = tuple[int, Any, Any, Instruction]


class Code:
    """A body, sorted for the loop that runs it."""

    def __init__(self, body: Body) -> None:
        self.body = body
        self.kinds = [each.kind for each in body.registers]
        self.blank = [None if each is Kind.REF else 0 for each in self.kinds]
        self.steps = [*map(self._step, body.code)]
        self.long_loops: set[int] = set()
        self._live: list[int] | None = None

    def live_before(self, index: int) -> list[int]:
        self._live = self._live or live_registers(self.body)[0]
        return [at for at in range(len(self.kinds)) if self._live[index] >> at & 1]

    def _step(self, each: Instruction) -> _Step:
        is_literal = each.op is Op.CONSTANT and not isinstance(each.operand, Constant)
        if is_literal and each.dst is not None:
            kind, value = self.kinds[each.dst], each.operand or 0
            if kind in arithmetic.FLOATING:
                value = floats.bits_of(arithmetic.WIDTHS[kind], each.operand)
            return _CONSTANT, each.dst, None if kind is Kind.REF else int(value), each
        if each.op is Op.MOVE and each.dst is not None:
            kinds = self.kinds[each.args[0]], self.kinds[each.dst]
            if kinds in _PACKING:
                return _OTHER, each.dst, _PACKING[kinds], each
        sort = SORTS.get(each.op, _OTHER)
        name = "op_compute" if each.op in arithmetic.OPS else f"op_{each.op.name.lower()}"
        return sort, each.dst, name if sort == _OTHER else each.args, each


@dataclass(slots=True)
class Lap:
    """The latest iteration of a loop that is running."""

    forks: int
    decided: float = 0
    count: int = 0
    seen: object = None


@dataclass(eq=False, slots=True)
class Frame:
    """The stack frame of a call that is running."""

    function: Function
    code: Code
    registers: list[Datum]
    forks: int
    """Of the path, as the call began."""
    index: int = 0
    last_fork: tuple[int, int] = (0, 0)
    """Its last branch that forked, and where that can jump to."""
    laps: dict[int, Lap] = field(default_factory=dict)
    """By the loop's first instruction."""


class Interpreter:
    """Control and arithmetic. A method `op_NAME` of any part of the path runs that instruction."""

    def __init__(self, path: "Path") -> None:
        self._path, self._condition, self._heap, self._search = (
            path,
            path.condition,
            path.heap,
            path.search,
        )
        self.ops: dict[str, Callable[..., Datum]] = {}
        self.frames: list[Frame] = []
        self.place: Place | None = None
        self.steps = 0
        self.turns: set[tuple[str, int, int | None]] = set()
        """The ways that the checked call takes at the user's branches."""
        self._entered: set[tuple[object, ...]] = set()
        self._large: list[Number] = []

    @property
    def is_in_library(self) -> bool:
        return not self.frames or self.frames[-1].function.is_library

    def fault(self, fault: Fault, subject: Reference = None, target: Reference = None) -> Thrown:
        try:
            self.run(self._search.program.fault, [int(fault), 0, 0, subject, target])
        except Thrown as thrown:
            if fault in (Fault.INDEX, Fault.NEGATIVE_LENGTH):
                self._path.texts.hide_message(thrown.obj)
            return thrown
        raise AssertionError("the fault function returned")

    def invoke(self, obj: SymbolicObject, name: str, descriptor: str, *arguments: Datum) -> Datum:
        linker = self._path.linker
        member = Member(linker.layout.class_of(obj.type).name, name, descriptor)
        return self.call(linker.function(linker.classes.method(member)), [obj, *arguments])

    def call(self, function: Function, arguments: Sequence[Datum]) -> Datum:
        if (result := self._path.stand_in(function, arguments)) is not NotImplemented:
            return result
        if len(self.frames) < _FEW:
            return self.run(function, arguments)
        if len(self.frames) >= MOST_FRAMES:
            raise End(Reason.UNFINISHED, f"calls are nested more than {MOST_FRAMES} deep")
        key = function, self._heap.changes, *map(settled, arguments)
        if key in self._entered:
            raise self.fault(Fault.STACK_OVERFLOW)
        earlier = {each.forks for each in self.frames if each.function is function}
        if len(earlier | {self._condition.forks}) > (most := self._most_laps()) + 1:
            raise End(Reason.UNFINISHED, f"a recursion goes deeper than {most} calls; see --unroll")
        self._entered.add(key)
        try:
            return self.run(function, arguments)
        finally:
            self._entered.discard(key)

    def run(self, function: Function, arguments: Sequence[Datum]) -> Datum:
        known = self._search.known
        code = known.get(function) or known.setdefault(function, Code(function.body))
        frame = Frame(
            function, code, [*arguments, *code.blank[len(arguments) :]], self._condition.forks
        )
        self.frames.append(frame)
        caller = self.place
        try:
            while True:
                try:
                    result = self._proceed(frame)
                except Thrown as thrown:
                    self._path.checks.unwinding(frame)
                    if not self._catch(frame, thrown.obj):
                        raise
                else:
                    self.place = caller
                    return result
        except Failure as failure:
            # It leaves the check block, and then the method that was called.
            is_check = function.body.roles & Role.CHECKS
            if failure.claim.is_of_caller and not (is_check or failure.caller):
                failure.caller = caller
            raise
        finally:
            self.frames.pop()

    def _proceed(self, frame: Frame) -> Datum:
        steps, registers, index, ops = frame.code.steps, frame.registers, frame.index, self.ops
        condition, count, has_turns = self._condition, 0, self._has_turns(frame.function)
        if has_turns:
            self.turns.add((frame.function.name, -1, None))
        try:
            while True:
                sort, dst, detail, instruction = steps[index]
                count += 1
                if sort == _OTHER:
                    frame.index, self.place = index, instruction.place or self.place
                    arguments = [registers[each] for each in instruction.args]
                    result = (ops.get(detail) or _refuse)(instruction, *arguments)
                    if dst is not None:
                        registers[dst] = result
                elif sort == _CONSTANT:
                    registers[dst] = detail
                elif sort == _MOVE:
                    registers[dst] = registers[detail[0]]
                elif sort == _RETURN:
                    return registers[detail[0]] if detail else None
                elif sort != _NOTHING:
                    frame.index, self.place = index, instruction.place or self.place
                    target, forks = instruction.operand, condition.forks
                    if sort == _BRANCH:
                        target = self._target(frame, instruction)
                        if condition.forks != forks and instruction.op is not Op.SELECT:
                            frame.last_fork = index, instruction.operand
                    if has_turns and sort == _BRANCH:
                        self.turns.add((frame.function.name, index, target))
                    if target is not None:
                        if target <= index:
                            self._go_round(frame, target)
                        index = target
                        continue
                index += 1
        finally:
            self.steps += count

    def _has_turns(self, function: Function) -> bool:
        """The class under test may be a library's."""
        if self._heap.clock < ENTRY or (self._path.checks.check and not self._search.is_sampling):
            return False
        return not function.is_library or function.name.startswith(self._path.prefix)

    def _target(self, frame: Frame, branch: Instruction) -> int | None:
        op, decide, inputs = branch.op, self._condition.decide, self._path.inputs
        left, right = frame.registers[branch.args[0]], frame.registers[branch.args[-1]]
        is_reference = frame.code.kinds[branch.args[0]] is Kind.REF
        if op is Op.IF_ZERO or op is Op.IF_NONZERO:
            is_zero = inputs.is_null(left) if is_reference else decide(terms.equal(left, 0))
            is_taken = is_zero == (op is Op.IF_ZERO)
        elif op is Op.IF_EQ or op is Op.IF_NE:
            is_equal = (
                inputs.is_same(left, right) if is_reference else decide(terms.equal(left, right))
            )
            is_taken = is_equal == (op is Op.IF_EQ)
        elif op is Op.SELECT:
            table = branch.operand
            keys = (key for key in table.targets if decide(terms.equal(left, key)))
            return int(table.targets.get(next(keys, None), table.default))
        elif op is Op.IF_LT:
            is_taken = decide(terms.less(left, right))
        else:
            is_taken = not decide(terms.less(right, left))
        return branch.operand if is_taken else None

    def _most_laps(self) -> int:
        """How often a loop or a recursion may go round with a fork."""
        is_free = self._path.checks.check or self.is_in_library
        return max(self._search.unroll, _LAPS_IN_A_CHECK if is_free else 0)

    def _go_round(self, frame: Frame, head: int) -> None:
        self._search.poll()
        self._path.induction.go_round(frame, head)
        for inner in [each for each in frame.laps if each > head]:
            del frame.laps[inner]
        lap = frame.laps.get(head) or frame.laps.setdefault(head, Lap(-1))
        lap.count += 1
        # A loop that forks only on whether to end adds one path for each lap, and no more.
        at, target = frame.last_fork
        is_exit = head <= at and (at == frame.index or target > frame.index)
        is_plain = is_exit and self._condition.forks == lap.forks + 1 and self._heap.clock >= ENTRY
        if lap.forks != self._condition.forks:
            lap.decided += self._search.plain_lap if is_plain else 1
        lap.forks = self._condition.forks
        if lap.decided > (most := self._most_laps()):
            raise End(Reason.UNFINISHED, f"a loop runs more than {most} times; see --unroll")
        # Once the verdict is open anyway, other paths need not go as far in this loop.
        if lap.count > _MOST_ITERATIONS or (lap.count > _MANY and head in frame.code.long_loops):
            frame.code.long_loops.add(head)
            raise End(Reason.UNFINISHED, f"a loop runs more than {_MOST_ITERATIONS:,} times")
        if lap.count >= _FEW:
            live = [settled(frame.registers[each]) for each in frame.code.live_before(head)]
            state = self._heap.changes, lap.forks, live
            if state == lap.seen:
                raise End(Reason.ENDLESS)
            if lap.count & lap.count - 1 == 0:
                lap.seen = state

    def _catch(self, frame: Frame, exception: SymbolicObject) -> bool:
        for handler in frame.code.body.handlers:
            covers = handler.begin <= frame.index < handler.end
            if covers and handler.type:
                self._path.inputs.consider(exception, handler.type)
            if covers and (handler.type is None or is_subtype(exception.type, handler.type)):
                if handler.target <= frame.index:
                    self._go_round(frame, handler.target)
                frame.index, frame.registers[handler.exception] = handler.target, exception
                return True
        return False

    def op_compute(self, instruction: Instruction, *arguments: Datum) -> Datum:
        op, kinds, decide = instruction.op, self.frames[-1].code.kinds, self._condition.decide
        target, source = kinds[instruction.dst or 0], kinds[instruction.args[0]]
        if op is Op.CONVERT and source in _INTEGRAL and target in _INTEGRAL:
            low, high = terms.bounds(arguments[0])
            if low >= -_INT_LIMIT and high < _INT_LIMIT:  # Clauses are full of these.
                return arguments[0]
        is_division = op in (Op.DIV, Op.REM) and target not in arithmetic.FLOATING
        if is_division and decide(terms.equal(arguments[1], 0)):
            raise self.fault(Fault.DIVISION_BY_ZERO)
        if not decide(arithmetic.fits(op, target, source, arguments[0], instruction.operand)):
            raise self.fault(Fault.OUT_OF_RANGE)
        return arithmetic.compute(op, target, source, arguments, instruction.operand)

    def op_pack(self, _: Instruction, number: Number) -> Number:
        """The `long` that stands for a `\\bigint`."""
        low, high = terms.bounds(number)
        if low >= -(1 << 63) and high < (1 << 63 if isinstance(number, Term) else _FIRST_LARGE):
            return number
        self._large.append(number)
        return _FIRST_LARGE + len(self._large) - 1

    def op_unpack(self, _: Instruction, word: Number) -> Number:
        if isinstance(word, int):
            return self._large[word - _FIRST_LARGE] if word >= _FIRST_LARGE else word
        if word.name and word.high >= _FIRST_LARGE:
            self._path.bound("a \\bigint that is an input has 64 bits")
        return word

    def op_call(self, instruction: Instruction, *arguments: Datum) -> Datum:
        return self.call(instruction.operand, arguments)

    def op_raise(self, _: Instruction, exception: Reference) -> None:
        obj = self._path.inputs.object_of(exception)
        obj.thrown_at = obj.thrown_at or self.place
        raise Thrown(obj)


def _refuse(instruction: Instruction, *_: Datum) -> Datum:
    name = _OF_THREADS.get(instruction.op, f"`{instruction.op.name.lower()}`")
    raise End(Reason.REFUSED, f"{name}, which is about other threads")
