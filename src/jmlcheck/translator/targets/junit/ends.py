"""The marks that tell how the paths of a JUnit test end."""

from jmlcheck.base.diagnostics import Diagnostic

ENDED = Diagnostic("the end of a JUnit test")
"""A path reaches it after the last tear-down."""
SKIPPED = Diagnostic("the end of a JUnit test that a condition disables")
"""A path reaches it in place of `ENDED`."""
