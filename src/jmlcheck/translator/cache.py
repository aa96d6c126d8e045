"""A bounded store on disk for work that is slow to redo.

An entry is one file, named by its key and the checksum of its content. It appears by a rename, so
runs may share the folder. Whatever goes wrong with the folder or an entry is a miss.
"""

import hashlib
import os
import pickle
import tempfile
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

import platformdirs

from jmlcheck.result import Diagnostic, InputError

MAX_BYTES = 512 << 20
MAX_ENTRIES = 2000

_T = TypeVar("_T")


def key(*parts: str | bytes) -> str:
    """The key for a value that depends on exactly these parts."""
    digest = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else part.encode(errors="surrogatepass")
        digest.update(len(data).to_bytes(8))
        digest.update(data)
    return digest.hexdigest()[:40]


def memoized(entry_key: str, compute: Callable[[], _T]) -> _T:
    """The value stored under the key, computed and pickled if there is none."""
    if (found := load(entry_key)) is not None:
        return cast(_T, found)
    value = compute()
    store(entry_key, pickle.dumps(value))
    return value


def load(entry_key: str) -> object:
    """The value that was pickled and stored, or None."""
    found = _lookup(entry_key)
    return pickle.loads(found[1]) if found else None


def find(entry_key: str) -> Path | None:
    """The file of an intact entry, for another program to read."""
    found = _lookup(entry_key)
    return found[0] if found else None


def store(entry_key: str, data: bytes, *, replaces: bool = False) -> Path | None:
    """Adds an entry and returns its file, unless the cache cannot be written."""
    folder = _folder()
    entry = folder / _file_name(entry_key, data)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(dir=folder)
        with open(handle, "wb") as file:
            file.write(data)
        for older in folder.glob(f"{entry_key}-*") if replaces else ():
            older.unlink(missing_ok=True)
        os.replace(draft, entry)
    except OSError:
        return None
    _evict(folder)
    return entry


class Usage(NamedTuple):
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


def _file_name(entry_key: str, data: bytes) -> str:
    return f"{entry_key}-{len(data):x}-{zlib.crc32(data):08x}"


def _lookup(entry_key: str) -> tuple[Path, bytes] | None:
    folder = _folder()
    with suppress(OSError):
        for name in os.listdir(folder):
            if not name.startswith(entry_key):
                continue
            entry = folder / name
            data = entry.read_bytes()
            if name == _file_name(entry_key, data):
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
