"""Finds JML in the files of a project that its layout leaves out.

A gate must not pass while contracts lie where it does not look.
"""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.translator.source.build_layout import OUTPUT_FOLDERS, find_layout
from jmlcheck.translator.source.sources import SourceFile, files_in, search

_MAY_HAVE_JML = re.compile(r"/[/*](?:\s[\s*]*)?[-+\w]*@|jmlspecs|GuardedBy|\\u00[24]")
_PACKAGE = re.compile(r"^\s*package\s+([\w.]+)", re.MULTILINE)
_MOST_NAMED = 100


def refuse_strays(root: str, read: Iterable[str], encoding: str) -> None:
    """`read` has the files of the run. Raises InputError."""
    known = {os.path.abspath(file): file for file in read}
    unread = [file for file in _everything(root) if os.path.abspath(file) not in known]
    if not (suspects := [file for file in unread if _may_have_jml(file, encoding)]):
        return
    accounted = [*known.values(), *_of_tests(root)]
    real = {_stem(os.path.realpath(file)) for file in accounted}
    strays = [
        file
        for file in suspects
        if _stem(os.path.realpath(file)) not in real
        and not _is_copy(os.path.relpath(file, root or "."), file, accounted, encoding)
        and _has_jml(file, encoding)
    ]
    if strays:
        raise InputError(*(_named(root, file) for file in strays[:_MOST_NAMED]))


def _everything(root: str) -> Iterator[str]:
    files = search(root or ".", without=("node_modules",), is_strict=False)
    return (file if root else file.removeprefix(f".{os.sep}") for file in files)


def _of_tests(root: str) -> list[str]:
    """`--tests` reads their sources, and their resources are only data."""
    layout = find_layout(root, tests=True)
    resources = (os.path.join(each, "src", "test", "resources") for each in layout.modules)
    # A loose file of the layout that the run did not read lies outside its `source-folders`.
    paths = (e for e in layout.paths if os.path.isdir(e) or "generated-test-sources" in e)
    return files_in([*paths, *filter(os.path.isdir, resources)])


def _is_copy(relative: str, file: str, originals: Sequence[str], encoding: str) -> bool:
    """Builds leave copies of sources in their output, for jars and for Javadoc."""
    name, package = Path(file).stem, _package(file, encoding)
    return not set(Path(relative).parts).isdisjoint((*OUTPUT_FOLDERS, "bin")) and any(
        Path(each).stem == name and _package(each, encoding) == package for each in originals
    )


def _may_have_jml(file: str, encoding: str) -> bool:
    return not file.endswith(".java") or bool(_MAY_HAVE_JML.search(_text(file, encoding)))


def _has_jml(file: str, encoding: str) -> bool:
    # Imported here, since they need the parsers.
    from jmlcheck.translator.weave.lookalikes import lookalikes
    from jmlcheck.translator.weave.source import JavaSource

    if not file.endswith(".java"):
        return True
    source = JavaSource(SourceFile(file, Path(file).read_bytes(), encoding))
    is_annotated = "org.jmlspecs.annotation" in source.code or "GuardedBy" in source.code
    return source.has_jml or is_annotated or any(lookalikes(source))


def _named(root: str, file: str) -> Diagnostic:
    paths = f'["{root or "."}", "{os.path.dirname(file) or file}"]'
    message = (
        "this file has JML, but lies outside the standard layout; to check it, name its folder "
        f"too, as in paths = {paths} in jmlcheck.toml; to leave it out, name only source folders, "
        "such as src/main/java"
    )
    return Diagnostic(message, Place(file, 1))


def _stem(file: str) -> str:
    """A source and its specification files are read together."""
    return file.rpartition(".")[0]


def _package(file: str, encoding: str) -> list[str]:
    return _PACKAGE.findall(_text(file, encoding))[:1]


def _text(file: str, encoding: str) -> str:
    """No build could compile what cannot be read."""
    try:
        data = Path(file).read_bytes() if os.path.isfile(file) else b""
        return SourceFile(file, data, encoding).text()
    except (OSError, InputError):
        return ""
