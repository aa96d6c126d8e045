"""A model's types and constants, and what their names stand for."""

import copy
import difflib
import operator
from collections.abc import Collection, Mapping
from typing import NamedTuple, Self, TypeVar

from lark import Token

from jmlcheck.bir.types import Access, Array, Field, Primitive, Record, Trait, Type
from jmlcheck.bir.values import TEXT, Constant
from jmlcheck.translator.model.parser import MAX_DEPTH, Text
from jmlcheck.translator.model.sorts import (
    LEAST_INT,
    LOCK,
    MOST_INT,
    STRING,
    THREAD,
    ArrayOf,
    Boolean,
    Enumeration,
    Extended,
    Integer,
    Literal,
    Null,
    Opaque,
    RecordOf,
    Sort,
    TypeVariable,
    default_of,
    fits,
    holds,
)
from jmlcheck.translator.source.grammars import Node

_T = TypeVar("_T")
_LITERALS: dict[str, tuple[int, Sort]] = {
    "true": (1, Boolean()),
    "false": (0, Boolean()),
    "null": (0, Null()),
}
_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_PREDEFINED: dict[str, Sort] = {str(each): each for each in (LOCK, THREAD, STRING)}
_LONGEST_TYPE = 1000


class Variable(NamedTuple):
    """A declared variable or parameter, with its type and its initial value."""

    name: Token
    sort: Sort
    initial: Literal
    computed: Node | None = None
    """Its initialiser, if that is no constant."""


