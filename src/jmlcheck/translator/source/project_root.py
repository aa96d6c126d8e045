"""Where a project ends. What it says cannot make a checked program read files beyond that."""

import os
from pathlib import Path

from jmlcheck.translator.source.build_layout import is_build_root


def project_root(path: str) -> str:
    """The outermost build root around the path, so that it holds the sibling modules too.

    Without one, it is the current folder if that holds the path, and else the path itself.
    """
    start = Path(os.path.abspath(path))
    root = Path.cwd() if start.is_relative_to(Path.cwd()) else start
    for folder in (start, *start.parents):
        if is_build_root(str(folder)):
            root = folder
        if os.path.isdir(folder / ".git"):  # A build file above a checkout is not part of it.
            break
    return os.path.relpath(root)
