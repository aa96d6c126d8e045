"""Chooses the arguments for each method of a class that a harness calls."""

from collections.abc import Iterator, Sequence

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.base.variants import Focus
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.bytecode import Insn, insn
from jmlcheck.translator.classes.classfile import ClassFile, Method
from jmlcheck.translator.classes.descriptors import (
    BOXES,
    descriptor_of,
    is_reference,
    signature,
)
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.synthetic.callsites import adapt
from jmlcheck.translator.synthetic.invokers import NULL, number
from jmlcheck.translator.targets.generated.code import (
    A_LINK,
    AN_OBJECT,
    SCENARIO,
    TARGET,
    Argument,
    DryRun,
    class_literal,
    static,
)
from jmlcheck.translator.targets.generated.constructions import constructions, recipes, singletons
from jmlcheck.translator.targets.generated.facts import (
    clause_methods,
    clause_texts,
    nullable_parameters,
    parameter_names,
)
from jmlcheck.translator.targets.generated.generics import Generics, JavaType
from jmlcheck.translator.targets.generated.instances import NoPoolError, is_of_builder
from jmlcheck.translator.targets.generated.operations import Operation, Parameter, Widen
from jmlcheck.translator.targets.generated.plain_values import Constants, constants_in
from jmlcheck.translator.targets.generated.pools import Pools
from jmlcheck.translator.targets.generated.selection import callable_methods
from jmlcheck.translator.targets.generated.settings import Settings, parameter_key, spelling
from jmlcheck.translator.targets.generated.usage import Usage

_NULL = Argument("null", [NULL])


