"""The text report of `jmlcheck tests`: the files written, and the paths left untested."""

from collections.abc import Iterable, Iterator

from jmlcheck.report.lines import Line, counted
from jmlcheck.report.text import section, text_lines
from jmlcheck.result.generated_tests import GeneratedTests, Shortfall


def summary_lines(generated: GeneratedTests) -> Iterator[Line]:
    yield from text_lines(generated.check)
    if not generated.check.targets:
        return
    yield Line()
    for each in generated.files:
        failing = f", of which {each.failing:,} must fail for a violation" if each.failing else ""
        yield Line(f"wrote {each.path}: {counted(each.tests, 'test')}{failing}")
    if not generated.files:
        yield Line("wrote no tests")
    yield from section("Paths with no test", _texts(generated.omitted), None)
    yield from section("Weaker tests", _texts(generated.weakened), None)
    yield from section("Left from other runs", generated.stale, None)


def _texts(shortfalls: Iterable[Shortfall]) -> list[str]:
    return [f"{e.method}, {counted(e.paths, 'path')}: {e.reason}" for e in shortfalls]
