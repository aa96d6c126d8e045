"""A result as one JSON object."""

import json
from dataclasses import asdict, replace

from msgspec import structs, to_builtins

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.report.examples import input_lines
from jmlcheck.report.lines import inert_json
from jmlcheck.result import (
    Coverage,
    Inputs,
    LintResult,
    Recording,
    Result,
    Step,
    TargetResult,
    Violation,
)

SCHEMA = 1
REPLAY_VERSION = 3


def render_json(result: Result) -> str:
    document = {
        "schema": SCHEMA,
        "verdict": result.verdict.value,
        "violations": [violation_json(violation) for violation in result.violations],
        "errors": [error_json(error) for error in result.errors],
        "reasons": _diagnostics(result.reasons),
        "notes": _diagnostics(result.notes),
        "harnesses": result.harnesses,
        "bounds": result.bounds,
        "assumptions": _diagnostics(result.assumptions),
        "excused": _diagnostics(result.excused),
        "allowed_races": [violation_json(race) for race in result.allowed_races],
        "unexercised": _diagnostics(result.unexercised),
        "output": result.output,
        "stats": structs.asdict(result.stats),
        "targets": [_target(target) for target in result.targets],
        "known": [violation_json(violation) for violation in result.known],
        "baseline": to_builtins(result.baseline) if result.baseline else None,
        "coverage": _coverage(result.coverage) if result.coverage else None,
        "replay": _inputs(result.inputs) if result.inputs else None,
    }
    return inert_json(json.dumps(document)) + "\n"


def render_lint_json(result: LintResult) -> str:
    document = {
        "schema": SCHEMA,
        "verdict": "error" if result.errors else "accepted",
        "errors": [error_json(error) for error in result.errors],
        "files": result.files,
        "clauses": result.clauses,
        "listed": _diagnostics(result.listed),
    }
    return inert_json(json.dumps(document)) + "\n"


def _coverage(coverage: Coverage) -> dict[str, object]:
    return {
        "files": [structs.asdict(each) for each in coverage.files],
        "vacuities": [
            {"kind": each.kind.value, **place_json(each.place), "text": each.text}
            for each in coverage.vacuities
        ],
    }


def _inputs(inputs: Inputs) -> dict[str, object]:
    # Imported here, since only a failed run needs it.
    from jmlcheck.base.saved_options import SavedOptions

    options = asdict(replace(inputs.options, plugins=(), modules=()))
    return {
        "version": REPLAY_VERSION,
        "paths": inputs.paths,
        "options": {key: options[key] for key in SavedOptions.__struct_fields__},
        "used_processors": bool(inputs.options.processor_path),
        "sources": dict(inputs.digests),
    }


def _recording(recording: Recording) -> dict[str, object]:
    return {
        "stage": recording.stage,
        "parameters": recording.parameters,
        "schedule": recording.cues,
        "atomic": recording.atomic,
        "variant": to_builtins(recording.variant),
    }


def _target(result: TargetResult) -> dict[str, object]:
    return {
        "kind": result.target.kind.value,
        "name": result.target.name,
        **place_json(result.target.place),
        "verdict": result.verdict.value,
        "violations": [violation.fingerprint for violation in result.violations],
        "known": [violation.fingerprint for violation in result.known],
        "errors": [error_json(error) for error in result.errors],
        "reasons": _diagnostics(result.reasons),
        "covered": result.covered,
        "methods": to_builtins(result.methods),
        "reused": result.is_reused,
        "stats": structs.asdict(result.stats),
    }


def error_json(error: Diagnostic) -> dict[str, object]:
    column = error.place.column if error.place else None
    return {**place_json(error.place), "column": column, "message": error.message}


def violation_json(violation: Violation) -> dict[str, object]:
    return {
        "kind": violation.kind,
        **place_json(violation.place),
        "message": violation.message,
        "clause": violation.clause,
        "values": [{"expression": text, "value": value} for text, value in violation.values],
        "notes": _diagnostics(violation.notes),
        "opening": violation.opening or None,
        "trace": [_step(step) for step in violation.trace],
        "loop": violation.loop,
        "transitions": violation.transitions,
        "target": violation.target,
        "scope": violation.scope,
        "fingerprint": violation.fingerprint,
        "false_part": violation.false_part,
        "witness": [{"variable": name, "value": value} for name, value in violation.witness],
        "scenario": [{"thread": name, "calls": calls} for name, calls in violation.scenario],
        "input": [*input_lines(violation.example)] if violation.example else None,
        "preemptions": violation.preemptions,
        "smallest": violation.is_smallest,
        "fails_serially": violation.fails_serially,
        "repairs": [
            {"kind": e.kind, "text": e.text, "confirmed": e.is_confirmed, "diff": e.diff}
            for e in violation.repairs
        ],
        "harm": violation_json(replace(violation.harm, recording=None)) if violation.harm else None,
        "replay": _recording(violation.recording) if violation.recording else None,
    }


def _step(step: Step) -> dict[str, object]:
    return {"thread": step.thread, **place_json(step.place), "events": step.events}


def _diagnostics(diagnostics: tuple[Diagnostic, ...]) -> list[dict[str, object]]:
    return [{**place_json(each.place), "message": each.message} for each in diagnostics]


def place_json(place: Place | None) -> dict[str, object]:
    return {"file": place.file if place else None, "line": place.line if place else None}
