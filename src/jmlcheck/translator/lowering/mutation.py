"""A change to one method's code, made as it is lowered to BIR."""

from collections.abc import Mapping

from msgspec import Struct, field

from jmlcheck.translator.classes.bytecode import Insn


class Mutation(Struct, frozen=True):
    """The change that turns a method into one of its mutants."""

    insns: Mapping[int, Insn] = field(default_factory=dict)
    """By the index of the instruction that each replaces."""
    drops_monitor: bool = False
    """The method is no longer `synchronized`."""
