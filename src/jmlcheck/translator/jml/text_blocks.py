"""Turns a text block into a string literal, since woven Java must stay on one line."""

import re

from jmlcheck.translator.jml.syntax import JmlError

_SPECIAL = re.compile(r'\\.|["\n]', re.DOTALL)
_SPELLINGS = {"\\\n": "", "\n": "\\n", '"': '\\"'}


def as_literal(block: str, offset: int) -> str:
    """By Java's rules. The comment's margins are blank by now, and so count as indentation."""
    opening, *lines = block[3:-3].replace("\r\n", "\n").split("\n")
    if opening.strip() or not lines:
        raise JmlError('the text of a text block starts on the line after its `"""`', offset)
    significant = [*(line for line in lines if line.strip()), lines[-1]]
    indentation = min(len(line) - len(line.lstrip()) for line in significant)
    text = "\n".join(line[indentation:].rstrip() for line in lines)
    return '"' + _SPECIAL.sub(lambda found: _SPELLINGS.get(found[0], found[0]), text) + '"'
