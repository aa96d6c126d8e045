"""Takes an extension's Python data apart into a shape, and the model's objects that it holds.

The objects stay in the heap, where the canonical form renumbers them. Those of the like entries of
a set or a dict go into a bag, whose order does not count.
"""

import dataclasses
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import groupby
from typing import Any

from jmlcheck.extensions import Reference

Shape = tuple[Any, ...]

_PLAIN = (type(None), bool, int, float, str, bytes)
_REFERENCE: Shape = ("reference",)


class Row(tuple[Any, ...]):
    """Several parts of an extension's data, in order."""

    __slots__ = ()


class Bag(frozenset[tuple[Any, int]]):
    """Parts of an extension's data that have no order, each with how often it is there."""

    __slots__ = ()

    def parts(self) -> list[Any]:
        return sorted((each for each, count in self for _ in range(count)), key=repr)


class UnstorableError(Exception):
    """The error for Python data that cannot be kept in a state."""


class Shapes:
    """The numbered shapes of extensions' data. A shape is the data without the model's objects."""

    def __init__(self) -> None:
        self._numbers: dict[Shape, int] = {}
        self._shapes: list[Shape] = []

    def freeze(self, data: object) -> tuple[int, Any]:
        """Gives the number of its shape, and None, a reference, a row or a bag."""
        shape, parts = _taken_apart(data)
        if self._numbers.setdefault(shape, len(self._shapes)) == len(self._shapes):
            self._shapes.append(shape)
        return self._numbers[shape], _packed(parts)

    def thaw(self, number: int, packed: object, *, backwards: bool = False) -> object:
        """Rows and bags are given as lists. With `backwards`, sets and dicts fill the other way."""
        return _unpacked(self._shapes[number], packed, backwards)


def _packed(parts: Sequence[Any]) -> Any:  # noqa: ANN401
    return Row(parts) if len(parts) > 1 else next(iter(parts), None)


def _taken_apart(data: Any) -> tuple[Shape, list[Any]]:  # noqa: ANN401
    kind = type(data)
    if kind in _PLAIN or isinstance(data, Enum):
        return ("plain", kind, data), []
    if isinstance(data, Reference):
        return _REFERENCE, [data]
    if kind in (set, frozenset, dict, Counter):
        entries = data if kind in (set, frozenset) else data.items()
        kept = (each for each in entries if kind is not Counter or each[1])
        return _unordered(kind, sorted(map(_taken_apart, kept), key=lambda each: repr(each[0])))
    if dataclasses.is_dataclass(kind):
        names = tuple(each.name for each in dataclasses.fields(kind))
        if extra := getattr(data, "__dict__", {}).keys() - {*names}:
            raise UnstorableError(f"a {kind.__name__} whose attribute {min(extra)} is no field")
        return _ordered("fields", kind, names, [getattr(data, name) for name in names])
    if kind in (list, tuple, deque) or (isinstance(data, tuple) and hasattr(data, "_make")):
        return _ordered("sequence", kind, getattr(data, "maxlen", None), data)
    raise UnstorableError(f"a {kind.__name__}")


def _ordered(
    word: str, kind: type, detail: object, items: Sequence[Any]
) -> tuple[Shape, list[Any]]:
    pairs = [*map(_taken_apart, items)]
    shapes = tuple(shape for shape, _ in pairs)
    return (word, kind, detail, shapes), [part for _, parts in pairs for part in parts]


def _unordered(kind: type, entries: Sequence[tuple[Shape, list[Any]]]) -> tuple[Shape, list[Any]]:
    groups, bags = [], []
    for shape, group in groupby(entries, key=lambda each: each[0]):
        rows = [_packed(parts) for _, parts in group]
        groups.append((shape, len(rows)))
        if rows[0] is not None:
            bags.append(Bag(Counter(rows).items()))
    return ("unordered", kind, tuple(groups)), bags


def _width(shape: Shape) -> int:
    match shape:
        case ("plain", *_):
            return 0
        case ("unordered", _, groups):
            return sum(_width(each) > 0 for each, _ in groups)
        case (_, _, _, shapes):
            return sum(map(_width, shapes))
    return 1


def _unpacked(shape: Shape, packed: Any, backwards: bool) -> object:  # noqa: ANN401
    return _put_together(shape, iter(packed if _width(shape) > 1 else [packed]), backwards)


def _put_together(shape: Shape, parts: Iterator[Any], backwards: bool) -> object:
    match shape:
        case ("plain", _, data):
            return data
        case ("unordered", kind, groups):
            entries: list[Any] = [
                _unpacked(each, packed, backwards)
                for each, count in groups
                for packed in (next(parts) if _width(each) else [None] * count)
            ][:: -1 if backwards else 1]
            return kind(entries if kind in (set, frozenset) else dict(entries))
        case ("sequence", kind, most, shapes):
            items = [_put_together(each, parts, backwards) for each in shapes]
            make: Any = getattr(kind, "_make", kind)
            return deque(items, most) if kind is deque else make(items)
        case ("fields", kind, names, shapes):
            made = object.__new__(kind)
            for name, each in zip(names, shapes, strict=True):
                object.__setattr__(made, name, _put_together(each, parts, backwards))
            return made
    return next(parts)
