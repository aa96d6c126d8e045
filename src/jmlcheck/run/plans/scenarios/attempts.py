"""Runs the many small searches of a survey, and adds up their findings."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto

from msgspec import Struct, structs

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.base.variants import Variant
from jmlcheck.bir.code import Topic
from jmlcheck.engines.explicit.loader import Loader
from jmlcheck.engines.explicit.search import WHOLE, Request
from jmlcheck.engines.findings import EventKind, Finding, FindingKind, Findings, Limit
from jmlcheck.result import Stats, total
from jmlcheck.run.explain.gaps import GAPS
from jmlcheck.run.explain.violations import refusal_message
from jmlcheck.run.plans.scenarios.leniency import Leniency
from jmlcheck.run.plans.scenarios.sizes import words
from jmlcheck.translator.classes.values import text_of
from jmlcheck.translator.targets.generated.catalog import Catalog
from jmlcheck.translator.targets.generated.excerpts import excerpt_key
from jmlcheck.translator.targets.generated.protocol import Event, Happening, Parameters
from jmlcheck.translator.targets.generated.scenario import MADE
from jmlcheck.translator.targets.generated.settings import spelling

Search = Callable[[str, Parameters, Variant, Request], Findings]

_OF_THE_RUN = (Limit.SECONDS, Limit.STATES, Limit.INTERRUPT)
_UNBUILT = "no object was built, since every attempt threw; --new gives a way"
_NOTHING = Findings(Stats(), (), None, None, (), (), (), frozenset())


class Ending(Enum):
    """How a search ended."""

    PASSED = auto()
    FAILED = auto()
    UNDECIDED = auto()
    """It was refused, or a pass would be inconclusive."""
    TOO_LARGE = auto()


class Outcome(Struct, frozen=True):
    """What a survey needs to know of one search."""

    ending: Ending
    work: int
    why: str = ""
    """The kind of the violation, or what left the search undecided."""
    culprits: tuple[str, ...] = ()
    """The methods that the threads call in the counterexample."""


class CutShortError(Exception):
    """A limit of the run has stopped a search."""

    def __init__(self, limit: Limit) -> None:
        self.limit = limit


class Attempts:
    """The searches so far. None is run twice, so a survey that begins again soon catches up."""

    def __init__(
        self, search: Search, catalog: Catalog, loader: Loader, *, counts_races: bool
    ) -> None:
        """With `counts_races`, a race fails a search. It is reported either way."""
        self._search, self._catalog, self._counts_races = search, catalog, counts_races
        self._leniency = Leniency(catalog, loader)
        self._outcomes: dict[object, Outcome] = {}
        self._has_failure = self._has_race = False
        self.is_at_core = False
        """The searches are those of the core methods."""
        self._rests_on_weak_modes = False
        """The core does, so no pass is conclusive, and nothing is gained by leaving methods out."""
        self.found = _NOTHING
        """Its figures are those since `begin`."""
        self.work = 0
        """Since `begin`, also of the searches that were remembered."""

    def begin(self, request: Request) -> None:
        """The searches from here on share its limits."""
        self._request, self.work, self._began = request, 0, time.monotonic()
        self.found = structs.replace(self.found, stats=Stats())

    def run(
        self, size: Parameters, variant: Variant, work: int | None, marks: Sequence[Diagnostic]
    ) -> Outcome:
        """A pass must reach the marks. Raises CutShortError."""
        key = size, excerpt_key(variant), work
        if key not in self._outcomes:
            found = self._search(words(size), size, variant, self._request_for(size, work))
            has_weak = any(topic is Topic.WEAK_ACCESS for topic, _, _ in found.remarks)
            self._rests_on_weak_modes |= has_weak and self.is_at_core
            doubts = [self._leniency.doubt_about(each, found) for each in found.violations]
            telling = (e for e, doubt in zip(found.violations, doubts, strict=True) if not doubt)
            found = structs.replace(found, violations=tuple(telling))
            outcome = self._outcome_of(found, next(filter(None, doubts), None), marks)
            self._keep(found, words(size), has_passed=outcome.ending is Ending.PASSED)
            is_cut = found.limit in _OF_THE_RUN or work is None
            is_settled = (
                outcome.ending is Ending.FAILED and not self._request.options.all_violations
            )
            if is_settled or not (found.limit and is_cut):
                self._outcomes[key] = outcome
            if found.limit and (found.limit is Limit.INTERRUPT or key not in self._outcomes):
                raise CutShortError(found.limit)
        self.work += self._outcomes[key].work
        return self._outcomes[key]

    def _request_for(self, size: Parameters, work: int | None) -> Request:
        request, spent = self._request, self._spent(Stats())
        limits = request.options
        # A small search is over before it looks at its limits.
        if limits.max_seconds is not None and spent.seconds >= limits.max_seconds:
            raise CutShortError(Limit.SECONDS)
        if limits.max_states is not None and spent.states >= limits.max_states:
            raise CutShortError(Limit.STATES)
        options = replace(
            limits,
            max_seconds=limits.max_seconds and limits.max_seconds - spent.seconds,
            max_states=limits.max_states and limits.max_states - spent.states,
            # Only one worker's count of work repeats.
            workers=limits.workers if work is None else 1,
        )
        return structs.replace(
            request,
            options=options,
            watch=lambda now: request.watch(total([spent, now])),
            # A call that a counterexample does not need would be blamed with the others.
            shrinks=request.shrinks and (size.calls > 1 or not self._has_failure),
            part=WHOLE,
            max_work=request.max_work if work is None else work,
        )

    def _spent(self, more: Stats) -> Stats:
        spent = total([self.found.stats, more])
        return structs.replace(spent, seconds=time.monotonic() - self._began)

    def _outcome_of(
        self, found: Findings, doubt: str | None, marks: Sequence[Diagnostic]
    ) -> Outcome:
        counts_races = self._counts_races and not self._request.options.allow_races
        failures = [each for each in found.violations if each.kind is not FindingKind.RACE]
        failures += (e for e in found.violations if counts_races and not e.is_benign)
        if failures:
            first = failures[0]
            kind = first.claim.kind if first.claim else first.kind.value
            return Outcome(Ending.FAILED, found.work, kind, self._culprits(first))
        if why := doubt or self._doubt(found):
            return Outcome(Ending.UNDECIDED, found.work, why)
        if found.limit:
            return Outcome(Ending.TOO_LARGE, found.work)
        for mark in (each for each in marks if each not in found.reached):
            why = _UNBUILT if mark == MADE else "no earlier call gave it an argument"
            return Outcome(Ending.UNDECIDED, found.work, why)
        return Outcome(Ending.PASSED, found.work)

    def _doubt(self, found: Findings) -> str | None:
        if found.refusal:
            return refusal_message(found.refusal)
        allows_weak = self._request.options.allow_races or self._rests_on_weak_modes
        for topic, _, value in found.remarks:
            if topic is Topic.INCOMPLETE:
                return text_of(value)
            if topic is Topic.WEAK_ACCESS and not allows_weak:
                return "weak access modes, which --allow-races checks as volatile ones"
        return next((GAPS[gap] for gap, _ in found.gaps if not found.limit), None)

    def _culprits(self, finding: Finding) -> tuple[str, ...]:
        history = (each for each in finding.trace if each.kind is EventKind.HISTORY)
        events = [Event.of(each.value) for each in history if isinstance(each.value, int)]
        begun = [e for e in events if e.happening is Happening.BEGINS]
        calls = [e for e in begun if e.call < self._catalog.method_calls()]
        # What fails before the threads start has no other calls to blame.
        own = [each for each in calls if each.thread] or calls
        methods = filter(None, (self._catalog.method_of(each.call) for each in own))
        return tuple(dict.fromkeys(map(spelling, methods)))

    def _keep(self, found: Findings, stage: str, *, has_passed: bool) -> None:
        """Of a search that did not pass, only what failed and what it took for granted."""
        options, before, kept = self._request.options, self.found, []
        for each in found.violations:
            if each.kind is not FindingKind.RACE:
                is_wanted, self._has_failure = not self._has_failure, True
            else:
                is_wanted = each.is_benign or options.allow_races or not self._has_race
                self._has_race |= not each.is_benign
            if is_wanted or options.all_violations:
                kept.append(structs.replace(each, stage=stage))
        topics = (Topic.ASSUMPTION, Topic.BOUND)
        remarks = (e for e in found.remarks if has_passed or (kept and e[0] in topics))
        self.found = structs.replace(
            before,
            stats=self._spent(found.stats),
            violations=(*before.violations, *kept),
            remarks=(*before.remarks, *remarks),
            reached=before.reached | found.reached,
            waits=before.waits + (found.waits if has_passed else ()),
            bounds=before.bounds + (found.bounds if has_passed else ()),
            work=before.work + found.work,
        )
