"""The paths of a symbolic run as compact JSON, which `paths.js` reads."""

import re
from collections.abc import Iterable, Iterator, Sequence

from jmlcheck.report.examples import step_text
from jmlcheck.report.lines import printable
from jmlcheck.report.page.snapshots import SnapshotPacker
from jmlcheck.result import Result, Violation
from jmlcheck.result.examples import Answer, Cell, Datum, Example, Form, Heap, Item, Link, Plain
from jmlcheck.result.names import Names, class_text, parameter_count, type_text
from jmlcheck.result.snapshots import ObjectView, Slot

_MOST_OBJECTS, _MOST_ELEMENTS = 100, 64
_LEADS_BACK = re.compile(r"(?i)parent|^prev|^pred|^up$|^p$|^back")


class PathPacker:
    """A builder of the page's data about the paths of each method."""

    def __init__(self, result: Result, tables: SnapshotPacker) -> None:
        self._tables = tables
        self._examples = {e.target.name: [*e.examples] for e in result.targets if e.examples}

    def place_of(self, violation: Violation) -> tuple[int, int] | None:
        """The method and the path of its input, which is added if no path has it."""
        if not violation.example:
            return None
        examples = self._examples.setdefault(violation.target, [])
        if violation.example not in examples:
            examples.append(violation.example)
        return [*self._examples].index(violation.target), examples.index(violation.example)

    def methods(self) -> list[object]:
        return [
            {
                "name": printable(name),
                "branches": [*map(printable, _branches(examples))],
                "paths": [*map(self._path, examples)],
            }
            for name, examples in self._examples.items()
        ]

    def _path(self, example: Example) -> object:
        """The output is given as what differs from the input."""
        text, heap, before = self._tables.text, self._tables.heap, example.before
        after = example.after or before
        views = _Views(after.items)
        objects = [*views.of_statics(before), *views.of_items(enumerate(before.items))]
        differing = (e for e in enumerate(after.items) if before.items[e[0] : e[0] + 1] != e[1:])
        changed = [*views.of_statics(after), *views.of_items(differing)]
        roots = [("this", example.receiver), *example.arguments, ("\\result", example.result)]
        roots += ((f"{e.method}()", e.result) for e in example.answers)
        slots = (views.slot(*each) for each in roots)
        return (
            text(_call(example, views.name)),
            *map(text, _outcome(example, views.name)),
            self._tables.slots(each for each in slots if each.target is not None),
            heap(objects),
            heap(changed) if example.after else None,
            [text(_answer(each, views.name)) for each in example.answers],
            [text(step_text(each, views.name)) for each in example.steps],
            int(example.is_repeatable),
            int(len(after.items) > _MOST_OBJECTS),
        )


class _Views:
    """An item's `id` is its index, and a class's static fields have one below zero."""

    def __init__(self, items: Sequence[Item]) -> None:
        self._items, self.name = items, Names(items)

    def slot(self, name: str, datum: Datum) -> Slot:
        target = datum.item if isinstance(datum, Link) else None
        is_drawn = target is not None and self._items[target].form is not Form.STRING
        return Slot(name, self.name(datum), target if is_drawn else None)

    def of_statics(self, heap: Heap) -> Iterator[ObjectView]:
        for at, owner in enumerate(dict.fromkeys(each.owner for each in heap.statics)):
            slots = self._fields([each for each in heap.statics if each.owner == owner])
            yield ObjectView(-1 - at, f"class {class_text(owner)}", False, tuple(slots))

    def of_items(self, items: Iterable[tuple[int, Item]]) -> Iterator[ObjectView]:
        for index, item in items:
            if item.form is not Form.STRING and index < _MOST_OBJECTS:
                yield self._object(index, item)

    def _fields(self, cells: Sequence[Cell]) -> Iterator[Slot]:
        names = [each.field for each in cells]
        for each in cells:
            is_hidden = names.count(each.field) > 1
            label = f"{class_text(each.owner)}.{each.field}" if is_hidden else each.field
            yield self.slot(label, each.value)

    def _object(self, index: int, item: Item) -> ObjectView:
        elements, slots = item.content or item.elements or (), [*self._fields(item.cells)]
        for at, each in enumerate(elements[:_MOST_ELEMENTS]):
            label = f"{('key', 'value')[at % 2]} {at // 2}" if item.is_map else f"[{at}]"
            slots.append(self.slot(label, each))
        if (item.form is Form.LIBRARY and item.content is None) or item.elements is None:
            slots.append(Slot("contents", "not shown"))
        return ObjectView(
            index,
            self.name(Link(index)),
            item.form is Form.LIBRARY,
            tuple(slots),
            max(len(elements) - _MOST_ELEMENTS, 0),
            item.form is Form.ARRAY,
            type_text(item.type),
        )


def _call(example: Example, name: Names) -> str:
    arguments = ", ".join(f"{key} = {name(value)}" for key, value in example.arguments)
    if example.method == "<init>":
        return f"new {class_text(example.owner)}({arguments})"
    receiver = name(example.receiver) if example.receiver else class_text(example.owner)
    return f"{receiver}.{example.method}({arguments})"


def _outcome(example: Example, name: Names) -> tuple[str, str]:
    """In full, and as the heading of the paths that end alike. The first word is its sort."""
    result = example.result
    if example.failure:
        kind, _, message = example.failure.partition(": ")
        return f"violation: {message}", f"violation ({kind})"
    if example.thrown:
        text = f"throws {class_text(example.thrown)}"
    elif example.descriptor.endswith(")V") and example.method != "<init>":
        text = "returns"
    else:
        text = f"returns {name(result)}"
        if result is not None and not (isinstance(result, Plain) and result.type == "Z"):
            return text, "returns a value"
    return text, text


def _answer(answer: Answer, name: Names) -> str:
    """An argument that the method made itself is not known."""
    known = dict(answer.arguments)
    count = parameter_count(answer.descriptor)
    arguments = ", ".join(name(known[at]) if at in known else "_" for at in range(count))
    if answer.thrown:
        outcome = f"throws {class_text(answer.thrown)}"
    else:
        outcome = (
            "returns" if answer.descriptor.endswith(")V") else f"returns {name(answer.result)}"
        )
    writes = (f", sets {step_text(each, name)}" for each in answer.writes)
    return f"{name(answer.receiver)}.{answer.method}({arguments}) {outcome}{''.join(writes)}"


def _branches(examples: Iterable[Example]) -> list[str]:
    """The fields that lead from a tree's node to its children. A list has only one such field."""
    heaps = (heap for each in examples for heap in (each.before, each.after) if heap)
    found: dict[str, None] = {}
    for item in {item.type: item for heap in heaps for item in heap.items}.values():
        cells = [each for each in item.cells if not _LEADS_BACK.search(each.field)]
        own = [each for each in cells if each.type.lstrip("[") in (item.type, f"L{each.owner};")]
        if len(own) > 1 or any(each.type.startswith("[") for each in own):
            found |= dict.fromkeys(each.field for each in own)
    return [*found]
