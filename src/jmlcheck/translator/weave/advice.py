"""Adds to javac's errors what the user can do about them in a project."""

import os
import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.translator.source.build_layout import CLASS_PATH_FILE
from jmlcheck.translator.source.sources import SourceFile

MAVEN_COMMAND = (
    f"mvn -q dependency:build-classpath test-compile -Dmdep.outputFile=target/{CLASS_PATH_FILE}"
)
GRADLE_COMMAND = 'gradle -q -I "$(jmlcheck gradle-script)" jmlcheckClasspath'

_MISSING_PACKAGE = re.compile(r"package [\w.$]+ does not exist")
_DUPLICATE = re.compile(r"duplicate class: ([\w.$]+)")


def with_advice(errors: Sequence[Diagnostic], files: Sequence[SourceFile]) -> Iterator[Diagnostic]:
    first_missing = next((each for each in errors if _MISSING_PACKAGE.match(each.message)), None)
    for error in errors:
        advice = ""
        if duplicate := _DUPLICATE.match(error.message):
            advice = _for_duplicate(duplicate[1], error, files)
        elif error == first_missing:
            advice = _for_missing(error)
        yield replace(error, message=f"{error.message}; {advice}") if advice else error


def _for_duplicate(name: str, error: Diagnostic, files: Sequence[SourceFile]) -> str:
    ending = os.sep + name.replace(".", os.sep) + ".java"
    here = error.place.file if error.place else None
    others = [each.path for each in files if each.path.endswith(ending) and each.path != here]
    if not others:
        return ""
    return (
        f"{others[0]} declares it too. One run holds one class of a name, "
        "so check these modules in separate runs, each with its folder as PATH"
    )


def _for_missing(error: Diagnostic) -> str:
    if not error.place:
        return ""
    command = _command_above(error.place.file)
    how = f"run `{command}` in the project's root, or give" if command else "give"
    advice = f"for dependencies, {how} --classpath or --classpath-file"
    is_lombok = error.message.startswith("package lombok")
    return advice + (", and --processor-path for Lombok" if is_lombok else "")


def _command_above(file: str) -> str | None:
    folder = os.path.abspath(file)
    while folder != (folder := os.path.dirname(folder)):
        if os.path.isfile(os.path.join(folder, "pom.xml")):
            return MAVEN_COMMAND
        names = (f"{name}.gradle{kind}" for name in ("build", "settings") for kind in ("", ".kts"))
        if any(os.path.isfile(os.path.join(folder, name)) for name in names):
            return GRADLE_COMMAND
    return None
