"""Hides the syntax of method bodies that tree-sitter cannot read. No declaration lies in it."""

import re

from jmlcheck.translator.jml.comments import blank

_CASE = re.compile(r"(?<![\w$])case(?![\w$])")
_RECORD_PATTERN = re.compile(r"(?<![\w$])instanceof\s[\w$.\s]+(?:<[^(){};]*>\s*)?(?=\()")
_CONSTRUCTOR_CALL = re.compile(r"(?<![\w$>])(?:super|this)(?=\s*\()")
_LABEL_TOKEN = re.compile(r"[<,]\s*\?|->|(?<![\w$.])when(?![\w$])|[()?:;]")
_BRACKET = re.compile(r"[()]")


def simplified(code: str) -> str:
    """Of the same length. The code has neither comments nor the contents of literals."""
    # Called like any method, a constructor may come after other statements.
    text = list(_CONSTRUCTOR_CALL.sub(lambda match: match[0].upper(), code))
    for match in _CASE.finditer(code):
        start, end = match.end(), _end_of_label(code, match.end())
        if end - start >= len(" 0 "):
            text[start:end] = " 0" + blank(code[start + 2 : end])
    for match in _RECORD_PATTERN.finditer(code):
        start, end = match.end(), _end_of_brackets(code, match.end())
        text[start:end] = blank(code[start:end])
    return "".join(text)


def _end_of_label(code: str, start: int) -> int:
    """Where its guard, arrow or colon begins; `start` if it has none."""
    depth = conditionals = 0
    for token in _LABEL_TOKEN.finditer(code, start):
        if token[0] == ";":
            break
        if token[0] in "()":
            depth += 1 if token[0] == "(" else -1
        elif token[0] == "?":
            conditionals += 1
        elif token[0] == ":" and conditionals:
            conditionals -= 1
        elif token[0] in ("->", "when", ":") and depth == 0:
            return token.start()
    return start


def _end_of_brackets(code: str, start: int) -> int:
    depth = 0
    for bracket in _BRACKET.finditer(code, start):
        depth += 1 if bracket[0] == "(" else -1
        if depth == 0:
            return bracket.end()
    return start
