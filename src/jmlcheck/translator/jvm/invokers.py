"""Makes up the subclasses of ``jmlcheck.vm.Invoker``, one for each reflective access.

Their code is what a compiler would write, so classes are initialised and contracts are checked.
"""

from jmlcheck.bir.types import Kind
from jmlcheck.bir.values import Constant
from jmlcheck.translator.jvm.bytecode import Code, Insn, insn
from jmlcheck.translator.jvm.callsites import adapt
from jmlcheck.translator.jvm.classes import Classes
from jmlcheck.translator.jvm.classfile import FINAL, PUBLIC, STATIC, SYNTHETIC, ClassFile, FieldInfo
from jmlcheck.translator.jvm.descriptors import OBJECT, descriptor_of
from jmlcheck.translator.jvm.layout import Layout
from jmlcheck.translator.jvm.pool import Literal, Member

_INVOKER = "jmlcheck/vm/Invoker"
_OBJECT = descriptor_of(OBJECT)
_CALL = "call", f"({_OBJECT}[{_OBJECT}){_OBJECT}"
_RECEIVER = insn("load", Kind.REF, 1)
_NULL = insn("literal", Literal("null", None))


class Invokers:
    def __init__(self, classes: Classes, layout: Layout) -> None:
        self._classes = classes
        self._layout = layout

    def getter(self, field: FieldInfo) -> Constant:
        member = Member(field.owner.name, field.name, field.descriptor)
        if field.name == "$assertionsDisabled":  # the translator has taken its uses out
            read = [insn("literal", Literal("I", int(field.owner.is_jdk)))]
        elif field.access & STATIC:
            read = [insn("get_static", member)]
        else:
            read = [_RECEIVER, insn("get_field", member)]
        return self._make(field.owner, [*read, *adapt(field.descriptor, _OBJECT)])

    def setter(self, field: FieldInfo) -> Constant:
        member = Member(field.owner.name, field.name, field.descriptor)
        value = _argument(0, field.descriptor)
        if field.access & STATIC:
            return self._make(field.owner, [*value, insn("put_static", member), _NULL])
        return self._make(field.owner, [_RECEIVER, *value, insn("put_field", member), _NULL])

    def initialiser(self, cls: ClassFile) -> Constant:
        return self._make(cls, [insn("initialise", cls), _NULL])

    def _make(self, owner: ClassFile, result: list[Insn]) -> Constant:
        made = ClassFile(f"{owner.name}$$Invoker$", FINAL | SYNTHETIC, _INVOKER)
        self._classes.define(made).add_method(PUBLIC, *_CALL, Code([*result, insn("leave", True)]))
        return Constant(made.name, self._layout.record(made.name))


def _argument(index: int, descriptor: str) -> list[Insn]:
    array, position = insn("load", Kind.REF, 2), insn("literal", Literal("I", index))
    return [array, position, insn("load_element", "L"), *adapt(_OBJECT, descriptor)]
