"""Checks a library's class pair by pair: the core methods first, then as far as the work lasts.

One search of a few methods decides all their pairs. If it does not pass, its halves are searched.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import isqrt
from typing import NamedTuple

from msgspec.structs import replace

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.base.variants import BASIC, Variant
from jmlcheck.engines.explicit.loader import Loader
from jmlcheck.engines.explicit.search import Request
from jmlcheck.engines.findings import Findings, Limit, Refusal
from jmlcheck.result.methods import MethodTable
from jmlcheck.run.plans.scenarios.attempts import Attempts, CutShortError, Ending, Outcome, Search
from jmlcheck.run.plans.scenarios.ledger import Ledger
from jmlcheck.run.plans.scenarios.library import LibraryMethods
from jmlcheck.run.plans.scenarios.sizes import Sizes
from jmlcheck.translator.targets.generated.catalog import Catalog
from jmlcheck.translator.targets.generated.protocol import Parameters

SCENARIOS = "the pairs of methods that are listed as passing"
WORK = 1_800_000
"""For a class."""
_SEARCHES_IN_A_SHARE = 3
"""No search gets more than this part of its round's work, so that one cannot starve the rest."""
_FEW_CALLS, _MANY_CALLS = 4, 256
"""Of one method: with the default sizes, and with the user's."""
_CALLS_BY_WORK = {4_000: 2, 20_000: 1}
"""What is left of those, by the work of two overlapping calls with the plainest arguments."""
_WORK_OF_NO_CALLS = 1_000
_MOST_OVERESTIMATE = 3
_CORE, _COSTLY_IN_A_SEARCH = 3, 16
_FILLERS, _FILLERS_TRIED = 2, 6
_SERIAL = Parameters(1, 2, 0)
_MOST_NAMES = 4


class _Round(NamedTuple):
    size: Parameters
    share: float
    """Of the class's work."""
    block: int
    """The calls of one block of methods. A search has one block or two."""


_ROUNDS = (
    _Round(Parameters(2, 1, 0), 0.5, 12),
    _Round(Parameters(2, 1, 1), 0.5, 12),
    _Round(Parameters(2, 2, 0), 0.2, 6),
    _Round(Parameters(2, 1, 2), 0.12, 12),
    _Round(Parameters(2, 2, 1), 0.15, 6),
)


