"""What the weaver needs to know of declarations. Types are text, without annotations."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tree_sitter import Node


@dataclass(frozen=True)
class Head:
    """The part of a declaration before its type or keyword."""

    zones: tuple[range, ...]
    """Where its JML may stand: from the end of what precedes it, and before an array's brackets."""
    start: int
    """Of the first Java token."""
    java_modifiers: frozenset[str] = frozenset()
    annotated_nullable: bool = False
    guarded_by: tuple[range, ...] = ()
    """Each value of a `@GuardedBy` annotation, with its quotes."""
    type_start: int = 0


@dataclass(frozen=True)
class DeclaredName:
    """A name, with the offset where it is declared."""

    text: str
    offset: int


@dataclass(frozen=True)
class ParameterDeclaration:
    """The declaration of a parameter or a record component."""

    head: Head
    type: str
    name: DeclaredName


@dataclass(frozen=True)
class FieldDeclaration:
    """The declaration of one or more fields."""

    head: Head
    names: tuple[DeclaredName, ...]


@dataclass(frozen=True)
class MethodDeclaration:
    """The declaration of a method or a constructor."""

    head: Head
    name: DeclaredName
    type_parameters: str
    type_bounds: Mapping[str, str]
    """The erasure of each type variable in scope."""
    result_type: str | None
    """None for a constructor."""
    parameters: tuple[ParameterDeclaration, ...] | None
    """None for a compact constructor, which takes the record's components."""
    before_body: range
    """The other place where its specification may stand."""
    body: Node
    """Its block, or its semicolon."""


@dataclass(eq=False)
class ClassDeclaration:
    """The declaration of a class, an interface, an enum or a record, with its members."""

    kind: str
    """Its keyword; `@interface`; or `class` if it is anonymous or implicit."""
    enclosing: "ClassDeclaration | None"
    type_bounds: Mapping[str, str]
    body: range
    """Inside the braces."""
    head: Head | None = None
    name: DeclaredName | None = None
    components: tuple[ParameterDeclaration, ...] = ()
    fields: list[FieldDeclaration] = field(default_factory=list)
    methods: list[MethodDeclaration] = field(default_factory=list)
    gaps: list[range] = field(default_factory=list)
    """The spaces between its members."""
    members_start: int = 0
    """In an enum, where its constants end."""
    other_code: list[Node] = field(default_factory=list)
    """Initialisers, fields and enum constants."""
