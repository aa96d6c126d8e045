"""The commands that show a program or its runs, and prove nothing."""

import typer

from jmlcheck.cli import flags
from jmlcheck.cli.destination import protect
from jmlcheck.cli.options import given_by, takes_options
from jmlcheck.cli.output import prints_aside
from jmlcheck.cli.settings import TAKES_PATHS, harness_project, of_one_run, project_of
from jmlcheck.report.lines import printable
from jmlcheck.result import LintResult

app = typer.Typer()


@app.command(
    context_settings=TAKES_PATHS,
    options_metavar="PATH... [OPTIONS] [-- ARG...]",
    epilog="Exit codes: 0 nothing failed on this run, 1 something did, 2 error.",
    short_help="Follow one run, at random or by hand.",
)
@takes_options("simulate")
def simulate(
    context: typer.Context,
    guided: flags.Guided = False,
    steps: flags.Steps = 1000,
    **options: object,
) -> int:
    """Run a BIR model or a Java main on one schedule, and print each transition. The same seed
    gives the same run. This proves nothing: check covers all schedules.
    """
    from jmlcheck import api
    from jmlcheck.cli.simulating import Terminal

    project = harness_project(context, given_by(options))
    with prints_aside(), api.simulate(project.paths, of_one_run(project)) as simulation:
        terminal = Terminal(simulation, project.options.seed)
        return terminal.guide() if guided else terminal.wander(steps)


@app.command(
    context_settings=TAKES_PATHS,
    options_metavar="PATH... [OPTIONS] [-- ARG...]",
    short_help="Print a small state space as DOT.",
)
@takes_options("graph")
def graph(context: typer.Context, **options: object) -> str:
    """Print the states and transitions of a BIR model or a Java main, for Graphviz. More than 500
    states are an error, unless --max-states allows them.
    """
    from jmlcheck import api

    project = harness_project(context, given_by(options))
    with prints_aside():
        return api.graph(project.paths, of_one_run(project))


@app.command(
    context_settings=TAKES_PATHS,
    options_metavar="[PATH...] [OPTIONS]",
    epilog="Exit codes: 0 no errors, 2 errors.",
    short_help="Find errors in the JML, without a search.",
)
@takes_options("lint")
def lint(
    context: typer.Context,
    output_format: flags.LintFormat = None,
    output: flags.Output = None,
    **options: object,
) -> LintResult:
    """Parse and type all JML, and check that it has no side effects. Nothing runs, so no main
    method is needed, and a contract that is false goes unnoticed.

    Each PATH is a .java file, or a folder of them. Default: the project in the current folder.
    """
    from jmlcheck import api

    project = project_of(context, given_by(options))
    protect(output, (*project.files_read, *project.options.classpath))
    return api.lint(project.paths, project.options)


@app.command(
    context_settings=TAKES_PATHS,
    options_metavar="[PATH...] [OPTIONS]",
    short_help="Print the program as BIR.",
)
@takes_options("translate")
def translate(context: typer.Context, **options: object) -> str:
    """Print the program and its contract checks in BIR, the language that the search runs.

    Each PATH is a .java file, or a folder of them. Default: the project in the current folder.
    """
    from jmlcheck import api

    project = project_of(context, given_by(options))
    return "\n".join(map(printable, api.translate(project.paths, project.options).split("\n")))
