"""Keeps what a survey knows of each method, and of each pair."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations_with_replacement

from jmlcheck.result.methods import FailedMethods, LeftOut, MethodTable, PassedPair, UndecidedPair
from jmlcheck.run.plans.scenarios.sizes import covers, words
from jmlcheck.translator.targets.generated.protocol import Parameters


class Ledger:
    """The pairs that have passed, the methods that fail together, and those left out."""

    def __init__(self, methods: Sequence[str], left_out: Mapping[str, str]) -> None:
        self._ranks = {name: rank for rank, name in enumerate(methods)}
        self.left_out = {**left_out}
        """Each with the reason."""
        self._passed: dict[tuple[str, str], list[Parameters]] = {}
        self._failed: dict[frozenset[str], FailedMethods] = {}
        self._undecided: dict[tuple[str, str], UndecidedPair] = {}
        self._wholes: list[Parameters] = []
        """The sizes at which one search had all methods."""

    @property
    def methods(self) -> list[str]:
        return [each for each in self._ranks if each not in self.left_out]

    @property
    def has_answer(self) -> bool:
        return bool(self._failed or self._standing_passes())

    def has_passed(self, method: str) -> bool:
        return (method, method) in self._passed and method not in self.left_out

    def is_blamed(self, method: str) -> bool:
        return any(method in each for each in self._failed)

    def must_fail(self, methods: Iterable[str]) -> bool:
        return any(map(frozenset(methods).issuperset, self._failed))

    def add_pass(self, methods: Sequence[str], size: Parameters) -> None:
        ranked = self._ranked(methods)
        for pair in combinations_with_replacement(ranked, 2):
            if size not in (sizes := self._passed.setdefault(pair, [])):
                sizes.append(size)
        if len(ranked) == len(self.methods):
            self._wholes.append(size)

    def add_failure(self, methods: Iterable[str], kind: str, size: Parameters) -> None:
        ranked = self._ranked(methods)
        self._failed.setdefault(frozenset(ranked), FailedMethods(ranked, kind, words(size)))

    def add_undecided(self, methods: Iterable[str], why: str, size: Parameters) -> None:
        """Of one method, or two."""
        ranked = self._ranked(methods)
        pair = ranked[0], ranked[-1]
        self._undecided.setdefault(pair, UndecidedPair(pair, why, words(size)))

    def table(self, *, is_about_atomicity: bool) -> MethodTable:
        by_reason: dict[str, list[str]] = {}
        for name, reason in self.left_out.items():
            by_reason.setdefault(reason, []).append(name)
        least = [e for key, e in self._failed.items() if not any(map(key.__gt__, self._failed))]
        return MethodTable(
            is_about_atomicity,
            tuple(self.methods),
            tuple(PassedPair(e, tuple(map(words, sizes))) for e, sizes in self._standing_passes()),
            tuple(least),
            tuple(each for pair, each in self._undecided.items() if self._is_open(pair)),
            tuple(LeftOut(tuple(names), reason) for reason, names in by_reason.items()),
        )

    def bounds(self) -> Iterator[str]:
        """A size is left out if a larger one has come as far."""
        counts: dict[Parameters, int] = {}
        for _, sizes in self._standing_passes():
            for size in sizes:
                counts[size] = counts.get(size, 0) + 1
        pairs = len(self.methods) * (len(self.methods) + 1) // 2
        wholes = {size for size in self._wholes if counts.get(size) == pairs}
        reach = {size: count + (size in wholes) for size, count in counts.items()}
        for size, count in counts.items():
            if not any(e != size and covers(e, size) and reach[e] >= reach[size] for e in counts):
                part = "every pair" if count == pairs else f"{count:,} of the {pairs:,} pairs"
                yield f"{words(size)}: {'all methods together' if size in wholes else part}"

    def _ranked(self, methods: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(methods, key=lambda name: self._ranks.get(name, len(self._ranks))))

    def _is_open(self, pair: tuple[str, ...]) -> bool:
        return not self.must_fail(pair) and self.left_out.keys().isdisjoint(pair)

    def _standing_passes(self) -> list[tuple[tuple[str, str], list[Parameters]]]:
        """A larger search may have undone a pass."""
        return [
            (pair, sizes)
            for pair, sizes in self._passed.items()
            if not any(frozenset(e) in self._failed for e in (pair, pair[:1], pair[1:]))
            and self.left_out.keys().isdisjoint(pair)
        ]
