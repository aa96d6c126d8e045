"""Tells JML annotations from other comments, and strips them down to their JML.

Stripping puts spaces in the place of what it removes, so every offset stays valid.
"""

import re

from jmlcheck.translator.jml.syntax import JmlError

LITERAL = r""" "(?:[^"\\\n]|\\.)*" | '(?:[^'\\\n]|\\.)*' """
"""A string or character literal, for verbose patterns."""
TEXT_BLOCK = r''' """(?s:(?:[^\\]|\\.)*?)""" '''
INFORMAL = r"\(\*(?s:.*?)(?:\*\)|\Z)"
"""Informal text. It may be unclosed, or else a search would start over at each opener."""

_SET_KEYS = frozenset({"RAC", "JMLCHECK"})
_MAX_NESTING = 100
_MOST_QUOTED = 60
_OPENER = re.compile(r"/[/*](?P<keys>(?:[+-](?:[^\W\d]\w*)?)*)@+")
_KEY = re.compile(r"([+-])(\w*)")
_MARGIN = re.compile(r"^[ \t\f]*@+", re.MULTILINE)
_JAVA_ANNOTATION = re.compile(r"(?:\w+\.)*[A-Z][\w$]*(?![\w$])\s*(?:$|[(@\w]|/[/*])")
_CLAUSE = re.compile(r"\b(?:requires|ensures|invariant|assignable|signals)\b", re.IGNORECASE)
_DOC_COMMENT_JML = re.compile(r"<(?:jml|esc)>", re.IGNORECASE)
_INNER = re.compile(
    rf"{TEXT_BLOCK} | {LITERAL} | {INFORMAL} | (?P<comment>//.* | /\*(?s:.*?)\*/) | /\*(?s:.*)",
    re.VERBOSE,
)
_SPACING = re.compile(rf"({LITERAL}) | \s+", re.VERBOSE)


def annotation_text(comment: str, offset: int, previous: str = "") -> str | None:
    """The comment without its delimiters and margins, or None if it holds no JML.

    `previous` is the text of the annotation just before it, which it may continue.
    """
    if comment.startswith("/**") and (tag := _DOC_COMMENT_JML.search(comment)):
        message = f"JML in a documentation comment (`{tag[0]}`) is not supported; use `/*@ ... @*/`"
        raise JmlError(message, offset + tag.start())
    opener = _OPENER.match(comment)
    if not opener or not _is_enabled(opener["keys"], offset):
        return None
    body, closer = comment[opener.end() :], ""
    if comment.startswith("/*"):
        body = body.removesuffix("*/").removesuffix("@+").rstrip("@")
        # The line break ends any `//` comment inside.
        closer = "\n".ljust(len(comment) - opener.end() - len(body))
    if _is_for_other_tools(body) and not _is_unfinished(previous):
        return None
    text = _MARGIN.sub(lambda margin: blank(margin[0]), blank(opener[0]) + body) + closer
    return text if text.strip() else None


def without_inner_comments(text: str, offset: int, depth: int = 0) -> str:
    """Strips the comments inside annotations. One that is itself an annotation keeps its JML."""

    def stripped(match: re.Match[str]) -> str:
        comment, at = match["comment"], offset + match.start()
        if not comment:
            return match[0]
        kept = annotation_text(comment, at)
        if kept and depth == _MAX_NESTING:
            raise JmlError(f"annotations are nested too deeply: the limit is {depth} levels", at)
        return without_inner_comments(kept, at, depth + 1) if kept else blank(comment)

    return _INNER.sub(stripped, text)


def one_line(text: str) -> str:
    """Stripped JML with single spaces, for messages."""
    return _SPACING.sub(lambda match: match[1] or " ", text).strip()


def quoted(text: str) -> str:
    """The start of some stripped JML, for a message."""
    line = one_line(text).encode(errors="replace").decode()
    return line if len(line) <= _MOST_QUOTED else f"{line[:_MOST_QUOTED]}..."


def blank(text: str) -> str:
    return " " * len(text)


def _is_enabled(keys: str, offset: int) -> bool:
    signed = _KEY.findall(keys)
    if signed == [("-", "")]:
        raise JmlError("the annotation marker `-@` is not supported; write `@` or `-KEY@`", offset)
    if keys != "+" and not all(name for _, name in signed):
        return False  # A ruler such as `//----@`.
    required = [name for sign, name in signed if sign == "+" and name]
    is_excluded = any(("-", key) in signed for key in _SET_KEYS)
    return not is_excluded and not (required and _SET_KEYS.isdisjoint(required))


def _is_for_other_tools(body: str) -> bool:
    """Whether this is a formatter's switch or a commented-out Java annotation."""
    if not (body.startswith("formatter:") or _JAVA_ANNOTATION.match(body)):
        return False
    words = re.sub(LITERAL, "", body, flags=re.VERBOSE)
    return not (_CLAUSE.search(words) and ";" in words)


def _is_unfinished(previous: str) -> bool:
    text = _INNER.sub("x", previous.partition("//")[0]).rstrip()
    return text.endswith(tuple("&|=<>+-*/%!?:,.([")) and not text.endswith("{|")