class Scope:
    """The types and constants of a model, by name."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self.constants: dict[str, dict[str, tuple[Literal, Sort]]] = {}
        """An enum's members too."""
        self.sorts: dict[str, Sort] = {}
        self.typedefs: dict[str, int] = {}
        """The types of extensions, each with how many arguments it takes."""
        self._types: dict[object, Type] = {}
        self._strings: dict[str, Constant] = {}

    def reading(self, text: Text) -> Self:
        """The same names, for another text."""
        other = copy.copy(self)
        other.text = text
        return other

    def declare(self, names: dict[str, _T], name: Token, meaning: _T) -> None:
        if name in names:
            raise self.text.error(name, f"`{name}` is declared twice")
        names[str(name)] = meaning

    def look_up(self, names: Mapping[str, _T], name: Token, what: str) -> _T:
        if name not in names:
            close = difflib.get_close_matches(name, names, n=1)
            advice = f"; did you mean `{close[0]}`?" if close else ""
            raise self.text.error(name, f"there is no {what} `{name}`{advice}")
        return names[name]

    def require(self, node: Node | Token, found: Sort, wanted: Sort) -> None:
        if not fits(found, wanted):
            raise self.text.error(node, f"this has the type {found}, where {wanted} is needed")

    def named_sort(self, name: Token) -> Sort:
        return self.sorts.get(name) or self.look_up(_PREDEFINED | self.sorts, name, "type")

    def record(self, name: Token) -> RecordOf:
        sort = self.named_sort(name)
        if not isinstance(sort, RecordOf):
            raise self.text.error(name, f"{sort} is no record")
        return sort

    def throwable(self, name: Token) -> RecordOf:
        if not self.record(name).is_throwable:
            raise self.text.error(name, f"{name} is no `throwable record`")
        return self.record(name)

    def sort(self, node: Node, variables: Collection[str] = ()) -> Sort:
        match node.data, node.children:
            case "boolean", _:
                return Boolean()
            case "int", _:
                return Integer()
            case "ranged", [wraps, low, high]:
                ranged = Integer(self.integer(low), self.integer(high), bool(wraps))
                if ranged.low > ranged.high:
                    raise self.text.error(node, "this range is empty")
                return ranged
            case "array", [element, _]:
                return self.bounded(node, ArrayOf(self.sort(element, variables)))
            case "named" | "name", [name]:
                return self.named_sort(name)
            case "type_variable", [name] if name[1:] in variables:
                return TypeVariable(name[1:])
            case "type_variable", [name]:
                raise self.text.error(node, f"{name} is not declared; write <{name}> after a name")
            case "extension_type", [owner, name, arguments]:
                whole = name.update(value=f"{owner}.{name}")
                count = self.look_up(self.typedefs, whole, "type")
                if count != len(arguments.children):
                    raise self.text.error(node, f"{whole} takes {count} types in <...>")
                sorts = tuple(self.sort(each, variables) for each in arguments.children)
                return self.bounded(node, Extended(str(whole), sorts))
        raise self.text.error(node, "a type is needed here")

    def bounded(self, node: Node, sort: Sort) -> Sort:
        """Aliases can make a type deep, or huge, in a few words."""
        name = str(sort)
        if name.count("[]") + name.count("<") > MAX_DEPTH or len(name) > _LONGEST_TYPE:
            raise self.text.error(node, f"a type has at most {MAX_DEPTH} dimensions and arguments")
        return sort

    def type_of(self, sort: Sort) -> Type:
        """For a reference."""
        if isinstance(sort, RecordOf | Enumeration | Opaque):
            return sort.type
        if sort not in self._types and isinstance(sort, ArrayOf):
            self._types[sort] = Array(holds(sort.element) or self.type_of(sort.element))
        elif sort not in self._types:
            shape = Field(str(sort), "$shape", 0, Primitive.INT, Access.INTERNAL)
            parts = Field(str(sort), "$parts", 1, None, Access.INTERNAL)
            name = str(sort).partition("<")[0].removesuffix(".type")
            self._types[sort] = Record(name, (shape, parts), traits=Trait.EXTENSION)
        return self._types[sort]

    def string(self, text: str) -> Constant:
        return self._strings.setdefault(text, Constant(text, TEXT))

    def variable(self, node: Node) -> Variable:
        """For a parameter and a field too."""
        declared, name, *given = node.children
        sort, initial = self.sort(declared), next(iter(given), None)
        if initial is None or not self._is_constant(initial):
            return Variable(name, sort, default_of(sort), initial)
        value, found = self.evaluate(initial)
        self.require(initial, found, sort)
        return Variable(name, sort, self._in_range(initial, value, sort))

    def integer(self, node: Node) -> int:
        value, sort = self.evaluate(node)
        self.require(node, sort, Integer())
        assert isinstance(value, int)
        return value

    def _is_constant(self, node: Node) -> bool:
        match node.data, node.children:
            case "signed" | "cast", [_, operand]:
                return self._is_constant(operand)
            case "arithmetic", [left, sign, right]:
                return sign in _OPERATORS and self._is_constant(left) and self._is_constant(right)
            case "field", [group, _]:
                return group.data == "name" and group.children[0] in self.constants
        return node.data in (*_LITERALS, "number", "string")

    def evaluate(self, node: Node) -> tuple[Literal, Sort]:
        """A constant expression."""
        if node.data in _LITERALS:
            return _LITERALS[node.data]
        match node.data, node.children:
            case "number", [digits]:
                return self._number(node, digits, 1)
            case "string", [quoted]:
                return self.string(quoted[1:-1]), STRING
            case "signed", ["-", operand] if operand.data == "number":
                return self._number(node, operand.children[0], -1)
            case "signed", [sign, operand]:
                return Integer().wrapped(_OPERATORS[sign](0, self.integer(operand))), Integer()
            case "arithmetic", [left, sign, right] if sign in _OPERATORS:
                number = _OPERATORS[sign](self.integer(left), self.integer(right))
                return Integer().wrapped(number), Integer()
            case "cast", [declared, operand]:
                sort, (value, found) = self.sort(declared), self.evaluate(operand)
                self.require(operand, found, sort)
                return self._in_range(operand, value, sort), sort
            case "field", [group, name] if group.data == "name":
                constants = self.look_up(self.constants, group.children[0], "group of constants")
                return self.look_up(constants, name, "constant")
        raise self.text.error(node, "only literals, constants, casts, +, - and * can stand here")

    def _number(self, node: Node, digits: str, sign: int) -> tuple[int, Sort]:
        if digits != "0" and digits.startswith("0") and digits.isdecimal():
            raise self.text.error(node, "no number is octal, so leave out the leading 0")
        if len(digits) > len(str(MOST_INT)) or not LEAST_INT <= sign * int(digits, 0) <= MOST_INT:
            raise self.text.error(node, "this number does not fit 32 bits")
        return sign * int(digits, 0), Integer()

    def _in_range(self, node: Node, value: Literal, sort: Sort) -> Literal:
        if not (isinstance(sort, Integer) and isinstance(value, int)):
            return value
        if not (sort.wraps or sort.low <= value <= sort.high):
            raise self.text.error(node, f"{value} is outside {sort}")
        return sort.wrapped(value)
