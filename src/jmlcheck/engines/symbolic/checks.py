"""Entry and exit checks. The kernel's `contracts.cpp` and `prestate.cpp` are its twins."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile
from typing import TYPE_CHECKING

from jmlcheck.bir.code import Contract, Function, Instruction, Role
from jmlcheck.bir.ops import Fault
from jmlcheck.bir.types import Access, Array, Kind, Trait
from jmlcheck.engines.symbolic.endings import End, Failure, Reason
from jmlcheck.engines.symbolic.frame_conditions import Pending
from jmlcheck.engines.symbolic.heap import can_change, holds_reference, is_subtype
from jmlcheck.engines.symbolic.interpreter import Frame
from jmlcheck.engines.symbolic.objects import (
    ENTRY,
    LIBRARY_TIME,
    NEVER,
    Datum,
    Reference,
    SymbolicObject,
    Thrown,
    Unknown,
    settled,
)
from jmlcheck.engines.symbolic.search import Cost, learn
from jmlcheck.engines.symbolic.terms import Number
from jmlcheck.translator.classes.classfile import ClassFile
from jmlcheck.translator.contracts.invariants import Point

if TYPE_CHECKING:
    from jmlcheck.engines.symbolic.paths import Path

_ASSUMED_AT_ENTRY = ("precondition", "invariant", "non-null")
_OVERFLOW, _THREAD = "java.lang.StackOverflowError", "java.lang.Thread"


@dataclass
class Check:
    """A check block that is running."""

    began: int
    is_exit: bool = False
    writes: bool = False
    time: int | None = None
    """Reads see the heap as it was then."""
    old_frame: Frame | None = None
    undo: list[tuple[list[tuple[int, Datum]], int]] = field(default_factory=list)


class Checks:
    """The contracts along a path. All reads and writes of the program go through here."""

    def __init__(self, path: "Path") -> None:
        self._path, self._heap, self._inputs = path, path.heap, path.inputs
        self.calls: list[Pending] = []
        self.check: Check | None = None
        self.is_entering = False
        """The next entry check is that of a client's call, so it assumes."""
        self.written: set[SymbolicObject] = set()
        self.parts: dict[tuple[Reference, SymbolicObject], None] = {}
        """What the call has read from a field, each with the field's object."""

    @property
    def is_on(self) -> bool:
        """Neither in a clause, nor in what the engine works out for itself."""
        return self.check is None and not self._heap.is_stopped

    @property
    def is_in_the_call(self) -> bool:
        return self._heap.clock >= ENTRY and self.is_on

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """What the block does is no part of the calls that are under way."""
        saved = self.check, self.calls, self.is_entering, self.written
        self.check, self.calls, self.is_entering, self.written = None, [], False, set()
        yield
        self.check, self.calls, self.is_entering, self.written = saved

    def unwinding(self, frame: Frame) -> None:
        if self.check and self.check.old_frame is frame:
            self.check.time = self.check.old_frame = None

    def load(self, obj: SymbolicObject, index: Number) -> Datum:
        check, heap, path = self.check, self._heap, self._path
        slot = index if isinstance(index, int) else 0
        if obj.keepers and can_change(obj.type, slot):
            self._unseal(obj, index)
        is_value = obj.type.traits & Trait.VALUE
        if path.replaced and not is_value and self.is_out_of_sight(obj, index):
            raise End(Reason.UNCOVERED, "a callee may have changed the JDK's own state")
        if check is None:
            if path.maker.is_making and not heap.is_stopped:
                path.maker.note_read(obj, slot)
            if path.frames.limits_reads and not self._is_fixed(obj, index):
                path.frames.account(obj, index, is_write=False)
        elif check.time is not None and obj.birth <= check.began and not is_value:
            if obj.birth <= check.time:
                return heap.read_at(obj, index, check.time)
            if not self._is_in_string(obj):
                raise path.interpreter.fault(Fault.DID_NOT_EXIST, obj)
        return heap.read_at(obj, index)

    def _unseal(self, obj: SymbolicObject, index: Number) -> None:
        """Only real calls can tell what it holds by now, and who else has it."""
        if obj.loosened == NEVER or index in obj.kept:
            learn(self._path.search.lessons.built, *obj.keepers)

    def is_out_of_sight(self, obj: SymbolicObject, index: Number) -> bool:
        """The JDK's own state, such as a thread's, which no frame or invariant accounts for."""
        if self._heap.is_stopped or self._heap.clock < ENTRY or isinstance(obj.type, Array):
            return False
        field = obj.type.fields[self._heap.pinned(index)]
        if field.access & Access.QUIET:  # The others are caches.
            return field.owner == _THREAD
        return bool(field.access & Access.INTERNAL) or (
            obj.birth == LIBRARY_TIME and not field.access & Access.FINAL
        )

    def _is_in_string(self, obj: SymbolicObject) -> bool:
        name = self._path.interpreter.frames[-1].function.name
        return isinstance(obj.type, Array) and name.startswith("java.lang.String")

    def _is_fixed(self, obj: SymbolicObject, index: Number) -> bool:
        if obj.birth < 0 or obj.type.traits & Trait.VALUE or self._is_in_string(obj):
            return True
        return bool(self._access(obj, index) & (Access.FINAL | Access.QUIET | Access.INTERNAL))

    def _access(self, obj: SymbolicObject, index: Number) -> Access:
        if isinstance(obj.type, Array):
            return Access.PLAIN
        return obj.type.fields[self._heap.pinned(index)].access

    def store(self, obj: SymbolicObject, index: Number, value: Datum) -> None:
        check, access = self.check, self._access(obj, index)
        if obj.keepers and not access & Access.QUIET:
            self._unseal(obj, index)
        if check is None or (check.writes and (obj.is_ghost or access & Access.GHOST)):
            self._path.induction.note_store(obj, index)
            if not access & (Access.QUIET | Access.INTERNAL):
                self.note_write(obj, index)
            elif not access & Access.QUIET:
                self.written.add(obj)
        elif obj.birth <= check.began:
            frames = reversed(self._path.interpreter.frames)
            library = takewhile(lambda each: each.function.is_library, frames)
            if not (access & Access.QUIET or any(e.code.body.roles & Role.QUERY for e in library)):
                raise End(Reason.REFUSED, "a clause with a side effect")
            index = self._heap.pinned(index)
            check.undo.append((obj.writes.setdefault(index, []), self._heap.clock + 1))
        self._heap.write_at(obj, index, value)

    def note_write(self, obj: SymbolicObject, index: Number) -> None:
        """One that lasts."""
        path = self._path
        self.written.add(obj)
        path.maker.note_write(obj)
        path.frames.account(obj, index, is_write=True)
        path.induction.note_write(obj, index)
        path.abstraction.note_write(obj)

    def run_check(
        self, check: Check, function: Function, arguments: Sequence[Datum], assumed: Collection[str]
    ) -> Datum:
        outer, self.check = self.check, check
        try:
            return self._path.interpreter.run(function, arguments)
        except Failure as failure:
            # What never comes to an end is not true either.
            overflows = (
                isinstance(failure.detail, SymbolicObject) and failure.detail.type.name == _OVERFLOW
            )
            if failure.claim.is_assumed or failure.claim.kind in assumed or (assumed and overflows):
                raise End(Reason.ASSUMED) from None
            raise
        except End as end:
            if end.reason is not Reason.ENDLESS:
                raise
            if assumed:
                raise End(Reason.ASSUMED) from None
            raise End(Reason.UNCOVERED, "a clause never ends") from None
        finally:
            self.check = outer
            for writes, time in check.undo:
                writes[:] = [each for each in writes if each[0] != time]

    def meets_invariants(
        self, cls: ClassFile, *this: SymbolicObject, time: int | None = None
    ) -> bool:
        """With no object, the static ones."""
        invariants = self._path.linker.contracts.invariants
        if not invariants.declarers(cls, static=not this):
            return True
        question = invariants.function(cls, not this, Point.QUESTION)
        now = self._heap.tick()
        calls, self.calls = self.calls, [Pending(None, [*this], time or now, [*this])]
        try:
            return bool(self.run_check(Check(now, time=time), question, this, ("undefined",)))
        except Thrown:
            return False
        finally:
            self.calls = calls

    def assume_invariants(
        self, cls: ClassFile, *this: SymbolicObject, time: int | None = None
    ) -> None:
        if not self.meets_invariants(cls, *this, time=time):
            raise End(Reason.ASSUMED)

    def enter(
        self, contract: Contract, arguments: Sequence[Datum], kinds: Iterable[Kind]
    ) -> Pending:
        roots = [each for each, kind in zip(arguments, kinds, strict=True) if kind is Kind.REF]
        constructed = self._inputs.object_of(arguments[0]) if contract.constructs else None
        self.calls.append(Pending(contract, [*arguments], self._heap.tick(), roots, constructed))
        return self.calls[-1]

    def leave(
        self, more: Sequence[Datum], assumed: Collection[str] = (), time: int | None = None
    ) -> Datum:
        call = self.calls[-1]
        assert call.contract
        call.roots += (each for each in more if isinstance(each, SymbolicObject | Unknown))
        check = Check(
            self._heap.tick(), call.contract.entry is not None, call.contract.writes, time
        )
        result = self.run_check(check, call.contract.exit, [*call.arguments, *more], assumed)
        self.calls.pop()
        if self.calls:
            self.calls[-1].owed |= call.owed
        return result

    def _enter_here(self, instruction: Instruction, arguments: Sequence[Datum]) -> Collection[str]:
        kinds = self._path.interpreter.frames[-1].code.kinds
        self.enter(instruction.operand, arguments, (kinds[each] for each in instruction.args))
        is_entering, self.is_entering = self.is_entering, False
        is_exposed = self._path.histories.exposed and not self._path.maker.is_making
        return _ASSUMED_AT_ENTRY[: 1 if is_exposed else None] if is_entering else ()

    def op_enter(self, instruction: Instruction, *arguments: Datum) -> None:
        if self.is_on:
            assumed = self._enter_here(instruction, arguments)
            self.run_check(Check(self._heap.tick()), instruction.operand.entry, arguments, assumed)

    def op_leave(self, _: Instruction, *arguments: Datum) -> None:
        is_skipped = (
            self._path.maker.is_making and Cost.EXITS not in self._path.search.lessons.costs
        )
        if self.is_on and is_skipped:
            self.calls.pop()  # That method's own search answers for its exit.
        elif self.is_on:
            self._path.note_exit()
            self.leave(arguments)

    def op_check(self, instruction: Instruction, *arguments: Datum) -> None:
        if self.is_on:
            self.leave((), self._enter_here(instruction, arguments))

    def op_assess(self, instruction: Instruction, *arguments: Datum) -> Datum:
        contract = instruction.operand
        if self.is_on:
            result = self.leave((), self._enter_here(instruction, arguments))
            self._path.induction.after_check()
            return result
        is_run = contract.writes and not contract.looks_back
        return self._path.interpreter.call(contract.exit, arguments) if is_run else 1

    def op_fail(self, instruction: Instruction, detail: Datum = None, *_: Datum) -> None:
        interpreter = self._path.interpreter
        if self.check and not interpreter.frames[-1].code.body.roles & Role.CHECKS:
            raise interpreter.fault(Fault.FAILED_IN_CLAUSE)
        raise Failure(instruction.operand, interpreter.place, detail)

    def op_due(self, *_: Datum) -> int:
        return 1

    def op_owe(self, _: Instruction, written: Reference) -> None:
        if self.is_on and self.calls:
            self.calls[-1].owed[self._inputs.object_of(written)] = None

    def op_guard(self, _: Instruction, subject: Reference) -> None:
        self.calls[-1].guarded.append(self._inputs.object_of(subject))

    def op_next_owed(self, _: Instruction) -> Datum:
        owed = self.calls[-1].owed
        while owed:
            written = owed.popitem()[0]
            if not any(written in call.guarded for call in self.calls):
                return written
        return None

    def op_must_end(self, instruction: Instruction) -> None:
        self.calls[-1].must_end = instruction.operand

    op_must_not_loop = op_must_end

    def op_save(self, instruction: Instruction, value: Datum) -> None:
        self.calls[-1].saved[instruction.operand] = value

    def op_save_thrown(self, instruction: Instruction, exception: SymbolicObject) -> None:
        self.calls[-1].thrown[instruction.operand] = exception

    def op_saved(self, instruction: Instruction) -> Datum:
        key = instruction.operand
        for call in self.calls[-1:] if key < 0 else reversed(self.calls):
            if key in call.saved:
                return call.saved[key]
            if key in call.thrown:
                raise Thrown(call.thrown[key])
        return self._path.interpreter.frames[-1].code.blank[instruction.dst or 0]

    def op_begin_old(self, instruction: Instruction) -> None:
        assert self.check
        self.check.time = self.calls[-1 - instruction.operand].time
        self.check.old_frame = self._path.interpreter.frames[-1]

    def op_end_old(self, _: Instruction) -> None:
        assert self.check
        self.check.time = self.check.old_frame = None

    def op_fresh(self, instruction: Instruction, reference: Reference) -> int:
        assert self.check
        call, known = self.calls[-1 - instruction.operand], settled(reference)
        if self.check.time is not None or not (self.check.is_exit or instruction.operand):
            return 0
        if (isinstance(known, Unknown) and known.era <= call.time) or self._inputs.is_null(known):
            return 0
        return int(call.has_made(self._inputs.object_of(known)))

    def op_reachable(self, instruction: Instruction, root: Reference) -> SymbolicObject:
        return self._path.instructions.array_of(instruction.operand, self._closure([root]))

    def op_instances(self, instruction: Instruction, mirror: SymbolicObject) -> SymbolicObject:
        assert self.check
        assert mirror.constant
        wanted, call, check = mirror.constant.denotes, self.calls[-1], self.check
        assert wanted
        roots = [*call.roots, *self._path.constants.statics()]
        found = self._closure(roots)
        if check.is_exit and check.time is None:
            check.time = call.time
            found += self._closure(roots)
            check.time = None
        for each in found:
            self._inputs.consider(each, wanted)
        instances = [each for each in dict.fromkeys(found) if is_subtype(each.type, wanted)]
        return self._path.instructions.array_of(instruction.operand, instances)

    def _closure(self, roots: Iterable[Reference]) -> list[SymbolicObject]:
        assert self.check
        time, work = self.check.time, [*roots]
        found: dict[SymbolicObject, None] = {}
        for reference in work:
            if (
                self._inputs.is_null(reference)
                or (obj := self._inputs.object_of(reference)) in found
            ):
                continue
            if time is not None and obj.birth > time:
                continue
            if self._inputs.is_value(obj.type):
                if not any(self._inputs.is_same(obj, e) for e in found if e.type is obj.type):
                    found[obj] = None
                continue
            found[obj] = None
            is_flat = isinstance(obj.type, Array) and not holds_reference(obj.type, 0)
            slots = range(0 if is_flat or obj.birth < 0 else self._heap.pinned(obj.length))
            work += [self.load(obj, e) for e in slots if holds_reference(obj.type, e)]
        return [*found]