class Calls:
    """The calls that a harness can make on one class. Raises InputError for a wrong setting."""

    def __init__(
        self,
        linker: Linker,
        cls: ClassFile,
        settings: Settings,
        most_calls: int,
        *,
        is_extended: bool = False,
        dry_run: DryRun | None = None,
    ) -> None:
        """A thread makes at most `most_calls`. With `is_extended`, stubs can do more."""
        self._contracts = linker.contracts
        self._classes = linker.classes
        self.cls = cls
        self._settings = settings
        self._most_calls = most_calls
        self.generics = Generics(linker.classes)
        self.usage = Usage(linker.classes)
        self.pools = Pools(linker, cls, settings, self.generics, is_extended=is_extended)
        self.errors: list[Diagnostic] = []
        self.uncallable: dict[Method, str] = {}
        """The methods behind the errors, each with the type that has no values."""
        self.sources: dict[Focus, set[Method]] = {focus: set() for focus in Focus}
        """The methods whose results are tried as arguments."""
        self.handle_sources: set[Method] = set()
        """Those whose results get calls of their own."""
        self.repetitions: Sequence[int] = ()
        """How often a call is repeated before the threads start."""
        self.has_second = False
        """Clients use a second instance."""
        known = list(callable_methods(linker, cls))
        options = settings.options
        skipped = settings.pick("skip-methods", options.skip_methods, known)
        chosen = settings.pick("methods", options.methods, known) or known
        self._methods = [each for each in dict.fromkeys(chosen) if each not in skipped]
        self.groups = [settings.pick("one-thread", group, known) for group in options.one_thread]
        self.needs_object = any(not each.is_static for each in self._methods)
        is_built = self.needs_object or not self._methods or options.new is not None
        self.recipes = recipes(linker, cls, self.pools, settings, dry_run) if is_built else []
        """If there are any, the object and its peers are built only by these."""
        built = self.pools.instances.adopt(cls, self.recipes)
        self.operations = self._operations(self._methods, has_target=True)
        self.leaves_out = len(self.operations) < len(known) or most_calls == 1
        """Clients can make calls that the harness cannot, as with a result for an argument."""
        self.makers: list[Operation] = []
        self.constructions = [Argument(cls.simple_name, [insn("initialise", cls), NULL])]
        """The ways to get the object that are no operations."""
        if is_built:
            self.constructions = built or constructions(cls, self.pools, settings)
            self.makers = [] if self.constructions else self._makers()
            if not (self.constructions or self.makers):
                self.constructions = singletons(cls)

    @property
    def is_stateless(self) -> bool:
        return all(each.is_stateless for each in self.operations)

    def widen(self, widened: Widen) -> None:
        self.makers = [widened(each) for each in self.makers]
        self.operations = [widened(each) for each in self.operations]

    def place_of(self, method: Method) -> Place | None:
        own = self._contracts.own_spec(method)
        if own or not (method.owner.source and method.code and method.code.lines):
            return own.place if own else None
        return Place(method.owner.source, min(method.code.lines.values()))

    def constants_of(self, method: Method) -> Constants:
        """Those of its contract, and of its class's."""
        cls = self._seen_from(method)
        named = {
            field.name: field.constant.value
            for each in self._classes.hierarchy(cls)
            for field in each.fields.values()
            if field.constant and not each.is_jdk
        }
        return constants_in(clause_texts(self._contracts, self._classes, method, cls), named)

    def result_type(self, method: Method) -> JavaType:
        """A client takes a token or a handle out of its `Optional`."""
        result = self.generics.types_of(method, JavaType(descriptor_of(self.cls.name)))[-1]
        inner = result.argument(0)
        is_wrapped = result.descriptor == "Ljava/util/Optional;" and inner.descriptor[0] == "L"
        return inner if is_wrapped and not inner.descriptor.startswith("Ljava/") else result

    def earlier_results(self, wanted: str, *checks: Insn) -> Iterator[Argument]:
        """`checks` get the result, and give it back."""
        boxed = descriptor_of(BOXES[wanted]) if wanted in BOXES else wanted
        lookup = static(SCENARIO, "earlier", f"({A_LINK}ILjava/lang/Class;){AN_OBJECT}")
        for index in range(self._most_calls - 1):
            code = [insn("load", Kind.REF, 0), number(index), class_literal(boxed), lookup]
            code += (*checks, *adapt(AN_OBJECT, wanted))
            yield Argument(f"result {index + 1}", code, earlier=index + 1)

    def _seen_from(self, method: Method) -> ClassFile:
        return self.cls if method.owner in self._classes.hierarchy(self.cls) else method.owner

    def _makers(self) -> list[Operation]:
        known = len(self.errors)
        found = self._operations(self.pools.instances.makers(self.cls), has_target=False)
        if self._settings.options.methods and found:
            del self.errors[known:]  # Who picks methods wants an object, however it is made.
        return found

    def _operations(self, methods: Sequence[Method], *, has_target: bool) -> list[Operation]:
        found = []
        for method in methods:
            way_out = (
                "or leave it out with `skip-methods`" if has_target else "or for the class itself"
            )
            try:
                parameters = list(self._parameters(method, has_target))
            except NoPoolError as missing:
                problem = (
                    f"there are no values for the {missing} that {method.short_name} takes; "
                    "name a static "
                    f"method that makes one in {self._settings.hint('factories')}, {way_out}"
                )
                self.errors.append(Diagnostic(problem, self.place_of(method)))
                self.uncallable[method] = str(missing)
                continue
            if empty := next((each for each in parameters if not each.pool), None):
                problem = (
                    f"{spelling(method)} has no value for `{empty.name}`; set "
                    f"{self._settings.hint('pools')}"
                )
                self.errors.append(Diagnostic(problem, self.place_of(method)))
                self.uncallable[method] = empty.name
                continue
            # An array that another call has returned may be the object's own.
            arrays = (each.pool for each in parameters if each.descriptor[0] == "[")
            takes_array = any(each.earlier for pool in arrays for each in pool)
            is_stateless = has_target and not takes_array and self._is_stateless(method)
            found.append(Operation(method, (), is_stateless=is_stateless).with_pools(parameters))
        return found

    def _is_stateless(self, method: Method) -> bool:
        """`atomic` counts as exercised only where calls can overlap."""
        specs = self._contracts.specs_binding(method, self.cls)
        if any(spec.atomic for _, spec in specs):
            return False
        return self.usage.is_stateless(method, clause_methods(self._contracts, method, self.cls))

    def _parameters(self, method: Method, has_target: bool) -> Iterator[Parameter]:
        own_type, seen_from = JavaType(descriptor_of(self.cls.name)), self._seen_from(method)
        *types, _ = self.generics.types_of(method, JavaType(descriptor_of(seen_from.name)))
        is_equals = (method.name, method.descriptor) == ("equals", f"({AN_OBJECT})Z")
        if is_equals and not self.cls.is_jdk:
            types = [own_type]
        has_object = has_target and any(not each.is_static for each in self._methods)
        constants, parameters = self.constants_of(method), []
        nullable = nullable_parameters(self._contracts, method, seen_from)
        erased = signature(method.descriptor)[0]
        for name, type_, descriptor, may_be_null in zip(
            parameter_names(method), types, erased, nullable, strict=True
        ):
            key = parameter_key(method, name)
            is_set = self._settings.values(type_.descriptor, key) is not None
            earlier = self._earlier(type_.descriptor) if has_target and not is_set else []
            try:
                made = self.pools.of(
                    type_, constants, key, has_target=has_object, stubs_classes=not earlier
                )
            except NoPoolError:
                if not earlier:
                    raise
                made = []
            null = [_NULL] if may_be_null and is_reference(descriptor) and not is_set else []
            is_open = not (is_set or self._settings.factories(type_.descriptor))
            parameters.append(
                Parameter(
                    name,
                    descriptor,
                    [*made, *null, *earlier],
                    bool(earlier and not made),
                    type_ if is_open else None,
                )
            )
        if not has_target and is_of_builder(method):
            builder = JavaType(descriptor_of(method.owner.name))
            yield Parameter("builder", builder.descriptor, self.pools.fresh(builder))
        elif not (method.is_static or method.is_constructor):
            # With another of its kind as an argument, the two also swap places.
            peers = [each.pool for each in parameters if each.pool and each.pool[0].text == "this"]
            this = Argument("this", [TARGET, insn("cast", self.cls.name)])
            yield Parameter("this", own_type.descriptor, [this, *(peers[0][1:2] if peers else ())])
        yield from parameters

    def _earlier(self, wanted: str) -> list[Argument]:
        sources = [each for each in self._methods if self._may_be(each, wanted)]
        self.sources[Focus.BASIC].update(sources)
        return [*self.earlier_results(wanted)] if sources else []

    def _may_be(self, source: Method, wanted: str) -> bool:
        result = self.result_type(source)
        if not is_reference(wanted):
            return result.descriptor == wanted and wanted in "IJ"
        # Anything at all fits an `Object`, so only what is declared as one is tried there.
        is_vague = wanted == AN_OBJECT and result.descriptor != wanted
        return not is_vague and self._classes.is_assignable(result.descriptor, wanted)
