"""The parameters of a search that switch clauses off, under a generated harness."""

from collections.abc import Iterable

IS_CONCURRENT = 5
"""The clauses of atomic methods are off."""
IS_MEASURE = 10
"""The search only records what the code does, so all clauses are off."""
IS_CONTENDED = 11
"""In each call of a serial run, one `tryLock` or the like may fail."""
_FIRST_OF_A_METHOD = 13
"""The number of the menu comes before."""


class Switches:
    """The search parameters that say which methods are atomic: one for each short name."""

    def __init__(self) -> None:
        self._indices: dict[str, int] = {}
        self.has_attempts = False
        """Some code that has been translated heeds `IS_CONTENDED`."""

    def of(self, name: str) -> int:
        return self._indices.setdefault(name, _FIRST_OF_A_METHOD + len(self._indices))

    def settings(self, names: Iterable[str]) -> list[int]:
        """The parameters that follow the number of the menu."""
        on = set(map(self.of, names))
        return [int(index in on) for index in self._indices.values()]
