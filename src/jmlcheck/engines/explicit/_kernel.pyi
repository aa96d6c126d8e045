"""The C++ kernel. Only the package `explicit` uses it.

A value is an int, None, or `(reference, type id, slots or None)`. 0xFFFFFFFF stands for "none"
among ids and registers.
"""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Protocol

OPS: list[str]
REASONS: list[str]
NUMBERS: dict[str, dict[str, int]]
"""The members of each enum in kernel/program/numbers.hpp. The constants there are `Other`."""
SOURCE_DIGEST: str

class SerialOrders:
    """kernel/program/serial_orders.hpp describes it. An edge is five unsigned ints."""

    WAITS: ClassVar[int]
    def __init__(self, edges: bytes, compared: Sequence[bool], /) -> None: ...
    def advance(self, history: int, event: int, /) -> int: ...
    def end_anyhow(self, history: int, thread: int, /) -> int: ...
    def size(self, history: int, /) -> int: ...
    def has_pending(self, history: int, /) -> bool: ...
    def pending_call(self, history: int, thread: int, /) -> int: ...
    def results(self, history: int, thread: int, /) -> list[int]: ...
    def leaves_all_waiting(self, history: int, /) -> bool: ...

class Settings:
    order: int
    seed: int
    workers: int
    batches_from: int
    merging: bool
    lazy_queues: bool
    ample_sets: bool
    sleep_sets: bool
    symmetry: bool
    subsumption: bool
    atomic_operations: bool
    retry_loops: bool
    delays_calls: bool
    orders: SerialOrders | None
    dead_variables: bool
    dead_fields: bool
    small_snapshots: bool
    parking: bool
    clears_from: int
    parks_from: int
    spurious_wakeups: bool
    eager_timeouts: bool
    strict_entry: bool
    all_violations: bool
    allow_races: bool
    collect_output: bool
    has_client: bool
    keeps_edges: bool
    stops_at_rest: bool
    runs_to_rest: bool
    is_measure: bool
    openness: Sequence[int]
    parameters_without_clauses: Sequence[int]
    shrinks: bool
    snapshots: bool
    heap_summaries: bool
    parameters: list[int]
    shrinking_parameters: list[int]
    max_seconds: float
    max_states: int
    most_preemptions: int
    max_work: int
    max_memory: int

class _Loader(Protocol):
    def load_function(self, function: int, /) -> None: ...
    def dispatch(self, type_: int, selector: int, /) -> int: ...
    def mirror(self, type_: int, /) -> int: ...
    def call_host(self, host: int, arguments: Sequence[Any], /) -> int: ...
    def operate(self, operation: int, arguments: Sequence[Any], /) -> tuple[Any, ...]: ...
    def has_exit(self, function: int, head: int) -> bool: ...
    def advance(self, history: int, event: int, /) -> int: ...
    def judge_wait(self, history: int, /) -> int: ...
    def weigh(self, event: int, /) -> int: ...

class _ScheduleFollower(Protocol):
    actors: list[int]
    def advance(self, position: int, events: Sequence[Any], /) -> int: ...

class Kernel:
    def add_type(
        self,
        flags: int,
        is_array: bool,
        element: int,
        supertypes: Sequence[int],
        fields: Sequence[tuple[int, int]],
        /,
    ) -> int: ...
    def add_constant(self, type_: int, slots: Sequence[int], denotes: int | None, /) -> int: ...
    def add_contract(
        self,
        entry: int,
        exit_: int,
        resumed: int,
        at_rest: int,
        goes_on: int,
        after_lock: bool,
        constructs: bool,
        is_fixed: bool,
        writes: bool,
        looks_back: bool,
        /,
    ) -> int: ...
    def declare_function(self) -> int: ...
    def define_function(
        self,
        function: int,
        flags: int,
        registers: bytes,
        code: bytes,
        lists: bytes,
        handlers: bytes,
        live: bytes,
        /,
    ) -> None: ...
    def unload_function(self, function: int, /) -> None: ...
    def set_volatile(self, field: int, is_volatile: bool, /) -> None: ...
    def save_knowledge(self) -> None: ...
    def restore_knowledge(self) -> None: ...
    def heap_summary(self, number: int, /) -> list[int]: ...
    def set_runtime(
        self,
        main: int,
        thread: int,
        fault: int,
        thread_type: int,
        interrupt_slot: int,
        is_model: bool,
        has_set_up: bool,
        /,
    ) -> None: ...
    def set_properties(self, tables: dict[str, Any], /) -> None: ...
    def add_operation(self, opens: Sequence[bool], /) -> int: ...
    def search(
        self,
        loader: _Loader,
        settings: Settings,
        watch: Callable[[tuple[int, int, int, int]], None],
        follower: _ScheduleFollower | None,
        hooks: object,
        /,
    ) -> dict[str, Any]: ...

class Walk:
    def __init__(
        self, kernel: Kernel, loader: _Loader, settings: Settings, hooks: object, /
    ) -> None: ...
    def look(self) -> dict[str, Any]: ...
    def take(self, option: int, /) -> None: ...
    def undo(self) -> None: ...
