"""A file of the class path, as a program may see it."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from jmlcheck.translator.classes.errors import MAX_RESOURCE_BYTES


class Resource(NamedTuple):
    """What a jar or a folder has under one name."""

    data: bytes = b""
    refusal: str = ""
    """Why a program may not read it, as the end of a sentence."""


def hidden_part(name: str) -> str | None:
    """The path up to its first hidden file or folder, such as `.git` or `conf/.env`."""
    parts = name.split("/")
    ends = (at + 1 for at, part in enumerate(parts) if part.startswith(".") and part != ".")
    return "/".join(parts[:end]) if (end := next(ends, 0)) else None


def lies_openly_in(path: str | Path, roots: Iterable[str]) -> bool:
    """Whether it is in one of them once links are followed, and not in a hidden folder there."""
    real = Path(os.path.realpath(path))
    return any(
        real.is_relative_to(root) and not hidden_part(real.relative_to(root).as_posix())
        for root in map(os.path.realpath, roots)
    )


FOLDER = Resource(refusal="is a folder")
TOO_LARGE = Resource(refusal=f"is larger than the limit of {MAX_RESOURCE_BYTES >> 20} MB")
HIDDEN = Resource(refusal="is a hidden file or folder, or lies in one")
OUTSIDE = Resource(refusal="is a link to a file outside its folder of the class path")
