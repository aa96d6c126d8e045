"""Weaves one file: gives each class and method its entry in `Specs`, and each clause its Java."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.translator.jml import vocabulary
from jmlcheck.translator.jml.cases import Member, SortedItems, misplaced
from jmlcheck.translator.jml.java_types import PRIMITIVES
from jmlcheck.translator.jml.syntax import JmlError, Modifier
from jmlcheck.translator.specs import CLASS_MARKER, Clause, CodeMath, MethodSpec, Variable
from jmlcheck.translator.weave.bodies import BodyWeaver
from jmlcheck.translator.weave.builtin_types import types_in_models
from jmlcheck.translator.weave.clauses import ClauseWeaver, reporting
from jmlcheck.translator.weave.declarations import (
    ClassDeclaration,
    DeclaredName,
    Head,
    MethodDeclaration,
    ParameterDeclaration,
)
from jmlcheck.translator.weave.guards import guarded_by, holds
from jmlcheck.translator.weave.members import MemberWeaver
from jmlcheck.translator.weave.model_methods import MODEL, weave_model_method
from jmlcheck.translator.weave.placement import Placement
from jmlcheck.translator.weave.setting import MATHEMATICAL, MethodHost, Run, Setting, Signature
from jmlcheck.translator.weave.source import JavaSource
from jmlcheck.translator.weave.woven import Insertion, WovenFile


@dataclass
class _ClassState:
    """What a class's JML says of its members."""

    declaration: ClassDeclaration
    nullable_by_default: bool
    math: str
    is_model: bool
    pure: Place | None = None
    atomic: Place | None = None
    is_single_threaded: bool = False
    components: tuple[Variable, ...] = ()
    members: list[Member] = field(default_factory=list)


def weave_file(run: Run, source: JavaSource, classes: list[ClassDeclaration]) -> WovenFile:
    """Errors are added to those of the source."""
    run.begin(source.path)
    return _FileWeaver(run, source).weave(classes)


