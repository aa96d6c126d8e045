"""Finds the comments that were JML until a formatter put a space before the `@`."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.translator.jml import comments, syntax
from jmlcheck.translator.jml.models import separate_models
from jmlcheck.translator.jml.parser import parse_items
from jmlcheck.translator.jml.syntax import JmlError
from jmlcheck.translator.jml.vocabulary import JAVA_MODIFIERS, MODIFIERS
from jmlcheck.translator.weave.source import JavaSource

_SPACED = re.compile(r"(//|/\*)\s[\s*]*(?=(?:[+-]\w*)*@)")
_MARGIN = re.compile(r"^(?://|[ \t]*\*(?!/))[ \t]*@*|(?<=\s)@+(?=\s|\*/)", re.MULTILINE)
_NOT_PROSE = re.compile(r"[;=<>!\\]")
_EVERYDAY_WORDS = JAVA_MODIFIERS | {"code", "function", "inline", "instance", "model"}
_TELLING_MODIFIERS = MODIFIERS - _EVERYDAY_WORDS
_MOST_LINES = 20


def lookalikes(source: JavaSource) -> Iterator[Diagnostic]:
    found = source.comments() if _SPACED.search(source.text) else []
    for index, comment in enumerate(found):
        if not (spaced := _SPACED.match(comment[0])):
            continue
        mended = spaced[1] + comment[0][spaced.end() :]
        # A clause may go on in the next lines, with or without an `@`.
        rest = _following_lines(source, found[index : index + _MOST_LINES])
        texts = accumulate(rest, lambda text, line: f"{text}\n{line}", initial=mended)
        if jml := next(filter(None, map(_as_jml, texts)), None):
            message = f"not checked, since a space before the `@` makes it a comment: {jml}"
            yield Diagnostic(message, source.place(comment.start()))


def _following_lines(source: JavaSource, run: Sequence[re.Match[str]]) -> Iterator[str]:
    def is_next(each: re.Match[str]) -> bool:
        return each[0].startswith("//") and not source.code[run[0].end() : each.start()].strip()

    return (each[0] for each in takewhile(is_next, run[1:]) if run[0][0].startswith("//"))


def _as_jml(comment: str) -> str | None:
    """A quotation, if all of it parses and it says more than words alone might."""
    opener, body = comment[:2], comment[2:]
    errors: list[JmlError] = []
    try:
        text = comments.annotation_text(opener + _MARGIN.sub(" ", body), 0) or ""
        text = comments.without_inner_comments(text, 0)
        if separate_models(text):
            return comments.quoted(text) if text.rstrip().endswith((";", "}")) else None
        items = parse_items(text, 0, errors.append)
    except JmlError:
        return None
    has_clause = bool(_NOT_PROSE.search(text)) and not all(
        isinstance(each, syntax.Modifier | syntax.Hint) for each in items
    )
    is_telling = has_clause or any(each.word in _TELLING_MODIFIERS for each in items)
    return comments.quoted(text) if is_telling and not errors else None
