"""Tells which results are handles or views of an object, and what clients do with them.

It goes by their classes alone, so that a serial run can make each call that a concurrent one can.
"""

from jmlcheck.translator.classes.bytecode import methods_named_by
from jmlcheck.translator.classes.classfile import (
    ABSTRACT,
    FINAL,
    STATIC,
    VOLATILE,
    ClassFile,
    FieldInfo,
    Method,
)
from jmlcheck.translator.classes.descriptors import descriptor_of
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.targets.generated.code import HANDLES
from jmlcheck.translator.targets.generated.outside import is_synchronizer
from jmlcheck.translator.targets.generated.plain_values import A_STRING, LETTERS
from jmlcheck.translator.targets.generated.selection import callable_methods
from jmlcheck.translator.targets.generated.usage import Usage

_ITERATOR, _CLOSEABLE = "java/util/Iterator", "java/lang/AutoCloseable"
_VIEWS = ("java/lang/Iterable", "java/util/Map", _ITERATOR)
_FUNCTIONS = ("java/util/function/", "java/lang/Runnable", "java/util/concurrent/Callable")
_ENDINGS = ("close", "run", "cancel", "release", "dispose", "unsubscribe")
_ACCIDENTS = ("AssertionError", "NullPointerException", "IndexOutOfBoundsException")
_MOST_USES = 8


class Handles:
    """The judge of the results of one class's methods."""

    def __init__(self, linker: Linker, served: ClassFile) -> None:
        self._linker, self._classes, self._served = linker, linker.classes, served
        self._own = {
            descriptor_of(e.name) for e in linker.classes.hierarchy(served) if not e.is_jdk
        }

    def uses_of(self, descriptor: str) -> list[Method]:
        """For a result that is declared so. A static one takes it as its argument."""
        if descriptor[0] != "L" or descriptor == descriptor_of(self._served.name):
            return []
        cls = self._classes[descriptor[1:-1]]
        if not (cls.access & ABSTRACT or self.is_handle(cls)):
            return []
        helpers = self._classes[f"{HANDLES}$Uses"].methods.values()
        uses = [
            each
            for each in helpers
            if each.is_static and self._classes.is_assignable(descriptor, each.parameter_types[0])
        ]
        if not cls.is_jdk:
            own = (each for each in callable_methods(self._linker, cls) if not each.is_static)
            uses = [each for each in uses if not self.changes_a_view(each)]
            uses = [*(e for e in own if e.name != "close" or not uses), *uses]
        elif not uses and cls.is_interface and cls.name.startswith(_FUNCTIONS):
            uses = [each for each in cls.methods.values() if each.access & ABSTRACT]
        return uses[:_MOST_USES]

    @staticmethod
    def changes_a_view(use: Method) -> bool:
        """That need not be atomic, so it would only make noise beside other calls."""
        return use.is_static and use.name == "clear"

    @staticmethod
    def ends(use: Method) -> bool:
        """A client makes no other call on the handle after it."""
        return use.name in _ENDINGS and len(use.parameter_types) == 1

    def is_accident(self, use: Method, thrown: ClassFile) -> bool:
        """The harness cannot know the rules of a handle, so most exceptions are its answers."""
        names = _ACCIDENTS if self.ends(use) else _ACCIDENTS[:1]
        return any(self._classes.extends(thrown, f"java/lang/{each}") for each in names)

    def is_handle(self, cls: ClassFile) -> bool:
        """An element that the object merely holds is none: it is the client's to guard."""
        extends = self._classes.extends
        if cls.is_jdk:
            # A synchronized wrapper leaves the locking of an iteration to its client.
            return any(extends(cls, each) for each in _VIEWS) and "Synchronized" not in cls.name
        if extends(cls, self._served.name) or cls in self._linker.contracts.stubs:
            return False
        held = (each.descriptor for each in self._fields(cls))
        return (
            "$$Lambda$" in cls.name
            or extends(cls, _CLOSEABLE)
            or any(each in self._own or is_synchronizer(self._classes, each) for each in held)
        )

    def is_shareable(self, cls: ClassFile) -> bool:
        """Whether its own fields and code show that it is meant for more than one thread."""
        if not self.is_handle(cls) or self._classes.extends(cls, _ITERATOR):
            return False
        if cls.is_jdk:
            return True
        if "$$Lambda$" in cls.name and not self._classes.extends(cls, _CLOSEABLE):
            return False
        behind = Usage(self._classes).methods_behind(cls.methods.values())
        return all(map(self._is_safe, self._fields(cls))) and not any(
            map(_needs_its_thread, behind)
        )

    def _is_safe(self, field: FieldInfo) -> bool:
        held = field.descriptor
        is_value = held in LETTERS or held == A_STRING
        is_for_threads = held in self._own or held.startswith("Ljava/util/concurrent/")
        return bool(field.access & (FINAL | VOLATILE)) and (is_value or is_for_threads)

    def _fields(self, cls: ClassFile) -> list[FieldInfo]:
        above = (each for each in self._classes.superclasses(cls) if not each.is_jdk)
        return [e for each in above for e in each.fields.values() if not e.access & STATIC]


def _needs_its_thread(method: Method) -> bool:
    """It gives back a lock that it did not take, or asks which thread it is in."""
    insns = method.code.insns if method.code else ()
    called = [member for each in insns for member in methods_named_by(each)]
    names = {each.name for each in called}
    is_local = any(each.owner.endswith("ThreadLocal") for each in called)
    only_unlocks = "unlock" in names and names.isdisjoint(("lock", "lockInterruptibly", "tryLock"))
    return is_local or only_unlocks or "currentThread" in names
