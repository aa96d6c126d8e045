"""Chooses which of a method's paths get a test."""

from collections.abc import Callable, Sequence

from jmlcheck.result.examples import Example, Form, Link, Plain
from jmlcheck.tools.testgen.constructors import Constructors
from jmlcheck.tools.testgen.facts import Facts

_EMPTY_CONSTRUCTOR = ["load", "invoke", "leave"]


def is_trivial(example: Example, facts: Facts, constructors: Constructors) -> bool:
    """Its test could only tell whether javac works."""
    method = facts.method(example)
    if example.failure or example.thrown or not (method.is_constructor and method.code):
        return False
    is_empty = [each.name for each in method.code.insns] == _EMPTY_CONSTRUCTOR
    return (is_empty and not example.arguments) or method is constructors.implicit(method.owner)


def cover(
    examples: Sequence[Example], length_of: Callable[[int], int | None]
) -> tuple[list[int], list[int]]:
    """The indices of a few that cover all they can, and of those with no test that cover more.

    `length_of` gives None for an example that can have no test.
    """
    goals = [_goals(each) for each in examples]
    best: dict[frozenset[object], tuple[int, int]] = {}
    for at in sorted(range(len(examples)), key=lambda at: _size(examples[at])):
        if goals[at] not in best and (length := length_of(at)):
            best[goals[at]] = length, at
    wanted, chosen = set().union(*best), []
    missed = [at for at, each in enumerate(goals) if not each <= wanted]
    while wanted:
        chosen.append(min(best, key=lambda each: (-len(each & wanted), best[each])))
        wanted -= chosen[-1]
    for each in [*chosen]:  # Later choices may cover all that an earlier one does.
        if each <= set().union(*(other for other in chosen if other is not each)):
            chosen.remove(each)
    return sorted(best[each][1] for each in chosen), missed


def _size(example: Example) -> int:
    return len(example.before.items) + len(example.steps) + len(example.answers)


def _goals(example: Example) -> frozenset[object]:
    """A test that always fails covers nothing else.

    A method may leave its branching to the JDK, so that only its result and its effect tell its
    cases apart. Without them, its one test would be on an empty collection.
    """
    if example.after is None:
        return frozenset([("fails", example.failure)])
    if example.thrown:
        is_passed_on = any(each.thrown == example.thrown for each in example.answers)
        return example.turns | {
            ("throws", "what a stub throws" if is_passed_on else example.thrown)
        }
    before, after, result = example.before, example.after, example.result
    is_blank = isinstance(result, Plain) and not result.value
    if isinstance(result, Link):
        item = after.items[result.item]
        is_blank = item.content in ((), (None,)) or (item.form is Form.STRING and not item.text)
    is_changed = (after.items[: len(before.items)], after.statics) != (before.items, before.statics)
    effect = {"changes"} if is_changed else set()
    return example.turns | {("returns", result is None, is_blank), *effect}
