"""Writes the atomic check blocks of contracts."""

from collections.abc import Callable, Collection, Sequence
from enum import IntEnum

from msgspec.structs import replace

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.bir.builder import Builder, Label
from jmlcheck.bir.code import Body, Claim, Function, Role
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind, Type
from jmlcheck.translator.specs import Clause, Frame, SavedOld, Variable

Parameters = Sequence[tuple[Kind, str]]


class Purpose(IntEnum):
    """The reason why a check saves a value, which gives its key.

    Keys from 0 up are the weaver's.
    """

    CASE = 0
    WHEN = 1
    CONSTRAINT = 2
    LOCATION = 3
    SKETCH = 4

    def key(self, index: int) -> int:
        return -1 - self - len(Purpose) * index


def refuted(place: Place) -> Diagnostic:
    return Diagnostic("a clause on trial was false", place)


class Block(Builder):
    """A builder of one atomic check, which passes its own arguments to each clause's function."""

    def __init__(self, parameters: Parameters, clause_function: Callable[[str], Function]) -> None:
        super().__init__()
        self.arguments = [self.parameter(kind, name) for kind, name in parameters]
        self.clause_function = clause_function

    def assume(self, kinds: Collection[str]) -> None:
        """Makes assumptions of the claims of these kinds that are written so far."""
        for each in self.code:
            if each.op is Op.FAIL and each.operand.kind in kinds:
                each.operand = replace(each.operand, is_assumed=True)

    def switch(self, index: int) -> int:
        """A parameter of the search."""
        return self.compute(Kind.INT, Op.PARAMETER, self.constant(Kind.INT, index))

    def body(self, *result: int) -> Body:
        self.emit(Op.LEAVE_FUNCTION, *result)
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

    def demand(
        self, clause: Clause, kind: str, message: str, arguments: Sequence[int], *detail: int
    ) -> None:
        holds, function = self.evaluate(clause, arguments), self.clause_function(clause.method)
        with self.unless(Op.IF_NONZERO, holds):
            claim = Claim(kind, message, clause.place, clause.text, clause.place, function)
            self.emit(Op.FAIL, *detail, operand=claim)

    def try_out(self, clause: Clause, arguments: Sequence[int]) -> None:
        """Marks the clause as refuted if it is false or throws, and goes on."""
        self.exercise(clause.place, clause.text)
        holds, begin = self.constant(Kind.INT, 0), len(self.code)
        self.emit(Op.CALL, *arguments, operand=self.clause_function(clause.method), dst=holds)
        with self.catching(begin):
            pass
        with self.unless(Op.IF_NONZERO, holds):
            self.emit(Op.REACH, operand=refuted(clause.place))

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

    def allow(self, frame: Frame, arguments: Sequence[int], absent: Type) -> None:
        """Adds its locations to the open frame. One that throws `absent` is behind a null."""
        for location in frame.methods:
            self.place, begin = frame.place, len(self.code)
            self.emit(Op.CALL, *arguments, operand=self.clause_function(location))
            with self.catching(begin, absent):
                pass
            self.undefined_if_thrown(begin, frame)

    def save(self, olds: Sequence[SavedOld], arguments: Sequence[int]) -> None:
        for old in olds:
            begin = len(self.code)
            self.emit(Op.CALL, *arguments, operand=self.clause_function(old.method))
            with self.catching(begin) as thrown:
                self.emit(Op.SAVE_THROWN, thrown, operand=old.key)
