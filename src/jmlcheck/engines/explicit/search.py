"""Searches the states of a BIR program."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from msgspec import Struct

from jmlcheck.base.options import MOST_WORKERS, Options, SearchOrder, Technique
from jmlcheck.bir.code import Program
from jmlcheck.engines.explicit import _kernel
from jmlcheck.engines.explicit.growth import growths_of
from jmlcheck.engines.explicit.history_monitor import HistoryMonitor
from jmlcheck.engines.explicit.loader import Loader
from jmlcheck.engines.explicit.machine import default_memory_limit, default_workers
from jmlcheck.engines.explicit.saved_schedule import SavedSchedule, ScheduleFollower
from jmlcheck.engines.explicit.traces import finding_of
from jmlcheck.engines.findings import Findings, Gap, Limit, Refusal, RefusalCode
from jmlcheck.result import Stats

_MOST = 2**63
BATCHES_FROM = 30_000
"""A smaller search is over before workers would gain. Tests lower it, and the next two."""
CLEARS_FROM = 5_000
"""By so many states, a field that is ever read most likely has been."""
PARKS_FROM = 256
"""In words. A smaller structure costs less than keeping track of it."""
_REDUCTIONS = frozenset(
    {
        Technique.MERGING,
        Technique.SYMMETRY,
        Technique.ANONYMOUS_CLIENTS,
        Technique.SUBSUMPTION,
        Technique.DEAD_FIELDS,
    }
)
_OF_THE_HARNESS = frozenset({Technique.ANONYMOUS_CLIENTS, Technique.ONE_STEP_CALLS})
"""The kernel has no switch for these."""


class Part(NamedTuple):
    """A share of a generated harness's search. Parts may share states, and together have all."""

    number: int
    total: int


WHOLE = Part(0, 1)


class Hooks(Protocol):
    """What modules do to a search. reduction/modules.hpp says when each is called."""

    schedules: bool
    ranks: bool
    identifies: bool
    listens: bool

    def schedule(self, snapshot: tuple[Any, ...]) -> list[bool]: ...
    def begin_pass(self) -> None: ...
    def meet(self, state: int, snapshot: tuple[Any, ...]) -> float | None: ...
    def move(self, source: int, target: int, thread: int, fate: str) -> None: ...


class Request(Struct, frozen=True):
    """What a search is for."""

    options: Options
    watch: Callable[[Stats], None] = lambda _: None
    """It gets the figures about ten times a second."""
    shrinks: bool = True
    sketches: bool = False
    saved_schedule: SavedSchedule | None = None
    """The search begins where this ends."""
    part: Part = WHOLE
    hooks: Hooks | None = None
    max_work: int = _MOST
    """As `Findings.work` counts it."""


class Client(Struct, frozen=True):
    """The settings for a program whose threads choose their calls."""

    history_monitor: HistoryMonitor
    parameters: Sequence[int]
    switches: Sequence[int]
    """The program finds the parameters, then the request's part, and then these."""
    without_clauses: Sequence[int]
    """The switches for the calls that ask what could end a wait."""
    openness: Sequence[int]
    """For each of those calls, as `Openness` in kernel/program/numbers.hpp numbers it."""
    keeps_edges: bool = False
    looks: bool = False
    """A client waits for the others to rest. With edges, each thread runs until it does."""
    is_measure: bool = False
    """A precondition about shared state is not assumed."""


def search(
    program: Program, options: Options, watch: Callable[[Stats], None] = lambda _: None
) -> Findings:
    return search_loaded(Loader(program), Request(options, watch))


def search_loaded(loader: Loader, request: Request, client: Client | None = None) -> Findings:
    """A program that is searched again starts from all that the kernel has learnt of it."""
    started = time.monotonic()

    def stats(figures: tuple[int, int, int, int]) -> Stats:
        states, transitions, dropped, store_bytes = figures
        return Stats(states, transitions, time.monotonic() - started, dropped, store_bytes)

    settings = settings_of(request, loader, client)
    parameters = tuple(client.parameters if client else ())
    if client:
        loader.history_monitor, settings.has_client = client.history_monitor, True
        settings.keeps_edges, settings.orders = client.keeps_edges, client.history_monitor.orders
        settings.parameters = [*parameters, *request.part, *client.switches]
        settings.shrinking_parameters = [*parameters, *WHOLE, *client.switches]
        settings.parameters_without_clauses = [*parameters, *WHOLE, *client.without_clauses]
        settings.openness = [*map(int, client.openness)]
        settings.delays_calls = settings.subsumption and client.history_monitor.is_monotone
        settings.stops_at_rest, settings.is_measure = client.looks, client.is_measure
        settings.runs_to_rest = client.looks and client.keeps_edges
    follower = (
        ScheduleFollower(loader, request.saved_schedule.cues) if request.saved_schedule else None
    )
    raw = loader.kernel.search(
        loader, settings, lambda now: request.watch(stats(now)), follower, request.hooks
    )
    return Findings(
        stats=stats(raw["figures"]),
        violations=tuple(finding_of(loader, each, parameters) for each in raw["violations"]),
        refusal=refusal_of(loader, raw["refusal"]),
        limit=Limit(raw["limit"]) if raw["limit"] else None,
        gaps=tuple((gap, loader.place(raw[gap])) for gap in Gap if raw[gap] is not None),
        remarks=tuple(
            (loader.topics.items[topic], loader.place(site), loader.value(text))
            for topic, site, text in raw["remarks"]
        ),
        output=tuple(map(loader.value, raw["output"])),
        reached=frozenset(loader.marks.items[mark] for mark in raw["reached"]),
        notes=frozenset((loader.noted.items[each], a, b) for each, a, b in raw["notes"]),
        preemptions_covered=raw["preemptions_covered"],
        shared=frozenset(
            each.name
            for shared in map(loader.types.items.__getitem__, raw["shared_types"])
            for each in (shared, *shared.supertypes)
        ),
        waits=tuple((loader.place(site), can_end) for site, can_end in raw["waits"]),
        edges=memoryview(raw["edges"]).cast("q"),
        bounds=tuple(_bounds(loader, raw)),
        work=raw["work"],
        growths=raw["growths"] and growths_of(loader, raw["growths"][0]),
        grows_by_wakeups=bool(raw["growths"] and raw["growths"][1]),
    )


