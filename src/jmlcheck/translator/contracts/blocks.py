"""Writes the atomic check blocks of contracts."""

from collections.abc import Callable, Sequence

from jmlcheck.bir.builder import Builder, Label
from jmlcheck.bir.code import Body, Claim, Function, Role
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.result import Diagnostic, Place
from jmlcheck.translator.specs import Clause, Frame, Variable

Parameters = Sequence[tuple[Kind, str]]


class Block(Builder):
    def __init__(self, parameters: Parameters, clause_function: Callable[[str], Function]) -> None:
        super().__init__()
        self.arguments = [self.parameter(kind, name) for kind, name in parameters]
        self.clause_function = clause_function

    def body(self) -> Body:
        self.emit(Op.LEAVE_FUNCTION)
        return self.finish(Role.CHECKS)

    def exercise(self, place: Place, text: str) -> None:
        self.place = place
        self.emit(Op.REACH, operand=Diagnostic(text, place))

    def evaluate(self, clause: Clause, arguments: Sequence[int]) -> int:
        function = self.clause_function(clause.method)
        self.exercise(clause.place, clause.text)
        begin = len(self.code)
        holds = self.compute(Kind.INT, Op.CALL, *arguments, operand=function)
        self.undefined_if_thrown(begin, clause, function)
        return holds

    def undefined_if_thrown(
        self, begin: int, clause: Clause | Frame, function: Function | None = None
    ) -> None:
        message = "evaluating the clause threw"
        claim = Claim("undefined", message, clause.place, clause.text, clause.place, function)
        with self.catching(begin) as thrown:
            self.emit(Op.FAIL, thrown, operand=claim)

    def demand(self, clause: Clause, kind: str, message: str, arguments: Sequence[int]) -> None:
        holds, function = self.evaluate(clause, arguments), self.clause_function(clause.method)
        with self.unless(Op.IF_NONZERO, holds):
            claim = Claim(kind, message, clause.place, clause.text, clause.place, function)
            self.emit(Op.FAIL, operand=claim)

    def go_unless_all_hold(
        self, clauses: Sequence[Clause], arguments: Sequence[int], to: Label
    ) -> None:
        for clause in clauses:
            self.emit(Op.IF_ZERO, self.evaluate(clause, arguments), operand=to)

    def demand_non_null(self, value: int, variable: Variable, what: str) -> None:
        self.place = variable.place
        with self.unless(Op.IF_NONZERO, value):
            message = f"{what} is null, but is not marked nullable"
            self.emit(Op.FAIL, operand=Claim("non-null", message, variable.place))
