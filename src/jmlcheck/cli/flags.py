"""The flags that steer a command itself, and are no fields of `Options`."""

from functools import partial
from typing import Annotated, Any

import typer

from jmlcheck.cli.values import parse_choice
from jmlcheck.report.formats import formats_of
from jmlcheck.result import LintResult, Result
from jmlcheck.result.strength import StrengthResult


def _format(kind: type) -> Any:  # noqa: ANN401
    *names, last = formats = formats_of(kind)
    return typer.Option(
        "--format",
        metavar="NAME",
        parser=partial(parse_choice, formats),
        help=f"{', '.join(names)} or {last}. Default: text.",
    )


Format = Annotated[str | None, _format(Result)]
LintFormat = Annotated[str | None, _format(LintResult)]
StrengthFormat = Annotated[str | None, _format(StrengthResult)]
Output = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="Write the result to this file, and print it as text."),
]
TestFolder = Annotated[
    str, typer.Option("--output", metavar="DIR", help="The root folder of the tests' packages.")
]
NoSuggestions = Annotated[
    bool, typer.Option("--no-suggestions", help="Look for no clauses that kill survivors.")
]
Guided = Annotated[
    bool, typer.Option("--guided", help="Pick each transition at the terminal, with undo.")
]
Steps = Annotated[int, typer.Option(metavar="N", min=0, help="The most transitions to take.")]
OneClassPathFile = Annotated[
    str | None, typer.Option(metavar="FILE", help="A file that lists the class path.")
]
