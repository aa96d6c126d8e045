"""How much memory and how many cores a search may use unless the user says."""

import math
import os
from contextlib import suppress
from pathlib import Path

_MOST = 4 << 30
_MOST_DEFAULT_WORKERS = 16
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def default_memory_limit() -> int:
    """Half of what the machine or container has, and at most 4 GiB."""
    available = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    for path in map(Path, _CONTAINER_LIMITS):
        if os.access(path, os.R_OK) and (limit := path.read_text().strip()).isdigit():
            available = min(available, int(limit))
    return min(available // 2, _MOST)


def default_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    # A container's quota is a time for each period, or `max`.
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text(encoding="ascii").split())
        cores = min(cores or 1, math.ceil(quota / period))
    return min(cores or 1, _MOST_DEFAULT_WORKERS)
