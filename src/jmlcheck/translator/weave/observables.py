"""Finds the named propositions that `@observable` tags declare in documentation comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.translator.jml.comments import LITERAL, blank
from jmlcheck.translator.source.sources import SourceFile
from jmlcheck.translator.specs import Question
from jmlcheck.translator.weave.outline import Outline
from jmlcheck.translator.weave.questions import internal_name
from jmlcheck.translator.weave.source import JavaSource

_MARGIN = re.compile(r"\A/\*\*+|^[ \t]*\*+(?!/\Z)|\*+/\Z", re.MULTILINE)
_TAG = re.compile(r"(?<!\S)@observable\b(?s:.*?)(?=^\s*@|\s@observable\b|\Z)", re.MULTILINE)
_HEAD = re.compile(
    r"""(?: \A@observable | (?<=;) | ^ ) \s* (?P<static> static\s+ )?
        (?P<form> EXP | INVOKE | RETURN | LOCATION ) (?: \s*\[[^]]*\]\s* | \s+ )
        (?P<name> [\w$]+ ) \s* (?: \( (?P<parameters> [^)]* ) \) \s* )? (?P<colon> : )?""",
    re.VERBOSE | re.MULTILINE,
)
_LITERAL = re.compile(LITERAL, re.VERBOSE)
_INSTEAD = {
    "INVOKE": "write call(Class.method) in the formula",
    "RETURN": "write return(Class.method) in the formula",
    "LOCATION": 'call jmlcheck.Verify.event("name") there, and write event(name) in the formula',
}


@dataclass(frozen=True)
class Observable:
    """A named proposition that an `@observable` tag declares."""

    name: str
    owner: str
    """The internal name of the nearest class that has one."""
    place: Place
    meaning: Question | str
    """Or why it cannot be used."""

    def question(self) -> Question:
        if isinstance(self.meaning, str):
            raise InputError(Diagnostic(f"the observable {self.name} {self.meaning}", self.place))
        return self.meaning


def observables_of(file: SourceFile) -> Iterator[Observable]:
    source = JavaSource(file)
    outline = Outline(source)
    if (offset := outline.unreadable_offset()) is not None:
        message = "this Java syntax is not supported in a file with `@observable`"
        raise InputError(Diagnostic(message, source.place(offset)))
    classes = [(e, name) for e in outline.classes() if (name := internal_name(source, e))]
    for comment in source.doc_comments():
        at = comment.start()
        documented = [name for each, name in classes if each.head and at in each.head.zones[0]]
        around = [name for each, name in classes if at in each.body]
        owner = ["", *around, *documented][-1]
        for tag in _TAG.finditer(_MARGIN.sub(lambda margin: blank(margin[0]), comment[0])):
            heads = [*_HEAD.finditer(_LITERAL.sub(lambda each: blank(each[0]), tag[0]))]
            for head, following in zip_longest(heads, heads[1:]):
                text = tag[0][head.end() : following.start() if following else None].rstrip()
                meaning = _objection(head, is_of_class=bool(documented)) or _question(
                    source, owner, head, text, at + tag.start() + head.end()
                )
                place = source.place(at + tag.start() + head.start("form"))
                yield Observable(head["name"], owner, place, meaning)


def _objection(head: re.Match[str], *, is_of_class: bool) -> str | None:
    if head["form"] in _INSTEAD:
        return f"is of the form {head['form']}, which is not supported; {_INSTEAD[head['form']]}"
    if not is_of_class:
        return "belongs in the documentation comment of a top-level or member class"
    if (head["parameters"] or "").strip() not in ("", "this"):
        return "cannot have parameters; use a quantifier in its expression"
    return None if head["colon"] else "needs a colon before its expression"


def _question(source: JavaSource, owner: str, head: re.Match[str], text: str, at: int) -> Question:
    def place(offset: int) -> Place:
        return source.place(at + offset)

    start = place(len(text) - len(text.lstrip()))
    return Question(source.path, owner, head["name"], text, bool(head["static"]), start, place)
