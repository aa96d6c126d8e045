"""The objects of a symbolic path, and the ways in which a path can end."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

from jmlcheck.bir.code import Claim
from jmlcheck.bir.types import Type
from jmlcheck.bir.values import Constant
from jmlcheck.result import Place
from jmlcheck.symbolic.terms import Number
from jmlcheck.translator.harness.generics import JavaType
from jmlcheck.translator.jvm.classfile import FieldInfo
from jmlcheck.translator.jvm.pool import Member

Datum = Any
"""A `Number` or a `Reference`, as the register or the slot says."""
LIBRARY_TIME = -1
"""When the library's own objects were made. All paths share those."""
Makers = tuple[Member | None, ...]
"""The constructors and factories that a collection may come from. None stands for all others."""
ANY_MAKER: Makers = (None,)


@dataclass(frozen=True)
class Declared:
    """What is known of a value that the path did not make."""

    descriptor: str
    generic: JavaType | None = None
    """With its type arguments. The elements of a `T[]` are narrower here than the array is."""
    makers: Makers = ANY_MAKER
    field: FieldInfo | None = None
    """The one that holds it, or that holds the collection of which it is a member."""
    keeper: Hashable = None
    """Collections with two different ones are two objects."""
    is_never_null: bool = False

    @property
    def type(self) -> JavaType:
        return self.generic or JavaType(self.descriptor)


@dataclass(eq=False, slots=True)
class Thing:
    type: Type
    birth: int
    length: Number = 0
    writes: dict[int, list[tuple[int, Datum]]] = field(default_factory=dict)
    """By slot, each value with its time."""
    blurred: list[tuple[int, Number, Number]] = field(default_factory=list)
    """Writes to an array at a symbolic index: the time, the index and the value."""
    depth: int | None = None
    """Only if its slots began as unknowns: the length of the chain that led to it."""
    is_marked: bool = False
    is_ghost: bool = False
    is_canonical: bool = False
    """It is a box from `valueOf`, so its value may say that it is another such box."""
    constant: Constant | None = None
    fill: Callable[[], None] | None = None
    """Computes a string's slots, if anything ever reads them."""
    recipe: tuple[str, list[Datum], list[Datum]] | None = None
    """For an input of the JDK: a constructor, its arguments, and what was added then."""
    keeper: Hashable = None
    thrown_at: Place | None = None
    is_deliberate: bool | None = None
    """The user's own code threw it first."""


@dataclass(eq=False, slots=True)
class Unknown:
    """A reference about which the path has decided no more than it had to."""

    declared: Declared
    type: Type
    era: int
    """It refers to nothing younger."""
    depth: int
    makers: Makers
    keeper: Hashable
    is_null: bool | None = None
    target: "Thing | Unknown | None" = None
    distinct: list["Thing | Unknown"] = field(default_factory=list)
    banned: list[Type] = field(default_factory=list)


Reference = Thing | Unknown | None


def settled(reference: Reference) -> Reference:
    """As far as it is decided."""
    while isinstance(reference, Unknown):
        if reference.target is None:
            return None if reference.is_null else reference
        reference = reference.target
    return reference


class Thrown(Exception):  # noqa: N818
    def __init__(self, thing: Thing) -> None:
        self.thing = thing


class Failure(Exception):  # noqa: N818
    def __init__(self, claim: Claim, place: Place | None, detail: Datum = None) -> None:
        self.claim, self.place, self.detail = claim, claim.place or place, detail
        self.caller: Place | None = None
        """The call, if the claim is a demand on it."""


class Cut(Exception):  # noqa: N818
    """The path goes on, but the search does not follow it."""


class Endless(Exception):  # noqa: N818
    """The path has come back to where it was."""


class Covered(Exception):  # noqa: N818
    """The path has kept a loop's invariant for one more iteration, which stands for all."""


class Learnt(Exception):  # noqa: N818
    """The search has to begin again."""


class CannotRun(Exception):  # noqa: N818
    """Its argument says what."""
