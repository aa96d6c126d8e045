"""How a listing spells Java's types, methods and modifiers, in both directions."""

from collections.abc import Iterator, Mapping

from jmlcheck.base.patterns import LazyPattern
from jmlcheck.translator.classes import classfile
from jmlcheck.translator.classes.classfile import Method
from jmlcheck.translator.classes.descriptors import PRIMITIVES, descriptor_of
from jmlcheck.translator.classes.errors import UnsupportedError
from jmlcheck.translator.classes.hierarchy import Classes

MOST_DIMENSIONS = 100
# The flags above a class file's sixteen bits are a listing's own.
JVM_FLAGS = 0xFFFF
IS_SPECIFIED, IS_GHOST, IS_MODEL, MARKS, FROM_USER, IS_BENIGN = (1 << bit for bit in range(16, 22))
_COMMON = {
    "public": classfile.PUBLIC,
    "private": classfile.PRIVATE,
    "protected": classfile.PROTECTED,
    "static": classfile.STATIC,
    "final": classfile.FINAL,
    "synthetic": classfile.SYNTHETIC,
}
CLASS_FLAGS = _COMMON | {
    "super": 0x20,
    "interface": classfile.INTERFACE,
    "abstract": classfile.ABSTRACT,
    "annotation": 0x2000,
    "enum": classfile.ENUM,
    "specified": IS_SPECIFIED,
}
FIELD_FLAGS = _COMMON | {
    "volatile": classfile.VOLATILE,
    "transient": 0x80,
    "enum": classfile.ENUM,
    "ghost": IS_GHOST,
    "benign_race": IS_BENIGN,
}
METHOD_FLAGS = _COMMON | {
    "synchronized": classfile.SYNCHRONIZED,
    "bridge": classfile.BRIDGE,
    "varargs": 0x80,
    "native": classfile.NATIVE,
    "abstract": classfile.ABSTRACT,
    "strictfp": 0x800,
    "model": IS_MODEL,
    "marking": MARKS,
}
INHERITED_FLAGS = {"from_user": FROM_USER}
CONTRACT_FLAGS = ("after_lock", "constructs", "is_fixed", "writes", "looks_back")
BLOCKS = ("entry", "at_rest", "goes_on", "resumed", "exit")
NULLABLE_BY_DEFAULT = "nullable_by_default"

_LETTERS = {str(holds): letter for letter, holds in PRIMITIVES.items()} | {"void": "V"}
_WORDS = {letter: word for word, letter in _LETTERS.items()}
_PART = r"[^.;\[\]/\\()\s\x00-\x1f\ud800-\udfff]+"
_CLASS_NAME = LazyPattern(rf"{_PART}(\.{_PART})*")
_LONGEST_NAME = 1000


def flag_words(bits: int, meanings: Mapping[str, int]) -> Iterator[str]:
    return (word for word, bit in meanings.items() if bits & bit)


def dotted(class_name: str) -> str:
    return class_name.replace("/", ".")


def type_text(descriptor: str) -> str:
    element = descriptor.lstrip("[")
    return (_WORDS.get(element) or dotted(element[1:-1])) + "[]" * (len(descriptor) - len(element))


def internal_name(text: str) -> str:
    """Raises UnsupportedError, as the next two do."""
    if len(text) > _LONGEST_NAME or text in _LETTERS or not _CLASS_NAME.fullmatch(text):
        raise UnsupportedError("this is not the name of a class")
    return text.replace(".", "/")


def descriptor_from(text: str, *, may_be_void: bool = False) -> str:
    element, dimensions = text.partition("[")[0], text.count("[")
    if text != element + "[]" * dimensions or (
        element == "void" and (dimensions or not may_be_void)
    ):
        raise UnsupportedError("this is not the name of a type")
    if dimensions > MOST_DIMENSIONS:
        raise UnsupportedError(f"this has more than the limit of {MOST_DIMENSIONS} dimensions")
    return "[" * dimensions + (_LETTERS.get(element) or descriptor_of(internal_name(element)))


def method_named(classes: Classes, label: str) -> Method:
    owner, _, name = label.partition("(")[0].rpartition(".")
    for method in classes[internal_name(owner)].methods.values() if owner else ():
        is_close = method.name == name and label.startswith(str(method))
        if is_close and method_label(method) == label:
            return method
    raise UnsupportedError(f"there is no function or method `{label}`")


def method_label(method: Method) -> str:
    """Its descriptor follows only if the simple names of its parameters' types are ambiguous."""
    label = _short_label(method)
    namesakes = (each for each in method.owner.methods.values() if each.name == method.name)
    is_ambiguous = any(each is not method and _short_label(each) == label for each in namesakes)
    return f"{label} #{method.descriptor}" if is_ambiguous else label


def _short_label(method: Method) -> str:
    return f"{method} bridge" if method.is_bridge else str(method)
