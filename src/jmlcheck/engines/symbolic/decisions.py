"""The decisions along one path. Another path is the same code, run again with other decisions."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import starmap
from typing import NamedTuple

from jmlcheck.engines.symbolic import terms
from jmlcheck.engines.symbolic.solver import Solver, UndecidedError
from jmlcheck.engines.symbolic.terms import Model, Number, Term, Values

_NEAR_ZERO = (3, 100, 100_000)


class Decision(NamedTuple):
    """One choice that a path has made, which the next path may make otherwise."""

    value: int
    is_fork: bool
    """Some input decides otherwise."""


class Branch(NamedTuple):
    """Where a path begins, with an input that comes so far."""

    decisions: Sequence[Decision]
    model: Model


@dataclass
class Supposition:
    """One way through a function, whether or not any input takes it."""

    script: Sequence[bool]
    tests: dict[Term, bool] = field(default_factory=dict)

    def decide(self, test: Term) -> bool:
        at = len(self.tests)
        return self.tests.setdefault(test, at >= len(self.script) or self.script[at])

    @property
    def condition(self) -> Number:
        return terms.all_of(starmap(_sided, self.tests.items()))

    def others(self) -> list[list[bool]]:
        taken = [*self.tests.values()]
        return [[*taken[:at], False] for at in range(len(self.script), len(taken))]


class PathCondition:
    """The path condition, and an input that meets it."""

    def __init__(self, solver: Solver, start: Branch, branches: list[Branch]) -> None:
        """It adds the ways that it does not take to `branches`."""
        self._solver, self._branches = solver, branches
        self._script = start.decisions
        self.decisions: list[Decision] = []
        self.values = Values(start.model)
        self.forks = 0
        self.is_settled = False
        """The input is final, so its values decide."""
        self.on_doubt: Callable[[], None] = lambda: None
        """It leaves a way out, since the solver could not tell."""
        self.sample: int | None = None
        """While it is set, a new unknown is that number, or the nearest that it can be."""
        self.supposed: Supposition | None = None
        self.wishes: list[Number] = []
        """What an example must meet to take this path, though the path does not assume it."""
        self.meets_wishes = True
        self.conditions: list[Term] = []
        self._known: dict[Term, bool] = {}
        self._order = _Order()
        self._variables: list[Term] = []

    def variable(self, low: int, high: int, *, is_number: bool = True) -> Number:
        if self.sample is not None:
            return max(low, min(high, self.sample))
        made = terms.variable(f"v{len(self._variables)}{'' if is_number else 'f'}", low, high)
        self._variables += [made] if isinstance(made, Term) else []
        return made

    def decide(self, test: Number) -> bool:
        if isinstance(test, int) or self.is_settled:
            return bool(self.values(test))
        if test.op == "not":
            return not self.decide(test.args[0])
        known = self._known.get(test)
        if known is not None:
            return known
        if self.supposed:
            return self.supposed.decide(test)
        at = len(self.decisions)
        decision = self._script[at] if at < len(self._script) else self._explore(test)
        self._record(decision)
        holds = self._known[test] = bool(decision.value)
        self._order.facts.append((test, holds))
        if decision.is_fork:
            self.conditions.append(_sided(test, holds))
        return holds

    def choose(self, count: int) -> int:
        """Any number below it."""
        assert count > 0
        if count == 1 or self.is_settled:
            return 0
        at = len(self.decisions)
        if at >= len(self._script):
            for other in reversed(range(1, count)):
                self._branch(Decision(other, True), self.values.model)
        self._record(self._script[at] if at < len(self._script) else Decision(0, True))
        return self.decisions[-1].value

    def assume(self, test: Number) -> bool:
        """As `decide`, but where both ways are open it leaves the false one out."""
        count = len(self._branches)
        holds = self.decide(test)
        if holds:
            del self._branches[count:]
        return holds

    def settle(self) -> None:
        """Picks values that meet the wishes, if any do, and that suit a reader."""
        self.meets_wishes = self._grant(terms.all_of(self.wishes))
        self._prefer_small_values()
        self.is_settled = True

    def _prefer_small_values(self) -> None:
        numbers = [each for each in self._variables if not each.name.endswith("f")]
        for most in _NEAR_ZERO:
            if all(abs(self.values(each)) <= most for each in numbers) or self._keep_to(
                numbers, most
            ):
                return
        for each in numbers:
            for most in _NEAR_ZERO:
                if self._keep_to([each], most):
                    break

    def _keep_to(self, numbers: Sequence[Term], most: int) -> bool:
        return self._grant(terms.all_of(terms.is_within(each, -most, most) for each in numbers))

    def _grant(self, test: Number) -> bool:
        if isinstance(test, int):
            return bool(test)
        try:
            model = self.values.model
            found = (
                model if self.values(test) else self._solver.solve([*self.conditions, test], model)
            )
        except UndecidedError:
            return False
        if found is not None:
            self.conditions.append(test)
            self.values = Values(found)
        return found is not None

    def _record(self, decision: Decision) -> None:
        self.decisions.append(decision)
        self.forks += decision.is_fork

    def _branch(self, decision: Decision, model: Model) -> None:
        self._branches.append(Branch([*self.decisions, decision], model))

    def _explore(self, test: Term) -> Decision:
        """The input at hand goes one way, so only the other needs a question."""
        holds = bool(self.values(test))
        if self._order.implies(test, holds):
            return Decision(holds, False)
        try:
            other = [*self.conditions, _sided(test, not holds)]
            model = self._solver.solve(other, self.values.model)
        except UndecidedError:
            self.on_doubt()
            return Decision(holds, True)
        if model is not None:
            self._branch(Decision(not holds, True), model)
        return Decision(holds, model is not None)


def _sided(test: Term, holds: bool) -> Term:
    sided = test if holds else terms.negation(test)
    assert isinstance(sided, Term)
    return sided


class _Order:
    """Chains of comparisons. Most questions about a sorted structure follow from them alone."""

    def __init__(self) -> None:
        self.facts: list[tuple[Term, bool]] = []
        self._above: dict[Number, list[tuple[Number, bool]]] = defaultdict(list)
        """Each with whether it is strictly so."""

    def implies(self, test: Term, holds: bool) -> bool:
        if test.op not in ("lt", "eq"):
            return False
        self._absorb()
        left, right = test.args
        if test.op == "lt":
            return self._leads(left, right, True) if holds else self._leads(right, left, False)
        ways = (self._leads(*pair, not holds) for pair in ((left, right), (right, left)))
        return all(ways) if holds else any(ways)

    def _absorb(self) -> None:
        for test, holds in self.facts:
            if test.op == "lt" or (test.op == "eq" and holds):
                left, right = test.args
                if holds:
                    self._above[left].append((right, test.op == "lt"))
                if not holds or test.op == "eq":
                    self._above[right].append((left, False))
        self.facts.clear()

    def _leads(self, start: Number, goal: Number, must_rise: bool) -> bool:
        work = [(start, not must_rise)]
        seen = set(work)
        while work:
            number, has_risen = work.pop()
            if has_risen and number == goal:
                return True
            steps = {(e, has_risen or rises) for e, rises in self._above.get(number, ())} - seen
            seen |= steps
            work += steps
        return False
