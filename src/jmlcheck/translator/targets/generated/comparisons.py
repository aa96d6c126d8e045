"""Finds the constants that code compares its values with."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from jmlcheck.translator.classes.bytecode import Insn
from jmlcheck.translator.classes.classfile import Method
from jmlcheck.translator.classes.descriptors import signature, slots_of
from jmlcheck.translator.targets.generated.plain_values import LARGEST_CONSTANT, Constants

_T = TypeVar("_T")
_TEXT_TESTS = frozenset(
    {"equals", "equalsIgnoreCase", "startsWith", "endsWith", "contains", "compareTo", "indexOf"}
)
_MOST_OF_A_KIND = 6
_LARGEST_SIZE = 1024
_REACH = 3
"""A constant on the left of a comparison stands at most so many instructions before it."""


def compared_in(methods: Iterable[Method]) -> Constants:
    """A few of each kind. Those of the first methods come first."""
    found = [e for each in methods if each.code for _, e in _comparisons(each.code.insns)]
    numbers = [e for e in found if not isinstance(e, str) and 2 < abs(e) <= LARGEST_CONSTANT]
    large = [e for e in found if not isinstance(e, str) and abs(e) > LARGEST_CONSTANT]
    characters = [chr(e) for e in numbers if isinstance(e, int) and ord(" ") <= e <= ord("~")]
    texts = [each for each in found if isinstance(each, str)]
    return Constants(
        _first_few(numbers), _first_few(characters), _first_few(texts), _first_few(large)
    )


def sizes_in(methods: Iterable[Method]) -> Iterator[int]:
    """The numbers that may be a capacity or a threshold: all that constructors mention, too."""
    for each in (e for e in methods if e.code):
        assert each.code
        insns = each.code.insns
        values = [value for _, value in _comparisons(insns)]
        if each.name in ("<init>", "<clinit>"):
            values += (e.args[0].value for e in insns if e.name == "literal")
        yield from (e for e in values if isinstance(e, int) and e <= _LARGEST_SIZE)


def compared_with(method: Method, position: int) -> Iterator[float]:
    """The numbers of any size that it compares that very parameter with."""
    slot = sum(map(slots_of, signature(method.descriptor)[0][:position])) + (not method.is_static)
    insns = method.code.insns if method.code else []
    for at, value in _comparisons(insns):
        beside = (e for e in (*insns[max(at - 2, 0) : at], *insns[at + 1 : at + 2]))
        if not isinstance(value, str) and any(
            e.name == "load" and e.args[1] == slot for e in beside
        ):
            yield value


def _comparisons(insns: Sequence[Insn]) -> Iterator[tuple[int, float | str]]:
    """Each constant, with the index of its instruction."""
    for at, step in enumerate(insns):
        if step.name == "switch":
            yield from ((at, key) for key in step.args[1])
        elif step.name == "literal" and step.args[0].type in ("I", "J", "F", "D", "string"):
            value = step.args[0].value
            if any(_tests(each, value) for each in insns[at + 1 : at + 1 + _REACH]):
                yield at, value


def _tests(step: Insn, value: float | str) -> bool:
    if isinstance(value, str):
        return step.name == "invoke" and step.args[1].name in _TEXT_TESTS
    return step.name in ("branch", "compare") and math.isfinite(value)


def _first_few(values: Iterable[_T]) -> tuple[_T, ...]:
    return tuple(dict.fromkeys(values))[:_MOST_OF_A_KIND]
