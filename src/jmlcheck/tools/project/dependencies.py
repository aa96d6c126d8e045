"""Class-path files, as Maven and Gradle write them."""

import os
from collections.abc import Iterable
from pathlib import Path

from jmlcheck.base.diagnostics import InputError
from jmlcheck.tools.project.files import read_text
from jmlcheck.translator.source.build_layout import CLASS_PATH_FILE

GRADLE_SCRIPT = Path(__file__).parent / "resources" / "classpath.gradle"

_OUTPUTS_OF_MAVEN = tuple(os.path.join("target", name) for name in ("classes", "test-classes"))
_NOT_LIBRARIES = (".pom", "pom.xml", ".so", ".dll", ".dylib", ".jnilib", ".exe", ".tar.gz", ".tgz")
"""Builds list such dependencies too, and the JVM passes over them."""


def class_path_files_of(modules: Iterable[str]) -> list[str]:
    """Those that the documented commands have left."""
    outputs = (os.path.join(module, name) for module in modules for name in ("target", "build"))
    files = (os.path.join(output, CLASS_PATH_FILE) for output in outputs)
    return list(filter(os.path.isfile, dict.fromkeys(files)))


def read_class_path_files(files: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(entry for file in files for entry in _entries(file)))


def _entries(file: str) -> list[str]:
    """They are separated as for java, or by line ends, and are relative to the file."""
    parts = (
        part.strip() for line in read_text(file).split("\n") for part in line.split(os.pathsep)
    )
    entries = []
    for entry in (os.path.join(os.path.dirname(file), part) for part in parts if part):
        if os.path.exists(entry.removesuffix("*") or "."):
            if not entry.endswith(_NOT_LIBRARIES):
                entries.append(entry)
        # Maven lists the output folder of a module with no sources, which it never makes.
        elif not entry.endswith(_OUTPUTS_OF_MAVEN):
            raise InputError.saying(f"{file} lists {entry}, which does not exist; make it again")
    return entries
