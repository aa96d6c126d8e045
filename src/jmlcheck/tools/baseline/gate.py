"""Compares a run's violations with a baseline, so that only new ones fail it."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from msgspec import structs

from jmlcheck.base.diagnostics import InputError
from jmlcheck.base.files import require_writable
from jmlcheck.base.options import Options
from jmlcheck.result import BaselineEntry, BaselineUse, Result, TargetResult, Verdict, Violation
from jmlcheck.tools.baseline.file import read_baseline, write_baseline
from jmlcheck.tools.baseline.fingerprints import may_read_sources, with_fingerprints
from jmlcheck.translator.source.sources import source_line

_Answer = TypeVar("_Answer", Result, TargetResult)
_OF_CALLERS = ("precondition", "non-null", "lock-discipline")
"""The kinds that can be a caller's fault."""


def gated(check: Callable[[Options], Result], options: Options) -> Result:
    """Runs the check, gives its violations their fingerprints, and sets the known ones aside."""
    is_writing = options.write_baseline is not None
    path = options.write_baseline if is_writing else options.baseline
    if path is None:
        return with_fingerprints(check(options), options.encoding)
    try:
        if is_writing:
            require_writable(path)
        entries = [] if is_writing and _is_blank(path) else read_baseline(path)
    except InputError as error:
        return Result(Verdict.ERROR, errors=error.diagnostics)
    # A search that stopped at a known violation would hide every new one.
    result = with_fingerprints(check(replace(options, all_violations=True)), options.encoding)
    finished = _finished_targets(result)
    use = _use_of(path, entries, result, finished)
    if is_writing and result.targets:
        recorded = _recorded(entries, use.stale, result, finished, options.encoding)
        try:
            write_baseline(path, recorded)
            entries, use = recorded, structs.replace(use, is_written=True)
        except InputError as error:
            result = replace(result, errors=(*result.errors, *error.diagnostics))
    known = {entry.fingerprint: entry for entry in entries}
    targets = tuple(_judged(each, known) for each in result.targets)
    # The run lists one violation for each kind and place; any other that is new must fail it too.
    found = (*result.violations, *(each for t in result.targets for each in t.violations))
    distinct: dict[tuple[str, str], Violation] = {}
    for each in found:
        distinct.setdefault((each.fingerprint, each.caller_name), each)
    result = replace(result, violations=tuple(distinct.values()), targets=targets, baseline=use)
    return _judged(result, known, targets)


def _is_blank(path: str) -> bool:
    return not os.path.exists(path) or (os.path.isfile(path) and os.path.getsize(path) == 0)


def _judged(
    answer: _Answer, known: Mapping[str, BaselineEntry], parts: Sequence[TargetResult] = ()
) -> _Answer:
    def is_known(violation: Violation) -> bool:
        entry = known.get(violation.fingerprint)
        return entry is not None and entry.covers(violation.caller_name)

    new = tuple(each for each in answer.violations if not is_known(each))
    old = tuple(filter(is_known, answer.violations))
    if new:
        verdict = Verdict.VIOLATED
    elif answer.errors or any(part.verdict is Verdict.ERROR for part in parts):
        verdict = Verdict.ERROR
    elif not old:
        verdict = answer.verdict
    elif answer.reasons or any(part.verdict is Verdict.INCONCLUSIVE for part in parts):
        verdict = Verdict.INCONCLUSIVE
    else:
        verdict = Verdict.BASELINED
    return replace(answer, verdict=verdict, violations=new, known=old)


def _finished_targets(result: Result) -> set[str]:
    decided = (Verdict.VERIFIED, Verdict.VIOLATED)
    unfinished = (t for t in result.targets if t.errors or t.reasons or t.verdict not in decided)
    return {t.target.name for t in result.targets} - {t.target.name for t in unfinished}


def _use_of(
    path: str, entries: Sequence[BaselineEntry], result: Result, finished: set[str]
) -> BaselineUse:
    seen = {each.fingerprint for target in result.targets for each in target.violations}
    seen |= {race.fingerprint for race in result.allowed_races}
    unseen = [entry for entry in entries if entry.fingerprint not in seen]
    stale = tuple(entry for entry in unseen if finished and finished.issuperset(entry.targets))
    return BaselineUse(path, stale, tuple(entry for entry in unseen if entry not in stale))


def _recorded(
    entries: Sequence[BaselineEntry],
    stale: Sequence[BaselineEntry],
    result: Result,
    finished: set[str],
    encoding: str,
) -> list[BaselineEntry]:
    """What this run found, and what earlier runs found where this one did not look."""
    recorded = {entry.fingerprint: entry for entry in entries if entry not in stale}
    found = [violation for target in result.targets for violation in target.violations]
    for key in recorded.keys() & {violation.fingerprint for violation in found}:
        others = tuple(name for name in recorded[key].targets if name not in finished)
        if others:
            recorded[key] = structs.replace(recorded[key], targets=others)
        else:
            del recorded[key]
    may_read = may_read_sources(result)
    for violation in found:
        key = violation.fingerprint
        line = source_line(violation.place, encoding) if violation.place and may_read else ""
        text = " ".join((violation.clause or line).split())
        callers: tuple[str, ...] | None = () if violation.kind in _OF_CALLERS else None
        fresh = BaselineEntry(violation.scope, violation.kind, text, key, (), callers)
        entry = recorded.get(key, fresh)
        if not entry.covers(violation.caller_name):
            callers = tuple(sorted((*(entry.callers or ()), violation.caller_name)))
            entry = structs.replace(entry, callers=callers)
        recorded[key] = structs.replace(
            entry, targets=tuple(sorted({*entry.targets, violation.target}))
        )
    return list(recorded.values())
