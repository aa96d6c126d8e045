"""One run of a program, a transition at a time."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from jmlcheck.base.diagnostics import Place
from jmlcheck.base.options import Options
from jmlcheck.engines.explicit.loader import Loader
from jmlcheck.engines.explicit.walk import Option, Sight, Walk
from jmlcheck.engines.findings import Event, EventKind, Fate
from jmlcheck.result import Violation
from jmlcheck.run.explain.narrator import Narrator, is_told
from jmlcheck.run.explain.violations import explain
from jmlcheck.run.plans.hooks.hooks import ModuleHooks, modules_of
from jmlcheck.run.plans.hooks.views import StateView
from jmlcheck.tools.simulate.describing import state_lines
from jmlcheck.tools.simulate.stopping import error_of


@dataclass(frozen=True)
class Move:
    """A transition that a simulation can take or has taken."""

    thread: str
    place: Place | None
    events: tuple[str, ...]
    """If it does nothing that others could see, its line of the source."""
    is_spurious: bool = False
    """It is a wake-up that nothing caused."""
    is_dropped: bool = False
    """It ends in a false assumption."""


class Simulation:
    """A run that the caller steers, one move at a time.

    Use it in a `with` statement. Its methods raise InputError for what cannot be run.
    """

    def __init__(
        self,
        name: str,
        loader: Loader,
        options: Options,
        source_text: Callable[[str], str],
    ) -> None:
        self.name = name
        self.close: Callable[[], None] = lambda: None
        self._loader, self._source_text = loader, source_text
        modules = modules_of(options)
        self._hooks = ModuleHooks(modules, loader, options) if modules else None
        self._walk = Walk(loader, options, self._hooks)
        self._narrator = Narrator(())
        self._taken: list[tuple[int, int, Option]] = []
        """Each option with its thread, and how many of that thread's came before it."""
        self._sight = self._look()

    def __enter__(self) -> "Simulation":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def moves(self) -> list[Move]:
        """What can happen next. None once the run has ended."""
        return [*map(self._move, self._sight.options)]

    @property
    def path(self) -> list[Move]:
        return [self._move(option) for _, _, option in self._taken]

    @property
    def depth(self) -> int:
        return len(self._taken)

    @property
    def violations(self) -> list[Violation]:
        """What has just failed. The run can go on after a race."""
        found = (explain(each, self._source_text, "") for each in self._sight.violations)
        return [replace(each, fails_serially=None, target=self.name) for each in found]

    @property
    def state(self) -> StateView:
        snapshot = self._sight.snapshot
        return StateView(self._loader, lambda: snapshot, self._narrator.name)

    @property
    def remarks(self) -> list[str]:
        return [text for _, text in self._hooks.remarks()] if self._hooks else []

    def state_lines(self) -> list[str]:
        return state_lines(self.state, with_thread_names=True)

    def take(self, index: int) -> Move:
        """One of `moves`."""
        options = self._sight.options
        option = options[index]
        rank = sum(each.thread == option.thread for each in options[:index])
        self._taken.append((option.thread, rank, option))
        self._walk.take(index % len(options))
        self._narrator.learn(option.events)
        move, self._sight = self._move(option), self._look()
        return move

    def undo(self) -> None:
        if self._taken:
            self._taken.pop()
            self._walk.undo()
            self._sight = self._look()

    def wander(self, steps: int, chance: random.Random) -> Iterator[Move]:
        """Each thread is as likely as any other. It avoids what an assumption would drop."""
        for _ in range(steps):
            options = [*enumerate(self._sight.options)]
            options = [e for e in options if e[1].fate is not Fate.DROPPED] or options
            if not options:
                return
            # A run in which every wait ends at once would show little.
            is_rare = chance.random() < 0.05
            options = [e for e in options if is_rare or not e[1].is_spurious] or options
            thread = chance.choice(sorted({each.thread for _, each in options}))
            yield self.take(chance.choice([at for at, each in options if each.thread == thread]))
            if self._sight.violations:
                return

    def _look(self) -> Sight:
        """When the kernel learns something it goes back to the start, and the path is run again."""
        position = len(self._taken)
        is_at_start = not self._taken
        while True:
            sight = self._walk.look()
            if sight is None:
                position, is_at_start = 0, True
            elif not isinstance(sight, Sight):
                raise error_of(sight)
            elif is_at_start and self._is_set_up(sight):
                is_at_start = False
                self._narrator.learn(sight.options[0].events)
                self._walk.take(0)
            elif position == len(self._taken):
                return sight
            else:
                thread, rank, _ = self._taken[position]
                own = [at for at, each in enumerate(sight.options) if each.thread == thread]
                if own:
                    self._walk.take(own[min(rank, len(own) - 1)])
                    position += 1
                else:
                    del self._taken[position:]

    def _is_set_up(self, sight: Sight) -> bool:
        program, threads = self._loader.program, sight.snapshot.threads
        frames = (frame for each in threads for frame in each.frames)
        is_there = any(each.function is program.main for each in frames)
        return program.has_set_up and is_there and bool(sight.options)

    def _move(self, option: Option) -> Move:
        narrator = self._narrator
        told = [each for each in option.events if is_told(each)]
        words = [*dict.fromkeys(map(narrator.brief, told))]
        words += {Fate.FAILS: ["fail"], Fate.HALTS: ["exit"], Fate.DROPPED: ["assume false"]}.get(
            option.fate, []
        )
        place = _first_place(option.events)
        if place and not words:
            words = self._source_text(place.file).split("\n")[place.line - 1 : place.line]
        return Move(
            narrator.thread(option.thread),
            place,
            tuple(each.strip() for each in words),
            option.is_spurious,
            option.fate is Fate.DROPPED,
        )


def _first_place(events: Sequence[Event]) -> Place | None:
    placed = (each for each in events if is_told(each) or each.kind is EventKind.TRANSFORM)
    return next(filter(None, (each.place for each in placed)), None)
