"""The native methods of ``jmlcheck.vm.Host``: pure functions that the JDK models call.

A ``Class`` arrives and leaves as its JVM descriptor, such as ``I`` or ``[Ljava/lang/String;``.
"""

import math
import re
import struct
from pathlib import PurePath
from typing import Protocol

from jmlcheck.translator.classes.classfile import ClassFile
from jmlcheck.translator.classes.errors import MissingClassError
from jmlcheck.translator.javac.jdk import find_jdk
from jmlcheck.translator.lowering import jdk_data

_PRIMITIVE_NAMES = {
    "Z": "boolean",
    "B": "byte",
    "C": "char",
    "S": "short",
    "I": "int",
    "J": "long",
    "F": "float",
    "D": "double",
    "V": "void",
}
_PRIMITIVE_DESCRIPTORS = {name: descriptor for descriptor, name in _PRIMITIVE_NAMES.items()}
_OBJECT = "Ljava/lang/Object;"
_ARRAY_INTERFACES = ("java/lang/Cloneable", "java/io/Serializable")
_MOST_DIMENSIONS = 255
_METHOD = re.compile(r"([^\s(]+)\.([^\s.(]+)\(")
_UNREAL_FRAME = re.compile(
    r"""
    .*\$\$(Lambda|Site)\$ | .*\.real\$ | jmlcheck\.vm\.Faults\.
    | java\.lang\.(StackTraces\.|Thread\.run(Main|Thread))
    """,
    re.VERBOSE,
)

_PUBLIC = 0x0001
_VISIBILITY = 0x0007
_FINAL = 0x0010
_SUPER = 0x0020
_INTERFACE = 0x0200
_ABSTRACT = 0x0400


class World(Protocol):
    """The program that is being checked."""

    @property
    def arguments(self) -> tuple[str, ...]: ...

    @property
    def fixed_environment(self) -> bool: ...

    @property
    def eager_timeouts(self) -> bool: ...

    @property
    def jdk(self) -> str | None: ...

    def uses_monitors(self) -> bool: ...

    def is_assignable(self, source: str, target: str, /) -> bool: ...

    def class_file(self, internal_name: str, /) -> ClassFile: ...


