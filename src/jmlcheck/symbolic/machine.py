"""Runs BIR along one path, in one thread. The kernel's `interpreter.cpp` is its twin."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from jmlcheck.bir.code import Body, Function, Instruction, Program, Role
from jmlcheck.bir.flow import live_registers
from jmlcheck.bir.ops import BRANCHES, Fault, Op
from jmlcheck.bir.types import Kind
from jmlcheck.bir.values import Constant
from jmlcheck.result import Place
from jmlcheck.symbolic import arithmetic, floats, terms
from jmlcheck.symbolic.decisions import Trail
from jmlcheck.symbolic.memory import Memory, is_subtype
from jmlcheck.symbolic.objects import (
    CannotRun,
    Cut,
    Datum,
    Endless,
    Failure,
    Reference,
    Thing,
    Thrown,
    settled,
)

MOST_FRAMES, _MOST_ITERATIONS = 500, 50_000
_FEW, _MANY = 8, 500
_CONSTANT, _MOVE, _JUMP, _BRANCH, _RETURN, _NOTHING, _OTHER = range(7)
_SORTS = {
    Op.MOVE: _MOVE,
    Op.JUMP: _JUMP,
    Op.LEAVE_FUNCTION: _RETURN,
    **dict.fromkeys((*BRANCHES, Op.SELECT), _BRANCH),
    **dict.fromkeys((Op.SHOW, Op.LABEL, Op.PRINT, Op.COVER, Op.NOTE, Op.SIGNAL), _NOTHING),
    Op.OPTIMISTIC: _NOTHING,
    **dict.fromkeys((Op.PAUSE, Op.BEGIN_ATOMIC, Op.END_ATOMIC, Op.TRACK, Op.REDO), _NOTHING),
    **dict.fromkeys((Op.NARRATE, Op.ROUND, Op.DELEGATE, Op.END_DUE), _NOTHING),
}
_INTEGRAL, _INT_LIMIT = (Kind.INT, Kind.LONG, Kind.MATH), 1 << 31
_PACKING = {(Kind.MATH, Kind.LONG): "pack", (Kind.LONG, Kind.MATH): "unpack"}
_OF_THREADS = {
    Op.START: "Thread.start",
    Op.JOIN: "Thread.join",
    Op.IS_ALIVE: "a thread's state",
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
        if (
            each.op is Op.CONSTANT
            and each.dst is not None
            and not isinstance(each.operand, Constant)
        ):
            kind, value = self.kinds[each.dst], each.operand or 0
            if kind in arithmetic.FLOATING:
                value = floats.bits_of(arithmetic.WIDTHS[kind], each.operand)
            return _CONSTANT, each.dst, None if kind is Kind.REF else int(value), each
        if each.op is Op.MOVE and each.dst is not None:
            kinds = self.kinds[each.args[0]], self.kinds[each.dst]
            if kinds in _PACKING:
                return _OTHER, each.dst, _PACKING[kinds], each
        sort = _SORTS.get(each.op, _OTHER)
        name = "compute" if each.op in arithmetic.OPS else f"op_{each.op.name.lower()}"
        return sort, each.dst, name if sort == _OTHER else each.args, each


@dataclass(slots=True)
class Lap:
    """Of a loop that is running."""

    forks: int
    decided: int = 0
    count: int = 0
    seen: object = None


@dataclass(eq=False, slots=True)
class Frame:
    function: Function
    code: Code
    registers: list[Datum]
    forks: int
    """Of the path, as the call began."""
    index: int = 0
    laps: dict[int, Lap] = field(default_factory=dict)
    """By the loop's first instruction."""


