"""Writing answers to the standard streams, or to a file."""

import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager, redirect_stdout, suppress
from typing import TextIO

from jmlcheck.base.files import write_whole
from jmlcheck.cli.destination import Destination
from jmlcheck.report.formats import Answer, lines_of, render
from jmlcheck.report.lines import Line, Tone
from jmlcheck.report.text import joined
from jmlcheck.result import Result

_STYLES = {
    Tone.PLAIN: "",
    Tone.HEADING: "bold",
    Tone.GOOD: "bold green",
    Tone.DOUBTFUL: "bold yellow",
    Tone.BAD: "bold red",
}


def prints_aside() -> AbstractContextManager[object]:
    """What a plug-in prints must not get into a report."""
    return redirect_stdout(sys.stderr)


def show(answer: Answer, destination: Destination, *, is_failure: bool = False) -> None:
    """The text of a failure goes to standard error. Raises InputError if a file is not written."""
    stream = destination.standard_stream()
    if destination.file is not None and stream is None:
        try:
            write_whole(destination.file, render(answer, destination.format))
        finally:
            _show_text(answer, sys.stderr if is_failure else sys.stdout)
    elif destination.format == "text":
        _show_text(answer, stream or (sys.stderr if is_failure else sys.stdout))
    else:
        write(stream or sys.stdout, render(answer, destination.format))
        if destination.format == "lcov" and isinstance(answer, Result) and not answer.coverage:
            _show_text(answer, sys.stderr)  # The format has no way to say what went wrong.


def show_failure(failure: Result, destination: Destination) -> None:
    """Say why a run gave no answer. If the stream itself is at fault, the exit code must do."""
    with suppress(Exception):
        show(failure, destination, is_failure=True)


def _show_text(answer: Answer, stream: TextIO) -> None:
    show_lines(lines_of(answer), stream)


def show_lines(lines: Iterable[Line], stream: TextIO) -> None:
    write(stream, _text_for(stream, lines))


def write(stream: TextIO, text: str) -> None:
    # A file of our own keeps unwritten text out of `stream`, whose last flush Python would report.
    with (
        suppress(BrokenPipeError),
        open(
            stream.fileno(), "w", encoding=stream.encoding, errors="backslashreplace", closefd=False
        ) as file,
    ):
        file.write(text)


def _text_for(stream: TextIO, lines: Iterable[Line]) -> str:
    if not stream.isatty():
        return joined(lines)
    from rich.console import Console
    from rich.text import Text

    console = Console(file=stream, soft_wrap=True)
    with console.capture() as capture:
        for line in lines:
            console.print(Text(line.text, _STYLES[line.tone]))
    return capture.get()
