"""Makes the new object that an unknown reference has turned out to be."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from jmlcheck.bir.code import Topic
from jmlcheck.bir.types import Array, Record, Type
from jmlcheck.examples import Action
from jmlcheck.symbolic import terms
from jmlcheck.symbolic.classes import RECORD, UNBOXED
from jmlcheck.symbolic.endings import End, Reason
from jmlcheck.symbolic.objects import (
    ENTRY,
    LIBRARY_TIME,
    Act,
    Datum,
    Holder,
    Making,
    Origin,
    Thing,
    Unknown,
    settled,
)
from jmlcheck.symbolic.recipes import ADDERS, AN_OBJECT, ATOMICS, IMMUTABLE, USUAL, Recipe
from jmlcheck.symbolic.recipes import Maker as Way
from jmlcheck.symbolic.search import learn
from jmlcheck.translator.harness.generics import JavaType
from jmlcheck.translator.jvm.classfile import FINAL, PRIVATE, ClassFile, FieldInfo, Method
from jmlcheck.translator.jvm.descriptors import STRING, descriptor_of

if TYPE_CHECKING:
    from jmlcheck.symbolic.paths import Path

_LONGEST, _LONGEST_UNREAD = (1 << 31) - 1, 1000
_LAWS = (
    "an input of an unknown class keeps the laws of `equals`, `hashCode` and `compareTo`, and "
    "never changes"
)
_APART = "the calls that make one input change no other, and its members not once it has them"


class Maker:
    """An input is made in the first of these ways that can stand for all real ones.

    Lazily, with any values in its fields. By a constructor, after which the fields that can change
    have any values. By real calls alone.
    """

    def __init__(self, path: "Path") -> None:
        self._path, self._heap, self._trail, self._search = path, path.heap, path.trail, path.search
        self._inputs, self._classes, self._layout = path.inputs, path.classes, path.layout
        self.products: dict[Thing, tuple[Making, int]] = {}
        """What real calls gave, each with when."""
        self.makings: list[Making] = []
        self._since: dict[Thing, int] = {}
        self._current: list[Making] = []
        self._is_late = False

    @property
    def is_making(self) -> bool:
        return bool(self._current)

    @contextmanager
    def making(self, origin: Origin, birth: int) -> Iterator[Making]:
        """What the block makes counts as made at that time."""
        heap, interpreter, was_late = self._heap, self._path.interpreter, self._is_late
        self._is_late, first, place = (
            was_late or heap.clock >= ENTRY,
            len(heap.things),
            interpreter.place,
        )
        with heap.before_the_call(), self._path.checks.suspended():
            self._current.append(making := Making(heap.tick(), origin))
            self.makings.append(making)
            yield making
            self._current.pop()
        for each in heap.things[first:]:
            self._since.setdefault(each, each.birth)
            each.birth = birth
        self._is_late, interpreter.place = was_late, place

    def note_write(self, thing: Thing) -> None:
        """The path may have relied on an older input, and cannot take that back."""
        if not self._current or thing.birth == LIBRARY_TIME or self._heap.is_stopped:
            return
        since = self._since.get(thing, thing.birth)
        if since < self._heap.start and self._is_late:
            text = "a member of an input would have to be made by a call that writes static state"
            raise End(Reason.UNCOVERED, text)
        if self._heap.start <= since < self._current[-1].began:
            raise End(Reason.BOUND, _APART)

    def is_at_hand(self, thing: Thing, origin: Origin) -> bool:
        """Whether whoever gives the value can have had that object."""
        making, time = self.products.get(thing, (None, 0))
        if any(each is making and time > then for each, then in origin.needs):
            return False
        way = thing.origin
        is_kept = way and way.is_private and isinstance(way.holder, FieldInfo) and not origin.holder
        return making is not None or not (is_kept and self._search.is_built(way.holder))  # type: ignore[union-attr, arg-type]

    def hand_over(self, thing: Thing, making: Making, declared: JavaType) -> None:
        """From now on the client has it."""
        if thing not in self.products and not (thing.is_lazy or self._inputs.is_value(thing.type)):
            self.products[thing] = making, self._heap.tick()
            self._inputs.aliases.append(thing)
            if thing.birth != LIBRARY_TIME and not thing.declared:
                thing.declared = self._classes.instance_type(declared, thing.type)

    def make(self, unknown: Unknown, type_: Type, birth: int) -> Thing:
        classes, search, way = self._classes, self._search, unknown.origin
        cls, tried = self._layout.class_of(type_), search.ledger.tried
        self._heap.changes += 1  # Its invariants may make a call that is under way, and still end.
        declared = classes.instance_type(unknown.declared, type_)
        is_free = self._path.has_skipped_to(birth)
        if self._inputs.is_value(type_):
            made = unknown.target = self._value(type_, way)
        elif isinstance(type_, Array):
            made = self._array(unknown, type_, birth, declared)
        elif recipe := classes.recipe_for(cls):
            tried.setdefault(cls, False)
            made = self._by_recipe(unknown, cls, recipe, birth)
        elif cls.is_jdk and (cls not in classes.stubs or classes.has_library_state(cls)):
            if not self._inputs.is_completing:
                raise End(Reason.UNCOVERED, f"no input of the class {unknown.type.name} is known")
            made = self._lazily(unknown, type_, birth, declared)
        else:
            tried.setdefault(classes.stubs.get(cls, cls), False)
            made = (
                self._own(unknown, cls, birth, declared)
                if not is_free
                else self._lazily(unknown, type_, birth, declared)
            )
            cls = classes.stubs.get(cls, cls)
        if cls in tried:
            tried[cls] = True
        if made.birth != LIBRARY_TIME and (
            self._inputs.is_open(unknown.type)
            or made.type is not type_
            or self._layout.class_of(type_) in classes.stubs
        ):
            made.sampled = unknown.type
        self._note_kind(unknown)
        return made

    def _note_kind(self, unknown: Unknown) -> None:
        cls = self._layout.class_of(unknown.type)
        if isinstance(unknown.type, Array) or cls.name not in USUAL or self._inputs.is_completing:
            return
        if any(each in self._classes.any_values for each in self._classes.kinds_of(unknown.type)):
            self._search.remark(Topic.ASSUMPTION, _LAWS)
        else:
            names = " or ".join(each.rpartition("/")[2] for each in USUAL[cls.name])
            others = "one that the code asks about or hands out"
            self._path.bound(
                f"a {cls.simple_name} that is passed in is of the class {names}, or {others}"
            )

    def _value(self, type_: Type, way: Origin) -> Thing:
        heap, variable = self._heap, self._trail.variable
        with heap.stopped_at(heap.start):
            made, name = heap.allocate(type_), self._layout.class_of(type_).name
            made.origin, made.is_canonical = way, name in UNBOXED
            if name == STRING:
                self._path.texts.make_unknown(made)
                return made
            values = [self._inputs.unknown(JavaType(UNBOXED.get(name, "J")), 0, way)]
            if name not in UNBOXED:
                values.append(self._inputs.unknown(JavaType(descriptor_of(STRING)), 0, Origin()))
                values[1].is_null = False
                values += variable(-_LONGEST - 1, -1), variable(1, _LONGEST)
            for slot in range(heap.pinned(made.length)):
                heap.write(made, slot, values[slot])
        return made

    def _lazily(self, unknown: Unknown, type_: Type, birth: int, declared: JavaType) -> Thing:
        with self._heap.before_the_call():
            made = unknown.target = self._heap.allocate(type_)
        self._since[made], made.birth = made.birth, birth
        made.is_lazy, made.is_marked = True, isinstance(type_, Record)
        made.origin, made.declared = unknown.origin, declared
        self._inputs.aliases.append(made)
        return made

    def _array(self, unknown: Unknown, type_: Array, birth: int, declared: JavaType) -> Thing:
        made = self._lazily(unknown, type_, birth, declared)
        most = _LONGEST_UNREAD if self._inputs.is_completing else self._search.bound
        made.length = self._trail.variable(
            0, _LONGEST if self._path.has_skipped_to(birth) else most
        )
        made.sampled = unknown.type if self._path.may_be_narrower(unknown) else None
        if type_ is not unknown.type and unknown.origin.is_private and unknown.origin.holder:
            self._inputs.doubted[unknown.origin.holder] = None
        return made

    def _own(self, unknown: Unknown, cls: ClassFile, birth: int, declared: JavaType) -> Thing:
        """Of a class of the sources or of a library, or a stub."""
        search, way, real = self._search, unknown.origin, self._classes.stubs.get(cls, cls)
        if not real.is_jdk:
            self._path.constants.initialise(real)
        if not real.is_interface and not real.is_jdk:
            if (
                search.is_built(real)
                or search.is_built(cls)
                or self._classes.has_library_state(cls)
            ):
                if way.holder and way.is_slot and not self._inputs.is_completing:
                    learn(search.lessons.built, way.holder)
                made = self._path.histories.build(unknown, cls, birth, declared)
                self.assume([made], birth)
                return made
            if cls in search.lessons.constructed or cls.super_name == RECORD:
                return self._construct(unknown, cls, birth, declared)
        made = self._lazily(unknown, self._layout.record(cls.name), birth, declared)
        self.assume([made], birth)
        return made

    def assume(self, things: Sequence[Thing], birth: int) -> None:
        """Their invariants."""
        checks, heap = self._path.checks, self._heap
        for each in things:
            cls = self._layout.class_of(each.type)
            if isinstance(each.type, Array) or cls.is_jdk or self._path.is_excused(each):
                continue
            with checks.suspended():
                if birth > ENTRY:
                    checks.assume_invariants(cls, each, time=birth)
                    continue
                with heap.before_the_call():
                    checks.assume_invariants(cls, each)

    def _construct(self, unknown: Unknown, cls: ClassFile, birth: int, declared: JavaType) -> Thing:
        real, way = self._classes.stubs.get(cls, cls), unknown.origin
        holder = way.holder or cls
        constructors = self._path.operations.constructors_of(real)
        constructor = constructors[self._trail.choose(len(constructors))]
        if constructor.access & PRIVATE:  # Its callers may never pass some arguments.
            self._inputs.doubted[holder] = None
        way = replace(way, holder=holder, is_slot=False, guessed=None)
        with self.making(way, birth) as making:
            made = unknown.target = self._path.histories.produce(making, constructor, declared, cls)
            made.origin = unknown.origin
            self._loosen(making, made, holder)
        self.assume([*making.loosened], birth)
        return made

    def _loosen(self, making: Making, root: Thing, holder: Holder) -> None:
        """The class's code may have changed all that can change."""
        heap, routes = self._heap, making.loosened
        routes[root], work = [], [root]
        for thing in work:
            way = thing.origin or Origin()
            is_own = isinstance(thing.type, Record) and not self._layout.class_of(thing.type).is_jdk
            for field in thing.type.fields if isinstance(thing.type, Record) and is_own else ():
                part = settled(heap.peek(thing, field.slot, heap.clock)[1])
                info = self._classes.info_of(field)
                if not (info.access & FINAL and isinstance(part, Thing | Unknown)):
                    continue
                is_private = way.is_private or bool(info.access & PRIVATE)
                if isinstance(part, Unknown):
                    part.origin = replace(part.origin, root=way.root, is_private=is_private)
                    continue
                if part in routes or self._since.get(part, part.birth) < making.began:
                    continue
                declared = self._classes.declared_field(info, thing.declared)
                if self._can_be_anything(part):
                    part.origin = Origin(way.root, holder, (*way.chain, declared), is_private)
                    part.declared = self._classes.instance_type(declared, part.type)
                    routes[part] = [*routes[thing], Act(Action.GET, info, [thing], part)]
                    work.append(part)
                    self.hand_over(part, making, declared)
        for thing in work:
            if not isinstance(thing.length, int) and not thing.is_lazy:
                self._shorten(thing)
        making.ended = heap.tick()
        for thing in work:
            thing.loosened, thing.keepers = making.ended, ()
        self.seal(work, holder, making.began)

    def _can_be_anything(self, thing: Thing) -> bool:
        cls = self._layout.class_of(thing.type)
        if isinstance(thing.type, Array) or cls.name in ATOMICS:
            return True
        is_made_up = cls in self._path.linker.classes.made or self._search.is_built(cls)
        return not (cls.is_jdk or is_made_up or self._classes.has_library_state(cls))

    def _shorten(self, array: Thing) -> None:
        length = self._trail.variable(0, self._search.bound)
        if not self._trail.decide(terms.at_most(array.length, self._search.bound)):
            raise End(
                Reason.BOUND, "an array whose length a constructor is given is as short as others"
            )
        if not self._trail.decide(terms.equal(array.length, length)):
            raise End(Reason.COVERED)
        array.length = length

    def seal(self, roots: Sequence[Thing], holder: Holder, since: int = 0) -> None:
        """No path may read what they lead to as it is, unless that has been loosened."""
        fixed: set[Thing] = set()
        for each in self._heap.held_by(roots):
            if self._layout.class_of(each.type).name.startswith(IMMUTABLE):
                own = self._heap.held_by([each])
                is_collection = each.type.name.startswith("java.util.Imm")
                parts = (self._heap.peek(each, e, self._heap.clock)[1] for e in each.writes)
                fixed.update(
                    e for e in parts if isinstance(e, Thing) and isinstance(e.type, Array)
                ) if is_collection else fixed.update(own)
            elif (
                each.loosened < since
                and each not in fixed
                and self._since.get(each, each.birth) >= since
            ):
                each.keepers = *each.keepers, holder

    def _by_recipe(self, unknown: Unknown, cls: ClassFile, recipe: Recipe, birth: int) -> Thing:
        path, way = self._path, replace(unknown.origin, is_slot=False, guessed=None)
        declared = self._classes.instance_type(unknown.declared, self._layout.record(cls.name))
        if recipe.bound and not self._inputs.is_completing:
            path.bound(f"a {cls.simple_name} that is passed in {recipe.bound}")
        with self.making(way, birth) as making:
            maker = recipe.makers[self._trail.choose(len(recipe.makers))]
            method, given = self._way_to(cls, maker, declared, making)
            made = unknown.target = path.histories.produce(making, method, declared, cls, given)
            adder = next(
                (e for name, e in ADDERS.items() if self._classes.extends(cls, name)), None
            )
            if adder and not self._inputs.is_completing:
                self._fill(making, made, path.linker.classes.method(adder))
        if made.birth != LIBRARY_TIME:
            made.origin = unknown.origin
            if way.holder and cls.name not in ATOMICS:
                self.seal([made], way.holder, making.began)
        return made

    def _way_to(
        self, cls: ClassFile, way: Way, declared: JavaType, making: Making
    ) -> tuple[Method, dict[int, Datum]]:
        classes = self._path.linker.classes
        owner = classes[way.owner] if way.owner else cls
        methods = (e for each in reversed(classes.hierarchy(owner)) for e in each.methods.values())
        key = way.name, f"({way.parameters})"
        found = (e for e in methods if (e.name, e.descriptor[: len(key[1])]) == key)
        method = next(found, None)
        if method is None or (method.is_constructor and method.owner is not cls):
            raise End(Reason.COVERED)  # An exception may lack one of the usual constructors.
        first = int(not method.is_static)
        given = {at: self._trail.variable(*each) for at, each in enumerate(way.ranges, first)}
        origin = self._path.histories.origin_in(making, declared)
        if way.owner:
            source = JavaType(descriptor_of(way.owner), declared.arguments)
            given[0] = self._inputs.unknown(source, 0, origin)
            given[0].is_null = False
        elif way.parameters == "Ljava/lang/Class;":
            mirror = self._layout.mirror(declared.argument(0).descriptor)
            given[first] = self._path.constants.of(mirror)
        elif way.parameters == AN_OBJECT and method.is_static:
            given[0] = self._inputs.unknown(declared.argument(0), 0, origin)
        return method, given

    def _fill(self, making: Making, collection: Thing, adder: Method) -> None:
        path = self._path
        path.bound(
            f"a collection that is passed in can be changed, and has no null and up to {self._search.bound} members"
        )
        for count in range(self._trail.choose(self._search.bound + 1)):
            act = path.histories.call(making, adder, collection.declared, {0: collection})
            if act.throws or path.interpreter.invoke(collection, "size", "()I") == count:
                raise End(Reason.COVERED)  # A smaller input has the same members.
