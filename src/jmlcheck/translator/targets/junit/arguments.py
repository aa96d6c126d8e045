"""The values of a `@ParameterizedTest` that can be read from its annotations alone."""

from collections.abc import Iterator

from jmlcheck.translator.classes.attributes import Element
from jmlcheck.translator.classes.bytecode import Insn, insn
from jmlcheck.translator.classes.classfile import ENUM, Method
from jmlcheck.translator.classes.constant_pool import Literal, Member
from jmlcheck.translator.classes.descriptors import (
    BOXES,
    CLASS,
    STRING,
    class_name_of,
    descriptor_of,
    is_reference,
    signature,
)
from jmlcheck.translator.synthetic.callsites import adapt
from jmlcheck.translator.synthetic.invokers import NULL
from jmlcheck.translator.targets.junit.marks import Mark, Marks

_PROVIDERS = "org/junit/jupiter/params/provider/"
_VALUES, _ENUM, _NULL = SOURCES = tuple(f"{_PROVIDERS}{n}Source" for n in ("Value", "Enum", "Null"))
_WIDER = {"B": "SIJFD", "S": "IJFD", "C": "IJFD", "I": "JFD", "J": "FD", "F": "D"}


class _NeedsJUnitError(Exception):
    """Only JUnit's own code can say what the values are, or why there are none."""


def arguments_of(marks: Marks, method: Method) -> list[tuple[Insn, ...]]:
    """For each run, code that pushes its argument. Empty if JUnit must work them out."""
    parameters = signature(method.descriptor)[0]
    sources = [mark for mark in marks.on(method) if mark.name.startswith(_PROVIDERS)]
    if (
        len(parameters) != 1
        or any(mark.name not in SOURCES for mark in sources)
        or len({mark.name for mark in sources}) < len(sources)
        or b"RuntimeVisibleParameterAnnotations" in method.owner.data
    ):
        return []
    try:
        return [tuple(code) for mark in sources for code in _provided(marks, mark, parameters[0])]
    except _NeedsJUnitError:
        return []


def has_source(marks: Marks, method: Method) -> bool:
    return any(mark.name.startswith(_PROVIDERS) for mark in marks.on(method))


def _provided(marks: Marks, mark: Mark, wanted: str) -> Iterator[list[Insn]]:
    if mark.name == _NULL:
        if not is_reference(wanted):
            raise _NeedsJUnitError
        yield [NULL]
        return
    if mark.name == _ENUM:
        values = _constants(marks, mark, wanted)
    else:
        given = [elements for key in mark.values if (elements := mark.elements(key))]
        if len(given) != 1:
            raise _NeedsJUnitError
        values = [_value(each) for each in given[0]]
    for descriptor, push in values:
        boxed = descriptor_of(BOXES[descriptor]) if descriptor in BOXES else descriptor
        is_wider = not is_reference(wanted) and wanted in descriptor + _WIDER.get(descriptor, "")
        if not (is_wider or marks.classes.is_assignable(boxed, wanted)):
            raise _NeedsJUnitError
        yield [push, *adapt(descriptor, wanted if is_wider else boxed)]


def _value(element: Element) -> tuple[str, Insn]:
    match element:
        case Element("s", str(text)):
            return descriptor_of(STRING), insn("literal", Literal("string", text))
        case Element("c", str(named)) if is_reference(named):
            return descriptor_of(CLASS), insn("literal", Literal("class", class_name_of(named)))
        case Element(tag, Literal() as number):
            return tag, insn("literal", number)
    raise _NeedsJUnitError


def _constants(marks: Marks, mark: Mark, wanted: str) -> list[tuple[str, Insn]]:
    descriptor, mode = mark.text("value") or wanted, mark.text("mode") or "INCLUDE"
    if mode not in ("INCLUDE", "EXCLUDE") or mark.text("from") or mark.text("to"):
        raise _NeedsJUnitError
    fields = marks.declared.fields(descriptor[1:-1]) if descriptor[0] == "L" else []
    constants = [each.name for each in fields if each.access & ENUM]
    names = [str(each.value) for each in mark.elements("names")]
    if any(name not in constants for name in names):
        raise _NeedsJUnitError
    return [
        (descriptor, insn("get_static", Member(descriptor[1:-1], name, descriptor)))
        for name in constants
        if not names or (name in names) == (mode == "INCLUDE")
    ]
