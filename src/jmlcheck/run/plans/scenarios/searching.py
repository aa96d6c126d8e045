"""Searches the scenarios of one size, with the cheapest monitor that can decide them."""

from collections.abc import Callable, Set
from contextlib import suppress
from dataclasses import replace
from functools import partial

from msgspec import structs

from jmlcheck.base.options import Technique
from jmlcheck.base.variants import BASIC, Focus, Variant
from jmlcheck.bir.code import Topic
from jmlcheck.engines.explicit.history_monitor import HistoryMonitor
from jmlcheck.engines.explicit.loader import Loader
from jmlcheck.engines.explicit.saved_schedule import SavedSchedule
from jmlcheck.engines.explicit.search import Client, Request, search_loaded, techniques_left_out
from jmlcheck.engines.findings import EventKind, Finding, FindingKind, Findings, Limit
from jmlcheck.result import Stats, total
from jmlcheck.run.plans.scenarios.linearizability import LinearizabilityMonitor
from jmlcheck.run.plans.scenarios.monitors import (
    ForgetfulMonitor,
    HopefulMonitor,
    IndifferentMonitor,
    LenientMonitor,
    OverlapMonitor,
    ProgramOrderMonitor,
    RealTimeMonitor,
)
from jmlcheck.run.plans.scenarios.serial import Node, automaton
from jmlcheck.translator.contracts.methods import stub_marks
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.targets.generated.protocol import Numbering, Parameters
from jmlcheck.translator.targets.generated.scenario import Scenario

_WORK_OF_A_SEARCH = 500
_JUDGED = ("linearizability", "exception")
_RESTLESS = (
    "a thread that the object started never blocks, sleeps or yields, so atomic methods have no "
    "serial run to be compared with"
)


class _TooFewNumbersError(Exception):
    """The searches of this size must begin again, since more clients need a number."""


