"""What a client has while it builds an input, and all that it can do with that."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from jmlcheck.bir.types import Array, Trait
from jmlcheck.engines.symbolic import terms
from jmlcheck.engines.symbolic.classes import RECORD
from jmlcheck.engines.symbolic.endings import End, Reason
from jmlcheck.engines.symbolic.heap import can_change, is_structure
from jmlcheck.engines.symbolic.objects import Act, Datum, Making, SymbolicObject, Thrown, settled
from jmlcheck.engines.symbolic.operations import Operation
from jmlcheck.engines.symbolic.recipes import AN_OBJECT, GETTERS
from jmlcheck.result.examples import Action
from jmlcheck.translator.classes.classfile import FINAL, FieldInfo, Method
from jmlcheck.translator.targets.generated.generics import JavaType

if TYPE_CHECKING:
    from jmlcheck.engines.symbolic.paths import Path


class Choice(NamedTuple):
    """An operation, and the object that it is for."""

    operation: Operation
    obj: SymbolicObject | None = None


class Holdings:
    """The objects that a client has: what it passed, what it got, and their members."""

    def __init__(self, path: "Path", making: Making, held: Sequence[Datum]) -> None:
        self._path, self._heap, self._making, self._class_of = (
            path,
            path.heap,
            making,
            path.layout.class_of,
        )
        self.held = [*held]
        self.by_fields: set[SymbolicObject] = set()
        """What it has only by way of another object's fields."""
        self.assigned: dict[SymbolicObject, None] = {}
        """The objects whose fields it has assigned. It has to keep their invariants."""

    def has(self, obj: Datum) -> bool:
        return obj in map(settled, self.held)

    def leading_to(self, state: set[SymbolicObject]) -> list[SymbolicObject]:
        held = dict.fromkeys(map(settled, self.held))
        return [
            each for each in held if isinstance(each, SymbolicObject) and self.leads_to(each, state)
        ]

    def leads_to(self, obj: Datum, state: set[SymbolicObject]) -> bool:
        """Whether it is a part of that state, or can change it. A copy of plain values cannot."""
        if not isinstance(obj, SymbolicObject) or self._path.inputs.is_value(obj.type):
            return False
        if self._path.statics.used and self._class_of(obj.type) in self._path.linker.classes.made:
            return True  # A lambda needs no reference to come to a static field.
        shared = state.intersection(self._heap.held_by([obj]))
        if obj in shared or not (obj.type.traits & Trait.LIBRARY or isinstance(obj.type, Array)):
            return bool(shared)
        return any(map(self._has_identity, shared))

    def _has_identity(self, obj: SymbolicObject) -> bool:
        """It can change, or nothing else equals it."""
        cls, type_ = self._class_of(obj.type), obj.type
        if isinstance(type_, Array) or cls.is_jdk:
            slots = range(1 if isinstance(type_, Array) else len(type_.fields))
            return any(can_change(type_, each) for each in slots)
        return cls.super_name != RECORD and obj not in self._path.statics.names

    def choices(self, state: set[SymbolicObject]) -> Iterator[Choice]:
        operations, seen = self._path.operations, set[SymbolicObject]()
        recent = takewhile(lambda each: each.action is not Action.CALL, reversed(self._making.acts))
        assigned = [
            (each.member, each.arguments[0]) for each in recent if each.action is Action.SET
        ]
        for obj in map(settled, self.held):  # The list grows as it is read.
            if obj in seen or not (isinstance(obj, SymbolicObject) and self.leads_to(obj, state)):
                continue
            seen.add(obj)
            self._take_out(obj, state)
            if obj in self._path.statics.untouched or not self._is_live(obj, state):
                continue
            if isinstance(obj.type, Array):
                yield Choice(Operation(None), obj)
                continue
            cls = self._class_of(obj.type)
            yield from (Choice(each, obj) for each in operations.on(cls))
            for info in operations.open_fields(cls):
                if not (info.access & FINAL or (info, obj) in assigned):
                    yield Choice(Operation(info), obj)
                part = settled(self._heap.now(obj, self._path.layout.field(info).slot))
                if isinstance(part, SymbolicObject) and not self.has(part):
                    declared = self._path.classes.declared_field(info, obj.declared)
                    self._gain(part, declared, [Act(Action.GET, info, [obj], part)])
                    self.by_fields |= set() if cls.super_name == RECORD else {part}

    def _is_live(self, obj: SymbolicObject, state: set[SymbolicObject]) -> bool:
        """A copy shares only its members with the state."""
        if obj in state or not (isinstance(obj.type, Array) or obj.type.traits & Trait.LIBRARY):
            return True
        heap = self._heap
        own = {*heap.held_by([obj])} - {*heap.held_by(self.members_of(obj))}
        return bool(own & state)

    def _gain(self, obj: SymbolicObject, declared: JavaType, route: Sequence[Act]) -> None:
        self.held.append(obj)
        if not (obj.origin or self._path.inputs.is_value(obj.type)):
            self._making.acts += (each._replace(serves=obj) for each in route)
            self._path.maker.hand_over(obj, self._making, declared)

    def members_of(self, container: SymbolicObject) -> list[SymbolicObject]:
        """What an array or an object of the JDK holds, and is not built of."""
        members, parts = list[SymbolicObject](), [container]
        for part in parts:  # The list grows as it is read.
            is_open = isinstance(part.type, Array) or part.type.traits & Trait.LIBRARY
            for slot in part.writes if is_open else ():
                held = settled(self._heap.now(part, slot))
                if isinstance(held, SymbolicObject) and held.birth >= 0 and held not in parts:
                    (parts if is_structure(part.type, slot) else members).append(held)
        return [each for each in members if not self._path.inputs.is_value(each.type)]

    def _take_out(self, container: SymbolicObject, state: set[SymbolicObject]) -> None:
        wanted = [
            e for e in self.members_of(container) if not self.has(e) and self.leads_to(e, state)
        ]
        self.held += (each for each in wanted if each.origin)
        self.take_out(container, [each for each in wanted if not each.origin])
        self.by_fields.update(wanted if container in self.by_fields else ())

    def take_out(self, container: SymbolicObject, wanted: Sequence[SymbolicObject]) -> None:
        """By real calls, which may not give all that it holds."""
        declared = container.declared or JavaType(self._path.layout.descriptor(container.type))
        if isinstance(container.type, Array):
            declared = JavaType("", (JavaType(declared.descriptor[1:], declared.arguments),))
        for member, at, route in self._routes(container) if wanted else ():
            if member in wanted and not self.has(member):
                self._gain(member, declared.argument(at), route)

    def _routes(self, obj: SymbolicObject) -> Iterator[tuple[Datum, int, list[Act]]]:
        """Each member, the position of its type among the arguments, and the way to it."""
        classes = self._path.linker.classes
        for at in range(self._heap.pinned(obj.length) if isinstance(obj.type, Array) else 0):
            member = settled(self._heap.read(obj, at))
            yield member, 0, [Act(Action.GET, at, [obj], member)]
        for getter, position in GETTERS.items():
            if classes.extends(self._class_of(obj.type), getter.owner):
                with suppress(Thrown):
                    result = settled(self._path.interpreter.invoke(obj, *getter[1:]))
                    act = Act(Action.CALL, classes.method(getter), [obj], result)
                    if isinstance(result, SymbolicObject) and not getter.descriptor.endswith(
                        f"){AN_OBJECT}"
                    ):
                        yield from (
                            (e, position, [act, *way]) for e, _, way in self._routes(result)
                        )
                    else:
                        yield result, position, [act]

    def perform(self, choice: Choice) -> Datum:
        """Gives the result."""
        (member, position), obj = choice
        path, making = self._path, self._making
        if not isinstance(member, Method):
            return self._assign(obj, member)
        owner = obj.declared if obj and position == 0 and not member.is_static else None
        act = path.histories.call(
            making, member, owner, {} if position is None else {position: obj}
        )
        self.held += act.arguments
        if isinstance(result := settled(act.result), SymbolicObject):
            declared = path.classes.declared_by(member, owner)[-1]
            made = JavaType(member.parameter_types[0]) if member.is_constructor else declared
            path.maker.hand_over(result, making, made)
        return result

    def _assign(self, owner: SymbolicObject | None, info: FieldInfo | None) -> None:
        """To a field, or else to one of an array's first elements. A static field has no owner."""
        path, layout = self._path, self._path.layout
        if info:
            obj = owner or path.constants.of(layout.static(info).group)
            declared = path.classes.declared_field(info, obj.declared)
            slot = (layout.field(info) if owner else layout.static(info).field).slot
        else:
            assert owner
            obj = owner
            array = obj.declared or JavaType(path.layout.descriptor(obj.type))
            declared = JavaType(array.descriptor[1:], array.arguments)
            slot = path.condition.choose(path.search.bound)
            if not path.condition.decide(terms.less(slot, obj.length)):
                raise End(Reason.COVERED)
        origin = path.histories.origin_in(self._making, declared)
        value = path.inputs.unknown(declared, 0, origin, info.descriptor if info else "")
        path.checks.store(obj, slot, value)
        self.assigned |= {owner: None} if owner else {}
        self._making.acts.append(Act(Action.SET, info or slot, [obj, value] if owner else [value]))
        self.held.append(value)
