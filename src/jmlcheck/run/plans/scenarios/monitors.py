"""History monitors that decide whether a serial order excuses an exception or an endless wait.

They are listed from cheapest to most exact: telling more histories apart costs more states.
"""

from collections.abc import Hashable
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from jmlcheck.engines.explicit.history_monitor import LAST_LOOK, UNDECIDED, SerialOrders, Wait
from jmlcheck.run.plans.scenarios.serial import Call, Node, serial_orders
from jmlcheck.translator.targets.generated.catalog import Catalog
from jmlcheck.translator.targets.generated.protocol import NOT_EXCUSED, Event, Happening

_History = TypeVar("_History", bound=Hashable)


class LenientMonitor:
    """A monitor that excuses everything, for calls that never overlap."""

    is_monotone = True

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.weigh = catalog.weigh
        self.orders: SerialOrders | None = None

    def describe(self, event: int) -> str:
        happening, _, number, _ = Event.of(event)
        is_look = (happening, number) == (Happening.BEGINS, self._catalog.last_look)
        return LAST_LOOK if is_look else self._catalog.describe(event)

    def advance(self, history: int, event: int) -> int:
        return history

    def judge_wait(self, history: int) -> Wait:
        return Wait.SERIAL


class IndifferentMonitor(LenientMonitor):
    """A monitor that decides nothing, for a search that only records what the class does."""

    def judge_wait(self, history: int) -> Wait:
        return Wait.IGNORED


class ForgetfulMonitor(LenientMonitor):
    """A monitor that only counts the pending calls. It knows no serial order."""

    def __init__(self, catalog: Catalog) -> None:
        super().__init__(catalog)
        self._has_overlap = self._has_exception = False

    def advance(self, history: int, event: int) -> int:
        happening, thread, _, _ = Event.of(event)
        self._has_overlap |= happening is Happening.BEGINS and history > 0
        self._has_exception |= happening is Happening.THROWS and thread > 0
        # While no calls overlap, every run is a serial one.
        if self._has_overlap and self._has_exception:
            return UNDECIDED
        return history + (1 if happening is Happening.BEGINS else -1)

    def judge_wait(self, history: int) -> Wait:
        return Wait.UNDECIDED


class OverlapMonitor(ForgetfulMonitor):
    """A monitor that gives up as soon as two calls overlap, or the object starts a thread."""

    def advance(self, history: int, event: int) -> int:
        after = super().advance(history, event)
        return UNDECIDED if self._has_overlap or self._catalog.has_background_threads else after


class HopefulMonitor(LenientMonitor):
    """A monitor that excuses all, as long as a serial order explains each result and wait."""

    def __init__(self, catalog: Catalog, serial: Node) -> None:
        super().__init__(catalog)
        self.orders = self._orders = serial_orders(serial)

    def advance(self, history: int, event: int) -> int:
        after = self._orders.advance(history, event)
        return after if self._orders.size(after) else UNDECIDED

    def judge_wait(self, history: int) -> Wait:
        return Wait.SERIAL if self._orders.leaves_all_waiting(history) else Wait.UNDECIDED


class NumberingMonitor(LenientMonitor, Generic[_History]):
    """The base of monitors that keep histories as values, and give the kernel their numbers."""

    is_monotone = False

    def __init__(self, catalog: Catalog, first: _History) -> None:
        super().__init__(catalog)
        self._histories = [first]
        self._numbers = {first: 0}

    def _number(self, history: _History) -> int:
        if history not in self._numbers:
            self._numbers[history] = len(self._histories)
            self._histories.append(history)
        return self._numbers[history]


class _Spans(NamedTuple):
    exact: int
    but_for_exceptions: int
    """In these serial orders, a call that threw may have any result."""


