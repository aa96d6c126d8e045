"""A place in the user's sources, and a message about one."""

from dataclasses import dataclass, field

from msgspec import Struct


@dataclass(frozen=True, order=True, slots=True)
class Place:
    """A line of a source file. `file` is spelled as the user gave it."""

    file: str
    line: int
    column: int | None = field(default=None, compare=False, repr=False)
    """In characters, from 1. A tab is one."""
    text: str | None = field(default=None, compare=False, repr=False)
    """The whole line, where the column is known."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Diagnostic(Struct, frozen=True):
    """A message, with the user's line that it is about if there is one."""

    message: str
    place: Place | None = None


class InputError(Exception):
    """The error for input that cannot be checked. It becomes the verdict `error`."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__("; ".join(diagnostic.message for diagnostic in diagnostics))
        self.diagnostics = diagnostics

    @staticmethod
    def saying(message: str) -> "InputError":
        """One that is about no line of the sources."""
        return InputError(Diagnostic(message))
