"""Splits stripped JML into the grammar's tokens, and refuses by name what is not built."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass

from jmlcheck.translator.jml import vocabulary
from jmlcheck.translator.jml.comments import LITERAL, one_line
from jmlcheck.translator.jml.java_types import NAME, PRIMITIVES, type_arguments_end, type_end
from jmlcheck.translator.jml.syntax import JmlError

MAX_DEPTH = 100
TOO_DEEP = f"this JML is nested too deeply: the limit is {MAX_DEPTH} levels"

_SPACE = re.compile(r"\s*")
_ITEM_START = re.compile(rf"\\?{NAME}|\{{\||\|\}}|\S")
_TOKEN = re.compile(
    rf"""
      (?P<INFORMAL> \(\*(?s:.*?)\*\) )
    | (?: \"\"\" )
    | (?P<LITERAL> {LITERAL}
        | 0[xX][\da-fA-F_]*(?:\.?[\da-fA-F_]*[pP][+-]?\d+)?\w*
        | (?:\d[\d_]*(?:\.(?!\.)[\d_]*)?|\.\d[\d_]*)(?:[eE][+-]?\d+)?\w*
        | (?:true|false|null)(?![\w$]) )
    | (?P<word> \\?{NAME} )
    | (?P<DIMENSION> \[\s*\] )
    | (?: <==> | <=!=> | ==> | <== | <:=? | <\#=? | -> | :: | \.\. | \+\+ | -- | && | \|\|
        | \|\}} | (?:>>>|>>|<<|[-+*/%&|^<>=!])=? | \S )
    """,
    re.VERBOSE,
)
_CLASS_LITERAL = re.compile(rf"{NAME}(?:\s*\.\s*{NAME})*?(?:\s*\[\s*\])*\s*\.\s*class(?![\w$])")
_CONSTANT = rf"(?:{LITERAL} | -?[\w$.]+)"
_SWITCH_LABEL = re.compile(
    rf"(?:default|case\s*{_CONSTANT}(?:\s*,\s*{_CONSTANT})*)\s*->", re.VERBOSE
)
_CAST_END = re.compile(r"\s*\)\s*")
_OPERAND_START = re.compile(rf"""(?!instanceof\b|!=)(?:{NAME}|[\d"'(!~\\]|\.\d)""")
_NEXT_WORD = re.compile(rf"({NAME})\s*(?P<operator>[\[.<>=?&|^*/%]|!=)?")
_VARIABLE_MODIFIERS = re.compile(r"(?:(?:final|non_null)\s+)*")
_PATTERN_BODY = re.compile(r"\s*\(")

_OPERAND_ENDS = {"NAME", "TYPE", "OLD", "REACH", "FRESH", "SIGNALS", "switch"}
"""After these, a parenthesis does not start a cast."""
_SIDE_EFFECTS = {
    "=",
    "++",
    "--",
    "+=",
    "-=",
    "*=",
    "/=",
    "%=",
    "&=",
    "|=",
    "^=",
    "<<=",
    ">>=",
    ">>>=",
}
_REFUSED_SYMBOLS = {
    "->": "a lambda is not supported in JML",
    "::": "a method reference is not supported in JML",
    '"""': "a text block is not supported in JML",
    **{symbol: f"JML `{symbol}` is not supported" for symbol in ("<:", "<:=", "<#", "<#=")},
    **{symbol: f"`{symbol}` has a side effect, which JML forbids" for symbol in _SIDE_EFFECTS},
}


@dataclass(frozen=True)
class Lexeme:
    kind: str
    """A terminal of the grammar: its name, or its text if it has none."""
    text: str
    start: int
    end: int


class Tokenizer:
    """Reads one run of annotations, whose text starts at `offset` in the file."""

    def __init__(self, text: str, offset: int) -> None:
        self._text = text
        self._offset = offset
        self._position = 0
        self._depth = 0
        self.item_starts = [offset]
        """The offset of each keyword seen so far. Errors are reported at these."""

    def __iter__(self) -> Iterator[Lexeme]:
        while word := _ITEM_START.match(self._text, self._skip_space()):
            self.item_starts.append(self._offset + self._position)
            if word[0] == ";":
                self._position = word.end()
                continue
            self._nest({"{|": 1, "|}": -1}.get(word[0], 0))
            keyword = self._take(self._item_kind(word[0]), word.end())
            yield keyword
            if keyword.text in vocabulary.CLAUSES:
                yield from self._clause(keyword)

    def _item_kind(self, word: str) -> str:
        if word in ("{|", "|}"):
            return word
        if word in vocabulary.ITEMS:
            return vocabulary.ITEMS[word]
        if vocabulary.is_keyword(word):
            raise self._error(f"JML `{word}` is not supported")
        similar = difflib.get_close_matches(word[:40].lower(), vocabulary.ITEMS, n=1, cutoff=0.75)
        advice = f"; did you mean `{similar[0]}`?" if similar else ""
        raise self._error(f"JML syntax error: expected a keyword, but found `{word}`{advice}")

    def _clause(self, keyword: Lexeme) -> Iterator[Lexeme]:
        outer_depth = self._depth
        before, last = keyword, keyword
        # A quantifier with no parentheses has one semicolon, and may have a second.
        due_semicolons = optional_semicolons = 0
        while self._skip_space() < len(self._text):
            type_due = (
                last.kind in ("QUANTIFIER", "instanceof", "new")
                or (before.kind, last.kind) == ("SIGNALS", "(")
                or (keyword.kind == "SIGNALS_ONLY" and last.kind in ("SIGNALS_ONLY", ","))
            )
            token = (self._type(last) if type_due else None) or self._token(last)
            self._nest((token.kind in ("(", "[", "{")) - (token.kind in (")", "]", "}")))
            if self._depth == outer_depth and token.kind == "QUANTIFIER":
                due_semicolons = 1
            elif self._depth == outer_depth and token.kind == ";":
                if due_semicolons:
                    due_semicolons, optional_semicolons = 0, optional_semicolons + 1
                elif optional_semicolons and self._expression_follows():
                    optional_semicolons -= 1
                else:
                    yield Lexeme("END", ";", token.start, token.end)
                    return
            yield token
            before, last = last, token
        # The last clause of an annotation may lack its semicolon.
        yield Lexeme("END", "", last.end, last.end)

    def _expression_follows(self) -> bool:
        position = self._skip_space()
        if position == len(self._text) or self._text.startswith((";", "{|", "|}"), position):
            return False
        word = _NEXT_WORD.match(self._text, position)
        return (
            not word
            or not vocabulary.is_keyword(word[1])
            or (word["operator"] is not None and not self._text.startswith("|}", word.end() - 1))
        )

    def _type(self, last: Lexeme) -> Lexeme | None:
        if modifiers := _VARIABLE_MODIFIERS.match(self._text, self._position):
            self._position = modifiers.end()
        end = type_end(self._text, self._position)
        if end is None:
            return None
        token = self._take("TYPE", end)
        if token.text == "nullable":
            raise self._error("`nullable` on a variable of a clause is not supported")
        if last.kind == "instanceof" and _PATTERN_BODY.match(self._text, end):
            raise self._error("a record pattern is not supported in JML")
        return token

    def _token(self, last: Lexeme) -> Lexeme:
        text, position = self._text, self._position
        if last.kind == ".":
            if end := type_arguments_end(text, position):
                return self._take("TYPE_ARGUMENTS", end)
        elif literal := _CLASS_LITERAL.match(text, position):
            return self._take("LITERAL", literal.end())
        elif last.kind not in _OPERAND_ENDS and (end := self._cast_end()):
            return self._take("CAST", end)
        match = _TOKEN.match(text, position)
        assert match, "every character but a space starts some token"
        if match[0] in _REFUSED_SYMBOLS:
            raise self._error(_REFUSED_SYMBOLS[match[0]])
        if match.lastgroup == "word":
            return self._word(match[0], match.end())
        return self._take(match.lastgroup or match[0], match.end())

    def _word(self, word: str, end: int) -> Lexeme:
        if word in ("case", "default"):
            if label := _SWITCH_LABEL.match(self._text, self._position):
                return self._take("SWITCH_LABEL", label.end())
            raise self._error("a `switch` in JML takes only arms like `case CONSTANT -> value;`")
        if word in ("new", "instanceof", "switch"):
            return self._take(word, end)
        if word.startswith("\\") and word not in vocabulary.EXPRESSION_WORDS:
            raise self._error(f"JML `{word}` is not supported")
        return self._take(vocabulary.EXPRESSION_WORDS.get(word, "NAME"), end)

    def _cast_end(self) -> int | None:
        """Java's rule: a type in parentheses is a cast if it is primitive or an operand follows."""
        text = self._text
        if text[self._position] != "(":
            return None
        start = self._after_space(self._position + 1)
        end = type_end(text, start)
        if end is None or not (closing := _CAST_END.match(text, end)):
            return None
        is_cast = text[start:end] in PRIMITIVES or _OPERAND_START.match(text, closing.end())
        return closing.end() if is_cast else None

    def _take(self, kind: str, end: int) -> Lexeme:
        start, self._position = self._position, end
        text = one_line(self._text[start:end])
        return Lexeme(kind, text, self._offset + start, self._offset + end)

    def _nest(self, change: int) -> None:
        self._depth += change
        if self._depth > MAX_DEPTH:
            raise self._error(TOO_DEEP)

    def _skip_space(self) -> int:
        self._position = self._after_space(self._position)
        return self._position

    def _after_space(self, position: int) -> int:
        space = _SPACE.match(self._text, position)
        return space.end() if space else position

    def _error(self, message: str) -> JmlError:
        return JmlError(message, self._offset + self._position)
