"""Notes an access in a weak mode, such as a `lazySet`, and whether the user has accepted it."""

from collections.abc import Iterator
from itertools import takewhile

from jmlcheck.bir.code import Global, Topic
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Field, Kind
from jmlcheck.translator.classes.classfile import FieldInfo
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import descriptor_of, short_name, signature
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.lowering.protocols import Emitter


def note(lowering: Emitter, access: Member) -> None:
    topic = Topic.ACCEPTED_ACCESS if _is_accepted(lowering, access) else Topic.WEAK_ACCESS
    text = lowering.linker.layout.string(f"{short_name(descriptor_of(access.owner))}.{access.name}")
    lowering.out.emit(Op.REMARK, lowering.constant(Kind.REF, text), operand=topic)


def _is_accepted(lowering: Emitter, access: Member) -> bool:
    """By the name of the calling method, or by a field that says which variable is accessed."""
    operands = lowering.stack.entries[-1 - len(signature(access.descriptor)[0]) :]
    # An atomic or a handle is the receiver. Unsafe takes an object and an offset.
    register = operands[2 if access.owner.endswith("/Unsafe") else 0].register
    is_benign = lowering.linker.layout.has_benign_races
    return is_benign(lowering.method) or any(map(is_benign, _fields_behind(lowering, register)))


def _fields_behind(lowering: Emitter, register: int) -> Iterator[FieldInfo]:
    writers = [each for each in lowering.out.code if each.dst == register]
    if not writers or writers[-1].op not in (Op.GET_FIELD, Op.GET_GLOBAL):
        return
    operand = writers[-1].operand
    field: Field = operand.field if isinstance(operand, Global) else operand
    classes = lowering.linker.classes
    declared = classes[field.owner.replace(".", "/")].fields[field.name]
    yield declared
    yield from _handled_by(classes, declared)


def _handled_by(classes: Classes, handle: FieldInfo) -> Iterator[FieldInfo]:
    """The field whose class and name are literals in the initialiser of a static handle."""
    initialiser = handle.owner.methods.get(("<clinit>", "()V"))
    insns = initialiser.code.insns if initialiser and initialiser.code else []
    own = Member(handle.owner.name, handle.name, handle.descriptor)
    for index, (name, args) in enumerate(insns):
        if name == "put_static" and args[0] == own:
            before = takewhile(lambda each: each.name != "put_static", reversed(insns[:index]))
            literals = [each.args[0] for each in before if each.name == "literal"]
            owners = [str(each.value) for each in literals if each.type == "class"]
            names = [str(each.value) for each in literals if each.type == "string"]
            if owners and len(names) == 1 and classes.exists(owners[-1]):
                yield from filter(None, [classes[owners[-1]].fields.get(names[0])])
