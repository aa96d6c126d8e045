"""Reads the classes in a jar, and packs classes as one."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from jmlcheck.base.diagnostics import InputError
from jmlcheck.translator.classes.errors import MAX_CLASS_BYTES, UnsupportedError, too_large

MAX_JAR_BYTES = 1 << 30
ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    RuntimeError,
    ValueError,
)

_MANIFEST = "META-INF/MANIFEST.MF"
_FIRST_VERSIONED_RELEASE = 9


class Jar:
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
                except ZIP_ERRORS as error:
                    raise UnsupportedError(f"{origin} is damaged: {error}") from error
        return None

    def names_in(self, package: str) -> list[str]:
        parts = (each.rpartition("/") for each in self._entries)
        return [file for folder, _, file in parts if folder == package]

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
                raise too_large(f"{self.path}({name})")


def packed(folder: Path, files: Iterable[Path]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as jar:
        for file in files:
            jar.writestr(file.relative_to(folder).as_posix(), file.read_bytes())
    return data.getvalue()
