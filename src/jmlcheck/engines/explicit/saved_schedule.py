"""The part of a trace that is enough to run it again, whatever the search has learnt."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from jmlcheck.base.variants import BASIC, Variant
from jmlcheck.bir.code import Contract
from jmlcheck.bir.types import Access, Array, Trait
from jmlcheck.bir.values import Constant, Object
from jmlcheck.engines.explicit.history_monitor import LAST_LOOK
from jmlcheck.engines.explicit.loader import Loader
from jmlcheck.engines.explicit.traces import event_of
from jmlcheck.engines.findings import Event, EventKind
from jmlcheck.result import ScheduledEvent

# Saved results hold these words, so they may not change with the names of the events.
_VERBS = {
    EventKind.READ: "read",
    EventKind.WRITE: "write",
    EventKind.LOCK: "lock",
    EventKind.LOCK_REFUSED: "miss",
    EventKind.UNLOCK: "unlock",
    EventKind.WAIT: "wait",
    EventKind.RESUME: "resume",
    EventKind.WAKE: "wake",
    EventKind.JOIN: "join",
    EventKind.CHOOSE: "choose",
    EventKind.CALL: "enter",
    EventKind.STATEMENT: "check",
    EventKind.START: "start",
    EventKind.HISTORY: "call",
}
_NUMBERED = (EventKind.RESUME, EventKind.WAKE, EventKind.JOIN, EventKind.CHOOSE)


class SavedSchedule(NamedTuple):
    """A saved schedule, with the settings that a search needs to follow it."""

    cues: Sequence[ScheduledEvent]
    parameters: Sequence[int]
    """Those of the search that found it."""
    atomic: Sequence[str] = ()
    """The methods that it read as atomic."""
    variant: Variant = BASIC


def cue_of(event: Event) -> ScheduledEvent | None:
    verb, subject = _VERBS.get(event.kind), event.subject
    if event.kind is EventKind.HISTORY:
        is_call = event.number == 1 and event.about != LAST_LOOK
        return ScheduledEvent(event.actor, "call", str(event.about)) if is_call else None
    if isinstance(event.about, Contract) and event.about.is_implicit:
        return None
    if event.kind is EventKind.TRANSFORM:
        return ScheduledEvent(event.actor, "transform", str(event.about))
    if event.kind is EventKind.SIGNAL:
        return ScheduledEvent(event.actor, "signal", str(event.about))
    # What the runtime does for itself depends on which of its features some other path has used.
    if not verb or not (event.place or event.kind is EventKind.START):
        return None
    if event.kind not in (EventKind.READ, EventKind.WRITE):
        return ScheduledEvent(
            event.actor, verb, str(event.number) if event.kind in _NUMBERED else ""
        )
    assert isinstance(subject, Constant | Object)
    if isinstance(subject.type, Array):
        return (
            None
            if isinstance(subject, Constant)
            else ScheduledEvent(event.actor, verb, str(event.number))
        )
    field, traits = subject.type.fields[event.number], subject.type.traits
    is_librarys_own = isinstance(subject, Constant) and traits != Trait.GLOBALS
    if is_librarys_own or field.access & (Access.INTERNAL | Access.INTERRUPT):
        return None
    return ScheduledEvent(event.actor, verb, field.name)


class ScheduleFollower:
    """The kernel's adviser on which transitions follow a saved schedule."""

    def __init__(self, loader: Loader, cues: Sequence[ScheduledEvent]) -> None:
        self._loader = loader
        self._cues = cues
        self.actors = [cue.thread for cue in cues]

    def advance(self, position: int, events: Sequence[Any]) -> int:
        given = [cue for raw in events if (cue := cue_of(event_of(self._loader, raw)))]
        expected = list(self._cues[position : position + len(given)])
        return position + len(given) if given[: len(expected)] == expected else -1
