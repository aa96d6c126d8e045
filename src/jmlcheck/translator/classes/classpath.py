"""The jars and class folders that a program depends on."""

import os
import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from jmlcheck.base.diagnostics import InputError
from jmlcheck.translator.classes.classfile import STATIC, ClassFile, read_class
from jmlcheck.translator.classes.descriptors import PRIMITIVES, STRING, descriptor_of, kind_of
from jmlcheck.translator.classes.errors import (
    MAX_CLASS_BYTES,
    MAX_RESOURCE_BYTES,
    UnsupportedError,
    reading,
    too_large,
)
from jmlcheck.translator.classes.resource import (
    FOLDER,
    HIDDEN,
    OUTSIDE,
    TOO_LARGE,
    Resource,
    hidden_part,
    lies_openly_in,
)

if TYPE_CHECKING:
    from jmlcheck.translator.classes.jars import Jar

_MAGIC = b"\xca\xfe\xba\xbe"
_MAJOR_OF_RELEASE_0 = 44
_TYPE = r"\[{0,255}(?:[ZBCSIJFD]|L[^;.\[]+;)"
_FIELD_DESCRIPTOR = re.compile(_TYPE)
_METHOD_DESCRIPTOR = re.compile(rf"\((?:{_TYPE})*\)(?:V|{_TYPE})")


class _Folder:
    is_folder = True

    def __init__(self, path: Path, only_classes: bool) -> None:
        self.path = path
        self._only_classes = only_classes

    def find(self, name: str) -> tuple[str, bytes] | None:
        file = self.path / f"{name}.class"
        if not os.path.isfile(file):
            return None
        with file.open("rb") as stream:
            return str(file), stream.read(MAX_CLASS_BYTES + 1)

    def names_in(self, package: str) -> list[str]:
        return [file.name for file in (self.path / package).glob("*.class")]

    def resource(self, name: str) -> Resource | None:
        # The folder may be a whole checkout, with `.git` and `.env`.
        if hidden := hidden_part(name):
            return HIDDEN if os.path.lexists(self.path / hidden) else None
        file = self.path / name
        if os.path.isdir(file):
            return FOLDER
        if name.endswith("/") or not os.path.isfile(file):
            return None
        if self._only_classes and not name.endswith(".class"):
            return Resource(
                refusal=f"is in {self.path}, which lies outside the project or is hidden, and so "
                "gives only its classes; to read it, give that folder with --classpath"
            )
        real, root = file.resolve(), self.path.resolve()
        if not real.is_relative_to(root):
            return OUTSIDE
        if hidden_part(real.relative_to(root).as_posix()):
            return HIDDEN
        try:
            with file.open("rb") as stream:
                data = stream.read(MAX_RESOURCE_BYTES + 1)
        except OSError as error:
            return Resource(refusal=f"cannot be read: {error.strerror}")
        return TOO_LARGE if len(data) > MAX_RESOURCE_BYTES else Resource(data)

    def as_jar(self) -> bytes:
        from jmlcheck.translator.classes.jars import packed

        contents = {}
        for path in _paths_under(self.path, ()):
            name = path.relative_to(self.path).as_posix()
            if found := self.resource(name):
                is_class = path.suffix == ".class" and found not in (FOLDER, HIDDEN)
                contents[name] = found._replace(data=path.read_bytes()) if is_class else found
        return packed(contents)


def _paths_under(folder: Path, above: tuple[Path, ...]) -> Iterator[Path]:
    """Links are followed, as the JVM follows them, unless they lead in a circle."""
    if (real := folder.resolve()) not in above:
        for path in folder.iterdir():
            yield path
            if path.is_dir() and not path.name.startswith("."):
                yield from _paths_under(path, (*above, real))


