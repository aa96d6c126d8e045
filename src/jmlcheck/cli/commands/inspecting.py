"""The commands that show a program or its runs, and prove nothing."""

import click

from jmlcheck.cli import flags
from jmlcheck.cli.destination import protect
from jmlcheck.cli.options import flags_of, given_by
from jmlcheck.cli.output import prints_aside
from jmlcheck.cli.settings import TAKES_PATHS, harness_project, of_one_run, project_of
from jmlcheck.report.lines import printable
from jmlcheck.result import LintResult


@click.command(
    context_settings=TAKES_PATHS,
    options_metavar="PATH... [OPTIONS] [-- ARG...]",
    epilog="Exit codes: 0 nothing failed on this run, 1 something did, 2 error.",
    short_help="Follow one run, at random or by hand.",
    params=[flags.GUIDED, flags.STEPS, *flags_of("simulate")],
)
@click.pass_context
def simulate(context: click.Context, /, guided: bool, steps: int, **options: object) -> int:
    """Run a BIR model or a Java main on one schedule, and print each transition. The same seed
    gives the same run. This proves nothing: check covers all schedules.
    """
    from jmlcheck import api
    from jmlcheck.cli.simulating import Terminal

    project = harness_project(context, given_by(options))
    with prints_aside(), api.simulate(project.paths, of_one_run(project)) as simulation:
        terminal = Terminal(simulation, project.options.seed)
        return terminal.guide() if guided else terminal.wander(steps)


@click.command(
    context_settings=TAKES_PATHS,
    options_metavar="PATH... [OPTIONS] [-- ARG...]",
    short_help="Print a small state space as DOT.",
    params=[*flags_of("graph")],
)
@click.pass_context
def graph(context: click.Context, /, **options: object) -> str:
    """Print the states and transitions of a BIR model or a Java main, for Graphviz. More than 500
    states are an error, unless --max-states allows them.
    """
    from jmlcheck import api

    project = harness_project(context, given_by(options))
    with prints_aside():
        return api.graph(project.paths, of_one_run(project))


@click.command(
    context_settings=TAKES_PATHS,
    options_metavar="[PATH...] [OPTIONS]",
    epilog="Exit codes: 0 no errors, 2 errors.",
    short_help="Find errors in the JML, without a search.",
    params=[*flags.report_flags(LintResult), *flags_of("lint")],
)
@click.pass_context
def lint(
    context: click.Context, /, output_format: str | None, output: str | None, **options: object
) -> LintResult:
    """Parse and type all JML, and check that it has no side effects. Nothing runs, so no main
    method is needed, and a contract that is false goes unnoticed.

    Each PATH is a .java file, or a folder of them. Default: the project in the current folder.
    """
    from jmlcheck import api

    project = project_of(context, given_by(options))
    protect(output, (*project.files_read, *project.options.classpath))
    return api.lint(project.paths, project.options)


@click.command(
    context_settings=TAKES_PATHS,
    options_metavar="[PATH...] [OPTIONS]",
    short_help="Print the program as BIR.",
    params=[*flags_of("translate")],
)
@click.pass_context
def translate(context: click.Context, /, **options: object) -> str:
    """Print the program and its contract checks in BIR, the language that the search runs.

    Each PATH is a .java file, or a folder of them. Default: the project in the current folder.
    """
    from jmlcheck import api

    project = project_of(context, given_by(options))
    return "\n".join(map(printable, api.translate(project.paths, project.options).split("\n")))
