"""Reads bounds on integer variables from the comparisons in a quantifier's range."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from jmlcheck.translator.jml.syntax import Binary, Expression, Literal, Name, Unary, free_names

_SIDES = {"<": (True,), "<=": (True,), ">": (False,), ">=": (False,), "==": (True, False)}
"""Whether the right operand is an upper bound of the left."""
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "!=": "=="}


@dataclass(frozen=True)
class Bound:
    """An upper or lower limit that a comparison puts on a quantifier's variable."""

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
            if not isinstance(_path_to(other, bound.limit)[1], Name):
                continue
            unvisited.remove(other)
            for further in _known_bounds(other, upper, conditions, unvisited, unknown):
                limit = _substitute(bound.limit, other, further.limit)
                position = max(bound.position, further.position)
                yield Bound(limit, upper, bound.strict or further.strict, position)


def _stated_bounds(name: str, upper: bool, conditions: Sequence[Expression]) -> Iterator[Bound]:
    for position, condition in enumerate(map(_without_negation, conditions)):
        if not isinstance(condition, Binary) or condition.operator not in _SIDES:
            continue
        strict = condition.operator in ("<", ">")
        for side, other, is_left in (
            (condition.left, condition.right, True),
            (condition.right, condition.left, False),
        ):
            if (upper == is_left) not in _SIDES[condition.operator]:
                continue
            match _solve(name, side, other):
                case Name(), limit:
                    yield Bound(limit, upper, strict, position)
                case Binary("*", Name(left), Name(right)), limit if upper and left == right:
                    yield Bound(limit, upper, strict, position)  # No integer exceeds its square.
                case Binary("*") as product, limit if factor := _positive_factor(product):
                    # The quotient is rounded, so it may itself be in range.
                    quotient = replace(product, operator="/", left=limit, right=factor)
                    yield Bound(quotient, upper, False, position)


def _without_negation(condition: Expression) -> Expression:
    match condition:
        case Unary("!", Binary(operator) as comparison) if operator in _OPPOSITES:
            return replace(comparison, operator=_OPPOSITES[operator])
    return condition


def _positive_factor(product: Binary) -> Literal | None:
    match product.left, product.right:
        case (Literal() as factor, Name()) | (Name(), Literal() as factor):
            return factor if factor.text.isdecimal() and factor.text.strip("0") else None
    return None


def _solve(name: str, side: Expression, other: Expression) -> tuple[Expression, Expression] | None:
    """Moves terms across until the name's stands alone: `i + 1 < n` gives `i` and `n - 1`."""
    path, alone = _path_to(name, side)
    if name not in free_names(alone) or name in free_names(other):
        return None
    for node, in_left in path:
        inverse = "-" if node.operator == "+" else "+"
        term = node.right if in_left else node.left
        other = replace(node, operator=inverse, left=other, right=term)
    return alone, other


def _substitute(expression: Expression, name: str, value: Expression) -> Expression:
    for node, in_left in reversed(_path_to(name, expression)[0]):
        value = replace(node, left=value) if in_left else replace(node, right=value)
    return value


def _path_to(name: str, expression: Expression) -> tuple[list[tuple[Binary, bool]], Expression]:
    """The sums and differences down to the one added term that has the name, and that term."""
    path = []
    while isinstance(expression, Binary) and expression.operator in ("+", "-"):
        in_left, in_right = (
            name in free_names(expression.left),
            name in free_names(expression.right),
        )
        if in_left == in_right or (in_right and expression.operator == "-"):
            break
        path.append((expression, in_left))
        expression = expression.left if in_left else expression.right
    return path, expression