class ClassPath:
    """The jars and folders in which a program's libraries are looked for."""

    def __init__(
        self,
        entries: Sequence[str],
        release: int,
        called: str = "class path",
        resource_roots: Sequence[str] | None = None,
    ) -> None:
        self._resource_roots = resource_roots
        self._release = release
        self._sources: dict[Path, _Folder | Jar] = {}
        self._compiled: dict[str, tuple[str, bytes]] = {}
        for entry in entries:
            path = Path(entry)
            if path.name == "*" and path.parent.is_dir():
                for jar in sorted(path.parent.glob("*.[jJ][aA][rR]")):
                    self._add(jar)
            elif os.path.exists(path):
                self._add(path)
            else:
                raise InputError.saying(f"{entry}, on the {called}: no such file or folder")

    @property
    def locations(self) -> list[Path]:
        return list(self._sources)

    def as_jars(self) -> list[bytes]:
        return [source.as_jar() for source in self._sources.values()]

    def adopt(self, classes: Mapping[str, bytes], origin: str) -> None:
        """Adds classes that have no file. They are in no package's list, and in no jar."""
        self._compiled |= {name: (origin, data) for name, data in classes.items()}

    def in_package(self, package: str) -> list[str]:
        """The names of its classes, in an order that does not depend on the file system."""
        sources = () if _leaves_folder(package) else self._sources.values()
        files = {file for source in sources for file in source.names_in(package)}
        stems = (file.removesuffix(".class") for file in files if file.endswith(".class"))
        return sorted(f"{package}/{stem}".removeprefix("/") for stem in stems)

    def resources(self, name: str) -> dict[int, Resource]:
        """By the position of the jar or folder. As for the JVM, only folders follow `..`."""
        plain = posixpath.normpath(name) + "/" * name.endswith("/")
        if "\0" in name or plain.partition("/")[0] in ("", ".."):
            return {}
        found = (
            each.resource(plain if each.is_folder else name) for each in self._sources.values()
        )
        return {position: each for position, each in enumerate(found) if each}

    def header(self, package: str, key: str) -> str | None:
        """From the manifest of the first jar that has classes of the package."""
        for source in () if _leaves_folder(package) else self._sources.values():
            if any(each.endswith(".class") for each in source.names_in(package)):
                return None if isinstance(source, _Folder) else source.header(package, key)
        return None

    def read(self, name: str) -> ClassFile | None:
        if _leaves_folder(name):
            return None
        if name in self._compiled:
            made = read_foreign_class(name, *self._compiled[name], self._release)
            made.source_name = ""  # No report could show its lines.
            return made
        for source in self._sources.values():
            try:
                found = source.find(name)
            except OSError as error:
                raise UnsupportedError(f"cannot read {source.path}: {error.strerror}") from error
            if found:
                return read_foreign_class(name, *found, self._release)
        return None

    def _add(self, path: Path) -> None:
        location = Path(os.path.realpath(path))
        if location in self._sources:
            return
        if path.is_dir():
            roots = self._resource_roots
            only_classes = roots is not None and not lies_openly_in(location, roots)
            self._sources[location] = _Folder(path, only_classes)
            return
        # Imported here, so that a run with no jar does not load `zipfile`.
        from jmlcheck.translator.classes.jars import ZIP_ERRORS, Jar

        try:
            jar = self._sources[location] = Jar(path, self._release)
        except (*ZIP_ERRORS, OSError) as error:
            raise InputError.saying(f"{path} is damaged, or is not a jar: {error}") from error
        # As for the JVM, a jar's own list may name files that are not there.
        for neighbour in filter(os.path.exists, jar.neighbours):
            self._add(neighbour)


def _leaves_folder(name: str) -> bool:
    return "." in name or "\0" in name or name.startswith("/")


def release_of(class_file: bytes) -> int:
    return int.from_bytes(class_file[6:8]) - _MAJOR_OF_RELEASE_0


def read_foreign_class(name: str, origin: str, data: bytes, release: int) -> ClassFile:
    """Its methods' code is checked later, as each is translated."""
    if len(data) > MAX_CLASS_BYTES:
        raise too_large(origin)
    if not data.startswith(_MAGIC):
        raise UnsupportedError(f"{origin} is damaged: it is not a class file")
    needed = release_of(data)
    if needed > release:
        raise UnsupportedError(f"{origin} needs JDK {needed}, but the JDK in use is {release}")
    with reading(origin):
        cls = read_class(data)
        cls.origin = origin
        _validate(cls, name)
    return cls


def _validate(cls: ClassFile, name: str) -> None:
    if cls.name != name or not cls.super_name:
        raise ValueError(f"it does not declare the class {name.replace('/', '.')}")
    for field in cls.fields.values():
        constant = field.constant
        if constant and constant.type in PRIMITIVES:
            fits = field.descriptor in PRIMITIVES and kind_of(constant.type) is kind_of(
                field.descriptor
            )
        else:
            fits = not constant or (constant.type, field.descriptor) == (
                "string",
                descriptor_of(STRING),
            )
        if not fits or not _FIELD_DESCRIPTOR.fullmatch(field.descriptor):
            raise ValueError(f"the field {field.name} has no valid type")
    for method in cls.methods.values():
        method.annotations = {}  # only the weaver may tie a method to a contract
        is_misdeclared = method.name == "<clinit>" and not method.access & STATIC
        if is_misdeclared or not _METHOD_DESCRIPTOR.fullmatch(method.descriptor):
            raise ValueError(f"the method {method.name} has no valid signature")
