"""What `strength` found, as text and as JSON."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.report.json import SCHEMA, error_json, place_json, violation_json
from jmlcheck.report.lines import INDENT, Line, Tone, counted, inert_json, wrapped
from jmlcheck.report.text import error_lines, placed, section
from jmlcheck.report.violation import violations_lines
from jmlcheck.result.strength import Fate, Mutant, StrengthResult, Suggestion

_COUNTED_AS = {
    Fate.KILLED: "killed by a contract",
    Fate.SURVIVED: "survived",
    Fate.CAUGHT: "caught only by a race, deadlock or exception",
    Fate.SAME: "behave the same under the harness",
    Fate.UNREACHED: "never reached",
    Fate.UNDECIDED: "undecided",
}
_VERDICTS = {
    "strong": ("no mutant survives", Tone.GOOD),
    "weak": ("wrong code meets the contracts", Tone.BAD),
    "inconclusive": ("no mutant survives, but not everything was decided", Tone.DOUBTFUL),
}


def strength_lines(result: StrengthResult) -> Iterator[Line]:
    for error in result.errors:
        yield from error_lines(error)
    yield from violations_lines(result.violations, 1)
    if result.violations:
        yield Line("error: the original fails, so its mutants would show nothing", Tone.BAD)
    for method, mutants in groupby(result.mutants, key=lambda each: each.method):
        suggestions = [each for each in result.suggestions if each.method == method]
        yield from _method(method, [*mutants], suggestions)
    findings = [placed(Diagnostic(each.message, each.place)) for each in result.clause_findings]
    yield from section("Contradictory or redundant", findings)
    if result.verdict == "error":
        return
    words, tone = _VERDICTS[result.verdict]
    yield Line(f"{result.verdict}: {words}", tone)
    yield Line(f"  {counted(len(result.mutants), 'mutant')}, {result.seconds:.2f} s")
    counts = Counter(each.fate for each in result.mutants)
    yield from (Line(f"  {counts[fate]:5,} {_COUNTED_AS[fate]}") for fate in Fate if counts[fate])
    undecided = (
        Diagnostic(f"{each.change}: {each.detail}", each.place)
        for each in result.with_fate(Fate.UNDECIDED)
    )
    yield from section("Not decided", [*map(placed, (*result.reasons, *undecided))])
    unreached = dict.fromkeys(str(each.place) for each in result.with_fate(Fate.UNREACHED))
    yield from section("Never reached", [*unreached])
    yield from section("Not changed", [*map(placed, result.unchanged)])
    yield from section("Bounds", result.bounds)


def _method(
    method: str, mutants: Sequence[Mutant], suggestions: Sequence[Suggestion]
) -> Iterator[Line]:
    survivors = [each for each in mutants if each.fate is Fate.SURVIVED]
    if not survivors:
        return
    title = f"{method}: the contract misses {len(survivors)} of {counted(len(mutants), 'change')}"
    yield Line(title, Tone.HEADING)
    for mutant in survivors:
        yield Line(f"{mutant.place}: warning: {mutant.change}", Tone.DOUBTFUL)
        changed = (line for line in mutant.diff.split("\n")[3:] if line[:1] in "+-")
        texts = ((line[0], line[1:].strip().expandtabs(1)) for line in changed)
        yield from (Line(f"    {sign} {text}") for sign, text in texts if text)
        yield from wrapped(" " * INDENT, mutant.detail, INDENT + 2)
    if suggestions:
        place = suggestions[0].place
        yield Line(f"{place}: note: add before this line; it holds within the bounds below")
        for each in suggestions:
            # Never wrapped, so that it can be pasted.
            yield Line(f"    //@ {each.clause}  // kills {each.kills}", Tone.GOOD)
    yield Line()


def render_strength_json(result: StrengthResult) -> str:
    document = {
        "schema": SCHEMA,
        "verdict": result.verdict,
        "survivors": [_mutant(each) for each in result.survivors],
        "mutants": [_mutant(each) for each in result.mutants],
        "counts": {fate.value: len(result.with_fate(fate)) for fate in Fate},
        "suggestions": [
            {"method": e.method, **place_json(e.place), "clause": e.clause, "kills": e.kills}
            for e in result.suggestions
        ],
        "clause_findings": [
            {"kind": each.kind, **place_json(each.place), "message": each.message}
            for each in result.clause_findings
        ],
        "violations": [violation_json(each) for each in result.violations],
        "errors": [error_json(each) for each in result.errors],
        "reasons": [{**place_json(e.place), "message": e.message} for e in result.reasons],
        "unchanged": [{**place_json(e.place), "message": e.message} for e in result.unchanged],
        "bounds": result.bounds,
        "seconds": result.seconds,
    }
    return inert_json(json.dumps(document)) + "\n"


def _mutant(mutant: Mutant) -> dict[str, object]:
    return {
        "method": mutant.method,
        **place_json(mutant.place),
        "change": mutant.change,
        "diff": mutant.diff,
        "fate": mutant.fate.value,
        "detail": mutant.detail,
    }
