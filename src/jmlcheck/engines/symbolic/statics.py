"""The call may come at any time, so what static fields lead to is an input too."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from jmlcheck.bir.types import Record, Trait
from jmlcheck.engines.symbolic.heap import can_change
from jmlcheck.engines.symbolic.objects import NEVER, Origin, SymbolicObject, settled
from jmlcheck.engines.symbolic.recipes import ATOMICS
from jmlcheck.engines.symbolic.search import learn
from jmlcheck.translator.classes.classfile import FINAL, PRIVATE, FieldInfo

if TYPE_CHECKING:
    from jmlcheck.engines.symbolic.paths import Path

_OPEN = "only the sources' methods change an array or a collection that a static field holds"
_LATE = "a member of an input is made while static fields are as they are at the call"


class Statics:
    """The static fields as inputs. One that is not final has any value, or a real history."""

    def __init__(self, path: "Path") -> None:
        self._path, self._heap, self._search, self._classes = (
            path,
            path.heap,
            path.search,
            path.classes,
        )
        self.names: dict[SymbolicObject, FieldInfo] = {}
        """The objects that final static fields hold."""
        self.untouched: set[SymbolicObject] = set()
        """The arrays and collections among those. A client only takes their members out."""
        self.used: dict[FieldInfo, None] = {}
        """Those that can change, and that the making of an input has used."""

    def _fields_of(self, group: SymbolicObject) -> Iterator[tuple[int, FieldInfo]]:
        assert isinstance(group.type, Record)
        fields = (each for each in group.type.fields if "$" not in each.name)
        return ((each.slot, self._classes.info_of(each)) for each in fields)

    def set_up(self) -> None:
        path, heap, built = self._path, self._heap, list[FieldInfo]()
        for group in path.constants.statics():
            fields = dict(self._fields_of(group))
            group.kept = [slot for slot, info in fields.items() if self._search.is_built(info)]
            built += (fields[slot] for slot in group.kept)
            for slot, info in fields.items():
                held = heap.read(group, slot)
                if isinstance(held, SymbolicObject) and (info.access & FINAL or slot in group.kept):
                    self._set_up_held(held, info)
            group.loosened = heap.start
        path.invariants.assume_static()
        path.maker.assume([each for each in self.names if each.loosened == heap.start], heap.start)
        self.used = dict.fromkeys(built)
        self.go_on()

    def go_on(self) -> None:
        """Any calls that change the static fields in use. They can come between any others."""
        if self.used:
            held = [each for each, info in self.names.items() if not info.access & PRIVATE]
            self.untouched = {e for e in held if self._path.layout.class_of(e.type).is_jdk}
            if self.untouched:
                self._path.bound(_OPEN)
            with self._path.maker.making(Origin(), self._heap.start) as making:
                self._path.histories.go_on(making, None, held)
        self.used = {}

    def note_use(self, group: SymbolicObject, slot: int) -> None:
        assert isinstance(group.type, Record)
        field, maker = group.type.fields[slot], self._path.maker
        if maker.is_making and group.birth >= 0 and "$" not in field.name:
            info = self._classes.info_of(field)
            if slot in group.kept or not info.access & FINAL or self._is_loose(group, slot):
                if maker.is_late:
                    self._path.bound(_LATE)
                else:
                    self.used[info] = None

    def _is_loose(self, group: SymbolicObject, slot: int) -> bool:
        """Whether the field holds an object with a slot that can have any value."""
        held = settled(self._heap.now(group, slot))
        if not isinstance(held, SymbolicObject) or held.loosened == NEVER:
            return False
        slots = range(self._heap.pinned(held.length))
        return any(can_change(held.type, each) for each in slots if each not in held.kept)

    def note_comparison(self, obj: SymbolicObject) -> None:
        """An input can be a part of a static field's object only if real calls hand that out."""
        if obj not in self.names:
            fields = (each for each in obj.keepers if isinstance(each, FieldInfo))
            learn(self._search.lessons.built, *fields)

    def _set_up_held(self, held: SymbolicObject, info: FieldInfo) -> None:
        path, start = self._path, self._heap.start
        if held.type.traits & Trait.VALUE:
            return
        if info.access & FINAL and held not in self.names:
            self.names[held] = info
            path.inputs.aliases.append(held)  # A sentinel is often what an input holds.
        if held.birth < 0:
            return
        held.origin = held.origin or Origin(info, info, is_private=bool(info.access & PRIVATE))
        declared, cls = self._classes.declared_field(info, None), path.layout.class_of(held.type)
        held.declared = self._classes.instance_type(declared, held.type)
        if self._search.is_built(info):
            return
        if cls.name in ATOMICS:
            held.loosened = start
            return
        path.construction.seal([held], info)
        if not (cls.is_jdk or info.access & PRIVATE):  # A client can assign to its open fields.
            slots = {path.layout.field(each).slot for each in path.operations.open_fields(cls)}
            held.loosened = start
            held.kept = [e for e in range(self._heap.pinned(held.length)) if e not in slots]
