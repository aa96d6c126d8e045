"""The commands. Each returns its answer, and `main` prints it."""

import sys
from contextlib import AbstractContextManager, redirect_stdout
from io import StringIO
from typing import Annotated, Any

import typer

from jmlcheck.base.diagnostics import Diagnostic, InputError
from jmlcheck.base.options import Options
from jmlcheck.base.version import VERSION
from jmlcheck.cli import flags
from jmlcheck.cli.destination import protect
from jmlcheck.cli.progress import live_progress
from jmlcheck.cli.settings import entries, harness_project, of_one_run, project_of, source_project
from jmlcheck.report.formats import Answer
from jmlcheck.report.lines import printable
from jmlcheck.result import LintResult, Result
from jmlcheck.result.generated_tests import GeneratedTests
from jmlcheck.result.strength import StrengthResult

_COMMANDS = (
    "check",
    "strength",
    "tests",
    "replay",
    "simulate",
    "graph",
    "lint",
    "translate",
    "init",
    "jar",
    "gradle-script",
    "cache",
)

# The paths are the words that no option took: Typer's help for a list argument shows Python types.
_TAKES_PATHS = {"allow_extra_args": True}


# Plain help needs no Rich, and stays readable at 80 columns.
_app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def run(
    words: list[str], program_arguments: tuple[str, ...]
) -> Answer | GeneratedTests | str | int:
    """A result; or the text to print; or the exit code of a command that has printed."""
    # Typer's own main would exit with 1, which means `violated`, on a closed pipe.
    command = typer.main.get_command(_app)
    printed = StringIO()
    try:
        with (
            redirect_stdout(printed),
            command.make_context("jmlcheck", list(words), obj=program_arguments) as context,
        ):
            answer: Answer | GeneratedTests | str | int = command.invoke(context)
            return answer
    except typer.Exit:
        return printed.getvalue()
    except typer.TyperException as error:
        topic = (
            f"jmlcheck {words[0]}" if words[:1] in ([name] for name in _COMMANDS) else "jmlcheck"
        )
        raise InputError(Diagnostic(f"{error.format_message()}\nSee '{topic} --help'.")) from None


def _prints_aside() -> AbstractContextManager[object]:
    """What a plug-in prints must not get into a report."""
    return redirect_stdout(sys.stderr)


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"jmlcheck {VERSION}")
        raise typer.Exit


@_app.callback()
def _jmlcheck(
    version: Annotated[
        bool,
        typer.Option("--version", is_eager=True, callback=_print_version, help="Show the version."),
    ] = False,
) -> None:
    """Check the JML contracts of concurrent Java on every schedule."""


@_app.command(
    context_settings=_TAKES_PATHS,
    options_metavar="[PATH...] [OPTIONS] [-- ARG...]",
    epilog="Exit codes: 0 verified, 1 violated, 2 error, 3 inconclusive.",
    short_help="Search every schedule for a violation.",
)
def check(
    context: typer.Context,
    main: flags.Main = None,
    classes: flags.Classes = None,
    tests: flags.Tests = False,
    threads: flags.Threads = None,
    calls: flags.Calls = None,
    prefix: flags.Prefix = None,
    methods: flags.Methods = None,
    linearizable: flags.Linearizable = False,
    solved_pools: flags.SolvedPools = False,
    no_reuse: flags.NoReuse = False,
    classpath: flags.ClassPath = None,
    classpath_file: flags.ClassPathFile = None,
    processor_path: flags.ProcessorPath = None,
    config: flags.Config = None,
    no_config: flags.NoConfig = False,
    jdk: flags.Jdk = None,
    encoding: flags.Encoding = None,
    output_format: flags.Format = None,
    output: flags.Output = None,
    baseline: flags.Baseline = None,
    write_baseline: flags.WriteBaseline = None,
    all_violations: flags.All = False,
    coverage: flags.Coverage = False,
    no_repairs: flags.NoRepairs = False,
    allow_races: flags.AllowRaces = False,
    fixed_environment: flags.FixedEnvironment = False,
    strict_entry: flags.StrictEntry = False,
    eager_timeouts: flags.EagerTimeouts = False,
    no_spurious_wakeups: flags.NoSpuriousWakeups = False,
    nullable_by_default: flags.NullableByDefault = False,
    ltl: flags.Ltl = None,
    ctl: flags.Ctl = None,
    patterns: flags.Patterns = None,
    regex: flags.Regex = None,
    fair: flags.Fair = False,
    symbolic: flags.Symbolic = False,
    checked_methods: flags.CheckedMethods = None,
    bound: flags.Bound = None,
    unroll: flags.Unroll = None,
    modular: flags.Modular = False,
    plugins: flags.Plugins = None,
    modules: flags.Modules = None,
    no_reduction: flags.NoReduction = False,
    without: flags.Without = None,
    search: flags.Search = None,
    seed: flags.Seed = None,
    workers: flags.Workers = None,
    scheduler: flags.Scheduler = None,
    max_seconds: flags.MaxSeconds = None,
    max_states: flags.MaxStates = None,
    max_memory: flags.MaxMemory = None,
) -> Result:
    """Run harnesses on every schedule, and report broken contracts, failed assertions,
    uncaught exceptions, deadlocks and data races.

    Each PATH is a .java file, or a folder of them; or give one .bir file. With none, each class
    with JML in the current folder's project gets a generated harness. Words after -- are the
    arguments of main.
    """
    from jmlcheck import api

    if symbolic and methods:
        context.fail("--methods is for a generated harness; with --symbolic, write --method.")
    project = harness_project(
        context,
        reuse=not no_reuse,
        all_violations=all_violations,
        baseline=baseline,
        write_baseline=write_baseline,
        coverage=coverage or output_format == "lcov",
        repairs=not no_repairs,
        film=output_format == "html",
    )
    protect(output, (*project.files_read, project.options.baseline, *project.options.classpath))
    with live_progress() as progress, _prints_aside():
        return api.check(project.paths, project.options, progress=progress)


