"""Replaces all iterations of a loop by one that begins in any state that its invariants allow."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

from jmlcheck.bir.code import Function, Instruction
from jmlcheck.bir.types import Array
from jmlcheck.symbolic.abstraction import Abstraction
from jmlcheck.symbolic.decisions import Trail
from jmlcheck.symbolic.environment import Hold
from jmlcheck.symbolic.frames import Rule
from jmlcheck.symbolic.loops import KIND, Loop, loops_of
from jmlcheck.symbolic.machine import Frame
from jmlcheck.symbolic.memory import Wipe
from jmlcheck.symbolic.objects import Covered, Cut, Datum, Declared, Learnt, Thing, settled
from jmlcheck.symbolic.search import Search
from jmlcheck.symbolic.terms import Number

_EVERYTHING = "everything"


class _Entry(NamedTuple):
    """Into an iteration that stands for all."""

    frame: Frame
    loop: Loop
    time: int
    holds: list[Hold]


class Induction(Abstraction):
    def __init__(self, trail: Trail, search: Search) -> None:
        super().__init__(trail, search)
        self._entered_loops: list[_Entry] = []

    def op_assess(self, instruction: Instruction, *arguments: Datum) -> Datum:
        result, frame = super().op_assess(instruction, *arguments), self.frames[-1]
        if self.search.uses_invariants and self.start and self.is_checked:
            # What a watch saw in earlier iterations would be lost.
            rules = {each.rule for call in self.calls for each in call.frames}
            loop = self._loops_of(frame.function).get(frame.index)
            must_end = any(call.must_end for call in self.calls)
            is_enough = loop and (loop.has_variant or not must_end)
            if loop and is_enough and rules <= {Rule.WRITE_INSIDE, Rule.READ_INSIDE}:
                self._begin_any_iteration(frame, loop)
        return result

    def go_round(self, frame: Frame, head: int) -> None:
        for each in self._running():
            if each.frame is frame and each.loop.span.start == head:
                if self.holds != each.holds:
                    raise Cut("an iteration takes or releases a lock for good")
                raise Covered
        super().go_round(frame, head)

    def store(self, thing: Thing, index: Number, value: Datum) -> None:
        if self._entered_loops and self.is_checked:
            is_old = any(thing.birth <= each.time for each in self._running())
            if is_old and self.is_out_of_sight(thing, index):
                raise Cut("an iteration changes the JDK's own state")
        super().store(thing, index, value)

    def note_write(self, thing: Thing, index: Number) -> None:
        super().note_write(thing, index)
        for frame, loop, time, _ in self._running():
            if thing.birth <= time:
                registers = (e for e in loop.constants if settled(frame.registers[e]) is thing)
                key = self._kind_of_slot(thing, index)
                self._learn(loop, (next(registers, None), key))

    def write_everything(self) -> None:
        super().write_everything()
        for each in self._running():
            self._learn(each.loop, (None, _EVERYTHING))

    def _learn(self, loop: Loop, key: tuple[int | None, Hashable]) -> None:
        if key not in loop.written:
            loop.written.add(key)
            raise Learnt

    def _kind_of_slot(self, thing: Thing, index: Number) -> Hashable:
        return (
            thing.type if isinstance(thing.type, Array) else thing.type.fields[self.pinned(index)]
        )

    def _running(self) -> list[_Entry]:
        entered = self._entered_loops
        return [e for e in entered if e.frame.index in e.loop.span and e.frame in self.frames]

    def _loops_of(self, function: Function) -> Mapping[int, Loop]:
        if function not in self.search.loops:
            member = self.linker.made_for.get(function)
            code = self.linker.classes.method(member).code if member else None
            types: dict[str, str] = {}
            for _, _, name, descriptor in code.variables if code else ():
                types[name] = descriptor if types.get(name, descriptor) == descriptor else ""
            self.search.loops[function] = loops_of(function.body, types)
        return self.search.loops[function]

    def _begin_any_iteration(self, frame: Frame, loop: Loop) -> None:
        registers, written = frame.registers, [*loop.written]
        owners: dict[int | None, Thing | None] = {
            at: None if self.is_null(registers[at]) else self.thing(registers[at])
            for at in sorted({at for at, _ in written if at is not None})
        }

        def covers(thing: Thing, slot: int) -> bool:
            kinds = self._kind_of_slot(thing, slot), _EVERYTHING
            return any(kind in kinds and owners.get(at, thing) is thing for at, kind in written)

        self.summarised[loop.invariants[0].place] = None
        self.change_stubs()
        self.wipes.append(Wipe(time := self.tick(), covers))
        for register, descriptor in loop.variables.items():
            registers[register] = self.unknown(Declared(descriptor), time, 1)
        for each in loop.invariants:
            kinds = (frame.code.kinds[at] for at in each.args)
            self.enter(each.operand, [registers[at] for at in each.args], kinds)
            self.leave((), (KIND, "undefined"))
        self._entered_loops = [e for e in self._entered_loops if e[:2] != (frame, loop)]
        self._entered_loops.append(_Entry(frame, loop, time, [*self.holds]))
