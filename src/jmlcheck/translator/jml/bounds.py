"""Reads bounds on integer variables from the comparisons in a quantifier's range."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from jmlcheck.translator.jml.syntax import Binary, Expression, Name, free_names

_SIDES = {"<": (True,), "<=": (True,), ">": (False,), ">=": (False,), "==": (True, False)}
"""Whether the right operand is an upper bound of the left."""


@dataclass(frozen=True)
class Bound:
    limit: Expression
    upper: bool
    strict: bool
    position: int
    """The index of the last condition that it comes from."""


def find_bounds(
    name: str, conditions: Sequence[Expression], variables: Collection[str], unknown: frozenset[str]
) -> list[Bound]:
    """The bounds that use no unknown name, by position. They may come through other variables."""
    bounds = [
        bound
        for upper in (False, True)
        for bound in _known_bounds(name, upper, conditions, set(variables) - {name}, unknown)
    ]
    return sorted(bounds, key=lambda bound: bound.position)


def _known_bounds(
    name: str,
    upper: bool,
    conditions: Sequence[Expression],
    unvisited: set[str],
    unknown: frozenset[str],
) -> Iterator[Bound]:
    for bound in _stated_bounds(name, upper, conditions):
        needed = free_names(bound.limit) & unknown
        if not needed:
            yield bound
        elif len(needed) == 1 and needed <= unvisited:
            # From `i < j + 1` and `j < n` follows `i < n + 1`.
            (other,) = needed
            if _path_to(other, bound.limit) is None:
                continue
            unvisited.remove(other)
            for further in _known_bounds(other, upper, conditions, unvisited, unknown):
                limit = _substitute(bound.limit, other, further.limit)
                position = max(bound.position, further.position)
                yield Bound(limit, upper, bound.strict or further.strict, position)


def _stated_bounds(name: str, upper: bool, conditions: Sequence[Expression]) -> Iterator[Bound]:
    for position, condition in enumerate(conditions):
        if not isinstance(condition, Binary) or condition.operator not in _SIDES:
            continue
        strict = condition.operator in ("<", ">")
        for side, other, is_left in (
            (condition.left, condition.right, True),
            (condition.right, condition.left, False),
        ):
            if (upper == is_left) in _SIDES[condition.operator] and (
                limit := _solve(name, side, other)
            ):
                yield Bound(limit, upper, strict, position)


def _solve(name: str, side: Expression, other: Expression) -> Expression | None:
    """Moves terms across the comparison until the name stands alone: `i + 1 < n` gives `n - 1`."""
    path = _path_to(name, side)
    if path is None or name in free_names(other):
        return None
    for node, in_left in path:
        inverse = "-" if node.operator == "+" else "+"
        term = node.right if in_left else node.left
        other = replace(node, operator=inverse, left=other, right=term)
    return other


def _substitute(expression: Expression, name: str, value: Expression) -> Expression:
    for node, in_left in reversed(_path_to(name, expression) or []):
        value = replace(node, left=value) if in_left else replace(node, right=value)
    return value


def _path_to(name: str, expression: Expression) -> list[tuple[Binary, bool]] | None:
    """The sums and differences down to the name, if the expression is the name plus other terms."""
    path = []
    while isinstance(expression, Binary) and expression.operator in ("+", "-"):
        in_left, in_right = (
            name in free_names(expression.left),
            name in free_names(expression.right),
        )
        if in_left == in_right or (in_right and expression.operator == "-"):
            return None
        path.append((expression, in_left))
        expression = expression.left if in_left else expression.right
    return path if isinstance(expression, Name) and expression.name == name else None
