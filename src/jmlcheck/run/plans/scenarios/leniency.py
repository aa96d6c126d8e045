"""Tells the runs that no serial order explains, and that a library seldom promises to rule out."""

from collections.abc import Iterator

from jmlcheck.bir.code import Topic
from jmlcheck.bir.ops import WaitResult
from jmlcheck.engines.explicit.loader import Loader
from jmlcheck.engines.findings import Event, EventKind, Finding, Findings
from jmlcheck.translator.classes.values import text_of
from jmlcheck.translator.targets.generated import protocol
from jmlcheck.translator.targets.generated.catalog import Catalog
from jmlcheck.translator.targets.generated.roles import is_attempt

_CLOCK = "the clock "
"""The runtime's bounds for a program that reads the clock begin like this."""
_TIME = "what it does depends on the time that passes during calls"
_CONTENTION = "it gives up when another call is in its way, as it never does in a serial order"


class Leniency:
    """The judge of whether a counterexample says anything against a library's class."""

    def __init__(self, catalog: Catalog, loader: Loader) -> None:
        self._catalog, self._loader = catalog, loader

    def doubt_about(self, finding: Finding, found: Findings) -> str | None:
        """Such a run is no violation, and its methods do not pass either."""
        if not (finding.claim and finding.claim.kind == "linearizability"):
            return None
        bounds = (text_of(text) or "" for topic, _, text in found.remarks if topic is Topic.BOUND)
        if any(each.startswith(_CLOCK) for each in bounds) and self._waits_for_time():
            return _TIME
        for event, pending in _with_pending_calls(finding):
            is_late = (event.kind, event.number) == (EventKind.RESUME, WaitResult.TIMED_OUT)
            if (is_late or event.kind is EventKind.LOCK_REFUSED) and event.thread in pending:
                method = self._catalog.method_of(pending[event.thread])
                if method and is_attempt(method):
                    return _CONTENTION
        return None

    def _waits_for_time(self) -> bool:
        """A serial run ends each sleep, and lets each timer fire, before the next call begins."""
        functions = self._loader.functions.items.values()
        sleeps = any(each.name.startswith("java.lang.Thread.sleep(") for each in functions)
        return sleeps or self._catalog.has_background_threads


def _with_pending_calls(finding: Finding) -> Iterator[tuple[Event, dict[int, int]]]:
    """Each event, with the call that each thread is in."""
    pending: dict[int, int] = {}
    for event in finding.trace:
        if event.kind is EventKind.HISTORY and isinstance(event.value, int):
            pending.pop(event.thread, None)
            if event.number:
                pending[event.thread] = protocol.Event.of(event.value).call
        yield event, pending
