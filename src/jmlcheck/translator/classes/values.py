"""Reads BIR values as the Java values that they are."""

import json
import math
from collections.abc import Container
from itertools import count

from jmlcheck.bir.types import Array, Primitive, Trait, Type
from jmlcheck.bir.values import TEXT, Constant, Object, Value, from_bits, to_bits

_LONGEST_STRING = 200
_RANGES = {Primitive.CHAR: range(1 << 16), Primitive.FLOAT: range(-(1 << 31), 1 << 31)}


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def string_hash(text: str) -> int:
    """Java's `String.hashCode`."""
    data, value = text.encode("utf-16-be", "surrogatepass"), 0
    for index in range(0, len(data), 2):
        value = (31 * value + int.from_bytes(data[index : index + 2])) % 2**32
    return value - 2**32 if value >= 2**31 else value


def field_value(value: Value, name: str) -> Value:
    """None if the copy does not go that deep. Of two fields of one name, the superclass's."""
    if isinstance(value, Constant | Object) and value.slots and not isinstance(value.type, Array):
        return next((value.slots[f.slot] for f in value.type.fields if f.name == name), None)
    return None


def text_of(value: Value) -> str | None:
    """The content of a string, or None for any other value."""
    if isinstance(value, Constant) and value.type is TEXT:
        return value.name
    if not isinstance(value, Constant | Object) or value.type.name != "java.lang.String":
        return None
    content = field_value(value, "value")
    slots = content.slots or () if isinstance(content, Constant | Object) else ()
    data = bytes(slot & 0xFF for slot in slots if isinstance(slot, int))
    is_wide = field_value(value, "coder") and len(data) % 2 == 0
    return data.decode("utf-16-le" if is_wide else "latin-1", "surrogatepass")


def type_name(type_: Type) -> str:
    """Without its package, and for a member class without the class around it."""
    name = type_.name.rpartition(".")[2]
    inner = name.rpartition("$")[2]
    return inner if inner[:1].isalpha() else name


def exception_text(value: Value) -> str:
    assert isinstance(value, Constant | Object)
    message = text_of(field_value(value, "message"))
    return f"{value.type.name}: {message}" if message else value.type.name


def number_text(number: int, holds: Primitive | None) -> str:
    if holds in _RANGES and number not in _RANGES[holds]:
        return str(number)  # Only malformed code stores this.
    if holds is Primitive.BOOLEAN:
        return "true" if number else "false"
    if holds is Primitive.CHAR:
        return f"'{quoted(chr(number))[1:-1]}'"
    if holds not in (Primitive.FLOAT, Primitive.DOUBLE):
        return str(number)
    real = from_bits(number, holds)
    if not math.isfinite(real):
        return json.dumps(real)
    shortened = (float(f"{real:.{digits}g}") for digits in range(1, 18))
    bounded = (each for each in shortened if holds is Primitive.DOUBLE or abs(each) < 3.4028235e38)
    return str(next((each for each in bounded if to_bits(each, holds) == number), real))


class Namer:
    """The names of one trace's objects: `Node#1`, `Node#2`, in the order of first mention."""

    def __init__(self, taken: Container[str] = ()) -> None:
        self._taken = taken
        self._names: dict[int, str] = {}
        self._counts: dict[str, int] = {}

    def name(self, value: Value, holds: Primitive | None = None) -> str:
        if value is None:
            return "?" if holds else "null"  # The search kept no value for a field that is dead.
        if isinstance(value, int):
            return number_text(value, holds)
        if (text := text_of(value)) is not None:
            return quoted(text[:_LONGEST_STRING]) + ("..." if len(text) > _LONGEST_STRING else "")
        if isinstance(value, Constant):
            return value.name
        if isinstance(value.type, Array):
            return self._numbered(value)
        if value.type.traits & Trait.VALUE and value.slots:
            return self.name(value.slots[0], value.type.fields[0].holds)
        is_enum = any(parent.name == "java.lang.Enum" for parent in value.type.supertypes)
        return (is_enum and text_of(field_value(value, "name"))) or self._numbered(value)

    def _numbered(self, value: Object) -> str:
        if value.label not in self._names:
            kind = type_name(value.type)
            later = count(self._counts.get(kind, 0) + 1)
            self._counts[kind] = next(e for e in later if f"{kind}#{e}" not in self._taken)
            self._names[value.label] = f"{kind}#{self._counts[kind]}"
        return self._names[value.label]
