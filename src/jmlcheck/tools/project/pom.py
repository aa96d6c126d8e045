"""Reads one `pom.xml` with its parents, as far as the files on disk tell. Nothing is fetched."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.translator.source import charsets

POM_FILE = "pom.xml"

_MOST_BYTES = 4 << 20
_MOST_EXPANSIONS = 200
_LONGEST_VALUE = 10_000
_PROPERTY = re.compile(r"\$\{([^${}]+)\}")
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)""")
_WIDE_STARTS = {b"\xff\xfe": "UTF-16", b"\xfe\xff": "UTF-16", b"<\0": "UTF-16LE", b"\0<": "UTF-16"}
_FOLDERS = {
    "directory": "target",
    "sourceDirectory": "src/main/java",
    "testSourceDirectory": "src/test/java",
}


class Pom:
    """A module's POM. What it leaves out comes from its parents."""

    def __init__(self, file: str, jdk_version: int) -> None:
        self.file, self.folder = file, os.path.dirname(file)
        self._jdk_version = jdk_version
        self._documents = list(_lineage(file))
        self._parts = [part for each in self._documents for part in self._active(each)]
        """The one that wins comes first."""

    def modules(self) -> list[str]:
        """Their POM files."""
        paths = ("modules/module", "subprojects/subproject")
        own = self._active(self._documents[0])
        found = (each for part in own for path in paths for each in part.iterfind(path))
        return [_pom_at(self.folder, name) for each in found if (name := self.text(each))]

    def text(self, element: Element | None) -> str | None:
        """With the values of its properties. None if it is empty, or one of them is unknown."""
        text = _text(element)
        for _ in range(_MOST_EXPANSIONS):
            if not (match := _PROPERTY.search(text)):
                return text or None
            if (value := self._property(match[1])) is None or len(text) > _LONGEST_VALUE:
                break
            text = text[: match.start()] + value + text[match.end() :]
        return None

    def property(self, name: str) -> str | None:
        return self.text(self._first(f"properties/{name}"))

    def path(self, element: Element | None) -> str | None:
        """Spelled from the current folder."""
        text = self.text(element)
        return text and os.path.relpath(os.path.join(self.folder, text.replace("\\", "/")))

    def build(self, path: str) -> list[Element]:
        """Those at this path under `build`, in the nearest POM that has any."""
        return next(filter(None, (part.findall(f"build/{path}") for part in self._parts)), [])

    def configurations(self, plugin: str) -> list[Element]:
        """Those of a plugin and of its executions, the nearest first."""
        return [each for found in self.plugins(plugin) for each in found.iter("configuration")]

    def plugins(self, name: str) -> list[Element]:
        paths = ("build/plugins/plugin", "build/pluginManagement/plugins/plugin")
        found = (each for path in paths for part in self._parts for each in part.iterfind(path))
        return [each for each in found if _text(each.find("artifactId")) == name]

    def _first(self, path: str) -> Element | None:
        """The last step is a plain name, which may hold anything."""
        above, _, name = path.partition("/")
        found = (each for part in self._parts for each in reversed(part.findall(f"{above}/*")))
        return next((each for each in found if each.tag == name), None)

    def _property(self, name: str) -> str | None:
        if name in ("basedir", "project.basedir", "pom.basedir"):
            return os.path.abspath(self.folder)
        if name in ("maven.multiModuleProjectDirectory", "project.rootDirectory"):
            return os.getcwd()
        if (folder := name.removeprefix("project.build.")) != name and folder in _FOLDERS:
            return _text(self._first(f"build/{folder}")) or _FOLDERS[folder]
        if name in ("project.artifactId", "project.name", "project.version"):
            return _text(self._documents[0].find(name.removeprefix("project."))) or None
        found = self._first(f"properties/{name}")
        return None if found is None else _text(found)

    def _active(self, document: Element) -> list[Element]:
        """The document, after the profiles that the JDK or a file switches on."""
        profiles = document.findall("profiles/profile")[::-1]
        by_default = (e for e in profiles if _text(e.find("activation/activeByDefault")) == "true")
        return [*([each for each in profiles if self._is_active(each)] or by_default), document]

    def _is_active(self, profile: Element) -> bool:
        conditions = [e for e in profile.iterfind("activation/*") if e.tag != "activeByDefault"]
        return bool(conditions) and all(map(self._holds, conditions))

    def _holds(self, condition: Element) -> bool:
        if condition.tag == "jdk":
            return _admits(_text(condition), self._jdk_version)
        if condition.tag == "property":  # No -D is given.
            return _text(condition.find("name")).startswith("!")
        return condition.tag == "file" and all(
            os.path.exists(
                os.path.join(self.folder, re.sub(r"^\$\{[\w.]*basedir\}/", "", _text(e)))
            )
            == (e.tag == "exists")
            for e in condition
        )


