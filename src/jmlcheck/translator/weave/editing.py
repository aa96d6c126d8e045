"""Finds a method and its JML in a source file, and makes edited copies of the file."""

import difflib
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from jmlcheck.translator.jml import syntax
from jmlcheck.translator.jml.cases import sort_items
from jmlcheck.translator.jml.parser import parse_items
from jmlcheck.translator.source.sources import SourceFile
from jmlcheck.translator.weave.declarations import ClassDeclaration, MethodDeclaration
from jmlcheck.translator.weave.outline import Outline
from jmlcheck.translator.weave.source import JavaSource


class Edit(NamedTuple):
    """A replacement for one range of a file's text."""

    start: int
    end: int
    text: str


class EditableSource:
    """A source file of which edited copies can be made.

    The file must have compiled. Offsets are those of tree-sitter's nodes and of JML's.
    """

    def __init__(self, file: SourceFile) -> None:
        self.path = file.path
        self._file = file
        self._source = JavaSource(file)
        self.classes = Outline(self._source).classes()

    def text(self, start: int, end: int) -> str:
        return self._source.text[start:end]

    def text_of(self, node: Node) -> str:
        return self.text(node.start_byte, node.end_byte)

    def all_text(self) -> str:
        """With that of its specification files."""
        return "\n".join([self._source.text, *(e.text() for e in self._file.specifications)])

    def excerpt(self, node: syntax.Node) -> str:
        return self._source.excerpt(node)

    def line(self, offset: int) -> int:
        return self._source.place(offset).line

    def methods(self) -> Iterator[tuple[ClassDeclaration, MethodDeclaration]]:
        return ((cls, method) for cls in self.classes for method in cls.methods)

    def method_at(self, line: int) -> tuple[ClassDeclaration, MethodDeclaration] | None:
        """The innermost, if only one of them has a part of the line."""
        around = [
            (cls, method)
            for cls, method in self.methods()
            if self.line(method.head.start) <= line <= self.line(method.body.end_byte - 1)
        ]
        inner = [each for each in around if each[0] is around[-1][0]]
        return inner[0] if len(inner) == 1 else None

    def items_before(self, method: MethodDeclaration) -> list[syntax.Item]:
        return self._items_in([*method.head.zones, method.before_body])

    def specification(self, method: MethodDeclaration) -> list[syntax.Item]:
        return sort_items(self.items_before(method)).specification

    def _items_in(self, zones: Iterable[range]) -> list[syntax.Item]:
        runs = [run for zone in zones for run in self._source.annotations if run.start in zone]
        return [item for run in runs for item in parse_items(run.text, run.start, lambda _: None)]

    def edited(self, edits: Iterable[Edit]) -> str:
        source, pieces, copied = self._source, [], 0
        for start, end, text in sorted(edits, key=lambda edit: edit[:2]):
            pieces += [source.raw[copied : source.raw_offset(start)], text]
            copied = source.raw_offset(end)
        return "".join([*pieces, source.raw[copied:]])

    def diff(self, edits: Iterable[Edit], context: int = 0) -> str:
        after = self.edited(edits).split("\n")
        lines = difflib.unified_diff(
            self._lines, after, self.path, self.path, n=context, lineterm=""
        )
        return "\n".join(lines)

    @cached_property
    def _lines(self) -> list[str]:
        return self._source.raw.split("\n")


def descendants(node: Node) -> Iterator[Node]:
    """In source order, without the insides of lambdas and classes, which are other methods."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        inner = node.named_children
        pending += (each for each in reversed(inner) if each.type not in _OTHER_METHODS)


_OTHER_METHODS = ("lambda_expression", "class_body")
