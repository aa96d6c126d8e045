"""Joins a command's flags with the project's own settings."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from jmlcheck.base.options import Options

if TYPE_CHECKING:
    from jmlcheck.tools.project.load import Project

# The paths are the words that no option took, so that each usage line can place them.
TAKES_PATHS = {"allow_extra_args": True}


def project_of(context: click.Context, given: Mapping[str, Any]) -> "Project":
    """The project of the command's paths. `given` wins over `jmlcheck.toml`."""
    from jmlcheck.tools.project.load import load_project

    keywords = dict(given)
    if "methods" in keywords:
        keywords["methods"] = _method_names(keywords["methods"])
    if keywords.pop("no_config", False):
        if "config" in keywords:
            context.fail("--config and --no-config exclude each other.")
        keywords["config"] = False
    return load_project(context.args, **keywords)


def harness_project(context: click.Context, given: Mapping[str, Any]) -> "Project":
    """As `project_of`, with the words after `--` as the arguments of main."""
    return project_of(context, {**given, "arguments": context.obj} if context.obj else given)


def _method_names(lists: Iterable[str]) -> tuple[str, ...]:
    """The commas in `put(int, String)` separate no names."""
    names = [name.strip() for each in lists for name in re.split(r",(?![^(]*\))", each)]
    if not all(names):
        raise click.BadParameter("a name is empty; write offer,poll", param_hint="'--methods'")
    return tuple(names)


def of_one_run(project: "Project") -> Options:
    """With no path, `check` would take the classes with JML, and these commands take a main."""
    return replace(project.options.without_properties(), discover=False)
