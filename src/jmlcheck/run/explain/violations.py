"""Turns what a search found into violations: what failed, with which values, and why."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby

from msgspec import structs

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.bir.code import Claim, Contract, Part, Shown
from jmlcheck.bir.values import Constant, Object, Value
from jmlcheck.engines.explicit.history_monitor import LAST_LOOK
from jmlcheck.engines.explicit.saved_schedule import cue_of
from jmlcheck.engines.findings import Event, EventKind, Finding, FindingKind, Refusal
from jmlcheck.result import Interference, Recording, Step, Violation, Weight
from jmlcheck.run.explain.causes import INSIDE_A_CHECK, Cause, cause_of
from jmlcheck.run.explain.narrator import BLOCKED, Narrator
from jmlcheck.run.explain.refusals import reason_text, users_call
from jmlcheck.run.explain.runs import notes_on, with_changes_only
from jmlcheck.run.explain.snapshots import snapshots_of
from jmlcheck.run.explain.steps import Weigher, steps_of
from jmlcheck.translator.classes.values import exception_text, text_of, type_name

_MOST_REPEATED = 3


def explain(finding: Finding, source_text: Callable[[str], str], stage: str) -> Violation:
    violation = _Explainer(finding, source_text).violation(finding.stage or stage)
    harm = explain(finding.harm, source_text, stage) if finding.harm else None
    return replace(violation, harm=harm)


def refusal_message(refusal: Refusal) -> str:
    detail = "" if refusal.detail is None else _detail_text(refusal.detail)
    message = " ".join(filter(None, (reason_text(refusal), detail)))
    called = users_call(refusal)
    # The message may already name it by its class and method.
    is_news = (
        ".".join(called.partition("(")[0].split(".")[-2:]) not in message
        and "<initialise>" not in called
    )
    return f"{message} (reached through {called})" if is_news else message


class _Explainer:
    def __init__(self, finding: Finding, source_text: Callable[[str], str]) -> None:
        self._finding = finding
        self._events = events = with_changes_only(finding.trace)
        self._schedule = Narrator(events)
        self._text = cache(source_text)
        self._lines = cache(lambda file: self._text(file).split("\n"))
        failures = (at for at, each in enumerate(events) if each.kind is EventKind.FAIL)
        self._failure = max((at for at in failures if events[at].about == finding.claim), default=0)
        self._is_of_a_step = finding.kind is FindingKind.CLAIM
        self._cause = cause_of(events, self._failure) if self._is_of_a_step else Cause()

    def violation(self, stage: str) -> Violation:
        finding, events, schedule = self._finding, self._events, self._schedule
        # The steps come first, since objects are numbered as they are first mentioned.
        weigher = Weigher(events, self._cause)
        stem, loop = (
            steps_of(events, part, schedule, weigher, self._source_line)
            for part in (range(weigher.loop), range(weigher.loop + 1, len(events)))
        )
        if finding.claim:
            violation = (self._breach if self._is_of_a_step else self._run)(finding.claim)
        else:
            violation = self._deadlock() if finding.kind is FindingKind.DEADLOCK else self._race()
        steps = [*stem, *loop, *violation.trace]
        transitions = sum(each.kind is EventKind.TRANSITION for each in events)
        # A guard that fails may come before any transition of its thread.
        if (
            transitions
            and violation.trace
            and len(steps) > 1
            and steps[-2].thread == steps[-1].thread
        ):
            steps[-2:] = [_joined(*steps[-2:])]
        scenario = tuple(self._scenario())
        places = (event.place for event in reversed(events) if scenario)
        violation = replace(
            violation,
            place=violation.place or next(filter(None, places), None),
            trace=tuple(steps),
            loop=len(stem) if weigher.loop < len(events) else None,
            transitions=transitions or None,
            scenario=scenario,
            preemptions=finding.preemptions,
            is_smallest=finding.is_smallest,
            example=finding.example,
            recording=Recording(
                stage,
                finding.parameters,
                tuple(filter(None, map(cue_of, events))),
                finding.atomic,
                finding.variant,
            ),
        )
        if not any(event.snapshot for event in reversed(events)):
            return violation
        film = snapshots_of(events, violation, self._cause, schedule, self._text)
        return replace(violation, film=film)

    def _source_line(self, place: Place) -> str:
        return "".join(self._lines(place.file)[place.line - 1 : place.line]).strip()

    def _scenario(self) -> Iterator[tuple[str, tuple[str, ...]]]:
        """What each thread of a generated harness called, and what it got."""
        by_thread: dict[int, list[str]] = {}
        for event in self._events:
            if event.kind is EventKind.HISTORY:
                verb, _, rest = str(event.about).partition(" ")
                calls = by_thread.setdefault(event.thread, [])
                if event.number:
                    calls.append(rest if verb == "call" else str(event.about))
                elif rest:
                    calls[-1] += f" {'gives' if verb == 'return' else 'throws'} {rest}"
        for thread, calls in by_thread.items():
            yield self._schedule.thread(thread), tuple(_folded(calls))

    def _breach(self, claim: Claim) -> Violation:
        place, failure = self._finding.place, self._events[self._failure]
        before = self._events[: self._failure]
        # The look at the final state follows the last call, and needs no column of its own.
        is_at_end = any(each.about == LAST_LOOK for each in before)
        last = next(
            (e for e in reversed(before) if is_at_end and e.thread != failure.thread), failure
        )
        thread = self._schedule.thread(last.thread)
        notes = list(self._circumstances()) if claim.place else []
        is_of_signals = claim.kind == "temporal"
        is_new = before and before[-1].place not in (None, *(note.place for note in notes))
        if claim.kind in ("precondition", "non-null") and is_new:
            notes.append(Diagnostic("the call is here", before[-1].place))
        if claim.kind == "invariant" and (read := self._exposed_read()):
            text = f"thread {thread} reads {self._schedule.slot(read.subject, read.number)} here"
            notes.append(Diagnostic(f"{text}, while another holds the lock", read.place))
        if claim.clause_place and claim.clause_place != place:
            notes.insert(0, Diagnostic("the clause is here", claim.clause_place))
        source, words = self._source_line(place) if place else "", (f"fail ({claim.kind})",)
        shown = list(self._shown(claim))
        false_parts = (
            text for part, text, value in shown if (part, value) == (Part.CONJUNCT, "false")
        )
        false_part = next(false_parts, None)
        values = dict.fromkeys(
            (text, value)
            for part, text, value in shown
            if part is not Part.CONJUNCT and text != false_part
        )
        witness = dict.fromkeys(
            (text, value) for part, text, value in shown if part is Part.WITNESS
        )
        return Violation(
            claim.kind,
            place,
            self._message(claim, failure),
            claim.clause or (source if claim.kind == "assertion" and place else None),
            tuple(values),
            tuple(notes),
            (
                Step(
                    thread,
                    before[-1].place if is_of_signals and before else place,
                    words,
                    "" if claim.clause else source,
                    words,
                    Weight.ESSENTIAL,
                ),
            ),
            false_part=false_part,
            witness=tuple(witness),
            fails_serially=self._fails_serially(),
            interference=self._interference() if claim.place else None,
        )

    def _exposed_read(self) -> Event | None:
        """The read of the code that made an invariant due, if that is what did."""
        before = reversed(self._events[: self._failure])
        last = next((each for each in before if each.kind not in INSIDE_A_CHECK), None)
        return last if last and last.kind is EventKind.READ else None

    def _run(self, claim: Claim) -> Violation:
        notes = tuple(notes_on(self._finding.trace))
        return Violation(claim.kind, claim.place, claim.message, claim.clause, notes=notes)

    def _fails_serially(self) -> bool | None:
        if len({event.thread for event in self._events}) == 1:
            return True
        # A call that joins another thread interleaves with it on every schedule.
        is_joined = self._cause.interference is not None and not self._finding.preemptions
        return None if is_joined and self._finding.fails_serially else self._finding.fails_serially

    def _message(self, claim: Claim, failure: Event) -> str:
        if isinstance(failure.value, int):
            detail = self._schedule.slot(failure.subject, failure.value)
        else:
            detail = "" if failure.value is None else _detail_text(failure.value)
        if claim.kind == "assertion":
            detail = detail.removeprefix("java.lang.AssertionError").removeprefix(": ")
        return ": ".join(filter(None, (claim.message, detail)))

    def _shown(self, claim: Claim) -> Iterator[tuple[Part, str, str]]:
        start = self._failure
        while start > 0 and self._events[start - 1].kind in INSIDE_A_CHECK:
            start -= 1
        for event in self._events[start : self._failure]:
            if isinstance(shown := event.about, Shown) and shown.function is claim.evaluated_by:
                yield shown.part, shown.text, self._schedule.value(event.value, shown.holds)

    def _circumstances(self) -> Iterator[Diagnostic]:
        """Says in which call a clause failed, and whether another thread had a hand in it."""
        cause, schedule = self._cause, self._schedule
        if cause.check is None:
            return
        check = self._events[cause.check]
        assert isinstance(check.about, Contract)
        moment = f"{'exit from' if check.kind is EventKind.EXIT else 'entry to'} {check.about.name}"
        yield Diagnostic(
            f"checked at the {moment}, in thread {schedule.thread(check.thread)}", check.place
        )
        if cause.interference is not None:
            write = self._events[cause.interference]
            slot = schedule.slot(write.subject, write.number)
            text = f"wrote {slot}, which the contract reads, between the entry and the exit"
            if cause.entry is not None and cause.interference < cause.entry:
                text = f"wrote {slot} after the failing call read it, and before it took its lock"
            yield Diagnostic(f"thread {schedule.thread(write.thread)} {text}", write.place)

    def _interference(self) -> Interference | None:
        cause, events = self._cause, self._events
        if cause.interference is None or cause.check is None:
            return None
        writer = cause.interference if cause.interfering_call is None else cause.interfering_call
        return Interference(
            events[cause.interference].place, events[writer].place, events[cause.check].place
        )

    def _deadlock(self) -> Violation:
        schedule = self._schedule
        blocked = [event for event in self._events if event.kind in BLOCKED]
        blocked.sort(key=lambda event: (event.kind is EventKind.BLOCKED_IN_JOIN, event.actor))
        names = [schedule.thread(event.thread) for event in blocked]
        notes = []
        for name, event in zip(names, blocked, strict=True):
            holds = (
                e for e in self._events if (e.kind, e.thread) == (EventKind.HOLDS, event.thread)
            )
            locks = " and ".join(dict.fromkeys(schedule.name(each.subject) for each in holds))
            is_held = event.value is not None and event.kind is not EventKind.BLOCKED_IN_JOIN
            text = f"{name} holds {locks}, and" if locks else name
            text += f" {schedule.phrase(event)}"
            text += f", while {schedule.name(event.value)} holds the lock" if is_held else ""
            notes.append(Diagnostic(text, event.place))
        place = next(filter(None, (event.place for event in blocked)), None)
        message = f"deadlock: {', '.join(names)} can never go on"
        if any(event.kind is EventKind.HANGS for event in blocked):
            message = f"hang: {', '.join(names)} can never finish"
        return Violation("deadlock", place, message, notes=tuple(notes))

    def _race(self) -> Violation:
        schedule = self._schedule
        accesses = sorted(self._events[-2:], key=lambda e: (e.place is None, e.place or ()))
        notes = tuple(
            Diagnostic(f"{schedule.thread(event.thread)} {schedule.phrase(event)}", event.place)
            for event in accesses
        )
        message = f"data race on {schedule.slot(accesses[0].subject, accesses[0].number)}"
        return Violation("race", accesses[0].place, message, notes=notes)


def _folded(calls: Sequence[str]) -> Iterator[str]:
    """A call that is made again and again is named once."""
    for call, group in groupby(calls, lambda each: each.partition(" gives ")[0]):
        same = [*group]
        yield from [f"{call} {len(same)} times"] if len(same) > _MOST_REPEATED else same


def _joined(transition: Step, failure: Step) -> Step:
    """It may be in a function that the transition called, or on a later line."""
    events, gist = (*transition.events, *failure.events), (*transition.gist, *failure.gist)
    return structs.replace(transition, events=events, gist=gist, weight=failure.weight)


def _detail_text(value: Value) -> str:
    assert isinstance(value, Constant | Object)
    if any(each.name == "java.lang.Throwable" for each in (value.type, *value.type.supertypes)):
        return exception_text(value)
    return text_of(value) or type_name(value.type)
