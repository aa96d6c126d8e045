"""Works out what a run reached of the code, and of the specifications."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.result import Coverage, FileCoverage, Vacuity, VacuityKind
from jmlcheck.translator.contracts.probes import (
    Probe,
    case_probe,
    expression_probes,
    line_probe,
    location_probes,
)
from jmlcheck.translator.java import JavaSources
from jmlcheck.translator.specs import SpecCase


def coverage_of(sources: JavaSources, reached: Set[Diagnostic]) -> Coverage:
    lines: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for place in sorted(sources.lines_with_code()):
        lines[place.file][line_probe(place) not in reached].append(place.line)
    files = (FileCoverage(file, tuple(hit), tuple(rest)) for file, (hit, rest) in lines.items())
    return Coverage(tuple(files), tuple(sorted(set(_vacuities(sources, reached)))))


def _vacuities(sources: JavaSources, reached: Set[Diagnostic]) -> Iterator[Vacuity]:
    """What lies in a clause that was never evaluated is left to the list of those."""
    specs = sources.specs
    evaluated = {each.place for each in reached if not isinstance(each, Probe)}
    missed = [each for each in expression_probes(specs) if each.place in evaluated]
    constructors = sources.constructor_specs()
    groups = [(each.cases, index in constructors) for index, each in specs.methods.items()]
    for cases, constructs in (*groups, *((each.cases, False) for each in specs.regions.values())):
        yield from _cases_not_entered(cases, reached)
        # What a constructor writes in its own object is outside any frame.
        frames = (frame for case in cases for frame in case.frames if not constructs)
        missed += (
            probe
            for frame in frames
            if Diagnostic(frame.text, frame.place) in reached
            for _, probe in location_probes(frame)
        )
    for probe in missed:
        if probe not in reached and probe.place and probe.kind:
            yield Vacuity(probe.place, probe.kind, probe.message)


def _cases_not_entered(cases: Sequence[SpecCase], reached: Set[Diagnostic]) -> Iterator[Vacuity]:
    probes = [case_probe(case) for case in cases]
    first = next((clause for case in cases for clause in case.requires), None)
    was_tried = first is not None and Diagnostic(first.text, first.place) in reached
    is_unmet = was_tried and all(each and each not in reached for each in probes)
    for probe in probes:
        if probe and probe.place and probe not in reached:
            kind = VacuityKind.PRECONDITION if is_unmet else VacuityKind.CASE
            yield Vacuity(probe.place, kind, probe.message)
