"""Makes the code behind `invokedynamic`: lambdas, concatenation, records' methods, switches."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from jmlcheck.base.diagnostics import Place
from jmlcheck.bir.ops import Op
from jmlcheck.translator.classes.bytecode import LAMBDA_FACTORY, CallSite, Code, Insn, insn
from jmlcheck.translator.classes.classfile import (
    FINAL,
    PRIVATE,
    PUBLIC,
    STATIC,
    SYNTHETIC,
    ClassFile,
    FieldInfo,
    Method,
)
from jmlcheck.translator.classes.constant_pool import Handle, HandleKind, Literal, Member
from jmlcheck.translator.classes.descriptors import (
    BOXES,
    OBJECT,
    PRIMITIVES,
    STRING,
    class_name_of,
    descriptor_of,
    is_reference,
    kind_of,
    signature,
    slots_of,
)
from jmlcheck.translator.classes.errors import UnsupportedError
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.synthetic.switches import select_label

OUTPUT = "output"
"""The name of a site whose result is only printed."""

METHOD_HANDLE = "java/lang/invoke/MethodHandle"

_OBJECT, _STRING = descriptor_of(OBJECT), descriptor_of(STRING)
_FACTORIES = (LAMBDA_FACTORY, "java/lang/invoke/StringConcatFactory")
_BUILDER = "java/lang/StringBuilder"
_UNBOXED = {descriptor_of(box): letter for letter, box in BOXES.items()}
_SERIALIZABLE, _MARKERS, _BRIDGES = 1, 2, 4
_HOW = {HandleKind.STATIC: "static", HandleKind.SPECIAL: "special", HandleKind.NEW: "special"}
_ARGUMENT, _CONSTANT = "\1", "\2"


def link(classes: Classes, caller: ClassFile, site: CallSite, place: Place | None) -> Method:
    """A static method with the site's descriptor that does what the site does."""
    name = site.bootstrap.name if site.bootstrap.owner in _FACTORIES else ""
    is_lambda = name in ("metafactory", "altMetafactory")
    cls = _define(classes, caller, "Lambda" if is_lambda else "Site")
    lines = {0: place.line} if place else {}
    arguments: list[Any] = [literal.value for literal in site.arguments]
    if is_lambda:
        insns = _lambda(cls, site, arguments, lines)
    elif name == "makeConcatWithConstants":
        insns = _concatenation(arguments[0], loads(site.descriptor), arguments[1:])
    elif name == "makeConcat":
        recipe = _ARGUMENT * len(signature(site.descriptor)[0])
        insns = _concatenation(recipe, loads(site.descriptor), ())
    elif site.bootstrap.owner == "java/lang/runtime/ObjectMethods":
        insns = _record_method(site.name, classes[arguments[0]], [h.member for h in arguments[2:]])
    elif site.bootstrap.owner == "java/lang/runtime/SwitchBootstraps":
        insns = select_label(site)
    else:
        owner = site.bootstrap.owner.replace("/", ".")
        raise UnsupportedError(
            f"a call site that {owner}.{site.bootstrap.name} links is not supported"
        )
    return cls.add_method(
        STATIC | SYNTHETIC, f"<{site.name}>", site.descriptor, Code(insns, lines=lines)
    )


def calling_handle(
    classes: Classes, caller: ClassFile, name: str, factory: str, erased: str, exact: str
) -> Method:
    """As `link` for a lambda, but its target is a method handle, which it captures first."""
    captured = "".join(signature(factory)[0])
    target = Member(METHOD_HANDLE, "invokeExact", f"({captured}{exact[1:]}")
    arguments = (
        Literal("method type", erased),
        Literal("handle", Handle(HandleKind.VIRTUAL, target)),
        Literal("method type", exact),
    )
    site = CallSite(
        bootstrap=Member(LAMBDA_FACTORY, "metafactory", ""),
        arguments=arguments,
        name=name,
        descriptor=f"(L{METHOD_HANDLE};{factory[1:]}",
    )
    return link(classes, caller, site, None)


