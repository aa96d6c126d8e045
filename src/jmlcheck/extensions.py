"""What an extension of BIR is written with. See docs/reference/plugins.md."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

_T = TypeVar("_T")
_F = TypeVar("_F", bound=Callable[..., Any])


def operation(method: _F) -> _F:
    """Lets models call the method, as an `expdef` or an `actiondef`."""
    method.is_operation = True  # type: ignore[attr-defined]
    return method


class RunTimeError(Exception):
    """The error that an operation raises for a model's mistake. It gets a counterexample."""


class Extension:
    """The base class of BIR extensions.

    Each operation gets its own copies of the extension's values, and may change them. An extension
    must keep no state of its own, since it is asked only once about the same arguments.
    """

    _pick: Callable[[Iterable[Any]], Any]

    def choose(self, options: Iterable[_T]) -> _T:
        """Any one of them. The search tries each."""
        chosen: _T = self._pick(options)
        return chosen

    def canonical(self, value: Any) -> Any:  # noqa: ANN401
        """What to store for a value. Values with one canonical form are the same state."""
        return value


class Reference:
    """A record, an array, a lock or a thread of the model. It can be compared, hashed and kept."""

    __slots__ = ()


class SetModule(Extension):
    """The built-in extension for sets. The order of insertion never tells two states apart."""

    @operation
    def create(self, *members: object) -> set[object]:
        return set(members)

    @operation
    def select_element(self, members: set[object]) -> object:
        return self.choose(members)

    @operation
    def is_empty(self, members: set[object]) -> bool:
        return not members

    @operation
    def size(self, members: set[object]) -> int:
        return len(members)

    @operation
    def contains(self, members: set[object], member: object) -> bool:
        return member in members

    @operation
    def add(self, members: set[object], member: object) -> None:
        members.add(member)

    @operation
    def remove(self, members: set[object], member: object) -> None:
        members.discard(member)

    # The lists keep the order of a set from deciding whether a test that fails is reached.

    @operation
    def for_all(self, holds: Callable[[object], bool], members: set[object]) -> bool:
        return all([*map(holds, members)])

    @operation
    def exists(self, holds: Callable[[object], bool], members: set[object]) -> bool:
        return any([*map(holds, members)])
