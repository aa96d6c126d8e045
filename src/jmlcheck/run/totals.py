"""Adds up the findings of one target's searches."""

from collections.abc import Callable
from dataclasses import replace

from msgspec import Struct, field

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.base.options import Options
from jmlcheck.bir.code import Topic
from jmlcheck.engines.findings import EventKind, Finding, FindingKind, Findings
from jmlcheck.result import Stats, Target, Violation
from jmlcheck.result.examples import Example
from jmlcheck.result.methods import MethodTable
from jmlcheck.run.explain.gaps import GAPS
from jmlcheck.run.explain.refusals import way_past
from jmlcheck.run.explain.violations import explain, refusal_message
from jmlcheck.run.plans.plan import Plan, Stage
from jmlcheck.translator.classes.values import text_of

Sameness = tuple[str, Place | None, tuple[frozenset[Place], str | None] | None]
"""A violation's kind and place, and perhaps its sites and clause. One of each is reported."""
_WAITS = {
    True: "a call waits here for ever, but a further call could let it return",
    False: "a call waits here for ever, and not all was tried that could let it return",
}


class TargetTotals(Struct):
    """The findings of all searches of one target. They can be stored without the program."""

    target: Target
    expects_jml: bool
    violations: dict[Sameness, Violation] = field(default_factory=dict)
    races: dict[Sameness, Violation] = field(default_factory=dict)
    benign_races: dict[Sameness, Violation] = field(default_factory=dict)
    errors: list[Diagnostic] = field(default_factory=list)
    reasons: list[Diagnostic] = field(default_factory=list)
    assumptions: list[Diagnostic] = field(default_factory=list)
    excused: list[Diagnostic] = field(default_factory=list)
    bounds: list[str] = field(default_factory=list)
    unexercised: list[Diagnostic] = field(default_factory=list)
    """Parts of temporal properties, and lines that a symbolic run did not reach."""
    covered: list[str] = field(default_factory=list)
    reached: set[Diagnostic] = field(default_factory=set)
    shared: set[str] = field(default_factory=set)
    """As `Findings.shared`."""
    output: list[str] = field(default_factory=list)
    stats: Stats = field(default_factory=Stats)
    is_reused: bool = False
    examples: tuple[Example, ...] = ()
    methods: MethodTable | None = None

    def add(
        self,
        found: Findings,
        plan: Plan,
        stage: Stage,
        options: Options,
        source_text: Callable[[str], str],
    ) -> None:
        """Adds all findings but the figures, output and limit, which a second attempt replaces."""
        for finding in found.violations:
            violation = explain(finding, source_text, stage.scenarios)
            violation = (
                _with_caller(violation, finding.caller) if options.has_baseline else violation
            )
            advice = filter(None, [None if finding.is_benign else plan.advice.get(violation.kind)])
            violation = replace(
                violation, notes=(*violation.notes, *advice), target=self.target.name
            )
            if plan.opening and _needs_sharing(finding):
                violation = replace(violation, opening=plan.opening)
            races = self.benign_races if finding.is_benign else self.races
            table = races if finding.kind is FindingKind.RACE else self.violations
            # A known violation must not stand in for another at the same place.
            is_told_apart = options.has_baseline or violation.kind == "temporal"
            sites = violation.sites.union(filter(None, [violation.caller]))
            detail = (sites, violation.clause) if is_told_apart else None
            table.setdefault((violation.kind, violation.place, detail), violation)
        if found.refusal:
            message = refusal_message(found.refusal) + way_past(found.refusal)
            self.errors.append(Diagnostic(message, found.refusal.place))
        self.reasons += (Diagnostic(GAPS[gap], place) for gap, place in found.gaps)
        if plan.table:
            self.methods = plan.table()
            self.bounds.clear()  # A survey tells of its earlier attempts too.
        self.bounds += found.bounds
        for topic, place, value in found.remarks:
            if topic is Topic.ASSUMPTION:
                self.assumptions.append(Diagnostic(text_of(value) or ""))
            elif topic is Topic.BOUND:
                self.bounds.append(text_of(value) or "")
            elif topic is Topic.EXCUSED:
                self.excused.append(Diagnostic(text_of(value) or ""))
            elif topic is Topic.UNEXERCISED:
                self.unexercised.append(Diagnostic(text_of(value) or "", place))
            elif topic is Topic.INCOMPLETE:
                self.reasons.append(Diagnostic(text_of(value) or "", place))
            else:
                text = f"{text_of(value)} is weaker than the volatile access that it was checked as"
                is_accepted = options.allow_races or topic is Topic.ACCEPTED_ACCESS
                listed = self.assumptions if is_accepted else self.reasons
                listed.append(Diagnostic(text, place))
        self.excused += (Diagnostic(_WAITS[can_end], place) for place, can_end in found.waits)
        self.reached |= found.reached
        self.shared |= found.shared
        self.examples = found.examples

    def absorb(self, other: "TargetTotals", *, wants_all_races: bool) -> None:
        """Adds what another part of the same target found."""
        for key, violation in other.violations.items():
            self.violations.setdefault(key, violation)
        for key, race in other.races.items() if wants_all_races or not self.races else ():
            self.races.setdefault(key, race)
        self.benign_races = other.benign_races | self.benign_races
        self.errors += other.errors
        self.reasons += other.reasons
        self.assumptions += other.assumptions
        self.excused += other.excused
        self.bounds += () if self.methods else other.bounds
        self.methods = self.methods or other.methods
        self.unexercised += other.unexercised
        self.reached |= other.reached
        self.output += other.output


def _needs_sharing(finding: Finding) -> bool:
    callers = {each.thread for each in finding.trace if each.kind is EventKind.HISTORY}
    is_race = finding.kind is FindingKind.RACE
    return is_race or (len(callers) > 2 and not finding.fails_serially)


def _with_caller(violation: Violation, caller: Place | None) -> Violation:
    is_news = caller not in (None, *(note.place for note in violation.notes))
    notes = [Diagnostic("it is called from here", caller)] if is_news else []
    return replace(violation, caller=caller, notes=(*violation.notes, *notes))
