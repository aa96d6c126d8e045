"""Running the real `jmlcheck` command from a test."""

import json
import subprocess
import sys

JMLCHECK = (sys.executable, "-m", "jmlcheck")
EXIT_CODES = {"verified": 0, "violated": 1, "error": 2, "inconclusive": 3}
# Only so that a hang fails its test instead of stalling the run.
PATIENCE = 300


def run(*words, **settings):
    done = subprocess.run(
        [*JMLCHECK, *words],
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
        check=False,
        **settings,
    )
    assert "Traceback" not in done.stderr
    return done


def check_json(*words, **settings):
    """The one JSON object of a check, whose exit code must agree with its verdict."""
    done = run("check", "--format", "json", *words, **settings)
    result = json.loads(done.stdout)
    assert done.returncode == EXIT_CODES[result["verdict"]]
    return result
