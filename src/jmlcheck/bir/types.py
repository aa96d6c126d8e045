"""The types of registers and objects."""

from enum import IntFlag, StrEnum

from msgspec import Struct


class Kind(StrEnum):
    """What a register holds."""

    INT = "int"
    LONG = "long"
    FLOAT = "float"
    DOUBLE = "double"
    MATH = "math"
    """An integer that never wraps. Every `INT` is also a `MATH`."""
    REF = "ref"


class Primitive(StrEnum):
    """What a slot holds, if not a reference."""

    BOOLEAN = "boolean"
    BYTE = "byte"
    CHAR = "char"
    SHORT = "short"
    INT = "int"
    LONG = "long"
    FLOAT = "float"
    DOUBLE = "double"


class Access(IntFlag):
    """How the accesses to a field count."""

    PLAIN = 0
    VOLATILE = 1
    """They are never races."""
    FINAL = 2
    """Reads are no actions, unless the field is written after its object is published."""
    QUIET = 4
    """They are never actions, races or writes."""
    INTERNAL = 8
    """They are never races, and never writes for a contract."""
    ATOMIC = 16
    """They are always actions, and pending entries are redone just before a write."""
    FROZEN = 32
    """The array that it holds never changes again."""
    LIBRARY = 64
    """A frame that lists a library object covers this field of it and of its parts."""
    STRUCTURE = 128
    """It leads to a part of a library object, rather than to an element."""
    INTERRUPT = 256
    """A thread's interrupt flag."""
    GHOST = 1024
    """Only checks use it."""
    BENIGN = 2048
    """A race on it is listed, and decides nothing."""
    WEAK = 4096
    """It does not count as holding its object, for `WEAKLY_HOLDING`."""


class Trait(IntFlag):
    """A property of a type that changes how its objects are treated."""

    NONE = 0
    GLOBALS = 1
    """The record of a group of globals. Its first field says how far it is initialised."""
    LIBRARY = 2
    """As globals: initialised once for all states, and no root for quantifiers."""
    VALUE = 4
    """Its instances never change."""
    HIDDEN = 8
    """Only the library uses it, so an array of it holds parts rather than elements."""
    PART = 16
    """An array inside an extension's value."""
    UNORDERED = 32
    """An array of references whose order does not count."""
    EXTENSION = 64
    """An extension's value: a number for its shape, and the objects that it holds."""
    CURSOR = 128
    """An iterator. It is for one thread at a time, even if its collection is thread-safe."""


class Field(Struct, eq=False, frozen=True):
    """A named slot of a record."""

    owner: str
    name: str
    slot: int
    holds: Primitive | None
    """None for a reference."""
    access: Access = Access.PLAIN


class Record(Struct, eq=False, frozen=True):
    """A type whose objects have named fields."""

    name: str
    fields: tuple[Field, ...] = ()
    """By slot, inherited ones first."""
    supertypes: tuple["Record", ...] = ()
    """All of them, not only the direct ones."""
    traits: Trait = Trait.NONE


class Array(Struct, eq=False, frozen=True):
    """A type whose objects have numbered elements."""

    element: "Type | Primitive"
    supertypes: tuple[Record, ...] = ()
    """Besides these, an array is a subtype of the arrays of its element's supertypes."""
    traits: Trait = Trait.NONE

    @property
    def name(self) -> str:
        return f"{self.element if isinstance(self.element, Primitive) else self.element.name}[]"


Type = Record | Array
