"""The commands that search for violations."""

import click

from jmlcheck.base.options import Options
from jmlcheck.cli import flags
from jmlcheck.cli.destination import protect
from jmlcheck.cli.options import flags_of, given_by
from jmlcheck.cli.output import prints_aside
from jmlcheck.cli.progress import live_progress
from jmlcheck.cli.settings import TAKES_PATHS, harness_project
from jmlcheck.result import Result
from jmlcheck.result.generated_tests import GeneratedTests
from jmlcheck.result.strength import StrengthResult


@click.command(
    context_settings=TAKES_PATHS,
    options_metavar="[PATH...] [OPTIONS] [-- ARG...]",
    epilog="Exit codes: 0 verified, 1 violated, 2 error, 3 inconclusive.",
    short_help="Search every schedule for a violation.",
    params=[*flags.report_flags(Result), *flags_of("check")],
)
@click.pass_context
def check(
    context: click.Context, /, output_format: str | None, output: str | None, **options: object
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


@click.command(
    context_settings=TAKES_PATHS,
    options_metavar="[PATH...] [OPTIONS] [-- ARG...]",
    epilog="Exit codes: 0 no survivor, 1 survivors, 2 error or the original fails, 3 undecided.",
    short_help="Find wrong code that the contracts let through.",
    params=[*flags.report_flags(StrengthResult), flags.NO_SUGGESTIONS, *flags_of("strength")],
)
@click.pass_context
def strength(
    context: click.Context,
    /,
    output_format: str | None,
    output: str | None,
    no_suggestions: bool,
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


@click.command(
    "tests",
    context_settings=TAKES_PATHS,
    options_metavar="[PATH...] --output DIR [OPTIONS]",
    epilog="Exit codes: 0 verified, 1 violated, 2 error, 3 inconclusive.",
    short_help="Write JUnit tests that cover the branches.",
    params=[flags.TEST_FOLDER, *flags_of("tests")],
)
@click.pass_context
def generate_tests(context: click.Context, /, output: str, **options: object) -> GeneratedTests:
    """Check methods as check --symbolic does, and write a few JUnit 5 tests that cover their
    branches and outcomes. Each builds an input, calls the method and asserts the outcome. The test
    of a violation fails.

    Only a file that this command wrote, and that is unedited, is ever replaced.
    """
    from jmlcheck import api

    project = harness_project(context, given_by(options) | {"symbolic": True})
    with live_progress() as progress, prints_aside():
        return api.generate_tests(project.paths, output, project.options, progress=progress)


@click.command(
    epilog="Exit codes: 1 it recurs, 2 error or the sources no longer match, 3 it does not recur.",
    short_help="Run a saved counterexample again.",
    params=[
        click.Argument(["file"], metavar="RESULT.json"),
        *flags.report_flags(Result),
        *flags_of("replay"),
    ],
)
def replay(file: str, output_format: str | None, output: str | None, **options: object) -> Result:
    """Follow the schedules in a result that check saved with --format json. Run it in the folder
    where check ran.
    """
    from jmlcheck import api

    protect(output, [file])
    with prints_aside():
        return api.replay(file, Options(**given_by(options), film=output_format == "html"))
