"""Plans a quantifier as nested loops over candidates for its variables.

The candidates may be too many, since every condition of the range is still evaluated. A condition
moves out of a loop only to guard what the loop's candidates are computed from.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from jmlcheck.translator.jml import syntax
from jmlcheck.translator.jml.alternatives import alternatives, negated, relevance
from jmlcheck.translator.jml.bounds import Bound, find_bounds
from jmlcheck.translator.jml.syntax import Expression, JmlError, free_names, pattern_names
from jmlcheck.translator.jml.vocabulary import COLLECTIONS

_MAX_VARIABLES = 16
_MAX_ATTEMPTS = 200
"""At finding bounds for one variable. Each `||` can double their number."""
_BOXES = {
    "boolean": "Boolean",
    "byte": "Byte",
    "short": "Short",
    "char": "Character",
    "int": "Integer",
    "long": "Long",
    "float": "Float",
    "double": "Double",
}
_UNBOXED = {
    spelling: primitive
    for primitive, box in _BOXES.items()
    for spelling in (primitive, box, f"java.lang.{box}")
} | {syntax.BIGINT: "long"}


@dataclass(frozen=True)
class Guard:
    """A condition that the candidates must meet before the next step."""

    condition: Expression


@dataclass(frozen=True)
class Interval:
    """A loop over the integers that the bounds leave of a primitive type."""

    name: str
    primitive: str
    box: str
    limits: tuple[Guard | Bound, ...]


@dataclass(frozen=True)
class Intervals:
    """A loop over the integers that lie in any of several intervals, each once."""

    name: str
    parts: tuple[Interval, ...]


@dataclass(frozen=True)
class Truths:
    """A loop over `false` and `true`."""

    name: str


@dataclass(frozen=True)
class Objects:
    """A loop over the instances of a class: in a set, in `Contents`, or else all."""

    name: str
    type: str
    source: Expression | None = None


Step = Guard | Interval | Intervals | Truths | Objects


@dataclass(frozen=True)
class Plan:
    """The loops and conditions by which a quantifier is evaluated."""

    steps: tuple[Step, ...]
    """Each encloses the next."""
    claim: Expression | None
    """The body, for whatever passes the steps. `\\exists` and `\\num_of` need none."""


@dataclass(frozen=True)
class _Option:
    """A way to enumerate one variable, which depends on the conditions up to `position`."""

    name: str
    position: int
    steps: tuple[Step, ...]
    guards: tuple[Expression, ...] = ()


def plan_quantifier(quantified: syntax.Quantified) -> Plan:
    conditions, claim = _split(quantified)
    with suppress(JmlError):
        return _plan(quantified, conditions, claim, is_thorough=False)
    # Only as a last resort, since this lets one operand of `&` guard the other.
    operands = [each for part in conditions for each in _operands(part)]
    return _plan(quantified, operands, claim, is_thorough=True)


def _operands(condition: Expression) -> Iterator[Expression]:
    match condition:
        case syntax.Binary("&", left, right):
            yield from (*_operands(left), *_operands(right))
        case syntax.Junction("&&", operands):
            yield from (each for operand in operands for each in _operands(operand))
        case _:
            yield condition


def _plan(
    quantified: syntax.Quantified,
    conditions: list[Expression],
    claim: Expression | None,
    *,
    is_thorough: bool,
) -> Plan:
    primitive = _UNBOXED.get(quantified.type)
    if primitive in ("float", "double") or quantified.type.startswith(tuple(COLLECTIONS)):
        raise JmlError(f"a quantifier cannot range over `{quantified.type}`", quantified.start)
    if len(quantified.names) > _MAX_VARIABLES:
        message = f"a quantifier may declare at most {_MAX_VARIABLES} variables"
        raise JmlError(message, quantified.start)
    steps: list[Step] = []
    names = list(quantified.names)
    while names:
        planner = _Planner(quantified, conditions, names)
        options = [option for name in names if (option := planner.option(name, primitive))]
        if not options and primitive and is_thorough:
            implied = [*conditions, *relevance(quantified.quantifier, claim)]
            searches = (_DeepSearch(quantified, name, primitive) for name in names)
            options = [option for each in searches if (option := each.option(implied, names))]
        if not options:
            raise planner.unbounded(names[0])
        chosen = min(options, key=lambda option: option.position)
        steps += chosen.steps
        names.remove(chosen.name)
        conditions = [condition for condition in conditions if condition not in chosen.guards]
    return Plan((*steps, *map(Guard, conditions)), claim)


def _split(quantified: syntax.Quantified) -> tuple[list[Expression], Expression | None]:
    names = frozenset(quantified.names)
    conditions = list(_conjuncts(quantified.range, names)) if quantified.range else []
    body = quantified.body
    if quantified.quantifier == "\\seq_def":
        return conditions, body  # A truth value is an element like any other.
    if quantified.quantifier in ("\\exists", "\\num_of"):
        return [*conditions, *_conjuncts(body, names)], None
    while isinstance(body, syntax.Binary) and body.operator == "==>":
        conditions += _conjuncts(body.left, names)
        body = body.right
    if not conditions and isinstance(body, syntax.Junction) and body.operator == "||":
        *exceptions, body = body.operands
        for each in exceptions:
            conditions += _conjuncts(negated(each), names)
    return conditions, body


def _conjuncts(expression: Expression, names: frozenset[str]) -> Iterator[Expression]:
    if isinstance(expression, syntax.Old):
        expression = _old_inside(expression, expression.operand, names)
    match expression:
        case syntax.Junction("&&", operands):
            yield from (each for operand in operands for each in _conjuncts(operand, names))
        case syntax.Unary("!", syntax.Unary("!", operand)):
            yield from _conjuncts(operand, names)
        case _:
            yield expression


def _old_inside(old: syntax.Old, part: Expression, names: frozenset[str]) -> Expression:
    """Moves `\\old` off the variables, so that bounds can be read from a range that is under it."""
    if free_names(part) & names and not pattern_names(part):
        match part:
            case syntax.Name():
                return part
            case syntax.Junction("&&", operands):
                inside = tuple(_old_inside(old, each, names) for each in operands)
                return replace(part, operands=inside)
            case syntax.Binary("<" | "<=" | ">" | ">=" | "==" | "+" | "-", left, right):
                left, right = _old_inside(old, left, names), _old_inside(old, right, names)
                return replace(part, left=left, right=right)
    return (
        old if part is old.operand else replace(old, operand=part, start=part.start, end=part.end)
    )


class _Planner:
    """Finds the next loop, while the variables in `names` have no value yet."""

    def __init__(
        self, quantified: syntax.Quantified, conditions: list[Expression], names: list[str]
    ) -> None:
        self._quantified = quantified
        self._conditions = conditions
        self._names = names
        self._unknown = frozenset(names)
        self._evaluable: set[Expression] = set()
        for condition in conditions:
            if free_names(condition) & self._unknown:
                self._unknown |= pattern_names(condition)
            else:
                self._evaluable.add(condition)

    def option(self, name: str, primitive: str | None) -> _Option | None:
        if primitive == "boolean":
            return _Option(name, self._first_use(name), (Truths(name),))
        if primitive:
            return self._interval(name, primitive) or self._members(name, _BOXES[primitive])
        everything = Objects(name, self._quantified.type)
        return self._members(name, None) or _Option(name, self._first_use(name), (everything,))

    def unbounded(self, name: str) -> JmlError:
        found = {bound.upper for bound in self._bounds(name)}
        missing = [
            side for side, upper in (("lower", False), ("upper", True)) if upper not in found
        ]
        return JmlError(
            f"the range of `{self._quantified.quantifier}` gives no {' or '.join(missing)} bound "
            f"for `{name}`; write one like `0 <= {name} && {name} < n` or `c.contains({name})`",
            self._quantified.start,
        )

    def _first_use(self, name: str) -> int:
        uses = (at for at, part in enumerate(self._conditions) if name in free_names(part))
        return next(uses, len(self._conditions))

    def _bounds(self, name: str) -> list[Bound]:
        return find_bounds(name, self._conditions, self._names, self._unknown)

    def _interval(self, name: str, primitive: str) -> _Option | None:
        bounds = self._bounds(name)
        first_of_side = {bound.upper: bound for bound in reversed(bounds)}
        if len(first_of_side) < 2:
            return None
        limits: list[Guard | Bound] = []
        guards: list[Expression] = []
        bounding = {self._conditions[bound.position] for bound in bounds}
        for bound in bounds:
            earlier = self._conditions[: bound.position]
            # A bound that is not needed is used only if no condition that may guard it is left out.
            safe = all(part in self._evaluable or part in bounding for part in earlier)
            if safe or bound is first_of_side[bound.upper]:
                new = [part for part in earlier if part in self._evaluable and part not in guards]
                guards += new
                limits += [*map(Guard, new), bound]
        position = max(bound.position for bound in first_of_side.values())
        interval = Interval(name, primitive, _BOXES[primitive], tuple(limits))
        return _Option(name, position, (interval,), tuple(guards))

    def _members(self, name: str, box: str | None) -> _Option | None:
        """An integer may come from `c.contains(i)`, and an object from `set.has(o)`."""
        for position, condition in enumerate(self._conditions):
            source = _source(condition, name, from_collection=box is not None)
            if source and not free_names(source) & self._unknown:
                guards = tuple(filter(self._evaluable.__contains__, self._conditions[:position]))
                element = f"java.lang.{box}" if box else self._quantified.type
                loop = Objects(name, element, source)
                return _Option(name, position, (*map(Guard, guards), loop), guards)
        return None


class _DeepSearch:
    """Finds an integer's candidates inside disjunctions, negations and inner quantifiers.

    What it takes apart only limits the candidates. The quantifier is still evaluated as written.
    """

    def __init__(self, quantified: syntax.Quantified, name: str, primitive: str) -> None:
        self._quantified = quantified
        self._name = name
        self._primitive = primitive
        self._taken = free_names(quantified).union(quantified.names)
        self._attempts = 0

    def option(self, conditions: list[Expression], names: list[str]) -> _Option | None:
        found = self._cover(conditions, names)
        parts = tuple(e for option in found for e in option.steps if isinstance(e, Interval))
        if found and len(parts) == len(found):
            return _Option(self._name, 0, (Intervals(self._name, parts),))
        return replace(found[0], guards=()) if len(found) == 1 else None

    def _cover(self, conditions: list[Expression], names: list[str]) -> list[_Option]:
        """Options that between them have each value that meets the conditions, or else none."""
        self._attempts += 1
        if self._attempts > _MAX_ATTEMPTS:
            return []
        if option := _Planner(self._quantified, conditions, names).option(
            self._name, self._primitive
        ):
            return [option]
        unknown = frozenset(names)
        choices = [
            (at, ways)
            for at, condition in enumerate(conditions)
            if free_names(condition) & unknown and (ways := alternatives(condition, unknown))
            # One name must not stand for two variables.
            if self._taken.union(names).isdisjoint(ways[0].variables)
        ]
        if not choices:
            return []
        at, ways = min(choices, key=lambda choice: len(choice[1]))
        found: list[_Option] = []
        for way in ways:
            inner = [*names, *way.variables]
            parts = [e for part in way.conditions for e in _conjuncts(part, frozenset(inner))]
            options = self._cover([*conditions[:at], *parts, *conditions[at + 1 :]], inner)
            if not options:
                return []
            found += options
        return found


def _source(condition: Expression, name: str, *, from_collection: bool) -> Expression | None:
    """What the condition says that the variable is a member of."""
    match condition:
        case syntax.Old(operand):
            inner = _source(operand, name, from_collection=from_collection)
            return inner and replace(condition, operand=inner)
        case syntax.Call(Expression() as target, _, method, (syntax.Name(used),)) if used == name:
            if from_collection and method in ("contains", "has"):
                return syntax.Contents(target, start=target.start, end=target.end)
            if from_collection and method == "containsKey":
                start, end = target.start, target.end
                keys = syntax.Call(target, "", "keySet", (), start, start=start, end=end)
                return syntax.Contents(keys, start=start, end=end)
            if not from_collection and method == "has":
                return target
    return None


def is_reach_set(expression: Expression) -> bool:
    while isinstance(expression, syntax.Old):
        expression = expression.operand
    return isinstance(expression, syntax.Reach)
