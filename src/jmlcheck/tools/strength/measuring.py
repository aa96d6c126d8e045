"""Checks the original, then its mutants, and then looks for clauses that kill the survivors."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from msgspec import structs

from jmlcheck.base.diagnostics import Diagnostic, InputError
from jmlcheck.base.options import Options
from jmlcheck.engines.findings import Limit
from jmlcheck.result.strength import Fate, Mutant, StrengthResult
from jmlcheck.run.cluster.choice import budget_on, cluster_of
from jmlcheck.run.job import INTERRUPTED, Job, Watch
from jmlcheck.run.plans.plan import DEFAULT_SECONDS
from jmlcheck.run.tally import Tally
from jmlcheck.tools.strength.campaign import Original, Share, in_question, judge_all, new_trial
from jmlcheck.tools.strength.catalogue import changes_of
from jmlcheck.tools.strength.consistency import clause_findings
from jmlcheck.tools.strength.judging import Trial
from jmlcheck.tools.strength.omissions import omissions
from jmlcheck.tools.strength.subjects import subjects_of
from jmlcheck.tools.strength.suggesting import GaveUpError, Suggester
from jmlcheck.translator.java import JavaSources

if TYPE_CHECKING:
    from jmlcheck.run.cluster.connection import Cluster

_PART_FOR_THE_ORIGINAL = 0.1
_PART_FOR_MUTANTS = 0.8


def measure(paths: Sequence[str], options: Options, suggests: bool, watch: Watch) -> StrengthResult:
    measurement = _Measurement(options, watch)
    try:
        if options.symbolic:
            raise InputError.saying("mutants are checked with a harness, and not symbolically")
        measurement.run(paths, suggests=suggests)
    except InputError as error:
        return StrengthResult(errors=error.diagnostics)
    except KeyboardInterrupt:
        measurement.doubt(INTERRUPTED)
    return measurement.finished()


class _Measurement:
    def __init__(self, options: Options, watch: Watch) -> None:
        self._started = time.monotonic()
        self._seconds = options.max_seconds or DEFAULT_SECONDS
        self._options = replace(options, all_violations=False, film=False, coverage=False)
        self._watch = watch
        self._result = StrengthResult()
        self._trials: list[Trial] = []

    def doubt(self, reason: str) -> None:
        self._result = structs.replace(
            self._result, reasons=(*self._result.reasons, Diagnostic(reason))
        )

    def finished(self) -> StrengthResult:
        mutants = tuple(map(_mutant, self._trials))
        return structs.replace(
            self._result, mutants=mutants, seconds=time.monotonic() - self._started
        )

    def run(self, paths: Sequence[str], *, suggests: bool) -> None:
        sources = JavaSources(paths, self._options)
        with cluster_of(self._options, sources) as cluster:
            self._measure(sources, cluster, suggests=suggests)
        sources.translations.save()

    def _measure(self, sources: JavaSources, cluster: "Cluster | None", *, suggests: bool) -> None:
        subjects = subjects_of(sources)
        if not subjects:
            raise InputError.saying(
                "nothing to mutate: no method has a specification case or is `atomic`"
            )
        jobs = self._check_original(sources, cluster)
        subjects = in_question(subjects, sources, (job.harness.target for job in jobs))
        self._result = structs.replace(
            self._result, clause_findings=tuple(clause_findings(subjects))
        )
        if self._result.verdict == "error":
            return
        changes = changes_of(subjects)
        if not changes:
            raise InputError.saying(
                "nothing to mutate: the methods with a contract have no code to change"
            )
        self._result = structs.replace(self._result, unchanged=tuple(omissions(subjects)))
        originals = [
            Original(e.harness.target, e.harness.options, len(e.totals.covered), e.totals.reached)
            for e in jobs
        ]
        self._trials = [new_trial(each, originals) for each in changes]
        deadline = self._started + self._seconds * _PART_FOR_MUTANTS
        if cluster:
            self._judge_on(cluster, originals, deadline)
        else:
            judge_all(sources, subjects, self._trials, originals, deadline, self._watch)
        if all(each.fate()[0] is Fate.UNREACHED for each in self._trials):
            self.doubt("the harness reaches none of the mutants")
        survivors = [each.change for each in self._trials if each.fate()[0] is Fate.SURVIVED]
        if suggests and survivors:
            stages = {e.target: e.stages for e in originals if any(map(e.reaches, survivors))}
            deadline = self._started + self._seconds
            suggester = Suggester(sources, self._options, subjects, stages, deadline, self._watch)
            try:
                suggestions = suggester.suggestions(changes, survivors)
                self._result = structs.replace(self._result, suggestions=tuple(suggestions))
            except GaveUpError as why:
                self.doubt(f"no clauses are suggested: {why}")

    def _check_original(self, sources: JavaSources, cluster: "Cluster | None") -> list[Job]:
        harnesses = sources.harnesses()
        jobs = [
            Job(structs.replace(e, options=replace(e.options, coverage=True)), sources)
            for e in harnesses
        ]
        limits = replace(self._options, max_seconds=self._seconds * _PART_FOR_THE_ORIGINAL)
        budget_on(cluster, jobs, limits, self._watch).run()
        if any(job.limit is Limit.INTERRUPT for job in jobs):
            raise KeyboardInterrupt
        totals = [job.totals for job in jobs]
        found = Tally(self._options, totals, sources.obligations).result()
        self._result = StrengthResult(
            violations=found.violations,
            errors=found.errors,
            reasons=found.reasons,
            bounds=found.bounds,
        )
        return jobs

    def _judge_on(self, cluster: "Cluster", originals: Sequence[Original], deadline: float) -> None:
        """A mutant whose share does not come back stays undecided."""
        from jmlcheck.run.cluster.connection import GRACE_SECONDS, Lost

        count = min(cluster.slots, len(self._trials))
        originals = [
            each._replace(options=replace(each.options, workers=each.options.workers or 1))
            for each in originals
        ]
        seconds = deadline - time.monotonic()
        shares = [Share(slice(start, None, count), originals, seconds) for start in range(count)]
        for index, answer in cluster.send(shares).answers(deadline + GRACE_SECONDS):
            if isinstance(answer, Lost):
                self.doubt(f"the cluster lost some mutants: {answer.why}")
                continue
            for trial, judged in zip(self._trials[shares[index].mutants], answer, strict=True):
                vars(trial).update(judged)


def _mutant(trial: Trial) -> Mutant:
    change = trial.change
    diff = change.subject.source.diff(change.edits)
    return Mutant(change.subject.name, change.place, change.words, diff, *trial.fate())
