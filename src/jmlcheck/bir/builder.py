"""Writes a function's body, instruction by instruction."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from jmlcheck.base.diagnostics import Place
from jmlcheck.bir.code import Body, Handler, Instruction, Register, Role, Table
from jmlcheck.bir.ops import BRANCHES, Op
from jmlcheck.bir.types import Kind, Type


class Label(Struct, eq=False):
    """A target of jumps, whose index is known once it is placed."""

    index: int = -1


class Builder:
    """A writer of one function's body, an instruction at a time.

    Jumps name labels; a `SELECT` names a dict of labels by key, and a default label.
    """

    def __init__(self, place: Place | None = None) -> None:
        self.place = place
        self.registers: list[Register] = []
        self.code: list[Instruction] = []
        self._parameters = 0
        self._handlers: list[tuple[int, int, Label, Type | None, int]] = []

    def parameter(self, kind: Kind, name: str) -> int:
        """Parameters must be declared before any other register."""
        self._parameters += 1
        return self.register(kind, name)

    def register(self, kind: Kind, name: str = "") -> int:
        self.registers.append(Register(name, kind))
        return len(self.registers) - 1

    def emit(self, op: Op, *args: int, operand: object = None, dst: int | None = None) -> None:
        self.code.append(Instruction(op, dst, args, operand, self.place))

    def compute(self, kind: Kind, op: Op, *args: int, operand: object = None) -> int:
        """Emits an instruction whose result goes to a new register."""
        dst = self.register(kind)
        self.emit(op, *args, operand=operand, dst=dst)
        return dst

    def constant(self, kind: Kind, value: object) -> int:
        return self.compute(kind, Op.CONSTANT, operand=value)

    def here(self, label: Label | None = None) -> Label:
        label = label or Label()
        label.index = len(self.code)
        return label

    @contextmanager
    def unless(self, branch: Op, *args: int) -> Iterator[None]:
        """What the block emits runs only if the branch is not taken."""
        after = Label()
        self.emit(branch, *args, operand=after)
        yield
        self.here(after)

    def catch(self, begin: int, end: int, target: Label, type_: Type | None, into: int) -> None:
        self._handlers.append((begin, end, target, type_, into))

    @contextmanager
    def catching(self, begin: int, type_: Type | None = None) -> Iterator[int]:
        """The block handles what the code since `begin` throws, and is given its register."""
        end = len(self.code)
        with self.unless(Op.JUMP):
            exception = self.register(Kind.REF, "thrown")
            self.catch(begin, end, self.here(), type_, exception)
            yield exception

    def finish(self, roles: Role = Role.NONE) -> Body:
        for instruction in self.code:
            if instruction.op is Op.JUMP or instruction.op in BRANCHES:
                instruction.operand = instruction.operand.index
            elif instruction.op is Op.SELECT:
                labels, default = instruction.operand
                targets = {key: label.index for key, label in labels.items()}
                instruction.operand = Table(targets, default.index)
        handlers = [
            Handler(begin, end, target.index, type_, into)
            for begin, end, target, type_, into in self._handlers
        ]
        return Body(self._parameters, self.registers, self.code, handlers, roles)
