"""Finds what the operands of a listing's instructions stand for."""

from typing import TYPE_CHECKING

from lark import Token

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.bir.code import Claim, Initialiser, Part, Shown
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind, Primitive, Type
from jmlcheck.bir.values import Constant
from jmlcheck.translator.classes.classfile import PROTECTED, PUBLIC, STATIC
from jmlcheck.translator.classes.descriptors import CLASS, is_reference
from jmlcheck.translator.listing import statements
from jmlcheck.translator.listing.annotations import read_number
from jmlcheck.translator.listing.statements import Statement
from jmlcheck.translator.listing.text import INTS, Text

if TYPE_CHECKING:
    from jmlcheck.translator.listing.linker import ListingLinker

HOLDS = {str(each): each for each in Primitive}
_PARTS = {str(each): each for each in Part}
_CLAIM_KINDS = {
    kind: kind
    for kind in (
        *("precondition", "postcondition", "signals", "invariant", "constraint", "initially"),
        *("assignable", "non-null", "assertion", "loop-invariant", "loop-variant", "undefined"),
        *("exception", "lock-discipline"),
    )
}
_LETTERS = {Kind.INT: "I", Kind.MATH: "I", Kind.LONG: "J", Kind.FLOAT: "F", Kind.DOUBLE: "D"}
_DISTANCES = range(1 << 16)
_RANGES = {
    Op.COMPARE: range(-1, 2),
    Op.WRAP: range(-64, 33),
    Op.BEGIN_OLD: _DISTANCES,
    Op.FRESH: _DISTANCES,
}


class Operands:
    """The reader of the operands of a listing's instructions."""

    def __init__(self, text: Text, linker: "ListingLinker") -> None:
        self._text, self._linker = text, linker
        self._layout, self._records = linker.layout, linker.records

    def read(self, statement: Statement, result: Kind | None, file: str | None) -> object:
        """For all but jumps. `file` is that of a place that gives only a line."""
        op, text, code = statement.op, self._text, self._linker.code
        if (token := statement.get("x")) is None:
            return None
        with text.blaming(token):
            if op in statements.ON_CONTRACTS:
                return code.contract(token)
            if op in (Op.CALL, Op.CALL_VIRTUAL):
                return code.function(token) if op is Op.CALL else code.selector(token)
            if op in (*statements.ON_FIELDS, Op.GET_GLOBAL, Op.SET_GLOBAL):
                return self._field(statement)
            if op in statements.ON_TYPES:
                return self.made_type(token) if op is Op.NEW_RECORD else self.type(token)
            if op in statements.ON_GROUPS:
                return self._group(op, token)
            if op is Op.CONSTANT:
                return self._constant(statement, result)
            if op in (*statements.CLAIMING, Op.REACH, Op.SHOW):
                return self._words(statement, file)
            return text.integer(token, _RANGES.get(op, INTS))

    def type(self, token: Token) -> Type:
        descriptor = self._records.descriptor(token)
        if not is_reference(descriptor):
            raise self._text.error(token, "this must be a class or an array")
        with self._text.blaming(token):
            return self._layout.type(descriptor)

    def made_type(self, token: Token) -> Type:
        cls = self._records.class_named(token)
        if cls.is_interface or cls.name == CLASS:
            raise self._text.error(token, f"no code can make an instance of {cls}")
        return self._layout.record(cls.name)

    def _field(self, statement: Statement) -> object:
        op, name = statement.op, statement["field"]
        field = self._records.field(statement.get("owner"), name)
        is_static, wants_static = bool(field.access & STATIC), op not in statements.ON_FIELDS
        if is_static != wants_static and op is not Op.ALLOW_FIELD:
            raise self._text.error(name, f"this field is {'' if is_static else 'not '}static")
        is_hidden = field.owner.is_jdk and not field.access & (PUBLIC | PROTECTED)
        if is_hidden and op in (Op.SET_FIELD, Op.SET_GLOBAL):
            raise self._text.error(name, "only the JDK may write this field")
        if not is_static:
            if field.owner.is_interface:
                raise self._text.error(name, "an interface's field has no slot")
            return self._layout.field(field)
        return self._layout.static(field) if wants_static else self._layout.static(field).field

    def _group(self, op: Op, token: Token) -> Constant | Initialiser:
        cls = self._records.class_named(token)
        if op is not Op.INITIALISE:
            return self._layout.statics(cls)
        if (function := self._linker.initialisers.function(cls)) is None:
            raise self._text.error(token, f"{cls} has no initialiser")
        return Initialiser(self._layout.statics(cls), function)

    def _constant(self, statement: Statement, result: Kind | None) -> object:
        text, token, number = self._text, statement["x"], statement.get("number")
        if result is not Kind.REF:
            if not (number and result):
                raise text.error(token, "this must be a number")
            return read_number(text, number, _LETTERS[result]).value
        if number and number != "0":
            raise text.error(token, "a number is no reference")
        if literal := statement.get("text"):
            return self._layout.string(text.word(literal))
        if (of := statement.get("of")) is None:
            return None
        if statement["kind"] == "class":
            return self._layout.mirror(self._records.descriptor(of, may_be_void=True))
        cls = self._records.class_named(of)
        if statement["kind"] == "statics":
            return self._layout.statics(cls)
        if not cls.source or self._layout.record(cls.name).fields:
            raise text.error(of, "only a record with no fields has a constant instance")
        return Constant(cls.name, self.made_type(of))

    def _words(self, statement: Statement, file: str | None) -> Claim | Diagnostic | Shown:
        text, by = self._text, statement.get("by")
        message, place = text.word(statement["text"]), self._place(statement, "at", file)
        function = self._linker.code.function(by) if by else None
        if statement.op is Op.REACH:
            return Diagnostic(message, place)
        if statement.op is Op.SHOW:
            assert function
            word = statement.get("holds")
            holds = text.one_of(word, HOLDS) if word else None
            return Shown(message, holds, function, text.one_of(statement["kind"], _PARTS))
        clause = statement.get("clause")
        return Claim(
            text.one_of(statement["kind"], _CLAIM_KINDS),
            message,
            place,
            text.word(clause) if clause else None,
            self._place(statement, "from", file),
            function,
        )

    def _place(self, statement: Statement, word: str, file: str | None) -> Place | None:
        if (line := statement.get(f"{word}_line")) is None:
            return None
        named = statement.get(f"{word}_file")
        return place_in(
            self._text, self._text.file(named) if named else file, self._text.line(line), line
        )


def place_in(text: Text, file: str | None, line: int, token: Token) -> Place:
    if file is None:
        raise text.error(token, 'a line needs a file; put `in "Name.java";` before it')
    return Place(file, line)
