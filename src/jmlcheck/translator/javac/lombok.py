"""Notices that sources need Lombok. Nothing here runs it."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.translator.source.sources import SourceFile

# `Generated` marks what Lombok has written already.
_USE = re.compile(
    r"^(?:[ \t]*import\s+(?:static\s+)?|[^/*\"\n]*@)lombok\.(?!Generated\b)", re.MULTILINE
)
_JAR = re.compile(r"lombok(?:-\d[\w.]*)?\.jar")


def first_use(files: Iterable[SourceFile]) -> Place | None:
    for file in files:
        if "lombok" in (text := file.text()) and (use := _USE.search(text)):
            return Place(file.path, text.count("\n", 0, use.start()) + 1)
    return None


def jar_among(class_path: Iterable[str | Path]) -> Path | None:
    entries = map(Path, class_path)
    jars = (jar for e in entries for jar in (e.parent.glob("*.jar") if e.name == "*" else [e]))
    return next((jar for jar in jars if _JAR.fullmatch(jar.name)), None)


def refuse_unprocessed(files: Iterable[SourceFile], class_path: Sequence[Path]) -> None:
    """javac would accept `@Synchronized` or `@Cleanup`, and leave out the code that they add."""
    if (jar := jar_among(class_path)) and (place := first_use(files)):
        message = (
            "this file uses Lombok, which must run as a processor, with your rights; "
            f"if you trust it, give --processor-path {jar}"
        )
        raise InputError(Diagnostic(message, place))
