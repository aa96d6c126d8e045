"""Finds the loops of a function that have invariants."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from jmlcheck.base.diagnostics import Place
from jmlcheck.bir.code import Body, Instruction
from jmlcheck.bir.flow import jump_targets, live_registers
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.specs import SYNTHETIC_PREFIX

KIND = "loop-invariant"
_BETWEEN_CHECKS = (Op.ASSESS, Op.CONSTANT, Op.COVER)
_DESCRIPTORS = {Kind.INT: "I", Kind.LONG: "J", Kind.FLOAT: "F", Kind.DOUBLE: "D"}


@dataclass(eq=False)
class Loop:
    """A loop that has invariants."""

    span: range
    invariants: Sequence[Instruction]
    variables: Mapping[int, str]
    """The registers that carry something from one iteration to the next, with their types."""
    constants: Sequence[int]
    """The references that it leaves alone."""
    has_variant: bool


def loops_of(body: Body, types: Mapping[str, str]) -> dict[int, Loop]:
    """By the index of the last check before the loop. `types` has the locals' by their names."""
    latches: dict[int, list[int]] = {}
    for index, each in enumerate(body.code):
        for head in (target for target in jump_targets(each) if target <= index):
            latches.setdefault(head, []).append(index)
    loops, live = {}, live_registers(body)[0] if latches else []
    for head, ends in latches.items():
        first = dict(_invariants_before(body, head))
        # Each way back must have checked them all.
        if not first or any(dict(_invariants_before(body, e)).keys() != first.keys() for e in ends):
            continue
        span = range(head, max(ends) + 1)
        changed = {body.code[index].dst for index in span}
        changed |= {each.exception for each in body.handlers if each.target in span}
        carried = [at for at in range(len(body.registers)) if live[head] >> at & 1]
        variables = {at: _type_of(body, at, types) for at in carried if at in changed}
        constants = [e for e in carried if e not in changed and body.registers[e].kind is Kind.REF]
        if all(variables.values()):
            checks = [body.code[index] for index in sorted(first.values())]
            loops[max(first.values())] = Loop(
                span, checks, variables, constants, _has_variant(body, span, latches)
            )
    return loops


def _has_variant(body: Body, span: range, latches: Mapping[int, Sequence[int]]) -> bool:
    """An inner loop's says nothing of this one."""
    inner = [range(head, max(ends) + 1) for head, ends in latches.items() if head in span[1:]]
    own = (body.code[at] for at in span if not any(at in each for each in inner))
    checks = (e for each in own if each.op is Op.ASSESS for e in each.operand.exit.body.code)
    return any(each.op is Op.FAIL and each.operand.kind == "loop-variant" for each in checks)


def _type_of(body: Body, index: int, types: Mapping[str, str]) -> str:
    """Empty if it is not known. A ghost `long` may be unbounded."""
    name, kind, _ = body.registers[index]
    if kind is Kind.LONG and (not name or name.startswith(SYNTHETIC_PREFIX)):
        return ""
    return types.get(name) or _DESCRIPTORS.get(kind, "")


def _invariants_before(body: Body, index: int) -> Iterator[tuple[tuple[Place | None, str], int]]:
    """No jump may pass any of them."""
    targets = {target for each in body.code for target in jump_targets(each)}
    is_head = index in targets and body.code[index].op is not Op.JUMP
    while (
        index > 0
        and body.code[index - 1].op in _BETWEEN_CHECKS
        and (is_head or index not in targets)
    ):
        index, is_head = index - 1, False
        if (each := body.code[index]).op is Op.ASSESS:
            claims = (e.operand for e in each.operand.exit.body.code if e.op is Op.FAIL)
            yield from (((e.place, e.clause), index) for e in claims if e.kind == KIND)
