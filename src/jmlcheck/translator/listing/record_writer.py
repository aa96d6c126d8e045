"""Writes what the JDK's code and reflection need to know of one of the user's classes."""

from collections.abc import Callable, Iterable, Iterator

from jmlcheck.bir.builder import Builder
from jmlcheck.bir.code import Contract, Function
from jmlcheck.bir.ops import Op
from jmlcheck.bir.printer import flags, indented, name, string
from jmlcheck.translator.classes.attributes import Details
from jmlcheck.translator.classes.classfile import (
    GHOST,
    MODEL,
    SYNCHRONIZED,
    ClassFile,
    FieldInfo,
    Method,
    string_literals,
)
from jmlcheck.translator.classes.descriptors import signature
from jmlcheck.translator.contracts.methods import Caller
from jmlcheck.translator.listing import names
from jmlcheck.translator.listing.annotations import annotations_text, element_text
from jmlcheck.translator.listing.names import dotted, flag_words, method_label, type_text
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.specs import SYNTHETIC_PREFIX
from jmlcheck.translator.synthetic.declarations import Declarations


class RecordWriter:
    """The writer of the `record` that stands for a class in a listing."""

    def __init__(self, linker: Linker, refer: Callable[[Function | Contract], str]) -> None:
        self._linker, self._refer = linker, refer
        self._declared = Declarations(linker.classes)

    def lines(self, cls: ClassFile) -> list[str]:
        annotations = annotations_text(self._declared.attributes(cls.name).details.annotations)
        is_specified = self._linker.contracts.invariants.is_specified(cls)
        bits = cls.access | (names.IS_SPECIFIED if is_specified else 0)
        head = (
            f"{annotations}record {name(str(cls))} extends {name(dotted(str(cls.super_name)))}"
            f"{_classes('implements', cls.interfaces)} in {string(str(cls.source))}"
            f"{flags(flag_words(bits, names.CLASS_FLAGS))}"
        )
        return [f"{head} {{", *indented(f"{each};" for each in self._members(cls)), "}"]

    def _members(self, cls: ClassFile) -> Iterator[str]:
        yield from self._reflected(cls)
        yield from (self._field(e) for e in cls.fields.values() if MODEL not in e.annotations)
        if initialiser := self._linker.initialisers.function(cls):
            yield f"initialiser = {self._refer(initialiser)}"
        for method in cls.methods.values():
            # A clause's function is only ever called by its name.
            if method.is_virtual or not method.name.startswith(SYNTHETIC_PREFIX):
                yield self._method(method)
        for above in self._linker.classes.hierarchy(cls)[:-1]:
            for method in above.methods.values():
                yield from self._inherited(cls, method)

    def _reflected(self, cls: ClassFile) -> Iterator[str]:
        found = self._declared.attributes(cls.name)
        if (cls.simple_name, cls.modifiers) != (cls.name.rpartition("/")[2], cls.access):
            modifiers = flags(flag_words(cls.modifiers, names.CLASS_FLAGS))
            yield f"named {string(cls.simple_name)}{modifiers}"
        host = self._declared.nest_host(cls.name)
        relations = {
            "nest_host": host != cls.name and host,
            "declaring_class": found.declaring_class,
            "enclosing_class": found.enclosing_class,
        }
        yield from (_has(word, [other]) for word, other in relations.items() if other)
        if found.enclosing_method:
            yield f"has enclosing_method {' '.join(map(name, found.enclosing_method))}"
        if found.member_classes:
            yield _has("member_classes", found.member_classes)
        if found.permitted is not None:
            yield _has("permitted", found.permitted)
        for (component, descriptor), details in found.components.items():
            annotations = annotations_text(details.annotations)
            yield f"{annotations}component {name(type_text(descriptor))} {name(component)}"
        if literals := string_literals(cls):
            yield f"literals {', '.join(map(string, literals))}"

    def _field(self, field: FieldInfo) -> str:
        bits = field.access | (names.IS_GHOST if GHOST in field.annotations else 0)
        bits |= names.IS_BENIGN if self._linker.layout.has_benign_races(field) else 0
        text = (
            f"{annotations_text(self._declared.details(field).annotations)}"
            f"field {name(type_text(field.descriptor))} {name(field.name)}"
            f"{flags(flag_words(bits, names.FIELD_FLAGS))}"
        )
        if field.constant is None:
            return text
        value = field.constant.value
        return f"{text} = {string(value) if isinstance(value, str) else repr(value)}"

    def _method(self, method: Method) -> str:
        details, scratch = self._declared.details(method), Builder()
        if method.is_constructor:
            self._linker.contracts.emit_constructed(scratch, method, 0)
        after_new = {each.op: each.operand for each in scratch.code}
        bits = method.access | (names.MARKS if Op.MARK in after_new else 0)
        bits |= names.IS_MODEL if MODEL in method.annotations else 0
        text = _heading(method, details) + flags(flag_words(bits, names.METHOD_FLAGS))
        if details.default:
            text += f" default {element_text(details.default)}"
        if Op.CHECK in after_new:
            text += f" check {self._refer(after_new[Op.CHECK])}"
        if method.code:
            line = min(method.code.lines.values(), default=0)
            text += f" = {self._refer(self._linker.function(method))} at {line}"
        return text

    def _inherited(self, cls: ClassFile, method: Method) -> Iterator[str]:
        """If the class puts the method under more contracts. A library's code is left out."""
        linker, contracts = self._linker, self._linker.contracts
        if not (method.is_virtual and method.read_code):
            return
        if not contracts.adds_to(cls, method, from_user=True):
            return
        is_for_all = contracts.adds_to(cls, method)
        if not (is_for_all or linker.classes.select(cls, method) is method):
            return
        text = f"inherited {name(method_label(method))}{'' if is_for_all else ' is from_user'}"
        if method.owner.source:
            yield f"{text} = {self._refer(linker.function(method, cls, from_user=True))}"
            return
        is_locked = bool(method.access & SYNCHRONIZED)
        checks = contracts.checks_of(method, cls, Caller.CODE, is_locked=is_locked)
        uses = {"enter": checks.contract, "before": checks.on_arguments, "after": checks.on_result}
        yield text + "".join(f" {word} {self._refer(each)}" for word, each in uses.items() if each)


def _heading(method: Method, details: Details) -> str:
    parameters, result = signature(method.descriptor)
    return (
        f"{annotations_text(details.annotations)}method {name(type_text(result))} "
        f"{name(method.name)}({', '.join(name(type_text(each)) for each in parameters)})"
        f"{_classes('throws', details.throws)}"
    )


def _classes(word: str, class_names: Iterable[str]) -> str:
    joined = ", ".join(name(dotted(each)) for each in class_names)
    return joined and f" {word} {joined}"


def _has(relation: str, class_names: Iterable[str]) -> str:
    return " ".join(["has", relation, *(name(dotted(each)) for each in class_names)])
