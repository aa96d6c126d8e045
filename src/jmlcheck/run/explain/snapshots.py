"""Turns the kernel's snapshots along a trace into those that a report shows."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from jmlcheck.bir.code import Role
from jmlcheck.bir.types import Access, Array, Kind, Primitive, Trait
from jmlcheck.bir.values import Constant, Object, Value
from jmlcheck.engines.findings import Activation, Actor, Event, EventKind, RawSnapshot
from jmlcheck.result import Violation, Weight
from jmlcheck.result.snapshots import (
    Activity,
    FrameView,
    Moment,
    ObjectView,
    Slot,
    Snapshot,
    SnapshotTrace,
    ThreadView,
)
from jmlcheck.run.explain.causes import Cause, pending_entries
from jmlcheck.run.explain.narrator import Narrator, is_told
from jmlcheck.run.explain.steps import Weigher
from jmlcheck.translator.classes.values import type_name
from jmlcheck.translator.specs import SYNTHETIC_PREFIX

_T = TypeVar("_T")
_LAMBDA_CLASS = "$$Lambda$"
_FLOATING = {Kind.FLOAT: Primitive.FLOAT, Kind.DOUBLE: Primitive.DOUBLE}


def snapshots_of(
    events: Sequence[Event],
    violation: Violation,
    cause: Cause,
    narrator: Narrator,
    source_text: Callable[[str], str],
) -> SnapshotTrace:
    painter, weigher, pending = _Painter(narrator), Weigher(events, cause), pending_entries(events)
    moments: list[Moment] = []
    positions: dict[int, int] = {}
    for at, event in enumerate(events):
        if event.kind is EventKind.LOOP and moments:
            repeats = at + 1 < len(events)
            text = "what follows repeats for ever" if repeats else "the run stays here for ever"
            moments.append(replace(moments[-1], text=text))
        is_failure = event.kind is EventKind.FAIL and at == len(events) - 1
        if not (is_told(event) or is_failure):
            continue
        positions[at] = len(moments)
        place = violation.place if is_failure else event.place
        entry = cause.entry if is_failure else None
        entry = next(reversed(pending[at]), None) if entry is None else entry
        moments.append(
            Moment(
                narrator.thread(event.thread),
                place.file if place else None,
                place.line if place else None,
                violation.message if is_failure else narrator.phrase(event),
                is_failure or weigher.weight(at) >= Weight.RELEVANT,
                painter.snapshot(event.snapshot) if event.snapshot else None,
                None if entry is None else positions[entry],
            )
        )
    files = {*filter(None, (each.file for each in moments)), *painter.files}
    files |= {violation.place.file} if violation.place else set()
    texts = ((file, source_text(file)) for file in sorted(files))
    return SnapshotTrace(tuple(moments), tuple(each for each in texts if each[1]))


class _Painter:
    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._views: dict[object, object] = {}
        self.files: set[str] = set()

    def snapshot(self, raw: RawSnapshot) -> Snapshot:
        objects = (self._shared(self._object(*each)) for each in raw.objects)
        threads = (self._shared(self._thread(each)) for each in raw.threads)
        return Snapshot(tuple(threads), tuple(objects), raw.is_partial)

    def _shared(self, view: _T) -> _T:
        """Most of a snapshot is as in the last one."""
        return self._views.setdefault(view, view)  # type: ignore[return-value]

    def _thread(self, actor: Actor) -> ThreadView:
        name = self._narrator.name
        activity = {None: Activity.RUNNABLE, EventKind.BLOCKED_IN_WAIT: Activity.WAITING}.get(
            actor.why, Activity.BLOCKED
        )
        return ThreadView(
            name(actor.thread),
            Activity.ENDED if actor.has_ended else activity,
            name(actor.awaited) if actor.why else None,
            tuple(dict.fromkeys(map(name, actor.locks))),
            tuple(view for each in actor.frames for view in self._frame(each)),
        )

    def _frame(self, frame: Activation) -> Iterator[FrameView]:
        function, place = frame.function, frame.place
        if not place or function.body.roles & Role.CHECKS or SYNTHETIC_PREFIX in function.name:
            return
        if _LAMBDA_CLASS in function.name:  # It only calls the lambda's body, which has a frame.
            return
        self.files.add(place.file)
        registers = ((function.body.registers[at], value) for at, value in frame.locals.items())
        locals_ = (
            self._slot(register.name, value, register.holds or _FLOATING.get(register.kind))
            for register, value in registers
            if register.name and SYNTHETIC_PREFIX not in register.name
        )
        yield FrameView(function.name, place.file, place.line, tuple(locals_))

    def _object(self, value: Object, size: int) -> ObjectView:
        type_, slots = value.type, value.slots or ()
        if isinstance(type_, Array):
            holds = type_.element if isinstance(type_.element, Primitive) else None
            elements = tuple(self._slot(f"[{at}]", each, holds) for at, each in enumerate(slots))
            name = self._narrator.name(value)
            return ObjectView(value.label, name, False, elements, size - len(slots), is_array=True)
        is_static = bool(type_.traits & Trait.GLOBALS)
        fields = tuple(
            self._slot(field.name, slots[field.slot], field.holds)
            for field in type_.fields[is_static:]
            if not field.access & (Access.QUIET | Access.INTERNAL)
            and field.owner != "java.lang.Thread"
            and not field.name.startswith("$")
        )
        name = f"class {type_name(type_)}" if is_static else self._narrator.name(value)
        is_library = bool(type_.traits & Trait.LIBRARY)
        return ObjectView(value.label, name, is_library, fields, class_name=type_name(type_))

    def _slot(self, name: str, value: Value, holds: Primitive | None) -> Slot:
        text = self._narrator.name(value, holds)
        if isinstance(value, Constant) or not isinstance(value, Object):
            return Slot(name, text)
        is_plain = not isinstance(value.type, Array) and value.type.traits & Trait.VALUE
        return Slot(name, text, None if is_plain else value.label)