@_app.command(
    context_settings=_TAKES_PATHS,
    options_metavar="[PATH...] [OPTIONS] [-- ARG...]",
    epilog="Exit codes: 0 no survivor, 1 survivors, 2 error or the original fails, 3 undecided.",
    short_help="Find wrong code that the contracts let through.",
)
def strength(
    context: typer.Context,
    main: flags.Main = None,
    classes: flags.Classes = None,
    tests: flags.Tests = False,
    threads: flags.Threads = None,
    calls: flags.Calls = None,
    prefix: flags.Prefix = None,
    methods: flags.Methods = None,
    linearizable: flags.Linearizable = False,
    classpath: flags.ClassPath = None,
    classpath_file: flags.ClassPathFile = None,
    processor_path: flags.ProcessorPath = None,
    config: flags.Config = None,
    no_config: flags.NoConfig = False,
    jdk: flags.Jdk = None,
    encoding: flags.Encoding = None,
    output_format: flags.StrengthFormat = None,
    output: flags.Output = None,
    allow_races: flags.AllowRaces = False,
    fixed_environment: flags.FixedEnvironment = False,
    strict_entry: flags.StrictEntry = False,
    eager_timeouts: flags.EagerTimeouts = False,
    no_spurious_wakeups: flags.NoSpuriousWakeups = False,
    nullable_by_default: flags.NullableByDefault = False,
    no_reduction: flags.NoReduction = False,
    without: flags.Without = None,
    search: flags.Search = None,
    seed: flags.Seed = None,
    workers: flags.Workers = None,
    scheduler: flags.Scheduler = None,
    max_seconds: flags.MaxSeconds = None,
    max_states: flags.MaxStates = None,
    max_memory: flags.MaxMemory = None,
    no_suggestions: flags.NoSuggestions = False,
) -> StrengthResult:
    """Change each method that has a contract in many small ways, and check every such mutant.
    Report those that behave differently and still pass, with clauses that would catch them.

    Paths and harnesses are as for check.
    """
    from jmlcheck import api

    project = harness_project(context)
    protect(output, (*project.files_read, *project.options.classpath))
    with live_progress() as progress:
        return api.strength(
            project.paths, project.options, suggests=not no_suggestions, progress=progress
        )


@_app.command(
    "tests",
    context_settings=_TAKES_PATHS,
    options_metavar="[PATH...] --output DIR [OPTIONS]",
    epilog="Exit codes: 0 verified, 1 violated, 2 error, 3 inconclusive.",
    short_help="Write JUnit tests that cover the branches.",
)
def generate_tests(
    context: typer.Context,
    output: flags.TestFolder,
    checked_methods: flags.CheckedMethods = None,
    classes: flags.TestedClasses = None,
    all_paths: flags.AllPaths = False,
    bound: flags.Bound = None,
    unroll: flags.Unroll = None,
    max_seconds: flags.MaxSeconds = None,
    classpath: flags.ClassPath = None,
    classpath_file: flags.ClassPathFile = None,
    processor_path: flags.ProcessorPath = None,
    config: flags.Config = None,
    no_config: flags.NoConfig = False,
    jdk: flags.Jdk = None,
    encoding: flags.Encoding = None,
    nullable_by_default: flags.NullableByDefault = False,
) -> GeneratedTests:
    """Check methods as check --symbolic does, and write a few JUnit 5 tests that cover their
    branches and outcomes. Each builds an input, calls the method and asserts the outcome. The test
    of a violation fails.

    Only a file that this command wrote, and that is unedited, is ever replaced.
    """
    from jmlcheck import api

    context.params["symbolic"] = True
    project = harness_project(context, all_paths=all_paths)
    with live_progress() as progress, _prints_aside():
        return api.generate_tests(project.paths, output, project.options, progress=progress)


