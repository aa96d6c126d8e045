"""A file of the class path, as a program may see it."""

from typing import NamedTuple

from jmlcheck.translator.classes.errors import MAX_RESOURCE_BYTES


class Resource(NamedTuple):
    """What a jar or a folder has under one name."""

    data: bytes = b""
    refusal: str = ""
    """Why a program may not read it, as the end of a sentence."""


FOLDER = Resource(refusal="is a folder")
TOO_LARGE = Resource(refusal=f"is larger than the limit of {MAX_RESOURCE_BYTES >> 20} MB")
OUTSIDE = Resource(refusal="is a link to a file outside its folder of the class path")
