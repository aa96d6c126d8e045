"""An example's input in words."""

import json
import math
import re
import struct
from collections import Counter
from collections.abc import Iterator, Sequence

from jmlcheck.examples import Action, Datum, Example, Form, Item, Link, Named, Plain, Step

_NAMES = ("boolean", "byte", "char", "short", "int", "long", "float", "double")
_PRIMITIVES = dict(zip("ZBCSIJFD", _NAMES, strict=True))


def type_text(descriptor: str) -> str:
    element = descriptor.lstrip("[")
    name = _PRIMITIVES.get(element) or element[1:-1].rpartition("/")[2].rpartition("$")[2]
    return name + "[]" * descriptor.count("[")


def class_text(name: str) -> str:
    return type_text(f"L{name};")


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
                return f"{class_text(owner)}.{field}"
            case Plain():
                return plain_text(datum)
        return "null"


def input_lines(example: Example) -> Iterator[str]:
    heap, name = example.before, Names(example.before.items)
    given = [("this", example.receiver)] * bool(example.receiver) + [*example.arguments]
    given += ((f"{class_text(e.owner)}.{e.field}", e.value) for e in heap.statics)
    yield ", ".join(f"{key} = {name(value)}" for key, value in given) or "none"
    for index, item in enumerate(heap.items):
        parts = [f"{each.field} = {name(each.value)}" for each in item.cells]
        if item.form is Form.ARRAY:
            parts.append(f"[{', '.join(map(name, item.elements or ()))}]")
        if parts and not item.is_built:
            yield f"{name(Link(index))}: {', '.join(parts)}"
    yield from (step_text(each, name) for each in example.steps)
    for answer in example.answers:
        arguments = ", ".join(name(value) for _, value in answer.arguments)
        call = f"{name(answer.receiver)}.{answer.method}({arguments})"
        yield from (f"{call} sets {step_text(each, name)}" for each in answer.writes)
        if answer.thrown:
            yield f"{call} throws {class_text(answer.thrown)}"
        elif not answer.descriptor.endswith("V"):
            yield f"{call} gives {name(answer.result)}"


def step_text(step: Step, name: Names) -> str:
    """As Java."""
    texts = [*map(name, step.arguments)]
    if step.action is Action.CALL:
        count = len(re.findall(r"L[^;]*;|[A-Z]", step.descriptor.rpartition(")")[0]))
    else:
        count = int(step.action is Action.SET)
    subject = texts.pop(0) if len(texts) > count else class_text(step.owner)
    text = f"{subject}.{step.name}" if step.owner else f"{subject}[{step.name}]"
    if step.action is Action.SET:
        return f"{text} = {texts[0]}"
    if step.action is Action.CALL:
        text = f"{f'new {subject}' if step.name == '<init>' else text}({', '.join(texts)})"
    if step.throws:
        return f"{text}, which throws"
    return f"{name(step.result)} = {text}" if step.result else text
