"""What the user can ask of a check."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

Scalar = bool | int | float | str

MOST_WORKERS = 256
BOUND_RANGES = {"threads": range(1, 9), "calls": range(1, 17), "prefix": range(17)}
"""What the bounds of a generated harness may be."""
SYMBOLIC_RANGES = {"bound": range(1, 65), "unroll": range(1, 10_001)}


class SearchOrder(StrEnum):
    """Each comes to all states in the end, so it decides only what is found first."""

    AUTO = "auto"
    DFS = "dfs"
    BFS = "bfs"
    BOUNDED = "bounded"
    RANDOM = "random"


class Technique(StrEnum):
    """A way to save states or time. None of them changes a verdict."""

    MERGING = "merging"
    AMPLE_SETS = "ample-sets"
    SLEEP_SETS = "sleep-sets"
    SYMMETRY = "symmetry"
    DEAD_VARIABLES = "dead-variables"
    DEAD_FIELDS = "dead-fields"
    SMALL_SNAPSHOTS = "small-snapshots"
    PARKING = "parking"


@dataclass(frozen=True, kw_only=True)
class ClassOptions:
    """How the harness of one class is generated. `None` leaves it to `Options`.

    A method is named as `put`, or as `put(int, String)` with the simple names of erased types.
    """

    threads: int | None = None
    calls: int | None = None
    prefix: int | None = None
    linearizable: bool | None = None
    solved_pools: bool | None = None
    methods: tuple[str, ...] = ()
    """Only these are called. By default, all."""
    skip_methods: tuple[str, ...] = ()
    one_thread: tuple[tuple[str, ...], ...] = ()
    """Groups of methods. Those of a group are all called by the same thread."""
    pools: Mapping[str, tuple[Scalar, ...]] = field(default_factory=dict)
    """Values by type (`int`), or by parameter (`put.key`, and `new.size` for constructors)."""
    factories: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By type, the static methods (`Fixtures.smallPool`) that make its instances."""


@dataclass(frozen=True, kw_only=True)
class Options:
    main: str | None = None
    """The class whose `main` is the harness. By default, every `main` in the sources."""
    arguments: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    """Each gets a generated harness."""
    tests: bool = False
    """Each JUnit test is a harness."""
    discover: bool = False
    """No path was given, so the targets are the classes with JML, even if there is a `main`."""
    is_partial: bool = False
    """The sources are part of a project, so `skip` and `class_options` may name other classes."""
    skip: tuple[str, ...] = ()
    """Classes that are never targets unless they are named. `*` stands for any text."""
    threads: int | None = None
    """Of a generated harness. By default 2, or 1 for a class that is `@NotThreadSafe`."""
    calls: int | None = None
    """For each of its threads. By default 2."""
    prefix: int | None = None
    """How many calls it makes before its threads start."""
    linearizable: bool = False
    solved_pools: bool = False
    """The arguments that take each path through a method join the pools."""
    class_options: Mapping[str, ClassOptions] = field(default_factory=dict)
    """By the name of a class, as for `classes`. Those under `*` fill in what a class leaves out."""
    reuse: bool = True
    processor_path: tuple[str, ...] = ()
    """Annotation processors run only if this names where they are."""
    classpath: tuple[str, ...] = ()
    """Jars and folders of classes. `FOLDER/*` stands for the jars in a folder."""
    jdk: str | None = None
    """Its home. By default JAVA_HOME, or else the JDK whose javac is on PATH."""
    encoding: str = "UTF-8"
    """The charset of the sources, named as for javac."""
    fixed_environment: bool = False
    all_violations: bool = False
    allow_races: bool = False
    benign_races: tuple[str, ...] = ()
    """Fields, as `Cache.hash`, whose races are only listed. `*` stands for any text."""
    strict_entry: bool = False
    eager_timeouts: bool = False
    """The long time-outs of a test or a `main` may run out at any moment, as all others may."""
    spurious_wakeups: bool = True
    nullable_by_default: bool = False
    ltl: tuple[str, ...] = ()
    ctl: tuple[str, ...] = ()
    patterns: tuple[str, ...] = ()
    regex: tuple[str, ...] = ()
    fair: bool = False
    """Only weakly fair runs count for `ltl`, `ctl` and `patterns`."""
    symbolic: bool = False
    """Each method is a target, and is checked for all inputs."""
    checked_methods: tuple[str, ...] = ()
    """As `Tree.insert` or `Tree.insert(int)`. By default, all in files with JML."""
    bound: int | None = None
    """The longest chain of references, and the longest array, in an input. By default 3."""
    unroll: int | None = None
    """How often a loop may go round on the input's say. By default 10, or more than `bound`."""
    modular: bool = False
    """A callee's contract stands in for its body."""
    examples: bool = False
    """Keep a concrete input and its outcome for each path."""
    all_paths: bool = False
    """`generate_tests` writes a test for each path, and not only enough to cover the branches."""
    plugins: tuple[str | type, ...] = ()
    """Python files or module names that hold extensions and modules; or those classes."""
    modules: tuple[object, ...] = ()
    """Each follows a protocol of `jmlcheck.modules`, or is the name of a class that does."""
    reduction: bool = True
    without: tuple[Technique, ...] = ()
    search: SearchOrder = SearchOrder.AUTO
    seed: int = 0
    """Of the random walks."""
    workers: int | None = None
    """Threads that search. By default, the cores that the process may use, and at most 16."""
    scheduler: str | None = None
    """The address of a Dask scheduler, whose workers then do the searches."""
    max_seconds: float | None = None
    max_states: int | None = None
    max_memory: int | None = None
    """In bytes. By default, half of the memory that the process may use, and at most 4 GiB."""
    collect_output: bool = False
    coverage: bool = False
    repairs: bool = True
    """Where another thread's write breaks a contract, check edits that could repair it."""
    film: bool = False
    """Keep each counterexample's states, for the HTML report."""
    baseline: str | None = None
    """A file of known violations, which do not fail the check. It implies `all_violations`."""
    write_baseline: str | None = None
    """The baseline to record this run's violations in. It takes the place of `baseline`."""

    def deciding(self) -> "Options":
        """Without those that only say where a search runs."""
        return replace(self, workers=None, scheduler=None)

    def without_properties(self) -> "Options":
        return replace(self, ltl=(), ctl=(), patterns=(), regex=(), fair=False)

    @property
    def has_properties(self) -> bool:
        return bool(self.ltl or self.ctl or self.patterns or self.regex)

    @property
    def has_baseline(self) -> bool:
        return self.baseline is not None or self.write_baseline is not None
