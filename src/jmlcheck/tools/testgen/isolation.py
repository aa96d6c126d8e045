"""Finds whether the code that a test runs depends on static state or on string identity."""

from collections.abc import Iterable, Iterator

from jmlcheck.base.graphs import reachable
from jmlcheck.bir.types import Kind
from jmlcheck.engines.symbolic.classes import UNBOXED
from jmlcheck.engines.symbolic.recipes import IMMUTABLE
from jmlcheck.result.examples import Example, Named
from jmlcheck.tools.testgen.facts import Facts, is_real
from jmlcheck.translator.classes.bytecode import CallSite, Insn, member_of
from jmlcheck.translator.classes.classfile import FINAL, STATIC, SYNTHETIC, ClassFile, Method
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import OBJECT, STRING, is_reference, package_of

_OF_STRINGS = ("/String;", "/Object;", "/CharSequence;", "/Comparable;", "/Serializable;")
_STATELESS = (OBJECT, "java/lang/Enum", "java/lang/Record")


def classes_reached(facts: Facts, examples: Iterable[Example]) -> set[ClassFile]:
    """Those of the sources whose code may run."""
    own = {each.name: each for each in facts.classes.of_user}
    starts = (name for each in examples for name in _classes_in(each))
    names = reachable(starts, lambda name: _mentioned(own[name]) if name in own else ())
    return {own[name] for name in names if name in own}


def meddling_classes(reached: set[ClassFile]) -> list[str]:
    """Those whose initialiser may write another's static field, after a test has set it."""
    names = {each.name for each in reached}

    def meddles(cls: ClassFile) -> bool:
        code = method.code if (method := cls.methods.get(("<clinit>", "()V"))) else None
        return any(
            (member := member_of(each))
            and member.owner in names
            and (each.name == "invoke" or member.owner != cls.name)
            for each in (code.insns if code else ())
            if each.name in ("invoke", "put_static")
        )

    return sorted(each.name for each in reached if meddles(each))


def may_compare_strings(reached: set[ClassFile]) -> bool:
    """By identity, so that an equal literal cannot stand for another string."""
    for method in (e for cls in reached for e in cls.methods.values() if is_real(e)):
        code = method.code.insns if method.code else []
        for at, each in enumerate(code):
            if (member := member_of(each)) and "dentityHash" in member.owner + member.name:
                return True
            if each.name == "branch" and each.args[1:] in (("==", 2), ("!=", 2)):
                # If the right operand is one instruction, the left one ends just before it.
                operands = code[at - 1 - (code[at - 1].name == "load") : at]
                if all(_may_give_string(method, e) for e in operands):
                    return True
    return False


def _may_give_string(method: Method, instruction: Insn) -> bool:
    if member := member_of(instruction):
        return member.descriptor.endswith(_OF_STRINGS)
    match instruction:
        case "load", (kind, slot):
            return kind is Kind.REF and bool(slot or method.is_static)
        case "literal", (constant,):
            return isinstance(constant.value, str)
        case "load_element", (letter,):
            return bool(letter == "L")
    return instruction.name in ("cast", "dynamic")


def packages_to_reload(facts: Facts, reached: set[ClassFile]) -> list[str]:
    """Empty unless a test could change a static field, or what it leads to."""
    is_shared = any(
        each.access & (STATIC | SYNTHETIC) == STATIC
        and is_real(each)
        and (not each.access & FINAL or _can_change(facts, each.descriptor, set()))
        for cls in reached
        for each in cls.fields.values()
    )
    return sorted({package_of(each.name) for each in facts.classes.of_user}) if is_shared else []


def _classes_in(example: Example) -> Iterator[str]:
    yield example.owner
    yield from (each.owner for each in example.steps)
    yield from (each.owner for each in example.before.statics)
    held = [value for _, value in example.arguments]
    held += (each for step in example.steps for each in step.arguments)
    for item in example.before.items:
        yield item.type.lstrip("[")[1:-1]
        held += (*(each.value for each in item.cells), *(item.elements or ()))
    yield from (each.owner for each in held if isinstance(each, Named))


def _mentioned(cls: ClassFile) -> Iterator[str]:
    yield from filter(None, (cls.super_name, *cls.interfaces))
    codes = (each.code for each in cls.methods.values() if each.code)
    for argument in (e for code in codes for insn in code.insns for e in insn.args):
        if isinstance(argument, Member):
            yield argument.owner
        elif isinstance(argument, CallSite):
            handles = (getattr(each.value, "member", None) for each in argument.arguments)
            yield from (each.owner for each in handles if each)


def _can_change(facts: Facts, descriptor: str, seen: set[str]) -> bool:
    name = descriptor[1:-1]
    is_value = not is_reference(descriptor) or name in (*UNBOXED, STRING)
    if is_value or descriptor[1:].startswith(IMMUTABLE) or descriptor in seen:
        return False
    if descriptor[0] == "[" or not facts.exists(name) or not facts.classes[name].source:
        return True
    seen.add(descriptor)
    cls, classes = facts.classes[name], facts.classes
    below = (each for each in classes.of_user if cls in classes.hierarchy(each))
    owners = {e for each in below for e in classes.superclasses(each) if e.name not in _STATELESS}
    fields = (e for each in owners for e in each.fields.values() if not e.access & STATIC)
    # A lambda may implement an interface, and capture anything.
    return cls.is_interface or any(
        not each.access & FINAL or _can_change(facts, each.descriptor, seen) for each in fields
    )
