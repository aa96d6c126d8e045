"""The keys of `jmlcheck.toml`, each with the function that checks and converts its value."""

import difflib
import math
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from jmlcheck.base.options import BOUND_RANGES, ClassOptions, Scalar, SearchOrder

VERSION = 1
_LARGEST = 2**63 - 1

Keys = tuple[str, ...]
Reader = Callable[[Any, Keys], Any]


class SettingError(Exception):
    def __init__(self, keys: Keys, message: str) -> None:
        super().__init__(message)
        self.keys = keys


def _wrong(keys: Keys, wanted: str, example: str) -> SettingError:
    key = keys[-1] if re.fullmatch(r"[\w-]+", keys[-1]) else f'"{keys[-1]}"'
    return SettingError(keys, f"`{keys[-1]}` must be {wanted}, as in `{key} = {example}`")


def _switch(value: object, keys: Keys) -> bool:
    if not isinstance(value, bool):
        raise _wrong(keys, "true or false, with no quotes", "true")
    return value


def _is_name(value: object) -> bool:
    return isinstance(value, str) and bool(value) and "\0" not in value


def _is_list(value: object, fits: Callable[[Any], bool]) -> bool:
    return isinstance(value, list) and all(map(fits, value))


def _text(example: str) -> Reader:
    def read(value: object, keys: Keys) -> object:
        if not _is_name(value):
            raise _wrong(keys, "a string that is not empty", f'"{example}"')
        return value

    return read


def _list(
    example: str,
    wanted: str = "strings",
    fits: Callable[[Any], bool] = _is_name,
    *,
    may_be_empty: bool = True,
) -> Reader:
    def read(value: list[Any], keys: Keys) -> tuple[Any, ...]:
        if not _is_list(value, fits) or not (value or may_be_empty):
            raise _wrong(
                keys, f"a list of {'' if may_be_empty else 'one or more '}{wanted}", example
            )
        return tuple(tuple(each) if isinstance(each, list) else each for each in value)

    return read


def _bound(value: object, keys: Keys) -> int:
    allowed = BOUND_RANGES[keys[-1]]
    if type(value) is not int or value not in allowed:
        raise _wrong(keys, f"a whole number from {allowed[0]} to {allowed[-1]}", "2")
    return value


def _seconds(value: object, keys: Keys) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value <= _LARGEST:
        raise _wrong(keys, "a number above 0", "60")
    return float(value)


def _states(value: object, keys: Keys) -> int:
    if type(value) is not int or not 0 < value <= _LARGEST:
        raise _wrong(keys, "a whole number above 0", "1_000_000")
    return value


def _order(value: object, keys: Keys) -> SearchOrder:
    if value not in list(SearchOrder):
        raise _wrong(keys, f"one of {', '.join(SearchOrder)}", '"bounded"')
    return SearchOrder(str(value))


def _seed(value: object, keys: Keys) -> int:
    if type(value) is not int or value < 0:
        raise _wrong(keys, "a whole number from 0", "7")
    return value


def _memory(value: object, keys: Keys) -> int:
    match = re.fullmatch(r"(\d{1,20}(?:\.\d+)?)(?:([KMGT])(?:I?B)?)?", str(value).upper())
    size: float = float(match[1]) * 1024 ** "_KMGT".index(match[2] or "M") if match else 0
    if not 0 < size <= _LARGEST:
        raise _wrong(keys, "a size above 0", '"2G"')
    return math.ceil(size)


def _by_name(read: Reader, example: str) -> Reader:
    def entries(table: Mapping[str, object], keys: Keys, name: Keys) -> Iterator[tuple[str, Any]]:
        # Without quotes, TOML makes nested tables of `put.key`.
        for key, value in table.items():
            if isinstance(value, dict):
                yield from entries(value, keys, (*name, key))
            else:
                yield ".".join((*name, key)), read(value, (*keys, *name, key))

    def read_table(value: object, keys: Keys) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise _wrong(keys, "a table", example)
        found: dict[str, Any] = {}
        for name, each in entries(value, keys, ()):
            if name in found:
                raise SettingError((*keys, name), f"`{name}` is set twice")
            found[name] = each
        return found

    return read_table


def _classes(value: object, keys: Keys) -> dict[str, ClassOptions]:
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


