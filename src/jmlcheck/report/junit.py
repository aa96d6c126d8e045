"""A result as JUnit XML, with a test case for each target."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.report.examples import input_lines
from jmlcheck.report.lines import Line, counted, inert
from jmlcheck.report.problems import errors_of, reasons_of
from jmlcheck.report.text import joined, lint_lines, render_text
from jmlcheck.report.violation import violation_lines
from jmlcheck.result import LintResult, Result, TargetKind, TargetResult, Verdict


def render_junit(result: Result) -> str:
    suite = Element("testsuite")
    for target in result.targets:
        _add_target(suite, target)
    errors = [each.diagnostic for each in errors_of(result) if not each.targets]
    reasons = [each.diagnostic for each in reasons_of(result) if not each.targets]
    if errors or reasons or not result.targets:
        # What went wrong outside any target must not leave every case green.
        case = SubElement(suite, "testcase", classname="jmlcheck", name="check")
        _add_problems(case, errors, reasons)
    SubElement(suite, "system-out").text = render_text(result)
    return _document(suite, result.stats.seconds)


def render_lint_junit(result: LintResult) -> str:
    suite = Element("testsuite")
    case = SubElement(suite, "testcase", classname="jmlcheck", name="lint")
    _add_problems(case, list(result.errors), [])
    SubElement(suite, "system-out").text = joined(lint_lines(result))
    return _document(suite, 0)


def _add_target(suite: Element, result: TargetResult) -> None:
    owner, name = result.target.name, result.target.kind.value
    is_method = result.target.kind is TargetKind.METHOD
    if is_method or result.target.kind is TargetKind.TEST:
        # The arguments of a parameterised test may have dots of their own.
        owner = owner.partition("(")[0].partition("[")[0].rpartition(".")[0]
        name = result.target.name.removeprefix(f"{owner}.")
    elif result.target.kind is TargetKind.CLASS:
        name = "generated harness"
    seconds = f"{result.stats.seconds:.3f}"
    case = SubElement(suite, "testcase", classname=inert(owner), name=inert(name), time=seconds)
    if result.violations:
        first = result.violations[0]
        given = f"; input: {'; '.join(input_lines(first.example))}" if first.example else ""
        message = inert(first.message + given)
        failure = SubElement(case, "failure", type=inert(first.kind), message=message)
        failure.text = "\n".join(joined(violation_lines(each)) for each in result.violations)
    elif result.verdict is Verdict.BASELINED:
        SubElement(case, "skipped", message="it has known violations, which are in the baseline")
    elif result.errors or result.reasons:
        _add_problems(case, list(result.errors), list(result.reasons))
    elif result.verdict is not Verdict.VERIFIED:
        SubElement(case, "error", type=result.verdict.value, message=result.verdict.value)
    stats = result.stats
    size = counted(stats.paths, "path") if is_method else f"{stats.states:,} states"
    said = [f"{result.verdict}, {size}"]
    said += ["reused from an earlier run"] if result.is_reused else []
    said += (f"covered: {scenarios}" for scenarios in result.covered)
    said += (f"known: {_placed(Diagnostic(each.message, each.place))}" for each in result.known)
    if result.violations:
        said += map(_placed, (*result.errors, *result.reasons))
    SubElement(case, "system-out").text = _text(said)


def _add_problems(case: Element, errors: list[Diagnostic], reasons: list[Diagnostic]) -> None:
    # An inconclusive target is an error too: CI servers count a skipped case as a pass.
    if errors or reasons:
        kind, message = (
            ("error", errors[0].message) if errors else ("inconclusive", reasons[0].message)
        )
        element = SubElement(case, "error", type=kind, message=inert(f"{kind}: {message}"))
        element.text = _text(map(_placed, errors + reasons))


def _placed(diagnostic: Diagnostic) -> str:
    return f"{diagnostic.place}: {diagnostic.message}" if diagnostic.place else diagnostic.message


def _text(paragraphs: Iterable[str]) -> str:
    return joined(Line(line) for each in paragraphs for line in each.split("\n"))


def _document(suite: Element, seconds: float) -> str:
    totals = {
        "name": "jmlcheck",
        "tests": str(len(suite.findall("testcase"))),
        "failures": str(len(suite.findall("testcase/failure"))),
        "errors": str(len(suite.findall("testcase/error"))),
        "time": f"{seconds:.3f}",
    }
    suite.attrib = {**totals, "skipped": str(len(suite.findall("testcase/skipped")))}
    root = Element("testsuites", totals)
    root.append(suite)
    indent(root)
    # Character references keep it right whatever the encoding of the stream that it goes to.
    body = tostring(root, encoding="us-ascii").decode()
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'
