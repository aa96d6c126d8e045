"""History monitors that decide whether a serial order excuses an exception or an endless wait.

They are listed from cheapest to most exact: telling more histories apart costs more states.
"""

from collections.abc import Hashable, Iterator
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from jmlcheck.engines.explicit.history_monitor import LAST_LOOK, UNDECIDED, Wait
from jmlcheck.run.plans.scenarios.serial import Call, Node
from jmlcheck.translator.targets.generated.catalog import Catalog
from jmlcheck.translator.targets.generated.protocol import NOT_EXCUSED, Event, Happening

_History = TypeVar("_History", bound=Hashable)


class LenientMonitor:
    """A monitor that excuses everything, for calls that never overlap."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.weigh = catalog.weigh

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
    """A monitor that notes only whether a second thread has called, and then cannot decide."""

    def advance(self, history: int, event: int) -> int:
        happening, thread, _, _ = Event.of(event)
        return UNDECIDED if history and happening is Happening.THROWS else history | (thread > 1)

    def judge_wait(self, history: int) -> Wait:
        return Wait.UNDECIDED if history else Wait.SERIAL


class NumberingMonitor(LenientMonitor, Generic[_History]):
    """The base of monitors that keep histories as values, and give the kernel their numbers."""

    def __init__(self, catalog: Catalog, first: _History) -> None:
        super().__init__(catalog)
        self._histories = [first]
        self._numbers = {first: 0}

    def _number(self, history: _History) -> int:
        if history not in self._numbers:
            self._numbers[history] = len(self._histories)
            self._histories.append(history)
        return self._numbers[history]


_Order = tuple[Node, frozenset[tuple[int, int]]]
"""Where a serial order has come to, and the pending calls in it: each one's thread and result."""


class SerialOrders(NamedTuple):
    """The serial orders that explain the results so far, with each call inside its own span.

    A pending call joins an order only when a return needs it there.
    """

    pending: frozenset[Call]
    orders: frozenset[_Order]

    @staticmethod
    def of(serial: Node) -> "SerialOrders":
        return SerialOrders(frozenset(), frozenset({(serial, frozenset())}))

    def begun(self, thread: int, call: int) -> "SerialOrders":
        return self._replace(pending=self.pending | {(thread, call)})

    def returns(self, thread: int) -> Iterator[tuple[int, _Order]]:
        calls = dict(self.pending)
        return (e for node, taken in self.orders for e in _returns(node, taken, calls, thread))

    def ended(self, thread: int, result: int | None) -> "SerialOrders":
        """With no result, any will do."""
        left = frozenset(each for each in self.pending if each[0] != thread)
        fitting = (order for each, order in self.returns(thread) if result in (None, each))
        return SerialOrders(left, frozenset(fitting))

    def leaves_all_waiting(self) -> bool:
        completed = [node for node, taken in self.orders if not taken]
        return all(any(call in node.waiting for node in completed) for call in self.pending)


class _Spans(NamedTuple):
    exact: SerialOrders
    but_for_exceptions: SerialOrders
    """In these, a call that threw may have any result."""


class RealTimeMonitor(NumberingMonitor[_Spans]):
    """A monitor that accepts serial orders in which each call stays inside its own span."""

    def __init__(self, catalog: Catalog, serial: Node) -> None:
        super().__init__(catalog, _Spans(SerialOrders.of(serial), SerialOrders.of(serial)))
        self._ever = serial.all_results()

    def advance(self, history: int, event: int) -> int:
        exact, loose = self._histories[history]
        happening, thread, number, _ = Event.of(event)
        if happening is Happening.BEGINS:
            return self._number(_Spans(exact.begun(thread, number), loose.begun(thread, number)))
        throws = happening is Happening.THROWS
        if throws and (dict(exact.pending)[thread], number) not in self._ever:
            return NOT_EXCUSED
        exact, loose = exact.ended(thread, number), loose.ended(thread, None if throws else number)
        if loose.orders and not exact.orders:
            return UNDECIDED
        return self._number(_Spans(exact, loose if exact.pending else exact))

    def judge_wait(self, history: int) -> Wait:
        exact = self._histories[history].exact
        if not exact.orders:
            return Wait.UNEXPLAINED
        return Wait.SERIAL if exact.leaves_all_waiting() else Wait.UNDECIDED


def _returns(
    node: Node, taken: frozenset[tuple[int, int]], calls: dict[int, int], thread: int
) -> Iterator[tuple[int, _Order]]:
    """Each result that the thread's call can have, with the order that is left after it."""
    results = dict(taken)
    if thread in results:
        yield results[thread], (node, taken - {(thread, results[thread])})
        return
    for other in calls.keys() - results.keys():
        for result, following in node.results.get((other, calls[other]), {}).items():
            yield from _returns(following, taken | {(other, result)}, calls, thread)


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
