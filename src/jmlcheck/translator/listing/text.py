"""Parses the text of a listing, reads its words, and says where they are."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Protocol, TypeVar

import lark
from lark import Token

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.translator.classes.errors import UnsupportedError
from jmlcheck.translator.source.charsets import legible
from jmlcheck.translator.source.grammars import parser_for

GRAMMAR = Path(__file__).with_name("grammar.lark")
INTS, LONGS = range(-(1 << 31), 1 << 31), range(-(1 << 63), 1 << 63)
_LINES = range(1_000_000_000)
_SOURCE_NAME = re.compile(r".*\.(refines-)?(java|jml|spec)(-refined)?")
_REPEAT = re.compile(r" #[0-9]+$")
_LONGEST_QUOTE = 60

_T = TypeVar("_T")


class Node(Protocol):
    """A node of a listing's parse tree.

    The grammar fixes which children are tokens, and which are left out as None.
    """

    data: str
    children: list[Any]


def parts(node: Node, kind: str) -> Iterator[Node]:
    return (each for each in node.children if getattr(each, "data", None) == kind)


def without_number(label: str) -> str:
    """A number tells things of one name apart."""
    return _REPEAT.sub("", label)


class Text:
    """The parsed text of one listing.

    Each method raises InputError, with the token's place, if the token is not what is wanted.
    """

    def __init__(self, path: str, text: str) -> None:
        self.path, self._text = path, text
        try:
            self.tree: Node = parser_for(GRAMMAR).parse(text)
        except lark.UnexpectedInput as error:
            token = getattr(error, "token", None)
            found = getattr(error, "char", "") if token is None else token[:_LONGEST_QUOTE]
            message = f"BIR syntax error: unexpected {f'`{found}`' if found else 'end of the file'}"
            raise self._error_at(max(error.line, 1), max(error.column, 1), message) from None

    def error(self, token: Token, message: str) -> InputError:
        return self._error_at(token.line or 1, token.column or 1, message)

    def _error_at(self, line: int, column: int, message: str) -> InputError:
        whole = legible(self._text.split("\n", line)[line - 1])
        return InputError(Diagnostic(legible(message), Place(self.path, line, column, whole)))

    @contextmanager
    def blaming(self, token: Token) -> Iterator[None]:
        """Gives a place to what the linker cannot find."""
        try:
            yield
        except UnsupportedError as error:
            raise self.error(token, str(error)) from None

    def word(self, token: Token) -> str:
        """What a name or a string stands for."""
        if token[0] not in '`"':
            return str(token)
        try:
            return str(json.loads(f'"{token[1:-1]}"'))
        except ValueError:
            raise self.error(token, "this has a character or an escape that JSON forbids") from None

    def integer(self, token: Token, allowed: range) -> int:
        with suppress(ValueError):
            if int(token) in allowed:
                return int(token)
        raise self.error(token, f"this must be a whole number from {allowed[0]} to {allowed[-1]}")

    def real(self, token: Token) -> float:
        try:
            return float(token)
        except ValueError:
            raise self.error(token, "this must be a number") from None

    def line(self, token: Token) -> int:
        return self.integer(token, _LINES)

    def file(self, token: Token) -> str:
        file = self.word(token)
        if not (_SOURCE_NAME.fullmatch(file) and file.isprintable()):
            raise self.error(token, "this must be the name of a Java or JML file")
        return file

    def place(self, node: Node) -> Place:
        file, line = node.children
        return Place(self.file(file), self.line(line))

    def one_of(self, token: Token, meanings: Mapping[str, _T]) -> _T:
        if (word := self.word(token)) not in meanings:
            raise self.error(token, f"this must be one of: {', '.join(meanings) or 'nothing'}")
        return meanings[word]

    def bits(self, flags: Node, meanings: Mapping[str, int]) -> int:
        return sum({self.one_of(each, meanings) for each in flags.children})

    def declare(self, table: dict[str, _T], token: Token, value: _T) -> None:
        if self.word(token) in table:
            raise self.error(token, f"{token} is declared twice")
        table[self.word(token)] = value

    def find(self, table: Mapping[str, _T], token: Token, what: str) -> _T:
        if (word := self.word(token)) not in table:
            raise self.error(token, f"there is no {what} {token}")
        return table[word]
