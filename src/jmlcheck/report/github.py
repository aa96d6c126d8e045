"""A result as GitHub Actions' workflow commands, and then as text for the log."""

from collections.abc import Iterable

from jmlcheck.base.diagnostics import Place
from jmlcheck.report.lines import inert
from jmlcheck.report.paths import from_root, repository_root
from jmlcheck.report.problems import errors_of, place_of, reasons_of, stale_text
from jmlcheck.report.text import joined, lint_lines, render_text
from jmlcheck.report.violation import violation_lines
from jmlcheck.result import LintResult, Result


def render_github(result: Result) -> str:
    commands = []
    for violation in result.violations:
        _, *details = (line.text for line in violation_lines(violation, names_target=True))
        text = "\n".join([violation.message.partition("\n")[0], *details])
        commands.append(_command("error", violation.kind, place_of(violation, result), text))
    commands += (_command("error", "error", each.place, each.text) for each in errors_of(result))
    commands += (_command("warning", "inconclusive", e.place, e.text) for e in reasons_of(result))
    for known in result.known:
        title = f"known {known.kind}"
        commands.append(_command("notice", title, place_of(known, result), known.message))
    stale = map(stale_text, result.baseline.stale if result.baseline else ())
    commands += (_command("notice", "stale in the baseline", None, text) for text in stale)
    return _with_log(commands, render_text(result))


def render_lint_github(result: LintResult) -> str:
    commands = [_command("error", "error", each.place, each.message) for each in result.errors]
    commands += (_command("notice", "not checked", e.place, e.message) for e in result.listed)
    return _with_log(commands, joined(lint_lines(result)))


def _with_log(commands: Iterable[str], log: str) -> str:
    return "".join(f"{command}\n" for command in commands) + log


def _command(level: str, title: str, place: Place | None, text: str) -> str:
    properties: dict[str, object] = {}
    if place:
        path = from_root(place.file, repository_root())
        properties = {"file": path.as_posix() if path else place.file, "line": place.line}
        if place.column:
            properties["col"] = place.column
    properties["title"] = f"jmlcheck: {title}"
    listed = ",".join(f"{key}={_property(str(value))}" for key, value in properties.items())
    return f"::{level} {listed}::" + "%0A".join(map(_data, text.split("\n")))


def _data(text: str) -> str:
    return inert(text).replace("%", "%25")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
