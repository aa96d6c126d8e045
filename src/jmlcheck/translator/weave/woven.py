"""A source file with code inserted into it. No insertion has a line break, so no line moves."""

import re
from bisect import bisect_right
from dataclasses import dataclass

from jmlcheck.base.diagnostics import Place
from jmlcheck.translator.weave.source import JavaSource


@dataclass(frozen=True)
class Origin:
    """The clause that an insertion was written for."""

    keyword: str
    place: Place


@dataclass(frozen=True)
class Insertion:
    """A piece of Java to insert at an offset, which may replace some of the text there."""

    offset: int
    java: str
    origin: Origin | None = None
    removes: int = 0
    """How many characters of the source it replaces. Their line breaks stay."""
    quotes: JavaSource | None = None
    """The text that its marks point into, if that is not the file's."""


MARK = re.compile(r"/\*#(\d+)\*/")
_MARK_JUST_BEFORE = re.compile(rf"{MARK.pattern}\s*\.?[\w$\\]*\s*\Z")
_MARK_AFTER_DOT = re.compile(rf"\.\s*{MARK.pattern}")


def mark(offset: int) -> str:
    """Says in woven Java which offset of the source the next token comes from."""
    return f"/*#{offset}*/"


class WovenFile:
    """A source file with its insertions, which can map an offset back to the original."""

    def __init__(self, source: JavaSource, insertions: list[Insertion]) -> None:
        self.source = source
        self.path = source.path
        self.insertions = insertions
        self._spans: list[tuple[range, Insertion]] = []
        self._resumptions = [(0, 0)]
        """Where the source goes on after each insertion: its woven and its raw offset."""
        pieces: list[str] = []
        copied = length = 0
        for insertion in sorted(insertions, key=lambda insertion: insertion.offset):
            offset = source.raw_offset(insertion.offset)
            java = re.sub(r"[^\x00-\x7f]", _escape, insertion.java)
            kept = source.raw[copied:offset]
            copied = max(copied, source.raw_offset(insertion.offset + insertion.removes))
            if insertion.removes:
                kept += "\n" * source.raw.count("\n", offset, copied)
            pieces += [kept, java]
            length += len(kept) + len(java)
            self._spans.append((range(length - len(java), length), insertion))
            self._resumptions.append((length, copied))
        self._text = "".join([*pieces, source.raw[copied:]])
        # Each undecoded byte of a comment becomes one question mark.
        self.data = self._text.encode(errors="replace")

    def insertion_at(self, offset: int) -> Insertion | None:
        """By an offset, in code points, into the woven text."""
        entry = self._span_at(offset)
        return entry[1] if entry else None

    def source_offset(self, offset: int) -> int | None:
        """What the woven text at this offset was written for; None for unmarked woven code."""
        if entry := self._span_at(offset):
            # javac points at the dot of a selection, and at the parenthesis of a call.
            found = _MARK_AFTER_DOT.match(self._text, offset)
            found = found or _MARK_JUST_BEFORE.search(self._text, entry[0].start, offset)
            text = (entry[1].quotes or self.source).text
            return min(int(found[1]), len(text)) if found else None
        index = bisect_right(self._resumptions, offset, key=lambda pair: pair[0]) - 1
        woven, raw = self._resumptions[index]
        return self.source.offset_of_raw(raw + offset - woven)

    def _span_at(self, offset: int) -> tuple[range, Insertion] | None:
        index = bisect_right(self._spans, offset, key=lambda entry: entry[0].start) - 1
        return self._spans[index] if index >= 0 and offset in self._spans[index][0] else None


def _escape(character: re.Match[str]) -> str:
    units = character[0].encode("utf-16-be", errors="surrogatepass").hex(" ", 2)
    return "".join(f"\\u{unit}" for unit in units.split())
