"""Pairs the operations in a method's source with the instructions that javac made of them.

A class file gives only lines. So operations of one kind are paired in their order within one
statement, if the source and the code have equally many. What javac or the weaver adds has no pair.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tree_sitter import Node

from jmlcheck.bir.ops import Op
from jmlcheck.tools.strength.nodes import bare, code_in, operator_of, part
from jmlcheck.tools.strength.scopes import Scopes
from jmlcheck.tools.strength.subjects import Subject
from jmlcheck.translator.classes.bytecode import Insn
from jmlcheck.translator.classes.fragments import fragments_of

OPERATORS = {
    "+": Op.ADD,
    "-": Op.SUB,
    "*": Op.MUL,
    "/": Op.DIV,
    "%": Op.REM,
    "&": Op.BIT_AND,
    "|": Op.BIT_OR,
    "^": Op.BIT_XOR,
    "<<": Op.SHL,
    ">>": Op.SHR,
    ">>>": Op.USHR,
}
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_TESTS = ("if_statement", "while_statement", "do_statement", "for_statement", "ternary_expression")
_TESTS_ITS_PARTS = ("parenthesized_expression", "ternary_expression")
_ELSEWHERE = ("lambda_expression", "class_body", "assert_statement", "switch_label")
_BEYOND_AN_INCREMENT = 1 << 15
_UNITS = (
    "expression_statement",
    "local_variable_declaration",
    "return_statement",
    "throw_statement",
)


class Key(NamedTuple):
    """The sort of an operation, by which source nodes and instructions are paired."""

    kind: str
    detail: Hashable = None


@dataclass(frozen=True)
class Site:
    """An operation in the source, paired with its instructions."""

    kind: str
    node: Node
    indices: tuple[int, ...]
    """Of its instruction, in each copy of a `finally` block."""


def sites_of(subject: Subject) -> list[Site]:
    return _paired(subject)[0]


def unpaired_lines(subject: Subject) -> list[int]:
    """Those with an operation that has an instruction, and yet no site."""
    return _paired(subject)[1]


def _paired(subject: Subject) -> tuple[list[Site], list[int]]:
    walker = _SourceWalker(subject)
    operations = [*walker.operations(subject.declaration.body)]
    first_lines = walker.first_lines()
    written: dict[tuple[int, Key], list[Node | None]] = defaultdict(list)
    for key, node, offset in operations:
        line = subject.source.line(offset)
        written[first_lines.get(line, line), key].append(node)
    compiled: dict[tuple[int, Key], list[int]] = defaultdict(list)
    for index, key in _instructions(subject):
        line = line_of(subject, index)
        compiled[first_lines.get(line, line), key].append(index)
    found: list[Site] = []
    unpaired: list[int] = []
    for (line, key), nodes in written.items():
        indices, count = compiled[line, key], len(nodes)
        is_copied = all(node is None or _is_in_finally(node) for node in nodes)
        if len(indices) == count or (indices and is_copied and len(indices) % count == 0):
            pairs = ((node, indices[at::count]) for at, node in enumerate(nodes))
            found += (Site(key.kind, node, tuple(copies)) for node, copies in pairs if node)
        elif indices:
            unpaired += (subject.source.line(node.start_byte) for node in nodes if node)
    return sorted(found, key=lambda site: (site.indices[0], site.kind)), unpaired


def line_of(subject: Subject, index: int) -> int:
    starts = sorted(subject.code.lines)
    return subject.code.lines[starts[max(bisect_right(starts, index) - 1, 0)]]


def _is_in_finally(node: Node) -> bool:
    return node.type == "finally_clause" or (
        node.parent is not None and _is_in_finally(node.parent)
    )


def _instructions(subject: Subject) -> Iterator[tuple[int, Key]]:
    insns = subject.code.insns
    skipped = {
        at for each in fragments_of(subject.method) for at in range(each.begin - 1, each.end)
    }
    for index, instruction in enumerate(insns):
        # This is how javac turns a condition into a value.
        ahead = insns[index : index + 3]
        if [each.name for each in ahead] == ["literal", "goto", "literal"] and (
            (ahead[0].args[0], ahead[2].args[0]) == (("I", 1), ("I", 0))
        ):
            skipped |= {index, index + 2}
        if index not in skipped and (key := _key_of(instruction)):
            yield index, key


def _key_of(instruction: Insn) -> Key | None:
    name, args = instruction
    match name:
        case "arithmetic" | "bitwise":
            return Key("operator", args[0])
        case "literal" if args[0].type in ("I", "J"):
            return Key("constant", args[0].value)
        case "put_field" | "put_static":
            return Key("write", args[0].name)
        case "store_element":
            return Key("write")
        case "invoke":
            return Key("call", args[1].name)
        case "leave":
            return Key("result") if args[0] else None
    return Key(name) if name in ("branch", "increment", "lock") else None


_Operation = tuple[Key, Node | None, int]
"""With no node, it stands for an instruction that is not to be changed. The last is its offset."""


class _SourceWalker:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._text = subject.source.text_of
        self._scopes = Scopes(subject)
        self._constant = self._scopes.constant
        self._spans: list[Node] = []

    def first_lines(self) -> dict[int, int]:
        """For each line of a statement that has been walked, where that statement begins."""
        line, found = self._subject.source.line, dict[int, int]()
        for node in sorted(self._spans, key=lambda each: each.start_byte):
            lines = range(line(node.start_byte), line(node.end_byte - 1) + 1)
            found |= dict.fromkeys(lines, found.get(lines[0], lines[0]))
        return found

    def operations(self, node: Node, *, is_test: bool = False) -> Iterator[_Operation]:
        """In the order of their instructions."""
        if node.type in _ELSEWHERE:
            return
        if node.type in _UNITS or is_test:
            self._spans.append(node)
        if node.type != "parenthesized_expression" and (value := self._constant(node)) is not None:
            if not is_test and self._is_pushed(node, value):
                yield Key("constant", value), node, node.start_byte
            return
        symbol = self._symbol(node)
        if symbol in ("&&", "||", "!") or (is_test and node.type in _TESTS_ITS_PARTS):
            for child in node.named_children:
                yield from self.operations(child, is_test=not child.type.endswith("comment"))
            return
        if node.type == "enhanced_for_statement":
            yield Key("branch"), None, node.start_byte
        if node.type == "array_initializer":
            yield from self._elements(node)
            return
        condition = node.child_by_field_name("condition") if node.type in _TESTS else None
        updates = node.children_by_field_name("update")
        for child in (*(each for each in node.named_children if each not in updates), *updates):
            if node.type == "synchronized_statement" and child == part(node, "body"):
                yield Key("lock"), node, node.start_byte
            yield from self.operations(child, is_test=child == condition)
        yield from ((*each, node.start_byte) for each in self._own(node, symbol))
        if is_test or symbol in COMPARISONS:
            yield Key("branch"), node, node.start_byte

    def _elements(self, initialiser: Node) -> Iterator[_Operation]:
        elements, offset = code_in(initialiser), initialiser.start_byte
        yield Key("constant", len(elements)), None, offset
        for index, element in enumerate(elements):
            yield Key("constant", index), None, offset
            yield from self.operations(element)
            yield Key("write"), None, offset

    def _symbol(self, node: Node) -> str:
        has_one = node.type.startswith(("binary_e", "unary_e", "update_e", "assignment_e"))
        return operator_of(node).type if has_one else ""

    def _own(self, node: Node, symbol: str) -> Iterator[tuple[Key, Node | None]]:
        if node.type in ("assignment_expression", "update_expression"):
            yield from self._assignment(node, symbol)
        elif node.type == "binary_expression" and symbol in OPERATORS:
            if not self._scopes.is_string(node):
                yield Key("operator", OPERATORS[symbol]), node
        elif symbol == "~":
            yield from [(Key("constant", -1), None), (Key("operator", Op.BIT_XOR), None)]
        elif node.type == "unary_expression" and symbol == "-":
            yield Key("operator", Op.NEG), node
        elif node.type == "method_invocation":
            yield Key("call", self._text(part(node, "name"))), node
        elif node.type == "return_statement" and self._subject.method.result_type != "V":
            yield Key("result"), node

    def _assignment(self, node: Node, symbol: str) -> Iterator[tuple[Key, Node | None]]:
        target = bare(node.named_children[0])
        if self._is_increment(node):
            yield Key("increment"), node
            return
        if node.type == "update_expression":
            yield Key("constant", 1), None
        if symbol != "=" and not self._scopes.is_string(target):
            yield Key("operator", OPERATORS[symbol[:-1]]), node
        name = self._text(target.child_by_field_name("field") or target)
        if target.type == "array_access":
            yield Key("write"), node
        elif target.type == "field_access" or not self._scopes.local_type(target):
            yield Key("write", name), node

    def _is_increment(self, node: Node) -> bool:
        symbol, (target, *values) = self._symbol(node), code_in(node)
        amounts = map(self._constant, values)
        is_small = all(each is not None and abs(each) < _BEYOND_AN_INCREMENT for each in amounts)
        is_local = self._scopes.local_type(bare(target)) == "I"
        return is_local and is_small and symbol in ("++", "--", "+=", "-=")

    def _is_pushed(self, node: Node, value: int) -> bool:
        """Whether javac makes an instruction of its own for the constant."""
        while node.parent and node.parent.type == "parenthesized_expression":
            node = node.parent
        parent = node.parent
        assert parent
        symbol = self._symbol(parent)
        if symbol in COMPARISONS:
            return value != 0 or node == parent.named_children[0]
        if parent.type == "assignment_expression":
            return not self._is_increment(parent)
        if parent.type == "ternary_expression":
            arms = (part(parent, name) for name in ("consequence", "alternative"))
            return [self._constant(each) for each in arms] != [1, 0]
        # A method's name, or the last part of a qualified one, may be spelled like a constant.
        return node not in map(parent.child_by_field_name, ("name", "field"))
