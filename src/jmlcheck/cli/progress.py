"""The live figures of a running search, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from jmlcheck.report.text import figures
from jmlcheck.result import Stats


@contextmanager
def live_progress() -> Iterator[Callable[[Stats], None] | None]:
    """The callback for a search, or None if nobody is watching."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    def show(stats: Stats) -> None:
        status = f"searching: {figures(stats)}, {stats.store_bytes >> 20:,} MB"
        live.update(Text(status), refresh=True)

    with Live(
        Text("compiling"),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as live:
        live.refresh()
        yield show
