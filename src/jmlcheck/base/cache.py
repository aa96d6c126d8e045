"""A bounded store on disk for work that is slow to redo.

An entry is one file, named by its key and the checksum of its content. It appears by a rename, so
runs may share the folder. Whatever goes wrong with the folder or an entry is a miss.

The folder may have been restored from anywhere, so values are typed MessagePack, which runs no
code. Most entries hold what the JVM or the kernel will execute, so they are also *sealed*: their
checksum needs a secret.
"""

import glob
import hashlib
import os
import tempfile
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec
import platformdirs

from jmlcheck.base.diagnostics import Diagnostic, InputError
from jmlcheck.base.files import PACKAGE
from jmlcheck.base.seal import seal

MAX_BYTES = 512 << 20
MAX_ENTRIES = 2000

_T = TypeVar("_T")


def code_key(*patterns: str) -> str:
    """A key for these files of jmlcheck, so that an edited copy gets its own entries."""
    parts: list[str | bytes] = []
    # Every run reads hundreds of them, and `pathlib` would take most of the time.
    for pattern in patterns:
        names = sorted(glob.glob(pattern, root_dir=PACKAGE, recursive=True))
        assert names, f"{pattern} names no file"
        for name in names:
            with open(f"{PACKAGE}/{name}", "rb", buffering=0) as file:
                parts += name, file.read()
    return key(*parts)


def key(*parts: str | bytes) -> str:
    """The key for a value that depends on exactly these parts."""
    digest = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else part.encode(errors="surrogatepass")
        digest.update(len(data).to_bytes(8))
        digest.update(data)
    return digest.hexdigest()[:40]


def memoized(entry_key: str, compute: Callable[[], _T], kind: Any = Any) -> _T:  # noqa: ANN401
    """The value of that type under the key, computed and saved if there is none."""
    value: _T | None = load(entry_key, kind)
    if value is None:
        value = compute()
        save(entry_key, value)
    return value


def load(entry_key: str, kind: type[_T], *, is_sealed: bool = True) -> _T | None:
    """The value that was saved, if it has this type."""
    if found := _lookup(entry_key, is_sealed):
        # A type that cannot be decoded is our fault, and must not pass for a miss.
        decoder = msgspec.msgpack.Decoder(kind, dec_hook=_from_plain)
        with suppress(msgspec.DecodeError, ValueError, TypeError, RecursionError):
            return decoder.decode(found[1])
    return None


def save(entry_key: str, value: object, *, is_sealed: bool = True) -> None:
    """It replaces an earlier value."""
    # MessagePack has no lone surrogates, and no numbers beyond 64 bits.
    with suppress(UnicodeEncodeError, OverflowError):
        data = msgspec.msgpack.encode(value, enc_hook=_to_plain)
        store(entry_key, data, replaces=True, is_sealed=is_sealed)


def _to_plain(value: object) -> object:
    if isinstance(value, range):
        return value.start, value.stop, value.step
    if isinstance(value, str):  # Of a subclass.
        return "".join(value)
    raise TypeError(f"the cache cannot hold a {type(value).__name__}")


def _from_plain(kind: type, plain: Any) -> object:  # noqa: ANN401
    return range(*plain) if kind is range else plain


def find(entry_key: str) -> Path | None:
    """The file of an intact entry, for another program to read."""
    found = _lookup(entry_key, is_sealed=True)
    return found[0] if found else None


def store(
    entry_key: str, data: bytes, *, replaces: bool = False, is_sealed: bool = True
) -> Path | None:
    """Adds an entry and returns its file, unless the cache cannot be written."""
    folder, prefix = _folder(), _prefix(entry_key, is_sealed)
    if prefix is None:
        return None
    entry = folder / _file_name(prefix, data, is_sealed)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(dir=folder)
        with open(handle, "wb") as file:
            file.write(data)
        for older in folder.glob(f"{prefix}-*") if replaces else ():
            older.unlink(missing_ok=True)
        os.replace(draft, entry)
    except OSError:
        return None
    _evict(folder)
    return entry


class Usage(NamedTuple):
    """The cache's folder, its number of entries and their size in bytes."""

    folder: Path
    entries: int
    size: int


def usage() -> Usage:
    sizes = []
    for entry in _folder().glob("*"):
        with suppress(OSError):  # another run may have evicted it
            sizes.append(entry.stat().st_size)
    return Usage(_folder(), len(sizes), sum(sizes))


def clear() -> None:
    try:
        for entry in _folder().glob("*"):
            entry.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(Diagnostic(f"cannot delete {error.filename}: {error.strerror}")) from error


def _folder() -> Path:
    root = os.environ.get("JMLCHECK_CACHE") or platformdirs.user_cache_dir("jmlcheck")
    # Eviction deletes files, so it gets a folder of its own, whatever JMLCHECK_CACHE names.
    return Path(root).absolute() / "jmlcheck-entries"


def _prefix(entry_key: str, is_sealed: bool) -> str | None:
    """Users who share a folder each have their own sealed entries."""
    return seal(f"name of {entry_key}") if is_sealed else entry_key


def _file_name(prefix: str, data: bytes, is_sealed: bool) -> str:
    checksum = seal(prefix, data) if is_sealed else f"{zlib.crc32(data):08x}"
    return f"{prefix}-{len(data):x}-{checksum}"


def _lookup(entry_key: str, is_sealed: bool) -> tuple[Path, bytes] | None:
    folder, prefix = _folder(), _prefix(entry_key, is_sealed)
    if prefix is None:
        return None
    with suppress(OSError):
        for name in os.listdir(folder):
            if not name.startswith(prefix):
                continue
            entry = folder / name
            data = entry.read_bytes()
            if name == _file_name(prefix, data, is_sealed):
                _mark_used(entry)
                return entry, data
    return None


def _mark_used(entry: Path) -> None:
    # The time of modification stays: the JVM drops a class-data archive whose jar has a new one.
    with suppress(OSError):
        os.utime(entry, ns=(time.time_ns(), entry.stat().st_mtime_ns))


def _evict(folder: Path) -> None:
    """Deletes the least recently used entries that exceed the limits."""
    with suppress(OSError):
        entries = [(entry.stat(), entry.path) for entry in os.scandir(folder)]
        entries.sort(key=lambda entry: entry[0].st_atime_ns, reverse=True)
        total = 0
        for count, (status, path) in enumerate(entries, 1):
            total += status.st_size
            if total > MAX_BYTES or count > MAX_ENTRIES:
                os.unlink(path)
