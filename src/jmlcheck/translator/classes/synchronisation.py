"""Whether a class shows any sign of being meant for several threads.

In doubt it does: then it gets two threads, and at worst a race is reported.
"""

import re
from collections.abc import Iterator

from jmlcheck.base.graphs import reachable
from jmlcheck.translator.classes.classfile import STATIC, SYNCHRONIZED, VOLATILE, ClassFile
from jmlcheck.translator.classes.descriptors import OBJECT
from jmlcheck.translator.classes.errors import UnsupportedError
from jmlcheck.translator.classes.hierarchy import Classes

_CONCURRENT = r"java/util/concurrent/|java/lang/invoke/VarHandle|java/lang/\w*Thread(?:Local)?\b"
# A class file spells out each class and member that it uses.
_SIGNS = re.compile(
    rf"{_CONCURRENT}|synchronized[A-Z]|/(?:ThreadSafe|GuardedBy);|sun/misc/Unsafe".encode()
)
_CLASS_IN_DESCRIPTOR = re.compile(r"L([^;]+);")
# Their locks and volatile fields guard only their own caches.
_VALUES = (OBJECT, "java/lang/Class", "java/lang/Enum", "java/lang/Throwable")


def has_synchronisation(classes: Classes, cls: ClassFile) -> bool:
    """In itself, its supertypes, its nested classes, or the classes that its fields hold."""

    def related(current: ClassFile) -> list[ClassFile]:
        if _synchronises(current):
            return []  # The answer is known, so no more classes need to be read.
        return [classes[name] for name in _related(classes, current) if name not in _VALUES]

    try:
        return any(map(_synchronises, reachable([cls], related)))
    except UnsupportedError:
        return True


def _synchronises(cls: ClassFile) -> bool:
    methods, fields = cls.methods.values(), cls.fields.values()
    if any(method.access & SYNCHRONIZED for method in methods):
        return True
    if any(field.access & VOLATILE for field in fields):
        return True
    if cls.is_jdk:
        held = (field.descriptor for field in fields if not field.access & STATIC)
        return any(re.search(_CONCURRENT, name) for name in (cls.name, *held))
    insns = (insn for method in methods if method.code for insn in method.code.insns)
    return bool(_SIGNS.search(cls.data)) or any(insn.name == "lock" for insn in insns)


def _related(classes: Classes, cls: ClassFile) -> Iterator[str]:
    yield from filter(None, [cls.super_name, *cls.interfaces])
    if cls.is_jdk:
        return
    yield from (each.name for each in classes.of_user if each.name.startswith(f"{cls.name}$"))
    for field in cls.fields.values():
        yield from _CLASS_IN_DESCRIPTOR.findall(field.descriptor)
    # What a field is given says more than the interface that it is declared with.
    for method in cls.methods.values():
        if method.code and method.name in ("<init>", "<clinit>"):
            made = (insn.args[0] for insn in method.code.insns if insn.name == "new")
            yield from (name for name in made if not name.startswith("java/lang/"))
