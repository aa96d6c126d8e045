"""Finds classes, and resolves and selects their members by the JVM's rules."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from jmlcheck.base import cache
from jmlcheck.translator.classes.classfile import (
    ABSTRACT,
    NATIVE,
    PATCH_SUFFIX,
    PROTECTED,
    PUBLIC,
    ClassFile,
    FieldInfo,
    Method,
    method_name,
    read_class,
)
from jmlcheck.translator.classes.classpath import ClassPath
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import OBJECT, is_reference, package_of
from jmlcheck.translator.classes.errors import MissingClassError, UnsupportedError
from jmlcheck.translator.classes.image import Image
from jmlcheck.translator.classes.resource import FOLDER, Resource
from jmlcheck.translator.specs import CompiledClass

ARRAY_SUPERTYPES = (OBJECT, "java/lang/Cloneable", "java/io/Serializable")
LISTING = ".*"
"""In `Classes.asked`, it follows the name of a package whose classes were listed."""
_RESOURCE, _HEADER = "\0resource\0", "\0header\0"
"""In `Classes.asked`, these begin the questions that are not about classes."""
SOURCES = -1
"""The position of the sources on the class path."""


class OutsideSliceError(Exception):
    """The error for a class that is in the sources, but not in the slice that the linker has."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name


class Classes:
    """The classes of one linked program, loaded by name as they are needed."""

    def __init__(
        self,
        compiled: Mapping[str, CompiledClass],
        models: Mapping[str, bytes],
        image: Image,
        class_path: ClassPath,
        in_sources: Collection[str] = (),
    ) -> None:
        """`compiled` may be only a slice of the classes `in_sources`."""
        self._in_sources = in_sources
        self.asked: dict[str, str | None] = {}
        """The other classes that were looked for: the class path's answer, if it was needed."""
        self._models = models
        self.image = image
        self._class_path = class_path
        self._loading: set[str] = set()
        self.of_user = [
            read_class(each.data, source=each.source)
            for name, each in compiled.items()
            if name not in models
        ]
        self.made: list[ClassFile] = []
        self._loaded = {each.name: each for each in self.of_user}
        self._hierarchies: dict[ClassFile, tuple[ClassFile, ...]] = {}
        self._heirs: dict[ClassFile, list[ClassFile]] = defaultdict(list)
        self._indexed = 0
        self._lacking: dict[tuple[ClassFile, tuple[str, str]], Method] = {}

    def __getitem__(self, name: str) -> ClassFile:
        if name not in self._loaded:
            self._loaded[name] = self._load(name)
        return self._loaded[name]

    def real(self, name: str) -> bytes | None:
        """The JDK's own file, whatever the models do to it."""
        return self.image.class_file(name)

    def unpatched(self, name: str) -> ClassFile:
        """A copy of a library's class, as the class path has it."""
        return self._from_class_path(name)

    def exists(self, name: str) -> bool:
        if name in self._loaded or name in self._models:
            return True
        self._ask(name)
        return bool(self.real(name) or self._read_from_class_path(name))

    def in_package(self, package: str) -> list[str]:
        """The names of those that the class path has."""
        names = self._class_path.in_package(package)
        self.asked[package + LISTING] = cache.key(*names)
        return names

    def resources(self, name: str) -> dict[int, Resource]:
        """By their positions on the class path."""
        self.asked[_RESOURCE + name] = self.answer(_RESOURCE + name)
        return self._resources(name)

    def header(self, package: str, key: str) -> str | None:
        """What a jar's manifest says of the package."""
        question = f"{_HEADER}{key}:{package}"
        self.asked[question] = self.answer(question)
        return self._header(package, key)

    def answer(self, question: str) -> str | None:
        """What `asked` would now hold for it. None if it is the name of a class."""
        if question.startswith(_RESOURCE):
            found = self._resources(question.removeprefix(_RESOURCE)).items()
            return cache.key(*(part for at, each in found for part in (str(at), *each)))
        if question.startswith(_HEADER):
            key, _, package = question.removeprefix(_HEADER).partition(":")
            return repr(self._header(package, key))
        if question.endswith(LISTING):
            return cache.key(*self._class_path.in_package(question.removesuffix(LISTING)))
        return None

    def _resources(self, name: str) -> dict[int, Resource]:
        found = self._class_path.resources(name)
        folder = "" if name in ("", ".", "./") else name.removesuffix("/") + "/"
        if name.endswith(".class") and name.removesuffix(".class") in self._in_sources:
            return {SOURCES: Resource(self[name.removesuffix(".class")].data), **found}
        if not folder or any(each.startswith(folder) for each in self._in_sources):
            return {SOURCES: FOLDER, **found}
        return found

    def _header(self, package: str, key: str) -> str | None:
        is_own = any(package_of(each) == package for each in self._in_sources)
        return None if is_own else self._class_path.header(package, key)

    def of_libraries(self) -> "Classes":
        """A new set without the sources. What it asks for counts as asked by this one."""
        others = Classes({}, self._models, self.image, self._class_path)
        others.asked = self.asked
        return others

    def is_of_jdk(self, name: str) -> bool:
        return name in self._models or bool(self.real(name))

    def adopt(self, declared: ClassFile) -> None:
        """Adds a class of the user's that has no file."""
        self.of_user.append(declared)
        self._loaded[declared.name] = declared

    def define(self, made: ClassFile) -> ClassFile:
        """Adds a class that the translator made. Its name gets a number that makes it unique."""
        number = 0
        while f"{made.name}{number}" in self._loaded:
            number += 1
        made.name += str(number)
        made.simple_name, made.modifiers = made.name.rpartition("/")[2], made.access
        self._loaded[made.name] = made
        self.made.append(made)
        return made

    def _load(self, name: str) -> ClassFile:
        if name in self._models:
            assert name + PATCH_SUFFIX not in self._models, (
                f"{name} is a model; edit it, not a patch"
            )
            return read_class(self._models[name], is_model=True)
        self._ask(name)
        if data := self.image.class_file(name):
            loaded = read_class(data)
        else:
            loaded = self._from_class_path(name)
        patch = self._models.get(name + PATCH_SUFFIX)
        return loaded.patched(read_class(patch, is_model=True)) if patch else loaded

    def _ask(self, name: str) -> None:
        if name in self._in_sources:
            raise OutsideSliceError(name)
        self.asked.setdefault(name, None)

    def _read_from_class_path(self, name: str) -> ClassFile | None:
        self.asked[name] = "damaged"  # unless reading returns
        loaded = self._class_path.read(name)
        self.asked[name] = fingerprint(loaded)
        return loaded

    def _from_class_path(self, name: str) -> ClassFile:
        loaded = self._read_from_class_path(name)
        if loaded is None:
            raise MissingClassError(
                f"the class {name.replace('/', '.')} is not on the class path", name
            )
        if name in self._loading:
            raise UnsupportedError(f"{loaded.origin} is damaged: it is its own supertype")
        self._loading.add(name)
        try:
            for parent in (loaded.super_name, *loaded.interfaces):
                self[str(parent)]
        except MissingClassError as error:
            raise error.needed_by(loaded.origin) from None
        finally:
            self._loading.remove(name)
        if not self.of_user and loaded.source_name:
            # With no sources at all, the library's own lines are the only ones to report.
            loaded.source = "/".join(filter(None, (package_of(name), loaded.source_name)))
        return loaded

    def superclasses(self, cls: ClassFile) -> Iterator[ClassFile]:
        """From the class itself up to Object."""
        yield cls
        while cls.super_name:
            cls = self[cls.super_name]
            yield cls

    def hierarchy(self, cls: ClassFile) -> tuple[ClassFile, ...]:
        """The class and all its supertypes, each after its own supertypes."""
        if cls not in self._hierarchies:
            parents = (self[name] for name in (cls.super_name, *cls.interfaces) if name)
            above = (each for parent in parents for each in self.hierarchy(parent))
            self._hierarchies[cls] = (*dict.fromkeys(above), cls)
        return self._hierarchies[cls]

    def heirs(self, cls: ClassFile) -> list[ClassFile]:
        """The user's classes that have it in their hierarchy."""
        for each in self.of_user[self._indexed :]:
            for above in self.hierarchy(each):
                self._heirs[above].append(each)
            self._indexed += 1
        return self._heirs[cls]

    def extends(self, cls: ClassFile, name: str) -> bool:
        return any(each.name == name for each in self.hierarchy(cls))

    def is_assignable(self, source: str, target: str) -> bool:
        """Between descriptors."""
        if source == target or not (is_reference(source) and is_reference(target)):
            return source == target
        if source[0] == "L":
            return target[0] == "L" and self.extends(self[source[1:-1]], target[1:-1])
        if target[0] == "[":
            return self.is_assignable(source[1:], target[1:])
        return target[1:-1] in ARRAY_SUPERTYPES

    def field(self, member: Member) -> FieldInfo:
        found = self._field_of(self[member.owner], member)
        if found is None:
            owner = member.owner.replace("/", ".")
            raise UnsupportedError(f"the field {owner}.{member.name} is not supported")
        return found

    def _field_of(self, cls: ClassFile, member: Member) -> FieldInfo | None:
        found = cls.fields.get(member.name)
        if found and found.descriptor == member.descriptor:
            return found
        parents = (self[name] for name in (*cls.interfaces, cls.super_name) if name)
        return next(filter(None, (self._field_of(parent, member) for parent in parents)), None)

    def method(self, member: Member) -> Method:
        cls = self[OBJECT if member.owner[0] == "[" else member.owner]
        key = member.name, member.descriptor
        for each in (cls,) if member.name == "<init>" else self.superclasses(cls):
            if key in each.methods:
                return each.methods[key]
        found = self._interface_method(cls, key) or self._left_out(cls, key)
        if found is None:
            raise UnsupportedError(f"{method_name(*member)} is not supported")
        return found

    def _left_out(self, cls: ClassFile, key: tuple[str, str]) -> Method | None:
        """A method that a model lacks. It has no code, but a subclass or a mock can override it."""
        for each in reversed(self.hierarchy(cls)):
            real = self.real(each.name) if each.name in self._models else None
            declared = read_class(real).methods.get(key) if real else None
            if declared and declared.is_virtual and declared.access & (PUBLIC | PROTECTED):
                return self._lacking.setdefault(
                    (each, key), Method(each, declared.access & ~NATIVE, *key)
                )
        return None

    def seen_by_super(self, caller: ClassFile, member: Member) -> Member:
        """`super.m()` looks in the direct superclass, even if the call names a higher one."""
        above = [each.name for each in self.superclasses(caller)][1:]
        is_super_call = member.name != "<init>" and member.owner in above
        return member._replace(owner=above[0]) if is_super_call else member

    def select(self, cls: ClassFile, resolved: Method) -> Method:
        """The method that a virtual call runs on an instance of the class."""
        key = resolved.name, resolved.descriptor
        overridden: list[Method] = []
        for each in reversed(list(self.superclasses(cls))):
            method = each.methods.get(key)
            if method and method.is_virtual:
                is_seen = any(can_override(each, above) for above in (resolved, *overridden))
                if is_seen and (
                    resolved.owner.is_interface or resolved.owner in self.hierarchy(each)
                ):
                    overridden.append(method)
        return overridden[-1] if overridden else self._interface_method(cls, key) or resolved

    def _interface_method(self, cls: ClassFile, key: tuple[str, str]) -> Method | None:
        candidates = [
            each.methods[key]
            for each in self.hierarchy(cls)
            if each.is_interface and key in each.methods and each.methods[key].is_virtual
        ]
        hidden = {above for method in candidates for above in self.hierarchy(method.owner)[:-1]}
        most_specific = (method for method in candidates if method.owner not in hidden)
        return min(most_specific, key=lambda method: method.access & ABSTRACT, default=None)


def fingerprint(loaded: ClassFile | None) -> str:
    return cache.key(str(loaded.origin), loaded.data) if loaded else "absent"


def can_override(cls: ClassFile, method: Method) -> bool:
    is_inherited = bool(method.access & (PUBLIC | PROTECTED))
    return method.is_virtual and (
        is_inherited or package_of(cls.name) == package_of(method.owner.name)
    )
