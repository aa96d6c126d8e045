"""Finds the declarations of a file with tree-sitter."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from jmlcheck.translator.jml.comments import blank
from jmlcheck.translator.jml.java_types import erasure
from jmlcheck.translator.weave.builtin_types import spelled_out
from jmlcheck.translator.weave.declarations import (
    ClassDeclaration,
    DeclaredName,
    FieldDeclaration,
    Head,
    MethodDeclaration,
    ParameterDeclaration,
)
from jmlcheck.translator.weave.simplify import simplified
from jmlcheck.translator.weave.source import JavaSource

CLASS_KINDS = {
    "class_declaration": "class",
    "interface_declaration": "interface",
    "enum_declaration": "enum",
    "record_declaration": "record",
    "annotation_type_declaration": "@interface",
}
CLASS_BODIES = {"class_body", "interface_body", "enum_body", "annotation_type_body"}
_METHODS = {"method_declaration", "constructor_declaration", "compact_constructor_declaration"}
_FIELDS = {"field_declaration", "constant_declaration", "local_variable_declaration"}
_ANNOTATIONS = {"annotation", "marker_annotation"}
_CODE = {"block", "constructor_body", "switch_block", "argument_list", "import_declaration"}
_NULLABLE = {"Nullable", "CheckForNull"}
_MODULE_IMPORT = re.compile(r"(?<=\bimport)\s+module(?=\s+\w)")


class Outline:
    """The classes of a file, each after the class that encloses it."""

    def __init__(self, source: JavaSource) -> None:
        # tree-sitter knows neither annotated varargs nor module imports.
        self._code = source.code.replace("...", "[ ]")
        self._spelled = source.text
        # One byte for each character keeps the offsets. Names are read from the real text.
        plain = re.sub(r"[^\x00-\x7f]", "Z", self._code.replace("\x1a", " "))
        plain = _MODULE_IMPORT.sub(lambda match: blank(match[0]), plain)
        parser = Parser(Language(tree_sitter_java.language()))
        self._root = parser.parse(plain.encode()).root_node
        if self._root.has_error:
            self._root = parser.parse(simplified(plain).encode()).root_node
        self.has_syntax_errors = self._root.has_error
        """tree-sitter lags behind Java, so the file may be legal all the same."""

    def unreadable_offset(self) -> int | None:
        """The first syntax error that may hide or garble a declaration."""
        pending = [(self._root, False)]
        while pending:
            node, in_code = pending.pop()
            if node.is_error or node.is_missing:
                text = node.type if node.is_missing else self._code[node.start_byte : node.end_byte]
                if not in_code or "{" in text or "}" in text:
                    return node.start_byte
            elif node.has_error:
                in_code = node.type in _CODE or (in_code and node.type not in CLASS_BODIES)
                pending += ((child, in_code) for child in reversed(node.children))
        return None

    def classes(self) -> list[ClassDeclaration]:
        found: list[ClassDeclaration] = []
        if any(child.type == "method_declaration" for child in self._root.children):
            found.append(self._implicit_class())
        pending: list[tuple[Node, ClassDeclaration | None, Mapping[str, str]]]
        pending = [(self._root, found[0] if found else None, {})]
        while pending:
            node, enclosing, bounds = pending.pop()
            if node.type in CLASS_KINDS or node.type in _METHODS:
                bounds = self._type_bounds(node, bounds)
            for child in reversed(node.named_children):
                if child.type in CLASS_BODIES:
                    found.append(self._class(node, child, enclosing, bounds))
                    pending.append((child, found[-1], bounds))
                else:
                    pending.append((child, enclosing, bounds))
        return sorted(found, key=lambda declaration: declaration.body.start)

    def _implicit_class(self) -> ClassDeclaration:
        """The class of a compact source file, whose members stand at the top level."""
        declaration = ClassDeclaration("class", None, {}, range(len(self._code)))
        self._add_members(declaration, self._root.children)
        return declaration

    def _class(
        self, node: Node, body: Node, enclosing: ClassDeclaration | None, bounds: Mapping[str, str]
    ) -> ClassDeclaration:
        inside = range(body.start_byte + 1, body.end_byte - 1)
        declaration = ClassDeclaration(
            CLASS_KINDS.get(node.type, "class"), enclosing, bounds, inside
        )
        if node.type in CLASS_KINDS:
            declaration.head = self._head(node, _after_modifiers(node))
            declaration.name = self._name(node)
            declaration.components = self._parameters(node) or ()
        members = [
            member
            for child in body.children[1:-1]
            for member in (child.children if child.type == "enum_body_declarations" else [child])
        ]
        self._add_members(declaration, members)
        return declaration

    def _add_members(self, declaration: ClassDeclaration, members: list[Node]) -> None:
        edges = [edge for member in members for edge in (member.start_byte, member.end_byte)]
        edges = [declaration.body.start, *edges, declaration.body.stop]
        declaration.gaps = [range(start, stop) for start, stop in list(pairwise(edges))[::2]]
        declaration.members_start = declaration.body.start
        if declaration.kind == "enum":
            ends = (member.end_byte for member in members if member.type == ";")
            declaration.members_start = next(ends, declaration.body.stop)
        for member in members:
            if member.type not in (*_METHODS, *CLASS_KINDS):
                declaration.other_code.append(member)
            if member.type in _METHODS:
                declaration.methods.append(self._method(member, declaration.type_bounds))
            elif member.type in _FIELDS:
                names = tuple(map(self._name, member.children_by_field_name("declarator")))
                head = self._head(member, _after_modifiers(member))
                declaration.fields.append(FieldDeclaration(head, names))

    def _method(self, node: Node, bounds: Mapping[str, str]) -> MethodDeclaration:
        result = node.child_by_field_name("type")
        dimensions = self._text(node.child_by_field_name("dimensions"))
        return MethodDeclaration(
            head=self._head(node, result or part_of(node, "name")),
            name=self._name(node),
            type_parameters=self._text(node.child_by_field_name("type_parameters")),
            type_bounds=self._type_bounds(node, bounds),
            result_type=self._text(result) + dimensions if result else None,
            parameters=self._parameters(node),
            before_body=range(node.children[-2].end_byte, node.children[-1].start_byte),
            body=node.children[-1],
        )

    def _parameters(self, node: Node) -> tuple[ParameterDeclaration, ...] | None:
        parameters = node.child_by_field_name("parameters")
        if parameters is None:
            return None
        declared = (self._parameter(child) for child in parameters.named_children)
        return tuple(parameter for parameter in declared if parameter)

    def _parameter(self, node: Node) -> ParameterDeclaration | None:
        if node.type == "receiver_parameter":
            return None
        type_node = _after_modifiers(node)
        name, dimensions = self._name(node), self._text(node.child_by_field_name("dimensions"))
        if name.text == "this":  # tree-sitter takes an annotated receiver for a plain parameter.
            return None
        return ParameterDeclaration(
            self._head(node, type_node), self._text(type_node) + dimensions, name
        )

    def _head(self, node: Node, after: Node) -> Head:
        previous = node.prev_sibling
        zones = [range(previous.end_byte if previous else 0, after.start_byte)]
        if after.type == "array_type":
            zones.append(range(after.children[0].end_byte, after.children[1].start_byte))
        if after.next_sibling and after.type not in ("identifier", *CLASS_KINDS.values()):
            zones.append(range(after.end_byte, after.next_sibling.start_byte))
        modifiers = node.children[0].children if node.children[0].type == "modifiers" else []
        annotations = [
            (self._name(part).text.split(".")[-1].strip(), part) for part in _own_annotations(node)
        ]
        return Head(
            zones=tuple(zones),
            start=node.start_byte,
            java_modifiers=frozenset(modifier.type for modifier in modifiers),
            annotated_nullable=any(name in _NULLABLE for name, _ in annotations),
            guarded_by=tuple(
                value
                for name, part in annotations
                if name == "GuardedBy"
                for value in _values(part)
            ),
            type_start=after.start_byte,
        )

    def _type_bounds(self, node: Node, outer: Mapping[str, str]) -> Mapping[str, str]:
        parameters = node.child_by_field_name("type_parameters")
        if parameters is None:
            return outer
        stated: dict[str, str] = {}
        for parameter in parameters.named_children:
            name, _, bound = self._text(parameter).partition(" extends ")
            stated[name] = bound.partition("&")[0] or "java.lang.Object"
        bounds = dict(outer)
        for _ in stated:  # A bound may be a variable that is declared later.
            bounds |= {name: erasure(bound, bounds) for name, bound in stated.items()}
        return bounds

    def _name(self, node: Node) -> DeclaredName:
        name = part_of(node, "name")
        return DeclaredName(self._code[name.start_byte : name.end_byte], name.start_byte)

    def _text(self, node: Node | None) -> str:
        """On one line, and without annotations."""
        if node is None:
            return ""
        pieces, position = [], node.start_byte
        for annotation in _annotations(node, skipping=set()):
            pieces.append(self._code[position : annotation.start_byte])
            position = annotation.end_byte
        text = " ".join(" ".join([*pieces, self._code[position : node.end_byte]]).split())
        return spelled_out(text) if "\\" in self._spelled[node.start_byte : node.end_byte] else text


def part_of(node: Node, name: str) -> Node:
    child = node.child_by_field_name(name)
    assert child is not None, f"a well-formed {node.type} has a {name}"
    return child


def _values(annotation: Node) -> Iterator[range]:
    arguments = annotation.child_by_field_name("arguments")
    for argument in arguments.named_children if arguments else ():
        value = argument.child_by_field_name("value") or argument
        is_array = value.type == "element_value_array_initializer"
        for each in value.named_children if is_array else [value]:
            yield range(each.start_byte, each.end_byte)


def _after_modifiers(node: Node) -> Node:
    return next(child for child in node.children if child.type != "modifiers")


def _own_annotations(node: Node) -> Iterator[Node]:
    """Those of the declaration and of its type, but not of its type arguments."""
    others = {
        "type_arguments",
        "type_parameters",
        "formal_parameters",
        "throws",
        "variable_declarator",
    }
    return _annotations(node, skipping=others | _CODE | CLASS_BODIES)


def _annotations(root: Node, skipping: set[str]) -> Iterator[Node]:
    pending = list(reversed(root.children))
    while pending:
        node = pending.pop()
        if node.type in _ANNOTATIONS:
            yield node
        elif node.type not in skipping:
            pending += reversed(node.children)
