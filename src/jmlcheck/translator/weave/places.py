"""From an offset in the text that is woven to the file, line and column where it was written."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from jmlcheck.base.diagnostics import Place
from jmlcheck.translator.source.charsets import legible


class Lines:
    """The mapping from offsets in one file to lines and columns.

    `ends` are where its Unicode escapes end, and `savings` the characters saved up to each.
    """

    def __init__(self, path: str, raw: str, ends: Sequence[int], savings: Sequence[int]) -> None:
        self._path = path
        self._lines = legible(raw).split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines[:-1])]
        self._escape_ends = ends
        self._escape_savings = savings

    def place(self, offset: int) -> Place:
        offset += self._escape_savings[bisect_right(self._escape_ends, offset) - 1]
        index = bisect_right(self._starts, offset) - 1
        return Place(self._path, index + 1, offset - self._starts[index] + 1, self._lines[index])


@dataclass(frozen=True)
class Fragment:
    """Stripped JML, or Java without a line break, to be spliced into a source."""

    text: str
    place: Callable[[int], Place]
    """By an offset into the fragment."""
    is_java: bool = False

    @staticmethod
    def at(place: Place, text: str, *, is_java: bool = False) -> "Fragment":
        """Text that nobody wrote, and that stands for what is at this place."""
        return Fragment(text, lambda _: place, is_java)


class SplicedPlaces:
    """The mapping from offsets to places in a text that fragments were spliced into.

    Each fragment comes with its offset in the new text.
    """

    def __init__(
        self, earlier: Callable[[int], Place], fragments: Sequence[tuple[int, Fragment]]
    ) -> None:
        self._earlier = earlier
        self._fragments = fragments
        self._added = list(accumulate(len(fragment.text) for _, fragment in fragments))

    def place(self, offset: int) -> Place:
        index = bisect_right(self._fragments, offset, key=lambda entry: entry[0]) - 1
        if index < 0:
            return self._earlier(offset)
        start, fragment = self._fragments[index]
        if offset < start + len(fragment.text):
            return fragment.place(offset - start)
        return self._earlier(offset - self._added[index])
