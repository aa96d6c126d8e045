"""Sorts the items before a declaration, and flattens a method's specification into plain cases."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from jmlcheck.translator.jml import syntax, vocabulary
from jmlcheck.translator.jml.case_variables import without_variables
from jmlcheck.translator.jml.syntax import Item, JmlError, MethodClause, Modifier
from jmlcheck.translator.specs import Behavior

_MEMBERS = syntax.ClassClause | syntax.Declaration | syntax.GroupClause
_SPECIFICATION = (
    MethodClause
    | syntax.Also
    | syntax.Consequences
    | syntax.BehaviorKeyword
    | syntax.NestedCases
    | syntax.Relation
)


@dataclass(frozen=True)
class Member:
    """JML that is a member of a class."""

    item: Item
    modifiers: tuple[Modifier, ...]

    def has(self, word: str) -> bool:
        return any(modifier.word == word for modifier in self.modifiers)


@dataclass(frozen=True)
class PlainCase:
    """A specification case with nothing nested. Cases may share clauses."""

    offset: int
    behavior: Behavior
    clauses: tuple[MethodClause, ...]
    is_consequence: bool = False
    is_inherited: bool = True


@dataclass
class SortedItems:
    """The JML items before a declaration, sorted by what they belong to."""

    members: list[Member] = field(default_factory=list)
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
        if isinstance(item, _MEMBERS):
            if result.specification:
                raise misplaced(result.specification[0], f"before `{item.word}`")
            result.members.append(Member(item, tuple(pending)))
        elif isinstance(item, _SPECIFICATION):
            result.modifiers += (
                m for m in pending if m.word not in (*vocabulary.VISIBILITY, "code")
            )
            result.specification += (*(word for word in pending if word.word == "code"), item)
        else:
            raise misplaced(item, "here: it belongs in the body of a method")
        pending = []
    result.modifiers += pending
    return result


def misplaced(item: Item, where: str) -> JmlError:
    return JmlError(f"JML `{item.word}` cannot stand {where}", item.start)


def plain_cases(specification: Sequence[Item]) -> list[PlainCase]:
    """One case for each path through the `also`s and `{| |}`s."""
    sections: list[list[Item]] = [[]]
    for item in specification:
        if isinstance(item, syntax.Consequences):
            sections.append([])
        elif not isinstance(item, syntax.Relation):
            sections[-1].append(item)
    return [
        case
        for index, section in enumerate(sections)
        if not all(isinstance(item, syntax.Also) for item in section) or len(sections) == 1
        for items in (_alternatives(section) if section else ())
        for case in _cases_of(items, is_consequence=index > 0)
    ]


def _cases_of(items: list[Item], *, is_consequence: bool) -> Iterator[PlainCase]:
    is_code = isinstance(items[0], Modifier)
    first, behavior, body = items[is_code], Behavior.ANY, items[is_code:]
    if isinstance(first, syntax.BehaviorKeyword):
        behavior, body = vocabulary.BEHAVIORS[first.word], body[1:]
    for clauses in _flatten(body):
        _check_outcomes(first, behavior, clauses)
        plain = without_variables(clauses)
        yield PlainCase(first.start, behavior, plain, is_consequence, not is_code)


def _alternatives(items: Sequence[Item]) -> list[list[Item]]:
    """Splits at `also`. A leading one only says that the method overrides another."""
    groups: list[list[Item]] = [[]]
    for index, item in enumerate(items):
        # Between two heavyweight cases, a missing `also` can mean nothing else.
        if groups[-1] and all(isinstance(e, syntax.BehaviorKeyword) for e in (item, groups[-1][0])):
            groups.append([])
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
