"""The explorations that one method needs: with more and more earlier calls, and on truer inputs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.bir.code import Topic
from jmlcheck.engines.findings import Finding, Limit
from jmlcheck.engines.symbolic.endings import Failure, Learnt
from jmlcheck.engines.symbolic.exploring import Exploration, Explorer, FailureKey
from jmlcheck.engines.symbolic.paths import Path
from jmlcheck.engines.symbolic.search import Ledger, Remark, Search
from jmlcheck.translator.classes.classfile import ClassFile

_MOST_CALLS = 12
_FEW_RUNS, _RUNS_AT_A_LOWER_BOUND = 300, 3000
Found = dict[FailureKey, Finding]


class Stages:
    """The explorations of one method. After a limit, they go on where they stopped."""

    def __init__(self, search: Search, least_calls: int) -> None:
        self._search, self._least_calls = search, least_calls
        self._closed: list[Exploration] = []
        """With the inputs as they were before the last doubt."""
        self._closed_remarks: list[Remark] = []
        self._open = [Exploration()]
        """By the number of earlier calls."""
        self._covered: int | None = None
        """The number of earlier calls, if more would give more inputs."""
        self._lower: dict[int, Stages] = {}
        self._weak: list[tuple[bool, Place | None, str]] = []
        self.limit: Limit | None = None
        self.is_done = False

    @property
    def all(self) -> list[Exploration]:
        return [*self._closed, *self._open]

    @property
    def findings(self) -> Found:
        return {key: each for found in reversed(self.all) for key, each in found.findings.items()}

    @property
    def error(self) -> Diagnostic | None:
        return next((each.error for each in self.all if each.error), None)

    def run(self, explorer: Explorer) -> None:
        """Depth first, a large search could spend its time among the largest inputs."""
        self._run(explorer, min(explorer.most_runs, _FEW_RUNS))
        if self.limit is Limit.STATES and explorer.most_runs > _FEW_RUNS:
            if not (explorer.wants_all or self._search.calls):
                self._open[0].findings |= self.at_lower_bounds(explorer)
            self._run(explorer, explorer.most_runs)

    def at_lower_bounds(self, explorer: Explorer, wanted: FailureKey | None = None) -> Found:
        """The findings of the lowest bound that has that failure, or else any."""
        for bound in range(1, self._search.bound):
            lower = self._lower.setdefault(bound, Stages(self._search.at_bound(bound), 0))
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
            runs = most_runs - sum(each.runs for each in self.all) + found.runs
            try:
                replace(explorer, most_runs=runs).explore(found)
            except Learnt:
                self._begin_again()
                continue
            self.limit = found.limit
            if found.suspect:
                self._distrust(*found.suspect)
            elif found.findings and not explorer.wants_all:
                self.is_done, self.limit = True, None
            elif self.limit:
                return
            elif search.ledger.wants_a_call and search.calls < self._least_calls:
                search.ledger.wants_a_call = False
                self._open.append(Exploration())
            else:
                self._settle_doubts()

    def _begin_again(self) -> None:
        self._open, self._search.ledger = [Exploration()], Ledger(self._search.ledger.reached)

    def _settle_doubts(self) -> None:
        """Real calls decide what lazy inputs could not: a doubtful failure, or no input at all."""
        search = self._search
        unmet = (e for e, is_met in search.ledger.tried.items() if not is_met)
        doubted = [*search.ledger.doubted, *(e for found in self._open for e in found.doubted)]
        doubted += (e for e in unmet if isinstance(e, ClassFile) and not e.is_jdk)
        if doubted := [each for each in doubted if not search.is_built(each)]:
            search.lessons.built |= dict.fromkeys(doubted)
            self._closed += self._open
            self._closed_remarks += search.ledger.remarks
            self._begin_again()
        else:
            self.is_done, self._covered = True, search.calls if search.ledger.wants_a_call else None

    def _distrust(self, failure: Failure | None, path: Path) -> None:
        """Where a contract or an invariant leads to a failure, the code has the last word."""
        search = self._search
        self._begin_again()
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

    def go_on(self, explorer: Explorer, work: float, repeats: Sequence[int]) -> None:
        """More earlier calls, while that is cheap; and then one call many times over.

        This can find a violation, and takes nothing from a pass.
        """
        search, ledger = self._search, self._search.ledger
        if self._covered is None:
            return
        left, costs = work, [each.work for each in self._open]
        for search.calls in range(self._covered + 1, _MOST_CALLS + 1):
            if self.findings or (costs[1:] and costs[-1] ** 2 / costs[-2] > left):
                break
            found = self._try(explorer, left)
            costs.append(found.work)
            left -= found.work
            if found.limit or found.gaps or found.error or found.doubted or found.unconfirmed:
                break
            ledger.remarks |= search.ledger.remarks
            self._covered = search.calls if search.ledger.wants_a_call else None
            if self._covered is None:
                break
        if repeats and self._covered and not self.findings:
            search.calls, search.repeats = 1, repeats
            self._try(explorer, work / 2)
        search.ledger = ledger

    def _try(self, explorer: Explorer, work: float) -> Exploration:
        search, found = self._search, Exploration()
        while found.work <= work:
            search.ledger = Ledger(search.ledger.reached)
            try:
                replace(explorer, most_work=work).explore(found)
                break
            except Learnt:
                found = Exploration(work=found.work + 1, limit=Limit.STATES)
        if found.limit is Limit.INTERRUPT:
            raise KeyboardInterrupt
        found.limit = found.limit or (Limit.STATES if found.suspect else None)
        paths = 0 if found.limit or search.repeats else found.paths
        self._closed.append(Exploration(paths, found.runs, found.steps, findings=found.findings))
        return found

    def remarks(self) -> Iterator[Remark]:
        yield from (*self._closed_remarks, *self._search.ledger.remarks)
        if self._covered is not None:
            calls = f"a constructor and up to {self._covered} earlier calls"
            yield Topic.BOUND, None, f"an input that needs real calls comes from {calls}"
        yield from ((Topic.INCOMPLETE, each.place, each.message) for each in self._reasons())

    def _reasons(self) -> Iterator[Diagnostic]:
        """Why a pass would prove less than it should."""
        findings, gaps = self.findings, [each for found in self.all for each in found.gaps]
        yield from gaps
        for found in self.all:
            yield from (each for key, each in found.unconfirmed.items() if key not in findings)
        for is_of_loop, place, text in () if findings else self._weak:
            if gaps if is_of_loop else not (self.error or self.limit):
                yield Diagnostic(text, place)
        if findings or gaps or self.error or self.limit:
            return
        for each in (each for each, is_met in self._search.ledger.tried.items() if not is_met):
            if isinstance(each, ClassFile):
                yield Diagnostic(f"no {each.simple_name} could be made within the bounds")
            else:
                yield Diagnostic(f"nothing that a stub for {each} can do meets its contract")
        if not any(each.paths for each in self.all):
            text = "no input within the bound meets the precondition and the invariants"
            yield Diagnostic(f"{text}; see --bound")
