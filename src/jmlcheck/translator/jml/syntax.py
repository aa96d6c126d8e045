"""The syntax tree of JML. Types are kept as text, since javac judges them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from typing import TypeVar, dataclass_transform

RESULT = "\\result"
"""The name under which `\\result` appears in the tree. No Java name can equal it."""
BIGINT = "\\bigint"


class JmlError(Exception):
    """An error in JML, at an offset in a source file."""

    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.message = message
        self.offset = offset


@dataclass(frozen=True, eq=False, kw_only=True)
class Node:
    """A node of the syntax tree, compared by identity. Its offsets are into the file's text."""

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
    """The base class of JML's expressions."""


@_node
class Literal(Expression):
    """A Java literal or class literal."""

    text: str


@_node
class Informal(Expression):
    """An informal description, `(* text *)`."""


@_node
class Name(Expression):
    """A simple name, `this`, `super`, or a word such as `\\result`."""

    name: str


@_node
class Field(Expression):
    """A field access, `target.name`."""

    target: Expression
    name: str


@_node
class Element(Expression):
    """An array access, `array[index]`."""

    array: Expression
    index: Expression


@_node
class Call(Expression):
    """A method call."""

    target: Expression | None
    type_arguments: str
    name: str
    arguments: tuple[Expression, ...]
    name_start: int


@_node
class New(Expression):
    """The creation of an object, `new Type(arguments)`."""

    outer: Expression | None
    type: str
    arguments: tuple[Expression, ...]


@_node
class NewArray(Expression):
    """The creation of an array by its lengths, such as `new int[n][]`."""

    type: str
    lengths: tuple[Expression, ...]
    empty_dimensions: int


@_node
class ArrayLiteral(Expression):
    """An array that lists its elements, such as `new int[] {1, 2}` or `{1, 2}`."""

    type: str | None
    """None for a nested initialiser."""
    elements: tuple[Expression, ...]


@_node
class Unary(Expression):
    """An operator with one operand, such as `!a`."""

    operator: str
    operand: Expression


@_node
class Binary(Expression):
    """An operator with two operands, such as `a + b` or `a ==> b`."""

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
    """A conditional expression, `condition ? then : otherwise`."""

    condition: Expression
    then: Expression
    otherwise: Expression


@_node
class Cast(Expression):
    """A cast, `(Type) operand`."""

    type: str
    operand: Expression


@_node
class InstanceOf(Expression):
    """A type test, `operand instanceof Type`, which may bind a name."""

    operand: Expression
    type: str
    binding: str | None


@_node
class Switch(Expression):
    """A switch expression, with one result for each label."""

    selector: Expression
    labels: tuple[str, ...]
    results: tuple[Expression, ...]


@_node
class Old(Expression):
    """An expression that is evaluated in an earlier state, such as `\\old(operand)`."""

    operand: Expression
    label: str | None = None


@_node
class Function(Expression):
    """A call of one of JML's own functions, such as `\\typeof`."""

    word: str
    arguments: tuple[Expression, ...]


@_node
class TypeFunction(Expression):
    """A call of a JML function that takes a type, such as `\\type`."""

    word: str
    type: str


@_node
class Labelled(Expression):
    """An expression that `\\lbl`, `\\lblpos` or `\\lblneg` gives a name."""

    label: str
    operand: Expression


@_node
class Declarator(Node):
    """A declared variable, with its initial value if it has one."""

    type: str
    name: str
    value: Expression | None


@_node
class CaseValue(Expression):
    """A use of a variable that `old` declares. What surrounds it cannot capture its names."""

    definition: Callable[[], Declarator]
    forall_names: frozenset[str]
    """The variables of the case's `forall` that it depends on."""


@_node
class Let(Expression):
    """A `\\let` expression, which names a value for its body."""

    variable: Declarator
    body: Expression


@_node
class Lambda(Expression):
    """A lambda whose body is an expression."""

    types: tuple[str, ...]
    """Empty for a parameter whose type is inferred."""
    names: tuple[str, ...]
    body: Expression


@_node
class MethodReference(Expression):
    """A method reference, `target::name`."""

    target: Expression
    name: str


@_node
class Reach(Expression):
    """The objects that can be reached from one, `\\reach(root)`."""

    root: Expression


@_node
class Fresh(Expression):
    """The test that objects are newly created, `\\fresh(operands)`."""

    operands: tuple[Expression, ...]


@_node
class Quantified(Expression):
    """A quantified expression, such as `\\forall` or `\\sum`."""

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
    """A range of array elements, `a[low .. high]`. With neither end, it is `a[*]`."""

    array: Expression
    low: Expression | None
    high: Expression | None


@_node
class AllFields(Expression):
    """All fields of an object or a class, `target.*`."""

    target: Expression


@_node
class LocationKeyword(Expression):
    """One of the words `\\nothing`, `\\everything` and `\\not_specified`."""

    word: str


@_node
class Item(Node):
    """One part of an annotation, such as a modifier, a clause or a statement."""

    word: str
    """The keyword as it was spelled."""


