"""Cuts the JML that stands before a declaration into the parts that belong to different things."""

import re
from dataclasses import dataclass

from jmlcheck.translator.jml.comments import INFORMAL, LITERAL
from jmlcheck.translator.jml.java_types import NAME
from jmlcheck.translator.jml.vocabulary import JAVA_MODIFIERS, MODIFIERS, is_keyword

_TOKEN = re.compile(rf"{LITERAL} | {INFORMAL} | \\?{NAME} | \{{\| | \|\}} | \S", re.VERBOSE)
_CLOSED = re.compile(r"(?:\A|[;}]|\{\||\balso|behaviou?r|_example|implies_that)\Z")
_OF_A_FIELD = {"in", "maps"}
_OF_A_CLASS = {
    *("invariant", "constraint", "initially", "represents", "axiom", "ghost", "model", "import"),
    *("monitors_for", "readable", "writable", "initializer", "static_initializer"),
}
SECTIONS = ("", "implies_that", "for_example")
"""The words that open the sections of a method's specification, in their order."""


@dataclass(frozen=True)
class Parts:
    """The ranges of the JML before a declaration, by what each belongs to, in the text's order."""

    of_previous_field: range
    of_class: range
    cases: list[tuple[str, range]]
    """By section. The word that opens it, and an `also` at either end, are left out."""
    modifiers: range


def closed(text: str) -> str:
    """The last clause of a comment may lack its semicolon, unless more is put after it."""
    text = text.rstrip()
    is_closed = _CLOSED.search(text) or _items(_TOKEN.findall(text))[-1][1] == ""
    return text if is_closed else f"{text};"


def cut(text: str) -> Parts:
    tokens = list(_TOKEN.finditer(text))
    words = [token[0] for token in tokens]
    offsets = [*(token.start() for token in tokens), len(text)]
    items = _items(words)
    kinds = [kind for _, kind in items]
    starts = [*(start for start, _ in items), len(words)]
    of_field = next((at for at, kind in enumerate(kinds) if kind not in _OF_A_FIELD), len(kinds))
    own = max((at + 1 for at, kind in enumerate(kinds) if kind in _OF_A_CLASS), default=of_field)
    while own < len(kinds) and kinds[own] in _OF_A_FIELD:  # Those of a model or ghost field.
        own += 1
    end = starts[-2] if kinds[-1:] == [""] else len(words)
    cases = [
        (section, range(offsets[span.start], offsets[span.stop]))
        for section, span in _sections(words, starts[own], end)
    ]
    return Parts(
        range(offsets[starts[of_field]]),
        range(offsets[starts[of_field]], offsets[starts[own]]),
        cases,
        range(offsets[end], len(text)),
    )


def _items(words: list[str]) -> list[tuple[int, str]]:
    """The index of each clause or declaration, and its keyword: none for modifiers at the end."""
    items: list[tuple[int, str]] = []
    depth = 0
    for at, word in enumerate(words):
        if at == 0 or (depth == 0 and words[at - 1] in (";", "}", "|}")):
            rest = (words[index] for index in range(at, len(words)))
            kind = next((each for each in rest if not _is_modifier(each)), "")
            # Any other word goes on with a quantifier that has no parentheses.
            if at == 0 or kind in ("", "{|") or is_keyword(kind) or kind in _OF_A_CLASS:
                items.append((at, kind.removesuffix("_redundantly")))
        depth += (word in ("(", "[", "{", "{|")) - (word in (")", "]", "}", "|}"))
    return items


def _is_modifier(word: str) -> bool:
    return word not in _OF_A_CLASS and (word in MODIFIERS or word in JAVA_MODIFIERS or word == ";")


def _sections(words: list[str], start: int, stop: int) -> list[tuple[str, range]]:
    openers = [at for at in range(start, stop) if words[at] in SECTIONS]
    found = []
    for opener, end in zip([start - 1, *openers], [*openers, stop], strict=True):
        first = opener + 1
        first += first < end and words[first] == "also"
        last = end - (first < end < stop and words[end - 1] == "also")
        if first < last:
            found.append((words[opener] if opener >= start else "", range(first, last)))
    return found
