"""Lays an operation's answer out for the kernel."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from jmlcheck.bir.code import Claim, Function
from jmlcheck.bir.operations import Effect, Made, Query
from jmlcheck.bir.types import Type
from jmlcheck.bir.values import Constant, Object, Value

_NONE = 0xFFFFFFFF


class Replies(Struct, frozen=True):
    """The encoder of operations' answers for the kernel."""

    functions: Callable[[Function], int]
    types: Callable[[Type], int]
    constants: Callable[[Constant], int]
    claims: Callable[[Claim], int]

    def to(self, values: Sequence[Value], answer: Query | Sequence[Effect]) -> tuple[Any, ...]:
        if isinstance(answer, Query):
            return self.functions(answer.function), [*map(self._word, answer.arguments)], []
        last = max(_labels(values), default=0)
        return _NONE, [], [self._effect(each, last) for each in answer]

    def _word(self, value: Value) -> int:
        if isinstance(value, Constant):
            return self.constants(value)
        return value.label if isinstance(value, Object) else value or 0

    def _effect(self, effect: Effect, last_label: int) -> tuple[Any, ...]:
        made: list[tuple[int, int]] = []
        writes: list[tuple[int, int, int]] = []

        def fill(label: int, slots: Sequence[Value | Made]) -> int:
            writes.extend([(label, slot, word(each)) for slot, each in enumerate(slots)])
            return label

        def word(value: Value | Made) -> int:
            if not isinstance(value, Made):
                return self._word(value)
            made.append((self.types(value.type), len(value.slots)))
            return fill(last_label + len(made), value.slots)

        for target, slots in effect.writes:
            fill(target.label, slots)
        claim = self.claims(effect.claim) if effect.claim else _NONE
        return claim, word(effect.result), made, writes


def _labels(values: Sequence[Value]) -> Iterator[int]:
    for each in values:
        if isinstance(each, Object):
            yield each.label
            yield from _labels(each.slots or ())
