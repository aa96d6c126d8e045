"""Finds the user's JDK, without starting it."""

import hashlib
import os
import re
import shutil
from pathlib import Path

from msgspec import Struct

from jmlcheck.base.diagnostics import Diagnostic, InputError

OLDEST_VERSION = 17
_ADVICE = f"install a JDK {OLDEST_VERSION} or later, and set JAVA_HOME to its folder"


class Jdk(Struct, frozen=True):
    """An installed JDK."""

    home: Path
    version: int
    """The feature release, such as 17."""
    fingerprint: str
    """Differs between installations and builds, so it can key a cache."""
    build: str
    """Its release file, which is the same wherever this build is installed."""


def find_jdk(home_given: str | None = None) -> Jdk:
    """The JDK that is given, or that JAVA_HOME names, or whose javac is on PATH."""
    if home_given is not None:
        return _inspect(Path(home_given), f"--jdk {home_given}")
    if java_home := os.environ.get("JAVA_HOME"):
        return _inspect(Path(java_home), f"JAVA_HOME ({java_home})")
    if javac := shutil.which("javac"):
        home = Path(os.path.realpath(javac)).parent.parent
        return _inspect(home, f"the folder of the javac on PATH ({home})")
    raise _unusable("no JDK found: JAVA_HOME is not set and there is no javac on PATH")


def _inspect(home: Path, origin: str) -> Jdk:
    home = Path(os.path.realpath(home))
    if not shutil.which("javac", path=home / "bin"):
        raise _unusable(f"{origin} is not a JDK: it has no bin/javac")
    try:
        release = (home / "release").read_bytes()
        version = _version(release, origin)
        modules = (home / "lib" / "modules").stat()
    except OSError as error:
        raise _unusable(f"{origin} is not a JDK: cannot read {error.filename}") from error
    identity = repr((home, release, modules.st_size, modules.st_mtime_ns))
    return Jdk(
        home, version, hashlib.sha256(identity.encode()).hexdigest()[:32], release.decode("latin-1")
    )


def _version(release: bytes, origin: str) -> int:
    stated = re.search(rb'^JAVA_VERSION="(?:1\.)?(\d+)', release, re.MULTILINE)
    if not stated:
        raise _unusable(f"{origin} is not a JDK: its release file states no version")
    version = int(stated[1])
    if version < OLDEST_VERSION:
        raise _unusable(f"{origin} is JDK {version}, which is too old")
    return version


def _unusable(problem: str) -> InputError:
    return InputError(Diagnostic(f"{problem}; {_ADVICE}"))
