"""Weaves local variables: ghost ones, `non_null` ones, and those outside a loop's frame."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from tree_sitter import Node

from jmlcheck.translator.jml import syntax
from jmlcheck.translator.jml.cases import misplaced
from jmlcheck.translator.jml.syntax import BIGINT, Item, JmlError, Modifier
from jmlcheck.translator.jml.vocabulary import COLLECTIONS
from jmlcheck.translator.specs import Effect
from jmlcheck.translator.weave.clauses import reporting
from jmlcheck.translator.weave.context import Context
from jmlcheck.translator.weave.outline import part_of
from jmlcheck.translator.weave.setting import SPEC, java_type, origin_of
from jmlcheck.translator.weave.statements import GhostLocal, initial_value
from jmlcheck.translator.weave.woven import Insertion, mark

if TYPE_CHECKING:
    from jmlcheck.translator.weave.bodies import BodyWeaver


class VariableWeaver:
    """The weaver of the declarations and assignments of one body's local variables."""

    def __init__(self, body: "BodyWeaver") -> None:
        self._out = body

    def declaration(self, node: Node, modifiers: Sequence[Modifier], context: Context) -> Context:
        declarators = node.children_by_field_name("declarator")
        is_non_null = self._is_non_null(node, declarators[0], modifiers)
        for declarator in declarators:
            name, value = (
                next(self._out.names_declared(declarator)),
                declarator.child_by_field_name("value"),
            )
            context = context.declaring([name], blank=value is None)
            if is_non_null:
                context = self._non_null(name, declarator.start_byte, context)
            is_checked = name in context.non_null and value and value.type != "array_initializer"
            if value:
                self._out.put(value.start_byte, *([f"{SPEC}.nonNull("] if is_checked else []))
                self._out.walk(value, context)
                self._out.put(
                    value.end_byte, *([f", {context.non_null[name]})"] if is_checked else [])
                )
        return context

    def element(self, loop: Node, at: int, context: Context) -> Context:
        """The variable of a for-each loop, which has its value at this offset, in a block."""
        name = part_of(loop, "name")
        variable = self._out.text(name)
        context = context.declaring([variable])
        if self._is_non_null(loop, name, ()):
            context = self._non_null(variable, name.start_byte, context)
            self._out.put(at, f"{SPEC}.nonNull({variable}, {context.non_null[variable]}); ")
        return context

    def assignment(self, node: Node, context: Context) -> None:
        name = self._out.text(node.named_children[0]).strip("() ")
        value = (
            node.child_by_field_name("right") if self._out.text(node.children[1]) == "=" else None
        )
        if name in context.frozen:
            self._out.put(node.start_byte, f"{SPEC}.stray(")
        if value and name in context.non_null:
            self._out.put(value.start_byte, f"{SPEC}.nonNull(")
        self._out.children(node, context)
        if value and name in context.non_null:
            self._out.put(value.end_byte, f", {context.non_null[name]})")
        if name in context.frozen:
            self._out.put(node.end_byte, f", {context.frozen[name]})")

    def declare_ghost(
        self,
        clause: Item,
        variable: syntax.Declarator,
        at: int,
        context: Context,
        hoisted: list[Insertion | str] | None,
        *,
        is_non_null: bool,
    ) -> Context:
        """`hoisted` takes the declaration, if that must stand before a region to outlive it."""
        if variable.name in context.variables:
            raise JmlError(f"the variable `{variable.name}` is already declared", variable.start)
        if variable.type == "var":
            raise JmlError("a ghost variable needs its type written out", clause.start)
        is_collection = variable.type.startswith(tuple(COLLECTIONS))
        ghost = GhostLocal(
            self._out.run.name(variable.name), variable.type == BIGINT, is_collection
        )
        java = f"{mark(clause.start)}{java_type(variable.type)} {ghost.java_name}; "
        declaration = Insertion(at, java, origin_of(clause, self._out.source))
        if hoisted is not None:
            hoisted.append(declaration)
        else:
            self._out.put(at, declaration)
        inner = replace(context, ghosts={**context.ghosts, variable.name: ghost})
        inner = inner.declaring([variable.name], blank=variable.value is None)
        if is_non_null:
            inner = self._non_null(variable.name, variable.start, inner)
        if variable.value:
            with reporting(self._out.source):
                assign = self._out.statements(context).statement(
                    clause,
                    Effect.SET,
                    lambda writer: ghost.assigned(initial_value(writer, variable)),
                )
                self._out.put(at, *assign, *self._after_setting(variable.name, inner))
        return inner

    def set(self, item: syntax.Set, at: int, context: Context) -> None:
        name = item.target.name if isinstance(item.target, syntax.Name) else ""
        if name in context.variables and name not in context.ghosts:
            raise JmlError(
                f"`set` can assign only ghost variables, and `{name}` is Java's", item.target.start
            )
        fragment = self._out.statements(context).set(item, context.ghosts.get(name))
        match item.target:
            case syntax.Element(syntax.Name(whole)) if whole in context.ghosts:
                name = whole if context.ghosts[whole].is_collection else ""
        self._out.put(at, *fragment, *self._after_setting(name, context))

    def _after_setting(self, name: str, context: Context) -> Iterator[str]:
        if name in context.frozen:
            yield f"{SPEC}.stray(0, {context.frozen[name]}); "
        if name in context.non_null:
            yield f"{SPEC}.nonNull({context.ghosts[name].java_name}, {context.non_null[name]}); "

    def _non_null(self, name: str, offset: int, context: Context) -> Context:
        message = f"the variable {name} is null, but is marked non_null"
        trap = self._out.trap("non-null", message, "", offset)
        return replace(context, non_null={**context.non_null, name: trap})

    def _is_non_null(self, node: Node, name: Node, before: Sequence[Modifier]) -> bool:
        inside = self._out.placement.take(range(node.start_byte, name.start_byte))
        stated = [*before, *(each for each in inside if isinstance(each, Modifier))]
        for other in (each for each in inside if each not in stated):
            self._out.source.report(misplaced(other, "inside a declaration"))
        self._out.placement.check_modifiers(stated, "local variable")
        return any(each.word == "non_null" for each in stated)
