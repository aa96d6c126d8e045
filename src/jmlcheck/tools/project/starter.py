"""Writes a project's first `jmlcheck.toml`."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from jmlcheck.base.declarations import declarations
from jmlcheck.base.diagnostics import InputError
from jmlcheck.base.options import Options
from jmlcheck.tools.project.files import CONFIG_FILE, write_file
from jmlcheck.tools.project.folders import OwnFolders
from jmlcheck.tools.project.load import ALLOW_PROCESSORS, Project, project_from
from jmlcheck.tools.project.maven import MavenBuild, read_maven_build
from jmlcheck.tools.project.schema import VERSION
from jmlcheck.translator.classes.synchronisation import has_synchronisation
from jmlcheck.translator.java import JavaSources
from jmlcheck.translator.javac import lombok
from jmlcheck.translator.javac.jdk import find_jdk
from jmlcheck.translator.source.sources import read_sources

_EXAMPLES = """
# threads = 2
# calls = 2
# max-seconds = 300
# skip = ["com.example.legacy.*"]
"""
_WHY_ONE_THREAD = """
# These classes had no synchronisation when this file was written, so they are checked with one
# thread. Delete the entry of a class that threads may share.
"""
_LOMBOK = "the sources use Lombok, which must run as a processor, with your rights"


class Starter(NamedTuple):
    """What `init` has found."""

    classes: dict[str, bool] | None
    """Those with JML, each with whether it has synchronisation. None if nothing was compiled."""
    notes: list[str]


def write_starter(
    paths: Sequence[str], classpath_file: str | None, given: Mapping[str, Any]
) -> Starter:
    """`given` has keywords of `Options`, which win over the POM."""
    if os.path.lexists(CONFIG_FILE):
        raise InputError.saying(f"{CONFIG_FILE} exists already; edit it, or delete it first")
    build = read_maven_build(find_jdk(given.get("jdk")).version)
    settings = {"paths": paths, "classpath_file": classpath_file, **_of_build(build), **given}
    settings = {name: value for name, value in settings.items() if value not in (None, [], ())}

    def load(*, tests: bool) -> Project:
        return project_from(settings | {"tests": tests}, None, (), {})

    project, notes = load(tests=False), build.notes
    with_tests = load(tests=True)
    needs_lombok = "processor_path" not in given and _uses_lombok(with_tests)
    options = settings.get("compiler_options", ())
    if build.level and "release" not in given and not any("-source" in e for e in options):
        settings |= _level(build, with_tests, can_compile=not needs_lombok)
        project = load(tests=False)
    can_compile = not (needs_lombok and _uses_lombok(project))
    classes = _survey(project) if can_compile else None
    if needs_lombok and (found := lombok.jar_among(project.options.classpath)):
        jar = _for_any_machine(found)
        settings["processor_path"] = [jar]
        notes.append(f"{_LOMBOK}; if you trust {jar}, set {ALLOW_PROCESSORS}=1 for each check")
    elif needs_lombok:
        notes.append(f"{_LOMBOK}; list the dependencies, and give its jar as --processor-path")
    _write(settings, classes or {})
    return Starter(classes, notes)


def _of_build(build: MavenBuild) -> dict[str, object]:
    names = (*OwnFolders._fields, "encoding", "compiler_options")
    return {name: getattr(build, name) for name in names}


def _uses_lombok(project: Project) -> bool:
    options = project.options
    files = read_sources(project.paths, options.encoding, tests=options.tests)
    return lombok.first_use(files) is not None


def _for_any_machine(jar: Path) -> str:
    home = os.path.expanduser("~")
    return f"~/{jar.relative_to(home)}" if jar.is_relative_to(home) else os.path.normpath(jar)


def _level(build: MavenBuild, project: Project, can_compile: bool) -> dict[str, Any]:
    """A POM's `source` lets the code use the API of a newer JDK, or of `sun.misc`."""
    options = project.options.compiler_options
    release: dict[str, Any] = {"release": build.level}
    source: dict[str, Any] = {"compiler_options": (*options, f"--source={build.level}")}
    if any(each.startswith("--add-exports") for each in options):
        return source
    if build.limits_api:
        return release
    if not can_compile:
        return source
    errors = _count_errors(project, release)
    return source if errors and _count_errors(project, source) <= errors else release


def _count_errors(project: Project, settings: Mapping[str, Any]) -> int:
    try:
        JavaSources(project.paths, replace(project.options, **settings))
    except InputError as error:
        return len(error.diagnostics)
    return 0


def _survey(project: Project) -> dict[str, bool]:
    sources = JavaSources(project.paths, project.options)
    if not sources.obligations:
        return {}
    finder = sources.target_finder()
    return {str(cls): has_synchronisation(finder.classes, cls) for cls in finder.with_jml()}


def _write(settings: Mapping[str, object], classes: Mapping[str, bool]) -> None:
    declared = declarations(Options)
    text = f"version = {VERSION}\n"
    for name, value in settings.items():
        if key := declared[name].key if name in declared else name.replace("_", "-"):
            text += f"{key} = {_toml(value)}\n"
    text += _EXAMPLES
    if sequential := [name for name, is_shared in classes.items() if not is_shared]:
        text += _WHY_ONE_THREAD
        text += "".join(f"\n[class.{_toml(name)}]\nthreads = 1\n" for name in sequential)
    try:
        data = text.encode()
    except UnicodeEncodeError:
        raise InputError.saying(f"{CONFIG_FILE} cannot hold a path that is not UTF-8") from None
    write_file(CONFIG_FILE, data, replaces=False)


def _toml(value: object) -> str:
    """TOML writes these as JSON does."""
    return json.dumps(value, ensure_ascii=False)
