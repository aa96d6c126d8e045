"""Finds the constructors that provably do nothing but fill the new object's fields."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from itertools import accumulate

from jmlcheck.engines.symbolic.floats import bits_of
from jmlcheck.engines.symbolic.recipes import RECIPES
from jmlcheck.result.examples import Plain
from jmlcheck.tools.testgen.facts import RECORD
from jmlcheck.translator.classes.classfile import STATIC, SYNTHETIC, ClassFile, FieldInfo, Method
from jmlcheck.translator.classes.constant_pool import Literal, Member
from jmlcheck.translator.classes.descriptors import OBJECT, signature, slots_of
from jmlcheck.translator.classes.hierarchy import Classes

_HARMLESS = {OBJECT, RECORD, "java/lang/Number", *RECIPES}
"""Their constructors with no parameters neither fail nor touch anything else."""
_NULL_CHECK = Member("java/util/Objects", "requireNonNull", f"(L{OBJECT};)L{OBJECT};")
_MOST_DEPTH = 20


class Mark(Enum):
    """A value in a constructor that is neither a parameter nor a known constant."""

    THIS = auto()
    OTHER = auto()
    """A value that no input has, so that the test must write the field again."""


Source = int | Plain | Mark | None
"""A number is a parameter's position."""


@dataclass
class Filling:
    """The effect of a simple constructor: the source of each field that it sets."""

    constructor: Method
    fields: dict[FieldInfo, Source] = field(default_factory=dict)
    non_null: set[int] = field(default_factory=set)
    """The parameters that it throws for if they are null."""


class _UnknownEffectError(Exception):
    pass


class Constructors:
    """An analysis of which constructors only fill fields, and so can build a test's input."""

    def __init__(self, classes: Classes) -> None:
        self._classes = classes
        self.fillings_of = cache(self._fillings_of)

    def _fillings_of(self, cls: ClassFile) -> list[Filling]:
        found = []
        for method in cls.methods.values():
            if method.is_constructor and not method.access & SYNTHETIC:
                positions = range(len(signature(method.descriptor)[0]))
                try:
                    self._run(method, [Mark.THIS, *positions], filling := Filling(method), 0)
                except _UnknownEffectError:
                    continue
                found.append(filling)
        return found

    def implicit(self, cls: ClassFile) -> Method | None:
        """A record's canonical constructor, if it does no more than one that javac makes."""
        fields = (each for each in cls.fields.values() if not each.access & STATIC)
        copied = {each: at for at, each in enumerate(fields)}
        found = (e for e in self.fillings_of(cls) if e.fields == copied and not e.non_null)
        return next((e.constructor for e in found if cls.super_name == RECORD), None)

    def _run(self, method: Method, given: Sequence[Source], filling: Filling, depth: int) -> None:
        """Only code with no branch is followed."""
        if not method.code or depth > _MOST_DEPTH:
            raise _UnknownEffectError
        slots = accumulate(map(slots_of, method.parameter_types), initial=0)
        variables = dict(zip(slots, given, strict=False))
        stack: list[Source] = []
        for instruction in method.code.insns:
            match instruction:
                case "load", (_, slot) if slot in variables:
                    stack.append(variables[slot])
                case "literal", (value,):
                    stack.append(_source_of(value))
                case "new", (name,) if name in _HARMLESS:
                    stack.append(Mark.OTHER)
                case "duplicate", (1, 0):
                    stack.append(stack[-1])
                case "discard", (1,):
                    stack.pop()
                case "put_field", (member,) if stack[-2] is Mark.THIS:
                    filling.fields[self._classes.field(member)] = stack.pop()
                    stack.pop()
                case "invoke", (_, member) if member == _NULL_CHECK and isinstance(stack[-1], int):
                    filling.non_null.add(stack[-1])
                case "invoke", (_, member) if member.name == "<init>":
                    start = len(stack) - len(signature(member.descriptor)[0]) - 1
                    stack, arguments = stack[:start], stack[start:]
                    self._construct(member, arguments, filling, depth)
                case "leave", _:
                    return
                case _:
                    raise _UnknownEffectError

    def _construct(self, member: Member, given: list[Source], filling: Filling, depth: int) -> None:
        if member.owner in _HARMLESS and member.descriptor == "()V":
            return
        if given[0] is not Mark.THIS or self._classes[member.owner].is_jdk:
            raise _UnknownEffectError
        self._run(self._classes.method(member), given, filling, depth + 1)


def _source_of(constant: Literal) -> Source:
    if isinstance(constant.value, float):
        return Plain(constant.type, bits_of(32 if constant.type == "F" else 64, constant.value))
    if isinstance(constant.value, int):
        return Plain(constant.type, constant.value)
    return None if constant.type == "null" else Mark.OTHER
