"""Locks, choices and remarks, for a thread that is alone."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from jmlcheck.bir.code import Function, Instruction
from jmlcheck.bir.ops import Fault, Mode, WaitResult
from jmlcheck.engines.symbolic import terms
from jmlcheck.engines.symbolic.endings import End, Reason
from jmlcheck.engines.symbolic.objects import ENTRY, Datum, Reference, SymbolicObject, settled
from jmlcheck.engines.symbolic.terms import Number
from jmlcheck.translator.classes.values import text_of

if TYPE_CHECKING:
    from jmlcheck.engines.symbolic.paths import Path

_ALONE = "and no other thread can wake it; check it with a harness"
_LOCKS = "java.util.concurrent.locks."
Hold = tuple[Reference, bool]
"""A lock, and whether it is shared."""


class Environment:
    """The thread of a path, and the world around it."""

    def __init__(self, path: "Path") -> None:
        self._path, self._checks, self._is_same = path, path.checks, path.inputs.is_same
        self._thread = path.heap.allocate(path.search.program.thread_type)
        self.holds: list[Hold] = []

    def read_clock(self, _: Function, _arguments: Sequence[Datum]) -> Datum:
        self._path.is_repeatable = False
        return NotImplemented

    def op_acquire(self, instruction: Instruction, lock: Reference, mode: int) -> int:
        self._path.instructions.op_require_non_null(instruction, lock)
        if self._checks.check is None:
            self.holds.append((lock, bool(mode & Mode.SHARED)))
        return int(WaitResult.DONE)

    def op_release(self, instruction: Instruction, lock: Reference) -> None:
        self._path.instructions.op_require_non_null(instruction, lock)
        if self._checks.check is None:
            self.holds.remove(self._hold_on(lock, bool(instruction.operand)))

    def _hold_on(self, lock: Reference, is_shared: bool = False) -> Hold:
        holds = sorted(self.holds, key=lambda each: settled(each[0]) is settled(lock))
        for each in reversed(holds):
            if each[1] == is_shared and self._is_same(each[0], lock):
                return each
        raise self._path.interpreter.fault(Fault.NOT_OWNER)

    def _held(self, is_shared: bool, asked: Reference = None) -> list[Reference]:
        """An entry does not see the lock that its own call took."""
        if self._path.replaced and (asked is None or asked.type.name.startswith(_LOCKS)):
            raise End(Reason.UNCOVERED, "a callee may have kept a lock")
        check, calls = self._checks.check, self._checks.calls
        contract = calls[-1].contract if calls and check and not check.is_exit else None
        holds = self.holds[:-1] if contract and contract.after_lock else self.holds
        return [lock for lock, shared in holds if shared == is_shared]

    def op_hold_count(self, instruction: Instruction, lock: Reference) -> int:
        return sum(self._is_same(e, lock) for e in self._held(bool(instruction.operand), lock))

    def op_sharers(self, _: Instruction, lock: Reference) -> int:
        return sum(self._is_same(each, lock) for each in self._held(True, lock))

    def op_owner(self, _: Instruction, lock: Reference) -> Reference:
        is_held = any(self._is_same(each, lock) for each in self._held(False, lock))
        return self._thread if is_held else None

    def op_held_locks(self, instruction: Instruction, is_shared: int) -> SymbolicObject:
        locks = dict.fromkeys(map(self._path.inputs.object_of, self._held(bool(is_shared))))
        return self._path.instructions.array_of(instruction.operand, [*locks])

    def op_wake(self, _: Instruction, lock: Reference, *__: Datum) -> None:
        self._hold_on(lock)

    def op_wait(self, _: Instruction, lock: Reference, *__: Datum) -> None:
        self._hold_on(lock)
        raise End(Reason.UNFINISHED, f"the call waits, {_ALONE}")

    def op_await_level(self, _: Instruction, gauge: Reference, __: int, level: Number) -> int:
        reached = self._checks.load(self._path.inputs.object_of(gauge), 0)
        if self._path.condition.decide(terms.less(reached, level)):
            raise End(Reason.UNFINISHED, f"the call blocks, {_ALONE}")
        return int(WaitResult.DONE)

    def op_current_thread(self, _: Instruction) -> SymbolicObject:
        return self._thread

    def op_may_choose(self, _: Instruction) -> int:
        return int(self._checks.is_on)

    def op_choose(self, _: Instruction, low: Number, high: Number) -> Number:
        path = self._path
        path.is_repeatable = False
        path.heap.changes += 1
        value = path.condition.variable(terms.bounds(low)[0], terms.bounds(high)[1])
        if not path.condition.decide(terms.is_within(value, low, high)):
            raise End(Reason.COVERED)
        return value

    def op_drop(self, _: Instruction) -> None:
        raise End(Reason.ASSUMED)

    def op_halt(self, _: Instruction) -> None:
        raise End(Reason.REFUSED, "an exit from the program")

    def _text(self, message: Reference) -> str:
        return text_of(self._path.instructions.exported(message)) or ""

    def op_refuse(self, _: Instruction, message: Reference) -> None:
        raise End(Reason.REFUSED, f"this: {self._text(message)}")

    def op_remark(self, instruction: Instruction, message: Reference) -> None:
        place = self._path.interpreter.place
        self._path.search.remark(instruction.operand, self._text(message), place)

    def op_reach(self, instruction: Instruction) -> None:
        """What only the making of an input comes to has not been checked."""
        heap = self._path.heap
        if heap.clock >= ENTRY or not heap.start:
            self._path.search.ledger.reached.add(instruction.operand)

    def op_cover(self, instruction: Instruction) -> None:
        if self._checks.check is None:
            self.op_reach(instruction)

    def op_tracked(self, *_: Datum) -> int:
        return 1

    def _zero(self, *_: Datum) -> int:
        return 0

    op_here = op_parameter = op_sketch = op_queued = op_waiting = op_may_guard = op_track = _zero
