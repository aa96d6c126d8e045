"""Values that exist before a search starts, and values that a search reports."""

import struct

from msgspec import Struct

from jmlcheck.bir.types import Primitive, Record, Type

TEXT = Record("text")
"""The type of a constant that stands for its own name, as a label in a model does."""


class Constant(Struct, eq=False):
    """An object that every state shares. Its slots are in the order of its type's fields."""

    name: str
    """How it is printed."""
    type: Type
    slots: tuple["int | Constant | None", ...] = ()
    """Slots left out are zero. Floating-point values are given as their bits."""
    denotes: Type | None = None
    """The type that this object stands for at run time, if it is a mirror."""


class Object(Struct, frozen=True):
    """A shallow copy of an object in some state."""

    type: Type
    label: int
    """The same for the same object throughout one trace."""
    slots: tuple["Value", ...] | None
    """None if the copy does not go this deep."""


Value = int | Constant | Object | None

_FORMATS = {Primitive.FLOAT: ("f", "i"), Primitive.DOUBLE: ("d", "q")}


def to_bits(number: float, holds: Primitive) -> int:
    """A floating-point number as a slot holds it."""
    floating, integral = _FORMATS[holds]
    return int(struct.unpack(integral, struct.pack(floating, number))[0])


def from_bits(bits: int, holds: Primitive) -> float:
    floating, integral = _FORMATS[holds]
    return float(struct.unpack(floating, struct.pack(integral, bits))[0])
