"""The contracts of woven sources: what the weaver tells the bytecode translator.

Each clause is a private synthetic method of the class that declares it. Its name starts with
`SYNTHETIC_PREFIX` and is unique in the run. It is static if the method or invariant is; a
constructor's clauses are instance methods. It takes the declared parameters of its method, and
after them the result (`ensures` of a non-void method) or the `Throwable` (`signals`).

A clause in a method's body is a fragment instead: code between `Spec.begin(n)` and `Spec.end()`,
which the translator lifts out into a function of the locals that it uses. `fragment_name(n)` stands
for it wherever a method's name would.
"""

import dataclasses
from collections.abc import Callable
from enum import StrEnum

from msgspec import Struct, field

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.bir.code import Part
from jmlcheck.result import VacuityKind

SYNTHETIC_PREFIX = "$jml$"
CLASS_MARKER = SYNTHETIC_PREFIX + "class$"
"""With an index into `Specs.classes`, the name of an empty method that marks that class."""
FIELD_MARKER = SYNTHETIC_PREFIX + "field$"
"""With a name, a method that declares a ghost or model field of its result's type."""
BLOCK_SIZE = 1024
"""A file gets the numbers for its names and keys in blocks of this many."""


def fragment_name(number: int) -> str:
    return f"{SYNTHETIC_PREFIX}fragment${number}"


class Clause(Struct, frozen=True):
    """A clause whose synthetic method returns whether it holds."""

    text: str
    place: Place
    method: str


class Frame(Struct, frozen=True):
    """A clause that lists locations. Each void method names one location; `\\nothing` has none."""

    text: str
    place: Place
    methods: tuple[str, ...]
    locations: tuple[str, ...] = ()
    """For `assignable`, the text of each."""


class Behavior(StrEnum):
    """How a specification case lets a call end: in any way, by returning, or by throwing."""

    ANY = "behavior"
    NORMAL = "normal_behavior"
    EXCEPTIONAL = "exceptional_behavior"


class SavedOld(Struct, frozen=True):
    """An `\\old` that is evaluated at entry: its void method calls `Spec.keep(key, value)`."""

    key: int
    method: str
    place: Place
    """Of its clause."""


class Watch(Struct, frozen=True):
    """A request to keep, under a key, whether a call wrote inside some locations, or outside."""

    key: int
    frame: Frame
    inside: bool


class SpecCase(Struct, frozen=True):
    """One specification case of a method or a region."""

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
    implied: tuple[Clause, ...] = ()
    """`requires_redundantly`: due if the case applies."""
    readable: tuple[Frame, ...] = ()
    watches: tuple[Watch, ...] = ()
    diverges: tuple[Clause, ...] = ()
    when: tuple[Clause, ...] = ()
    measures: tuple[Clause, ...] = ()
    """Each compares with what the enclosing call of the method saved, before this one saves."""
    is_consequence: bool = False
    """It applies like any other, but does not widen the precondition."""
    is_inherited: bool = True
    is_same: bool = False
    """It has `requires \\same`, which is not among `requires`."""


class Relation(Struct, frozen=True):
    """A `behaviors` clause: each call meets at most one precondition, or else at least one."""

    text: str
    place: Place
    is_disjoint: bool
    is_local: bool
    """It is not about the inherited cases."""
    preconditions: tuple[tuple[Clause, ...], ...] = ()
    """Of each case that it is about. They are filled in once the overridden methods are known."""


class Storage(StrEnum):
    """Whether a variable is Java's own, a ghost or a model field."""

    JAVA = "java"
    GHOST = "ghost"
    MODEL = "model"


class Variable(Struct, frozen=True):
    """A parameter or field. `non_null` is ignored for primitives."""

    name: str
    place: Place
    non_null: bool
    storage: Storage = Storage.JAVA
    is_unbounded: bool = False
    """It is a `\\bigint`."""


class MethodSpec(Struct, frozen=True):
    """A method or constructor annotated `@jmlcheck.spec.Specified(index into Specs.methods)`."""

    place: Place
    parameters: tuple[Variable, ...]
    non_null_result: bool = False
    cases: tuple[SpecCase, ...] = ()
    pure: Place | None = None
    helper: bool = False
    atomic: Place | None = None
    locks: tuple[Clause, ...] = ()
    """From `@GuardedBy`: the caller holds them."""
    body_olds: tuple[SavedOld, ...] | None = None
    """What the clauses in its body need from its entry. None if they never look back at it."""
    relations: tuple[Relation, ...] = ()


class Constraint(Struct, frozen=True):
    """A `constraint` clause, with the `\\old` values that it needs."""

    clause: Clause
    olds: tuple[SavedOld, ...]


class Promises(Struct, frozen=True):
    """The clauses about the instances of a class, or else those about its static state."""

    invariants: tuple[Clause, ...] = ()
    initially: tuple[Clause, ...] = ()
    constraints: tuple[Constraint, ...] = ()


class GroupMember(Struct, frozen=True):
    """Locations that an `in` or `maps` clause adds to a model field's data group."""

    group: str
    """A method that names the model field, as one of a `Frame` does."""
    frame: Frame


