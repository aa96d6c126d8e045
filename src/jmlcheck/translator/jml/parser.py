"""Parses a run of stripped annotations into items."""

import functools
from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path

import lark

from jmlcheck.translator.jml.syntax import Item, JmlError, Modifier, NestedCases, Node, Predicate
from jmlcheck.translator.jml.tokens import MAX_DEPTH, TOO_DEEP, Lexeme, Tokenizer
from jmlcheck.translator.jml.tree_builder import PREDICATES, TreeBuilder
from jmlcheck.translator.jml.vocabulary import ITEMS
from jmlcheck.translator.source.grammars import parser_for

_GRAMMAR = Path(__file__).with_name("grammar.lark")


def parse_items(text: str, offset: int, report: Callable[[JmlError], None]) -> list[Item]:
    """`text` starts at `offset` in its file. An item with an error is reported and left out."""
    tokenizer = Tokenizer(text, offset)
    levels: list[list[Item]] = [[]]
    openers: list[Lexeme] = []
    while tokenizer.at_item():
        try:
            lexemes = tokenizer.item()
            first = next(lexemes)
            if first.kind == "{|":
                if len(openers) == MAX_DEPTH:
                    report(JmlError(TOO_DEEP, first.start))
                    return []
                openers.append(first)
                levels.append([])
            elif first.kind != "|}":
                levels[-1].append(_item(chain([first], lexemes)))
            elif openers:
                start, items = openers.pop().start, tuple(levels.pop())
                levels[-1].append(NestedCases("{|", items, start=start, end=first.end))
            else:
                report(JmlError("JML syntax error: `|}` closes nothing", first.start))
        except JmlError as error:
            report(error)
            while levels[-1] and isinstance(levels[-1][-1], Modifier):
                levels[-1].pop()
            tokenizer.recover(error.offset)
    if openers:
        report(JmlError("JML syntax error: `{|` is never closed", openers[-1].start))
    return levels[0]


def parse_expression(text: str, offset: int) -> Predicate:
    """As the predicate of a clause with no keyword. Raises JmlError."""
    keyword = Lexeme("ASSERT", "assert", offset, offset)
    item = _item(chain([keyword], Tokenizer(text, offset).clause(keyword)))
    assert isinstance(item, Predicate)
    return item


def _item(lexemes: Iterable[Lexeme]) -> Item:
    item = _build(_parse(lexemes))
    _check_depth(item)
    return item


def _parser() -> lark.Lark:
    return parser_for(_GRAMMAR, keep_all_tokens=True)


@functools.cache
def _terminals() -> dict[str, str]:
    spelled = {terminal.pattern.value: terminal.name for terminal in _parser().terminals}
    return spelled | dict.fromkeys(PREDICATES, "PREDICATE")


def _parse(lexemes: Iterable[Lexeme]) -> lark.ParseTree:
    parser = _parser().parse_interactive("")
    previous: Lexeme | None = None
    for lexeme in lexemes:
        kind = _terminals().get(lexeme.kind, lexeme.kind)
        try:
            parser.feed_token(lark.Token(kind, lexeme.text, lexeme.start, end_pos=lexeme.end))
        except lark.UnexpectedToken:
            # A keyword that starts the next clause says that the fault is just before it.
            at = previous.end if previous and lexeme.text in ITEMS else lexeme.start
            raise JmlError(_complaint(lexeme, previous), at) from None
        previous = lexeme
    tree: lark.ParseTree = parser.feed_token(lark.Token("$END", ""))
    return tree


def _complaint(found: Lexeme, previous: Lexeme | None) -> str:
    what = f"`{found.text}`" if found.text else "end of the annotation"
    where = f" after `{previous.text}`" if previous else ""
    if found.kind == "{" and previous and previous.kind == ")":
        return "an anonymous class or a block is not supported in JML"
    advice = "; is a `;` missing?" if found.kind == "NAME" and found.text in ITEMS else ""
    return f"JML syntax error: unexpected {what}{where}{advice}"


def _build(tree: lark.ParseTree) -> Item:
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
