"""Puts the events of one trace into words."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from jmlcheck.bir.code import Contract
from jmlcheck.bir.ops import WaitResult
from jmlcheck.bir.types import Access, Array, Field, Primitive, Trait
from jmlcheck.bir.values import Constant, Object, Value
from jmlcheck.engines.findings import MAIN_THREAD, SPURIOUS, Event, EventKind
from jmlcheck.run.explain.runs import words_of
from jmlcheck.translator.classes.values import Namer, text_of, type_name

BLOCKED = {
    EventKind.BLOCKED_ON_LOCK: "waits for the lock of {subject}",
    EventKind.BLOCKED_IN_WAIT: "waits on {subject} to be notified",
    EventKind.BLOCKED_IN_JOIN: "waits for {subject} to end",
    EventKind.BLOCKED_ON_INIT: "waits for the initialisation of {subject}",
    EventKind.BLOCKED_ON_LEVEL: "waits for {subject}",
    EventKind.BLOCKED_ON_GUARD: "has no transformation that is enabled",
    EventKind.SPINS: "runs on, but its call can never return",
    EventKind.HANGS: "goes round this loop for ever",
}
_PHRASES = BLOCKED | {
    EventKind.READ: "read {slot} = {value}",
    EventKind.WRITE: "write {slot} = {value}",
    EventKind.ABOUT_TO_READ: "is about to read {slot}",
    EventKind.ABOUT_TO_WRITE: "is about to write {slot}",
    EventKind.LOCK: "lock {subject}{shared}",
    EventKind.LOCK_REFUSED: "fail to lock {subject}",
    EventKind.UNLOCK: "unlock {subject}{shared}",
    EventKind.WAIT: "wait on {subject}",
    EventKind.RESUME: "wake up{how}",
    EventKind.WAKE: "notify {subject}, which wakes {woken}",
    EventKind.START: "start {subject}",
    EventKind.JOIN: "join {subject}{how}",
    EventKind.END: "end",
    EventKind.DIVERGE: "loop for ever",
    EventKind.CHOOSE: "choose {number}",
    EventKind.PRINT: "print {value}",
    EventKind.NARRATE: "{words}",
    EventKind.CALL: "enter {contract}",
    EventKind.REDO: "redo the entry of {contract}",
    EventKind.EXIT: "exit {contract}",
    EventKind.HISTORY: "{words}",
    EventKind.TRANSFORM: "at {words}",
    EventKind.OPERATE: "{words}{gives}",
    EventKind.SIGNAL: "{words}",
    EventKind.VALUATION: "{words}",
}
_TRANSPARENT = (
    *("java.util.concurrent.atomic.", "java.util.concurrent.locks.", "java.lang.Thread."),
    *("java.util.Random", "java.util.concurrent.ThreadLocalRandom", "jmlcheck.", "gov."),
)
_HOW = {
    WaitResult.TIMED_OUT: " (timed out)",
    WaitResult.INTERRUPTED: " (interrupted)",
    SPURIOUS: " (spuriously)",
}


def _field(subject: Value, slot: int) -> Field | None:
    assert isinstance(subject, Constant | Object)
    return None if isinstance(subject.type, Array) else subject.type.fields[slot]


def _is_librarys(value: Value) -> bool:
    """Whether it is a mutable object of the JDK."""
    if not isinstance(value, Object) or isinstance(value.type, Array):
        return False
    return value.type.traits & (Trait.LIBRARY | Trait.VALUE) == Trait.LIBRARY


class Narrator:
    """The namer of a trace's threads and objects, which puts its events into words."""

    def __init__(self, events: Sequence[Event]) -> None:
        self._names = {MAIN_THREAD: "main"}
        self._namer = Namer(self._names.values())
        self._holders: dict[int, Event] = {}
        self._threads: dict[int, Value] = {}
        self.learn(events)
        self._last_in_library = {each.thread: each for each in events if each.through}
        self._protagonist = _protagonist(events)

    def learn(self, events: Sequence[Event]) -> None:
        """The names that they give."""
        for event in events:
            self._learn_names(event)

    def thread(self, label: int) -> str:
        return self._names.get(label) or self.name(self._threads[label])

    def name(self, value: Value, holds: Primitive | None = None) -> str:
        if isinstance(value, Object) and value.label in self._names:
            return self._names[value.label]
        if isinstance(value, Object) and value.label in self._holders:
            # A lock or an atomic is known by the final field that holds it.
            held = self._holders.pop(value.label)
            is_part = _is_librarys(held.subject)
            name = self.name(held.subject) if is_part else self.slot(held.subject, held.number)
            return self._names.setdefault(value.label, name)
        return self._namer.name(value, holds)

    def value(self, value: Value, holds: Primitive | None) -> str:
        """With the elements of a short array."""
        name = self.name(value, holds)
        if not (isinstance(value, Object) and isinstance(value.type, Array) and value.slots):
            return name
        elements = (self.name(slot, self._holds(value, 0)) for slot in value.slots)
        return f"{name} {{{', '.join(elements)}}}"

    def slot(self, subject: Value, slot: int) -> str:
        assert isinstance(subject, Constant | Object)
        if isinstance(subject.type, Array):
            return f"{self.name(subject)}[{slot}]"
        is_static = subject.type.traits & Trait.GLOBALS
        owner = type_name(subject.type) if is_static else self.name(subject)
        return f"{owner}.{subject.type.fields[slot].name}"

    def phrase(self, event: Event, obvious: str = "") -> str:
        if event.kind is EventKind.BLOCKED_ON_LEVEL and (call := self._call_waited_in(event)):
            return f"waits {_in_library(call)}"
        if isinstance(event.about, Mapping):
            return words_of(event.about, "becomes")
        template = _PHRASES[event.kind]
        is_named = event.kind is EventKind.OPERATE and isinstance(event.value, Constant | Object)
        is_of_slot = "{slot}" in template
        holds = self._holds(event.subject, event.number) if is_of_slot else None
        return template.format(
            slot=self.slot(event.subject, event.number).removeprefix(obvious) if is_of_slot else "",
            subject=self.name(event.subject).removeprefix(obvious),
            value=self.name(event.value, holds),
            woken="nobody" if event.value is None else self.name(event.value),
            how=_HOW.get(event.number, ""),
            shared=" for reading" if event.number else "",
            number=event.number,
            words=text_of(event.value) if event.kind is EventKind.NARRATE else event.about,
            gives=f" gives {self.name(event.value)}" if is_named else "",
            contract=event.about.name if isinstance(event.about, Contract) else "",
        )

    def brief(self, event: Event) -> str:
        """Without the name of the one object that most fields belong to, or the JDK's insides."""
        if event.through and _is_inside_library(event):
            return _in_library(event)
        if isinstance(event.about, Contract):
            verb = "exit" if event.kind is EventKind.EXIT else "enter"
            return f"{verb} {event.about.name.rpartition('.')[2]}"
        owner = self._protagonist
        if isinstance(owner, Constant):
            return self.phrase(event, f"{type_name(owner.type)}.")
        return self.phrase(event, f"{self.name(owner)}." if owner else "")

    def _call_waited_in(self, blocked: Event) -> Event | None:
        """None if the user knows what is awaited: by a field's name, or as the callee's class."""
        last, name = self._last_in_library.get(blocked.thread), self.name(blocked.subject)
        if not (last and last.through) or last.place != blocked.place:
            return None
        is_known = "#" not in name or "." in name or name.partition("#")[0] in last.through.name
        return None if is_known or last.through.name.startswith(_TRANSPARENT) else last

    def _learn_names(self, event: Event) -> None:
        subject, value = event.subject, event.value
        if event.kind is EventKind.START and isinstance(subject, Object):
            self._threads[subject.label] = subject
        elif (
            event.kind is EventKind.LABEL
            and isinstance(subject, Object)
            and (name := text_of(value))
        ):
            is_taken = name in self._names.values()
            self._names[subject.label] = f"{name}#{subject.label}" if is_taken else name
        elif (
            event.kind is EventKind.FINAL_READ and isinstance(value, Object) and _is_librarys(value)
        ):
            field = _field(subject, event.number)
            if field and "$" not in field.name:  # which marks a captured variable
                self._holders.setdefault(value.label, event)

    def _holds(self, subject: Value, slot: int) -> Primitive | None:
        assert isinstance(subject, Constant | Object)
        if not isinstance(subject.type, Array):
            return subject.type.fields[slot].holds
        return subject.type.element if isinstance(subject.type.element, Primitive) else None


