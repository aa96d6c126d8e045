"""Makes an input whose final fields come from a constructor, and whose other state is unknown."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from jmlcheck.bir.types import Array, Record
from jmlcheck.engines.symbolic import terms
from jmlcheck.engines.symbolic.endings import End, Reason
from jmlcheck.engines.symbolic.objects import (
    Act,
    Holder,
    Making,
    Origin,
    SymbolicObject,
    Unknown,
    settled,
)
from jmlcheck.engines.symbolic.recipes import ATOMICS, IMMUTABLE, IMMUTABLE_COLLECTIONS
from jmlcheck.result.examples import Action
from jmlcheck.translator.classes.classfile import FINAL, PRIVATE, ClassFile, FieldInfo
from jmlcheck.translator.targets.generated.generics import JavaType

if TYPE_CHECKING:
    from jmlcheck.engines.symbolic.paths import Path

_Part = tuple[FieldInfo | int, JavaType, SymbolicObject | Unknown]
"""A field or an index, its type, and what it holds."""


class Construction:
    """Makes inputs by a constructor. What cannot be given any state is sealed against reading."""

    def __init__(self, path: "Path") -> None:
        self._path, self._heap, self._maker = path, path.heap, path.maker
        self._classes, self._class_of = path.classes, path.layout.class_of

    def construct(
        self, unknown: Unknown, cls: ClassFile, birth: int, declared: JavaType
    ) -> SymbolicObject:
        path, holder = self._path, unknown.origin.holder or cls
        constructors = path.operations.constructors_of(self._classes.stubs.get(cls, cls))
        constructor = constructors[path.condition.choose(len(constructors))]
        if constructor.access & PRIVATE:  # Its callers may never pass some arguments.
            path.inputs.doubted[holder] = None
        with self._maker.making(replace(unknown.origin, holder=holder), birth) as making:
            made = unknown.target = path.histories.produce(making, constructor, declared, cls)
            made.origin = unknown.origin
            self._loosen(making, made, holder)
        self._maker.assume([*making.loosened], birth)
        return made

    def _loosen(self, making: Making, root: SymbolicObject, holder: Holder) -> None:
        """The class's code may have changed all that can change."""
        routes, work = making.loosened, [root]
        routes[root] = []
        for obj in work:  # The list grows as it is read.
            way = obj.origin or Origin()
            for member, declared, part in (*self._final_parts(obj), *self._kept_rows(obj)):
                is_private = isinstance(member, FieldInfo) and bool(member.access & PRIVATE)
                is_private |= way.is_private
                if isinstance(part, Unknown):
                    part.origin = replace(part.origin, root=way.root, is_private=is_private)
                elif part not in routes and self._can_be_anything(part, making):
                    part.origin = Origin(way.root, holder, (*way.chain, declared), is_private)
                    part.declared = self._classes.instance_type(declared, part.type)
                    routes[part] = [*routes[obj], Act(Action.GET, member, [obj], part)]
                    work.append(part)
                    self._maker.hand_over(part, making, declared)
            if not (isinstance(obj.length, int) or obj.is_lazy):
                self._shorten(obj)
        making.ended = self._heap.tick()
        for obj in work:
            obj.loosened, obj.keepers = making.ended, ()
        self.seal(work, holder, making.began)

    def _final_parts(self, obj: SymbolicObject) -> Iterator[_Part]:
        if isinstance(obj.type, Record) and not self._class_of(obj.type).is_jdk:
            for field in obj.type.fields:
                info = self._classes.info_of(field)
                part = settled(self._heap.now(obj, field.slot))
                if info.access & FINAL and isinstance(part, SymbolicObject | Unknown):
                    yield info, self._classes.declared_field(info, obj.declared), part

    def _kept_rows(self, matrix: SymbolicObject) -> Iterator[_Part]:
        """A failure with other rows is doubted. With the constructor's own, it is not."""
        is_matrix = isinstance(matrix.type, Array) and isinstance(matrix.type.element, Array)
        is_made = is_matrix and isinstance(matrix.length, int) and not matrix.is_lazy
        if is_made and matrix.declared and self._path.condition.choose(2) == 0:
            row = JavaType(matrix.declared.descriptor[1:], matrix.declared.arguments)
            matrix.kept = range(self._heap.pinned(matrix.length))
            parts = ((at, settled(self._heap.now(matrix, at))) for at in matrix.kept)
            yield from ((at, row, part) for at, part in parts if part)

    def _can_be_anything(self, obj: SymbolicObject, making: Making) -> bool:
        cls, path = self._class_of(obj.type), self._path
        if self._maker.made_at(obj) < making.began:
            return False
        if isinstance(obj.type, Array) or cls.name in ATOMICS:
            return True
        needs_code = cls in path.linker.classes.made or path.search.is_built(cls)
        return not (cls.is_jdk or needs_code or self._classes.has_library_state(cls))

    def _shorten(self, array: SymbolicObject) -> None:
        condition, bound = self._path.condition, self._path.search.bound
        text = f"an array whose length a constructor is given is up to {bound} long"
        self._path.bound(text)
        if not condition.assume(terms.at_most(array.length, bound)):
            raise End(Reason.BOUND, text)
        length = condition.variable(0, bound)  # Its interval says how many elements there can be.
        if not condition.assume(terms.equal(array.length, length)):
            raise End(Reason.COVERED)
        array.length = length

    def seal(self, roots: Sequence[SymbolicObject], holder: Holder, since: int = 0) -> None:
        """Marks what they lead to, if it is no older than that, has not been loosened, and can
        change."""
        heap, fixed = self._heap, set[SymbolicObject]()
        for each in heap.held_by(roots):
            name = self._class_of(each.type).name
            if name.startswith(IMMUTABLE):
                fixed.update(heap.held_by([each]))
            elif name.startswith(IMMUTABLE_COLLECTIONS):
                fixed.update(heap.now(each, slot) for slot in each.writes)
            elif each not in fixed and each.loosened < since <= self._maker.made_at(each):
                each.keepers = *each.keepers, holder
