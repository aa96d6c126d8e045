"""Makes a concrete example of a path that has come to its end."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from jmlcheck.bir.types import Access, Array, Record
from jmlcheck.bir.values import Constant
from jmlcheck.examples import Answer, Cell, Example, Form, Heap, Item, Link, Named, Plain
from jmlcheck.examples import Datum as Concrete
from jmlcheck.symbolic.abstraction import StubCall
from jmlcheck.symbolic.classes import UNBOXED
from jmlcheck.symbolic.objects import CannotRun, Datum, Failure, Thing, settled
from jmlcheck.symbolic.paths import Path
from jmlcheck.symbolic.recipes import AN_OBJECT, IMPLEMENTATIONS, PUT, RECIPES
from jmlcheck.symbolic.terms import Term
from jmlcheck.translator.harness.facts import parameter_names
from jmlcheck.translator.jvm.descriptors import STRING, descriptor_of, is_reference, signature

_MOST_ELEMENTS = 1000
_COPIED = ("java/util/List", "java/util/Set", "java/util/Map")


def example_of(path: Path, failure: Failure | None) -> Example:
    """The path must be complete."""
    path.trail.prefer_small_values()
    path.trail.is_settled = True
    # After a failure calls are still pending, and their frames are not for a reader.
    path.calls.clear()
    return _Reader(path).example(failure)


class _Reader:
    """It reads no slot that the path did not: such a slot can be anything, so it is zero."""

    def __init__(self, path: Path) -> None:
        self._path, self._value = path, path.trail.values
        self._things: list[Thing] = []
        self._numbers: dict[Thing, int] = {}
        self._is_repeatable = path.is_repeatable
        self._boxes = Counter[Thing]()

    def example(self, failure: Failure | None) -> Example:
        path, method = self._path, self._path.method
        types = method.parameter_types[method.is_constructor :]
        # If an initialiser fails, it does so before there are any.
        arguments = path.arguments or [None] * len(types)
        given = [self._datum(*pair) for pair in zip(arguments, types, strict=True)]
        receiver = None if method.is_static or method.is_constructor else given.pop(0)
        assert isinstance(receiver, Link | Named | None)
        answers = tuple(map(self._answer, path.stub_calls))
        before = self._heap(is_before=True)
        # A box is given by its value, which says that two are one only if the JDK caches it.
        shared = (each for each, count in self._boxes.items() if count > 1)
        self._is_repeatable &= all(self._value(path.is_cached(each)) for each in shared)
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
            None if failure else self._heap(is_before=False),
            result,
            thrown,
            f"{failure.claim.kind}: {failure.claim.message}" if failure else None,
            answers,
            self._is_repeatable,
        )

    def _heap(self, *, is_before: bool) -> Heap:
        statics = tuple(e for each in self._path.statics() for e in self._cells(each, is_before))
        # The list grows as it is read.
        items = []
        for each in self._things:
            item = self._item(each, is_before)
            items.append(item if is_before else replace(item, content=self._content(each)))
        return Heap(tuple(items), statics)

    def _content(self, thing: Thing, like: str = "") -> tuple[Concrete, ...] | None:
        path = self._path
        recipe = RECIPES.get(like or path.layout.class_of(thing.type).name)
        if not (recipe and isinstance(thing.type, Record)):
            return None
        if recipe.getter:
            [held] = signature(recipe.constructor)[0]
            return (self._datum(path.invoke(thing, recipe.getter, f"(){held}"), held),)
        if recipe.adder != PUT:
            return tuple(self._members(thing)) if recipe.adder else None
        views = (("keySet", "()Ljava/util/Set;"), ("values", "()Ljava/util/Collection;"))
        keys, values = (self._members(path.thing(path.invoke(thing, *each))) for each in views)
        return tuple(each for pair in zip(keys, values, strict=True) for each in pair)

    def _members(self, collection: Thing) -> list[Concrete]:
        array = self._path.thing(self._path.invoke(collection, "toArray", f"()[{AN_OBJECT}"))
        slots = (self._slot(array, at, False) for at in range(self._value(array.length)))
        return [self._datum(each, AN_OBJECT) for each in slots]

    def _datum(self, value: Datum, descriptor: str) -> Concrete:
        if not is_reference(descriptor):
            return Plain(descriptor, self._value(value or 0))
        thing = settled(value)
        if not isinstance(thing, Thing):
            return None
        cls = self._path.layout.class_of(thing.type)
        if cls.name in UNBOXED:
            self._boxes[thing] += 1
            return Plain(UNBOXED[cls.name], self._value(self._slot(thing, 0, False) or 0), True)
        if named := self._name_of(thing):
            return named
        if self._numbers.setdefault(thing, len(self._things)) == len(self._things):
            self._things.append(thing)
        return Link(self._numbers[thing])

    def _name_of(self, thing: Thing) -> Named | None:
        path = self._path
        info = path.names.get(thing)
        for enum in path.classes.enums_below(thing.type) if thing.birth < 0 else ():
            info = dict(zip(path.constants_of(enum), path.classes.constants_of(enum), strict=True))[
                thing
            ]
        return Named(info.owner.name, info.name, info.descriptor) if info else None

    def _slot(self, thing: Thing, slot: int, is_before: bool) -> Datum:
        time = max(thing.birth, self._path.start) if is_before else self._path.clock
        writes = [each for each in thing.writes.get(slot, ()) if each[0] <= time]
        since, value = writes[-1] if writes else (thing.birth, None)
        for when, index, new in thing.blurred:
            value = new if since < when <= time and self._value(index) == slot else value
        return value

    def _cells(self, thing: Thing, is_before: bool) -> Iterator[Cell]:
        assert isinstance(thing.type, Record)
        is_static = isinstance(thing.constant, Constant) and thing.depth is not None
        for field in thing.type.fields:
            is_unused = is_static and (
                field.access & Access.FINAL or field.slot not in thing.writes
            )
            if not (is_unused or field.access & (Access.QUIET | Access.LIBRARY)):
                yield self._cell(thing, field.slot, self._slot(thing, field.slot, is_before))

    def _cell(self, thing: Thing, slot: int, value: Datum) -> Cell:
        assert isinstance(thing.type, Record)
        info = self._path.classes.info_of(thing.type.fields[slot])
        return Cell(
            info.owner.name, info.name, info.descriptor, self._datum(value, info.descriptor)
        )

    def _item(self, thing: Thing, is_before: bool) -> Item:
        path = self._path
        descriptor, cls = path.layout.descriptor(thing.type), path.layout.class_of(thing.type)
        if isinstance(thing.type, Array):
            length = self._value(thing.length)
            slots = (self._slot(thing, slot, is_before) for slot in range(length))
            elements = (self._datum(each, descriptor[1:]) for each in slots)
            return Item(
                Form.ARRAY, descriptor, (), tuple(elements) if length <= _MOST_ELEMENTS else None
            )
        if cls.name == STRING:
            with suppress(CannotRun):
                path.read(thing, 0)  # Its text may not have been needed yet.
                return Item(
                    Form.STRING, descriptor, text=self._text(thing), is_literal=bool(thing.constant)
                )
        if stubbed := path.classes.stubs.get(cls):
            return Item(
                Form.STUB, descriptor_of(stubbed.name), tuple(self._cells(thing, is_before))
            )
        if thing.recipe:
            constructor, given, added = thing.recipe
            pairs = zip(given, signature(constructor)[0], strict=True)
            arguments = tuple(self._datum(*pair) for pair in pairs)
            members = tuple(self._datum(each, AN_OBJECT) for each in added)
            return Item(
                Form.BUILT, descriptor, (), members, constructor=constructor, arguments=arguments
            )
        if cls.is_jdk or cls in path.linker.classes.made:
            self._is_repeatable &= not is_before
            if is_before and (stand_in := self._stand_in(thing)):
                return stand_in
            return Item(Form.OPAQUE, descriptor)
        return Item(Form.OBJECT, descriptor, tuple(self._cells(thing, is_before)))

    def _stand_in(self, thing: Thing) -> Item | None:
        """For a collection that a record's constructor has made."""
        path = self._path
        cls = path.layout.class_of(thing.type)
        above = [each.name for each in path.linker.classes.hierarchy(cls)]
        usual = (IMPLEMENTATIONS[e] for e in _COPIED if e in above)
        name = cls.name if cls.name in RECIPES else next(usual, None)
        if not (
            name and RECIPES[name].adder and ("<init>", "()V") in path.linker.classes[name].methods
        ):
            return None
        with path.building_at(max(thing.birth, path.start)):
            return Item(Form.BUILT, descriptor_of(name), (), self._content(thing, name))

    def _text(self, string: Thing) -> str:
        assert isinstance(string.type, Record)
        slots = {each.name: self._slot(string, each.slot, False) for each in string.type.fields}
        content = slots["value"]
        units = (self._slot(content, at, False) or 0 for at in range(self._value(content.length)))
        data = bytes(self._value(each) & 0xFF for each in units)
        return data.decode(
            "utf-16-le" if self._value(slots["coder"] or 0) else "latin-1", "surrogatepass"
        )

    def _answer(self, call: StubCall) -> Answer:
        method, start = call.method, self._path.start
        receiver, *given = zip(call.arguments, method.parameter_types, strict=True)
        link = self._datum(*receiver)
        assert isinstance(link, Link)
        is_known = [getattr(settled(each), "birth", 0) <= start for each, _ in given]
        writes = []
        for thing, slot, time in call.writes:
            owner = self._datum(thing, AN_OBJECT) if thing.birth <= start else None
            if isinstance(owner, Link) and isinstance(thing.type, Record):
                writes.append((owner, self._cell(thing, slot, dict(thing.writes[slot])[time])))
        has_result = method.result_type != "V" and not call.thrown
        return Answer(
            link,
            method.name,
            method.descriptor,
            call.moment,
            call.is_pure,
            tuple((at, self._datum(*each)) for at, each in enumerate(given) if is_known[at]),
            self._datum(call.result, method.result_type) if has_result else None,
            call.thrown.name if call.thrown else None,
            tuple(writes),
            tuple(self._fields_given(call.exception)) if call.exception else (),
        )

    def _fields_given(self, exception: Thing) -> Iterator[Cell]:
        for slot, [(time, value), *_] in exception.writes.items():
            is_number = isinstance(value, int | Term)
            if time == exception.birth and (self._value(value) if is_number else settled(value)):
                yield self._cell(exception, slot, value)
