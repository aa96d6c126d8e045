"""The plan of a method: explore its paths, and confirm what fails on the kernel."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from jmlcheck.bir.code import Topic
from jmlcheck.bir.values import TEXT, Constant
from jmlcheck.examples import Example
from jmlcheck.mc.findings import Finding, Findings, Limit, Refusal
from jmlcheck.mc.loader import Loader
from jmlcheck.mc.search import Request, search_loaded
from jmlcheck.options import Options
from jmlcheck.plan import Plan, Stage
from jmlcheck.result import Place, Stats
from jmlcheck.symbolic.classes import InputClasses
from jmlcheck.symbolic.confirming import program_for
from jmlcheck.symbolic.exploring import Exploration, Explorer, FailureKey
from jmlcheck.symbolic.hunting import Hunter
from jmlcheck.symbolic.objects import Failure
from jmlcheck.symbolic.search import Search
from jmlcheck.translator.jvm.linker import Linker
from jmlcheck.translator.methods import method_of
from jmlcheck.translator.targets import Harness

DEFAULT_BOUND, _LEAST_UNROLL = 3, 10
_STATES_TO_CONFIRM, _SECONDS_TO_CONFIRM = 1_000_000, 30
_FEW = 300
"""Runs."""
_MANY_ITEMS, _SECONDS_TO_SHRINK = 3, 5
_Remark = tuple[Topic, Place | None, str]


def plan_method(harness: Harness, linker: Linker, link: Callable[[], Linker]) -> Plan:
    """Each linker must be a new one that sees all sources."""
    checker = _Checker(harness, linker, link)
    bound, unroll = checker.search.bound, checker.search.unroll
    scenarios = (
        f"one thread, and all inputs whose chains of references, arrays, strings and collections "
        f"are up to {bound} long"
    )
    bounds = [
        f"loops and recursions that depend on the input, up to {unroll} times round",
        "a calling thread that is not interrupted, and has no lock and no thread-local value",
    ]
    return Plan([Stage(scenarios, checker.run)], Loader(checker.search.program), bounds)


class _Checker:
    def __init__(self, harness: Harness, linker: Linker, link: Callable[[], Linker]) -> None:
        options = self._options = harness.options
        self._method, self._link = method_of(linker, harness), link
        self._place = harness.target.place
        bound = DEFAULT_BOUND if options.bound is None else options.bound
        unroll = options.unroll or max(_LEAST_UNROLL, bound + 1)
        self.search = Search(linker.program(self._method), InputClasses(linker), bound, unroll)
        # A test needs a path that the code really takes.
        self.search.is_modular = options.modular and not options.examples
        self.search.uses_invariants = not options.examples
        self._hunter = Hunter()
        self._found: Exploration | None = None
        self._doubts: list[tuple[bool, Place | None, str]] = []
        self._confirmed: dict[FailureKey, Finding | None] = {}

    def run(self, request: Request) -> Findings:
        started = time.monotonic()

        def stats(found: Exploration) -> Stats:
            seconds = time.monotonic() - started
            return Stats(found.runs, found.steps, seconds, paths=found.paths)

        limits = request.options
        explorer = Explorer(
            self.search,
            self._method,
            started + (math.inf if limits.max_seconds is None else limits.max_seconds),
            math.inf if limits.max_states is None else limits.max_states,
            limits.all_violations,
            limits.examples or limits.film,
            lambda found: request.watch(stats(found)),
        )
        found, remarks = self._explore(replace(explorer, most_runs=min(explorer.most_runs, _FEW)))
        if found.limit is Limit.STATES and found.runs < explorer.most_runs:
            # Depth first, a large search could spend its time among the largest inputs.
            if not limits.all_violations and (smaller := self._hunter.find(explorer)):
                found.failures |= smaller.failures
            found, remarks = self._explore(explorer)
        for key, (failure, example) in found.failures.items():
            if key not in self._confirmed:
                witnesses = dict.fromkeys([self._smaller(explorer, key, example), example])
                findings = (self._confirm(failure, each, limits) for each in witnesses)
                self._confirmed[key] = next(filter(None, findings), None)
            if not self._confirmed[key]:
                text = f"the kernel could not confirm this on the solver's input: {example.failure}"
                remarks.append((Topic.INCOMPLETE, failure.place, text))
        remarks += self._remarks(found)
        error = found.error
        return Findings(
            stats(found),
            tuple(filter(None, self._confirmed.values())),
            Refusal(error.message, error.place or self._place, None, None) if error else None,
            found.limit,
            (),
            tuple((topic, place, Constant(text, TEXT)) for topic, place, text in remarks),
            (),
            frozenset(self.search.reached),
            examples=tuple(found.examples),
        )

    def _explore(self, explorer: Explorer) -> tuple[Exploration, list[_Remark]]:
        """Where a contract or an invariant leads to a failure, the code has the last word."""
        search, doubts = self.search, self._doubts
        while True:
            found = self._found = explorer.explore(self._found)
            if not found.suspect:
                break
            (failure, path), self._found = found.suspect, None
            search.remarks.clear()
            lack = f"{failure.claim.message} ({failure.place})" if failure else ""
            if path.summarised:
                search.uses_invariants = False
                text = f"this invariant does not stand in for the loop: with it alone, {lack}"
                doubts += [(True, place, text) for place in path.summarised if failure][:1]
            else:
                search.is_modular = False
                names = " or ".join(map(str, path.replaced))
                text = f"the contract of {names} is too weak: the body passes, but by it, {lack}"
                doubts += [(False, failure.place, text)] if failure else []
        if found.failures:
            return found, []
        return found, [
            (Topic.INCOMPLETE, place, text)
            for is_of_loop, place, text in doubts
            if (found.gaps if is_of_loop else not (found.error or found.limit))
        ]

    def _smaller(self, explorer: Explorer, key: FailureKey, known: Example) -> Example:
        """A reader is better served by the input that a lower bound gives, if it gives one."""
        items = known.before.items
        if len(items) < _MANY_ITEMS and not any(each.elements for each in items):
            return known
        deadline = min(explorer.deadline, time.monotonic() + _SECONDS_TO_SHRINK)
        found = self._hunter.find(replace(explorer, deadline=deadline), key)
        return found.failures[key][1] if found else known

    def _remarks(self, found: Exploration) -> Iterator[_Remark]:
        yield from self.search.remarks
        yield from ((Topic.BOUND, None, each) for each in self.search.classes.bounds)
        yield from (
            (Topic.INCOMPLETE, each.place or self._place, each.message) for each in found.gaps
        )
        for each in found.unmade if self._options.examples else ():
            yield Topic.INCOMPLETE, self._place, each.message
        for place in found.endless:
            text = f"for some inputs the loop at {place} never ends, which no `diverges` forbids"
            yield Topic.ASSUMPTION, None, text
        if not (found.paths or found.gaps or found.error or found.limit):
            text = (
                "no input within the bound meets the precondition and the invariants; see --bound"
            )
            yield Topic.INCOMPLETE, self._place, text

    def _confirm(self, failure: Failure, example: Example, limits: Options) -> Finding | None:
        options = replace(
            limits,
            all_violations=True,
            max_states=_STATES_TO_CONFIRM,
            max_seconds=_SECONDS_TO_CONFIRM,
        )
        linker = self._link()
        try:
            found = search_loaded(Loader(program_for(example, linker)), Request(options))
        finally:
            linker.jvm_math.close()
        claim = failure.claim
        for each in found.violations:
            if each.claim and (each.claim.kind, each.claim.place) == (claim.kind, claim.place):
                return replace(each, example=example, fails_serially=None)
        return None
