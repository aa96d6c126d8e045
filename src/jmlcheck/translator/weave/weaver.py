"""Weaves one file: gives each class and method its entry in `Specs`, and each clause its method."""

from collections.abc import Collection
from dataclasses import dataclass, field

from jmlcheck.result import Place
from jmlcheck.translator.jml import vocabulary
from jmlcheck.translator.jml.cases import ClassInvariant, SortedItems, misplaced, plain_cases
from jmlcheck.translator.jml.java_types import PRIMITIVES
from jmlcheck.translator.jml.syntax import JmlError, Modifier
from jmlcheck.translator.specs import (
    CLASS_MARKER,
    ClassSpec,
    Clause,
    MethodSpec,
    SpecCase,
    Variable,
)
from jmlcheck.translator.weave.clauses import ClauseWeaver, Run, Signature
from jmlcheck.translator.weave.declarations import (
    ClassDeclaration,
    DeclaredName,
    Head,
    MethodDeclaration,
    ParameterDeclaration,
)
from jmlcheck.translator.weave.placement import Placement
from jmlcheck.translator.weave.source import JavaSource
from jmlcheck.translator.weave.woven import Insertion, WovenFile


@dataclass
class _ClassState:
    """What a class's JML says of its members."""

    declaration: ClassDeclaration
    nullable_by_default: bool
    pure: Place | None = None
    components: tuple[Variable, ...] = ()
    invariants: list[ClassInvariant] = field(default_factory=list)


def weave_file(run: Run, source: JavaSource, classes: list[ClassDeclaration]) -> WovenFile:
    """Errors are added to those of the source."""
    return _FileWeaver(run, source).weave(classes)


