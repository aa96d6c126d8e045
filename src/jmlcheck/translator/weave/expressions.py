"""Writes the expressions of one clause as Java, in the forms that `jmlcheck.spec.Spec` defines."""

import itertools
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from jmlcheck.translator.jml import syntax
from jmlcheck.translator.jml.bounds import Bound
from jmlcheck.translator.jml.java_types import erasure
from jmlcheck.translator.jml.ranges import (
    Guard,
    Interval,
    Objects,
    Step,
    Truths,
    is_reach_set,
    plan_quantifier,
)
from jmlcheck.translator.jml.syntax import Expression, JmlError, free_names, pattern_names
from jmlcheck.translator.specs import SYNTHETIC_PREFIX

SPEC = "jmlcheck.spec.Spec"
_MAX_NODES = 20_000
"""Chained comparisons and quantifiers repeat their parts, so nesting them multiplies the size."""
_OVERFLOWING = {"+", "-", "*", "/", "<<"}
_WRAPPING_CASTS = {"int": "castInt", "long": "castLong"}
_NARROWERS = {
    (False, False): "atLeast",
    (False, True): "above",
    (True, False): "atMost",
    (True, True): "below",
}
"""By whether the bound is an upper one, and whether it is strict."""


@dataclass(frozen=True)
class Scope:
    renamed: Mapping[str, str] = field(default_factory=dict)
    """The Java name of each variable that the clause itself brings, `\\result` included."""
    varying: frozenset[str] = frozenset()
    """The variables of the enclosing loops. A value that depends on one is not shown."""
    silent: bool = False
    in_old: bool = False


