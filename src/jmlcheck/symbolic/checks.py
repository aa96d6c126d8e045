"""Entry and exit checks. The kernel's `contracts.cpp` and `snapshots.cpp` are its twins."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from jmlcheck.bir.code import Contract, Function, Instruction, Role
from jmlcheck.bir.ops import Fault
from jmlcheck.bir.types import Access, Array, Kind, Trait
from jmlcheck.symbolic.decisions import Dropped, Trail
from jmlcheck.symbolic.frames import Frames, Pending
from jmlcheck.symbolic.machine import Frame
from jmlcheck.symbolic.memory import holds_reference, is_subtype
from jmlcheck.symbolic.objects import (
    LIBRARY_TIME,
    CannotRun,
    Cut,
    Datum,
    Endless,
    Failure,
    Reference,
    Thing,
    Thrown,
    Unknown,
    settled,
)
from jmlcheck.symbolic.search import Search
from jmlcheck.symbolic.terms import Number
from jmlcheck.translator.contracts.invariants import Point
from jmlcheck.translator.jvm.classfile import ClassFile

ASSUMED_AT_ENTRY = ("precondition", "invariant", "non-null")
READ_ONLY = "an input that the sources may have made unmodifiable"
_LAPS_IN_A_CHECK = 100
_OVERFLOW, _THREAD = "java.lang.StackOverflowError", "java.lang.Thread"


@dataclass
class Check:
    began: int
    is_exit: bool = False
    writes: bool = False
    time: int | None = None
    """Reads see the heap as it was then."""
    old_frame: Frame | None = None
    undo: list[list[tuple[int, Datum]]] = field(default_factory=list)


class Checks(Frames):
    def __init__(self, trail: Trail, search: Search) -> None:
        super().__init__(trail, search)
        self.check: Check | None = None
        self.is_entering = False
        """The next entry check is that of the method itself, so it assumes."""

    def statics(self) -> Iterable[Thing]:
        raise NotImplementedError

    def note_write(self, thing: Thing, index: Number) -> None:
        """One that lasts."""
        if any(thing in self.insides(each, None) for each in self.read_only if self.is_checked):
            raise CannotRun(f"a change to {READ_ONLY}")
        self.account(thing, index, is_write=True)

    def is_out_of_sight(self, thing: Thing, index: Number) -> bool:
        """The JDK's own state, such as a thread's, which no frame or invariant accounts for."""
        if self.is_clock_stopped or isinstance(thing.type, Array):
            return False
        field = thing.type.fields[self.pinned(index)]
        if field.access & Access.QUIET:  # The others are caches.
            return field.owner == _THREAD
        return bool(field.access & Access.INTERNAL) or (
            thing.birth == LIBRARY_TIME and not field.access & Access.FINAL
        )

    def most_laps(self) -> int:
        return max(self.search.unroll, _LAPS_IN_A_CHECK * bool(self.check))

    def unwinding(self, frame: Frame) -> None:
        if self.check and self.check.old_frame is frame:
            self.check.time = self.check.old_frame = None

    @contextmanager
    def building_at(self, time: int) -> Iterator[None]:
        saved, self.check, self.calls = (self.check, self.calls), None, []
        try:
            with super().building_at(time):
                yield
        finally:
            self.check, self.calls = saved

    def load(self, thing: Thing, index: Number) -> Datum:
        check = self.check
        if (
            self.replaced
            and not thing.type.traits & Trait.VALUE
            and self.is_out_of_sight(thing, index)
        ):
            raise Cut("a callee may have changed the JDK's own state")
        if check is None:
            if self.limits_reads and not self._is_fixed(thing, index):
                self.account(thing, index, is_write=False)
            return self.read_at(thing, index)
        if check.time is None or thing.birth > check.began or thing.type.traits & Trait.VALUE:
            return self.read_at(thing, index)
        if thing.birth <= check.time:
            return self.read_at(thing, index, check.time)
        if not self._is_in_string(thing):
            raise self.fault(Fault.DID_NOT_EXIST, thing)
        return self.read_at(thing, index)

    def _is_in_string(self, thing: Thing) -> bool:
        return isinstance(thing.type, Array) and self.frames[-1].function.name.startswith(
            "java.lang.String"
        )

    def _is_fixed(self, thing: Thing, index: Number) -> bool:
        if thing.birth < 0 or thing.type.traits & Trait.VALUE or self._is_in_string(thing):
            return True
        return bool(self._access(thing, index) & (Access.FINAL | Access.QUIET | Access.INTERNAL))

    def _access(self, thing: Thing, index: Number) -> Access:
        if isinstance(thing.type, Array):
            return Access.PLAIN
        return thing.type.fields[self.pinned(index)].access

    def store(self, thing: Thing, index: Number, value: Datum) -> None:
        check, access = self.check, self._access(thing, index)
        if check is None or (check.writes and (thing.is_ghost or access & Access.GHOST)):
            if not access & (Access.QUIET | Access.INTERNAL):
                self.note_write(thing, index)
        elif thing.birth <= check.began:
            library = self._innermost_library_calls()
            if not (access & Access.QUIET or any(e.code.body.roles & Role.QUERY for e in library)):
                raise CannotRun("a clause with a side effect")
            index = self.pinned(index)
            check.undo.append(thing.writes.setdefault(index, []))
        self.write_at(thing, index, value)

    def _innermost_library_calls(self) -> Iterator[Frame]:
        for frame in reversed(self.frames):
            if not frame.function.is_library:
                return
            yield frame

    def run_check(
        self, check: Check, function: Function, arguments: Sequence[Datum], assumed: Collection[str]
    ) -> Datum:
        outer, self.check = self.check, check
        try:
            return self.run(function, arguments)
        except Failure as failure:
            # What never comes to an end is not true either.
            overflows = isinstance(failure.detail, Thing) and failure.detail.type.name == _OVERFLOW
            if failure.claim.is_assumed or failure.claim.kind in assumed or (assumed and overflows):
                raise Dropped from None
            raise
        except Endless:
            if assumed:
                raise Dropped from None
            raise Cut("a clause never ends") from None
        finally:
            self.check = outer
            for writes in reversed(check.undo):
                writes.pop()

    def assume_invariants(self, thing: Thing) -> None:
        cls = self.layout.class_of(thing.type)
        if not isinstance(thing.type, Array) and not cls.is_jdk:
            self.assume_of(cls, [thing], thing.birth)

    def assume_of(self, cls: ClassFile, this: list[Thing], time: int) -> None:
        """With no object, the static invariants."""
        invariants = self.linker.contracts.invariants
        if not invariants.declarers(cls, static=not this):
            return
        question = invariants.function(cls, not this, Point.QUESTION)
        calls, self.calls = self.calls, [Pending(None, [*this], time, [*this])]
        try:
            check = Check(self.tick(), time=time)
            if not self.run_check(check, question, this, ("undefined",)):
                raise Dropped
        except Thrown:
            raise Dropped from None
        finally:
            self.calls = calls

    def enter(
        self, contract: Contract, arguments: Sequence[Datum], kinds: Iterable[Kind]
    ) -> Pending:
        roots = [each for each, kind in zip(arguments, kinds, strict=True) if kind is Kind.REF]
        constructed = self.thing(arguments[0]) if contract.constructs else None
        self.calls.append(Pending(contract, [*arguments], self.tick(), roots, constructed))
        return self.calls[-1]

    def leave(
        self, more: Sequence[Datum], assumed: Collection[str] = (), time: int | None = None
    ) -> Datum:
        call = self.calls[-1]
        assert call.contract
        call.roots += (each for each in more if isinstance(each, Thing | Unknown))
        check = Check(self.tick(), call.contract.entry is not None, call.contract.writes, time)
        result = self.run_check(check, call.contract.exit, [*call.arguments, *more], assumed)
        self.calls.pop()
        if self.calls:
            self.calls[-1].owed |= call.owed
        return result

    def _enter_here(self, instruction: Instruction, arguments: Sequence[Datum]) -> Collection[str]:
        kinds = self.frames[-1].code.kinds
        self.enter(instruction.operand, arguments, (kinds[each] for each in instruction.args))
        is_entering, self.is_entering = self.is_entering, False
        return ASSUMED_AT_ENTRY if is_entering else ()

    @property
    def is_checked(self) -> bool:
        """Neither a clause nor the making of an input is."""
        return self.check is None and not self.is_clock_stopped

    def op_enter(self, instruction: Instruction, *arguments: Datum) -> None:
        if self.is_checked:
            assumed = self._enter_here(instruction, arguments)
            self.run_check(Check(self.tick()), instruction.operand.entry, arguments, assumed)

    def op_leave(self, _: Instruction, *arguments: Datum) -> None:
        if self.is_checked:
            self.leave(arguments)

    def op_check(self, instruction: Instruction, *arguments: Datum) -> None:
        if self.is_checked:
            self.leave((), self._enter_here(instruction, arguments))

    def op_assess(self, instruction: Instruction, *arguments: Datum) -> Datum:
        contract = instruction.operand
        if self.is_checked:
            return self.leave((), self._enter_here(instruction, arguments))
        return (
            self.call(contract.exit, arguments)
            if contract.writes and not contract.looks_back
            else 1
        )

    def op_fail(self, instruction: Instruction, detail: Datum = None, *_: Datum) -> None:
        if self.check and not self.frames[-1].code.body.roles & Role.CHECKS:
            raise self.fault(Fault.FAILED_IN_CLAUSE)
        raise Failure(instruction.operand, self.place, detail)

    def op_due(self, *_: Datum) -> int:
        return 1

    def op_owe(self, _: Instruction, written: Reference) -> None:
        if self.is_checked and self.calls:
            self.calls[-1].owed[self.thing(written)] = None

    def op_guard(self, _: Instruction, subject: Reference) -> None:
        self.calls[-1].guarded.append(self.thing(subject))

    def op_next_owed(self, _: Instruction) -> Datum:
        owed = self.calls[-1].owed
        while owed:
            written = owed.popitem()[0]
            if not any(written in call.guarded for call in self.calls):
                return written
        return None

    def op_must_end(self, instruction: Instruction) -> None:
        self.calls[-1].must_end = instruction.operand

    def op_must_not_loop(self, instruction: Instruction) -> None:
        self.calls[-1].must_not_loop = instruction.operand

    def op_may_diverge(self, _: Instruction) -> None:
        pass

    def op_save(self, instruction: Instruction, value: Datum) -> None:
        self.calls[-1].saved[instruction.operand] = value

    def op_save_thrown(self, instruction: Instruction, exception: Thing) -> None:
        self.calls[-1].thrown[instruction.operand] = exception

    def op_saved(self, instruction: Instruction) -> Datum:
        key = instruction.operand
        for call in self.calls[-1:] if key < 0 else reversed(self.calls):
            if key in call.saved:
                return call.saved[key]
            if key in call.thrown:
                raise Thrown(call.thrown[key])
        return self.frames[-1].code.blank[instruction.dst or 0]

    def op_begin_old(self, instruction: Instruction) -> None:
        assert self.check
        self.check.time = self.calls[-1 - instruction.operand].time
        self.check.old_frame = self.frames[-1]

    def op_end_old(self, _: Instruction) -> None:
        assert self.check
        self.check.time = self.check.old_frame = None

    def op_fresh(self, instruction: Instruction, reference: Reference) -> int:
        assert self.check
        call, known = self.calls[-1 - instruction.operand], settled(reference)
        if self.check.time is not None or not (self.check.is_exit or instruction.operand):
            return 0
        if (isinstance(known, Unknown) and known.era <= call.time) or self.is_null(known):
            return 0
        return int(call.has_made(self.thing(known)))

    def op_reachable(self, instruction: Instruction, root: Reference) -> Thing:
        return self.array_of(instruction, self._closure([root]))

    def op_instances(self, instruction: Instruction, mirror: Thing) -> Thing:
        assert self.check
        assert mirror.constant
        assert mirror.constant.denotes
        call, check = self.calls[-1], self.check
        found = self._closure([*call.roots, *self.statics()])
        if check.is_exit and check.time is None:
            check.time = call.time
            found += self._closure([*call.roots, *self.statics()])
            check.time = None
        wanted = mirror.constant.denotes
        return self.array_of(
            instruction, [e for e in dict.fromkeys(found) if is_subtype(e.type, wanted)]
        )

    def _closure(self, roots: Iterable[Reference]) -> list[Thing]:
        assert self.check
        time, work = self.check.time, [*roots]
        found: dict[Thing, None] = {}
        for reference in work:
            if self.is_null(reference) or (thing := self.thing(reference)) in found:
                continue
            if time is not None and thing.birth > time:
                continue
            found[thing] = None
            is_leaf = thing.type.traits & Trait.VALUE or thing.birth < 0
            if not is_leaf and (
                not isinstance(thing.type, Array) or holds_reference(thing.type, 0)
            ):
                slots = (
                    e for e in range(self.pinned(thing.length)) if holds_reference(thing.type, e)
                )
                work += [self.read(thing, each, time) for each in slots]
        return [*found]

    def array_of(self, instruction: Instruction, elements: Sequence[Thing]) -> Thing:
        array = self.allocate(instruction.operand, len(elements))
        for slot, each in enumerate(elements):
            self.write(array, slot, each)
        return array
