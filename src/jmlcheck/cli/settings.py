"""Joins a command's flags with the project's own settings."""

import os
import re
from collections import defaultdict
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import typer

from jmlcheck.base.options import Options

if TYPE_CHECKING:
    from jmlcheck.tools.project.load import Project


def project_of(
    context: typer.Context,
    config: str | None,
    no_config: bool,
    **settings: Any,  # noqa: ANN401
) -> "Project":
    """An option that has its default was not given, and so leaves the matter to the file."""
    from jmlcheck.tools.project.load import load_project

    if no_config and config is not None:
        context.fail("--config and --no-config exclude each other.")
    defaults = vars(Options())
    given = {
        key: value for key, value in settings.items() if value not in (None, defaults.get(key))
    }
    if encoding := settings.get("encoding"):
        given["encoding"] = encoding
    return load_project(context.args, config=not no_config if config is None else config, **given)


def harness_project(context: typer.Context, **more: Any) -> "Project":  # noqa: ANN401
    """With the options that the commands which run a harness share. Each has some of them."""
    given = defaultdict(lambda: None, context.params)
    plain = (
        *("main", "tests", "threads", "calls", "prefix", "linearizable", "jdk", "encoding"),
        *("fixed_environment", "allow_races", "strict_entry", "nullable_by_default"),
        *("search", "seed", "workers", "scheduler", "max_seconds", "max_states", "max_memory"),
        *("fair", "symbolic", "bound", "unroll", "modular", "solved_pools", "eager_timeouts"),
    )
    lists = ("without", "ltl", "ctl", "patterns", "regex", "plugins", "modules", "checked_methods")
    return project_of(
        context,
        given["config"],
        given["no_config"],
        **{name: given[name] for name in plain},
        arguments=context.obj,
        classes=tuple(given["classes"] or ()),
        methods=_method_names(given["methods"]) if given["methods"] else None,
        classpath=entries(given["classpath"]),
        classpath_files=given["classpath_file"] or None,
        processor_path=entries(given["processor_path"]),
        spurious_wakeups=not given["no_spurious_wakeups"],
        reduction=not given["no_reduction"],
        **{name: tuple(given[name] or ()) for name in lists},
        **more,
    )


def entries(class_paths: list[str] | None) -> tuple[str, ...]:
    return tuple(entry for each in class_paths or () for entry in each.split(os.pathsep) if entry)


def _method_names(lists: list[str]) -> tuple[str, ...]:
    """The commas in `put(int, String)` separate no names."""
    names = [name.strip() for each in lists for name in re.split(r",(?![^(]*\))", each)]
    if not all(names):
        raise typer.BadParameter("a name is empty; write offer,poll", param_hint="'--methods'")
    return tuple(names)


def of_one_run(project: "Project") -> Options:
    """With no path, `check` would take the classes with JML, and these commands take a main."""
    return replace(project.options.without_properties(), discover=False)


def source_project(context: typer.Context) -> "Project":
    """With the options of the commands that only read the sources."""
    given = context.params
    return project_of(
        context,
        given["config"],
        given["no_config"],
        **{name: given[name] for name in ("tests", "jdk", "encoding", "nullable_by_default")},
        classpath=entries(given["classpath"]),
        classpath_files=given["classpath_file"] or None,
        processor_path=entries(given["processor_path"]),
    )
