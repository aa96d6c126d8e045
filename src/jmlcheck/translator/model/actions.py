"""What locations and statements are both made of: guards, actions, and leaving a routine."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from jmlcheck.base.diagnostics import InputError
from jmlcheck.bir.builder import Builder, Label
from jmlcheck.bir.code import Claim, Location, Topic
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.model.calls import Calls
from jmlcheck.translator.model.declarations import Declarations, Routine, slots_in
from jmlcheck.translator.model.expressions import Setting
from jmlcheck.translator.model.sorts import LOCK, THROWN_AT, RecordOf
from jmlcheck.translator.source.grammars import Node

_MAY_LAST = (
    "threads wait for each other's locks in a cycle, which lasts unless another thread changes "
    "which lock this one waits for; read the lock into a local first"
)


class Guard(NamedTuple):
    """The condition under which a thread may take one way out of a location."""

    node: Node
    """Of what it guards."""
    test: Node | None = None
    lock: Node | None = None
    """It must be free too."""


def _conjuncts(test: Node | None) -> list[Node]:
    if test and test.data == "logical" and test.children[1] == "&&":
        return [*_conjuncts(test.children[0]), *_conjuncts(test.children[2])]
    return [test] if test else []


class Actions(Calls):
    """The writer of one routine's guards, actions and exits."""

    def __init__(self, names: Declarations, routine: Routine, errors: list[InputError]) -> None:
        super().__init__(names, Builder(names.text.line_of(routine.node)), Setting.STATEMENT)
        self.routine, self._errors = routine, errors

    @contextmanager
    def at(self, node: Node) -> Iterator[None]:
        """An error in the block does not keep the rest of the model from being read."""
        self.out.place = self.names.text.line_of(node)
        try:
            yield
        except InputError as error:
            self._errors.append(error)

    def stop(self, name: str, guards: Sequence[Guard], *, has_else: bool = False) -> list[Label]:
        """Writes a location. The code of its first transformation must come next.

        Each enabled transformation gets the count of those before it, and any other -1.
        """
        out = self.out
        out.emit(Op.LOCATION, operand=Location(self.routine.name, name))
        count, one = out.constant(Kind.INT, 0), out.constant(Kind.INT, 1)
        self.begin_location()
        ranks = []
        for guard in (*guards, None) if has_else else guards:
            disabled = Label()
            ranks.append(out.constant(Kind.INT, -1))
            if guard:
                self._test_guard(guard, disabled, is_alone=len(guards) == 1)
            else:
                out.emit(Op.IF_NONZERO, count, operand=disabled)
            out.emit(Op.MOVE, count, dst=ranks[-1])
            out.emit(Op.ADD, count, one, dst=count)
            out.here(disabled)
        chosen, starts = out.compute(Kind.INT, Op.CHOOSE_ENABLED, count), [Label() for _ in ranks]
        for rank, start in zip(ranks[1:], starts[1:], strict=True):
            out.emit(Op.IF_EQ, chosen, rank, operand=start)
        return starts

    def _test_guard(self, guard: Guard, disabled: Label, *, is_alone: bool) -> None:
        with self.at(guard.node), self.standing_in(Setting.GUARD):
            for test in _conjuncts(guard.test):
                if lock := self.tested_lock(test):
                    self._require_free(lock, disabled, is_alone=is_alone)
                else:
                    self.jump_if(test, False, disabled)
            if guard.lock:
                self._require_free(guard.lock, disabled, is_alone=is_alone)

    def _require_free(self, lock: Node, disabled: Label, *, is_alone: bool) -> None:
        """With no other way on, the thread waits for the holder, which may close a cycle."""
        register = self.value_for(lock, LOCK)
        is_free = self.out.compute(Kind.INT, Op.LOCK_IS_FREE, register, operand=is_alone)
        if is_alone and self.names.written_by_threads & (slots_in(lock) - self.locals.keys()):
            # The kernel keeps a guard's remark only if the wait closes a cycle.
            with self.out.unless(Op.IF_NONZERO, is_free):
                text = self.out.constant(Kind.REF, self.names.string(_MAY_LAST))
                self.out.emit(Op.REMARK, text, operand=Topic.INCOMPLETE)
        self.out.emit(Op.IF_ZERO, is_free, operand=disabled)

    def action(self, node: Node) -> None:
        out = self.out
        match node.data, node.children:
            case "assign", [target, value]:
                self.assign(target, value)
            case "assertion" | "assumption", [condition]:
                passed = Label()
                self.jump_if(condition, True, passed)
                if node.data == "assertion":
                    out.emit(Op.FAIL, operand=Claim("assertion", "assertion failed"))
                else:
                    out.emit(Op.DROP)
                out.here(passed)
            case "throwing", [value]:
                register, sort = self.value(value)
                if not (isinstance(sort, RecordOf) and sort.is_throwable):
                    raise self.names.text.error(value, f"{sort} is no `throwable record`")
                out.emit(Op.SET_FIELD, register, out.compute(Kind.INT, Op.HERE), operand=THROWN_AT)
                out.emit(Op.RAISE, register)
            case _, [effect] if effect.data in ("call", "operation", "start_thread"):
                self.called(effect)
            case _, [effect] if effect.children == ["exit"]:
                out.emit(Op.END_THREAD)
            case _, [effect] if effect.children != ["skip"]:
                raise self.names.text.error(node, "this does nothing; is a `:=` missing?")

    def leave(self, node: Node, value: Node | None) -> None:
        result, out = self.routine.result, self.out
        if bool(result) != bool(value):
            gives = f"returns a value of the type {result}" if result else "returns no value"
            raise self.names.text.error(node, f"`{self.routine.name}` {gives}")
        given = [self.value_for(value, result)] if value and result else []
        if self.routine.node.data == "thread":
            out.emit(Op.END_THREAD)
            return
        if self.is_atomic:
            out.emit(Op.GO_ON, operand=False)
        self.signal(f"return({self.routine.name})")
        out.emit(Op.LEAVE_FUNCTION, *given)
