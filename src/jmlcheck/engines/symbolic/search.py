"""What all paths through one method share: the program, the bounds, and what has been learnt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, TypeVar

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.bir.code import Program, Topic
from jmlcheck.bir.types import Type
from jmlcheck.bir.values import Constant
from jmlcheck.engines.symbolic.classes import InputClasses
from jmlcheck.engines.symbolic.endings import Learnt
from jmlcheck.engines.symbolic.objects import Holder, SymbolicObject
from jmlcheck.engines.symbolic.operations import Operations
from jmlcheck.translator.classes.classfile import ClassFile

_T = TypeVar("_T")
Remark = tuple[Topic, Place | None, str]


class Cost(Enum):
    """What multiplies the paths, and so is left out until one of them needs it."""

    ORDERS = auto()
    """Both directions of `Set.of` and `Map.of`."""
    EXITS = auto()
    """The exit checks of earlier calls. Without them there are only more inputs."""


@dataclass
class Lessons:
    """What the paths have learnt. Only `constructed` and `built` leave inputs out."""

    initialised: dict[ClassFile, None] = field(default_factory=dict)
    """The user's classes that each path initialises before the call."""
    constructed: dict[ClassFile, None] = field(default_factory=dict)
    """Their final fields come from a constructor, and the others are unknowns."""
    built: dict[Holder, None] = field(default_factory=dict)
    """All their state comes from real calls."""
    kinds: dict[tuple[Type, Type], None] = field(default_factory=dict)
    """A type, and a further class for it that the code has asked about."""
    words: dict[str, None] = field(default_factory=dict)
    """The long texts that the code has compared an input with."""
    costs: dict[Cost, None] = field(default_factory=dict)
    written: dict[tuple[object, int | None, object], None] = field(default_factory=dict)
    """A loop, and what its iterations write: in a register's object or in any, a kind of slot."""


def learn(lessons: dict[_T, None], *more: _T) -> None:
    if any(each not in lessons for each in more):
        lessons |= dict.fromkeys(more)
        raise Learnt


@dataclass
class Ledger:
    """What the paths have met."""

    reached: set[Diagnostic] = field(default_factory=set)
    remarks: dict[Remark, None] = field(default_factory=dict)
    tried: dict[object, bool] = field(default_factory=dict)
    """Classes of inputs and methods of stubs, each with whether a path ever got past it."""
    states: dict[object, tuple[int, object]] = field(default_factory=dict)
    """That earlier calls have led to, each with how many calls and which decisions did so first."""
    doubted: dict[Holder, None] = field(default_factory=dict)
    """Real calls on them can give inputs that lazy ones leave out."""
    wants_a_call: bool = False
    """With one more earlier call there would be more inputs."""


@dataclass
class Search:
    """The bounds, the lessons and the caches that all paths through one method share."""

    program: Program
    classes: InputClasses
    bound: int
    unroll: int
    calls: int = 0
    """How many may come before the checked one, for all inputs together."""
    repeats: Sequence[int] = ()
    """If given, the earlier calls are one call with sample arguments, so many times."""
    plain_lap: float = 1
    """How much a lap counts towards `unroll` if the input decides only whether it is the last."""
    poll: Callable[[], None] = lambda: None
    is_modular: bool = False
    uses_invariants: bool = False
    is_sampling: bool = False
    """It looks for telling arguments, and proves nothing."""
    builds_all: bool = False
    lessons: Lessons = field(default_factory=Lessons)
    ledger: Ledger = field(default_factory=Ledger)
    library: dict[Constant, SymbolicObject] = field(default_factory=dict)
    known: dict[object, Any] = field(default_factory=dict)
    """What has been worked out about the program, by any key."""

    @property
    def operations(self) -> Operations:
        return self.once(Operations, lambda: Operations(self.classes))

    def at_bound(self, bound: int) -> "Search":
        """It shares nothing that it could learn, since that would spoil this one's branches."""
        lessons = Lessons(built={**self.lessons.built})
        return replace(self, bound=bound, lessons=lessons, ledger=Ledger())

    def is_built(self, holder: Holder) -> bool:
        return self.builds_all or holder in self.lessons.built

    def once(self, key: object, compute: Callable[[], _T]) -> _T:
        if key not in self.known:
            self.known[key] = compute()
        value: _T = self.known[key]
        return value

    def remark(self, topic: Topic, text: str, place: Place | None = None) -> None:
        self.ledger.remarks[topic, place, text] = None
