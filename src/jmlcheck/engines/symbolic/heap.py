"""A heap that remembers every write, so that `\\old` is a read at an earlier time."""

from bisect import bisect_right, insort
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from operator import itemgetter
from typing import NamedTuple

from jmlcheck.bir.types import Access, Array, Primitive, Record, Trait, Type
from jmlcheck.engines.symbolic import terms
from jmlcheck.engines.symbolic.decisions import PathCondition
from jmlcheck.engines.symbolic.endings import End, Reason
from jmlcheck.engines.symbolic.objects import (
    ENTRY,
    LIBRARY_TIME,
    NEVER,
    Datum,
    Reference,
    SymbolicObject,
    Unknown,
    settled,
)
from jmlcheck.engines.symbolic.terms import Number, Term
from jmlcheck.translator.classes.classfile import FieldInfo

_TIME = itemgetter(0)
MOST_ELEMENTS = 256


class Wipe(NamedTuple):
    """The slots that code which was not run may have written."""

    time: int
    covers: Callable[[SymbolicObject, int], bool]


def holds_reference(type_: Type, slot: int) -> bool:
    if isinstance(type_, Array):
        return not isinstance(type_.element, Primitive)
    return type_.fields[slot].holds is None


def slot_of(obj: SymbolicObject, name: str) -> int:
    assert isinstance(obj.type, Record)
    return next(each.slot for each in obj.type.fields if each.name == name)


def can_change(type_: Type, slot: int) -> bool:
    """A cache does not count."""
    return isinstance(type_, Array) or not type_.fields[slot].access & _FIXED


_FIXED = Access.FINAL | Access.QUIET


def is_structure(type_: Type, slot: int) -> bool:
    """It leads to a part of an object of the JDK, rather than to a member."""
    if isinstance(type_, Array):
        return isinstance(type_.element, Record) and bool(type_.element.traits & Trait.HIDDEN)
    return bool(type_.fields[slot].access & Access.STRUCTURE) and not type_.fields[slot].holds


def is_subtype(type_: Type, of: Type) -> bool:
    if isinstance(type_, Array) and isinstance(of, Array) and type_ is not of:
        one, other = type_.element, of.element
        return not (isinstance(one, Primitive) or isinstance(other, Primitive)) and is_subtype(
            one, other
        )
    return type_ is of or of in type_.supertypes


