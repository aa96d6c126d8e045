"""Completes a model method, whose Java `jml/models.py` has revealed."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

from jmlcheck.translator.jml import syntax
from jmlcheck.translator.jml.cases import PlainCase, plain_cases
from jmlcheck.translator.jml.models import PLACEHOLDER
from jmlcheck.translator.jml.parser import parse_expression
from jmlcheck.translator.jml.syntax import BIGINT, RESULT, Expression, free_names
from jmlcheck.translator.weave.clauses import ClauseWeaver
from jmlcheck.translator.weave.declarations import ClassDeclaration, MethodDeclaration
from jmlcheck.translator.weave.setting import SPEC, origin_of
from jmlcheck.translator.weave.source import JavaSource
from jmlcheck.translator.weave.woven import Insertion

MODEL = "jmlcheck.spec.Model"


def weave_model_method(
    source: JavaSource,
    method: MethodDeclaration,
    owner: ClassDeclaration,
    specification: Sequence[syntax.Item],
    clauses: ClauseWeaver,
) -> Iterator[Insertion]:
    head, body = method.head, method.body
    heads = [head, *(parameter.head for parameter in method.parameters or ())]
    unbounded = (source.text.startswith(BIGINT, each.type_start) for each in heads)
    bits = sum(is_unbounded << bit for bit, is_unbounded in enumerate(unbounded) if bit < 31)
    needs_default = owner.kind == "interface" and not (
        head.java_modifiers & {"static", "private", "default"}
    )
    yield Insertion(head.start, f"@{MODEL}({bits}) {'default ' if needs_default else ''}")
    # With a body of its own, it asks nothing of the Java classes below it.
    for word in head.java_modifiers & {"abstract", "native"}:
        yield Insertion(source.code.index(word, head.start), "", removes=len(word))
    if body.type == ";":
        yield from _body_from_specification(source, method, specification, clauses)
    for run in source.annotations:
        if run.is_expression and body.start_byte < run.start < body.end_byte:
            parsed = replace(parse_expression(run.text, run.start), word="model")
            writer = clauses.writer(parsed)
            java = writer.value(parsed.predicate, writer.scope.quiet())
            yield Insertion(run.start, java, origin_of(parsed, source), len(PLACEHOLDER))


def _body_from_specification(
    source: JavaSource,
    method: MethodDeclaration,
    specification: Sequence[syntax.Item],
    clauses: ClauseWeaver,
) -> Iterator[Insertion]:
    at = method.body.start_byte
    yield Insertion(at, "{ ", removes=1)
    for case in plain_cases(specification) if method.result_type not in (None, "void") else ():
        for clause, conditions, value in _definitions(case):
            writer = clauses.writer(clause)
            tests = ["true", *(writer.value(each, writer.scope.quiet()) for each in conditions)]
            java = writer.value(value, writer.scope.quiet())
            result = f"if ({' && '.join(tests)}) return ({method.result_type}) {java}; "
            yield Insertion(at, result, origin_of(clause, source))
    message = (
        f"the model method {method.name.text} has no body, "
        "and no `ensures \\result == ...` gives its value here"
    )
    yield Insertion(at, f"throw {SPEC}.unsupported({json.dumps(message)}); }}")


def _definitions(case: PlainCase) -> Iterator[tuple[syntax.Item, list[Expression], Expression]]:
    """Each `ensures` that says what the result is, and under which conditions."""
    required = [each.predicate for each in case.clauses if isinstance(each, syntax.Requires)]
    for clause in case.clauses:
        if isinstance(clause, syntax.Ensures):
            # A pure method's entry is its exit, so this is written like a clause of the entry.
            at_entry = syntax.Requires(
                clause.word, clause.predicate, start=clause.start, end=clause.end
            )
            if not any(isinstance(part, syntax.Old | syntax.Fresh) for part in clause.walk()):
                for conditions, value in _values(clause.predicate):
                    yield at_entry, [*required, *conditions], value


def _values(claim: Expression) -> Iterator[tuple[list[Expression], Expression]]:
    match claim:
        case syntax.Junction("&&", operands):
            yield from (each for operand in operands for each in _values(operand))
        case syntax.Binary("==>", left, right) if RESULT not in free_names(left):
            yield from (([left, *conditions], value) for conditions, value in _values(right))
        case (
            syntax.Binary("==" | "<==>", syntax.Name(name), value)
            | syntax.Binary("==" | "<==>", value, syntax.Name(name))
            | syntax.Call(syntax.Name(name), _, "equals", (value,))
        ) if name == RESULT and RESULT not in free_names(value):
            yield [], value
