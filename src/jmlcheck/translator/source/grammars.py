"""Makes Lark's parsers, whose tables take too long to build in each run."""

import functools
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Protocol

import lark
from lark.grammar import Rule
from lark.lexer import TerminalDef

from jmlcheck.base import cache


class Node(Protocol):
    """A node of a parse tree.

    The grammar fixes which children are tokens, and which are left out as None.
    """

    data: str
    children: list[Any]

    def find_data(self, data: str) -> Iterator[Any]: ...

    def iter_subtrees_topdown(self) -> Iterator[Any]: ...


@functools.cache
def parser_for(grammar: Path, *start: str, **switches: bool) -> lark.Lark:
    text = grammar.read_text(encoding="utf-8")

    def tables() -> dict[str, Any]:
        starts = [*start] or "start"
        parser = lark.Lark(text, parser="lalr", lexer="basic", start=starts, **switches)
        # What `Lark.save` would pickle.
        data, memo = parser.memo_serialize([TerminalDef, Rule])
        return {"data": data, "memo": memo}

    key = cache.key(
        "parser", lark.__version__, text, repr((start, switches)), Path(__file__).read_bytes()
    )
    return lark.Lark.load(cache.memoized(key, tables))
