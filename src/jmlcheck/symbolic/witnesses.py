"""Makes a concrete example of a path that has come to its end."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from jmlcheck.bir.types import Access, Array, Record
from jmlcheck.examples import (
    Action,
    Answer,
    Cell,
    Example,
    Form,
    Heap,
    Item,
    Link,
    Named,
    Plain,
    Step,
)
from jmlcheck.examples import Datum as Concrete
from jmlcheck.symbolic.abstraction import StubCall
from jmlcheck.symbolic.classes import UNBOXED
from jmlcheck.symbolic.endings import End, Failure
from jmlcheck.symbolic.objects import ENTRY, Act, Datum, Making, Thing, Thrown, settled
from jmlcheck.symbolic.paths import Path
from jmlcheck.symbolic.recipes import AN_OBJECT, ATOMICS, COLLECTION, MAP
from jmlcheck.symbolic.terms import Term
from jmlcheck.symbolic.texts import word_of
from jmlcheck.translator.harness.facts import parameter_names
from jmlcheck.translator.jvm.classfile import FieldInfo
from jmlcheck.translator.jvm.descriptors import STRING, descriptor_of, is_reference

_MOST_ELEMENTS = 1000
_ORDERED = (
    "List",
    "Queue",
    "SortedSet",
    "SortedMap",
    "LinkedHashSet",
    "LinkedHashMap",
    "EnumSet",
    "EnumMap",
)
_Write = tuple[Thing, int, Datum, Sequence[Act]]
"""An object, a slot, its value, and the reads that lead to the object."""


def example_of(path: Path, failure: Failure | None) -> Example:
    """The path must be complete."""
    is_real = path.trail.settle()
    # After a failure calls are still pending, and their frames are not for a reader.
    with path.checks.suspended():
        return _Reader(path, is_real and path.is_repeatable).example(failure)


class _Reader:
    """It reads no slot that the path did not: such a slot can be anything, so it is zero."""

    def __init__(self, path: Path, is_repeatable: bool) -> None:
        self._path, self._heap, self._value = path, path.heap, path.trail.values
        self._is_repeatable = is_repeatable
        self._things: list[Thing] = []
        self._numbers: dict[Thing, int] = {}
        self._boxes = Counter[Thing]()
        self._steps: list[Step] = []
        self._waiting: list[_Write] = []
        """Until steps have given their objects and their values."""
        self._asked: set[Thing | Making] = set()
        self._given: set[Thing] = set()

    def example(self, failure: Failure | None) -> Example:
        path, method = self._path, self._path.method
        types = method.parameter_types[method.is_constructor :]
        # If an initialiser fails, it does so before there are any.
        arguments = path.arguments[method.is_constructor :] or [None] * len(types)
        given = [self._datum(*pair) for pair in zip(arguments, types, strict=True)]
        receiver = None if method.is_static or method.is_constructor else given.pop(0)
        assert isinstance(receiver, Link | Named | None)
        self._make_input(arguments)
        answers = tuple(map(self._answer, path.abstraction.stub_calls))
        before = self._snapshot(ENTRY)
        # A box is given by its value, which says that two are one only if the JDK caches it.
        shared = (each for each, count in self._boxes.items() if count > 1 and each.twin)
        self._is_repeatable &= all(self._value(path.inputs.is_cached(each)) for each in shared)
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
            tuple(self._steps),
            frozenset(path.interpreter.turns),
        )

    def _make_input(self, arguments: Sequence[Datum]) -> None:
        path, start = self._path, self._heap.start
        for each in (*path.constants.statics(), *path.histories.names):
            if each.loosened == start:
                writes = self._loosened(each, start, ())
                self._waiting += (e for e in writes if not each.constant or self._is_built(e[2]))
                for *_, value, _ in self._loosened(each, start, ()):
                    self._need(value)
        self._flush()
        for call in path.abstraction.stub_calls:
            self._need(call.result)
            for thing, slot, time in call.writes:
                self._need(self._heap.peek(thing, slot, time)[1])
        # A call may have changed static state, though nothing uses its object.
        for making in path.maker.makings:
            if making.origin.chain == () and not any(e is making for e, _ in making.origin.needs):
                self._replay(making)
        for each in (*arguments, *path.maker.products):
            self._need(each)
        self._flush()

    def _is_built(self, value: Datum) -> bool:
        thing = settled(value)
        if not isinstance(thing, Thing) or thing.is_lazy or self._name_of(thing):
            return False
        return not self._path.inputs.is_value(thing.type)

    def _loosened(self, thing: Thing, time: int, route: Sequence[Act]) -> Iterator[_Write]:
        """The slots that then got another value than they had."""
        for slot in sorted(thing.writes):
            (since, value), (_, old) = (self._heap.peek(thing, slot, e) for e in (time, time - 1))
            is_number = isinstance(value, int | Term)
            is_same = (
                self._value(value) == self._value(old or 0)
                if is_number
                else settled(value) is settled(old)
            )
            if since == time and not is_same and slot < self._value(thing.length):
                yield thing, slot, value, route

    def _need(self, value: Datum) -> None:
        """Adds the steps that make it, and all that it leads to."""
        thing = settled(value)
        if not isinstance(thing, Thing) or thing in self._asked:
            return
        self._asked.add(thing)
        if thing in self._path.maker.products:
            self._replay(self._path.maker.products[thing][0])
        for slot in sorted(thing.writes) if thing.is_lazy else ():
            held = self._heap.peek(thing, slot, thing.birth)[1]
            self._waiting += [(thing, slot, held, ())] if self._is_built(held) else []
            self._need(held)

    def _replay(self, making: Making) -> None:
        if making in self._asked:
            return
        self._asked.add(making)
        for act in making.acts:
            for each in act.arguments:
                self._need(each)
            self._flush()
            self._add(act)
        writes = [
            e
            for each in making.loosened.items()
            for e in self._loosened(each[0], making.ended, each[1])
        ]
        self._waiting += writes
        for thing, route in making.loosened.items():
            if self._is_wanted(thing):
                for act in route:
                    self._add(act)
        for _, _, value, _ in writes:
            self._need(value)

    def _is_wanted(self, part: Thing) -> bool:
        """Some input is that part, or it has a slot that the path has read."""
        was_read = any(each[0] is part for each in self._waiting)
        return was_read or part in self._path.inputs.shared

    def _flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        for write in waiting:
            thing, slot, value, _ = write
            if all(
                settled(e) in self._given or not self._is_built(e)
                for e in (value, *([] if thing.constant else [thing]))
            ):
                self._steps.append(self._assignment(thing, slot, value))
            else:
                self._waiting.append(write)

    def _assignment(self, thing: Thing, slot: int, value: Datum) -> Step:
        owner = () if thing.constant else (self._datum(thing, AN_OBJECT),)
        if isinstance(thing.type, Array):
            element = self._path.layout.descriptor(thing.type)[1:]
            return Step(Action.SET, "", str(slot), element, (*owner, self._datum(value, element)))
        info = self._path.classes.info_of(thing.type.fields[slot])
        arguments = *owner, self._datum(value, info.descriptor)
        if held := ATOMICS.get(info.owner.name):
            return Step(Action.CALL, info.owner.name, "set", f"({held})V", arguments)
        return Step(Action.SET, info.owner.name, info.name, info.descriptor, arguments)

    def _add(self, act: Act) -> None:
        member, result = act.member, settled(act.result)
        is_new = self._is_built(result) and result not in self._given
        if act.action is Action.GET and not is_new:
            return
        if isinstance(member, FieldInfo):
            pairs = [*zip(act.arguments, (AN_OBJECT, member.descriptor), strict=False)]
        else:
            pairs = [*zip(act.arguments, member.parameter_types, strict=True)][
                member.is_constructor :
            ]
        arguments = tuple(self._datum(*each) for each in pairs)
        self._given.add(result) if is_new and isinstance(result, Thing) else None
        given = self._datum(result, AN_OBJECT) if is_new else None
        names = member.owner.name, member.name, member.descriptor
        self._steps.append(Step(act.action, *names, arguments, given, act.throws))

    def _snapshot(self, time: int) -> Heap:
        statics = tuple(
            e for each in self._path.constants.statics() for e in self._statics(each, time)
        )
        items = []
        for each in self._things:  # The list grows as it is read.
            is_initial = time == ENTRY and each.is_lazy
            items.append(self._item(each, each.birth if is_initial else max(time, each.birth)))
        return Heap(tuple(items), statics)

    def _statics(self, group: Thing, time: int) -> Iterator[Cell]:
        assert isinstance(group.type, Record)
        start = self._heap.start
        for field in group.type.fields:
            is_used = self._heap.peek(group, field.slot, self._heap.clock)[0] >= start > 0
            if is_used and not field.access & (Access.FINAL | Access.QUIET):
                value = self._slot(group, field.slot, start if time == ENTRY else time)
                is_initialisers = isinstance(settled(value), Thing) and settled(value).birth < start  # type: ignore[union-attr]
                if not (is_initialisers and self._is_built(value)):
                    yield self._cell(group, field.slot, value)

    def _datum(self, value: Datum, descriptor: str) -> Concrete:
        if not is_reference(descriptor):
            return Plain(descriptor, self._value(value or 0))
        thing = settled(value)
        if not isinstance(thing, Thing):
            return None
        cls = self._path.layout.class_of(thing.type)
        if cls.name in UNBOXED:
            self._boxes[thing] += 2
            return Plain(
                UNBOXED[cls.name], self._value(self._slot(thing, 0, self._heap.clock) or 0), True
            )
        thing = self._path.inputs.twin_of(thing)
        if named := self._name_of(thing):
            return named
        if self._numbers.setdefault(thing, len(self._things)) == len(self._things):
            self._things.append(thing)
        return Link(self._numbers[thing])

    def _name_of(self, thing: Thing) -> Named | None:
        path = self._path
        if thing.constant and isinstance(thing.constant.denotes, Record):
            return Named(
                path.layout.class_of(thing.constant.denotes).name, "class", "Ljava/lang/Class;"
            )
        info = path.histories.names.get(thing)
        for enum in path.classes.enums_below(thing.type) if thing.birth < 0 else ():
            constants = zip(
                path.constants.of_enum(enum), path.classes.constants_of(enum), strict=True
            )
            info = dict(constants).get(thing, info)
        return Named(info.owner.name, info.name, info.descriptor) if info else None

    def _slot(self, thing: Thing, slot: int, time: int) -> Datum:
        since, value = self._heap.peek(thing, slot, time)
        for when, index, new in thing.blurred:
            value = new if since < when <= time and self._value(index) == slot else value
        return value

    def _cell(self, thing: Thing, slot: int, value: Datum) -> Cell:
        assert isinstance(thing.type, Record)
        info = self._path.classes.info_of(thing.type.fields[slot])
        return Cell(
            info.owner.name, info.name, info.descriptor, self._datum(value, info.descriptor)
        )

    def _item(self, thing: Thing, time: int) -> Item:
        path, is_built = self._path, self._is_built(thing)
        descriptor, cls = path.layout.descriptor(thing.type), path.layout.class_of(thing.type)
        if isinstance(thing.type, Array):
            length = self._value(thing.length)
            slots = (self._slot(thing, slot, time) for slot in range(length))
            elements = (self._datum(each, descriptor[1:]) for each in slots)
            listed = tuple(elements) if length <= _MOST_ELEMENTS else None
            return Item(Form.ARRAY, descriptor, (), listed, is_built=is_built)
        if cls.name == STRING:
            with suppress(End):  # Its text may not have been needed yet.
                return Item(
                    Form.STRING, descriptor, text=self._text(thing), is_literal=bool(thing.constant)
                )
        stubbed, is_any = path.classes.stubs.get(cls), thing.type in path.classes.any_values
        is_foreign = cls.is_jdk or cls in path.linker.classes.made
        if is_foreign and not (stubbed or is_any or thing.is_lazy):
            return self._of_library(thing, time)
        hidden = Access.QUIET if is_any else Access.QUIET | Access.LIBRARY
        fields = (each for each in thing.type.fields if not each.access & hidden)
        cells = tuple(self._cell(thing, e.slot, self._slot(thing, e.slot, time)) for e in fields)
        if stubbed:
            return Item(Form.STUB, descriptor_of(stubbed.name), cells, is_built=is_built)
        return Item(Form.OBJECT, descriptor, cells, is_built=is_built)

    def _of_library(self, thing: Thing, time: int) -> Item:
        path, content = self._path, None
        cls, extends = path.layout.class_of(thing.type), path.classes.extends
        is_map, is_ordered = (
            extends(cls, MAP),
            any(extends(cls, f"java/util/{e}") for e in _ORDERED),
        )
        # What the path has not looked into may be otherwise than its constructor left it.
        if not thing.keepers:
            with suppress(End, Thrown), self._heap.stopped_at(time):
                content = tuple(self._content(thing))
        has_content = (
            is_map or extends(cls, COLLECTION) or cls.name in (*ATOMICS, "java/util/Optional")
        )
        return Item(
            Form.LIBRARY,
            path.layout.descriptor(thing.type),
            is_built=True,
            content=content if has_content else None,
            is_map=is_map,
            is_ordered=is_ordered and "Priority" not in cls.name,
        )

    def _content(self, thing: Thing) -> Iterator[Concrete]:
        path = self._path
        cls, invoke = path.layout.class_of(thing.type), path.interpreter.invoke
        if cls.name in (*ATOMICS, "java/util/Optional"):
            value = self._slot(thing, 0, self._heap.clock)
            yield self._datum(value, ATOMICS.get(cls.name, AN_OBJECT))
        elif path.classes.extends(cls, MAP):
            views = ("keySet", "()Ljava/util/Set;"), ("values", "()Ljava/util/Collection;")
            keys, values = (self._content(path.inputs.thing(invoke(thing, *e))) for e in views)
            yield from (each for pair in zip(keys, values, strict=True) for each in pair)
        elif path.classes.extends(cls, COLLECTION):
            array = path.inputs.thing(invoke(thing, "toArray", f"()[{AN_OBJECT}"))
            for at in range(self._value(array.length)):
                yield self._datum(self._slot(array, at, self._heap.clock), AN_OBJECT)

    def _text(self, string: Thing) -> str:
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
            thing = settled(value)
            if not isinstance(thing, Thing) or thing.type.name.replace(".", "/") in UNBOXED:
                return True
            return thing.birth < ENTRY and (thing in self._given or not self._is_built(thing))

        writes = (
            (thing, slot, self._heap.peek(thing, slot, time)[1])
            for thing, slot, time in call.writes
        )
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
            tuple(self._assignment(*each) for each in writes if is_known(each[0])),
            tuple(self._fields_given(exception)) if exception else (),
        )

    def _fields_given(self, exception: Thing) -> Iterator[Cell]:
        for slot, [(time, value), *_] in exception.writes.items():
            is_number = isinstance(value, int | Term)
            if time == exception.birth and (self._value(value) if is_number else settled(value)):
                yield self._cell(exception, slot, value)
