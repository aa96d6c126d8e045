"""Keeps the totals of targets, for runs in which nothing that they rest on has changed."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import Struct, field, structs

from jmlcheck.base import cache
from jmlcheck.base.options import Options
from jmlcheck.engines.explicit import _kernel
from jmlcheck.result import Violation
from jmlcheck.run.job import Job
from jmlcheck.run.totals import Sameness, TargetTotals
from jmlcheck.translator.contracts.probes import Probe
from jmlcheck.translator.java import JavaSources
from jmlcheck.translator.targets.finder import Harness

_OWN_CODE = ("**/*.py", "translator/**/*.java")
"""The runtime is covered by its class files, and the weaver by what it makes."""


# Only a symbolic run has examples, and none is reused. Their types could not be decoded.
@dataclass(frozen=True)
class _StoredViolation(Violation):
    example: None = None
    harm: "_StoredViolation | None" = None

    def plain(self) -> Violation:
        return replace(Violation(**vars(self)), harm=self.harm.plain() if self.harm else None)


_Stored = dict[Sameness, _StoredViolation]


class _StoredTotals(TargetTotals):
    violations: _Stored = field(default_factory=dict)  # type: ignore[assignment]
    races: _Stored = field(default_factory=dict)  # type: ignore[assignment]
    benign_races: _Stored = field(default_factory=dict)  # type: ignore[assignment]
    examples: tuple[()] = ()
    probes: set[Probe] = field(default_factory=set)
    """Apart from the rest of `reached`, since only declared types are decoded."""

    @classmethod
    def of(cls, totals: TargetTotals) -> "_StoredTotals":
        probes = {each for each in totals.reached if isinstance(each, Probe)}
        rest = structs.replace(totals, reached=totals.reached - probes)
        return cls(**structs.asdict(rest), probes=probes)

    def reused(self, harness: Harness) -> TargetTotals:
        def plain(table: _Stored) -> dict[Sameness, Violation]:
            return {key: each.plain() for key, each in table.items()}

        return structs.replace(
            TargetTotals(**{name: getattr(self, name) for name in TargetTotals.__struct_fields__}),
            reached=self.reached | self.probes,
            violations=plain(self.violations),
            races=plain(self.races),
            benign_races=plain(self.benign_races),
            expects_jml=harness.expects_jml,
            is_reused=True,
        )


class _Record(Struct, frozen=True):
    totals: _StoredTotals
    key: str
    missed: Sequence[str]
    asked: Mapping[str, str | None]
    """As `Classes.asked`."""


class EarlierTotals:
    """The totals that earlier runs saved for these paths and options, in one cache entry."""

    def __init__(self, paths: Sequence[str], options: Options, sources: JavaSources) -> None:
        self._sources = sources
        self._key = cache.key(
            "outcomes",
            sources.environment_key,
            cache.code_key(*_OWN_CODE),
            Path(_kernel.__file__).read_bytes(),
            repr(replace(options.deciding(), main=None, classes=(), skip=(), class_options={})),
            *map(os.path.abspath, paths),
        )
        # Not sealed: nothing in it is executed, and CI restores it on other machines.
        self._records = cache.load(self._key, dict[tuple[str, str], _Record], is_sealed=False) or {}

    def restore(self, job: Job) -> None:
        """Ends the job with its earlier totals, if they still hold."""
        harness = job.harness
        record = self._records.get(_name(harness))
        if (
            record
            and record.key == self._key_of(harness, record.missed, record.totals)
            and self._sources.libraries_answer(record.asked)
        ):
            job.progress.totals = record.totals.reused(harness)
            job.is_done = True

    def save(self, jobs: Sequence[Job]) -> None:
        # An error may come from the machine, such as a JVM that did not start.
        lasting = [job for job in jobs if job.is_conclusive and not job.totals.errors]
        for job in lasting:
            self._records[_name(job.harness)] = _Record(
                _StoredTotals.of(job.totals),
                self._key_of(job.harness, job.progress.missed, job.totals),
                job.progress.missed,
                {**self._sources.asked_by_finder(job.harness), **job.progress.asked},
            )
        if lasting:
            cache.save(self._key, self._records, is_sealed=False)

    def _key_of(self, harness: Harness, missed: Sequence[str], totals: TargetTotals) -> str:
        files = self._sources.slices.files_of(harness, missed)
        if harness.solves_pools:
            # Any class of the sources can be that of one of the solver's inputs.
            files |= {str(each.source) for each in self._sources.linker.classes.of_user}
        # The report of a violation quotes the sources.
        needs_text = totals.violations or totals.races or totals.benign_races
        return cache.key(
            repr(
                (
                    harness.target,
                    harness.options.deciding(),
                    harness.assumptions,
                    harness.required_marks,
                )
            ),
            self._sources.slices.digest(files),
            *map(_text, sorted(files) if needs_text else ()),
        )


def _name(harness: Harness) -> tuple[str, str]:
    return harness.target.kind, harness.target.name


def _text(file: str) -> bytes:
    with suppress(OSError):  # An annotation processor's files are gone by now.
        return Path(file).read_bytes()
    return b""
