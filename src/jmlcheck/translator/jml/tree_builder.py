"""From Lark's parse tree to the syntax tree: one method for each rule of the grammar."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, TypedDict

from lark import Token
from lark.visitors import Transformer_NonRecursive

from jmlcheck.translator.jml import syntax, vocabulary
from jmlcheck.translator.jml.java_types import NAME
from jmlcheck.translator.jml.syntax import Expression, Item, JmlError, Node

_Parts = Sequence[Any]
"""What a rule matched: tokens, nodes, and None for each absent optional part."""


class _Span(TypedDict):
    start: int
    end: int


@dataclass(frozen=True, eq=False)
class _Arguments(Node):
    values: tuple[Expression, ...]


def _span(parts: _Parts) -> _Span:
    present = [part for part in parts if part is not None]
    first, last = present[0], present[-1]
    return _Span(
        start=first.start if isinstance(first, Node) else first.start_pos,
        end=last.end if isinstance(last, Node) else last.end_pos,
    )


def _expressions(parts: _Parts) -> tuple[Expression, ...]:
    return tuple(part for part in parts if isinstance(part, Expression))


def _texts(parts: _Parts, terminal: str) -> tuple[str, ...]:
    return tuple(str(part) for part in parts if isinstance(part, Token) and part.type == terminal)


def _optional_text(token: Token | None) -> str | None:
    return None if token is None else str(token)


def _only_argument(parts: _Parts) -> Expression:
    keyword, arguments = parts
    if len(arguments.values) != 1:
        raise JmlError(f"`{keyword}` takes exactly one argument", keyword.start_pos)
    argument: Expression = arguments.values[0]
    return argument


_WORDS: dict[str, type[Item]] = {
    "MODIFIER": syntax.Modifier,
    "ALSO": syntax.Also,
    "CONSEQUENCES": syntax.Consequences,
    "BEHAVIOR": syntax.BehaviorKeyword,
    "REFINING": syntax.Refining,
    "BEGIN": syntax.Begin,
    "FINISH": syntax.End,
    "LABEL": syntax.Label,
    "HINT": syntax.Hint,
    "UNREACHABLE": syntax.Unreachable,
}
PREDICATES: dict[str, type[syntax.Predicate]] = {
    "INVARIANT": syntax.Invariant,
    "CONSTRAINT": syntax.Constraint,
    "INITIALLY": syntax.Initially,
    "REQUIRES": syntax.Requires,
    "ENSURES": syntax.Ensures,
    "DIVERGES": syntax.Diverges,
    "WHEN": syntax.When,
    "MEASURED_BY": syntax.MeasuredBy,
    "LOOP_INVARIANT": syntax.LoopInvariant,
    "DECREASES": syntax.Decreases,
}
"""The grammar has one terminal for all of these."""
_STATEMENTS: dict[str, type[syntax.Predicate]] = {"ASSERT": syntax.Assert, "ASSUME": syntax.Assume}
_LOCATION_CLAUSES: dict[str, type[syntax.Locations]] = {
    "ASSIGNABLE": syntax.Assignable,
    "ACCESSIBLE": syntax.Accessible,
    "LOOP_FRAME": syntax.LoopFrame,
}
_PARAMETER = re.compile(rf"((?:[^<,]|<.*?>)*?)({NAME})\s*,")
_TAKES_MANY = ("\\nonnullelements", "\\invariant_for", "\\not_modified", "\\not_assigned")
_COUNTS = {"\\seq_get": 2} | {word: n for word, (_, n) in vocabulary.SEQUENCE_FUNCTIONS.items()}


def _declarators(parts: _Parts) -> tuple[syntax.Declarator, ...]:
    """Each gets the declaration's type, before its own dimensions."""
    (declared,) = _texts(parts, "TYPE")
    variables = (part for part in parts if isinstance(part, syntax.Declarator))
    return tuple(replace(each, type=declared + each.type) for each in variables)


def _require_values(variables: Sequence[syntax.Declarator], word: str, *, wanted: bool) -> None:
    for variable in variables:
        if (variable.value is not None) != wanted:
            rule = "needs a" if wanted else "takes no"
            raise JmlError(f"a variable of `{word}` {rule} value", variable.start)


