"""Virtual tables, which pick a function by the record or the enum value of the first argument."""

from collections.abc import Sequence

from jmlcheck.bir.builder import Builder, Label
from jmlcheck.bir.code import Claim
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.model.declarations import Declarations, Routine
from jmlcheck.translator.model.sorts import Enumeration, RecordOf, Sort
from jmlcheck.translator.source.grammars import Node


class Table:
    """A virtual table of a model. Raises InputError unless its functions agree."""

    def __init__(self, names: Declarations, node: Node) -> None:
        self._name, on, *entries = node.children
        if not entries:
            raise names.text.error(node, "this table is empty")
        self._enum = names.named_sort(on) if on else None
        if not isinstance(self._enum, Enumeration | None):
            raise names.text.error(on, f"{self._enum} is no enum")
        self._entries: list[tuple[RecordOf | str, Routine]] = []
        keys: dict[str, None] = {}
        for key, name in (each.children for each in entries):
            names.declare(keys, key, None)
            callee = names.look_up(names.callables, name, "function")
            if not (isinstance(callee, Routine) and callee.node.data == "function"):
                raise names.text.error(name, f"`{name}` is no function")
            if isinstance(self._enum, Enumeration):
                names.look_up(self._enum.members, key, f"member of {self._enum} named")
            receiver = self._enum or names.record(key)
            if not callee.parameters:
                raise names.text.error(name, f"`{name}` must take a {receiver} first")
            names.require(key, receiver, callee.parameters[0].sort)
            self._entries.append((receiver if isinstance(receiver, RecordOf) else str(key), callee))
            if _rest(callee) != _rest(self._entries[0][1]):
                problem = f"`{name}` must take and give what `{self._entries[0][1].name}` does"
                raise names.text.error(name, problem)
        self.others, self.result = _rest(self._entries[0][1])
        """The types of the parameters after the first, and of the result."""

    def takes(self, receiver: Sort) -> bool:
        return receiver is self._enum if self._enum else isinstance(receiver, RecordOf)

    def emit_call(self, out: Builder, arguments: Sequence[int], dst: int | None) -> None:
        """The entry of the nearest ancestor counts, and that has the most ancestors itself."""
        done, receiver = Label(), arguments[0]
        out.emit(Op.REQUIRE_NON_NULL, receiver)
        for key, callee in sorted(self._entries, key=lambda each: -_depth(each[0])):
            other = Label()
            if isinstance(key, RecordOf):
                fits = out.compute(Kind.INT, Op.INSTANCE_OF, receiver, operand=key.type)
                out.emit(Op.IF_ZERO, fits, operand=other)
            elif isinstance(self._enum, Enumeration):
                member = out.constant(Kind.REF, self._enum.members[key])
                out.emit(Op.IF_NE, receiver, member, operand=other)
            out.emit(Op.CALL, *arguments, operand=callee.function, dst=dst)
            out.emit(Op.JUMP, operand=done)
            out.here(other)
        out.emit(Op.FAIL, operand=Claim("exception", f"{self._name} has no entry for this value"))
        out.here(done)


def _rest(callee: Routine) -> tuple[list[Sort], Sort | None]:
    return [each.sort for each in callee.parameters[1:]], callee.result


def _depth(key: RecordOf | str) -> int:
    return len(key.type.supertypes) if isinstance(key, RecordOf) else 0
