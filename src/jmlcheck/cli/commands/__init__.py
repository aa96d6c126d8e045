"""Parses a command line and runs its command. Each returns its answer, and `main` prints it."""

from contextlib import redirect_stdout
from io import StringIO

import click

from jmlcheck.base.diagnostics import Diagnostic, InputError
from jmlcheck.base.version import VERSION
from jmlcheck.cli.commands import checking, housekeeping, inspecting
from jmlcheck.report.formats import Answer
from jmlcheck.result.generated_tests import GeneratedTests


class _Commands(click.Group):
    """Help lists them in the order given."""

    def list_commands(self, _: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=_Commands,
    commands=[
        *(checking.check, checking.strength, checking.generate_tests, checking.replay),
        *(inspecting.simulate, inspecting.graph, inspecting.lint, inspecting.translate),
        *(housekeeping.init, housekeeping.jar, housekeeping.gradle_script, housekeeping.cache),
    ],
    no_args_is_help=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(VERSION, message="jmlcheck %(version)s", help="Show the version.")
def _jmlcheck() -> None:
    """Check the JML contracts of concurrent Java on every schedule."""


def run(
    words: list[str], program_arguments: tuple[str, ...]
) -> Answer | GeneratedTests | str | int:
    """A result; or the text to print; or the exit code of a command that has printed."""
    # Click's own main would exit with 1, which means `violated`, on a closed pipe.
    printed = StringIO()
    try:
        with (
            redirect_stdout(printed),
            _jmlcheck.make_context("jmlcheck", list(words), obj=program_arguments) as context,
        ):
            answer: Answer | GeneratedTests | str | int = _jmlcheck.invoke(context)
            return answer
    except click.exceptions.Exit:
        return printed.getvalue()
    except click.ClickException as error:
        topic = f"jmlcheck {words[0]}" if words and words[0] in _jmlcheck.commands else "jmlcheck"
        raise InputError(Diagnostic(f"{error.format_message()}\nSee '{topic} --help'.")) from None
