"""Makes up classes for the interfaces and abstract classes that a class under test is given.

A stub answers each abstract method with one value of the result's pool. Its caller must meet the
method's preconditions, and a path on which it breaks a postcondition is not taken. If the methods
declare exceptions, one more stub throws them.
"""

import re
from collections.abc import Callable, Iterator

from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.bytecode import Code, Insn, insn
from jmlcheck.translator.classes.classfile import (
    ABSTRACT,
    FINAL,
    PRIVATE,
    PUBLIC,
    SYNTHETIC,
    ClassFile,
    Method,
)
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import OBJECT
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.synthetic.callsites import adapt
from jmlcheck.translator.targets.generated.code import (
    DUPLICATE,
    FROM_CLIENT,
    MISHAPS,
    RETURN,
    Argument,
    made_with,
    static,
    string,
)
from jmlcheck.translator.targets.generated.generics import Generics, JavaType
from jmlcheck.translator.targets.generated.instances import NoPoolError, is_open
from jmlcheck.translator.targets.generated.plain_values import A_STRING

RUN_AT_ONCE = [
    insn("load", Kind.REF, 1),
    insn("invoke", "virtual", Member("java/lang/Runnable", "run", "()V")),
    insn("leave", False),
]
_PLAIN_CONSTRUCTORS = {"()V": (), f"({A_STRING})V": (string("from a stub"),)}
_VARIANTS = 2
_FAILING, _CLOCK = "a failing stub", "a clock"
_AN_INSTANT = "Ljava/time/Instant;"
_TIME = re.compile("clock|tick|time|now|millis|nano|instant", re.IGNORECASE)
_TIMES = ("J", "Ljava/lang/Long;", _AN_INSTANT)
FUTURES = {
    f"Ljava/util/concurrent/{name};" for name in ("Future", "CompletionStage", "CompletableFuture")
}
"""Their three values each lead to other code: completed, failed and pending."""


