"""Reads the copies that `Op.SKETCH` makes.

One is a word for each root, and then for each object its type, its size and its slots. A reference
is 0 for null, a constant's own for a mirror, and else the object's position from 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from jmlcheck.bir.types import Type
from jmlcheck.bir.values import Constant
from jmlcheck.engines.explicit.loader import Loader


@dataclass(frozen=True)
class HeapSummary:
    """A copy of the objects that a call can reach."""

    roots: Sequence[int]
    objects: Sequence[tuple[Type, Sequence[int]]]
    constants: dict[int, Constant]


def read_heap_summary(loader: Loader, number: int, roots: int) -> HeapSummary:
    words = loader.kernel.heap_summary(number)
    objects, at = [], roots
    while at < len(words):
        type_, size = words[at : at + 2]
        objects.append((loader.types.items[type_], words[at + 2 : at + 2 + size]))
        at += 2 + size
    return HeapSummary(words[:roots], objects, loader.constants.items)
