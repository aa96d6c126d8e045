"""Which parts of an object a generated harness compares."""

from enum import IntEnum
from functools import cache, partial

from jmlcheck.bir.types import Access
from jmlcheck.translator.classes.classfile import ClassFile, FieldInfo
from jmlcheck.translator.classes.descriptors import OBJECT, THROWABLE, descriptor_of
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.targets.generated.facts import fields_read_by_clauses

_MACHINERY = (
    THROWABLE,
    *(f"java/lang/{name}" for name in ("Thread", "ThreadGroup", "ThreadLocal", "ClassLoader")),
    *(f"java/util/concurrent/locks/{name}" for name in ("ReentrantLock", "StampedLock")),
    *(f"java/util/concurrent/locks/{name}" for name in ("ReentrantReadWriteLock", "KernelLock")),
    *("java/util/concurrent/locks/LockCondition", "java/util/concurrent/AbstractExecutorService"),
    *("java/io/PrintStream", "java/util/logging/Logger"),
)


class Shape(IntEnum):
    """The way in which objects of a class are compared. Catalog.java has the same numbers."""

    LIBRARY = 0
    VALUE = 1
    ENTITY = 2
    MACHINERY = 3


class Shapes:
    """The rules by which one harness compares objects, class by class."""

    def __init__(self, linker: Linker, served: ClassFile) -> None:
        self._classes = linker.classes
        self._layout = linker.layout
        self._served = served
        self._read_by = cache(partial(fields_read_by_clauses, linker.contracts, linker.classes))

    def shape(self, cls: ClassFile) -> Shape:
        above = [*self._classes.superclasses(cls)]
        if any(each.name in _MACHINERY for each in above):
            return Shape.ENTITY if self._served in above else Shape.MACHINERY
        if cls.name != OBJECT and (cls.is_jdk or any(e.is_jdk and e.fields for e in above)):
            return Shape.LIBRARY
        return Shape.VALUE if self._has_equals(above) else Shape.ENTITY

    def declared(self, cls: ClassFile, slot: int) -> FieldInfo:
        field = self._layout.record(cls.name).fields[slot]
        return self._classes[field.owner.replace(".", "/")].fields[field.name]

    def is_compared(self, cls: ClassFile, slot: int, *, only_if_read: bool) -> bool:
        field = self._layout.record(cls.name).fields[slot]
        declared = self.declared(cls, slot)
        if not only_if_read:
            # Caches, and the links of a lock's queue, say nothing of what an object holds.
            is_link = field.access & Access.INTERNAL and field.holds is None
            return not (is_link or field.access & (Access.QUIET | Access.GHOST))
        if declared.owner.is_jdk:
            return False
        # A collection that a clause asks compares its elements by their `equals`.
        is_element = self.shape(cls) is Shape.VALUE and cls is not self._served
        return is_element or declared in self._read_by(self._served) | self._read_by(cls)

    @staticmethod
    def _has_equals(above: list[ClassFile]) -> bool:
        key = "equals", f"({descriptor_of(OBJECT)})Z"
        return any(key in each.methods for each in above if each.name != OBJECT)
