"""Parses a command line and runs its command. Each returns its answer, and `main` prints it."""

from contextlib import redirect_stdout
from io import StringIO
from typing import Annotated

import typer

from jmlcheck.base.diagnostics import Diagnostic, InputError
from jmlcheck.base.version import VERSION
from jmlcheck.cli.commands import checking, housekeeping, inspecting
from jmlcheck.report.formats import Answer
from jmlcheck.result.generated_tests import GeneratedTests

# Plain help needs no Rich, and stays readable at 80 columns.
_app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_app.add_typer(checking.app)
_app.add_typer(inspecting.app)
_app.add_typer(housekeeping.app)


def run(
    words: list[str], program_arguments: tuple[str, ...]
) -> Answer | GeneratedTests | str | int:
    """A result; or the text to print; or the exit code of a command that has printed."""
    # Typer's own main would exit with 1, which means `violated`, on a closed pipe.
    command = typer.main.get_group(_app)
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
        topic = f"jmlcheck {words[0]}" if words and words[0] in command.commands else "jmlcheck"
        raise InputError(Diagnostic(f"{error.format_message()}\nSee '{topic} --help'.")) from None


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
