"""Looks for failures at lower bounds, where they come sooner and have smaller inputs."""

from dataclasses import replace

from jmlcheck.mc.findings import Limit
from jmlcheck.symbolic.exploring import Exploration, Explorer, FailureKey
from jmlcheck.symbolic.search import Search

_MOST_RUNS = 3000


class Hunter:
    """It goes on where a deadline stopped it."""

    def __init__(self) -> None:
        self._hunts: dict[int, tuple[Search, Exploration | None]] = {}

    def find(self, like: Explorer, wanted: FailureKey | None = None) -> Exploration | None:
        """The one of the lowest bound that has that failure, or else any."""
        for bound in range(1, like.search.bound):
            search, begun = self._hunts.get(bound) or (like.search.at_bound(bound), None)
            explorer = replace(like, search=search, most_runs=_MOST_RUNS, wants_examples=False)
            found = replace(explorer, watch=lambda _: None).explore(begun)
            self._hunts[bound] = search, found
            if found.limit is Limit.INTERRUPT:
                raise KeyboardInterrupt
            if wanted in found.failures or (found.failures and not wanted):
                return found
            if found.limit:
                break
        return None
