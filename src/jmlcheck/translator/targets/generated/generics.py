"""The types of a method's parameters, with the type arguments that erasure leaves out."""

import re
from collections.abc import Mapping
from functools import partial

from msgspec import Struct

from jmlcheck.translator.classes.attributes import Attributes, read_attributes
from jmlcheck.translator.classes.classfile import ClassFile, FieldInfo, Method
from jmlcheck.translator.classes.descriptors import OBJECT, descriptor_of, signature
from jmlcheck.translator.classes.hierarchy import Classes

_PART = re.compile(r"[^<;.:]*")


class JavaType(Struct, frozen=True):
    """A type with its type arguments."""

    descriptor: str
    arguments: tuple["JavaType", ...] = ()
    also: tuple[str, ...] = ()
    """The descriptors of a type variable's other bounds, as in `T extends A & B`."""

    def argument(self, index: int) -> "JavaType":
        return self.arguments[index] if index < len(self.arguments) else ANYTHING


ANYTHING = JavaType(descriptor_of(OBJECT))
Bindings = Mapping[str, JavaType]


class Generics:
    """The reader of the generic signatures of classes and methods."""

    def __init__(self, classes: Classes, *, widens_super: bool = False) -> None:
        """`? super T` is T, which suits what is put in; or anything, as what comes out may be."""
        self._classes, self._reader = classes, partial(_Reader, widens_super=widens_super)
        self._attributes: dict[ClassFile, Attributes] = {}

    def attributes(self, cls: ClassFile) -> Attributes:
        if cls not in self._attributes:
            data = (
                cls.data if cls.source or cls.origin else self._classes.real(cls.name) or cls.data
            )
            self._attributes[cls] = read_attributes(data) if data else Attributes()
        return self._attributes[cls]

    def throws(self, method: Method) -> list[str]:
        details = self.attributes(method.owner).members.get((method.name, method.descriptor))
        return details.throws if details else []

    def types_of(self, method: Method, seen_from: JavaType) -> list[JavaType]:
        """Its parameters' and then its result's, in an instance of that type."""
        parameters, result = signature(method.descriptor)
        erased = [JavaType(each) for each in (*parameters, result)]
        details = self.attributes(method.owner).members.get((method.name, method.descriptor))
        if not (details and details.signature):
            return erased
        reader = self._reader(details.signature, self._bindings(seen_from, method.owner))
        reader.type_parameters(())
        declared = reader.method_types()
        # A constructor's signature leaves out the parameters that javac adds in front.
        declared = [*erased[: len(erased) - len(declared)], *declared]
        pairs = zip(declared, erased, strict=True)
        fits = self._classes.is_assignable
        return [full if fits(full.descriptor, plain.descriptor) else plain for full, plain in pairs]

    def type_of(self, field: FieldInfo, seen_from: JavaType) -> JavaType:
        details = self.attributes(field.owner).members.get((field.name, field.descriptor))
        text = (details and details.signature) or field.descriptor
        [full] = self._reader(text, self._bindings(seen_from, field.owner)).supertypes()
        fits = self._classes.is_assignable(full.descriptor, field.descriptor)
        return full if fits else JavaType(field.descriptor)

    def narrowed(self, type_: JavaType, below: ClassFile) -> JavaType:
        """The type of an instance of the class, as far as its having that supertype tells."""
        plain = JavaType(descriptor_of(below.name))
        if not type_.arguments:
            return plain
        marks = tuple(JavaType(name) for name in self._bindings(plain, below))
        above = self._bindings(
            JavaType(plain.descriptor, marks), self._classes[type_.descriptor[1:-1]]
        )
        given = dict(zip(above.values(), type_.arguments, strict=False))
        return JavaType(plain.descriptor, tuple(given.get(each, ANYTHING) for each in marks))

    def widened(self, cls: ClassFile, above: ClassFile) -> JavaType:
        """The supertype as the class has it."""
        arguments = self._bindings(JavaType(descriptor_of(cls.name)), above).values()
        return JavaType(descriptor_of(above.name), tuple(arguments))

    def _bindings(self, instance: JavaType, above: ClassFile) -> Bindings:
        """What the type variables of a supertype stand for."""
        cls = self._classes[instance.descriptor[1:-1]]
        text = self.attributes(cls).details.signature
        reader = self._reader(text or "", {})
        bindings = reader.type_parameters(instance.arguments)
        if cls is above:
            return bindings
        plain = (
            JavaType(descriptor_of(name)) for name in (cls.super_name, *cls.interfaces) if name
        )
        for parent in reader.supertypes() if text else plain:
            if above in self._classes.hierarchy(self._classes[parent.descriptor[1:-1]]):
                return self._bindings(parent, above)
        return {}


class _Reader:
    """Of the signatures in JVMS 4.7.9.1."""

    def __init__(self, text: str, bindings: Bindings, *, widens_super: bool) -> None:
        self._text, self._widens_super = text, widens_super
        self._at = 0
        self._bindings = dict(bindings)

    def type_parameters(self, given: tuple[JavaType, ...]) -> Bindings:
        """One that is not given stands for its first bound."""
        index = 0
        while self._take("<") or (index and not self._take(">")):
            name, bounds = self._part(), []
            while self._take(":"):
                bounds += [] if self._text[self._at] == ":" else [self._type()]
            is_given = index < len(given) and given[index] != ANYTHING
            bound = JavaType(bounds[0].descriptor, also=tuple(e.descriptor for e in bounds[1:]))
            self._bindings[name] = given[index] if is_given else bound
            index += 1
        return self._bindings

    def supertypes(self) -> list[JavaType]:
        found = []
        while self._at < len(self._text):
            found.append(self._type())
        return found

    def method_types(self) -> list[JavaType]:
        self._take("(")
        found = []
        while not self._take(")"):
            found.append(self._type())
        return [*found, self._type()]

    def _type(self) -> JavaType:
        letter = self._text[self._at]
        self._at += 1
        match letter:
            case "+" | "-":
                bound = self._type()
                return ANYTHING if letter == "-" and self._widens_super else bound
            case "*":
                return ANYTHING
            case "[":
                element = self._type()
                return JavaType(f"[{element.descriptor}", element.arguments)
            case "T":
                name = self._part()
                self._take(";")
                return self._bindings.get(name, ANYTHING)
            case "L":
                return self._class_type()
        return JavaType(letter)

    def _class_type(self) -> JavaType:
        names: list[str] = []
        arguments: list[JavaType] = []
        while not names or self._take("."):
            names.append(self._part())
            arguments = []
            while self._take("<") or (arguments and not self._take(">")):
                arguments.append(self._type())
        self._take(";")
        return JavaType(f"L{'$'.join(names)};", tuple(arguments))

    def _part(self) -> str:
        found = _PART.match(self._text, self._at)
        assert found, "it matches the empty text"
        self._at = found.end()
        return found[0]

    def _take(self, character: str) -> bool:
        is_next = self._text.startswith(character, self._at)
        self._at += is_next
        return is_next
