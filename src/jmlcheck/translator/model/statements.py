"""The body of a routine in high-level BIR. Each simple statement and each test is a location."""

from collections.abc import Sequence

from lark import Tree

from jmlcheck.bir.builder import Label
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.model.actions import Actions, Guard
from jmlcheck.translator.model.expressions import Typed
from jmlcheck.translator.model.sorts import holds
from jmlcheck.translator.source.grammars import Node


class Statements:
    """The writer of a body that is made of statements."""

    def __init__(self, code: Actions) -> None:
        self._code, self._out, self._names = code, code.out, code.names

    def write_body(self, body: Node) -> None:
        begin = len(self._out.code)
        self._write(body.children)
        # A thread begins at a location, and a call takes a transition to leave.
        if not any(each.op is Op.LOCATION for each in self._out.code[begin : begin + 1]):
            self._begin(body)

    def _write(self, statements: Sequence[Node]) -> None:
        for statement in statements:
            with self._code.at(statement):
                self._statement(statement)

    def _begin(self, node: Node, lock: Node | None = None) -> None:
        self._enter(node, *self._code.stop("", [Guard(node, None, lock)]))

    def _enter(self, node: Node, start: Label) -> None:
        self._out.place = self._names.text.line_of(node)
        self._out.here(start)
        self._out.emit(Op.TRANSFORM, operand="")
        if self._code.is_atomic:
            self._out.emit(Op.GO_ON, operand=True)

    def _statement(self, node: Node) -> None:
        code, out = self._code, self._out
        match node.data, node.children:
            case "variable", [_, name, value]:
                is_first = not any(each.op is Op.LOCATION for each in out.code)
                if name in self._names.globals and not is_first:
                    problem = (
                        f"the whole body sees this local, so it would hide the global `{name}`"
                    )
                    raise self._names.text.error(name, problem)
                if value and (self._names.variable(node).computed or not is_first):
                    self._begin(node)
                    code.assign(Tree("name", [name]), value)
            case "loop", [test, body]:
                again, after = out.here(), Label()
                self._begin(node)
                code.jump_if(test, False, after)
                self._write(body.children)
                out.emit(Op.JUMP, operand=again)
                out.here(after)
            case "condition", [*branches, otherwise]:
                self._condition(node, branches, otherwise)
            case "choice", [*options, otherwise]:
                self._choice(options, otherwise)
            case "atomic", [body]:
                self._atomic(body)
            case "attempt", [body, *handlers]:
                self._attempt(body, handlers)
            case "leave", [value]:
                self._begin(node)
                code.leave(node, value)
            case _:
                self._begin(node, code.awaited_lock(node))
                code.action(node)

    def _condition(self, node: Node, branches: Sequence[Node], otherwise: Node | None) -> None:
        out, after = self._out, Label()
        self._begin(node)
        for test, body in (each.children for each in branches):
            other, out.place = Label(), self._names.text.line_of(test)
            self._code.jump_if(test, False, other)
            self._write(body.children)
            out.emit(Op.JUMP, operand=after)
            out.here(other)
        self._write(otherwise.children if otherwise else ())
        out.here(after)

    def _choice(self, options: Sequence[Node], otherwise: Node | None) -> None:
        guards = [Guard(each, each.children[0]) for each in options]
        starts, after = self._code.stop("", guards, has_else=otherwise is not None), Label()
        ways = [(each, each.children[1]) for each in options]
        ways += [(otherwise if otherwise.children else options[-1], otherwise)] if otherwise else []
        for (node, body), start in zip(ways, starts, strict=True):
            self._enter(node, start)
            self._write(body.children)
            self._out.emit(Op.JUMP, operand=after)
        self._out.here(after)

    def _atomic(self, body: Node) -> None:
        code, begin = self._code, len(self._out.code)
        outer, code.is_atomic = code.is_atomic, True
        self._write(body.children)
        code.is_atomic = outer
        if len(self._out.code) > begin:
            self._out.emit(Op.GO_ON, operand=outer)

    def _attempt(self, body: Node, handlers: Sequence[Node]) -> None:
        code, out, after = self._code, self._out, Label()
        begin = len(out.code)
        self._write(body.children)
        if len(out.code) == begin:
            raise self._names.text.error(handlers[0], "there is no statement before this `catch`")
        end = len(out.code)
        for record, name, statements in (each.children for each in handlers):
            out.emit(Op.JUMP, operand=after)
            caught, thrown = self._names.throwable(record), out.register(Kind.REF, str(name))
            out.catch(begin, end, out.here(), caught.type, thrown)
            out.emit(Op.GO_ON, operand=code.is_atomic)
            declared = code.locals.get(name)
            if declared and not holds(declared.sort):
                self._names.require(record, caught, declared.sort)
                out.emit(Op.MOVE, thrown, dst=declared.register)
            else:
                self._names.declare(code.locals, name, Typed(thrown, caught))
            self._write(statements.children)
            if not declared:
                del code.locals[name]
        out.here(after)
