"""The explorations that one method needs: with more and more earlier calls, and on truer inputs."""

import math
from collections.abc import Iterator
from dataclasses import replace

from jmlcheck.bir.code import Topic
from jmlcheck.mc.findings import Finding, Limit
from jmlcheck.result import Diagnostic, Place
from jmlcheck.symbolic.endings import Learnt
from jmlcheck.symbolic.exploring import Exploration, Explorer, FailureKey
from jmlcheck.symbolic.search import Ledger, Remark, Search
from jmlcheck.translator.jvm.classfile import ClassFile

_MOST_CALLS, _SPARE_WORK = 12, 1_000_000
_FEW_RUNS, _RUNS_AT_A_LOWER_BOUND = 300, 3000


class Stages:
    """It goes on where a limit stopped it."""

    def __init__(self, search: Search, least_calls: int, *, goes_on: bool) -> None:
        """With `goes_on`, more earlier calls are tried while that is cheap."""
        self._search, self._least_calls, self._goes_on = search, least_calls, goes_on
        self._closed: list[Exploration] = []
        """With the inputs as they were before the last doubt."""
        self._closed_remarks: list[Remark] = []
        self._open = [Exploration()]
        """By the number of earlier calls."""
        self._lower: dict[int, Stages] = {}
        self._weak: list[tuple[bool, Place | None, str]] = []
        self.limit: Limit | None = None
        self.is_done = False

    @property
    def all(self) -> list[Exploration]:
        return [*self._closed, *self._open]

    @property
    def findings(self) -> dict[FailureKey, Finding]:
        return {key: e for found in reversed(self.all) for key, e in found.findings.items()}

    def run(self, explorer: Explorer) -> None:
        """Depth first, a large search could spend its time among the largest inputs."""
        self._run(explorer, min(explorer.most_runs, _FEW_RUNS))
        if self.limit is Limit.STATES and explorer.most_runs > _FEW_RUNS:
            if not explorer.wants_all and not self._search.calls:
                self._open[0].findings |= self.at_lower_bounds(explorer)
            self._run(explorer, explorer.most_runs)

    def at_lower_bounds(
        self, explorer: Explorer, wanted: FailureKey | None = None
    ) -> dict[FailureKey, Finding]:
        """The findings of the lowest bound that has that failure, or else any."""
        for bound in range(1, self._search.bound):
            if bound not in self._lower:
                self._lower[bound] = Stages(
                    self._search.at_bound(bound), self._search.calls, goes_on=False
                )
            lower = self._lower[bound]
            own = replace(explorer, search=lower._search, wants_examples=False)
            lower._run(own, _RUNS_AT_A_LOWER_BOUND)
            if lower.limit is Limit.INTERRUPT:
                raise KeyboardInterrupt
            if wanted in lower.findings or (lower.findings and not wanted):
                return lower.findings
            if lower.limit:
                break
        return {}

    def _run(self, explorer: Explorer, most_runs: float) -> None:
        search, self.limit = self._search, None
        while not (self.is_done or self.limit):
            search.calls, found = len(self._open) - 1, self._open[-1]
            is_spare = search.calls > self._least_calls
            spent = sum(each.work for each in self._open[self._least_calls + 1 : -1])
            runs = most_runs - sum(each.runs for each in self.all) + found.runs
            work = _SPARE_WORK - spent if is_spare else math.inf
            try:
                replace(explorer, most_runs=runs, most_work=work).explore(found)
            except Learnt:
                self._open = [Exploration()]
                continue
            if found.suspect:
                self._distrust(found)
            elif found.findings and not (explorer.wants_all or found.limit):
                self.is_done = True
            elif is_spare and (
                found.work > work
                or found.gaps
                or found.error
                or found.unconfirmed.keys() - found.findings.keys()
            ):
                self._give_up(found)
            elif found.limit:
                self.limit = found.limit
            elif self._is_worth_a_call():
                search.ledger.wants_a_call = False
                self._open.append(Exploration())
            else:
                self._close(len(self._open) - 1)

    def _is_worth_a_call(self) -> bool:
        search, last = self._search, self._open[-1]
        if not search.ledger.wants_a_call or (
            search.calls
            and not last.paths
            and not last.doubted
            and search.calls >= self._least_calls
        ):
            return False
        if search.calls < self._least_calls:
            return True
        spent = sum(each.work for each in self._open[self._least_calls + 1 :])
        expected = last.work**2 / self._open[-2].work if search.calls else 0
        return self._goes_on and search.calls < _MOST_CALLS and spent + expected < _SPARE_WORK

    def _give_up(self, found: Exploration) -> None:
        """A stage that nobody asked for can find a violation, and takes nothing from a pass."""
        found.gaps, found.error, found.unconfirmed, found.limit = {}, None, {}, None
        self._search.ledger.wants_a_call = True
        self._close(len(self._open) - 2)

    def _close(self, calls: int) -> None:
        search = self._search
        if search.ledger.wants_a_call:
            text = f"what needs real code is made by a constructor and up to {calls} earlier calls"
            search.remark(Topic.BOUND, text)
        doubted = {each: None for found in self._open for each in found.doubted}
        unmet = (each for each, is_met in search.ledger.tried.items() if not is_met)
        doubted |= {
            e: None
            for e in unmet
            if isinstance(e, ClassFile) and not (e.is_jdk or search.is_built(e))
        }
        if not doubted:
            self.is_done = True
            return
        search.lessons.built |= doubted
        self._closed += self._open
        self._closed_remarks += search.ledger.remarks
        self._open, search.ledger = [Exploration()], Ledger(search.ledger.reached)

    def _distrust(self, found: Exploration) -> None:
        """Where a contract or an invariant leads to a failure, the code has the last word."""
        assert found.suspect
        search, (failure, path) = self._search, found.suspect
        self._open, search.ledger = [Exploration()], Ledger(search.ledger.reached)
        lack = f"{failure.claim.message} ({failure.place})" if failure else ""
        if path.summarised:
            search.uses_invariants = False
            text = f"this invariant does not stand in for the loop: with it alone, {lack}"
            self._weak += [(True, place, text) for place in path.summarised if failure][:1]
        else:
            search.is_modular = False
            names = " or ".join(map(str, path.replaced))
            text = f"the contract of {names} is too weak: the body passes, but by it, {lack}"
            self._weak += [(False, failure.place, text)] if failure else []

    @property
    def error(self) -> Diagnostic | None:
        return next((each.error for each in self.all if each.error), None)

    def remarks(self) -> Iterator[Remark]:
        yield from (*self._closed_remarks, *self._search.ledger.remarks)
        findings = self.findings
        gaps = [each for found in self.all for each in found.gaps]
        unconfirmed = (
            e for found in self.all for key, e in found.unconfirmed.items() if key not in findings
        )
        yield from ((Topic.INCOMPLETE, each.place, each.message) for each in (*gaps, *unconfirmed))
        if findings:
            return
        for is_of_loop, place, text in self._weak:
            if gaps if is_of_loop else not (self.error or self.limit):
                yield Topic.INCOMPLETE, place, text
        if gaps or self.error or self.limit:
            return
        for each in (each for each, is_met in self._search.ledger.tried.items() if not is_met):
            if isinstance(each, ClassFile):
                yield (
                    Topic.INCOMPLETE,
                    None,
                    f"no {each.simple_name} within the bounds meets its invariants; see --bound",
                )
            else:
                yield (
                    Topic.INCOMPLETE,
                    None,
                    f"nothing that a stub for {each} can do meets its contract",
                )
        if not any(each.paths for each in self.all):
            text = (
                "no input within the bound meets the precondition and the invariants; see --bound"
            )
            yield Topic.INCOMPLETE, None, text
