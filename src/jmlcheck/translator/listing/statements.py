"""Splits a line of code into its parts, by the templates that print it."""

import re
from dataclasses import dataclass
from functools import cache

from lark import Token

from jmlcheck.bir.ops import BRANCHES, Op
from jmlcheck.translator.listing.text import Text

_NAME = r"(?:[A-Za-z_$][\w$]*+|`[^`]*+`)"
_STRING = r'"(?:[^"\\]|\\.)*+"'
_INTEGER = r"-?\d++"
_BY = rf"\s+by\s+(?P<by>{_NAME})"
_CASE = re.compile(rf"({_INTEGER})\s*:\s*({_NAME})\s*,\s*", re.ASCII)
_GUTTER = re.compile(r"(\d*)\s*\|\s*")
_PIECE = re.compile(r"\{\w+\}|\w+|[(),\[\]]|[^\s\w{(),\[\]]+")
_NAMES = re.compile(_NAME, re.ASCII)
_LONGEST_GUESS = 120
"""A longer line that is no instruction of a listing is not tried as any other."""


def _place(word: str) -> str:
    return rf"(?:\s+{word}\s+(?:(?P<{word}_file>{_STRING}):)?(?P<{word}_line>\d++))?"


def _ops(names: str) -> list[Op]:
    return [Op[name] for name in names.split()]


PLAIN = _ops(
    "MOVE ADD SUB MUL DIV REM NEG SHL SHR USHR BIT_AND BIT_OR BIT_XOR CONVERT LEAVE_FUNCTION RAISE "
    "LENGTH GET_SLOT SET_SLOT REQUIRE_NON_NULL IS_PUBLISHED MARK MARKED ACQUIRE RELEASE CHOOSE "
    "DROP HERE REFUSE GUARD DUE END_DUE ALLOW_RANGE ALLOW_ALL ALLOW_INSIDES END_OLD "
    "MAY_DIVERGE OWE NEXT_OWED"
)
NUMBERED = _ops("COMPARE WRAP SAVE SAVE_THROWN SAVED WATCH FIRST_VISIT BEGIN_OLD FRESH")
CLAIMING = _ops("FAIL RESTRICT RESTRICT_READS MUST_END MUST_NOT_LOOP")
ON_FIELDS = _ops("GET_FIELD SET_FIELD ALLOW_FIELD")
ON_TYPES = _ops("NEW_RECORD NEW_ARRAY INSTANCE_OF CAST")
ON_GROUPS = _ops("INITIALISE BEGIN_INIT END_INIT INITIALISED")
ON_CONTRACTS = _ops("ENTER LEAVE CHECK ASSESS")
_NAMING = Op.JUMP, *BRANCHES, Op.CALL, Op.CALL_VIRTUAL, *ON_TYPES, *ON_GROUPS, *ON_CONTRACTS
_OPERANDS = {
    **dict.fromkeys(PLAIN, ""),
    **dict.fromkeys(NUMBERED, _INTEGER),
    **dict.fromkeys(_NAMING, _NAME),
    **dict.fromkeys(ON_FIELDS, rf"(?:(?P<owner>{_NAME})::)?(?P<field>{_NAME})"),
    **dict.fromkeys((Op.GET_GLOBAL, Op.SET_GLOBAL), rf"(?P<owner>{_NAME})\.(?P<field>{_NAME})"),
    **dict.fromkeys(
        CLAIMING,
        rf"(?P<kind>{_NAME})\s*(?P<text>{_STRING}){_place('at')}"
        rf"(?:\s+clause\s*(?P<clause>{_STRING}))?{_place('from')}(?:{_BY})?",
    ),
    Op.REACH: rf"(?P<text>{_STRING}){_place('at')}",
    Op.SHOW: rf"(?P<kind>{_NAME})\s*(?P<text>{_STRING})(?:\s+as\s+(?P<holds>{_NAME}))?{_BY}",
    Op.SELECT: rf"\{{\s*(?P<cases>(?:{_CASE.pattern})*+)else\s*:\s*(?P<default>{_NAME})\s*\}}",
    Op.CONSTANT: rf"null|(?P<number>-?(?:\d[\d.]*+(?:e[+-]?\d++)?|inf|nan))|(?P<text>{_STRING})"
    rf"|(?P<kind>class|statics|instance)\s+(?P<of>{_NAME})",
}
"""Its keys are the ops that the user's Java is lowered to."""
_PLACEHOLDERS = {
    **{f"{{{letter}}}": f"(?P<{letter}>{_NAME})" for letter in "dabc"},
    "{assign}": rf"(?:(?P<d>{_NAME})\s*:=)?",
    "{args}": rf"(?P<args>(?:{_NAME}(?:\s*,\s*{_NAME})*+)?)",
    "{mode}": "",
    "{width}": r"(?:width\s+(?P<x>\d++))?",
}


@dataclass(frozen=True)
class Statement:
    """One instruction of a listing, matched with the template of its op."""

    op: Op
    whole: Token
    match: re.Match[str]

    def get(self, group: str) -> Token | None:
        is_there = group in self.match.re.groupindex and self.match[group] is not None
        return self[group] if is_there else None

    def __getitem__(self, group: str) -> Token:
        return _part(self.whole, *self.match.span(group))

    def arguments(self) -> list[Token]:
        if self.get("args") is None:
            return list(filter(None, map(self.get, "abc")))
        found = _NAMES.finditer(self.whole, *self.match.span("args"))
        return [_part(self.whole, *each.span()) for each in found]

    def cases(self) -> list[tuple[Token, Token]]:
        found = _CASE.finditer(self.whole, *self.match.span("cases"))
        return [(_part(self.whole, *e.span(1)), _part(self.whole, *e.span(2))) for e in found]


def split(text: Text, code: Token) -> tuple[int | None, Statement]:
    """Its line in the Java source, and its instruction. Raises InputError."""
    gutter = _GUTTER.match(code)
    assert gutter
    whole = _part(code, gutter.end(), len(code))
    for op, pattern in _patterns().items():
        if match := pattern.fullmatch(whole):
            return int(gutter[1]) if gutter[1] else None, Statement(op, whole, match)
    for op in Op if len(whole) <= _LONGEST_GUESS else ():
        if op not in _OPERANDS and _pattern(op).fullmatch(whole):
            problem = "is for libraries and models, and a listing cannot use it"
            raise text.error(whole, f"the instruction `{op.name.lower()}` {problem}")
    problem = "this is no instruction" if ";" in whole else "an instruction ends with `;`"
    raise text.error(whole, f"BIR syntax error: {problem}")


def _part(token: Token, begin: int, end: int) -> Token:
    return Token("PART", token[begin:end], line=token.line, column=(token.column or 1) + begin)


@cache
def _patterns() -> dict[Op, re.Pattern[str]]:
    """In the order of `Op`, where a constant such as `null` comes before a register's name."""
    return {op: _pattern(op) for op in Op if op in _OPERANDS}


def _pattern(op: Op) -> re.Pattern[str]:
    def expression(piece: str) -> str:
        if piece == "{x}":
            return f"(?P<x>{_OPERANDS.get(op, '.*')})"
        if piece.startswith("{"):
            return _PLACEHOLDERS.get(piece, ".*")
        return re.escape(piece) + (r"(?![\w$])" if piece[0].isalpha() else "")

    pieces = map(expression, [*_PIECE.findall(op.value), ";"])
    return re.compile(r"\s*+".join([*pieces, "(?://.*)?"]), re.ASCII)
