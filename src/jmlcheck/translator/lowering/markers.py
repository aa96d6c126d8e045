"""Lowers the calls of `Spec` that the weaver puts into ordinary code."""

from collections.abc import Iterable

from jmlcheck.bir.code import Claim
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.fragments import (
    SPEC,
    Local,
    fragment_at,
    fragments_before,
    number_before,
)
from jmlcheck.translator.contracts.bodies import End
from jmlcheck.translator.lowering.protocols import Emitter
from jmlcheck.translator.specs import Effect

_MARKERS = ("begin", "enter", "leave", "pass", "then", "nonNull", "stray")


def lower(lowering: Emitter, member: Member) -> bool:
    """False if the call is no marker."""
    if member.owner != SPEC or member.name not in _MARKERS or not lowering.method.owner.source:
        return False
    stack = lowering.stack
    stack.pop_unconverted()
    if member.name == "pass":
        lowering.produce(Kind.INT, Op.CONSTANT, operand=1)
    elif member.name == "begin":
        _statement(lowering)
    elif member.name in ("enter", "leave"):
        _region(lowering, is_entry=member.name == "enter")
    elif member.name != "then":
        _trap(lowering, always_fails=member.name == "stray")
    return True


def _statement(lowering: Emitter) -> None:
    """Jumps over the fragment. If it is part of a region, it runs when that is entered or left."""
    contracts, out = lowering.linker.contracts, lowering.out
    fragment = fragment_at(lowering.method, lowering.index)
    if statement := contracts.specs.statements.get(fragment.number):
        out.place = statement.clause.place
        arguments = _registers(lowering, fragment.reads)
        result = out.register(fragment.assigns[0][1] if fragment.assigns else Kind.INT)
        out.emit(
            Op.ASSESS, *arguments, operand=contracts.bodies.statement(fragment.number), dst=result
        )
        for slot, kind in fragment.assigns:
            out.emit(Op.MOVE, result, dst=lowering.stack.local(slot, kind))
        if statement.effect is Effect.ASSUME:
            with out.unless(Op.IF_NONZERO, result):
                out.emit(Op.DROP)
    lowering.goto(fragment.end + 1)


def _region(lowering: Emitter, *, is_entry: bool) -> None:
    method, index = lowering.method, lowering.index
    checks = lowering.linker.contracts.bodies.region(number_before(method, index))
    end = checks.entry if is_entry else checks.exit
    arguments = _arguments(lowering, end, end.locals_at(fragments_before(method, index)))
    if is_entry:
        lowering.out.emit(Op.ENTER, *arguments, operand=checks.contract)
    else:
        lowering.out.emit(Op.LEAVE, *arguments, lowering.stack.pop(), operand=checks.contract)


def _arguments(lowering: Emitter, end: End, here: list[Local | None]) -> list[int]:
    return [
        lowering.stack.local(*local) if local else lowering.out.constant(kind, 0)
        for local, (_, kind) in zip(here, end.locals, strict=True)
    ]


def _registers(lowering: Emitter, locals_: Iterable[Local]) -> list[int]:
    return [lowering.stack.local(*local) for local in locals_]


def _trap(lowering: Emitter, *, always_fails: bool) -> None:
    out = lowering.out
    trap = lowering.linker.contracts.specs.traps[number_before(lowering.method, lowering.index)]
    if always_fails:
        survives, claim = (
            out.constant(Kind.INT, 0),
            Claim(trap.kind, trap.message, None, trap.text, trap.place),
        )
    else:
        survives, claim = (
            lowering.stack.entries[-1].register,
            Claim(trap.kind, trap.message, trap.place),
        )
    with out.unless(Op.IF_NONZERO, survives):
        out.emit(Op.FAIL, operand=claim)
    lowering.goto(lowering.index + 1)  # Or the failure would count as the end of the block.