def for_output(
    classes: Classes, caller: ClassFile, how: str, callee: Method, place: Place | None
) -> Method:
    """A static method that only makes the call. Its name says that the result is only printed."""
    descriptor = f"({''.join(callee.parameter_types)}){callee.result_type}"
    insns = [each for _, load in loads(descriptor) for each in load]
    insns += [insn("invoke", how, callee.member), insn("leave", True)]
    code = Code(insns, lines={0: place.line} if place else {})
    return _define(classes, caller, "Site").add_method(
        STATIC | SYNTHETIC, f"<{OUTPUT}>", descriptor, code
    )


def _define(classes: Classes, caller: ClassFile, kind: str) -> ClassFile:
    prefix = f"{caller.name}$${kind}$"
    return classes.define(
        ClassFile(prefix, FINAL | SYNTHETIC, OBJECT, (), caller.source, caller.origin)
    )


def _invoke(how: str, owner: str, name: str, descriptor: str) -> Insn:
    return insn("invoke", how, Member(owner, name, descriptor))


def loads(descriptor: str, slot: int = 0) -> Iterator[tuple[str, list[Insn]]]:
    """Each parameter's type, and the code that pushes it."""
    for parameter in signature(descriptor)[0]:
        yield parameter, [insn("load", kind_of(parameter), slot)]
        slot += slots_of(parameter)


def _lambda(
    cls: ClassFile, site: CallSite, arguments: list[Any], lines: dict[int, int]
) -> list[Insn]:
    erased, handle, instantiated, *extra = arguments
    captured_types, interface = signature(site.descriptor)
    flags, rest = (extra[0], iter(extra[1:])) if extra else (0, iter(()))
    markers = [next(rest) for _ in range(next(rest))] if flags & _MARKERS else []
    bridges = [next(rest) for _ in range(next(rest))] if flags & _BRIDGES else []
    if flags & _SERIALIZABLE:
        markers.append("java/io/Serializable")
    cls.interfaces = (class_name_of(interface), *markers)

    captured = [Member(cls.name, f"captured${n}", each) for n, each in enumerate(captured_types)]
    for _, name, descriptor in captured:
        cls.fields[name] = FieldInfo(cls, PRIVATE | FINAL | SYNTHETIC, name, descriptor)
    for descriptor in (erased, *bridges):
        body = _forward(handle, captured, descriptor, instantiated)
        cls.add_method(PUBLIC, site.name, descriptor, Code(body, lines=lines))
    if not captured:
        return [insn("singleton", cls.name), insn("leave", True)]
    insns = [insn("new", cls.name)]
    for field, (_, load) in zip(captured, loads(site.descriptor), strict=True):
        insns += [insn("duplicate", 1, 0), *load, insn("put_field", field)]
    return [*insns, insn("leave", True)]


def _forward(
    handle: Handle, captured: Sequence[Member], descriptor: str, instantiated: str
) -> list[Insn]:
    target, how = handle.member, _HOW.get(handle.kind, "virtual")
    wanted, produced = signature(target.descriptor)
    insns = []
    if handle.kind is HandleKind.NEW:
        insns += [insn("new", target.owner), insn("duplicate", 1, 0)]
        produced = descriptor_of(target.owner)
    elif handle.kind is not HandleKind.STATIC:
        wanted = (descriptor_of(target.owner), *wanted)
    for field in captured:
        insns += [insn("load", kind_of(_OBJECT), 0), insn("get_field", field)]
    exact_parameters, exact_result = signature(instantiated)
    passed = zip(loads(descriptor, 1), exact_parameters, wanted[len(captured) :], strict=True)
    for (erased, load), exact, parameter in passed:
        insns += [*load, *adapt(erased, exact), *adapt(exact, parameter)]
    insns.append(insn("invoke", how, target))
    if exact_result == "V":
        return [*insns, insn("leave", False)]
    return [*insns, *adapt(produced, exact_result), insn("leave", True)]


