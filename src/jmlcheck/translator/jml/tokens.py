"""Splits stripped JML into the grammar's tokens, and refuses by name what is not built."""

import difflib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from jmlcheck.translator.jml import vocabulary
from jmlcheck.translator.jml.comments import LITERAL, TEXT_BLOCK, one_line
from jmlcheck.translator.jml.java_types import (
    JML_TYPE,
    NAME,
    PRIMITIVES,
    type_arguments_end,
    type_end,
)
from jmlcheck.translator.jml.syntax import BIGINT, JmlError
from jmlcheck.translator.jml.text_blocks import as_literal

MAX_DEPTH = 100
TOO_DEEP = f"this JML is nested too deeply: the limit is {MAX_DEPTH} levels"

_SPACE = re.compile(r"\s*")
_ITEM_START = re.compile(rf"\\?{NAME}|\{{\||\|\}}|\S")
_TOKEN = re.compile(
    rf"""
      (?P<INFORMAL> \(\*(?s:.*?)\*\) )
    | (?P<block> {TEXT_BLOCK} )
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
_NEXT_WORD = re.compile(rf"({NAME})\s*(?P<operator>[\[.<>=?&|^*/%]|!=|\+(?!\+)|-(?!-))?")
_VARIABLE_MODIFIERS = re.compile(r"(?:(?:final|non_null|(nullable))\s+)*")
_LABEL = re.compile(rf"{NAME}\s*:(?!:)(?:\s*\{{\s*\}})?")
_DEPENDENCY = re.compile(rf"accessible\s+\\?{NAME}\s*:(?!:)")
"""KeY's clause on what an invariant or a model field depends on."""
_PROOF = re.compile(r"\\by\b")
_COMMA = re.compile(",")
_BINDER = re.compile(r"<-|=(?!=)")
_FOR_EVERYTHING = re.compile(r"for\s*\\everything\b")
_RESTART = re.compile(rf"[;\n]\s*(?=({NAME}|\{{\||\|\}}))")
_AFTER_NAME = re.compile(r"[ \t]*(?:[;,)\]\[.<>=?&|^*/%+]|!=)")
_LAMBDA = re.compile(rf"(?:{NAME}|\([\w$\s,.<>?\[\]]*\))\s*->(?P<block>\s*\{{)?")
_REFERENCE = re.compile(rf"::\s*{NAME}")
_ARRAY_CONSTRUCTOR = re.compile(rf"{NAME}(?:\s*\[\s*\])+\s*::\s*new\b")
_PATTERN_BODY = re.compile(r"\s*\(")

_OPERAND_ENDS = {"NAME", "TYPE", "SIGNALS", "switch", "LBL"} | {
    "OLD",
    "REACH",
    "FRESH",
    "FUNCTION",
    "TYPE_FUNCTION",
}
"""After these, a parenthesis does not start a cast."""
_BEFORE_LAMBDA = ("(", ",", "CAST", "BIND", "ASSIGN", "LAMBDA")
_DECLARATIONS = ("DECLARATION", "OLD_DECLARATION", "FORALL_DECLARATION")
_ASSIGNMENTS = {f"{operator}=" for operator in ("", *"+-*/%&|^", "<<", ">>", ">>>")}
_SIDE_EFFECTS = {"++", "--", *_ASSIGNMENTS}
_REFUSED_SYMBOLS = {
    "->": "a lambda cannot stand here; an implication is written `==>`",
    '"""': "this text block is never closed",
    **{symbol: f"`{symbol}` has a side effect, which JML forbids" for symbol in _SIDE_EFFECTS},
}


@dataclass(frozen=True)
class Lexeme:
    """A token's kind, text and place."""

    kind: str
    """A terminal of the grammar: its name, or its text if it has none."""
    text: str
    start: int
    end: int


class Tokenizer:
    """The tokenizer of one run of annotations, whose text starts at `offset` in the file."""

    def __init__(self, text: str, offset: int) -> None:
        self._text = text
        self._offset = offset
        self._position = 0
        self._depth = 0
        self._declares = ""
        """`ghost` or `model`, if that was among the modifiers just read."""

    def at_item(self) -> bool:
        while self._text.startswith(";", self._skip_space()):
            self._position += 1
        return self._position < len(self._text)

    def item(self) -> Iterator[Lexeme]:
        """The tokens of the next item. Raises JmlError."""
        word = _ITEM_START.match(self._text, self._position)
        assert word, "every character but a space starts some item"
        declares, self._declares, self._depth = self._declares, "", 0
        if declares and not vocabulary.is_keyword(word[0]):
            at = self._offset + self._position
            yield (keyword := Lexeme("DECLARATION", declares, at, at))
            yield from self.clause(keyword)
        elif _DEPENDENCY.match(self._text, word.start()):
            yield self._take("HINT", word.end())
            yield self._end_of_hint()
        elif word[0] not in vocabulary.ITEMS and (label := _LABEL.match(self._text, word.start())):
            yield self._take("LABEL", label.end())
        else:
            yield (keyword := self._take(self._item_kind(word[0]), word.end()))
            if keyword.kind == "MODIFIER":
                self._declares = word[0] if word[0] in ("ghost", "model") else declares
                self._skip(_COMMA)  # KeY allows one between modifiers.
            elif keyword.kind == "HINT":
                yield self._end_of_hint()
            elif word[0] in vocabulary.CLAUSES:
                self._skip(_LABEL)  # A clause may be given a name.
                yield from self.clause(keyword)

    def recover(self, offset: int) -> None:
        """Goes on at the first keyword that starts a line or follows a semicolon."""
        starts = _RESTART.finditer(self._text, offset - self._offset)
        following = (at.end() for at in starts if at[1] in (*vocabulary.ITEMS, "{|", "|}"))
        self._position, self._declares = next(following, len(self._text)), ""

    def _item_kind(self, word: str) -> str:
        if word in ("{|", "|}"):
            return word
        if word in vocabulary.ITEMS:
            return vocabulary.ITEMS[word]
        self._refuse(word.removesuffix(vocabulary.REDUNDANT))
        advice = _suggestion(word.lower(), vocabulary.ITEMS)
        raise self._error(f"JML syntax error: expected a keyword, but found `{word}`{advice}")

    def _end_of_hint(self) -> Lexeme:
        """A hint is not parsed. It never swallows an item, even if its semicolon is missing."""
        depth, has_quantifier, expects_operand = 0, False, False
        for token in _TOKEN.finditer(self._text, self._position):
            if not expects_operand and self._starts_item(token):
                break
            self._position = token.end()
            depth += (token[0] == "(") - (token[0] == ")")
            has_quantifier |= depth <= 0 and token[0] in (*vocabulary.QUANTIFIERS, "\\let")
            expects_operand = token[0] in (".", ",", "(", "[")
            if token[0] == ";" and depth <= 0:
                end = self._position
                goes_on, self._position = has_quantifier and self._expression_follows(), end
                if not goes_on:
                    break
        end = self._offset + self._position
        return Lexeme("END", "", end, end)

    def _starts_item(self, token: re.Match[str]) -> bool:
        """In a hint, a keyword is a variable's name only if an operator follows on its line."""
        if self._text.startswith(("{|", "|}"), token.start()):
            return True
        starts_line = "\n" in self._text[self._position : token.start()]
        return vocabulary.is_keyword(token[0]) and (
            starts_line
            or token[0] == "unreachable"
            or not _AFTER_NAME.match(self._text, token.end())
        )

    def clause(self, keyword: Lexeme) -> Iterator[Lexeme]:
        """The tokens after a keyword, up to the end of its clause."""
        before, last = keyword, keyword
        # A quantifier with no parentheses has one semicolon, and may have a second.
        due_semicolons = optional_semicolons = 0
        may_range = False
        binds_once = keyword.kind in ("REPRESENTS", "MONITORS_FOR", "SET")
        declaring = [0] if keyword.kind in _DECLARATIONS else []
        while self._skip_space() < len(self._text):
            type_due = (
                last.kind in ("QUANTIFIER", "BOUNDED", "LET", "instanceof", "new", *_DECLARATIONS)
                or (before.kind in ("SIGNALS", "TYPE_FUNCTION") and last.kind == "(")
                or (keyword.kind == "SIGNALS_ONLY" and last.kind in ("SIGNALS_ONLY", ","))
            )
            token = self._type(last) if type_due else None
            if not token and ((binds_once and self._depth == 0) or self._depth in declaring):
                token = self._binder(keyword if binds_once else None)
                binds_once &= token is None
            if keyword.kind == "CONSTRAINT" and self._skip(_FOR_EVERYTHING):
                continue
            if keyword.kind == "ASSERT" and self._depth == 0 and self._skip_proof():
                break
            token = token or self._token(last)
            self._nest((token.kind in ("(", "[", "{")) - (token.kind in (")", "]", "}")))
            if self._depth <= 1 and keyword.kind in ("REPRESENTS", "MEASURED_BY", "DECREASES"):
                self._refuse_list(keyword, last, token, in_names=bool(due_semicolons))
            if token.kind == "LET":
                declaring.append(self._depth)
            if token.kind == ";" and declaring[-1:] == [self._depth]:
                declaring.pop()
            if self._depth == 0 and token.kind in ("QUANTIFIER", "LET"):
                due_semicolons, may_range = 1, token.kind == "QUANTIFIER"
            elif self._depth == 0 and token.kind == ";":
                if due_semicolons:
                    due_semicolons, optional_semicolons = 0, optional_semicolons + may_range
                elif optional_semicolons and self._expression_follows():
                    optional_semicolons -= 1
                else:
                    yield Lexeme("END", ";", token.start, token.end)
                    return
            yield token
            before, last = last, token
        # The last clause of an annotation may lack its semicolon.
        yield Lexeme("END", "", last.end, last.end)

    def _refuse_list(self, keyword: Lexeme, last: Lexeme, token: Lexeme, *, in_names: bool) -> None:
        """KeY takes several values in these clauses."""
        is_list = token.kind == "," and self._depth == 0 and not in_names
        if keyword.kind != "REPRESENTS" and is_list:
            raise self._error(f"`{keyword.text}` takes one value; combine these into one number")
        if keyword.kind == "REPRESENTS" and (is_list or last.kind + token.kind in (".*", "[*")):
            self._refuse("\\locset")

    def _binder(self, keyword: Lexeme | None) -> Lexeme | None:
        """The operator of a declaration, or of this clause, which is no side effect."""
        if keyword and keyword.kind == "SET":
            operator = _TOKEN.match(self._text, self._position)
            if not operator or operator[0] not in _SIDE_EFFECTS:
                return None
            return self._take("ASSIGN" if operator[0] in _ASSIGNMENTS else "STEP", operator.end())
        binder = _BINDER.match(self._text, self._position)
        return (
            self._take("BIND", binder.end()) if binder and (keyword or binder[0] == "=") else None
        )

    def _skip_proof(self) -> bool:
        """KeY's script for proving an assertion: one command, or several in braces."""
        if not self._skip(_PROOF):
            return False
        depth = 0
        for token in _TOKEN.finditer(self._text, self._position):
            depth += (token[0] in ("(", "{")) - (token[0] in (")", "}"))
            if depth == 0 and token[0] in (";", "}"):
                self._position = token.end()
                return True
        raise self._error("this proof script has no end")

    def _skip(self, pattern: re.Pattern[str]) -> bool:
        found = pattern.match(self._text, self._skip_space())
        self._position = found.end() if found else self._position
        return found is not None

    def _expression_follows(self) -> bool:
        position = self._skip_space()
        if position == len(self._text) or self._text.startswith((";", "{|", "|}"), position):
            return False
        word = _NEXT_WORD.match(self._text, position)
        if not word or not vocabulary.is_keyword(word[1]):
            return True
        if word["operator"] == "-":  # It may also negate the start of a predicate.
            return word[1] in ("old", "set", "in") or word[1] not in vocabulary.CLAUSES
        return word["operator"] is not None and not self._text.startswith("|}", word.end() - 1)

    def _type(self, last: Lexeme) -> Lexeme | None:
        if modifiers := _VARIABLE_MODIFIERS.match(self._text, self._position):
            if modifiers[1] and last.kind == "QUANTIFIER":
                raise self._error("`nullable` on a quantified variable is not supported")
            self._position = modifiers.end()
        end = type_end(self._text, self._position)
        if end is None:
            return None
        self._refuse_types(end)
        token = self._take("TYPE", end)
        if last.kind == "instanceof" and _PATTERN_BODY.match(self._text, end):
            raise self._error("a record pattern is not supported in JML")
        return token

    def _token(self, last: Lexeme) -> Lexeme:
        text, position = self._text, self._position
        if last.kind == ".":
            if end := type_arguments_end(text, position):
                return self._take("TYPE_ARGUMENTS", end)
        elif last.kind in _BEFORE_LAMBDA and (head := _LAMBDA.match(text, position)):
            if head["block"]:
                raise self._error("the body of a lambda in JML must be an expression")
            return self._take("LAMBDA", head.end())
        elif reference := _REFERENCE.match(text, position):
            return self._take("REFERENCE", reference.end())
        elif literal := (
            _CLASS_LITERAL.match(text, position) or _ARRAY_CONSTRUCTOR.match(text, position)
        ):
            return self._take("LITERAL", literal.end())
        elif last.kind not in _OPERAND_ENDS and (end := self._cast_end()):
            self._refuse_types(end)
            return self._take("CAST", end)
        match = _TOKEN.match(text, position)
        assert match, "every character but a space starts some token"
        if match[0] in _REFUSED_SYMBOLS:
            raise self._error(_REFUSED_SYMBOLS[match[0]])
        if match.lastgroup == "block":
            block = self._take("LITERAL", match.end())
            return replace(block, text=as_literal(match[0], block.start))
        if match.lastgroup == "word":
            return self._word(match[0], match.end())
        self._refuse(match[0])
        return self._take(match.lastgroup or match[0], match.end())

    def _word(self, word: str, end: int) -> Lexeme:
        if word in ("case", "default"):
            if label := _SWITCH_LABEL.match(self._text, self._position):
                return self._take("SWITCH_LABEL", label.end())
            raise self._error("a `switch` in JML takes only arms like `case CONSTANT -> value;`")
        if word in ("new", "instanceof", "switch", "if"):
            return self._take(word, end)
        if word in vocabulary.TYPE_CLASSES and self._text.startswith(".", self._after_space(end)):
            return replace(self._take("NAME", end), text=vocabulary.TYPE_CLASSES[word])
        if word.startswith("\\") and word not in vocabulary.EXPRESSION_WORDS:
            self._refuse(word)
            advice = _suggestion(word, vocabulary.EXPRESSION_WORDS)
            raise self._error(f"JML `{word}` is not supported{advice}")
        if word == "for":
            raise self._error("a `constraint` for some methods only is not supported")
        return self._take(vocabulary.EXPRESSION_WORDS.get(word, "NAME"), end)

    def _refuse(self, word: str) -> None:
        if message := vocabulary.refusal(word):
            raise self._error(message)

    def _refuse_types(self, end: int) -> None:
        spelled = self._text[self._position : end].strip("() \n")
        is_collection = spelled.startswith(tuple(vocabulary.COLLECTIONS)) and "[" not in spelled
        for word in re.findall(JML_TYPE, spelled):
            self._refuse(word)
            if word not in ("\\TYPE", spelled) and not is_collection:
                raise self._error(f"`{word}` is not supported as part of another type")

    def _cast_end(self) -> int | None:
        """Java's rule: a type in parentheses is a cast if it is primitive or an operand follows."""
        text = self._text
        if text[self._position] != "(":
            return None
        start = self._after_space(self._position + 1)
        end = type_end(text, start)
        if end is None or not (closing := _CAST_END.match(text, end)):
            return None
        is_cast = text[start:end] in (*PRIMITIVES, BIGINT) or _OPERAND_START.match(
            text, closing.end()
        )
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


def _suggestion(word: str, known: Iterable[str]) -> str:
    similar = difflib.get_close_matches(word[:40], known, n=1, cutoff=0.75)
    return f"; did you mean `{similar[0]}`?" if similar else ""
