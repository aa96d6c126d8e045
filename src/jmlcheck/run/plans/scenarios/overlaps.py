"""Searches again with methods read as `atomic`, if a clause fails only when calls overlap."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from jmlcheck.base.variants import Variant
from jmlcheck.bir.code import Contract, Topic
from jmlcheck.engines.explicit.search import WHOLE, Request
from jmlcheck.engines.findings import Event, EventKind, Finding, FindingKind, Findings
from jmlcheck.run.explain.causes import cause_of, pending_entries
from jmlcheck.run.plans.scenarios.searching import ScenarioSearch
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.targets.generated import protocol
from jmlcheck.translator.targets.generated.protocol import Parameters

READ_AS_ATOMIC = "read as `atomic`"
# Not a precondition: to call a method while that is false is wrong, however calls overlap.
_CLAUSES = frozenset(
    {"postcondition", "signals", "invariant", "constraint", "assignable", "non-null", "undefined"}
)


class _Overlap(NamedTuple):
    """A failure of a clause, and the methods that have been read as atomic since."""

    finding: Finding
    methods: frozenset[str]


class Overlaps:
    """The clauses that failed in overlapping calls. Their methods stay atomic in later stages."""

    def __init__(self, search: ScenarioSearch, linker: Linker) -> None:
        self._search = search
        self._catalog = search.catalog
        self._string = linker.layout.string
        self._overlaps: list[_Overlap] = []

    @contextmanager
    def tentatively(self) -> Iterator[None]:
        known = [*self._overlaps]
        try:
            yield
        finally:
            self._overlaps = known

    def run(self, stage: str, size: Parameters, variant: Variant, request: Request) -> Findings:
        if request.saved_schedule:
            return self._search.replay(request, request.saved_schedule)
        self._search.begin(variant)
        while True:
            inferred = frozenset(name for each in self._overlaps for name in each.methods)
            # Another part might have the run that does harm, and no failure to make it look.
            own = replace(request, part=WHOLE) if inferred else request
            found = self._search.run(size, own, inferred)
            known = inferred | self._catalog.marked_atomic
            new = [
                _Overlap(replace(each, stage=stage), methods)
                for each in (() if request.options.strict_entry else found.violations)
                if not (methods := self._concerned(each)) <= known
            ]
            if not new:
                return self._concluded(found, wants_all=request.options.all_violations)
            self._overlaps += new

    def _concerned(self, finding: Finding) -> frozenset[str]:
        """The methods that the failing thread was in. None, if no overlap can be the cause."""
        if not (finding.claim and finding.claim.kind in _CLAUSES) or _is_serial(finding):
            return frozenset()
        events = finding.trace
        failures = (at for at, each in enumerate(events) if each.kind is EventKind.FAIL)
        failure = max((at for at in failures if events[at].about == finding.claim), default=None)
        if failure is None:
            return frozenset()
        thread, before = events[failure].thread, events[: failure + 1]
        cause = cause_of(events, failure)
        pending = (events[at].about for at in pending_entries(before)[cause.check or failure])
        names = {
            each.name
            for each in pending
            if isinstance(each, Contract) and each.at_rest and not each.constructs
        }
        own = [each for each in before if (each.kind, each.thread) == (EventKind.HISTORY, thread)]
        if not names:
            return frozenset()
        # One of the object's own threads may be at work for any of the calls.
        names |= self._methods_called(own[-1:] or before)
        clause = finding.claim.evaluated_by
        if finding.claim.kind == "postcondition" and clause and cause.interference is None:
            # Nobody got in between, so the call may have returned too early. A query would show it.
            names |= self._catalog.queries_that_read_as(clause.name)
        return frozenset(names)

    def _methods_called(self, events: Sequence[Event]) -> set[str]:
        begun = (each.value for each in events if each.kind is EventKind.HISTORY and each.number)
        calls = (protocol.Event.of(each).number for each in begun if isinstance(each, int))
        return set(filter(None, map(self._catalog.method_name, calls)))

    def _concluded(self, found: Findings, *, wants_all: bool) -> Findings:
        races = [each for each in found.violations if each.kind is FindingKind.RACE]
        failures = [each for each in found.violations if each.kind is not FindingKind.RACE]
        if not failures:
            remarks = [(Topic.ASSUMPTION, None, self._string(_words(e))) for e in self._overlaps]
            return replace(found, remarks=(*found.remarks, *remarks))
        # A path ends at its failure, so one failure leaves all the clauses in doubt.
        doubted = [each.finding for each in self._overlaps] if wants_all else []
        return replace(found, violations=(*map(self._blamed, failures), *doubted, *races))

    def _blamed(self, failure: Finding) -> Finding:
        """The failure itself if it speaks for itself, or else the clause that foretold it."""
        same = (each.finding for each in self._overlaps if each.finding.claim == failure.claim)
        if _is_serial(failure):
            return next(same, failure)
        if failure.kind is FindingKind.DEADLOCK or any(same):
            return failure
        called = self._methods_called(failure.trace)
        related = [each for each in self._overlaps if each.methods & called]
        last = self._methods_called(
            [e for e in failure.trace if e.thread == failure.trace[-1].thread]
        )
        related.sort(key=lambda each: not each.methods & last)
        return replace(related[0].finding, harm=failure) if related else failure


def _is_serial(finding: Finding) -> bool:
    """Whether no other call, and none of the object's own threads, ran beside the failing one."""
    parameters = Parameters(*finding.parameters)  # type: ignore[arg-type]
    if parameters.is_serial and finding.atomic and not parameters.is_concurrent:
        return True
    callers = {each.thread for each in finding.trace if each.kind is EventKind.HISTORY}
    return len(callers) <= 2 and all(each.thread in callers for each in finding.trace)


def _words(overlap: _Overlap) -> str:
    claim, names = overlap.finding.claim, sorted(overlap.methods)
    assert claim
    clause = f"`{claim.clause}`" if claim.clause else "a clause"
    place = claim.clause_place or claim.place
    return (
        f"{' and '.join(names)} {'are' if len(names) > 1 else 'is'} {READ_AS_ATOMIC}, since "
        f"{clause}{f' of line {place.line}' if place else ''} holds only when calls do not overlap"
    )
