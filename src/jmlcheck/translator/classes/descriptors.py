"""The JVM's spelling of types: `I`, `[J`, `Ljava/lang/String;`, `(IJ)V`."""

import re
from functools import cache

from jmlcheck.bir.types import Kind, Primitive

OBJECT = "java/lang/Object"
STRING = "java/lang/String"
CLASS = "java/lang/Class"
THROWABLE = "java/lang/Throwable"

PRIMITIVES = dict(zip("ZBCSIJFD", Primitive, strict=True))
BOXES = {
    letter: f"java/lang/{name}"
    for letter, name in zip(
        PRIMITIVES,
        ("Boolean", "Byte", "Character", "Short", "Integer", "Long", "Float", "Double"),
        strict=True,
    )
}
_KINDS = {"J": Kind.LONG, "F": Kind.FLOAT, "D": Kind.DOUBLE, "L": Kind.REF, "[": Kind.REF}
_TYPE = re.compile(r"\[*(?:L[^;]*;|.)")


@cache
def signature(descriptor: str) -> tuple[tuple[str, ...], str]:
    """A method's parameter types and result type."""
    *parameters, result = (part for part in _TYPE.findall(descriptor) if part not in "()")
    return tuple(parameters), result


def kind_of(descriptor: str) -> Kind:
    return _KINDS.get(descriptor[0], Kind.INT)


def is_reference(descriptor: str) -> bool:
    return descriptor[0] in "L["


def slots_of(descriptor: str) -> int:
    return 2 if descriptor in ("J", "D") else 1


def descriptor_of(class_name: str) -> str:
    """A constant pool names an array class by its descriptor, and any other without one."""
    return class_name if class_name[0] == "[" else f"L{class_name};"


def class_name_of(descriptor: str) -> str:
    return descriptor[1:-1] if descriptor[0] == "L" else descriptor


def package_of(class_name: str) -> str:
    return class_name.rpartition("/")[0]


def short_name(descriptor: str) -> str:
    """As a message would spell it: `int`, `Node[]`."""
    if descriptor[0] == "[":
        return f"{short_name(descriptor[1:])}[]"
    if descriptor[0] == "L":
        return descriptor[1:-1].rpartition("/")[2]
    return PRIMITIVES.get(descriptor, "void")