class _FileWeaver:
    def __init__(self, run: Run, source: JavaSource) -> None:
        self._run = run
        self._source = source
        self._placement = Placement(source, run.specs.listed)
        # A marker must not make every reference in the file non-null.
        words = set(re.findall(r"\w+", " ".join(each.text for each in source.annotations)))
        self._has_contracts = source.has_jml and not (words and words <= vocabulary.MARKERS)
        self._insertions: list[Insertion] = []
        self._states: dict[ClassDeclaration, _ClassState] = {}

    def weave(self, classes: list[ClassDeclaration]) -> WovenFile:
        # All heads come first, since the invariants of a class may stand before a nested class.
        for declaration in classes:
            self._states[declaration] = self._read_head(declaration)
        heads, self._insertions = self._insertions, []
        for declaration in classes:
            if declaration.kind != "@interface":  # It can have no private methods.
                self._weave_class(self._states[declaration])
        self._placement.refuse_unclaimed()
        return WovenFile(self._source, [*self._insertions, *heads, *types_in_models(self._source)])

    def _read_head(self, declaration: ClassDeclaration) -> _ClassState:
        outer = self._states[declaration.enclosing] if declaration.enclosing else None
        nullable = self._run.nullable_by_default or not self._has_contracts
        state = _ClassState(declaration, nullable, MATHEMATICAL, is_model=False)
        if outer:
            state = _ClassState(declaration, outer.nullable_by_default, outer.math, outer.is_model)
        if declaration.head is None:
            return state
        items = self._claim("class", declaration.head, outer)
        state.nullable_by_default = _default_nullness(items, state.nullable_by_default)
        state.math = _math(items, state.math)
        state.is_model |= _find(items, {"model"}) is not None
        state.is_single_threaded = _find(items, {vocabulary.SINGLE_THREADED}) is not None
        state.pure, state.atomic = (
            self._place(items, vocabulary.PURITY),
            self._place(items, {"atomic"}),
        )
        state.components = tuple(
            self._parameter("record component", part, state.nullable_by_default)
            for part in declaration.components
        )
        self._note_code_math(items, declaration.head.start, declaration.body.stop)
        if state.is_model:
            self._insertions.append(Insertion(declaration.head.start, f"@{MODEL} "))
        return state

    def _weave_class(self, state: _ClassState) -> None:
        declaration = state.declaration
        # The semicolon ends an enum's constants. Only an implicit class can end in a comment.
        at_end_of_file = declaration.body.stop == len(self._source.text)
        opening = "\n" if at_end_of_file else "; "
        index = next(self._run.numbers)
        marker = f"{opening}private static void {CLASS_MARKER}{index}() {{}} "
        self._insertions.append(Insertion(declaration.body.stop, marker))
        self._add_pure_constructor(state)
        for gap in declaration.gaps[:1]:
            if self._placement.claim_first_word(vocabulary.SINGLE_THREADED, gap):
                state.is_single_threaded = True
        setting = Setting(declaration.type_bounds, state.math)
        members = MemberWeaver(self._run, self._source, self._placement, declaration, setting)
        for component in state.components:
            members.add_field(component, declaration.body.start, is_static=False)
        for member in declaration.fields:
            items = self._claim("field", member.head, state)
            non_null = self._is_non_null(member.head, items, state.nullable_by_default)
            is_static = "static" in member.head.java_modifiers or declaration.kind == "interface"
            if _find(items, {vocabulary.BENIGN_RACE}):
                self._insertions.append(Insertion(member.head.start, "@jmlcheck.spec.BenignRace "))
            for name in member.names:
                members.add_field(
                    self._variable(name, non_null), member.head.start, is_static=is_static
                )
                members.guard(name, member.head, _find(items, {"monitored"}), is_static=is_static)
        for method in declaration.methods:
            self._weave_method(method, state)
        for code in declaration.other_code:
            self._insertions += self._body_weaver(setting).weave(code)
        for gap in declaration.gaps:
            state.members += self._placement.claim_between_members(gap).members
        spec = members.weave(state.members, state.nullable_by_default)
        self._run.specs.classes[index] = replace(spec, is_single_threaded=state.is_single_threaded)
        self._insertions = [*members.initialisers, *self._insertions, *members.insertions]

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

    def _weave_method(self, method: MethodDeclaration, state: _ClassState) -> None:
        is_constructor = method.result_type is None
        kind = "constructor" if is_constructor else "method"
        items = self._claim(kind, method.head, state, method.before_body)
        default = _default_nullness(items, state.nullable_by_default)
        if method.parameters is None:
            declared, parameters = state.declaration.components, state.components
        else:
            declared = method.parameters
            parameters = tuple(self._parameter("parameter", part, default) for part in declared)
        signature = Signature(
            static="static" in method.head.java_modifiers,
            type_parameters=method.type_parameters,
            parameters=tuple(f"{part.type} {part.name.text}" for part in declared),
            result_type=None if method.result_type == "void" else method.result_type,
        )
        setting = Setting(method.type_bounds, _math(items, state.math))
        end = state.declaration.body.stop
        host = MethodHost(self._run, self._source, signature, end, self._insertions)
        clauses = ClauseWeaver(self._run, self._source, setting, host)
        cases = clauses.cases(items.specification)
        entry = ClauseWeaver(self._run, self._source, setting, host)
        body = self._body_weaver(setting)
        self._insertions += body.weave(method.body, [part.name.text for part in declared], entry)
        self._note_code_math(items, method.head.start, method.body.end_byte)
        is_model = state.is_model or _find(items, {"model"}) is not None
        relations = tuple(clauses.relations(items.specification, is_model=is_model))
        if is_model:
            self._weave_model(method, state, items, clauses)
            return
        non_null = self._is_non_null(method.head, items, default)
        is_of_class = not (signature.static or is_constructor)
        spec = MethodSpec(
            place=self._source.place(method.name.offset),
            parameters=parameters,
            non_null_result=non_null and signature.result_type not in (None, *PRIMITIVES),
            cases=cases,
            pure=self._place(items, vocabulary.PURITY)
            or (None if signature.static else state.pure),
            helper=_find(items, {"helper"}) is not None,
            atomic=self._place(items, {"atomic"}) or (state.atomic if is_of_class else None),
            locks=tuple(self._locks_of_caller(method.head, clauses)),
            body_olds=sum(map(tuple, entry.olds.values()), ()) if body.looks_back else None,
            relations=relations,
        )
        if self._has_contracts or spec.locks:
            self._insertions.append(Insertion(method.head.start, self._specified(spec)))

    def _weave_model(
        self,
        method: MethodDeclaration,
        state: _ClassState,
        items: SortedItems,
        clauses: ClauseWeaver,
    ) -> None:
        if method.result_type is None and not state.is_model:
            message = "a model constructor is supported only in a model class"
            self._source.report(JmlError(message, method.name.offset))
        if items.specification and method.body.type != ";":
            message = (
                f"the contract of the model method {method.name.text} is not checked, "
                "since only clauses can call it"
            )
            self._run.list_once(
                Diagnostic(message, self._source.place(items.specification[0].start))
            )
        with reporting(self._source):
            self._insertions += weave_model_method(
                self._source, method, state.declaration, items.specification, clauses
            )

    def _locks_of_caller(self, head: Head, clauses: ClauseWeaver) -> Iterable[Clause]:
        for guard in guarded_by(self._source, head, itself=None):
            is_own = guard.lock == "this" or guard.lock.endswith(".class")
            if not (is_own and "synchronized" in head.java_modifiers):
                yield holds(clauses, guard, is_write=False)

    def _body_weaver(self, setting: Setting) -> BodyWeaver:
        return BodyWeaver(self._run, self._source, self._placement, setting)

    def _note_code_math(self, items: SortedItems, start: int, end: int) -> None:
        if modifier := _find(items, vocabulary.CODE_MATH):
            first, last = self._source.place(start), self._source.place(end)
            place = self._source.place(modifier.start)
            math = CodeMath(place, range(first.line, last.line + 1), "safe" in modifier.word)
            self._run.specs.code_math.setdefault(last.file, []).append(math)

    def _specified(self, spec: MethodSpec) -> str:
        index = next(self._run.numbers)
        self._run.specs.methods[index] = spec
        return f"@jmlcheck.spec.Specified({index}) "

    def _claim(self, kind: str, head: Head, owner: _ClassState | None, *more: range) -> SortedItems:
        """The JML of a declaration. Members that stand before it go to its class."""
        items = self._placement.claim(kind, *head.zones, *more)
        gaps = owner.declaration.gaps if owner and owner.declaration.kind != "@interface" else []
        for member in items.members:
            before = bisect_right(gaps, member.item.start, key=lambda gap: gap.start)
            if owner and before and member.item.start in gaps[before - 1]:
                owner.members.append(member)
            else:
                where = "here: it belongs between the members of a class"
                self._source.report(misplaced(member.item, where))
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

    def _place(self, items: SortedItems, words: Collection[str]) -> Place | None:
        modifier = _find(items, words)
        return self._source.place(modifier.start) if modifier else None


def _find(items: SortedItems, words: Collection[str]) -> Modifier | None:
    return next((modifier for modifier in items.modifiers if modifier.word in words), None)


def _default_nullness(items: SortedItems, inherited: bool) -> bool:
    stated = _find(items, vocabulary.DEFAULT_NULLNESS)
    return stated.word == "nullable_by_default" if stated else inherited


def _math(items: SortedItems, inherited: str) -> str:
    stated = _find(items, vocabulary.SPEC_MATH)
    return stated.word.replace("spec_", "\\") if stated else inherited
