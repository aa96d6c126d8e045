"""The jars and class folders that a program depends on."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

from jmlcheck.base.diagnostics import InputError
from jmlcheck.translator.classes.classfile import STATIC, ClassFile, read_class
from jmlcheck.translator.classes.descriptors import PRIMITIVES, STRING, descriptor_of, kind_of
from jmlcheck.translator.classes.errors import UnsupportedError, reading

MAX_CLASS_BYTES = 16 << 20
MAX_JAR_BYTES = 1 << 30

_MANIFEST = "META-INF/MANIFEST.MF"
_MAGIC = b"\xca\xfe\xba\xbe"
_MAJOR_OF_RELEASE_0 = 44
_FIRST_VERSIONED_RELEASE = 9
_TYPE = r"\[{0,255}(?:[ZBCSIJFD]|L[^;.\[]+;)"
_FIELD_DESCRIPTOR = re.compile(_TYPE)
_METHOD_DESCRIPTOR = re.compile(rf"\((?:{_TYPE})*\)(?:V|{_TYPE})")
_ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    RuntimeError,
    ValueError,
)


class _Folder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def find(self, name: str) -> tuple[str, bytes] | None:
        file = self.path / f"{name}.class"
        if not os.path.isfile(file):
            return None
        with file.open("rb") as stream:
            return str(file), stream.read(MAX_CLASS_BYTES + 1)

    def as_jar(self) -> bytes:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as jar:
            for file in _classes_under(self.path, ()):
                jar.writestr(file.relative_to(self.path).as_posix(), file.read_bytes())
        return packed.getvalue()


def _classes_under(folder: Path, above: tuple[Path, ...]) -> Iterator[Path]:
    """Links are followed, as the JVM follows them, unless they lead in a circle."""
    if (real := folder.resolve()) not in above:
        for path in folder.iterdir():
            if path.is_dir():
                yield from _classes_under(path, (*above, real))
            elif path.suffix == ".class" and path.is_file():
                yield path


class _Jar:
    def __init__(self, path: Path, release: int) -> None:
        self.path = path
        self._zip = zipfile.ZipFile(path)
        self._entries = {entry.filename: entry for entry in self._zip.infolist()}
        self._refuse_if_too_large()
        manifest = (
            self._zip.read(_MANIFEST).decode(errors="replace") if _MANIFEST in self._entries else ""
        )
        main_section = re.sub(r"\r?\n ", "", manifest).splitlines()
        headers = {
            key.lower(): text.strip()
            for key, _, text in (line.partition(":") for line in main_section)
        }
        self.neighbours = [
            path.parent / unquote(each) for each in headers.get("class-path", "").split()
        ]
        is_versioned = headers.get("multi-release", "").lower() == "true"
        releases = range(release, _FIRST_VERSIONED_RELEASE - 1, -1) if is_versioned else ()
        self._prefixes = [*(f"META-INF/versions/{each}/" for each in releases), ""]

    def find(self, name: str) -> tuple[str, bytes] | None:
        for prefix in self._prefixes:
            if entry := self._entries.get(f"{prefix}{name}.class"):
                origin = f"{self.path}({entry.filename})"
                try:
                    return origin, self._zip.read(entry)
                except _ZIP_ERRORS as error:
                    raise UnsupportedError(f"{origin} is damaged: {error}") from error
        return None

    def as_jar(self) -> bytes:
        return self.path.read_bytes()

    def _refuse_if_too_large(self) -> None:
        """Reading never goes past the size that an entry declares."""
        if sum(entry.file_size for entry in self._entries.values()) > MAX_JAR_BYTES:
            raise InputError.saying(
                f"{self.path} inflates past the limit of {MAX_JAR_BYTES >> 20} MB"
            )
        for name, entry in self._entries.items():
            if entry.file_size > MAX_CLASS_BYTES and name.endswith((".class", _MANIFEST)):
                raise _too_large(f"{self.path}({name})")


class ClassPath:
    """The jars and folders in which a program's libraries are looked for."""

    def __init__(self, entries: Sequence[str], release: int, called: str = "class path") -> None:
        self._release = release
        self._sources: dict[Path, _Folder | _Jar] = {}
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

    def read(self, name: str) -> ClassFile | None:
        if "." in name or "\0" in name or name.startswith("/"):  # it would not stay in a folder
            return None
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
            self._sources[location] = _Folder(path)
            return
        try:
            jar = self._sources[location] = _Jar(path, self._release)
        except (*_ZIP_ERRORS, OSError) as error:
            raise InputError.saying(f"{path} is damaged, or is not a jar: {error}") from error
        # As for the JVM, a jar's own list may name files that are not there.
        for neighbour in filter(os.path.exists, jar.neighbours):
            self._add(neighbour)


def read_foreign_class(name: str, origin: str, data: bytes, release: int) -> ClassFile:
    """Its methods' code is checked later, as each is translated."""
    if len(data) > MAX_CLASS_BYTES:
        raise _too_large(origin)
    if not data.startswith(_MAGIC):
        raise UnsupportedError(f"{origin} is damaged: it is not a class file")
    needed = int.from_bytes(data[6:8]) - _MAJOR_OF_RELEASE_0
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


def _too_large(origin: str) -> UnsupportedError:
    return UnsupportedError(f"{origin} inflates past the limit of {MAX_CLASS_BYTES >> 20} MB")