def _bounds(loader: Loader, raw: dict[str, Any]) -> Iterator[str]:
    if raw["never_ends"]:
        yield "the program is endless by design: it never ends, on some schedules or on all"
    for place in map(loader.place, raw["endless_waits"]):
        where = f"at {place}" if place else "in a library"
        yield (
            f"a thread wakes spuriously at most {raw['most_wakeups']} times from the wait {where},"
            " since each such wake-up makes a new state"
        )


def refusal_of(loader: Loader, raw: tuple[Any, ...] | None) -> Refusal | None:
    if raw is None:
        return None
    code, site, detail, through, subject = raw
    function = None if loader.program.is_model else loader.functions.items.get(through)
    return Refusal(RefusalCode(code), loader.place(site), loader.value(detail), function, subject)


def _preemption_bound(request: Request, client: Client | None) -> int | None:
    """What a search is compared with, or follows, must be whole."""
    is_whole = request.saved_schedule or request.hooks or (client and client.keeps_edges)
    return None if is_whole else request.options.preemptions


def techniques_left_out(
    request: Request, loader: Loader, client: Client | None = None
) -> set[Technique]:
    left_out = set(map(Technique, request.options.without))
    # Only unreduced transitions are sure to end wherever those of a saved schedule did.
    if request.saved_schedule or not request.options.reduction:
        left_out |= _REDUCTIONS
    if loader.program.is_model:
        left_out |= {Technique.MERGING, Technique.DEAD_FIELDS}
        left_out.discard(Technique.DEAD_VARIABLES)  # The guards' registers must not count.
    if loader.program.thaw:
        left_out.add(Technique.PARKING)  # It would fix the order of a set.
    properties, hooks = loader.program.properties, request.hooks
    if properties and (properties.automata or properties.formulas):
        left_out.add(Technique.MERGING)  # Propositions must see the states between steps.
    if (properties and properties.is_fair) or (hooks and hooks.schedules):
        left_out.add(Technique.SYMMETRY)  # These tell threads apart.
    if hooks:
        left_out |= {Technique.DEAD_FIELDS, Technique.SLEEP_SETS}
    if hooks or properties:
        # These see whole paths, and the ends of threads.
        left_out |= {Technique.ANONYMOUS_CLIENTS, Technique.SUBSUMPTION}
    if _preemption_bound(request, client) is not None:
        # These keep one of several equal schedules, which may be one with more pre-emptions.
        left_out |= {Technique.AMPLE_SETS, Technique.SLEEP_SETS, Technique.LAZY_QUEUES}
        left_out |= {Technique.SUBSUMPTION, Technique.ONE_STEP_CALLS}
    if not client:
        left_out.add(Technique.SUBSUMPTION)
    if hooks and (hooks.schedules or hooks.identifies):
        left_out.add(Technique.MERGING)
    if Technique.MERGING in left_out:
        left_out |= {Technique.LAZY_QUEUES, Technique.ATOMIC_OPERATIONS, Technique.RETRY_LOOPS}
        left_out |= {Technique.AMPLE_SETS, Technique.SLEEP_SETS, Technique.ONE_STEP_CALLS}
    if client and (client.keeps_edges or Technique.SUBSUMPTION not in left_out):
        left_out.add(Technique.SLEEP_SETS)
    return left_out


def settings_of(request: Request, loader: Loader, client: Client | None) -> _kernel.Settings:
    settings, options, hooks = _kernel.Settings(), request.options, request.hooks
    left_out = techniques_left_out(request, loader, client)
    for technique in set(Technique) - _OF_THE_HARNESS:
        setattr(settings, technique.name.lower(), technique not in left_out)
    settings.clears_from, settings.parks_from = CLEARS_FROM, PARKS_FROM
    order = SearchOrder.DFS if request.saved_schedule else SearchOrder(options.search)
    if hooks and (hooks.ranks or (hooks.identifies and order is not SearchOrder.BFS)):
        order = SearchOrder.DFS  # The heuristics would go their own way.
    if (most := _preemption_bound(request, client)) is not None:
        order, settings.most_preemptions = SearchOrder.BOUNDED, most
    settings.order, settings.seed = list(SearchOrder).index(order), options.seed % _MOST
    # Breadth-first, the trace is the shortest, which is what was asked for.
    settings.shrinks = (
        request.shrinks and not request.saved_schedule and order is not SearchOrder.BFS
    )
    settings.workers = min(max(options.workers or default_workers(), 1), MOST_WORKERS)
    settings.batches_from = BATCHES_FROM
    settings.snapshots = options.film
    settings.heap_summaries = request.sketches
    settings.spurious_wakeups = options.spurious_wakeups and not loader.program.is_model
    settings.eager_timeouts = options.eager_timeouts
    settings.strict_entry = options.strict_entry
    settings.all_violations = options.all_violations
    settings.allow_races = options.allow_races
    settings.collect_output = options.collect_output
    settings.max_seconds = math.inf if options.max_seconds is None else options.max_seconds
    settings.max_states = _MOST if options.max_states is None else min(options.max_states, _MOST)
    settings.max_work = max(request.max_work, 0)
    settings.max_memory = min(options.max_memory or default_memory_limit(), _MOST)
    return settings
