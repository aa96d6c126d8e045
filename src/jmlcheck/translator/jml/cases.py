"""Sorts the items before a declaration, and flattens a method's specification into plain cases."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from jmlcheck.translator.jml import syntax, vocabulary
from jmlcheck.translator.jml.syntax import Item, JmlError, MethodClause, Modifier
from jmlcheck.translator.specs import Behavior


@dataclass(frozen=True)
class ClassInvariant:
    clause: syntax.Invariant
    static: bool


@dataclass(frozen=True)
class PlainCase:
    """A specification case with nothing nested. Cases may share clauses."""

    offset: int
    behavior: Behavior
    clauses: tuple[MethodClause, ...]


@dataclass
class SortedItems:
    invariants: list[ClassInvariant] = field(default_factory=list)
    """These belong to the enclosing class, and the rest to the declaration that follows."""
    modifiers: list[Modifier] = field(default_factory=list)
    specification: list[Item] = field(default_factory=list)


def sort_items(items: Sequence[Item]) -> SortedItems:
    result = SortedItems()
    pending: list[Modifier] = []
    for item in items:
        if isinstance(item, Modifier):
            pending.append(item)
            continue
        if isinstance(item, syntax.Invariant):
            if result.specification:
                raise misplaced(result.specification[0], "before an invariant")
            result.invariants.append(ClassInvariant(item, _is_static_invariant(pending)))
        else:
            result.modifiers += (word for word in pending if word.word not in vocabulary.VISIBILITY)
            result.specification.append(item)
        pending = []
    result.modifiers += pending
    return result


def misplaced(item: Item, where: str) -> JmlError:
    return JmlError(f"JML `{item.word}` cannot stand {where}", item.start)


def plain_cases(specification: Sequence[Item]) -> list[PlainCase]:
    """One case for each path through the `also`s and `{| |}`s."""
    if not specification:
        return []
    cases = []
    for items in _alternatives(specification):
        first, behavior, body = items[0], Behavior.ANY, items
        if isinstance(first, syntax.BehaviorKeyword):
            behavior, body = vocabulary.BEHAVIORS[first.word], items[1:]
        for clauses in _flatten(body):
            _check_outcomes(first, behavior, clauses)
            cases.append(PlainCase(first.start, behavior, clauses))
    return cases


def _is_static_invariant(modifiers: list[Modifier]) -> bool:
    for modifier in modifiers:
        if modifier.word not in {"static", "instance", *vocabulary.VISIBILITY}:
            raise misplaced(modifier, "on an invariant")
    words = {modifier.word for modifier in modifiers}
    if {"static", "instance"} <= words:
        raise JmlError("an invariant cannot be both `static` and `instance`", modifiers[0].start)
    return "static" in words


def _alternatives(items: Sequence[Item]) -> list[list[Item]]:
    """Splits at `also`. A leading one only says that the method overrides another."""
    groups: list[list[Item]] = [[]]
    for index, item in enumerate(items):
        if not isinstance(item, syntax.Also):
            groups[-1].append(item)
        elif index + 1 == len(items) or isinstance(items[index + 1], syntax.Also):
            raise JmlError("a specification case must follow `also`", item.start)
        elif index > 0:
            groups.append([])
    return groups


def _flatten(items: Sequence[Item]) -> Iterator[tuple[MethodClause, ...]]:
    before: list[MethodClause] = []
    after: list[MethodClause] = []
    nested: syntax.NestedCases | None = None
    for item in items:
        if isinstance(item, MethodClause):
            (after if nested else before).append(item)
        elif isinstance(item, syntax.NestedCases) and not nested:
            nested = item
        elif isinstance(item, syntax.NestedCases | syntax.BehaviorKeyword):
            raise misplaced(item, "inside another specification case; is an `also` missing?")
        else:
            raise misplaced(item, "inside `{| |}`")
    if not nested:
        yield tuple(before)
        return
    if not nested.items:
        raise JmlError("`{| |}` needs a specification case", nested.start)
    for alternative in _alternatives(nested.items):
        for inner in _flatten(alternative):
            yield (*before, *inner, *after)


def _check_outcomes(keyword: Item, behavior: Behavior, clauses: Sequence[MethodClause]) -> None:
    """A clause about an outcome that the behavior forbids would never be checked."""
    forbidden = {
        Behavior.NORMAL: (syntax.Signals, syntax.SignalsOnly),
        Behavior.EXCEPTIONAL: (syntax.Ensures,),
    }.get(behavior, ())
    for clause in clauses:
        if type(clause) in forbidden:
            raise misplaced(clause, f"under `{keyword.word}`")
