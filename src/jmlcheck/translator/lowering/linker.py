"""Joins the user's classes, the models and the JDK into one BIR program, made as it is needed."""

from collections.abc import Sequence
from functools import cached_property, partial

from msgspec import Struct

from jmlcheck.base.diagnostics import Place
from jmlcheck.base.options import Options
from jmlcheck.bir.builder import Builder
from jmlcheck.bir.checker import check_body
from jmlcheck.bir.code import Body, Function, HostFunction, Program, Selector
from jmlcheck.bir.ops import Op
from jmlcheck.bir.properties import Properties
from jmlcheck.bir.types import Kind, Type
from jmlcheck.translator.classes.bytecode import CallSite
from jmlcheck.translator.classes.classfile import MODEL, SYNCHRONIZED, ClassFile, Method
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import kind_of
from jmlcheck.translator.classes.errors import UnsupportedError, reading
from jmlcheck.translator.classes.fragments import Fragment, Local
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.classes.object_layout import INTERRUPT_FLAG, Layout
from jmlcheck.translator.contracts.methods import Caller
from jmlcheck.translator.contracts.resolver import Contracts
from jmlcheck.translator.javac.jvm_math import JvmMath
from jmlcheck.translator.lowering import intrinsics
from jmlcheck.translator.lowering.clauses import ClauseLowering, FragmentLowering, place_of
from jmlcheck.translator.lowering.host import Host
from jmlcheck.translator.lowering.initialisers import Initialisers
from jmlcheck.translator.lowering.lowering import Lowering, why_no_code
from jmlcheck.translator.lowering.missing import Handlers
from jmlcheck.translator.lowering.mutation import Mutation
from jmlcheck.translator.lowering.signals import Signals
from jmlcheck.translator.lowering.translations import Translations
from jmlcheck.translator.specs import Specs
from jmlcheck.translator.synthetic import callsites, stubs
from jmlcheck.translator.synthetic.members import Members
from jmlcheck.translator.synthetic.mocks import Mocks
from jmlcheck.translator.synthetic.resources import Resources

_UNCHANGED = Mutation()
_THREAD = "java/lang/Thread"
_FAULT = Member("jmlcheck/vm/Faults", "raise", "(IJJLjava/lang/Object;Ljava/lang/Object;)V")


class _World(Struct, frozen=True):
    """What the host functions may ask."""

    arguments: tuple[str, ...]
    fixed_environment: bool
    eager_timeouts: bool
    classes: Classes
    jdk: str | None

    def uses_monitors(self) -> bool:
        return any(
            method.access & SYNCHRONIZED
            or (method.code and any(each.name == "lock" for each in method.code.insns))
            for cls in self.classes.of_user
            for method in cls.methods.values()
        )

    def is_assignable(self, source: str, target: str) -> bool:
        return self.classes.is_assignable(source, target)

    def class_file(self, name: str) -> ClassFile:
        return self.classes[name]


