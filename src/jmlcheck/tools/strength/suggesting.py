"""Picks the guessed clauses that hold of the original and kill survivors, and checks the pick.

All guesses are compiled at once, as clauses that only leave a mark if they are false.
"""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from jmlcheck.base.diagnostics import InputError, Place
from jmlcheck.base.options import Options
from jmlcheck.engines.findings import Findings
from jmlcheck.result import Target
from jmlcheck.result.strength import Suggestion
from jmlcheck.run.job import Watch
from jmlcheck.tools.strength.bench import Bench
from jmlcheck.tools.strength.candidates import candidates
from jmlcheck.tools.strength.catalogue import changes_of
from jmlcheck.tools.strength.changes import Change
from jmlcheck.tools.strength.consistency import without_implied
from jmlcheck.tools.strength.judging import failures
from jmlcheck.tools.strength.subjects import Subject, subjects_of
from jmlcheck.translator.contracts.blocks import refuted
from jmlcheck.translator.java import JavaSources
from jmlcheck.translator.jml import syntax
from jmlcheck.translator.specs import Behavior
from jmlcheck.translator.weave.editing import Edit

_MOST_COMPILATIONS = 4
_MAY_FOLLOW = (syntax.Requires, syntax.Ensures, syntax.Assignable, syntax.Signals)
_CONSEQUENCES = "implies_that"


class GaveUpError(Exception):
    """The error that ends the search for suggestions. Its text gives the reason."""


@dataclass(frozen=True)
class _Guess:
    subject: Subject
    clause: str


class _Variant:
    """The program with some clauses pasted in, one on each line."""

    def __init__(self, suggester: "Suggester", guesses: Sequence[_Guess], *, is_soft: bool) -> None:
        by_subject: dict[Subject, list[_Guess]] = defaultdict(list)
        for guess in guesses:
            by_subject[guess.subject].append(guess)
        self.places: dict[_Guess, Place] = {}
        edits, added = defaultdict(list), defaultdict[str, int](int)
        for subject in (each for each in suggester.subjects if each in by_subject):
            source, own = subject.source, by_subject[subject]
            lines = _spelled(subject, [_as_ensures(e.clause) if is_soft else e.clause for e in own])
            first = _anchor(subject).line + added[source.path]
            self.places |= {each: Place(source.path, first + at) for at, each in enumerate(own)}
            start = source.text(0, subject.declaration.head.start).rfind("\n") + 1
            edits[source].append(Edit(start, start, "".join(f"//@ {each}\n" for each in lines)))
            added[source.path] += len(lines)
        self._texts = {source.path: source.edited(own) for source, own in edits.items()}
        self._suggester = suggester

    def load(self) -> None:
        """Raises InputError if it does not compile, or GaveUpError."""
        suggester = self._suggester
        if time.monotonic() >= suggester.deadline:
            raise GaveUpError("the run reached --max-seconds")
        sources = suggester.sources.with_texts(self._texts, suggester.options)
        wanted = {each.method.member for each in suggester.subjects}
        self.subjects = [each for each in subjects_of(sources) if each.method.member in wanted]
        self.changes = changes_of(self.subjects)
        self.benches = [
            (
                Bench(sources.harness_of(target), sources, (), suggester.deadline, suggester.watch),
                count,
            )
            for target, count in suggester.stages.items()
        ]

    def stages(self) -> Iterator[tuple[Bench, int]]:
        return ((bench, stage) for bench, count in self.benches for stage in range(count))

    def try_only(self, guesses: Sequence[_Guess]) -> None:
        wanted = set(guesses)
        for bench, _ in self.benches:
            bench.linker.contracts.on_trial.update(
                {at: e in wanted for e, at in self.places.items()}
            )
            for subject in self.subjects:
                bench.reload(subject)


