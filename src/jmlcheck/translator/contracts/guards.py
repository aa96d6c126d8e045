"""What must hold wherever code uses a field, by `monitors_for`, `@GuardedBy` and the like."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from jmlcheck.bir.builder import Builder
from jmlcheck.bir.code import Body, Claim, Contract, Function
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.bytecode import Insn
from jmlcheck.translator.classes.classfile import STATIC, ClassFile, FieldInfo
from jmlcheck.translator.classes.object_layout import Layout
from jmlcheck.translator.contracts.blocks import Block
from jmlcheck.translator.contracts.spec_fields import SpecFields
from jmlcheck.translator.specs import ClassSpec, Clause, Guard, Specs

_LOCK_DISCIPLINE = "lock-discipline"


class Guards:
    """The checks that come with each read or write of a guarded field."""

    def __init__(
        self,
        specs: Specs,
        class_specs: Mapping[ClassFile, ClassSpec],
        layout: Layout,
        fields: SpecFields,
        clause_function: Callable[[str], Function],
    ) -> None:
        self._layout = layout
        self._clause_function = clause_function
        self._guards: dict[FieldInfo, list[tuple[ClassFile, Guard]]] = defaultdict(list)
        self._contracts: dict[tuple[FieldInfo, bool], Contract] = {}
        self._own_locks: set[FieldInfo] = set()
        self.declarers: set[ClassFile] = set()
        for cls, spec in class_specs.items():
            for guard in spec.guards:
                if declared := fields.named_by(guard.field, specs.places[guard.field]):
                    self._guards[declared].append((cls, guard))
                    self.declarers.add(cls)
        for declared, guards in self._guards.items():
            if all(
                guard.kind == _LOCK_DISCIPLINE
                and set(fields.used_by(guard.on_read.method)) == {declared}
                for _, guard in guards
                if guard.on_read
            ):
                self._own_locks.add(declared)

    def __contains__(self, declared: object) -> bool:
        return declared in self._guards

    def fields(self) -> list[FieldInfo]:
        return list(self._guards)

    def emit_check(
        self,
        out: Builder,
        declared: FieldInfo,
        this: Sequence[int],
        following: Sequence[Insn] = (),
        *,
        is_write: bool,
    ) -> None:
        """It goes just after the access, so that it is part of the same step."""
        if declared not in self._guards:
            return
        # A field that is its own lock must be read before that can be taken.
        if not is_write and declared in self._own_locks and _locks_the_value(following):
            return
        if (declared, is_write) not in self._contracts:
            name = f"a {'write' if is_write else 'read'} of {declared.name}"
            check = Function(name, partial(self._define, declared, is_write))
            self._contracts[declared, is_write] = Contract(name, None, check)
        line = out.compute(Kind.INT, Op.HERE)
        out.emit(Op.CHECK, line, *this, operand=self._contracts[declared, is_write])

    def _define(self, declared: FieldInfo, is_write: bool) -> Body:
        is_static = bool(declared.access & STATIC)
        parameters = [(Kind.INT, "line"), *([] if is_static else [(Kind.REF, "this")])]
        out = Block(parameters, self._clause_function)
        line, *this = out.arguments
        # Nobody else can see an object that is being built, or a class that is being initialised.
        if is_static:
            group = self._layout.statics(declared.owner)
            is_in_use = out.compute(Kind.INT, Op.INITIALISED, operand=group)
        else:
            marks = (out.compute(Kind.INT, op, *this) for op in (Op.MARKED, Op.IS_PUBLISHED))
            is_in_use = out.compute(Kind.INT, Op.BIT_OR, *marks)
        for cls, guard in self._guards[declared]:
            clause = guard.on_write if is_write else guard.on_read
            if clause is None:
                continue
            applies = is_in_use
            if this:
                fits = out.compute(
                    Kind.INT, Op.INSTANCE_OF, *this, operand=self._layout.record(cls.name)
                )
                applies = out.compute(Kind.INT, Op.BIT_AND, is_in_use, fits)
            with (
                out.unless(Op.IF_ZERO, applies),
                out.unless(Op.IF_NONZERO, out.evaluate(clause, this)),
            ):
                claim = self._claim(declared, guard, clause, is_write)
                out.emit(Op.FAIL, out.constant(Kind.REF, None), line, operand=claim)
        return out.body()

    def _claim(self, declared: FieldInfo, guard: Guard, clause: Clause, is_write: bool) -> Claim:
        how = "without its lock" if guard.kind == _LOCK_DISCIPLINE else "while that is not allowed"
        message = f"{declared.name} is {'written' if is_write else 'read'} {how}"
        function = self._clause_function(clause.method)
        return Claim(guard.kind, message, None, clause.text, clause.place, function)


def _locks_the_value(following: Sequence[Insn]) -> bool:
    """`synchronized` keeps a copy in a local, for the release."""
    return [each.name for each in following[1:3]] == ["store", "lock"]
