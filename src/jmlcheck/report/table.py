"""The summary table of a run with several targets."""

from collections import Counter
from collections.abc import Iterator, Sequence

from jmlcheck.report.lines import WIDTH, Line, Tone, counted, inert, wrapped
from jmlcheck.result import TargetKind, TargetResult, Verdict

# In the order of the rows. The worst come last, where the reader of a log starts.
_TONES = {
    Verdict.VERIFIED: Tone.PLAIN,
    Verdict.BASELINED: Tone.DOUBTFUL,
    Verdict.INCONCLUSIVE: Tone.DOUBTFUL,
    Verdict.ERROR: Tone.BAD,
    Verdict.VIOLATED: Tone.BAD,
}
_HEADINGS = ("Target", "Verdict", "Covered", "States", "Time")
_GAP = "  "


def table_lines(targets: Sequence[TargetResult]) -> Iterator[Line]:
    ordered = sorted(targets, key=lambda each: list(_TONES).index(each.verdict))
    rows = [_cells(each) for each in ordered]
    footnotes: dict[str, str] = {}
    if _width(rows) > WIDTH:
        # Many targets get equally far, so long descriptions are said once.
        for row in rows:
            if len(row[2]) > len(_HEADINGS[2]):
                row[2] = footnotes.setdefault(row[2], f"[{len(footnotes) + 1}]")
    widths = _widths(rows)
    widths[0] -= max(_width(rows) - WIDTH, 0)
    is_symbolic = targets[0].target.kind is TargetKind.METHOD
    headings = [each.replace("States", "Paths") if is_symbolic else each for each in _HEADINGS]
    yield from _row(headings, widths, Tone.HEADING)
    for each, row in zip(ordered, rows, strict=True):
        yield from _row(row, widths, _TONES[each.verdict])
    for text, mark in footnotes.items():
        yield from wrapped(f"{mark} ", text, len(mark) + 1)


def tally(targets: Sequence[TargetResult]) -> str:
    counts = Counter(each.verdict for each in targets)
    parts = [f"{counts[each]:,} {each}" for each in reversed(_TONES) if counts[each]]
    reused = sum(each.is_reused for each in targets)
    return f"{counted(len(targets), 'target')}: {', '.join(parts)}" + (
        f"; {reused:,} reused from an earlier run" if reused else ""
    )


def _cells(result: TargetResult) -> list[str]:
    stats = result.stats
    return [
        inert(result.target.name),
        result.verdict.value,
        _covered(result),
        f"{stats.paths if result.target.kind is TargetKind.METHOD else stats.states:,}",
        "reused" if result.is_reused else f"{stats.seconds:.1f} s",
    ]


def _covered(result: TargetResult) -> str:
    if not result.covered:
        return "-"
    # A main or a test is a single scenario.
    return inert(result.covered[-1]) if result.target.kind is TargetKind.CLASS else "all"


def _widths(rows: Sequence[Sequence[str]]) -> list[int]:
    return [max(map(len, column)) for column in zip(_HEADINGS, *rows, strict=True)]


def _width(rows: Sequence[Sequence[str]]) -> int:
    return sum(_widths(rows)) + len(_GAP) * (len(_HEADINGS) - 1)


def _row(cells: Sequence[str], widths: Sequence[int], tone: Tone) -> Iterator[Line]:
    name, *rest = cells
    if len(name) > widths[0]:
        # A name is never cut, since people search logs for it.
        yield Line(name, tone)
        name = ""
    aligned = zip((name, *rest), "<<<>>", widths, strict=True)
    yield Line(_GAP.join(f"{cell:{side}{width}}" for cell, side, width in aligned), tone)
