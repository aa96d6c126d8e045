"""Lists the JML that a search can exercise, as the operands of `REACH` spell it."""

from collections.abc import Iterator

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.translator.specs import Behavior, ClassSpec, Clause, Frame, SpecCase, Specs


def obligations(specs: Specs) -> list[Diagnostic]:
    cases = [case for method in specs.methods.values() for case in method.cases]
    cases += (case for region in specs.regions.values() for case in region.cases)
    clauses: list[Clause | Frame] = [
        each for cls in specs.classes.values() for each in _of_class(cls)
    ]
    clauses += (each for case in cases for each in _of_case(case))
    clauses += (each for method in specs.methods.values() for each in method.locks)
    clauses += (each.clause for each in specs.statements.values() if each.is_obligation)
    found = [Diagnostic(clause.text, clause.place) for clause in clauses]
    found += (
        Diagnostic(each.behavior, each.place) for each in cases if each.behavior != Behavior.ANY
    )
    found += (Diagnostic(e.text, e.place) for m in specs.methods.values() for e in m.relations)
    found += (Diagnostic("pure", method.pure) for method in specs.methods.values() if method.pure)
    found += (
        Diagnostic("atomic", method.atomic) for method in specs.methods.values() if method.atomic
    )
    return list(dict.fromkeys(found))


def _of_class(cls: ClassSpec) -> Iterator[Clause]:
    for promises in (cls.instance, cls.static):
        yield from (*promises.invariants, *promises.initially)
        yield from (constraint.clause for constraint in promises.constraints)
    yield from cls.represents
    yield from (each for guard in cls.guards for each in (guard.on_read, guard.on_write) if each)


def _of_case(case: SpecCase) -> Iterator[Clause | Frame]:
    yield from (*case.requires, *case.implied, *case.ensures, *case.signals)
    yield from (*case.diverges, *case.when, *case.measures)
    yield from (*case.frames, *case.readable)
