"""Takes one target through the stages of its plan, as far as each allowance goes."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from jmlcheck.base.diagnostics import Diagnostic, InputError
from jmlcheck.engines.explicit.machine import default_memory_limit
from jmlcheck.engines.explicit.search import WHOLE, Part, Request
from jmlcheck.engines.findings import Findings, Limit, OutOfTimeError
from jmlcheck.result import Stats, total
from jmlcheck.run.explain.growth import cause_of_limit
from jmlcheck.run.plans.plan import Plan
from jmlcheck.run.plans.planner import Planner
from jmlcheck.run.plans.warm import WarmLinker
from jmlcheck.run.progress import Outline, Progress
from jmlcheck.run.totals import TargetTotals
from jmlcheck.translator.classes.hierarchy import OutsideSliceError
from jmlcheck.translator.classes.values import text_of
from jmlcheck.translator.inputs import Sources
from jmlcheck.translator.targets.finder import Harness

STATES_AFTER_A_RACE = 1_000_000
INTERRUPTED = "the check was interrupted"

Watch = Callable[[Stats], None]


class Allowance(NamedTuple):
    """The seconds and states that a job may spend. Either may be infinite."""

    seconds: float
    states: float


class Job:
    """The check of one target, which can be advanced in several turns."""

    def __init__(
        self,
        harness: Harness,
        sources: Sources,
        *,
        shrinks: bool = True,
        part: Part = WHOLE,
        warm: WarmLinker | None = None,
    ) -> None:
        self._shrinks, self._part = shrinks, part
        self.harness = harness
        self._sources, self._warm = sources, warm
        self._options = harness.options
        self.is_done = False
        self.is_conclusive = False
        """The target was searched in this run, and no limit cut the search short."""
        self.wasted = Allowance(0, 0)
        """The seconds or states, whichever ran out, that the last unfinished search spent."""
        self.spent_states = 0
        """Includes the states of searches that had to be repeated."""
        self._begin([])

    @property
    def totals(self) -> TargetTotals:
        return self.progress.totals

    @property
    def limit(self) -> Limit | None:
        return self.progress.limit

    def _begin(self, missed: list[str]) -> None:
        totals = TargetTotals(self.harness.target, self.harness.expects_jml)
        totals.assumptions += map(Diagnostic, self.harness.assumptions)
        self.progress = Progress(totals, self._options.all_violations, missed=missed)
        self._planner: Planner | None = None
        self._finished_stats = Stats()
        self._finished_output = 0
        self._states_after_race = 0

    def advance(self, allowance: Allowance, watch: Watch) -> None:
        """`watch` gets the target's figures."""
        self.search(allowance, watch)
        if self.progress.has_stopped:
            self.finish()

    def search(self, allowance: Allowance, watch: Watch) -> None:
        """Like `advance`, but leaves the job unfinished."""
        deadline, most = time.monotonic() + allowance.seconds, self.spent_states + allowance.states
        progress = self.progress
        try:
            plan = self._plan_by(deadline)
            progress.limit = None
            while not (progress.has_stopped or progress.limit):
                if progress.completed == len(plan.stages):
                    progress.has_stopped = True
                else:
                    left = Allowance(deadline - time.monotonic(), most - self.spent_states)
                    self._search_next_stage(plan, left, watch)
            # Also after a turn that was too short, or no test would ever find the linker warm.
            if self._planner and self._planner.hand_on():
                self.release()
        except OutsideSliceError as outside:
            self.release()
            self._begin([*progress.missed, outside.name])
            self.search(Allowance(deadline - time.monotonic(), most - self.spent_states), watch)
        except OutOfTimeError:
            progress.limit, self.wasted = Limit.SECONDS, Allowance(allowance.seconds, 0)
            progress.is_solving = True
        except InputError as error:
            self.progress.totals.errors += error.diagnostics
            progress.has_stopped = True

    def finish(self, why: str | None = None) -> None:
        """`why` says what keeps it from going on."""
        progress = self.progress
        progress.why = progress.why or why
        progress.conclude()
        self.is_done, self.is_conclusive = True, not (progress.why or progress.limit)
        self.release()

    def release(self) -> None:
        if self._planner:
            self.progress.asked = self._planner.asked
            self._planner.close()
        self._planner = None

    def _plan_by(self, deadline: float) -> Plan:
        if self._planner is None:
            if self._warm and not self.progress.missed:
                self.progress.missed = self._warm.missed_by_class(self.harness)
            missed = self.progress.missed
            self._planner = Planner(self.harness, self._sources, missed, warm=self._warm)
        plan = self._planner.plan_by(deadline)
        if self.progress.outline is None:
            self.progress.totals.errors += plan.errors
            self.progress.outline = Outline.of(plan)
        return plan

    def _search_next_stage(self, plan: Plan, left: Allowance, watch: Watch) -> None:
        progress, totals = self.progress, self.progress.totals
        has_race = bool(totals.races) and not self._options.allow_races
        is_bounded = has_race and not (self._options.all_violations or plan.table)
        after_race = STATES_AFTER_A_RACE - self._states_after_race if is_bounded else math.inf
        states = max(min(left.states, after_race), 0)
        limits = replace(
            self._options,
            max_seconds=None if left.seconds == math.inf else max(left.seconds, 0),
            max_states=None if states == math.inf else int(states),
        )
        before = structs.replace(self._finished_stats, seconds=totals.stats.seconds)
        stage = plan.stages[progress.completed]
        found = stage.search(
            Request(limits, lambda now: watch(total([before, now])), self._shrinks, part=self._part)
        )
        self.spent_states += found.stats.states
        totals.stats = total([before, found.stats])
        totals.output[self._finished_output :] = (text_of(e) or "" for e in found.output)
        totals.add(found, plan, stage, self._options, self._sources.text_of)
        progress.limit, progress.has_core = found.limit, plan.has_core()
        progress.preemptions_covered = found.preemptions_covered if found.limit else 0
        progress.cause = cause_of_limit(found, self._options)
        if found.limit is Limit.STATES and after_race <= left.states:
            progress.limit = Limit.RACE
        if not (progress.limit or found.refusal or progress.is_settled):
            progress.completed += 1
            self._finished_stats = totals.stats
            self._finished_output = len(totals.output)
            self._states_after_race += found.stats.states if has_race else 0
        else:
            self._stop(found)

    def _stop(self, found: Findings) -> None:
        progress = self.progress
        if progress.limit is Limit.SECONDS:
            self.wasted = Allowance(found.stats.seconds, 0)
        elif progress.limit is Limit.STATES:
            self.wasted = Allowance(0, found.stats.states)
        elif progress.limit:
            progress.why = self._limit_text(progress.limit)
        # A table of methods goes on after its first violation.
        is_settled = progress.is_settled and not (progress.limit and progress.totals.methods)
        progress.has_stopped = bool(progress.why or found.refusal or is_settled)

    def _limit_text(self, limit: Limit) -> str:
        megabytes = (self._options.max_memory or default_memory_limit()) / 2**20
        return {
            Limit.MEMORY: f"the search reached the memory limit of {megabytes:,.4g} MB",
            Limit.INTERRUPT: INTERRUPTED,
            Limit.RACE: "the search stopped a million states after the first race",
            Limit.ENDLESS_CHECK: "a clause was still running after a billion iterations or calls",
            Limit.THREADS: "the program has more than 4,096 threads",
        }[limit]