class ScenarioSearch:
    """The searches of one generated harness: its serial runs, and the concurrent ones."""

    def __init__(self, scenario: Scenario, linker: Linker) -> None:
        self.catalog = scenario.catalog
        self.loader = Loader(scenario.program)
        self._linker = linker
        self._needs_serial = False
        """Smaller scenarios have shown that exceptions or waits need a serial order."""
        # An anonymous client must have a call to choose, since it cannot choose to stop.
        may_be_anonymous = self.catalog.method_calls() > 0 and not self.catalog.has_groups
        self._numbering = Numbering.NONE if may_be_anonymous else Numbering.ALL
        self._atomic: frozenset[str] = frozenset()
        self._spent, self._work = Stats(), 0
        self._variant = BASIC

    def begin(self, variant: Variant = BASIC) -> None:
        """The searches from here on are of that variant, and share one request's limits."""
        self._spent, self._work, self._variant = Stats(), 0, variant

    def run(self, size: Parameters, request: Request, inferred: Set[str]) -> Findings:
        """`inferred` names the methods that are atomic besides those that are marked so."""
        self._atomic = self.catalog.marked_atomic | inferred
        search = self._compared if self._atomic else self._excused
        if Technique.ANONYMOUS_CLIENTS in techniques_left_out(request, self.loader):
            self._numbering = Numbering.ALL
        while True:
            with suppress(_TooFewNumbersError):
                return self._finished(search(size._replace(is_concurrent=True), request))

    def replay(self, request: Request, saved_schedule: SavedSchedule) -> Findings:
        self.begin(saved_schedule.variant)
        self._numbering = Numbering.ALL
        saved = Parameters(*saved_schedule.parameters)  # type: ignore[arg-type]
        if saved.is_judged and not saved.is_serial:
            self._needs_serial = True
            size = Parameters(saved.threads, saved.calls, saved.prefix)
            return self.run(size, request, frozenset(saved_schedule.atomic))
        self._atomic = self.catalog.marked_atomic | frozenset(saved_schedule.atomic)
        looks = bool(saved.is_serial and not saved.is_concurrent and self._atomic)
        monitor = IndifferentMonitor if saved.is_serial else LenientMonitor
        return self._finished(self._search(monitor(self.catalog), saved, request, looks=looks))

    def _compared(self, size: Parameters, request: Request) -> Findings:
        """Checks the clauses of atomic methods on serial runs, and compares the others."""
        if found := self._in_one_step_each(size, request):
            return found
        monitors: list[LinearizabilityMonitor] = []

        def judged(serial: Node) -> Findings | None:
            look = (0, self.catalog.last_look)
            ends = (e for node in serial.all_nodes() for e in node.results.items() if e[0] != look)
            if any(not e.results for _, results in ends for e in results.values()):
                return None
            monitors.append(monitor := LinearizabilityMonitor(self.catalog, serial, self._atomic))
            found = self._search(monitor, size._replace(is_judged=True), request, looks=True)
            if not self.catalog.kept <= self._atomic:
                self._allow_other_results()
            return structs.replace(
                found, violations=tuple(_contrasted(e, monitor) for e in found.violations)
            )

        serial = size._replace(is_concurrent=False)
        found = self._measured(serial, request, judged, looks=True)
        if self._may_be_contention(found):
            # A call may say that it lost to another, if its clauses allow for that.
            contended = self._measured(serial, request, judged, looks=True, is_contended=True)
            found = found if _failures(contended) or contended.refusal else contended
        # Where overlapping calls are compared, nothing befalls them.
        has_mishaps = self._variant.focus is Focus.CLIENTS and size.threads > 1
        is_decided = monitors and not (monitors[-1].left_excuses or has_mishaps)
        if is_decided or _is_over(found, request):
            return found
        return _joined(found, self._excused(size, request))

    def _in_one_step_each(self, size: Parameters, request: Request) -> Findings | None:
        """If no call needs a second transition, every run is serial, and nothing is compared.

        Gives None if one does, or if anything fails.
        """
        if Technique.ONE_STEP_CALLS in techniques_left_out(request, self.loader):
            return None
        quiet = structs.replace(
            request, shrinks=False, options=replace(request.options, all_violations=False)
        )
        found = self._search(OverlapMonitor(self.catalog), size, quiet)
        if found.limit is Limit.JUDGE or self.catalog.has_background_threads:
            return None
        if not (found.violations or _is_over(found, quiet)):
            serial = size._replace(is_serial=True, is_concurrent=False)
            monitor = IndifferentMonitor(self.catalog)
            found = _joined(found, self._search(monitor, serial, quiet, looks=True))
        return None if found.violations else structs.replace(found, preemptions_covered=0)

    def _may_be_contention(self, found: Findings) -> bool:
        """A mark promises more than that."""
        kinds = {each.claim.kind for each in found.violations if each.claim}
        has_attempts = self._linker.contracts.switches.has_attempts
        return has_attempts and "linearizability" in kinds and not self.catalog.marked_atomic

    def _excused(self, size: Parameters, request: Request) -> Findings:
        """Each exception and each endless wait must be one that a serial order has too."""
        if size.threads == 1:
            return self._search(LenientMonitor(self.catalog), size, request)
        first = None
        if not self._needs_serial:
            first = self._search(ForgetfulMonitor(self.catalog), size, request)
            if first.limit is not Limit.JUDGE:
                return first
            self._needs_serial = True

        def judged(serial: Node) -> Findings:
            parameters = size._replace(is_judged=True)
            found = self._search(HopefulMonitor(self.catalog, serial), parameters, request)
            if found.limit is not Limit.JUDGE:
                return found
            self._allow_other_results()
            again = self._search(RealTimeMonitor(self.catalog, serial), parameters, request)
            found = _joined(found, again)
            if found.limit is not Limit.JUDGE:
                return found
            self._need(Numbering.ALL)
            # Transcripts multiply the states, so a failure that needs no prefix is sought first.
            is_large = size.prefix and size.calls > 1 and size.threads * size.calls > 4
            if is_large and not request.saved_schedule:
                monitor = ProgramOrderMonitor(self.catalog, serial)
                again = self._search(monitor, parameters._replace(prefix=0), request)
                if _is_over(again, request):
                    return structs.replace(_joined(found, again), preemptions_covered=0)
            again = self._search(ProgramOrderMonitor(self.catalog, serial), parameters, request)
            return _joined(found, again)

        return _joined(first, self._measured(size, request, judged, looks=False))

    def _need(self, numbering: Numbering) -> None:
        if self._numbering < numbering:
            self._numbering = numbering
            raise _TooFewNumbersError

    def _allow_other_results(self) -> None:
        """A keeper and its serial counterpart give a number back only if both kept nothing."""
        if self._numbering is Numbering.KEEPERS:
            self._need(Numbering.ALL)

    def _measured(
        self,
        size: Parameters,
        request: Request,
        judged: Callable[[Node], Findings | None],
        *,
        looks: bool,
        is_contended: bool = False,
    ) -> Findings:
        """Runs the calls serially, and then `judged`, which gives None if that is no measure."""
        parameters = size._replace(is_serial=True, is_judged=True)
        free, indifferent = (
            structs.replace(request, saved_schedule=None),
            IndifferentMonitor(self.catalog),
        )
        search = partial(
            self._search, indifferent, parameters, looks=looks, is_contended=is_contended
        )
        serial = search(free)
        if _is_over(serial, request):
            return structs.replace(serial, preemptions_covered=0)
        if _failures(serial):
            # The serial runs stop at their violations, so they are no measure for the others.
            together = size._replace(is_concurrent=True)
            return _joined(serial, self._search(indifferent, together, request))
        found = judged(automaton(serial.edges))
        if found is None:
            remark = Topic.INCOMPLETE, None, self._linker.layout.string(_RESTLESS)
            return structs.replace(serial, remarks=(*serial.remarks, remark))
        if not (self.catalog.has_preconditions and any(map(_is_objection, found.violations))):
            return _joined(serial, found)
        # A precondition may have become false after it was assumed. What the code then does is the
        # measure, so it is run past its preconditions, and its failures there are none.
        options = replace(request.options, all_violations=True)
        quiet = structs.replace(free, options=options, shrinks=False)
        wider = search(quiet, is_measure=True)
        if wider.limit:
            return _joined(serial, structs.replace(found, violations=(), limit=wider.limit))
        return _joined(serial, (not wider.refusal and judged(automaton(wider.edges))) or found)

    def _search(
        self,
        monitor: HistoryMonitor,
        parameters: Parameters,
        request: Request,
        *,
        looks: bool = False,
        is_measure: bool = False,
        is_contended: bool = False,
    ) -> Findings:
        """With `looks`, the final state is looked at."""
        limits, spent = request.options, self._spent
        options = replace(
            limits,
            max_seconds=limits.max_seconds and limits.max_seconds - spent.seconds,
            max_states=limits.max_states and max(limits.max_states - spent.states, 0),
        )
        menu = self.catalog.menu_for(self._variant, is_solo=parameters.threads == 1)
        switches = [
            looks,
            self._numbering,
            is_measure,
            is_contended,
            menu,
            *self._linker.contracts.switches.settings(self._atomic),
        ]
        client = Client(
            monitor,
            [*map(int, parameters)],
            [*map(int, switches)],
            without_clauses=[1, self._numbering, 1, 0, menu],
            openness=self.catalog.menus[menu].openness,
            keeps_edges=bool(parameters.is_serial),
            looks=looks,
            is_measure=is_measure,
        )
        own = structs.replace(
            request,
            options=options,
            watch=lambda now: request.watch(total([spent, now])),
            max_work=request.max_work - self._work,
        )
        found = search_loaded(self.loader, own, client)
        self._spent = total([spent, found.stats])
        # The edges of a serial search go through Python.
        self._work += found.work + _WORK_OF_A_SEARCH + len(found.edges) // 2
        if found.limit is Limit.ANONYMITY:
            self._need(Numbering(self._numbering + 1))
        marked = partial(structs.replace, atomic=tuple(sorted(self._atomic)), variant=self._variant)
        return structs.replace(found, violations=tuple(map(marked, found.violations)))

    def _finished(self, found: Findings) -> Findings:
        return self._with_stubs_accounted(
            structs.replace(found, stats=self._spent, work=self._work, edges=())
        )

    def _with_stubs_accounted(self, found: Findings) -> Findings:
        """A stub whose every answer breaks its contract would hide all that follows its calls."""
        marks = [stub_marks(name) for name in self._linker.contracts.stubbed]
        remarks = [
            (
                Topic.INCOMPLETE,
                None,
                self._linker.layout.string(f"{called.message}; give `factories` for its interface"),
            )
            for called, answered in marks
            if called in found.reached and answered not in found.reached and not found.limit
        ]
        own = {mark for pair in marks for mark in pair}
        return structs.replace(
            found, remarks=(*found.remarks, *remarks), reached=found.reached - own
        )


