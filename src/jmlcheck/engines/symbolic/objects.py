"""The objects of a symbolic path, and the references that it has not decided yet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from jmlcheck.base.diagnostics import Place
from jmlcheck.bir.types import Type
from jmlcheck.bir.values import Constant
from jmlcheck.engines.symbolic.terms import Number
from jmlcheck.result.examples import Action
from jmlcheck.translator.classes.classfile import ClassFile, FieldInfo, Method
from jmlcheck.translator.targets.generated.generics import JavaType

Datum = Any
"""A `Number` or a `Reference`, as the register or the slot says."""
NEVER, LIBRARY_TIME = -2, -1
"""All paths share the library's own objects, which date from that time."""
ENTRY = 1 << 40
"""The time of the call. Inputs are made before it, however late the path comes to them."""
Holder = ClassFile | FieldInfo
"""A class, or a static field. Its code decides what its part of the input can be."""


class Text(NamedTuple):
    """A string's content. The characters past its length mean nothing."""

    length: Number
    chars: Sequence[Number]


class Act(NamedTuple):
    """What a client does to make an input."""

    action: Action
    member: Method | FieldInfo | int
    """A number is the index of an array's element."""
    arguments: Sequence[Datum]
    result: Datum = None
    throws: bool = False
    serves: "SymbolicObject | None" = None
    """It only leads to that object, and is needless if nothing uses that."""


@dataclass(eq=False)
class Making:
    """How one input came to be, if that took real code."""

    began: int
    origin: "Origin"
    acts: list[Act] = field(default_factory=list)
    loosened: dict["SymbolicObject", list[Act]] = field(default_factory=dict)
    """What has any state afterwards, each with the reads of final fields that lead to it."""
    ended: int = NEVER
    """When those were loosened."""


Needs = tuple[tuple[Making, int], ...]
"""Each of these was at that time waiting for a value, which cannot be what it gave later."""


@dataclass(frozen=True)
class Origin:
    """The way by which a path came to a part of the input."""

    root: object = field(default_factory=object)
    """The same for all that one argument leads to."""
    holder: Holder | None = None
    """The first on the way."""
    chain: tuple[JavaType, ...] = ()
    """The declared types of the steps."""
    is_private: bool = False
    is_slot: bool = False
    """It is in a field or an array, and so no argument."""
    guessed: tuple[ClassFile, FieldInfo] | None = None
    """Its field, with the class of the owner, if no constructor has run on that."""
    needs: Needs = ()


@dataclass(eq=False, slots=True)
class SymbolicObject:
    """An object, an array, or the static fields of a class."""

    type: Type
    birth: int
    length: Number = 0
    writes: dict[int, list[tuple[int, Datum]]] = field(default_factory=dict)
    """By slot, each value with its time."""
    blurred: list[tuple[int, Number, Number]] = field(default_factory=list)
    """Writes to an array at a symbolic index: the time, the index and the value."""
    is_lazy: bool = False
    """It is an input that no code has made, so its slots begin as unknowns."""
    loosened: int = NEVER
    """From then on the slots that can change are unknowns, but for the `kept` ones."""
    kept: Sequence[int] = ()
    keepers: Sequence[Holder] = ()
    """Their code may have changed it since it was made, so it is not to be read as it is."""
    origin: Origin | None = None
    declared: JavaType | None = None
    """An input's type, with its arguments."""
    sampled: Type | None = None
    """Its class stands for any class of this type that the code has not asked about."""
    is_marked: bool = False
    is_ghost: bool = False
    is_canonical: bool = False
    """It is a box from `valueOf`, so its value may say that it is another such box."""
    twin: "SymbolicObject | None" = None
    """The string or box that this input has turned out to be."""
    constant: Constant | None = None
    text: Text | None = None
    fill: Callable[[], None] | None = None
    """Computes the slots of a string or a builder, if anything ever reads them."""
    thrown_at: Place | None = None


@dataclass(eq=False, slots=True)
class Unknown:
    """A reference about which the path has decided no more than it had to."""

    declared: JavaType
    type: Type
    era: int
    """It refers to nothing younger."""
    origin: Origin
    is_null: bool | None = None
    target: "SymbolicObject | Unknown | None" = None
    distinct: list["SymbolicObject | Unknown"] = field(default_factory=list)
    banned: list[Type] = field(default_factory=list)
    default: "Reference" = None
    """What a constructor left in its slot."""


Reference = SymbolicObject | Unknown | None


def settled(reference: Reference) -> Reference:
    """As far as it is decided."""
    while isinstance(reference, Unknown):
        if reference.target is None:
            return None if reference.is_null else reference
        reference = reference.target
    return reference


class Thrown(Exception):  # noqa: N818
    """An exception of the checked program."""

    def __init__(self, obj: SymbolicObject) -> None:
        self.obj = obj
