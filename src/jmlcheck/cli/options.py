"""Makes the commands' flags from the declarations of options, and reads their values back."""

import os
from collections.abc import Callable, Mapping
from typing import Any

import click

from jmlcheck.base.declarations import Command, Declaration, Flag, Kind, declarations
from jmlcheck.base.options import COMPILING, SEARCHING, Options
from jmlcheck.cli.values import WholeNumber, choice_parser, parse_count, parse_memory, parse_seconds

_PARSERS: Mapping[Kind | None, Callable[[str], object]] = {
    Kind.SECONDS: parse_seconds,
    Kind.COUNT: parse_count,
    Kind.SIZE: parse_memory,
}

_METHODS = Flag("--methods A,B", "Let it call only these methods.", SEARCHING)
_CLASS_PATH_FILE = Flag(
    "--classpath-file FILE",
    "A file that lists the class path, as a build tool writes it.",
    COMPILING,
)
_CONFIG = Flag("--config FILE", "The settings. Default: jmlcheck.toml, if here.", COMPILING)
_NO_CONFIG = Flag("--no-config", "Read no jmlcheck.toml.", COMPILING)
# These go to `load_project`, and are no fields of `Options`. Help lists each list after its key.
_PROJECT_OPTIONS = {
    "prefix": [Declaration("methods", tuple[str, ...], (), (_METHODS,))],
    "classpath": [Declaration("classpath_files", tuple[str, ...], (), (_CLASS_PATH_FILE,))],
    "processor_path": [
        Declaration("config", str, None, (_CONFIG,)),
        Declaration("no_config", bool, False, (_NO_CONFIG,)),
    ],
}

OPTIONS = {
    each.name: each
    for name, option in declarations(Options).items()
    for each in (option, *_PROJECT_OPTIONS.get(name, ()))
}


def flags_of(command: Command) -> list[click.Option]:
    """Those that are declared for the command."""
    declared = ((each, flag) for each in OPTIONS.values() for flag in each.flags)
    return [_flag(each, flag) for each, flag in declared if command in flag.commands]


def _flag(option: Declaration, flag: Flag) -> click.Option:
    """The default is never the option's own, so that `given_by` sees what was left out."""
    if option.type is bool:
        return click.Option([option.name, *flag.usage.split()], is_flag=True, help=flag.help)
    *names, metavar = flag.usage.split()
    return click.Option(
        [option.name, *names],
        type=_value_type(option),
        multiple=option.is_list,
        metavar=metavar,
        help=flag.help,
    )


def _value_type(option: Declaration) -> object:
    if option.kind in _PARSERS:
        return _PARSERS[option.kind]
    if option.choices:
        return choice_parser(option.choices)
    if option.limits:
        return WholeNumber(*option.limits)
    return option.item_type if option.item_type in (int, float) else str


def given_by(options: Mapping[str, object]) -> dict[str, Any]:
    """The options that the command line sets, with values as `Options` holds them."""
    return {
        name: _value(OPTIONS[name], parsed)
        for name, parsed in options.items()
        if parsed is not None and parsed is not False and parsed != ()
    }


def _value(option: Declaration, parsed: Any) -> object:  # noqa: ANN401
    if option.type is bool:
        return not option.default
    if option.kind is Kind.CLASS_PATH:
        return tuple(entry for each in parsed for entry in each.split(os.pathsep) if entry)
    if option.choices:
        return tuple(map(option.item_type, parsed)) if option.is_list else option.item_type(parsed)
    return parsed
