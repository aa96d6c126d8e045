"""Connects a run's modules to a search, and says what they left out."""

import math
from collections.abc import Hashable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from typing import Any, TypeVar

from jmlcheck.base.diagnostics import InputError
from jmlcheck.base.options import Options, SearchOrder
from jmlcheck.base.plugins import Plugins, blaming
from jmlcheck.bir.code import Topic
from jmlcheck.engines.explicit.loader import Loader
from jmlcheck.engines.explicit.traces import raw_snapshot_of
from jmlcheck.engines.findings import Fate
from jmlcheck.modules import Equivalence, Listener, Order, Scheduler, Transition
from jmlcheck.run.plans.hooks.views import StateView

_T = TypeVar("_T")
_EVENTS = ("on_start", "on_state", "on_transition")


def _name(module: object) -> str:
    return f"the module {type(module).__name__}"


def _blaming(module: object) -> AbstractContextManager[None]:
    return blaming(_name(module))


def modules_of(options: Options) -> list[object]:
    """Raises InputError."""
    if isinstance(options.modules, str):
        raise TypeError("modules must be a sequence, not one string")
    plugins, made = Plugins(options.plugins), []
    for each in options.modules:
        found = plugins.module(each) if isinstance(each, str) else each
        if found is None:
            raise InputError.saying(f"no module {each} is installed; name its file with --plugin")
        with blaming(f"the module {each}"):
            made.append(found() if isinstance(found, type) else found)
        missing = [each for each in _EVENTS if not hasattr(made[-1], each)]
        if 0 < len(missing) < len(_EVENTS):
            raise InputError.saying(f"{_name(made[-1])} listens, but has no method {missing[0]}")
        if not isinstance(made[-1], Order | Scheduler | Equivalence | Listener):
            raise InputError.saying(
                f"{_name(made[-1])} has no method rank, select, key or on_state"
            )
    return made


class ModuleHooks:
    """The kernel's callbacks into a run's modules. Raises InputError if those conflict."""

    def __init__(self, modules: Sequence[object], loader: Loader, options: Options) -> None:
        self._loader = loader
        self._order = _only([each for each in modules if isinstance(each, Order)], "rank")
        self._scheduler = _only([e for e in modules if isinstance(e, Scheduler)], "select")
        self._equivalence = _only([e for e in modules if isinstance(e, Equivalence)], "key")
        self._listeners = [each for each in modules if isinstance(each, Listener)]
        self.ranks, self.schedules = self._order is not None, self._scheduler is not None
        self.identifies, self.listens = self._equivalence is not None, bool(self._listeners)
        if self.ranks and options.search != SearchOrder.AUTO:
            raise InputError.saying(f"{_name(self._order)} orders the search; leave out --search")
        if self.identifies and (options.ltl or options.ctl or options.patterns or options.regex):
            raise InputError.saying(
                f"{_name(self._equivalence)} merges states, which temporal properties cannot allow"
            )
        is_partial = self.schedules and not getattr(self._scheduler, "assumption", None)
        if is_partial and (options.ctl or options.fair):
            raise InputError.saying(
                f"{_name(self._scheduler)} leaves out runs that --ctl and --fair count on; give "
                "it an `assumption` if they cannot occur"
            )
        self._keys: set[Hashable] = set()
        self._has_merged = self._has_passed_over = False

    def remarks(self) -> Iterator[tuple[Topic, str]]:
        for module, has_dropped, what in (
            (self._scheduler, self._has_passed_over, "left out schedules"),
            (self._equivalence, self._has_merged, "merged states"),
        ):
            reason = getattr(module, "assumption", None)
            if has_dropped and reason:
                yield Topic.ASSUMPTION, f"{_name(module)} {what}, assuming that {reason}"
            elif has_dropped:
                yield Topic.INCOMPLETE, f"{_name(module)} {what}"

    def _view(self, snapshot: tuple[Any, ...]) -> StateView:
        return StateView(self._loader, partial(raw_snapshot_of, self._loader, snapshot))

    # The kernel calls the rest.

    def schedule(self, snapshot: tuple[Any, ...]) -> list[bool]:
        assert self._scheduler is not None
        state = self._view(snapshot)
        ready = [each for each in state.threads if each.can_move]
        with _blaming(self._scheduler):
            chosen, again = ({*self._scheduler.select(state, [*ready])} for _ in range(2))
        if chosen != again:
            problem = "selects other threads when asked again; it may depend only on the state"
            raise InputError.saying(f"{_name(self._scheduler)} {problem}")
        if not chosen or not chosen <= {*ready}:
            problem = "must select some of the threads that it is offered"
            raise InputError.saying(f"{_name(self._scheduler)} {problem}")
        self._has_passed_over |= len(chosen) < len(ready)
        return [each in chosen for each in state.threads]

    def begin_pass(self) -> None:
        self._keys.clear()
        for each in self._listeners:
            with _blaming(each):
                each.on_start()

    def meet(self, state: int, snapshot: tuple[Any, ...]) -> float | None:
        view = self._view(snapshot)
        for each in self._listeners:
            with _blaming(each):
                each.on_state(state - self._loader.program.has_set_up, view)
        if self._equivalence is not None:
            known = len(self._keys)
            with _blaming(self._equivalence):
                self._keys.add(self._equivalence.key(view))
            if len(self._keys) == known:
                self._has_merged = True
                return None
        if self._order is None:
            return 0
        with _blaming(self._order):
            rank = float(self._order.rank(view))
        if math.isnan(rank):
            raise InputError.saying(f"{_name(self._order)} gives a rank that is not a number")
        return rank

    def move(self, source: int, target: int, thread: int, fate: str) -> None:
        skipped = self._loader.program.has_set_up
        ending = target - skipped if target else None
        transition = Transition(source - skipped, ending, thread, fate == Fate.FAILS)
        for each in self._listeners if transition.source else ():
            with _blaming(each):
                each.on_transition(transition)


def _only(modules: Sequence[_T], method: str) -> _T | None:
    if len(modules) > 1:
        names = " and ".join(map(_name, modules[:2]))
        raise InputError.saying(f"{names} both have a method {method}; give one of them")
    return next(iter(modules), None)
