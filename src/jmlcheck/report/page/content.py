"""The summary and findings of the HTML page, as JSON. Every text in it is printable."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from jmlcheck.base.diagnostics import Place
from jmlcheck.report.caret import caret_lines
from jmlcheck.report.coverage import coverage_sections
from jmlcheck.report.examples import input_lines
from jmlcheck.report.lines import counted, printable
from jmlcheck.report.methods import coverage_notes, method_sections
from jmlcheck.report.page.paths import PathPacker
from jmlcheck.report.page.snapshots import SnapshotPacker, printable_lines
from jmlcheck.report.problems import Problem, errors_of, reasons_of, stale_text
from jmlcheck.report.table import tally
from jmlcheck.report.text import figures, placed, reason_text, verdict_line
from jmlcheck.report.violation import harm_text, reasons, repair_text
from jmlcheck.result import Result, TargetKind, TargetResult, Verdict, Violation

_HARNESSES = {
    TargetKind.MAIN: "its main",
    TargetKind.CLASS: "generated",
    TargetKind.TEST: "the test",
    TargetKind.MODEL: "the system",
}


def content_of(result: Result) -> dict[str, object]:
    packer = SnapshotPacker()
    paths = PathPacker(result, packer)
    groups = {"violation": result.violations, "known": result.known}
    groups["allowed race"] = result.allowed_races
    findings = [
        _finding(each, standing) | {"trace": packer.pack(each), "path": paths.place_of(each)}
        for standing, violations in groups.items()
        for each in _with_harms(violations)
    ]
    content = {"summary": _summary(result), "findings": findings, "methods": paths.methods()}
    return {**content, "tables": packer.tables()}


def _with_harms(violations: Iterable[Violation]) -> Iterator[Violation]:
    for each in violations:
        yield each
        if each.harm:
            yield replace(each.harm, message=harm_text(each.harm), target=each.target)


def _block(text: str | None) -> str | None:
    return "\n".join(printable_lines(text)) if text else None


def _texts(texts: Iterable[str]) -> list[str]:
    return [printable(each) for each in texts]


def _place(place: Place | None) -> dict[str, object] | None:
    return {"file": printable(place.file), "line": place.line} if place else None


def _finding(violation: Violation, standing: str) -> dict[str, object]:
    notes = [(note.message, note.place) for note in violation.notes]
    notes += [(reason, None) for reason in reasons(violation)]
    notes[:0] = [(violation.opening, None)] if violation.opening else []
    return {
        "standing": standing,
        "kind": printable(violation.kind),
        "place": _place(violation.place),
        "message": _block(violation.message) or "",
        "target": printable(violation.target),
        "clause": _block(violation.clause),
        "falsePart": _block(violation.false_part),
        "witness": [_texts(each) for each in violation.witness],
        "values": [_texts(each) for each in violation.values if each not in violation.witness],
        "notes": [{"text": _block(text), "place": _place(place)} for text, place in notes],
        "repairs": [
            {
                "text": printable(repair_text(each)),
                "isConfirmed": each.is_confirmed,
                "diff": printable_lines(each.diff) if each.diff else [],
            }
            for each in violation.repairs
        ],
        "input": _texts(input_lines(violation.example) if violation.example else ()),
        "scenario": [(printable(thread), _texts(calls)) for thread, calls in violation.scenario],
    }


def _summary(result: Result) -> dict[str, object]:
    return {
        "verdict": result.verdict.value,
        "meaning": _meaning(result),
        "figures": [*_figures(result)],
        "errors": [_error(each) for each in errors_of(result)],
        "isSymbolic": result.is_symbolic,
        "targets": [_target(each) for each in result.targets],
        "sections": [(title, _texts(entries)) for title, entries in _sections(result) if entries],
    }


def _meaning(result: Result) -> str:
    if result.verdict is Verdict.ERROR and len(result.targets) <= 1 and not result.known:
        return "the input could not be checked"
    return verdict_line(result).text.partition(": ")[2]


def _figures(result: Result) -> Iterator[str]:
    if len(result.targets) > 1:
        yield tally(result.targets)
    if result.stats.states:
        yield figures(result.stats, is_symbolic=result.is_symbolic)
    if result.stats.dropped_paths:
        yield f"{counted(result.stats.dropped_paths, 'path')} dropped by an assumption"


def _error(error: Problem) -> dict[str, object]:
    place, excerpt = error.diagnostic.place, []
    where = str(place or "")
    if place and place.column is not None and place.text is not None:
        where += f":{place.column}"
        excerpt = [line.text for line in caret_lines(place.text, place.column, 0)]
    return {"where": printable(where), "text": _block(error.text), "excerpt": "\n".join(excerpt)}


def _target(result: TargetResult) -> dict[str, object]:
    is_generated = result.target.kind is TargetKind.CLASS
    covered = [each if is_generated else "all" for each in result.covered[-1:]]
    return {
        "name": printable(result.target.name),
        "harness": _HARNESSES.get(result.target.kind),
        "verdict": result.verdict.value,
        "covered": printable("".join(covered)) or "-",
        "states": f"{result.stats.states:,}",
        "paths": f"{result.stats.paths:,}",
        "time": "reused" if result.is_reused else f"{result.stats.seconds:.1f} s",
    }


def _sections(result: Result) -> Iterator[tuple[str, list[str]]]:
    yield "Notes", [*map(placed, result.notes), *coverage_notes(result)]
    yield "Not covered", [reason_text(each, len(result.targets) > 1) for each in reasons_of(result)]
    yield from method_sections(result)
    if not result.targets:
        yield "Harness", [f"{name}.main" for name in result.harnesses]
    yield "Bounds", [*result.bounds]
    yield "Assumptions", [*map(placed, result.assumptions)]
    yield "Excused", [*map(placed, result.excused)]
    if use := result.baseline:
        remarks = [f"{use.file} was written" if use.is_written else use.file]
        if any(each.kind != "race" for each in result.known):
            remarks.append("a path ends at a known violation, so what would follow is not checked")
        yield "Baseline", remarks
        yield "Stale in the baseline", [*map(stale_text, use.stale)]
        yield "In the baseline, but not searched to the end", [*map(stale_text, use.unchecked)]
    yield "Never exercised", [*map(placed, result.unexercised)]
    yield from coverage_sections(result)
