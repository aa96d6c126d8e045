"""Chooses the methods of a class that a harness calls."""

from collections.abc import Iterator

from jmlcheck.translator.classes.classfile import ENUM, ClassFile, Method
from jmlcheck.translator.classes.descriptors import OBJECT, signature
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.targets.generated.instances import is_open
from jmlcheck.translator.targets.generated.plain_values import A_STRING


def callable_methods(linker: Linker, cls: ClassFile) -> Iterator[Method]:
    """A class of the user's is not answerable for what it inherits from the JDK."""
    classes, seen = linker.classes, set()
    above = (*classes.superclasses(cls), *reversed(classes.hierarchy(cls)))
    for owner in (e for e in above if e.name != OBJECT and (cls.is_jdk or not e.is_jdk)):
        for key, method in owner.methods.items():
            is_inherited = owner is cls or not (method.is_static and owner.is_interface)
            # A bridge that only makes an inherited method public hides nothing.
            behind = linker.contracts.behind_bridge(method)
            if (
                key in seen
                or not is_inherited
                or (behind and behind.descriptor == method.descriptor)
            ):
                continue
            seen.add(key)
            if (
                is_open(method)
                and not method.is_constructor
                and _is_for_clients(linker, cls, method)
            ):
                yield method


def _is_for_clients(linker: Linker, cls: ClassFile, method: Method) -> bool:
    specs = [spec for _, spec in linker.contracts.specs_binding(method, cls)]
    own = linker.contracts.own_spec(method)
    is_main = method.name == "main" and signature(method.descriptor)[0] in ((), (f"[{A_STRING}",))
    is_of_enum = cls.access & ENUM and method.name in ("values", "valueOf")
    is_internal = (own and own.helper) or any(spec.locks for spec in specs)
    return not (is_main or is_of_enum or is_internal)
