"""Lowers the calls of `Spec` that name the locations of a frame."""

from collections.abc import Sequence

from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.classfile import MODEL, STATIC, FieldInfo
from jmlcheck.translator.classes.descriptors import BOXES, OBJECT, STRING, kind_of
from jmlcheck.translator.classes.fragments import calls
from jmlcheck.translator.lowering.protocols import Emitter

_HOLD_NO_ELEMENTS = frozenset({STRING, *BOXES.values(), "java/lang/Thread", "java/lang/Enum"})


def names_location(lowering: Emitter) -> bool:
    """Whether the field that this instruction reads is one that a frame lists."""
    following = lowering.insns[lowering.index + 1 : lowering.index + 4]
    return any(calls(each, "field") for each in [e for e in following if e.name != "cast"][:1])


def allow_field(lowering: Emitter, declared: FieldInfo) -> bool:
    """Gives whether the field must still be read, for its insides. That could make an action."""
    fields, out, stack = lowering.linker.contracts.fields, lowering.out, lowering.stack
    this = [] if declared.access & STATIC else [stack.entries[-1].register]
    if fields.is_indirect(declared):
        fields.emit_allow(out, declared, this)
    elif this:
        out.emit(Op.ALLOW_FIELD, *this, operand=lowering.linker.layout.field(declared))
    else:
        group, field = lowering.linker.layout.static(declared)
        out.emit(Op.ALLOW_FIELD, lowering.constant(Kind.REF, group), operand=field)
    if MODEL not in declared.annotations and _may_have_insides(lowering, declared):
        return True
    stack.pop_many(len(this))
    return False


def lower(lowering: Emitter, name: str, parameters: Sequence[str]) -> None:
    stack, out, layout = lowering.stack, lowering.out, lowering.linker.layout
    previous = lowering.insns[lowering.index - 1]
    if name == "field":
        value = stack.pop_unconverted()
        if kind_of(parameters[0]) is Kind.REF and previous.name in (
            "get_field",
            "get_static",
            "cast",
        ):
            out.emit(Op.ALLOW_INSIDES, value)
    elif name == "range":
        out.emit(Op.ALLOW_RANGE, *stack.pop_many(3))
    elif name == "statics":
        stack.pop()
        cls = lowering.linker.classes[str(previous.args[0].value)]
        out.emit(Op.ALLOW_ALL, lowering.constant(Kind.REF, layout.statics(cls)))
    elif name == "fieldsAbove":
        this = stack.pop()
        for field in layout.record(lowering.method.owner.super_name or OBJECT).fields:
            out.emit(Op.ALLOW_FIELD, this, operand=field)
            if field.holds is None:
                out.emit(Op.ALLOW_INSIDES, out.compute(Kind.REF, Op.GET_FIELD, this, operand=field))
    else:  # elements, fields
        subject = stack.pop()
        out.emit(Op.ALLOW_ALL, subject)
        if name == "fields":
            lowering.linker.contracts.fields.emit_allow_groups(out, subject)


def _may_have_insides(lowering: Emitter, declared: FieldInfo) -> bool:
    if declared.descriptor[0] != "L":
        return False
    cls = lowering.linker.classes[declared.descriptor[1:-1]]
    above = list(lowering.linker.classes.superclasses(cls))
    if any(each.name in _HOLD_NO_ELEMENTS for each in above):
        return False
    return cls.is_interface or cls.name == OBJECT or any(c.is_jdk and c.fields for c in above)
