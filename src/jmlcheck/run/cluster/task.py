"""The task that a Dask worker runs: one errand, in a child process.

A search holds Python's lock and may use up its memory, so it must not run in the worker itself.
"""

import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from distributed import Reschedule, get_worker

from jmlcheck.run.cluster import child

_POLL_SECONDS = 0.2
CRASH = "crash"


def run_errand(shipment: bytes, errand: bytes) -> tuple[str, bytes]:
    """Gives the kind of ending, and the pickled answer or some words."""
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    with TemporaryDirectory(dir=worker.local_directory) as name:
        folder = Path(name)
        with (
            (folder / CRASH).open("wb") as errors,
            subprocess.Popen(
                [sys.executable, "-P", "-m", child.__name__, name],
                stdin=subprocess.PIPE,
                stderr=errors,
            ) as process,
        ):
            assert process.stdin
            pickle.dump((shipment, errand), process.stdin)
            process.stdin.flush()
            # Dask cannot stop a task that nobody waits for any more, but it marks it.
            while process.returncode is None and task.state != "cancelled":
                if worker.status.name in ("closing", "closed"):
                    raise Reschedule
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_POLL_SECONDS)
        for ending in (child.ANSWER, child.REFUSAL):
            if process.returncode == 0 and (folder / ending).exists():
                return ending, (folder / ending).read_bytes()
        last_words = b"".join((folder / CRASH).read_bytes().splitlines()[-1:])
        return CRASH, b"its process ended with status %d. %s" % (process.returncode, last_words)
