"""A result as text: what failed and how, then the verdict and what it rests on."""

from collections.abc import Iterable, Iterator, Sequence

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.report.caret import caret_lines
from jmlcheck.report.coverage import coverage_sections
from jmlcheck.report.lines import INDENT, Line, Tone, counted, headline, indented, wrapped
from jmlcheck.report.methods import coverage_notes, method_sections
from jmlcheck.report.problems import Problem, errors_of, reasons_of, stale_text
from jmlcheck.report.table import table_lines, tally
from jmlcheck.report.violation import violations_lines
from jmlcheck.result import LintResult, Result, Stats, Target, TargetKind, Verdict, Violation

_MOST_ENTRIES = 20
_MOST_LINES = 5
_MOST_UNEXERCISED = 2


def render_text(result: Result) -> str:
    return joined(text_lines(result))


def joined(lines: Iterable[Line]) -> str:
    return "".join(f"{line.text}\n" for line in lines)


def text_lines(result: Result) -> Iterator[Line]:
    has_table = len(result.targets) > 1
    for error in errors_of(result):
        yield from error_lines(error.diagnostic)
        if has_table and error.targets:
            yield from wrapped("note: ", f"in {error.where}", INDENT)
    ending = [*table_lines(result.targets), Line()] if has_table else []
    if result.verdict is not Verdict.ERROR or has_table or result.known:
        ending += _summary(result)
    yield from violations_lines(result.violations, len(ending), names_target=has_table)
    yield from ending


def lint_lines(result: LintResult) -> Iterator[Line]:
    for error in result.errors:
        yield from error_lines(error)
    if not result.errors:
        counts = f"{counted(result.files, 'file')}, {counted(result.clauses, 'clause')}"
        yield Line(f"no errors in {counts}; nothing was run")
        yield from section("Listed, not checked", [placed(each) for each in result.listed])


def figures(stats: Stats, *, is_symbolic: bool = False) -> str:
    if is_symbolic or stats.paths:
        return f"{counted(stats.paths, 'path')}, {stats.seconds:.2f} s"
    counts = f"{counted(stats.states, 'state')}, {counted(stats.transitions, 'transition')}"
    return f"{counts}, {stats.seconds:.2f} s"


def error_lines(error: Diagnostic) -> Iterator[Line]:
    place = error.place
    if place is None or place.column is None or place.text is None:
        yield from headline(place, error.message)
        return
    yield from headline(f"{place}:{place.column}", error.message)
    yield from caret_lines(place.text, place.column, INDENT)


def verdict_line(result: Result) -> Line:
    failed = "nothing new failed" if result.known else "nothing failed"
    match result.verdict:
        case Verdict.VERIFIED if result.is_symbolic:
            return Line("verified: no input within the bounds fails, in one thread", Tone.GOOD)
        case Verdict.VERIFIED:
            harness = "the harnesses" if len(result.targets) > 1 else "the harness"
            most = result.preemptions
            bound = "" if most is None else f" with up to {counted(most, 'pre-emption')}"
            return Line(f"verified: nothing fails on any schedule of {harness}{bound}", Tone.GOOD)
        case Verdict.BASELINED:
            known = counted(len(result.known), "known violation")
            return Line(f"baselined: {known}, and no new one", Tone.DOUBTFUL)
        case Verdict.INCONCLUSIVE:
            return Line(f"inconclusive: {failed}, but not everything was covered", Tone.DOUBTFUL)
        case Verdict.ERROR:
            return Line(f"error: {failed}, but not everything could be checked", Tone.BAD)
    kinds = ", ".join(dict.fromkeys(violation.kind for violation in result.violations))
    noun = "new violation" if result.baseline else "violation"
    return Line(f"violated: {counted(len(result.violations), noun)} ({kinds})", Tone.BAD)


