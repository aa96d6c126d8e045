"""A method that a harness calls, with the choices of its arguments."""

import math
from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from jmlcheck.base.variants import Focus
from jmlcheck.translator.classes.classfile import Method
from jmlcheck.translator.targets.generated.code import Argument
from jmlcheck.translator.targets.generated.combinations import Row, few_rows, sampled_rows
from jmlcheck.translator.targets.generated.generics import JavaType
from jmlcheck.translator.targets.generated.protocol import Mishap

MOST_CALLS_OF_A_METHOD = 100_000
_SAMPLED_CALLS = 2_000
_MOST_CALLS_AMONG_OTHERS = 256
"""Of one method. Each call of a scenario multiplies the states by about this much."""


class Parameter(Struct, frozen=True):
    """A parameter of an operation, with the pool of arguments that the harness tries for it."""

    name: str
    descriptor: str
    pool: Sequence[Argument]
    """The code of an argument finds the thread's earlier results in the first local."""
    needs_result: bool = False
    """Only a call can make a value of its type."""
    open_type: JavaType | None = None
    """Its type, if other values may be added: it is no receiver, and has no pool of the user's."""

    def plus(self, more: Sequence[Argument]) -> "Parameter":
        known = {each.text: each for each in (*self.pool, *more)}
        return replace(self, pool=[*known.values()]) if more else self


class Operation(Struct, frozen=True):
    """A method, a constructor or a factory, with the choices of its arguments."""

    method: Method
    parameters: Sequence[Parameter]
    """An instance method's receiver comes first."""
    rows: Sequence[Row] | None = None
    """The choices, unless all combinations are tried."""
    is_stateless: bool = False
    """No call can affect it, or be affected by it."""
    focus: Focus = Focus.BASIC
    mishap: Mishap = Mishap.NONE
    is_on_result: bool = False
    """Its first argument is a handle or a view that another call has returned."""
    is_solo: bool = False
    """It is tried only where calls do not overlap."""

    @property
    def combinations(self) -> int:
        return math.prod(len(each.pool) for each in self.parameters)

    @property
    def count(self) -> int:
        return self.combinations if self.rows is None else len(self.rows)

    @property
    def can_be_thinned(self) -> bool:
        """The usual pools stay whole if they can, since few rows might all break a `requires`."""
        is_extra = self.focus in (Focus.WIDE, Focus.WIDE_MAKERS, Focus.EXTREME, Focus.SOLVED)
        is_large = is_extra and self.count > _MOST_CALLS_AMONG_OTHERS
        return self.is_stateless or self.rows is not None or is_large

    def with_pools(
        self, parameters: Sequence[Parameter], most: int = MOST_CALLS_OF_A_METHOD
    ) -> "Operation":
        """With a sample of the combinations, if there are more than `most`."""
        whole = replace(self, parameters=parameters, rows=None)
        if whole.combinations <= most:
            return whole
        parameters = [replace(e, pool=[e.pool[at] for at in _independent(e)]) for e in parameters]
        rows = sampled_rows([len(each.pool) for each in parameters], _SAMPLED_CALLS)
        return replace(self, parameters=parameters, rows=rows)

    def thinned(self) -> Sequence[int]:
        """The indices of the calls to try in scenarios with more than one call."""
        if self.is_stateless or not self.can_be_thinned:
            return range(0 if self.is_stateless else self.count)
        kept = [*map(_independent, self.parameters)]
        rows = few_rows([*map(len, kept)])
        if self.rows is not None:
            return range(len(rows))
        return [self.index_of([*map(list.__getitem__, kept, row)]) for row in rows]

    def choices(self, index: int) -> Sequence[int]:
        if self.rows is not None:
            return self.rows[index]
        found = []
        for parameter in reversed(self.parameters):
            index, choice = divmod(index, len(parameter.pool))
            found.append(choice)
        return found[::-1]

    def index_of(self, choices: Sequence[int]) -> int:
        if self.rows is not None:
            return self.rows.index(tuple(choices))
        index = 0
        for parameter, choice in zip(self.parameters, choices, strict=True):
            index = index * len(parameter.pool) + choice
        return index

    def arguments(self, index: int) -> list[Argument]:
        chosen = zip(self.parameters, self.choices(index), strict=True)
        return [parameter.pool[choice] for parameter, choice in chosen]

    def text(self, index: int) -> str:
        return self._spelled([each.text for each in self.arguments(index)])

    @property
    def summary(self) -> str:
        pools = [
            " | ".join(e.text for e in each.pool if not (e.earlier and self.is_stateless))
            for each in self.parameters
        ]
        remarks = []
        if self.rows is not None:
            remarks.append(f"in {self.count:,} combinations that have every pair of values")
        if self.is_stateless:
            remarks.append("alone, since it shares no state")
        elif self.can_be_thinned:
            remarks.append(
                f"among other calls in {len(self.thinned())} combinations that have every value"
            )
        return ", ".join([self._spelled(pools), *remarks])

    def _spelled(self, texts: list[str]) -> str:
        method = self.method
        if method.is_constructor:
            return f"new {method.owner.simple_name}({', '.join(texts)})"
        has_receiver = self.is_on_result or not method.is_static
        receiver = texts.pop(0) if has_receiver else method.owner.simple_name
        receiver = f"({receiver})" if " " in receiver else receiver
        call = f"{receiver}.{method.name}({', '.join(texts)})".removeprefix("this.")
        return f"{call} with an interrupt" if self.mishap is Mishap.INTERRUPT else call


def _independent(parameter: Parameter) -> list[int]:
    """Without the later results: which of those a call names depends on the calls before it."""
    return [at for at, each in enumerate(parameter.pool) if each.earlier <= 1]


Widen = Callable[[Operation], Operation]
"""Gives an operation larger pools. It also gets the ways to make the object."""
