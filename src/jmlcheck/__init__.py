"""Checks the JML contracts of concurrent Java classes on every thread schedule."""

from jmlcheck.base import startup  # noqa: F401

# isort: split
from typing import TYPE_CHECKING, Any

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.base.options import ClassOptions, Options, SearchOrder, Technique
from jmlcheck.base.stubs import Stub
from jmlcheck.result import (
    BaselineEntry,
    BaselineUse,
    Coverage,
    LintResult,
    Repair,
    Result,
    Stats,
    Step,
    Target,
    TargetKind,
    TargetResult,
    Verdict,
    Violation,
)
from jmlcheck.result.generated_tests import GeneratedFile, GeneratedTests, Shortfall
from jmlcheck.result.strength import Fate, Mutant, StrengthResult

if TYPE_CHECKING:
    from jmlcheck.api import (
        check,
        generate_tests,
        graph,
        lint,
        replay,
        simulate,
        strength,
        translate,
    )
    from jmlcheck.tools.project.load import Project, load_project

__all__ = [
    "BaselineEntry",
    "BaselineUse",
    "ClassOptions",
    "Coverage",
    "Diagnostic",
    "Fate",
    "GeneratedFile",
    "GeneratedTests",
    "InputError",
    "LintResult",
    "Mutant",
    "Options",
    "Place",
    "Project",
    "Repair",
    "Result",
    "SearchOrder",
    "Shortfall",
    "Stats",
    "Step",
    "StrengthResult",
    "Stub",
    "Target",
    "TargetKind",
    "TargetResult",
    "Technique",
    "Verdict",
    "Violation",
    "check",
    "generate_tests",
    "graph",
    "lint",
    "load_project",
    "replay",
    "simulate",
    "strength",
    "translate",
]


def __getattr__(name: str) -> Any:  # noqa: ANN401
    # Loaded on first use, so that `jmlcheck --help` does not pay for the checker.
    if name in ("Project", "load_project"):
        from jmlcheck.tools.project import load

        return getattr(load, name)
    if name in __all__:
        from jmlcheck import api

        return getattr(api, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
