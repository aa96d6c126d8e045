"""Coverage as text, and as an LCOV tracefile."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from jmlcheck.report.lines import printable
from jmlcheck.result import Coverage, Result, Vacuity, VacuityKind, Verdict

_WORDS = {
    VacuityKind.PRECONDITION: "the precondition was never met",
    VacuityKind.CASE: "the case was never entered",
    VacuityKind.ANTECEDENT: "the antecedent was never true",
    VacuityKind.QUANTIFIER: "the quantifier's range was always empty",
    VacuityKind.LOCATION: "the location was never written",
}


def coverage_sections(result: Result) -> Iterator[tuple[str, list[str]]]:
    """The title and the entries of each section that a report has about coverage."""
    if coverage := result.coverage:
        so_far = "" if result.verdict is Verdict.VERIFIED else ", as far as the search came"
        yield f"Lines reached{so_far}", [*_line_entries(coverage)]
        yield f"Vacuous{so_far}", [*map(_vacuity_text, coverage.vacuities)] or ["nothing"]


def _line_entries(coverage: Coverage) -> Iterator[str]:
    for each in coverage.files:
        count = f"{len(each.reached):,} of {len(each.reached) + len(each.missed):,} lines"
        missed = f"; not {_ranges(each.missed, each.reached)}" if each.missed else ""
        yield f"{each.file}: {count}{missed}"


def _vacuity_text(vacuity: Vacuity) -> str:
    return f"{vacuity.place}: {_WORDS[vacuity.kind]}: {vacuity.text}"


def render_lcov(result: Result) -> str:
    """A line counts once, however many states ran it."""
    records = []
    for each in result.coverage.files if result.coverage else ():
        hits = dict.fromkeys(each.missed, 0) | dict.fromkeys(each.reached, 1)
        records += [f"SF:{printable(each.file)}", *(f"DA:{n},{hits[n]}" for n in sorted(hits))]
        records += [f"LF:{len(hits)}", f"LH:{len(each.reached)}", "end_of_record"]
    return "".join(f"{line}\n" for line in records)


def _ranges(missed: Sequence[int], reached: Sequence[int]) -> str:
    """A range may span lines that have no code."""
    runs = groupby(sorted({*missed, *reached}), key=set(missed).__contains__)
    spans = ([*lines] for is_missed, lines in runs if is_missed)
    return ", ".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)