@dataclass(frozen=True)
class Suggester:
    """A search for clauses that hold for the original code and kill the surviving mutants."""

    sources: JavaSources
    options: Options
    subjects: Sequence[Subject]
    stages: Mapping[Target, int]
    """How many of each target's stages the original has passed."""
    deadline: float
    watch: Watch

    def suggestions(
        self, changes: Sequence[Change], survivors: Sequence[Change]
    ) -> list[Suggestion]:
        """Raises GaveUpError."""
        numbers = [changes.index(each) for each in survivors]
        subjects = filter(self._takes_clauses, dict.fromkeys(each.subject for each in survivors))
        guesses = [
            _Guess(subject, clause)
            for subject in subjects
            for clause in candidates(subject, wants_frames=not _has_frame(subject))
        ]
        chosen = self._chosen(self._kills(guesses, numbers)) if guesses else []
        return self._confirmed(chosen, numbers) if chosen else []

    def _takes_clauses(self, subject: Subject) -> bool:
        """Whether a line before the method is the end of its specification."""
        items = subject.source.specification(subject.declaration)
        is_later = any(item.start > subject.declaration.name.offset for item in items)
        has_consequences = any(isinstance(item, syntax.Consequences) for item in items)
        is_elsewhere = self.sources.files[subject.source.path].specifications
        return not (is_later or has_consequences or is_elsewhere or _shares_its_line(subject))

    def _kills(self, guesses: list[_Guess], survivors: Sequence[int]) -> dict[_Guess, set[int]]:
        variant, true = self._compiled(guesses)
        for bench, stage in variant.stages():
            variant.try_only(true)
            found = self._complete(bench.original(stage))
            true = [each for each in true if refuted(variant.places[each]) not in found.reached]
        variant.try_only(true)
        kills: dict[_Guess, set[int]] = {each: set() for each in true}
        for number in survivors if true else ():
            for bench, stage in variant.stages():
                reached = bench.mutant(variant.changes[number], stage).reached
                killers = [each for each in true if refuted(variant.places[each]) in reached]
                for each in killers:
                    kills[each].add(number)
                if killers:
                    break
        return kills

    def _compiled(self, guesses: list[_Guess]) -> tuple[_Variant, list[_Guess]]:
        for _ in range(_MOST_COMPILATIONS):
            variant = _Variant(self, guesses, is_soft=True)
            try:
                variant.load()
                return variant, guesses
            except InputError as error:
                wrong = {each.place for each in error.diagnostics}
                guesses = [each for each in guesses if variant.places[each] not in wrong]
                if len(guesses) == len(variant.places):
                    break
        raise GaveUpError("the guessed clauses did not compile")

    def _chosen(self, kills: Mapping[_Guess, set[int]]) -> list[_Guess]:
        """Few clauses for many survivors. Of equals the first is taken, as the likeliest."""
        chosen, left = [], set().union(*kills.values())
        while left:
            chosen.append(max(kills, key=lambda each: len(kills[each] & left)))
            left = left - kills[chosen[-1]]
        found: list[_Guess] = []
        for subject in self.subjects:
            clauses = [each.clause for each in chosen if each.subject is subject]
            # Two frames would mean their union.
            frames = [each for each in clauses if each.startswith("assignable")]
            ensures = without_implied(subject, [each for each in clauses if each not in frames])
            found += (_Guess(subject, each) for each in (*frames[:1], *ensures))
        return found

    def _confirmed(self, chosen: Sequence[_Guess], survivors: Sequence[int]) -> list[Suggestion]:
        """Checks the very text that the user is given."""
        variant = _Variant(self, chosen, is_soft=False)
        try:
            variant.load()
        except InputError:
            raise GaveUpError("the chosen clauses did not compile") from None
        for bench, stage in variant.stages():
            if any(failures(bench, self._complete(bench.original(stage)))):
                raise GaveUpError("the chosen clauses did not hold together")
        counts = dict.fromkeys(variant.places.values(), 0)
        for number in survivors:
            for bench, stage in variant.stages():
                found = bench.mutant(variant.changes[number], stage, wants_all=True)
                broken = {each.claim.clause_place for each in found.violations if each.claim}
                counts |= {place: count + 1 for place, count in counts.items() if place in broken}
                if broken:
                    break
        suggestions = []
        for subject in self.subjects:
            own = [e for e in chosen if e.subject is subject and counts[variant.places[e]]]
            lines = _spelled(subject, [each.clause for each in own])
            for guess, line in zip(own, lines, strict=True):
                kills = counts[variant.places[guess]]
                suggestions.append(Suggestion(subject.name, _anchor(subject), line, kills))
        return suggestions

    def _complete(self, found: Findings) -> Findings:
        if found.limit or found.refusal:
            raise GaveUpError(
                "the guessed clauses could not be checked within the limits, such as --max-seconds"
            )
        return found


def _shares_its_line(subject: Subject) -> bool:
    """Whether its first line has other code, or JML that new clauses must not come before."""
    source, line = subject.source, _anchor(subject).line
    declaration = subject.declaration.body.parent
    before = declaration.prev_sibling if declaration else None
    while before and before.type.endswith("comment"):
        before = before.prev_sibling
    if before and source.line(before.end_byte - 1) == line:
        return True
    items = source.specification(subject.declaration)
    return any(
        source.line(each.start) < line or not isinstance(each, _MAY_FOLLOW)
        for each in items
        if source.line(each.end - 1) >= line
    )


def _anchor(subject: Subject) -> Place:
    return subject.place(subject.declaration.head.start)


def _spelled(subject: Subject, clauses: Sequence[str]) -> list[str]:
    """Beside several cases, new clauses become a consequence, which holds for them all."""
    contracts = subject.linker.contracts
    own = contracts.own_spec(subject.method)
    specs = contracts.specs_binding(subject.method, subject.method.owner)
    cases = [case for _, spec in specs for case in spec.cases]
    is_open = (
        len(cases) == 1 and own and own.cases and cases[0].behavior is not Behavior.EXCEPTIONAL
    )
    items = subject.source.specification(subject.declaration)
    joins = not cases or (is_open and not any(isinstance(e, syntax.NestedCases) for e in items))
    return [
        f"{'' if joins or index else _CONSEQUENCES} {clause};".lstrip()
        for index, clause in enumerate(clauses)
    ]


def _as_ensures(clause: str) -> str:
    word, _, locations = clause.partition(" ")
    return f"ensures \\only_assigned({locations})" if word == "assignable" else clause


def _has_frame(subject: Subject) -> bool:
    specs = subject.linker.contracts.specs_binding(subject.method, subject.method.owner)
    return any(spec.pure or any(case.frames for case in spec.cases) for _, spec in specs)
