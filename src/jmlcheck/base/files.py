"""Writes a file that the user asked for, whole or not at all."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from jmlcheck.base.diagnostics import InputError

PACKAGE = Path(__file__).parent.parent
"""The folder that jmlcheck is installed in."""


def require_writable(path: str) -> None:
    """Raises InputError now, so that no search is spent on an answer with nowhere to go."""
    with _explained(path):
        if not os.path.basename(path) or os.path.isdir(path):
            raise OSError(errno.EISDIR, "it names a folder" if path else "the name is empty")
        if os.path.exists(path) and not os.access(path, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        if not _is_stream(path):
            with _scratch_beside(os.path.realpath(path)):
                pass


def write_whole(path: str, text: str) -> None:
    """A link is followed, and a file keeps its permissions. Raises InputError."""
    with _explained(path):
        if _is_stream(path):
            with open(path, "ab") as stream:
                stream.write(text.encode())
            return
        real = os.path.realpath(path)
        with _scratch_beside(real) as scratch:
            with open(scratch, "wb") as file:
                with suppress(FileNotFoundError):
                    os.chmod(scratch, stat.S_IMODE(os.stat(real).st_mode))
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            os.replace(scratch, real)


def is_same_file(one: str, other: str) -> bool:
    """The files need not exist yet."""
    try:
        return os.path.samefile(one, other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def _is_stream(path: str) -> bool:
    """A device or a pipe must be written to, and never replaced."""
    try:
        return not stat.S_ISREG(os.stat(path).st_mode)
    except FileNotFoundError:
        return False


@contextmanager
def _scratch_beside(path: str) -> Iterator[str]:
    # Not tempfile, whose files only their owner may read: a report follows the umask.
    scratch = os.path.join(os.path.dirname(path), f".jmlcheck-{os.urandom(8).hex()}")
    with open(scratch, "xb"):
        pass
    try:
        yield scratch
    finally:
        with suppress(FileNotFoundError):
            os.unlink(scratch)


@contextmanager
def _explained(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        why = "its folder does not exist" if error.errno == errno.ENOENT else error.strerror
        raise InputError.saying(f"cannot write {path or repr(path)}: {why}") from error
