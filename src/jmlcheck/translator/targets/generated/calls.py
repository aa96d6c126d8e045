"""Chooses the methods of a class that a harness calls, and the arguments for each."""

import math
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.bytecode import insn
from jmlcheck.translator.classes.classfile import ENUM, ClassFile, Method
from jmlcheck.translator.classes.descriptors import (
    BOXES,
    OBJECT,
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
    class_literal,
    static,
)
from jmlcheck.translator.targets.generated.facts import (
    clause_texts,
    nullable_parameters,
    parameter_names,
)
from jmlcheck.translator.targets.generated.generics import Generics, JavaType
from jmlcheck.translator.targets.generated.instances import NoPoolError, is_of_builder, is_open
from jmlcheck.translator.targets.generated.plain_values import A_STRING, Constants, constants_in
from jmlcheck.translator.targets.generated.pools import Pools
from jmlcheck.translator.targets.generated.settings import Settings, spelling

MOST_CALLS_OF_A_METHOD = 100_000
_NULL = Argument("null", [NULL])


class Parameter(Struct, frozen=True):
    """A parameter of an operation, with the pool of arguments that the harness tries for it."""

    name: str
    descriptor: str
    pool: Sequence[Argument]
    """The code of an argument finds the thread's earlier results in the first local."""
    needs_result: bool = False
    """Only a call can make a value of its type."""


class Operation(Struct, frozen=True):
    """A method, a constructor or a factory, with every choice of its arguments."""

    method: Method
    parameters: Sequence[Parameter]
    """An instance method's receiver comes first."""

    @property
    def count(self) -> int:
        return math.prod(len(each.pool) for each in self.parameters)

    def choices(self, index: int) -> list[int]:
        found = []
        for parameter in reversed(self.parameters):
            index, choice = divmod(index, len(parameter.pool))
            found.append(choice)
        return found[::-1]

    def index_of(self, choices: Sequence[int]) -> int:
        index = 0
        for parameter, choice in zip(self.parameters, choices, strict=True):
            index = index * len(parameter.pool) + choice
        return index

    def text(self, index: int) -> str:
        chosen = zip(self.parameters, self.choices(index), strict=True)
        return self._spelled([parameter.pool[choice].text for parameter, choice in chosen])

    @property
    def summary(self) -> str:
        return self._spelled(
            [" | ".join(each.text for each in parameter.pool) for parameter in self.parameters]
        )

    def _spelled(self, texts: list[str]) -> str:
        method = self.method
        if method.is_constructor:
            return f"new {method.owner.simple_name}({', '.join(texts)})"
        receiver = method.owner.simple_name if method.is_static else texts.pop(0)
        receiver = f"({receiver})" if " | " in receiver else receiver
        return f"{receiver}.{method.name}({', '.join(texts)})".removeprefix("this.")


Widen = Callable[[Operation], Operation]
"""Gives an operation larger pools. It also gets the ways to make the object."""