def _summary(result: Result) -> Iterator[Line]:
    has_table = len(result.targets) > 1
    most = _MOST_ENTRIES if has_table else None
    yield verdict_line(result)
    for note in result.notes:
        yield from wrapped("  note: ", placed(note), INDENT)
    for text in coverage_notes(result):
        yield from wrapped("  note: ", text, INDENT)
    if has_table:
        yield from wrapped("  ", tally(result.targets), INDENT)
    yield Line(f"  {figures(result.stats, is_symbolic=result.is_symbolic)}")
    if not has_table and any(target.is_reused for target in result.targets):
        yield Line("  reused: nothing has changed since an earlier run; --no-reuse searches again")
    if result.stats.dropped_paths:
        yield Line(f"  {counted(result.stats.dropped_paths, 'path')} dropped by an assumption")
    yield from section(
        "Not covered", [reason_text(each, has_table) for each in reasons_of(result)], most
    )
    for title, entries in method_sections(result):
        yield from section(title, entries)
    yield from _baseline(result)
    if not has_table:
        harnesses = [_harness(each.target) for each in result.targets]
        yield from section("Harness", harnesses or [f"{name}.main" for name in result.harnesses])
    # A search that stops at a violation leaves much undone, so these lists say little then.
    most_listed = _MOST_UNEXERCISED if result.violations else most
    yield from section("Bounds", result.bounds, most)
    assumptions = [placed(each) for each in result.assumptions if each not in result.reasons]
    yield from section("Assumptions", assumptions, most)
    yield from section("Excused", [placed(each) for each in result.excused], most_listed)
    yield from _allowed_races(result.allowed_races)
    unexercised = [placed(each) for each in result.unexercised]
    yield from section("Never exercised", unexercised, most_listed)
    for title, entries in coverage_sections(result):
        yield from section(title, entries)


def reason_text(reason: Problem, names_targets: bool) -> str:
    text = placed(reason.diagnostic)
    return f"{text} (in {reason.where})" if names_targets and reason.targets else text


def _harness(target: Target) -> str:
    return {
        TargetKind.MAIN: f"{target.name}.main",
        TargetKind.CLASS: f"generated for {target.name}",
        TargetKind.TEST: f"the test {target.name}",
        TargetKind.MODEL: f"the system {target.name}",
        TargetKind.METHOD: f"none: one call of {target.name}",
    }[target.kind]


def _baseline(result: Result) -> Iterator[Line]:
    if (use := result.baseline) is None:
        return
    yield from section("Known violations", [_known(each) for each in result.known])
    yield from section("Stale in the baseline", [stale_text(entry) for entry in use.stale])
    remarks = [f"{use.file} was written" if use.is_written else use.file]
    if use.stale:
        were = "were removed" if use.is_written else "no longer occur; --write-baseline drops them"
        remarks.append(f"the stale findings {were}")
    if use.unchecked:
        findings = counted(len(use.unchecked), "other finding")
        remarks.append(f"it has {findings}, in targets that were not searched to the end")
    if any(each.kind != "race" for each in result.known):
        remarks.append("a path ends at a known violation, so what would follow it is not checked")
    yield from section("Baseline", remarks)


def _known(violation: Violation) -> str:
    others = ", ".join(map(str, sorted(violation.sites - {violation.place})))
    text = placed(Diagnostic(violation.message, violation.place))
    if violation.caller:
        return f"{text} (called at {violation.caller})"
    return f"{text} (with {others})" if others else text


def section(title: str, entries: Sequence[str], most: int | None = None) -> Iterator[Line]:
    if entries:
        yield Line(f"{title}:", Tone.HEADING)
    for entry in entries[:most]:
        lines = list(wrapped("  ", entry, INDENT))
        if most is not None and len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 :] = [Line("    ... --format json has the rest")]
        yield from lines
    if most is not None and len(entries) > most:
        yield Line(f"  ... and {len(entries) - most:,} more; --format json has them all")


def placed(diagnostic: Diagnostic) -> str:
    # A clause may span lines in its source, but an entry of a list is one paragraph.
    message = " ".join(line.strip() for line in diagnostic.message.splitlines())
    return f"{diagnostic.place}: {message}" if diagnostic.place else message


def _allowed_races(races: Sequence[Violation]) -> Iterator[Line]:
    if races:
        yield Line("Allowed races:", Tone.HEADING)
    for race in races:
        yield from wrapped("  ", placed(Diagnostic(race.message, race.place)), 2 * INDENT)
        yield from indented(map(placed, race.notes))