class TreeBuilder(Transformer_NonRecursive[Token, Item]):
    """The builder of an item's syntax tree from Lark's parse tree."""

    def word(self, parts: _Parts) -> Item:
        word = parts[0].partition(":")[0].strip()
        return _WORDS[parts[0].type](word, **_span(parts))

    def predicate_clause(self, parts: _Parts) -> Item:
        kind = (PREDICATES | _STATEMENTS)[vocabulary.CLAUSES[parts[0]]]
        return kind(str(parts[0]), parts[1], **_span(parts))

    def case_relation(self, parts: _Parts) -> Item:
        if parts[1] not in vocabulary.RELATIONS:
            choices = ", ".join(f"`{each}`" for each in vocabulary.RELATIONS)
            raise JmlError(f"`behaviors` takes one of {choices}", parts[1].start_pos)
        return syntax.Relation(str(parts[0]), str(parts[1]), **_span(parts))

    def location_clause(self, parts: _Parts) -> Item:
        if parts[0].type == "IN":
            return syntax.GroupClause(str(parts[0]), (), _expressions(parts), **_span(parts))
        return _LOCATION_CLAUSES[parts[0].type](str(parts[0]), _expressions(parts), **_span(parts))

    def declaration(self, parts: _Parts) -> Item:
        variables = _declarators(parts)
        if parts[0].type == "DECLARATION":
            return syntax.Declaration(str(parts[0]), variables, **_span(parts))
        _require_values(variables, parts[0], wanted=parts[0] == "old")
        return syntax.CaseVariables(str(parts[0]), variables, **_span(parts))

    def declarator(self, parts: _Parts) -> syntax.Declarator:
        dimensions = "[]" * len(_texts(parts, "DIMENSION"))
        value = next(iter(_expressions(parts)), None)
        return syntax.Declarator(dimensions, str(parts[0]), value, **_span(parts))

    def represents(self, parts: _Parts) -> Item:
        word, field, operator, value, _ = parts
        is_relation = operator.type == "SUCH_THAT"
        return syntax.Represents(str(word), field, value, is_relation, **_span(parts))

    def maps(self, parts: _Parts) -> Item:
        return syntax.GroupClause(str(parts[0]), parts[1].values, parts[3].values, **_span(parts))

    def locations(self, parts: _Parts) -> _Arguments:
        return self.arguments(parts)

    def monitors_for(self, parts: _Parts) -> Item:
        field, *locks = _expressions(parts)
        return syntax.MonitorsFor(str(parts[0]), field, tuple(locks), **_span(parts))

    def access_condition(self, parts: _Parts) -> Item:
        return syntax.AccessCondition(str(parts[0]), parts[1], parts[3], **_span(parts))

    def assignment(self, parts: _Parts) -> Item:
        word, target, operator, value, _ = parts
        if operator is None and not isinstance(target, syntax.Call):
            raise JmlError("`set` takes an assignment or a call", target.start)
        return syntax.Set(str(word), target, _optional_text(operator), value, **_span(parts))

    def step(self, parts: _Parts) -> Item:
        (target,), (operator,) = _expressions(parts), _texts(parts, "STEP")
        one = syntax.Literal("1", start=target.start, end=target.end)
        return syntax.Set(str(parts[0]), target, f"{operator[0]}=", one, **_span(parts))

    def signals(self, parts: _Parts) -> Item:
        word, _, exception, name, _, predicate, _ = parts
        name = _optional_text(name)
        return syntax.Signals(str(word), str(exception), name, predicate, **_span(parts))

    def signals_only(self, parts: _Parts) -> Item:
        if parts[1].type != "TYPE" and parts[1] != "\\nothing":
            raise JmlError("`signals_only` takes types or `\\nothing`", parts[0].start_pos)
        return syntax.SignalsOnly(str(parts[0]), _texts(parts, "TYPE"), **_span(parts))

    def conditional(self, parts: _Parts) -> Expression:
        return syntax.Conditional(parts[0], parts[2], parts[4], **_span(parts))

    def binary(self, parts: _Parts) -> Expression:
        return syntax.Binary(str(parts[1]), parts[0], parts[2], **_span(parts))

    def junction(self, parts: _Parts) -> Expression:
        return syntax.Junction(str(parts[1]), _expressions(parts), **_span(parts))

    def comparison(self, parts: _Parts) -> Expression:
        """`a < b <= c` means `a < b && b <= c`."""
        if len({operator[0] for operator in parts[1::2]}) > 1:
            raise JmlError("a chain of comparisons must point one way", parts[0].start)
        links = tuple(self.binary(parts[at : at + 3]) for at in range(0, len(parts) - 1, 2))
        return links[0] if len(links) == 1 else syntax.Junction("&&", links, **_span(parts))

    def instance_of(self, parts: _Parts) -> Expression:
        return syntax.InstanceOf(parts[0], str(parts[2]), _optional_text(parts[3]), **_span(parts))

    def prefixed(self, parts: _Parts) -> Expression:
        return syntax.Unary(str(parts[0]), parts[1], **_span(parts))

    def cast(self, parts: _Parts) -> Expression:
        return syntax.Cast(parts[0].strip("( )"), parts[1], **_span(parts))

    def quantified(self, parts: _Parts) -> Expression:
        return self.quantified_over_range([*parts[:4], None, None, parts[4]])

    def quantified_over_range(self, parts: _Parts) -> Expression:
        word, variable_type, names, _, condition, _, body = parts
        if len(set(names)) < len(names):
            raise JmlError(f"`{word}` declares a variable twice", word.start_pos)
        return syntax.Quantified(
            str(word), str(variable_type), names, condition, body, **_span(parts)
        )

    def bounded(self, parts: _Parts) -> Expression:
        """KeY's `(\\bsum int i; low; high; e)`, in which `high` is left out."""
        low, high, body = _expressions(parts)
        word, variable_type, name = map(str, parts[1:4])
        if name in syntax.free_names(low) | syntax.free_names(high):
            raise JmlError(f"a bound of `{word}` cannot use `{name}`", low.start)
        variable = syntax.Name(name, **_span(parts[3:4]))
        limits = (
            syntax.Binary("<=", low, variable, **_span([low])),
            syntax.Binary("<", variable, high, **_span([high])),
        )
        within = syntax.Junction("&&", limits, **_span([low, high]))
        quantifier = word.replace("bsum", "sum")
        return syntax.Quantified(quantifier, variable_type, (name,), within, body, **_span(parts))

    def let(self, parts: _Parts) -> Expression:
        variables, body = _declarators(parts), parts[-1]
        _require_values(variables, parts[0], wanted=True)
        nested: Expression = body
        for variable in reversed(variables):
            nested = syntax.Let(variable, nested, **_span(parts))
        return nested

    def lambda_expression(self, parts: _Parts) -> Expression:
        parameters = _PARAMETER.findall(parts[0].removesuffix("->").strip("( )") + ",")
        types, names = (tuple(each[side].strip() for each in parameters) for side in (0, 1))
        return syntax.Lambda(types, names, parts[1], **_span(parts))

    def method_reference(self, parts: _Parts) -> Expression:
        return syntax.MethodReference(parts[0], parts[1].lstrip(": "), **_span(parts))

    def labelled(self, parts: _Parts) -> Expression:
        return syntax.Labelled(_texts(parts, "NAME")[0], _expressions(parts)[0], **_span(parts))

    def function(self, parts: _Parts) -> Expression:
        word, arguments = str(parts[0]), parts[1].values
        if word in _COUNTS:
            if len(arguments) != _COUNTS[word]:
                count = ("one argument", "two arguments", "three arguments")[_COUNTS[word] - 1]
                raise JmlError(f"`{word}` takes exactly {count}", parts[0].start_pos)
            if word == "\\seq_get":
                return syntax.Element(arguments[0], arguments[1], **_span(parts))
        elif word == "\\seq":
            pass
        elif not arguments or word not in (*_TAKES_MANY, "\\only_assigned"):
            arguments = (_only_argument(parts),)
        return syntax.Function(word, arguments, **_span(parts))

    def type_function(self, parts: _Parts) -> Expression:
        return syntax.TypeFunction(str(parts[0]), str(parts[2]), **_span(parts))

    def names(self, parts: _Parts) -> tuple[str, ...]:
        return _texts(parts, "NAME")

    def field(self, parts: _Parts) -> Expression:
        if parts[2] == vocabulary.INV:
            return syntax.Function("\\invariant_for", (parts[0],), **_span(parts))
        return syntax.Field(parts[0], str(parts[2]), **_span(parts))

    def method_call(self, parts: _Parts) -> Expression:
        target, _, types, name, arguments = parts
        return syntax.Call(
            target, str(types or ""), str(name), arguments.values, name.start_pos, **_span(parts)
        )

    def call(self, parts: _Parts) -> Expression:
        name, arguments = parts
        return syntax.Call(None, "", str(name), arguments.values, name.start_pos, **_span(parts))

    def element(self, parts: _Parts) -> Expression:
        return syntax.Element(parts[0], parts[2], **_span(parts))

    def element_range(self, parts: _Parts) -> Expression:
        return syntax.ElementRange(parts[0], parts[2], parts[4], **_span(parts))

    def all_elements(self, parts: _Parts) -> Expression:
        return syntax.ElementRange(parts[0], None, None, **_span(parts))

    def all_fields(self, parts: _Parts) -> Expression:
        return syntax.AllFields(parts[0], **_span(parts))

    def literal(self, parts: _Parts) -> Expression:
        return syntax.Literal(str(parts[0]), **_span(parts))

    def informal(self, parts: _Parts) -> Expression:
        return syntax.Informal(**_span(parts))

    def location_keyword(self, parts: _Parts) -> Expression:
        return syntax.LocationKeyword(parts[0].replace("strictly_", ""), **_span(parts))

    def name(self, parts: _Parts) -> Expression:
        if parts[0] == vocabulary.INV:
            this = syntax.Name("this", **_span(parts))
            return syntax.Function("\\invariant_for", (this,), **_span(parts))
        return syntax.Name(str(parts[0]), **_span(parts))

    def parenthesized(self, parts: _Parts) -> Expression:
        inner: Expression = parts[1]
        return replace(inner, **_span(parts))

    def old(self, parts: _Parts) -> Expression:
        match parts[1].values:
            case (operand, syntax.Name(label)) if parts[0] == "\\old":
                return syntax.Old(operand, label.lstrip("\\"), **_span(parts))
        label_of_pre = "Pre" if parts[0] == "\\pre" else None
        return syntax.Old(_only_argument(parts), label_of_pre, **_span(parts))

    def reach(self, parts: _Parts) -> Expression:
        return syntax.Reach(_only_argument(parts), **_span(parts))

    def fresh(self, parts: _Parts) -> Expression:
        if not parts[1].values:
            raise JmlError("`\\fresh` needs an argument", parts[0].start_pos)
        return syntax.Fresh(parts[1].values, **_span(parts))

    def new(self, parts: _Parts) -> Expression:
        return syntax.New(None, str(parts[1]), parts[2].values, **_span(parts))

    def new_inner(self, parts: _Parts) -> Expression:
        return syntax.New(parts[0], str(parts[3]), parts[4].values, **_span(parts))

    def new_array(self, parts: _Parts) -> Expression:
        empty = len(_texts(parts, "DIMENSION"))
        return syntax.NewArray(str(parts[1]), _expressions(parts), empty, **_span(parts))

    def array_literal(self, parts: _Parts) -> Expression:
        return syntax.ArrayLiteral(str(parts[1]), parts[2].elements, **_span(parts))

    def initializer(self, parts: _Parts) -> Expression:
        return syntax.ArrayLiteral(None, _expressions(parts), **_span(parts))

    def switch(self, parts: _Parts) -> Expression:
        selector, *results = _expressions(parts)
        return syntax.Switch(
            selector, _texts(parts, "SWITCH_LABEL"), tuple(results), **_span(parts)
        )

    def arguments(self, parts: _Parts) -> _Arguments:
        return _Arguments(_expressions(parts), **_span(parts))
