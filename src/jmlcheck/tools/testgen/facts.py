"""Answers questions about the program as plain javac compiles it, without its JML."""

from collections.abc import Iterable
from functools import cache

from jmlcheck.result.examples import Cell, Example, Named, Step
from jmlcheck.translator.classes.classfile import (
    GHOST,
    MODEL,
    PRIVATE,
    STATIC,
    ClassFile,
    FieldInfo,
    Method,
    string_literals,
)
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import signature
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.specs import SYNTHETIC_PREFIX
from jmlcheck.translator.targets.generated.generics import Generics

RECORD = "java/lang/Record"
_VARARGS = 0x80


def is_real(member: FieldInfo | Method) -> bool:
    marks = {*member.annotations, *member.owner.annotations}
    return SYNTHETIC_PREFIX not in member.name and not {GHOST, MODEL} & marks


class Facts:
    """A view of the classes as a generated test sees them on a real JVM."""

    def __init__(self, classes: Classes) -> None:
        self.classes, self.generics = classes, Generics(classes)
        self.literals = {text for cls in classes.of_user for text in string_literals(cls)}
        self.is_overloaded = cache(self._is_overloaded)
        self.is_hidden = cache(self._is_hidden)
        self.exists = cache(self._exists)

    def _exists(self, name: str) -> bool:
        """On a real JVM, which has neither our models nor the classes that we make up."""
        if not self.classes.exists(name):
            return False
        cls = self.classes[name]
        return bool(self.classes.real(name)) if cls.is_jdk else MODEL not in cls.annotations

    def field(self, cell: Cell | Named) -> FieldInfo:
        return self.classes[cell.owner].fields[cell.field]

    def real_cells(self, cells: Iterable[Cell]) -> list[Cell]:
        """javac puts a constant's value in place of each read, so its field decides nothing."""
        return [e for e in cells if is_real(info := self.field(e)) and info.constant is None]

    def method(self, call: Example | Step) -> Method:
        name = call.name if isinstance(call, Step) else call.method
        return self.classes.method(Member(call.owner, name, call.descriptor))

    def extends(self, descriptor: str, *names: str) -> bool:
        if descriptor[0] == "L" and not self.classes.exists(descriptor[1:-1]):
            return False  # It is a lambda's class.
        return any(self.classes.is_assignable(descriptor, f"L{each};") for each in names)

    def getters(self, field: FieldInfo) -> list[Method]:
        """The methods that do nothing but give it."""
        return [
            each
            for each in field.owner.methods.values()
            if each.descriptor == f"(){field.descriptor}" and each.code and is_real(each)
            if [e.name for e in each.code.insns] == ["load", "get_field", "leave"]
            if self.classes.field(each.code.insns[1].args[0]) is field
        ]

    def outer(self, cls: ClassFile) -> ClassFile | None:
        """Of a member class."""
        name = self.generics.attributes(cls).declaring_class
        return self.classes[name] if name else None

    def is_local(self, cls: ClassFile) -> bool:
        return bool(self.generics.attributes(cls).enclosing_class)

    def is_inner(self, cls: ClassFile) -> bool:
        return bool(self.outer(cls)) and not cls.modifiers & STATIC

    def top_level(self, cls: ClassFile) -> ClassFile:
        found = self.generics.attributes(cls)
        name = found.declaring_class or found.enclosing_class
        return self.top_level(self.classes[name]) if name else cls

    def is_generic(self, cls: ClassFile) -> bool:
        outer = self.outer(cls) if self.is_inner(cls) else None
        own = self.generics.attributes(cls).details.signature or ""
        return own.startswith("<") or bool(outer and self.is_generic(outer))

    def signature(self, member: FieldInfo | Method) -> str:
        """Empty unless its type is generic."""
        details = self.generics.attributes(member.owner).members
        found = details.get((member.name, member.descriptor))
        return (found and found.signature) or ""

    def _is_overloaded(self, method: Method) -> bool:
        owners = [method.owner] if method.is_constructor else self.classes.hierarchy(method.owner)
        own = signature(method.descriptor)[0]
        return any(
            each.name == method.name
            and not each.access & PRIVATE
            and (other := signature(each.descriptor)[0]) != own
            and (len(other) == len(own) or each.access & _VARARGS)
            for cls in owners
            for each in cls.methods.values()
        )

    def _is_hidden(self, member: FieldInfo | Method, cls: ClassFile) -> bool:
        """Seen from that subclass, its name could mean another member."""
        above = self.classes.hierarchy(member.owner)
        others = (each for each in self.classes.hierarchy(cls) if each not in above)
        if isinstance(member, FieldInfo):
            return any(member.name in each.fields for each in others)
        return any(name == member.name for each in others for name, _ in each.methods)
