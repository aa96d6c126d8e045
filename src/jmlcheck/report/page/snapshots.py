"""Traces as compact JSON for `trace.js`. Repeated values are stored once, in tables."""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

from jmlcheck.report.lines import INDENT, printable
from jmlcheck.result import Violation, Weight
from jmlcheck.result.snapshots import Moment, ObjectView, Slot, Snapshot, SnapshotTrace, ThreadView

_Key = TypeVar("_Key", bound=Hashable)
_ABSENT = -1


def printable_lines(text: str) -> list[str]:
    """Lines end where javac counts them: not at a form feed or a Unicode separator."""
    lines = text.replace("\r\n", "\n").removesuffix("\n").split("\n")
    return [printable(line.expandtabs(INDENT)) for line in lines]


class _Table(Generic[_Key]):
    def __init__(self, row_of: Callable[[_Key], object]) -> None:
        self._row_of = row_of
        self._indexes: dict[_Key, int] = {}
        self.rows: list[object] = []

    def index(self, key: _Key | None) -> int:
        if key is None:
            return _ABSENT
        if (index := self._indexes.get(key)) is None:
            index = self._indexes[key] = len(self.rows)
            self.rows.append(self._row_of(key))
        return index


class SnapshotPacker:
    """A builder of the page's traces, and of the tables that all traces and paths share."""

    def __init__(self) -> None:
        self._texts = _Table(printable)
        self._sources = _Table(printable_lines)
        self._objects = _Table(self._object)
        self._threads = _Table(self._thread)
        self._heaps = _Table[tuple[int, ...]](list)
        self._snapshots = _Table[tuple[int, ...]](list)

    def tables(self) -> dict[str, object]:
        return {
            "texts": self._texts.rows,
            "sources": self._sources.rows,
            "objects": self._objects.rows,
            "threads": self._threads.rows,
            "heaps": self._heaps.rows,
            "snapshots": self._snapshots.rows,
        }

    def text(self, text: str) -> int:
        return self._texts.index(text)

    def heap(self, objects: Iterable[ObjectView]) -> int:
        return self._heaps.index(tuple(map(self._objects.index, objects)))

    def pack(self, violation: Violation) -> dict[str, object]:
        trace = violation.film or _from_steps(violation)
        moments, text = trace.moments, self._texts.index
        return {
            "thread": _runs(text(each.thread) for each in moments),
            "file": _runs(text(each.file) for each in moments),
            "line": _runs(each.line or 0 for each in moments),
            "text": [text(each.text) for each in moments],
            "matters": _runs(int(each.matters) for each in moments),
            "snapshot": _runs(self._snapshot(each.snapshot) for each in moments),
            "entry": _runs(_ABSENT if each.entry is None else each.entry for each in moments),
            "sources": [(text(file), self._sources.index(body)) for file, body in trace.sources],
            "isExcerpt": violation.film is None,
        }

    def _snapshot(self, snapshot: Snapshot | None) -> int:
        if snapshot is None:
            return _ABSENT
        heap = self.heap(snapshot.objects)
        threads = map(self._threads.index, snapshot.threads)
        return self._snapshots.index((heap, int(snapshot.is_partial), *threads))

    def _object(self, view: ObjectView) -> object:
        names = map(self._texts.index, (view.name, view.class_name))
        flags = int(view.is_library), int(view.is_array)
        return view.id, *names, *flags, view.left_out, self.slots(view.slots)

    def _thread(self, view: ThreadView) -> object:
        text = self._texts.index
        frames = [
            (text(each.method), text(each.file), each.line, self.slots(each.locals))
            for each in view.frames
        ]
        locks = [*map(text, view.locks)]
        return text(view.name), text(view.activity.value), text(view.awaited), locks, frames

    def slots(self, slots: Iterable[Slot]) -> object:
        text = self._texts.index
        return [
            (text(each.name), text(each.text), *([] if each.target is None else [each.target]))
            for each in slots
        ]


def _runs(numbers: Iterable[int]) -> list[int]:
    """Each number, followed by how often it stands in a row."""
    runs: list[int] = []
    for number in numbers:
        if runs and runs[-2] == number:
            runs[-1] += 1
        else:
            runs += (number, 1)
    return runs


def _from_steps(violation: Violation) -> SnapshotTrace:
    """It has no snapshots, and of the sources only the lines that the steps quote."""
    moments = []
    quoted: dict[str, dict[int, str]] = {}
    for step in violation.trace:
        file, line = (step.place.file, step.place.line) if step.place else (None, None)
        matters = step.weight >= Weight.RELEVANT
        moments.append(Moment(step.thread, file, line, "; ".join(step.events), matters, None, None))
        if file and line and step.source:
            quoted.setdefault(file, {})[line] = step.source
    sources = (
        (file, "\n".join(lines.get(number, "") for number in range(1, max(lines) + 1)))
        for file, lines in quoted.items()
    )
    return SnapshotTrace(tuple(moments), tuple(sources))
