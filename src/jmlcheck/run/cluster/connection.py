"""Sends errands to a Dask scheduler, and collects their answers.

An errand is a callable that can be pickled, and that a worker calls with the run's sources.
"""

import logging
import pickle
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

import distributed

from jmlcheck.base.diagnostics import InputError
from jmlcheck.run.cluster import child
from jmlcheck.run.cluster.shipment import pack
from jmlcheck.run.cluster.task import run_errand
from jmlcheck.translator.java import JavaSources

PATIENCE_SECONDS = 30.0
"""For a cluster that has no worker. Connecting gets a third of it."""
GRACE_SECONDS = 10
"""Past a deadline, since a worker's clock starts once it has unpacked its errand."""
_POLL_SECONDS = 0.5
_T = TypeVar("_T")


@dataclass(frozen=True)
class Lost:
    """The answer of an errand that the cluster failed to run."""

    why: str


class Cluster:
    """A connection to a Dask scheduler, made on first use. Raises InputError if that fails."""

    def __init__(self, address: str, sources: JavaSources) -> None:
        self._address, self.sources = address, sources

    def close(self) -> None:
        if "_client" in vars(self):
            self._client.close()

    @cached_property
    def _client(self) -> Any:  # noqa: ANN401
        # What Dask would print ends up in the result, in fewer words.
        logging.getLogger("distributed").setLevel(logging.CRITICAL + 1)
        warnings.filterwarnings("ignore", module="distributed")
        if not self._address.strip():  # Dask would start a cluster of its own.
            raise InputError.saying("--scheduler needs an address, such as tcp://host:8786")
        try:
            return distributed.Client(
                self._address, timeout=PATIENCE_SECONDS / 3, set_as_default=False
            )
        except (OSError, ValueError, RuntimeError, TypeError) as error:
            raise InputError.saying(f"--scheduler {self._address}: {error}") from None

    @cached_property
    def slots(self) -> int:
        """How many errands it can run at once."""
        try:
            self._client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
            return max(sum(self._client.nthreads().values()), 1)
        except OSError:
            raise InputError.saying(f"--scheduler {self._address}: it has no workers") from None

    @cached_property
    def _shipment(self) -> Any:  # noqa: ANN401
        # The scheduler keeps a task's arguments, so unlike scattered data this outlives any worker.
        return self._client.submit(bytes, pack(self.sources), pure=False)

    def send(self, errands: Sequence[Callable[[JavaSources], _T]]) -> "Batch[_T]":
        futures = [
            self._client.submit(
                run_errand, self._shipment, pickle.dumps(e), pure=False, priority=-at
            )
            for at, e in enumerate(errands)
        ]
        return Batch(self._client, futures)


class Batch(Generic[_T]):
    """A group of errands that were sent together, and whose answers are awaited."""

    def __init__(self, client: Any, futures: Sequence[Any]) -> None:  # noqa: ANN401
        self._client = client
        self._pending = dict(enumerate(futures))

    def drop(self, index: int) -> None:
        """It gives no answer."""
        if future := self._pending.pop(index, None):
            future.release()

    def answers(self, deadline: float) -> Iterator[tuple[int, _T | Lost]]:
        """As they come. Those that have not come by the deadline are dropped."""
        last_seen = time.monotonic()
        try:
            while self._pending and time.monotonic() < deadline:
                with suppress(Exception):  # Each future tells its own fate below.
                    distributed.wait([*self._pending.values()], _POLL_SECONDS, "FIRST_COMPLETED")
                last_seen = time.monotonic() if self._has_workers() else last_seen
                is_deserted = time.monotonic() - last_seen > PATIENCE_SECONDS
                for index, future in [*self._pending.items()]:
                    if index in self._pending and (future.done() or is_deserted):
                        answer = _answer(future) if future.done() else Lost("no worker is left")
                        if answer is not _LATER:
                            self.drop(index)
                            yield index, answer
        finally:
            for index in [*self._pending]:
                self.drop(index)

    def _has_workers(self) -> bool:
        with suppress(OSError):
            return self._client.status == "running" and bool(self._client.nthreads())
        return False


_LATER = object()


def _answer(future: Any) -> Any:  # noqa: ANN401
    try:
        ending, data = future.result(timeout=PATIENCE_SECONDS)
    except TimeoutError:
        return _LATER  # Its worker has gone with the answer, so it runs again.
    except distributed.KilledWorker:
        return Lost("each worker that ran it died")
    except Exception as error:
        return Lost(f"{type(error).__name__}: {error}")
    if ending == child.REFUSAL:
        raise InputError.saying(f"a worker of the cluster cannot be used: {data.decode()}")
    if ending == child.ANSWER:
        return pickle.loads(data)
    return Lost(data.decode(errors="replace").strip())
