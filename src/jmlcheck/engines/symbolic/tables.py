"""Hash tables whose keys are unknown. The JDK's own code runs, and they iterate in any order.

A real hash would fork on each bucket. So an unknown key gets the hash of the node that it equals,
or else a made-up one that leads to a free bucket. A scan then takes those buckets in any order,
and an example asks the solver for keys that really come in that order.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from jmlcheck.bir.code import Function, Topic
from jmlcheck.bir.types import Record
from jmlcheck.engines.symbolic import terms
from jmlcheck.engines.symbolic.endings import End, Reason
from jmlcheck.engines.symbolic.objects import LIBRARY_TIME, Datum, SymbolicObject, Unknown, settled
from jmlcheck.engines.symbolic.recipes import AN_OBJECT
from jmlcheck.engines.symbolic.search import Cost, learn
from jmlcheck.engines.symbolic.terms import Number, Term

if TYPE_CHECKING:
    from jmlcheck.engines.symbolic.paths import Path

_SCANS = re.compile(
    r"java\.util\.HashMap(\$(HashIterator|\w+Spliterator)\.|(\$\w+)?\.(forEach|replaceAll|\w+ToArray)\()"
)
_TRAVERSER = "java.util.concurrent.ConcurrentHashMap$Traverser."
_ABOVE_BUCKETS, _USUAL_SIZE = 16, 16
_WIPED = "code that was not run may have changed a hash table"
_IMMUTABLE = "java/util/ImmutableCollections"


@dataclass
class _Order:
    """In which scans take the buckets of one table. It is chosen as far as they come."""

    hashes: set[int]
    """It holds for these nodes, and for any part of them."""
    fixed: list[int]
    """The buckets that are left, and whose order among themselves is known."""
    free: list[int]
    placed: list[int]
    real: dict[int, Number]
    """For each bucket, the one that its keys really go to."""


class Tables:
    """Stand-ins for hash tables. One that gives `NotImplemented` lets the real code run."""

    def __init__(self, path: "Path") -> None:
        self._path, self._condition, self._inputs = path, path.condition, path.inputs
        self._real: dict[tuple[SymbolicObject, int], Number] = {}
        """The true hash for each made-up one, in a map."""
        self._orders: dict[SymbolicObject, list[_Order]] = {}
        self._identities: dict[SymbolicObject, Number] = {}
        self._is_hashing = self._has_any_size = False

    @property
    def has_unknowns(self) -> bool:
        return bool(self._real or self._identities or self._has_any_size)

    def _get(self, obj: SymbolicObject, name: str) -> Datum:
        assert isinstance(obj.type, Record)
        slots = (each.slot for each in obj.type.fields if each.name == name)
        slot = next(slots, None)
        value = None if slot is None else self._path.checks.load(obj, slot)
        if isinstance(settled(value), Unknown) and name != "key":
            raise End(Reason.UNCOVERED, _WIPED)
        return value

    def _map_at_work(self) -> SymbolicObject:
        obj = settled(self._path.interpreter.frames[-1].registers[0])
        while isinstance(obj, SymbolicObject) and isinstance(obj.type, Record):
            if any(each.name == "table" for each in obj.type.fields):
                return obj
            obj = self._get(obj, "this$0") or self._get(obj, "map")
        raise End(Reason.REFUSED, "this use of a hash table")

    def _buckets(self, table: SymbolicObject | None) -> Iterator[tuple[int, list[SymbolicObject]]]:
        for index in sorted(table.writes) if table else ():
            assert table
            nodes = [self._path.checks.load(table, index)]
            while nodes[-1]:
                if isinstance(nodes[-1], Unknown):
                    raise End(Reason.UNCOVERED, _WIPED)
                if "Tree" in nodes[-1].type.name:
                    raise End(Reason.UNCOVERED, "a hash table has a bucket of eight keys or more")
                nodes.append(self._get(nodes[-1], "next"))
            if nodes[0]:
                yield index, nodes[:-1]

    def hash(self, function: Function, arguments: Sequence[Datum]) -> Datum:
        """For `HashMap.hash`, which is given the key, and for `spread`, whose caller is."""
        frame = self._path.interpreter.frames[-1]
        key = arguments[0] if function.name.endswith("(Object)") else frame.registers[1]
        was_hashing, self._is_hashing = self._is_hashing, True
        real = self._path.interpreter.run(function, arguments)
        self._is_hashing = was_hashing
        if isinstance(real, int) and not (self._real or self._has_any_size):
            return real
        map_ = self._map_at_work()
        is_unknown = self._has_any_size or any(each is map_ for each, _ in self._real)
        if (isinstance(real, int) and not is_unknown) or self._path.heap.clock == LIBRARY_TIME:
            return real
        table = self._get(map_, "table")
        buckets = dict(self._buckets(table))
        for node in (each for nodes in buckets.values() for each in nodes):
            stored: int = self._get(node, "hash")
            if self._finds(
                key, self._get(node, "key"), real, self._real.get((map_, stored), stored)
            ):
                return stored
        free = (each for each in range(table.length if table else 1) if each not in buckets)
        made_up = len(self._real) + 1 << _ABOVE_BUCKETS | next(free, 0)
        self._real[map_, made_up] = real
        return made_up

    def _finds(self, key: Datum, other: Datum, real: Number, stored: Number) -> bool:
        inputs, decide = self._inputs, self._condition.decide
        if (has_its_hash := terms.equal(real, stored)) == 0 and not self._is_text(key):
            return False
        if inputs.is_null(key) or inputs.is_null(other):
            return inputs.is_null(key) and inputs.is_null(other)
        key, other = inputs.object_of(key), inputs.object_of(other)
        equals = "equals", f"({AN_OBJECT})Z"
        is_equal = key is other or decide(
            terms.is_nonzero(self._path.interpreter.invoke(key, *equals, other))
        )
        # A key may have changed since the table got it, but no value does.
        return is_equal and (inputs.is_value(key.type) or decide(has_its_hash))

    def _is_text(self, key: Datum) -> bool:
        """It has to meet the other keys, since it could be one of their words."""
        known = settled(key)
        return bool(known and known.type.name == "java.lang.String")

    def size_for(self, _: Function, arguments: Sequence[Datum]) -> Datum:
        """A capacity decides nothing but the order."""
        if not isinstance(arguments[0], Term):
            return NotImplemented
        self._has_any_size = True
        return _USUAL_SIZE

    def scanned(self, table: SymbolicObject, index: Number) -> Datum:
        """What a read of an array gives, if it is a scan's."""
        if self._real and _SCANS.match(self._path.interpreter.frames[-1].function.name):
            return self._bucket_at(table, index)
        return NotImplemented

    def traversed(self, _: Function, arguments: Sequence[Datum]) -> Datum:
        if self._real and self._path.interpreter.frames[-1].function.name.startswith(_TRAVERSER):
            return self._bucket_at(*arguments)
        return NotImplemented

    def _bucket_at(self, table: SymbolicObject, position: Number) -> Datum:
        if not (table.type.name.endswith("$Node[]") and isinstance(position, int)):
            return NotImplemented
        if not (order := self._order_of(table)):
            return NotImplemented
        while len(order.placed) <= position and (options := [*order.fixed[:1], *order.free]):
            bucket = options[self._condition.choose(len(options))]
            (order.free if bucket in order.free else order.fixed).remove(bucket)
            order.placed.append(bucket)
            for later in (*order.fixed[:1], *order.free):
                self._condition.wishes.append(terms.less(order.real[bucket], order.real[later]))
        is_past = position >= len(order.placed)
        return None if is_past else self._path.checks.load(table, order.placed[position])

    def _order_of(self, table: SymbolicObject) -> _Order | None:
        buckets = {at: [self._get(e, "hash") for e in nodes] for at, nodes in self._buckets(table)}
        hashes = {each for listed in buckets.values() for each in listed}
        orders = self._orders.setdefault(table, [])
        if known := next((each for each in orders if hashes <= each.hashes), None):
            return known
        made_up = {each: real for (_, each), real in self._real.items() if each in hashes}
        if not made_up:
            return None
        if any(len(each) > 1 and made_up.keys() & each for each in buckets.values()):
            raise End(Reason.UNCOVERED, "a hash table with unknown keys has no free bucket")
        fixed = [at for at, [first, *_] in buckets.items() if first not in made_up]
        # A new key leaves the others as they were.
        if orders and not (orders[-1].fixed or orders[-1].free):
            last = orders[-1]
            kept = [at for at in last.placed if at in buckets and buckets[at][0] in last.hashes]
            fixed = kept if {*fixed} <= {*kept} else fixed
        bits = self._path.heap.pinned(table.length).bit_length() - 1
        real = {at: terms.wrap(made_up.get(e[0], e[0]), bits) for at, e in buckets.items()}
        orders.append(_Order(hashes, fixed, [e for e in buckets if e not in fixed], [], real))
        self._path.is_repeatable &= len(buckets) < 2 or not (self._identities or self._has_any_size)
        return orders[-1]

    def identity(self, _: object, arguments: Sequence[Datum]) -> Datum:
        """Any number. What all paths share has a fixed one."""
        if self._inputs.is_null(arguments[0]):
            return 0
        obj, path = self._inputs.object_of(arguments[0]), self._path
        path.is_repeatable &= self._is_hashing or path.heap.clock == LIBRARY_TIME
        if obj.birth == LIBRARY_TIME:
            if path.heap.clock != LIBRARY_TIME:
                path.search.remark(
                    Topic.ASSUMPTION, "the JDK's constants have fixed identity hashes"
                )
            fixed: dict[SymbolicObject, int] = path.search.once("identities", dict)
            return fixed.setdefault(obj, len(fixed) + 1)
        if obj not in self._identities:
            self._identities[obj] = self._condition.variable(1, (1 << 31) - 1)
        return self._identities[obj]

    def op_identity(self, _: object, reference: Datum, _mirrored: Number) -> Datum:
        return self.identity(None, [reference])

    def iterate_immutable(self, _: Function, arguments: Sequence[Datum]) -> None:
        """`Set.of` and `Map.of` have an order that each run of the JVM picks."""
        size = self._path.interpreter.invoke(arguments[0], "size", "()I")
        if size not in (0, 1) and self._path.heap.clock != LIBRARY_TIME:
            learn(self._path.search.lessons.costs, Cost.ORDERS)
            self._path.is_repeatable = False

    def choose_direction(self) -> None:
        path = self._path
        if Cost.ORDERS in path.search.lessons.costs:
            path.bound("the order of Set.of and Map.of is tried forwards and backwards")
            path.constants.initialise(cls := path.linker.classes[_IMMUTABLE])
            function = path.linker.function(cls.methods["iterateForwards", "(Z)V"])
            path.interpreter.run(function, [self._condition.choose(2)])