def adapt(source: str, target: str) -> list[Insn]:
    """Casts, boxes, unboxes or widens the value on top of the stack."""
    if source == target:
        return []
    if is_reference(source) and is_reference(target):
        return [] if target == _OBJECT else [insn("cast", class_name_of(target))]
    if is_reference(target):
        letter = _UNBOXED.get(target, source)
        boxing = _invoke("static", BOXES[letter], "valueOf", f"({letter})L{BOXES[letter]};")
        return [*adapt(source, letter), boxing]
    if is_reference(source):
        letter = _UNBOXED.get(source, target)
        owner = BOXES[letter] if letter in "ZC" else "java/lang/Number"
        unboxing = _invoke("virtual", owner, f"{PRIMITIVES[letter]}Value", f"(){letter}")
        return [insn("cast", owner), unboxing, *adapt(letter, target)]
    kinds = kind_of(source), kind_of(target)
    return [] if kinds[0] is kinds[1] else [insn("convert", *kinds)]


def _concatenation(
    recipe: str, arguments: Iterator[tuple[str, list[Insn]]], constants: Sequence[str]
) -> list[Insn]:
    insns = [
        insn("new", _BUILDER),
        insn("duplicate", 1, 0),
        _invoke("special", _BUILDER, "<init>", "()V"),
    ]
    remaining = iter(constants)
    for piece in filter(None, re.split(f"([{_ARGUMENT}{_CONSTANT}])", recipe)):
        if piece == _ARGUMENT:
            descriptor, push = next(arguments)
        else:
            text = next(remaining) if piece == _CONSTANT else piece
            descriptor, push = _STRING, [insn("literal", Literal("string", text))]
        if descriptor != _STRING:
            descriptor = (
                _OBJECT
                if is_reference(descriptor)
                else {"B": "I", "S": "I"}.get(descriptor, descriptor)
            )
        insns += [*push, _invoke("virtual", _BUILDER, "append", f"({descriptor})L{_BUILDER};")]
    return [*insns, _invoke("virtual", _BUILDER, "toString", f"(){_STRING}"), insn("leave", True)]


def _record_method(name: str, record: ClassFile, components: Sequence[Member]) -> list[Insn]:
    def number(value: int) -> Insn:
        return insn("literal", Literal("I", value))

    def push(slot: int, component: Member) -> list[Insn]:
        return [insn("load", kind_of(_OBJECT), slot), insn("get_field", component)]

    def boxed(slot: int, component: Member) -> list[Insn]:
        return [*push(slot, component), *adapt(component.descriptor, _OBJECT)]

    if name == "toString":
        recipe = f"{record.simple_name}[{', '.join(f'{c.name}={_ARGUMENT}' for c in components)}]"
        return _concatenation(recipe, ((c.descriptor, push(0, c)) for c in components), ())
    if name == "hashCode":
        insns = [number(0)]
        for component in components:
            insns += [number(31), insn("arithmetic", Op.MUL, kind_of("I")), *boxed(0, component)]
            insns.append(_invoke("static", "java/util/Objects", "hashCode", f"({_OBJECT})I"))
            insns.append(insn("arithmetic", Op.ADD, kind_of("I")))
        return [*insns, insn("leave", True)]

    equals = _invoke("static", "java/util/Objects", "equals", f"({_OBJECT}{_OBJECT})Z")
    tests = [[insn("load", kind_of(_OBJECT), 1), insn("instance_of", record.name)]]
    tests += [[*boxed(0, component), *boxed(1, component), equals] for component in components]
    different = sum(len(test) + 1 for test in tests) + 2
    insns = [each for test in tests for each in (*test, insn("branch", different, "==", 1))]
    return [*insns, number(1), insn("leave", True), number(0), insn("leave", True)]
