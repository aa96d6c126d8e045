"""Makes the new object that an unknown reference has turned out to be."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from jmlcheck.bir.code import Topic
from jmlcheck.bir.types import Array, Primitive, Record, Type
from jmlcheck.engines.symbolic import samples
from jmlcheck.engines.symbolic.classes import RECORD, UNBOXED
from jmlcheck.engines.symbolic.endings import End, Reason
from jmlcheck.engines.symbolic.heap import can_change
from jmlcheck.engines.symbolic.library_inputs import make_by_recipe
from jmlcheck.engines.symbolic.objects import (
    ENTRY,
    LIBRARY_TIME,
    Making,
    Origin,
    SymbolicObject,
    Unknown,
)
from jmlcheck.engines.symbolic.recipes import USUAL
from jmlcheck.engines.symbolic.search import learn
from jmlcheck.translator.classes.classfile import ClassFile, FieldInfo
from jmlcheck.translator.classes.descriptors import STRING, descriptor_of
from jmlcheck.translator.targets.generated.generics import JavaType

if TYPE_CHECKING:
    from jmlcheck.engines.symbolic.paths import Path

_LONGEST, _LONGEST_UNREAD = (1 << 31) - 1, 1000


class Maker:
    """Makes each new input in the first of three ways that can stand for all real ones.

    Lazily, with any values in its fields. By a constructor, after which the fields that can change
    have any values. By real calls alone.
    """

    def __init__(self, path: "Path") -> None:
        self._path, self._heap, self._condition, self._search = (
            path,
            path.heap,
            path.condition,
            path.search,
        )
        self._inputs, self._classes, self._layout = path.inputs, path.classes, path.layout
        self.products: dict[SymbolicObject, tuple[Making, int]] = {}
        """What real calls gave, each with when."""
        self.makings: list[Making] = []
        self._since: dict[SymbolicObject, int] = {}
        self._current: list[Making] = []
        self.is_late = False
        """The checked call has begun, and may have relied on what exists."""

    @property
    def is_making(self) -> bool:
        return bool(self._current)

    @contextmanager
    def making(self, origin: Origin, birth: int) -> Iterator[Making]:
        """What the block makes counts as made at that time."""
        heap, interpreter, was_late = self._heap, self._path.interpreter, self.is_late
        self.is_late = was_late or heap.clock >= ENTRY
        first, place = len(heap.objects), interpreter.place
        with heap.before_the_call(), self._path.checks.suspended():
            self._current.append(making := Making(heap.tick(), origin))
            self.makings.append(making)
            yield making
            self._current.pop()
        for each in heap.objects[first:]:
            self._since.setdefault(each, each.birth)
            each.birth = birth
        self.is_late, interpreter.place = was_late, place

    def made_at(self, obj: SymbolicObject) -> int:
        """When it really was, whatever its birth says."""
        return self._since.get(obj, obj.birth)

    def note_write(self, obj: SymbolicObject) -> None:
        """The path may have relied on an older input, and cannot take that back."""
        if not self._current or obj.birth == LIBRARY_TIME or self._heap.is_stopped:
            return
        since = self.made_at(obj)
        if since < self._heap.start and self.is_late:
            text = "a member of an input would have to be made by a call that writes static state"
            raise End(Reason.UNCOVERED, text)
        if self._heap.start <= since < self._current[-1].began:
            raise End(Reason.BOUND, samples.MEMBERS)

    def note_read(self, obj: SymbolicObject, slot: int) -> None:
        """An older input may have been otherwise then. Only one history of both can show that."""
        if not (obj.origin and can_change(obj.type, slot)) or self._inputs.is_value(obj.type):
            return
        if self._heap.start <= self.made_at(obj) < self._current[-1].began:
            self._path.bound(samples.MEMBERS)
            holder = obj.origin.holder or self._layout.class_of(obj.type)
            if not (isinstance(holder, ClassFile) and holder.is_jdk):
                self._search.ledger.doubted[holder] = None

    def is_at_hand(self, obj: SymbolicObject, origin: Origin) -> bool:
        """Whether whoever gives the value can have had that object."""
        making, time = self.products.get(obj, (None, 0))
        if any(each is making and time > then for each, then in origin.needs):
            return False
        way = obj.origin
        if making or origin.holder or not (way and way.is_private):
            return True
        # Where real calls make a static field's state, an argument has only what they hand out.
        return not (isinstance(way.holder, FieldInfo) and self._search.is_built(way.holder))

    def hand_over(self, obj: SymbolicObject, making: Making, declared: JavaType) -> None:
        """From now on the client has it."""
        if obj not in self.products and not (obj.is_lazy or self._inputs.is_value(obj.type)):
            self.products[obj] = making, self._heap.tick()
            self._inputs.aliases.append(obj)
            if obj.birth != LIBRARY_TIME and not obj.declared:
                obj.declared = self._classes.instance_type(declared, obj.type)

    def make(self, unknown: Unknown, type_: Type, birth: int) -> SymbolicObject:
        classes, cls = self._classes, self._layout.class_of(type_)
        self._heap.changes += 1  # Its invariants may make a call that is under way, and still end.
        declared, real = classes.instance_type(unknown.declared, type_), classes.stubs.get(cls, cls)
        tried = self._search.ledger.tried
        tried.setdefault(real, False)
        if self._inputs.is_value(type_):
            made = unknown.target = self._value(type_, unknown.origin)
            self._inputs.eras[made] = unknown.era
        elif isinstance(type_, Array):
            made = self._array(unknown, type_, birth, declared)
        elif recipe := classes.recipe_for(cls):
            made = make_by_recipe(self._path, unknown, cls, recipe, birth)
        elif cls.is_jdk and (cls is real or classes.has_library_state(cls)):
            if not self._inputs.is_completing:
                raise End(Reason.UNCOVERED, f"no input of the class {real} is known")
            made = self._lazily(unknown, type_, birth, declared)
        elif self._path.has_skipped_to(birth):
            made = self._lazily(unknown, type_, birth, declared)
        else:
            made = self._own(unknown, cls, birth, declared)
        tried[real] = True
        if made.birth != LIBRARY_TIME and (self._inputs.is_open(unknown.type) or cls is not real):
            made.sampled = unknown.type
        self._note_kind(unknown)
        self._note_sample(unknown, is_stub=cls is not real)
        return made

    def _note_sample(self, unknown: Unknown, *, is_stub: bool) -> None:
        if self._inputs.is_completing or self._inputs.is_value(unknown.type):
            return
        if is_stub:
            self._search.remark(Topic.ASSUMPTION, samples.STUBS)
        if isinstance(unknown.type, Record):
            self._path.bound(samples.CLASSES)
        elif not isinstance(unknown.type.element, Primitive):
            self._path.bound(samples.ARRAYS)

    def _note_kind(self, unknown: Unknown) -> None:
        cls = self._layout.class_of(unknown.type)
        if isinstance(unknown.type, Array) or cls.name not in USUAL or self._inputs.is_completing:
            return
        if any(each in self._classes.any_values for each in self._classes.kinds_of(unknown.type)):
            self._search.remark(Topic.ASSUMPTION, samples.VALUES)
        else:
            names = " or ".join(each.rpartition("/")[2] for each in USUAL[cls.name])
            others = "one that the code asks about or hands out, and is no view of an argument"
            self._path.bound(
                f"a {cls.simple_name} that is passed in is of the class {names}, or {others}"
            )

    def _value(self, type_: Type, way: Origin) -> SymbolicObject:
        heap, variable = self._heap, self._condition.variable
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

    def _lazily(
        self, unknown: Unknown, type_: Type, birth: int, declared: JavaType
    ) -> SymbolicObject:
        with self._heap.before_the_call():
            made = unknown.target = self._heap.allocate(type_)
        self._since[made], made.birth = made.birth, birth
        made.is_lazy, made.is_marked = True, isinstance(type_, Record)
        made.origin, made.declared = unknown.origin, declared
        self._inputs.aliases.append(made)
        return made

    def _array(
        self, unknown: Unknown, type_: Array, birth: int, declared: JavaType
    ) -> SymbolicObject:
        made = self._lazily(unknown, type_, birth, declared)
        most = _LONGEST_UNREAD if self._inputs.is_completing else self._search.bound
        made.length = self._condition.variable(
            0, _LONGEST if self._path.has_skipped_to(birth) else most
        )
        made.sampled = unknown.type if self._path.client.may_be_narrower(unknown) else None
        if type_ is not unknown.type and unknown.origin.is_private and unknown.origin.holder:
            self._inputs.doubted[unknown.origin.holder] = None
        return made

    def _own(
        self, unknown: Unknown, cls: ClassFile, birth: int, declared: JavaType
    ) -> SymbolicObject:
        """Of a class of the sources or of a library, or a stub."""
        search, way, real = self._search, unknown.origin, self._classes.stubs.get(cls, cls)
        if not real.is_jdk:
            self._path.constants.initialise(real)
        has_code = not (real.is_interface or real.is_jdk)
        is_built = search.is_built(real) or search.is_built(cls)
        if has_code and (is_built or self._classes.has_library_state(cls)):
            if way.holder and way.is_slot and not self._inputs.is_completing:
                learn(search.lessons.built, way.holder)
            made = self._path.histories.build(unknown, cls, birth, declared)
            self.assume([made], birth)
            return made
        if has_code and (cls in search.lessons.constructed or cls.super_name == RECORD):
            return self._path.construction.construct(unknown, cls, birth, declared)
        made = self._lazily(unknown, self._layout.record(cls.name), birth, declared)
        self.assume([made], birth)
        return made

    def assume(self, objects: Sequence[SymbolicObject], birth: int) -> None:
        """Their invariants."""
        checks, heap = self._path.checks, self._heap
        for each in objects:
            cls = self._layout.class_of(each.type)
            if isinstance(each.type, Array) or cls.is_jdk or self._path.invariants.is_excused(each):
                continue
            with checks.suspended():
                if birth > ENTRY:
                    checks.assume_invariants(cls, each, time=birth)
                    continue
                with heap.before_the_call():
                    checks.assume_invariants(cls, each)
