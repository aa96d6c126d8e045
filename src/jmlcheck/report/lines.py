"""Lines of text that are safe to show on a terminal, whatever the user's program put in them."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from enum import Enum, auto

WIDTH = 80
INDENT = 4

# CI runners obey `::name` at the start of a line, and `##[name]` or `##vso[name]` anywhere in it.
_COMMAND = re.compile(r"(?<=#)#(?=(?:vso)?\[)")
_COMMAND_AT_START = re.compile(r"^( *):(?=:)")


class Tone(Enum):
    """The meaning of a line, for a terminal that can colour it."""

    PLAIN = auto()
    HEADING = auto()
    GOOD = auto()
    DOUBTFUL = auto()
    BAD = auto()


class Line:
    """A line of a report. All text passes through here, so no character escapes `printable`."""

    def __init__(self, text: str = "", tone: Tone = Tone.PLAIN) -> None:
        self.text = _COMMAND_AT_START.sub(r"\1\\x3a", inert(text))
        self.tone = tone


def printable(text: str) -> str:
    """Spell out control characters, direction overrides and lone surrogates."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def inert(text: str) -> str:
    """Printable, and no command to a CI runner wherever it stands after a line's start."""
    return _COMMAND.sub(r"\\x23", printable(text))


def inert_json(text: str) -> str:
    """The same JSON, with no command to a CI runner in its strings."""
    return _COMMAND.sub(r"\\u0023", text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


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


def headline(place: object, message: str) -> Iterator[Line]:
    # Editors and CI logs read a message from its first line alone, so that is never wrapped.
    first, *rest = message.split("\n")
    yield Line(f"{place or 'jmlcheck'}: error: {first}", Tone.BAD)
    yield from indented(rest)


def indented(texts: Iterable[str]) -> Iterator[Line]:
    for text in texts:
        margin = len(text) - len(text.lstrip(" "))
        yield from wrapped(" " * INDENT, text.expandtabs(INDENT), 2 * INDENT + margin)
