"""Makes up the subclasses of ``jmlcheck.vm.Invoker``, one for each reflective access.

Their code is what a compiler would write, so classes are initialised and contracts are checked.
"""

from jmlcheck.bir.types import Kind
from jmlcheck.bir.values import Constant
from jmlcheck.translator.classes.bytecode import Code, Insn, insn
from jmlcheck.translator.classes.classfile import (
    FINAL,
    PUBLIC,
    STATIC,
    SYNTHETIC,
    ClassFile,
    FieldInfo,
    Method,
)
from jmlcheck.translator.classes.constant_pool import Literal, Member
from jmlcheck.translator.classes.descriptors import OBJECT, descriptor_of, signature
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.classes.object_layout import Layout
from jmlcheck.translator.synthetic.callsites import adapt

INVOKER = "jmlcheck/vm/Invoker"
_MADE = "jdk/internal/reflect/Invoker$"
"""Libraries that tidy stack traces take the frames of this package for reflection's."""
_OBJECT = descriptor_of(OBJECT)
_CALL = "call", f"({_OBJECT}[{_OBJECT}){_OBJECT}"
_RECEIVER = insn("load", Kind.REF, 1)
NULL = insn("literal", Literal("null", None))


class Invokers:
    """The maker of the classes that perform reflective reads, writes and calls."""

    def __init__(self, classes: Classes, layout: Layout) -> None:
        self._classes = classes
        self._layout = layout

    def getter(self, field: FieldInfo) -> Constant:
        if field.name == "$assertionsDisabled":  # the translator has taken its uses out
            read = [number(field.owner.is_jdk)]
        elif field.access & STATIC:
            read = [insn("get_static", _reference(field))]
        else:
            read = [_RECEIVER, insn("get_field", _reference(field))]
        return self.giving([*read, *adapt(field.descriptor, _OBJECT)])

    def setter(self, field: FieldInfo) -> Constant:
        value = _argument(0, field.descriptor)
        if field.access & STATIC:
            return self.giving([*value, insn("put_static", _reference(field)), NULL])
        return self.giving([_RECEIVER, *value, insn("put_field", _reference(field)), NULL])

    def guard(self, field: FieldInfo, *, is_write: bool) -> Constant:
        receiver = [] if field.access & STATIC else [_RECEIVER]
        return self.giving([*receiver, insn("check_guards", field, is_write), NULL])

    def call(
        self, method: Method, caller: ClassFile, is_virtual: bool, made: str | None = None
    ) -> Constant:
        """A constructor can be run on an object of a subclass, `made`."""
        parameters, result = signature(method.descriptor)
        if method.is_constructor:
            new = insn("new", made or method.owner.name)
            how, insns = "special", [new, insn("duplicate", 1, 0)]
        elif method.is_static:
            how, insns = "static", []
        else:
            how, insns = "virtual" if is_virtual else "special", [_RECEIVER]
        for index, parameter in enumerate(parameters):
            insns += _argument(index, parameter)
        insns.append(insn("invoke", how, _reference(method)))
        if not method.is_constructor:
            insns += [NULL] if result == "V" else adapt(result, _OBJECT)
        # Which invariants are due depends on whether the call is the user's.
        return self.giving(insns, caller)

    def allocator(self, cls: ClassFile) -> Constant:
        return self.giving([insn("new", cls.name)])

    def initialiser(self, cls: ClassFile) -> Constant:
        return self.giving([insn("initialise", cls), NULL])

    def giving(self, result: list[Insn], caller: ClassFile | None = None) -> Constant:
        """An invoker that returns what the code leaves on the stack."""
        made = ClassFile(_MADE, FINAL | SYNTHETIC, INVOKER)
        if caller:
            made.source, made.origin = caller.source, caller.origin
        self._classes.define(made).add_method(PUBLIC, *_CALL, Code([*result, insn("leave", True)]))
        return self.instance(made)

    def instance(self, cls: ClassFile) -> Constant:
        return Constant(cls.simple_name, self._layout.record(cls.name))


def number(value: int) -> Insn:
    return insn("literal", Literal("I", int(value)))


def array_of(descriptor: str, elements: list[list[Insn]]) -> list[Insn]:
    """Code that makes an array of what each piece of code pushes."""
    insns = [number(len(elements)), insn("new_array", descriptor, 1)]
    store = insn("store_element", descriptor[1].replace("[", "L"))
    for index, element in enumerate(elements):
        insns += [insn("duplicate", 1, 0), number(index), *element, store]
    return insns


def _reference(declared: FieldInfo | Method) -> Member:
    return Member(declared.owner.name, declared.name, declared.descriptor)


def _argument(index: int, descriptor: str) -> list[Insn]:
    array = insn("load", Kind.REF, 2)
    return [array, number(index), insn("load_element", "L"), *adapt(_OBJECT, descriptor)]
