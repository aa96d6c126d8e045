"""Resolves the names and constant expressions in a method's source."""

import operator
from collections.abc import Callable, Iterator

from tree_sitter import Node

from jmlcheck.tools.strength.nodes import bare, code_in, operator_of, part
from jmlcheck.tools.strength.subjects import Subject
from jmlcheck.translator.classes.classfile import ClassFile, FieldInfo
from jmlcheck.translator.weave.editing import descendants

_BASES = {
    "decimal_integer_literal": 10,
    "hex_integer_literal": 16,
    "octal_integer_literal": 8,
    "binary_integer_literal": 2,
}
_FOLDS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: abs(left) // abs(right) * (1 if left * right > 0 else -1),
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": lambda left, right: left << (right & 63),
    ">>": lambda left, right: left >> (right & 63),
}
_LIMITS = {
    "Integer.MAX_VALUE": 2**31 - 1,
    "Integer.MIN_VALUE": -(2**31),
    "Long.MAX_VALUE": 2**63 - 1,
    "Long.MIN_VALUE": -(2**63),
}
_DECLARATIONS = (
    "variable_declarator",
    "enhanced_for_statement",
    "catch_formal_parameter",
    "resource",
    "instanceof_expression",
)
_SCOPES = (
    "block",
    "constructor_body",
    "switch_block",
    "for_statement",
    "enhanced_for_statement",
    "catch_clause",
    "try_with_resources_statement",
)
_STRING = "Ljava/lang/String;"


class Scopes:
    """The locals, fields and constants that one method's source can name."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._text = subject.source.text_of
        self._types = {name: descriptor for _, _, name, descriptor in subject.code.variables}
        self._extents: dict[str, list[range]] = {}
        for node in descendants(subject.declaration.body):
            if node.type in _DECLARATIONS and (name := node.child_by_field_name("name")):
                extent = range(name.start_byte, _scope_of(node).end_byte)
                self._extents.setdefault(self._text(name), []).append(extent)

    def local_type(self, node: Node) -> str | None:
        """The descriptor of the parameter or local that it names, if it names one."""
        name = self._text(node)
        extents = self._extents.get(name)
        is_visible = extents is None or any(node.start_byte in each for each in extents)
        return self._types.get(name) if is_visible else None

    def is_string(self, node: Node) -> bool:
        """False also where only javac knows."""
        node = bare(node)
        if node.type == "binary_expression" and operator_of(node).type == "+":
            return any(map(self.is_string, code_in(node)))
        field = self._field(node)
        type_ = field.descriptor if field else self.local_type(node)
        return node.type == "string_literal" or type_ == _STRING

    def is_truth(self, constant: Node) -> bool:
        node = bare(constant)
        if node.type == "binary_expression":
            return self.is_truth(part(node, "right"))
        field = self._field(node)
        return node.type in ("true", "false") or bool(field and field.descriptor == "Z")

    def constant(self, node: Node) -> int | None:
        """The value of an integer or boolean expression that javac works out itself."""
        node = bare(node)
        if node.type in ("true", "false"):
            return int(node.type == "true")
        if node.type in _BASES:
            return _integer(self._text(node), _BASES[node.type])
        if node.type == "unary_expression" and operator_of(node).type in "-~":
            value = self.constant(part(node, "operand"))
            return None if value is None else -value - (operator_of(node).type == "~")
        if node.type == "binary_expression":
            return self._folded(node)
        field = self._field(node)
        if field and field.constant and field.descriptor in ("I", "J", "Z"):
            known = field.constant.value
            return known if isinstance(known, int) else None
        return _LIMITS.get(self._text(node)) if node.type == "field_access" else None

    def _folded(self, node: Node) -> int | None:
        symbol = operator_of(node).type
        # The right side first, since a long chain of operators leans to the left.
        right = self.constant(part(node, "right")) if symbol in _FOLDS else None
        left = None if right is None else self.constant(part(node, "left"))
        if left is None or right is None or (symbol, right) == ("/", 0):
            return None
        return _FOLDS[symbol](left, right)

    def _field(self, node: Node) -> FieldInfo | None:
        if node.type == "identifier" and not self.local_type(node):
            name, owners = self._text(node), [*self._enclosing()]
        elif node.type == "field_access":
            name, qualifier = self._text(part(node, "field")), self._text(part(node, "object"))
            users = self._subject.linker.classes.of_user
            named = [e for e in users if e.name.replace("$", "/").split("/")[-1] == qualifier]
            owners = [self._subject.method.owner] if qualifier == "this" else named
        else:
            return None
        classes = self._subject.linker.classes
        above = (each for owner in owners for each in classes.hierarchy(owner))
        return next((each.fields[name] for each in above if name in each.fields), None)

    def _enclosing(self) -> Iterator[ClassFile]:
        classes, name = self._subject.linker.classes, self._subject.method.owner.name
        while name and classes.exists(name):
            yield classes[name]
            name = name.rpartition("$")[0]


def _scope_of(node: Node) -> Node:
    while node.type not in _SCOPES and node.parent:
        node = node.parent
    return node


def _integer(text: str, base: int) -> int:
    """Only a decimal literal cannot set the sign bit."""
    value = int(text.rstrip("lL").replace("_", ""), base)
    bits = 64 if text[-1] in "lL" else 32
    return value - (1 << bits) if base != 10 and value >> (bits - 1) else value
