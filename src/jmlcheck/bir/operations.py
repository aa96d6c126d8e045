"""What `OPERATE` asks of Python, and what it gets."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import Struct

from jmlcheck.bir.code import Claim, Function
from jmlcheck.bir.types import Type
from jmlcheck.bir.values import Object, Value


class Made(NamedTuple):
    """A new object."""

    type: Type
    slots: Sequence["Value | Made"]


class Effect(NamedTuple):
    """One possible result of an operation, with what it writes."""

    result: Value | Made = None
    writes: Sequence[tuple[Object, Sequence[Value | Made]]] = ()
    """Each object with all its new slots."""
    claim: Claim | None = None
    """The operation fails instead."""


class Query(NamedTuple):
    """An operation's request for a function's result.

    The operation is then asked again, with that result after the values that it had.
    """

    function: Function
    """Its first parameter gets nothing, and is of the kind of its result."""
    arguments: Sequence[Value]


class Operation(Struct, eq=False, frozen=True):
    """An extension's operation, which Python computes."""

    name: str
    opens: Sequence[bool]
    """For each argument, whether it gets the slots too. Those of a `PART` it always gets."""
    run: Callable[[Sequence[Value]], Query | Sequence[Effect]]
    """Gives at least one effect. It must be a pure function, since answers are remembered."""
