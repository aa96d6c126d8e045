"""Separates the Java in model methods, classes and imports from the JML around and inside it.

The Java is then outlined and compiled like any other. Every offset stays as it was.
"""

import re
from dataclasses import dataclass

from jmlcheck.translator.jml.comments import INFORMAL, LITERAL, TEXT_BLOCK, blank
from jmlcheck.translator.jml.java_types import NAME
from jmlcheck.translator.jml.syntax import BIGINT, JmlError
from jmlcheck.translator.jml.vocabulary import (
    BEHAVIORS,
    COLLECTIONS,
    JAVA_MODIFIERS,
    LOOP_CLAUSES,
    MODIFIERS,
    REFUSED,
    is_keyword,
    refusal,
)

_TOKEN = re.compile(
    rf"{TEXT_BLOCK} | {LITERAL} | {INFORMAL} | \\?{NAME} | \{{\| | \|\}} "
    r"| <==> | <=!=> | ==> | <== | <: | (?:>>>|>>|<<|[-+*/%&|^<>=!])?= | \S",
    re.VERBOSE,
)
_JML_ONLY = re.compile(r"\\(?!bigint|TYPE)\w+|==>|<==|<=!=>|<:|\(\*")
_OPERAND = r"(?:[\w\s.+\-*/%\[\]]|\([\w\s.+\-*/%\[\],]*\))+"
_CHAIN = re.compile(rf"<=? {_OPERAND} <|>=? {_OPERAND} >")
_NOT_COMPARISONS = re.compile(r"< <|> >(?: >)?|- >|< (?:[\w$.,?\[\] ]|< [\w$.,?\[\] ]*>)*>(?: >)*")
"""Shifts, arrows and type arguments, among words that are joined by spaces."""
_DECLARES = re.compile(rf"(?!instanceof )\\?{NAME}|@|< {NAME} (?:>|,|extends)$")
"""What follows `model` if that is no variable's name."""
_QUANTIFIER = re.compile(r"\\(?:forall|exists|sum|product|min|max|num_of|let)")
_JAVA_TYPES = {"\\bigint": "long", "\\TYPE": "Class"}
_TYPE_KINDS = ("class", "interface", "enum", "record")
_JML_MODIFIERS = MODIFIERS - JAVA_MODIFIERS
_WITHOUT_OPERANDS = ("unreachable", "reachable", "halt", "split")
_OPEN, _CLOSE = ("(", "[", "{"), (")", "]", "}")
PLACEHOLDER = "0"
"""What the Java has in the place of a JML expression."""


@dataclass(frozen=True)
class Separated:
    """An annotation that is split into its Java and the places of its JML."""

    java: str
    """Of the annotation's length, and blank where that has JML."""
    jml: list[range]
    expressions: list[range]
    """The JML expressions in the bodies of model methods."""
    imports: list[range]
    refused: list[JmlError]
    """For the words of JML that are left in the Java."""


def separate_models(text: str) -> Separated | None:
    """None if the stripped annotation declares no model method, class or import."""
    return _Separator(text).run() if "model" in text else None


