"""What a compilation read of the class path, so that a later run can tell if that has changed."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec import Struct, field

from jmlcheck.base import cache

_T = TypeVar("_T")


class Reads(Struct):
    """The parts of the class path that javac looked at. The methods raise OSError."""

    entries: set[str] = field(default_factory=set)
    """Jars and folders, with those that manifests add. They need not exist."""
    packages: set[str] = field(default_factory=set)
    """It reads both classes and sources there, and follows links."""

    def update(self, more: "Reads") -> None:
        self.entries |= more.entries
        self.packages |= more.packages

    def digest(self) -> str:
        files = list(self._files())
        # Of a source and its class, javac takes the newer.
        has_sources = any(file.suffix == ".java" for file in files)
        times = [file.stat().st_mtime_ns for file in files if has_sources]
        return cache.key(repr(times), *(cache.key(str(e), e.read_bytes()) for e in files))

    def has_changed_since(self, time_ns: int) -> bool:
        paths = (*self._folders(), *self._files())
        return any(path.stat().st_ctime_ns >= time_ns for path in paths)

    def _folders(self) -> Iterator[Path]:
        for entry in filter(os.path.isdir, sorted(self.entries)):
            folders = (Path(entry, *package.split(".")) for package in sorted(self.packages))
            yield from filter(os.path.isdir, folders)

    def _files(self) -> Iterator[Path]:
        yield from map(Path, filter(os.path.isfile, sorted(self.entries)))
        for folder in self._folders():
            names = (name for name in os.listdir(folder) if name.endswith((".class", ".java")))
            yield from filter(os.path.isfile, (folder / name for name in sorted(names)))


def load_if_current(key: str, kind: type[_T]) -> tuple[_T, Reads] | None:
    """What a compilation saved, unless what it read has changed."""
    with suppress(OSError):
        if found := cache.load(key, tuple[kind, Reads, str]):  # type: ignore[valid-type]
            value, reads, digest = found
            if reads.digest() == digest:
                return value, reads
    return None


def save_if_current(key: str, value: object, reads: Reads, started_ns: int) -> None:
    with suppress(OSError):
        digest = reads.digest()
        # After an edit during the compilation, nobody knows which text javac saw.
        if not reads.has_changed_since(started_ns):
            cache.save(key, (value, reads, digest))
