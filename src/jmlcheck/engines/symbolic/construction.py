"""Makes an input whose final fields come from a constructor, and whose other state is unknown."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from jmlcheck.bir.types import Array, Record
from jmlcheck.engines.symbolic import terms
from jmlcheck.engines.symbolic.endings import End, Reason
from jmlcheck.engines.symbolic.objects import Act, Holder, Making, Origin, Thing, Unknown, settled
from jmlcheck.engines.symbolic.recipes import ATOMICS, IMMUTABLE, IMMUTABLE_COLLECTIONS
from jmlcheck.result.examples import Action
from jmlcheck.translator.classes.classfile import FINAL, PRIVATE, ClassFile, FieldInfo
from jmlcheck.translator.targets.generated.generics import JavaType

if TYPE_CHECKING:
    from jmlcheck.engines.symbolic.paths import Path

_Part = tuple[FieldInfo | int, JavaType, Thing | Unknown]
"""A field or an index, its type, and what it holds."""


class Construction:
    """What cannot be given any state is sealed: a path that reads it needs real calls."""

    def __init__(self, path: "Path") -> None:
        self._path, self._heap, self._maker = path, path.heap, path.maker
        self._classes, self._class_of = path.classes, path.layout.class_of

    def construct(self, unknown: Unknown, cls: ClassFile, birth: int, declared: JavaType) -> Thing:
        path, holder = self._path, unknown.origin.holder or cls
        constructors = path.operations.constructors_of(self._classes.stubs.get(cls, cls))
        constructor = constructors[path.trail.choose(len(constructors))]
        if constructor.access & PRIVATE:  # Its callers may never pass some arguments.
            path.inputs.doubted[holder] = None
        with self._maker.making(replace(unknown.origin, holder=holder), birth) as making:
            made = unknown.target = path.histories.produce(making, constructor, declared, cls)
            made.origin = unknown.origin
            self._loosen(making, made, holder)
        self._maker.assume([*making.loosened], birth)
        return made

    def _loosen(self, making: Making, root: Thing, holder: Holder) -> None:
        """The class's code may have changed all that can change."""
        routes, work = making.loosened, [root]
        routes[root] = []
        for thing in work:  # The list grows as it is read.
            way = thing.origin or Origin()
            for member, declared, part in (*self._final_parts(thing), *self._kept_rows(thing)):
                is_private = isinstance(member, FieldInfo) and bool(member.access & PRIVATE)
                is_private |= way.is_private
                if isinstance(part, Unknown):
                    part.origin = replace(part.origin, root=way.root, is_private=is_private)
                elif part not in routes and self._can_be_anything(part, making):
                    part.origin = Origin(way.root, holder, (*way.chain, declared), is_private)
                    part.declared = self._classes.instance_type(declared, part.type)
                    routes[part] = [*routes[thing], Act(Action.GET, member, [thing], part)]
                    work.append(part)
                    self._maker.hand_over(part, making, declared)
            if not (isinstance(thing.length, int) or thing.is_lazy):
                self._shorten(thing)
        making.ended = self._heap.tick()
        for thing in work:
            thing.loosened, thing.keepers = making.ended, ()
        self.seal(work, holder, making.began)

    def _final_parts(self, thing: Thing) -> Iterator[_Part]:
        if isinstance(thing.type, Record) and not self._class_of(thing.type).is_jdk:
            for field in thing.type.fields:
                info = self._classes.info_of(field)
                part = settled(self._heap.now(thing, field.slot))
                if info.access & FINAL and isinstance(part, Thing | Unknown):
                    yield info, self._classes.declared_field(info, thing.declared), part

    def _kept_rows(self, matrix: Thing) -> Iterator[_Part]:
        """A failure with other rows is doubted. With the constructor's own, it is not."""
        is_matrix = isinstance(matrix.type, Array) and isinstance(matrix.type.element, Array)
        is_made = is_matrix and isinstance(matrix.length, int) and not matrix.is_lazy
        if is_made and matrix.declared and self._path.trail.choose(2) == 0:
            row = JavaType(matrix.declared.descriptor[1:], matrix.declared.arguments)
            matrix.kept = range(self._heap.pinned(matrix.length))
            parts = ((at, settled(self._heap.now(matrix, at))) for at in matrix.kept)
            yield from ((at, row, part) for at, part in parts if part)

    def _can_be_anything(self, thing: Thing, making: Making) -> bool:
        cls, path = self._class_of(thing.type), self._path
        if self._maker.made_at(thing) < making.began:
            return False
        if isinstance(thing.type, Array) or cls.name in ATOMICS:
            return True
        needs_code = cls in path.linker.classes.made or path.search.is_built(cls)
        return not (cls.is_jdk or needs_code or self._classes.has_library_state(cls))

    def _shorten(self, array: Thing) -> None:
        trail, bound = self._path.trail, self._path.search.bound
        text = f"an array whose length a constructor is given is up to {bound} long"
        self._path.bound(text)
        if not trail.assume(terms.at_most(array.length, bound)):
            raise End(Reason.BOUND, text)
        length = trail.variable(0, bound)  # Its interval says how many elements there can be.
        if not trail.assume(terms.equal(array.length, length)):
            raise End(Reason.COVERED)
        array.length = length

    def seal(self, roots: Sequence[Thing], holder: Holder, since: int = 0) -> None:
        """Marks what they lead to, if it is no older than that, has not been loosened, and can
        change."""
        heap, fixed = self._heap, set[Thing]()
        for each in heap.held_by(roots):
            name = self._class_of(each.type).name
            if name.startswith(IMMUTABLE):
                fixed.update(heap.held_by([each]))
            elif name.startswith(IMMUTABLE_COLLECTIONS):
                fixed.update(heap.now(each, slot) for slot in each.writes)
            elif each not in fixed and each.loosened < since <= self._maker.made_at(each):
                each.keepers = *each.keepers, holder
