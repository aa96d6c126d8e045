"""What the propositions of a temporal property do along a trace."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.engines.findings import Event, EventKind


def with_changes_only(events: Sequence[Event]) -> list[Event]:
    """Each valuation but the first keeps what is new in it, and goes to the line before it."""
    kept: list[Event] = []
    last: Mapping[str, bool] | None = None
    for event in events:
        if event.kind is not EventKind.VALUATION or not isinstance(event.about, Mapping):
            kept.append(event)
            continue
        before, last = last, event.about
        if changes := {key: now for key, now in last.items() if before and before[key] != now}:
            place = kept[-1].place if kept and kept[-1].thread == event.thread else None
            kept.append(replace(event, about=changes, place=place))
    return kept


def words_of(valuation: Mapping[str, bool], verb: str) -> str:
    return ", ".join(f"{text} {verb} {str(holds).lower()}" for text, holds in valuation.items())


def notes_on(events: Sequence[Event]) -> Iterator[Diagnostic]:
    loop = next((at for at, each in enumerate(events) if each.kind is EventKind.LOOP), None)
    valuations = [(at, e.about) for at, e in enumerate(events) if isinstance(e.about, Mapping)]
    if valuations and valuations[0][1]:
        yield Diagnostic(f"at first, {words_of(valuations[0][1], 'is')}")
    if loop is None:
        if len(valuations) > 1 and valuations[-1][1]:
            yield Diagnostic(f"at the end, {words_of(valuations[-1][1], 'is')}")
        return
    inside = [each for at, each in valuations if at > loop] or [e for _, e in valuations[-1:]]
    fixed = {k: e for k, e in inside[0].items() if all(o[k] == e for o in inside)} if inside else {}
    repeats = loop + 1 < len(events)
    text = "the run goes round a loop for ever" if repeats else "the run stays in its last state"
    place = next(filter(None, (each.place for each in events[loop:])), None)
    yield Diagnostic(f"{text}; there, {words_of(fixed, 'stays')}" if fixed else text, place)
