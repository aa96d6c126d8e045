"""A second opinion, from a one-thread harness on the kernel. It shares no code with the engine."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from jmlcheck.base.diagnostics import InputError
from jmlcheck.base.options import ClassOptions
from jmlcheck.engines.explicit.search import Request
from jmlcheck.engines.findings import EventKind, Finding, FindingKind
from jmlcheck.engines.symbolic.search import Search
from jmlcheck.run.plans.scenarios.searching import ScenarioSearch
from jmlcheck.translator.classes.classfile import Method
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.java import JavaSources
from jmlcheck.translator.targets.finder import Harness
from jmlcheck.translator.targets.generated.protocol import Event, Happening, Parameters
from jmlcheck.translator.targets.generated.scenario import generate

_CALLS, _MOST_STATES, _MOST_SECONDS = 4, 20_000, 5


def harness_findings(
    sources: JavaSources, harness: Harness, method: Method, search: Search
) -> Sequence[Finding]:
    """Those in a call of the method. What the harness cannot do is no loss, and goes unsaid."""
    found = search.once((_search, method.owner), lambda: _search(sources, harness))
    return [each for member, each in found if member == method.member]


def _search(sources: JavaSources, harness: Harness) -> list[tuple[Member, Finding]]:
    options = replace(harness.options, symbolic=False, all_violations=True, workers=1)
    options = replace(options, max_states=_MOST_STATES, max_seconds=_MOST_SECONDS)
    linker, found = sources.link_all(structs.replace(harness, options=options)), list[Finding]()
    try:
        cls = linker.classes[harness.class_name]
        scenario = generate(linker, cls, ClassOptions(), _CALLS, is_linearizable=False)
        search = ScenarioSearch(scenario, linker)
        for calls in (2, _CALLS):  # The deeper search may never get past its first few calls.
            search.begin()
            found += search.run(Parameters(1, calls, 0), Request(options), frozenset()).violations
    except InputError:
        return []
    finally:
        sources.release(linker)
    last_calls = []
    for finding in (each for each in found if each.kind is FindingKind.CLAIM):
        words = (each.value for each in finding.trace if each.kind is EventKind.HISTORY)
        events = (Event.of(each) for each in words if isinstance(each, int))
        calls_made = [each.number for each in events if each.happening is Happening.BEGINS]
        if calls_made and (method := scenario.catalog.method_of(calls_made[-1])):
            last_calls.append((method.member, finding))
    return last_calls
