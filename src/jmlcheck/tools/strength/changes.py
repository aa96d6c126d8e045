"""The change that makes a mutant, and the instructions that changes are built from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from tree_sitter import Node

from jmlcheck.base.diagnostics import Place
from jmlcheck.bir.types import Kind
from jmlcheck.tools.strength.sites import Site, line_of
from jmlcheck.tools.strength.subjects import Subject
from jmlcheck.translator.classes.bytecode import Insn, insn
from jmlcheck.translator.classes.constant_pool import Literal, Member
from jmlcheck.translator.classes.descriptors import kind_of, signature
from jmlcheck.translator.lowering.lowering import Lowering
from jmlcheck.translator.lowering.mutation import Mutation
from jmlcheck.translator.weave.editing import Edit


@dataclass(frozen=True, eq=False)
class Change:
    """The difference between a mutant and the original, both in the source and in the bytecode."""

    subject: Subject
    place: Place
    words: str
    edits: Sequence[Edit]
    """They show it in the source."""
    mutation: Mutation
    plain_field: Member | None = None
    """It is no longer volatile."""
    needs_threads: bool = False
    """One thread alone would not tell it from the original."""

    def lines(self) -> list[Place]:
        """If none of them runs, the change makes no difference."""
        subject = self.subject
        indices = self.mutation.insns or subject.code.lines
        return [Place(subject.source.path, line_of(subject, index)) for index in indices]


def changed(
    subject: Subject, site: Site, words: str, edit: Edit, code: Callable[[Insn], Iterable[Insn]]
) -> Change:
    """`code` gives what stands in for the site's instruction."""
    insns = {at: sequence(*code(subject.code.insns[at])) for at in site.indices}
    return Change(subject, subject.place(edit.start), words, [edit], Mutation(insns))


def instead(code: Sequence[Insn]) -> Callable[[Insn], Sequence[Insn]]:
    return lambda _: code


def preceded_by(code: Sequence[Insn]) -> Callable[[Insn], Sequence[Insn]]:
    return lambda old: [*code, old]


def replacing(node: Node, text: str) -> Edit:
    return Edit(node.start_byte, node.end_byte, text)


def remark(node: Node, text: str) -> Edit:
    """For a change that no short edit can spell."""
    return Edit(node.start_byte, node.start_byte, f"/* {text} */ ")


def sequence(*insns: Insn) -> Insn:
    """As one instruction, so that no other's index changes."""
    return insns[0] if len(insns) == 1 else insn("inline", partial(_lower_all, insns))


def dropping(count: int, *, under: int = 0) -> Insn:
    """Takes values off the stack."""
    return insn("inline", partial(_drop, count, under))


def number(descriptor: str, value: int) -> Insn:
    letter = descriptor if descriptor in ("J", "F", "D") else "I"
    return insn("literal", Literal(letter, float(value) if letter in "FD" else value))


def default_of(descriptor: str) -> Insn:
    is_reference = kind_of(descriptor) is Kind.REF
    return insn("literal", Literal("null", None)) if is_reference else number(descriptor, 0)


def without_call(call: Insn) -> list[Insn]:
    how, member = call.args
    parameters, result = signature(member.descriptor)
    dropped = dropping(len(parameters) + (how != "static"))
    return [dropped] if result == "V" else [dropped, default_of(result)]


def _lower_all(insns: Sequence[Insn], lowering: Lowering) -> None:
    for name, args in insns:
        getattr(lowering, name)(*args)


def _drop(count: int, under: int, lowering: Lowering) -> None:
    end = len(lowering.stack.entries) - under
    del lowering.stack.entries[end - count : end]
