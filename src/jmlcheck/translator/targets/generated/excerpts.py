"""Cuts a harness's calls down to a few methods, each with a few plain arguments."""

import math
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from itertools import accumulate, product

from msgspec.structs import replace

from jmlcheck.base.variants import Focus, Variant
from jmlcheck.translator.classes.descriptors import signature
from jmlcheck.translator.targets.generated.calls import Calls
from jmlcheck.translator.targets.generated.operations import Operation, Parameter
from jmlcheck.translator.targets.generated.protocol import Course
from jmlcheck.translator.targets.generated.settings import spelling


class Excerpts:
    """The calls of the variants that set `most_calls`. Saved results rest on these rules."""

    def __init__(self, calls: Calls) -> None:
        firsts = accumulate((each.count for each in calls.operations), initial=0)
        self._operations: dict[str, list[tuple[int, Operation]]] = {}
        for first, each in zip(firsts, calls.operations, strict=False):
            if each.focus is Focus.BASIC:
                self._operations.setdefault(spelling(each.method), []).append((first, each))
        self.calls_of = cache(self._calls_of)

    def courses(self, variant: Variant) -> dict[int, Sequence[int]]:
        def calls(names: Iterable[str]) -> list[int]:
            limits = {name: variant.fewer_calls.get(name, variant.most_calls) for name in names}
            return [each for name, most in limits.items() for each in self.calls_of(name, most)]

        queries = (
            name
            for name in (*variant.methods, *variant.observers)
            if any(each.method.result_type != "V" for _, each in self._operations.get(name, ()))
        )
        return {
            Course.PREFIX: calls((*variant.setup, *variant.methods)),
            Course.CLIENTS: calls(variant.methods),
            Course.QUERIES: calls(queries),
        }

    def summary(self, name: str, most_calls: int) -> str:
        _, operation = self._operations[name][0]
        kept = _kept_choices(operation, most_calls)
        parameters = [
            replace(each, pool=[each.pool[at] for at in choices])
            for each, choices in zip(operation.parameters, kept, strict=True)
        ]
        narrow = replace(operation, parameters=parameters, rows=None, is_stateless=False)
        count = len(_indices(operation, most_calls))
        remark = f", in {count} of these combinations" if count < narrow.count else ""
        return narrow.summary + remark

    def _calls_of(self, name: str, most_calls: int) -> list[int]:
        own = self._operations.get(name, ())
        return [first + at for first, each in own for at in _indices(each, most_calls)]


def excerpt_key(variant: Variant) -> Hashable:
    limits = variant.most_calls, *variant.fewer_calls.items()
    return variant.methods, variant.setup, variant.observers, limits


def _indices(operation: Operation, most_calls: int) -> Sequence[int]:
    if operation.rows is not None:
        return range(min(operation.count, most_calls))
    return [*map(operation.index_of, product(*_kept_choices(operation, most_calls)))]


def _kept_choices(operation: Operation, most_calls: int) -> list[list[int]]:
    """A pool begins with its plainest values. Of equal pools the first is cut, as a key's is."""
    parameters = operation.parameters
    if operation.rows is not None:
        return [[*range(len(each.pool))] for each in parameters]
    kept = [*map(_without_null, parameters)]
    while math.prod(map(len, kept)) > most_calls:
        cuttable = [at for at, each in enumerate(parameters) if each.open_type and kept[at][1:]]
        if not cuttable:
            break
        at = max(cuttable, key=lambda place: len(kept[place]))
        plain = [each for each in kept[at] if not parameters[at].pool[each].earlier]
        # A method's only argument is often what another call gave, such as a ticket.
        keeps_results = len(signature(operation.method.descriptor)[0]) == 1 and plain[1:]
        kept[at].remove(plain[-1] if keeps_results else kept[at][-1])
    return kept


def _without_null(parameter: Parameter) -> list[int]:
    """A class file does not say where null is allowed. A pool of the user's stays whole."""
    choices = range(len(parameter.pool))
    kept = [at for at in choices if parameter.pool[at].text != "null" or not parameter.open_type]
    return kept or [*choices]
