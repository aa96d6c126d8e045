"""Writes JML's own functions, such as `\\typeof` and `\\not_modified`, as Java."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from jmlcheck.translator.jml import syntax
from jmlcheck.translator.jml.java_types import NAME
from jmlcheck.translator.jml.syntax import Expression, JmlError, free_names
from jmlcheck.translator.jml.vocabulary import MATH_FUNCTIONS, SEQUENCE_FUNCTIONS
from jmlcheck.translator.weave.locations import location_bodies
from jmlcheck.translator.weave.setting import SEQ, SPEC, VALUES
from jmlcheck.translator.weave.woven import mark

if TYPE_CHECKING:
    from jmlcheck.translator.weave.expressions import ExpressionWriter, Scope

IDENTICAL = "\\identical"
"""Whether two values are the same. It has no spelling."""
_ON_VALUES = {
    "\\typeof": f"{VALUES}.typeOf",
    "\\erasure": f"{VALUES}.type",
    "\\nonnullelements": f"{VALUES}.nonNullElements",
}
_ON_REFERENCES = {
    "\\elemtype": f"{VALUES}.elementType",
    "\\invariant_for": f"{SPEC}.invariantFor",
    "\\thread_local": f"{SPEC}.threadLocal",
}
_AT_A_POINT = syntax.Requires | syntax.Statement | syntax.LoopClause


def write_function(writer: "ExpressionWriter", node: syntax.Function, scope: "Scope") -> str:
    word, arguments, at = node.word, node.arguments, mark(node.start)
    if word in MATH_FUNCTIONS:
        return writer.value(arguments[0], replace(scope, math=word))
    if word in (*SEQUENCE_FUNCTIONS, "\\seq", "\\seq_singleton"):
        values = ", ".join(writer.value(each, scope) for each in arguments)
        if word in SEQUENCE_FUNCTIONS:
            return f"{SEQ}{at}.{SEQUENCE_FUNCTIONS[word][0]}({values})"
        return f"{SEQ}{at}.ofArray(new java.lang.Object[] {{{values}}})"
    if word in _ON_VALUES:
        calls = [f"{at}{_ON_VALUES[word]}({writer.value(each, scope)})" for each in arguments]
    elif word in _ON_REFERENCES:
        calls = [f"{at}{_ON_REFERENCES[word]}({writer.reference(e, scope)})" for e in arguments]
    elif word == "\\lock_protected":
        must_hold = str(isinstance(writer.clause, _AT_A_POINT)).lower()
        calls = [f"{SPEC}.lockProtected({writer.reference(arguments[0], scope)}, {must_hold})"]
    elif word == IDENTICAL:
        calls = [f"{VALUES}.same({', '.join(writer.value(each, scope) for each in arguments)})"]
    elif word == "\\not_modified":
        writer.moment(None, word, node)
        calls = [writer.plain(_unchanged(writer, each), scope.quiet()) for each in arguments]
    elif word == "\\fields_of":
        raise JmlError("`\\fields_of` can only be a whole location of `assignable`", node.start)
    else:
        calls = [_unwritten(writer, node, scope)]
    return f"({' && '.join(calls)})"


def write_type_function(node: syntax.TypeFunction, type_bounds: Mapping[str, str]) -> str:
    names = re.findall(rf"\\?{NAME}", node.type)
    if "<" in node.type or names[0] in type_bounds or names[0].startswith("\\"):
        message = (
            f"`{node.word}({node.type})` is not supported: only erased types exist at run time"
        )
        raise JmlError(message, node.start)
    function = f"{VALUES}.type" if node.word == "\\type" else f"{SPEC}.staticInvariantFor"
    return f"{function}({mark(node.start)}{node.type}.class)"


def _unwritten(writer: "ExpressionWriter", node: syntax.Function, scope: "Scope") -> str:
    moment = writer.moment(None, node.word, node)
    if moment.watch is None or scope.old or free_names(node) & scope.renamed.keys():
        rule = "in `ensures` and `signals`, outside `\\old`, and of locations known at entry"
        raise JmlError(f"`{node.word}` can be used only {rule}", node.start)
    is_inside = node.word == "\\not_assigned"
    bodies = location_bodies(writer, node.arguments)
    if bodies is None:  # Everything: a write inside it is one outside nothing.
        return f"!{SPEC}.wasHit({moment.watch(writer.clause, (), False)})" if is_inside else "true"
    return f"!{SPEC}.wasHit({moment.watch(writer.clause, bodies, is_inside)})"


def _unchanged(writer: "ExpressionWriter", location: Expression) -> Expression:
    """The claim that each of its locations has the value that it had."""
    start, end = location.start, location.end
    ranges: list[tuple[str, syntax.ElementRange]] = []

    def single(part: Expression) -> Expression:
        match part:
            case syntax.ElementRange(array):
                inner, index = single(array), writer.run.name("index")
                ranges.append((index, replace(part, array=inner)))
                name = syntax.Name(index, start=start, end=end)
                return syntax.Element(inner, name, start=start, end=end)
            case syntax.Field(target):
                return replace(part, target=single(target))
            case syntax.AllFields() | syntax.LocationKeyword() | syntax.Function():
                message = "`\\not_modified` takes fields and array elements; list them one by one"
                raise JmlError(message, part.start)
        return part

    def compared(left: Expression, operator: str, right: Expression) -> Expression:
        return syntax.Binary(operator, left, right, start=start, end=end)

    if isinstance(location, syntax.LocationKeyword) and location.word == "\\nothing":
        return syntax.Literal("true", start=start, end=end)
    now = single(location)
    before = syntax.Old(now, start=start, end=end)
    claim: Expression = syntax.Function(IDENTICAL, (now, before), start=start, end=end)
    for index, elements in reversed(ranges):
        name = syntax.Name(index, start=start, end=end)
        limits = (
            compared(elements.array, "!=", syntax.Literal("null", start=start, end=end)),
            compared(syntax.Literal("0", start=start, end=end), "<=", name),
            compared(name, "<", syntax.Field(elements.array, "length", start=start, end=end)),
            *([compared(elements.low, "<=", name)] if elements.low else []),
            *([compared(name, "<=", elements.high)] if elements.high else []),
        )
        within = syntax.Junction("&&", limits, start=start, end=end)
        claim = syntax.Quantified("\\forall", "int", (index,), within, claim, start=start, end=end)
    return claim
