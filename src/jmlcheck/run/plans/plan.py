"""The searches that one target needs."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext

from msgspec import Struct, field

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.engines.explicit.loader import Loader
from jmlcheck.engines.explicit.search import Request
from jmlcheck.engines.findings import Findings
from jmlcheck.result.methods import MethodTable

DEFAULT_SECONDS = 300
"""For all targets of a run together."""


class Stage(Struct, frozen=True):
    """One search of a plan, over a set of scenarios."""

    scenarios: str
    """What it covers, in words."""
    search: Callable[[Request], Findings]
    """After a limit, it can be called again with more."""
    is_bound: bool = True
    """No later stage covers its scenarios."""


class Plan(Struct, frozen=True):
    """The stages that check one target, with what they have in common."""

    stages: Sequence[Stage]
    """Smallest first."""
    loader: Loader
    """All stages share it."""
    bounds: Sequence[str] = ()
    """Those that hold for all stages."""
    errors: Sequence[Diagnostic] = ()
    """What the stages leave out. They can still find violations, but cannot verify."""
    required_marks: Mapping[Diagnostic, Diagnostic] = field(default_factory=dict)
    """Marks that some stage must reach, each with why a pass is inconclusive if none does."""
    advice: Mapping[str, Diagnostic] = field(default_factory=dict)
    """A note for each violation of that kind."""
    tentatively: Callable[[], AbstractContextManager[None]] = nullcontext
    """What the searches inside it conclude about the program is forgotten afterwards."""
    opening: str = ""
    """What to say before a violation that needs calls to overlap."""
    table: Callable[[], MethodTable] | None = None
    """For a library's class: what its one stage has found so far."""
    has_core: Callable[[], bool] = bool
    """Whether that stage has done all that a pass needs, so that a limit only ends its widening."""
