"""Reads the classes and resources in a jar, and packs a folder as one."""

import io
import re
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote

from jmlcheck.base.diagnostics import InputError
from jmlcheck.translator.classes.errors import (
    MAX_CLASS_BYTES,
    MAX_RESOURCE_BYTES,
    UnsupportedError,
    too_large,
)
from jmlcheck.translator.classes.resource import FOLDER, HIDDEN, TOO_LARGE, Resource, hidden_part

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
_PACKED = b"a folder that jmlcheck packed"
"""The comment of such a jar. That of each entry is its `Resource.refusal`."""


class Jar:
    def __init__(self, path: Path, release: int) -> None:
        self.path = path
        self._zip = zipfile.ZipFile(path)
        self._entries = {entry.filename: entry for entry in self._zip.infolist()}
        self._refuse_if_too_large()
        self.is_folder = self._zip.comment == _PACKED
        has_manifest = _MANIFEST in self._entries and not self.is_folder
        manifest = self._zip.read(_MANIFEST).decode(errors="replace") if has_manifest else ""
        self._sections = _sections(manifest)
        headers = self._sections[0]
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

    def resource(self, name: str) -> Resource | None:
        if self.is_folder and (hidden := hidden_part(name)):
            return HIDDEN if hidden in self._entries else None
        prefixes = [""] if name.startswith("META-INF/") else self._prefixes
        paths = (f"{prefix}{name}{end}" for prefix in prefixes for end in ("", "/"))
        entry = next(filter(None, map(self._entries.get, paths)), None)
        if entry is None:
            return None
        if entry.is_dir():
            return FOLDER
        if self.is_folder and entry.comment:
            return Resource(refusal=entry.comment.decode(errors="replace"))
        if entry.file_size > MAX_RESOURCE_BYTES:
            return TOO_LARGE
        try:
            return Resource(self._zip.read(entry))
        except ZIP_ERRORS as error:
            return Resource(refusal=f"is damaged in {self.path}: {error}")

    def header(self, package: str, key: str) -> str | None:
        main, *others = self._sections
        own = [each for each in others if each.get("name") == f"{package}/"]
        return next((each[key.lower()] for each in (*own, main) if key.lower() in each), None)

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


def _sections(manifest: str) -> list[dict[str, str]]:
    sections: list[dict[str, str]] = [{}]
    for line in re.sub(r"\r?\n ", "", manifest).splitlines():
        key, _, text = line.partition(":")
        if line:
            sections[-1][key.lower()] = text.strip()
        else:
            sections.append({})
    return sections


def packed(contents: Mapping[str, Resource]) -> bytes:
    """A jar that gives the same answers as the folder with these contents."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as jar:
        jar.comment = _PACKED
        for name, each in contents.items():
            entry = zipfile.ZipInfo(f"{name}/" if each is FOLDER else name)
            entry.comment = each.refusal.encode()
            jar.writestr(entry, each.data, zipfile.ZIP_DEFLATED)
    return data.getvalue()
