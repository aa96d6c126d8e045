"""The parts of a node of Java source."""

from tree_sitter import Node


def operator_of(node: Node) -> Node:
    operator = node.child_by_field_name("operator")
    return operator or next(each for each in node.children if not each.is_named)


def part(node: Node, name: str) -> Node:
    child = node.child_by_field_name(name)
    assert child, f"a {node.type} has a {name}"
    return child


def code_in(node: Node) -> list[Node]:
    return [each for each in node.named_children if not each.type.endswith("comment")]


def bare(node: Node) -> Node:
    while node.type == "parenthesized_expression":
        node = code_in(node)[0]
    return node
