"""Shares a run's time and states among its targets.

A search cannot be resumed, so its work is lost when it is cut short. Hence there are few rounds: a
short one, which finishes the small stages of all targets, and then ones that divide what is left.
"""

import math
import time
from collections.abc import Callable, Sequence

from jmlcheck.base.options import Options
from jmlcheck.engines.findings import Limit
from jmlcheck.result import TargetKind, total
from jmlcheck.run.job import INTERRUPTED, Allowance, Job, Watch
from jmlcheck.run.plans.plan import DEFAULT_SECONDS

_FIRST_ROUND_PART = 0.1
_FIRST_ROUND_SECONDS = 2.0
_LEAST_SECONDS = 0.25
"""A search spends about this long on translating the code that it needs."""
_FIRST_STATES_OF_TEST = 2_000
_SHARES_OF_FIRST_TEST = 8
"""A test's first turn is short in states, not in time: it may have to translate its libraries."""
GROWTH = 2
"""A stage is tried again only with an allowance this many times larger."""


class Budget:
    """The time and states of a run, which it hands out to the jobs in rounds."""

    def __init__(self, jobs: Sequence[Job], options: Options, watch: Watch) -> None:
        self._jobs = jobs
        self._watch = watch
        seconds, states = options.max_seconds, options.max_states
        is_one_program = len(jobs) == 1 and not (jobs[0].harness.is_generated or options.symbolic)
        self._is_default = seconds is None and states is None and not is_one_program
        if seconds is None:
            seconds = DEFAULT_SECONDS if self._is_default else math.inf
        self._limits = Allowance(seconds, math.inf if states is None else states)
        self._deadline = time.monotonic() + seconds
        self._spent_states = 0

    def run(self) -> None:
        """Every job is done afterwards, even after Ctrl-C."""
        try:
            self._run_rounds()
        except KeyboardInterrupt:
            for job in self._pending():
                job.progress.limit = Limit.INTERRUPT
        for job in self._pending():
            limit = job.limit or (Limit.STATES if self.left().seconds > 0 else Limit.SECONDS)
            if limit is Limit.STATES and self._limits.states == math.inf:
                limit = Limit.SECONDS  # There was no time for a second turn.
            job.progress.limit = limit
            job.finish(self._limit_text(limit))

    def spend(self, job: Job, work: Callable[[Allowance, Watch], None]) -> None:
        """Lets a job that is done have what is left."""
        others = total(each.totals.stats for each in self._jobs if each is not job)
        spent = job.totals.stats.states
        work(self.left(), lambda stats: self._watch(total([others, stats])))
        self._spent_states += job.totals.stats.states - spent

    def _run_rounds(self) -> None:
        if len(self._pending()) > 1:
            self._round(_FIRST_ROUND_PART, _FIRST_ROUND_SECONDS)
        while self._round(1, math.inf):
            pass

    def _pending(self) -> list[Job]:
        return [job for job in self._jobs if not job.is_done]

    def left(self) -> Allowance:
        return Allowance(
            self._deadline - time.monotonic(), self._limits.states - self._spent_states
        )

    def _round(self, part: float, most_seconds: float) -> bool:
        """Says whether any job had a turn."""
        pending, has_run = self._pending(), False
        for index, job in enumerate(pending):
            left, sharers = self.left(), len(pending) - index
            if job.limit is None:
                least = Allowance(min(_LEAST_SECONDS, left.seconds / sharers), 1)
                may_run = len(self._jobs) == 1 or min(left) > 0
            else:
                seconds, states = (GROWTH * each for each in job.wasted)
                least = Allowance(max(seconds, _LEAST_SECONDS), max(states, 1))
                may_run = left.seconds >= least.seconds and left.states >= least.states
            if may_run:
                seconds = max(min(left.seconds * part / sharers, most_seconds), least.seconds)
                states = max(left.states * part / sharers, least.states)
                if part < 1 and job.harness.target.kind is TargetKind.TEST:
                    seconds = min(left.seconds * _SHARES_OF_FIRST_TEST / sharers, 2 * most_seconds)
                    states = min(states, _FIRST_STATES_OF_TEST)
                self._give(job, Allowance(min(seconds, left.seconds), min(states, left.states)))
                has_run = True
        return has_run

    def _give(self, job: Job, allowance: Allowance) -> None:
        others = total(each.progress.totals.stats for each in self._jobs if each is not job)
        spent = job.spent_states
        job.advance(allowance, lambda stats: self._watch(total([others, stats])))
        self._spent_states += job.spent_states - spent
        if job.limit is Limit.INTERRUPT:
            raise KeyboardInterrupt

    def _limit_text(self, limit: Limit) -> str:
        if limit is Limit.INTERRUPT:
            return INTERRUPTED
        subject = (
            "the search reached its share of " if len(self._jobs) > 1 else "the search reached "
        )
        if limit is Limit.STATES:
            return f"{subject}the limit of {self._limits.states:,} states"
        if self._is_default:
            return f"{subject}the default limit of {DEFAULT_SECONDS} seconds (see --max-seconds)"
        return f"{subject}the limit of {self._limits.seconds:g} seconds"
