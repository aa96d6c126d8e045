"""Finds the declaration that a line of source belongs to."""

from typing import NamedTuple

import tree_sitter_java
from tree_sitter import Language, Node, Parser

_CLASSES = {f"{kind}_declaration" for kind in ("class", "interface", "enum", "record")}


class Scope(NamedTuple):
    """The declaration that a line belongs to."""

    name: str
    """Such as `shop.Queue.put(int)`. Empty if the line is in no declaration."""
    first_line: int
    """A member starts after the one before it, so it takes in its specification."""


class Scopes:
    """The declarations of one Java file, looked up by line."""

    def __init__(self, text: str) -> None:
        parser = Parser(Language(tree_sitter_java.language()))
        self._root = parser.parse(text.encode(errors="replace")).root_node

    def at(self, line: int, *, is_of_class: bool = False) -> Scope:
        """With `is_of_class`, the innermost class, whichever member the line stands before."""
        packages = (each for each in self._root.children if each.type == "package_declaration")
        names = [_text(each.named_children[-1]) for each in packages if each.named_children]
        body, first_line = self._root, 1
        while True:
            members = _members(body)
            member = next((each for each in members if _last_line(each) >= line), None)
            inner = member.child_by_field_name("body") if member else None
            if member and inner and member.type in _CLASSES and _first_line(member) <= line:
                names.append(_name(member))
                body, first_line = inner, _first_line(member)
                continue
            if member and not is_of_class:
                names.append(_name(member))
                # Initialiser blocks have one name, so their lines are counted together.
                if names[-1] != "<initialiser>":
                    ends = (_last_line(each) + 1 for each in members if _last_line(each) < line)
                    first_line = max(ends, default=first_line)
            return Scope(".".join(names), first_line)


def _members(body: Node) -> list[Node]:
    return [
        member
        for child in body.named_children
        for member in (child.named_children if child.type == "enum_body_declarations" else [child])
        if not member.type.endswith("comment")
    ]


def _name(member: Node) -> str:
    name = (member.child_by_field_name("declarator") or member).child_by_field_name("name")
    parameters = member.child_by_field_name("parameters")
    if name is None:
        return "<initialiser>"
    if parameters is None or member.type in _CLASSES:
        return _text(name)
    return f"{_text(name)}({', '.join(map(_type, _members(parameters)))})"


def _type(parameter: Node) -> str:
    parts = (each for each in _members(parameter) if each.type != "modifiers")
    written = _text(next(parts, parameter))
    if dimensions := parameter.child_by_field_name("dimensions"):
        return written + _text(dimensions)
    return f"{written}..." if parameter.type == "spread_parameter" else written


def _text(node: Node) -> str:
    return "".join((node.text or b"").decode(errors="replace").split())


def _first_line(node: Node) -> int:
    return node.start_point[0] + 1


def _last_line(node: Node) -> int:
    return node.end_point[0] + 1
