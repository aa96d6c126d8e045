"""The flags that steer a command itself, and are no fields of `Options`."""

from click import Option

from jmlcheck.cli.values import WholeNumber, choice_parser
from jmlcheck.report.formats import formats_of


def report_flags(kind: type) -> list[Option]:
    """They say how and where a result of this kind is written."""
    *names, last = formats = formats_of(kind)
    return [
        Option(
            ["output_format", "--format"],
            metavar="NAME",
            type=choice_parser(formats),
            help=f"{', '.join(names)} or {last}. Default: text.",
        ),
        Option(
            ["--output"],
            metavar="FILE",
            help="Write the result to this file, and print it as text.",
        ),
    ]


TEST_FOLDER = Option(
    ["--output"], metavar="DIR", required=True, help="The root folder of the tests' packages."
)
NO_SUGGESTIONS = Option(
    ["--no-suggestions"], is_flag=True, help="Look for no clauses that kill survivors."
)
GUIDED = Option(["--guided"], is_flag=True, help="Pick each transition at the terminal, with undo.")
STEPS = Option(
    ["--steps"],
    metavar="N",
    type=WholeNumber(0),
    default=1000,
    show_default=True,
    help="The most transitions to take.",
)
ONE_CLASS_PATH_FILE = Option(
    ["--classpath-file"], metavar="FILE", help="A file that lists the class path."
)
