"""What is in scope at a place in a method's body, and the regions that are open there."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from jmlcheck.translator.jml import syntax
from jmlcheck.translator.weave.setting import Moment, Setting
from jmlcheck.translator.weave.statements import GhostLocal


@dataclass(frozen=True)
class Pending:
    """A method, or a region of it, that has been entered and not yet left at some place."""

    labels: tuple[str | None, ...]
    save: Callable[[syntax.Item, str], int]
    variables: frozenset[str]
    on_use: Callable[[], None] = lambda: None


@dataclass(frozen=True)
class Context:
    """The variables and open regions at one place in a method's body."""

    parameters: tuple[str, ...] = ()
    variables: frozenset[str] = frozenset()
    """Parameters and ghost locals included."""
    blank: frozenset[str] = frozenset()
    """Those declared with no value."""
    ghosts: Mapping[str, GhostLocal] = field(default_factory=dict)
    count: Callable[[], str] | None = None
    pending: tuple[Pending, ...] = ()
    non_null: Mapping[str, int] = field(default_factory=dict)
    frozen: Mapping[str, int] = field(default_factory=dict)
    """The locals that a loop's frame leaves out. Here and above, each has its trap."""

    def declaring(self, names: Iterable[str], *, blank: bool = False) -> "Context":
        new = frozenset(names)
        return replace(
            self,
            variables=self.variables | new,
            blank=self.blank | new if blank else self.blank - new,
        )

    def inside(self, pending: Pending) -> "Context":
        return replace(self, pending=(*self.pending, pending))

    def setting(self, base: Setting) -> Setting:
        """For a check that has a pending call of its own, on top of those here."""
        moments = {
            label: Moment(len(self.pending) - index, each.save, each.variables, on_use=each.on_use)
            for index, each in enumerate(self.pending)
            for label in each.labels
        }
        ghosts: dict[str, Callable[[], str]] = {
            name: each.read for name, each in self.ghosts.items()
        }
        if self.count:
            ghosts |= dict.fromkeys(["\\count", "\\index"], self.count)
        return replace(
            base, moments=moments, variables=self.variables, ghosts=ghosts, roots=self.parameters
        )
