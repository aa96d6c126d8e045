"""The jmlcheck command, which also writes the CPU seconds of its searches to a file.

Usage: timed_check.py FILE WORD...
"""

import runpy
import sys
import time
from pathlib import Path
from unittest.mock import patch

from jmlcheck.engines.explicit.loader import Loader
from jmlcheck.engines.explicit.search import Request, search_loaded
from jmlcheck.engines.findings import Findings


def main() -> None:
    record = Path(sys.argv.pop(1))
    spent = 0.0

    def timed_search(loader: Loader, request: Request) -> Findings:
        nonlocal spent
        started = time.process_time()
        findings = search_loaded(loader, request)
        spent += time.process_time() - started
        record.write_text(str(spent), encoding="utf-8")
        return findings

    with patch("jmlcheck.run.plans.planner.search_loaded", timed_search):
        runpy.run_module("jmlcheck", run_name="__main__")


if __name__ == "__main__":
    main()
