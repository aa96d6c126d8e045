"""Calls of functions, funs, built-ins and extensions, and the start of threads."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from lark import Token

from jmlcheck.bir.builder import Builder
from jmlcheck.bir.code import Claim, Location
from jmlcheck.bir.ops import Mode, Op, Whom
from jmlcheck.bir.types import Kind
from jmlcheck.translator.model.declarations import Routine
from jmlcheck.translator.model.expressions import Expressions, Setting, Typed
from jmlcheck.translator.model.extending import emit_operation
from jmlcheck.translator.model.sorts import LOCK, STRING, THREAD, Boolean, Sort, kind_of
from jmlcheck.translator.model.tables import Table
from jmlcheck.translator.source.grammars import Node

_TESTS = {"lockAvailable": LOCK, "lockAvail": LOCK, "hasLock": LOCK, "threadTerminated": THREAD}
_ACTIONS = {
    **dict.fromkeys(("lock", "unlock", "wait", "notify", "notifyAll"), LOCK),
    "event": STRING,
}
_HELD = Claim(
    "exception",
    "another thread holds this lock; only the first action of a transformation can wait for one",
)


def emit_start(out: Builder, thread: Routine, arguments: Sequence[int]) -> int:
    rest = [out.constant(kind_of(each.sort), each.initial) for each in thread.locals]
    started = out.compute(Kind.REF, Op.NEW_RECORD, operand=thread.thread_type)
    out.emit(Op.SPAWN, started, *arguments, *rest, operand=thread.function)
    return started


class Calls(Expressions):
    """The writer of one routine's expressions, including calls."""

    is_atomic = False
    """The code is inside an atomic block."""

    def called(self, node: Node) -> Typed | None:
        names = self.names
        match node.data, node.children:
            case "operation", _:
                return emit_operation(self, node)
            case "position", [owner, location]:
                return self._position(node, owner, location)
            case "start_thread", [name, arguments]:
                self.require_effects(node, "start a thread")
                thread = names.look_up(names.threads, name, "thread")
                given = self._arguments(node, arguments, [each.sort for each in thread.parameters])
                return Typed(emit_start(self.out, thread, given), THREAD)
        name, arguments = node.children
        callee = names.callables.get(name)
        if callee is None:
            names.look_up(dict.fromkeys([*names.callables, *_TESTS, *_ACTIONS]), name, "function")
            [subject] = self._arguments(node, arguments, [(_TESTS | _ACTIONS)[name]])
            if name in _TESTS:
                return self._test(name, subject)
            self._act(node, subject)
            return None
        if isinstance(callee, Routine) and callee.node.data == "fun":
            return self._call(node, callee)
        self.require_effects(node, "call a function; declare it as a `fun`")
        if self.setting is Setting.INITIALISER:
            raise names.text.error(node, f"{self.setting.value} may not call a function")
        if self.setting is not Setting.STATEMENT:
            problem = f"a call is a transformation of its own: `invoke {name}(...) goto ...;`"
            raise names.text.error(node, problem)
        return self._call(node, callee if isinstance(callee, Routine) else Table(names, callee))

    def awaited_lock(self, action: Node) -> Node | None:
        """What the action locks, if a guard can ask for it."""
        call = action.children[0] if action.data == "effect" else action
        if call.data != "call" or call.children[0] != "lock" or "lock" in self.names.callables:
            return None
        return next(iter(call.children[1].children), None)

    def tested_lock(self, test: Node) -> Node | None:
        """What `lockAvailable` asks about, if the test is that."""
        if test.data != "call" or test.children[0] in self.names.callables:
            return None
        name, arguments = test.children
        is_test = name in ("lockAvailable", "lockAvail") and len(arguments.children) == 1
        return arguments.children[0] if is_test else None

    def _arguments(self, call: Node, arguments: Node, sorts: Sequence[Sort]) -> list[int]:
        self._count(call, len(sorts))
        return [self.value_for(*pair) for pair in zip(arguments.children, sorts, strict=True)]

    def _count(self, call: Node, wanted: int) -> None:
        name, arguments = call.children
        if len(arguments.children) != wanted:
            problem = f"`{name}` has {wanted} parameters, and gets {len(arguments.children)}"
            raise self.names.text.error(call, problem)

    def _call(self, node: Node, callee: Routine | Table) -> Typed | None:
        out, arguments = self.out, node.children[1]
        dst = out.register(kind_of(callee.result)) if callee.result else None
        if isinstance(callee, Routine):
            given = self._arguments(node, arguments, [each.sort for each in callee.parameters])
            with self._staying_atomic(callee.node.data == "function"):
                out.emit(Op.CALL, *given, operand=callee.function, dst=dst)
        else:
            self._count(node, len(callee.others) + 1)
            first, *others = arguments.children
            receiver = self.value(first)
            if not callee.takes(receiver.sort):
                raise self.names.text.error(first, f"the table has no entry for a {receiver.sort}")
            given = [self.value_for(*pair) for pair in zip(others, callee.others, strict=True)]
            with self._staying_atomic(True):
                callee.emit_call(out, [receiver.register, *given], dst)
        return Typed(dst, callee.result) if callee.result and dst is not None else None

    @contextmanager
    def _staying_atomic(self, has_locations: bool) -> Iterator[None]:
        """The callee's own code does not know that it is inside an atomic block."""
        out = self.out
        if not (self.is_atomic and has_locations):
            yield
            return
        out.emit(Op.BEGIN_ATOMIC)
        begin = len(out.code)
        yield
        with out.catching(begin) as thrown:
            out.emit(Op.END_ATOMIC)
            out.emit(Op.RAISE, thrown)
        out.emit(Op.END_ATOMIC)
        out.emit(Op.GO_ON, operand=True)

    def _test(self, name: str, subject: int) -> Typed:
        out = self.out
        out.emit(Op.REQUIRE_NON_NULL, subject)
        if name.startswith("lockAvail"):
            return Typed(out.compute(Kind.INT, Op.LOCK_IS_FREE, subject), Boolean())
        count = out.compute(Kind.INT, Op.HOLD_COUNT if name == "hasLock" else Op.IS_ALIVE, subject)
        result = out.constant(Kind.INT, int(name != "hasLock"))
        with out.unless(Op.IF_ZERO, count):
            out.emit(Op.CONSTANT, operand=int(name == "hasLock"), dst=result)
        return Typed(result, Boolean())

    def _act(self, node: Node, subject: int) -> None:
        out, (name, arguments) = self.out, node.children
        if self.setting not in (Setting.ACTION, Setting.STATEMENT):
            raise self.names.text.error(node, f"{self.setting.value} may not use `{name}`")
        if name == "event":
            if arguments.children[0].data != "string":
                raise self.names.text.error(node, 'an event is named by a literal: event("sent")')
            self.signal(f"event({arguments.children[0].children[0][1:-1]})")
            return
        out.emit(Op.REQUIRE_NON_NULL, subject)
        if name == "lock":
            with out.unless(Op.IF_NONZERO, out.compute(Kind.INT, Op.LOCK_IS_FREE, subject)):
                out.emit(Op.FAIL, operand=_HELD)
            out.compute(Kind.INT, Op.ACQUIRE, subject, out.constant(Kind.INT, Mode.BLOCKING))
        elif name == "unlock":
            out.emit(Op.RELEASE, subject)
        elif name == "wait":
            out.compute(Kind.INT, Op.WAIT, subject, subject, out.constant(Kind.INT, Mode.BLOCKING))
        else:
            whom = out.constant(Kind.INT, Whom.ANY if name == "notify" else Whom.ALL)
            out.emit(Op.WAKE, subject, subject, whom)

    def signal(self, signal: str) -> None:
        if signal in self.names.signals:
            self.out.emit(Op.SIGNAL, operand=signal)

    def _position(self, node: Node, owner: Token, location: Token) -> Typed:
        names = self.names
        if self.setting is not Setting.PROPOSITION:
            raise names.text.error(node, "only a temporal property can ask where a thread stands")
        functions = {key: e for key, e in names.callables.items() if isinstance(e, Routine)}
        routine = names.look_up(functions | names.threads, owner, "thread or function")
        found = (e for e in routine.node.iter_subtrees_topdown() if e.data == "location")
        names.look_up({str(each.children[0]): each for each in found}, location, "location")
        place = Location(routine.name, str(location))
        return Typed(self.out.compute(Kind.INT, Op.IS_AT, operand=place), Boolean())
