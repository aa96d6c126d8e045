"""The JVM's locals and operand stack, as BIR registers."""

from collections.abc import Sequence
from typing import NamedTuple

from jmlcheck.bir.builder import Builder
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.descriptors import kind_of


class Entry(NamedTuple):
    """A value on the operand stack, with the register that holds it."""

    register: int
    kind: Kind
    """Its kind for the JVM."""
    is_this: bool = False
    literal: int | None = None
    """In a clause, the literal that was pushed. It is not to be trusted where paths join."""

    @property
    def words(self) -> int:
        return 2 if self.kind in (Kind.LONG, Kind.DOUBLE) else 1


Shape = tuple[Entry, ...]
"""The stack between two blocks."""


class Stack:
    """The locals and the operand stack of a method while it is lowered.

    An entry names the register that holds its value, so loading a local costs nothing. With
    `is_mathematical`, ints and longs are held in `MATH` registers wherever they rest.
    """

    def __init__(
        self, out: Builder, names: dict[tuple[int, Kind], str], is_mathematical: bool
    ) -> None:
        self.entries: list[Entry] = []
        self._out = out
        self._names = names
        self._resting = dict.fromkeys((Kind.INT, Kind.LONG), Kind.MATH) if is_mathematical else {}
        self._locals: dict[tuple[int, Kind], int] = {}
        self._crossing: dict[tuple[int, Kind], int] = {}
        self._temporaries: dict[Kind, list[int]] = {kind: [] for kind in Kind}
        self._in_use: set[int] = set()

    def next_instruction(self) -> None:
        """Temporaries that are no longer on the stack become free."""
        self._in_use = {entry.register for entry in self.entries}

    def temporary(self, kind: Kind) -> int:
        pool = self._temporaries[kind]
        free = next((register for register in pool if register not in self._in_use), None)
        if free is None:
            pool.append(free := self._out.register(kind))
        self._in_use.add(free)
        return free

    def compute(self, kind: Kind, op: Op, *args: int, operand: object = None) -> int:
        dst = self.temporary(kind)
        self._out.emit(op, *args, operand=operand, dst=dst)
        return dst

    def kind_of(self, register: int) -> Kind:
        return self._out.registers[register].kind

    def bind_parameter(self, slot: int, kind: Kind, register: int) -> None:
        if kind in self._resting:
            self.push(register, kind)
            self.store(slot, kind)
        else:
            self._locals[slot, kind] = register

    def local(self, slot: int, kind: Kind) -> int:
        if (slot, kind) not in self._locals:
            name = self._names.get((slot, kind), "")
            self._locals[slot, kind] = self._out.register(self._resting.get(kind, kind), name)
        return self._locals[slot, kind]

    def push(self, register: int, kind: Kind, *, is_this: bool = False) -> None:
        if self._resting and self.kind_of(register) is Kind.LONG:
            register = self.compute(Kind.MATH, Op.CONVERT, register)
        self.entries.append(Entry(register, kind, is_this))

    def pop_unconverted(self) -> int:
        return self.entries.pop().register

    def pop(self) -> int:
        """A register of the JVM's own kind."""
        register, kind, *_ = self.entries.pop()
        if self._resting and self.kind_of(register) is Kind.MATH:
            return self.compute(kind, Op.CONVERT, register)
        return register

    def pop_many(self, count: int) -> list[int]:
        return [self.pop() for _ in range(count)][::-1]

    def pop_typed(self, descriptors: Sequence[str]) -> list[int]:
        kinds = [kind_of(descriptor) for descriptor in descriptors]
        if kinds and [entry.kind for entry in self.entries[-len(kinds) :]] != kinds:
            raise ValueError("the operand stack does not hold what an instruction needs")
        return self.pop_many(len(kinds))

    def pop_words(self, words: int) -> list[Entry]:
        taken: list[Entry] = []
        while sum(entry.words for entry in taken) < words:
            taken.insert(0, self.entries.pop())
        return taken

    def detach(self, registers: set[int]) -> None:
        """Copies out the entries that are in these registers, which are about to change."""
        for index, entry in enumerate(self.entries):
            if entry.register in registers:
                copy = self.compute(self.kind_of(entry.register), Op.MOVE, entry.register)
                self.entries[index] = entry._replace(register=copy)

    def prepare_to_reorder(self) -> None:
        self.detach(set(self._crossing.values()))

    def store(self, slot: int, kind: Kind) -> None:
        value, local = self.pop_unconverted(), self.local(slot, kind)
        self.detach({local})
        last = self._out.code[-1] if self._out.code else None
        is_last_use = all(entry.register != value for entry in self.entries)
        # The instruction that made the value can write the local itself.
        if (
            last
            and last.dst == value
            and is_last_use
            and value in self._temporaries[self.kind_of(local)]
        ):
            last.dst = local
        else:
            self._out.emit(Op.MOVE, value, dst=local)

    def crossing_register(self, depth: int, kind: Kind) -> int:
        """Holds that entry from one block to the next."""
        if (depth, kind) not in self._crossing:
            self._crossing[depth, kind] = self._out.register(self._resting.get(kind, kind))
        return self._crossing[depth, kind]

    def settle(self) -> Shape:
        """Puts the stack where the next block expects it."""
        for depth, entry in enumerate(self.entries):
            register = self.crossing_register(depth, entry.kind)
            if register != entry.register:
                self._out.emit(Op.MOVE, entry.register, dst=register)
                self.entries[depth] = entry._replace(register=register)
        return tuple(self.entries)
