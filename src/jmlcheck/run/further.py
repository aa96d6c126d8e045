"""Takes a generated harness that has passed further, while that is cheap.

The allowance is counted in work, so that the answer is the same on every machine. These stages
can find a violation, but a limit in them never makes a pass inconclusive.
"""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace

from jmlcheck.base.diagnostics import Diagnostic, InputError
from jmlcheck.base.options import Scalar
from jmlcheck.base.variants import Focus, Variant
from jmlcheck.bir.code import Topic
from jmlcheck.engines.explicit.search import Request
from jmlcheck.engines.findings import Findings, Limit, OutOfTimeError
from jmlcheck.result import total
from jmlcheck.run.job import INTERRUPTED, Allowance, Job, Watch
from jmlcheck.run.plans.plan import Plan
from jmlcheck.run.plans.scenarios import further
from jmlcheck.run.plans.scenarios.further import Step
from jmlcheck.run.plans.scenarios.missed_code import MissedCode
from jmlcheck.run.plans.scenarios.overlaps import READ_AS_ATOMIC
from jmlcheck.run.plans.scenarios.planning import ONE_CALL, ClassHarness
from jmlcheck.run.totals import TargetTotals
from jmlcheck.translator.classes.hierarchy import OutsideSliceError
from jmlcheck.translator.classes.values import text_of
from jmlcheck.translator.java import JavaSources
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.targets.generated.settings import spelling

WORK = 300_000
"""For a class, less what its usual stages took."""
_LEAST_PART, _PART_OF_A_STEP = 3, 3
_LEAST_FOR_A_STEP = 3_000
_TIMES_FOR_A_USUAL_STAGE = 4
_MOST_SOLVED_METHODS = 4
_UNDECIDED = "a clause fails when calls overlap, and it was too costly to see if that does harm"


def go_further(job: Job, sources: JavaSources, allowance: Allowance, watch: Watch) -> None:
    """For a job that is done. `watch` gets the target's figures."""
    deadline = time.monotonic() + allowance.seconds
    while _is_wanted(job):
        with ExitStack() as linkers:
            try:
                attempt = _Attempt(job, sources, linkers, deadline, allowance.states, watch)
                attempt.run()
            except OutsideSliceError as outside:
                job.progress.missed.append(outside.name)
                continue
            except InputError as error:
                job.totals.bounds.append(f"there were no further stages: {error}")
            else:
                attempt.conclude()
            return


def _is_wanted(job: Job) -> bool:
    """A library's class has its own way to widen, unless its methods are named."""
    totals, options = job.totals, job.harness.options
    has_failed = totals.violations or (totals.races and not options.allow_races)
    if totals.errors or options.modules or (has_failed and not options.all_violations):
        return False
    return totals.methods is None


class _CutShortError(Exception):
    """One of the user's limits has been reached."""


