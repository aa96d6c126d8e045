"""The native methods of `jmlcheck.vm.JvmMath`. Only the user's JVM knows how it rounds."""

import struct
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from jmlcheck.base import cache
from jmlcheck.base.diagnostics import Diagnostic, InputError
from jmlcheck.translator.javac.compiler import QUICK_START, run_javac, tool_environment
from jmlcheck.translator.javac.jdk import Jdk, find_jdk

if TYPE_CHECKING:
    from subprocess import Popen

_SERVER = "MathServer"
_SOURCE = Path(__file__).parent / "server" / f"{_SERVER}.java"
_DOUBLE = struct.Struct(">d")
# Standard output carries the answers, so the JVM's own warnings must go elsewhere.
_SILENT = ("-Xlog:disable", "-XX:+DisplayVMOutputToStderr")


class JvmMath:
    """A connection to a JVM that computes mathematical functions.

    The JVM starts at the first question. It ends with `close`, or when this process does.
    """

    def __init__(self, jdk_home: str | None) -> None:
        self._jdk_home = jdk_home
        self._process: Popen[bytes] | None = None
        self._resources = ExitStack()

    def apply(self, function: str, x: float, y: float) -> float:
        name = function.encode()
        try:
            process = self._process = self._process or self._start(find_jdk(self._jdk_home))
            assert process.stdin
            assert process.stdout
            process.stdin.write(len(name).to_bytes(2) + name + _DOUBLE.pack(x) + _DOUBLE.pack(y))
            process.stdin.flush()
            return float(_DOUBLE.unpack(process.stdout.read(_DOUBLE.size))[0])
        except (OSError, struct.error) as error:
            cause = error if isinstance(error, OSError) else "it ended without an answer"
            raise InputError(Diagnostic(f"cannot ask the JVM for {function}: {cause}")) from error

    def close(self) -> None:
        self._process = None
        with suppress(BrokenPipeError):
            self._resources.close()

    def _start(self, jdk: Jdk) -> "Popen[bytes]":
        import subprocess

        folder = self._resources.enter_context(tempfile.TemporaryDirectory(prefix="jmlcheck-"))
        Path(folder, f"{_SERVER}.class").write_bytes(_server_class(jdk))
        process = subprocess.Popen(
            [jdk.home / "bin" / "java", *QUICK_START, *_SILENT, "-Xmx16m", "-cp", ".", _SERVER],
            cwd=folder,
            env=tool_environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C must end the search as an interrupt, not as an error.
        )
        self._resources.enter_context(process)
        self._resources.callback(process.kill)
        return process


def _server_class(jdk: Jdk) -> bytes:
    source = _SOURCE.read_bytes()
    return cache.memoized(
        cache.key("math server", jdk.fingerprint, source),
        lambda: run_javac(jdk, {_SOURCE.name: source}, {}).classes[_SERVER].data,
    )
