"""Checks that the results of atomic calls, and the final state, are those of a serial order."""

from collections.abc import Iterable, Set

from jmlcheck.engines.explicit.history_monitor import Wait
from jmlcheck.run.plans.scenarios.monitors import NumberingMonitor, SerialOrders
from jmlcheck.run.plans.scenarios.serial import Node
from jmlcheck.translator.targets.generated.catalog import Catalog
from jmlcheck.translator.targets.generated.protocol import (
    NOT_EXCUSED,
    NOT_LINEARIZABLE,
    Event,
    Happening,
)

_LOOKED_AT = SerialOrders(frozenset(), frozenset())


class LinearizabilityMonitor(NumberingMonitor[SerialOrders]):
    """A monitor of atomic calls. It ignores the results, exceptions and waits of other calls."""

    def __init__(self, catalog: Catalog, serial: Node, atomic: Set[str]) -> None:
        super().__init__(catalog, SerialOrders.of(serial))
        self._atomic = atomic
        self.left_excuses = False
        """It met an exception or a wait that another monitor must decide."""

    def advance(self, history: int, event: int) -> int:
        known = self._histories[history]
        happening, thread, number, _ = Event.of(event)
        if happening is Happening.BEGINS:
            return self._number(known.begun(thread, number))
        call = dict(known.pending)[thread]
        name = self._catalog.method_name(call)
        counts = name is None or name in self._atomic
        self.left_excuses |= happening is Happening.THROWS and not counts
        after = known.ended(thread, number if counts else None)
        if not after.orders:
            return NOT_EXCUSED if happening is Happening.THROWS and counts else NOT_LINEARIZABLE
        return self._number(_LOOKED_AT if call == self._catalog.last_look else after)

    def judge_wait(self, history: int) -> Wait:
        if self._histories[history].leaves_all_waiting():
            return Wait.SERIAL
        self.left_excuses = True
        return Wait.IGNORED

    def objection_to(self, events: Iterable[int]) -> str | None:
        """The result of the last event, beside what a serial order gives there."""
        *earlier, last = events
        history = 0
        for event in earlier:
            history = self.advance(history, event)
        _, thread, result, _ = Event.of(last)
        expected = {each for each, _ in self._histories[history].returns(thread)}
        return self._catalog.values.contrast(result, expected)
