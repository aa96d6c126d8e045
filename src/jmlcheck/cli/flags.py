"""The options that commands take."""

from functools import partial
from typing import Annotated, Any

import typer

from jmlcheck.base.options import BOUND_RANGES, MOST_WORKERS, SearchOrder, Technique
from jmlcheck.cli.values import parse_choice, parse_memory, parse_seconds, parse_states
from jmlcheck.report.formats import formats_of
from jmlcheck.result import LintResult, Result
from jmlcheck.result.strength import StrengthResult


def _bound(name: str, meaning: str) -> Any:  # noqa: ANN401
    allowed = BOUND_RANGES[name]
    return typer.Option(metavar="N", min=allowed[0], max=allowed[-1], help=meaning)


def _format(kind: type) -> Any:  # noqa: ANN401
    *names, last = formats = formats_of(kind)
    return typer.Option(
        "--format",
        metavar="NAME",
        parser=partial(parse_choice, formats),
        help=f"{', '.join(names)} or {last}. Default: text.",
    )


Main = Annotated[
    str | None,
    typer.Option(metavar="CLASS", help="The class whose main is the harness. Default: every main."),
]
ClassPath = Annotated[
    list[str] | None,
    typer.Option("--classpath", "-cp", metavar="CP", help="Jars and class folders, as for java."),
]
ClassPathFile = Annotated[
    list[str] | None,
    typer.Option(
        metavar="FILE", help="A file that lists the class path, as a build tool writes it."
    ),
]
ProcessorPath = Annotated[
    list[str] | None,
    typer.Option(metavar="CP", help="Run the annotation processors in these jars and folders."),
]
WithTests = Annotated[bool, typer.Option("--tests", help="Read a project's test sources too.")]
Jdk = Annotated[
    str | None,
    typer.Option(metavar="DIR", help="The JDK to use. Default: JAVA_HOME, then the one on PATH."),
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The charset of the sources, as for javac. Default: UTF-8."),
]
Config = Annotated[
    str | None, typer.Option(metavar="FILE", help="The settings. Default: jmlcheck.toml, if here.")
]
NoConfig = Annotated[bool, typer.Option("--no-config", help="Read no jmlcheck.toml.")]
Output = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="Write the result to this file, and print it as text."),
]
TestFolder = Annotated[
    str, typer.Option("--output", metavar="DIR", help="The root folder of the tests' packages.")
]
TestedClasses = Annotated[
    list[str] | None,
    typer.Option("--class", metavar="CLASS", help="Write tests for its methods. Repeatable."),
]
AllPaths = Annotated[
    bool, typer.Option("--all-paths", help="Write a test for each path, however many there are.")
]
NullableByDefault = Annotated[
    bool,
    typer.Option("--nullable-by-default", help="Let references be null unless marked non_null."),
]
Classes = Annotated[
    list[str] | None,
    typer.Option("--class", metavar="CLASS", help="Generate a harness for it. Repeatable."),
]
Tests = Annotated[bool, typer.Option("--tests", help="Each JUnit test is a harness.")]
Threads = Annotated[int | None, _bound("threads", "Threads of a generated harness.")]
Calls = Annotated[int | None, _bound("calls", "Calls in each of its threads.")]
Prefix = Annotated[int | None, _bound("prefix", "Calls before its threads start.")]
Methods = Annotated[
    list[str] | None, typer.Option(metavar="A,B", help="Let it call only these methods.")
]
Linearizable = Annotated[bool, typer.Option("--linearizable", help="Treat every method as atomic.")]
SolvedPools = Annotated[
    bool, typer.Option("--solved-pools", help="Add arguments that the solver finds for each path.")
]
NoReuse = Annotated[
    bool, typer.Option("--no-reuse", help="Search even the targets that have not changed.")
]
Baseline = Annotated[
    str | None, typer.Option(metavar="FILE", help="Known violations, which do not fail.")
]
WriteBaseline = Annotated[
    str | None, typer.Option(metavar="FILE", help="Record this run's violations as known.")
]
All = Annotated[
    bool, typer.Option("--all", help="Go on after a violation, and report each distinct one.")
]
AllowRaces = Annotated[
    bool, typer.Option("--allow-races", help="List data races, but let them decide nothing.")
]
FixedEnvironment = Annotated[
    bool,
    typer.Option(
        "--fixed-environment", help="Assume no clock jumps, and one value for wide draws."
    ),
]
StrictEntry = Annotated[
    bool, typer.Option("--strict-entry", help="Never redo a call's entry after a lock or wait.")
]
EagerTimeouts = Annotated[
    bool,
    typer.Option(
        "--eager-timeouts", help="Let a test's or main's long time-outs run out at any moment."
    ),
]
NoSpuriousWakeups = Annotated[
    bool, typer.Option("--no-spurious-wakeups", help="Let no wait end without a cause.")
]
NoReduction = Annotated[
    bool, typer.Option("--no-reduction", help="Try every interleaving: slower, same verdict.")
]
Without = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME",
        parser=partial(parse_choice, tuple(Technique)),
        help=f"Switch off one of {', '.join(Technique)}. Repeatable.",
    ),
]
Ltl = Annotated[
    list[str] | None,
    typer.Option(metavar="F", help="Check an LTL formula: 'G ({want} -> F {inside})'. Repeatable."),
]
Ctl = Annotated[
    list[str] | None,
    typer.Option(metavar="F", help="Check a CTL formula: 'AG EF {idle}'. Repeatable."),
]
Patterns = Annotated[
    list[str] | None,
    typer.Option(
        "--pattern", metavar="P", help="Check a pattern: '{want} leads to {inside}'. Repeatable."
    ),
]
Regex = Annotated[
    list[str] | None,
    typer.Option(
        metavar="R", help="Check the order of calls and events: '(open read* close)*'. Repeatable."
    ),
]
Fair = Annotated[
    bool, typer.Option("--fair", help="Assume that a thread that stays free to move does move.")
]
Symbolic = Annotated[
    bool, typer.Option("--symbolic", help="Check single methods for all inputs, with no harness.")
]
CheckedMethods = Annotated[
    list[str] | None,
    typer.Option(
        "--method",
        metavar="CLASS.NAME",
        help="A method to run symbolically. Repeatable. Default: all in files with JML.",
    ),
]
Bound = Annotated[
    int | None,
    typer.Option(metavar="K", help="The longest chain of references, or array. Default: 3."),
]
Unroll = Annotated[
    int | None,
    typer.Option(
        metavar="N", help="The most rounds of a loop that the input decides. Default: 10."
    ),
]
Modular = Annotated[
    bool, typer.Option("--modular", help="Let a callee's contract stand in for its body.")
]
Plugins = Annotated[
    list[str] | None,
    typer.Option(
        "--plugin",
        metavar="FILE",
        help="Run this Python file or module for its extensions and modules.",
    ),
]
Modules = Annotated[
    list[str] | None,
    typer.Option(
        "--module", metavar="CLASS", help="Let this class steer the search, or listen. Repeatable."
    ),
]
Steps = Annotated[int, typer.Option(metavar="N", min=0, help="The most transitions to take.")]
Guided = Annotated[
    bool, typer.Option("--guided", help="Pick each transition at the terminal, with undo.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Search on the workers of this Dask cluster.")
]
Search = Annotated[
    str | None,
    typer.Option(
        metavar="ORDER",
        parser=partial(parse_choice, tuple(SearchOrder)),
        help="auto (the default), dfs, bfs, bounded or random.",
    ),
]
Seed = Annotated[int | None, typer.Option(metavar="N", min=0, help="The seed of the random walks.")]
Workers = Annotated[
    int | None,
    typer.Option(
        metavar="N", min=1, max=MOST_WORKERS, help="Threads that search. Default: the cores."
    ),
]
MaxSeconds = Annotated[
    float | None,
    typer.Option(metavar="N", parser=parse_seconds, help="Stop after this many seconds."),
]
MaxStates = Annotated[
    int | None,
    typer.Option(metavar="N", parser=parse_states, help="Stop after this many states."),
]
MaxMemory = Annotated[
    int | None,
    typer.Option(
        metavar="SIZE",
        parser=parse_memory,
        help="Stop at this much memory, such as 512M or 2G; a bare number is MB. "
        "Default: half of what the process may use, at most 4G.",
    ),
]
Format = Annotated[str | None, _format(Result)]
LintFormat = Annotated[str | None, _format(LintResult)]
StrengthFormat = Annotated[str | None, _format(StrengthResult)]
Coverage = Annotated[
    bool, typer.Option("--coverage", help="List the lines reached, and what is vacuous in the JML.")
]
NoRepairs = Annotated[
    bool, typer.Option("--no-repairs", help="Try no edits that could repair a violation.")
]
NoSuggestions = Annotated[
    bool, typer.Option("--no-suggestions", help="Look for no clauses that kill survivors.")
]
