"""Identifies a violation by its source text, never by a line number, folder, thread or value."""

import hashlib
import json
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from jmlcheck.base.diagnostics import InputError, Place
from jmlcheck.result import Result, Violation
from jmlcheck.translator.listing.source import names_listing
from jmlcheck.translator.source.sources import SourceFile

if TYPE_CHECKING:
    from jmlcheck.tools.baseline.scopes import Scopes

_CLASS_CLAUSE = re.compile(r"(?:[a-z_]+\s+)*?(?:invariant|constraint|initially|represents|axiom)")
_LAYOUT = re.compile(r"[\s@]+")
_TRAILING_COMMENT = re.compile(r"""(?<=[;{})])\s*//(?!\s*@)[^"']*$""")


class _Site(NamedTuple):
    scope: str
    file_name: str
    text: str
    repeats: int
    """How many earlier lines of the scope say the same."""

    @property
    def name(self) -> str:
        repeat = f" #{self.repeats + 1}" if self.repeats else ""
        return f"{self.scope or self.file_name}: {self.text}{repeat}"


def may_read_sources(result: Result) -> bool:
    """The files that a listing names are only labels, which anyone could have written."""
    return result.inputs is None or not names_listing(result.inputs.paths)


def with_fingerprints(result: Result, encoding: str) -> Result:
    sources = _Sources(encoding, may_read=may_read_sources(result))

    def marked(violations: tuple[Violation, ...], target: str = "") -> tuple[Violation, ...]:
        return tuple(_marked(each, target or each.target, sources) for each in violations)

    return replace(
        result,
        violations=marked(result.violations),
        allowed_races=marked(result.allowed_races),
        targets=tuple(
            replace(each, violations=marked(each.violations, each.target.name))
            for each in result.targets
        ),
    )


def _marked(violation: Violation, target: str, sources: "_Sources") -> Violation:
    clause = "" if violation.kind == "assertion" else violation.clause or ""
    sites = {sources.site(place, clause) for place in violation.sites}
    if violation.kind == "deadlock":
        # Which join a bystander has come to depends on the schedule.
        sites = {site for site in sites if not re.search(r"\bjoin\(", site.text)} or sites
    ordered = sorted(sites)
    is_of_target = not sites or violation.kind in ("linearizability", "temporal")
    identity = [violation.kind, _squeezed(clause), target if is_of_target else ordered]
    return replace(
        violation,
        target=target,
        fingerprint=hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:32],
        scope=target if is_of_target else ordered[0].scope or ordered[0].file_name,
        caller_name=sources.site(violation.caller, "").name if violation.caller else "",
    )


class _Sources:
    def __init__(self, encoding: str, *, may_read: bool) -> None:
        self._encoding, self._may_read = encoding, may_read
        self._files: dict[str, tuple[list[str], Scopes]] = {}

    def site(self, place: Place, clause: str) -> _Site:
        if place.file not in self._files:
            # Imported here, so that a run with no violation does not load the parser.
            from jmlcheck.tools.baseline.scopes import Scopes

            text = self._read(place.file)
            self._files[place.file] = text.split("\n"), Scopes(text)
        lines, scopes = self._files[place.file]
        name = os.path.basename(place.file)
        if lines == [""] or not 0 < place.line <= len(lines):
            # A library has no source here, and its lines do not move.
            return _Site("", name, str(place.line), 0)
        line = _code(lines[place.line - 1])
        opening = _squeezed(clause.partition("\n")[0]).removesuffix(";")
        is_the_clause = bool(opening) and opening in line
        is_of_class = is_the_clause and bool(_CLASS_CLAUSE.match(clause))
        scope = scopes.at(place.line, is_of_class=is_of_class)
        earlier = [_code(each) for each in lines[scope.first_line - 1 : place.line - 1]]
        if not is_the_clause:
            return _Site(scope.name, name, line, earlier.count(line))
        whole = f"{opening};" if f"{opening};" in line else opening
        return _Site(scope.name, name, "", sum(whole in each for each in earlier))

    def _read(self, file: str) -> str:
        if not (self._may_read and os.path.isfile(file)):
            return ""
        try:
            return SourceFile(file, Path(file).read_bytes(), self._encoding).text()
        except (OSError, InputError):
            return ""


def _code(line: str) -> str:
    return _squeezed(_TRAILING_COMMENT.sub("", line))


def _squeezed(text: str) -> str:
    return _LAYOUT.sub("", text)
