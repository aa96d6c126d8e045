"""Builds the objects that a generated harness passes, by their constructors or by factories."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice, product

from jmlcheck.base.diagnostics import InputError
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.bytecode import Insn, insn
from jmlcheck.translator.classes.classfile import (
    ABSTRACT,
    MODEL,
    PRIVATE,
    PUBLIC,
    SYNTHETIC,
    ClassFile,
    Method,
)
from jmlcheck.translator.classes.descriptors import descriptor_of, short_name, signature
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.lowering.lowering import Lowering
from jmlcheck.translator.synthetic.invokers import NULL, number
from jmlcheck.translator.targets.generated.code import (
    AN_OBJECT,
    DUPLICATE,
    RETURN,
    SCENARIO,
    Argument,
    Recipe,
    inline,
    static,
    string,
    switch,
)
from jmlcheck.translator.targets.generated.facts import nullable_parameters
from jmlcheck.translator.targets.generated.generics import Generics, JavaType
from jmlcheck.translator.targets.generated.settings import Settings, is_named, names_type

_MOST_CANDIDATES = 64
"""For one constructor or factory."""


class NoPoolError(Exception):
    """The error for a type of which a harness can make no value."""

    def __init__(self, descriptor: str) -> None:
        super().__init__(short_name(descriptor).replace("$", "."))


def is_open(method: Method) -> bool:
    """Whether a client could call it."""
    is_hidden = (
        method.access & (PRIVATE | SYNTHETIC)
        or MODEL in method.annotations
        or method.name == "<clinit>"
    )
    return not is_hidden and bool(method.access & PUBLIC or not method.owner.is_jdk)


def is_of_builder(maker: Method) -> bool:
    return not (maker.is_static or maker.is_constructor)


def invocation(method: Method) -> str:
    return "static" if method.is_static else "special" if method.is_constructor else "virtual"


class Instances:
    """The objects that a harness builds to pass as arguments."""

    def __init__(
        self,
        linker: Linker,
        settings: Settings,
        generics: Generics,
        fresh: Callable[[JavaType], list[Argument]],
    ) -> None:
        self._linker = linker
        self._classes = linker.classes
        self._settings = settings
        self._generics = generics
        self._fresh = fresh
        self._candidates: list[list[Insn]] = []
        self._ranges: dict[JavaType, range] = {}
        self._adopted: dict[ClassFile, range] = {}
        self._being_built: set[str] = set()
        self._shared: dict[JavaType, list[Argument]] = {}
        self.shared_names: list[str] = []
        self.preparation: list[Insn] = []
        """The code that makes the shared objects."""

    def makers(self, cls: ClassFile) -> list[Method]:
        """The user's factories; or else its constructors, and its static methods that give one.

        With none of those, the methods of its nested builders.
        """
        if named := self._settings.factories(descriptor_of(cls.name)):
            return [method for name in named for method in self._factories(name, cls)]
        can_construct = not cls.access & ABSTRACT
        methods = sorted(
            filter(is_open, cls.methods.values()), key=lambda each: not each.is_constructor
        )
        own = [
            each
            for each in methods
            if (
                can_construct
                if each.is_constructor
                else each.is_static and each.result_type == descriptor_of(cls.name)
            )
        ]
        return own or [
            each
            for nested in self._classes.of_user
            if nested.name.startswith(f"{cls.name}$") and nested.name.endswith("Builder")
            for each in filter(is_open, nested.methods.values())
            if each.result_type == descriptor_of(cls.name)
        ]

    def fresh(self, type_: JavaType, start: int = 0) -> Argument:
        """Raises NoPoolError."""
        cls = self._classes[type_.descriptor[1:-1]]
        candidates = self._candidates_for(type_, cls)
        problem = (
            f"no {cls} can be built from the pools; name a static method that makes one in "
            f"{self._settings.hint('factories')}"
        )
        return Argument(f"new {cls.simple_name}", _first_built(cls, candidates, start, problem))

    def adopt(self, cls: ClassFile, recipes: Sequence[Recipe]) -> list[Argument]:
        """From now on only these build the class, if there are any. Gives each one's object."""
        first = len(self._candidates)
        self._candidates += ([*each.code, insn("cast", cls.name), RETURN] for each in recipes)
        if recipes:
            self._adopted[cls] = range(first, len(self._candidates))
        found = []
        for at, each in enumerate(recipes, first):
            problem = f"`{each.text}` builds no {cls.simple_name}: it gives null or fails"
            found.append(Argument(each.text, _first_built(cls, range(at, at + 1), 0, problem)))
        return found

    def shared(self, type_: JavaType, count: int) -> list[Argument]:
        if type_ not in self._shared:
            self.sharing(type_, [self.fresh(type_, start) for start in range(count)])
        return self._shared[type_]

    def sharing(self, type_: JavaType, made: Sequence[Argument]) -> list[Argument]:
        """Makes each once, before any call."""
        if type_ not in self._shared:
            self._shared[type_] = []
            simple = short_name(type_.descriptor).rpartition("$")[2]
            for each in made:
                index = number(len(self.shared_names))
                taken = sum(
                    name.rstrip("0123456789") == simple.lower() for name in self.shared_names
                )
                self.shared_names.append(f"{simple.lower()}{taken + 1}")
                self.preparation += [
                    *each.code,
                    index,
                    static(SCENARIO, "share", f"({AN_OBJECT}I)V"),
                ]
                code = [
                    index,
                    static(SCENARIO, "sharedAt", f"(I){AN_OBJECT}"),
                    insn("cast", type_.descriptor[1:-1]),
                ]
                self._shared[type_].append(Argument(self.shared_names[-1], code))
        return self._shared[type_]

    def builder(self) -> list[Insn]:
        return switch([insn("load", Kind.INT, 1)], [*self._candidates, [NULL, RETURN]])

    def _factories(self, name: str, made: ClassFile) -> list[Method]:
        owner, _, method = name.partition("(")[0].rpartition(".")
        owners = [
            cls for cls in self._classes.of_user if names_type(owner, descriptor_of(cls.name))
        ]
        if not owners and self._classes.exists(owner.replace(".", "/")):
            owners = [self._classes[owner.replace(".", "/")]]
        found = [
            each
            for cls in owners
            for each in cls.methods.values()
            if each.is_static and is_named(each, name.removeprefix(f"{owner}."))
            if self._classes.is_assignable(each.result_type, descriptor_of(made.name))
        ]
        if not found:
            raise InputError.saying(
                f"{self._settings.hint('factories')} names {name}, but no static method "
                f"`Class.{method}` of that name returns a {made}"
            )
        return found

    def _candidates_for(self, type_: JavaType, cls: ClassFile) -> range:
        if cls in self._adopted:
            return self._adopted[cls]
        if type_ in self._ranges:
            return self._ranges[type_]
        if cls.name in self._being_built:
            raise NoPoolError(type_.descriptor)
        self._being_built.add(cls.name)
        try:
            makers = sorted(
                self.makers(cls),
                key=lambda each: (not each.is_constructor, len(each.parameter_types)),
            )
            if cls.is_jdk and not self._settings.factories(type_.descriptor):
                makers = [each for each in makers if each.descriptor == "()V"]
            found = [code for maker in makers for code in self._calls_of(maker, type_)]
        finally:
            self._being_built.remove(cls.name)
        if not found:
            raise NoPoolError(type_.descriptor)
        self._ranges[type_] = range(len(self._candidates), len(self._candidates) + len(found))
        self._candidates += found
        return self._ranges[type_]

    def _calls_of(self, maker: Method, made: JavaType) -> Iterator[list[Insn]]:
        owner = made if maker.is_constructor else JavaType(descriptor_of(maker.owner.name))
        *types, _ = self._generics.types_of(maker, owner)
        nullable = nullable_parameters(self._linker.contracts, maker, maker.owner)
        if is_of_builder(maker):
            types, nullable = [owner, *types], [False, *nullable]
        pools = []
        for type_, may_be_null in zip(types, nullable, strict=True):
            try:
                pools.append([each.code for each in self._fresh(type_)[:4]])
            except NoPoolError:
                pools.append([[NULL]] if may_be_null else [])
        # The first values of every pool come before the last of any.
        choices = sorted(islice(product(*(range(len(pool)) for pool in pools)), 4096), key=sum)
        for choice in choices[:_MOST_CANDIDATES]:
            code = [insn("new", maker.owner.name), DUPLICATE] if maker.is_constructor else []
            code += (
                each for pool, index in zip(pools, choice, strict=True) for each in pool[index]
            )
            call = insn("invoke", invocation(maker), maker.member)
            yield [*code, inline(partial(_give_up_unless_allowed, maker)), call, RETURN]


def _first_built(cls: ClassFile, candidates: range, start: int, problem: str) -> list[Insn]:
    """`problem` is the error if each of them throws or gives null."""
    code = [*map(number, (candidates.start, len(candidates), start)), string(problem)]
    built = static(SCENARIO, "built", f"(IIILjava/lang/String;){AN_OBJECT}")
    return [*code, built, insn("cast", cls.name)]


def _give_up_unless_allowed(maker: Method, lowering: Lowering) -> None:
    """The arguments are on the stack."""
    question = lowering.linker.contracts.precondition(maker)
    if question is None:
        return
    contract, positions = question
    count, out = len(signature(maker.descriptor)[0]) + (not maker.is_static), lowering.out
    entries = lowering.stack.entries[len(lowering.stack.entries) - count :]
    holds = out.compute(
        Kind.INT, Op.ASSESS, *(entries[each].register for each in positions), operand=contract
    )
    with out.unless(Op.IF_NONZERO, holds):
        out.emit(Op.LEAVE_FUNCTION, out.constant(Kind.REF, None))
    lowering.go_on()
