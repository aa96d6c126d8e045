"""Makes a concrete example of a path that has come to its end."""

import re
from collections.abc import Iterator
from contextlib import suppress

from jmlcheck.bir.types import Access, Array, Record
from jmlcheck.engines.symbolic.abstraction import StubCall
from jmlcheck.engines.symbolic.classes import UNBOXED
from jmlcheck.engines.symbolic.endings import End, Failure, Learnt
from jmlcheck.engines.symbolic.objects import ENTRY, Datum, SymbolicObject, Thrown, settled
from jmlcheck.engines.symbolic.paths import Path
from jmlcheck.engines.symbolic.recipes import AN_OBJECT, ATOMICS, COLLECTION, MAP
from jmlcheck.engines.symbolic.setups import Setup, Write
from jmlcheck.engines.symbolic.terms import Term
from jmlcheck.engines.symbolic.texts import word_of
from jmlcheck.result.examples import Answer, Cell, Example, Form, Heap, Item, Link, Named, Plain
from jmlcheck.result.examples import Datum as Concrete
from jmlcheck.translator.classes.descriptors import STRING, descriptor_of, is_reference
from jmlcheck.translator.targets.generated.facts import parameter_names

_MOST_ELEMENTS = 1000
_ORDERED = re.compile(r"java/util/(List|Queue|(Sorted|LinkedHash|Enum)(Set|Map))")
_HOLDERS = {**ATOMICS, "java/util/Optional": AN_OBJECT}


def example_of(path: Path, failure: Failure | None) -> Example:
    """The path must be complete."""
    path.condition.settle()
    # After a failure calls are still pending, and their frames are not for a reader.
    with path.checks.suspended():
        return _Reader(path, path.condition.meets_wishes and path.is_repeatable).example(failure)


