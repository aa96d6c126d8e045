"""Writes the expressions of one clause as Java, in the forms that `jmlcheck.spec.Spec` defines."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.bir.code import Part
from jmlcheck.result import VacuityKind
from jmlcheck.translator.jml import syntax
from jmlcheck.translator.jml.syntax import (
    Expression,
    JmlError,
    free_names,
    pattern_names,
)
from jmlcheck.translator.jml.vocabulary import BUILT_IN_LABELS, EMPTY_SEQUENCE, SAME
from jmlcheck.translator.specs import Hint, fragment_name
from jmlcheck.translator.weave.functions import write_function, write_type_function
from jmlcheck.translator.weave.parts import conjuncts, is_operand, is_operation
from jmlcheck.translator.weave.quantifiers import QuantifierWriter
from jmlcheck.translator.weave.setting import (
    ITEMS,
    SEQ,
    SPEC,
    VALUES,
    Moment,
    Run,
    Setting,
    java_type,
    java_type_arguments,
    origin_of,
)
from jmlcheck.translator.weave.source import JavaSource
from jmlcheck.translator.weave.woven import MARK, mark

_MAX_NODES = 20_000
"""Chained comparisons and quantifiers repeat their parts, so nesting them multiplies the size."""
_OVERFLOWING = {"+", "-", "*", "/", "<<"}
_WRAPPING_CASTS = {"int": "castInt", "long": "castLong"}
_ARITHMETIC = {"\\java_math": "wrapped", "\\safe_math": "exact"}
_ON_MATH = ("gcd", "isPositiveZero", "isNegativeZero")
"""The model methods that OpenJML gives `Math`."""
_WHERE_USABLE = {
    "\\result": "in the `ensures` of a method that returns a value",
    "\\exception": "in `signals`",
    **dict.fromkeys(["\\count", "\\index"], "in a loop or its clauses"),
    **dict.fromkeys(BUILT_IN_LABELS, "as the label of `\\old` or `\\fresh`"),
    SAME: "as a whole `requires` clause of a method",
}
_ELEMENT_TESTS = {"int": "isInt", syntax.BIGINT: "isWhole"}


@dataclass(frozen=True)
class Scope:
    """The variables, arithmetic mode and state that apply at one place inside a clause."""

    math: str
    renamed: Mapping[str, str] = field(default_factory=dict)
    """The Java name of each variable that the clause itself brings, `\\result` included."""
    varying: frozenset[str] = frozenset()
    """The variables of the enclosing loops. A value that depends on one is not shown."""
    silent: bool = False
    old: Moment | None = None
    """Inside `\\old`, the state that it reads."""
    reads_snapshot: bool = False
    """That `\\old` is evaluated now, rather than at its moment."""
    copies: Mapping[str, str] = field(default_factory=dict)
    """Inside a lambda, the final copy of each local that it captures."""

    def quiet(self) -> "Scope":
        return replace(self, silent=True)

    def binding(self, names: Mapping[str, str]) -> "Scope":
        return replace(self, renamed={**self.renamed, **names})


class ExpressionWriter:
    """The writer of one clause's expressions as Java."""

    def __init__(self, run: Run, source: JavaSource, clause: syntax.Item, setting: Setting) -> None:
        self.run = run
        self.source = source
        self.clause = clause
        self.setting = setting
        self.scope = Scope(setting.math, silent=origin_of(clause, source) in run.silent)
        self.looks_back = False
        self.ranges_over_heap = False
        self._patterns = pattern_names(clause)
        self._saved: dict[object, int] = {}
        self._nodes_written = 0
        self._root: Expression | None = getattr(clause, "predicate", None)
        self._conjuncts = set(conjuncts(self._root)) if self._root else set()

    def value(self, node: Expression, scope: Scope) -> str:
        """Java that can be an operand of anything, and that records what a report should show."""
        java = self.plain(node, scope)
        if scope.silent or scope.old:
            return java
        if scope.varying and free_names(node) & (scope.varying | self._patterns):
            return java
        is_conjunct = node in self._conjuncts
        if is_operand(node) or (is_operation(node) and not is_conjunct and node is not self._root):
            text = node.label if isinstance(node, syntax.Labelled) else self.source.excerpt(node)
            java = self.show(text, java)
        return self.show(self.source.excerpt(node), java, Part.CONJUNCT) if is_conjunct else java

    def plain(self, node: Expression, scope: Scope) -> str:
        """Like `value`, but the node itself is not shown: it may be a type's name or a location."""
        self._nodes_written += 1
        if self._nodes_written > _MAX_NODES:
            raise JmlError("this clause is too large; split it up", self.clause.start)
        match node:
            case syntax.Literal(text):
                return text
            case syntax.Informal() | syntax.LocationKeyword("\\not_specified"):
                self.list_as_unchecked(node)
                return "true"
            case syntax.Name():
                return self._name(node, scope)
            case syntax.Field(target, name):
                return f"{self.plain(target, scope)}{mark(node.end - len(name))}.{name}"
            case syntax.Element(array, index):
                return f"{self.plain(array, scope)}[{self.value(index, scope)}]"
            case syntax.ElementRange(sequence, Expression() as low, Expression() as high):
                return (
                    f"{SEQ}{mark(node.start)}.slice({self._values((sequence, low, high), scope)})"
                )
            case syntax.Call(syntax.Name("Math"), "", name, arguments) if name in _ON_MATH:
                return f"{VALUES}{mark(node.start)}.{name}({self._values(arguments, scope)})"
            case syntax.Call(target, type_arguments, name, arguments, name_start):
                receiver = self.plain(target, scope) if target else ""
                types = java_type_arguments(type_arguments)
                callee = f"{mark(name_start)}{'.' if target else ''}{types}{name}"
                return f"{receiver}{callee}({self._values(arguments, scope)})"
            case syntax.New() | syntax.NewArray() | syntax.ArrayLiteral():
                return self._creation(node, scope)
        return self._of_jml(node, scope) or self._operation(node, scope)

    def _of_jml(self, node: Expression, scope: Scope) -> str | None:
        match node:
            case syntax.Old():
                return self._old(node, scope)
            case syntax.Reach(root):
                return f"{SPEC}.reach({self.reference(root, scope)})"
            case syntax.Fresh():
                return self._fresh(node, scope)
            case syntax.Contents(collection):
                return f"{SPEC}.contents({self.plain(collection, scope)})"
            case syntax.Quantified():
                return QuantifierWriter(self, node, scope).java()
            case syntax.Function():
                return write_function(self, node, scope)
            case syntax.TypeFunction():
                return write_type_function(node, self.setting.type_bounds)
            case syntax.Labelled(_, operand):
                return self.value(operand, scope)
            case syntax.Let(variable, body):
                name = self.run.name(variable.name)
                inner = replace(
                    scope,
                    varying=scope.varying | {variable.name} if scope.varying else scope.varying,
                )
                result = self.value(body, inner.binding({variable.name: name}))
                return self._block(self.declaration(variable, name, scope), result)
            case syntax.CaseValue():
                return self._case_value(node, scope)
            case syntax.Lambda():
                return self._lambda(node, scope)
            case syntax.MethodReference(target, name):
                return f"{self.plain(target, scope)}{mark(node.end - len(name))}::{name}"
        return None

    def declaration(self, variable: syntax.Declarator, name: str, scope: Scope) -> str:
        assert variable.value
        declared = f"{mark(variable.start)}{java_type(variable.type)}"
        return f"{declared} {name} = {self.value(variable.value, scope)};"

    def reference(self, node: Expression, scope: Scope) -> str:
        """The dead test makes javac reject a primitive, which it would otherwise box."""
        unshown = self.plain(node, scope.quiet())
        if unshown == "null":
            return unshown
        return f"(false && ({unshown}).getClass() == null ? null : {self.value(node, scope)})"

    def moment(self, label: str | None, word: str, node: Expression) -> Moment:
        self.looks_back = True
        if moment := self.setting.moments.get(label):
            moment.on_use()
            return moment
        if label not in (None, "Pre", "Old") and self.setting.moments:
            raise JmlError(f"no label `{label}` stands before this in its block", node.start)
        where = "`ensures`, `signals`, `constraint`, and a method's body outside lambdas"
        raise JmlError(f"`{word}` can be used only in {where}", node.start)

    def list_as_unchecked(self, node: Expression) -> None:
        kind = "informal text" if isinstance(node, syntax.Informal) else "this"
        message = f"{kind} is not checked: {self.source.excerpt(node)}"
        self.run.list_once(Diagnostic(message, self.source.place(self.clause.start)))

    def show(self, text: str, java: str, role: Part | VacuityKind = Part.VALUE) -> str:
        index = next(self.run.numbers)
        part, vacuity = (role, None) if isinstance(role, Part) else (None, role)
        self.run.specs.shown[index] = Hint(
            text, self.source.place(self.clause.start), part, vacuity
        )
        return f"{SPEC}.show({index}, {java})"

    def arithmetic(self, java: str, scope: Scope) -> str:
        """The result of an operation that can overflow."""
        return f"{SPEC}.{_ARITHMETIC[scope.math]}{java}" if scope.math in _ARITHMETIC else java

    def _values(self, nodes: Iterable[Expression], scope: Scope) -> str:
        return ", ".join(self.value(node, scope) for node in nodes)

    def _block(self, statements: str, result: str) -> str:
        return f"(switch (0) {{ default -> {{ {statements} yield {result}; }} }})"

    def _name(self, node: syntax.Name, scope: Scope) -> str:
        name = node.name
        if name in scope.renamed:
            return mark(node.start) + scope.renamed[name]
        if name == EMPTY_SEQUENCE:
            return f"{SEQ}.nothing()"
        if name == "\\lockset":
            return f"{SPEC}.lockset()"
        if name in _WHERE_USABLE and name not in self.setting.ghosts:
            raise JmlError(f"`{name}` can be used only {_WHERE_USABLE[name]}", node.start)
        java = mark(node.start) + (scope.copies.get(name) or self._local(name))
        if scope.old and scope.reads_snapshot and name in scope.old.variables:
            return self._saved_at(scope.old, java, scope)
        return java

    def _fresh(self, node: syntax.Fresh, scope: Scope) -> str:
        if scope.old:
            raise JmlError("`\\fresh` cannot be used inside `\\old`", node.start)
        operands, label = node.operands, None
        match operands:
            case (first, syntax.Name(name)) if name in BUILT_IN_LABELS or (
                name in self.setting.moments
                and name not in {*self.setting.variables, *scope.renamed}
            ):
                operands, label = (first,), name.lstrip("\\")
        far = self.moment(label, "\\fresh", node).distance
        tests = (f"{SPEC}.fresh({self.reference(each, scope)}, {far})" for each in operands)
        return f"({' && '.join(tests)})"

    def _local(self, name: str) -> str:
        return self.setting.ghosts.get(name, lambda: name)()

    def _lambda(self, node: syntax.Lambda, scope: Scope) -> str:
        """Its first statement says that the method which javac makes of it is part of a clause."""
        number = next(self.run.numbers)
        self.run.specs.places[fragment_name(number)] = self.source.place(self.clause.start)
        locals_ = free_names(node) & (self.setting.variables | self.setting.ghosts.keys())
        captured = sorted(locals_ - {*scope.renamed, *scope.copies})
        copies = {name: self.run.name("captured") for name in captured}
        names = {name: self.run.name(name) for name in node.names}
        inner = replace(scope.binding(names).quiet(), copies={**scope.copies, **copies})
        parameters = ", ".join(map("{} {}".format, node.types, names.values()))
        body = f"{SPEC}.inClause({number}); return {self.value(node.body, inner)};"
        java = f"{mark(node.start)}({parameters}) -> {{ {body} }}"
        copying = (f"var {copy} = {self._local(name)};" for name, copy in copies.items())
        return self._block(" ".join(copying), java) if copies else java

    def _case_value(self, node: syntax.CaseValue, scope: Scope) -> str:
        if not scope.old and isinstance(self.clause, syntax.Ensures | syntax.Signals):
            return self._old(syntax.Old(node, start=node.start, end=node.end), scope)
        variable, name = node.definition(), self.run.name("value")
        own = {each: scope.renamed[each] for each in node.forall_names}
        java = self._block(self.declaration(variable, name, replace(scope, renamed=own)), name)
        return java if variable.type == "var" else f"(({java_type(variable.type)}) {java})"

    def _operation(self, node: Expression, scope: Scope) -> str:
        match node:
            case syntax.Unary("-", syntax.Literal(text)) if text[0] != "0":
                return f"(-{text})"  # The only place for the literal 2147483648.
            case syntax.Unary("-", operand):
                return self.arithmetic(
                    f"({mark(node.start)}-{self._unfoldable(operand, scope)})", scope
                )
            case syntax.Unary(operator, operand):
                return f"({mark(node.start)}{operator}{self.value(operand, scope)})"
            case syntax.Binary():
                return self._binary(node, scope)
            case syntax.Junction(operator, operands):
                return f"({f' {operator} '.join(self.value(part, scope) for part in operands)})"
            case syntax.Conditional(condition, then, otherwise):
                parts = (self.value(part, scope) for part in (condition, then, otherwise))
                return "({} ? {} : {})".format(*parts)
            case syntax.Cast(target, operand):
                cast = f"(({mark(node.start)}{java_type(target)}) {self.value(operand, scope)})"
                return (
                    f"{SPEC}.{_WRAPPING_CASTS[target]}{cast}" if target in _WRAPPING_CASTS else cast
                )
            case syntax.InstanceOf(operand, target, None) if target in _ELEMENT_TESTS:
                return f"{ITEMS}.{_ELEMENT_TESTS[target]}({self.reference(operand, scope)})"
            case syntax.InstanceOf(operand, target, binding):
                variable = scope.renamed.get(binding, binding) if binding else ""
                test = f"{mark(operand.end)} instanceof {java_type(target)} {variable}"
                return f"({self.value(operand, scope)} {test})"
            case syntax.Switch(selector, labels, results):
                head = f"switch ({self.value(selector, scope)})"
                arms = zip(labels, (self.value(result, scope) for result in results), strict=True)
                return f"({head} {{ {' '.join(f'{label} {java};' for label, java in arms)} }})"
        message = f"`{self.source.excerpt(node)}` can only be a whole location of `assignable`"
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
                return f"({left} ? {self._after(node.left, _truth(right), scope)} : true)"
            case "<==":
                return f"({left} ? true : !{_truth(right)})"
            case "<==>":
                return f"({_truth(left)} == {_truth(right)})"
            case "<=!=>":
                return f"({_truth(left)} != {_truth(right)})"
            case "<:" | "<:=":
                return f"{VALUES}.isSubtype({left}, {right})"
        java = f"({left} {mark(self._operator_start(node))}{node.operator} {right})"
        return self.arithmetic(java, scope) if node.operator in _OVERFLOWING else java

    def _after(self, antecedent: Expression, consequent: str, scope: Scope) -> str:
        # A saved `\old` is known by its Java, so the same one must not get a new index each time.
        if scope.old:
            return consequent
        return self.show(self.source.excerpt(antecedent), consequent, VacuityKind.ANTECEDENT)

    def _operator_start(self, node: syntax.Binary) -> int:
        found = self.source.text.find(node.operator, node.left.end, node.right.start)
        return found if found >= 0 else node.start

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
            return (
                f"({outer}{mark(node.start)}new {node.type}({self._values(node.arguments, scope)}))"
            )
        if isinstance(node, syntax.NewArray):
            lengths = "".join(f"[{self.value(length, scope)}]" for length in node.lengths)
            return f"(new {node.type}{lengths}{'[]' * node.empty_dimensions})"
        # Not shown, since only a constant may narrow to the element type.
        elements = f"{{{self._values(node.elements, scope.quiet())}}}"
        return f"(new {node.type} {elements})" if node.type else elements

    def _old(self, node: syntax.Old, scope: Scope) -> str:
        if node.label == "Here" and not scope.old:
            return self.plain(node.operand, scope)
        moment = self.moment(node.label, "\\old", node)
        if scope.old and scope.old.distance != moment.distance:
            raise JmlError("an `\\old` inside another cannot look at a different state", node.start)
        if scope.old or isinstance(node.operand, syntax.Literal):
            return self.plain(node.operand, scope)
        later_locals = (self.setting.variables | self.setting.ghosts.keys()) - moment.variables
        absent = {*scope.renamed, *later_locals, *self._patterns - pattern_names(node)}
        is_late = bool(free_names(node) & absent)
        java = self.plain(node.operand, replace(scope, old=moment, reads_snapshot=is_late))
        if is_late:
            return f"{SPEC}.endOld({SPEC}.beginOld({moment.distance}), {java})"
        return self._saved_at(
            moment,
            java,
            scope,
            node.operand.definition() if isinstance(node.operand, syntax.CaseValue) else None,
        )

    def _saved_at(self, moment: Moment, java: str, scope: Scope, identity: object = None) -> str:
        at_moment = java
        for name, copy in scope.copies.items():
            at_moment = at_moment.replace(copy, self._local(name))
        key = moment.distance, identity or MARK.sub("", at_moment)
        if key not in self._saved:
            self._saved[key] = moment.save(self.clause, at_moment)
        return f"{SPEC}.saved({self._saved[key]}, {SPEC}.skip(), {java})"


def _is_string(node: Expression) -> bool:
    return isinstance(node, syntax.Literal) and node.text.startswith('"')


def _truth(java: str) -> str:
    return f"({java} ? true : false)"
