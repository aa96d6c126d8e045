"""A heap that remembers every write, so that `\\old` is a read at an earlier time.

A slot of an input gets its unknown value when it is first read, at whatever time.
"""

from bisect import bisect_right, insort
from collections.abc import Callable
from operator import itemgetter
from typing import NamedTuple

from jmlcheck.bir.types import Access, Array, Primitive, Trait, Type
from jmlcheck.symbolic import terms
from jmlcheck.symbolic.decisions import Trail
from jmlcheck.symbolic.objects import LIBRARY_TIME, Cut, Datum, Thing
from jmlcheck.symbolic.terms import Number

_TIME = itemgetter(0)
_MOST_ELEMENTS = 256


class Wipe(NamedTuple):
    """Code that was not run may have written these slots."""

    time: int
    covers: Callable[[Thing, int], bool]


def holds_reference(type_: Type, slot: int) -> bool:
    if isinstance(type_, Array):
        return not isinstance(type_.element, Primitive)
    return type_.fields[slot].holds is None


def is_subtype(type_: Type, of: Type) -> bool:
    if isinstance(type_, Array) and isinstance(of, Array) and type_ is not of:
        one, other = type_.element, of.element
        return not (isinstance(one, Primitive) or isinstance(other, Primitive)) and is_subtype(
            one, other
        )
    return type_ is of or of in type_.supertypes


class Memory:
    """A subclass says what an unknown value is."""

    def __init__(self, trail: Trail) -> None:
        self.trail = trail
        self.clock = 0
        self.is_clock_stopped = False
        self.changes = 0
        self.things: list[Thing] = []
        self.wipes: list[Wipe] = []
        self._borrowed: list[list[tuple[int, Datum]]] = []
        """The library's slots that this path wrote."""

    def unknown_in(self, thing: Thing, slot: int, time: int) -> Datum:
        raise NotImplementedError

    def tick(self) -> int:
        self.clock += not self.is_clock_stopped
        return self.clock

    def allocate(self, type_: Type, length: Number = 0) -> Thing:
        made = Thing(type_, self.tick(), length if isinstance(type_, Array) else len(type_.fields))
        self.things.append(made)
        return made

    def restore_library(self) -> None:
        for writes in self._borrowed:
            writes[:] = [each for each in writes if each[0] == LIBRARY_TIME]

    def read(self, thing: Thing, slot: int, time: int | None = None) -> Datum:
        writes = thing.writes.get(slot)
        if writes and time is None and not (self.wipes or thing.blurred or self.is_clock_stopped):
            return writes[-1][1]
        if thing.fill:
            fill, thing.fill = thing.fill, None
            fill()
            return self.read(thing, slot, time)
        time = self.clock if time is None else time
        count = bisect_right(writes, time, key=_TIME) if writes else 0
        since, value = writes[count - 1] if writes and count else (thing.birth, None)
        wiped = self._wiped(thing, slot, since, time) if self.wipes else None
        if wiped is not None or not count:
            since = since if wiped is None else wiped
            if wiped is not None or thing.depth is not None:
                value = self.unknown_in(thing, slot, since)
                insort(thing.writes.setdefault(slot, []), (since, value), key=_TIME)
            elif not holds_reference(thing.type, slot):
                value = 0
        return _unblurred(thing, slot, value, since, time)

    def _wiped(self, thing: Thing, slot: int, since: int, time: int) -> int | None:
        type_ = thing.type
        is_fixed = not isinstance(type_, Array) and type_.fields[slot].access & _FIXED
        if is_fixed or thing.birth == LIBRARY_TIME or type_.traits & Trait.VALUE:
            return None
        later = (each for each in reversed(self.wipes) if since < each.time <= time)
        return next((each.time for each in later if each.covers(thing, slot)), None)

    def write(self, thing: Thing, slot: int, value: Datum) -> None:
        writes = thing.writes.setdefault(slot, [])
        insort(writes, (self.tick(), value), key=_TIME)
        self.changes += 1
        if thing.birth == LIBRARY_TIME != self.clock:
            self._borrowed.append(writes)

    def read_at(self, array: Thing, index: Number, time: int | None = None) -> Datum:
        """The index is known to be in bounds."""
        if isinstance(index, int) or holds_reference(array.type, 0):
            return self.read(array, self.pinned(index), time)
        low, high = max(index.low, 0), min(index.high, terms.bounds(array.length)[1] - 1)
        slots = [each for each in array.writes if low <= each <= high]
        if len(slots) > _MOST_ELEMENTS:
            raise Cut(f"the input picks from a table of more than {_MOST_ELEMENTS} elements")
        now = self.clock if time is None else time
        if array.depth is not None or self._wiped(array, 0, array.birth, now) is not None:
            if high - low >= _MOST_ELEMENTS:
                raise Cut(f"an array of unknown elements may have more than {_MOST_ELEMENTS}")
            slots = [*range(low, high + 1)]
        value = _unblurred(array, index, 0, array.birth, now)
        for slot in slots:
            value = terms.choice(terms.equal(index, slot), self.read(array, slot, time), value)
        return value

    def write_at(self, array: Thing, index: Number, value: Datum) -> None:
        if isinstance(index, int) or holds_reference(array.type, 0) or array.birth == LIBRARY_TIME:
            self.write(array, self.pinned(index), value)
        else:
            array.blurred.append((self.tick(), index, value))
            self.changes += 1

    def pinned(self, number: Number) -> int:
        """A path for each value that this natural number can have."""
        if isinstance(number, int):
            return number
        first = max(number.low, 0)
        for value in range(first, min(number.high, first + _MOST_ELEMENTS) + 1):
            if self.trail.decide(terms.equal(number, value)):
                return value
        raise Cut(f"an index into an array of references may be above {_MOST_ELEMENTS}")


_FIXED = Access.FINAL | Access.QUIET


def _unblurred(array: Thing, index: Number, value: Datum, since: int, time: int) -> Datum:
    for when, written, new in array.blurred:
        if since < when <= time:
            value = terms.choice(terms.equal(written, index), new, value)
    return value
