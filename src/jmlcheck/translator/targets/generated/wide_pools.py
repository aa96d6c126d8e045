"""The values that are tried, while that is cheap, besides those of the small pools."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from jmlcheck.base.options import Scalar
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.synthetic.invokers import array_of
from jmlcheck.translator.targets.generated.code import AN_OBJECT, Argument
from jmlcheck.translator.targets.generated.generics import JavaType
from jmlcheck.translator.targets.generated.plain_values import (
    A_STRING,
    AN_INTEGER,
    LETTERS,
    Constants,
    argument,
    defaults,
)
from jmlcheck.translator.targets.generated.pools import collection_for, filled

_INTEGERS = (3, 4, 5, -2, 6, 10)
_REALS = (2.0, -0.5, 10.0)
_TEXTS = ("aa", "ab", "ba", "A", "1", " ", "aba", "aab", "abc", "aaab", "abba")
_ELEMENTS = (1, 2, 0, -1)
_LONGER = (
    *((1, 2, 3, 4), (4, 3, 2, 1), (2, 4, 1, 3), (1, 1, 2, 2), (2, 1, 1, 2)),
    *((-3, 0, 2, 5, 7), (7, 5, 2, 0, -3), (3, -1, 4, 1, 5), (0, 1, 2, 3, 4, 5, 6)),
)
_SEQUENCES = ((2, 1), (1, 1), (-1,), (0,), (1, 2, 3), (3, 1, 2), (1, 2, 1))


def wider(classes: Classes, type_: JavaType, constants: Constants) -> list[Argument]:
    """`constants` are those that the code compares with."""
    descriptor = type_.descriptor
    if (values := _scalars(descriptor, constants)) is not None:
        return scalars_as(descriptor, values)
    if descriptor.lstrip("[") in LETTERS and descriptor.count("[") <= 2:
        shapes = _rows() if descriptor.count("[") == 1 else _matrices()
        return [_nested(descriptor, each) for each in shapes]
    made = collection_for(classes, descriptor[1:-1]) if descriptor[0] == "L" else None
    element = type_.argument(0).descriptor
    element = AN_INTEGER if element == AN_OBJECT else element
    if made and "Map" not in made and (element in LETTERS or element == A_STRING):
        return [filled(made, [[_nested(element, e)] for e in each]) for each in _SEQUENCES]
    return []


def around(descriptor: str, numbers: Iterable[float]) -> list[Argument]:
    """Each number that is of the type, with its neighbours."""
    if LETTERS.get(descriptor, "Z") in "ZC":
        return []
    kind = float if LETTERS[descriptor] in "FD" else int
    return scalars_as(descriptor, (kind(n) + step for n in numbers for step in (0, -1, 1)))


def scalars_as(descriptor: str, values: Iterable[Scalar]) -> list[Argument]:
    return [*filter(None, (argument(descriptor, each) for each in values))]


def _scalars(descriptor: str, constants: Constants) -> Sequence[Scalar] | None:
    compared, letter = defaults(descriptor, constants), LETTERS.get(descriptor)
    if compared is None or letter == "Z":
        return compared
    if letter is None:
        return [*compared, *_TEXTS, *constants.characters, *map(str.swapcase, constants.texts)]
    return [*compared, *("A1 " if letter == "C" else _REALS if letter in "FD" else _INTEGERS)]


def _rows() -> Iterator[Sequence[int]]:
    for length in (1, 2, 3):
        yield from product(_ELEMENTS, repeat=length)
    yield from _LONGER


def _matrices() -> Iterator[Sequence[Sequence[int]]]:
    for height, width in product((1, 2, 3), repeat=2):
        yield [[row * width + column + 1 for column in range(width)] for row in range(height)]
    yield from ([each] for each in product((0, 1), repeat=2))
    yield from product(product((0, 1), repeat=2), repeat=2)
    for place in range(9):
        yield [[int(3 * row + column == place) for column in range(3)] for row in range(3)]
    yield [[-1, -2], [-3, -4]]
    yield [[4, 3], [2, 1]]
    yield [[1], [2, 3]]


def _nested(descriptor: str, value: int | Sequence[object]) -> Argument:
    """A number also stands for a letter, and for whether it is positive."""
    if isinstance(value, int):
        as_text = chr(ord("b") + value)
        (found,) = scalars_as(descriptor, [value, as_text, value > 0])
        return found
    parts = [_nested(descriptor[1:], each) for each in value]  # type: ignore[arg-type]
    code = array_of(descriptor, [[*each.code] for each in parts])
    return Argument(f"{{{', '.join(each.text for each in parts)}}}", code)
