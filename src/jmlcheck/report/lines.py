"""Lines of text that are safe to show on a terminal, whatever the user's program put in them."""

import textwrap
from collections.abc import Iterator
from enum import Enum, auto

WIDTH = 80


class Tone(Enum):
    """What a line means, for a terminal that can colour it."""

    PLAIN = auto()
    HEADING = auto()
    GOOD = auto()
    DOUBTFUL = auto()
    BAD = auto()


class Line:
    """Every character of a report passes through here, so none escapes `printable`."""

    def __init__(self, text: str = "", tone: Tone = Tone.PLAIN) -> None:
        self.text = printable(text)
        self.tone = tone


def printable(text: str) -> str:
    """Spell out control characters, direction overrides and lone surrogates."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def wrapped(lead: str, text: str, hang: int) -> Iterator[Line]:
    """`lead`, then `text` broken at spaces, with the later lines indented by `hang`."""
    pieces = textwrap.wrap(
        printable(text),
        WIDTH,
        initial_indent=lead,
        subsequent_indent=" " * hang,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return map(Line, pieces or [lead.rstrip()])
