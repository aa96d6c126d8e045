"""Finds the contracts that bind each method, through overriding."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.bir.builder import Builder
from jmlcheck.bir.code import Body, Contract, Function
from jmlcheck.bir.ops import Op
from jmlcheck.translator.classes.classfile import ENUM, MODEL, SYNTHETIC, ClassFile, Method
from jmlcheck.translator.classes.fragments import Fragment, Local
from jmlcheck.translator.classes.hierarchy import Classes, can_override
from jmlcheck.translator.classes.object_layout import Layout
from jmlcheck.translator.classes.purity import is_library_query
from jmlcheck.translator.contracts.bodies import Bodies
from jmlcheck.translator.contracts.guards import Guards
from jmlcheck.translator.contracts.invariants import Invariants
from jmlcheck.translator.contracts.methods import (
    Caller,
    Checks,
    MethodChecks,
    Toolkit,
    answers_for_invariants,
)
from jmlcheck.translator.contracts.neighbours import Neighbours
from jmlcheck.translator.contracts.relations import resolved
from jmlcheck.translator.contracts.spec_fields import SpecFields
from jmlcheck.translator.contracts.switches import Switches
from jmlcheck.translator.specs import CLASS_MARKER, SYNTHETIC_PREFIX, MethodSpec, Specs


class Contracts:
    """The contracts of one linked program, by the methods and classes that they bind."""

    def __init__(
        self,
        specs: Specs,
        classes: Classes,
        layout: Layout,
        function: Callable[[Method], Function],
        lower_fragment: Callable[[Fragment, Function, Sequence[Local]], Body],
        has_probes: bool,
    ) -> None:
        self.specs = specs
        self._classes = classes
        self._function = function
        methods = [method for cls in classes.of_user for method in cls.methods.values()]
        self._clause_methods = {each.name: each for each in methods if each.name in specs.places}
        self._model_methods = [each for each in methods if MODEL in each.annotations]
        self.class_specs = class_specs = {
            each.owner: specs.classes[int(each.name.removeprefix(CLASS_MARKER))]
            for each in methods
            if each.name.startswith(CLASS_MARKER)
        }
        clause = self.clause_function
        self.fields = SpecFields(class_specs, classes, layout, self._clause_methods, clause)
        self.guards = Guards(specs, class_specs, layout, self.fields, clause)
        self.invariants = Invariants(class_specs, classes, layout, self.fields, clause)
        self.neighbours = Neighbours(classes, layout, self.invariants)
        self.switches = Switches()
        self.bodies = Bodies(specs, classes, layout, lower_fragment, has_probes)
        self.sketched: set[Method] = set()
        """The methods whose calls a search can be asked to note, with what they can reach."""
        self.on_trial: dict[Place, bool] = {}
        """The lines of `ensures` clauses that only reach `refuted` if false, or are left out."""
        self._kit = Toolkit(
            layout,
            self.invariants,
            self.neighbours,
            clause,
            has_probes,
            self.sketched,
            self.on_trial,
        )
        self.served: ClassFile | None = None
        """The class that a generated harness is the client of."""
        self._all_atomic = False
        self.stubs: set[ClassFile] = set()
        self.stubbed: set[str] = set()
        """The names of the stubs' methods that have a contract."""

    def serve_client(self, cls: ClassFile, *, all_atomic: bool) -> None:
        self.served, self._all_atomic = cls, all_atomic

    def atomic_methods(self, called: Iterable[Method]) -> frozenset[str]:
        """The short names of the atomic ones among these and the served class's own."""
        assert self.served
        declared = (e for cls in self._classes.hierarchy(self.served) for e in cls.methods.values())
        own = (each for each in declared if self.own_spec(each))
        return frozenset(
            e.short_name for e in (*called, *own) if self.is_serial_only(e, self.served)
        )

    def is_serial_only(self, method: Method, seen_from: ClassFile) -> bool:
        """Whether it is an atomic method of the served class."""
        served, above = self.served, self._classes.hierarchy
        if (
            not served
            or method.is_constructor
            or not (seen_from in above(served) or served in above(seen_from))
        ):
            return False
        return self._all_atomic or any(
            spec.atomic for _, spec in self.specs_binding(method, seen_from)
        )

    def precondition(self, method: Method) -> tuple[Contract, list[int]] | None:
        """A check that gives whether it holds, and which of the arguments that takes."""
        specs = self.specs_binding(method, method.owner)
        if not any(spec.cases for _, spec in specs):
            return None
        return MethodChecks(
            self._kit, method, method.owner, self.own_spec(method), specs
        ).as_question()

    def clause_method(self, name: str) -> Method:
        return self._clause_methods[name]

    def behind_bridge(self, method: Method) -> Method | None:
        return next(self._bridge_targets(method), None)

    def errors(self) -> list[Diagnostic]:
        """An error in a clause counts even if its method is never called."""
        errors = [*self.fields.errors, *filter(None, map(self._capture_by, self._model_methods))]
        for function in (
            *map(self._function, self._clause_methods.values()),
            *self.bodies.functions(),
        ):
            try:
                _ = function.body
            except InputError as error:
                errors += error.diagnostics
        return list(dict.fromkeys(errors))

    def _capture_by(self, model: Method) -> Diagnostic | None:
        owner = model.owner
        if model.is_bridge or not owner.source or not model.code:
            return None
        java = (each for each in self._overridden(model, owner) if MODEL not in each.annotations)
        if MODEL in owner.annotations or not any(java):
            return None
        message = (
            f"the model method {model.name} overrides a Java method, which would change the program"
        )
        return Diagnostic(message, Place(owner.source, min(model.code.lines.values())))

    def clause_function(self, name: str) -> Function:
        return self._function(self._clause_methods[name])

    def checks_of(
        self, method: Method, seen_from: ClassFile, caller: Caller, *, is_locked: bool
    ) -> Checks:
        is_generated = method.access & SYNTHETIC or method.name.startswith((SYNTHETIC_PREFIX, "<c"))
        if not seen_from.source or is_generated or MODEL in method.annotations:
            return Checks()
        specs = self.specs_binding(method, seen_from)
        checks = MethodChecks(self._kit, method, seen_from, self.own_spec(method), specs)
        if seen_from in self.stubs:
            self.stubbed |= {specs[-1][0].short_name} if specs else set()
            return checks.of_stub(specs[-1][0].short_name) if specs else Checks()
        if self.served and not method.is_constructor:
            is_marked = self.is_serial_only(method, seen_from)
            checks.allow_atomic(None if is_marked else self.switches.of(method.short_name))
        return checks.build(caller, is_locked=is_locked)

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
        return len(self.specs_binding(method, cls)) > len(self.specs_binding(method, method.owner))

    def is_pure(self, method: Method) -> bool:
        cls = method.owner
        if MODEL in method.annotations or MODEL in cls.annotations:
            return True  # If it does write, that is caught as it runs.
        if cls.is_jdk:
            return method.is_constructor or is_library_query(method) or _reads_clock(method)
        for each in self._overridden(method, cls):
            spec = self.own_spec(each)
            if (spec and spec.pure) or is_library_query(each):
                return True
        # What javac writes by itself cannot be marked.
        if self.own_spec(method):
            return False
        is_of_enum = bool(cls.access & ENUM) and method.name in ("values", "valueOf")
        is_of_record = cls.super_name == "java/lang/Record" and method.name in (
            *cls.fields,
            "<init>",
        )
        is_default_constructor = method.is_constructor and self.invariants.is_specified(cls)
        # In a file with JML, only a processor's methods have no specification.
        is_generated = cls in self.class_specs or "Generated" in method.annotations
        is_getter = is_generated and _only_returns_field(method)
        return is_of_enum or is_of_record or is_default_constructor or is_getter

    def has_static_invariants(self, cls: ClassFile) -> bool:
        return bool(cls.source) and cls in self.invariants.declarers(cls, static=True)

    def emit_constructed(self, out: Builder, constructor: Method, made: int) -> None:
        """The outermost constructor has returned."""
        cls, spec = constructor.owner, self.own_spec(constructor)
        if not cls.source:
            return
        has_invariants = self.invariants.declarers(cls, static=False)
        if has_invariants or self.guards.declarers.intersection(self._classes.hierarchy(cls)):
            out.emit(Op.MARK, made)
        if has_invariants and not (spec and spec.helper):
            out.emit(Op.CHECK, made, operand=self.invariants.at_creation(cls, static=False))

    def emit_initialised(self, out: Builder, cls: ClassFile) -> None:
        if self.has_static_invariants(cls):
            out.emit(Op.CHECK, operand=self.invariants.at_creation(cls, static=True))

    def own_spec(self, method: Method) -> MethodSpec | None:
        index = method.annotations.get("Specified")
        return None if index is None or method.is_bridge else self.specs.methods[index]

    def specs_binding(self, method: Method, cls: ClassFile) -> list[tuple[Method, MethodSpec]]:
        return resolved(self._as_written(method, cls), lambda e: self._as_written(e, e.owner))

    def _as_written(self, method: Method, cls: ClassFile) -> list[tuple[Method, MethodSpec]]:
        return [
            (each, spec) for each in self._overridden(method, cls) if (spec := self.own_spec(each))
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


def _reads_clock(method: Method) -> bool:
    """In a check, a reading never moves the clock."""
    owner = method.owner.name
    if owner == "java/lang/System":
        return method.name in ("nanoTime", "currentTimeMillis")
    return owner.startswith("java/time/") and method.name in ("now", "millis", "instant")


def _only_returns_field(method: Method) -> bool:
    names = [each.name for each in method.code.insns] if method.code else []
    return names[:-1] in (["load", "get_field"], ["get_static"])
