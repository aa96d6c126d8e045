"""Combines the totals of a run's targets into its result."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from msgspec import Struct, field

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.base.options import Options
from jmlcheck.result import (
    Coverage,
    Inputs,
    Result,
    TargetKind,
    TargetResult,
    Verdict,
    Violation,
    total,
)
from jmlcheck.run.totals import Sameness, TargetTotals
from jmlcheck.translator.targets.junit.ends import ENDED, SKIPPED

_T = TypeVar("_T")
_UNEXERCISED = Diagnostic("the sources have JML, but the harness exercised none of it")
_ALL_SKIPPED = Diagnostic("nothing to check for --tests: every test is disabled or skipped")


class Tally(Struct):
    """The parts of a run's result, collected while the run goes on."""

    options: Options
    totals: Sequence[TargetTotals] = ()
    obligations: Sequence[Diagnostic] = ()
    listed: Sequence[Diagnostic] = ()
    """What the run takes for granted or leaves out, whatever its targets do."""
    errors: list[Diagnostic] = field(default_factory=list)
    """Those of no single target, as are the reasons."""
    reasons: list[Diagnostic] = field(default_factory=list)
    notes: Sequence[Diagnostic] = ()
    inputs: Inputs | None = None
    coverage: Coverage | None = None

    def result(self) -> Result:
        totals = self.totals
        reached = {mark for each in totals for mark in each.reached}
        unexercised = tuple(each for each in self.obligations if each not in reached)
        lines = {each.place for each in reached if not each.message}
        missed = [e for each in totals for e in each.unexercised if e.place not in lines]
        everything, totals = totals, [each for each in totals if not _is_skipped(each)]
        targets = [self._of_target(each) for each in totals]
        errors = (*self.errors, *(e for each in totals for e in each.errors))
        errors += (_ALL_SKIPPED,) if everything and not totals else ()
        reasons = (*self.reasons, *(e for each in totals for e in each.reasons))
        races = _first_of_each(each.races for each in totals)
        violations = _first_of_each(each.violations for each in totals)
        benign = _first_of_each(each.benign_races for each in totals)
        violations += () if self.options.allow_races else races
        is_idle = 0 < len(unexercised) == len(self.obligations)
        is_failed = violations and not self.options.has_baseline
        if is_idle and not (is_failed or errors or reasons):
            for index, each in enumerate(totals):
                if each.expects_jml:
                    reasons = (_UNEXERCISED,)
                    targets[index] = replace(
                        targets[index], verdict=Verdict.INCONCLUSIVE, reasons=reasons
                    )
        assumed = (*map(Diagnostic, _assumed(self.options, bool(benign))), *self.listed)
        return Result(
            verdict=_verdict(violations, errors, reasons),
            violations=violations,
            errors=_distinct(errors),
            reasons=_distinct(reasons),
            harnesses=tuple(e.target.name for e in totals if e.target.kind is TargetKind.MAIN),
            bounds=_distinct(self._bounds()),
            assumptions=_distinct(
                [*assumed, *(e for each in everything for e in each.assumptions)]
            ),
            excused=_distinct(e for each in totals for e in each.excused),
            allowed_races=(*races, *benign) if self.options.allow_races else benign,
            unexercised=_distinct([*unexercised, *missed]),
            output=tuple(piece for each in totals for piece in each.output),
            stats=total(each.stats for each in totals),
            targets=tuple(targets),
            coverage=self.coverage,
            inputs=self.inputs,
            notes=tuple(self.notes),
            preemptions=self.options.preemptions,
        )

    def _of_target(self, totals: TargetTotals) -> TargetResult:
        races = () if self.options.allow_races else totals.races.values()
        violations = (*totals.violations.values(), *races)
        return TargetResult(
            target=totals.target,
            verdict=_verdict(violations, totals.errors, totals.reasons),
            violations=violations,
            errors=_distinct(totals.errors),
            reasons=_distinct(totals.reasons),
            covered=tuple(totals.covered),
            is_reused=totals.is_reused,
            stats=totals.stats,
            examples=totals.examples,
            methods=totals.methods,
        )

    def _bounds(self) -> Iterator[str]:
        """Among several targets, a bound that only some classes have names them."""
        holders: dict[str, list[str]] = {}
        for each in self.totals:
            for bound in _distinct(each.bounds):
                names = holders.setdefault(bound, [])
                if each.target.kind is TargetKind.CLASS:
                    names.append(each.target.name)
        for bound, names in holders.items():
            is_partial = 0 < len(names) < len(self.totals)
            yield f"{bound} (for {', '.join(names)})" if is_partial else bound
        if (most := self.options.preemptions) is not None:
            yield f"a schedule has at most {most} pre-emption{'' if most == 1 else 's'}"
        is_of_a_model = any(each.target.kind is TargetKind.MODEL for each in self.totals)
        if not (is_of_a_model or self.options.symbolic):
            yield "a thread's stack overflows at 16,384 frames"


def _is_skipped(totals: TargetTotals) -> bool:
    """Whether a condition disables the test on every path. Its assumptions say so."""
    has_run = ENDED in totals.reached or totals.violations or totals.races or totals.errors
    # The one reason is that no path reaches the test's end.
    return (
        SKIPPED in totals.reached
        and bool(totals.covered)
        and not has_run
        and len(totals.reasons) == 1
    )


def _verdict(
    violations: Sequence[Violation], errors: Sequence[Diagnostic], reasons: Sequence[Diagnostic]
) -> Verdict:
    if violations:
        return Verdict.VIOLATED
    if errors:
        return Verdict.ERROR
    return Verdict.INCONCLUSIVE if reasons else Verdict.VERIFIED


def _distinct(items: Iterable[_T]) -> tuple[_T, ...]:
    return tuple(dict.fromkeys(items))


def _first_of_each(tables: Iterable[dict[Sameness, Violation]]) -> tuple[Violation, ...]:
    found: dict[object, Violation] = {}
    for table in tables:
        for key, violation in table.items():
            # With no place, nothing says that two targets fail in the same way.
            found.setdefault(key if violation.place else (key, violation.target), violation)
    return tuple(found.values())


def _assumed(options: Options, has_benign_races: bool) -> Iterable[str]:
    if options.allow_races or has_benign_races:
        yield "memory is sequentially consistent even where there are races"
    if not options.spurious_wakeups:
        yield "there are no spurious wake-ups"
    if options.fixed_environment:
        yield "the clock never jumps, and each wide random draw has one fixed value"
    if options.strict_entry:
        yield "a call's entry is never redone"
    if options.nullable_by_default:
        yield "references may be null unless they are marked non_null"
