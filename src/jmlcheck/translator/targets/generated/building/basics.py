"""The one value that a construction passes for a number, a string or a common type of the JDK."""

from jmlcheck.base.options import Scalar
from jmlcheck.translator.classes.classfile import ENUM
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import descriptor_of
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.targets.generated import plain_values
from jmlcheck.translator.targets.generated.building.recipes import Writer
from jmlcheck.translator.targets.generated.building.ways import oddness
from jmlcheck.translator.targets.generated.code import Recipe, class_literal, static
from jmlcheck.translator.targets.generated.generics import JavaType
from jmlcheck.translator.targets.generated.plain_values import A_STRING, AN_INTEGER, LETTERS
from jmlcheck.translator.targets.generated.pools import collection_for

_CONCURRENT = "java/util/concurrent/"
_EXECUTORS = f"{_CONCURRENT}Executors"
_FACTORIES: dict[str, tuple[str, str, str]] = {
    "java/time/Duration": ("java/time/Duration", "ofSeconds", "J"),
    "java/time/Clock": ("java/time/Clock", "systemUTC", ""),
    "java/util/Comparator": ("java/util/Comparator", "naturalOrder", ""),
    f"{_CONCURRENT}ThreadFactory": (_EXECUTORS, "defaultThreadFactory", ""),
    f"{_CONCURRENT}ExecutorService": (_EXECUTORS, "newFixedThreadPool", "I"),
    f"{_CONCURRENT}ScheduledExecutorService": (_EXECUTORS, "newScheduledThreadPool", "I"),
}
_IMPLEMENTATIONS = {
    f"{_CONCURRENT}locks/Lock": f"{_CONCURRENT}locks/ReentrantLock",
    f"{_CONCURRENT}locks/ReadWriteLock": f"{_CONCURRENT}locks/ReentrantReadWriteLock",
}
_SPELLINGS = {"J": "{}L", "F": "{}f", "S": "(short) {}", "B": "(byte) {}"}


def literal(descriptor: str, value: Scalar) -> Recipe | None:
    """None if the value is not of that type."""
    found = plain_values.argument(descriptor, value)
    spelling = _SPELLINGS.get(LETTERS.get(descriptor, ""), "{}")
    return Recipe(spelling.format(found.text), found.code) if found else None


def basic_value(type_: JavaType, classes: Classes, writer: Writer) -> Recipe | None:
    """None for any type that needs a search. Raises UnsupportedError."""
    descriptor = type_.descriptor
    if letter := LETTERS.get(descriptor):
        return literal(descriptor, True if letter == "Z" else "a" if letter == "C" else 1)
    for own, value in ((AN_INTEGER, 1), (A_STRING, "a")):
        if classes.is_assignable(own, descriptor):
            return literal(own, value)
    if descriptor[0] == "[":
        return None
    cls = classes[descriptor[1:-1]]
    if cls.access & ENUM:
        constants = [each for each in cls.fields.values() if each.access & ENUM]
        constants.sort(key=lambda each: (each.name != "SECONDS", oddness(each.name)))
        return writer.constant(constants[0]) if constants else None
    if cls.name == "java/lang/Class":
        element = type_.argument(0).descriptor
        element = AN_INTEGER if classes.is_assignable(AN_INTEGER, element) else element
        return Recipe(f"{writer.name(element)}.class", [class_literal(element)])
    if cls.name in _FACTORIES:
        owner, name, letter = _FACTORIES[cls.name]
        count = literal(letter, 2 if owner == _EXECUTORS else 1) or Recipe("", [])
        text = f"{writer.name(descriptor_of(owner))}.{name}({count.text})"
        return Recipe(text, [*count.code, static(owner, name, f"({letter}){descriptor}")])
    if made := _IMPLEMENTATIONS.get(cls.name) or collection_for(classes, cls.name):
        return writer.call(classes.method(Member(made, "<init>", "()V")))
    return None
