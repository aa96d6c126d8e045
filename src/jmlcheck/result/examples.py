"""One concrete input for a path through a method, and what the method makes of it.

Classes are named as in class files, such as `shop/Queue$Node`, and types by descriptors.
"""

from dataclasses import dataclass, field
from enum import StrEnum

from msgspec import Struct


class Plain(Struct, frozen=True):
    """A primitive value, or its box."""

    type: str
    """One of `ZBCSIJFD`."""
    value: int
    """A `float` or a `double` is given as its bits."""
    is_boxed: bool = False


class Named(Struct, frozen=True):
    """The value of a final static field, such as an enum constant. `class` is a class literal."""

    owner: str
    field: str
    type: str


class Link(Struct, frozen=True):
    """A reference to the item that has this index in the heap."""

    item: int


Datum = Plain | Named | Link | None


class Cell(Struct, frozen=True):
    """A field with its value."""

    owner: str
    field: str
    type: str
    value: Datum


class Form(StrEnum):
    """The sort of object that an item is."""

    OBJECT = "object"
    """It has `cells`. Unless it is built, no constructor runs, and its other fields are zero."""
    STUB = "stub"
    """The same, of some class that extends or implements its type, and gives the `answers`."""
    ARRAY = "array"
    STRING = "string"
    LIBRARY = "library"
    """An object of the JDK, or a lambda. Its `content` may be known."""


class Item(Struct, frozen=True):
    """An object, array or string in an example's heap."""

    form: Form
    type: str
    cells: tuple[Cell, ...] = ()
    elements: tuple[Datum, ...] | None = ()
    """None for an array that code made, and that is too long to list."""
    text: str = ""
    is_literal: bool = False
    """It is the object that a literal with its text stands for."""
    is_built: bool = False
    """Code made it. In an input it is a step's result, or a part of one that no step names."""
    content: tuple[Datum, ...] | None = None
    """What a collection of the JDK holds, or the one value of an atomic or an `Optional`."""
    is_map: bool = False
    """Keys and values take turns in its content."""
    is_ordered: bool = True
    """Another run of the JVM gives its content in the same order."""


class Action(StrEnum):
    """The sort of statement that a step is."""

    CALL = "call"
    GET = "get"
    SET = "set"


class Step(Struct, frozen=True):
    """A statement that a client runs before the call, to make the input."""

    action: Action
    owner: str
    name: str
    """Of the method or the field. For an array's element the owner is empty, and this its index."""
    descriptor: str
    arguments: tuple[Datum, ...]
    """The object first, unless it is static or a constructor. A `SET` has the value last."""
    result: Datum = None
    """Only if this is what first gives that item. A stub's constructor is its superclass's."""
    throws: bool = False


class Heap(Struct, frozen=True):
    """The objects and static fields before or after an example's call."""

    items: tuple[Item, ...]
    statics: tuple[Cell, ...]
    """Those that are not final, and that the path uses."""


class Answer(Struct, frozen=True):
    """A stub's response to one call."""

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
    writes: tuple[Step, ...] = ()
    thrown_with: tuple[Cell, ...] = ()
    """The exception's fields that are not zero."""
    fills: tuple[tuple[int, Cell], ...] = ()
    """Its writes to the arguments that are no inputs, by position. An element's is as a step's."""


@dataclass(frozen=True)
class Example:
    """A concrete call that takes one path through a method, with its outcome."""

    owner: str
    method: str
    """`<init>` for a constructor, whose result is the new object."""
    descriptor: str
    receiver: Link | Named | None
    arguments: tuple[tuple[str, Datum], ...]
    """Each with its parameter's name."""
    before: Heap
    """Items that are not built are made first, with those values of theirs that are not built."""
    after: Heap | None
    """The items of `before` at their indices, and then the new ones. None if the path fails."""
    result: Datum = None
    thrown: str | None = None
    failure: str | None = None
    """The kind and the message of a violation."""
    answers: tuple[Answer, ...] = ()
    is_repeatable: bool = True
    """The path makes no choice, such as a random draw, that its input does not decide."""
    steps: tuple[Step, ...] = ()
    """They come after the items that are not built, and after the static fields."""
    turns: frozenset[object] = field(default=frozenset(), compare=False)
    """The ways that the call takes at the branches of the sources."""
