"""Takes a condition apart into the ways in which it can hold, so that bounds can be read off."""

from dataclasses import replace

from msgspec import Struct

from jmlcheck.translator.jml.syntax import (
    Binary,
    Conditional,
    Expression,
    Junction,
    Literal,
    Quantified,
    Unary,
    free_names,
)

_NEUTRAL_WHEN_EMPTY = {
    "\\sum": ("\\sum", "\\num_of"),
    "\\product": ("\\product",),
    "\\min": ("\\min",),
    "\\max": ("\\max",),
}
"""The inner quantifiers whose value over an empty range leaves the outer one's as it is."""


class Alternative(Struct, frozen=True):
    """Conditions that all hold, for some values of the variables of inner quantifiers."""

    conditions: tuple[Expression, ...]
    variables: tuple[str, ...] = ()


def negated(condition: Expression) -> Expression:
    return Unary("!", condition, start=condition.start, end=condition.end)


def relevance(quantifier: str, claim: Expression | None) -> list[Expression]:
    """What holds of each value for which the claim can change the quantifier's result."""
    if claim and quantifier == "\\forall":
        return [negated(_without_conclusions(claim))]
    if isinstance(claim, Quantified) and claim.quantifier in _NEUTRAL_WHEN_EMPTY.get(
        quantifier, ()
    ):
        is_count = claim.quantifier == "\\num_of"
        outer, inner = (claim.range, claim.body) if is_count else (None, claim.range)
        if inner:
            start, end = claim.start, claim.end
            return [
                Quantified("\\exists", claim.type, claim.names, outer, inner, start=start, end=end)
            ]
    return []


def _without_conclusions(claim: Expression) -> Expression:
    """With `false` for each, so that bounds come from ranges and premises alone."""
    match claim:
        case Binary("==>", _, right):
            return replace(claim, right=_without_conclusions(right))
        case Junction("&&", operands):
            return replace(claim, operands=tuple(map(_without_conclusions, operands)))
        case Junction("||", (*exceptions, last)):
            return replace(claim, operands=(*exceptions, _without_conclusions(last)))
        case Conditional(_, then, otherwise):
            then, otherwise = _without_conclusions(then), _without_conclusions(otherwise)
            return replace(claim, then=then, otherwise=otherwise)
        case Quantified("\\forall", body=body):
            return replace(claim, body=_without_conclusions(body))
        case Unary("!", Quantified("\\exists")):
            return claim
    return Literal("false", start=claim.start, end=claim.end)


def alternatives(condition: Expression, unknown: frozenset[str]) -> list[Alternative]:
    """One step of taking it apart; none for an atom. If it holds, one of the results does."""
    holds = True
    while isinstance(condition, Unary) and condition.operator == "!":
        condition, holds = condition.operand, not holds

    def alike(part: Expression) -> Expression:
        return part if holds else negated(part)

    match condition:
        case Junction(operator, operands):
            return _joined(list(map(alike, operands)), (operator == "&&") == holds, unknown)
        case Binary("&" | "|" as operator, left, right):
            return _joined([alike(left), alike(right)], (operator == "&") == holds, unknown)
        case Binary("==>", left, right):
            return _joined([alike(negated(left)), alike(right)], not holds, unknown)
        case Binary("<==", left, right):
            return _joined([alike(left), alike(negated(right))], not holds, unknown)
        case Conditional(test, then, otherwise):
            return [
                Alternative((test, alike(then))),
                Alternative((negated(test), alike(otherwise))),
            ]
        case Quantified(word, _, names, within, body) if word == (
            "\\exists" if holds else "\\forall"
        ):
            return [Alternative((within, alike(body)) if within else (alike(body),), names)]
    return []


def _joined(parts: list[Expression], all_hold: bool, unknown: frozenset[str]) -> list[Alternative]:
    if all_hold:
        return [Alternative(tuple(parts))]
    # An earlier part, such as `a == null`, may guard a later one.
    return [
        Alternative((*(negated(e) for e in parts[:at] if not free_names(e) & unknown), part))
        for at, part in enumerate(parts)
    ]
