"""A class file's constant pool. Entries are decoded only when asked for."""

import struct
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

_UTF8, _CLASS, _STRING, _HANDLE, _METHOD_TYPE = 1, 7, 8, 15, 16
_NUMBERS = {3: ">i", 4: ">f", 5: ">q", 6: ">d"}
_NUMBER_TYPES = {3: "I", 4: "F", 5: "J", 6: "D"}
_SIZES = {3: 5, 4: 5, 5: 9, 6: 9, 7: 3, 8: 3, 9: 5, 10: 5, 11: 5, 12: 5, 15: 4, 16: 3, 17: 5}
_SIZES |= {18: 5, 19: 3, 20: 3}


class Member(NamedTuple):
    """A reference to a field or a method, by its class, name and descriptor."""

    owner: str
    name: str
    descriptor: str


class HandleKind(IntEnum):
    """What a method handle does with its member, by the JVM's numbers."""

    GET_FIELD = 1
    GET_STATIC = 2
    PUT_FIELD = 3
    PUT_STATIC = 4
    VIRTUAL = 5
    STATIC = 6
    SPECIAL = 7
    NEW = 8
    INTERFACE = 9


class Handle(NamedTuple):
    """A method handle in the constant pool."""

    kind: HandleKind
    member: Member


class Dynamic(NamedTuple):
    """A constant that a bootstrap method computes."""

    bootstrap: Member
    arguments: tuple["Literal", ...]
    name: str
    descriptor: str


class Literal(NamedTuple):
    """A constant that code can load.

    `type` is a primitive's letter, or `string`, `class`, `method type`, `handle`, `dynamic`.
    """

    type: str
    value: int | float | str | Handle | Dynamic | None


class Pool:
    """The constant pool of one class file."""

    def __init__(self, data: bytes, erased: str = "") -> None:
        """`erased` is taken out of every name."""
        self.data = data
        self._erased = erased
        self._texts: dict[int, str] = {}
        self._offsets = offsets = [0]
        count, at = self.u2(8), 10
        while len(offsets) < count:
            offsets.append(at)
            tag = data[at]
            if tag == _UTF8:
                at += 3 + (data[at + 1] << 8 | data[at + 2])
                continue
            at += _SIZES[tag]
            if tag in (5, 6):  # a long or double takes two entries
                offsets.append(0)
        self.end = at

    def u2(self, at: int) -> int:
        return self.data[at] << 8 | self.data[at + 1]

    def u4(self, at: int) -> int:
        return int.from_bytes(self.data[at : at + 4])

    def text(self, index: int) -> str:
        """The JVM writes a character above U+FFFF as two surrogates, which are joined here."""
        text = self._texts.get(index)
        if text is None:
            at = self._offsets[index]
            raw = self.data[at + 3 : at + 3 + self.u2(at + 1)]
            text = raw.replace(b"\xc0\x80", b"\0").decode(errors="surrogatepass")
            if not text.isascii():
                text = text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
            text = self._texts[index] = text.replace(self._erased, "") if self._erased else text
        return text

    def class_name(self, index: int) -> str:
        return self.text(self._field(index, 1))

    def class_names(self) -> Iterator[str]:
        return map(self.class_name, self._indices(_CLASS))

    def descriptors(self) -> Iterator[str]:
        """Those that name a class, among other texts that look the same."""
        for index in self._indices(_UTF8):
            at = self._offsets[index]
            if self.data.find(b";", at + 3, at + 3 + self.u2(at + 1)) >= 0:
                yield self.text(index)

    def _indices(self, tag: int) -> Iterator[int]:
        return (index for index, at in enumerate(self._offsets) if at and self.data[at] == tag)

    def member(self, index: int) -> Member:
        return Member(self.class_name(self._field(index, 1)), *self._name_and_type(index))

    def call_site(self, index: int) -> tuple[int, str, str]:
        """The number of its bootstrap method, its name and its descriptor."""
        return self._field(index, 1), *self._name_and_type(index)

    def literal(self, index: int) -> Literal:
        """A dynamic constant has no value here, since its bootstrap method is not in the pool."""
        at = self._offsets[index]
        tag = self.data[at]
        if tag in _NUMBERS:
            return Literal(
                _NUMBER_TYPES[tag], *struct.unpack_from(_NUMBERS[tag], self.data, at + 1)
            )
        if tag == _HANDLE:
            kind = HandleKind(self.data[at + 1])
            return Literal("handle", Handle(kind, self.member(self.u2(at + 2))))
        named = {_CLASS: "class", _STRING: "string", _METHOD_TYPE: "method type"}
        if tag in named:
            return Literal(named[tag], self.text(self.u2(at + 1)))
        return Literal("dynamic", None)

    def _field(self, index: int, offset: int) -> int:
        return self.u2(self._offsets[index] + offset)

    def _name_and_type(self, index: int) -> tuple[str, str]:
        return self.name_and_type(self._field(index, 3))

    def name_and_type(self, pair: int) -> tuple[str, str]:
        return self.text(self._field(pair, 1)), self.text(self._field(pair, 3))
