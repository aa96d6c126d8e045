"""Puts the stubs of `jmlcheck.toml` in the place of the methods that they name."""

import difflib
import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial

from jmlcheck.base.stubs import CONSTRUCTOR, NAME, Stub, can_stub
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.bytecode import Code, Insn, insn
from jmlcheck.translator.classes.classfile import (
    ABSTRACT,
    NATIVE,
    PRIVATE,
    SYNTHETIC,
    ClassFile,
    Method,
    read_class,
)
from jmlcheck.translator.classes.constant_pool import Literal
from jmlcheck.translator.classes.descriptors import (
    BOXES,
    STRING,
    THROWABLE,
    descriptor_of,
    kind_of,
    short_name,
    signature,
    slots_of,
)
from jmlcheck.translator.classes.errors import MissingClassError, UnsupportedError
from jmlcheck.translator.classes.hierarchy import Classes, OutsideSliceError
from jmlcheck.translator.synthetic.callsites import adapt

_STRING = descriptor_of(STRING)
_BITS = {"B": 8, "S": 16, "I": 32, "J": 64}
_ZEROS = {
    Kind.INT: Literal("I", 0),
    Kind.LONG: Literal("J", 0),
    Kind.FLOAT: Literal("F", 0.0),
    Kind.DOUBLE: Literal("D", 0.0),
    Kind.REF: Literal("null", None),
}


def install(classes: Classes, stubs: Mapping[str, Stub]) -> None:
    """A class that these lack is left alone, since they may be only a slice of the program."""
    # A stub for one overload wins over that for all.
    for name in sorted(stubs, key=lambda each: "(" in each):
        with suppress(MissingClassError, OutsideSliceError):
            _Stubbing(classes, name, stubs[name]).install()


def check(classes: Classes, stubs: Mapping[str, Stub], *, is_partial: bool) -> None:
    """Raises InputError for a stub that cannot work, whether or not a run would reach it."""
    for name, stub in stubs.items():
        with suppress(*[MissingClassError] * is_partial):
            _Stubbing(classes, name, stub).check()


