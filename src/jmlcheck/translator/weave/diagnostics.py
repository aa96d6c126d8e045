"""Restates javac's errors in the user's terms."""

import re
from collections.abc import Sequence

from jmlcheck.result import Diagnostic, Place
from jmlcheck.translator.jvm.javac import JavacError
from jmlcheck.translator.specs import SYNTHETIC_PREFIX
from jmlcheck.translator.weave.woven import Insertion, Origin, WovenFile

_PREFIX = re.escape(SYNTHETIC_PREFIX)
_USER_SPELLINGS = (
    (re.compile(rf"{_PREFIX}\d+\$"), ""),
    (re.compile(rf"{_PREFIX}result"), r"\\result"),
    (re.compile(rf"method {_PREFIX}[\w$]+(?:\([^)]*\))?"), "this clause"),
    (re.compile(r"jmlcheck\.spec\.ObjectSet"), r"\\reach set"),
    (re.compile(r"\bjava\.lang\.(?=[A-Z])"), ""),
)
_GENERATED = re.compile(
    rf"{_PREFIX}|jmlcheck\.spec|\b(?:show|keep|saved|endOld|range)\((?:int|Object),"
)
_MAX_DETAILS = 4


def failed_clauses(errors: Sequence[JavacError], files: Sequence[WovenFile]) -> frozenset[Origin]:
    """The clauses that these errors lie in, or none if any error lies elsewhere."""
    origins = set()
    for error in errors:
        insertion = _insertion(error, files)
        if insertion is None or insertion.origin is None:
            return frozenset()
        origins.add(insertion.origin)
    return frozenset(origins)


def explain(errors: Sequence[JavacError], files: Sequence[WovenFile]) -> list[Diagnostic]:
    """Errors in clauses wait until the Java code has none, since they may follow from those."""
    in_code: list[Diagnostic] = []
    in_markers: list[Diagnostic] = []
    in_clauses: dict[Origin, list[str]] = {}
    for error in errors:
        message = _one_line(error.message)
        if error.source is None:
            in_code.append(Diagnostic(message))
            continue
        place = Place(files[error.source].path, error.line or 1)
        insertion = _insertion(error, files)
        if insertion is None:
            in_code.append(Diagnostic(message, place))
        elif insertion.origin is None:
            in_markers.append(Diagnostic(f"cannot attach a contract here: {message}", place))
        else:
            in_clauses.setdefault(insertion.origin, []).append(message)
    origins = sorted(in_clauses, key=lambda origin: (origin.place.file, origin.place.line))
    of_clauses = [_clause_error(origin, in_clauses[origin]) for origin in origins]
    return list(dict.fromkeys(in_code or of_clauses or in_markers))


def _insertion(error: JavacError, files: Sequence[WovenFile]) -> Insertion | None:
    if error.source is None or error.offset is None:
        return None
    return files[error.source].insertion_at(error.offset)


def _clause_error(origin: Origin, messages: list[str]) -> Diagnostic:
    """Parts of a clause are woven several times, and some copy usually has the plain complaint."""
    plain = (message for message in messages if not _GENERATED.search(message))
    message = next(plain, "the type of an operand is not clear; add a cast or a type argument")
    return Diagnostic(f"in `{origin.keyword}`: {message}", origin.place)


def _one_line(message: str) -> str:
    for pattern, spelling in _USER_SPELLINGS:
        message = pattern.sub(spelling, message)
    summary, *details = (" ".join(line.split()) for line in message.strip().split("\n"))
    return f"{summary} ({'; '.join(details[:_MAX_DETAILS])})" if details else summary
