"""What the finders of JUnit 4's and JUnit 5's tests hand on."""

from collections.abc import Callable
from typing import NamedTuple

from jmlcheck.translator.classes.classfile import Method
from jmlcheck.translator.targets.junit.runner import Delegation, Script


class Found(NamedTuple):
    """A test that JUnit's rules have found, whose script is yet to be made."""

    class_name: str
    method: Method
    script: Callable[[], Script | Delegation]
    """Raises InputError if the test cannot be run as JUnit would run it."""
    disabled: str | None = None
    suffix: str = ""
    """Tells the runs of a parameterized test apart."""


def because(mark: object, reason: str) -> str:
    return f"disabled by {mark}: {reason}" if reason else f"disabled by {mark}"
