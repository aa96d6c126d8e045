"""Pieces of the bytecode that a generated harness is written in."""

from collections.abc import Callable, Sequence, Set

from msgspec import Struct

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.base.options import Scalar
from jmlcheck.bir.code import Program
from jmlcheck.translator.classes.bytecode import Insn, insn
from jmlcheck.translator.classes.constant_pool import Literal, Member
from jmlcheck.translator.classes.descriptors import OBJECT, class_name_of, descriptor_of
from jmlcheck.translator.lowering.lowering import Lowering

SCENARIO, MISHAPS, HANDLES = (f"jmlcheck/harness/{e}" for e in ("Scenario", "Mishaps", "Handles"))
AN_OBJECT, A_LINK = descriptor_of(OBJECT), descriptor_of("jmlcheck/harness/Link")
TARGET = insn("get_static", Member(SCENARIO, "target", AN_OBJECT))
DUPLICATE, RETURN = insn("duplicate", 1, 0), insn("leave", True)
FROM_CLIENT = insn(
    "invoke",
    "static",
    Member("java/lang/Failures", "fromClient", "(Ljava/lang/Throwable;)Ljava/lang/Throwable;"),
)
"""For an exception that the harness hands to the class, which may pass it on."""

DryRun = Callable[[Program], Set[Diagnostic]]
"""Gives the marks that a program reaches, or none if it is refused."""


class Argument(Struct, frozen=True):
    """A value that a harness can pass: its text in reports, and the code that pushes it."""

    text: str
    code: Sequence[Insn]
    """It pushes the value, and has no jumps."""
    plain: tuple[str, Scalar] | None = None
    """Its descriptor and value, if it is a number or a string."""
    earlier: int = 0
    """Which of the thread's earlier results it is, counting from 1."""


class Recipe(Struct, frozen=True):
    """An expression that builds an object, or a part of one."""

    text: str
    """As Java."""
    code: Sequence[Insn]
    """It pushes the value, and has no jumps."""
    given: frozenset[str] = frozenset()
    """The descriptors of the arguments in it, which a client could hold on to."""


def static(owner: str, name: str, descriptor: str) -> Insn:
    return insn("invoke", "static", Member(owner, name, descriptor))


def string(text: str) -> Insn:
    return insn("literal", Literal("string", text))


def class_literal(descriptor: str) -> Insn:
    return insn("literal", Literal("class", class_name_of(descriptor)))


def inline(lower: Callable[[Lowering], None]) -> Insn:
    return insn("inline", lower)


def made_with(class_name: str, descriptor: str = "()V", *arguments: Insn) -> list[Insn]:
    construct = insn("invoke", "special", Member(class_name, "<init>", descriptor))
    return [insn("new", class_name), DUPLICATE, *arguments, construct]


def switch(key: Sequence[Insn], branches: Sequence[Sequence[Insn]]) -> list[Insn]:
    """A whole method. Each branch leaves it, and the last is the default."""
    starts, code = [], [*key, insn("nop")]
    for branch in branches:
        starts.append(len(code))
        code += branch
    code[len(key)] = insn("switch", starts[-1], dict(enumerate(starts)))
    return code
