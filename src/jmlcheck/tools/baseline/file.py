"""Reads and writes a baseline."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import asdict, replace

from jmlcheck.base.diagnostics import InputError
from jmlcheck.base.files import write_whole
from jmlcheck.result import BaselineEntry

VERSION = 1
MARK = "jmlcheck-baseline"


def read_baseline(path: str) -> list[BaselineEntry]:
    if not os.path.exists(path):
        raise InputError.saying(f"{path}: no such baseline; --write-baseline makes one")
    if not os.path.isfile(path):
        raise InputError.saying(f"{path}: a baseline must be a regular file")
    try:
        document = json.loads(Path(path).read_bytes())
    except OSError as error:
        raise InputError.saying(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise _damaged(path, f"it is not JSON: {error}") from error
    version = document.get(MARK) if isinstance(document, dict) else None
    if type(version) is not int or version < 1:
        raise _damaged(path, f'it has no version under "{MARK}"')
    if version > VERSION:
        raise InputError.saying(
            f"{path}: this baseline has version {version}, and this jmlcheck reads only "
            f"version {VERSION}; upgrade jmlcheck"
        )
    if not isinstance(findings := document.get("findings"), list):
        raise _damaged(path, 'it has no list of "findings"')
    return [_entry(path, number, each) for number, each in enumerate(findings, 1)]


def write_baseline(path: str, entries: Iterable[BaselineEntry]) -> None:
    findings = [
        {key: value for key, value in asdict(entry).items() if value is not None}
        for entry in sorted(entries)
    ]
    document = {MARK: VERSION, "findings": findings}
    write_whole(path, json.dumps(document, indent=2) + "\n")


def _entry(path: str, number: int, finding: object) -> BaselineEntry:
    match finding:
        case {
            "scope": str(scope),
            "kind": str(kind),
            "text": str(text),
            "fingerprint": str(fingerprint),
            "targets": list(targets),
            **more,
        } if re.fullmatch("[0-9a-f]{32}", fingerprint) and _are_names(targets):
            entry = BaselineEntry(scope, kind, text, fingerprint, tuple(targets))
            match more:
                case {"callers": list(callers)} if _are_names(callers):
                    return replace(entry, callers=tuple(callers))
                case _ if "callers" not in more:
                    return entry
    raise _damaged(
        path, f"finding {number} lacks a valid scope, kind, text, fingerprint, targets or callers"
    )


def _are_names(items: list[object]) -> bool:
    return all(type(each) is str for each in items)


def _damaged(path: str, why: str) -> InputError:
    return InputError.saying(f"{path}: not a baseline, or a damaged one: {why}")
