"""Reads the body of one function, or of one block of a contract."""

from collections.abc import Sequence
from dataclasses import dataclass

from lark import Token

from jmlcheck.bir.code import Body, Handler, Instruction, Register, Role, Table
from jmlcheck.bir.ops import BRANCHES, Op
from jmlcheck.bir.types import Kind, Primitive
from jmlcheck.translator.listing.operands import HOLDS, Operands, place_in
from jmlcheck.translator.listing.statements import Statement, split
from jmlcheck.translator.listing.text import INTS, Node, Text, parts, without_number

MOST_WORK = 1 << 26
"""Instructions times registers and handlers, which is what loading a function costs."""
_KINDS = {str(each): each for each in Kind}
_OWN = Role.CHECKS | Role.CONSTRUCTOR | Role.MAKES_EXCEPTION | Role.HARNESS | Role.TAKES_TIME_OUT
_OWN |= Role.RELAYS_HASH | Role.FORGETS_HASH
_ROLES = {str(e.name).lower(): e for e in _OWN}


@dataclass(frozen=True)
class Listed:
    """A body, and where its parts are in the listing."""

    name: Token
    body: Body
    statements: Sequence[Token]


class BodyReader:
    """The reader of one body in a listing."""

    def __init__(self, text: Text, operands: Operands, name: Token, node: Node) -> None:
        self._text, self._operands, self._name, self._node = text, operands, name, node
        self._registers: list[Register] = []
        self._numbers: dict[str, int] = {}
        self._labels: dict[str, int] = {}

    def read(self, roles: Role) -> Listed:
        """Raises InputError."""
        text, node = self._text, self._node
        parameters, flags, *items = node.children
        for group in parts(node, "registers"):
            for register in group.children:
                self._declare(*register.children)
        lines: list[tuple[Token, str | None]] = []
        file = None
        for item in items:
            if isinstance(item, Token):
                lines.append((item, file))
            elif item.data == "file":
                file = text.file(item.children[0])
            elif item.data == "label":
                text.declare(self._labels, item.children[0], len(lines))
        if not lines:
            raise text.error(self._name, "this has no instructions")
        handlers = [self._handler(each, len(lines)) for each in parts(node, "handler")]
        if (
            len(lines) * len(self._registers) + 16 * sum(e.end - e.begin for e in handlers)
            > MOST_WORK
        ):
            problem = f"instructions times registers and handlers pass the limit of {MOST_WORK:,}"
            raise text.error(self._name, f"this is too large: its {problem}")
        code, tokens = [], []
        for token, file in lines:
            line, statement = split(text, token)
            code.append(self._instruction(statement, file))
            code[-1].place = None if line is None else place_in(text, file, line, token)
            tokens.append(statement.whole)
        count = len(parameters.children) if parameters else 0
        roles |= Role(text.bits(flags, _ROLES))
        return Listed(self._name, Body(count, self._registers, code, handlers, roles), tokens)

    def _declare(self, kind_word: Token, name: Token, holds_word: Token | None) -> None:
        text = self._text
        text.declare(self._numbers, name, len(self._registers))
        kind, shown = text.one_of(kind_word, _KINDS), without_number(text.word(name))
        shown = "" if shown[:1] == "$" and shown[1:].isdigit() else shown
        holds: Primitive | None = HOLDS.get(kind) if shown else None
        self._registers.append(
            Register(shown, kind, text.one_of(holds_word, HOLDS) if holds_word else holds)
        )

    def _register(self, token: Token) -> int:
        return self._text.find(self._numbers, token, "register")

    def _label(self, token: Token) -> int:
        return self._text.find(self._labels, token, "label")

    def _handler(self, node: Node, length: int) -> Handler:
        register, type_, *labels = node.children
        begin, end, target = map(self._label, labels)
        exception = self._register(register)
        if self._registers[exception].kind is not Kind.REF:
            raise self._text.error(register, "an exception needs a `ref` register")
        if begin > end:
            raise self._text.error(labels[1], "the range ends before it begins")
        if target == length:
            raise self._text.error(labels[2], "no instruction follows this label")
        return Handler(begin, end, target, self._operands.type(type_) if type_ else None, exception)

    def _instruction(self, statement: Statement, file: str | None) -> Instruction:
        op, destination = statement.op, statement.get("d")
        dst = self._register(destination) if destination else None
        operand: object
        if op is Op.JUMP or op in BRANCHES:
            operand = self._label(statement["x"])
        elif op is Op.SELECT:
            operand = self._table(statement)
        else:
            result = None if dst is None else self._registers[dst].kind
            operand = self._operands.read(statement, result, file)
        return Instruction(
            op, dst, tuple(map(self._register, statement.arguments())), operand, None
        )

    def _table(self, statement: Statement) -> Table:
        targets: dict[int, int] = {}
        for key, label in statement.cases():
            if (number := self._text.integer(key, INTS)) in targets:
                raise self._text.error(key, "this case is given twice")
            targets[number] = self._label(label)
        return Table(targets, self._label(statement["default"]))