class Stubs:
    """The maker of the classes that stand in for a parameter's interface or abstract class."""

    def __init__(
        self,
        linker: Linker,
        generics: Generics,
        fresh: Callable[[JavaType], list[Argument]],
        *,
        is_extended: bool,
        calls_back: bool,
    ) -> None:
        """With `is_extended`, a stub can be told to fail, and one that could be a clock is one."""
        self._linker = linker
        self._generics = generics
        self._fresh = fresh
        self._is_extended, self._calls_back = is_extended, calls_back
        self._made: dict[JavaType, list[Argument]] = {}
        self._being_built: set[JavaType] = set()

    def of(self, type_: JavaType) -> list[Argument]:
        """Raises NoPoolError for a type of the JDK that is more than a function or a sink."""
        if type_ in self._made:
            return self._made[type_]
        classes = self._linker.classes
        stubbed = classes[type_.descriptor[1:-1]]
        above = [stubbed, *(classes[each[1:-1]] for each in type_.also)]
        methods = list[Method]()
        for each in above:
            own = list(abstract_methods(classes, each))
            is_simple = (
                len(own) <= 1 if each.is_interface else all(e.result_type == "V" for e in own)
            )
            if (each.is_jdk and not is_simple) or self._generics.attributes(each).permitted:
                raise NoPoolError(type_.descriptor)
            methods += own
        construction = [] if stubbed.is_interface else self._construction(stubbed, type_)
        results = {self._generics.types_of(each, type_)[-1].descriptor for each in methods}
        failures = {each: code for each in methods if (code := self._failure(each, stubbed))}
        answering = _VARIANTS + bool(results & FUTURES) if results - {"V"} else 1
        texts = ["a stub"] * answering + [_FAILING] * bool(failures)
        has_clock = self._is_extended and any(self._may_be_clock(each, type_) for each in methods)
        texts += [_CLOCK] * has_clock
        superclass = OBJECT if stubbed.is_interface else stubbed.name
        interfaces = tuple(each.name for each in above if each.is_interface)
        shape = f"{stubbed.name}$$Stub$", FINAL | SYNTHETIC, superclass, interfaces, stubbed.source
        stubs = [classes.define(ClassFile(*shape)) for _ in texts]
        self._made[type_] = [
            Argument(text, [insn("new", each.name), *construction])
            for text, each in zip(texts, stubs, strict=True)
        ]
        for variant, (text, stub) in enumerate(zip(texts, stubs, strict=True)):
            self._linker.contracts.stubs.add(stub)
            for method in methods:
                if text == _CLOCK and self._may_be_clock(method, type_):
                    body = self._reading(method, type_)
                elif text == _FAILING and method in failures:
                    body = failures[method]
                else:
                    body = [*self._mishaps(method, type_), *self._answer(method, type_, variant)]
                stub.add_method(PUBLIC, method.name, method.descriptor, Code(body))
        return self._made[type_]

    def _construction(self, cls: ClassFile, type_: JavaType) -> list[Insn]:
        """Runs the constructor with the fewest parameters that can be given values."""
        own = (each for each in cls.methods.values() if each.is_constructor)
        usable = (each for each in own if not each.access & (PRIVATE | SYNTHETIC))
        for constructor in sorted(usable, key=lambda each: len(each.parameter_types)):
            if type_ in self._being_built:
                break
            self._being_built.add(type_)
            try:
                *types, _ = self._generics.types_of(constructor, type_)
                arguments = [e for each in types for e in self._fresh(each)[0].code]
            except (NoPoolError, IndexError):
                continue
            finally:
                self._being_built.remove(type_)
            return [DUPLICATE, *arguments, insn("invoke", "special", constructor.member)]
        raise NoPoolError(type_.descriptor)

    def _mishaps(self, method: Method, owner: JavaType) -> Iterator[Insn]:
        """A method with a contract does only what that says."""
        specs = self._linker.contracts.specs_binding(method, method.owner)
        if any(spec.cases or spec.pure for _, spec in specs) or self._may_be_clock(method, owner):
            return
        if self._calls_back:
            yield static(MISHAPS, "mayCallBack", "()V")
        if self._is_extended:
            yield static(MISHAPS, "mayFail", "()V")

    def _may_be_clock(self, method: Method, owner: JavaType) -> bool:
        *parameters, result = self._generics.types_of(method, owner)
        is_named_so = method.owner.is_jdk or _TIME.search(
            f"{method.owner.simple_name} {method.name}"
        )
        return bool(is_named_so) and not parameters and result.descriptor in _TIMES

    def _reading(self, method: Method, owner: JavaType) -> list[Insn]:
        """Milliseconds, unless the class under test speaks of nanoseconds."""
        result = self._generics.types_of(method, owner)[-1].descriptor
        if result == _AN_INSTANT:
            return [static("java/time/Instant", "now", f"(){result}"), RETURN]
        served = self._linker.contracts.served
        is_fine = any(b"nano" in each.data.lower() for each in (served, method.owner) if each)
        reading = static("java/lang/System", "nanoTime" if is_fine else "currentTimeMillis", "()J")
        return [reading, *adapt("J", result), RETURN]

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

    def _answer(self, method: Method, owner: JavaType, variant: int) -> list[Insn]:
        if method.owner.name == "java/util/concurrent/Executor":
            return RUN_AT_ONCE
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


def abstract_methods(classes: Classes, cls: ClassFile) -> Iterator[Method]:
    """A method of a superclass comes before one of an interface."""
    seen = set()
    superclasses = [classes[OBJECT]] if cls.is_interface else classes.superclasses(cls)
    found = {}
    for owner in (*superclasses, *reversed(classes.hierarchy(cls))):
        for key, method in owner.methods.items():
            if key not in seen and method.access & ABSTRACT:
                found[key] = method
            seen.add(key)
    keys = (key for each in classes.hierarchy(cls) for key in each.methods)
    return (found[key] for key in dict.fromkeys(keys) if key in found)
