"""Asks z3 which clauses follow from others.

It understands logic, integer arithmetic, fields and array elements. Anything else is an unknown
that depends on its text and its state, so what z3 proves holds whatever that part means.
"""

import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import fields
from typing import Any, NamedTuple

import z3

from jmlcheck.tools.strength.subjects import Subject
from jmlcheck.translator.classes.classfile import FINAL, FieldInfo
from jmlcheck.translator.classes.descriptors import descriptor_of, is_reference, signature
from jmlcheck.translator.jml import syntax
from jmlcheck.translator.jml.parser import parse_items
from jmlcheck.translator.targets.generated.facts import parameter_names

Formula = Any
BEFORE, AFTER = "before", "after"

_EFFORT = 2_000_000
"""In z3's own units, so that an answer does not depend on the machine."""
_INTEGERS = ("B", "S", "C", "I", "J")
_CASE_VARIABLES = re.compile(r"(?<![\\\w])(?:old|forall)\s[^;]*;")
_DECLARED = re.compile(r"[\w$\]>,]\s*(?<![\w$])([\w$]+)\s*(?:=(?!=)|[,;\[])")
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_CONNECTIVES: dict[str, Callable[[Formula, Formula], Formula]] = {
    "==>": z3.Implies,
    "<==": lambda left, right: z3.Implies(right, left),
    "<==>": operator.eq,
    "<=!=>": operator.ne,
}


class _Term(NamedTuple):
    value: Formula
    """An integer, which for a reference stands for its identity."""
    descriptor: str


def is_satisfiable(formulas: Iterable[Formula]) -> bool:
    """True also if z3 cannot tell."""
    solver = z3.Solver()
    solver.set(rlimit=_EFFORT)
    solver.add(*formulas)
    return bool(solver.check() != z3.unsat)


def follows(formula: Formula, premises: Iterable[Formula]) -> bool:
    return not is_satisfiable([*premises, z3.Not(formula)])


