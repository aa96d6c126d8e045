"""A state as modules see it."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Access, Array, Kind, Primitive, Record, Trait
from jmlcheck.bir.values import Constant, Object, Value, from_bits
from jmlcheck.engines.explicit.loader import Loader
from jmlcheck.engines.findings import Activation, Actor, RawSnapshot
from jmlcheck.modules import Thread
from jmlcheck.translator.classes.values import text_of, type_name
from jmlcheck.translator.specs import SYNTHETIC_PREFIX

_FLOATING = {Kind.FLOAT: Primitive.FLOAT, Kind.DOUBLE: Primitive.DOUBLE}


class InstanceView:
    """An object of a snapshot, as a `modules.Instance`."""

    def __init__(self, state: "StateView", value: Object) -> None:
        self._state, self.value = state, value
        self.type, self.number = type_name(value.type), value.label

    @cached_property
    def contents(self) -> Any:  # noqa: ANN401
        return self._state.contents_of(self.value)

    def __getitem__(self, key: Any) -> Any:  # noqa: ANN401
        return self.contents[key]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, InstanceView) and other.number == self.number

    def __hash__(self) -> int:
        return self.number

    def __repr__(self) -> str:
        return self._state.name_of(self.value)


def _numbered(value: Object) -> str:
    return f"{type_name(value.type)}#{value.label}"


class StateView:
    """A snapshot as a `modules.State`. Each part is read only when a module asks for it."""

    def __init__(
        self,
        loader: Loader,
        snapshot: Callable[[], RawSnapshot],
        name_of: Callable[[Object], str] = _numbered,
    ) -> None:
        self._loader, self._make_snapshot, self.name_of = loader, snapshot, name_of

    @cached_property
    def snapshot(self) -> RawSnapshot:
        return self._make_snapshot()

    @cached_property
    def _objects(self) -> dict[int, Object]:
        return {each.label: each for each, _ in self.snapshot.objects}

    @cached_property
    def globals(self) -> Mapping[str, Any]:
        return {name: self._read(value, holds) for name, value, holds in self._globals()}

    def _globals(self) -> Iterator[tuple[str, Value, Primitive | None]]:
        is_model = self._loader.program.is_model
        for number, group in self._loader.constants.items.items():
            type_ = group.type
            if isinstance(type_, Record) and type_.traits == Trait.GLOBALS:
                # A snapshot has only those that the state has written.
                slots = self._objects.get(number, group).slots or ()
                for field in type_.fields[1:]:
                    name = field.name if is_model else f"{type_name(type_)}.{field.name}"
                    if not field.name.startswith("$"):
                        yield name, slots[field.slot] or (0 if field.holds else None), field.holds

    @cached_property
    def threads(self) -> Sequence[Thread]:
        return [*map(self._thread, self.snapshot.threads)]

    def key(self, ignoring: Collection[str] = ()) -> Hashable:
        if unknown := {*ignoring} - self.globals.keys() if self._loader.program.is_model else ():
            raise KeyError(min(unknown))
        met: list[Object] = []
        numbers: dict[int, int] = {}

        def token(value: Value) -> Hashable:
            if not isinstance(value, Object) or value.label not in self._objects:
                return value.slots if isinstance(value, Object) and value.slots else value
            if numbers.setdefault(value.label, len(met)) == len(met):
                met.append(self._objects[value.label])
            return value.type, numbers[value.label]

        roots = [(name, token(value)) for name, value, _ in self._globals() if name not in ignoring]
        threads = [_position(each, token) for each in self.snapshot.threads]
        return *roots, *threads, *(tuple(map(token, each.slots or ())) for each in met)

    def contents_of(self, value: Object) -> object:
        type_, slots = value.type, self._objects.get(value.label, value).slots or ()
        if isinstance(type_, Array):
            holds = type_.element if isinstance(type_.element, Primitive) else None
            return [self._read(each, holds) for each in slots]
        thaw = self._loader.program.thaw
        if type_.traits & Trait.EXTENSION and thaw and isinstance(slots[0], int):
            return thaw(slots[0], self._parts(slots[1]))
        return {
            field.name: self._read(each, field.holds)
            for field, each in zip(type_.fields, slots, strict=False)
            if not (field.access & (Access.QUIET | Access.INTERNAL) or field.name.startswith("$"))
            and field.owner != "java.lang.Thread"
        }

    def _parts(self, value: Value) -> object:
        if isinstance(value, Object) and value.type.traits & Trait.PART:
            return [*map(self._parts, self._objects[value.label].slots or ())]
        return self._read(value, None)

    def _read(self, value: Value, holds: Primitive | None) -> object:
        if value is None:
            return None
        if isinstance(value, int):
            if holds in _FLOATING.values():
                return from_bits(value, Primitive(str(holds)))
            return bool(value) if holds is Primitive.BOOLEAN else value
        if (text := text_of(value)) is not None:
            return text
        if isinstance(value.type, Record) and value.type.traits & Trait.VALUE and value.slots:
            return self._read(value.slots[0], value.type.fields[0].holds)
        return value.name if isinstance(value, Constant) else InstanceView(self, value)

    def _thread(self, actor: Actor) -> Thread:
        assert isinstance(actor.thread, Object)
        innermost, is_model = next(iter(actor.frames), None), self._loader.program.is_model
        name, location = type_name(actor.thread.type), None
        if is_model and innermost:
            name, stop = (
                actor.frames[-1].function.name,
                innermost.function.body.code[innermost.index],
            )
            location = stop.operand.name or None if stop.op is Op.LOCATION else None
        return Thread(
            name,
            InstanceView(self, actor.thread),
            actor.why is None and not actor.has_ended,
            location,
            innermost.place if innermost else None,
            dict(each for frame in reversed(actor.frames) for each in self._locals(frame)),
        )

    def _locals(self, frame: Activation) -> Iterator[tuple[str, object]]:
        for index, value in frame.locals.items():
            register = frame.function.body.registers[index]
            if register.name and SYNTHETIC_PREFIX not in register.name:
                holds = register.holds or _FLOATING.get(register.kind)
                yield register.name, self._read(value, holds)


def _position(actor: Actor, token: Callable[[Value], Hashable]) -> Hashable:
    frames = ((e.function, e.index, *map(token, e.locals.values())) for e in actor.frames)
    return actor.why, *map(token, (actor.thread, actor.awaited, *actor.locks)), *frames
