"""Reads `jmlcheck.toml`."""

import os
import re
import tomllib
from bisect import bisect_left
from contextlib import suppress
from typing import Any

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.tools.project.files import read_text
from jmlcheck.tools.project.schema import PATH_SETTINGS, Keys, SettingError, read_settings

_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")


def read_config(file: str) -> dict[str, Any]:
    """The settings that it has, with its paths spelled from the current folder."""
    text = read_text(file)
    lines = text.split("\n")
    try:
        settings = read_settings(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        position = _POSITION.search(str(error))
        line = int(position[1]) if position and position[1] else text.rstrip().count("\n") + 1
        message = f"this is not valid TOML: {_POSITION.sub('', str(error))}"
        raise InputError(Diagnostic(message, Place(file, line))) from None
    except (RecursionError, ValueError):
        raise InputError.saying(f"{file}: a value is too long, or nested too deeply") from None
    except SettingError as error:
        raise InputError(Diagnostic(str(error), Place(file, _line_of(error.keys, lines)))) from None

    def from_here(path: str) -> str:
        path = os.path.expanduser(path) if path.startswith("~/") else path
        return os.path.normpath(os.path.join(os.path.dirname(file), path))

    for name in settings.keys() & PATH_SETTINGS:
        value = settings[name]
        settings[name] = (
            from_here(value) if isinstance(value, str) else tuple(map(from_here, value))
        )
    return settings


def _line_of(keys: Keys, lines: list[str]) -> int:
    """tomllib keeps no positions, so this finds the first statement after which the key exists."""

    def is_set_by(line: int) -> bool:
        for end in range(line, len(lines) + 1):
            with suppress(tomllib.TOMLDecodeError, RecursionError):
                return _has(tomllib.loads("\n".join(lines[:end])), keys)
        return True

    return bisect_left(range(len(lines)), True, key=is_set_by)


def _has(table: object, keys: Keys) -> bool:
    for key in keys:
        if not isinstance(table, dict) or key not in table:
            return False
        table = table[key]
    return True
