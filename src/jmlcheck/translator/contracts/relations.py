"""What the specification cases of a method say of each other: `behaviors` and `\\same`."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from jmlcheck.bir.builder import Label
from jmlcheck.bir.code import Claim
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.classfile import Method
from jmlcheck.translator.contracts.blocks import Block
from jmlcheck.translator.specs import MethodSpec, Relation, SpecCase

Binding = Sequence[tuple[Method, MethodSpec]]


def resolved(specs: Binding, above: Callable[[Method], Binding]) -> list[tuple[Method, MethodSpec]]:
    """Fills in the cases that are meant. `above` gives a method's own and inherited contracts."""
    return [
        (method, _resolved(method, spec, above(method)) if _refers_to_cases(spec) else spec)
        for method, spec in specs
    ]


def emit_relation(out: Block, relation: Relation, name: str) -> None:
    count, one = out.constant(Kind.INT, 0), out.constant(Kind.INT, 1)
    out.exercise(relation.place, relation.text)

    def fail(how_many: str) -> None:
        message = f"this call of {name} meets the preconditions of {how_many}"
        out.emit(Op.FAIL, operand=Claim("assertion", message, relation.place, relation.text))

    for requires in relation.preconditions:
        out.go_unless_all_hold(requires, out.arguments, after := Label())
        if relation.is_disjoint:
            with out.unless(Op.IF_ZERO, count):
                fail("two cases")
        out.emit(Op.MOVE, one, dst=count)
        out.here(after)
    if relation.preconditions and not relation.is_disjoint:
        with out.unless(Op.IF_NONZERO, count):
            fail("no case")


def _refers_to_cases(spec: MethodSpec) -> bool:
    return bool(spec.relations) or any(case.is_same for case in spec.cases)


def _resolved(method: Method, spec: MethodSpec, above: Binding) -> MethodSpec:
    everywhere = [
        case
        for declarer, each in above
        for case in each.cases
        if not case.is_consequence and (case.is_inherited or declarer is method)
    ]
    local = [case for case in spec.cases if not case.is_consequence]
    relations = (
        replace(e, preconditions=tuple(c.requires for c in (local if e.is_local else everywhere)))
        for e in spec.relations
    )
    cases = (each for case in spec.cases for each in _copies(case, everywhere))
    return replace(spec, cases=tuple(cases), relations=tuple(relations))


def _copies(case: SpecCase, others: Sequence[SpecCase]) -> Iterator[SpecCase]:
    """A case with `requires \\same` applies wherever one of the others does."""
    if not (case.is_same and others):
        yield case
        return
    yield from (replace(case, requires=(*each.requires, *case.requires)) for each in others)
