"""Describes a Jupiter test to the runtime's `Engine`, which runs it with its extensions."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from jmlcheck.translator.classes.attributes import Annotation
from jmlcheck.translator.classes.bytecode import Insn, insn
from jmlcheck.translator.classes.classfile import STATIC, ClassFile, FieldInfo, Method
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import CLASS, STRING, descriptor_of, signature
from jmlcheck.translator.classes.values import string_hash
from jmlcheck.translator.synthetic.invokers import NULL, array_of, number
from jmlcheck.translator.targets.junit.marks import Declaration, Marks
from jmlcheck.translator.targets.junit.runner import class_literal, string

_API = "org/junit/jupiter/api/"
_ENGINE, _CLASS, _METHOD = (f"{_API}extension/{n}" for n in ("Engine", "TestClass", "TestMethod"))
_EXTEND_WITH, _REGISTER = f"L{_API}extension/ExtendWith;", f"{_API}extension/RegisterExtension"
_AUTO_CLOSE = f"{_API}AutoClose"
_DEFAULT_ORDER = (2**31 - 1) // 2
_TYPE, _TEXT = descriptor_of(CLASS), descriptor_of(STRING)


class Step(NamedTuple):
    """A test, or a method before or after it."""

    kind: str
    """The simple name of its annotation, or of the one that that carries."""
    method: Method
    in_own_thread: bool


class Level(NamedTuple):
    """A test class, or one that encloses it."""

    cls: ClassFile
    is_per_class: bool
    steps: Sequence[Step]


def extensions_on(marks: Marks, declaration: Declaration) -> list[str]:
    """The descriptors that `@ExtendWith` gives. JUnit's own annotations carry it too."""
    return list(_extensions(marks, marks.annotations(declaration), set()))


def is_extended(marks: Marks, cls: ClassFile) -> bool:
    """Whether the class, or one of its fields, brings an extension."""
    return any(_registrations(marks, cls))


def run_by_engine(marks: Marks, name: str, levels: Sequence[Level], test: Step) -> list[Insn]:
    """Code that runs the test, and pushes how it ended."""
    described = [NULL]
    for level in levels:
        arguments = [*described, *_class(level.cls), number(level.is_per_class)]
        described = _new(_CLASS, f"L{_CLASS};{_TYPE}Z", arguments)
        for step in level.steps:
            described += [*_step(step), _adding("with", f"L{_METHOD};")]
        described += (each for code in _registrations(marks, level.cls) for each in code)
    repeated = marks.find(test.method, f"{_API}RepeatedTest")
    run = Member(_ENGINE, "run", f"({_TEXT}L{_CLASS};L{_METHOD};[{_TYPE}I)I")
    return [
        string(name),
        *described,
        *_step(test),
        *_classes(extensions_on(marks, test.method)),
        number(int(repeated.text("value")) if repeated else 0),
        insn("invoke", "static", run),
    ]


def _extensions(marks: Marks, annotations: Iterable[Annotation], seen: set[str]) -> Iterator[str]:
    for each in annotations:
        name = each.descriptor[1:-1]
        given = each.values["value"].value if "value" in each.values else None
        values = [element.value for element in given] if isinstance(given, list) else []
        if each.descriptor == _EXTEND_WITH:
            yield from map(str, values)
            continue
        # A repeated annotation stands inside its container.
        yield from _extensions(marks, (e for e in values if isinstance(e, Annotation)), seen)
        if name not in seen and not name.startswith("java/") and marks.classes.exists(name):
            seen.add(name)
            yield from _extensions(marks, marks.annotations(marks.classes[name]), seen)


def _registrations(marks: Marks, cls: ClassFile) -> Iterator[list[Insn]]:
    """For each, code that adds it to the `TestClass` on the stack."""
    for above in marks.supertypes(cls):
        for extension in extensions_on(marks, above):
            yield _extending(extension, is_of_instance=False)
    fields = [
        field
        for above in marks.supertypes(cls)
        for field in sorted(marks.declared.fields(above.name), key=lambda e: string_hash(e.name))
    ]
    for field in sorted(fields, key=lambda each: _order(marks, each)):
        for extension in extensions_on(marks, field):
            yield _extending(extension, is_of_instance=not field.access & STATIC)
        if marks.find(field, _REGISTER):
            yield _naming(field, "registering")
    # A subclass's fields are closed first.
    for field in sorted(fields, key=lambda each: -len(marks.supertypes(each.owner))):
        if marks.find(field, _AUTO_CLOSE):
            yield _naming(field, "closing")


def _order(marks: Marks, field: FieldInfo) -> int:
    mark = marks.find(field, f"{_API}Order")
    return int(mark.text("value")) if mark else _DEFAULT_ORDER


def _extending(extension: str, *, is_of_instance: bool) -> list[Insn]:
    return [*class_literal(extension), number(is_of_instance), _adding("extendedWith", f"{_TYPE}Z")]


def _naming(field: FieldInfo, how: str) -> list[Insn]:
    return [*_class(field.owner), string(field.name), _adding(how, _TYPE + _TEXT)]


def _step(step: Step) -> list[Insn]:
    method = step.method
    arguments = [string(step.kind), *_class(method.owner), string(method.name)]
    arguments += [*_classes(signature(method.descriptor)[0]), number(step.in_own_thread)]
    return _new(_METHOD, f"{_TEXT}{_TYPE}{_TEXT}[{_TYPE}Z", arguments)


def _new(owner: str, parameters: str, arguments: list[Insn]) -> list[Insn]:
    construct = insn("invoke", "special", Member(owner, "<init>", f"({parameters})V"))
    return [insn("new", owner), insn("duplicate", 1, 0), *arguments, construct]


def _adding(name: str, parameters: str) -> Insn:
    return insn("invoke", "virtual", Member(_CLASS, name, f"({parameters})L{_CLASS};"))


def _class(cls: ClassFile) -> list[Insn]:
    return class_literal(descriptor_of(cls.name))


def _classes(descriptors: Iterable[str]) -> list[Insn]:
    return array_of(f"[{_TYPE}", [class_literal(each) for each in descriptors])
