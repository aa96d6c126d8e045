"""Hands each annotation to the declaration or statement that it stands on, and refuses the rest."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.translator.jml import vocabulary as words
from jmlcheck.translator.jml.cases import SortedItems, misplaced, sort_items
from jmlcheck.translator.jml.parser import parse_items
from jmlcheck.translator.jml.syntax import Hint, Item, JmlError, Modifier, NestedCases
from jmlcheck.translator.weave.clauses import reporting
from jmlcheck.translator.weave.source import Annotation, JavaSource

_DECLARATOR = re.compile(r"\s*[\w$]+[\s\[\]]*[=;]")
_ON_CODE = words.PURITY.union(
    {"model"}, words.SPEC_VISIBILITY, words.DEFAULT_NULLNESS, words.SPEC_MATH, words.CODE_MATH
)
_OF_A_CLASS = words.VISIBILITY | {"static", "instance"}
_ALLOWED_MODIFIERS = {
    "class": _ON_CODE | {"atomic", words.SINGLE_THREADED},
    "constructor": _ON_CODE | {"helper"},
    "method": _ON_CODE | words.NULLNESS | {"helper", "atomic", "instance", "final"},
    "field": words.SPEC_VISIBILITY | words.NULLNESS | {"monitored", "instance", words.BENIGN_RACE},
    "ghost or model field": _OF_A_CLASS.union(
        {"ghost", "model", "final", "helper"}, words.SPEC_VISIBILITY, words.NULLNESS
    ),
    "class clause": _OF_A_CLASS,
    "`in` or `maps` clause": words.VISIBILITY,
    "record component": words.NULLNESS,
    "parameter": words.NULLNESS,
    "local variable": words.NULLNESS,
    "ghost variable": words.NULLNESS | {"ghost", "final"},
}
_EXCLUSIVE = (
    *(words.NULLNESS, words.DEFAULT_NULLNESS, words.SPEC_MATH, words.CODE_MATH),
    *({"static", "instance"}, {"ghost", "model"}),
)


class Placement:
    """The JML annotations of one file, which its declarations and statements claim."""

    def __init__(self, source: JavaSource, listed: list[Diagnostic]) -> None:
        self._source = source
        self._listed = listed
        self._runs = [each for each in source.annotations if not each.is_expression]
        self._all = source.annotations
        self._starts = [run.start for run in self._runs]
        self._all_starts = [run.start for run in self._all]
        self._unclaimed = dict(enumerate(self._runs))

    def claim(self, kind: str, *zones: range) -> SortedItems:
        """The JML in the zones of a declaration of this kind. After an error, none."""
        with reporting(self._source):
            items = sort_items(self.take(*zones))
            if items.specification and kind not in ("method", "constructor"):
                self._source.report(misplaced(items.specification[0], f"on a {kind}"))
            self.check_modifiers(items.modifiers, kind)
            return items
        return SortedItems()

    def claim_between_members(self, gap: range) -> SortedItems:
        """The JML in a part of a class body that no field, method or class follows."""
        with reporting(self._source):
            items = sort_items(self.take(gap))
            for dangling in [*items.specification, *items.modifiers][:1]:
                where = "here: no declaration that it could describe follows"
                self._source.report(misplaced(dangling, where))
            return items
        return SortedItems()

    def claim_first_word(self, word: str, zone: range) -> bool:
        """Takes this modifier alone, if the zone's JML begins with it."""
        index = bisect_left(self._starts, zone.start)
        run = self._unclaimed.get(index)
        found = run and run.start in zone and re.match(rf"\s*{word}\b\s*;?", run.text)
        if run and found:
            self._unclaimed[index] = replace(run, text=run.text[found.end() :].rjust(len(run.text)))
        return bool(found)

    def annotations_in(self, zone: range) -> list[Annotation]:
        """Claimed or not."""
        first, end = (bisect_left(self._all_starts, edge) for edge in (zone.start, zone.stop))
        return self._all[first:end]

    def annotations_reaching(self, zone: range) -> list[Annotation]:
        """Those in it, and the one before, which may extend into it."""
        first, end = (bisect_left(self._all_starts, edge) for edge in (zone.start, zone.stop))
        return self._all[max(first - 1, 0) : end]

    def refuse_unclaimed(self) -> None:
        """Null is allowed wherever nothing is said of it, as in a cast or a type argument."""
        for index in list(self._unclaimed):
            items = self.take(range(self._starts[index], self._starts[index] + 1))
            is_on_name = _DECLARATOR.match(self._source.code, self._starts[index])
            for item in [each for each in items if is_on_name or each.word != "nullable"][:1]:
                where = "here; it is read on declarations, between members, and between statements"
                self._source.report(misplaced(item, where))

    def take(self, *zones: range) -> list[Item]:
        taken = [
            self._unclaimed.pop(index)
            for zone in zones
            for index in range(*(bisect_left(self._starts, end) for end in (zone.start, zone.stop)))
            if index in self._unclaimed
        ]
        parsed = (parse_items(run.text, run.start, self._source.report) for run in taken)
        return [item for items in parsed for item in self._without_hints(items)]

    def check_modifiers(self, modifiers: Collection[Modifier], kind: str) -> None:
        for modifier in modifiers:
            if modifier.word not in _ALLOWED_MODIFIERS[kind]:
                self._source.report(misplaced(modifier, f"on a {kind}"))
            elif modifier.word == "final" and kind == "method":
                self.list_as_hint(modifier)
        for group in _EXCLUSIVE:
            stated = {each.word: each for each in modifiers if each.word in group}
            if len(stated) > 1:
                first, second, *_ = sorted(stated)
                message = f"`{first}` contradicts `{second}`"
                self._source.report(JmlError(message, max(m.start for m in stated.values())))

    def list_as_hint(self, item: Item) -> None:
        what = "`accessible` with a colon" if item.word == "accessible" else f"`{item.word}`"
        message = f"{what} only steers a prover, and decides nothing"
        self._listed.append(Diagnostic(message, self._source.place(item.start)))

    def _without_hints(self, items: Iterable[Item]) -> Iterator[Item]:
        modifiers: list[Item] = []
        for item in items:
            if isinstance(item, Modifier) and item.word in words.HINT_MODIFIERS:
                self.list_as_hint(item)
            elif isinstance(item, Modifier):
                modifiers.append(item)
            elif isinstance(item, Hint):
                self.list_as_hint(item)
                modifiers = [each for each in modifiers if each.word not in _OF_A_CLASS]
            else:
                yield from modifiers
                modifiers = []
                if isinstance(item, NestedCases):
                    yield replace(item, items=tuple(self._without_hints(item.items)))
                else:
                    yield item
        yield from modifiers
