"""What a check found out about the methods of a library's class, pair by pair."""

from msgspec import Struct


class PassedPair(Struct, frozen=True):
    """Two methods, or one and itself, whose calls overlapped and did not fail."""

    methods: tuple[str, str]
    scenarios: tuple[str, ...]
    """The sizes that were searched to their end."""


class FailedMethods(Struct, frozen=True):
    """The methods that the threads call in one counterexample."""

    methods: tuple[str, ...]
    kind: str
    """That of the violation."""
    scenarios: str


class UndecidedPair(Struct, frozen=True):
    """A pair that neither passed nor failed at one size. It may have passed at a smaller one."""

    methods: tuple[str, str]
    reason: str
    scenarios: str


class LeftOut(Struct, frozen=True):
    """Methods that the verdict says nothing about, with the reason."""

    methods: tuple[str, ...]
    reason: str


class MethodTable(Struct, frozen=True):
    """The public instance methods of one class. A pair that is not listed was not reached."""

    is_about_atomicity: bool
    """Results were compared with those of serial runs."""
    methods: tuple[str, ...]
    """All that are not left out, with the core first. Each is spelled as `--methods` takes it."""
    passed: tuple[PassedPair, ...]
    failed: tuple[FailedMethods, ...]
    undecided: tuple[UndecidedPair, ...]
    left_out: tuple[LeftOut, ...]
    """One entry for each reason."""
