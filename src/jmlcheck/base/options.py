"""What the user can ask of a check. Each option is declared here, and nowhere else."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from jmlcheck.base.declarations import Command, Flag, Kind, option
from jmlcheck.base.stubs import Stub

Scalar = bool | int | float | str

MOST_WORKERS = 256
SYMBOLIC_RANGES = {"bound": range(1, 65), "unroll": range(1, 10_001)}
"""`api.check` holds these limits, for callers in Python too."""

# The commands that take a flag.
CHECK: tuple[Command, ...] = ("check",)
SEARCHING: tuple[Command, ...] = ("check", "strength")
SYMBOLIC: tuple[Command, ...] = ("check", "tests")
RUNNING: tuple[Command, ...] = (*SEARCHING, "simulate", "graph")
EXTENSIBLE: tuple[Command, ...] = ("check", "replay", "simulate", "graph")
COMPILING: tuple[Command, ...] = (*RUNNING, "tests", "lint", "translate")


class SearchOrder(StrEnum):
    """The order in which a search visits states. It decides only what is found first."""

    AUTO = "auto"
    DFS = "dfs"
    BFS = "bfs"
    BOUNDED = "bounded"
    RANDOM = "random"


class Technique(StrEnum):
    """A way to save states or time. None of them changes a verdict."""

    MERGING = "merging"
    LAZY_QUEUES = "lazy-queues"
    ATOMIC_OPERATIONS = "atomic-operations"
    RETRY_LOOPS = "retry-loops"
    AMPLE_SETS = "ample-sets"
    SLEEP_SETS = "sleep-sets"
    SYMMETRY = "symmetry"
    ANONYMOUS_CLIENTS = "anonymous-clients"
    SUBSUMPTION = "subsumption"
    ONE_STEP_CALLS = "one-step-calls"
    DEAD_VARIABLES = "dead-variables"
    DEAD_FIELDS = "dead-fields"
    SMALL_SNAPSHOTS = "small-snapshots"
    PARKING = "parking"


@dataclass(frozen=True, kw_only=True)
class ClassOptions:
    """The settings for the generated harness of one class. `None` leaves a setting to `Options`.

    A method is named as `put`, or as `put(int, String)` with the simple names of erased types.
    """

    # A field that `Options` has too is declared there, unless it has a key of its own.
    threads: int | None = None
    calls: int | None = None
    prefix: int | None = None
    linearizable: bool | None = None
    solved_pools: bool | None = None
    new: str | None = option(None, toml='new = "new Queue(3)"')
    """A Java expression that builds the object."""
    methods: tuple[str, ...] = option((), toml='methods = ["put", "take"]')
    """Only these are called. By default, all."""
    skip_methods: tuple[str, ...] = option((), toml='skip-methods = ["toString"]')
    one_thread: tuple[tuple[str, ...], ...] = option(
        (), toml='one-thread = [["put"], ["take", "peek"]]'
    )
    """Groups of methods. Those of a group are all called by the same thread."""
    reentrant_callbacks: bool | None = option(None, toml="reentrant-callbacks = true")
    """A stub may call a method of the object before it answers."""
    pools: Mapping[str, tuple[Scalar, ...]] = field(default_factory=dict)
    """Values by type (`int`), or by parameter (`put.key`, and `new.size` for constructors)."""
    factories: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By type, the static methods (`Fixtures.smallPool`) that make its instances."""


