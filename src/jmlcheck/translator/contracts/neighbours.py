"""The invariants that are due because a method wrote another object's or class's fields."""

from collections.abc import Iterator
from functools import cached_property

from jmlcheck.bir.builder import Builder, Label
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.bytecode import Insn, methods_named_by
from jmlcheck.translator.classes.classfile import (
    PRIVATE,
    STATIC,
    SYNTHETIC,
    ClassFile,
    FieldInfo,
    Method,
)
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.classes.object_layout import Layout
from jmlcheck.translator.contracts.blocks import Block
from jmlcheck.translator.contracts.invariants import Invariants, Point


class Neighbours:
    """The checks of the invariants of other objects and classes whose fields a method wrote.

    A private method or a lambda leaves these checks to the method that it works for.
    """

    def __init__(self, classes: Classes, layout: Layout, invariants: Invariants) -> None:
        self._classes = classes
        self._layout = layout
        self._invariants = invariants
        self._by_name = {each.name: each for each in classes.of_user}

    def are_due_after(self, method: Method) -> bool:
        if method.access & (PRIVATE | SYNTHETIC) or not method.owner.source:
            return False
        seen, pending = {method}, [method]
        for each in pending:
            for step in each.code.insns if each.code else ():
                is_write = step.name in ("put_field", "put_static")
                if is_write and self._may_be_anothers(each, step.args[0]):
                    return True
                new = set(self._private_callees(step)) - seen
                seen |= new
                pending += new
        return False

    def emit_written(self, out: Builder, writer: Method, field: FieldInfo, this: list[int]) -> None:
        """For a write that is not plainly to the writer's own object."""
        if writer.owner.source and self._has_invariants(writer, field):
            out.emit(Op.OWE, *(this or [out.constant(Kind.REF, self._layout.statics(field.owner))]))

    def emit_checks(self, out: Block) -> None:
        """No invariant can hold before the constructor or the initialiser has run."""
        again = out.here(Label())
        written = out.compute(Kind.REF, Op.NEXT_OWED)
        with out.unless(Op.IF_ZERO, written):
            for cls in self._with_static_invariants:
                group = self._layout.statics(cls)
                with out.unless(Op.IF_NE, written, out.constant(Kind.REF, group)):
                    out.emit(
                        Op.IF_ZERO,
                        out.compute(Kind.INT, Op.INITIALISED, operand=group),
                        operand=again,
                    )
                    out.emit(Op.CALL, operand=self._invariants.function(cls, True, Point.OTHER))
                    out.emit(Op.JUMP, operand=again)
            with out.unless(Op.IF_ZERO, out.compute(Kind.INT, Op.MARKED, written)):
                out.emit(Op.CALL_VIRTUAL, written, operand=self._invariants.selectors[Point.OTHER])
            out.emit(Op.JUMP, operand=again)

    @cached_property
    def _with_static_invariants(self) -> list[ClassFile]:
        return [*filter(self._has_static_invariants, self._classes.of_user)]

    def _has_static_invariants(self, cls: ClassFile) -> bool:
        return cls in self._invariants.declarers(cls, static=True)

    def _may_be_anothers(self, writer: Method, member: Member) -> bool:
        owner = self._by_name.get(member.owner)
        if owner is None or (writer.is_constructor and owner is writer.owner):
            return False
        return self._has_invariants(writer, self._classes.field(member))

    def _has_invariants(self, writer: Method, field: FieldInfo) -> bool:
        owner = field.owner
        if not owner.source or field.access & SYNTHETIC:
            return False
        if not field.access & STATIC:
            return self._invariants.may_bind(owner)
        is_own = owner in self._classes.hierarchy(writer.owner)
        return not is_own and self._has_static_invariants(owner)

    def _private_callees(self, each: Insn) -> Iterator[Method]:
        for member in methods_named_by(each):
            owner = self._by_name.get(member.owner)
            callee = owner.methods.get((member.name, member.descriptor)) if owner else None
            if callee and callee.access & PRIVATE:
                yield callee
