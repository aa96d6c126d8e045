"""The keys and tables of `jmlcheck.toml`. The options' declarations say which keys there are."""

import difflib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from jmlcheck.base.declarations import Declaration, Kind, declarations
from jmlcheck.base.options import ClassOptions, Options
from jmlcheck.base.stubs import NAME
from jmlcheck.tools.project.folders import OwnFolders
from jmlcheck.tools.project.values import POOL, SOME_NAMES, STUB, Rule, rule_for

VERSION = 1

Keys = tuple[str, ...]


class SettingError(Exception):
    """A mistake in the file, with the keys that lead to it."""

    def __init__(self, keys: Keys, message: str) -> None:
        super().__init__(message)
        self.keys = keys


class _Setting(NamedTuple):
    field: str
    read: Callable[[object, Keys], object]


def read_settings(document: Mapping[str, object]) -> dict[str, Any]:
    """By the names of the fields of `Options`, and of the other keys of `_TOP_LEVEL`."""
    table = dict(document)
    version = _read_declared(_VERSION, table.pop("version", VERSION), ("version",))
    if version != VERSION:
        message = f"this file has version {version}, and this jmlcheck reads {VERSION}; upgrade it"
        raise SettingError(("version",), message)
    return _read_table(table, _KEYS, ())


def _read_table(
    table: Mapping[str, object], known: Mapping[str, _Setting], keys: Keys
) -> dict[str, Any]:
    """Key by key, since msgspec's own errors give neither the key's line nor a remedy."""
    settings: dict[str, Any] = {}
    for spelled, value in table.items():
        key, path = spelled.replace("_", "-"), (*keys, spelled)
        if key not in known:
            raise SettingError(path, f"unknown key `{spelled}`; {_hint(path, value, known)}")
        field, read = known[key]
        if field in settings:
            raise SettingError(path, f"`{key}` is set twice")
        settings[field] = read(value, path)
    return settings


def _read_declared(option: Declaration, value: object, keys: Keys) -> object:
    return _read_value(rule_for(option), str(option.toml).partition(" = ")[2], value, keys)


def _read_value(rule: Rule, example: str, value: object, keys: Keys) -> object:
    try:
        return rule.read(value)
    except ValueError:
        raise _wrong(keys, rule.wanted, example) from None


def _read_classes(value: object, keys: Keys) -> dict[str, ClassOptions]:
    if not isinstance(value, dict) or not all(isinstance(each, dict) for each in value.values()):
        raise SettingError(
            keys,
            '`class` holds a table for each class, such as [class."shop.Queue"]; '
            "the list of classes to check is `classes`",
        )
    return {
        name: ClassOptions(**_read_table(table, _CLASS_KEYS, (*keys, name)))
        for name, table in value.items()
    }


def _read_by_name(rule: Rule, example: str, table: object, keys: Keys) -> dict[str, object]:
    """A table whose keys the user chooses. `example` is one of its lines."""
    if not isinstance(table, dict):
        raise _wrong(keys, "a table", f"{{ {example} }}")
    found: dict[str, object] = {}
    for parts, value in _flattened(table):
        name = ".".join(parts)
        entry = _read_value(rule, example.partition(" = ")[2], value, (*keys, *parts))
        if name in found:
            raise SettingError((*keys, name), f"`{name}` is set twice")
        found[name] = entry
    return found


def _read_stubs(table: object, keys: Keys) -> dict[str, object]:
    if not isinstance(table, dict):
        raise _wrong(keys, "a table", '{ "java.io.File.exists" = "nothing" }')
    for name in table:
        if not NAME.fullmatch(name):
            example = '"java.io.File.exists" or "java.io.File.new(String)"'
            raise SettingError((*keys, name), f"name a method in quotes, as in {example}")
    return {
        name: _read_value(STUB, "{ returns = 0 }", value, (*keys, name))
        for name, value in table.items()
    }


def _flattened(table: Mapping[str, object], above: Keys = ()) -> Iterator[tuple[Keys, object]]:
    """Without quotes, TOML makes nested tables of `put.key`."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, (*above, key))
        else:
            yield (*above, key), value


def _wrong(keys: Keys, wanted: str, example: str) -> SettingError:
    key = keys[-1] if re.fullmatch(r"[\w-]+", keys[-1]) else f'"{keys[-1]}"'
    return SettingError(keys, f"`{keys[-1]}` must be {wanted}, as in `{key} = {example}`")


def _hint(path: Keys, value: object, known: Mapping[str, _Setting]) -> str:
    key, is_in_class = path[-1].replace("_", "-"), len(path) > 1
    if is_in_class and (key in _KEYS or key == "version"):
        return "it holds for all classes, so move it above the first [table]"
    if key in _CLASS_KEYS:
        return 'it belongs under a class, such as [class."shop.Queue"] or [class."*"]'
    if key == "jdk":
        return "a project cannot choose the programs that run: give --jdk, or set JAVA_HOME"
    if key.removeprefix("no-") in known:
        return f"did you mean `{key.removeprefix('no-')} = false`?"
    if close := difflib.get_close_matches(key, known, n=1):
        return f"did you mean `{close[0]}`?"
    if is_in_class and isinstance(value, dict):
        return f'a name with dots needs quotes, as in [class."{".".join(path[1:])}"]'
    return f"the keys are {', '.join(known)}"


def _settings(options: Iterable[Declaration]) -> dict[str, _Setting]:
    return {
        each.key: _Setting(each.name, partial(_read_declared, each)) for each in options if each.key
    }


_VERSION = Declaration("version", int, VERSION, toml=f"version = {VERSION}", limits=(1, None))
_OPTIONS = declarations(Options)
_TOP_LEVEL = (
    Declaration("paths", tuple[str, ...], (), toml='paths = ["src/main/java"]', kind=Kind.PATH),
    *(
        Declaration(e, tuple[str, ...], (), toml=f'{e.replace("_", "-")} = ["a/b"]', kind=Kind.PATH)
        for e in OwnFolders._fields
    ),
    Declaration(
        "classpath_file", str, None, toml='classpath-file = "target/classpath.txt"', kind=Kind.PATH
    ),
    *_OPTIONS.values(),
)
_KEYS = {
    **_settings(_TOP_LEVEL),
    "class": _Setting("class_options", _read_classes),
    "stubs": _Setting("stubs", _read_stubs),
}
_CLASS_KEYS = {
    **_settings(
        own if own.key else _OPTIONS.get(name, own)
        for name, own in declarations(ClassOptions).items()
    ),
    "pools": _Setting("pools", partial(_read_by_name, POOL, "int = [0, 1]")),
    "factories": _Setting(
        "factories", partial(_read_by_name, SOME_NAMES, 'Pool = ["Fixtures.smallPool"]')
    ),
}

PATH_SETTINGS = {each.name for each in _TOP_LEVEL if each.kind in (Kind.PATH, Kind.CLASS_PATH)}
"""The settings whose values are relative to the file."""