class ExpressionWriter:
    def __init__(
        self,
        clause: syntax.Item,
        type_bounds: Mapping[str, str],
        excerpt: Callable[[syntax.Node], str],
        shown: list[str],
        save_at_entry: Callable[[str], int],
    ) -> None:
        """`save_at_entry` arranges for Java to be evaluated at entry, and returns its key."""
        self._patterns = pattern_names(clause)
        self._type_bounds = type_bounds
        self._excerpt = excerpt
        self._shown = shown
        self._save_at_entry = save_at_entry
        self._saved: dict[str, int] = {}
        self._locals = itertools.count()
        self._nodes_written = 0

    def local(self, name: str) -> str:
        """A name for a new variable, which no name in the user's code can clash with."""
        return f"{SYNTHETIC_PREFIX}{next(self._locals)}${name}"

    def value(self, node: Expression, scope: Scope) -> str:
        """Java that can be an operand of anything, and that records what a report should show."""
        java = self.plain(node, scope)
        if not _is_worth_showing(node) or scope.silent or scope.in_old:
            return java
        if scope.varying and free_names(node) & (scope.varying | self._patterns):
            return java
        return self._show(self._excerpt(node), java)

    def plain(self, node: Expression, scope: Scope) -> str:
        """Like `value`, but the node itself is not shown: it may be a type's name or a location."""
        self._nodes_written += 1
        if self._nodes_written > _MAX_NODES:
            raise JmlError("this clause is too large; split it up", node.start)
        match node:
            case syntax.Literal(text):
                return text
            case syntax.Informal():
                return "true"
            case syntax.Name(name):
                return scope.renamed.get(name, name)
            case syntax.Field(target, name):
                return f"{self.plain(target, scope)}.{name}"
            case syntax.Element(array, index):
                return f"{self.plain(array, scope)}[{self.value(index, scope)}]"
            case syntax.Call(target, type_arguments, name, arguments):
                receiver = f"{self.plain(target, scope)}." if target else ""
                return f"{receiver}{type_arguments}{name}({self._values(arguments, scope)})"
            case syntax.New() | syntax.NewArray() | syntax.ArrayLiteral():
                return self._creation(node, scope)
            case syntax.Old():
                return self._old(node, scope)
            case syntax.Reach(root):
                return f"{SPEC}.reach({self.reference(root, scope)})"
            case syntax.Fresh(operands):
                tests = (f"{SPEC}.fresh({self.reference(part, scope)})" for part in operands)
                return f"({' && '.join(tests)})"
            case syntax.Contents(collection):
                return f"{SPEC}.contents({self.plain(collection, scope)})"
            case syntax.Quantified():
                return self._quantified(node, scope)
        return self._operation(node, scope)

    def reference(self, node: Expression, scope: Scope) -> str:
        """The dead test makes javac reject a primitive, which it would otherwise box."""
        unshown = self.plain(node, replace(scope, silent=True))
        if unshown == "null":
            return unshown
        return f"(false && ({unshown}).getClass() == null ? null : {self.value(node, scope)})"

    def _values(self, nodes: Iterable[Expression], scope: Scope) -> str:
        return ", ".join(self.value(node, scope) for node in nodes)

    def _show(self, text: str, java: str) -> str:
        self._shown.append(text)
        return f"{SPEC}.show({len(self._shown) - 1}, {java})"

    def _operation(self, node: Expression, scope: Scope) -> str:
        match node:
            case syntax.Unary("-", syntax.Literal(text)) if text[0] != "0":
                return f"(-{text})"  # The only place for the literal 2147483648.
            case syntax.Unary("-", operand):
                return f"(-{self._unfoldable(operand, scope)})"
            case syntax.Unary(operator, operand):
                return f"({operator}{self.value(operand, scope)})"
            case syntax.Binary():
                return self._binary(node, scope)
            case syntax.Junction(operator, operands):
                return f"({f' {operator} '.join(self.value(part, scope) for part in operands)})"
            case syntax.Conditional(condition, then, otherwise):
                parts = (self.value(part, scope) for part in (condition, then, otherwise))
                return "({} ? {} : {})".format(*parts)
            case syntax.Cast(target, operand):
                cast = f"(({target}) {self.value(operand, scope)})"
                return (
                    f"{SPEC}.{_WRAPPING_CASTS[target]}{cast}" if target in _WRAPPING_CASTS else cast
                )
            case syntax.InstanceOf(operand, target, binding):
                variable = scope.renamed.get(binding, binding) if binding else ""
                return f"({self.value(operand, scope)} instanceof {target} {variable})"
            case syntax.Switch(selector, labels, results):
                head = f"switch ({self.value(selector, scope)})"
                arms = zip(labels, (self.value(result, scope) for result in results), strict=True)
                return f"({head} {{ {' '.join(f'{label} {java};' for label, java in arms)} }})"
        message = f"`{self._excerpt(node)}` can only be a whole location of `assignable`"
        raise JmlError(message, node.start)

    def _binary(self, node: syntax.Binary, scope: Scope) -> str:
        if node.operator in _OVERFLOWING and not any(map(_is_string, (node.left, node.right))):
            left = self._unfoldable(node.left, scope)
        else:
            left = self.value(node.left, scope)
        right = self.value(node.right, scope)
        # Conditionals, so that javac's complaint about an operand names no operator of ours.
        match node.operator:
            case "==>":
                return f"({left} ? {_truth(right)} : true)"
            case "<==":
                return f"({left} ? true : !{_truth(right)})"
            case "<==>":
                return f"({_truth(left)} == {_truth(right)})"
            case "<=!=>":
                return f"({_truth(left)} != {_truth(right)})"
        return f"({left} {node.operator} {right})"

    def _unfoldable(self, node: Expression, scope: Scope) -> str:
        """javac folds constant arithmetic, and wraps as it does so."""
        java = self.value(node, scope)
        is_call = isinstance(node, syntax.Call) or java.startswith(SPEC)
        return java if is_call or java == "null" else f"{SPEC}.show(-1, {java})"

    def _creation(
        self, node: syntax.New | syntax.NewArray | syntax.ArrayLiteral, scope: Scope
    ) -> str:
        if isinstance(node, syntax.New):
            outer = f"{self.plain(node.outer, scope)}." if node.outer else ""
            return f"({outer}new {node.type}({self._values(node.arguments, scope)}))"
        if isinstance(node, syntax.NewArray):
            lengths = "".join(f"[{self.value(length, scope)}]" for length in node.lengths)
            return f"(new {node.type}{lengths}{'[]' * node.empty_dimensions})"
        # Not shown, since only a constant may narrow to the element type.
        elements = f"{{{self._values(node.elements, replace(scope, silent=True))}}}"
        return f"(new {node.type} {elements})" if node.type else elements

    def _old(self, node: syntax.Old, scope: Scope) -> str:
        java = self.plain(node.operand, replace(scope, in_old=True))
        if scope.in_old or isinstance(node.operand, syntax.Literal):
            return java
        absent_at_entry = scope.renamed.keys() | (self._patterns - pattern_names(node))
        if free_names(node) & absent_at_entry:
            return f"{SPEC}.endOld({SPEC}.beginOld(), {java})"
        if java not in self._saved:
            self._saved[java] = self._save_at_entry(java)
        return f"{SPEC}.saved({self._saved[java]}, {SPEC}.skip(), {java})"

    def _quantified(self, node: syntax.Quantified, outer: Scope) -> str:
        """A switch expression, since it can hold loops and, unlike a lambda, see every local."""
        plan = plan_quantifier(node)
        renamed = {**outer.renamed, **{name: self.local(name) for name in node.names}}
        scope = replace(outer, renamed=renamed, varying=outer.varying.union(node.names))
        opened = [self._open(step, node.type, scope) for step in plan.steps]
        is_universal = plan.claim is not None
        decision = f"yield {_boolean(not is_universal)};"
        if not (outer.silent or outer.in_old or outer.varying):
            decision = self._witnesses(node, plan.claim, replace(outer, renamed=renamed)) + decision
        if plan.claim:
            holds = self.local("holds")
            decision = (
                f"boolean {holds} = {self.value(plan.claim, scope)}; if (!{holds}) {{ {decision} }}"
            )
        else:
            decision = f"if (true) {{ {decision} }}"  # For javac, a loop must be able to go on.
        loops = " ".join(
            [*(start for start, _ in opened), decision, *(end for _, end in reversed(opened))]
        )
        return (
            f"((boolean) switch (0) {{ default -> {{ {loops} yield {_boolean(is_universal)}; }} }})"
        )

    def _witnesses(self, node: syntax.Quantified, claim: Expression | None, scope: Scope) -> str:
        """Shows the values that decide. The claim runs again, so none is from an earlier round."""
        shows = [self._show(name, scope.renamed[name]) for name in node.names]
        if claim:
            shows.append(f"boolean {self.local('again')} = {self.value(claim, scope)}")
        return "".join(f"{statement}; " for statement in shows)

    def _open(self, step: Step, variable_type: str, scope: Scope) -> tuple[str, str]:
        """The Java before and after what the step encloses."""
        if isinstance(step, Guard):
            return f"if ({self.value(step.condition, scope)}) {{", "}"
        candidate = self.local("candidate")
        declared = f"{variable_type} {scope.renamed[step.name]}"
        if isinstance(step, Truths):
            loop = f"for (int {candidate} = 0; {candidate} < 2; {candidate}++)"
            return f"{loop} {{ {declared} = {candidate} == 1;", "}"
        if isinstance(step, Objects):
            loop = f"for (java.lang.Object {candidate} : {self._objects(step, scope)})"
            return f"{loop} {{ {declared} = ({step.type}) {candidate};", "}"
        return self._open_interval(step, declared, candidate, scope)

    def _objects(self, step: Objects, scope: Scope) -> str:
        literal = f"{erasure(step.type, self._type_bounds)}.class"
        if step.source is None:
            return f"{SPEC}.instances({literal})"
        return (
            f"{SPEC}.instances({literal}, {self.plain(step.source, replace(scope, silent=True))})"
        )

    def _open_interval(
        self, step: Interval, declared: str, low: str, scope: Scope
    ) -> tuple[str, str]:
        high, box = self.local("high"), f"java.lang.{step.box}"
        lines = [f"long {low} = {box}.MIN_VALUE, {high} = {box}.MAX_VALUE;"]
        for limit in step.limits:
            if isinstance(limit, Bound):
                end = high if limit.upper else low
                java = self.value(limit.limit, replace(scope, silent=True))
                lines.append(
                    f"{end} = {SPEC}.{_NARROWERS[limit.upper, limit.strict]}({end}, {java});"
                )
                lines.append(f"if ({low} <= {high}) {{")
            else:
                lines.append(f"if ({self.value(limit.condition, scope)}) {{")
        lines.append(f"for (;; {low}++) {{ {declared} = ({step.primitive}) {low};")
        # The test comes before the increment, which would pass Long.MAX_VALUE.
        return " ".join(lines), f"if ({low} == {high}) break; }}" + "}" * len(step.limits)


def _is_worth_showing(node: Expression) -> bool:
    if isinstance(node, syntax.Old):
        return not is_reach_set(node) and not isinstance(node.operand, syntax.Literal)
    if isinstance(node, syntax.Name):
        return node.name not in ("this", "super")
    return isinstance(node, syntax.Field | syntax.Element | syntax.Call | syntax.Fresh)


def _is_string(node: Expression) -> bool:
    return isinstance(node, syntax.Literal) and node.text.startswith('"')


def _truth(java: str) -> str:
    return f"({java} ? true : false)"


def _boolean(value: bool) -> str:
    return "true" if value else "false"