class Logic:
    """A translator into z3 formulas, for one method's clauses and its class's invariants."""

    def __init__(self, subject: Subject) -> None:
        method = self._method = subject.method
        self._classes = subject.linker.classes
        types = signature(method.descriptor)[0]
        self._parameters = dict(zip(parameter_names(method), types, strict=False))
        self._parameters[syntax.RESULT] = method.result_type
        text = subject.source.all_text()
        self._wraps = "java_math" in text
        # Such a variable may hide a field or a parameter.
        self._opaque = {
            name for each in _CASE_VARIABLES.findall(text) for name in _DECLARED.findall(each)
        }

    def clause(self, text: str, state: str, *, sees_parameters: bool = True) -> Formula | None:
        """None if it has no predicate, or only says `true` or `false`."""
        items = parse_items(f"{text};", 0, lambda _: None)
        found = next((each.predicate for each in items if isinstance(each, syntax.Predicate)), None)
        if found is None or isinstance(found, syntax.Literal):
            return None
        self._visible = self._parameters if sees_parameters else {}
        return self._formula(found, state)

    def _formula(self, node: syntax.Expression, state: str) -> Formula:
        match node:
            case syntax.Literal("true" | "false" as text):
                return z3.BoolVal(text == "true")
            case syntax.Old(operand, None):
                return self._formula(operand, BEFORE)
            case syntax.Unary("!", operand):
                return z3.Not(self._formula(operand, state))
            case syntax.Junction(symbol, operands):
                parts = [self._formula(each, state) for each in operands]
                return z3.And(parts) if symbol == "&&" else z3.Or(parts)
            case syntax.Binary(symbol, left, right) if symbol in _CONNECTIVES:
                return _CONNECTIVES[symbol](self._formula(left, state), self._formula(right, state))
            case syntax.Binary(symbol, left, right):
                compared = self._comparison(
                    symbol, self._term(left, state), self._term(right, state)
                )
                if compared is not None:
                    return compared
        term = self._term(node, state)
        if term and term.descriptor == "Z":
            return term.value != 0
        return z3.Bool(f"{state} {bool(self._visible)} {_spelling(node)}")

    def _comparison(self, symbol: str, left: _Term | None, right: _Term | None) -> Formula | None:
        if not left or not right:
            return None
        types = {left.descriptor, right.descriptor}
        if symbol in _ORDER and types <= set(_INTEGERS):
            return _ORDER[symbol](left.value, right.value)
        is_exact = types <= set(_INTEGERS) or all(map(is_reference, types))
        if symbol in ("==", "!=") and (is_exact or types == {"Z"}):
            same = (
                left.value == right.value if is_exact else (left.value != 0) == (right.value != 0)
            )
            return same if symbol == "==" else z3.Not(same)
        return None

    def _term(self, node: syntax.Expression, state: str) -> _Term | None:
        owner = _Term(z3.Int("this"), descriptor_of(self._method.owner.name))
        match node:
            case syntax.Literal(text) if text.isdecimal() and (text == "0" or text[0] != "0"):
                return _Term(z3.IntVal(int(text)), "I")
            case syntax.Literal("null"):
                return _Term(z3.IntVal(0), owner.descriptor)
            case syntax.Old(operand, None):
                return self._term(operand, BEFORE)
            case syntax.Name("this"):
                return owner
            case syntax.Name(name) if self._visible and name in self._opaque:
                return None
            case syntax.Name(name) if name in self._visible:
                return _Term(z3.Int(f"parameter {name}"), self._visible[name])
            case syntax.Name(name):
                return self._field(owner, name, state)
            case syntax.Field(target, name):
                return self._field(self._term(target, state), name, state)
            case syntax.Call(target, "", "size", ()) if target and (
                whole := self._term(target, state)
            ):
                is_jdks = whole.descriptor.startswith("Ljava/util/")
                return _applied(f"size {state}", "I", whole) if is_jdks else None
            case syntax.Element(array, index):
                whole, at = self._term(array, state), self._term(index, state)
                if whole and at and whole.descriptor[0] == "[" and at.descriptor in _INTEGERS:
                    return _applied(f"element {state}", whole.descriptor[1:], whole, at)
            case syntax.Unary("-", operand):
                return self._arithmetic("-", _Term(z3.IntVal(0), "I"), self._term(operand, state))
            case syntax.Binary(symbol, left, right) if symbol in _ARITHMETIC:
                return self._arithmetic(symbol, self._term(left, state), self._term(right, state))
        return None

    def _arithmetic(self, symbol: str, left: _Term | None, right: _Term | None) -> _Term | None:
        if self._wraps or not (
            left and right and {left.descriptor, right.descriptor} <= set(_INTEGERS)
        ):
            return None
        return _Term(_ARITHMETIC[symbol](left.value, right.value), "J")

    def _field(self, owner: _Term | None, name: str, state: str) -> _Term | None:
        if owner is None or not is_reference(owner.descriptor):
            return None
        if owner.descriptor[0] == "[":
            return _applied("length", "I", owner) if name == "length" else None
        field = self._declared(owner.descriptor[1:-1], name)
        if field is None:
            return None
        if field.constant and field.descriptor in _INTEGERS:
            return _Term(z3.IntVal(field.constant.value), field.descriptor)
        is_fixed = field.access & FINAL and not self._method.is_constructor
        return _applied(
            f"{field.owner}.{name} {'' if is_fixed else state}", field.descriptor, owner
        )

    def _declared(self, class_name: str, name: str) -> FieldInfo | None:
        above = self._classes.superclasses(self._classes[class_name])
        return next((each.fields[name] for each in above if name in each.fields), None)


def _applied(name: str, descriptor: str, *arguments: _Term) -> _Term:
    function = z3.Function(name, *[z3.IntSort()] * (len(arguments) + 1))
    return _Term(function(*(each.value for each in arguments)), descriptor)


def _spelling(part: object) -> str:
    """The same for the same tree, wherever it stands."""
    if isinstance(part, tuple):
        return f"({', '.join(map(_spelling, part))})"
    if not isinstance(part, syntax.Node):
        return repr(part)
    # Informal text has no field that tells one from another, and always means true.
    own = (each.name for each in fields(part) if each.name not in ("start", "end", "name_start"))
    return type(part).__name__ + _spelling(tuple(getattr(part, name) for name in own))
