"""A number for each value that a generated harness compares. Equal values get equal numbers."""

import struct
from collections.abc import Iterable
from typing import NamedTuple

from jmlcheck.translator.classes.values import quoted

_MOST_CONTRASTED = 3
_LONGEST_SPELLING = 120


class _Value(NamedTuple):
    text: str
    parts: tuple[int, ...] = ()
    is_titled: bool = False
    """Its text introduces its one part."""


class Values:
    """The numbering of the values that one harness compares."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[object, ...], int] = {}
        self._values: list[_Value] = []

    def number(self, key: tuple[object, ...], text: str) -> int:
        return self._intern(key, _Value(text))

    def primitive(self, letter: str, bits: int) -> int:
        if letter in "FD":
            formats = ("<f", "<I", 0xFFFFFFFF) if letter == "F" else ("<d", "<Q", (1 << 64) - 1)
            text = str(struct.unpack(formats[0], struct.pack(formats[1], bits & formats[2]))[0])
        else:
            character = f"'{quoted(chr(bits & 0xFFFF))[1:-1]}'"
            text = {"Z": str(bool(bits)).lower(), "C": character}.get(letter, str(bits))
        return self.number((letter, text), text)

    def thrown(self, name: str) -> int:
        return self.number(("thrown", name), name)

    def is_thrown(self, value: int) -> bool:
        return self._numbers.get(("thrown", self._values[value].text)) == value

    def with_part(self, whole: int, part: int, *, is_ordered: bool) -> int:
        text, parts, _ = self._values[whole]
        parts = (*parts, part) if is_ordered else tuple(sorted((*parts, part)))
        return self._intern(("whole", text, *parts), _Value(text, parts))

    def titled(self, title: str, value: int) -> int:
        return self._intern(("titled", title, value), _Value(title, (value,), is_titled=True))

    def spelling(self, value: int) -> str:
        text, parts, is_titled = self._values[value]
        inside = ", ".join(map(self.spelling, parts))
        whole = f"{text} {inside}" if is_titled else f"{text}({inside})" if parts else text
        return whole if len(whole) <= _LONGEST_SPELLING else f"{whole[:_LONGEST_SPELLING]}..."

    def contrast(self, actual: int, expected: Iterable[int]) -> str | None:
        """The innermost named parts that tell a value from those that it should have been."""
        differences = [self._differences(actual, each) for each in sorted(expected)]
        if not differences:
            return None
        # For each expected value, a part that already rules out another is the best to show.
        shown: dict[int, dict[int, None]] = {}
        for pairs in differences:
            own, other = next((each for each in pairs if each[0] in shown), pairs[0])
            shown.setdefault(own, {})[other] = None
        others = [self.spelling(other) for each in shown.values() for other in each]
        more = " or ..." if len(others) > _MOST_CONTRASTED else ""
        return (
            f"{' and '.join(map(self.spelling, shown))}, where a serial order gives "
            f"{' or '.join(others[:_MOST_CONTRASTED])}{more}"
        )

    def _differences(self, one: int, other: int) -> list[tuple[int, int]]:
        first, second = self._values[one], self._values[other]
        are_alike = first.text == second.text and len(first.parts) == len(second.parts)
        pairs = zip(first.parts, second.parts, strict=True) if are_alike else ()
        inner = [each for a, b in pairs if a != b for each in self._differences(a, b)]
        named = [each for each in inner if self._values[each[0]].is_titled]
        return named or [(one, other)]

    def _intern(self, key: tuple[object, ...], value: _Value) -> int:
        if key not in self._numbers:
            self._numbers[key] = len(self._values)
            self._values.append(value)
        return self._numbers[key]
