"""What the POMs of a project say about compiling it. All its modules get the same settings."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from msgspec import Struct, field
from msgspec.structs import astuple

from jmlcheck.base.diagnostics import InputError
from jmlcheck.tools.project.pom import POM_FILE, Pom, feature_release
from jmlcheck.translator.classes.resource import lies_openly_in
from jmlcheck.translator.javac.user_options import (
    OLDEST_RELEASE,
    allowed_options,
    grouped,
    is_for_processors,
)
from jmlcheck.translator.source import charsets
from jmlcheck.translator.source.project_root import project_root

_COMPILER = "maven-compiler-plugin"
_SWITCHES = {"parameters": "-parameters", "enablePreview": "--enable-preview"}


class MavenBuild(Struct):
    """Only what differs from jmlcheck's defaults is listed."""

    source_folders: list[str] = field(default_factory=list)
    test_folders: list[str] = field(default_factory=list)
    resource_folders: list[str] = field(default_factory=list)
    test_resource_folders: list[str] = field(default_factory=list)
    level: int | None = None
    """The newest Java that a module is written in."""
    limits_api: bool = False
    """The level is a `release` in every module, and not just a `source`."""
    encoding: str | None = None
    compiler_options: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What the POMs say, and these settings do not."""


def read_maven_build(jdk_version: int) -> MavenBuild:
    """Of the project in the current folder. Raises InputError for a broken POM."""
    build = MavenBuild()
    if not os.path.isfile(POM_FILE):
        return build
    poms = list(_with_modules(jdk_version, build.notes))
    compiled = [pom for pom in poms if _add_folders(pom, build)] or poms[:1]
    _set_level(compiled, jdk_version, build)
    _set_encoding(compiled, build)
    for pom in compiled:
        _add_options(pom, build)
        _add_resources(pom, build)
    for each in astuple(build):
        if isinstance(each, list):
            each[:] = dict.fromkeys(each)
    return build


def _with_modules(jdk_version: int, notes: list[str]) -> Iterator[Pom]:
    pending, seen = [POM_FILE], set()
    while pending:
        file = pending.pop(0)
        if not os.path.isfile(file):
            notes.append(f"a POM lists a module, but {file} does not exist")
        elif (real := os.path.realpath(file)) not in seen:
            seen.add(real)
            yield (pom := Pom(file, jdk_version))
            pending += pom.modules()


def _add_folders(pom: Pom, build: MavenBuild) -> bool:
    """Tells whether the module has sources."""
    has_sources = False
    for name, tag, goal, listed in (
        ("main", "sourceDirectory", "add-source", build.source_folders),
        ("test", "testSourceDirectory", "add-test-source", build.test_folders),
    ):
        standard = os.path.join(pom.folder, "src", name, "java")
        named = [*pom.build(tag), *_added_sources(pom, goal)]
        if unknown := [each.text for each in named if not pom.path(each)]:
            build.notes.append(f"{pom.file}: cannot tell which folder `{unknown[0]}` is")
        folders = [path for each in named if (path := pom.path(each)) and os.path.isdir(path)]
        has_sources |= bool(folders) or os.path.isdir(standard)
        # The layout finds the standard folders only within the project.
        if Path(standard).parts[0] == os.pardir and os.path.isdir(standard):
            listed.append(standard)
        listed.extend(e for e in folders if e != standard and not _is_generated(e, pom))
    return has_sources


def _added_sources(pom: Pom, goal: str) -> Iterator[Element]:
    for plugin in pom.plugins("build-helper-maven-plugin"):
        for execution in plugin.iterfind("executions/execution"):
            if goal in map(pom.text, execution.iterfind("goals/goal")):
                path = "configuration/sources/*"
                yield from execution.findall(path) or plugin.findall(path)


def _is_generated(folder: str, pom: Pom) -> bool:
    names = ("generated-sources", "generated-test-sources")
    return any(Path(folder).is_relative_to(Path(pom.folder, "target", each)) for each in names)


def _add_resources(pom: Pom, build: MavenBuild) -> None:
    for name, path, listed in (
        ("main", "resources/resource", build.resource_folders),
        ("test", "testResources/testResource", build.test_resource_folders),
    ):
        usual = (os.path.join(pom.folder, "src", name, "resources"), pom.folder or os.curdir)
        # With a target path, or from the module's own folder, builds add a licence to their jars.
        plain = (each for each in pom.build(path) if each.find("targetPath") is None)
        folders = (pom.path(each.find("directory")) for each in plain)
        for folder in (e for e in folders if e and e not in usual and os.path.isdir(e)):
            if lies_openly_in(folder, [project_root(os.curdir)]):
                listed.append(folder)
            else:
                build.notes.append(
                    f"{pom.file}: the resource folder {folder} was left out, "
                    "since it lies outside the project or is hidden"
                )


def _setting(pom: Pom, name: str) -> str | None:
    """A parameter of the compiler plugin."""
    values = (pom.text(each.find(name)) for each in pom.configurations(_COMPILER))
    return next(filter(None, values), None) or pom.property(f"maven.compiler.{name}")


def _level(pom: Pom, names: Iterable[str]) -> int | None:
    return max(filter(None, (feature_release(_setting(pom, each)) for each in names)), default=None)


def _set_level(poms: list[Pom], jdk_version: int, build: MavenBuild) -> None:
    releases = [_level(pom, ("release", "testRelease")) for pom in poms]
    sources = [_level(pom, ("source", "testSource")) for pom in poms]
    levels = [release or source for release, source in zip(releases, sources, strict=True)]
    newest = max(filter(None, levels), default=0)
    if newest > jdk_version:
        build.notes.append(f"the POM asks for Java {newest}, but the JDK in use is {jdk_version}")
    elif newest:
        build.level, build.limits_api = max(newest, OLDEST_RELEASE), all(releases)


def _set_encoding(poms: list[Pom], build: MavenBuild) -> None:
    by_codec: dict[str, str] = {}
    for pom in poms:
        if name := _setting(pom, "encoding") or pom.property("project.build.sourceEncoding"):
            try:
                by_codec.setdefault(charsets.codec_of(name), name)
            except InputError:
                build.notes.append(f"{pom.file}: the charset {name} is unknown")
    names = list(by_codec.values())
    if len(names) > 1:
        build.notes.append(f"the modules are in {' and '.join(names)}; a run has only one charset")
    if names and next(iter(by_codec)) != charsets.codec_of(charsets.DEFAULT):
        build.encoding = names[0]


def _add_options(pom: Pom, build: MavenBuild) -> None:
    words = [option for name, option in _SWITCHES.items() if _setting(pom, name) == "true"]
    for configuration in pom.configurations(_COMPILER):
        words += filter(None, map(pom.text, configuration.iterfind("compilerArgs/*")))
    words += (_setting(pom, "compilerArgument") or "").split()
    left_out = []
    for option in grouped(words):
        try:
            allowed = allowed_options([option])
        except ValueError:
            allowed = None
        if allowed is None or is_for_processors(option) or option.startswith("--source"):
            left_out.append(option.split()[0])
        else:
            build.compiler_options += allowed
    # -J and -XD only tune javac itself.
    if names := [each for each in dict.fromkeys(left_out) if re.match("-(?!J|XD)", each)]:
        build.notes.append(f"these compiler options were left out: {' '.join(names)}")
