"""Notices that a project needs Lombok. Nothing here runs it."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from jmlcheck.translator.source.sources import SourceFile

_USE = re.compile(r"^\s*import\s+(?:static\s+)?lombok\.|@lombok\.", re.MULTILINE)
_JAR = re.compile(r"lombok(?:-\d[\w.]*)?\.jar")


def uses_lombok(files: Iterable[SourceFile]) -> bool:
    return any(_USE.search(file.text()) for file in files)


def lombok_jar(class_path: Sequence[str]) -> str | None:
    """Under the home folder it is spelled with `~`, so that it holds on other machines too."""
    listed = (Path(e).parent.glob("*.jar") if e.endswith("*") else [Path(e)] for e in class_path)
    jar = next((jar for jars in listed for jar in jars if _JAR.fullmatch(jar.name)), None)
    home = os.path.expanduser("~")
    if jar and jar.is_relative_to(home):
        return f"~/{jar.relative_to(home)}"
    return os.path.normpath(jar) if jar else None
