"""The code behind a switch on patterns: it finds the first label, from some index on, that fits."""

from collections.abc import Sequence

from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.bytecode import CallSite, Insn, insn
from jmlcheck.translator.classes.constant_pool import Dynamic, Handle, Literal, Member
from jmlcheck.translator.classes.descriptors import (
    OBJECT,
    STRING,
    class_name_of,
    is_reference,
    signature,
    slots_of,
)
from jmlcheck.translator.classes.errors import UnsupportedError

_TARGET, _RESTART = insn("load", Kind.REF, 0), insn("load", Kind.INT, 1)
_EQUALS = insn("invoke", "virtual", Member(STRING, "equals", f"(L{OBJECT};)Z"))
_NAME = insn("invoke", "virtual", Member("java/lang/Enum", "name", f"()L{STRING};"))
_MATCHES = insn("invoke", "static", Member("jmlcheck/vm/Labels", "matches", f"(L{OBJECT};I)Z"))
_PREVIEW = "a switch with patterns of primitive types, a preview feature, is not supported"


def select_label(site: CallSite) -> list[Insn]:
    """Gives -1 for null, and the number of labels if none fits."""
    target = signature(site.descriptor)[0][0]
    if not is_reference(target):
        return _select_primitive(target, site.arguments)
    enum = class_name_of(target) if site.bootstrap.name == "enumSwitch" else None
    insns = [_TARGET, insn("branch", 4, "!=", 1), *_give(-1)]
    for index, label in enumerate(site.arguments):
        tests = _tests(label, enum)
        following = len(insns) + 3 + sum(len(test) + 1 for test in tests) + 2
        insns += [_RESTART, insn("literal", Literal("I", index)), insn("branch", following, ">", 2)]
        for test in tests:
            insns += [*test, insn("branch", following, "==", 1)]
        insns += _give(index)
    return [*insns, *_give(len(site.arguments))]


def _select_primitive(target: str, labels: Sequence[Literal]) -> list[Insn]:
    """javac switches on a record's primitive component, with its own type as every label."""
    for label in labels:
        match label.value:
            case Dynamic(Member(_, "primitiveClass"), _, letter) if letter == target:
                pass
            case _:
                raise UnsupportedError(_PREVIEW)
    return [insn("load", Kind.INT, slots_of(target)), insn("leave", True)]


def _give(index: int) -> list[Insn]:
    return [insn("literal", Literal("I", index)), insn("leave", True)]


def _tests(label: Literal, enum: str | None) -> list[list[Insn]]:
    """Pieces of code that each push a boolean. The label fits if all are true."""
    match label:
        case Literal("class", str(name)):
            return [[_TARGET, insn("instance_of", name)]]
        case Literal("string", str(name)) if enum:
            return _is_constant(enum, name)
        case Literal("string"):
            return [[insn("literal", label), _TARGET, _EQUALS]]
        case Literal("I"):
            return [[_TARGET, insn("literal", label), _MATCHES]]
    # A qualified enum constant is EnumDesc.of(ClassDesc.of(class), name).
    match _arguments_of(label, "java/lang/Enum$EnumDesc"):
        case [described, Literal("string", str(name))]:
            match _arguments_of(described, "java/lang/constant/ClassDesc"):
                case [Literal("string", str(class_name))]:
                    return _is_constant(class_name.replace(".", "/"), name)
    raise UnsupportedError(_PREVIEW)


def _is_constant(enum: str, name: str) -> list[list[Insn]]:
    """By name, since a constant that the class no longer has fits nothing."""
    has_name = [insn("literal", Literal("string", name)), _TARGET, _NAME, _EQUALS]
    return [[_TARGET, insn("instance_of", enum)], has_name]


def _arguments_of(constant: Literal, factory: str) -> Sequence[Literal] | None:
    """If the constant is the result of that class's `of`."""
    match constant.value:
        case Dynamic(Member(_, "invoke"), [Literal(_, Handle(_, called)), *arguments]):
            return arguments if called[:2] == (factory, "of") else None
    return None
