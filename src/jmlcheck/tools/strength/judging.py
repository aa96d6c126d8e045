"""Decides the fate of each mutant, one stage of a harness at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from jmlcheck.bir.code import Topic
from jmlcheck.engines.findings import Finding, Findings, Gap
from jmlcheck.result.strength import Fate
from jmlcheck.run.explain.violations import refusal_message
from jmlcheck.tools.strength.behaviour import difference
from jmlcheck.tools.strength.bench import Bench
from jmlcheck.tools.strength.changes import Change

_WITHOUT_A_CONTRACT = ("race", "deadlock", "exception")
_MOST_DOUBTS = 2
"""A mutant that loops for ever alone may still fail beside a second thread."""


@dataclass(eq=False)
class Trial:
    """The evidence about one mutant, gathered from all targets."""

    change: Change
    killer: str | None = None
    catcher: str | None = None
    difference: str | None = None
    doubt: str | None = None
    doubtful_stages: int = 0
    stages_left: int = 0
    was_run: bool = False

    def fate(self) -> tuple[Fate, str]:
        doubt = self.doubt or ("the run ended before it was decided" if self.stages_left else None)
        for fate, detail in (
            (Fate.KILLED, self.killer),
            (Fate.CAUGHT, self.catcher),
            (Fate.UNDECIDED, doubt),
            (Fate.SURVIVED, self.difference),
        ):
            if detail:
                is_shared = fate is Fate.SURVIVED and self.change.needs_threads
                return fate, f"beside other threads, {detail}" if is_shared else detail
        return Fate.SAME if self.was_run else Fate.UNREACHED, ""


def judge_stage(bench: Bench, stage: int, trials: Sequence[Trial]) -> None:
    """Small stages come first for all mutants, since most are killed there."""
    open_ = [each for each in trials if not each.killer and each.doubtful_stages < _MOST_DOUBTS]
    if not open_ or bench.is_out_of_time():
        return
    compares = any(not (each.difference or each.catcher) for each in open_)
    original = bench.original(stage, sketches=compares)
    for trial in open_:
        if original.limit or bench.is_out_of_time():
            return
        _judge(bench, stage, trial, original)
        trial.stages_left -= 1


def _judge(bench: Bench, stage: int, trial: Trial, original: Findings) -> None:
    compares = not (trial.difference or trial.catcher)
    found = bench.mutant(trial.change, stage, sketches=compares, wants_all=bool(trial.catcher))
    kinds = [*failures(bench, found)]
    if kinds and not trial.catcher and set(kinds) <= set(_WITHOUT_A_CONTRACT):
        # A contract might notice it on another path.
        trial.catcher = kinds[0]
        found = bench.mutant(trial.change, stage, wants_all=True)
    killers = (each for each in found.violations if _kind(each) not in _WITHOUT_A_CONTRACT)
    trial.killer = next(
        (f"{_kind(e)} at {e.place}" if e.place else _kind(e) for e in killers), None
    )
    trial.was_run = True
    if doubt := next(_doubts(found, original), None):
        trial.doubt = doubt
        trial.doubtful_stages += 1
    elif compares and not kinds:
        method = bench.method_of(trial.change.subject)
        trial.difference = difference(
            original.notes, found.notes, method, bench.linker, bench.plan.loader
        )


def failures(bench: Bench, found: Findings) -> Iterator[str]:
    allowed = ("race",) if bench.harness.options.allow_races else ()
    kinds = (_kind(each) for each in found.violations if not each.is_benign)
    return (kind for kind in kinds if kind not in allowed)


def _kind(finding: Finding) -> str:
    return finding.claim.kind if finding.claim else finding.kind.value


def _doubts(found: Findings, original: Findings) -> Iterator[str]:
    if found.limit or any(gap is Gap.ENDLESS_RUN for gap, _ in found.gaps):
        yield "it ran out of time or states, and may loop for ever"
    if found.refusal:
        yield refusal_message(found.refusal)
    if _is_incomplete(found) and not _is_incomplete(original):
        yield "its search could not cover everything"


def _is_incomplete(found: Findings) -> bool:
    return bool(found.gaps) or any(topic is Topic.INCOMPLETE for topic, _, _ in found.remarks)
