"""A result as a SARIF 2.1.0 log."""

import json
import os
from collections.abc import Sequence
from urllib.parse import quote

from jmlcheck.base.diagnostics import Place
from jmlcheck.base.version import VERSION
from jmlcheck.report.examples import input_lines
from jmlcheck.report.lines import inert_json, printable
from jmlcheck.report.paths import from_root, repository_root
from jmlcheck.report.problems import Problem, errors_of, place_of, reasons_of, stale_text
from jmlcheck.report.violation import harm_text, reasons, repair_text
from jmlcheck.result import LintResult, Result, Step, TargetKind, TargetResult, Violation

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_ROOT = "%SRCROOT%"
# Code hosts refuse very long flows. The end, where things go wrong, matters most.
_STEPS_AT_START = 300
_STEPS_AT_END = 700

_RULES = {
    "precondition": "A method is called when none of its preconditions holds",
    "postcondition": "A method returns with a postcondition false",
    "signals": "A method throws an exception that its contract does not allow",
    "invariant": "A class invariant is false when it is due",
    "constraint": "A call breaks a history constraint",
    "initially": "A constructor returns with an initially clause false",
    "assignable": "A method uses a location outside its frame",
    "non-null": "A null appears where the declaration forbids it",
    "assertion": "An assertion fails",
    "loop-invariant": "A loop invariant is false",
    "loop-variant": "A loop variant is negative or does not decrease",
    "undefined": "Evaluating a clause throws an exception",
    "exception": "An uncaught exception ends a thread",
    "deadlock": "Threads can never go on",
    "race": "Two threads make conflicting accesses with nothing to order them",
    "linearizability": "Concurrent calls give results that no serial order gives",
    "lock-discipline": "A guarded field is used without its lock",
    "temporal": "A temporal property does not hold",
    "error": "The code could not be checked",
    "inconclusive": "The search did not cover everything",
    "not-checked": "JML that is accepted, but never evaluated",
}

_Object = dict[str, object]


def render_sarif(result: Result) -> str:
    log = _Log(has_baseline=result.baseline is not None)
    for violation in result.violations:
        log.add_violation(violation, place_of(violation, result))
    for violation in result.known:
        log.add_violation(
            violation, place_of(violation, result), "it is in the baseline", "unchanged"
        )
    for race in result.allowed_races:
        log.add_violation(race, place_of(race, result), "races are allowed")
    for error in errors_of(result):
        log.add_problem("error", "error", error)
    for reason in reasons_of(result):
        log.add_problem("inconclusive", "warning", reason)
    for entry in result.baseline.stale if result.baseline else ():
        # As an `absent` result it would be an open alert for readers that ignore baselineState.
        log.notify("note", f"stale in the baseline: {stale_text(entry)}")
    properties: _Object = {
        "verdict": result.verdict.value,
        "notes": [printable(each.message) for each in result.notes],
        "bounds": [printable(bound) for bound in result.bounds],
        "assumptions": [printable(each.message) for each in result.assumptions],
        "excused": [printable(each.message) for each in result.excused],
        "unexercised": [printable(f"{each.place}: {each.message}") for each in result.unexercised],
        "targets": [*map(_target, result.targets)],
    }
    return log.rendered(result.verdict.exit_code, properties)


def _target(result: TargetResult) -> _Object:
    name, verdict = printable(result.target.name), result.verdict.value
    paths = {"paths": result.stats.paths} if result.target.kind is TargetKind.METHOD else {}
    return {"name": name, "verdict": verdict, "reused": result.is_reused, **paths}


def render_lint_sarif(result: LintResult) -> str:
    log = _Log(has_baseline=False)
    for error in result.errors:
        log.add_problem("error", "error", Problem(error, []))
    for listed in result.listed:
        log.add_problem("not-checked", "note", Problem(listed, []))
    return log.rendered(result.exit_code, {"verdict": "error" if result.errors else "accepted"})


