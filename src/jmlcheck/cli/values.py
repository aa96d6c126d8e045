"""Parsers for the values of options."""

import math
import re
from collections.abc import Callable

from click import BadParameter, IntRange

from jmlcheck.base.declarations import LARGEST

_UNIT_BYTES = {"K": 2**10, "M": 2**20, "G": 2**30, "T": 2**40}


class WholeNumber(IntRange):
    """A number within limits."""

    name = "whole number"


def choice_parser(names: tuple[str, ...]) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text not in names:
            raise BadParameter(f"{text!r} is not one of {', '.join(names)}")
        return text

    return parse


def parse_seconds(text: str) -> float:
    return _positive(text, 1, f"{text!r} is not a number of seconds above 0, such as 30 or 0.5")


def parse_count(text: str) -> int:
    complaint = f"{text!r} is not a whole number above 0, such as 100000"
    count = _positive(text, 1, complaint)
    if not count.is_integer():
        raise BadParameter(complaint)
    return int(count)


def parse_memory(text: str) -> int:
    """A size in bytes. A bare number is megabytes."""
    complaint = f"{text!r} is not a size above 0, such as 512M or 2G"
    size = re.fullmatch(r"([0-9.]+)(?:([KMGT])(?:I?B)?)?", text.upper())
    if not size:
        raise BadParameter(complaint)
    return math.ceil(_positive(size[1], _UNIT_BYTES[size[2] or "M"], complaint))


def _positive(text: str, scale: int, complaint: str) -> float:
    try:
        number = float(text) * scale
    except ValueError:
        raise BadParameter(complaint) from None
    if not number > 0:
        raise BadParameter(complaint)
    if number > LARGEST:
        raise BadParameter("that is too large")
    return number