def _protagonist(events: Sequence[Event]) -> Value:
    """The only object of its class, or the class, whose fields are used most."""
    owners: dict[object, dict[object, Value]] = {}
    uses = Counter[object]()
    for event in events:
        subject = event.subject
        is_access = event.kind in (EventKind.READ, EventKind.WRITE, EventKind.FINAL_READ)
        if is_access and isinstance(subject, Constant | Object):
            type_ = subject.type
            if not isinstance(type_, Array) and not type_.traits & Trait.LIBRARY:
                owners.setdefault(type_, {})[getattr(subject, "label", None)] = subject
                uses[type_] += 1
    single = (owners[type_] for type_, _ in uses.most_common() if len(owners[type_]) == 1)
    return next(iter(next(single, {}).values()), None)


def _in_library(event: Event) -> str:
    assert event.through
    name = re.sub(r"\$\$Stub\$\d+", "", event.through.name.partition("(")[0])
    return "in " + ".".join(re.split("[.$]", name)[-2:])


def _is_inside_library(event: Event) -> bool:
    """Whether it belongs to how the library works, rather than to what the user asked of it."""
    assert event.through
    if event.through.name.startswith(_TRANSPARENT):
        return False
    if event.kind in (EventKind.READ, EventKind.WRITE):
        field = _field(event.subject, event.number)
        return field is None or bool(field.access & Access.LIBRARY)
    if event.kind is EventKind.WAKE:
        return event.value is None
    return event.kind in (EventKind.LOCK, EventKind.UNLOCK, EventKind.CHOOSE)


def is_told(event: Event) -> bool:
    if event.kind is EventKind.TRANSFORM:
        return bool(event.about)
    if event.kind not in (EventKind.READ, EventKind.WRITE):
        return event.kind in _PHRASES
    field = _field(event.subject, event.number)
    if field and field.access & Access.INTERRUPT:
        return event.kind is EventKind.WRITE
    return not (field and field.access & Access.INTERNAL)
