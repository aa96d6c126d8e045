"""The table of a library's methods as text: which pass together, which fail, and what is left."""

from collections import Counter
from collections.abc import Iterator, Sequence, Sized

from jmlcheck.report.lines import counted
from jmlcheck.result import Result, TargetResult, Verdict
from jmlcheck.result.methods import MethodTable

_MOST_NAMES = 30
_MOST_ENTRIES = 12


def method_sections(result: Result) -> Iterator[tuple[str, list[str]]]:
    """Each title with its entries."""
    for target, table, of_class in _tables(result):
        text = _TableText(table)
        has_races = any(each.kind == "race" for each in (*target.violations, *target.known))
        caveat = " (data races aside)" if has_races and table.is_about_atomicity else ""
        problems = _capped([*text.failures(), *text.undecided()])
        yield f"Methods{of_class}, by pair{caveat}", [*text.passes(), *problems, *text.unreached()]
        left_out = [f"{text.names(each.methods)}: {each.reason}" for each in table.left_out]
        hint = "" if of_class else " (--methods asks for them)"
        yield f"Methods{of_class} left out{hint}", _capped(left_out)


def coverage_notes(result: Result) -> Iterator[str]:
    """For each pass that does not speak of all pairs of its class."""
    for _, table, of_class in _tables(result) if result.verdict is Verdict.VERIFIED else ():
        checked = {name for each in table.passed for name in each.methods}
        count = len(table.methods) + sum(len(each.methods) for each in table.left_out)
        text = f"that covers {len(checked):,} of the {count:,} public instance methods{of_class}"
        if len(table.passed) < _pairs_of(checked):
            yield f"{text}, in {len(table.passed):,} of their {_pairs_of(checked):,} pairs"
        elif len(checked) < count:
            yield text


def _tables(result: Result) -> Iterator[tuple[TargetResult, MethodTable, str]]:
    """Each with the words that name its class among several."""
    for each in result.targets:
        if each.methods and not each.errors:
            yield each, each.methods, f" of {each.target.name}" if result.targets[1:] else ""


class _TableText:
    def __init__(self, table: MethodTable) -> None:
        self._table = table
        self._passed = {frozenset(each.methods) for each in table.passed}
        self._failed = {frozenset(each.methods) for each in table.failed}
        everything = (*table.methods, *(name for each in table.left_out for name in each.methods))
        self._overloads = Counter(map(_bare, everything))
        self._good = "atomic" if table.is_about_atomicity else "safe"

    def names(self, methods: Sequence[str]) -> str:
        """A name without parameters stands for all its overloads."""
        here = Counter(map(_bare, methods))
        short = (_bare(e) if here[_bare(e)] == self._overloads[_bare(e)] else e for e in methods)
        names = [*dict.fromkeys(short)]
        more = len(names) - _MOST_NAMES
        return ", ".join(names[:_MOST_NAMES]) + (f" and {more:,} more" if more > 0 else "")

    def passes(self) -> Iterator[str]:
        sound = [each for each in self._table.methods if {each} in self._passed]
        is_whole = len(self._passed) == _pairs_of(sound)
        if sound and not (is_whole or self._open_pairs()):
            yield f"{self._good} in every pair but those below: {self.names(sound)}"
            return
        group: list[str] = []
        for name in self._table.methods:
            if all({name, each} in self._passed for each in (*group, name)):
                group.append(name)
        if group:
            partners = "each other" if group[1:] else "itself"
            yield f"{self._good} with {partners}: {self.names(group)}"
        if others := [each for each in sound if each not in group]:
            pairs = counted(len(self._passed) - _pairs_of(group), "more pair")
            yield f"{self._good} in {pairs}, which have: {self.names(others)}"

    def failures(self) -> Iterator[str]:
        by_kind: dict[str, list[tuple[str, ...]]] = {}
        for each in self._table.failed:
            by_kind.setdefault(each.kind, []).append(each.methods)
        for kind, sets in by_kind.items():
            lead = "not atomic" if kind == "linearizability" else kind
            if alone := [each[0] for each in sets if len(each) == 1]:
                yield f"{lead}, even with itself: {self.names(alone)}"
            yield from (f"{lead}: {e}" for e in self._rows([e for e in sets if len(e) == 2]))
            lasts: dict[tuple[str, ...], list[str]] = {}
            for methods in (each for each in sets if len(each) > 2):
                lasts.setdefault(methods[:-1], []).append(methods[-1])
            for firsts, last in lasts.items():
                any_of = "any of " if last[1:] else ""
                yield f"{lead}: {self.names(firsts)} together with {any_of}{self.names(last)}"

    def undecided(self) -> Iterator[str]:
        groups: dict[tuple[str, str], list[tuple[str, ...]]] = {}
        for each in self._table.undecided:
            groups.setdefault((each.scenarios, each.reason), []).append(each.methods)
        for (scenarios, reason), pairs in groups.items():
            rows = [*self._rows([each for each in pairs if each[0] != each[1]])]
            if alone := [one for one, other in pairs if one == other]:
                rows.insert(0, f"{self.names(alone)} with itself")
            yield f"not decided for {scenarios}: {'; '.join(rows)}: {reason}"

    def unreached(self) -> Iterator[str]:
        if count := self._open_pairs():
            yield f"not reached: {counted(count, 'pair')} of those methods"
        begun = {name for each in (*self._passed, *self._failed) for name in each}
        if rest := [each for each in self._table.methods if each not in begun]:
            yield f"not reached at all: {self.names(rest)}"
        if any(len(each) == 1 for each in self._failed) and self._table.methods[1:]:
            yield "a method that fails with itself is not tried with the others"

    def _open_pairs(self) -> int:
        """Only among the methods that pass with themselves."""
        sound = {each for each in self._table.methods if {each} in self._passed}
        known = self._passed | self._failed | {frozenset(e.methods) for e in self._table.undecided}
        return _pairs_of(sound) - sum(len(each) <= 2 and each <= sound for each in known)

    def _rows(self, pairs: list[tuple[str, ...]]) -> Iterator[str]:
        """The method with the most partners comes first."""
        while pairs:
            [(name, _)] = Counter(each for pair in pairs for each in pair).most_common(1)
            partners = [each for pair in pairs if name in pair for each in pair if each != name]
            yield f"{self.names([name])} with {self.names(partners)}"
            pairs = [each for each in pairs if name not in each]


def _pairs_of(methods: Sized) -> int:
    """Each is also a pair with itself."""
    return len(methods) * (len(methods) + 1) // 2


def _bare(method: str) -> str:
    return method.partition("(")[0]


def _capped(entries: list[str]) -> list[str]:
    more = len(entries) - _MOST_ENTRIES
    rest = [f"... and {more:,} more; --format json has them all"] if more > 0 else []
    return [*entries[:_MOST_ENTRIES], *rest]
