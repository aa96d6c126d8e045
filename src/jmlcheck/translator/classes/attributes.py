"""The attributes of a class file that only reflection needs. They are read on demand."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct, field

from jmlcheck.translator.classes.constant_pool import Literal, Member, Pool

_MOST_NESTING = 32


class Annotation(NamedTuple):
    """An annotation in a class file: its type, and its values by name."""

    descriptor: str
    values: dict[str, "Element"]


class Element(NamedTuple):
    """A value in an annotation. `tag` is the class file's letter for its kind."""

    tag: str
    value: "Literal | Member | Annotation | list[Element] | str"


class Details(Struct):
    """What reflection can ask about a class, a record component, a field or a method."""

    annotations: list[Annotation] = field(default_factory=list)
    throws: list[str] = field(default_factory=list)
    default: Element | None = None
    is_synthetic: bool = False
    has_type_annotations: bool = False
    signature: str | None = None
    parameters: list[tuple[str | None, int]] | None = None
    """The name and the modifiers of each, if the compiler recorded them."""
    parameter_annotations: list[list[Annotation]] | None = None
    """A compiler may leave out the parameters that it added."""


class Attributes(Struct):
    """The attributes of one class file that reflection needs."""

    details: Details = field(default_factory=Details)
    members: dict[tuple[str, str], Details] = field(default_factory=dict)
    """By name and descriptor."""
    components: dict[tuple[str, str], Details] = field(default_factory=dict)
    nest_host: str | None = None
    declaring_class: str | None = None
    enclosing_class: str | None = None
    """Of a local or anonymous class."""
    enclosing_method: tuple[str, str] | None = None
    member_classes: list[str] = field(default_factory=list)
    permitted: list[str] | None = None
    exported: list[str] = field(default_factory=list)
    """The packages that a module exports to all others."""
    provided: list[str] = field(default_factory=list)
    """The services for which a module has providers."""
    literals: list[str] = field(default_factory=list)
    """Only where there is no constant pool to find them in."""


def read_attributes(data: bytes) -> Attributes:
    return _Reader(Pool(data)).read()


class _Reader:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._at = pool.end + 2

    def read(self) -> Attributes:
        found, name = Attributes(), self._class_name()
        self._u2()
        self._class_names()
        for _fields_then_methods in range(2):
            for _ in range(self._u2()):
                self._u2()
                self._read_member(found.members)
        for attribute in self._attributes(found.details):
            if attribute == "NestHost":
                found.nest_host = self._class_name()
            elif attribute == "PermittedSubclasses":
                found.permitted = self._class_names()
            elif attribute == "EnclosingMethod":
                found.enclosing_class, method = self._class_name(), self._u2()
                found.enclosing_method = self._pool.name_and_type(method) if method else None
            elif attribute == "Record":
                for _ in range(self._u2()):
                    self._read_member(found.components)
            elif attribute == "InnerClasses":
                self._read_inner_classes(name, found)
            elif attribute == "Module":
                self._read_module(found)
        return found

    def _read_module(self, found: Attributes) -> None:
        self._at += 6
        required = self._u2()
        self._at += 6 * required
        for is_export in (True, False):
            for _ in range(self._u2()):
                package, _, targets = self._class_name(), self._u2(), self._u2()
                found.exported += [package] if is_export and not targets else []
                self._at += 2 * targets
        self._class_names()
        for _ in range(self._u2()):
            found.provided.append(self._class_name())
            self._class_names()

    def _read_inner_classes(self, name: str, found: Attributes) -> None:
        for _ in range(self._u2()):
            inner, outer, _, _ = self._class_name(), self._u2(), self._u2(), self._u2()
            if outer and inner == name:
                found.declaring_class = self._pool.class_name(outer)
            elif outer and self._pool.class_name(outer) == name:
                found.member_classes.append(inner)

    def _read_member(self, members: dict[tuple[str, str], Details]) -> None:
        details = members[self._text(), self._text()] = Details()
        for attribute in self._attributes(details):
            if attribute == "Exceptions":
                details.throws = self._class_names()
            elif attribute == "AnnotationDefault":
                details.default = self._element(0)
            elif attribute == "MethodParameters":
                pairs = [(self._u2(), self._u2()) for _ in range(self._u1())]
                details.parameters = [(self._pool.text(n) if n else None, f) for n, f in pairs]
            elif attribute == "RuntimeVisibleParameterAnnotations":
                details.parameter_annotations = [self._annotations() for _ in range(self._u1())]

    def _attributes(self, details: Details) -> Iterator[str]:
        """Reads those that any declaration may have, and stops at the start of each other."""
        for _ in range(self._u2()):
            name, length = self._text(), self._pool.u4(self._at)
            self._at += 4
            end = self._at + length
            if name == "RuntimeVisibleAnnotations":
                details.annotations = self._annotations()
            elif name == "Signature":
                details.signature = self._text()
            elif name == "RuntimeVisibleTypeAnnotations":
                details.has_type_annotations = True
            elif name == "Synthetic":
                details.is_synthetic = True
            else:
                yield name
            self._at = end

    def _annotations(self) -> list[Annotation]:
        return [self._annotation(0) for _ in range(self._u2())]

    def _annotation(self, depth: int) -> Annotation:
        descriptor = self._text()
        values = {self._text(): self._element(depth + 1) for _ in range(self._u2())}
        return Annotation(descriptor, values)

    def _element(self, depth: int) -> Element:
        if depth > _MOST_NESTING:
            raise ValueError("an annotation is nested too deeply")
        tag = chr(self._u1())
        if tag == "@":
            return Element(tag, self._annotation(depth))
        if tag == "[":
            return Element(tag, [self._element(depth + 1) for _ in range(self._u2())])
        if tag == "e":
            descriptor = self._text()
            return Element(tag, Member(descriptor[1:-1], self._text(), descriptor))
        return Element(tag, self._text() if tag in "sc" else self._pool.literal(self._u2()))

    def _class_names(self) -> list[str]:
        return [self._class_name() for _ in range(self._u2())]

    def _class_name(self) -> str:
        return self._pool.class_name(self._u2())

    def _text(self) -> str:
        return self._pool.text(self._u2())

    def _u1(self) -> int:
        self._at += 1
        return self._pool.data[self._at - 1]

    def _u2(self) -> int:
        self._at += 2
        return self._pool.u2(self._at - 2)
