"""Keeps Java's scopes as they were, though a region is woven as a `try` block."""

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from jmlcheck.translator.jml.syntax import JmlError
from jmlcheck.translator.weave.source import JavaSource

DECLARATION = "local_variable_declaration"
_LOCAL_TYPES = (
    *("class_declaration", "interface_declaration"),
    *("enum_declaration", "record_declaration"),
)
_TESTING = ("if_statement", "while_statement", "do_statement", "for_statement")


def bindings(condition: Node, *, when: bool) -> Iterator[Node]:
    """The names of the pattern variables that are in scope where it has this value."""
    operator = condition.child_by_field_name("operator")
    symbol = operator.type if operator else ""
    if condition.type == "instanceof_expression" and when:
        yield from condition.children_by_field_name("name")
    elif condition.type == "parenthesized_expression" or symbol in ("!", "&&" if when else "||"):
        for operand in condition.named_children:
            yield from bindings(operand, when=when != (symbol == "!"))


def used_later(source: JavaSource, statement: Node, end: int) -> list[Node]:
    """The names that it declares for the rest of its block, and that occur after `end`."""
    block = statement.parent
    if block and block.type == "switch_block_statement_group":
        block = block.parent
    stop = block.end_byte if block else end
    return [name for name in _declared(statement) if _occurs(source, name, end, stop)]


def split_declaration(source: JavaSource, statement: Node, name: Node, at: int) -> tuple[str, int]:
    """The declaration to put at an earlier offset, and how much of the statement to remove."""
    declarators = statement.children_by_field_name("declarator")
    if statement.type != DECLARATION or len(declarators) > 1:
        raise out_of_reach(source, name)
    value = declarators[0].child_by_field_name("value")
    head = source.code[statement.start_byte : name.start_byte]
    if (
        head.split()[-1] == "var"
        or declarators[0].child_by_field_name("dimensions")
        or (value and value.type == "array_initializer")
        or _occurs(source, name, at, statement.start_byte)
    ):
        raise out_of_reach(source, name)
    declaration = " ".join(source.code[statement.start_byte : name.end_byte].split())
    return f"{declaration}; ", (name.start_byte if value else name.end_byte) - statement.start_byte


def out_of_reach(source: JavaSource, name: Node) -> JmlError:
    text = source.code[name.start_byte : name.end_byte]
    message = (
        f"`{text}` is used after the JML region that declares it; declare it before the region"
    )
    return JmlError(message, name.start_byte)


def _declared(statement: Node) -> Sequence[Node]:
    while statement.type == "labeled_statement":
        statement = statement.children[-1]
    if statement.type in _TESTING:
        tests = statement.children_by_field_name("condition")
        outcomes = _ways_on(statement) if statement.type == "if_statement" else [False]
        return [name for test in tests for when in outcomes for name in bindings(test, when=when)]
    owners = [statement] if statement.type in _LOCAL_TYPES else []
    owners += statement.children_by_field_name("declarator")
    return [name for owner in owners for name in owner.children_by_field_name("name")]


def _ways_on(test: Node) -> list[bool]:
    """The values of an `if`'s condition whose opposite branch may never complete."""
    branches = {False: "consequence", True: "alternative"}
    return [
        when
        for when, role in branches.items()
        for branch in test.children_by_field_name(role)
        if re.search(rb"\b(?:return|throw|break|continue|yield|while|for)\b", branch.text or b"")
    ]


def _occurs(source: JavaSource, name: Node, start: int, end: int) -> bool:
    spelled = re.escape(source.code[name.start_byte : name.end_byte])
    word = re.compile(rf"(?<![\w$.]){spelled}(?![\w$])")
    in_jml = (run.text for run in source.annotations if start <= run.start < end)
    return any(map(word.search, (source.code[start:end], *in_jml)))