@dataclass(frozen=True, kw_only=True)
class Options:
    """The settings of one run. `--help` lists the flags in the order of these fields."""

    # Targets and harnesses

    main: str | None = option(
        None,
        Flag("--main CLASS", "The class whose main is the harness. Default: every main.", RUNNING),
        toml='main = "shop.Harness"',
    )
    arguments: tuple[str, ...] = option((), toml='arguments = ["3"]')
    """The arguments of `main`."""
    classes: tuple[str, ...] = option(
        (),
        Flag("--class CLASS", "Generate a harness for it. Repeatable.", SEARCHING),
        Flag("--class CLASS", "Write tests for its methods. Repeatable.", ("tests",)),
        toml='classes = ["shop.Queue"]',
    )
    new: str | None = option(
        None, Flag("--new EXPR", "Build its object with this Java expression.", SEARCHING)
    )
    """For the one class in `classes`. It wins over that class's own setting."""
    tests: bool = option(
        False,
        Flag("--tests", "Each JUnit test is a harness.", SEARCHING),
        Flag("--tests", "Read a project's test sources too.", ("lint", "translate")),
        toml="tests = true",
    )
    discover: bool = False
    """No path was given, so the targets are the classes with JML, even if there is a `main`."""
    is_partial: bool = False
    """The sources are part of a project, so `skip` and `class_options` may name other classes."""
    skip: tuple[str, ...] = option((), toml='skip = ["shop.legacy.*"]')
    """Classes that are never targets unless they are named. `*` stands for any text."""
    threads: int | None = option(
        None,
        Flag("--threads N", "Threads of a generated harness.", SEARCHING),
        toml="threads = 2",
        limits=(1, 8),
    )
    """By default 2, or 1 for a class that is `single_threaded` or `@NotThreadSafe`."""
    calls: int | None = option(
        None,
        Flag("--calls N", "Calls in each of its threads.", SEARCHING),
        toml="calls = 2",
        limits=(1, 16),
    )
    """By default 2."""
    prefix: int | None = option(
        None,
        Flag("--prefix N", "Calls before its threads start.", SEARCHING),
        toml="prefix = 2",
        limits=(0, 16),
    )
    linearizable: bool = option(
        False,
        Flag("--linearizable", "Treat every method as atomic.", SEARCHING),
        toml="linearizable = true",
    )
    solved_pools: bool = option(
        False,
        Flag("--solved-pools", "Add arguments that the solver finds for each path.", CHECK),
        toml="solved-pools = true",
    )
    class_options: Mapping[str, ClassOptions] = field(default_factory=dict)
    """By the name of a class, as for `classes`. Those under `*` fill in what a class leaves out."""
    picks_constructions: bool = True
    """A library's class is built in one or two ways, and not by every constructor."""
    reuse: bool = option(
        True,
        Flag("--no-reuse", "Search even the targets that have not changed.", CHECK),
        toml="reuse = true",
    )

    # Compiling

    classpath: tuple[str, ...] = option(
        (),
        Flag(
            "--classpath -cp CP",
            "Jars and class folders, as for java.",
            (*COMPILING, "init", "replay"),
        ),
        toml='classpath = ["lib/*"]',
        kind=Kind.CLASS_PATH,
    )
    """`FOLDER/*` stands for the jars in a folder."""
    resource_roots: tuple[str, ...] | None = None
    """A folder of the class path that lies in none of these gives only its classes.

    `load_project` lists the project and the folders that the user gave. None sets no limit.
    """
    processor_path: tuple[str, ...] = option(
        (),
        Flag(
            "--processor-path CP",
            "Run the annotation processors in these jars and folders.",
            (*COMPILING, "init", "replay"),
        ),
        toml='processor-path = ["lib/lombok.jar"]',
        kind=Kind.CLASS_PATH,
    )
    """Processors are programs, so `load_project` refuses the key unless the user allows it."""
    jdk: str | None = option(
        None,
        Flag(
            "--jdk DIR",
            "The JDK to use. Default: JAVA_HOME, then the one on PATH.",
            (*COMPILING, "init", "replay", "jar"),
        ),
    )
    encoding: str = option(
        "UTF-8",
        Flag(
            "--encoding NAME",
            "The charset of the sources, as for javac. Default: UTF-8.",
            (*COMPILING, "init"),
        ),
        toml='encoding = "UTF-8"',
    )
    release: int | None = option(
        None,
        Flag("--release N", "Compile for this Java release, as javac does.", (*COMPILING, "init")),
        toml="release = 11",
        limits=(8, None),
    )
    compiler_options: tuple[str, ...] = option(
        (),
        Flag(
            "--compiler-option OPT",
            "An option for javac, such as -parameters. Repeatable.",
            (*COMPILING, "init", "replay"),
        ),
        toml='compiler-options = ["-parameters"]',
    )
    """Only those of an allow-list are taken."""

    stubs: Mapping[str, Stub] = field(default_factory=dict)
    """By the name of a method, such as `java.io.File.exists` or `shop.Mailer.send(String)`."""

    # What is reported

    baseline: str | None = option(
        None,
        Flag("--baseline FILE", "Known violations, which do not fail.", CHECK),
        toml='baseline = "jmlcheck-baseline.json"',
        kind=Kind.PATH,
    )
    """It implies `all_violations`."""
    write_baseline: str | None = option(
        None, Flag("--write-baseline FILE", "Record this run's violations as known.", CHECK)
    )
    """It takes the place of `baseline`."""
    all_violations: bool = option(
        False,
        Flag("--all", "Go on after a violation, and report each distinct one.", CHECK),
        toml="all = true",
    )
    coverage: bool = option(
        False, Flag("--coverage", "List the lines reached, and what is vacuous in the JML.", CHECK)
    )
    repairs: bool = option(
        True, Flag("--no-repairs", "Try no edits that could repair a violation.", CHECK)
    )
    """Where another thread's write breaks a contract, check edits that could repair it."""
    collect_output: bool = False
    film: bool = False
    """Keep each counterexample's states, for the HTML report."""

    # What counts as a violation

    allow_races: bool = option(
        False,
        Flag(
            "--allow-races",
            "List data races, but let them decide nothing.",
            (*SEARCHING, "simulate"),
        ),
        toml="allow-races = true",
    )
    benign_races: tuple[str, ...] = option((), toml='benign-races = ["shop.Item.hash"]')
    """Fields, as `Cache.hash`, whose races and weak accesses are only listed; or methods, whose
    weak accesses are. `*` stands for any text."""
    fixed_environment: bool = option(
        False,
        Flag(
            "--fixed-environment", "Assume no clock jumps, and one value for wide draws.", RUNNING
        ),
        toml="fixed-environment = true",
    )
    strict_entry: bool = option(
        False,
        Flag("--strict-entry", "Never redo a call's entry after a lock or wait.", RUNNING),
        toml="strict-entry = true",
    )
    eager_timeouts: bool = option(
        False,
        Flag(
            "--eager-timeouts",
            "Let a test's or main's long time-outs run out at any moment.",
            RUNNING,
        ),
        toml="eager-timeouts = true",
    )
    spurious_wakeups: bool = option(
        True,
        Flag("--no-spurious-wakeups", "Let no wait end without a cause.", RUNNING),
        toml="spurious-wakeups = true",
    )
    nullable_by_default: bool = option(
        False,
        Flag(
            "--nullable-by-default",
            "Let references be null unless marked non_null.",
            (*COMPILING, "init"),
        ),
        toml="nullable-by-default = true",
    )

    # Temporal properties

    ltl: tuple[str, ...] = option(
        (),
        Flag("--ltl F", "Check an LTL formula: 'G ({want} -> F {inside})'. Repeatable.", CHECK),
        toml='ltl = ["G ({want} -> F {inside})"]',
    )
    ctl: tuple[str, ...] = option(
        (),
        Flag("--ctl F", "Check a CTL formula: 'AG EF {idle}'. Repeatable.", CHECK),
        toml='ctl = ["AG EF {idle}"]',
    )
    patterns: tuple[str, ...] = option(
        (),
        Flag("--pattern P", "Check a pattern: '{want} leads to {inside}'. Repeatable.", CHECK),
        toml='patterns = ["{want} leads to {inside}"]',
    )
    regex: tuple[str, ...] = option(
        (),
        Flag(
            "--regex R",
            "Check the order of calls and events: '(open read* close)*'. Repeatable.",
            CHECK,
        ),
        toml='regex = ["(open read* close)*"]',
    )
    fair: bool = option(
        False,
        Flag("--fair", "Assume that a thread that stays free to move does move.", CHECK),
        toml="fair = true",
    )
    """Only weakly fair runs count for `ltl`, `ctl` and `patterns`."""

    # Symbolic inputs

    symbolic: bool = option(
        False, Flag("--symbolic", "Check single methods for all inputs, with no harness.", CHECK)
    )
    checked_methods: tuple[str, ...] = option(
        (),
        Flag(
            "--method CLASS.NAME",
            "A method to run symbolically. Repeatable. Default: all in files with JML.",
            SYMBOLIC,
        ),
    )
    """As `Tree.insert` or `Tree.insert(int)`."""
    bound: int | None = option(
        None, Flag("--bound K", "The longest chain of references, or array. Default: 3.", SYMBOLIC)
    )
    unroll: int | None = option(
        None,
        Flag(
            "--unroll N", "The most rounds of a loop that the input decides. Default: 10.", SYMBOLIC
        ),
    )
    """By default 10, or more than `bound`."""
    modular: bool = option(
        False, Flag("--modular", "Let a callee's contract stand in for its body.", CHECK)
    )
    examples: bool = False
    """Keep a concrete input and its outcome for each path."""
    all_paths: bool = option(
        False,
        Flag("--all-paths", "Write a test for each path, however many there are.", ("tests",)),
    )

    # Plug-ins

    plugins: tuple[str | type, ...] = option(
        (),
        Flag(
            "--plugin FILE",
            "Run this Python file or module for its extensions and modules.",
            EXTENSIBLE,
        ),
    )
    """Python files or module names that hold extensions and modules; or those classes."""
    modules: tuple[object, ...] = option(
        (),
        Flag(
            "--module CLASS", "Let this class steer the search, or listen. Repeatable.", EXTENSIBLE
        ),
    )
    """Each follows a protocol of `jmlcheck.modules`, or is the name of a class that does."""

    # The search

    reduction: bool = option(
        True,
        Flag(
            "--no-reduction", "Try every interleaving: slower, same verdict.", (*SEARCHING, "graph")
        ),
        toml="reduction = true",
    )
    without: tuple[Technique, ...] = option(
        (),
        Flag(
            "--without NAME",
            f"Switch off one of {', '.join(Technique)}. Repeatable.",
            (*SEARCHING, "graph"),
        ),
    )
    search: SearchOrder = option(  # noqa: RUF009
        SearchOrder.AUTO,
        Flag("--search ORDER", "auto (the default), dfs, bfs, bounded or random.", SEARCHING),
        toml='search = "bounded"',
    )
    preemptions: int | None = option(
        None,
        Flag("--preemptions N", "Check only schedules with up to N pre-emptions.", SEARCHING),
        toml="preemptions = 2",
        limits=(0, 1_000),
    )
    seed: int = option(
        0,
        Flag("--seed N", "The seed of the random walks.", (*SEARCHING, "simulate")),
        toml="seed = 7",
        limits=(0, None),
    )
    workers: int | None = option(
        None,
        Flag("--workers N", "Threads that search. Default: the cores.", SEARCHING),
        limits=(1, MOST_WORKERS),
    )
    """By default, the cores that the process may use, and at most 16."""
    scheduler: str | None = option(
        None, Flag("--scheduler ADDRESS", "Search on the workers of this Dask cluster.", SEARCHING)
    )
    max_seconds: float | None = option(
        None,
        Flag("--max-seconds N", "Stop after this many seconds.", (*SEARCHING, "tests")),
        toml="max-seconds = 60",
        kind=Kind.SECONDS,
    )
    max_states: int | None = option(
        None,
        Flag("--max-states N", "Stop after this many states.", (*SEARCHING, "graph")),
        toml="max-states = 1_000_000",
        kind=Kind.COUNT,
    )
    max_memory: int | None = option(
        None,
        Flag(
            "--max-memory SIZE",
            "Stop at this much memory, such as 512M or 2G; a bare number is MB. "
            "Default: half of what the process may use, at most 4G.",
            SEARCHING,
        ),
        toml='max-memory = "2G"',
        kind=Kind.SIZE,
    )
    """In bytes."""

    def deciding(self) -> "Options":
        """Without those that only say where a search runs."""
        return replace(self, workers=None, scheduler=None)

    def without_properties(self) -> "Options":
        return replace(self, ltl=(), ctl=(), patterns=(), regex=(), fair=False)

    @property
    def has_properties(self) -> bool:
        return bool(self.ltl or self.ctl or self.patterns or self.regex)

    @property
    def wants_all_races(self) -> bool:
        return self.all_violations or self.allow_races

    @property
    def has_baseline(self) -> bool:
        return self.baseline is not None or self.write_baseline is not None
