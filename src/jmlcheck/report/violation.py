"""A violation as text: what failed and why, then the schedule in the room that is left."""

from collections.abc import Iterator, Sequence

from jmlcheck.report.examples import input_lines
from jmlcheck.report.lines import INDENT, Line, Tone, headline, indented, wrapped
from jmlcheck.report.schedule import schedule_lines
from jmlcheck.result import Repair, Violation

WANTED_LINES, MOST_LINES = 40, 80
"""Of a whole report with one violation."""
_LEAST_SCHEDULE_LINES = 8
_MOST_VALUES = 12
_LONGEST_EXPRESSION = 60
_SERIALLY = {
    True: "it also fails when no calls interleave, so no lock will repair it",
    False: "in this harness, it does not fail unless calls interleave",
}
_ADVICE = (
    "to speak of what this call does alone, keep other threads out with a lock that it holds "
    "from entry to exit, or put the clause on the region inside the lock"
)


def violations_lines(
    violations: Sequence[Violation], taken: int, *, names_target: bool = False
) -> Iterator[Line]:
    """Each with a blank line after it. The rest of the report has `taken` lines."""
    # The run in which a clause's failure does harm follows it, with a schedule of its own.
    runs = [
        (run, list(_head(each, names_target) if run is each else _harms_head(run)))
        for each in violations
        for run in filter(None, (each, each.harm))
    ]
    said = set[str]()
    for violation, head in runs:
        if violation.opening and violation.opening not in said:
            said.add(violation.opening)
            text, *code = violation.opening.splitlines()
            head[:0] = [*wrapped("note: ", text, INDENT), *indented(code), Line()]
    taken += sum(len(head) + 2 for _, head in runs)
    for index, (violation, head) in enumerate(runs):
        yield from head
        if len(violation.trace) > (violation.kind != "temporal"):
            # The first violation is the one that is read first, so it gets all but a little room.
            later = len(runs) - index - 1
            wanted, most = (
                max(each - taken - later * _LEAST_SCHEDULE_LINES, _LEAST_SCHEDULE_LINES)
                for each in (WANTED_LINES, MOST_LINES)
            )
            if violation.harm:
                wanted, most = _LEAST_SCHEDULE_LINES, max(most // 2, _LEAST_SCHEDULE_LINES)
            if names_target:
                wanted, most = WANTED_LINES // 2, WANTED_LINES
            schedule = schedule_lines(violation, wanted, most)
            taken += len(schedule)
            yield Line()
            yield from schedule
        yield Line()


def violation_lines(violation: Violation, *, names_target: bool = False) -> list[Line]:
    return list(violations_lines([violation], 0, names_target=names_target))[:-1]


def reasons(violation: Violation) -> Iterator[str]:
    """The notes that have no place of their own."""
    has_threads = len({step.thread for step in violation.trace if step.weight}) > 1
    if violation.fails_serially is not None and (has_threads or violation.scenario):
        is_plain = violation.fails_serially and not violation.preemptions
        yield "no interleaving is needed" if is_plain else _SERIALLY[violation.fails_serially]
    if violation.interference and not violation.repairs and not violation.fails_serially:
        yield _ADVICE


def harm_text(harm: Violation) -> str:
    return f"the overlap does harm, so reading the method as `atomic` fails too: {harm.message}"


def repair_text(repair: Repair) -> str:
    standing = "confirmed" if repair.is_confirmed else "not confirmed"
    return f"repair ({standing}): {repair.text}"


def _head(violation: Violation, names_target: bool) -> Iterator[Line]:
    yield from headline(violation.place, violation.message)
    if violation.clause:
        yield from indented(violation.clause.splitlines())
    witness = ", ".join(f"{name} = {value}" for name, value in violation.witness)
    if violation.false_part:
        yield Line(f"  the false part, for {witness}, is" if witness else "  the false part is")
        yield from indented([violation.false_part])
    if values := _values(violation):
        yield Line("  where")
        yield from indented(values[:_MOST_VALUES])
        if len(values) > _MOST_VALUES:
            yield from indented([f"... and {len(values) - _MOST_VALUES} more in --format json"])
    for note in violation.notes:
        yield from wrapped(
            f"{note.place}: note: " if note.place else "note: ", note.message, INDENT
        )
    for text in (*reasons(violation), *map(repair_text, violation.repairs)):
        yield from wrapped("note: ", text, INDENT)
    if names_target and violation.target:
        yield from wrapped("note: ", f"found in {violation.target}", INDENT)
    if violation.example:
        yield Line("Input:", Tone.HEADING)
        for text in input_lines(violation.example):
            yield from wrapped("  ", text, INDENT)
    yield from _scenario(violation)


def _harms_head(harm: Violation) -> Iterator[Line]:
    is_placed = harm.place and harm.kind != "linearizability"
    yield from wrapped(f"{harm.place}: note: " if is_placed else "note: ", harm_text(harm), INDENT)
    yield from _scenario(harm)


def _scenario(violation: Violation) -> Iterator[Line]:
    if violation.scenario:
        yield Line("Scenario:", Tone.HEADING)
    for thread, calls in violation.scenario:
        yield from wrapped("  ", f"{thread}: {'; '.join(calls)}", INDENT)


def _values(violation: Violation) -> list[str]:
    """An old value stands beside the new one."""
    is_said = violation.witness if violation.false_part else ()
    values = [each for each in violation.values if each not in is_said]
    olds = {text: value for text, value in values if text.startswith("\\old(")}
    paired = {f"\\old({text})" for text, _ in values} & olds.keys()
    return [
        f"{_shortened(text)} is {value}" + (f", and {old} is {olds[old]}" if old in paired else "")
        for text, value in values
        if text not in paired
        for old in [f"\\old({text})"]
    ]


def _shortened(expression: str) -> str:
    """The clause above has it in full."""
    half = _LONGEST_EXPRESSION // 2 - 3
    is_short = len(expression) <= _LONGEST_EXPRESSION
    return expression if is_short else f"{expression[:half]} ... {expression[-half:]}"