def _failures(found: Findings) -> list[Finding]:
    return [each for each in found.violations if each.kind is not FindingKind.RACE]


def _is_over(found: Findings, request: Request) -> bool:
    is_settled = bool(_failures(found)) and not request.options.all_violations
    return bool(found.limit or found.refusal or is_settled)


def _is_objection(finding: Finding) -> bool:
    """Whether a monitor could be behind it."""
    return finding.claim.kind in _JUDGED if finding.claim else finding.kind is FindingKind.DEADLOCK


def _joined(before: Findings | None, found: Findings) -> Findings:
    if before is None:
        return found
    return structs.replace(
        found,
        violations=before.violations + found.violations,
        gaps=before.gaps + found.gaps,
        remarks=before.remarks + found.remarks,
        waits=before.waits + found.waits,
        reached=before.reached | found.reached,
        notes=before.notes | found.notes,
    )


def _contrasted(finding: Finding, monitor: LinearizabilityMonitor) -> Finding:
    """Its last result also says what a serial order gives."""
    calls = [at for at, each in enumerate(finding.trace) if each.kind is EventKind.HISTORY]
    words = [word for at in calls if isinstance(word := finding.trace[at].value, int)]
    is_unexplained = finding.claim and finding.claim.kind == "linearizability"
    if not (contrast := monitor.objection_to(words) if is_unexplained else None):
        return finding
    trace, last = [*finding.trace], finding.trace[calls[-1]]
    trace[calls[-1]] = structs.replace(
        last, about=f"{str(last.about).partition(' ')[0]} {contrast}"
    )
    return structs.replace(finding, trace=tuple(trace))
