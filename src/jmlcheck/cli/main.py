"""The entry point. However a run ends, it prints one answer and gives the exit code for it."""

import atexit
import gc
import signal
import sys
from pathlib import PurePath

from jmlcheck.base.collector import rare_collections
from jmlcheck.base.diagnostics import Diagnostic, InputError
from jmlcheck.cli.destination import Destination, OverwriteError
from jmlcheck.cli.output import show, show_failure, show_lines, write
from jmlcheck.report.generated_tests import summary_lines
from jmlcheck.result import Result, Verdict
from jmlcheck.result.generated_tests import GeneratedTests


@rare_collections()
def main() -> int:
    atexit.register(gc.freeze)  # Collecting at exit is a waste.
    words, program_arguments = _split_at_dashes(sys.argv[1:])
    asked = Destination.asked_by(words)
    destination = Destination(asked.format if asked.file is None else "text")
    try:
        try:
            asked.prepare(words)
            # From here on a failure goes to the file too, so that no older report passes for ours.
            destination = asked
            # Imported here, so that Ctrl-C during start-up or a broken install is answered too.
            from jmlcheck.cli.commands import run

            answer = run(words, program_arguments)
        finally:
            # A second Ctrl-C must not cut the answer short.
            signal.signal(signal.SIGINT, signal.SIG_IGN)
        if isinstance(answer, int):
            return answer
        if isinstance(answer, str):
            write(sys.stdout, answer)
            return 0
        if isinstance(answer, GeneratedTests):
            show_lines(summary_lines(answer), sys.stdout if answer.check.targets else sys.stderr)
            return answer.exit_code
        show(answer, destination)
        return answer.verdict.exit_code if isinstance(answer, Result) else answer.exit_code
    except OverwriteError as error:
        failure, destination = Result(Verdict.ERROR, errors=error.diagnostics), Destination()
    except InputError as error:
        failure = Result(Verdict.ERROR, errors=error.diagnostics)
    except KeyboardInterrupt:
        failure = Result(Verdict.INCONCLUSIVE, reasons=(Diagnostic("interrupted"),))
    except Exception as error:
        # Left to Python, this would exit with 1, which means `violated`.
        failure = Result(Verdict.ERROR, errors=(_internal_error(error),))
    show_failure(failure, destination)
    return failure.verdict.exit_code


def _split_at_dashes(words: list[str]) -> tuple[list[str], tuple[str, ...]]:
    """Our own words, and those for the harness. Click would take the latter for paths."""
    if "--" not in words:
        return words, ()
    dashes = words.index("--")
    return words[:dashes], tuple(words[dashes + 1 :])


def _internal_error(error: Exception) -> Diagnostic:
    from traceback import extract_tb

    origin = extract_tb(error.__traceback__)[-1]
    where = f"{PurePath(origin.filename).name}, line {origin.lineno}"
    return Diagnostic(f"internal error: {type(error).__name__}: {error!s:.500} (in {where})")
