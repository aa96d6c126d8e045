"""Keeps the BIR of the JDK's methods from one run to the next.

A stored body names its operands by recipes, which the next run's linker follows. A body with an
operand that has no recipe, such as a lambda's class, is translated anew each time.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import Enum, EnumType
from typing import Any, NamedTuple

import msgspec

from jmlcheck.base import cache
from jmlcheck.bir import code, ops, types
from jmlcheck.bir.code import (
    Body,
    Claim,
    Function,
    Global,
    Handler,
    HostFunction,
    Initialiser,
    Instruction,
    Register,
    Role,
    Selector,
    Table,
)
from jmlcheck.bir.types import Array, Field, Record
from jmlcheck.bir.values import Constant
from jmlcheck.translator.classes.classfile import Method
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.values import text_of
from jmlcheck.translator.lowering.initialisers import Initialisers
from jmlcheck.translator.lowering.protocols import Lookup

_OPS = dict(ops.Op.__members__)
_ENUMS: dict[str, Callable[[Any], object]] = {
    name: each
    for module in (code, ops, types)
    for name, each in vars(module).items()
    if isinstance(each, EnumType)
}

Recipe = int | float | str | list[Any] | None
"""A plain operand stands for itself. A list has a kind, and then what names one of that kind."""


class _StoredBody(NamedTuple):
    parameters: int
    registers: list[Register]
    code: list[tuple[str, int | None, tuple[int, ...], Recipe]]
    handlers: list[tuple[int, int, int, Recipe, int]]
    roles: int


class _NoRecipeError(Exception):
    """The next run could not find this operand."""


class Translations:
    """The cache of the BIR bodies of the JDK's methods."""

    def __init__(self, key: str) -> None:
        """The key must cover the JDK, the models and the translator."""
        self._key = key
        self._stored = cache.load(key, dict[Member, bytes]) or {}
        self._count = len(self._stored)
        self._new: list[tuple[_Writer, Method, Body]] = []

    def find(self, method: Method, linker: Lookup, initialisers: Initialisers) -> Body | None:
        """The stored body, with this linker's operands."""
        if not (stored := self._stored.get(method.member)):
            return None
        return _Reader(linker, initialisers).body(msgspec.msgpack.decode(stored, type=_StoredBody))

    def add(
        self, method: Method, body: Body, linker: Lookup, made_for: Mapping[object, Member]
    ) -> None:
        """`made_for` gives the method behind each function and selector that the linker made."""
        # A model of a jar's code may be refused only for what this release of the jar lacks.
        is_for_jar = method.owner.name.startswith("org/")
        if not (is_for_jar and any(each.op is ops.Op.REFUSE for each in body.code)):
            self._new.append((_Writer(linker, made_for), method, body))

    def keep(self) -> None:
        """Lets other linkers use the new bodies, and lets go of the linkers that made them."""
        for writer, method, body in self._new:
            with suppress(_NoRecipeError, UnicodeEncodeError, OverflowError):
                self._stored[method.member] = msgspec.msgpack.encode(writer.body(body))
        self._new.clear()

    def save(self) -> None:
        """Of two runs that save at once, one's additions are lost until it runs again."""
        self.keep()
        if len(self._stored) > self._count:
            cache.save(self._key, self._stored)


class _Writer:
    def __init__(self, linker: Lookup, made_for: Mapping[object, Member]) -> None:
        self._made_for = made_for
        self._linker = linker

    def body(self, body: Body) -> _StoredBody:
        return _StoredBody(
            body.parameters,
            [*body.registers],
            [(e.op.name, e.dst, e.args, self._recipe(e.operand)) for e in body.code],
            [(e.begin, e.end, e.target, self._recipe(e.type), e.exception) for e in body.handlers],
            body.roles,
        )

    def _recipe(self, value: object) -> Recipe:
        layout, kind = self._linker.layout, type(value).__name__
        match value:
            case Enum() if kind in _ENUMS:
                return ["enum", kind, value.value]
            case None | int() | float() | str() if not isinstance(value, bool | Enum):
                return value
            case Table():
                return [kind, value.targets, value.default]
            case Claim() if value == Claim(value.kind, value.message):
                return [kind, value.kind, value.message]
            case Initialiser():
                return [kind, self._lasting(value.group.type.name)]
            case Global(field=field) | (Field() as field):
                return [kind, self._lasting(field.owner), field.name]
            case Record() | Array():
                self._lasting(layout.class_of(value).name)
                return ["type", layout.descriptor(value)]
            case Constant() if (text := text_of(value)) is not None:
                return ["string", text]
            case Constant() if value.type.name == "java.lang.Class":
                return ["mirror", layout.descriptor(value)]
            case Function() | Selector() | HostFunction() if value in self._made_for:
                member = self._made_for[value]
                self._lasting(member.owner)
                return [kind, *member]
        raise _NoRecipeError

    def _lasting(self, class_name: str) -> str:
        """Its internal name, if the next run will find the same class by it."""
        classes = self._linker.classes
        cls = classes[class_name.replace(".", "/")]
        if cls in classes.made or not all(each.is_jdk for each in classes.hierarchy(cls)):
            raise _NoRecipeError
        return cls.name


class _Reader:
    def __init__(self, linker: Lookup, initialisers: Initialisers) -> None:
        self._initialisers = initialisers
        self._linker = linker

    def body(self, stored: _StoredBody) -> Body:
        follow = self._follow
        instructions = [
            Instruction(_OPS[op], dst, args, follow(x) if type(x) is list else x, None)
            for op, dst, args, x in stored.code
        ]
        handlers = [
            Handler(begin, end, target, follow(caught) if type(caught) is list else None, register)
            for begin, end, target, caught, register in stored.handlers
        ]
        return Body(stored.parameters, stored.registers, instructions, handlers, Role(stored.roles))

    def _follow(self, recipe: list[Any]) -> Any:  # noqa: ANN401
        linker, layout, classes = self._linker, self._linker.layout, self._linker.classes
        match recipe:
            case "Field", owner, name:
                return layout.field(classes[owner].fields[name])
            case "Function", *member:
                return linker.function(classes.method(Member(*member)))
            case "Selector", *member:
                return linker.selector(classes.method(Member(*member)), from_user=False)
            case "HostFunction", *member:
                return linker.host_function(Member(*member))
            case "Global", owner, name:
                return layout.static(classes[owner].fields[name])
            case "Initialiser", name:
                function = self._initialisers.function(classes[name])
                assert function
                return Initialiser(layout.statics(classes[name]), function)
            case "enum", name, value:
                return _ENUMS[name](value)
            case "Table", targets, default:
                return Table(targets, default)
            case "Claim", kind, message:
                return Claim(kind, message)
        kind, argument = recipe
        return {"type": layout.type, "string": layout.string, "mirror": layout.mirror}[kind](
            argument
        )
