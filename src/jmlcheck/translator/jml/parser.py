"""Parses a run of stripped annotations into items."""

import functools
import io
from bisect import bisect_right
from pathlib import Path

import lark

from jmlcheck.translator import cache
from jmlcheck.translator.jml.syntax import Item, JmlError, Node
from jmlcheck.translator.jml.tokens import MAX_DEPTH, TOO_DEEP, Lexeme, Tokenizer
from jmlcheck.translator.jml.tree_builder import TreeBuilder
from jmlcheck.translator.jml.vocabulary import ITEMS

_GRAMMAR = Path(__file__).with_name("grammar.lark")


def parse_items(text: str, offset: int) -> tuple[Item, ...]:
    """`text` starts at `offset` in its file. A JmlError has the offset of its clause's keyword."""
    tokenizer = Tokenizer(text, offset)
    try:
        items = _build(_parse(tokenizer))
        for item in items:
            _check_depth(item)
    except JmlError as error:
        starts = tokenizer.item_starts
        raise JmlError(error.message, starts[bisect_right(starts, error.offset) - 1]) from None
    return items


@functools.cache
def _parser() -> lark.Lark:
    grammar = _GRAMMAR.read_text(encoding="utf-8")

    def tables() -> bytes:
        saved = io.BytesIO()
        lark.Lark(grammar, parser="lalr", lexer="basic", keep_all_tokens=True).save(saved)
        return saved.getvalue()

    key = cache.key("JML parser", lark.__version__, grammar, Path(__file__).read_bytes())
    return lark.Lark.load(io.BytesIO(cache.memoized(key, tables)))


def _parse(tokenizer: Tokenizer) -> lark.ParseTree:
    terminals = {terminal.pattern.value: terminal.name for terminal in _parser().terminals}
    parser = _parser().parse_interactive("")
    previous: Lexeme | None = None
    for lexeme in tokenizer:
        kind = terminals.get(lexeme.kind, lexeme.kind)
        try:
            parser.feed_token(lark.Token(kind, lexeme.text, lexeme.start, end_pos=lexeme.end))
        except lark.UnexpectedToken:
            raise JmlError(_complaint(lexeme, previous), lexeme.start) from None
        previous = lexeme
    try:
        tree: lark.ParseTree = parser.feed_token(lark.Token("$END", ""))
    except lark.UnexpectedToken:
        raise JmlError(
            "JML syntax error: `{|` is never closed", tokenizer.item_starts[-1]
        ) from None
    return tree


def _complaint(found: Lexeme, previous: Lexeme | None) -> str:
    what = f"`{found.text}`" if found.text else "end of the annotation"
    where = f" after `{previous.text}`" if previous else ""
    if found.kind == "{" and previous and previous.kind == ")":
        return "an anonymous class or a block is not supported in JML"
    advice = "; is a `;` missing?" if found.kind == "NAME" and found.text in ITEMS else ""
    return f"JML syntax error: unexpected {what}{where}{advice}"


def _build(tree: lark.ParseTree) -> tuple[Item, ...]:
    try:
        return TreeBuilder().transform(tree)
    except lark.exceptions.VisitError as error:
        raise error.orig_exc from None


def _check_depth(item: Item) -> None:
    """Later passes recurse. A long chain of operators is deep without any brackets."""
    level: set[Node] = {item}
    for _ in range(MAX_DEPTH):
        level = {child for node in level for child in node.children()}
    if level:
        raise JmlError(TOO_DEEP, min(node.start for node in level))
