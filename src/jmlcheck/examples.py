"""One concrete input for a path through a method, and what the method makes of it.

Classes are named as in class files, such as `shop/Queue$Node`, and types by descriptors.
"""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True)
class Plain:
    type: str
    """One of `ZBCSIJFD`."""
    value: int
    """A `float` or a `double` is given as its bits."""
    is_boxed: bool = False


@dataclass(frozen=True)
class Named:
    """What a final static field holds, such as an enum's constant."""

    owner: str
    field: str
    type: str


@dataclass(frozen=True)
class Link:
    """To the item with this index."""

    item: int


Datum = Plain | Named | Link | None


@dataclass(frozen=True)
class Cell:
    owner: str
    field: str
    type: str
    value: Datum


class Form(StrEnum):
    OBJECT = "object"
    """It has `cells`. As an input it is made with no constructor, and other fields are zero."""
    STUB = "stub"
    """The same, of some class that extends or implements its type, and gives the `answers`."""
    ARRAY = "array"
    STRING = "string"
    BUILT = "built"
    """Of the JDK: its `constructor` gets the `arguments`, and then come the `additions`."""
    OPAQUE = "opaque"
    """Of the JDK, and made by the method. Only its class is known."""


@dataclass(frozen=True)
class Item:
    form: Form
    type: str
    cells: tuple[Cell, ...] = ()
    elements: tuple[Datum, ...] | None = ()
    """None for an array that the method made, and that is too long to list."""
    text: str = ""
    is_literal: bool = False
    """It is the object that a literal with its text stands for."""
    constructor: str = "()V"
    arguments: tuple[Datum, ...] = ()
    content: tuple[Datum, ...] | None = None
    """After the call: what a collection of the JDK holds, or an atomic's one value."""

    @property
    def is_map(self) -> bool:
        """Keys and values take turns in its elements and its content."""
        return self.type.startswith("Ljava/") and self.type.endswith("Map;")

    @property
    def capacity(self) -> Datum:
        """Of a bounded queue."""
        return self.arguments[0] if self.arguments and "Blocking" in self.type else None

    @property
    def is_holder(self) -> bool:
        """It is given its one value, as an atomic is."""
        return len(self.arguments) == 1 and not self.capacity

    @property
    def held(self) -> tuple[Datum, ...]:
        """Its content, or else what it was given."""
        if self.content is not None:
            return self.content
        return self.arguments if self.is_holder else self.elements or ()

    @property
    def additions(self) -> list[tuple[Datum, ...]]:
        """The arguments of each `add`, or of each `put`."""
        elements, size = self.elements or (), 1 + self.is_map
        return [elements[at : at + size] for at in range(0, len(elements), size)]


@dataclass(frozen=True)
class Heap:
    items: tuple[Item, ...]
    statics: tuple[Cell, ...]
    """Those that are not final, and that the path uses."""


@dataclass(frozen=True)
class Answer:
    """What a stub does in a call."""

    receiver: Link
    method: str
    descriptor: str
    moment: int
    """How many calls of stubs' methods that are not pure have ended before it."""
    is_pure: bool
    arguments: tuple[tuple[int, Datum], ...]
    """By position, those that are numbers, null or inputs."""
    result: Datum
    thrown: str | None
    writes: tuple[tuple[Link, Cell], ...] = ()
    thrown_with: tuple[Cell, ...] = ()
    """The exception's fields that are not zero."""


@dataclass(frozen=True)
class Example:
    owner: str
    method: str
    """`<init>` for a constructor, whose result is the new object."""
    descriptor: str
    receiver: Link | Named | None
    arguments: tuple[tuple[str, Datum], ...]
    """Each with its parameter's name."""
    before: Heap
    after: Heap | None
    """The items of `before` at their indices, and then the new ones. None if the path fails."""
    result: Datum = None
    thrown: str | None = None
    failure: str | None = None
    """The kind and the message of a violation."""
    answers: tuple[Answer, ...] = ()
    is_repeatable: bool = True
    """The path makes no choice, such as a random draw, that its input does not decide."""
