"""Finds in a trace the check that failed, what it read, and who else wrote that."""

from collections.abc import Sequence, Set

from msgspec import Struct

from jmlcheck.bir.code import Contract
from jmlcheck.bir.values import Object
from jmlcheck.engines.findings import Event, EventKind

INSIDE_A_CHECK = (EventKind.SHOW, EventKind.CHECK_READ, EventKind.CALLED_FROM)

SlotKey = tuple[object, int]


class Cause(Struct, frozen=True):
    """The events of a trace that explain a failed check. The numbers are their indices."""

    check: int | None = None
    """The entry or exit of the call whose clause failed."""
    entry: int | None = None
    read: frozenset[SlotKey] = frozenset()
    interference: int | None = None
    """Another thread's first write to that, between the entry and the exit.

    Or, if the entry was redone at a lock, a write before it to what the call had already read.
    """
    interfering_call: int | None = None
    """The outermost call with a contract that this write was made in."""


def slot_key(event: Event) -> SlotKey:
    subject = event.subject
    return subject.label if isinstance(subject, Object) else subject, event.number


def pending_entries(events: Sequence[Event]) -> list[tuple[int, ...]]:
    """For each event, the last entries of its thread's pending calls. An exit's own is the last."""
    stacks: dict[int, tuple[int, ...]] = {}
    found = []
    for index, event in enumerate(events):
        stack = stacks.get(event.thread, ())
        if event.kind is EventKind.CALL:
            stack = (*stack, index)
        elif event.kind is EventKind.REDO:
            stack = tuple(index if events[at].about is event.about else at for at in stack)
        found.append(stack)
        stacks[event.thread] = stack[:-1] if event.kind is EventKind.EXIT else stack
    return found


def cause_of(events: Sequence[Event], failure: int) -> Cause:
    thread = events[failure].thread
    own = (at for at in reversed(range(failure)) if events[at].thread == thread)
    check = next((at for at in own if events[at].kind not in INSIDE_A_CHECK), None)
    if check is None or not isinstance(events[check].about, Contract):
        return Cause(read=_read_by(events[check or 0 : failure]))
    if events[check].kind is not EventKind.EXIT:
        return Cause(check, check, _read_by(events[check:failure]))
    pending = pending_entries(events[:failure])
    entry = pending[check][-1]
    entry_end = entry + 1
    while events[entry_end].kind in INSIDE_A_CHECK:
        entry_end += 1
    read = _read_by([*events[entry:entry_end], *events[check:failure]])
    for at in range(entry_end, check):
        event = events[at]
        if event.kind is EventKind.WRITE and event.thread != thread and slot_key(event) in read:
            return Cause(check, entry, read, at, next(iter(pending[at]), None))
    if (stale := _overwritten_before(events, entry, read)) is not None:
        return Cause(check, entry, read, stale, next(iter(pending[stale]), None))
    return Cause(check, entry, read)


def _overwritten_before(events: Sequence[Event], entry: int, read: Set[SlotKey]) -> int | None:
    thread, contract = events[entry].thread, events[entry].about
    start = next(
        at
        for at in reversed(range(entry + 1))
        if (events[at].kind, events[at].thread) == (EventKind.CALL, thread)
        and events[at].about is contract
    )
    seen: set[SlotKey] = set()
    for at, event in enumerate(events[start:entry], start):
        if event.thread == thread and event.kind is EventKind.READ:
            seen |= {slot_key(event)} & read
        elif event.thread != thread and event.kind is EventKind.WRITE and slot_key(event) in seen:
            return at
    return None


def _read_by(events: Sequence[Event]) -> frozenset[SlotKey]:
    return frozenset(slot_key(event) for event in events if event.kind is EventKind.CHECK_READ)
