"""Hands a test's linker on to the next test.

Translating the libraries is most of what a short test costs, and the tests of one class mostly need
the same code. Each test still gets a kernel of its own, so none learns anything from another.
"""

from collections.abc import Sequence

from jmlcheck.result import TargetKind
from jmlcheck.translator.java import JavaSources
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.targets.finder import Harness


class WarmLinker:
    """The linker that the last test left behind, if any."""

    def __init__(self, sources: JavaSources) -> None:
        self._sources = sources
        self._class_name = ""
        self._missed: Sequence[str] = ()
        self._files: frozenset[str] = frozenset()
        self._linker: Linker | None = None

    def missed_by_class(self, harness: Harness) -> list[str]:
        """What the last test of the same class needed beyond its first slice."""
        is_same = _may_share(harness) and harness.class_name == self._class_name
        return [*self._missed] if is_same else []

    def take(self, harness: Harness, missed: Sequence[str]) -> Linker | None:
        """It sees just the slice that a new one would."""
        if not _may_share(harness) or self._sources.slices.files_of(harness, missed) != self._files:
            return None
        linker, self._linker = self._linker, None
        return linker

    def keep(self, harness: Harness, missed: Sequence[str], linker: Linker) -> bool:
        """Says whether it does. No exception may have left the linker."""
        if not _may_share(harness) or linker.layout.has_withheld:
            return False
        self._class_name, self._missed, self._linker = harness.class_name, missed, linker
        self._files = self._sources.slices.files_of(harness, missed)
        return True


def _may_share(harness: Harness) -> bool:
    options = harness.options
    return harness.target.kind is TargetKind.TEST and not (
        options.has_properties or options.modules
    )
