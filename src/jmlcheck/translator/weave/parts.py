"""Which parts of a clause a report should show, and as what."""

from collections.abc import Iterator

from jmlcheck.translator.jml import syntax
from jmlcheck.translator.jml.ranges import is_reach_set
from jmlcheck.translator.jml.syntax import Expression, pattern_names

_CONNECTIVES = ("==>", "<==", "<==>", "<=!=>")


def conjuncts(node: Expression) -> Iterator[Expression]:
    """The parts below the node that make it false, if they are evaluated and false."""
    parts: tuple[Expression, ...] = ()
    match node:
        case syntax.Junction("&&", operands):
            parts = operands
        case syntax.Binary("&", left, right):
            parts = left, right
        case syntax.Binary("==>", _, part) | syntax.Quantified("\\forall", body=part):
            parts = (part,)
        case syntax.Conditional(_, then, otherwise):
            parts = then, otherwise
    for part in parts:
        # A call around a pattern would take its variable out of scope.
        if not pattern_names(part) and not isinstance(part, syntax.Literal):
            yield part
        yield from conjuncts(part)


def is_operand(node: Expression) -> bool:
    """Whether its value comes from the program's state."""
    match node:
        case syntax.Old(operand):
            return not is_reach_set(node) and not isinstance(operand, syntax.Literal)
        case syntax.Name(name):
            return name not in ("this", "super", "\\lockset")
        case syntax.Quantified(quantifier):
            return quantifier not in ("\\forall", "\\exists")
    shown = syntax.Field | syntax.Element | syntax.Call | syntax.Fresh | syntax.Function
    return isinstance(node, shown | syntax.Labelled | syntax.CaseValue)


def is_operation(node: Expression) -> bool:
    """Whether it computes something that a reader would otherwise have to work out."""
    match node:
        case syntax.Binary(operator, left, right):
            is_plain = isinstance(left, syntax.Literal) and isinstance(right, syntax.Literal)
            return not (is_plain or operator in _CONNECTIVES or pattern_names(node))
        case syntax.InstanceOf(binding=None) | syntax.Quantified():
            return True
    return False
