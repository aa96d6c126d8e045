"""Shares a run's targets, time and states among the slots of a cluster.

A first round finishes the small targets whole. The others then get a slot each, and a generated
harness is cut into parts if there are slots to spare.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.base.options import Options
from jmlcheck.engines.explicit.search import WHOLE, Part
from jmlcheck.engines.findings import Limit
from jmlcheck.result import Target, total
from jmlcheck.run.budget import GROWTH, Budget
from jmlcheck.run.cluster.connection import GRACE_SECONDS, Cluster, Lost
from jmlcheck.run.job import Allowance, Job, Watch
from jmlcheck.run.progress import Progress, joined
from jmlcheck.translator.java import JavaSources

SMALL_STATES = 200_000
_FIRST_ROUND_PART = 0.3
_MOST_PARTS = 16


@dataclass(frozen=True)
class _Searches:
    """An errand that searches one part of each of some targets."""

    targets: Sequence[tuple[Target, Options]]
    part: Part
    each_gets: Allowance

    def __call__(self, sources: JavaSources) -> list[Progress]:
        found = []
        for target, options in self.targets:
            job = Job(
                structs.replace(sources.harness_of(target), options=options),
                sources,
                part=self.part,
            )
            job.search(self.each_gets, lambda _: None)
            job.release()
            found.append(job.progress)
        return found


class ClusterBudget(Budget):
    """A budget whose rounds run on the workers of a cluster."""

    def __init__(
        self, cluster: Cluster, jobs: Sequence[Job], options: Options, watch: Watch
    ) -> None:
        super().__init__(jobs, options, watch)
        self._cluster = cluster

    def _run_rounds(self) -> None:
        jobs = self._pending()
        if len(jobs) > 1 or any(job.harness.is_generated for job in jobs):
            count = min(len(jobs), 2 * self._cluster.slots)
            seconds, states = self._share(len(jobs))
            allowance = Allowance(seconds * _FIRST_ROUND_PART, min(states, SMALL_STATES))
            self._run([(jobs[start::count], WHOLE) for start in range(count)], allowance)
        had: dict[Limit | None, float] = {}
        while jobs := self._pending():
            parts = min(max(self._cluster.slots // len(jobs), 1), _MOST_PARTS)
            counts = {job: parts if _can_be_cut(job) else 1 for job in jobs}
            seconds, states = allowance = self._share(sum(counts.values()))
            gets: dict[Limit | None, float] = {Limit.SECONDS: seconds, Limit.STATES: states}
            if min(allowance) <= 0 or all(
                gets.get(job.limit, math.inf) < GROWTH * had.get(job.limit, 0) for job in jobs
            ):
                return
            work = [
                ([job], Part(at, count)) for job, count in counts.items() for at in range(count)
            ]
            self._run(work, allowance)
            had = gets

    def _share(self, searches: int) -> Allowance:
        turns, left = math.ceil(searches / self._cluster.slots), self.left()
        return Allowance(left.seconds / turns, left.states / searches)

    def _run(self, work: Sequence[tuple[Sequence[Job], Part]], allowance: Allowance) -> None:
        # Several errands may share a machine.
        threads = None if len(work) == 1 else 1
        batch = self._cluster.send(
            [
                _Searches([_wish(job, threads) for job in jobs], part, allowance)
                for jobs, part in work
            ]
        )
        found: dict[Job, dict[Part, Progress]] = {job: {} for jobs, _ in work for job in jobs}
        lost: dict[Job, str] = {}
        for index, answer in batch.answers(self._deadline + GRACE_SECONDS):
            jobs, part = work[index]
            if isinstance(answer, Lost):
                lost |= dict.fromkeys(jobs, answer.why)
                continue
            for job, progress in zip(jobs, answer, strict=True):
                found[job][part] = progress
                self._spent_states += progress.totals.stats.states
                # The first part that fails gives the counterexample, however long it takes.
                if progress.is_settled:
                    for later in range(1, part.total - part.number):
                        batch.drop(index + later)
            self._watch(total(e.totals.stats for parts in found.values() for e in parts.values()))
        counts = {job: part.total for jobs, part in work for job in jobs}
        for job, parts in found.items():
            self._take(job, [parts[each] for each in sorted(parts)], counts[job], lost.get(job))

    def _take(self, job: Job, parts: Sequence[Progress], count: int, loss: str | None) -> None:
        before = job.progress
        after = joined(parts, job.harness.options) if parts else before
        is_short = len(parts) < count and not after.is_settled
        if is_short:
            # Only what an earlier round did is known of the part that is missing.
            after.completed, after.preemptions_covered = before.completed, 0
            after.has_stopped, after.limit = bool(loss), Limit.SECONDS
        if after is not before and not after.is_settled and after.completed <= before.completed:
            after.completed = before.completed
            after.totals.absorb(before.totals, wants_all_races=False)
        if is_short and loss:
            after.totals.reasons.append(Diagnostic(f"the cluster lost a search: {loss}"))
        after.asked = self._cluster.sources.as_answered_here(after.asked)
        job.progress = after
        if after.has_stopped:
            job.finish()


def _can_be_cut(job: Job) -> bool:
    """What a survey of methods searches next depends on all that it has found."""
    return job.harness.is_generated and not job.totals.methods


def _wish(job: Job, threads: int | None) -> tuple[Target, Options]:
    options = job.harness.options
    return job.harness.target, replace(options, workers=options.workers or threads)