@_app.command(
    epilog="Exit codes: 1 it recurs, 2 error or the sources no longer match, 3 it does not recur.",
    short_help="Run a saved counterexample again.",
)
def replay(
    file: Annotated[str, typer.Argument(metavar="RESULT.json")],
    classpath: flags.ClassPath = None,
    processor_path: flags.ProcessorPath = None,
    jdk: flags.Jdk = None,
    plugins: flags.Plugins = None,
    modules: flags.Modules = None,
    output_format: flags.Format = None,
    output: flags.Output = None,
) -> Result:
    """Follow the schedules in a result that check saved with --format json. Run it in the folder
    where check ran.
    """
    from jmlcheck import api

    protect(output, [file])
    options = Options(
        classpath=entries(classpath),
        processor_path=entries(processor_path),
        jdk=jdk,
        film=output_format == "html",
        plugins=tuple(plugins or ()),
        modules=tuple(modules or ()),
    )
    with _prints_aside():
        return api.replay(file, options)


@_app.command(
    context_settings=_TAKES_PATHS,
    options_metavar="PATH... [OPTIONS] [-- ARG...]",
    epilog="Exit codes: 0 nothing failed on this run, 1 something did, 2 error.",
    short_help="Follow one run, at random or by hand.",
)
def simulate(
    context: typer.Context,
    guided: flags.Guided = False,
    seed: flags.Seed = None,
    steps: flags.Steps = 1000,
    main: flags.Main = None,
    plugins: flags.Plugins = None,
    modules: flags.Modules = None,
    classpath: flags.ClassPath = None,
    classpath_file: flags.ClassPathFile = None,
    processor_path: flags.ProcessorPath = None,
    config: flags.Config = None,
    no_config: flags.NoConfig = False,
    jdk: flags.Jdk = None,
    encoding: flags.Encoding = None,
    allow_races: flags.AllowRaces = False,
    fixed_environment: flags.FixedEnvironment = False,
    strict_entry: flags.StrictEntry = False,
    eager_timeouts: flags.EagerTimeouts = False,
    no_spurious_wakeups: flags.NoSpuriousWakeups = False,
    nullable_by_default: flags.NullableByDefault = False,
) -> int:
    """Run a BIR model or a Java main on one schedule, and print each transition. The same seed
    gives the same run. This proves nothing: check covers all schedules.
    """
    from jmlcheck import api
    from jmlcheck.cli.simulating import Terminal

    project = harness_project(context)
    with _prints_aside(), api.simulate(project.paths, of_one_run(project)) as simulation:
        terminal = Terminal(simulation, project.options.seed)
        return terminal.guide() if guided else terminal.wander(steps)


@_app.command(
    context_settings=_TAKES_PATHS,
    options_metavar="PATH... [OPTIONS] [-- ARG...]",
    short_help="Print a small state space as DOT.",
)
def graph(
    context: typer.Context,
    max_states: flags.MaxStates = None,
    no_reduction: flags.NoReduction = False,
    without: flags.Without = None,
    main: flags.Main = None,
    plugins: flags.Plugins = None,
    modules: flags.Modules = None,
    classpath: flags.ClassPath = None,
    classpath_file: flags.ClassPathFile = None,
    processor_path: flags.ProcessorPath = None,
    config: flags.Config = None,
    no_config: flags.NoConfig = False,
    jdk: flags.Jdk = None,
    encoding: flags.Encoding = None,
    fixed_environment: flags.FixedEnvironment = False,
    strict_entry: flags.StrictEntry = False,
    eager_timeouts: flags.EagerTimeouts = False,
    no_spurious_wakeups: flags.NoSpuriousWakeups = False,
    nullable_by_default: flags.NullableByDefault = False,
) -> str:
    """Print the states and transitions of a BIR model or a Java main, for Graphviz. More than 500
    states are an error, unless --max-states allows them.
    """
    from jmlcheck import api

    project = harness_project(context)
    with _prints_aside():
        return api.graph(project.paths, of_one_run(project))


