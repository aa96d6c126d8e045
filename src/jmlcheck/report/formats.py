"""Renders a result in the format that has a given name."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from jmlcheck.report.lines import Line
from jmlcheck.report.strength import strength_lines
from jmlcheck.report.text import joined, lint_lines, text_lines
from jmlcheck.result import LintResult, Result
from jmlcheck.result.strength import StrengthResult

Answer = Result | LintResult | StrengthResult

# By name, since a run needs at most one of them.
_RENDERERS: Mapping[type, Mapping[str, str]] = {
    Result: {
        "json": "json:render_json",
        "sarif": "sarif:render_sarif",
        "junit": "junit:render_junit",
        "github": "github:render_github",
        "html": "html:render_html",
        "lcov": "coverage:render_lcov",
    },
    LintResult: {
        "json": "json:render_lint_json",
        "sarif": "sarif:render_lint_sarif",
        "junit": "junit:render_lint_junit",
        "github": "github:render_lint_github",
    },
    StrengthResult: {"json": "strength:render_strength_json"},
}


def formats_of(kind: type) -> tuple[str, ...]:
    return ("text", *_RENDERERS[kind])


def lines_of(answer: Answer) -> Iterator[Line]:
    if isinstance(answer, Result):
        return text_lines(answer)
    return lint_lines(answer) if isinstance(answer, LintResult) else strength_lines(answer)


def render(answer: Answer, format_name: str) -> str:
    if format_name == "text":
        return joined(lines_of(answer))
    module, function = _RENDERERS[type(answer)][format_name].split(":")
    return str(getattr(import_module(f"{__package__}.{module}"), function)(answer))
