"""Parses the text of a model, and says where its parts are."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import lark

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.translator.source.charsets import legible
from jmlcheck.translator.source.grammars import Node, parser_for

MAX_DEPTH = 100

_GRAMMAR = Path(__file__).with_name("grammar.lark")
_RESERVED = re.compile(
    "system|const|typealias|record|thread|main|active|loc|when|do|visible|goto|return|assert|start"
    "|boolean|int|wrap|new|true|false|null"
)
"""Any other keyword is a name where it cannot be a keyword."""
_AFTER_A_VARIABLE = (":=", ".", "[")
_MOST_EXPECTED = 3


class Text:
    """The text of a model, with the places of its parts."""

    def __init__(self, path: str, text: str) -> None:
        self._path, self._text = path, text
        self._lines, self._noun = legible(text).split("\n"), "file"

    @staticmethod
    def inside(place: Place, text: str) -> "Text":
        """A part of one line, which begins at the place."""
        part = Text(place.file, " " * ((place.column or 1) - 1) + text)
        part._lines, part._noun = [place.text or ""], "expression"
        return part

    def parse(self, start: str = "system", extensions: Collection[str] = ()) -> Node:
        try:
            tree = self._parsed(start, extensions)
        except lark.UnexpectedInput as error:
            raise self._syntax_error(error) from None
        # Later passes recurse, and a long chain of operators is deep without any brackets.
        level = [tree]
        for _ in range(MAX_DEPTH):
            level = [
                each for node in level for each in node.children if isinstance(each, lark.Tree)
            ]
        if level:
            raise self.error(level[0], f"this is nested deeper than the limit of {MAX_DEPTH}")
        return tree

    def _parsed(self, start: str, extensions: Collection[str]) -> lark.Tree[Any]:
        parser = _parser()
        tokens = [*_without_guard_brackets([*parser.lex(self._text)])]
        declared = {*extensions, *(name for word, name in pairwise(tokens) if word == "extension")}
        feeder: Any = parser.parse_interactive("", start)
        for token, before, after in zip(tokens, ["", *tokens], [*tokens[1:], ""], strict=False):
            is_word = token.isidentifier() and not _RESERVED.fullmatch(token)
            if is_word and token in declared and after == "." and before not in (".", "for"):
                token.type = "EXTENSION_NAME"
            elif is_word and (after in _AFTER_A_VARIABLE or token.type not in feeder.choices()):
                token.type = "NAME"
            feeder.feed_token(token)
        tree: lark.Tree[Any] = feeder.feed_eof(tokens[-1] if tokens else None)
        return tree

    def line_of(self, part: Node | lark.Token) -> Place:
        return Place(self._path, _position(part)[0])

    def place_of(self, part: Node | lark.Token) -> Place:
        return self._place(*_position(part))

    def error(self, part: Node | lark.Token, message: str) -> InputError:
        return InputError(Diagnostic(message, self.place_of(part)))

    def _place(self, line: int, column: int) -> Place:
        return Place(self._path, line, column, self._lines[line - 1])

    def _syntax_error(self, error: lark.UnexpectedInput) -> InputError:
        line, column = max(error.line or 1, 1), max(error.column or 1, 1)
        if isinstance(error, lark.UnexpectedToken):
            found = f"`{error.token}`" if error.token else "end of the " + self._noun
            found += _expectation(error.expected)
        else:
            found = f"`{self._lines[line - 1][column - 1 : column]}`"
        message = f"BIR syntax error: unexpected {found}"
        return InputError(Diagnostic(message, self._place(line, column)))


def _without_guard_brackets(tokens: Sequence[lark.Token]) -> Iterator[lark.Token]:
    """A guard may be written `when <GUARD> do`, where the grammar would see a comparison."""
    is_open = False
    for token, before, after in zip(tokens, ["", *tokens], [*tokens[1:], ""], strict=False):
        if (before, token) == ("when", "<") or (is_open and (token, after) == (">", "do")):
            is_open = token == "<"
        else:
            yield token


def _expectation(terminals: Collection[str]) -> str:
    words = {e.name: f"`{e.pattern.value}`" for e in _parser().terminals if e.pattern.type == "str"}
    words["NAME"] = "a name"
    if "SEMICOLON" in terminals and len(terminals) > _MOST_EXPECTED:
        return "; is a `;` missing before it?"
    if len(terminals) > _MOST_EXPECTED or not words.keys() >= {*terminals}:
        return ""
    return f", where {' or '.join(sorted(words[each] for each in terminals))} is needed"


def _position(part: Node | lark.Token) -> tuple[int, int]:
    where = part.meta if isinstance(part, lark.Tree) else part
    return getattr(where, "line", None) or 1, getattr(where, "column", None) or 1


def _parser() -> lark.Lark:
    return parser_for(_GRAMMAR, "system", "proposition", propagate_positions=True)