class Linker:
    """The maker of one BIR program, which lowers each method when its body is first needed."""

    def __init__(
        self, classes: Classes, specs: Specs, options: Options, translations: Translations
    ) -> None:
        self.classes = classes
        self.options = options
        stubs.install(classes, options.stubs)
        self._translations = translations
        self.made_for: dict[object, Member] = {}
        """What each function, selector and host function was made for."""
        self.initialisers = Initialisers(self)
        self.layout = Layout(
            self.classes, lambda cls: bool(self.initialisers.function(cls)), options.benign_races
        )
        self.contracts = Contracts(
            specs, self.classes, self.layout, self.function, self._lower_fragment, options.coverage
        )
        self._host = Host(
            _World(
                options.arguments,
                options.fixed_environment,
                options.eager_timeouts,
                self.classes,
                options.jdk,
            )
        )
        self._members = Members(self.classes, self.layout, lambda e: e in self.contracts.guards)
        self._mocks = Mocks(self.classes, self.layout, self._members)
        self.jvm_math = JvmMath(options.jdk)
        self._catalog: object = None
        self._signals: Signals | None = None
        self._harness: Function | None = None
        self._functions: dict[tuple[Method, ClassFile, Caller], Function] = {}
        self._selectors: dict[tuple[Method, bool, Caller], Selector] = {}
        self._call_sites: dict[tuple[Method, int], Method] = {}
        self._host_functions: dict[Member, HostFunction] = {}
        self._mutations: dict[Method, Mutation] = {}

    @property
    def signals(self) -> Signals | None:
        """The signals that the program's temporal properties name."""
        return self._signals

    @property
    def harness(self) -> Function | None:
        """The function that calls the program's `main`."""
        return self._harness

    def of_libraries(self) -> "Linker":
        """A new one, for another program, which sees no sources."""
        other = Linker(self.classes.of_libraries(), Specs(), self.options, self._translations)
        other.jvm_math = self.jvm_math  # It is closed with this one's.
        return other

    def mutation_of(self, method: Method) -> Mutation:
        return self._mutations.get(method, _UNCHANGED)

    def mutate(self, method: Method, mutation: Mutation | None) -> list[Function]:
        """Gives the functions whose bodies are now others."""
        self._mutations[method] = mutation or _UNCHANGED
        changed = [function for key, function in self._functions.items() if key[0] is method]
        for function in changed:
            function.forget_body()
        return changed

    def program(
        self, main: Method, *, properties: Properties | None = None, catalog: object = None
    ) -> Program:
        """A linker serves one harness at a time. With `properties`, it must be a new one.

        `catalog` implements the native methods of a generated harness's `Catalog`.
        """
        self._catalog = catalog
        self._signals = Signals(self, properties.signals) if properties else None
        # The one function that names the harness.
        self.function(self.classes.method(Member(_THREAD, "runMain", "()V"))).forget_body()
        self._harness = Function("<harness>", partial(self._call_static, main))
        return Program(
            main=Function("<main thread>", partial(self._thread_code, "runMain")),
            thread=Function("<thread>", partial(self._thread_code, "runThread")),
            fault=self.function(self.classes.method(_FAULT)),
            thread_type=self.layout.record(_THREAD),
            interrupt_flag=self.layout.field(self.classes.field(INTERRUPT_FLAG)),
            mirror=lambda type_: self.layout.mirror(self.layout.descriptor(type_)),
            properties=properties,
        )

    def function(
        self,
        method: Method,
        seen_from: ClassFile | None = None,
        *,
        from_user: bool = False,
        caller: Caller = Caller.CODE,
    ) -> Function:
        """A subclass can put an inherited method under a contract, which gives it its own copy."""
        if seen_from is None or not self.contracts.adds_to(seen_from, method, from_user=from_user):
            seen_from = method.owner
        key = method, seen_from, caller if seen_from.source else Caller.CODE
        if key not in self._functions:
            name = f"{method} bridge" if method.is_bridge else str(method)
            name += "" if seen_from is method.owner else f" in {seen_from}"
            self._functions[key] = Function(
                method.name if method.name in self.contracts.specs.places else name,
                partial(self._define, *key),
                is_library=not seen_from.source,
            )
            self.made_for[self._functions[key]] = method.member
        return self._functions[key]

    def selector(
        self, resolved: Method, *, from_user: bool, caller: Caller = Caller.CODE
    ) -> Selector:
        def select(type_: Type) -> Function:
            cls = self.layout.class_of(type_)
            method = self.classes.select(cls, resolved)
            if caller is Caller.CLIENT:  # The precondition that it assumes is behind any bridge.
                method = self.contracts.behind_bridge(method) or method
            return self.function(method, cls, from_user=from_user, caller=caller)

        key = resolved, from_user, caller
        if key not in self._selectors:
            self._selectors[key] = Selector(str(resolved), select)
            self.made_for[self._selectors[key]] = resolved.member
        return self._selectors[key]

    def call_site(self, caller: Method, index: int, site: CallSite, place: Place | None) -> Method:
        if (caller, index) not in self._call_sites:
            self._call_sites[caller, index] = callsites.link(
                self.classes, caller.owner, site, place
            )
        return self._call_sites[caller, index]

    def host_function(self, member: Member) -> HostFunction:
        if member not in self._host_functions:
            hosts = {
                intrinsics.MEMBERS: self._members,
                intrinsics.HANDLERS: Handlers(self.classes),
                intrinsics.MOCKS: self._mocks,
                intrinsics.RESOURCES: Resources(self.classes),
                intrinsics.JVM_MATH: self.jvm_math,
                intrinsics.CATALOG: self._catalog,
            }
            host = hosts.get(member.owner, self._host)
            self._host_functions[member] = intrinsics.host_function(host, self.layout, member)
            self.made_for[self._host_functions[member]] = member
        return self._host_functions[member]

    @cached_property
    def enum_values(self) -> Selector:
        """On the mirror of an enum, calls its `values()`."""

        def select(type_: Type) -> Function:
            cls = self.layout.class_of(type_)
            values = cls.methods["values", f"()[L{cls.name};"]
            return Function(f"{cls}.<values>", partial(self._call_static, values))

        return Selector("values", select)

    def _lower_fragment(
        self, fragment: Fragment, function: Function, locals_: Sequence[Local]
    ) -> Body:
        return FragmentLowering(self, fragment, function).lower_with(locals_)

    def _define(self, method: Method, seen_from: ClassFile, caller: Caller) -> Body:
        place = place_of(method, self.contracts.specs)
        if place or (MODEL in method.annotations and (method.owner.source or method.owner.is_jdk)):
            return ClauseLowering(self, method, place).lower()
        if method.read_code is None:
            return self._refusal(method, why_no_code(method))
        if seen_from.is_jdk and seen_from not in self.classes.made and not method.is_stub:
            if stored := self._translations.find(method, self, self.initialisers):
                return stored
            body = Lowering(self, method, seen_from).lower()
            self._translations.add(method, body, self, self.made_for)
            return body
        if method.owner.origin is None:
            return Lowering(self, method, seen_from, caller).lower()
        try:
            with reading(method.owner.origin):
                body = Lowering(self, method, seen_from, caller).lower()
                check_body(body)
                return body
        except UnsupportedError as error:
            return self._refusal(method, str(error))

    def _refusal(self, method: Method, message: str) -> Body:
        out = Builder()
        for descriptor in method.parameter_types:
            out.parameter(kind_of(descriptor), "")
        out.emit(Op.REFUSE, out.constant(Kind.REF, self.layout.string(message)))
        return out.finish()

    def _thread_code(self, name: str) -> Body:
        out = Builder()
        out.parameter(Kind.REF, "thread")
        run = self.function(self.classes.method(Member(_THREAD, name, "()V")))
        out.emit(Op.CALL, out.compute(Kind.REF, Op.CURRENT_THREAD), operand=run)
        out.emit(Op.END_THREAD)
        return out.finish()

    def _call_static(self, method: Method) -> Body:
        """Takes one reference, and passes it on if the method has a parameter."""
        out = Builder()
        arguments = [out.parameter(Kind.REF, "")][: len(method.parameter_types)]
        results = [] if method.result_type == "V" else [out.register(Kind.REF)]
        self.initialisers.emit(out, method.owner)
        out.emit(Op.CALL, *arguments, operand=self.function(method), dst=next(iter(results), None))
        out.emit(Op.LEAVE_FUNCTION, *results)
        return out.finish()
