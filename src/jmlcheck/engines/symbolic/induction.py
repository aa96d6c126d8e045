"""Replaces all iterations of a loop by one that begins in any state that its invariants allow."""

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from jmlcheck.bir.code import Function
from jmlcheck.bir.types import Array
from jmlcheck.engines.symbolic.endings import End, Reason
from jmlcheck.engines.symbolic.environment import Hold
from jmlcheck.engines.symbolic.frame_conditions import Rule
from jmlcheck.engines.symbolic.heap import Wipe
from jmlcheck.engines.symbolic.interpreter import Frame
from jmlcheck.engines.symbolic.loops import KIND, Loop, loops_of
from jmlcheck.engines.symbolic.objects import ENTRY, Origin, SymbolicObject, settled
from jmlcheck.engines.symbolic.search import learn
from jmlcheck.engines.symbolic.terms import Number
from jmlcheck.translator.targets.generated.generics import JavaType

if TYPE_CHECKING:
    from jmlcheck.engines.symbolic.paths import Path

_EVERYTHING = "everything"


class _Entry(NamedTuple):
    """Into an iteration that stands for all."""

    frame: Frame
    loop: Loop
    time: int
    holds: list[Hold]


class Induction:
    """The loops of a path that have invariants. What each writes is learnt from its iterations."""

    def __init__(self, path: "Path") -> None:
        self._path, self._heap, self._checks = path, path.heap, path.checks
        self._written = path.search.lessons.written
        self._entered: list[_Entry] = []

    def after_check(self) -> None:
        path, calls = self._path, self._checks.calls
        if path.search.uses_invariants and self._checks.is_in_the_call:
            frame = path.interpreter.frames[-1]
            loops = path.search.once(("loops", frame.function), lambda: self._loops(frame.function))
            loop = loops.get(frame.index)
            is_enough = loop and (loop.has_variant or not any(each.must_end for each in calls))
            # What a watch saw in earlier iterations would be lost.
            rules = {each.rule for call in calls for each in call.frames}
            if loop and is_enough and rules <= {Rule.WRITE_INSIDE, Rule.READ_INSIDE}:
                self._begin_any_iteration(frame, loop)

    def go_round(self, frame: Frame, head: int) -> None:
        for each in self._running():
            if each.frame is frame and each.loop.span.start == head:
                if self._path.environment.holds != each.holds:
                    raise End(Reason.UNCOVERED, "an iteration takes or releases a lock for good")
                is_owed = any(call.owed for call in self._checks.calls)
                if is_owed or self._path.invariants.others_written():
                    raise End(Reason.UNCOVERED, "an iteration writes another object's state")
                raise End(Reason.COVERED)

    def note_store(self, obj: SymbolicObject, index: Number) -> None:
        if self._entered and self._checks.is_on:
            is_old = any(obj.birth <= each.time for each in self._running())
            if is_old and self._checks.is_out_of_sight(obj, index):
                raise End(Reason.UNCOVERED, "an iteration changes the JDK's own state")

    def note_write(self, obj: SymbolicObject, index: Number) -> None:
        for frame, loop, time, _ in self._running():
            if obj.birth <= time:
                registers = (e for e in loop.constants if settled(frame.registers[e]) is obj)
                learn(self._written, (loop, next(registers, None), self._kind_of_slot(obj, index)))

    def note_everything(self) -> None:
        learn(self._written, *((each.loop, None, _EVERYTHING) for each in self._running()))

    def _kind_of_slot(self, obj: SymbolicObject, index: Number) -> Hashable:
        type_ = obj.type
        return type_ if isinstance(type_, Array) else type_.fields[self._heap.pinned(index)]

    @property
    def is_running(self) -> bool:
        return bool(self._running())

    def _running(self) -> list[_Entry]:
        if not self._entered or self._heap.clock < ENTRY:
            return []
        frames = self._path.interpreter.frames
        return [e for e in self._entered if e.frame.index in e.loop.span and e.frame in frames]

    def _loops(self, function: Function) -> Mapping[int, Loop]:
        linker = self._path.linker
        member = linker.made_for.get(function)
        code = linker.classes.method(member).code if member else None
        types: dict[str, str] = {}
        for _, _, name, descriptor in code.variables if code else ():
            types[name] = descriptor if types.get(name, descriptor) == descriptor else ""
        return loops_of(function.body, types)

    def _begin_any_iteration(self, frame: Frame, loop: Loop) -> None:
        path, inputs, registers = self._path, self._path.inputs, frame.registers
        written = [(at, kind) for each, at, kind in self._written if each is loop]
        owners: dict[int | None, SymbolicObject | None] = {
            at: None if inputs.is_null(registers[at]) else inputs.object_of(registers[at])
            for at in sorted({at for at, _ in written if at is not None})
        }

        def covers(obj: SymbolicObject, slot: int) -> bool:
            kinds = self._kind_of_slot(obj, slot), _EVERYTHING
            return any(kind in kinds and owners.get(at, obj) is obj for at, kind in written)

        path.summarised[loop.invariants[0].place] = None
        path.abstraction.change_stubs()
        self._heap.wipes.append(Wipe(time := self._heap.tick(), covers))
        for register, descriptor in loop.variables.items():
            registers[register] = inputs.unknown(JavaType(descriptor), time, Origin())
        for each in loop.invariants:
            kinds = (frame.code.kinds[at] for at in each.args)
            self._checks.enter(each.operand, [registers[at] for at in each.args], kinds)
            self._checks.leave((), (KIND, "undefined"))
        self._entered = [each for each in self._entered if each[:2] != (frame, loop)]
        self._entered.append(_Entry(frame, loop, time, [*path.environment.holds]))