class RealTimeMonitor(NumberingMonitor[_Spans]):
    """A monitor that accepts serial orders in which each call stays inside its own span."""

    def __init__(self, catalog: Catalog, serial: Node) -> None:
        super().__init__(catalog, _Spans(0, 0))
        self._orders = serial_orders(serial)
        self._ever = serial.all_results()

    def advance(self, history: int, event: int) -> int:
        orders, (exact, loose) = self._orders, self._histories[history]
        happening, thread, number, _ = Event.of(event)
        if happening is not Happening.THROWS:
            loose = orders.advance(loose, event)
        elif (orders.pending_call(exact, thread), number) in self._ever:
            loose = orders.end_anyhow(loose, thread)
        else:
            return NOT_EXCUSED
        exact = orders.advance(exact, event)
        if happening is not Happening.BEGINS and orders.size(loose) and not orders.size(exact):
            return UNDECIDED
        return self._number(_Spans(exact, loose if orders.has_pending(exact) else exact))

    def judge_wait(self, history: int) -> Wait:
        exact = self._histories[history].exact
        if not self._orders.size(exact):
            return Wait.UNEXPLAINED
        return Wait.SERIAL if self._orders.leaves_all_waiting(exact) else Wait.UNDECIDED


class _Completed(NamedTuple):
    thread: int
    call: int
    result: int | None
    """None stands for any."""
    is_excusable: bool = False


class _Transcript(NamedTuple):
    completed: tuple[_Completed, ...] = ()
    """By thread, and then in its order."""
    pending: frozenset[Call] = frozenset()
    objection: int = 0
    """To the first exception that is not yet excused."""


class ProgramOrderMonitor(NumberingMonitor[_Transcript]):
    """A monitor that keeps every call, and accepts any order that keeps each thread's own."""

    def __init__(self, catalog: Catalog, serial: Node) -> None:
        super().__init__(catalog, _Transcript())
        self._serial = serial
        self._ends = cache(self._ends_from)
        self._ever = serial.all_results()

    def advance(self, history: int, event: int) -> int:
        completed, pending, objection = self._histories[history]
        happening, thread, number, _ = happened = Event.of(event)
        if happening is Happening.BEGINS:
            return self._number(_Transcript(completed, pending | {(thread, number)}, objection))
        last = _Completed(thread, dict(pending)[thread], number, happening is Happening.THROWS)
        completed = tuple(sorted([*completed, last], key=lambda each: each.thread))
        if last.is_excusable and (last.call, number) not in self._ever:
            return NOT_EXCUSED
        pending -= {(thread, last.call)}
        is_first = last.is_excusable and not objection
        objection = happened.objection if is_first else objection
        if objection and not pending and not self._excuses_exceptions(completed):
            return NOT_EXCUSED if is_first else objection
        return self._number(_Transcript(completed, pending, objection if pending else 0))

    def judge_wait(self, history: int) -> Wait:
        completed, pending, _ = self._histories[history]
        if not (ends := self._ends(self._serial, completed)):
            return Wait.UNEXPLAINED
        waits = [any(call in node.waiting for node in ends) for call in pending]
        return Wait.SERIAL if all(waits) else Wait.HELD_UP if any(waits) else Wait.NEVER

    def _excuses_exceptions(self, completed: tuple[_Completed, ...]) -> bool:
        if self._ends(self._serial, completed):
            return True
        others = tuple(e._replace(result=None) if e.is_excusable else e for e in completed)
        # No serial order gives a result such as a count of waiters, so then any serial run will do.
        return not self._ends(self._serial, others)

    def _ends_from(self, node: Node, calls: tuple[_Completed, ...]) -> frozenset[Node]:
        """Where the serial orders of these calls come to."""
        if not calls:
            return frozenset({node})
        return frozenset(
            end
            for at, each in enumerate(calls)
            if at == 0 or calls[at - 1].thread != each.thread
            for result, following in node.results.get((each.thread, each.call), {}).items()
            if each.result in (None, result)
            for end in self._ends(following, calls[:at] + calls[at + 1 :])
        )
