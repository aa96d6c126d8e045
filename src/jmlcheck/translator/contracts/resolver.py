"""Finds the contracts that bind each method, through overriding."""

from collections.abc import Callable, Iterator

from jmlcheck.bir.builder import Builder
from jmlcheck.bir.code import Function
from jmlcheck.bir.ops import Op
from jmlcheck.result import Diagnostic, Place
from jmlcheck.translator.contracts.invariants import Invariants
from jmlcheck.translator.contracts.methods import (
    Checks,
    MethodChecks,
    Toolkit,
    answers_for_invariants,
)
from jmlcheck.translator.jvm.classes import Classes, can_override
from jmlcheck.translator.jvm.classfile import ENUM, SYNTHETIC, ClassFile, Method
from jmlcheck.translator.jvm.layout import Layout
from jmlcheck.translator.jvm.purity import is_library_query
from jmlcheck.translator.specs import SYNTHETIC_PREFIX, Behavior, MethodSpec, Specs


class Contracts:
    def __init__(
        self, specs: Specs, classes: Classes, layout: Layout, function: Callable[[Method], Function]
    ) -> None:
        self.specs = specs
        self._classes = classes
        self._function = function
        self._clause_methods = {
            method.name: method
            for cls in classes.of_user
            for method in cls.methods.values()
            if method.name.startswith(SYNTHETIC_PREFIX)
        }
        self.clauses: dict[str, Place] = {}
        """The place of the clause behind each woven method."""
        self.obligations: dict[Diagnostic, None] = {}
        """The text and place of all JML that a search can exercise."""
        self._index_clauses()
        self.invariants = Invariants(specs, classes, layout, self.clause_function)
        self._kit = Toolkit(layout, self.invariants, self.clause_function)

    def clause_function(self, name: str) -> Function:
        return self._function(self._clause_methods[name])

    def checks_of(self, method: Method, seen_from: ClassFile) -> Checks:
        is_generated = method.access & SYNTHETIC or method.name.startswith((SYNTHETIC_PREFIX, "<c"))
        if not seen_from.source or is_generated:
            return Checks()
        specs = self._specs_binding(method, seen_from)
        return MethodChecks(self._kit, method, seen_from, self._own_spec(method), specs).build()

    def adds_to(self, cls: ClassFile, method: Method, *, from_user: bool = False) -> bool:
        """Whether the class puts a method that it inherits under more contracts.

        The JDK's calls of its own methods are like calls of helpers: no invariant is due.
        """
        if cls is method.owner or not cls.source:
            return False
        is_guarded = from_user and not method.owner.source and answers_for_invariants(method)
        if is_guarded and self.invariants.declarers(cls, static=False):
            return True
        if method.is_bridge:
            return any(self.adds_to(cls, target) for target in self._bridge_targets(method))
        return len(self._specs_binding(method, cls)) > len(
            self._specs_binding(method, method.owner)
        )

    def is_pure(self, method: Method) -> bool:
        cls = method.owner
        if cls.is_jdk:
            return method.is_constructor or is_library_query(method)
        for each in self._overridden(method, cls):
            spec = self._own_spec(each)
            if (spec and spec.pure) or is_library_query(each):
                return True
        # What javac writes by itself cannot be marked.
        if self._own_spec(method):
            return False
        is_of_enum = bool(cls.access & ENUM) and method.name in ("values", "valueOf")
        is_of_record = cls.super_name == "java/lang/Record" and method.name in (
            *cls.fields,
            "<init>",
        )
        is_default_constructor = method.is_constructor and self.invariants.is_specified(cls)
        return is_of_enum or is_of_record or is_default_constructor

    def has_static_invariants(self, cls: ClassFile) -> bool:
        return bool(cls.source) and cls in self.invariants.declarers(cls, static=True)

    def emit_constructed(self, out: Builder, constructor: Method, made: int) -> None:
        """The outermost constructor has returned."""
        cls, spec = constructor.owner, self._own_spec(constructor)
        if cls.source and self.invariants.declarers(cls, static=False):
            out.emit(Op.MARK, made)
            if not (spec and spec.helper):
                out.emit(Op.CHECK, made, operand=self.invariants.at_creation(cls, static=False))

    def emit_initialised(self, out: Builder, cls: ClassFile) -> None:
        if self.has_static_invariants(cls):
            out.emit(Op.CHECK, operand=self.invariants.at_creation(cls, static=True))

    def _index_clauses(self) -> None:
        clauses = [
            c for cls in self.specs.classes for c in (*cls.invariants, *cls.static_invariants)
        ]
        for spec in self.specs.methods:
            if spec.pure:
                self.obligations[Diagnostic("pure", spec.pure)] = None
            for case in spec.cases:
                clauses += (*case.requires, *case.ensures, *case.signals)
                if case.behavior is not Behavior.ANY:
                    self.obligations[Diagnostic(case.behavior, case.place)] = None
                for frame in case.frames:
                    self.obligations[Diagnostic(frame.text, frame.place)] = None
                    self.clauses |= dict.fromkeys(frame.methods, frame.place)
                self.clauses |= {old.method: old.place for old in case.olds}
        for clause in clauses:
            self.clauses[clause.method] = clause.place
            self.obligations[Diagnostic(clause.text, clause.place)] = None

    def _own_spec(self, method: Method) -> MethodSpec | None:
        index = method.annotations.get("Specified")
        return None if index is None or method.is_bridge else self.specs.methods[index]

    def _specs_binding(self, method: Method, cls: ClassFile) -> list[tuple[Method, MethodSpec]]:
        return [
            (each, spec) for each in self._overridden(method, cls) if (spec := self._own_spec(each))
        ]

    def _overridden(self, method: Method, cls: ClassFile) -> list[Method]:
        """The methods that this one stands for in instances of the class, itself included."""
        if not method.is_virtual:
            return [method]
        namesakes = [
            each
            for above in self._classes.hierarchy(cls)
            for each in above.methods.values()
            if each.name == method.name and each.is_virtual
        ]
        # A bridge joins the signatures that generics and covariant results erase differently.
        descriptors = {method.descriptor}
        for bridge in reversed(namesakes):
            if any(target.descriptor in descriptors for target in self._bridge_targets(bridge)):
                descriptors.add(bridge.descriptor)
        found = [method]
        for each in reversed(namesakes):
            is_overridden = any(can_override(below.owner, each) for below in found)
            if each is not method and each.descriptor in descriptors and is_overridden:
                found.append(each)
        return found[::-1]

    def _bridge_targets(self, method: Method) -> Iterator[Method]:
        if method.is_bridge and method.code:
            calls = (args[1] for name, args in method.code.insns if name == "invoke")
            yield from (self._classes.method(call) for call in calls if call.name == method.name)