_FACTORIES = _list('["Fixtures.smallPool"]', may_be_empty=False)
_POOL = _list(
    "[0, 1]",
    "numbers, strings or booleans",
    lambda each: isinstance(each, Scalar),
    may_be_empty=False,
)
_CLASS_KEYS: Mapping[str, Reader] = {
    **dict.fromkeys(BOUND_RANGES, _bound),
    **dict.fromkeys(("linearizable", "solved-pools"), _switch),
    "methods": _list('["put", "take"]', may_be_empty=False),
    "skip-methods": _list('["toString"]'),
    "one-thread": _list(
        '[["put"], ["take", "peek"]]', "lists of methods", lambda each: _is_list(each, _is_name)
    ),
    "pools": _by_name(_POOL, "{ int = [0, 1] }"),
    "factories": _by_name(_FACTORIES, '{ Pool = ["Fixtures.smallPool"] }'),
}
_KEYS: Mapping[str, Reader] = {
    "paths": _list('["src/main/java"]', may_be_empty=False),
    "classpath": _list('["lib/*"]'),
    "classpath-file": _text("target/classpath.txt"),
    "processor-path": _list('["lib/lombok.jar"]'),
    "encoding": _text("UTF-8"),
    "baseline": _text("jmlcheck-baseline.json"),
    "main": _text("shop.Harness"),
    "arguments": _list('["3"]', fits=lambda each: isinstance(each, str)),
    "classes": _list('["shop.Queue"]'),
    "benign-races": _list(
        '["shop.Item.hash"]', "fields", lambda each: isinstance(each, str) and "." in each
    ),
    "skip": _list('["shop.legacy.*"]'),
    **dict.fromkeys(BOUND_RANGES, _bound),
    "max-seconds": _seconds,
    "search": _order,
    "seed": _seed,
    "max-states": _states,
    "max-memory": _memory,
    **dict.fromkeys(("tests", "linearizable", "all", "allow-races", "fixed-environment"), _switch),
    **dict.fromkeys(("strict-entry", "spurious-wakeups", "nullable-by-default"), _switch),
    **dict.fromkeys(("reduction", "reuse", "fair", "solved-pools", "eager-timeouts"), _switch),
    "ltl": _list('["G ({want} -> F {inside})"]'),
    "ctl": _list('["AG EF {idle}"]'),
    "patterns": _list('["{want} leads to {inside}"]'),
    "regex": _list('["(open read* close)*"]'),
    "class": _classes,
}
_FIELDS = {"all": "all_violations", "class": "class_options"}


def read_settings(document: Mapping[str, object]) -> dict[str, Any]:
    """By the names of the fields of `Options`, and `paths` and `classpath_file`."""
    version = document.get("version", VERSION)
    if type(version) is not int or version < 1:
        raise _wrong(("version",), "a whole number from 1", str(VERSION))
    if version > VERSION:
        message = f"this file has version {version}, and this jmlcheck reads {VERSION}; upgrade it"
        raise SettingError(("version",), message)
    return _read_table({key: each for key, each in document.items() if key != "version"}, _KEYS, ())


def _read_table(
    table: Mapping[str, object], readers: Mapping[str, Reader], keys: Keys
) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for spelled, value in table.items():
        key, path = spelled.replace("_", "-"), (*keys, spelled)
        if key not in readers:
            raise SettingError(path, f"unknown key `{spelled}`; {_hint(path, value, readers)}")
        field = _FIELDS.get(key, key.replace("-", "_"))
        if field in settings:
            raise SettingError(path, f"`{key}` is set twice")
        settings[field] = readers[key](value, path)
    return settings


def _hint(path: Keys, value: object, readers: Mapping[str, Reader]) -> str:
    key, is_in_class = path[-1].replace("_", "-"), len(path) > 1
    if is_in_class and (key in _KEYS or key == "version"):
        return "it holds for all classes, so move it above the first [table]"
    if key in _CLASS_KEYS:
        return 'it belongs under a class, such as [class."shop.Queue"] or [class."*"]'
    if key == "jdk":
        return "a project cannot choose the programs that run: give --jdk, or set JAVA_HOME"
    if key.removeprefix("no-") in readers:
        return f"did you mean `{key.removeprefix('no-')} = false`?"
    if close := difflib.get_close_matches(key, readers, n=1):
        return f"did you mean `{close[0]}`?"
    if is_in_class and isinstance(value, dict):
        return f'a name with dots needs quotes, as in [class."{".".join(path[1:])}"]'
    return f"the keys are {', '.join(readers)}"
