"""Makes the commands' flags from the declarations of options, and reads their values back."""

import inspect
import os
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

import typer

from jmlcheck.base.declarations import Command, Declaration, Flag, Kind, declarations
from jmlcheck.base.options import COMPILING, SEARCHING, Options
from jmlcheck.cli.values import parse_choice, parse_count, parse_memory, parse_seconds

_Function = TypeVar("_Function", bound=Callable[..., object])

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


def _parameter(option: Declaration, flag: Flag) -> inspect.Parameter:
    """The default is never the option's own, so that `given_by` sees what was left out."""
    value_type: Any
    if option.type is bool:
        value_type, info = bool, typer.Option(False, *flag.usage.split(), help=flag.help)
    else:
        *names, metavar = flag.usage.split()
        least, most = option.limits or (None, None)
        choice = partial(parse_choice, option.choices) if option.choices else None
        parser = _PARSERS.get(option.kind, choice)
        info = typer.Option(
            None, *names, metavar=metavar, help=flag.help, min=least, max=most, parser=parser
        )
        item: Any = option.item_type if option.item_type in (int, float) else str
        value_type = (list[item] if option.is_list else item) | None
    return inspect.Parameter(
        option.name, inspect.Parameter.KEYWORD_ONLY, default=info, annotation=value_type
    )


_PARAMETERS = [(flag, _parameter(each, flag)) for each in OPTIONS.values() for flag in each.flags]


def takes_options(command: Command) -> Callable[[_Function], _Function]:
    """Shows Typer the flags that are declared for the command, in place of `**options`."""

    def decorate(function: _Function) -> _Function:
        *own, _ = inspect.signature(function).parameters.values()
        declared = [parameter for flag, parameter in _PARAMETERS if command in flag.commands]
        vars(function)["__signature__"] = inspect.Signature([*own, *declared])
        return function

    return decorate


def given_by(options: Mapping[str, object]) -> dict[str, Any]:
    """The options that the command line sets, with values as `Options` holds them."""
    return {
        name: _value(OPTIONS[name], parsed)
        for name, parsed in options.items()
        if parsed is not None and parsed is not False
    }


def _value(option: Declaration, parsed: Any) -> object:  # noqa: ANN401
    if option.type is bool:
        return not option.default
    if option.kind is Kind.CLASS_PATH:
        return tuple(entry for each in parsed for entry in each.split(os.pathsep) if entry)
    if option.choices:
        return tuple(map(option.item_type, parsed)) if option.is_list else option.item_type(parsed)
    return tuple(parsed) if option.is_list else parsed