class Modifier(Item):
    """A modifier, such as `pure` or `spec_public`."""


class Also(Item):
    """The word `also`, which joins specification cases."""


class Consequences(Item):
    """The word `implies_that` or `for_example`, which opens a section of a specification."""


class BehaviorKeyword(Item):
    """A word that opens a specification case, such as `normal_behavior`."""


@_node
class NestedCases(Item):
    """Specification cases between `{|` and `|}`."""

    items: tuple[Item, ...]


@_node
class Relation(Item):
    """A `behaviors` clause, which is about the preconditions of all of a method's cases."""

    relation: str


class Hint(Item):
    """An item that only steers a prover, such as `hence_by`."""


@_node
class Predicate(Item):
    """The base class of the items that hold one expression."""

    predicate: Expression


@_node
class Locations(Item):
    """The base class of the items that list locations."""

    locations: tuple[Expression, ...]


@_node
class Declaration(Item):
    """A declaration of ghost or model variables. The modifiers before it say which."""

    variables: tuple[Declarator, ...]


class ClassClause(Item):
    """The base class of the clauses that belong to a class."""


class Invariant(Predicate, ClassClause):
    """An `invariant` clause."""


class Constraint(Predicate, ClassClause):
    """A `constraint` clause, which relates the states before and after a call."""


class Initially(Predicate, ClassClause):
    """An `initially` clause."""


@_node
class Represents(ClassClause):
    """A `represents` clause, which gives a model field its value."""

    field: Expression
    value: Expression
    is_relation: bool


@_node
class MonitorsFor(ClassClause):
    """A `monitors_for` clause, which names the locks that guard a field."""

    field: Expression
    locks: tuple[Expression, ...]


@_node
class AccessCondition(ClassClause):
    """A `readable` or `writable` clause."""

    field: Expression
    predicate: Expression


@_node
class GroupClause(Item):
    """A `maps` clause or, with no locations, an `in` clause. It is about the field before it."""

    locations: tuple[Expression, ...]
    groups: tuple[Expression, ...]


class MethodClause(Item):
    """The base class of the clauses in a specification case."""


class Requires(Predicate, MethodClause):
    """A precondition."""


class Ensures(Predicate, MethodClause):
    """A postcondition for a normal return."""


class Diverges(Predicate, MethodClause):
    """A `diverges` clause, which says when a call need not end."""


class MeasuredBy(Predicate, MethodClause):
    """A `measured_by` clause, whose value must fall in each recursive call."""


class When(Predicate, MethodClause):
    """A `when` clause, which says that a call waits until its condition holds."""


@_node
class Signals(MethodClause):
    """A postcondition for a call that throws an exception of some type."""

    type: str
    name: str | None
    predicate: Expression | None


@_node
class SignalsOnly(MethodClause):
    """A `signals_only` clause, which lists the exceptions that a call may throw."""

    types: tuple[str, ...]


class Assignable(Locations, MethodClause):
    """A clause that lists the locations that a call may write."""


class Accessible(Locations, MethodClause):
    """A clause that lists the locations that a call may read."""


@_node
class CaseVariables(MethodClause):
    """An `old` or `forall` clause, which declares variables for a specification case."""

    variables: tuple[Declarator, ...]


class Statement(Item):
    """The base class of JML's statements."""


class Assert(Predicate, Statement):
    """An `assert` statement."""


class Assume(Predicate, Statement):
    """An `assume` statement."""


class Unreachable(Statement):
    """An `unreachable` statement."""


@_node
class Set(Statement):
    """A `set` statement, which assigns a ghost variable or evaluates an expression."""

    target: Expression
    operator: str | None
    """None if the target is a call."""
    value: Expression | None


class Label(Statement):
    """A label in JML, which names a state for `\\old`."""


class Refining(Item):
    """The word `refining`, which opens the specification of a statement."""


class Begin(Item):
    """The word `begin`, which opens a group of statements for a specification."""


class End(Item):
    """The word `end`, which closes the group that `begin` opened."""


class LoopClause(Item):
    """The base class of the clauses that stand before a loop."""


class LoopInvariant(Predicate, LoopClause):
    """A loop invariant."""


class Decreases(Predicate, LoopClause):
    """A loop variant, whose value must fall in each iteration."""


class LoopFrame(Locations, LoopClause):
    """A clause that lists the locations that a loop may write."""


def free_names(node: Node) -> frozenset[str]:
    """The simple names that are used in the node and not bound in it."""
    if isinstance(node, Name):
        return frozenset({node.name})
    if isinstance(node, CaseValue):
        return node.forall_names
    if isinstance(node, Let):
        return free_names(node.variable) | free_names(node.body) - {node.variable.name}
    names = frozenset[str]().union(*map(free_names, node.children()))
    return names.difference(node.names) if isinstance(node, Quantified | Lambda) else names


def pattern_names(node: Node) -> frozenset[str]:
    """The variables that `instanceof` patterns declare in the node."""
    return frozenset(
        part.binding for part in node.walk() if isinstance(part, InstanceOf) and part.binding
    )
