"""The contracts of woven sources: what the weaver tells the bytecode translator.

Each clause is a private synthetic method of the class that declares it. Its name starts with
`SYNTHETIC_PREFIX` and is unique in the run. It is static if the method or invariant is; a
constructor's clauses are instance methods. It takes the declared parameters of its method, and
after them the result (`ensures` of a non-void method) or the `Throwable` (`signals`).
"""

from dataclasses import dataclass, field
from enum import StrEnum

from jmlcheck.result import Place

SYNTHETIC_PREFIX = "$jml$"
CLASS_MARKER = SYNTHETIC_PREFIX + "class$"
"""With an index into `Specs.classes`, the name of an empty method that marks that class."""


@dataclass(frozen=True)
class Clause:
    """A clause whose synthetic method returns whether it holds."""

    text: str
    place: Place
    method: str


@dataclass(frozen=True)
class Frame:
    """An `assignable` clause. Each void method names one location; `\\nothing` has none."""

    text: str
    place: Place
    methods: tuple[str, ...]


class Behavior(StrEnum):
    ANY = "behavior"
    NORMAL = "normal_behavior"
    EXCEPTIONAL = "exceptional_behavior"


@dataclass(frozen=True)
class SavedOld:
    """An `\\old` that is evaluated at entry: its void method calls `Spec.keep(key, value)`."""

    key: int
    method: str
    place: Place
    """Of its clause."""


@dataclass(frozen=True)
class SpecCase:
    place: Place
    """Of the behavior keyword, or else of the first clause."""
    behavior: Behavior = Behavior.ANY
    requires: tuple[Clause, ...] = ()
    ensures: tuple[Clause, ...] = ()
    signals: tuple[Clause, ...] = ()
    """`signals` and `signals_only`, in source order. Each is true of an exception it allows."""
    frames: tuple[Frame, ...] = ()
    """Their union may be written. With none, everything may."""
    olds: tuple[SavedOld, ...] = ()


@dataclass(frozen=True)
class Variable:
    """A parameter or field. `non_null` is ignored for primitives."""

    name: str
    place: Place
    non_null: bool


@dataclass(frozen=True)
class MethodSpec:
    """A method or constructor annotated `@jmlcheck.spec.Specified(index into Specs.methods)`."""

    place: Place
    parameters: tuple[Variable, ...]
    non_null_result: bool = False
    cases: tuple[SpecCase, ...] = ()
    pure: Place | None = None
    helper: bool = False


@dataclass(frozen=True)
class ClassSpec:
    invariants: tuple[Clause, ...] = ()
    static_invariants: tuple[Clause, ...] = ()
    fields: tuple[Variable, ...] = ()


@dataclass
class Specs:
    """Every class, method and constructor of the files that have JML."""

    classes: list[ClassSpec] = field(default_factory=list)
    methods: list[MethodSpec] = field(default_factory=list)
    shown: list[str] = field(default_factory=list)
    """The source text of the expression in `Spec.show(index, expression)`."""
    informal: list[tuple[str, Place]] = field(default_factory=list)
    """Each `(* ... *)`: taken to be true, and listed as not checked."""


@dataclass(frozen=True)
class CompiledClass:
    data: bytes
    source: str
    """The file that declares it, as the user spelled it. Weaving keeps the code's line numbers."""


@dataclass(frozen=True)
class Compiled:
    classes: dict[str, CompiledClass]
    """By internal name, such as `shop/Queue$Node`."""
    specs: Specs
