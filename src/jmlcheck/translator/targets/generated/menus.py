"""Lists the calls that a search offers, for each variant of a harness."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from itertools import accumulate

from jmlcheck.base.variants import Focus, Variant
from jmlcheck.translator.targets.generated import outside
from jmlcheck.translator.targets.generated.calls import Calls
from jmlcheck.translator.targets.generated.operations import Operation
from jmlcheck.translator.targets.generated.protocol import Course, Mishap

_Numbered = tuple[int, Operation]
"""With the number of its first call."""
_OWN_CALLS = (Focus.LEAN, Focus.WIDE, Focus.EXTREME, Focus.SOLVED, Focus.CLIENTS)


class Menu:
    """The numbers of the calls that one search offers at each point of a scenario."""

    def __init__(self, calls: Calls, variant: Variant, *, is_solo: bool) -> None:
        """With `is_solo`, there is only one client."""
        self.focus = focus = variant.focus
        operations = [*calls.operations, *calls.makers]
        firsts = [0, *accumulate(each.count for each in operations)]
        numbered = [*zip(firsts, operations, strict=False)]
        methods, makers = numbered[: len(calls.operations)], numbered[len(calls.operations) :]
        own = _of(focus if focus in _OWN_CALLS else Focus.BASIC, methods)
        offered = [each for each in own if is_solo or not each[1].is_solo]
        thin = variant.is_thinned
        clients = _calls(offered, thin=thin)
        plain = [each for each in own if _is_plain(each[1])]
        # In the prefix, nothing befalls a call, since the launcher is no client.
        prefix = _of(focus, methods) if focus is Focus.REPEATED else plain
        making = _of(focus, makers) or _of(Focus.BASIC, makers)
        thins_makers = thin or (focus in _OWN_CALLS and not _of(focus, makers))
        further: list[tuple[int, Operation, Sequence[int]]] = [
            (first, e, range(e.count)) for first, e in _of(Focus.BASIC, methods)
        ]
        further += ((first, e, e.thinned()) for first, e in plain if e.focus is not Focus.BASIC)
        self._courses: dict[int, Sequence[int]] = {
            Course.MAKERS: [
                *_calls(making, thin=thins_makers),
                *range(firsts[-1], firsts[-1] + len(calls.constructions)),
            ],
            Course.PREFIX: _calls(prefix, thin=thin),
            Course.CLIENTS: clients,
            Course.QUERIES: _calls((e for e in plain if e[1].method.result_type != "V"), thin=thin),
            Course.FURTHER: [first + at for first, _, indices in further for at in indices],
        }
        self.openness = [
            kind for _, each, indices in further for kind in [outside.openness(each)] * len(indices)
        ]
        """For each of the further calls."""

    def __getitem__(self, course: int) -> Sequence[int]:
        return self._courses[course]

    def with_courses(self, courses: Mapping[int, Sequence[int]]) -> "Menu":
        changed = copy(self)
        changed._courses = {**self._courses, **courses}
        return changed


def _of(focus: Focus, operations: Iterable[_Numbered]) -> list[_Numbered]:
    return [each for each in operations if each[1].focus is focus]


def _is_plain(operation: Operation) -> bool:
    return not operation.is_on_result and operation.mishap is not Mishap.INTERRUPT


def _calls(operations: Iterable[_Numbered], *, thin: bool) -> list[int]:
    return [
        first + index
        for first, each in operations
        for index in (each.thinned() if thin else range(each.count))
    ]