@_app.command(
    context_settings=_TAKES_PATHS,
    options_metavar="[PATH...] [OPTIONS]",
    epilog="Exit codes: 0 no errors, 2 errors.",
    short_help="Find errors in the JML, without a search.",
)
def lint(
    context: typer.Context,
    tests: flags.WithTests = False,
    classpath: flags.ClassPath = None,
    classpath_file: flags.ClassPathFile = None,
    processor_path: flags.ProcessorPath = None,
    config: flags.Config = None,
    no_config: flags.NoConfig = False,
    jdk: flags.Jdk = None,
    encoding: flags.Encoding = None,
    output_format: flags.LintFormat = None,
    output: flags.Output = None,
    nullable_by_default: flags.NullableByDefault = False,
) -> LintResult:
    """Parse and type all JML, and check that it has no side effects. Nothing runs, so no main
    method is needed, and a contract that is false goes unnoticed.

    Each PATH is a .java file, or a folder of them. Default: the project in the current folder.
    """
    from jmlcheck import api

    project = source_project(context)
    protect(output, (*project.files_read, *project.options.classpath))
    return api.lint(project.paths, project.options)


@_app.command(
    context_settings=_TAKES_PATHS,
    options_metavar="[PATH...] [OPTIONS]",
    short_help="Print the program as BIR.",
)
def translate(
    context: typer.Context,
    tests: flags.WithTests = False,
    classpath: flags.ClassPath = None,
    classpath_file: flags.ClassPathFile = None,
    processor_path: flags.ProcessorPath = None,
    config: flags.Config = None,
    no_config: flags.NoConfig = False,
    jdk: flags.Jdk = None,
    encoding: flags.Encoding = None,
    nullable_by_default: flags.NullableByDefault = False,
) -> str:
    """Print the program and its contract checks in BIR, the language that the search runs.

    Each PATH is a .java file, or a folder of them. Default: the project in the current folder.
    """
    from jmlcheck import api

    project = source_project(context)
    return "\n".join(map(printable, api.translate(project.paths, project.options).split("\n")))


@_app.command(
    context_settings=_TAKES_PATHS,
    options_metavar="[PATH...] [OPTIONS]",
    short_help="Write a jmlcheck.toml for this project.",
)
def init(
    context: typer.Context,
    classpath: flags.ClassPath = None,
    classpath_file: Annotated[
        str | None, typer.Option(metavar="FILE", help="A file that lists the class path.")
    ] = None,
    processor_path: flags.ProcessorPath = None,
    jdk: flags.Jdk = None,
    encoding: flags.Encoding = None,
    nullable_by_default: flags.NullableByDefault = False,
) -> str:
    """Write jmlcheck.toml in the current folder, with these paths and options, and with one thread
    for each class that has JML but no synchronisation. An existing file is never changed.
    """
    from jmlcheck.tools.project.starter import refuse_to_overwrite, write_starter

    refuse_to_overwrite()
    settings: dict[str, Any] = {
        "classpath": entries(classpath),
        "processor_path": entries(processor_path),
        "encoding": encoding,
        "nullable_by_default": nullable_by_default,
    }
    files = [classpath_file] if classpath_file else None
    project = project_of(context, None, True, jdk=jdk, classpath_files=files, **settings)
    settings = {"paths": context.args, "classpath_file": classpath_file, **settings}
    classes = write_starter(project, {key.replace("_", "-"): settings[key] for key in settings})
    shared = sum(classes.values())
    return (
        f"wrote jmlcheck.toml; classes with JML: {shared} with synchronisation, "
        f"{len(classes) - shared} without, set to one thread\n"
    )


@_app.command(short_help="Write jmlcheck.Verify as a jar.")
def jar(file: Annotated[str, typer.Argument(metavar="FILE")], jdk: flags.Jdk = None) -> str:
    """Write a jar with jmlcheck.Verify, so that a harness compiles in your own build. On a real
    JVM a choice gives its lowest value, and a false assumption throws.
    """
    from jmlcheck.tools.project.verify_jar import write_verify_jar

    write_verify_jar(file, jdk)
    return f"wrote {printable(file)}\n"


@_app.command(short_help="Show the script that lists Gradle's dependencies.")
def gradle_script() -> str:
    """Print the path of a Gradle init script. Its task jmlcheckClasspath lists each project's
    dependencies where jmlcheck finds them.
    """
    from jmlcheck.tools.project.dependencies import GRADLE_SCRIPT

    return f"{GRADLE_SCRIPT}\n"


@_app.command(short_help="Show or clear the cache.")
def cache(
    action: Annotated[str, typer.Argument(metavar="[show|clear]", show_default=False)] = "show",
) -> str:
    """Show where compiled and translated code is kept, and how much there is; or clear it."""
    from jmlcheck import api

    if action not in ("show", "clear"):
        raise typer.BadParameter(f"{action!r} is not 'show' or 'clear'")
    if action == "clear":
        api.clear_cache()
    usage = api.cache_usage()
    size = f"{usage.entries:,} entries, {usage.size / 2**20:,.1f} MB"
    return f"{printable(str(usage.folder))}\n{size}\n"
