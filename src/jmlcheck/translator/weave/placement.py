"""Hands each annotation to the declaration that it stands on, and refuses the rest."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager

from jmlcheck.translator.jml import vocabulary
from jmlcheck.translator.jml.cases import SortedItems, misplaced, sort_items
from jmlcheck.translator.jml.parser import parse_items
from jmlcheck.translator.jml.syntax import Item, JmlError, Modifier
from jmlcheck.translator.weave.source import JavaSource

_ALLOWED_MODIFIERS = {
    "class": vocabulary.PURITY | vocabulary.SPEC_VISIBILITY | vocabulary.DEFAULT_NULLNESS,
    "constructor": vocabulary.PURITY.union(
        {"helper"}, vocabulary.SPEC_VISIBILITY, vocabulary.DEFAULT_NULLNESS
    ),
    "method": vocabulary.PURITY.union(
        {"helper"}, vocabulary.SPEC_VISIBILITY, vocabulary.DEFAULT_NULLNESS, vocabulary.NULLNESS
    ),
    "field": vocabulary.SPEC_VISIBILITY | vocabulary.NULLNESS,
    "record component": vocabulary.NULLNESS,
    "parameter": vocabulary.NULLNESS,
}
_OPPOSITES = (vocabulary.NULLNESS, vocabulary.DEFAULT_NULLNESS)
_FIRST_WORD = re.compile(r"\\?\w+|\S")


class Placement:
    def __init__(self, source: JavaSource) -> None:
        self._source = source
        self._starts = [annotation.start for annotation in source.annotations]
        self._unclaimed = dict(enumerate(source.annotations))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Notes an error and goes on, so that one run finds the errors of all declarations."""
        try:
            yield
        except JmlError as error:
            self._source.report(error)

    def claim(self, kind: str, *zones: range) -> SortedItems:
        """The JML in the zones of a declaration of this kind. After an error, none."""
        with self.reporting():
            items = sort_items(self._take(zones))
            if items.specification and kind not in ("method", "constructor"):
                raise misplaced(items.specification[0], f"on a {kind}")
            _check_modifiers(items.modifiers, kind)
            return items
        return SortedItems()

    def claim_between_members(self, gap: range) -> SortedItems:
        """The JML in a part of a class body that no field, method or class follows."""
        with self.reporting():
            items = sort_items(self._take((gap,)))
            if dangling := [*items.specification, *items.modifiers]:
                raise misplaced(dangling[0], "here: no declaration that it could describe follows")
            return items
        return SortedItems()

    def refuse_unclaimed(self) -> None:
        for annotation in self._unclaimed.values():
            first = _FIRST_WORD.search(annotation.text)
            assert first, "an annotation is never blank"
            where = (
                ""
                if first[0] in vocabulary.UNSUPPORTED
                else " here; it is read only on classes, fields, methods and their parameters"
            )
            message = f"JML `{first[0]}` is not supported{where}"
            self._source.report(JmlError(message, annotation.start + first.start()))

    def _take(self, zones: tuple[range, ...]) -> list[Item]:
        taken = [
            self._unclaimed.pop(index)
            for zone in zones
            for index in range(*(bisect_left(self._starts, end) for end in (zone.start, zone.stop)))
            if index in self._unclaimed
        ]
        return [item for run in taken for item in parse_items(run.text, run.start)]


def _check_modifiers(modifiers: list[Modifier], kind: str) -> None:
    for modifier in modifiers:
        if modifier.word not in _ALLOWED_MODIFIERS[kind]:
            raise misplaced(modifier, f"on a {kind}")
    for pair in _OPPOSITES:
        if pair <= {modifier.word for modifier in modifiers}:
            first, second = sorted(pair)
            raise JmlError(f"`{first}` contradicts `{second}`", modifiers[-1].start)
