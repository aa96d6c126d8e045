"""The plan of a method: explore its paths, and confirm what fails on the kernel."""

import math
import time
from collections.abc import Iterator
from dataclasses import replace
from weakref import WeakKeyDictionary

import z3
from msgspec import structs

from jmlcheck.bir.code import Topic
from jmlcheck.bir.ops import Op
from jmlcheck.bir.values import TEXT, Constant
from jmlcheck.engines.explicit.loader import Loader
from jmlcheck.engines.explicit.search import Request, search_loaded
from jmlcheck.engines.findings import Finding, Findings, Refusal
from jmlcheck.engines.symbolic.classes import InputClasses
from jmlcheck.engines.symbolic.confirming import program_for
from jmlcheck.engines.symbolic.endings import Failure
from jmlcheck.engines.symbolic.exploring import Explorer, FailureKey
from jmlcheck.engines.symbolic.objects import SymbolicObject
from jmlcheck.engines.symbolic.search import Remark, Search
from jmlcheck.engines.symbolic.solver import Solver
from jmlcheck.engines.symbolic.stages import Stages
from jmlcheck.result import Stats
from jmlcheck.result.examples import Example
from jmlcheck.run.plans.plan import DEFAULT_SECONDS, Plan, Stage
from jmlcheck.run.plans.safety_net import harness_findings
from jmlcheck.translator.classes.bytecode import methods_named_by
from jmlcheck.translator.classes.classfile import PRIVATE
from jmlcheck.translator.java import JavaSources
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.targets.finder import Harness
from jmlcheck.translator.targets.methods import method_of

DEFAULT_BOUND, _LEAST_CALLS, _LEAST_UNROLL = 3, 2, 10
_PLAIN_LAPS_FOR_ONE = 16
_SPARE_WORK, _SPARE_WORK_IN_A_SECOND, _SPARE_SECONDS = 1_000_000, 100_000, 10
_STATES_TO_CONFIRM, _SECONDS_TO_CONFIRM = 1_000_000, 30
_MANY_ITEMS, _SECONDS_TO_SHRINK = 3, 5


class _Shared:
    """What the methods of one run have in common, since it is slow to make."""

    def __init__(self, linker: Linker) -> None:
        self.classes, self.context = InputClasses(linker), z3.Context()
        self.library: dict[Constant, SymbolicObject] = {}
        self.known: dict[object, object] = {}


_shared = WeakKeyDictionary[JavaSources, _Shared]()


def plan_method(harness: Harness, sources: JavaSources) -> Plan:
    if sources not in _shared:
        _shared[sources] = _Shared(sources.link_all(harness))
    checker = _Checker(harness, sources, _shared[sources])
    bound, unroll = checker.search.bound, checker.search.unroll
    scenarios = (
        f"one thread, and all inputs whose arrays, strings and chains through a recursive type "
        f"are up to {bound} long"
    )
    bounds = [
        f"loops and recursions that depend on the input, up to {unroll} times round",
        "a JVM with assertions enabled, and with memory for every object and array",
        "a call by the main thread, which is not interrupted and has no lock or thread-local value",
    ]
    return Plan([Stage(scenarios, checker.run)], Loader(checker.search.program), bounds)