class Calls:
    """The calls that a harness can make on one class. Raises InputError for a wrong setting."""

    def __init__(self, linker: Linker, cls: ClassFile, settings: Settings, most_calls: int) -> None:
        """A thread makes at most `most_calls`."""
        self._contracts = linker.contracts
        self._classes = linker.classes
        self._class = cls
        self._settings = settings
        self._most_calls = most_calls
        self.generics = Generics(linker.classes)
        self.pools = Pools(linker, cls, settings, self.generics)
        self.errors: list[Diagnostic] = []
        self.sources: set[Method] = set()
        """The methods whose results are tried as arguments."""
        callable_methods = list(self._callable())
        options = settings.options
        skipped = settings.pick("skip-methods", options.skip_methods, callable_methods)
        chosen = settings.pick("methods", options.methods, callable_methods) or callable_methods
        self._methods = [each for each in dict.fromkeys(chosen) if each not in skipped]
        self.groups = [
            settings.pick("one-thread", group, callable_methods) for group in options.one_thread
        ]
        self.operations = self._operations(self._methods, has_target=True)
        self.needs_object = any(not each.is_static for each in self._methods)
        self.leaves_out = len(self.operations) < len(callable_methods) or most_calls == 1
        """Clients can make calls that the harness cannot, as with a result for an argument."""
        makers = [] if cls.access & ENUM else self.pools.instances.makers(cls)
        self.makers = self._makers(makers) if self.needs_object or not self._methods else []

    def widen(self, widened: Widen) -> None:
        self.makers = [widened(each) for each in self.makers]
        self.operations = [widened(each) for each in self.operations]

    def place_of(self, method: Method) -> Place | None:
        own = self._contracts.own_spec(method)
        if own or not (method.owner.source and method.code and method.code.lines):
            return own.place if own else None
        return Place(method.owner.source, min(method.code.lines.values()))

    def _callable(self) -> Iterator[Method]:
        """A class of the user's is not answerable for what it inherits from the JDK."""
        cls, seen = self._class, set()
        above = (*self._classes.superclasses(cls), *reversed(self._classes.hierarchy(cls)))
        for owner in (
            each for each in above if each.name != OBJECT and (cls.is_jdk or not each.is_jdk)
        ):
            for key, method in owner.methods.items():
                is_inherited = owner is cls or not (method.is_static and owner.is_interface)
                # A bridge that only makes an inherited method public hides nothing.
                behind = self._contracts.behind_bridge(method)
                if (
                    key in seen
                    or not is_inherited
                    or (behind and behind.descriptor == method.descriptor)
                ):
                    continue
                seen.add(key)
                if is_open(method) and not method.is_constructor and self._is_for_clients(method):
                    yield method

    def _is_for_clients(self, method: Method) -> bool:
        specs = [spec for _, spec in self._contracts.specs_binding(method, self._class)]
        own = self._contracts.own_spec(method)
        is_main = method.name == "main" and signature(method.descriptor)[0] in (
            (),
            (f"[{A_STRING}",),
        )
        is_of_enum = self._class.access & ENUM and method.name in ("values", "valueOf")
        is_internal = (own and own.helper) or any(spec.locks for spec in specs)
        return not (is_main or is_of_enum or is_internal)

    def _makers(self, makers: Sequence[Method]) -> list[Operation]:
        known = len(self.errors)
        found = self._operations(makers, has_target=False)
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
                operation = Operation(method, list(self._parameters(method, has_target)))
            except NoPoolError as missing:
                problem = (
                    f"there are no values for the {missing} that {method.short_name} takes; "
                    "name a static "
                    f"method that makes one in {self._settings.hint('factories')}, {way_out}"
                )
                self.errors.append(Diagnostic(problem, self.place_of(method)))
                continue
            if 0 < operation.count <= MOST_CALLS_OF_A_METHOD:
                found.append(operation)
                continue
            problem = (
                f"{spelling(method)} has {operation.count:,} combinations of arguments, and "
                "must have from 1 to "
                f"{MOST_CALLS_OF_A_METHOD:,}; set {self._settings.hint('pools')}"
            )
            self.errors.append(Diagnostic(problem, self.place_of(method)))
        return found

    def _parameters(self, method: Method, has_target: bool) -> Iterator[Parameter]:
        own_type = JavaType(descriptor_of(self._class.name))
        seen_from = (
            self._class if method.owner in self._classes.hierarchy(self._class) else method.owner
        )
        *types, _ = self.generics.types_of(method, JavaType(descriptor_of(seen_from.name)))
        if (method.name, method.descriptor) == (
            "equals",
            f"({AN_OBJECT})Z",
        ) and not self._class.is_jdk:
            types = [own_type]
        has_object = has_target and any(not each.is_static for each in self._methods)
        constants, parameters = self._constants(method, seen_from), []
        nullable = nullable_parameters(self._contracts, method, seen_from)
        erased = signature(method.descriptor)[0]
        for name, type_, descriptor, may_be_null in zip(
            parameter_names(method), types, erased, nullable, strict=True
        ):
            key = f"{'new' if method.is_constructor else method.name}.{name}"
            is_set = self._settings.values(type_.descriptor, key) is not None
            earlier = (
                [*self._earlier_results(type_.descriptor)] if has_target and not is_set else []
            )
            try:
                made = self.pools.of(type_, constants, key, has_target=has_object)
            except NoPoolError:
                if not earlier:
                    raise
                made = []
            null = [_NULL] if may_be_null and is_reference(descriptor) and not is_set else []
            pool = [*made, *null, *earlier]
            parameters.append(Parameter(name, descriptor, pool, bool(earlier and not made)))
        if not has_target and is_of_builder(method):
            builder = JavaType(descriptor_of(method.owner.name))
            yield Parameter("builder", builder.descriptor, self.pools.fresh(builder))
        elif not (method.is_static or method.is_constructor):
            # With another of its kind as an argument, the two also swap places.
            peers = [each.pool for each in parameters if each.pool and each.pool[0].text == "this"]
            this = Argument("this", [TARGET, insn("cast", self._class.name)])
            yield Parameter("this", own_type.descriptor, [this, *(peers[0][1:2] if peers else ())])
        yield from parameters

    def _earlier_results(self, wanted: str) -> Iterator[Argument]:
        sources = [each for each in self._methods if self._may_be(each, wanted)]
        self.sources.update(sources)
        boxed = descriptor_of(BOXES[wanted]) if wanted in BOXES else wanted
        for index in range(self._most_calls - 1 if sources else 0):
            lookup = static(SCENARIO, "earlier", f"({A_LINK}ILjava/lang/Class;){AN_OBJECT}")
            code = [
                insn("load", Kind.REF, 0),
                number(index),
                class_literal(boxed),
                lookup,
                *adapt(AN_OBJECT, wanted),
            ]
            yield Argument(f"result {index + 1}", code)

    def _may_be(self, source: Method, wanted: str) -> bool:
        *_, result = self.generics.types_of(source, JavaType(descriptor_of(self._class.name)))
        if not is_reference(wanted):
            return result.descriptor == wanted and wanted in "IJ"
        # Anything at all fits an `Object`, so only what is declared as one is tried there.
        is_vague = wanted == AN_OBJECT and result.descriptor != wanted
        return not is_vague and self._classes.is_assignable(result.descriptor, wanted)

    def _constants(self, method: Method, cls: ClassFile) -> Constants:
        above = self._classes.hierarchy(cls)
        named = {
            field.name: field.constant.value
            for each in above
            for field in each.fields.values()
            if field.constant and not each.is_jdk
        }
        return constants_in(clause_texts(self._contracts, self._classes, method, cls), named)
