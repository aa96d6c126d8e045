"""The jars of Debian's packages, which .ci/run installs. Only a test marked `slow` may use them."""

import os
from pathlib import Path

FOLDER = Path(os.environ.get("JMLCHECK_TEST_JARS", "/usr/share/java"))


def jars(*names):
    paths = [FOLDER / f"{name}.jar" for name in names]
    missing = [str(path) for path in paths if not path.exists()]
    assert not missing, f"install the packages that .ci/run lists, for {', '.join(missing)}"
    return tuple(map(str, paths))