class Host:
    """The implementation of `jmlcheck.vm.Host`.

    Each public method implements the Java method of the same name in camel case.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._bundles: dict[str, dict[str, str | list[str]]] = {}

    def argument_count(self) -> int:
        return len(self._world.arguments)

    def argument(self, index: int) -> list[int]:
        units = self._world.arguments[index].encode("utf-16-le", "surrogatepass")
        return [unit for (unit,) in struct.iter_unpack("<H", units)]

    def fixed_environment(self) -> bool:
        return self._world.fixed_environment

    def eager_timeouts(self) -> bool:
        return self._world.eager_timeouts

    def uses_monitors(self) -> bool:
        return self._world.uses_monitors()

    def intern(self, text: str) -> str:
        """Every string that the host returns becomes the one constant with that text."""
        return text

    def primitive_class(self, name: str) -> str:
        return _PRIMITIVE_DESCRIPTORS[name]

    def has_class(self, internal_name: str) -> bool:
        try:
            self._world.class_file(internal_name)
        except MissingClassError:
            return False
        return True

    def is_primitive(self, descriptor: str) -> bool:
        return descriptor in _PRIMITIVE_NAMES

    def is_jdk_class(self, descriptor: str) -> bool:
        element = descriptor.lstrip("[")
        return element in _PRIMITIVE_NAMES or self._header(element).is_jdk

    def is_in_concurrent_package(self, descriptor: str) -> bool:
        return descriptor.startswith("Ljava/util/concurrent/")

    def trace_element(self, function: str, file: str, line: int) -> list[str]:
        """A library's frame has no place, so its file is that of its outermost class."""
        found = _METHOD.match(function)
        if not found or _UNREAL_FRAME.match(function):
            return []
        owner, method = found.groups()
        outermost = owner.rpartition(".")[2].partition("$")[0]
        return [owner, method, PurePath(file).name or f"{outermost}.java", str(line or -1)]

    def is_assignable(self, source: str, target: str) -> bool:
        return self._world.is_assignable(source, target)

    def descriptor(self, descriptor: str) -> str:
        return descriptor

    def binary_name(self, descriptor: str) -> str:
        if descriptor in _PRIMITIVE_NAMES:
            return _PRIMITIVE_NAMES[descriptor]
        name = descriptor if descriptor.startswith("[") else descriptor[1:-1]
        return name.replace("/", ".")

    def simple_name(self, descriptor: str) -> str:
        if descriptor.startswith("["):
            return self.simple_name(descriptor[1:]) + "[]"
        return _PRIMITIVE_NAMES.get(descriptor) or self._header(descriptor).simple_name

    def canonical_name(self, descriptor: str) -> str | None:
        """None for a local or anonymous class, and for whatever is inside one."""
        if descriptor.startswith("["):
            component = self.canonical_name(descriptor[1:])
            return component and component + "[]"
        name, simple = self.binary_name(descriptor), self.simple_name(descriptor)
        if name.rpartition(".")[2] == simple:
            return name
        # A member is Outer$Name; a local class has a number before its name.
        if not simple or not name.endswith("$" + simple):
            return None
        outer = self.canonical_name(descriptor.removesuffix(f"${simple};") + ";")
        return outer and f"{outer}.{simple}"

    def modifiers(self, descriptor: str) -> int:
        if descriptor in _PRIMITIVE_NAMES:
            return _PUBLIC | _FINAL | _ABSTRACT
        if descriptor.startswith("["):
            return self.modifiers(descriptor[1:]) & _VISIBILITY | _FINAL | _ABSTRACT
        return self._header(descriptor).modifiers & ~_SUPER

    def superclass(self, descriptor: str) -> str | None:
        if descriptor.startswith("["):
            return _OBJECT
        if descriptor in _PRIMITIVE_NAMES or self.modifiers(descriptor) & _INTERFACE:
            return None
        name = self._header(descriptor).super_name
        return name and f"L{name};"

    def interface_count(self, descriptor: str) -> int:
        return len(self._interfaces(descriptor))

    def interface_at(self, descriptor: str, index: int) -> str:
        return f"L{self._interfaces(descriptor)[index]};"

    def component_type(self, descriptor: str) -> str | None:
        return descriptor[1:] if descriptor.startswith("[") else None

    def array_type(self, component: str) -> str | None:
        """None if Java has no such array."""
        if component == "V" or component.count("[") >= _MOST_DIMENSIONS:
            return None
        return "[" + component

    def sqrt(self, x: float) -> float:
        return math.sqrt(x)

    def bundle_strings(self, bundle: str, key: str) -> list[str] | None:
        found = self._bundle_entry(bundle, key)
        return found if isinstance(found, list) else None

    def bundle_string(self, bundle: str, key: str) -> str | None:
        found = self._bundle_entry(bundle, key)
        return found if isinstance(found, str) else None

    def zone_ids(self) -> list[str]:
        return list(self._zones())

    def zone_rules(self, zone_id: str) -> list[int] | None:
        rules = self._zones().get(zone_id)
        return None if rules is None else list(memoryview(rules).cast("b"))

    def _bundle_entry(self, bundle: str, key: str) -> str | list[str] | None:
        if bundle not in self._bundles:
            cls = self._world.class_file(bundle) if self.has_class(bundle) else None
            self._bundles[bundle] = jdk_data.bundle_entries(cls) if cls and cls.is_jdk else {}
        return self._bundles[bundle].get(key)

    def _zones(self) -> dict[str, bytes]:
        return jdk_data.zone_rules(find_jdk(self._world.jdk).home)

    def _header(self, descriptor: str) -> ClassFile:
        return self._world.class_file(descriptor[1:-1])

    def _interfaces(self, descriptor: str) -> tuple[str, ...]:
        if descriptor.startswith("["):
            return _ARRAY_INTERFACES
        return () if descriptor in _PRIMITIVE_NAMES else self._header(descriptor).interfaces
