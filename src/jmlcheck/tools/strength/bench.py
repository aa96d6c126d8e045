"""Runs the original and its mutants under one target's harness, in one loaded program."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from jmlcheck.engines.explicit.search import Request
from jmlcheck.engines.findings import Findings, Limit
from jmlcheck.result import Stats
from jmlcheck.run.job import Watch
from jmlcheck.run.plans.planner import plan_target
from jmlcheck.tools.strength.changes import Change
from jmlcheck.tools.strength.subjects import Subject
from jmlcheck.translator.classes.classfile import STATIC, Method
from jmlcheck.translator.java import JavaSources
from jmlcheck.translator.lowering.mutation import Mutation
from jmlcheck.translator.targets.finder import Harness

# A mutant may use this many times what the original did, and a little more.
_PATIENCE = 10
_SPARE_STATES, _SPARE_SECONDS = 50_000, 2.0


class Bench:
    """One target's loaded program, in which mutants are swapped in and searched."""

    def __init__(
        self,
        harness: Harness,
        sources: JavaSources,
        subjects: Iterable[Subject],
        deadline: float,
        watch: Watch,
    ) -> None:
        self.harness = harness
        self._deadline = deadline
        self._watch = watch
        self.linker = sources.link_all(harness)
        self.linker.contracts.sketched.update(map(self.method_of, subjects))
        self.plan = plan_target(harness, self.linker)
        self._costs: dict[int, Stats] = {}

    def method_of(self, subject: Subject) -> Method:
        """Each linker has its own copy of the classes."""
        return self.linker.classes.method(subject.method.member)

    def original(self, stage: int, *, sketches: bool = False) -> Findings:
        found = self._search(stage, None, sketches=sketches)
        self._costs[stage] = found.stats
        self.plan.loader.kernel.save_knowledge()
        return found

    def mutant(
        self, change: Change, stage: int, *, sketches: bool = False, wants_all: bool = False
    ) -> Findings:
        """The original must have run in that stage."""
        with self._mutated(change), self.plan.tentatively():
            return self._search(stage, self._costs[stage], sketches=sketches, wants_all=wants_all)

    def reload(self, subject: Subject, mutation: Mutation | None = None) -> None:
        for function in self.linker.mutate(self.method_of(subject), mutation):
            self.plan.loader.reload(function)

    @contextmanager
    def _mutated(self, change: Change) -> Iterator[None]:
        loader, layout, field = self.plan.loader, self.linker.layout, None
        if change.plain_field:
            declared = self.linker.classes.field(change.plain_field)
            field = (
                layout.static(declared).field
                if declared.access & STATIC
                else layout.field(declared)
            )
            loader.set_volatile(field, False)
        self.reload(change.subject, change.mutation)
        try:
            yield
        finally:
            self.reload(change.subject)
            if field:
                loader.set_volatile(field, True)
            # What one mutant taught the search, such as a race, would slow all others down.
            loader.kernel.restore_knowledge()

    def _search(
        self, stage: int, like: Stats | None, *, sketches: bool, wants_all: bool = False
    ) -> Findings:
        options = self.harness.options
        seconds, states = max(self._deadline - time.monotonic(), 0), options.max_states
        if like:
            seconds = min(seconds, like.seconds * _PATIENCE + _SPARE_SECONDS)
            states = like.states * _PATIENCE + _SPARE_STATES
        options = replace(options, max_seconds=seconds, max_states=states, all_violations=wants_all)
        request = Request(options, self._watch, shrinks=False, sketches=sketches)
        found = self.plan.stages[stage].search(request)
        if found.limit is Limit.INTERRUPT:
            raise KeyboardInterrupt
        return found

    def is_out_of_time(self) -> bool:
        return time.monotonic() >= self._deadline
