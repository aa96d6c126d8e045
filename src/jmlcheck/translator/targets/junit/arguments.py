"""The arguments that JUnit 5 supplies: a `TestInfo`, and the values of a `@ParameterizedTest`."""

from collections.abc import Iterator, Sequence

from jmlcheck.base.diagnostics import InputError
from jmlcheck.translator.classes.attributes import Element
from jmlcheck.translator.classes.bytecode import Insn, insn
from jmlcheck.translator.classes.classfile import ENUM, ClassFile, Method
from jmlcheck.translator.classes.constant_pool import Literal, Member
from jmlcheck.translator.classes.descriptors import (
    BOXES,
    CLASS,
    STRING,
    class_name_of,
    descriptor_of,
    is_reference,
    short_name,
    signature,
)
from jmlcheck.translator.synthetic.callsites import adapt
from jmlcheck.translator.synthetic.invokers import NULL
from jmlcheck.translator.targets.junit.marks import Mark, Marks

_VALUES, _ENUM, _NULL = SOURCES = tuple(
    f"org/junit/jupiter/params/provider/{name}Source" for name in ("Value", "Enum", "Null")
)
_WIDER = {"B": "SIJFD", "S": "IJFD", "C": "IJFD", "I": "JFD", "J": "FD", "F": "D"}
_API = "org/junit/jupiter/api/"
_TEST_INFO = descriptor_of(f"{_API}TestInfo")
_NEW_INFO = Member(f"{_API}GivenTestInfo", "<init>", f"(L{STRING};L{CLASS};L{CLASS};L{STRING};)V")
_NAMING = tuple(_API + name for name in ("DisplayNameGeneration", "IndicativeSentencesGeneration"))


def info_about(marks: Marks, nest: Sequence[ClassFile], test: Method | None) -> tuple[Insn, ...]:
    """Code that pushes the `TestInfo` of the test, or else of the innermost class."""
    cls = nest[-1]
    if test:
        name = f"{test.name}({', '.join(map(str, map(short_name, signature(test.descriptor)[0])))})"
    else:
        name = cls.simple_name if len(nest) > 1 else cls.name.rpartition("/")[2]
    given = marks.find(test or cls, f"{_API}DisplayName")
    is_generated = any(mark.name in _NAMING for each in nest for mark in marks.within(each))
    is_numbered = test and not marks.find(test, f"{_API}Test")
    name = given.text("value").strip() or name if given else name
    values = [
        None if is_generated or is_numbered else Literal("string", name),
        Literal("class", cls.name),
        Literal("class", test.owner.name) if test else None,
        Literal("string", test.name) if test else None,
    ]
    return (
        insn("new", _NEW_INFO.owner),
        insn("duplicate", 1, 0),
        *(insn("literal", value) if value else NULL for value in values),
        insn("invoke", "special", _NEW_INFO),
    )


def supplied(marks: Marks, method: Method, info: tuple[Insn, ...]) -> tuple[Insn, ...]:
    """Code that pushes the arguments of a method that no source of values serves."""
    parameters = signature(method.descriptor)[0]
    for each in parameters:
        if each != _TEST_INFO:
            raise unsupplied(marks, method, each)
    return info * len(parameters)


def unsupplied(marks: Marks, method: Method, parameter: str) -> InputError:
    wanted = f"the {short_name(parameter)} parameter of {method.short_name}"
    return marks.error(f"having JUnit supply {wanted} is not supported", method)


def arguments_of(marks: Marks, method: Method) -> list[tuple[Insn, ...]]:
    """For each run, code that pushes its argument."""
    parameters = signature(method.descriptor)[0]
    if len(parameters) != 1:
        raise marks.error("only a @ParameterizedTest with one parameter is supported", method)
    if b"RuntimeVisibleParameterAnnotations" in method.owner.data:
        problem = (
            "a @ParameterizedTest in a class that annotates a parameter, as with @ConvertWith,"
        )
        raise marks.error(f"{problem} is not supported", method)
    runs = [
        tuple(code)
        for mark in marks.on(method)
        if mark.name in SOURCES
        for code in _provided(marks, mark, parameters[0])
    ]
    if not runs:
        raise marks.error(f"nothing gives arguments to {method.short_name}", method)
    return runs


def _provided(marks: Marks, mark: Mark, wanted: str) -> Iterator[list[Insn]]:
    if mark.name == _NULL:
        if not is_reference(wanted):
            raise marks.error(f"{mark} cannot give null for {short_name(wanted)}", mark)
        yield [NULL]
        return
    if mark.name == _ENUM:
        values = _constants(marks, mark, wanted)
    else:
        given = [elements for key in mark.values if (elements := mark.elements(key))]
        if len(given) != 1:
            raise marks.error(f"{mark} must give values of exactly one type", mark)
        values = [_value(marks, mark, each) for each in given[0]]
    for descriptor, push in values:
        boxed = descriptor_of(BOXES[descriptor]) if descriptor in BOXES else descriptor
        is_wider = not is_reference(wanted) and wanted in descriptor + _WIDER.get(descriptor, "")
        if not (is_wider or marks.classes.is_assignable(boxed, wanted)):
            conversion = f"{short_name(descriptor)} to {short_name(wanted)}"
            raise marks.error(
                f"converting the values of {mark} from {conversion} is not supported", mark
            )
        yield [push, *adapt(descriptor, wanted if is_wider else boxed)]


def _value(marks: Marks, mark: Mark, element: Element) -> tuple[str, Insn]:
    match element:
        case Element("s", str(text)):
            return descriptor_of(STRING), insn("literal", Literal("string", text))
        case Element("c", str(named)) if is_reference(named):
            return descriptor_of(CLASS), insn("literal", Literal("class", class_name_of(named)))
        case Element(tag, Literal() as number):
            return tag, insn("literal", number)
    raise marks.error(f"a primitive type in {mark} is not supported", mark)


def _constants(marks: Marks, mark: Mark, wanted: str) -> list[tuple[str, Insn]]:
    descriptor, mode = mark.text("value") or wanted, mark.text("mode") or "INCLUDE"
    if mode not in ("INCLUDE", "EXCLUDE") or mark.text("from") or mark.text("to"):
        raise marks.error(f"{mark} with a pattern or a range is not supported", mark)
    fields = marks.declared.fields(descriptor[1:-1]) if descriptor[0] == "L" else []
    constants = [each.name for each in fields if each.access & ENUM]
    names = [str(each.value) for each in mark.elements("names")]
    if unknown := [name for name in names if name not in constants]:
        raise marks.error(f"{short_name(descriptor)} has no constant {unknown[0]}", mark)
    return [
        (descriptor, insn("get_static", Member(descriptor[1:-1], name, descriptor)))
        for name in constants
        if not names or (name in names) == (mode == "INCLUDE")
    ]
