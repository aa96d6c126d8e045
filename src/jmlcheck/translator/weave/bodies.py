"""Walks a method's body, with what is in scope, and collects what is woven into it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tree_sitter import Node

from jmlcheck.translator.jml.syntax import JmlError
from jmlcheck.translator.specs import Trap
from jmlcheck.translator.weave import scopes
from jmlcheck.translator.weave.clauses import ClauseWeaver
from jmlcheck.translator.weave.context import Context, Pending
from jmlcheck.translator.weave.outline import CLASS_BODIES, part_of
from jmlcheck.translator.weave.placement import Placement
from jmlcheck.translator.weave.regions import Pieces, RegionWeaver
from jmlcheck.translator.weave.sequences import SequenceWeaver
from jmlcheck.translator.weave.setting import Run, Setting
from jmlcheck.translator.weave.source import JavaSource
from jmlcheck.translator.weave.statements import StatementWeaver
from jmlcheck.translator.weave.variables import VariableWeaver
from jmlcheck.translator.weave.woven import Insertion

_BLOCKS = ("block", "constructor_body")
_BINDERS = ("catch_formal_parameter", "resource", "formal_parameter", "variable_declarator")


class BodyWeaver:
    """The weaver of the JML in one method's body."""

    def __init__(self, run: Run, source: JavaSource, placement: Placement, base: Setting) -> None:
        self.run = run
        self.source = source
        self.placement = placement
        self._base = base
        self._places: list[tuple[int, Callable[[], Pieces], int]] = []
        self.variables = VariableWeaver(self)
        self.looks_back = False
        """Whether some clause uses the method's entry."""

    def weave(
        self, code: Node, parameters: Sequence[str] = (), entry: ClauseWeaver | None = None
    ) -> list[Insertion]:
        """`entry` saves values at the entry of the method, if the code is one's body."""
        context = Context(tuple(parameters), frozenset(parameters))
        if entry:
            labels = None, "Pre", "Old"
            context = context.inside(
                Pending(labels, entry.save_at_entry, context.variables, self._look_back)
            )
        try:
            self.walk(code, context)
        except RecursionError:
            self.source.report(JmlError("this code is nested too deeply for JML", code.start_byte))
            return []
        insertions = []
        for at, pieces, removes in self._places:
            if removes:
                insertions.append(Insertion(at, "", removes=removes))
            insertions += (
                Insertion(at, each) if isinstance(each, str) else replace(each, offset=at)
                for each in pieces()
            )
        return insertions

    def put(self, at: int, *pieces: Insertion | str, removes: int = 0) -> None:
        self._places.append((at, lambda: pieces, removes))

    def put_later(self, at: int, pieces: Callable[[], Pieces]) -> None:
        self._places.append((at, pieces, 0))

    def statements(self, context: Context) -> StatementWeaver:
        return StatementWeaver(self.run, self.source, context.setting(self._base))

    def region(self, context: Context, *labels: str) -> RegionWeaver:
        return RegionWeaver(self.run, self.source, self._base, self.put_later, context, labels)

    def trap(self, kind: str, message: str, text: str, offset: int) -> int:
        number = next(self.run.numbers)
        self.run.specs.traps[number] = Trap(kind, message, text, self.source.place(offset))
        return number

    def text(self, node: Node) -> str:
        return self.source.code[node.start_byte : node.end_byte]

    def mentions(self, pattern: str, start: int, end: int) -> bool:
        runs = self.placement.annotations_in(range(start, end))
        return any(re.search(pattern, run.text) for run in runs)

    def names_declared(self, node: Node) -> Iterator[str]:
        """By a declaration, a list of parameters or resources, or the head of a `for`."""
        if node.type == "identifier":
            yield self.text(node)
        elif node.type in _BINDERS:
            yield from map(self.text, node.children_by_field_name("name"))
        elif node.type != "modifiers":
            yield from (
                name for child in node.named_children for name in self.names_declared(child)
            )

    def walk(self, node: Node, context: Context) -> None:
        has_jml = self.placement.annotations_in(range(node.start_byte, node.end_byte))
        if node.type in CLASS_BODIES or not (has_jml or context.frozen or context.non_null):
            return
        if node.is_error and (context.frozen or context.non_null):
            message = "this Java could hide an assignment from the JML around it; write it plainly"
            self.source.report(JmlError(message, node.start_byte))
        elif node.type in _BLOCKS:
            SequenceWeaver(self).weave(
                node.children[1:-1], node.start_byte + 1, node.end_byte - 1, context
            )
        elif node.type == "switch_block":
            self._switch(node, context)
        elif node.type == "lambda_expression":
            names = tuple(self.names_declared(node.children[0]))
            # It may run after its method has returned.
            inner = replace(context, parameters=names, pending=(), frozen={}).declaring(names)
            self.walk(node.children[-1], inner)
        elif node.type in ("assignment_expression", "update_expression"):
            self.variables.assignment(node, context)
        else:
            self.children(node, context)

    def substatement(self, node: Node, context: Context) -> None:
        """One that is not part of a block, such as a branch of an `if`."""
        start = node.prev_sibling.end_byte if node.prev_sibling else node.start_byte
        is_labelled = node.type == "labeled_statement"
        if not (is_labelled or self.placement.annotations_in(range(start, node.start_byte))):
            SequenceWeaver(self).alone(node, context)
            return
        self.put(node.start_byte, "{ ")
        SequenceWeaver(self).weave([node], start, node.end_byte, context)
        self.put(node.end_byte, "} ")

    def _look_back(self) -> None:
        self.looks_back = True

    def children(self, node: Node, context: Context) -> None:
        for index, child in enumerate(node.children):
            role = node.field_name_for_child(index)
            if node.type == "if_statement" and role in ("consequence", "alternative"):
                names = scopes.bindings(part_of(node, "condition"), when=role == "consequence")
                self.substatement(child, context.declaring(map(self.text, names)))
            else:
                self.walk(child, context)
            if child.type in ("catch_formal_parameter", "resource_specification"):
                context = context.declaring(self.names_declared(child))

    def _switch(self, node: Node, context: Context) -> None:
        arms = node.children[1:]
        for arm, following in pairwise(arms):
            if arm.type != "switch_block_statement_group":
                self.walk(arm, context)
                continue
            colon = max(index for index, child in enumerate(arm.children) if child.type == ":")
            start, statements = arm.children[colon].end_byte, arm.children[colon + 1 :]
            context = SequenceWeaver(self).weave(statements, start, following.start_byte, context)

    def refuse_hidden(self, statement: Node) -> None:
        """For a statement that is about to be put in a block."""
        for name in scopes.used_later(self.source, statement, statement.end_byte)[:1]:
            self.source.report(scopes.out_of_reach(self.source, name))
