"""The commands that search for violations."""

from typing import Annotated

import typer

from jmlcheck.base.options import Options
from jmlcheck.cli import flags
from jmlcheck.cli.destination import protect
from jmlcheck.cli.options import given_by, takes_options
from jmlcheck.cli.output import prints_aside
from jmlcheck.cli.progress import live_progress
from jmlcheck.cli.settings import TAKES_PATHS, harness_project
from jmlcheck.result import Result
from jmlcheck.result.generated_tests import GeneratedTests
from jmlcheck.result.strength import StrengthResult

app = typer.Typer()


@app.command(
    context_settings=TAKES_PATHS,
    options_metavar="[PATH...] [OPTIONS] [-- ARG...]",
    epilog="Exit codes: 0 verified, 1 violated, 2 error, 3 inconclusive.",
    short_help="Search every schedule for a violation.",
)
@takes_options("check")
def check(
    context: typer.Context,
    output_format: flags.Format = None,
    output: flags.Output = None,
    **options: object,
) -> Result:
    """Run harnesses on every schedule, and report broken contracts, failed assertions,
    uncaught exceptions, deadlocks and data races.

    Each PATH is a .java file, or a folder of them; or give one .bir file. With none, each class
    with JML in the current folder's project gets a generated harness. Words after -- are the
    arguments of main.
    """
    from jmlcheck import api

    if options["symbolic"] and options["methods"]:
        context.fail("--methods is for a generated harness; with --symbolic, write --method.")
    given = given_by(options)
    if output_format == "lcov":
        given["coverage"] = True
    if output_format == "html":
        given["film"] = True
    project = harness_project(context, given)
    protect(output, (*project.files_read, project.options.baseline, *project.options.classpath))
    with live_progress() as progress, prints_aside():
        return api.check(project.paths, project.options, progress=progress)


@app.command(
    context_settings=TAKES_PATHS,
    options_metavar="[PATH...] [OPTIONS] [-- ARG...]",
    epilog="Exit codes: 0 no survivor, 1 survivors, 2 error or the original fails, 3 undecided.",
    short_help="Find wrong code that the contracts let through.",
)
@takes_options("strength")
def strength(
    context: typer.Context,
    output_format: flags.StrengthFormat = None,
    output: flags.Output = None,
    no_suggestions: flags.NoSuggestions = False,
    **options: object,
) -> StrengthResult:
    """Change each method that has a contract in many small ways, and check every such mutant.
    Report those that behave differently and still pass, with clauses that would catch them.

    Paths and harnesses are as for check.
    """
    from jmlcheck import api

    project = harness_project(context, given_by(options))
    protect(output, (*project.files_read, *project.options.classpath))
    with live_progress() as progress:
        return api.strength(
            project.paths, project.options, suggests=not no_suggestions, progress=progress
        )


@app.command(
    "tests",
    context_settings=TAKES_PATHS,
    options_metavar="[PATH...] --output DIR [OPTIONS]",
    epilog="Exit codes: 0 verified, 1 violated, 2 error, 3 inconclusive.",
    short_help="Write JUnit tests that cover the branches.",
)
@takes_options("tests")
def generate_tests(
    context: typer.Context, output: flags.TestFolder, **options: object
) -> GeneratedTests:
    """Check methods as check --symbolic does, and write a few JUnit 5 tests that cover their
    branches and outcomes. Each builds an input, calls the method and asserts the outcome. The test
    of a violation fails.

    Only a file that this command wrote, and that is unedited, is ever replaced.
    """
    from jmlcheck import api

    project = harness_project(context, given_by(options) | {"symbolic": True})
    with live_progress() as progress, prints_aside():
        return api.generate_tests(project.paths, output, project.options, progress=progress)


@app.command(
    epilog="Exit codes: 1 it recurs, 2 error or the sources no longer match, 3 it does not recur.",
    short_help="Run a saved counterexample again.",
)
@takes_options("replay")
def replay(
    file: Annotated[str, typer.Argument(metavar="RESULT.json")],
    output_format: flags.Format = None,
    output: flags.Output = None,
    **options: object,
) -> Result:
    """Follow the schedules in a result that check saved with --format json. Run it in the folder
    where check ran.
    """
    from jmlcheck import api

    protect(output, [file])
    with prints_aside():
        return api.replay(file, Options(**given_by(options), film=output_format == "html"))
