"""Reads what the kernel saw growing when a limit ended its search."""

from typing import Any

from jmlcheck.bir.types import Primitive, Record
from jmlcheck.engines.explicit.loader import Loader
from jmlcheck.engines.findings import Growth, GrowthKind


def growths_of(loader: Loader, raw: list[tuple[Any, ...]]) -> tuple[Growth, ...]:
    return tuple(_growth(loader, *each) for each in raw)


def _growth(
    loader: Loader, word: str, owner: int, slot: int, holder: int, holder_slot: int, value: int
) -> Growth:
    kind = GrowthKind(word)
    held_by = loader.types.items.get(holder)
    inside = held_by.fields[holder_slot] if isinstance(held_by, Record) else None
    if kind is GrowthKind.VARIABLE:
        function = loader.functions.items[owner]
        register = function.body.registers[slot]
        return Growth(kind, function.name, register.name, _whole(value, register.holds))
    if kind in (GrowthKind.THREADS, GrowthKind.FRAMES):
        return Growth(kind, "", "", value)
    type_ = loader.types.items[owner]
    if kind is GrowthKind.FIELD and isinstance(type_, Record):
        field = type_.fields[slot]
        return Growth(kind, field.owner, field.name, _whole(value, field.holds), inside)
    return Growth(kind, type_.name, "", value, inside)


def _whole(value: int, holds: Primitive | None) -> int | None:
    return None if holds in (Primitive.FLOAT, Primitive.DOUBLE) else value
