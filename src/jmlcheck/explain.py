"""Tells what a search found in the terms of the Java program."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from jmlcheck.bir.code import Claim, Contract, Shown
from jmlcheck.bir.ops import Outcome
from jmlcheck.bir.types import Access, Array, Field, Primitive, Trait
from jmlcheck.bir.values import Constant, Object, Value
from jmlcheck.mc.findings import (
    MAIN_THREAD,
    SPURIOUS,
    Event,
    EventKind,
    Finding,
    FindingKind,
    Refusal,
)
from jmlcheck.result import Diagnostic, Step, Violation
from jmlcheck.translator.jvm.values import Namer, exception_text, field_value, text_of, type_name

_BLOCKED = {
    EventKind.BLOCKED_ON_LOCK: "waits for the lock of {subject}",
    EventKind.BLOCKED_IN_WAIT: "waits on {subject} to be notified",
    EventKind.BLOCKED_IN_JOIN: "waits for {subject} to end",
    EventKind.BLOCKED_ON_INIT: "waits for the initialisation of {subject}",
}
_PHRASES = _BLOCKED | {
    EventKind.READ: "read {slot} = {value}",
    EventKind.WRITE: "write {slot} = {value}",
    EventKind.ABOUT_TO_READ: "is about to read {slot}",
    EventKind.ABOUT_TO_WRITE: "is about to write {slot}",
    EventKind.LOCK: "lock {subject}",
    EventKind.LOCK_REFUSED: "fail to lock {subject}",
    EventKind.UNLOCK: "unlock {subject}",
    EventKind.WAIT: "wait on {subject}",
    EventKind.RESUME: "wake up{how}",
    EventKind.WAKE: "notify {subject}, which wakes {woken}",
    EventKind.START: "start {subject}",
    EventKind.JOIN: "join {subject}{how}",
    EventKind.END: "end",
    EventKind.DIVERGE: "loop for ever",
    EventKind.CHOOSE: "choose {number}",
    EventKind.PRINT: "print {value}",
    EventKind.CALL: "enter {contract}",
    EventKind.REDO: "redo the entry of {contract}",
    EventKind.EXIT: "exit {contract}",
}
_HOW = {
    Outcome.TIMED_OUT: " (timed out)",
    Outcome.INTERRUPTED: " (interrupted)",
    SPURIOUS: " (spuriously)",
}
_ADVICE = (
    "to speak of what this call does alone, keep other threads out with a lock that it holds "
    "from entry to exit, or put the clause on a method that runs inside the lock"
)


def explain(finding: Finding) -> Violation:
    return _Story(finding.trace).violation(finding)


def refusal_message(refusal: Refusal) -> str:
    if not refusal.message:
        return text_of(refusal.detail) or ""
    if refusal.detail is None:
        return refusal.message
    return f"{refusal.message} {_detail_text(refusal.detail)}"


def _detail_text(value: Value) -> str:
    assert isinstance(value, Constant | Object)
    if any(parent.name == "java.lang.Throwable" for parent in value.type.supertypes):
        return exception_text(value)
    return text_of(value) or type_name(value.type)


def _slot_key(event: Event) -> tuple[object, int]:
    subject = event.subject
    return subject.label if isinstance(subject, Object) else subject, event.number


class _Story:
    def __init__(self, events: Sequence[Event]) -> None:
        self._events = events
        self._namer = Namer()
        self._threads = {MAIN_THREAD: "main"}
        self._steps = tuple(self._tell())

    def violation(self, finding: Finding) -> Violation:
        if finding.kind is FindingKind.DEADLOCK:
            return self._deadlock()
        if finding.kind is FindingKind.RACE:
            return self._race()
        claim = finding.claim
        assert claim
        end = max(index for index, event in enumerate(self._events) if event.about == claim)
        failure = self._events[end]
        notes = list(self._context(claim, end))
        if claim.clause_place and claim.clause_place != finding.place:
            notes.insert(0, Diagnostic("the clause is here", claim.clause_place))
        return Violation(
            claim.kind,
            finding.place,
            self._message(claim, failure),
            claim.clause,
            self._values(claim, end),
            tuple(notes),
            self._steps,
        )

    def _message(self, claim: Claim, failure: Event) -> str:
        if claim.kind == "assignable":
            assert isinstance(failure.value, int)
            return f"{claim.message}: {self._slot(failure.subject, failure.value)[0]}"
        if failure.value is None:
            return claim.message
        detail = _detail_text(failure.value)
        if claim.kind == "assertion":
            detail = detail.removeprefix("java.lang.AssertionError").removeprefix(": ")
        return ": ".join(filter(None, (claim.message, detail)))

    def _values(self, claim: Claim, end: int) -> tuple[tuple[str, str], ...]:
        values: dict[Shown, Value] = {}
        start = end
        while start > 0 and self._events[start - 1].kind in (EventKind.SHOW, EventKind.CHECK_READ):
            start -= 1
        for event in self._events[start:end]:
            shown = event.about
            if isinstance(shown, Shown) and shown.function is claim.evaluated_by:
                # A quantifier has moved on, so what it showed since the last time is out of date.
                while shown in values:
                    values.popitem()
                values[shown] = event.value
        named = (
            (
                shown.text,
                self._threads.get(value.label) if isinstance(value, Object) else None,
                shown,
                value,
            )
            for shown, value in values.items()
        )
        return tuple(
            dict.fromkeys(
                (text, thread or self._namer.with_content(value, shown.holds))
                for text, thread, shown, value in named
            )
        )

    def _context(self, claim: Claim, end: int) -> Iterator[Diagnostic]:
        """Says in which call a clause failed, and whether another thread had a hand in it."""
        thread = self._events[end].thread
        own = [(i, e) for i, e in enumerate(self._events[:end]) if e.thread == thread]
        last = next(
            (e for _, e in reversed(own) if e.kind not in (EventKind.SHOW, EventKind.CHECK_READ)),
            None,
        )
        if not (last and isinstance(last.about, Contract) and claim.place):
            return
        moment = "exit from" if last.kind is EventKind.EXIT else "entry to"
        yield Diagnostic(
            f"checked at the {moment} {last.about.name}, in {self._threads[thread]}", last.place
        )
        if last.kind is not EventKind.EXIT:
            return
        entries: list[int] = []
        for index, event in own:
            if event.about is last.about and event is not last:
                if event.kind is not EventKind.CALL:
                    entries.pop()
                if event.kind is not EventKind.EXIT:
                    entries.append(index)
        read = {_slot_key(e) for i, e in own if i > entries[-1] and e.kind is EventKind.CHECK_READ}
        for event in self._events[entries[-1] : end]:
            if (
                event.kind is EventKind.WRITE
                and event.thread != thread
                and _slot_key(event) in read
            ):
                slot = self._slot(event.subject, event.number)[0]
                writer = self._threads[event.thread]
                text = f"{writer} wrote {slot}, which the contract reads, between the entry and the exit"
                yield Diagnostic(text, event.place)
                yield Diagnostic(_ADVICE)
                return

    def _deadlock(self) -> Violation:
        blocked = [event for event in self._events if event.kind in _BLOCKED]
        names = [self._threads[event.thread] for event in blocked]
        notes = []
        for name, event in zip(names, blocked, strict=True):
            holder = self._name(event.value)
            is_held = event.value is not None and event.kind is not EventKind.BLOCKED_IN_JOIN
            held = f", while {holder} holds the lock" if is_held else ""
            notes.append(Diagnostic(f"{name} {self._phrase(event)}{held}", event.place))
        place = next(filter(None, (event.place for event in blocked)), None)
        message = f"deadlock: {', '.join(names)} can never go on"
        return Violation("deadlock", place, message, notes=tuple(notes), trace=self._steps)

    def _race(self) -> Violation:
        accesses = sorted(self._events[-2:], key=lambda event: (event.place is None, event.place))
        notes = tuple(
            Diagnostic(f"{self._threads[event.thread]} {self._phrase(event)}", event.place)
            for event in accesses
        )
        message = f"data race on {self._slot(accesses[0].subject, accesses[0].number)[0]}"
        return Violation("race", accesses[0].place, message, notes=notes, trace=self._steps)

    def _tell(self) -> Iterator[Step]:
        for (thread, place), events in groupby(
            filter(self._is_told, self._events), key=lambda event: (event.thread, event.place)
        ):
            phrases = tuple(map(self._phrase, events))
            yield Step(self._threads[thread], place, phrases)

    def _is_told(self, event: Event) -> bool:
        if event.kind in (EventKind.READ, EventKind.WRITE):
            field = self._slot(event.subject, event.number)[1]
            is_internal = isinstance(field, Field) and field.access & Access.INTERNAL
            is_interrupt = isinstance(field, Field) and field.access & Access.INTERRUPT
            return not is_internal or bool(is_interrupt and event.kind is EventKind.WRITE)
        return event.kind in _PHRASES

    def _phrase(self, event: Event) -> str:
        if event.kind is EventKind.START and isinstance(event.value, Object):
            given = text_of(field_value(event.value, "name"))
            self._threads[event.value.label] = given or self._namer.name(event.value)
        template = _PHRASES[event.kind]
        slot, holder = (
            self._slot(event.subject, event.number) if "{slot}" in template else ("", None)
        )
        return template.format(
            slot=slot,
            subject=self._name(event.subject),
            value=self._name(event.value, holder.holds if isinstance(holder, Field) else holder),
            woken="nobody" if event.value is None else self._name(event.value),
            how=_HOW.get(event.number, ""),
            number=event.number,
            contract=event.about.name if isinstance(event.about, Contract) else "",
        )

    def _name(self, value: Value, holds: Primitive | None = None) -> str:
        if isinstance(value, Object) and value.label in self._threads:
            return self._threads[value.label]
        return self._namer.name(value, holds)

    def _slot(self, subject: Value, slot: int) -> tuple[str, Field | Primitive | None]:
        """Its name, and its field or what it holds."""
        assert isinstance(subject, Constant | Object)
        type_ = subject.type
        if isinstance(type_, Array):
            holds = type_.element if isinstance(type_.element, Primitive) else None
            return f"{self._name(subject)}[{slot}]", holds
        owner = type_name(type_) if type_.traits & Trait.GLOBALS else self._name(subject)
        return f"{owner}.{type_.fields[slot].name}", type_.fields[slot]