class Survey:
    """The searches of a class with no source, whose methods the user has not named."""

    def __init__(
        self,
        search: Search,
        catalog: Catalog,
        loader: Loader,
        methods: LibraryMethods,
        sizes: Sizes,
    ) -> None:
        self._search, self._excerpts = search, catalog.excerpts
        self._methods, self._sizes = methods, sizes
        self._attempts = Attempts(search, catalog, loader, counts_races=not sizes.is_linearizable)
        self._widens = sizes.may_grow and sizes.threads > 1
        """The user has set no size."""
        self._most_calls = _FEW_CALLS if self._widens else _MANY_CALLS
        self._forget()

    def _forget(self) -> None:
        self._ledger = Ledger(self._methods.checked, self._methods.left_out)
        self._setup: tuple[str, ...] = ()
        self._observers: tuple[str, ...] = ()
        self._limits: dict[str, int] = {}
        self._costs: dict[str, int] = {}
        """The work of each method with itself, in this round."""
        self._round_ends = self._most_work = 0
        self._is_past_core = False

    def table(self) -> MethodTable:
        sizes = self._sizes
        return self._ledger.table(is_about_atomicity=sizes.is_linearizable and sizes.threads > 1)

    def has_core(self) -> bool:
        return self._is_past_core and self._ledger.has_answer

    def run(self, request: Request) -> Findings:
        if request.saved_schedule:
            return self._search(SCENARIOS, _SERIAL, BASIC, request)
        self._forget()
        self._attempts.begin(request)
        limit = None
        try:
            self._choose_helpers()
            if self._widens:
                self._widen()
            else:
                self._search_all_together(wants_all=request.options.all_violations)
        except CutShortError as cut:
            limit = cut.limit
        except KeyboardInterrupt:
            limit = Limit.INTERRUPT
        found = self._attempts.found
        refusal = None if limit or self._ledger.has_answer else self._refusal()
        return replace(found, limit=limit, refusal=refusal, bounds=(*self._bounds(), *found.bounds))

    def _choose_helpers(self) -> None:
        """The methods that every search has before and after its threads. They must run."""
        work = WORK // 100
        for each in self._methods.fillers[:_FILLERS_TRIED]:
            self._attempts.is_at_core = each == self._methods.fillers[0]
            if len(self._setup) < _FILLERS:
                outcome = self._attempt([*self._setup, each], _SERIAL, work)
                self._setup += (each,) if outcome.ending is Ending.PASSED else ()
        self._attempts.is_at_core = False

        def admit(observers: Sequence[str]) -> bool:
            known, self._observers = self._observers, (*self._observers, *observers)
            methods = self._setup or observers[:1]
            if self._attempt(methods, _SERIAL, work).ending is not Ending.PASSED:
                self._observers = known
            return self._observers != known

        if self._methods.observers and not admit(self._methods.observers):
            for each in self._methods.observers:
                admit([each])

    def _widen(self) -> None:
        for each in _ROUNDS:
            # Each round leaves some work for those after it.
            left = (WORK - self._attempts.work) * (1 if each is _ROUNDS[-1] else 2 / 3)
            names = [e for e in self._ledger.methods if each is _ROUNDS[0] or self._may_go_on(e)]
            self._search_round(each, names, int(min(WORK * each.share, left)))
        # Something must be checked, whatever it costs.
        for name in self._ledger.methods:
            if self._ledger.has_answer:
                return
            self._decide([name], Parameters(2, 1 + (name in self._methods.marks), 0), None)

    def _may_go_on(self, name: str) -> bool:
        return name in self._methods.marks or self._ledger.has_passed(name)

    def _callable(self, names: Iterable[str], size: Parameters) -> list[str]:
        """A method gets another's result only in a thread's second call."""
        return [each for each in names if size.calls > 1 or each not in self._methods.marks]

    def _search_round(self, round_: _Round, names: Sequence[str], work: int) -> None:
        size = round_.size
        self._round_ends = self._attempts.work + work
        self._most_work = work // _SEARCHES_IN_A_SHARE
        sound = (each for each in self._callable(names, size) if self._passes([each], size))
        blocks: list[list[str]] = []
        for block in self._blocks(sound, round_.block):
            self._cover(block, size)
            self._is_past_core = True
            for earlier in blocks if size.calls == 1 else blocks[:1]:
                self._cover_between(earlier, block, size)
            blocks.append(block)
        # With more calls, the core meets each method before the others meet each other.
        for at, block in enumerate(blocks if size.calls > 1 else ()):
            for earlier in blocks[1:at]:
                self._cover_between(earlier, block, size)

    def _blocks(self, names: Iterable[str], most: int) -> Iterator[list[str]]:
        """A costly method outside the core comes last and alone, as its pairs cost too."""
        block: list[str] = []
        costly = []
        for rank, name in enumerate(names):
            if rank >= _CORE and self._costs[name] * _COSTLY_IN_A_SEARCH > self._most_work:
                costly.append([name])
                continue
            block.append(name)
            if sum(len(self._excerpts.calls_of(e, self._calls_for(e))) for e in block) >= most:
                yield block
                block = []
        yield from filter(None, [block, *costly])

    def _cover(self, block: Sequence[str], size: Parameters) -> None:
        """Each method has passed with itself."""
        if len(block) > 1 and not self._passes(block, size):
            one, other = _halves(block)
            self._cover(one, size)
            self._cover(other, size)
            if len(block) > 2:
                self._cover_halves(one, other, size)

    def _cover_between(self, one: Sequence[str], other: Sequence[str], size: Parameters) -> None:
        if self._has_work() and not self._passes([*one, *other], size):
            self._cover_halves(one, other, size)

    def _cover_halves(self, one: Sequence[str], other: Sequence[str], size: Parameters) -> None:
        smaller, larger = sorted([one, other], key=len)
        for half in _halves(larger) if len(larger) > 1 else ():
            self._cover_between(smaller, half, size)

    def _has_work(self) -> bool:
        return self._attempts.work < self._round_ends

    def _passes(self, names: Sequence[str], size: Parameters) -> bool:
        if not self._has_work() or self._ledger.must_fail(names):
            return False
        work = min(self._most_work, self._round_ends - self._attempts.work)
        if names[1:] and self._estimate(names, size) > _MOST_OVERESTIMATE * work:
            return False
        outcome = self._decide(names, size, work)
        if len(names) == 1:
            self._costs[names[0]] = max(outcome.work - _WORK_OF_NO_CALLS, 1)
        return outcome.ending is Ending.PASSED

    def _estimate(self, names: Sequence[str], size: Parameters) -> int:
        """Each call multiplies the work by the number of choices. Whole numbers always repeat."""
        roots = [self._costs[each] for each in names]
        for _ in range(size.calls):
            roots = [*map(isqrt, roots)]
        return int(sum(roots) ** 2**size.calls)

    def _search_all_together(self, *, wants_all: bool) -> None:
        """At each of the user's sizes. Methods are searched alone only to find what is refused."""
        for size in self._sizes.stages:
            while names := self._callable(self._ledger.methods, size):
                outcome = self._decide(names, size, None)
                if outcome.ending is Ending.FAILED and not wants_all:
                    self._is_past_core = True
                    self._search_round(_ROUNDS[0]._replace(size=size), names, WORK // 2)
                    return
                if outcome.ending is not Ending.UNDECIDED:
                    break
                self._leave_out_culprits(names, size, outcome.why)

    def _leave_out_culprits(self, names: Sequence[str], size: Parameters, why: str) -> None:
        """If none is to blame by itself, the one furthest from the core goes."""
        alone = {each: self._attempt([each], size, None) for each in names}
        blamed = {name: e.why for name, e in alone.items() if e.ending is Ending.UNDECIDED}
        count = 2
        while not blamed:
            is_last = count >= len(names)
            if is_last or self._attempt(names[:count], size, None).ending is Ending.UNDECIDED:
                blamed[names[:count][-1]] = why
            count += 1
        self._ledger.left_out |= blamed

    def _decide(self, names: Sequence[str], size: Parameters, work: int | None) -> Outcome:
        outcome, ledger = self._attempt(names, size, work), self._ledger
        if outcome.ending is Ending.PASSED:
            # One thread says nothing of a pair, unless that is all that the user asks for.
            if size.threads > 1 or self._sizes.threads == 1:
                ledger.add_pass(names, size)
        elif outcome.ending is Ending.UNDECIDED and len(names) <= 2:
            if names[1:] or ledger.has_passed(names[0]):
                ledger.add_undecided(names, outcome.why, size)
            else:
                ledger.left_out[names[0]] = outcome.why
        return outcome

    def _attempt(self, names: Sequence[str], size: Parameters, work: int | None) -> Outcome:
        methods = self._methods
        sources = (each for name in names for each in methods.sources.get(name, ()))
        called = tuple(dict.fromkeys([*names, *sources]))
        limits = {each: self._calls_for(each) for each in (*called, *self._setup)}
        variant = Variant(
            methods=called,
            fewer_calls={name: most for name, most in limits.items() if most < self._most_calls},
            setup=self._setup,
            observers=(*self._observers, *filter(None, map(methods.witnesses.get, called))),
            most_calls=self._most_calls,
        )
        marks = [each for name in names for each in methods.marks.get(name, ())]
        return self._search_once(size, variant, work, [*methods.common_marks, *marks])

    def _search_once(
        self, size: Parameters, variant: Variant, work: int | None, marks: Sequence[Diagnostic] = ()
    ) -> Outcome:
        outcome = self._attempts.run(size, variant, work, marks)
        if outcome.ending is Ending.FAILED:
            self._ledger.add_failure(outcome.culprits or variant.methods, outcome.why, size)
        return outcome

    def _calls_for(self, name: str) -> int:
        """A method whose plainest call is costly gets fewer arguments."""
        is_free = self._widens and name not in self._methods.marks
        if name not in self._limits and is_free and self._excerpts.calls_of(name, 2)[1:]:
            plainest = Variant(methods=(name,), most_calls=1)
            work = self._search_once(_ROUNDS[0].size, plainest, max(_CALLS_BY_WORK)).work
            fewer = (most for least, most in _CALLS_BY_WORK.items() if work >= least)
            self._limits[name] = min(fewer, default=self._most_calls)
        return self._limits.get(name, self._most_calls)

    def _bounds(self) -> Iterator[str]:
        ledger = self._ledger
        yield from ledger.bounds()
        if self._setup:
            yield f"before the threads start: a pair's own methods, and {_listed(self._setup)}"
        witnesses = self._methods.witnesses
        if asked := [*self._observers, *["a getter of what they write"] * bool(witnesses)]:
            yield f"asked at the end: a pair's own methods, and {', '.join(asked)}"
        called = (e for e in ledger.methods if ledger.has_passed(e) or ledger.is_blamed(e))
        if summaries := [
            self._excerpts.summary(e, self._limits.get(e, self._most_calls)) for e in called
        ]:
            yield f"the calls: {'; '.join(summaries)}"

    def _refusal(self) -> Refusal:
        groups = self.table().left_out
        # What could not be run says more than what was never meant to be.
        tried = [each for each in groups if each.methods[0] in self._methods.checked]
        lines = [f"{_listed(e.methods)}: {e.reason}" for e in tried or groups][:_MOST_NAMES]
        if tried:
            lines[0] = f"no method can be checked: {tried[0].reason}"
        else:
            lines.insert(0, "there is no public instance method to check; --methods names others")
        return Refusal("\n".join(lines), None, None, None)


def _halves(names: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    return names[: len(names) // 2], names[len(names) // 2 :]


def _listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMES
    return ", ".join(names[:_MOST_NAMES]) + (f" and {more:,} more" if more > 0 else "")
