"""Gives the kernel a program's temporal properties, and tells which parts never came into play."""

from collections.abc import Callable, Iterator, Set
from typing import Any

from msgspec import Struct

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.bir.code import Claim, Contract, Topic
from jmlcheck.bir.properties import Properties, Proposition

_NONE = 0xFFFFFFFF


class Numberings(Struct, frozen=True):
    """The loader's numberings that the tables of temporal properties need."""

    claims: Callable[[Claim], int]
    contracts: Callable[[Contract], int]
    marks: Callable[[Diagnostic], int]


def _marks_of(proposition: Proposition) -> list[Diagnostic]:
    """The first two say what it means if they are not reached."""
    endings = ("is never true", "is never false", "had no object to look at", "had an object")
    return [Diagnostic(f"{proposition.text} {each}") for each in endings]


def _mark_of(signal: str) -> Diagnostic:
    return Diagnostic(f"{signal} never happens")


def tables_of(properties: Properties, number: Numberings) -> dict[str, Any]:
    def entry(target: int | Claim | None) -> int:
        return ~number.claims(target) if isinstance(target, Claim) else target or 0

    bits = {each: 1 << index for index, each in enumerate(properties.bits)}
    return {
        "is_fair": properties.is_fair,
        "propositions": [
            (
                each.text.encode(errors="replace").decode(),
                number.contracts(Contract(each.text, None, each.function)),
                bit,
                [*map(number.marks, _marks_of(each))],
            )
            for each, bit in bits.items()
            if isinstance(each, Proposition)
        ],
        "signals": [(bits.get(e, 0), number.marks(_mark_of(e))) for e in properties.signals],
        "monitor": [([*map(entry, e.next)], entry(e.at_end)) for e in properties.monitor],
        "automata": [
            (
                number.claims(claim),
                [*each.edges],
                each.all_marks,
                _NONE if each.settled is None else each.settled,
            )
            for claim, each in properties.automata
        ],
        "formulas": [(number.claims(claim), [*parts]) for claim, parts in properties.formulas],
    }


def vacuities(properties: Properties, reached: Set[Diagnostic]) -> Iterator[tuple[Topic, str]]:
    """For a search that came to all states."""
    marks = [*map(_mark_of, properties.signals)]
    for each in properties.bits:
        if isinstance(each, Proposition):
            *values, was_empty, had_objects = _marks_of(each)
            marks += values
            if was_empty in reached and had_objects not in reached:
                reach = "it sees only objects that a static field or a started thread has led to"
                yield Topic.INCOMPLETE, f"{was_empty.message} in any state; {reach}"
    yield from ((Topic.UNEXERCISED, each.message) for each in marks if each not in reached)
