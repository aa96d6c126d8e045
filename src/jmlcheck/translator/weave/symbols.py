"""The names that the sources declare, for making sense of javac's `cannot find symbol`.

They are found by their shape, since the text may not parse. That only ever affects a message.
"""

import difflib
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from jmlcheck.translator.jml.java_types import JML_TYPE, NAME
from jmlcheck.translator.jml.vocabulary import is_keyword
from jmlcheck.translator.specs import SYNTHETIC_PREFIX
from jmlcheck.translator.weave.source import Annotation, JavaSource

_MISSING = re.compile(
    r"cannot find symbol\s+symbol:\s+(?:static )?(?P<kind>\w+) (?:<.*?>)?(?P<name>[^\s(]+)"
    r"|package (?P<qualifier>[^\s.]+) does not exist"
)
_TOKEN = re.compile(rf"\\?{NAME}|\d\w*|[=-]+>|\S")
_NAME = re.compile(NAME)
_BEFORE_TYPE_NAME = {"class", "interface", "enum", "record"}
_BEFORE_A_USE = {
    *("return", "new", "throw", "throws", "else", "case", "instanceof", "yield", "do"),
    *("extends", "implements", "import", "package", "final", "abstract", "synchronized"),
}
_CLOSENESS = 0.7


def missing_symbol(message: str) -> tuple[str, str] | None:
    """The kind and the name, if javac's message is that it knows no such thing."""
    found = _MISSING.match(message)
    if found is None:
        return None
    name = (found["name"] or found["qualifier"]).rpartition(SYNTHETIC_PREFIX)[2]
    return found["kind"] or "variable", re.sub(r"^\d+\$", "", name)


class Symbols:
    """The names that are declared in the sources."""

    def __init__(self, sources: Sequence[JavaSource]) -> None:
        self._sources = sources

    def is_lost(self, message: str) -> bool:
        """Whether javac misses a name because the JML that declares it has an error."""
        symbol = missing_symbol(message)
        return symbol is not None and symbol[1] in self._lost

    def close_name(self, message: str) -> str | None:
        if (symbol := missing_symbol(message)) is None or symbol in self._declared:
            return None
        wanted, name = symbol
        # javac takes an unknown class before a dot for a variable.
        kinds = {wanted, "class"} if name[:1].isupper() else {wanted}
        known = {each.lower(): each for kind, each in sorted(self._declared) if kind in kinds}
        close = difflib.get_close_matches(name.lower(), known, n=1, cutoff=_CLOSENESS)
        return known[close[0]] if close and known[close[0]] != name else None

    @cached_property
    def _declared(self) -> set[tuple[str, str]]:
        return {
            symbol
            for source in self._sources
            for text in (source.code, *(run.text for run in source.annotations))
            for symbol in _declarations(text)
        }

    @cached_property
    def _lost(self) -> set[str]:
        runs = (run for source in self._sources for run in _runs_with_errors(source))
        return {name for run in runs for _, name in _declarations(run.text)}


def _runs_with_errors(source: JavaSource) -> Iterator[Annotation]:
    places = {error.place for error in source.errors}
    for run in source.annotations if places else ():
        offsets = (run.start + token.start() for token in _TOKEN.finditer(run.text))
        if not places.isdisjoint(map(source.place, offsets)):
            yield run


def _declarations(text: str) -> Iterator[tuple[str, str]]:
    """The kind and name wherever a name follows a type, or a comma in a declaration."""
    tokens = list(_TOKEN.finditer(text))
    words = ["", *(token[0] for token in tokens), ""]
    is_declaring = False
    for index in range(len(tokens)):
        before, word, after = words[index : index + 3]
        is_declaring = is_declaring and word not in ";(){}"
        if not _NAME.fullmatch(word) or word in _BEFORE_A_USE or word in _BEFORE_TYPE_NAME:
            continue
        if before in _BEFORE_TYPE_NAME:
            yield "class", word
        elif index and _ends_type(text, tokens[index - 1]):
            is_declaring = after != "("
            if after in ("(", ";", "=", ",", ")", ":", "[", "") or is_keyword(after):
                yield "method" if after == "(" else "variable", word
        elif before == "," and is_declaring and after in (";", "=", ","):
            yield "variable", word


def _ends_type(text: str, token: re.Match[str]) -> bool:
    word = token[0]
    if word == ">":  # Unlike a comparison, type arguments close without a space.
        return not text[token.start() - 1].isspace() and text[token.end()].isspace()
    if re.fullmatch(JML_TYPE, word):
        return True
    is_name = _NAME.fullmatch(word.removeprefix("\\")) is not None
    return word == "]" or (is_name and word not in _BEFORE_A_USE and not is_keyword(word))
