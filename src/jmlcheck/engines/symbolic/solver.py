"""Asks z3 whether some input meets a path's conditions."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Timer

import z3

from jmlcheck.engines.symbolic.encodings import (
    Bits,
    Encoding,
    Expression,
    Integers,
    NoEncodingError,
)
from jmlcheck.engines.symbolic.terms import Model, Term, fold

SECONDS_FOR_A_QUESTION = 10


class UndecidedError(Exception):
    """A question that the solver could not answer in its time."""


@contextmanager
def _interrupted_after(seconds: float, context: z3.Context) -> Iterator[None]:
    timer = Timer(seconds, context.interrupt)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()


class Solver:
    """Asks z3 whether conditions can hold together, and for an input that meets them."""

    def __init__(self, deadline: float, context: z3.Context | None = None) -> None:
        context = context or z3.Context()
        self.deadline = deadline
        self._integers, self._bits = Integers(context), Bits(context)
        self._variables: dict[Term, frozenset[Term]] = {}
        self._bounded: dict[tuple[Encoding, Term], Expression] = {}
        # Paths that follow each other share most of their conditions.
        self._incremental = self._limited(z3.SimpleSolver(context), SECONDS_FOR_A_QUESTION)
        self._asserted: list[Term] = []
        self.questions = 0

    def solve(self, conditions: Sequence[Term], model: Model) -> Model | None:
        """The model meets all but the last of them. Raises UndecidedError and NoEncodingError."""
        self.questions += 1
        if not all(each.is_linear for each in conditions):
            conditions = self._related(conditions)
        is_linear = all(each.is_linear for each in conditions)
        attempts = [(self._bits, 0.1), (self._integers, 0.3), (self._bits, 1.0)]
        if is_linear:
            with suppress(UndecidedError):
                return self._answer(self._resumed(conditions), self._integers, conditions, model)
        for encoding, share in attempts[-1:] if is_linear else attempts:
            try:
                solver = self._limited(
                    z3.Solver(ctx=encoding.context), share * SECONDS_FOR_A_QUESTION
                )
                encoded = [self._encoded(encoding, each) for each in conditions]
                # The solver's own time limit does not cover what it does as it is given a term.
                with _interrupted_after(self._patience(share), encoding.context):
                    solver.add(*encoded)
                return self._answer(solver, encoding, conditions, model)
            except (UndecidedError, z3.Z3Exception):
                continue
            except NoEncodingError:
                if encoding is self._bits:
                    raise
        raise UndecidedError

    def variables_of(self, term: Term) -> frozenset[Term]:
        def gather(part: Term) -> frozenset[Term]:
            inner = (self._variables[each] for each in part.args if isinstance(each, Term))
            return frozenset([part] if part.name else ()).union(*inner)

        return fold(term, self._variables, gather)

    def _patience(self, share: float) -> float:
        return max(min(share * SECONDS_FOR_A_QUESTION, self.deadline - time.monotonic()), 0)

    def _limited(self, solver: z3.Solver, seconds: float) -> z3.Solver:
        seconds = min(seconds, self.deadline - time.monotonic())
        solver.set(timeout=max(math.ceil(1000 * seconds), 0) + 1, ctrl_c=False)
        return solver

    def _related(self, conditions: Sequence[Term]) -> list[Term]:
        """Those that share a variable with the last, or with one that does."""
        variables, count = self.variables_of(conditions[-1]), -1
        related: list[Term] = []
        while count < len(related):
            count = len(related)
            related = [each for each in conditions if self.variables_of(each) & variables]
            variables = variables.union(*map(self.variables_of, related))
        return related

    def _encoded(self, encoding: Encoding, condition: Term) -> Expression:
        if (encoding, condition) not in self._bounded:
            variables = sorted(self.variables_of(condition), key=lambda each: each.name)
            whole = z3.And(encoding(condition), *map(encoding.within_bounds, variables))
            self._bounded[encoding, condition] = whole
        return self._bounded[encoding, condition]

    def _resumed(self, conditions: Sequence[Term]) -> z3.Solver:
        solver, asserted = self._incremental, self._asserted
        pairs = enumerate(zip(asserted, conditions, strict=False))
        shared = next(
            (at for at, (a, b) in pairs if a is not b), min(len(asserted), len(conditions))
        )
        if self.deadline - time.monotonic() < SECONDS_FOR_A_QUESTION:
            self._limited(solver, SECONDS_FOR_A_QUESTION)
        solver.pop(len(asserted) - shared)
        del asserted[shared:]
        for each in conditions[shared:]:
            encoded = self._encoded(self._integers, each)
            solver.push()
            z3.Z3_solver_assert(solver.ctx.ref(), solver.solver, encoded.as_ast())
            asserted.append(each)
        return solver

    def _answer(
        self, solver: z3.Solver, encoding: Encoding, conditions: Sequence[Term], model: Model
    ) -> Model | None:
        answer = solver.check()
        if answer == z3.unknown:
            raise UndecidedError
        if answer == z3.unsat:
            return None
        found, values = solver.model(), dict(model)
        for each in frozenset().union(*map(self.variables_of, conditions)):
            value = found.eval(encoding(each), model_completion=True)
            values[each.name] = (
                value.as_signed_long() if encoding is self._bits else value.as_long()
            )
        return values