class Machine(Memory):
    """A method `op_NAME` runs that instruction, and gives its result. Subclasses add most."""

    def __init__(self, trail: Trail, program: Program, codes: dict[Function, Code]) -> None:
        super().__init__(trail)
        self.program, self._codes = program, codes
        self.frames: list[Frame] = []
        self.place: Place | None = None
        self.steps = 0
        self._entered: set[tuple[object, ...]] = set()

    poll: Callable[[], None]
    """It is called now and then, and may raise."""

    def most_laps(self) -> int:
        """How often a loop or a recursion may go round with a fork."""
        raise NotImplementedError

    def is_null(self, reference: Reference) -> bool:
        raise NotImplementedError

    def is_same(self, left: Reference, right: Reference) -> bool:
        raise NotImplementedError

    def thing(self, reference: Reference) -> Thing:
        """Null is a fault."""
        raise NotImplementedError

    def unwinding(self, frame: Frame) -> None:
        """An exception has come to it."""

    def fault(self, fault: Fault, subject: Reference = None, target: Reference = None) -> Thrown:
        try:
            self.run(self.program.fault, [int(fault), 0, 0, subject, target])
        except Thrown as thrown:
            return thrown
        raise AssertionError("the fault function returned")

    def call(self, function: Function, arguments: Sequence[Datum]) -> Datum:
        if len(self.frames) < _FEW:
            return self.run(function, arguments)
        if len(self.frames) >= MOST_FRAMES:
            raise Cut(f"calls are nested more than {MOST_FRAMES} deep")
        key = function, self.changes, *map(settled, arguments)
        if key in self._entered:
            raise self.fault(Fault.STACK_OVERFLOW)
        earlier = {each.forks for each in self.frames if each.function is function}
        if len(earlier | {self.trail.forks}) > self.most_laps() + 1:
            raise Cut(f"a recursion goes deeper than {self.most_laps()} calls; see --unroll")
        self._entered.add(key)
        try:
            return self.run(function, arguments)
        finally:
            self._entered.discard(key)

    def run(self, function: Function, arguments: Sequence[Datum]) -> Datum:
        code = self._codes.get(function) or self._codes.setdefault(function, Code(function.body))
        frame = Frame(function, code, [*arguments, *code.blank[len(arguments) :]], self.trail.forks)
        self.frames.append(frame)
        caller = self.place
        try:
            while True:
                try:
                    result = self._proceed(frame)
                except Thrown as thrown:
                    self.unwinding(frame)
                    if not self._catch(frame, thrown.thing):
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
        steps, registers, index = frame.code.steps, frame.registers, frame.index
        count = 0
        try:
            while True:
                sort, dst, detail, instruction = steps[index]
                count += 1
                if sort == _OTHER:
                    frame.index, self.place = index, instruction.place or self.place
                    arguments = [registers[each] for each in instruction.args]
                    result = getattr(self, detail, self._refuse)(instruction, *arguments)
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
                    target = (
                        instruction.operand if sort == _JUMP else self._target(frame, instruction)
                    )
                    if target is not None:
                        if target <= index:
                            self.go_round(frame, target)
                        index = target
                        continue
                index += 1
        finally:
            self.steps += count

    def _target(self, frame: Frame, branch: Instruction) -> int | None:
        op, decide = branch.op, self.trail.decide
        left, right = frame.registers[branch.args[0]], frame.registers[branch.args[-1]]
        is_reference = frame.code.kinds[branch.args[0]] is Kind.REF
        if op is Op.IF_ZERO or op is Op.IF_NONZERO:
            is_zero = self.is_null(left) if is_reference else decide(terms.equal(left, 0))
            is_taken = is_zero == (op is Op.IF_ZERO)
        elif op is Op.IF_EQ or op is Op.IF_NE:
            is_equal = (
                self.is_same(left, right) if is_reference else decide(terms.equal(left, right))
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

    def go_round(self, frame: Frame, head: int) -> None:
        self.poll()
        for inner in [each for each in frame.laps if each > head]:
            del frame.laps[inner]
        lap = frame.laps.get(head) or frame.laps.setdefault(head, Lap(-1))
        lap.count += 1
        lap.decided += lap.forks != self.trail.forks
        lap.forks = self.trail.forks
        if lap.decided > self.most_laps():
            raise Cut(f"a loop runs more than {self.most_laps()} times; see --unroll")
        # Once the verdict is open anyway, other paths need not go as far in this loop.
        if lap.count > _MOST_ITERATIONS or (lap.count > _MANY and head in frame.code.long_loops):
            frame.code.long_loops.add(head)
            raise Cut(f"a loop runs more than {_MOST_ITERATIONS:,} times")
        if lap.count >= _FEW:
            live = frame.code.live_before(head)
            state = self.changes, lap.forks, [settled(frame.registers[each]) for each in live]
            if state == lap.seen:
                raise Endless
            if lap.count & lap.count - 1 == 0:
                lap.seen = state

    def _catch(self, frame: Frame, exception: Thing) -> bool:
        for handler in frame.code.body.handlers:
            covers = handler.begin <= frame.index < handler.end
            if covers and (handler.type is None or is_subtype(exception.type, handler.type)):
                if handler.target <= frame.index:
                    self.go_round(frame, handler.target)
                frame.index, frame.registers[handler.exception] = handler.target, exception
                return True
        return False

    def _refuse(self, instruction: Instruction, *_: Datum) -> Datum:
        name = _OF_THREADS.get(instruction.op, f"`{instruction.op.name.lower()}`")
        raise CannotRun(f"{name}, which is about other threads")

    def compute(self, instruction: Instruction, *arguments: Datum) -> Datum:
        op, kinds = instruction.op, self.frames[-1].code.kinds
        target, source = kinds[instruction.dst or 0], kinds[instruction.args[0]]
        if op is Op.CONVERT and source in _INTEGRAL and target in _INTEGRAL:
            low, high = terms.bounds(arguments[0])
            if low >= -_INT_LIMIT and high < _INT_LIMIT:  # Clauses are full of these.
                return arguments[0]
        is_division = op in (Op.DIV, Op.REM) and target not in arithmetic.FLOATING
        if is_division and self.trail.decide(terms.equal(arguments[1], 0)):
            raise self.fault(Fault.DIVISION_BY_ZERO)
        if not self.trail.decide(
            arithmetic.fits(op, target, source, arguments[0], instruction.operand)
        ):
            raise self.fault(Fault.OUT_OF_RANGE)
        return arithmetic.compute(op, target, source, arguments, instruction.operand)

    def op_call(self, instruction: Instruction, *arguments: Datum) -> Datum:
        return self.call(instruction.operand, arguments)

    def op_raise(self, _: Instruction, exception: Reference) -> None:
        thing = self.thing(exception)
        if thing.is_deliberate is None:
            thing.is_deliberate, thing.thrown_at = (
                not self.frames[-1].function.is_library,
                self.place,
            )
        raise Thrown(thing)
