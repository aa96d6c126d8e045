"""From the paths that the user gave to the Java files in them."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from jmlcheck.result import Diagnostic, InputError, Place

MAX_FILE_BYTES = 4 << 20

_SPECIFICATION_SUFFIXES = (
    *(".jml", ".spec"),
    *(".refines-java", ".refines-spec", ".refines-jml"),
    *(".java-refined", ".spec-refined", ".jml-refined"),
)


@dataclass(frozen=True)
class SourceFile:
    path: str
    """As the user spelled it."""
    data: bytes


def read_sources(paths: Sequence[str]) -> list[SourceFile]:
    """Each file once, in the order given. Folders are searched recursively."""
    if not paths:
        raise InputError.saying("nothing to check: give a .java file or a folder")
    files: dict[str, SourceFile] = {}
    try:
        for path in paths:
            for file in _java_files(path):
                _refuse_separate_specification(file)
                files.setdefault(os.path.realpath(file), _read(file))
    except OSError as error:
        raise InputError.saying(f"cannot read {error.filename}: {error.strerror}") from error
    return list(files.values())


def _java_files(path: str) -> list[str]:
    if not path:
        raise InputError.saying("an empty path names no file or folder")
    if not os.path.exists(path):
        raise InputError.saying(f"{path}: no such file or folder")
    if os.path.isdir(path):
        if files := list(_search(path)):
            return files
        raise InputError.saying(f"{path}: nothing to check: this folder has no .java files")
    if path.endswith(".jml"):
        raise _separate_specification(path)
    if not path.endswith(".java"):
        raise InputError.saying(f"{path}: not a .java file")
    return [path]


def _search(root: str) -> Iterator[str]:
    visited: set[str] = set()
    pending = [root]
    while pending:
        folder = pending.pop()
        if (real := os.path.realpath(folder)) in visited:
            continue
        visited.add(real)
        entries = [os.path.join(folder, name) for name in sorted(os.listdir(folder))]
        pending += filter(os.path.isdir, reversed(entries))
        for entry in entries:
            if entry.endswith(".jml") and os.path.isfile(entry):
                raise _separate_specification(entry)
            if entry.endswith(".java") and not os.path.isdir(entry):
                yield entry


def _refuse_separate_specification(file: str) -> None:
    for suffix in _SPECIFICATION_SUFFIXES:
        if os.path.isfile(beside := file.removesuffix(".java") + suffix):
            raise _separate_specification(beside)


def _read(file: str) -> SourceFile:
    size = os.path.getsize(file)
    if not os.path.isfile(file):
        raise InputError.saying(f"{file}: not a regular file")
    if size > MAX_FILE_BYTES:
        raise InputError.saying(
            f"{file}: the file is larger than the limit of {MAX_FILE_BYTES >> 20} MiB"
        )
    return SourceFile(file, Path(file).read_bytes())


def _separate_specification(path: str) -> InputError:
    message = (
        f"a separate specification file ({Path(path).suffix}) is not supported; "
        "move its JML into the .java file"
    )
    return InputError(Diagnostic(message, Place(path, 1)))


def source_line(place: Place) -> str:
    """Empty if the file has changed or gone since it was compiled."""
    try:
        return (
            Path(place.file)
            .read_bytes()
            .splitlines()[place.line - 1]
            .decode(errors="replace")
            .strip()
        )
    except (OSError, IndexError):
        return ""
