"""What the classic case studies' contracts cost, beside the same search without them."""

import re
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import Search, run_jmlcheck
from tables import print_row, start_table

CLASSICS = Path(__file__).resolve().parent.parent / "casestudies" / "classics"
CPU_TIMES: dict[str, Callable[[Search], float]] = {
    "search": lambda search: search.cpu_seconds,
    "command": lambda search: search.run.cpu_seconds,
}


@dataclass(frozen=True)
class Study:
    name: str
    program: str
    args: Sequence[str]
    unreduced_args: Sequence[str]


def report_contracts(studies: Sequence[Study], max_seconds: float) -> None:
    _report("with reduction", [(each.program, each.args) for each in studies], max_seconds)
    unreduced = [(each.program, each.unreduced_args) for each in studies]
    _report("without reduction", unreduced, max_seconds, "--no-reduction")


def without_jml(text: str) -> str:
    """An annotation with this key is for other tools only."""
    return re.sub(r"(//|/\*)@", r"\1-JMLCHECK@", text)


def _report(
    title: str, runs: Sequence[tuple[str, Sequence[str]]], max_seconds: float, *options: str
) -> None:
    columns = [column for kind in CPU_TIMES for column in (kind, "with JML", "ratio")]
    start_table(f"States and CPU seconds, {title}", "study", "states", "with JML", *columns)
    pairs = []
    for program, args in runs:
        plain, checked = _compare(CLASSICS / f"{program}.java", args, options, max_seconds)
        pairs.append((plain, checked))
        cells = [f"{_bound(each)}{each.states:,}" for each in (plain, checked)]
        for seconds in CPU_TIMES.values():
            cells += (f"{_bound(each)}{seconds(each):.2f}" for each in (plain, checked))
            cells.append(_mean_ratio([(plain, checked)], seconds))
        print_row(" ".join([program, *args]), *cells)
    means = [cell for each in CPU_TIMES.values() for cell in ("", "", _mean_ratio(pairs, each))]
    print_row("geometric mean", "", "", *means)


def _compare(
    source: Path, args: Sequence[str], options: Sequence[str], max_seconds: float
) -> tuple[Search, Search]:
    def warm_run(path: Path) -> Search:
        # The cache gets the translation of each method that a search reaches.
        run_jmlcheck(path, args, *options, max_states=1000)
        return run_jmlcheck(
            path, args, *options, "--workers=1", max_seconds=max_seconds, time_search=True
        )

    with TemporaryDirectory() as folder:
        plain = Path(folder, source.name)
        plain.write_text(without_jml(source.read_text(encoding="utf-8")), encoding="utf-8")
        return warm_run(plain), warm_run(source)


def _bound(search: Search) -> str:
    return "" if search.complete else "over "


def _mean_ratio(pairs: Sequence[tuple[Search, Search]], seconds: Callable[[Search], float]) -> str:
    if not all(plain.complete for plain, _ in pairs):
        return "unknown"
    mean = statistics.geometric_mean(seconds(checked) / seconds(plain) for plain, checked in pairs)
    return f"{max(_bound(checked) for _, checked in pairs)}{mean:.2f}"
