"""Reads class files from a JDK's `lib/modules`, which is a perfect hash table of resources."""

import mmap
import struct
from collections.abc import Iterator
from pathlib import Path

from jmlcheck.base.diagnostics import Diagnostic, InputError

_HEADER = struct.Struct("=7I")
_MAGIC = 0xCAFEDADA
_HASH_SEED = 0x01000193
_MODULE, _PARENT, _BASE, _EXTENSION, _OFFSET, _COMPRESSED, _SIZE = range(1, 8)


class Image:
    """The file in which a JDK keeps its class files."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            with path.open("rb") as file:
                self._data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            magic, _, _, _, self._buckets, locations, strings = _HEADER.unpack_from(self._data)
        except (OSError, ValueError, struct.error) as error:
            raise self._unreadable(str(error)) from error
        if magic != _MAGIC:
            raise self._unreadable("it is not a module image")
        self._offsets = _HEADER.size + 4 * self._buckets
        self._locations = self._offsets + 4 * self._buckets
        self._strings = self._locations + locations
        self._resources = self._strings + strings

    def class_file(self, name: str) -> bytes | None:
        found = self.file(f"{name}.class")
        return found[1] if found else None

    def file(self, path: str) -> tuple[str, bytes] | None:
        """The module that has it, and its content."""
        package, _, name = path.rpartition("/")
        base, _, extension = name.rpartition(".") if "." in name else (name, "", "")
        # This resource pairs "has no classes" with each module in which the package occurs.
        modules = self._resource("packages", "", package.replace("/", "."), "") or b""
        for _, offset in struct.iter_unpack("=2I", modules):
            module = self._string(offset)
            if data := self._resource(module, package, base, extension):
                return module, data
        return None

    def module_descriptor(self, module: str) -> bytes | None:
        return self._resource(module, "", "module-info", "class")

    def modules(self) -> Iterator[str]:
        """The image has no list of them, so this reads every name."""
        for (offset,) in struct.iter_unpack("=I", self._data[self._offsets : self._locations]):
            found = self._attributes(self._locations + offset)
            if self._string(found[_BASE]) == "module-info":
                yield self._string(found[_MODULE])

    def _resource(self, module: str, parent: str, base: str, extension: str) -> bytes | None:
        path = "/" + "/".join(filter(None, (module, parent, base)))
        key = f"{path}.{extension}" if extension else path
        (redirect,) = struct.unpack_from("=i", self._data, _HEADER.size + 4 * self._bucket(key))
        if redirect == 0:
            return None
        bucket = -1 - redirect if redirect < 0 else self._bucket(key, redirect)
        (offset,) = struct.unpack_from("=I", self._data, self._offsets + 4 * bucket)
        found = self._attributes(self._locations + offset)
        names = tuple(self._string(found[part]) for part in (_MODULE, _PARENT, _BASE, _EXTENSION))
        if names != (module, parent, base, extension):
            return None
        if found[_COMPRESSED]:
            raise self._unreadable("it is compressed; use a JDK that was not shrunk with jlink")
        start = self._resources + found[_OFFSET]
        return self._data[start : start + found[_SIZE]]

    def _bucket(self, key: str, seed: int = _HASH_SEED) -> int:
        for byte in key.encode(errors="surrogatepass"):
            seed = (seed * _HASH_SEED ^ byte) & 0xFFFFFFFF
        return int((seed & 0x7FFFFFFF) % self._buckets)

    def _attributes(self, at: int) -> list[int]:
        found = [0] * 8
        while kind := self._data[at] >> 3:
            size = (self._data[at] & 7) + 1
            found[kind] = int.from_bytes(self._data[at + 1 : at + 1 + size])
            at += 1 + size
        return found

    def _string(self, offset: int) -> str:
        start = self._strings + offset
        return self._data[start : self._data.find(b"\0", start)].decode()

    def _unreadable(self, cause: str) -> InputError:
        return InputError(Diagnostic(f"cannot read the JDK's classes in {self._path}: {cause}"))
