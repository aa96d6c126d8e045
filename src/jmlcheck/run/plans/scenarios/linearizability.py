"""Checks that the results of atomic calls, and the final state, are those of a serial order."""

from collections.abc import Iterable, Set
from functools import reduce

from jmlcheck.engines.explicit.history_monitor import Wait
from jmlcheck.run.plans.scenarios.monitors import LenientMonitor
from jmlcheck.run.plans.scenarios.serial import Node, serial_orders
from jmlcheck.translator.targets.generated.catalog import Catalog
from jmlcheck.translator.targets.generated.protocol import (
    NOT_EXCUSED,
    NOT_LINEARIZABLE,
    Event,
    Happening,
)


class LinearizabilityMonitor(LenientMonitor):
    """A monitor of atomic calls. It ignores the results, exceptions and waits of other calls."""

    def __init__(self, catalog: Catalog, serial: Node, atomic: Set[str]) -> None:
        super().__init__(catalog)
        self._is_compared = [
            catalog.method_name(e) in atomic for e in range(catalog.method_calls())
        ]
        self.orders = self._orders = serial_orders(serial, self._is_compared)
        self.left_excuses = False
        """It met an exception or a wait that another monitor must decide."""

    def advance(self, history: int, event: int) -> int:
        happening, thread, _, _ = Event.of(event)
        is_compared_exception = False
        if happening is Happening.THROWS:
            is_compared_exception = self._is_compared[self._orders.pending_call(history, thread)]
            self.left_excuses |= not is_compared_exception
        after = self._orders.advance(history, event)
        if self._orders.size(after):
            return after
        return NOT_EXCUSED if is_compared_exception else NOT_LINEARIZABLE

    def judge_wait(self, history: int) -> Wait:
        if self._orders.leaves_all_waiting(history):
            return Wait.SERIAL
        self.left_excuses = True
        return Wait.IGNORED

    def objection_to(self, events: Iterable[int]) -> str | None:
        """The result of the last event, beside what a serial order gives there."""
        *earlier, last = events
        history = reduce(self._orders.advance, earlier, 0)
        _, thread, result, _ = Event.of(last)
        return self._catalog.values.contrast(result, set(self._orders.results(history, thread)))
