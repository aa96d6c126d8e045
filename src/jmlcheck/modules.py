"""The parts of a search that Python can replace or listen to. See docs/reference/plugins.md.

A module is any object with the methods of one or more of these protocols. One that leaves behaviour
out makes a pass `inconclusive`, unless its attribute `assumption` says why that cannot happen.
"""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from jmlcheck.base.diagnostics import Place


class Instance(Protocol):
    """An object of the checked program. Other values are numbers, booleans, strings or None."""

    @property
    def type(self) -> str: ...

    @property
    def number(self) -> int:
        """It tells the objects of one state apart."""

    @property
    def contents(self) -> Any:  # noqa: ANN401
        """A dict of fields, a list of elements, or an extension's data."""

    def __getitem__(self, key: Any) -> Any: ...  # noqa: ANN401


@dataclass(eq=False, frozen=True)
class Thread:
    """One thread of a state."""

    name: str
    """That of its declaration in a model, or of its class in Java."""
    object: Instance
    can_move: bool
    location: str | None
    """The name of the `loc` that it stands at."""
    place: Place | None
    locals: Mapping[str, Any]
    """Of all its calls. An inner one hides an outer one of the same name."""


class State(Protocol):
    """A state of the checked program, which a module can read but not change."""

    @property
    def globals(self) -> Mapping[str, Any]:
        """In Java, `Class.field` for the classes that the search has come to."""

    @property
    def threads(self) -> Sequence[Thread]: ...

    def key(self, ignoring: Collection[str] = ()) -> Hashable:
        """Equal for states that show the same, apart from the globals with these names."""


@dataclass(frozen=True)
class Transition:
    """A move of one thread from one numbered state to another."""

    source: int
    target: int | None
    """None if the path ends."""
    thread: int
    """Its index among the source's threads."""
    fails: bool


@runtime_checkable
class Order(Protocol):
    """A module that decides which state the search explores next."""

    def rank(self, state: State) -> float:
        """The state of the lowest rank is explored next, and among equals the newest."""


@runtime_checkable
class Scheduler(Protocol):
    """A module that restricts which threads may move in a state."""

    def select(self, state: State, ready: Sequence[Thread]) -> Iterable[Thread]:
        """Which of them may move: at least one. It must depend on the state alone."""


@runtime_checkable
class Equivalence(Protocol):
    """A module that makes the search treat different states as one."""

    def key(self, state: State) -> Hashable:
        """Of the states with one key, only the first is explored."""


@runtime_checkable
class Listener(Protocol):
    """A module that is told of each state and transition."""

    def on_start(self) -> None:
        """A search begins, or begins again. The numbers of states so far no longer count."""

    def on_state(self, number: int, state: State) -> None:
        """For each state, once, and before any transition that leads to it."""

    def on_transition(self, transition: Transition) -> None: ...
