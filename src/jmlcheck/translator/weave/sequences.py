"""Weaves the JML between the statements of one block, and the regions that it opens."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from tree_sitter import Node

from jmlcheck.translator.jml import syntax
from jmlcheck.translator.jml.cases import misplaced
from jmlcheck.translator.jml.syntax import Item, JmlError, Modifier
from jmlcheck.translator.jml.vocabulary import VISIBILITY
from jmlcheck.translator.weave import scopes
from jmlcheck.translator.weave.clauses import reporting
from jmlcheck.translator.weave.context import Context
from jmlcheck.translator.weave.loops import LOOPS, LoopWeaver
from jmlcheck.translator.weave.regions import RegionWeaver, names_in
from jmlcheck.translator.weave.woven import Insertion

if TYPE_CHECKING:
    from jmlcheck.translator.weave.bodies import BodyWeaver

_JUMP = re.compile(r"\b(?:return|break|continue|yield)\b")
_SPECIFICATION = (
    syntax.MethodClause
    | syntax.Also
    | syntax.Consequences
    | syntax.BehaviorKeyword
    | syntax.NestedCases
    | syntax.Refining
)


@dataclass
class _Open:
    """A region that ends with its block, or at an `end`."""

    region: RegionWeaver | None
    outside: Context
    start: int
    begin: Item | None = None
    specification: Sequence[Item] = ()
    statements: list[Node] = field(default_factory=list)
    """Those that stand directly in it."""
    declarations: list[Insertion | str] = field(default_factory=list)
    """These go before it, for the variables that outlive it."""


@dataclass
class _Before:
    """The JML that is about the next statement."""

    modifiers: list[Modifier] = field(default_factory=list)
    specification: list[Item] = field(default_factory=list)
    loop_clauses: list[Item] = field(default_factory=list)


class SequenceWeaver:
    """The weaver of one block's statements."""

    def __init__(self, body: "BodyWeaver") -> None:
        self._out = body
        self._opened: list[_Open] = []

    def weave(self, nodes: Sequence[Node], start: int, end: int, context: Context) -> Context:
        for node in (*nodes, None):
            at = node.start_byte if node else end
            before = _Before()
            for item in self._out.placement.take(range(start, at), *_gaps_after_labels(node)):
                with reporting(self._out.source):
                    context = self._item(item, before, range(at, end), context)
            if node is None:
                for left in [*before.specification, *before.loop_clauses, *before.modifiers][:1]:
                    self._out.source.report(
                        misplaced(left, "here: no statement that it could describe follows")
                    )
                break
            for label in _labels(node):
                context = self._label(self._out.text(label), range(at, end), context)
            for each in self._opened:
                if each.region:
                    each.statements.append(node)
            context, start = self._statement(node, before, context), node.end_byte
        while self._opened:
            if begin := self._opened[-1].begin:
                self._out.source.report(
                    JmlError("this `begin` has no `end` in its block", begin.start)
                )
            context = self._leave(end, context)
        return context

    def alone(self, node: Node, context: Context) -> None:
        """A statement with no JML before it."""
        self._statement(node, _Before(), context)

    def _item(self, item: Item, before: _Before, rest: range, context: Context) -> Context:
        """`rest` is what is left of the block."""
        at = rest.start
        if isinstance(item, Modifier):
            before.modifiers.append(item)
            return context
        modifiers, before.modifiers = before.modifiers, []
        if isinstance(item, syntax.Declaration):
            self._out.placement.check_modifiers(modifiers, "ghost variable")
            is_non_null = any(each.word == "non_null" for each in modifiers)
            first = next((each for each in self._opened if each.begin and each.region), None)
            hoisted = first.declarations if first else None
            for variable in item.variables:
                context = self._out.variables.declare_ghost(
                    item, variable, at, context, hoisted, is_non_null=is_non_null
                )
            return context
        before.modifiers += (each for each in modifiers if each.word not in VISIBILITY)
        match item:
            case _ if isinstance(item, _SPECIFICATION):
                before.specification.append(item)
            case syntax.LoopClause():
                before.loop_clauses.append(item)
            case syntax.Label():
                return self._label(item.word, range(item.start, rest.stop), context, at)
            case syntax.Begin():
                specification, before.specification = before.specification, []
                self._opened.append(new := self._open(at, context, item, specification))
                new.region = self._refining(specification, at, context) if specification else None
                return new.region.inside if new.region else context
            case syntax.End():
                if not any(each.begin for each in self._opened):
                    raise JmlError("this `end` has no `begin` in its block", item.start)
                while not self._opened[-1].begin:
                    context = self._leave(at, context)
                return self._leave(at, context)
            case syntax.Set():
                self._out.variables.set(item, at, context)
            case syntax.Statement():
                self._out.put(at, *self._out.statements(context).plain(item))
            case _:
                raise misplaced(item, "in the body of a method")
        return context

    def _label(self, label: str, rest: range, context: Context, at: int | None = None) -> Context:
        runs = self._out.placement.annotations_reaching(rest)
        use = re.compile(rf",\s*{re.escape(label)}\s*\)")
        later = (run.text[max(rest.start - run.start, 0) :] for run in runs)
        if not any(map(use.search, later)):
            return context
        self._opened.append(new := self._open(rest.start if at is None else at, context))
        new.region = self._out.region(context, label)
        new.region.open(new.start, f"the code from the label {label}")
        return new.region.inside

    def _open(
        self, at: int, outside: Context, begin: Item | None = None, about: Sequence[Item] = ()
    ) -> _Open:
        new = _Open(None, outside, at, begin, about)
        self._out.put_later(at, lambda: new.declarations)
        return new

    def _leave(self, at: int, inside: Context) -> Context:
        """What the innermost region declared stays in scope."""
        first, last = next((each for each in self._opened if each.region), None), self._opened.pop()
        if first is None or last.region is None:
            return inside
        for statement in list(last.statements):
            for name in scopes.used_later(self._out.source, statement, at)[:1]:
                with reporting(self._out.source):
                    java, length = scopes.split_declaration(
                        self._out.source, statement, name, first.start
                    )
                    first.declarations.append(java)
                    self._out.put(statement.start_byte, removes=length)
                for each in (each for each in self._opened if each.region):
                    each.statements.remove(statement)
        return replace(inside, pending=self._close(last, at).pending)

    def _refining(self, specification: Sequence[Item], at: int, context: Context) -> RegionWeaver:
        region = self._out.region(context)
        cases = region.clauses.cases(
            [e for e in specification if not isinstance(e, syntax.Refining)]
        )
        if not cases:
            self._out.source.report(
                JmlError("a specification must follow `refining`", specification[0].start)
            )
        place = self._out.source.place(specification[0].start)
        region.open(at, f"the region at line {place.line}", cases, is_redone=True)
        return region

    def _close(self, opened: _Open, at: int) -> Context:
        if opened.region:
            needs_assignment = names_in(opened.specification) & opened.outside.blank
            jumps = _JUMP.search(self._out.source.code, opened.start, at)
            opened.region.close(at, only_falls_through=bool(needs_assignment) and not jumps)
        return opened.outside

    def _statement(self, outer: Node, before: _Before, context: Context) -> Context:
        node = outer
        while node.type == "labeled_statement":
            node = node.children[-1]
        specification, clauses = before.specification, before.loop_clauses
        if node.type in LOOPS and all(
            isinstance(each, syntax.Assignable) for each in specification
        ):
            specification, clauses = [], [*specification, *clauses]
        if clauses and node.type not in LOOPS:
            self._out.source.report(misplaced(clauses[0], "here: no loop follows"))
        if specification and not self._can_be_region(node, specification):
            specification = []
        if node.type == scopes.DECLARATION:
            return self._out.variables.declaration(node, before.modifiers, context)
        for modifier in before.modifiers[:1]:
            self._out.source.report(misplaced(modifier, "on this statement"))
        region = self._refining(specification, outer.start_byte, context) if specification else None
        inner = region.inside if region else context
        if region:
            self._out.refuse_hidden(outer)
        if node.type in LOOPS:
            LoopWeaver(self._out, outer, node, clauses).weave(inner)
        else:
            self._out.walk(node, inner)
        return self._close(
            _Open(region, context, outer.start_byte, None, specification), outer.end_byte
        )

    def _can_be_region(self, node: Node, specification: Sequence[Item]) -> bool:
        first = specification[0]
        is_meant = isinstance(first, syntax.Refining | syntax.BehaviorKeyword)
        if node.type == scopes.DECLARATION:
            where = "on a declaration; declare the variable first, and specify its assignment"
        elif not (is_meant or node.type in ("block", "synchronized_statement")):
            where = (
                "in a body without `refining`; a method's specification stands before the method"
            )
        else:
            return True
        self._out.source.report(misplaced(first, where))
        return False


def _labels(node: Node) -> Iterator[Node]:
    while node.type == "labeled_statement":
        yield node.children[0]
        node = node.children[-1]


def _gaps_after_labels(node: Node | None) -> Iterator[range]:
    """JML between a label and its statement counts as standing before the label."""
    while node and node.type == "labeled_statement":
        yield range(node.children[1].end_byte, node.children[-1].start_byte)
        node = node.children[-1]
