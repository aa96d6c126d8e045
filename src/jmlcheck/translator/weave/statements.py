"""Turns JML statements into fragments."""

from collections.abc import Callable
from dataclasses import dataclass

from jmlcheck.translator.jml import syntax
from jmlcheck.translator.jml.syntax import Expression
from jmlcheck.translator.specs import Effect, Statement
from jmlcheck.translator.weave.clauses import ClauseWeaver
from jmlcheck.translator.weave.expressions import ExpressionWriter
from jmlcheck.translator.weave.setting import (
    MATHEMATICAL,
    SPEC,
    FragmentHost,
    Run,
    Setting,
    java_type,
)
from jmlcheck.translator.weave.source import JavaSource
from jmlcheck.translator.weave.woven import Insertion, mark

_Write = Callable[[ExpressionWriter], str]


@dataclass(frozen=True)
class GhostLocal:
    """A ghost local variable, with the Java variable that holds it."""

    java_name: str
    is_unbounded: bool
    is_collection: bool = False
    """It is a `\\seq` or a `\\set`, so that setting an element assigns the variable."""

    def read(self) -> str:
        return f"{SPEC}.unpack({self.java_name})" if self.is_unbounded else self.java_name

    def assigned(self, java: str) -> str:
        return f"{self.java_name} = {f'{SPEC}.pack({java})' if self.is_unbounded else java};"


class StatementWeaver:
    """The weaver of JML statements.

    Each method gives the pieces of one fragment, whose offsets are yet to be set.
    """

    def __init__(self, run: Run, source: JavaSource, setting: Setting) -> None:
        self._run = run
        self._source = source
        self._setting = setting

    def statement(
        self, clause: syntax.Item, effect: Effect, write: _Write, kind: str = "", message: str = ""
    ) -> list[Insertion]:
        """`write` gives statements if the effect is to set, and otherwise a condition."""
        host = FragmentHost(self._run, self._source)
        clauses = ClauseWeaver(self._run, self._source, self._setting, host)
        writer = clauses.writer(clause)
        java = mark(clause.start) + write(writer)
        woven = clauses.clause(writer, *((java,) if effect is Effect.SET else ("", java)))
        is_obligation = effect is Effect.DEMAND and not java.endswith("*/false")
        number = int(woven.method.rpartition("$")[2])
        self._run.specs.statements[number] = Statement(
            woven, effect, kind, message, writer.looks_back, is_obligation
        )
        return host.first

    def demand(self, clause: syntax.Predicate, kind: str, message: str) -> list[Insertion]:
        return self.statement(clause, Effect.DEMAND, _value_of(clause.predicate), kind, message)

    def plain(self, clause: syntax.Item) -> list[Insertion]:
        """For `assert`, `assume` and `unreachable`."""
        if isinstance(clause, syntax.Assume):
            return self.statement(clause, Effect.ASSUME, _value_of(clause.predicate))
        if isinstance(clause, syntax.Assert):
            return self.demand(clause, "assertion", "assertion failed")
        message = "this statement is said to be unreachable"
        return self.statement(clause, Effect.DEMAND, lambda _: "false", "assertion", message)

    def set(self, clause: syntax.Set, local: GhostLocal | None) -> list[Insertion]:
        """`local` is the target, if that is a ghost local."""

        def write(writer: ExpressionWriter) -> str:
            scope, operator, value = writer.scope.quiet(), clause.operator, clause.value
            if operator is None or value is None:
                return f"{writer.plain(clause.target, scope)};"
            # Java's compound assignment would neither wrap when asked, nor unpack.
            if operator != "=" and (scope.math != MATHEMATICAL or (local and local.is_unbounded)):
                start, end = clause.target.start, value.end
                value = syntax.Binary(operator[:-1], clause.target, value, start=start, end=end)
                operator = "="
            java = mark(value.start) + writer.value(value, scope)
            if local and operator == "=":
                return local.assigned(java)
            return f"{writer.plain(clause.target, scope)} {operator} {java};"

        return self.statement(clause, Effect.SET, write)


def initial_value(writer: ExpressionWriter, variable: syntax.Declarator) -> str:
    assert variable.value
    is_bare = isinstance(variable.value, syntax.ArrayLiteral) and not variable.value.type
    creation = f"new {java_type(variable.type)} " if is_bare else ""
    java = writer.value(variable.value, writer.scope.quiet())
    return f"{mark(variable.value.start)}{creation}{java}"


def _value_of(predicate: Expression) -> _Write:
    return lambda writer: writer.value(predicate, writer.scope)