class Heap:
    """The objects of a path. An input's slot gets its unknown value when it is first read."""

    def __init__(
        self, condition: PathCondition, unknown_in: Callable[[SymbolicObject, int, int], Datum]
    ) -> None:
        self._condition, self._unknown_in = condition, unknown_in
        self.clock = 0
        self.start = 0
        """When the classes had been initialised. Inputs date from then."""
        self.is_stopped = False
        self.changes = 0
        self.objects: list[SymbolicObject] = []
        self.wipes: list[Wipe] = []
        self._past = 0
        """How far the making of inputs has come."""
        self._borrowed: list[list[tuple[int, Datum]]] = []
        """The library's slots that this path wrote."""

    def tick(self) -> int:
        self.clock += not self.is_stopped
        return self.clock

    def begin_call(self) -> None:
        self._past, self.clock = self.clock, ENTRY

    @contextmanager
    def stopped_at(self, time: int) -> Iterator[None]:
        saved, self.clock, self.is_stopped = (self.clock, self.is_stopped), time, True
        try:
            yield
        finally:
            self.clock, self.is_stopped = saved

    @contextmanager
    def before_the_call(self) -> Iterator[None]:
        if self.clock < ENTRY and not self.is_stopped:
            yield
            return
        with self.stopped_at(self._past):
            self.is_stopped = False
            yield
            self._past = self.clock

    def allocate(self, type_: Type, length: Number = 0) -> SymbolicObject:
        made = SymbolicObject(
            type_, self.tick(), length if isinstance(type_, Array) else len(type_.fields)
        )
        self.objects.append(made)
        return made

    def restore_library(self) -> None:
        for writes in self._borrowed:
            writes[:] = [each for each in writes if each[0] == LIBRARY_TIME]

    def read(self, obj: SymbolicObject, slot: int, time: int | None = None) -> Datum:
        writes = obj.writes.get(slot)
        if writes and time is None and not (self.wipes or obj.blurred or obj.fill):
            since, value = writes[-1]
            if obj.loosened <= since <= self.clock:
                return value
        if obj.fill:
            fill, obj.fill = obj.fill, None
            fill()
            return self.read(obj, slot, time)
        time = self.clock if time is None else time
        count = bisect_right(writes, time, key=_TIME) if writes else 0
        since, value = writes[count - 1] if writes and count else (NEVER, None)
        forgotten = self._forgotten(obj, slot, since, time)
        if forgotten is not None:
            since, value = forgotten, self._unknown_in(obj, slot, forgotten)
            insort(obj.writes.setdefault(slot, []), (since, value), key=_TIME)
        elif not (count or holds_reference(obj.type, slot)):
            value = 0
        return _unblurred(obj, slot, value, since, time)

    def peek(self, obj: SymbolicObject, slot: int, time: int) -> tuple[int, Datum]:
        """The last value that the slot was given by then, with its time. It decides nothing."""
        writes = obj.writes.get(slot, [])
        count = bisect_right(writes, time, key=_TIME)
        return writes[count - 1] if count else (NEVER, None)

    def now(self, obj: SymbolicObject, slot: int) -> Datum:
        return self.peek(obj, slot, self.clock)[1]

    def _forgotten(self, obj: SymbolicObject, slot: int, since: int, time: int) -> int | None:
        """The last time between those two at which the slot could have got any value."""
        if (self.wipes or obj.loosened > since) and can_change(obj.type, slot):
            if obj.birth != LIBRARY_TIME and not obj.type.traits & Trait.VALUE:
                for each in reversed(self.wipes):
                    if max(since, obj.birth) < each.time <= time and each.covers(obj, slot):
                        return each.time
            if since < obj.loosened <= time and slot not in obj.kept:
                return obj.loosened
        return obj.birth if obj.is_lazy and since == NEVER else None

    def write(self, obj: SymbolicObject, slot: int, value: Datum) -> None:
        writes = obj.writes.setdefault(slot, [])
        insort(writes, (self.tick(), value), key=_TIME)
        self.changes += 1
        if obj.birth == LIBRARY_TIME != self.clock:
            self._borrowed.append(writes)

    def read_at(self, array: SymbolicObject, index: Number, time: int | None = None) -> Datum:
        """The index is known to be in bounds."""
        if isinstance(index, int) or holds_reference(array.type, 0):
            return self.read(array, self.pinned(index), time)
        low, high = max(index.low, 0), min(index.high, terms.bounds(array.length)[1] - 1)
        now = self.clock if time is None else time
        slots = [each for each in array.writes if low <= each <= high]
        if self._forgotten(array, 0, NEVER, now) is not None:
            slots = [*range(low, min(high, low + MOST_ELEMENTS) + 1)]
        if len(slots) > MOST_ELEMENTS:
            raise End(Reason.UNCOVERED, f"an index picks among more than {MOST_ELEMENTS} elements")
        value = _unblurred(array, index, 0, NEVER, now)
        for slot in slots:
            value = terms.choice(terms.equal(index, slot), self.read(array, slot, time), value)
        return value

    def write_at(self, array: SymbolicObject, index: Number, value: Datum) -> None:
        if isinstance(index, int) or holds_reference(array.type, 0) or array.birth == LIBRARY_TIME:
            self.write(array, self.pinned(index), value)
        else:
            # While the clock stands still, times cannot say that this write is the later one.
            for slot in [*array.writes] if self.is_stopped else ():
                is_hit = terms.equal(index, slot)
                self.write(array, slot, terms.choice(is_hit, value, self.read(array, slot)))
            insort(array.blurred, (self.tick(), index, value), key=_TIME)
            self.changes += 1

    def pinned(self, number: Number) -> int:
        """A path for each value that this natural number can have."""
        if isinstance(number, int):
            return number
        first = max(number.low, 0)
        for value in range(first, min(number.high, first + MOST_ELEMENTS) + 1):
            if self._condition.decide(terms.equal(number, value)):
                return value
        raise End(Reason.UNCOVERED, f"an index of references may be above {MOST_ELEMENTS}")

    def fingerprint(self, roots: Iterable[Reference]) -> tuple[object, ...] | None:
        """Equal for heaps that are the same from there on. None if any part is unknown."""
        work: list[Datum] = [*roots]
        parts, numbers = list[object](), dict[SymbolicObject, int]()
        for each in map(settled, work):  # The list grows as it is read.
            if isinstance(each, Term | Unknown):
                return None
            if (
                not isinstance(each, SymbolicObject)
                or each.birth == LIBRARY_TIME
                or each in numbers
            ):
                parts.append((numbers[each],) if each in numbers else each)
                continue
            is_input = each.origin and not isinstance(each.origin.holder, FieldInfo)
            if is_input or each.fill or each.blurred:
                return None
            # A static field that nothing has used yet is left out, since it can be anything.
            times = {slot: self.peek(each, slot, self.clock)[0] for slot in sorted(each.writes)}
            slots = [
                e for e, time in times.items() if not self._forgotten(each, e, time, self.clock)
            ]
            numbers[each] = len(numbers)
            parts.append((each.type, each.is_marked, *slots))
            work += (each.length, *(self.now(each, slot) for slot in slots))
        return tuple(parts)

    def held_by(self, roots: Iterable[Reference]) -> list[SymbolicObject]:
        """What they are known to lead to now, themselves included, but for strings and boxes."""
        found: dict[SymbolicObject, None] = {}
        work = [*roots]
        for each in map(settled, work):
            is_new = (
                isinstance(each, SymbolicObject)
                and each not in found
                and each.birth != LIBRARY_TIME
            )
            if isinstance(each, SymbolicObject) and is_new and not each.type.traits & Trait.VALUE:
                found[each] = None
                work += (self.now(each, slot) for slot in each.writes)
        return [*found]


def _unblurred(array: SymbolicObject, index: Number, value: Datum, since: int, time: int) -> Datum:
    for when, written, new in array.blurred:
        if since < when <= time:
            value = terms.choice(terms.equal(written, index), new, value)
    return value
