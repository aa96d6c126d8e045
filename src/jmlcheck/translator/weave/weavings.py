"""Weaves only the files that were edited since the last run on the same files."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from jmlcheck.base import cache
from jmlcheck.translator.source.sources import SourceFile
from jmlcheck.translator.specs import Specs
from jmlcheck.translator.weave.setting import Run
from jmlcheck.translator.weave.source import JavaSource
from jmlcheck.translator.weave.woven import Insertion, WovenFile


class _Weaving(NamedTuple):
    key: str
    insertions: list[Insertion]
    specs: Specs


class Weavings:
    """What weaving made of each file. It depends on other files only for its blocks of numbers."""

    def __init__(self, weaver_key: str, files: Sequence[SourceFile]) -> None:
        """The key must cover the weaver and its options."""
        self._files = {file.path: file for file in files}
        self._key = cache.key("weavings", weaver_key, *self._files) if len(files) > 1 else None
        self._known = (self._key and cache.load(self._key, dict[str, _Weaving])) or {}
        self._has_changed = False

    def woven(self, run: Run, source: JavaSource, weave: Callable[[Run], WovenFile]) -> WovenFile:
        """Does what `weave(run)` does."""
        if run.silent:
            return weave(run)
        path, file = source.path, self._files[source.path]
        key = cache.key(
            *(text for part in (file, *file.specifications) for text in (part.path, part.data)),
            source.text,  # Another file can decide whether a Java annotation in it is JML.
        )
        known = self._known.get(path)
        if known and known.key == key and self._are_free(run, path, [*known.specs.blocks]):
            run.specs.add(known.specs)
            return WovenFile(source, known.insertions)
        own = Run(run.nullable_by_default, taken=run.specs.blocks)
        woven = weave(own)
        run.specs.add(own.specs)
        if not source.errors:
            self._known[path] = _Weaving(key, woven.insertions, own.specs)
            self._has_changed = True
        return woven

    def _are_free(self, run: Run, path: str, blocks: list[int]) -> bool:
        return blocks == [*islice(run.free_blocks(path), len(blocks))]

    def save(self) -> None:
        if self._key and self._has_changed:
            cache.save(self._key, self._known)
