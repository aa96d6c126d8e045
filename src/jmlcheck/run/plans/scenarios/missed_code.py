"""Finds the lines and branches of a class that no run of its harness has reached."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import groupby

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.base.graphs import reachable
from jmlcheck.bir.code import Body, Instruction
from jmlcheck.bir.flow import jump_targets, successors
from jmlcheck.bir.ops import Op
from jmlcheck.run.plans.scenarios.planning import ClassHarness
from jmlcheck.translator.classes.classfile import Method
from jmlcheck.translator.contracts.probes import Probe, has_own_lines, is_part_of
from jmlcheck.translator.targets.generated.operations import Operation
from jmlcheck.translator.targets.generated.plain_values import A_STRING, LETTERS

_Entry = tuple[Method, frozenset[int]]
"""A method, with the positions of the parameters that depend on the harness's arguments."""


class MissedCode:
    """The probes in the code of one class, to be set against those that were reached."""

    def __init__(self, harness: ClassHarness) -> None:
        self._linker = linker = harness.linker
        above = linker.classes.hierarchy(harness.cls)
        own = (each for each in linker.classes.of_user if is_part_of(each, above))
        methods = (each for cls in own for each in cls.methods.values() if has_own_lines(each))
        self._bodies = {e: linker.function(e).body for e in methods if _is_expected(e, harness)}
        self._by_member = {each.member: each for each in self._bodies}
        self._probes = {e: [*_probes_in(body.code)] for e, body in self._bodies.items()}

    def has_branches(self, reached: Set[Diagnostic]) -> bool:
        return any(e.message and e not in reached for each in self._probes.values() for e in each)

    def needs_values(self, operation: Operation, reached: Set[Diagnostic]) -> bool:
        """Whether other numbers or strings could lead into it, or to a branch that is not taken."""
        method = operation.method
        solvable = frozenset(
            at + method.is_constructor
            for at, each in enumerate(operation.parameters)
            if each.open_type
            and (LETTERS.get(each.descriptor, "Z") != "Z" or each.descriptor == A_STRING)
        )
        if not solvable or method not in self._bodies:
            return False
        if not any(each in reached for each in self._probes[method]):
            return True
        entries = reachable([(method, solvable)], self._callees)
        return any(each not in reached for entry in entries for each in self._decided(entry))

    def lines(self, reached: Set[Diagnostic]) -> Iterator[Diagnostic]:
        """One entry for each file, at its first line that never ran."""
        by_file: dict[str, dict[int, bool]] = defaultdict(dict)
        for method, probes in self._probes.items():
            written = _lines_with_statements(method)
            for each in probes:
                if each.place and not each.message and each.place.line in written:
                    by_file[each.place.file][each.place.line] = each in reached
        for file, lines in sorted(by_file.items()):
            runs = [[*run] for has_run, run in groupby(sorted(lines), lines.get) if not has_run]
            if runs:
                yield Diagnostic(_words(runs), Place(file, runs[0][0]))

    def _callees(self, entry: _Entry) -> Iterator[_Entry]:
        body = self._bodies[entry[0]]
        dependent = _dependent(body, entry[1])
        for each in (e for e in body.code if e.op in (Op.CALL, Op.CALL_VIRTUAL)):
            member = self._linker.made_for.get(each.operand)
            passed = frozenset(at for at, e in enumerate(each.args) if e in dependent)
            if passed and member in self._by_member:
                yield self._by_member[member], passed

    def _decided(self, entry: _Entry) -> Iterator[Probe]:
        """The probes just behind the branches that test a dependent value."""
        body = self._bodies[entry[0]]
        dependent = _dependent(body, entry[1])
        for index, each in enumerate(body.code):
            if jump_targets(each) and not dependent.isdisjoint(each.args):
                for target in successors(each, index):
                    yield from (e for e in _probes_in(body.code[target : target + 2]) if e.message)


def _is_expected(method: Method, harness: ClassHarness) -> bool:
    """A harness never calls `main`, nor builds an object for static methods."""
    if method.is_constructor and method.owner is harness.cls:
        return harness.scenario.calls.needs_object or bool(harness.scenario.calls.makers)
    return not (method.is_static and method.name in ("main", "values", "valueOf"))


def _lines_with_statements(method: Method) -> set[int]:
    """javac puts the rethrow of a `finally`, and some jumps, on the line of a closing brace."""
    assert method.code
    insns, lines = method.code.insns, method.code.lines
    starts = sorted(lines)
    spans = zip(starts, [*starts[1:], len(insns)], strict=True)
    return {
        lines[start]
        for start, end in spans
        if [each.name for each in insns[start:end]] not in (["load", "throw"], ["goto"], ["store"])
    }


def _probes_in(code: Sequence[Instruction]) -> Iterator[Probe]:
    marks = (each.operand for each in code if each.op in (Op.REACH, Op.COVER))
    return (each for each in marks if isinstance(each, Probe) and each.kind is None)


def _dependent(body: Body, parameters: Set[int]) -> set[int]:
    """The registers that are ever computed from these."""
    found, count = {*parameters}, -1
    while len(found) > count:
        count = len(found)
        found |= {e.dst for e in body.code if e.dst is not None and not found.isdisjoint(e.args)}
    return found


def _words(runs: Sequence[Sequence[int]]) -> str:
    if len(runs) == len(runs[0]) == 1:
        return "this line never ran"
    spans = (f"{each[0]}-{each[-1]}" if len(each) > 1 else str(each[0]) for each in runs)
    return f"lines {', '.join(spans)} never ran"
