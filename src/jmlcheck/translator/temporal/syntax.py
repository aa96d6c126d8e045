"""Parses the temporal properties of a run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

import lark

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.base.options import Options
from jmlcheck.translator.source.charsets import legible
from jmlcheck.translator.source.grammars import Node, parser_for

_GRAMMAR = Path(__file__).with_name("grammar.lark")
_MOST_CHARACTERS, _MAX_DEPTH = 10_000, 60


class Logic(StrEnum):
    """The notation in which a temporal property is written."""

    LTL = "ltl"
    CTL = "ctl"
    PATTERN = "pattern"
    REGEX = "regex"


class AtomKind(StrEnum):
    """The syntactic form of an atom."""

    EXPRESSION = "expression"
    NAME = "name"
    CALL = "call"
    RETURN = "return"
    THROW = "throw"
    EVENT = "event"


@dataclass(frozen=True)
class Atom:
    """A leaf of a temporal formula: a condition on states, or a call, return, throw or event."""

    kind: AtomKind
    text: str
    """Without the braces, or the word and the parentheses, around it."""
    wants_signal: bool
    """It is in a regular expression."""
    place: Place = field(compare=False)
    """Where its text begins. The file is the option's name in angle brackets."""

    def __str__(self) -> str:
        if self.kind is AtomKind.EXPRESSION:
            return f"{{{self.text.strip()}}}"
        return self.text if self.kind is AtomKind.NAME else f"{self.kind}({self.text})"

    def error(self, message: str) -> InputError:
        return InputError(Diagnostic(message, self.place))


class Property:
    """One parsed temporal property."""

    def __init__(self, logic: Logic, text: str) -> None:
        self.logic, self.text = logic, text
        self._line = legible(re.sub(r"\s", " ", text))
        if len(text) > _MOST_CHARACTERS:
            raise InputError.saying(f"--{logic} takes at most {_MOST_CHARACTERS:,} characters")
        parser = parser_for(_GRAMMAR, "formula", "pattern", "regex", propagate_positions=True)
        try:
            start = "formula" if logic in (Logic.LTL, Logic.CTL) else logic.value
            self.tree: Node = parser.parse(self._line, start)
        except lark.UnexpectedInput as error:
            raise self._syntax_error(error) from None
        level = [self.tree]
        for _ in range(_MAX_DEPTH):
            level = [e for node in level for e in node.children if isinstance(e, lark.Tree)]
        if level:
            raise self.error(level[0], f"this is nested deeper than the limit of {_MAX_DEPTH}")

    def atoms(self) -> Iterator[Atom]:
        return (self.atom(e) for e in self.tree.iter_subtrees_topdown() if e.data == "atom")

    def atom(self, node: Node) -> Atom:
        [token] = node.children
        kind, text, offset = AtomKind.NAME, str(token), 0
        if token.type == "EXPRESSION":
            kind, text, offset = AtomKind.EXPRESSION, token[1:-1], 1
        elif token.type == "SIGNAL":
            word, _, rest = token.partition("(")
            kind, text = AtomKind(word.strip()), rest[:-1].strip().strip('"')
            offset = token.index(text, len(word))
        if not text.strip():
            raise self.error(node, "this is empty")
        if kind is AtomKind.EXPRESSION and self.logic is Logic.REGEX:
            raise self.error(node, "a regular expression is over calls and events, not over states")
        return Atom(kind, text, self.logic is Logic.REGEX, self._place(token.column + offset))

    def error(self, part: Node | lark.Token, message: str) -> InputError:
        column = getattr(part.meta if isinstance(part, lark.Tree) else part, "column", None)
        return InputError(Diagnostic(message, self._place(column or 1)))

    def _place(self, column: int) -> Place:
        return Place(f"<{self.logic}>", 1, column, self._line)

    def _syntax_error(self, error: lark.UnexpectedInput) -> InputError:
        column = max(error.column, 1)
        found = self._line[column - 1 : column]
        if isinstance(error, lark.UnexpectedToken):
            found = error.token
            column = column if found else len(self._line) + 1
        problem = f"unexpected `{found}`" if found else "it ends too soon"
        if found == "{":
            problem = "this brace is not closed"
        elif found[:1] in [*"=<>+-/%", *"0123456789"] and self.logic is not Logic.REGEX:
            problem += "; an expression goes in braces, as in {count == 0}"
        elif self.logic is Logic.PATTERN:
            problem += (
                "; write `never P`, `always P`, `eventually P`, `P at most N times`, "
                "`P leads to S` or `S precedes P`, and then perhaps `before R`, `after Q`, "
                "`between Q and R` or `after Q until R`"
            )
        message = f"syntax error in --{self.logic}: {problem}"
        return InputError(Diagnostic(message, self._place(column)))


def properties_of(options: Options) -> list[Property]:
    """Raises InputError."""
    texts = options.ltl, options.ctl, options.patterns, options.regex
    if any(isinstance(each, str) for each in texts):
        raise TypeError("ltl, ctl, patterns and regex are sequences of properties, not one string")
    pairs = zip(Logic, texts, strict=True)
    return [Property(logic, text) for logic, each in pairs for text in dict.fromkeys(each)]


def atoms_of(options: Options) -> list[Atom]:
    return [*dict.fromkeys(atom for each in properties_of(options) for atom in each.atoms())]
