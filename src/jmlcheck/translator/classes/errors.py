"""Why a piece of code cannot be translated."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager

from jmlcheck.base.diagnostics import Diagnostic, InputError

MAX_CLASS_BYTES = 16 << 20
MAX_RESOURCE_BYTES = 4 << 20


class UnsupportedError(InputError):
    """The error for code that jmlcheck cannot translate.

    In a method's code it becomes an instruction, so it counts only if the program gets there.
    """

    def __init__(self, message: str) -> None:
        super().__init__(Diagnostic(message))


class MissingClassError(UnsupportedError):
    """The error for a class that is not in the sources, the JDK or the class path."""

    def __init__(self, message: str, name: str) -> None:
        super().__init__(message)
        self.name = name

    def needed_by(self, origin: str | None) -> "MissingClassError":
        return MissingClassError(f"{self}; {origin} needs it", self.name) if origin else self


def too_large(origin: str) -> UnsupportedError:
    return UnsupportedError(f"{origin} inflates past the limit of {MAX_CLASS_BYTES >> 20} MB")


@contextmanager
def reading(origin: str) -> Iterator[None]:
    """The reader and the translator assume well-formed input. What else it trips is damage."""
    try:
        yield
    except ValueError as error:
        cause = f": {error}" if type(error) is ValueError else ""
        raise UnsupportedError(f"{origin} is damaged{cause}") from error
    except (
        *(LookupError, TypeError, AttributeError, AssertionError),
        *(StopIteration, RecursionError, OverflowError, struct.error),
    ) as error:
        raise UnsupportedError(f"{origin} is damaged") from error