class _Checker:
    def __init__(self, harness: Harness, sources: JavaSources, shared: _Shared) -> None:
        self._harness, self._sources, self._shared = harness, sources, shared
        options, linker = harness.options, shared.classes.linker
        self._method = method_of(linker, harness)
        bound = options.bound or DEFAULT_BOUND
        unroll = options.unroll or max(_LEAST_UNROLL, bound + 1)
        self.search = Search(linker.program(self._method), shared.classes, bound, unroll)
        self.search.library, self.search.known = shared.library, shared.known
        # A test needs a path that the code really takes.
        self.search.is_modular = options.modular and not options.examples
        self.search.uses_invariants = not options.examples
        self.search.plain_lap = 1 if options.unroll or options.examples else 1 / _PLAIN_LAPS_FOR_ONE
        self._stages = Stages(self.search, options.bound or _LEAST_CALLS)
        self._share = (options.max_seconds or DEFAULT_SECONDS) / sources.target_count
        """Of the run's seconds."""
        self._smallest: dict[FailureKey, Finding] = {}

    def run(self, request: Request) -> Findings:
        started, limits, stages = time.monotonic(), request.options, self._stages

        def stats() -> Stats:
            runs, steps, paths = (
                sum(getattr(e, name) for e in stages.all) for name in ("runs", "steps", "paths")
            )
            return Stats(runs, steps, time.monotonic() - started, paths=paths)

        deadline = started + (math.inf if limits.max_seconds is None else limits.max_seconds)
        explorer = Explorer(
            self.search,
            self._method,
            Solver(deadline, self._shared.context),
            deadline,
            math.inf if limits.max_states is None else limits.max_states,
            math.inf,
            limits.all_violations,
            limits.examples or limits.film,
            self._confirm,
            lambda: request.watch(stats()),
        )
        stages.run(explorer)
        if stages.is_done and not (limits.examples or limits.film):
            self._go_on(explorer)
        for key, finding in stages.findings.items():
            if key not in self._smallest:
                self._smallest[key] = self._smaller(explorer, key, finding)
        self._sources.release(self.search.classes.linker)
        findings = [*self._smallest.values()]
        if not findings:
            findings += harness_findings(self._sources, self._harness, self._method, self.search)
        remarks = [
            *stages.remarks(),
            *(self._unreached() if stages.is_done and not findings else ()),
        ]
        error, place = stages.error, self._harness.target.place
        return Findings(
            stats(),
            tuple(findings if limits.all_violations else findings[:1]),
            Refusal(error.message, error.place or place, None, None) if error else None,
            stages.limit,
            (),
            tuple((topic, at or place, Constant(text, TEXT)) for topic, at, text in remarks),
            (),
            frozenset(self.search.ledger.reached),
            examples=tuple(each for found in stages.all for each in found.examples),
        )

    def _go_on(self, explorer: Explorer) -> None:
        """The allowance is counted in work, so that the answer repeats on any machine."""
        work = min(_SPARE_WORK, self._share * _SPARE_WORK_IN_A_SECOND)
        deadline = time.monotonic() + min(self._share, _SPARE_SECONDS)
        repeats = self.search.operations.thresholds_of(self._method.owner)
        self._stages.go_on(replace(explorer, deadline=deadline), work, repeats)

    def _smaller(self, explorer: Explorer, key: FailureKey, known: Finding) -> Finding:
        """A reader is better served by the input that a lower bound gives, if it gives one."""
        assert known.example
        items = [each for each in known.example.before.items if not each.is_built]
        if self.search.calls or (len(items) < _MANY_ITEMS and not any(e.elements for e in items)):
            return known
        deadline = time.monotonic() + min(self._share, _SECONDS_TO_SHRINK)
        return self._stages.at_lower_bounds(replace(explorer, deadline=deadline), key).get(
            key, known
        )

    def _unreached(self) -> Iterator[Remark]:
        """The lines of the method, and of its lambdas and private callees."""
        methods, own = [self._method], self._method.owner
        for method in methods:
            named = (
                e
                for each in (method.code.insns if method.code else ())
                for e in methods_named_by(each)
            )
            callees = (own.methods.get(each[1:]) for each in named if each.owner == own.name)
            methods += dict.fromkeys(
                e for e in callees if e and e.access & PRIVATE and e not in methods
            )
            for each in self.search.classes.linker.function(method).body.code:
                is_line = each.op is Op.COVER and not each.operand.message
                if is_line and each.operand not in self.search.ledger.reached:
                    yield Topic.UNEXERCISED, each.operand.place, "no input reaches this line"

    def _confirm(self, failure: Failure, example: Example) -> Finding | None:
        options = replace(self._harness.options, all_violations=True)
        options = replace(options, max_states=_STATES_TO_CONFIRM, max_seconds=_SECONDS_TO_CONFIRM)
        linker = self._sources.link_all(self._harness)
        try:
            found = search_loaded(Loader(program_for(example, linker)), Request(options))
        finally:
            linker.jvm_math.close()
        claim = failure.claim
        for each in found.violations:
            if each.claim and (each.claim.kind, each.claim.place) == (claim.kind, claim.place):
                return structs.replace(each, example=example, fails_serially=None)
        return None
