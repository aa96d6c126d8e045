"""Checks a target again with each proposed edit."""

import math
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from jmlcheck.base.diagnostics import InputError
from jmlcheck.base.options import Options
from jmlcheck.engines.findings import Limit
from jmlcheck.result import Repair, Violation
from jmlcheck.run.further import go_further
from jmlcheck.run.job import Allowance, Job
from jmlcheck.tools.repairs.proposals import Proposal, proposals
from jmlcheck.translator.java import JavaSources
from jmlcheck.translator.weave.editing import EditableSource

_MOST_STATES = 400_000
_MOST_SECONDS = 20.0


class Repairer:
    """A checker of proposed edits, which adds those that it cannot refute to the violations."""

    def __init__(self, sources: JavaSources, options: Options, seconds_left: float) -> None:
        self._sources = sources
        self._options = replace(options, all_violations=False, film=False, coverage=False)
        self._deadline = time.monotonic() + min(seconds_left, _MOST_SECONDS)

    def add_repairs(self, jobs: Sequence[Job]) -> None:
        for job in jobs:
            violations = job.totals.violations
            for key, violation in violations.items():
                if violation.interference and not violation.fails_serially:
                    violations[key] = replace(violation, repairs=(*self._repairs(job, violation),))

    def _repairs(self, job: Job, violation: Violation) -> Iterator[Repair]:
        """Up to the first that is confirmed. One that is refuted is left out."""
        assert violation.interference
        own = (each for each in violation.trace if each.thread == violation.trace[-1].thread)
        passed = {each.place for each in own if each.place}
        edits = proposals(violation.interference, self._source, passed)
        for each in edits:
            holds = self._holds(job, violation, each) if time.monotonic() < self._deadline else None
            if holds is not False:
                yield Repair(each.kind, each.text, bool(holds), each.source.diff(each.edits))
            if holds:
                return

    def _source(self, path: str) -> EditableSource | None:
        file = self._sources.files.get(path)
        return EditableSource(file) if file and not file.specifications else None

    def _holds(self, failed: Job, violation: Violation, proposal: Proposal) -> bool | None:
        """None if the check does not end in its allowance, or proves less than a pass."""
        edited = {proposal.source.path: proposal.source.edited(proposal.edits)}
        try:
            sources = self._sources.with_texts(edited, self._options)
            job = Job(sources.harness_of(failed.harness.target), sources, shrinks=False)
        except InputError:
            return False
        job.advance(Allowance(self._deadline - time.monotonic(), _MOST_STATES), lambda _: None)
        if job.harness.is_generated and job.is_conclusive:
            left = Allowance(self._deadline - time.monotonic(), math.inf)
            go_further(job, sources, left, lambda _: None)
        if job.limit is Limit.INTERRUPT:
            raise KeyboardInterrupt
        totals = job.totals
        if totals.violations or (totals.races and not self._options.allow_races):
            return False
        # A check that never came to the clause could not have failed.
        clause = _words(violation.clause or "")
        was_checked = not clause or any(_words(each.message) == clause for each in totals.reached)
        is_pass = job.is_conclusive and not (totals.errors or totals.reasons)
        return True if is_pass and was_checked else None


def _words(clause: str) -> list[str]:
    return re.findall(r"\w+", clause)