class _Separator:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = list(_TOKEN.finditer(text))
        self._words = [token[0] for token in self._tokens]
        self._java = list(blank(text))
        self._is_jml = [True] * len(self._tokens)
        self._expressions: list[range] = []
        self._imports: list[range] = []
        self._refused: dict[str, JmlError] = {}

    def run(self) -> Separated | None:
        at = depth = 0
        while at < len(self._words):
            word = self._words[at]
            depth += (word in _OPEN) - (word in _CLOSE)
            at = self._declaration(at) if word == "model" and depth == 0 else at + 1
        if all(self._is_jml):
            return None
        return Separated(
            "".join(self._java),
            self._jml_runs(),
            self._expressions,
            self._imports,
            [*self._refused.values()],
        )

    def _word(self, at: int) -> str:
        return self._words[at] if 0 <= at < len(self._words) else ""

    def _declaration(self, model: int) -> int:
        first = model
        while self._word(first - 1) in MODIFIERS | JAVA_MODIFIERS:
            first -= 1
        is_item = self._word(first - 1) in ("", ";", "}", "|}") or is_keyword(self._word(first - 1))
        if not (is_item and _DECLARES.match(" ".join(self._words[model + 1 : model + 4]))):
            return model + 1
        end = self._next_of(("(", ";", "=", "{"), model)
        if self._word(model + 1) == "import":
            self._is_jml[model] = False
            for at in range(model + 1, min(end + 1, len(self._words))):
                self._reveal(at)
            self._imports.append(self._span(model + 1, min(end, len(self._words) - 1) + 1))
            return end + 1
        if self._word(end) == "(" or set(_TYPE_KINDS) & set(self._words[model : end - 1]):
            return self._member(first)
        return end

    def _member(self, at: int) -> int:
        """Reveals a method or class, and gives the index of what follows it."""
        depth, has_body = 0, False
        while at < len(self._words):
            word = self._words[at]
            if (after := self._skip_jml(at, in_header=not has_body)) > at:
                at = after
                continue
            self._reveal(at)
            depth += (word in _OPEN) - (word in _CLOSE)
            has_body |= word == "{"
            if depth <= 0 and word in (";", "}"):
                return at + 1
            at = self._expression_after(at) if has_body else at + 1
        return at

    def _skip_jml(self, at: int, *, in_header: bool) -> int:
        word, before, after = self._words[at], self._word(at - 1), self._word(at + 1)
        precedes_word = re.match(rf"\\?{NAME}", after) is not None and after != "instanceof"
        if word in _JML_MODIFIERS and (precedes_word or after in ("<", "[")) and before != ".":
            if word == "ghost":  # All that a model method declares is ghost.
                self._is_jml[at] = False
            return (
                at + 1 if precedes_word or word.endswith(("null", "nullable")) or in_header else at
            )
        if in_header and word in REFUSED and before in MODIFIERS and precedes_word:
            return at + 1  # A refused modifier takes no more of the header with it.
        if before not in ("{", "}", ";", ")", ":", "else", "|}", "{|") and not is_keyword(before):
            return at
        if word in ("{|", "|}"):
            return at + 1
        is_plain = word in ("assert", "assume", "requires", "ensures", "signals", *LOOP_CLAUSES)
        if not is_keyword(word) or word in JAVA_MODIFIERS or word.startswith("\\"):
            return at
        is_bare = after == ";" and (in_header or word in _WITHOUT_OPERANDS)
        if not (is_plain or precedes_word or is_bare or after in ("!", "{|")):
            return at
        if word == "set":
            self._is_jml[at] = False
        if word in ("set", "also") or word in BEHAVIORS:
            return at + 1
        end = self._end_of_expression(at + 1)
        # Java's empty statement keeps the place of a JML statement under an `if`.
        return end if word in ("assert", "assume", "check", "unreachable") else end + 1

    def _expression_after(self, at: int) -> int:
        word = self._words[at]
        is_condition = word == "(" and self._word(at - 1) in ("if", "while")
        if not (is_condition or word == "return" or word in ("=", "+=", "-=", "*=")):
            return at + 1
        end = self._end_of_expression(at + 1)
        formal = " ".join(each for each in self._words[at + 1 : end] if each[0] not in "\"'")
        if not (_JML_ONLY.search(formal) or _CHAIN.search(_NOT_COMPARISONS.sub("+", formal))):
            return at + 1
        self._expressions.append(self._span(at + 1, end))
        self._java[self._tokens[at + 1].start()] = PLACEHOLDER
        self._is_jml[at + 1 : end] = [False] * (end - at - 1)
        return end

    def _end_of_expression(self, start: int) -> int:
        """The index of its semicolon, or of the bracket that closes around it."""
        depth = inner_semicolons = 0
        for at in range(start, len(self._words)):
            word = self._words[at]
            depth += (word in _OPEN) - (word in _CLOSE)
            if depth < 0:
                return at
            if depth == 0 and _QUANTIFIER.fullmatch(word):
                inner_semicolons = 2
            elif depth == 0 and word == ";":
                if inner_semicolons == 0 or (inner_semicolons == 1 and self._is_statement(at + 1)):
                    return at
                inner_semicolons -= 1
        return len(self._words)

    def _is_statement(self, at: int) -> bool:
        word = self._word(at)
        is_java = word in ("", "}", "return", "if", "for", "while", "do", "throw", "else")
        declares = all(re.fullmatch(NAME, each) for each in (word, self._word(at + 1)))
        return is_java or is_keyword(word) or (declares and self._word(at + 1) != "instanceof")

    def _next_of(self, words: tuple[str, ...], start: int) -> int:
        following = (at for at in range(start, len(self._words)) if self._words[at] in words)
        return next(following, len(self._words))

    def _reveal(self, at: int) -> None:
        token = self._tokens[at]
        self._is_jml[at] = False
        word = token[0]
        java = _JAVA_TYPES.get(word, word)
        if word in COLLECTIONS or (word == BIGINT and self._word(at + 1) == "."):
            java = word.replace("\\", "$")
        elif word == BIGINT and self._word(at - 2) in COLLECTIONS and self._word(at - 1) == "<":
            java = "Number"
        elif java.startswith("\\"):
            elsewhere = f"JML `{word}` is not supported in this part of a model method"
            self._refused.setdefault(word, JmlError(refusal(word) or elsewhere, token.start()))
        self._java[token.start() : token.end()] = java.ljust(len(token[0]))

    def _span(self, first: int, end: int) -> range:
        return range(self._tokens[first].start(), self._tokens[end - 1].end())

    def _jml_runs(self) -> list[range]:
        runs: list[range] = []
        for at, token in enumerate(self._tokens):
            if self._is_jml[at]:
                start = runs.pop().start if at > 0 and self._is_jml[at - 1] else token.start()
                runs.append(range(start, token.end()))
        return runs
