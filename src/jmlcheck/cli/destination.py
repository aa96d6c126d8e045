"""The format and the file that a command line asks for."""

import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TextIO

from msgspec import Struct

from jmlcheck.base.diagnostics import Diagnostic, InputError
from jmlcheck.base.files import is_same_file, require_writable
from jmlcheck.report.formats import formats_of
from jmlcheck.result import Result

# Which files a run reads is known only later, and a report of bad usage is written before that.
_INPUT_ENDINGS = (
    *(".java", ".jml", ".spec", "-java", ".refines-spec", ".refines-jml", "-refined", ".bir"),
    *(".jar", ".class", ".toml", ".gradle", ".gradle.kts", f"{os.sep}pom.xml"),
)
_BASELINE_START = b'{"jmlcheck-baseline"'


class OverwriteError(InputError):
    """The error that the output file is an input. Not even this error is written to that file."""


class Destination(Struct, frozen=True):
    """The format of an answer, and the file that it goes to, if any."""

    format: str = "text"
    file: str | None = None

    @staticmethod
    def asked_by(words: Sequence[str]) -> "Destination":
        """Read without the parser, because a command line that it rejects is answered there too."""
        values = dict(_options(words))
        name = values.get("--format", "")
        is_report = words[:1] in (["check"], ["lint"], ["strength"], ["replay"])
        file = values.get("--output") if is_report else None
        return Destination(name if name in formats_of(Result) else "text", file)

    def standard_stream(self) -> TextIO | None:
        """The one that the file is another name for, as `/dev/stdout` is."""
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError, ValueError, AttributeError):
                if os.path.samestat(os.stat(self.file or ""), os.fstat(stream.fileno())):
                    return stream
        return None

    def prepare(self, words: Sequence[str]) -> None:
        """Raises InputError if the file cannot or must not be written."""
        if self.file is None:
            return
        if self.file.startswith("--"):
            raise InputError.saying(f"--output needs the name of a file, not {self.file}")
        names = (os.path.abspath(self.file), os.path.realpath(self.file))
        if any(name.endswith(_INPUT_ENDINGS) for name in names) or _is_baseline(self.file):
            raise _overwrites(self.file)
        values = (value for name, value in _options(words) if name not in ("--output", "--format"))
        protect(self.file, (entry for value in values for entry in value.split(os.pathsep)))
        if words[:1] == ["replay"]:
            after = zip(words[1:], words, strict=False)
            protect(self.file, (word for word, before in after if before != "--output"))
        if not self.standard_stream():
            require_writable(self.file)


def protect(output: str | None, inputs: Iterable[str | None]) -> None:
    if output and any(each and is_same_file(output, each) for each in inputs):
        raise _overwrites(output)


def _overwrites(file: str) -> OverwriteError:
    message = (
        f"--output {file} names a source, configuration, baseline or saved result; choose another"
    )
    return OverwriteError(Diagnostic(message))


def _is_baseline(path: str) -> bool:
    if not os.path.isfile(path):
        return False
    with suppress(OSError), open(path, "rb") as file:
        return _BASELINE_START in b"".join(file.read(100).split())
    return False


def _options(words: Sequence[str]) -> list[tuple[str, str]]:
    """Each option with what would be its value, if it takes one."""
    found = []
    for index, word in enumerate(words):
        name, equals, value = word.partition("=")
        if word.startswith("-") and (equals or index + 1 < len(words)):
            found.append((name, value if equals else words[index + 1]))
    return found
