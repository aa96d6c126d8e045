"""Makes Python's garbage collector run less often."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS = 200_000


@contextmanager
def rare_collections() -> Iterator[None]:
    """Most of a run's objects live on, and looking through them can double its time."""
    before = gc.get_threshold()
    gc.set_threshold(before[0] and max(before[0], _OBJECTS))
    try:
        yield
    finally:
        # A call in another thread may have begun meanwhile, and must not restore our value.
        if before[0] < _OBJECTS:
            gc.set_threshold(*before)
