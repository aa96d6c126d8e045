"""From the paths that the user gave to the Java files in them, and their specification files."""

import hashlib
import os
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.translator.source import charsets
from jmlcheck.translator.source.build_layout import find_layout, is_build_root, visible

MAX_FILE_BYTES = 4 << 20

_SPECIFICATION_SUFFIXES = (
    *(".jml", ".spec"),
    *(".refines-java", ".refines-spec", ".refines-jml"),
    *(".java-refined", ".spec-refined", ".jml-refined"),
)


class SourceFile(Struct, frozen=True):
    """The contents of a source file, with the specification files that belong to it."""

    path: str
    """As the user spelled it."""
    data: bytes
    encoding: str = charsets.DEFAULT
    specifications: tuple["SourceFile", ...] = ()
    """The files beside it that have its name and the suffix of a specification."""

    def text(self) -> str:
        return charsets.decode(self.path, self.data, self.encoding)

    def with_text(self, text: str) -> "SourceFile":
        return replace(self, data=text.encode(charsets.codec_of(self.encoding), "surrogateescape"))

    def digest(self) -> str:
        """Line ends and a byte-order mark do not count, since checkouts differ in them."""
        return hashlib.sha256(self.text().encode(errors="surrogatepass")).hexdigest()


def read_sources(
    paths: Sequence[str],
    encoding: str = charsets.DEFAULT,
    *,
    tests: bool = False,
    processors: bool = False,
) -> list[SourceFile]:
    """Each Java file once, in the order given.

    The root of a Maven or Gradle build gives what its layout holds. Other folders give all that
    is not hidden.
    """
    if not paths:
        raise InputError.saying("nothing to check: give a .java file or a folder")
    files: dict[str, SourceFile] = {}
    real_folder = cache(os.path.realpath)
    try:
        found = [file for path in paths for file in _source_files(path, tests, processors)]
        if orphans := [file for file in found if not os.path.lexists(_java_beside(file))]:
            raise InputError(*map(_orphan, dict.fromkeys(orphans)))
        for file in dict.fromkeys(map(_java_beside, found)):
            real = _real_path(file, real_folder)
            files[real] = _with_specifications(files.get(real) or _read(file, encoding), file)
    except OSError as error:
        raise InputError.saying(f"cannot read {error.filename}: {error.strerror}") from error
    return list(files.values())


def files_in(paths: Iterable[str]) -> list[str]:
    """The source files at the paths of a layout."""
    try:
        return [
            file for path in paths for file in (search(path) if os.path.isdir(path) else [path])
        ]
    except OSError as error:
        raise InputError.saying(f"cannot read {error.filename}: {error.strerror}") from error


def _source_files(path: str, tests: bool, processors: bool) -> list[str]:
    if not path:
        raise InputError.saying("an empty path names no file or folder")
    if not os.path.exists(path):
        raise InputError.saying(f"{path}: no such file or folder")
    if is_build_root(path):
        if files := files_in(find_layout(path, tests=tests, processors=processors).paths):
            return files
        raise InputError.saying(f"{path}: nothing to check: this project has no main sources")
    if os.path.isdir(path):
        if files := list(search(path)):
            return files
        raise InputError.saying(f"{path}: nothing to check: this folder has no .java files")
    if path.endswith(".bir"):
        raise InputError.saying(f"{path}: this command is for Java; `check` takes a BIR model")
    if not path.endswith((".java", *_SPECIFICATION_SUFFIXES)):
        raise InputError.saying(f"{path}: not a .java file")
    return [path]


def search(root: str, without: Container[str] = (), *, is_strict: bool = True) -> Iterator[str]:
    """Unless it `is_strict`, it passes over folders that it may not list."""
    visited: set[str] = set()
    pending = [root]
    while pending:
        folder = pending.pop()
        if (real := os.path.realpath(folder)) in visited:
            continue
        visited.add(real)
        names = visible(folder) if is_strict or os.access(folder, os.R_OK) else []
        entries = [os.path.join(folder, name) for name in names if name not in without]
        pending += filter(os.path.isdir, reversed(entries))
        for entry in entries:
            # Other tools have .spec files too, so one counts only beside its .java file.
            is_source = entry.endswith((".java", *_SPECIFICATION_SUFFIXES))
            if is_source and not entry.endswith(".spec") and not os.path.isdir(entry):
                yield entry


def _real_path(file: str, real_folder: Callable[[str], str]) -> str:
    folder, name = os.path.split(file)
    return (
        os.path.realpath(file) if os.path.islink(file) else os.path.join(real_folder(folder), name)
    )


def _java_beside(file: str) -> str:
    return file.rpartition(".")[0] + ".java"


def _orphan(file: str) -> Diagnostic:
    java = os.path.basename(_java_beside(file))
    return Diagnostic(f"this specification file has no {java} beside it", Place(file, 1))


def _with_specifications(java: SourceFile, spelled: str) -> SourceFile:
    """Links may give one Java file several paths, each with other files beside it."""
    known = {os.path.realpath(each.path) for each in java.specifications}
    beside = (spelled.removesuffix(".java") + suffix for suffix in _SPECIFICATION_SUFFIXES)
    more = (
        _read(path, java.encoding)
        for path in beside
        if os.access(path, os.F_OK, follow_symlinks=False)  # As `lexists`, but twice as fast.
        and not os.path.isdir(path)
        and os.path.realpath(path) not in known
    )
    return replace(java, specifications=(*java.specifications, *more))


def read_file(file: str, encoding: str) -> SourceFile:
    try:
        return _read(file, encoding)
    except OSError as error:
        raise InputError.saying(f"cannot read {file}: {error.strerror}") from error


def _read(file: str, encoding: str) -> SourceFile:
    size = os.path.getsize(file)
    if not os.path.isfile(file):
        raise InputError.saying(f"{file}: not a regular file")
    if size > MAX_FILE_BYTES:
        raise InputError.saying(
            f"{file}: the file is larger than the limit of {MAX_FILE_BYTES >> 20} MiB"
        )
    with open(file, "rb", buffering=0) as stream:
        return SourceFile(file, stream.read(), encoding)


def source_text(file: str, encoding: str = charsets.DEFAULT) -> str:
    """Empty if the file has gone since it was compiled, or is a library's."""
    try:
        return charsets.legible(_read(file, encoding).text())
    except (OSError, InputError):
        return ""


def source_line(place: Place, encoding: str = charsets.DEFAULT) -> str:
    lines = source_text(place.file, encoding).split("\n")
    return "".join(lines[place.line - 1 : place.line]).strip()
