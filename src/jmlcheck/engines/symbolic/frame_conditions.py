"""Pending calls, and what they may write and read. Its twin is `frame_conditions.cpp`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING

from jmlcheck.bir.code import Claim, Contract, Instruction
from jmlcheck.bir.types import Access, Array, Record, Trait, Type
from jmlcheck.engines.symbolic import terms
from jmlcheck.engines.symbolic.endings import Failure
from jmlcheck.engines.symbolic.heap import is_structure
from jmlcheck.engines.symbolic.objects import Datum, Reference, SymbolicObject, Unknown, settled
from jmlcheck.engines.symbolic.terms import Number

if TYPE_CHECKING:
    from jmlcheck.engines.symbolic.paths import Path

_ALL_SLOTS = 0, 1 << 31


class Rule(Enum):
    """What a list of locations is for."""

    WRITE_INSIDE = auto()
    READ_INSIDE = auto()
    WATCH_INSIDE = auto()
    WATCH_OUTSIDE = auto()


@dataclass
class Locations:
    """The fields and elements that one clause lists."""

    rule: Rule
    on_breach: Claim | int
    """For a watch, the key to save 1 under."""
    slots: list[tuple[Reference, Number, Number]] = field(default_factory=list)
    insides: list[Reference] = field(default_factory=list)
    visited: list[tuple[SymbolicObject, int]] = field(default_factory=list)


@dataclass(eq=False)
class Pending:
    """A call between its entry and its exit."""

    contract: Contract | None
    arguments: list[Datum]
    time: int
    roots: list[Reference]
    constructed: SymbolicObject | None = None
    saved: dict[int, Datum] = field(default_factory=dict)
    guarded: list[SymbolicObject] = field(default_factory=list)
    owed: dict[SymbolicObject, None] = field(default_factory=dict)
    thrown: dict[int, SymbolicObject] = field(default_factory=dict)
    frames: list[Locations] = field(default_factory=list)
    must_end: Claim | None = None

    def has_made(self, obj: SymbolicObject) -> bool:
        return obj.birth > self.time or obj is self.constructed


class Frames:
    """Checks `assignable` and `accessible`."""

    def __init__(self, path: "Path") -> None:
        self._path, self._heap, self._inputs = path, path.heap, path.inputs
        self.limits_reads = False

    @property
    def _last(self) -> Locations:
        return self._path.checks.calls[-1].frames[-1]

    def account(self, obj: SymbolicObject, index: Number, *, is_write: bool) -> None:
        for call in self._path.checks.calls:
            for each in () if call.has_made(obj) else call.frames:
                if (each.rule is not Rule.READ_INSIDE) != is_write:
                    continue
                if self._allows(call, each, obj, index) == (each.rule is Rule.WATCH_INSIDE):
                    self.breach(call, each)

    def breach(self, call: Pending, locations: Locations) -> None:
        if isinstance(locations.on_breach, Claim):
            raise Failure(locations.on_breach, self._path.interpreter.place)
        call.saved[locations.on_breach] = 1

    def _allows(
        self, call: Pending, locations: Locations, obj: SymbolicObject, index: Number
    ) -> bool:
        # Those that are known to be this object come first, since they need no fork.
        for owner, low, high in sorted(locations.slots, key=lambda e: settled(e[0]) is not obj):
            is_inside = terms.is_within(index, low, high)
            if (
                is_inside != 0
                and self._inputs.is_same(owner, obj)
                and self._path.condition.decide(is_inside)
            ):
                return True
        type_ = obj.type
        is_librarys = (
            isinstance(type_, Array)
            or type_.fields[self._heap.pinned(index)].access & Access.LIBRARY
        )
        parts = (self.insides(e, time) for e in locations.insides for time in (call.time, None))
        return bool(is_librarys) and any(obj in each for each in parts)

    def insides(self, root: Reference, time: int | None) -> Iterator[SymbolicObject]:
        """The objects that a library's object is built of, without the elements that it holds."""
        if isinstance(root := settled(root), Unknown) and _is_librarys(root.type):
            built = (e for e in [*self._inputs.aliases] if _is_librarys(e.type))
            root = next((each for each in built if self._inputs.is_same(root, each)), None)
        if (
            not isinstance(root, SymbolicObject)
            or isinstance(root.type, Array)
            or root.type.traits & Trait.VALUE
        ):
            return
        found = [root] if any(each.access & Access.LIBRARY for each in root.type.fields) else []
        for part in found:
            yield part
            every = part.writes if isinstance(part.type, Array) else range(len(part.type.fields))
            slots = [each for each in every if is_structure(part.type, each)]
            held = dict.fromkeys(settled(self._heap.read(part, each, time)) for each in slots)
            found += (
                each for each in held if isinstance(each, SymbolicObject) and each not in found
            )

    def _open(self, rule: Rule, on_breach: Claim | int) -> None:
        self._path.checks.calls[-1].frames.append(Locations(rule, on_breach))

    def op_restrict(self, instruction: Instruction) -> None:
        self._open(Rule.WRITE_INSIDE, instruction.operand)

    def op_restrict_reads(self, instruction: Instruction) -> None:
        self.limits_reads = True
        self._open(Rule.READ_INSIDE, instruction.operand)

    def op_watch(self, instruction: Instruction, is_inside: int) -> None:
        self._open(Rule.WATCH_INSIDE if is_inside else Rule.WATCH_OUTSIDE, instruction.operand)

    def op_first_visit(self, instruction: Instruction, reference: Reference) -> int:
        if self._inputs.is_null(reference):
            return 1
        visit, visited = (
            (self._inputs.object_of(reference), instruction.operand),
            self._last.visited,
        )
        visited.append(visit)
        return int(visited.count(visit) == 1)

    def op_allow_field(self, instruction: Instruction, owner: Reference) -> None:
        self.op_allow_range(instruction, owner, instruction.operand.slot, instruction.operand.slot)

    def op_allow_range(self, _: Instruction, owner: Reference, low: Number, high: Number) -> None:
        self._last.slots.append((owner, low, high))

    def op_allow_insides(self, _: Instruction, owner: Reference) -> None:
        self._last.insides.append(owner)

    def op_allow_all(self, instruction: Instruction, owner: Reference) -> None:
        self.op_allow_range(instruction, owner, *_ALL_SLOTS)
        self.op_allow_insides(instruction, owner)
        known = settled(owner)
        if known and isinstance(known.type, Record) and not self._inputs.is_null(known):
            obj = self._inputs.object_of(known)
            for each in obj.type.fields if isinstance(obj.type, Record) else ():
                if each.holds is None:
                    self.op_allow_insides(instruction, self._path.checks.load(obj, each.slot))


def _is_librarys(type_: Type) -> bool:
    return bool(type_.traits & Trait.LIBRARY) and not type_.traits & Trait.VALUE
