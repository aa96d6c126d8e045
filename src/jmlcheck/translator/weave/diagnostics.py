"""Restates javac's errors in the user's terms."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.translator.javac.compiler import JavacError
from jmlcheck.translator.specs import SYNTHETIC_PREFIX
from jmlcheck.translator.weave.symbols import Symbols, missing_symbol
from jmlcheck.translator.weave.woven import Insertion, Origin, WovenFile

_PREFIX = re.escape(SYNTHETIC_PREFIX)
_USER_SPELLINGS = (
    (re.compile(rf"{_PREFIX}\d+\$"), ""),
    (re.compile(rf"{_PREFIX}result"), r"\\result"),
    (re.compile(rf"method {_PREFIX}[\w$]+(?:\([^)]*\))?"), "this clause"),
    (re.compile(r"jmlcheck\.spec\.ObjectSet"), r"\\reach set"),
    (re.compile(r"jmlcheck\.spec\.Seq\b"), r"\\seq"),
    (re.compile(r"jmlcheck\.spec\.ItemSet\b"), r"\\set"),
    (re.compile(r"jmlcheck\.spec\.Bigint\b"), r"\\bigint"),
    (re.compile(r"\bjava\.lang\.(?=[A-Z])"), ""),
)
_GENERATED = re.compile(
    rf"{_PREFIX}|jmlcheck\.spec|\b(?:show|keep|saved|endOld|range)\((?:int|Object),"
)
_OF_SIGNATURE = re.compile(
    r"symbol: class|does not exist|already defined|access|not public|type argument|type variable"
    r"|is ambiguous|not allowed here|does not take parameters"
)
_MAX_DETAILS = 4
_UNCLEAR = "the type of an operand is not clear; add a cast or a type argument"


@dataclass(frozen=True)
class _Complaint:
    message: str
    place: Place | None
    insertion: Insertion | None
    cause: object
    """Equal for the errors that one slip gives in a signature and in its clauses' copies of it."""


def failed_clauses(errors: Sequence[JavacError], files: Sequence[WovenFile]) -> frozenset[Origin]:
    """The clauses that these errors lie in."""
    insertions = (_insertion(error, files) for error in errors)
    return frozenset(each.origin for each in insertions if each and each.origin)


def of_plain_java(errors: Sequence[JavacError], files: Sequence[WovenFile]) -> list[JavacError]:
    """The errors in unwoven files that weaving would not cure, as it does a missing ghost field."""
    return [
        error
        for error in errors
        if not (missing_symbol(error.message) or _is_at_placeholder(error, files))
    ]


def _is_at_placeholder(error: JavacError, files: Sequence[WovenFile]) -> bool:
    """Whether javac met what stands for a JML expression in a model method."""
    if error.source is None or error.offset is None or _insertion(error, files):
        return False
    file = files[error.source]
    offset = file.source_offset(error.offset)
    return any(run.is_expression and run.start == offset for run in file.source.annotations)


def explain(errors: Sequence[JavacError], files: Sequence[WovenFile]) -> list[Diagnostic]:
    """Leaves out what only follows from another error, be it javac's or one in the JML."""
    if not errors:
        return []
    symbols = Symbols([file.source for file in files])
    reported = {error.place for file in files for error in file.source.errors}
    in_code: list[_Complaint] = []
    in_markers: list[Diagnostic] = []
    in_clauses: dict[Origin, list[_Complaint]] = {}
    excused: set[Origin] = set()
    for error in errors:
        complaint = _complaint(error, files, symbols)
        origin = complaint.insertion.origin if complaint.insertion else None
        if symbols.is_lost(error.message) or (reported and _is_at_placeholder(error, files)):
            excused |= {origin} if origin else set()
        elif origin:
            in_clauses.setdefault(origin, []).append(complaint)
        elif complaint.insertion:
            message = f"cannot attach a contract here: {complaint.message}"
            in_markers.append(Diagnostic(message, complaint.place))
        else:
            in_code.append(complaint)
    found = [Diagnostic(each.message, each.place) for each in in_code if each.place not in reported]
    causes = {complaint.cause for complaint in in_code}
    for origin, complaints in in_clauses.items():
        own = _clause_errors(origin, [each for each in complaints if each.cause not in causes])
        if not (own or in_code or origin in excused):
            own = [Diagnostic(f"in `{origin.keyword}`: {_UNCLEAR}", origin.place)]
        found += own
    return found if found or reported else in_markers


def _insertion(error: JavacError, files: Sequence[WovenFile]) -> Insertion | None:
    if error.source is None or error.offset is None:
        return None
    return files[error.source].insertion_at(error.offset)


def _complaint(error: JavacError, files: Sequence[WovenFile], symbols: Symbols) -> _Complaint:
    message = _one_line(error.message)
    is_of_signature = _OF_SIGNATURE.search(message)
    cause = (
        (missing_symbol(error.message) or message.partition(" in ")[0])
        if is_of_signature
        else error
    )
    if close := symbols.close_name(error.message):
        message += f"; did you mean `{close}`?"
    return _Complaint(message, _place(error, files), _insertion(error, files), cause)


def _place(error: JavacError, files: Sequence[WovenFile]) -> Place | None:
    if error.source is None:
        return None
    file, insertion = files[error.source], _insertion(error, files)
    if error.offset is not None and (offset := file.source_offset(error.offset)) is not None:
        return ((insertion and insertion.quotes) or file.source).place(offset)
    if insertion:
        return insertion.origin.place if insertion.origin else file.source.place(insertion.offset)
    return Place(file.path, error.line or 1)


def _clause_errors(origin: Origin, complaints: list[_Complaint]) -> list[Diagnostic]:
    """Parts of a clause are woven several times, and some copy usually has the plain complaint."""
    plain = [each for each in complaints if not _GENERATED.search(each.message)]
    marked = {each.message for each in plain if not _is_at_keyword(each)}
    by_position: dict[object, Diagnostic] = {}
    for each in plain:
        if not (_is_at_keyword(each) and each.message in marked):
            error = Diagnostic(f"in `{origin.keyword}`: {each.message}", each.place)
            by_position.setdefault((each.place, each.place and each.place.column), error)
    return list(by_position.values())


def _is_at_keyword(complaint: _Complaint) -> bool:
    origin = complaint.insertion.origin if complaint.insertion else None
    return origin is not None and complaint.place is origin.place


def _one_line(message: str) -> str:
    for pattern, spelling in _USER_SPELLINGS:
        message = pattern.sub(spelling, message)
    summary, *details = (" ".join(line.split()) for line in message.strip().split("\n"))
    return f"{summary} ({'; '.join(details[:_MAX_DETAILS])})" if details else summary
