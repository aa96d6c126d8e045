"""The syntax tree of JML. Types are kept as text, since javac judges them."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import TypeVar, dataclass_transform

RESULT = "\\result"
"""The name under which `\\result` appears in the tree. No Java name can equal it."""


class JmlError(Exception):
    """Something wrong at an offset in a source file."""

    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.message = message
        self.offset = offset


@dataclass(frozen=True, eq=False, kw_only=True)
class Node:
    """Nodes are compared by identity. The offsets are into the text of the file."""

    start: int
    end: int

    def children(self) -> Iterator["Node"]:
        for field in fields(self):
            value = getattr(self, field.name)
            parts = value if isinstance(value, tuple) else (value,)
            yield from (part for part in parts if isinstance(part, Node))

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, in source order."""
        pending: list[Node] = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += reversed(list(node.children()))


_N = TypeVar("_N", bound=Node)


@dataclass_transform(eq_default=False, frozen_default=True)
def _node(cls: type[_N]) -> type[_N]:
    return dataclass(frozen=True, eq=False)(cls)


class Expression(Node):
    pass


@_node
class Literal(Expression):
    """A Java literal or class literal."""

    text: str


@_node
class Informal(Expression):
    pass


@_node
class Name(Expression):
    """A simple name, `this`, `super` or `\\result`."""

    name: str


@_node
class Field(Expression):
    target: Expression
    name: str


@_node
class Element(Expression):
    array: Expression
    index: Expression


@_node
class Call(Expression):
    target: Expression | None
    type_arguments: str
    name: str
    arguments: tuple[Expression, ...]


@_node
class New(Expression):
    outer: Expression | None
    type: str
    arguments: tuple[Expression, ...]


@_node
class NewArray(Expression):
    type: str
    lengths: tuple[Expression, ...]
    empty_dimensions: int


@_node
class ArrayLiteral(Expression):
    type: str | None
    """None for a nested initialiser."""
    elements: tuple[Expression, ...]


@_node
class Unary(Expression):
    operator: str
    operand: Expression


@_node
class Binary(Expression):
    operator: str
    left: Expression
    right: Expression


@_node
class Junction(Expression):
    """A run of `&&` or of `||`. It is flat, so that a long one is not deep."""

    operator: str
    operands: tuple[Expression, ...]


@_node
class Conditional(Expression):
    condition: Expression
    then: Expression
    otherwise: Expression


@_node
class Cast(Expression):
    type: str
    operand: Expression


@_node
class InstanceOf(Expression):
    operand: Expression
    type: str
    binding: str | None


@_node
class Switch(Expression):
    selector: Expression
    labels: tuple[str, ...]
    results: tuple[Expression, ...]


@_node
class Old(Expression):
    operand: Expression


@_node
class Reach(Expression):
    root: Expression


@_node
class Fresh(Expression):
    operands: tuple[Expression, ...]


@_node
class Quantified(Expression):
    quantifier: str
    type: str
    names: tuple[str, ...]
    range: Expression | None
    body: Expression


@_node
class Contents(Expression):
    """The elements of a collection. It has no spelling: it comes from a quantifier's range."""

    collection: Expression


@_node
class ElementRange(Expression):
    """`a[low .. high]`; with neither end, `a[*]`."""

    array: Expression
    low: Expression | None
    high: Expression | None


@_node
class AllFields(Expression):
    target: Expression


@_node
class LocationKeyword(Expression):
    """`\\nothing` or `\\everything`."""

    word: str


@_node
class Item(Node):
    """What annotations are a sequence of."""

    word: str
    """The keyword as it was spelled."""


class Modifier(Item):
    pass


class Also(Item):
    pass


class BehaviorKeyword(Item):
    pass


@_node
class NestedCases(Item):
    items: tuple[Item, ...]


@_node
class Invariant(Item):
    predicate: Expression


class MethodClause(Item):
    pass


@_node
class Requires(MethodClause):
    predicate: Expression


@_node
class Ensures(MethodClause):
    predicate: Expression


@_node
class Signals(MethodClause):
    type: str
    name: str | None
    predicate: Expression | None


@_node
class SignalsOnly(MethodClause):
    types: tuple[str, ...]


@_node
class Assignable(MethodClause):
    locations: tuple[Expression, ...]


def free_names(node: Node) -> frozenset[str]:
    """The simple names that are used in the node and not bound by a quantifier in it."""
    if isinstance(node, Name):
        return frozenset({node.name})
    names = frozenset[str]().union(*map(free_names, node.children()))
    return names.difference(node.names) if isinstance(node, Quantified) else names


def pattern_names(node: Node) -> frozenset[str]:
    """The variables that `instanceof` patterns declare in the node."""
    return frozenset(
        part.binding for part in node.walk() if isinstance(part, InstanceOf) and part.binding
    )
