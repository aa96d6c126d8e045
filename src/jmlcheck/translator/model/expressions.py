"""Types the expressions of one routine, and writes their code."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from typing import NamedTuple

from jmlcheck.bir.builder import Builder, Label
from jmlcheck.bir.code import Claim
from jmlcheck.bir.ops import BRANCHES, Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.model.declarations import Declarations
from jmlcheck.translator.model.sorts import (
    LOCK,
    ArrayOf,
    Boolean,
    Integer,
    RecordOf,
    Sort,
    default_of,
    fits,
    kind_of,
)
from jmlcheck.translator.source.grammars import Node

_SKIPPING = {*BRANCHES, Op.JUMP}
_ARITHMETIC = {
    "+": Op.ADD,
    "-": Op.SUB,
    "*": Op.MUL,
    "/": Op.DIV,
    "%": Op.REM,
    "&": Op.BIT_AND,
    "|": Op.BIT_OR,
    "^": Op.BIT_XOR,
    "shl": Op.SHL,
    "shr": Op.SHR,
    "ushr": Op.USHR,
}
_BRANCHES = {"==": Op.IF_EQ, "!=": Op.IF_NE, "<": Op.IF_LT, "<=": Op.IF_LE}
_MIRRORED = {">": "<", ">=": "<="}
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


class Setting(Enum):
    """The kind of place where an expression stands, which says what it may do."""

    PROPOSITION = "a proposition"
    FUN = "a `fun`"
    GUARD = "a guard"
    INITIALISER = "a global's initialiser"
    ACTION = "an action"
    STATEMENT = "a statement"

    @property
    def only_looks(self) -> bool:
        return self in (Setting.PROPOSITION, Setting.FUN, Setting.GUARD)


class Typed(NamedTuple):
    """The register that holds an expression's value, with the value's type."""

    register: int
    sort: Sort


class Access(NamedTuple):
    """A variable, a field or an element."""

    sort: Sort
    read: Callable[[], int]
    write: Callable[[int], None] | None


class Expressions:
    """The type checker and code writer of one routine's expressions. A subclass adds calls."""

    def __init__(self, names: Declarations, out: Builder, setting: Setting) -> None:
        self.names, self.out, self.setting = names, out, setting
        self.locals: dict[str, Typed] = {}
        self._guard_start = 0
        self._known: dict[Node, Typed] = {}
        """What the earlier guards of this location are sure to have computed."""

    def called(self, node: Node) -> Typed | None:
        """None if it gives no value."""
        raise NotImplementedError

    def begin_location(self) -> None:
        self._known = {}

    @contextmanager
    def standing_in(self, setting: Setting) -> Iterator[None]:
        outer, self.setting, self._guard_start = self.setting, setting, len(self.out.code)
        try:
            yield
        finally:
            self.setting = outer

    def require_effects(self, node: Node, what: str) -> None:
        if self.setting.only_looks:
            raise self.names.text.error(node, f"{self.setting.value} may not {what}")

    def value_for(self, node: Node, wanted: Sort) -> int:
        return self.converted(node, self.value(node), wanted)

    def converted(self, node: Node, value: Typed, wanted: Sort) -> int:
        """Brought into the range of the type."""
        self.names.require(node, value.sort, wanted)
        if isinstance(wanted, Integer) and wanted not in (value.sort, Integer()):
            return (self._wrapped if wanted.wraps else self._checked)(value.register, wanted)
        return value.register

    def jump_if(self, node: Node, outcome: bool, target: Label) -> None:
        out = self.out
        match node.data, node.children:
            case "negation", [operand]:
                self.jump_if(operand, not outcome, target)
            case "logical", [left, sign, right]:
                decides, after = sign != "&&", Label()
                self.jump_if(left, sign == "||", target if decides == outcome else after)
                self.jump_if(right, outcome, target)
                out.here(after)
            case "equals" | "orders", [left, sign, right]:
                first, second = self._operands(left, right, are_numbers=node.data == "orders")
                sign = sign if outcome else _OPPOSITES[sign]
                if sign in _MIRRORED:
                    first, sign, second = second, _MIRRORED[sign], first
                out.emit(_BRANCHES[sign], first, second, operand=target)
            case "true" | "false", _ if (node.data == "true") != outcome:
                pass
            case _:
                branch = Op.IF_NONZERO if outcome else Op.IF_ZERO
                out.emit(branch, self.value_for(node, Boolean()), operand=target)

    def assign(self, target: Node, value: Node) -> None:
        access = self.access(target)
        if not (access and access.write):
            raise self.names.text.error(target, "nothing can be assigned to this")
        register = self.value_for(value, access.sort)
        is_nameless = value.data == "new_array" or (value.data, access.sort) == ("new_record", LOCK)
        if target.data == "name" and is_nameless:
            name = self.out.constant(Kind.REF, self.names.string(str(target.children[0])))
            self.out.emit(Op.LABEL, register, name)
        access.write(register)

    def access(self, node: Node) -> Access | None:
        names, out = self.names, self.out
        match node.data, node.children:
            case "name", [name] if name in self.locals:
                register, sort = self.locals[name]
                return Access(
                    sort, lambda: register, lambda it: out.emit(Op.MOVE, it, dst=register)
                )
            case "name", [name]:
                if name not in names.globals:
                    if name in names.sorts:
                        problem = f"`{name}` is a type; write ({name}) (VALUE)"
                        raise names.text.error(name, problem)
                    names.look_up(dict.fromkeys([*self.locals, *names.globals]), name, "variable")
                variable, sort = names.globals[name]
                return self._slot(sort, Op.GET_GLOBAL, Op.SET_GLOBAL, (), variable)
            case "field", [owner, name] if not self._is_group(owner):
                register, sort = self.value(owner)
                if isinstance(sort, ArrayOf) and name == "length":
                    return Access(
                        Integer(), lambda: out.compute(Kind.INT, Op.LENGTH, register), None
                    )
                fields = sort.fields if isinstance(sort, RecordOf) else {}
                field, sort = names.look_up(fields, name, f"field of {sort} named")
                return self._slot(sort, Op.GET_FIELD, Op.SET_FIELD, (register,), field)
            case "element_at", [array, index]:
                register, sort = self.value(array)
                if not isinstance(sort, ArrayOf):
                    raise names.text.error(array, f"this has the type {sort}, which is no array")
                place = register, self.value_for(index, Integer())
                return self._slot(sort.element, Op.GET_SLOT, Op.SET_SLOT, place, None)
        return None

    def _is_group(self, node: Node) -> bool:
        name = node.children[0] if node.data == "name" else ""
        is_variable = name in self.locals or name in self.names.globals
        return name in self.names.constants and not is_variable

    def _slot(self, sort: Sort, get: Op, put: Op, args: tuple[int, ...], operand: object) -> Access:
        return Access(
            sort,
            lambda: self.out.compute(kind_of(sort), get, *args, operand=operand),
            lambda value: self.out.emit(put, *args, value, operand=operand),
        )

    def value(self, node: Node) -> Typed:
        if self.setting is not Setting.GUARD:
            return self._computed(node)
        value = self._known.get(node) or self._computed(node)
        if not any(each.op in _SKIPPING for each in self.out.code[self._guard_start :]):
            self._known[node] = value
        return value

    def _computed(self, node: Node) -> Typed:
        names, out = self.names, self.out
        if access := self.access(node):
            return Typed(access.read(), access.sort)
        match node.data, node.children:
            case "negation" | "logical" | "equals" | "orders", _:
                return Typed(self._truth(node), Boolean())
            case "signed", [sign, operand] if operand.data != "number":
                operands = out.constant(Kind.INT, 0), self.value_for(operand, Integer())
                return Typed(out.compute(Kind.INT, _ARITHMETIC[sign], *operands), Integer())
            case "arithmetic", [left, sign, right]:
                operands = self._operands(left, right, are_numbers=True)
                return Typed(out.compute(Kind.INT, _ARITHMETIC[sign], *operands), Integer())
            case "conditional", [test, then, otherwise]:
                return self._conditional(test, then, otherwise)
            case "cast", [declared, operand]:
                return self._cast(operand, names.sort(declared))
            case "instance_of", [operand, _, name]:
                (register, sort), wanted = self.value(operand), names.record(name)
                if not isinstance(sort, RecordOf):
                    raise names.text.error(operand, f"this has the type {sort}, which is no record")
                test = out.compute(Kind.INT, Op.INSTANCE_OF, register, operand=wanted.type)
                return Typed(test, Boolean())
            case "new_record" | "new_array", _:
                self.require_effects(node, "make an object")
                return (
                    self._new_record(node) if node.data == "new_record" else self._new_array(node)
                )
            case "call" | "operation" | "start_thread" | "position", _:
                if result := self.called(node):
                    return result
                raise names.text.error(node, "this gives no value")
        value, sort = names.evaluate(node)
        return Typed(out.constant(kind_of(sort), value), sort)

    def _truth(self, node: Node) -> int:
        result, after = self.out.constant(Kind.INT, 0), Label()
        self.jump_if(node, False, after)
        self.out.emit(Op.CONSTANT, operand=1, dst=result)
        self.out.here(after)
        return result

    def _cast(self, operand: Node, wanted: Sort) -> Typed:
        value = self.value(operand)
        if isinstance(wanted, RecordOf) and isinstance(value.sort, RecordOf):
            self.out.emit(Op.CAST, value.register, operand=wanted.type)
            return Typed(value.register, wanted)
        return Typed(self.converted(operand, value, wanted), wanted)

    def _operands(self, left: Node, right: Node, *, are_numbers: bool) -> tuple[int, int]:
        if are_numbers:
            return self.value_for(left, Integer()), self.value_for(right, Integer())
        first, second = self.value(left), self.value(right)
        self._common_sort(right, first.sort, second.sort)
        return first.register, second.register

    def _common_sort(self, node: Node, first: Sort, second: Sort) -> Sort:
        if fits(first, second):
            return Integer() if isinstance(first, Integer) else second
        if isinstance(first, RecordOf) and not fits(second, first):
            above = (self.names.sorts.get(each.name) for each in first.type.supertypes)
            first = next((each for each in above if each and fits(second, each)), first)
        self.names.require(node, second, first)
        return first

    def _conditional(self, test: Node, then: Node, otherwise: Node) -> Typed:
        out, other, after = self.out, Label(), Label()
        self.jump_if(test, False, other)
        first = self.value(then)
        result = out.compute(kind_of(first.sort), Op.MOVE, first.register)
        out.emit(Op.JUMP, operand=after)
        out.here(other)
        second = self.value(otherwise)
        out.emit(Op.MOVE, second.register, dst=result)
        out.here(after)
        return Typed(result, self._common_sort(otherwise, first.sort, second.sort))

    def _new_record(self, node: Node) -> Typed:
        out, [name] = self.out, node.children
        if self.names.named_sort(name) == LOCK:
            return Typed(out.compute(Kind.REF, Op.NEW_RECORD, operand=LOCK.type), LOCK)
        sort = self.names.record(name)
        made = out.compute(Kind.REF, Op.NEW_RECORD, operand=sort.type)
        for field, its_sort in sort.fields.values():
            if default := default_of(its_sort):
                out.emit(
                    Op.SET_FIELD, made, out.constant(kind_of(its_sort), default), operand=field
                )
        return Typed(made, sort)

    def _new_array(self, node: Node) -> Typed:
        names, out = self.names, self.out
        declared, length, brackets = node.children
        element = names.sort(declared)
        for _ in brackets.children:
            element = names.bounded(node, ArrayOf(element))
        sort = ArrayOf(element)
        left = out.compute(Kind.INT, Op.MOVE, self.value_for(length, Integer()))
        made = out.compute(Kind.REF, Op.NEW_ARRAY, left, operand=names.type_of(sort))
        if default := default_of(element):
            again = out.here()
            with out.unless(Op.IF_ZERO, left):
                out.emit(Op.SUB, left, out.constant(Kind.INT, 1), dst=left)
                out.emit(Op.SET_SLOT, made, left, out.constant(kind_of(element), default))
                out.emit(Op.JUMP, operand=again)
        return Typed(made, sort)

    def _wrapped(self, register: int, sort: Integer) -> int:
        """In 64 bits, and moved up by a multiple of the size, so that nothing is negative."""
        out, size = self.out, sort.high - sort.low + 1
        lift = out.constant(Kind.LONG, -sort.low + ((1 << 32) // size + 1) * size)
        lifted = out.compute(Kind.LONG, Op.ADD, register, lift)
        rest = out.compute(Kind.LONG, Op.REM, lifted, out.constant(Kind.LONG, size))
        return out.compute(Kind.INT, Op.ADD, rest, out.constant(Kind.INT, sort.low))

    def _checked(self, register: int, sort: Integer) -> int:
        out, outside = self.out, Claim("exception", f"a value is outside {sort}")
        low, high = out.constant(Kind.INT, sort.low), out.constant(Kind.INT, sort.high)
        for smaller, larger in ((low, register), (register, high)):
            with out.unless(Op.IF_LE, smaller, larger):
                out.emit(Op.FAIL, operand=outside)
        return register