class _Stubbing:
    def __init__(self, classes: Classes, name: str, stub: Stub) -> None:
        self._classes = classes
        self._name = name
        self._stub = stub

    def install(self) -> None:
        cls, methods = self._named()
        for method in methods:
            is_own = method.owner is cls and cls.is_of_sources  # Its contract still binds.
            cls.methods[method.name, method.descriptor] = made = Method(
                cls,
                method.access & ~NATIVE,
                method.name,
                method.descriptor,
                annotations=method.annotations if is_own else {},
                throws=method.throws,
                is_stub=True,
            )
            made.read_code = partial(self._code, made)

    def check(self) -> None:
        for method in self._named()[1]:
            # A replacement may lie among the tests, which not every run reads.
            with suppress(*[MissingClassError] * bool(self._stub.calls)):
                self._code(method)

    def _named(self) -> tuple[ClassFile, list[Method]]:
        named = NAME.fullmatch(self._name)
        if not named:
            raise self._wrong("name a method as in `java.io.File.exists`")
        cls = self._class(named["owner"])
        if not can_stub(str(cls)):
            raise self._wrong("this class cannot be stubbed")
        wanted = "<init>" if named["method"] == CONSTRUCTOR else named["method"]
        members = {(e.name, e.descriptor): e for e in reversed([*self._members(cls)])}
        found = [e for e in members.values() if e.name == wanted and not e.access & SYNTHETIC]
        if not found:
            close = difflib.get_close_matches(wanted, [name for name, _ in members], n=1)
            hint = f"; did you mean `{close[0]}`?" if close else ""
            raise self._wrong(f"{cls} has no method `{wanted}`{hint}")
        if named["types"] is not None:
            overloads = [_spelled(each) for each in found]
            types = ", ".join(map(_simple, named["types"].replace("...", "[]").split(",")))
            if not (found := [each for each in found if _spelled(each) == types]):
                raise self._wrong(f"its parameters are ({') or ('.join(overloads)})")
        if not (found := [each for each in found if not each.access & ABSTRACT]):
            raise self._wrong("it is abstract, so name the class that implements it")
        return cls, found

    def _members(self, cls: ClassFile) -> Iterator[Method]:
        """The nearest first. A model may have left out what the JDK's own class declares."""
        classes = self._classes
        for above in dict.fromkeys([*classes.superclasses(cls), *classes.hierarchy(cls)[::-1]]):
            real = classes.real(above.name)
            for each in (above, read_class(real)) if real else (above,):
                for method in each.methods.values():
                    if above is cls or not (method.is_constructor or method.access & PRIVATE):
                        yield method

    def _class(self, dotted: str) -> ClassFile:
        name = dotted.replace(".", "/")
        while not self._classes.exists(name):
            if "/" not in name:
                raise MissingClassError(
                    self._about(f"there is no class {dotted}; give its name with the package"),
                    name,
                )
            name = "$".join(name.rsplit("/", 1))
        return self._classes[name]

    def _code(self, method: Method) -> Code:
        stub, result = self._stub, method.result_type
        if stub.throws:
            deed, insns = f"throws {stub.throws}", self._throwing(stub.throws)
        elif stub.calls:
            deed, insns = f"calls {stub.calls}", self._calling(stub.calls, method)
        elif stub.returns is not None:
            deed = f"returns {json.dumps(stub.returns, ensure_ascii=False)}"
            insns = self._value(stub.returns, method)
        else:
            deed = "does nothing"
            insns = [] if result == "V" else [insn("literal", _ZEROS[kind_of(result)])]
        assumed = insn("assume", f"{self._name} is a stub that {deed}")
        return Code([assumed, *insns, insn("leave", result != "V")])

    def _value(self, value: bool | float | str, method: Method) -> list[Insn]:
        result = method.result_type
        for literal in _literals(value):
            own = _STRING if literal.type == "string" else literal.type
            boxed = descriptor_of(BOXES[own]) if own in BOXES else own
            if own == result or self._classes.is_assignable(boxed, result):
                on_stack = literal._replace(type="I") if own in "ZBCS" else literal
                return [insn("literal", on_stack), *adapt(own, result)]
        raise self._wrong(f"{method} returns {short_name(result)}, which this value is not")

    def _throwing(self, name: str) -> list[Insn]:
        cls = self._class(name)
        worded = cls.methods.get(("<init>", f"({_STRING})V"))
        constructor = worded or cls.methods.get(("<init>", "()V"))
        if not (constructor and self._classes.extends(cls, THROWABLE)) or cls.access & ABSTRACT:
            raise self._wrong(f"{name} is no exception that takes a message or no argument")
        message = [insn("literal", Literal("string", f"from the stub of {self._name}"))]
        return [
            insn("new", cls.name),
            insn("duplicate", 1, 0),
            *(message if worded else ()),
            insn("invoke", "special", constructor.member),
            insn("throw"),
        ]

    def _calling(self, name: str, method: Method) -> list[Insn]:
        owner, _, simple = name.rpartition(".")
        given, result = method.parameter_types, method.result_type
        fits = self._classes.is_assignable
        for each in self._class(owner or simple).methods.values():
            if (
                (each.name, each.is_static, len(each.parameter_types)) == (simple, True, len(given))
                and all(map(fits, given, each.parameter_types))
                and fits(each.result_type, result)
            ):
                slots = (sum(map(slots_of, given[:index])) for index in range(len(given)))
                loads = map(partial(insn, "load"), map(kind_of, given), slots)
                return [*loads, insn("invoke", "static", each.member)]
        wanted = f"static {short_name(result)} {simple}({', '.join(map(short_name, given))})"
        raise self._wrong(f"to replace {method}, {owner} needs `{wanted}`")

    def _about(self, problem: str) -> str:
        return f'the stub "{self._name}": {problem}'

    def _wrong(self, problem: str) -> UnsupportedError:
        return UnsupportedError(self._about(problem))


def _literals(value: bool | float | str) -> Iterator[Literal]:
    """Each Java type that can hold the value, the most natural first."""
    if isinstance(value, bool):
        yield Literal("Z", int(value))
    elif isinstance(value, str):
        yield Literal("string", value)
        if len(value) == 1 and ord(value) < 1 << 16:
            yield Literal("C", ord(value))
    else:
        if isinstance(value, int):
            for letter in "IJSB":
                if -(1 << _BITS[letter] - 1) <= value < 1 << _BITS[letter] - 1:
                    yield Literal(letter, value)
        yield from (Literal(letter, float(value)) for letter in "DF")


def _spelled(method: Method) -> str:
    return ", ".join(_simple(short_name(each)) for each in signature(method.descriptor)[0])


def _simple(type_name: str) -> str:
    return type_name.strip().replace("$", ".").rpartition(".")[2]
