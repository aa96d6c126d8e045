"""A counterexample's schedule as text, by thread and source line."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple

from jmlcheck.report.lines import Line, Tone, printable, wrapped
from jmlcheck.result import Step

# A long schedule keeps more of its end, where things go wrong, than of its start.
_FOLD_ABOVE = 120
_KEPT_AT_START = 30
_KEPT_AT_END = 70


class _Row(NamedTuple):
    thread: str
    place: str
    event: str


def schedule_lines(trace: Sequence[Step]) -> Iterator[Line]:
    rows = _rows(trace)
    place_width = max(len(row.place) for row in rows)
    yield Line("Schedule:", Tone.HEADING)
    if len(rows) <= _FOLD_ABOVE:
        yield from _by_thread(rows, place_width)
        return
    left_out = len(rows) - _KEPT_AT_START - _KEPT_AT_END
    yield from _by_thread(rows[:_KEPT_AT_START], place_width)
    yield Line(f"  ... {left_out:,} events left out; --format json has them all ...", Tone.DOUBTFUL)
    yield from _by_thread(rows[-_KEPT_AT_END:], place_width)


def _rows(trace: Sequence[Step]) -> list[_Row]:
    names = _short_names({step.place.file for step in trace if step.place})
    return [
        _Row(
            step.thread, f"{names[step.place.file]}:{step.place.line}" if step.place else "", event
        )
        for step in trace
        for event in step.events or ("",)
    ]


def _short_names(files: set[str]) -> dict[str, str]:
    """Each file without its folders, unless another has the same name."""
    names = {file: PurePath(file).name for file in files}
    uses = Counter(names.values())
    return {file: printable(name if uses[name] == 1 else file) for file, name in names.items()}


def _by_thread(rows: Sequence[_Row], place_width: int) -> Iterator[Line]:
    for thread, turn in groupby(rows, key=lambda row: row.thread):
        yield Line(f"  thread {thread}", Tone.HEADING)
        previous_place = None
        for row in turn:
            place = "" if row.place == previous_place else row.place
            lead = f"    {place:<{place_width}}  "
            yield from wrapped(lead, row.event, len(lead) + 2)
            previous_place = row.place
