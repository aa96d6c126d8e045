"""The pools of primitives, boxes and strings, with the constants that a contract mentions."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from jmlcheck.base.options import Scalar
from jmlcheck.translator.classes.bytecode import insn
from jmlcheck.translator.classes.constant_pool import Literal
from jmlcheck.translator.classes.descriptors import BOXES, PRIMITIVES, STRING, descriptor_of
from jmlcheck.translator.classes.values import quoted
from jmlcheck.translator.synthetic.callsites import adapt
from jmlcheck.translator.targets.generated.code import Argument, string

A_STRING, AN_INTEGER = descriptor_of(STRING), descriptor_of(BOXES["I"])
LETTERS = {letter: letter for letter in PRIMITIVES} | {
    descriptor_of(box): letter for letter, box in BOXES.items()
}
LARGEST_CONSTANT = 1000
_BITS = {"B": 8, "S": 16, "I": 32, "J": 64}
_TOKEN = re.compile(
    r"""(?P<text>"[^"\\]*") | '(?P<character>[^'\\])' | (?P<name>[^\W\d][\w$]*)
      | (?P<minus>(?<![\w)\]\s])\s*-\s*)? (?P<number>0[xX][\da-fA-F_]+|\d[\d_]*(?:\.\d+)?)""",
    re.VERBOSE,
)


class Constants(Struct, frozen=True):
    """The numbers, characters and strings that a contract mentions."""

    numbers: tuple[float, ...] = ()
    characters: tuple[str, ...] = ()
    texts: tuple[str, ...] = ()
    large_numbers: tuple[float, ...] = ()


def constants_in(clauses: Iterable[str], named: Mapping[str, object]) -> Constants:
    """`named` has the values of the constant fields that they can mention."""
    numbers: list[float] = []
    characters: list[str] = []
    texts: list[str] = []
    for token in (token for clause in clauses for token in _TOKEN.finditer(clause)):
        value = token["text"][1:-1] if token["text"] else named.get(token["name"])
        if digits := token["number"]:
            digits = digits.replace("_", "")
            base = 16 if "x" in digits.lower() else 10
            value = (
                float(digits)
                if base == 10 and ("." in digits or len(digits) > 20)
                else int(digits, base)
            )
            value = -value if token["minus"] else value
        if isinstance(value, str):
            texts.append(value)
        elif isinstance(value, int | float) and math.isfinite(value):
            numbers.append(value)
        characters += token["character"] or ""
    small = tuple(each for each in numbers if abs(each) <= LARGEST_CONSTANT)
    large = tuple(each for each in numbers if abs(each) > LARGEST_CONSTANT)
    return Constants(small, tuple(characters), tuple(texts), large)


def defaults(descriptor: str, constants: Constants) -> Sequence[Scalar] | None:
    """The likeliest to be accepted come first."""
    letter = LETTERS.get(descriptor)
    values: list[Scalar]
    if descriptor == A_STRING:
        values = ["a", "b", "", *constants.texts]
    elif letter == "Z":
        values = [False, True]
    elif letter == "C":
        codes = (ord(each) + step for each in constants.characters for step in (0, -1, 1))
        values = ["a", "b", *(chr(code) for code in codes if 0 <= code <= 0xFFFF)]
    elif letter in ("F", "D"):
        values = [
            1.0,
            0.5,
            0.0,
            -1.0,
            *(n + step for n in constants.numbers for step in (0.0, -1.0, 1.0)),
        ]
    elif letter:
        near = sorted({int(n) + step for n in constants.numbers for step in (-1, 0, 1)})
        values = [1, 2, 0, -1, *(each for each in near if _fits(letter, each))]
    else:
        return None
    return list(dict.fromkeys(values))


def argument(descriptor: str, value: Scalar) -> Argument | None:
    """None if the value is not of that type."""
    letter = LETTERS.get(descriptor)
    if descriptor == A_STRING and isinstance(value, str):
        return Argument(quoted(value), [string(value)], (descriptor, value))
    if letter == "C" and isinstance(value, str) and len(value) == 1 and ord(value) <= 0xFFFF:
        text, literal = f"'{quoted(value)[1:-1]}'", Literal("I", ord(value))
    elif isinstance(value, str) or letter is None or (letter == "Z") != isinstance(value, bool):
        return None
    elif letter in "FD":
        text, literal = str(float(value)), Literal(letter, float(value))
    elif isinstance(value, int) and (letter == "Z" or _fits(letter, value)):
        text, literal = str(value).lower(), Literal("J" if letter == "J" else "I", int(value))
    else:
        return None
    return Argument(text, [insn("literal", literal), *adapt(letter, descriptor)], (letter, value))


def _fits(letter: str, value: int) -> bool:
    return letter in _BITS and -(1 << _BITS[letter] - 1) <= value < 1 << _BITS[letter] - 1