class _Log:
    def __init__(self, *, has_baseline: bool) -> None:
        self._has_baseline = has_baseline
        self._root = repository_root()
        self._rules: dict[str, int] = {}
        self._results: list[_Object] = []
        self._notifications: list[_Object] = []

    def add_violation(
        self, violation: Violation, place: Place | None, excuse: str = "", state: str = "new"
    ) -> None:
        lines = [violation.message, *filter(None, [violation.clause])]
        lines += [f"the false part is {violation.false_part}"] if violation.false_part else []
        lines += (f"{text} is {value}" for text, value in violation.values)
        lines += (note.message for note in violation.notes if not note.place)
        lines += (
            *filter(None, [violation.opening]),
            *reasons(violation),
            *map(repair_text, violation.repairs),
        )
        lines += (f"{thread}: {'; '.join(calls)}" for thread, calls in violation.scenario)
        lines += [harm_text(violation.harm)] if violation.harm else []
        if violation.example:
            lines += ("input:", *(f"  {each}" for each in input_lines(violation.example)))
        level = "note" if excuse else "error"
        entry = self._add(violation.kind, level, "\n".join(lines), place, state)
        entry["relatedLocations"] = [
            {"id": number, **self._location(note.place, note.message)}
            for number, note in enumerate((note for note in violation.notes if note.place), 1)
        ]
        entry["properties"] = {"target": printable(violation.target)}
        if violation.fingerprint:
            entry["partialFingerprints"] = {"jmlcheck/v1": violation.fingerprint}
        if violation.trace:
            title = "The path" if violation.example else "The schedule"
            harms = [self._flow(violation.harm.trace, "The harm")] if violation.harm else []
            entry["codeFlows"] = [self._flow(violation.trace, title), *harms]
        if excuse:
            entry["suppressions"] = [{"kind": "external", "justification": excuse}]

    def add_problem(self, rule: str, level: str, problem: Problem) -> None:
        # Also a result, because most viewers show no notifications and the log would look clean.
        self._add(rule, level, problem.text, problem.place, "new")
        self.notify(level, problem.text, problem.place)

    def notify(self, level: str, text: str, place: Place | None = None) -> None:
        self._notifications.append({"level": level, **self._placed(text, place)})

    def rendered(self, exit_code: int, properties: _Object) -> str:
        rules = [
            {"id": rule, "shortDescription": _message(_RULES.get(rule, rule))}
            for rule in self._rules
        ]
        invocation = {
            "executionSuccessful": all(each["level"] != "error" for each in self._notifications),
            "exitCode": exit_code,
            "toolExecutionNotifications": self._notifications,
        }
        run = {
            "tool": {"driver": {"name": "jmlcheck", "version": VERSION, "rules": rules}},
            "invocations": [invocation],
            "originalUriBaseIds": {_ROOT: {"uri": self._root.as_uri().removesuffix("/") + "/"}},
            "columnKind": "unicodeCodePoints",
            "results": [{"suppressions": [], **each} for each in self._results],
            "properties": properties,
        }
        log = {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}
        return inert_json(json.dumps(log, indent=1)) + "\n"

    def _add(self, rule: str, level: str, text: str, place: Place | None, state: str) -> _Object:
        rule = printable(rule)
        index = self._rules.setdefault(rule, len(self._rules))
        entry = {"ruleId": rule, "ruleIndex": index, "level": level, **self._placed(text, place)}
        if self._has_baseline:
            entry["baselineState"] = state
        self._results.append(entry)
        return entry

    def _flow(self, trace: Sequence[Step], title: str) -> _Object:
        steps = list(enumerate(trace, 1))
        if len(steps) > _STEPS_AT_START + _STEPS_AT_END:
            del steps[_STEPS_AT_START:-_STEPS_AT_END]
            title += f", without {len(trace) - len(steps):,} steps in its middle"
        threads: dict[str, list[_Object]] = {}
        for order, step in steps:
            location = self._location(step.place, "; ".join(step.events) or "run")
            flow = threads.setdefault(printable(step.thread), [])
            flow.append({"executionOrder": order, "location": location})
        flows = [
            {"id": thread, "message": _message(f"thread {thread}"), "locations": locations}
            for thread, locations in threads.items()
        ]
        return {"message": _message(title), "threadFlows": flows}

    def _placed(self, text: str, place: Place | None) -> _Object:
        return {"message": _message(text), "locations": [self._location(place)] if place else []}

    def _location(self, place: Place | None, text: str = "") -> _Object:
        location: _Object = {"message": _message(text)} if text else {}
        if place:
            physical: _Object = {"artifactLocation": self._artifact(place.file)}
            if place.line > 0:
                column = {"startColumn": place.column} if place.column else {}
                physical["region"] = {"startLine": place.line, **column}
            location["physicalLocation"] = physical
        return location

    def _artifact(self, file: str) -> _Object:
        path = from_root(file, self._root)
        if path is None:
            return {"uri": quote(printable(file))}
        if path.is_absolute():
            return {"uri": (self._root / path).as_uri()}
        return {"uri": quote(os.fsencode(path.as_posix())), "uriBaseId": _ROOT}


def _message(text: str) -> _Object:
    plain = "\n".join(printable(line.expandtabs(4)) for line in text.split("\n"))
    # In SARIF, `{0}` is a placeholder and `[a](b)` is a link.
    return {"text": plain.replace("{", "{{").replace("}", "}}").replace("](", "] (")}
