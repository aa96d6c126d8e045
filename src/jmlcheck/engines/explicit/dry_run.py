"""Runs a small program, only to see how far it comes."""

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.base.options import Options, SearchOrder
from jmlcheck.bir.code import Program
from jmlcheck.engines.explicit.loader import Loader
from jmlcheck.engines.explicit.search import Request, search_loaded
from jmlcheck.engines.findings import Limit

# No limit is a time, so that `replay` and the workers of a cluster get the same answer.
_OPTIONS = Options(search=SearchOrder.DFS, workers=1, allow_races=True, max_states=500)


def dry_run(program: Program) -> frozenset[Diagnostic]:
    """The marks that it reaches, or none if it needs something that is not supported."""
    found = search_loaded(Loader(program), Request(_OPTIONS, shrinks=False))
    if found.limit is Limit.INTERRUPT:
        raise KeyboardInterrupt
    return frozenset() if found.refusal else found.reached
