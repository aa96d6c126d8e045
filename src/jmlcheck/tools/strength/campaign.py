"""Judges a share of the mutants under all targets, here or as an errand for a cluster."""

import time
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.base.options import Options
from jmlcheck.result import Target
from jmlcheck.run.job import Watch
from jmlcheck.tools.strength.bench import Bench
from jmlcheck.tools.strength.catalogue import changes_of
from jmlcheck.tools.strength.changes import Change
from jmlcheck.tools.strength.judging import Trial, judge_stage
from jmlcheck.tools.strength.subjects import Subject, subjects_of
from jmlcheck.translator.contracts.probes import line_probe
from jmlcheck.translator.java import JavaSources


class Original(NamedTuple):
    """The result of the unchanged code under one target."""

    target: Target
    options: Options
    stages: int
    reached: Set[Diagnostic]

    def reaches(self, change: Change) -> bool:
        return any(line_probe(place) in self.reached for place in change.lines())


def in_question(
    subjects: list[Subject], sources: JavaSources, targets: Iterable[Target]
) -> list[Subject]:
    """With `--class`, the other classes of the sources are not."""
    harnesses, classes = [*map(sources.harness_of, targets)], sources.linker.classes
    if not sources.options.classes or not all(each.is_generated for each in harnesses):
        return subjects
    named = {above for each in harnesses for above in classes.hierarchy(classes[each.class_name])}
    return [each for each in subjects if each.method.owner in named]


def new_trial(change: Change, originals: Sequence[Original]) -> Trial:
    return Trial(change, stages_left=sum(e.stages or 1 for e in originals if e.reaches(change)))


def judge_all(
    sources: JavaSources,
    subjects: Sequence[Subject],
    trials: Sequence[Trial],
    originals: Sequence[Original],
    deadline: float,
    watch: Watch,
) -> None:
    work = []
    for original in originals:
        if own := [each for each in trials if original.reaches(each.change)]:
            harness = replace(sources.harness_of(original.target), options=original.options)
            work.append((Bench(harness, sources, subjects, deadline, watch), original.stages, own))
    for stage in range(max(each.stages for each in originals)):
        for bench, stages, own in work:
            if stage < stages:
                judge_stage(bench, stage, own)


@dataclass(frozen=True)
class Share:
    """A cluster errand that judges some mutants. Changes cannot be sent, so it makes them again."""

    mutants: slice
    originals: Sequence[Original]
    seconds: float

    def __call__(self, sources: JavaSources) -> list[dict[str, object]]:
        deadline = time.monotonic() + self.seconds
        subjects = in_question(subjects_of(sources), sources, (e.target for e in self.originals))
        trials = [new_trial(each, self.originals) for each in changes_of(subjects)[self.mutants]]
        judge_all(sources, subjects, trials, self.originals, deadline, lambda _: None)
        return [{k: value for k, value in vars(each).items() if k != "change"} for each in trials]
