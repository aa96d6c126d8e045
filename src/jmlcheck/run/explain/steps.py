"""Groups a trace's events by line, and weighs how much each helps to understand the failure."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby

from msgspec.structs import replace

from jmlcheck.base.diagnostics import Place
from jmlcheck.engines.findings import MAIN_THREAD, Event, EventKind
from jmlcheck.result import Step, Weight
from jmlcheck.run.explain.causes import Cause, SlotKey, slot_key
from jmlcheck.run.explain.narrator import BLOCKED, Narrator, is_told

_ACCESSES = (EventKind.READ, EventKind.WRITE)
_LOCKING = (EventKind.LOCK, EventKind.UNLOCK, EventKind.LOCK_REFUSED)
_ENDINGS = (*BLOCKED, EventKind.ABOUT_TO_READ, EventKind.ABOUT_TO_WRITE)
_BY_KIND = {
    **dict.fromkeys(_ENDINGS, Weight.ESSENTIAL),
    **dict.fromkeys(
        (EventKind.WAIT, EventKind.RESUME, EventKind.WAKE, EventKind.DIVERGE), Weight.RELEVANT
    ),
    **dict.fromkeys(
        (EventKind.CHOOSE, EventKind.LOCK_REFUSED, EventKind.TRANSFORM), Weight.RELEVANT
    ),
    **dict.fromkeys((EventKind.OPERATE, EventKind.SIGNAL, EventKind.VALUATION), Weight.RELEVANT),
    EventKind.NARRATE: Weight.RELEVANT,
    **dict.fromkeys((EventKind.START, EventKind.JOIN, EventKind.PRINT), Weight.CONTEXT),
}


class Weigher:
    """The measure of how much each event of a trace helps to understand the failure."""

    def __init__(self, events: Sequence[Event], cause: Cause) -> None:
        self._events = events
        self._cause = cause
        starts = (at for at, each in enumerate(events) if each.kind is EventKind.START)
        self._first_start = next(starts, len(events))
        users: dict[SlotKey, set[int]] = defaultdict(set)
        written = set()
        for event in events[self._first_start :]:
            if event.kind in _ACCESSES:
                users[slot_key(event)].add(event.thread)
                written |= {slot_key(event)} if event.kind is EventKind.WRITE else set()
            elif event.kind in (*_LOCKING, EventKind.BLOCKED_ON_LOCK):
                users[_lock_key(event)].add(event.thread)
        self._shared = {key for key, threads in users.items() if len(threads) > 1}
        self._contended = self._shared & written
        self._awaited = {_lock_key(each) for each in events if each.kind in BLOCKED}
        loops = (at for at, each in enumerate(events) if each.kind is EventKind.LOOP)
        self.loop = next(loops, len(events))
        """Where the part begins that repeats for ever."""
        self._has_clients = any(each.actor and each.kind is EventKind.HISTORY for each in events)

    def weight(self, at: int) -> Weight:
        is_repeated = at > self.loop and self._events[at].place
        return Weight.RELEVANT if is_repeated else self._weight(at)

    def _weight(self, at: int) -> Weight:
        event, cause = self._events[at], self._cause
        if at in (cause.check, cause.entry, cause.interference):
            return Weight.ESSENTIAL
        if event.kind is EventKind.HISTORY:
            # The scenario says what was called before the threads started.
            is_setup = self._has_clients and event.thread == MAIN_THREAD
            return Weight.NONE if is_setup else Weight.RELEVANT if event.number else Weight.CONTEXT
        is_early = at < self._first_start < len(self._events)
        if event.kind in _ACCESSES:
            key, is_write = slot_key(event), event.kind is EventKind.WRITE
            if is_early:
                return Weight(is_write and key in cause.read and not self._has_clients)
            if key in self._contended or (is_write and key in cause.read):
                return Weight.RELEVANT
            return Weight(is_write or self._is_in_last_turn(at))
        if event.kind in (EventKind.LOCK, EventKind.UNLOCK):
            key = _lock_key(event)
            if key in self._awaited and not is_early:
                return Weight.RELEVANT
            return Weight(key in self._shared and not is_early)
        if event.kind is EventKind.WAKE and event.value is None and not self._awaited:
            return Weight.NONE
        weight = _BY_KIND.get(event.kind, Weight.NONE)
        is_placeless = weight is Weight.ESSENTIAL or event.kind in (
            EventKind.VALUATION,
            EventKind.NARRATE,
        )
        return weight if event.place or is_placeless else Weight.NONE

    def _is_in_last_turn(self, at: int) -> bool:
        return len(self._events) - at < 20 and self._events[at].thread == self._events[-1].thread


def _lock_key(event: Event) -> SlotKey:
    return slot_key(event)[0], -1


def steps_of(
    events: Sequence[Event],
    part: range,
    schedule: Narrator,
    weigher: Weigher,
    source_line: Callable[[Place], str],
) -> list[Step]:
    steps = []
    for run in _runs(events, part):
        weighed = [(events[at], weigher.weight(at)) for at in run if is_told(events[at])]
        is_transition = events[run[0]].kind is EventKind.TRANSITION
        least = Weight.RELEVANT if is_transition else Weight.NONE
        weight = max([*(each for _, each in weighed), least])
        place = next(filter(None, (events[at].place for at in run)), None)
        # A transition's source shows what it reads.
        shown = [pair for pair in weighed if not (is_transition and pair[0].kind is EventKind.READ)]
        gist = [event for event, each in shown if each] or [event for event, _ in weighed]
        steps.append(
            Step(
                schedule.thread(events[run[0]].thread),
                place,
                tuple(schedule.phrase(event) for event, _ in weighed),
                source_line(place) if place else "",
                _gist(gist, schedule),
                weight,
            )
        )
    return [step for _, turn in groupby(steps, key=_thread) for step in _visible([*turn])]


def _runs(events: Sequence[Event], part: range) -> Iterator[list[int]]:
    """A model's transition is one step, and what only sets the model up is none."""
    begun = list(accumulate(each.kind is EventKind.TRANSITION for each in events))
    if any(each.kind is EventKind.TRANSFORM for each in events):
        own = (
            at for at in part if begun[at] and events[at].kind not in (*BLOCKED, EventKind.HOLDS)
        )
        yield from ([*run] for _, run in groupby(own, key=begun.__getitem__))
        yield from ([at] for at in part if events[at].kind in BLOCKED)
    else:
        told = (at for at in part if is_told(events[at]))
        lines = groupby(told, key=lambda at: (events[at].thread, events[at].place))
        yield from ([*run] for _, run in lines)


def _thread(step: Step) -> str:
    return step.thread


def _gist(events: Sequence[Event], schedule: Narrator) -> tuple[str, ...]:
    """What happens inside one method of the library becomes one phrase."""
    return tuple(phrase for phrase, _ in groupby(map(schedule.brief, events)))


def _visible(turn: list[Step]) -> Iterator[Step]:
    """A reader must see where a thread had come to when the next one ran."""
    heaviest = max(reversed(range(len(turn))), key=lambda at: turn[at].weight)
    for at, step in enumerate(turn):
        is_raised = at == heaviest and step.weight is Weight.CONTEXT
        is_raised = is_raised and not step.gist[-1].startswith(("start ", "join "))
        yield replace(step, weight=Weight.RELEVANT) if is_raised else step