class Guard(Struct, frozen=True):
    """The clauses that must hold wherever code reads or writes one field."""

    field: str
    """A method that names it, as one of a `Frame` does."""
    kind: str
    on_read: Clause | None
    on_write: Clause | None


class ClassSpec(Struct, frozen=True):
    """The JML that belongs to one class rather than to its methods."""

    instance: Promises = Promises()
    static: Promises = Promises()
    fields: tuple[Variable, ...] = ()
    represents: tuple[Clause, ...] = ()
    """Each method assigns the value to its model field."""
    group_members: tuple[GroupMember, ...] = ()
    guards: tuple[Guard, ...] = ()
    is_single_threaded: bool = False


class Effect(StrEnum):
    """What a JML statement does: check a condition, assume one, or assign."""

    DEMAND = "demand"
    ASSUME = "assume"
    SET = "set"


class Statement(Struct, frozen=True):
    """A JML statement: a fragment that runs where it stands."""

    clause: Clause
    effect: Effect
    kind: str = ""
    """With the message, what a false demand is."""
    message: str = ""
    looks_back: bool = False
    """It uses an earlier state."""
    is_obligation: bool = True


class Region(Struct, frozen=True):
    """A part of a method with its own entry: from `Spec.enter(n)` to `Spec.leave(thrown, n)`."""

    name: str
    cases: tuple[SpecCase, ...] = ()
    olds: tuple[SavedOld, ...] = ()
    is_redone: bool = False


class Trap(Struct, frozen=True):
    """The violation that `Spec.nonNull(value, n)` or `Spec.stray(value, n)` reports."""

    kind: str
    message: str
    text: str
    place: Place


class CodeMath(Struct, frozen=True):
    """A range of lines, and whether overflow is a violation there. The innermost range counts."""

    place: Place
    lines: range
    is_safe: bool


class Hint(Struct, frozen=True):
    """A part of a clause that a report may show, or whose evaluation coverage counts."""

    text: str
    place: Place
    """Of the clause."""
    part: Part | None = None
    vacuity: VacuityKind | None = None
    """It has either this or `part`."""


@dataclasses.dataclass(frozen=True)
class Question:
    """A JML expression that a temporal property needs as a method of this class."""

    file: str
    owner: str
    label: str
    """What messages call it."""
    text: str
    is_static: bool
    start: Place
    place: Callable[[int], Place] = dataclasses.field(compare=False, repr=False)
    """By an offset into the text."""

    @property
    def key(self) -> str:
        return repr((self.owner, self.label, self.text, self.is_static))


class Callee(Struct, frozen=True):
    """The methods of one name that a class declares, and all that override them."""

    owner: str
    name: str
    inherited: tuple[tuple[str, str, str], ...] = ()
    """Methods of unrelated classes, which a subclass uses to implement these."""


class Meanings(Struct):
    """What the atoms of the run's temporal properties stand for."""

    atoms: dict[tuple[str, str, bool], tuple[str, str] | str] = field(default_factory=dict)
    """By the harness's class, the atom's text and `wants_signal`: a class and the key of its
    `Question`, or a signal."""
    callees: dict[str, Callee] = field(default_factory=dict)
    """By what a signal has in its parentheses."""


class Specs(Struct):
    """The specifications of every class, method and constructor in the files that have JML."""

    classes: dict[int, ClassSpec] = field(default_factory=dict)
    methods: dict[int, MethodSpec] = field(default_factory=dict)
    statements: dict[int, Statement] = field(default_factory=dict)
    regions: dict[int, Region] = field(default_factory=dict)
    traps: dict[int, Trap] = field(default_factory=dict)
    code_math: dict[str, list[CodeMath]] = field(default_factory=dict)
    """By file."""
    places: dict[str, Place] = field(default_factory=dict)
    """Of the clause behind each synthetic method and fragment."""
    shown: dict[int, Hint] = field(default_factory=dict)
    """By the index in `Spec.show(index, expression)`."""
    listed: list[Diagnostic] = field(default_factory=list)
    """The JML that decides nothing."""
    unread: list[Diagnostic] = field(default_factory=list)
    """What its author must have meant to be checked, and is not. It keeps a run from passing."""
    blocks: dict[int, str] = field(default_factory=dict)
    """The Java file that each block of numbers belongs to."""
    answers: dict[str, str] = field(default_factory=dict)
    """The synthetic method for each `Question`, by its key."""
    meanings: Meanings = field(default_factory=Meanings)

    def add(self, other: "Specs") -> None:
        """Adds the tables and lists of other files."""
        for name in self.__struct_fields__:
            match getattr(self, name):
                case dict() as table:
                    table.update(getattr(other, name))
                case list() as entries:
                    entries.extend(getattr(other, name))


class CompiledClass(Struct, frozen=True):
    """A class file that was compiled from the user's sources."""

    data: bytes
    source: str
    """The file that declares it, as the user spelled it. Weaving keeps the code's line numbers."""


class Compiled(Struct, frozen=True):
    """The user's sources after weaving and compiling: class files and their specifications."""

    classes: dict[str, CompiledClass]
    """By internal name, such as `shop/Queue$Node`."""
    specs: Specs
