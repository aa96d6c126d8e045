"""Adds to a generated harness's pools the arguments that the solver finds for each path."""

import dataclasses
import math
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from jmlcheck.base.diagnostics import InputError
from jmlcheck.base.options import Scalar
from jmlcheck.engines.symbolic.pool_paths import (
    BOUND,
    QUICK,
    THOROUGH,
    UNROLL,
    CountingSolver,
    Demand,
    Demands,
    demands_of,
)
from jmlcheck.engines.symbolic.pool_values import MOST_VALUES, Picker
from jmlcheck.engines.symbolic.texts import LONGEST_STRING
from jmlcheck.translator.classes.classfile import Method
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import signature
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.targets.generated.operations import (
    MOST_CALLS_OF_A_METHOD,
    Operation,
    Parameter,
)
from jmlcheck.translator.targets.generated.plain_values import A_STRING, LETTERS, argument
from jmlcheck.translator.targets.generated.settings import spelling

_LETTERS = {**LETTERS, A_STRING: "L"}
_LIMITS = (
    f"solved pools: up to {MOST_VALUES} more values for a method, from paths with inputs up to "
    f"{BOUND} deep, strings up to {LONGEST_STRING} long and loops up to {UNROLL} times round"
)


@dataclasses.dataclass(frozen=True)
class _Solution:
    added: Sequence[Sequence[Scalar]]
    """By parameter, without a receiver."""
    remarks: Sequence[str]


class PoolSolver:
    """A solver that widens the pools of arguments, so that calls take more paths.

    Pools never depend on the clock, since a replay and each worker must make the same ones. So at
    the deadline the solver raises OutOfTimeError, and keeps what it has for the next attempt.
    """

    def __init__(self, link: Callable[[], Linker], release: Callable[[Linker], None]) -> None:
        """Each linker must be a new one that sees all sources."""
        self._link, self._release = link, release
        self._solutions: dict[Member, _Solution] = {}
        self._bounds: dict[Member, str] = {}
        self.deadline = math.inf
        self.asked: dict[str, str | None] = {}
        """As `Classes.asked`."""

    @property
    def bounds(self) -> list[str]:
        return [_LIMITS, *self._bounds.values()] if self._bounds else [f"{_LIMITS}; none was added"]

    def widened(self, operation: Operation) -> Operation:
        method, member = operation.method, operation.method.member
        first = len(operation.parameters) - len(signature(method.descriptor)[0])
        parameters = operation.parameters[first:]
        if all(_LETTERS.get(each.descriptor) in (None, "Z") for each in parameters):
            return operation
        if member not in self._solutions:
            self._solutions[member] = self._solve(method, parameters)
        solution = self._solutions[member]
        wider = [*map(_with_values, parameters, solution.added)]
        result = replace(operation, parameters=[*operation.parameters[:first], *wider], rows=None)
        said = [
            f"{new.name} gets {' | '.join(each.text for each in new.pool[len(old.pool) :])}"
            for old, new in zip(parameters, wider, strict=True)
            if len(new.pool) > len(old.pool)
        ]
        if result.count > MOST_CALLS_OF_A_METHOD:
            result, said = operation, ["it keeps its pools, since more would be too many calls"]
        if said := [*said, *solution.remarks]:
            self._bounds[member] = f"solved for {spelling(method)}: {'; '.join(said)}"
        return result

    def _solve(self, method: Method, parameters: Sequence[Parameter]) -> _Solution:
        found = [*self._demands(method)]
        solver = CountingSolver(self.deadline, THOROUGH)
        picker = _picker(solver, parameters)
        for each in found:
            picker.serve(each.paths)
        remarks = []
        if refusal := next(filter(None, (each.refusal for each in reversed(found))), None):
            is_in_vain = all(each.refusal for each in found)
            lead = "it keeps its pools" if is_in_vain else "not from every state"
            remarks.append(f"{lead}, since the solver cannot run {refusal}")
        elif not any(each.paths for each in found):
            remarks.append("it keeps its pools, since the solver found no input for it")
        if solver.doubts or not all(each.is_complete for each in found):
            remarks.append(f"some paths are beyond {THOROUGH.runs} runs or the solver's budget")
        if picker.is_capped:
            remarks.append(f"some paths need more than these {MOST_VALUES} values")
        return _Solution(picker.added, remarks)

    def _demands(self, method: Method) -> Iterator[Demands]:
        """Those of a first call come first, since the harness surely comes to its state."""
        for is_first_call in (True, False):
            linker = self._link()
            try:
                yield demands_of(
                    linker,
                    linker.classes.method(method.member),
                    self.deadline,
                    THOROUGH,
                    is_first_call=is_first_call,
                )
            except InputError as error:
                yield Demands(refusal=f"it: {error}")
            finally:
                self.asked |= linker.classes.asked
                self._release(linker)


def values_for_branches(
    linker: Linker, operation: Operation, deadline: float
) -> list[list[Scalar]]:
    """By parameter, for the branches of the code that a first call with its pools cannot take.

    A path that only breaks a clause gets none, since a sum can always be made to overflow. The
    linker must be a new one. Raises OutOfTimeError.
    """
    method = linker.classes.method(operation.method.member)
    first = len(operation.parameters) - len(signature(method.descriptor)[0])
    try:
        paths = demands_of(linker, method, deadline, QUICK, is_first_call=True).paths
    except InputError:
        return []
    in_code = [
        dataclasses.replace(each, turns=frozenset(_turns_in_code(each, linker)), fails=False)
        for each in sorted(paths, key=lambda each: each.fails)
    ]
    picker = _picker(CountingSolver(deadline, QUICK), operation.parameters[first:])
    picker.serve(in_code, only_new_branches=True)
    return picker.added


def _turns_in_code(path: Demand, linker: Linker) -> Iterator[object]:
    clauses = linker.contracts.specs.places
    return (e for e in path.turns if isinstance(e, tuple) and len(e) == 3 and e[0] not in clauses)


def _picker(solver: CountingSolver, parameters: Sequence[Parameter]) -> Picker:
    letters = [_LETTERS.get(each.descriptor) for each in parameters]
    pools = [[e.plain[1] for e in each.pool if e.plain] for each in parameters]
    return Picker(solver, letters, pools)


def _with_values(parameter: Parameter, values: Sequence[Scalar]) -> Parameter:
    more = filter(None, (argument(parameter.descriptor, each) for each in values))
    return replace(parameter, pool=[*parameter.pool, *more])
