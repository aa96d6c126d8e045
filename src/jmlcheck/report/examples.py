"""An example's input in words."""

import json
import math
import struct
from collections import Counter
from collections.abc import Iterator, Sequence

from jmlcheck.examples import Datum, Example, Form, Item, Link, Named, Plain

_NAMES = ("boolean", "byte", "char", "short", "int", "long", "float", "double")
_STATELESS = ("Ljava/lang/Object;", "Ljava/util/concurrent/locks/ReentrantLock;")
_PRIMITIVES = dict(zip("ZBCSIJFD", _NAMES, strict=True))


def type_text(descriptor: str) -> str:
    element = descriptor.lstrip("[")
    name = _PRIMITIVES.get(element) or element[1:-1].rpartition("/")[2].rpartition("$")[2]
    return name + "[]" * descriptor.count("[")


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
    """`Node#1`, `Node#2`, in the order of the items."""

    def __init__(self, items: Sequence[Item]) -> None:
        counts = Counter[str]()
        self._names = []
        for item in items:
            counts[kind := type_text(item.type)] += 1
            name = f"{'some ' * (item.form is Form.STUB)}{kind}#{counts[kind]}"
            self._names.append(json.dumps(item.text) if item.form is Form.STRING else name)

    def __call__(self, datum: Datum) -> str:
        match datum:
            case Link(index):
                return self._names[index]
            case Named(owner, field):
                return f"{type_text(f'L{owner};')}.{field}"
            case Plain():
                return plain_text(datum)
        return "null"


def input_lines(example: Example) -> Iterator[str]:
    heap, name = example.before, Names(example.before.items)
    given = [("this", example.receiver)] * bool(example.receiver) + [*example.arguments]
    given += ((f"{type_text(f'L{e.owner};')}.{e.field}", e.value) for e in heap.statics)
    yield ", ".join(f"{key} = {name(value)}" for key, value in given) or "none"
    for index, item in enumerate(heap.items):
        parts = [f"{each.field} = {name(each.value)}" for each in item.cells]
        parts += map(name, item.held) if item.is_holder else ()
        if not parts and item.form in (Form.ARRAY, Form.BUILT) and item.type not in _STATELESS:
            parts.append(f"[{', '.join(' = '.join(map(name, e)) for e in item.additions)}]")
        if item.capacity:
            parts.append(f"capacity = {name(item.capacity)}")
        if item.is_map and item.arguments[2:] == (Plain("Z", 1),):
            parts.append("in the order of access")
        if parts:
            yield f"{name(Link(index))}: {', '.join(parts)}"
    for answer in example.answers:
        arguments = ", ".join(name(value) for _, value in answer.arguments)
        call = f"{name(answer.receiver)}.{answer.method}({arguments})"
        if answer.thrown:
            yield f"{call} throws {type_text(f'L{answer.thrown};')}"
        elif not answer.descriptor.endswith("V"):
            yield f"{call} gives {name(answer.result)}"
