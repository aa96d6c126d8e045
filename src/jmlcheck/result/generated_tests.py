"""The result of `generate_tests`, as plain data."""

from msgspec import Struct

from jmlcheck.result import Result


class GeneratedFile(Struct, frozen=True):
    """A test file that was written."""

    path: str
    tests: int
    failing: int
    """Those of its tests that are for a violation, and so always fail."""


class Shortfall(Struct, frozen=True):
    """A reason why some paths of one method have no test, or only a weak one."""

    method: str
    paths: int
    reason: str


class GeneratedTests(Struct, frozen=True):
    """The files that `generate_tests` wrote, with the check that they came from."""

    check: Result
    """Its verdict is `error` too if the files could not be written."""
    files: tuple[GeneratedFile, ...] = ()
    omitted: tuple[Shortfall, ...] = ()
    """The paths that have no test. Without `all_paths`, only those that would cover more."""
    weakened: tuple[Shortfall, ...] = ()
    """The paths whose tests assert only a part of the outcome."""
    stale: tuple[str, ...] = ()
    """Generated files in the folder that this run did not write."""

    @property
    def exit_code(self) -> int:
        return self.check.verdict.exit_code


class NoTestError(Exception):
    """The error for a path that can have no test. Its text gives the reason."""
