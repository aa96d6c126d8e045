"""Where the repository keeps what tests read."""

from pathlib import Path

TESTS = Path(__file__).parent.parent
ROOT = TESTS.parent
DOCS, STUDIES = ROOT / "docs", ROOT / "casestudies"
