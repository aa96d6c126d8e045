"""The annotations that JUnit sees on a declaration, and where the sources spell them."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.translator.classes.attributes import Annotation, Element
from jmlcheck.translator.classes.classfile import ClassFile, FieldInfo, Method
from jmlcheck.translator.classes.constant_pool import Literal, Member
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.synthetic.declarations import Declarations

if TYPE_CHECKING:
    from tree_sitter import Node

Declaration = ClassFile | FieldInfo | Method

_JUNIT = "org/junit/"
_TYPES = ("class", "interface", "enum", "record", "annotation_type")
_TYPE_NODES = tuple(f"{each}_declaration" for each in _TYPES)


class Mark(NamedTuple):
    """One of JUnit's annotations."""

    name: str
    values: dict[str, Element]
    on: Declaration
    written: str
    """The annotation in the source: this one, or the user's own that carries it."""

    def __str__(self) -> str:
        own, written = _simple(self.name), _simple(self.written)
        return f"@{own}" if self.name == self.written else f"@{own} (on @{written})"

    def text(self, key: str) -> str:
        """A string, a class's descriptor, a number or an enum constant's name; empty if unset."""
        match self.values.get(key):
            case Element(_, Member() as constant):
                return constant.name
            case Element(_, Literal() as number):
                return str(number.value)
            case Element(_, str(text)):
                return text
        return ""

    def elements(self, key: str) -> list[Element]:
        found = self.values.get(key)
        return found.value if found and isinstance(found.value, list) else []


class Marks:
    """The reader of JUnit's annotations on classes and their members."""

    def __init__(self, classes: Classes) -> None:
        self.classes = classes
        self.declared = Declarations(classes)
        self._found: dict[Declaration, list[Mark]] = {}
        self._sources: dict[str, Node] = {}

    def on(self, declaration: Declaration) -> list[Mark]:
        """Those written on it come first, and then those that its other annotations carry."""
        if declaration not in self._found:
            found = [
                Mark(each.descriptor[1:-1], each.values, declaration, written.descriptor[1:-1])
                for written in self.annotations(declaration)
                for each in self._carried(written, set())
            ]
            self._found[declaration] = sorted(found, key=lambda mark: mark.name != mark.written)
        return self._found[declaration]

    def find(self, declaration: Declaration, name: str) -> Mark | None:
        return next((mark for mark in self.on(declaration) if mark.name == name), None)

    def supertypes(self, cls: ClassFile) -> list[ClassFile]:
        """The class included. The JDK's have no annotation of JUnit's."""
        return [each for each in self.classes.hierarchy(cls) if not each.is_jdk]

    def within(self, cls: ClassFile) -> Iterator[Mark]:
        """On the class, its supertypes, and their fields and constructors."""
        for each in reversed(self.supertypes(cls)):
            declarations: list[Declaration] = [each, *self.declared.fields(each.name)]
            for declaration in declarations + self.declared.constructors(each.name):
                yield from self.on(declaration)

    def place(self, declaration: Declaration, annotation: str = "") -> Place | None:
        """The line of the annotation, or else of the declaration's name."""
        cls = declaration if isinstance(declaration, ClassFile) else declaration.owner
        if cls.source is None:
            return None
        code = declaration.code if isinstance(declaration, Method) else None
        line = min(code.lines.values(), default=1) if code else 1
        nodes = list(self._nodes(cls, declaration))
        # Overloads are told apart by the lines of their code.
        nodes.sort(key=lambda node: not node.start_point.row < line <= node.end_point.row + 1)
        for node in nodes[:1]:
            modifiers = (m for c in node.children if c.type == "modifiers" for m in c.children)
            written = (m for m in modifiers if _name(m).rpartition(".")[2] == _simple(annotation))
            named = node.child_by_field_name("name") or node
            line = (next(written, named) if annotation else named).start_point.row + 1
        return Place(cls.source, line)

    def error(self, problem: str, at: Declaration | Mark) -> InputError:
        place = self.place(at.on, at.written) if isinstance(at, Mark) else self.place(at)
        return InputError(Diagnostic(problem, place))

    def unsupported(self, mark: Mark) -> InputError:
        where = "" if self.place(mark.on) else f" in {getattr(mark.on, 'owner', mark.on)}"
        return self.error(f"JUnit's {mark}{where} is not supported", mark)

    def annotations(self, declaration: Declaration) -> list[Annotation]:
        if isinstance(declaration, ClassFile):
            return self.declared.attributes(declaration.name).details.annotations
        return self.declared.details(declaration).annotations

    def _carried(self, annotation: Annotation, seen: set[str]) -> Iterator[Annotation]:
        name = annotation.descriptor[1:-1]
        if name.startswith(_JUNIT):
            yield annotation
        elif name not in seen and not name.startswith("java/") and self.classes.exists(name):
            seen.add(name)
            for each in self.annotations(self.classes[name]):
                yield from self._carried(each, seen)

    def _nodes(self, cls: ClassFile, declaration: Declaration) -> Iterator["Node"]:
        assert cls.source
        if cls.source not in self._sources:
            self._sources[cls.source] = _parse(Path(cls.source))
        types = [self._sources[cls.source]]
        for name in cls.name.rpartition("/")[2].split("$"):
            types = [n for t in types for n in _members(t, name) if n.type in _TYPE_NODES]
        if isinstance(declaration, ClassFile):
            yield from types
        else:
            name = cls.simple_name if declaration.name == "<init>" else declaration.name
            yield from (node for each in types for node in _members(each, name))


def _parse(path: Path) -> "Node":
    # Imported here, since a run without tests may need no parser.
    import tree_sitter_java
    from tree_sitter import Language, Parser

    # What an annotation processor wrote is in no file.
    data = path.read_bytes() if path.is_file() else b""
    parser = Parser(Language(tree_sitter_java.language()))
    return parser.parse(re.sub(rb"\r\n?", b"\n", data)).root_node


def _members(type_: "Node", name: str) -> Iterator["Node"]:
    for node in (type_.child_by_field_name("body") or type_).children:
        if name in map(_name, (node, *node.children_by_field_name("declarator"))):
            yield node


def _name(node: "Node") -> str:
    name = node.child_by_field_name("name")
    return (name.text or b"").decode(errors="replace") if name else ""


def _simple(name: str) -> str:
    return name.rpartition("/")[2].rpartition("$")[2]