class _FileWeaver:
    def __init__(self, run: Run, source: JavaSource) -> None:
        self._run = run
        self._source = source
        self._placement = Placement(source)
        self._insertions: list[Insertion] = []
        self._states: dict[ClassDeclaration, _ClassState] = {}

    def weave(self, classes: list[ClassDeclaration]) -> WovenFile:
        # All heads come first, since the invariants of a class may stand before a nested class.
        for declaration in classes:
            self._states[declaration] = self._read_head(declaration)
        for declaration in classes:
            if declaration.kind != "@interface":  # It can have no private methods.
                self._weave_class(self._states[declaration])
        self._placement.refuse_unclaimed()
        return WovenFile(self._source, self._insertions)

    def _read_head(self, declaration: ClassDeclaration) -> _ClassState:
        outer = self._states[declaration.enclosing] if declaration.enclosing else None
        default = outer.nullable_by_default if outer else self._run.nullable_by_default
        if declaration.head is None:
            return _ClassState(declaration, default)
        items = self._claim("class", declaration.head, outer)
        default = _default_nullness(items, default)
        components = tuple(
            self._parameter("record component", part, default) for part in declaration.components
        )
        return _ClassState(declaration, default, self._purity(items), components)

    def _weave_class(self, state: _ClassState) -> None:
        declaration = state.declaration
        # The semicolon ends an enum's constants. Only an implicit class can end in a comment.
        at_end_of_file = declaration.body.stop == len(self._source.text)
        opening = "\n" if at_end_of_file else "; "
        index = len(self._run.specs.classes)
        marker = f"{opening}private static void {CLASS_MARKER}{index}() {{}} "
        self._insertions.append(Insertion(declaration.body.stop, marker))
        self._add_pure_constructor(state)
        fields = list(state.components)
        for member in declaration.fields:
            items = self._claim("field", member.head, state)
            non_null = self._is_non_null(member.head, items, state.nullable_by_default)
            fields += (self._variable(name, non_null) for name in member.names)
        for method in declaration.methods:
            self._weave_method(method, state)
        for gap in declaration.gaps:
            state.invariants += self._placement.claim_between_members(gap).invariants
        self._run.specs.classes.append(
            ClassSpec(
                invariants=self._weave_invariants(state, static=False),
                static_invariants=self._weave_invariants(state, static=True),
                fields=tuple(fields),
            )
        )

    def _add_pure_constructor(self, state: _ClassState) -> None:
        """Writes out the default constructor of a pure class, so that it can carry its purity."""
        declaration = state.declaration
        head, name = declaration.head, declaration.name
        if not (state.pure and head and name and declaration.kind == "class"):
            return
        if any(method.result_type is None for method in declaration.methods):
            return
        in_interface = declaration.enclosing and declaration.enclosing.kind.endswith("interface")
        access = "public" if in_interface else "".join(head.java_modifiers & vocabulary.VISIBILITY)
        spec = MethodSpec(self._source.place(name.offset), (), pure=state.pure)
        java = f"{self._specified(spec)}{access} {name.text}() {{}} "
        self._insertions.append(Insertion(declaration.body.start, java))

    def _weave_invariants(self, state: _ClassState, *, static: bool) -> tuple[Clause, ...]:
        signature = Signature(static, state.declaration.type_bounds)
        weaver = ClauseWeaver(self._run, self._source, signature, state.declaration.body.stop)
        clauses = []
        for invariant in sorted(state.invariants, key=lambda invariant: invariant.clause.start):
            if invariant.static == static:
                with self._placement.reporting():
                    clauses.append(weaver.invariant(invariant.clause))
        self._insertions += weaver.insertions
        return tuple(clauses)

    def _weave_method(self, method: MethodDeclaration, state: _ClassState) -> None:
        kind = "constructor" if method.result_type is None else "method"
        items = self._claim(kind, method.head, state, method.before_body)
        default = _default_nullness(items, state.nullable_by_default)
        if method.parameters is None:
            declared, parameters = state.declaration.components, state.components
        else:
            declared = method.parameters
            parameters = tuple(self._parameter("parameter", part, default) for part in declared)
        signature = Signature(
            static="static" in method.head.java_modifiers,
            type_bounds=method.type_bounds,
            type_parameters=method.type_parameters,
            parameters=tuple(f"{part.type} {part.name.text}" for part in declared),
            result_type=None if method.result_type == "void" else method.result_type,
        )
        non_null = self._is_non_null(method.head, items, default)
        spec = MethodSpec(
            place=self._source.place(method.name.offset),
            parameters=parameters,
            non_null_result=non_null and signature.result_type not in (None, *PRIMITIVES),
            cases=self._weave_cases(items, signature, state.declaration.body.stop),
            pure=self._purity(items) or (None if signature.static else state.pure),
            helper=_find(items, {"helper"}) is not None,
        )
        self._insertions.append(Insertion(method.head.start, self._specified(spec)))

    def _weave_cases(
        self, items: SortedItems, signature: Signature, offset: int
    ) -> tuple[SpecCase, ...]:
        weaver = ClauseWeaver(self._run, self._source, signature, offset)
        cases: tuple[SpecCase, ...] = ()
        with self._placement.reporting():
            cases = tuple(map(weaver.case, plain_cases(items.specification)))
        self._insertions += weaver.insertions
        return cases

    def _specified(self, spec: MethodSpec) -> str:
        self._run.specs.methods.append(spec)
        return f"@jmlcheck.spec.Specified({len(self._run.specs.methods) - 1}) "

    def _claim(self, kind: str, head: Head, owner: _ClassState | None, *more: range) -> SortedItems:
        """The JML of a declaration. Invariants that stand before a member go to its class."""
        items = self._placement.claim(kind, *head.zones, *more)
        gaps = owner.declaration.gaps if owner and owner.declaration.kind != "@interface" else []
        for invariant in items.invariants:
            if owner and any(invariant.clause.start in gap for gap in gaps):
                owner.invariants.append(invariant)
            else:
                where = "here: it belongs between the members of a class"
                self._source.report(misplaced(invariant.clause, where))
        if _find(items, vocabulary.SPEC_VISIBILITY):
            self._insertions.append(Insertion(head.start, "@jmlcheck.spec.SpecVisible "))
        return items

    def _parameter(self, kind: str, parameter: ParameterDeclaration, default: bool) -> Variable:
        items = self._claim(kind, parameter.head, None)
        return self._variable(parameter.name, self._is_non_null(parameter.head, items, default))

    def _variable(self, name: DeclaredName, non_null: bool) -> Variable:
        return Variable(name.text, self._source.place(name.offset), non_null)

    def _is_non_null(self, head: Head, items: SortedItems, nullable_by_default: bool) -> bool:
        stated = _find(items, vocabulary.NULLNESS)
        if stated is None:
            return not (head.annotated_nullable or nullable_by_default)
        if stated.word == "non_null" and head.annotated_nullable:
            message = "`non_null` contradicts the Java annotation that allows null"
            self._source.report(JmlError(message, stated.start))
        return stated.word == "non_null"

    def _purity(self, items: SortedItems) -> Place | None:
        modifier = _find(items, vocabulary.PURITY)
        return self._source.place(modifier.start) if modifier else None


def _find(items: SortedItems, words: Collection[str]) -> Modifier | None:
    return next((modifier for modifier in items.modifiers if modifier.word in words), None)


def _default_nullness(items: SortedItems, inherited: bool) -> bool:
    stated = _find(items, vocabulary.DEFAULT_NULLNESS)
    return stated.word == "nullable_by_default" if stated else inherited