def feature_release(version: str | None) -> int | None:
    """8 for both `8` and `1.8.0`."""
    match = re.match(r"(?:1\.)?(\d{1,3})\b", version or "")
    return int(match[1]) if match else None


def _admits(versions: str, jdk: int) -> bool:
    """As in `11`, `!1.8` and `[9,17)`."""
    if not (span := re.match(r"[\[(]([^,]*),([^\])]*)([\])]?)", versions)):
        return (feature_release(versions.lstrip("![")) == jdk) != versions.startswith("!")
    low, high = (feature_release(each.strip()) for each in span.group(1, 2))
    return (low or 0) <= jdk and (high is None or jdk < high + (span[3] == "]"))


def _lineage(file: str | None) -> Iterator[Element]:
    seen = set()
    while file and (real := os.path.realpath(file)) not in seen:
        seen.add(real)
        yield (document := _parse(file))
        parent = document.find("parent")
        file = None if parent is None else _file_of(parent, os.path.dirname(file))


def _file_of(parent: Element, folder: str) -> str | None:
    """In the checkout, or else where an earlier build has downloaded it."""
    group, name, version = (_text(parent.find(e)) for e in ("groupId", "artifactId", "version"))
    relative = parent.findtext("relativePath", "..").strip()
    file = _pom_at(folder, relative)
    if relative and os.path.isfile(file) and name in ("", _text(_parse(file).find("artifactId"))):
        return file
    repository = os.path.expanduser(os.path.join("~", ".m2", "repository"))
    file = os.path.join(repository, *group.split("."), name, version, f"{name}-{version}.pom")
    return file if os.path.isfile(file) else None


def _pom_at(folder: str, name: str) -> str:
    path = os.path.normpath(os.path.join(folder, name.replace("\\", "/")))
    return path if os.path.isfile(path) else os.path.normpath(os.path.join(path, POM_FILE))


def _text(element: Element | None) -> str:
    return "" if element is None else (element.text or "").strip()


def _parse(file: str) -> Element:
    """Tags lose their prefixes. No DTD is read, and no entity that the file declares is used."""
    text = _read(file)
    builder, parser = TreeBuilder(), expat.ParserCreate()

    def broken(problem: str) -> InputError:
        place = Place(file, parser.CurrentLineNumber)
        return InputError(Diagnostic(f"cannot read this POM: {problem}", place))

    def refuse_entity(name: str, *_: object) -> None:
        raise broken(f"it declares the XML entity `{name}`")

    parser.StartElementHandler = lambda tag, _: builder.start(tag.rpartition(":")[2], {})
    parser.EndElementHandler = lambda tag: builder.end(tag.rpartition(":")[2])
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = refuse_entity
    # Maven knows the entities of HTML, such as `&oslash;`. This makes expat pass over them.
    parser.UseForeignDTD(True)
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise broken(expat.ErrorString(error.code)) from None
    if (root := builder.close()).tag != "project":
        raise broken(f"its outermost element is <{root.tag}>, not <project>")
    return root


def _read(file: str) -> str:
    try:
        with Path(file).open("rb") as stream:
            data = stream.read(_MOST_BYTES + 1)
    except OSError as error:
        raise InputError.saying(f"cannot read {file}: {error.strerror}") from error
    if len(data) > _MOST_BYTES:
        raise InputError.saying(f"{file} is too large for a POM")
    # expat itself knows few charsets.
    declared = _DECLARED_ENCODING.match(data)
    charset = declared[1].decode() if declared else _WIDE_STARTS.get(data[:2], charsets.DEFAULT)
    try:
        text = charsets.decode(file, data, charset)
    except InputError:
        problem = f"cannot read this POM as {charset}"
        raise InputError(Diagnostic(problem, Place(file, 1))) from None
    # Maven forgives blank lines before the declaration, which has now done its job.
    return re.sub(r"\A(\s*)<\?xml ", r"\1<?was-xml ", charsets.legible(text))
