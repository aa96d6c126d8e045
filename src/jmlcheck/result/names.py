"""Names for an example's objects and values, in reports and in traces."""

import json
import math
import re
import struct
from collections import Counter
from collections.abc import Sequence

from jmlcheck.result.examples import Datum, Form, Item, Link, Named, Plain

_NAMES = ("boolean", "byte", "char", "short", "int", "long", "float", "double")
_PRIMITIVES = dict(zip("ZBCSIJFD", _NAMES, strict=True))


def type_text(descriptor: str) -> str:
    element = descriptor.lstrip("[")
    name = _PRIMITIVES.get(element) or element[1:-1].rpartition("/")[2].rpartition("$")[2]
    return name + "[]" * descriptor.count("[")


def class_text(name: str) -> str:
    return type_text(f"L{name};")


def parameter_count(descriptor: str) -> int:
    return len(re.findall(r"L[^;]*;|[A-Z]", descriptor.rpartition(")")[0]))


def real_of(plain: Plain) -> float:
    integral, floating = ("i", "f") if plain.type == "F" else ("q", "d")
    return float(struct.unpack(floating, struct.pack(integral, plain.value))[0])


def plain_text(plain: Plain) -> str:
    if plain.type == "Z":
        return "true" if plain.value else "false"
    if plain.type == "C":
        return f"'{json.dumps(chr(plain.value))[1:-1]}'"
    if plain.type not in "FD":
        return str(plain.value)
    real = real_of(plain)
    return f"{real:.9g}" if plain.type == "F" and math.isfinite(real) else json.dumps(real)


class Names:
    """The names of a heap's items: `Node#1`, `Node#2` and so on, in their order."""

    def __init__(self, items: Sequence[Item]) -> None:
        counts = Counter[str]()
        self._names = []
        for item in items:
            counts[kind := type_text(item.type)] += 1
            name = f"{'some ' if item.form is Form.STUB else ''}{kind}#{counts[kind]}"
            self._names.append(json.dumps(item.text) if item.form is Form.STRING else name)

    def __call__(self, datum: Datum) -> str:
        match datum:
            case Link(index):
                return self._names[index]
            case Named(owner, field):
                return f"{class_text(owner)}.{field}"
            case Plain():
                return plain_text(datum)
        return "null"
