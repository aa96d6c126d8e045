"""Reads the kernel's counterexamples."""

from typing import Any

from jmlcheck.bir.properties import Proposition
from jmlcheck.engines.explicit.loader import Loader
from jmlcheck.engines.findings import (
    Activation,
    Actor,
    Event,
    EventKind,
    Finding,
    FindingKind,
    RawSnapshot,
)


def finding_of(loader: Loader, raw: tuple[Any, ...], parameters: tuple[int, ...]) -> Finding:
    kind, claim, site, trace, preemptions, is_smallest, fails_serially, is_benign = raw
    broken = loader.claims.items.get(claim)
    return Finding(
        FindingKind(kind),
        broken,
        (broken and broken.place) or loader.place(site),
        tuple(event_of(loader, each) for each in trace),
        preemptions,
        is_smallest,
        fails_serially,
        parameters,
        is_benign=is_benign,
        caller=loader.place(site) if broken and broken.is_of_caller else None,
    )


def event_of(loader: Loader, raw: tuple[Any, ...]) -> Event:
    name, thread, actor, through, site, number, subject, value, snapshot = raw
    kind = EventKind(name)
    about: Any = None
    properties = loader.program.properties
    if kind is EventKind.FAIL:
        about = loader.claims.items[number]
    elif kind is EventKind.HISTORY and loader.history_monitor:
        about = loader.history_monitor.describe(value)
    elif kind is EventKind.TRANSFORM:
        about = loader.transformations.items[number]
    elif kind is EventKind.OPERATE:
        about = loader.operations.items[number].name
    elif kind is EventKind.SIGNAL and properties:
        about = properties.signals[number]
    elif kind is EventKind.VALUATION and properties:
        bits = enumerate(properties.bits)
        about = {e.text: bool(number >> at & 1) for at, e in bits if isinstance(e, Proposition)}
    elif kind is EventKind.SHOW:
        about = loader.shown.items[number]
    elif kind in (EventKind.CALL, EventKind.REDO, EventKind.EXIT):
        about = loader.contracts.items[number]
    return Event(
        kind,
        thread,
        loader.place(number if kind is EventKind.CALLED_FROM else site),
        number,
        loader.value(subject),
        loader.value(value),
        about,
        actor,
        loader.functions.items.get(through),
        raw_snapshot_of(loader, snapshot) if snapshot else None,
    )


def raw_snapshot_of(loader: Loader, snapshot: tuple[Any, ...]) -> RawSnapshot:
    threads, objects, is_partial = snapshot
    return RawSnapshot(
        [_actor(loader, each) for each in threads],
        [(loader.copy(each), size) for each, size in objects],
        is_partial,
    )


def _actor(loader: Loader, raw: tuple[Any, ...]) -> Actor:
    thread, has_ended, why, awaited, locks, frames = raw
    return Actor(
        loader.value(thread),
        has_ended,
        EventKind(why) if why else None,
        loader.value(awaited),
        [*map(loader.value, locks)],
        [
            Activation(
                loader.functions.items[function],
                loader.place(site),
                index,
                {register: loader.value(value) for register, value in locals_},
            )
            for function, site, index, locals_ in frames
        ],
    )
