"""Puts what a path did to make its input in an order in which a client could do it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from jmlcheck.bir.types import Array
from jmlcheck.engines.symbolic.objects import Act, Datum, Making, SymbolicObject, settled
from jmlcheck.engines.symbolic.paths import Path
from jmlcheck.engines.symbolic.recipes import AN_OBJECT, ATOMICS
from jmlcheck.engines.symbolic.terms import Term
from jmlcheck.result.examples import Action, Cell, Step
from jmlcheck.result.examples import Datum as Concrete
from jmlcheck.translator.classes.classfile import STATIC, FieldInfo, Method
from jmlcheck.translator.classes.constant_pool import Member


class Write(NamedTuple):
    """A write of a value to a slot."""

    obj: SymbolicObject
    slot: int
    value: Datum


class Setup:
    """The steps that make an input. A path may make an argument long after it was passed."""

    def __init__(
        self,
        path: Path,
        concrete: Callable[[Datum, str], Concrete],
        is_built: Callable[[Datum], bool],
    ) -> None:
        self._path, self._heap, self._concrete, self._is_built = path, path.heap, concrete, is_built
        self.steps: list[Step] = []
        self._waiting: list[Write] = []
        """Until steps have given their objects and their values."""
        acts = (each for making in path.maker.makings for each in making.acts)
        self._used = {
            *path.inputs.chosen(),
            *(settled(e) for act in acts if not act.serves for e in act.arguments),
        }
        for act in reversed([e for making in path.maker.makings for e in making.acts]):
            self._used.update(map(settled, act.arguments) if act.serves in self._used else ())
        self._asked: set[SymbolicObject | Making] = set()
        self._given: set[SymbolicObject] = set()

    def has(self, value: Datum) -> bool:
        """Whether the client has it by now."""
        return settled(value) in self._given or not self._is_built(value)

    def arrange(self) -> None:
        path, start = self._path, self._heap.start
        for obj in (*path.constants.statics(), *path.statics.names):
            writes = [*self._changes(obj, start)] if obj.loosened == start else []
            # The example lists the other static fields by itself.
            self._waiting += (e for e in writes if not obj.constant or self._is_built(e.value))
            for each in writes:
                self._need(each.value)
        for call in path.abstraction.stub_calls:
            written = (self._heap.peek(*each)[1] for each in call.writes)
            for value in (call.result, *written):
                self._need(value)
        for making in path.maker.makings:
            self._replay(making)
        for value in path.arguments:
            self._need(value)
        self._flush()

    def _changes(self, obj: SymbolicObject, time: int) -> Iterator[Write]:
        """The slots that got another value than they had, as it was loosened."""
        value_of = self._path.condition.values
        for slot in sorted(each for each in obj.writes if each < value_of(obj.length)):
            (since, new), (_, old) = (self._heap.peek(obj, slot, e) for e in (time, time - 1))
            if isinstance(new, int | Term):
                is_same = value_of(new) == value_of(old or 0) and not obj.blurred
            else:
                is_same = settled(new) is settled(old)
            if since == time and not is_same:
                yield Write(obj, slot, new)

    def _need(self, value: Datum) -> None:
        """Adds the steps that make it, and all that it leads to."""
        obj = settled(value)
        if not isinstance(obj, SymbolicObject) or obj in self._asked:
            return
        self._asked.add(obj)
        if obj in self._path.maker.products:
            self._replay(self._path.maker.products[obj][0])
        for slot in sorted(obj.writes) if obj.is_lazy else ():
            held = self._heap.peek(obj, slot, obj.birth)[1]
            self._waiting += [Write(obj, slot, held)] if self._is_built(held) else []
            self._need(held)

    def _replay(self, making: Making) -> None:
        if making in self._asked:
            return
        self._asked.add(making)
        for act in (each for each in making.acts if not each.serves or each.serves in self._used):
            for each in act.arguments:
                self._need(each)
            self._flush()
            self._add(act)
        writes = [e for each in making.loosened for e in self._changes(each, making.ended)]
        self._waiting += writes
        wanted = {*self._used, *(each.obj for each in writes)}
        for act in (e for each, route in making.loosened.items() if each in wanted for e in route):
            self._add(act)
        for each in writes:
            self._need(each.value)

    def _flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        for each in waiting:
            if self.has(each.value) and (each.obj.constant or self.has(each.obj)):
                self.steps.append(self.assignment(each))
            else:
                self._waiting.append(each)

    def cell(self, write: Write) -> Cell:
        obj, slot, value = write
        if isinstance(obj.type, Array):
            element = self._path.layout.descriptor(obj.type)[1:]
            return Cell("", str(slot), element, self._concrete(value, element))
        info = self._path.classes.info_of(obj.type.fields[slot])
        return Cell(
            info.owner.name, info.name, info.descriptor, self._concrete(value, info.descriptor)
        )

    def assignment(self, write: Write) -> Step:
        owner = () if write.obj.constant else (self._concrete(write.obj, AN_OBJECT),)
        cell = self.cell(write)
        if held := ATOMICS.get(cell.owner):
            return Step(Action.CALL, cell.owner, "set", f"({held})V", (*owner, cell.value))
        return Step(Action.SET, cell.owner, cell.field, cell.type, (*owner, cell.value))

    def _add(self, act: Act) -> None:
        member, result = act.member, settled(act.result)
        if (act.serves or act.action is Action.GET) and self.has(result):
            return
        if isinstance(member, Method):
            types = member.parameter_types[member.is_constructor :]
            names, values = member.member, act.arguments[member.is_constructor :]
        elif isinstance(member, FieldInfo):
            types = (
                (member.descriptor,) if member.access & STATIC else (AN_OBJECT, member.descriptor)
            )
            names, values = Member(member.owner.name, member.name, member.descriptor), act.arguments
        else:
            types = AN_OBJECT, self._path.layout.descriptor(act.arguments[0].type)[1:]
            names, values = Member("", str(member), types[1]), act.arguments
        arguments = [*map(self._concrete, values, types)]
        given = None
        if isinstance(result, SymbolicObject) and not self.has(result):
            self._given.add(result)
            given = self._concrete(result, AN_OBJECT)
        self.steps.append(Step(act.action, *names, tuple(arguments), given, act.throws))
