"""Makes up classes for the interfaces that a class under test is given.

A stub answers each method with one value of the result's pool, and does nothing else. Its caller
must meet the interface's preconditions, and a path on which it breaks a postcondition is not taken.
If the interface declares exceptions, one more stub throws them.
"""

from collections.abc import Callable, Iterator

from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.bytecode import Code, Insn, insn
from jmlcheck.translator.classes.classfile import (
    ABSTRACT,
    FINAL,
    PUBLIC,
    SYNTHETIC,
    ClassFile,
    Method,
)
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import OBJECT
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.targets.generated.code import (
    FROM_CLIENT,
    RETURN,
    Argument,
    made_with,
    string,
)
from jmlcheck.translator.targets.generated.generics import Generics, JavaType
from jmlcheck.translator.targets.generated.instances import NoPoolError, is_open
from jmlcheck.translator.targets.generated.plain_values import A_STRING

_RUN_AT_ONCE = [
    insn("load", Kind.REF, 1),
    insn("invoke", "virtual", Member("java/lang/Runnable", "run", "()V")),
    insn("leave", False),
]
_PLAIN_CONSTRUCTORS = {"()V": (), f"({A_STRING})V": (string("from a stub"),)}
_VARIANTS = 2
FUTURES = {
    f"Ljava/util/concurrent/{name};" for name in ("Future", "CompletionStage", "CompletableFuture")
}
"""Their three values each lead to other code: completed, failed and pending."""


class Stubs:
    """The maker of the classes that stand in for a parameter's interface."""

    def __init__(
        self, linker: Linker, generics: Generics, fresh: Callable[[JavaType], list[Argument]]
    ) -> None:
        self._linker = linker
        self._generics = generics
        self._fresh = fresh
        self._made: dict[JavaType, list[Argument]] = {}

    def of(self, type_: JavaType) -> list[Argument]:
        """Raises NoPoolError for an interface of the JDK that is more than a function."""
        if type_ in self._made:
            return self._made[type_]
        classes = self._linker.classes
        interface = classes[type_.descriptor[1:-1]]
        interfaces = [interface, *(classes[each[1:-1]] for each in type_.also)]
        methods = list[Method]()
        for each in interfaces:
            own = list(self._abstract_methods(each))
            if (each.is_jdk and len(own) > 1) or self._generics.attributes(each).permitted:
                raise NoPoolError(type_.descriptor)
            methods += own
        results = {self._generics.types_of(each, type_)[-1].descriptor for each in methods}
        failures = {each: code for each in methods if (code := self._failure(each, interface))}
        answering = _VARIANTS + bool(results & FUTURES) if results - {"V"} else 1
        stubs = [
            classes.define(
                ClassFile(
                    f"{interface.name}$$Stub$",
                    FINAL | SYNTHETIC,
                    OBJECT,
                    tuple(each.name for each in interfaces),
                    interface.source,
                )
            )
            for _ in range(answering + bool(failures))
        ]
        self._made[type_] = [
            Argument(
                "a stub" if variant < answering else "a failing stub", [insn("new", each.name)]
            )
            for variant, each in enumerate(stubs)
        ]
        for variant, stub in enumerate(stubs):
            self._linker.contracts.stubs.add(stub)
            for method in methods:
                failure = failures.get(method) if variant == answering else None
                body = Code(failure or self._answer(method, type_, variant))
                stub.add_method(PUBLIC, method.name, method.descriptor, body)
        return self._made[type_]

    def _failure(self, method: Method, interface: ClassFile) -> list[Insn] | None:
        """Throws a declared exception, unless the method has a contract, which may forbid that."""
        classes, details = self._linker.classes, self._generics.attributes(method.owner).members
        specs = self._linker.contracts.specs_binding(method, interface)
        declared = details.get((method.name, method.descriptor))
        # `throws E` may stand for an unchecked exception, whatever its erasure is.
        is_generic = declared and "^T" in (declared.signature or "")
        if is_generic or any(spec.cases for _, spec in specs):
            return None
        for cls in (classes[name] for name in self._generics.throws(method)):
            for descriptor, arguments in _PLAIN_CONSTRUCTORS.items():
                constructor = cls.methods.get(("<init>", descriptor))
                if constructor and is_open(constructor) and not cls.access & ABSTRACT:
                    made = made_with(cls.name, descriptor, *arguments)
                    return [*made, FROM_CLIENT, insn("throw")]
        return None

    def _abstract_methods(self, interface: ClassFile) -> Iterator[Method]:
        classes = self._linker.classes
        keys = dict.fromkeys(key for each in classes.hierarchy(interface) for key in each.methods)
        for name, descriptor in (key for key in keys if key not in classes[OBJECT].methods):
            declared = (
                each.methods.get((name, descriptor))
                for each in reversed(classes.hierarchy(interface))
            )
            method = next(filter(None, declared))
            if method.access & ABSTRACT:
                yield method

    def _answer(self, method: Method, owner: JavaType, variant: int) -> list[Insn]:
        if method.owner.name == "java/util/concurrent/Executor":
            return _RUN_AT_ONCE
        *_, result = self._generics.types_of(method, owner)
        if result.descriptor == "V":
            return [insn("leave", False)]
        try:
            values = self._fresh(result)
        except NoPoolError as missing:
            message = (
                f"a stub's {method.short_name} has no {missing} to return; give `factories` for "
                "one of the two"
            )
            return [insn("refuse", message)]
        return [*values[variant % len(values)].code, RETURN]
