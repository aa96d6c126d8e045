"""Writes a project's first `jmlcheck.toml`."""

import json
import os
from collections.abc import Mapping, Sequence

from jmlcheck.base.diagnostics import InputError
from jmlcheck.tools.project.files import CONFIG_FILE, write_file
from jmlcheck.tools.project.load import Project
from jmlcheck.tools.project.schema import VERSION
from jmlcheck.translator.classes.synchronisation import has_synchronisation
from jmlcheck.translator.java import JavaSources

Setting = bool | str | Sequence[str] | None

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


def refuse_to_overwrite() -> None:
    if os.path.lexists(CONFIG_FILE):
        raise InputError.saying(f"{CONFIG_FILE} exists already; edit it, or delete it first")


def write_starter(project: Project, settings: Mapping[str, Setting]) -> dict[str, bool]:
    """Gives the classes with JML, each with whether it has synchronisation."""
    classes = _survey(project)
    text = f"version = {VERSION}\n"
    for key, value in settings.items():
        if value not in (None, "", []):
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
    return classes


def _survey(project: Project) -> dict[str, bool]:
    sources = JavaSources(project.paths, project.options)
    if not sources.obligations:
        return {}
    finder = sources.target_finder()
    return {str(cls): has_synchronisation(finder.classes, cls) for cls in finder.with_jml()}


def _toml(value: Setting) -> str:
    """TOML writes these as JSON does."""
    return json.dumps(value, ensure_ascii=False)