class _Reader:
    """It reads no slot that the path did not: such a slot can be anything, so it is zero."""

    def __init__(self, path: Path, is_repeatable: bool) -> None:
        self._path, self._heap, self._value = path, path.heap, path.condition.values
        self._is_repeatable = is_repeatable
        self._objects: list[SymbolicObject] = []
        self._numbers: dict[SymbolicObject, int] = {}
        self._setup = Setup(path, self._datum, self._is_built)

    def example(self, failure: Failure | None) -> Example:
        path, method = self._path, self._path.method
        types = method.parameter_types[method.is_constructor :]
        # If an initialiser fails, it does so before there are any.
        arguments = path.arguments[method.is_constructor :] or [None] * len(types)
        given = [self._datum(*pair) for pair in zip(arguments, types, strict=True)]
        receiver = None if method.is_static or method.is_constructor else given.pop(0)
        assert isinstance(receiver, Link | Named | None)
        self._setup.arrange()
        answers = tuple(map(self._answer, path.abstraction.stub_calls))
        before = self._snapshot(ENTRY)
        result, thrown = None, path.layout.class_of(path.thrown.type).name if path.thrown else None
        if not (failure or thrown) and (method.is_constructor or method.result_type != "V"):
            result = self._datum(
                path.result, AN_OBJECT if method.is_constructor else method.result_type
            )
        return Example(
            method.owner.name,
            method.name,
            method.descriptor,
            receiver,
            tuple(zip(parameter_names(method), given, strict=True)),
            before,
            None if failure else self._snapshot(self._heap.clock + 1),
            result,
            thrown,
            f"{failure.claim.kind}: {failure.claim.message}" if failure else None,
            answers,
            self._is_repeatable,
            tuple(self._setup.steps),
            frozenset(path.interpreter.turns),
        )

    def _is_built(self, value: Datum) -> bool:
        obj = settled(value)
        if not isinstance(obj, SymbolicObject) or obj.is_lazy or self._name_of(obj):
            return False
        return not self._path.inputs.is_value(obj.type)

    def _snapshot(self, time: int) -> Heap:
        statics = tuple(
            e for each in self._path.constants.statics() for e in self._statics(each, time)
        )
        items = []
        for each in self._objects:  # The list grows as it is read.
            is_initial = time == ENTRY and each.is_lazy
            items.append(self._item(each, each.birth if is_initial else max(time, each.birth)))
        return Heap(tuple(items), statics)

    def _statics(self, group: SymbolicObject, time: int) -> Iterator[Cell]:
        assert isinstance(group.type, Record)
        start = self._heap.start
        for field in group.type.fields:
            is_used = self._heap.peek(group, field.slot, self._heap.clock)[0] >= start > 0
            if is_used and not field.access & (Access.FINAL | Access.QUIET):
                value = self._slot(group, field.slot, start if time == ENTRY else time)
                is_old = isinstance(held := settled(value), SymbolicObject) and held.birth < start
                if not (is_old and self._is_built(value)):
                    yield self._cell(group, field.slot, value)

    def _datum(self, value: Datum, descriptor: str) -> Concrete:
        if not is_reference(descriptor):
            return Plain(descriptor, self._value(value or 0))
        obj = settled(value)
        if not isinstance(obj, SymbolicObject):
            return None
        cls = self._path.layout.class_of(obj.type)
        if cls.name in UNBOXED:
            # A box is given by its value, which says that two are one only if the JDK caches it.
            self._is_repeatable &= not obj.twin
            return Plain(
                UNBOXED[cls.name], self._value(self._slot(obj, 0, self._heap.clock) or 0), True
            )
        obj = self._path.inputs.twin_of(obj)
        if named := self._name_of(obj):
            return named
        if self._numbers.setdefault(obj, len(self._objects)) == len(self._objects):
            self._objects.append(obj)
        return Link(self._numbers[obj])

    def _name_of(self, obj: SymbolicObject) -> Named | None:
        path = self._path
        if obj.constant and isinstance(obj.constant.denotes, Record):
            return Named(
                path.layout.class_of(obj.constant.denotes).name, "class", "Ljava/lang/Class;"
            )
        info = path.statics.names.get(obj)
        for enum in path.classes.enums_below(obj.type) if obj.birth < 0 else ():
            constants = zip(
                path.constants.of_enum(enum), path.classes.constants_of(enum), strict=True
            )
            info = dict(constants).get(obj, info)
        return Named(info.owner.name, info.name, info.descriptor) if info else None

    def _slot(self, obj: SymbolicObject, slot: int, time: int) -> Datum:
        since, value = self._heap.peek(obj, slot, time)
        for when, index, new in obj.blurred:
            value = new if since < when <= time and self._value(index) == slot else value
        return value

    def _cell(self, obj: SymbolicObject, slot: int, value: Datum) -> Cell:
        return self._setup.cell(Write(obj, slot, value))

    def _item(self, obj: SymbolicObject, time: int) -> Item:
        path, is_built = self._path, self._is_built(obj)
        descriptor, cls = path.layout.descriptor(obj.type), path.layout.class_of(obj.type)
        if isinstance(obj.type, Array):
            length = self._value(obj.length)
            slots = (self._slot(obj, slot, time) for slot in range(length))
            elements = (self._datum(each, descriptor[1:]) for each in slots)
            listed = tuple(elements) if length <= _MOST_ELEMENTS else None
            return Item(Form.ARRAY, descriptor, (), listed, is_built=is_built)
        if cls.name == STRING:
            with suppress(End):  # Its text may not have been needed yet.
                return Item(
                    Form.STRING, descriptor, text=self._text(obj), is_literal=bool(obj.constant)
                )
        stubbed, is_any = path.classes.stubs.get(cls), obj.type in path.classes.any_values
        is_foreign = cls.is_jdk or cls in path.linker.classes.made
        if is_foreign and not (stubbed or is_any or obj.is_lazy):
            return self._of_library(obj, time)
        hidden = Access.QUIET if is_any else Access.QUIET | Access.LIBRARY
        fields = (each for each in obj.type.fields if not each.access & hidden)
        cells = tuple(self._cell(obj, e.slot, self._slot(obj, e.slot, time)) for e in fields)
        if stubbed:
            return Item(Form.STUB, descriptor_of(stubbed.name), cells, is_built=is_built)
        return Item(Form.OBJECT, descriptor, cells, is_built=is_built)

    def _of_library(self, obj: SymbolicObject, time: int) -> Item:
        path, content = self._path, None
        cls = path.layout.class_of(obj.type)
        above = [each.name for each in path.linker.classes.hierarchy(cls)]
        # What the path has not looked into may be otherwise than its constructor left it.
        if {MAP, COLLECTION, *_HOLDERS}.intersection(above) and not obj.keepers:
            with suppress(End, Thrown, Learnt), self._heap.stopped_at(time):
                content = tuple(self._content(obj))
        return Item(
            Form.LIBRARY,
            path.layout.descriptor(obj.type),
            is_built=True,
            content=content,
            is_map=MAP in above,
            is_ordered=any(map(_ORDERED.fullmatch, above)) and "Priority" not in cls.name,
        )

    def _content(self, obj: SymbolicObject) -> Iterator[Concrete]:
        path = self._path
        cls, invoke = path.layout.class_of(obj.type), path.interpreter.invoke
        if cls.name in _HOLDERS:
            value = self._slot(obj, 0, self._heap.clock)
            yield self._datum(value, _HOLDERS[cls.name])
        elif path.classes.extends(cls, MAP):
            views = ("keySet", "()Ljava/util/Set;"), ("values", "()Ljava/util/Collection;")
            keys, values = (self._content(path.inputs.object_of(invoke(obj, *e))) for e in views)
            yield from (each for pair in zip(keys, values, strict=True) for each in pair)
        elif path.classes.extends(cls, COLLECTION):
            array = path.inputs.object_of(invoke(obj, "toArray", f"()[{AN_OBJECT}"))
            for at in range(self._value(array.length)):
                yield self._datum(self._slot(array, at, self._heap.clock), AN_OBJECT)

    def _text(self, string: SymbolicObject) -> str:
        text = string.text
        if text is None:
            assert isinstance(string.type, Record)
            slots = {e.name: self._heap.read(string, e.slot) for e in string.type.fields}
            content, now = slots["value"], self._heap.clock
            data = [
                self._value(self._slot(content, at, now) or 0) & 0xFF
                for at in range(self._value(content.length))
            ]
            return bytes(data).decode(
                "utf-16-le" if self._value(slots["coder"]) else "latin-1", "surrogatepass"
            )
        return word_of([*map(self._value, text.chars[: self._value(text.length)])])

    def _answer(self, call: StubCall) -> Answer:
        method, exception = call.method, call.exception
        receiver, *given = zip(call.arguments, method.parameter_types, strict=True)
        link = self._datum(*receiver)
        assert isinstance(link, Link)

        def is_known(value: Datum) -> bool:
            obj = settled(value)
            if not isinstance(obj, SymbolicObject) or obj.type.name.replace(".", "/") in UNBOXED:
                return True
            return obj.birth < ENTRY and self._setup.has(obj)

        writes = [Write(*each[:2], self._heap.peek(*each)[1]) for each in call.writes]
        positions = {settled(each): at for at, (each, _) in enumerate(given) if not is_known(each)}
        fills = [
            (positions[each.obj], self._setup.cell(each))
            for each in writes
            if each.obj in positions
        ]
        self._is_repeatable &= not fills
        has_result = method.result_type != "V" and not exception
        return Answer(
            link,
            method.name,
            method.descriptor,
            call.moment,
            call.is_pure,
            tuple((at, self._datum(*each)) for at, each in enumerate(given) if is_known(each[0])),
            self._datum(call.result, method.result_type) if has_result else None,
            self._path.layout.class_of(exception.type).name if exception else None,
            tuple(self._setup.assignment(each) for each in writes if is_known(each.obj)),
            tuple(self._fields_given(exception)) if exception else (),
            tuple(fills),
        )

    def _fields_given(self, exception: SymbolicObject) -> Iterator[Cell]:
        for slot, [(time, value), *_] in exception.writes.items():
            is_number = isinstance(value, int | Term)
            if time == exception.birth and (self._value(value) if is_number else settled(value)):
                yield self._cell(exception, slot, value)