class _Attempt:
    """The further stages of one job, on one slice of the sources."""

    def __init__(
        self,
        job: Job,
        sources: JavaSources,
        linkers: ExitStack,
        deadline: float,
        most_states: float,
        watch: Watch,
    ) -> None:
        self._job, self._sources, self._linkers = job, sources, linkers
        self._deadline, self._most_states, self._watch = deadline, most_states, watch
        self._options = job.harness.options
        self._totals = TargetTotals(job.totals.target, job.totals.expects_jml)
        self._work = max(WORK - job.totals.stats.transitions, WORK // _LEAST_PART)
        self._done: list[Step] = []
        self._given_up: list[Step] = []
        self._remarks: dict[str, None] = {}
        self._has_doubted = False
        self._shared_marks: set[Diagnostic] = set()
        """Those reached in a stage with as many threads as the usual ones, and no long prefix."""
        self._harness = self._harness_for(Variant(Focus.LARGER))
        self._missed = MissedCode(self._harness)

    def run(self) -> None:
        harness = self._harness
        has_missed_code = self._missed.has_branches(self._reached)
        steps = further.steps_of(harness, has_missed_code=has_missed_code)
        try:
            self._take(harness, steps, {})
            if not self._is_settled and (solved := self._solve()):
                self._work = max(self._work, WORK // _LEAST_PART)
                own = self._harness_for(Variant(Focus.SOLVED, solved=solved))
                self._take(own, further.fitting(own, further.SOLVED), solved)
        except (_CutShortError, OutOfTimeError):
            self._job.is_conclusive = False
            self._remarks["the limits of this run ended the further stages"] = None
        except KeyboardInterrupt:
            self._job.is_conclusive = False
            self._job.progress.limit = Limit.INTERRUPT
            self._totals.reasons.append(Diagnostic(INTERRUPTED))

    def conclude(self) -> None:
        totals, own, outline = self._job.totals, self._totals, self._job.progress.outline
        totals.absorb(own, wants_all_races=self._options.wants_all_races)
        totals.stats = total([totals.stats, own.stats])
        if self._is_settled:
            return
        marks = outline.required_marks.items() if outline else ()
        met = {reason for mark, reason in marks if mark in self._shared_marks}
        totals.reasons = [each for each in totals.reasons if each not in met]
        if self._done:
            how_far = further.summary(self._harness, self._done)
            totals.bounds.append(f"further, while that was cheap (threads x calls): {how_far}")
        totals.bounds += (*self._too_costly(), *self._remarks)
        totals.unexercised += self._missed.lines(self._reached)

    @property
    def _reached(self) -> set[Diagnostic]:
        return self._job.totals.reached | self._totals.reached

    @property
    def _is_settled(self) -> bool:
        has_race = self._totals.races and not self._options.allow_races
        return bool(self._totals.violations or has_race) and not self._options.all_violations

    def _link(self) -> Linker:
        linker = self._sources.link(self._job.harness, self._job.progress.missed)
        self._linkers.callback(self._release, linker)
        return linker

    def _release(self, linker: Linker) -> None:
        self._job.progress.asked = {**linker.classes.asked, **self._job.progress.asked}
        self._sources.release(linker)

    def _harness_for(self, variant: Variant) -> ClassHarness:
        name = self._job.harness.class_name
        return ClassHarness(self._link(), name, self._options, variant=variant)

    def _take(
        self, harness: ClassHarness, steps: Sequence[Step], solved: dict[str, list[list[Scalar]]]
    ) -> None:
        plan = harness.plan(())
        for step in steps:
            is_hopeless = any(step.covers(each) for each in self._given_up)
            if self._is_settled or is_hopeless or any(e.covers(step) for e in self._done):
                continue
            variant = Variant(step.focus, step.is_thinned, solved=solved)
            is_done = self._search(harness, plan, step, variant)
            (self._done if is_done else self._given_up).append(step)

    def _search(self, harness: ClassHarness, plan: Plan, step: Step, variant: Variant) -> bool:
        """Says whether it came to its end."""
        work = self._work // _PART_OF_A_STEP
        if step.size == ONE_CALL:  # Single calls find much for their cost.
            work = WORK if step.focus is Focus.WIDE else WORK // _PART_OF_A_STEP
        elif step == (Focus.LARGER, harness.sizes.put_off):
            work = WORK * _TIMES_FOR_A_USUAL_STAGE
        if work < _LEAST_FOR_A_STEP:
            return False
        stage = harness.stage(further.described(harness, step), step.size, variant)
        try:
            found = stage.search(self._request(work))
            if found.limit is Limit.WORK and self._is_first_doubt(found):
                found = stage.search(self._request(WORK))
                if found.limit is Limit.WORK and not found.violations:
                    self._remarks[f"{_UNDECIDED}: {stage.scenarios}"] = None
        except InputError as error:
            self._remarks[f"not searched: {stage.scenarios}, since {error}"] = None
            return False
        self._work -= found.work
        self._totals.stats = total([self._totals.stats, found.stats])
        own = TargetTotals(self._totals.target, self._totals.expects_jml)
        own.add(found, plan, stage, self._options, self._sources.text_of)
        obstacles, own.errors, own.reasons = [*own.errors, *own.reasons], [], []
        if obstacles and not found.limit and not found.violations:
            place = f" ({obstacles[0].place})" if obstacles[0].place else ""
            self._remarks[f"a further stage was left out: {obstacles[0].message}{place}"] = None
        if found.limit or obstacles:
            own.assumptions, own.excused, own.bounds = [], [], []
        elif step.focus is not Focus.REPEATED:
            is_stateless = harness.scenario.calls.is_stateless
            if is_stateless or step.size.threads >= min(harness.sizes.threads, 2):
                self._shared_marks |= found.reached
        self._totals.absorb(own, wants_all_races=self._options.wants_all_races)
        if self._is_settled:
            self._totals.bounds.insert(0, stage.scenarios)
        else:
            _heed_limit(found)
        return not (found.limit or obstacles or self._is_settled)

    def _is_first_doubt(self, found: Findings) -> bool:
        """Whether a clause has failed in an overlap, as none did before. That is worth more."""
        said = (each.message for each in (*self._job.totals.assumptions, *self._totals.assumptions))
        if self._has_doubted or any(READ_AS_ATOMIC in each for each in said):
            return False
        texts = (
            text_of(value) or "" for topic, _, value in found.remarks if topic is Topic.ASSUMPTION
        )
        self._has_doubted = not found.violations and any(READ_AS_ATOMIC in each for each in texts)
        return self._has_doubted

    def _request(self, work: int) -> Request:
        seconds = self._deadline - time.monotonic()
        states = self._most_states - self._totals.stats.states
        if min(seconds, states) <= 0:
            raise _CutShortError
        # Workers would make the count of the work depend on the machine.
        options = replace(
            self._options,
            max_seconds=None if seconds == math.inf else seconds,
            max_states=None if states == math.inf else int(states),
            workers=1,
        )
        before = total([self._job.totals.stats, self._totals.stats])
        return Request(options, lambda now: self._watch(total([before, now])), max_work=work)

    def _solve(self) -> dict[str, list[list[Scalar]]]:
        """For the methods with a branch that an argument decides, and that no client has taken."""
        calls, reached = self._harness.scenario.calls, self._job.totals.reached | self._shared_marks
        wanted = [
            each
            for each in (*calls.operations, *calls.makers)
            if each.focus is Focus.BASIC and self._missed.needs_values(each, reached)
        ]
        if not wanted or self._job.harness.solves_pools:
            return {}
        # Imported here, since z3 is slow to.
        from jmlcheck.run.plans.scenarios.solving import values_for_branches

        solved = {}
        for each in wanted[:_MOST_SOLVED_METHODS]:
            values = values_for_branches(self._link(), each, self._deadline)
            if any(values):
                solved[spelling(each.method)] = values
        return solved

    def _too_costly(self) -> Iterator[str]:
        missed = {e.focus for e in self._given_up} - {e.focus for e in self._done}
        subjects = [further.subject_of(self._harness, each) for each in Focus if each in missed]
        if subjects := [*filter(None, subjects)]:
            yield f"not cheap enough to try: {'; '.join(subjects)}"


def _heed_limit(found: Findings) -> None:
    if found.limit is Limit.INTERRUPT:
        raise KeyboardInterrupt
    if found.limit in (Limit.SECONDS, Limit.STATES):
        raise _CutShortError
