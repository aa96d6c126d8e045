"""The invariants of classes, the non-null default of fields included."""

from collections.abc import Callable
from functools import partial

from jmlcheck.bir.code import Body, Contract, Function, Selector
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind, Type
from jmlcheck.translator.contracts.blocks import Block
from jmlcheck.translator.jvm.classes import Classes
from jmlcheck.translator.jvm.classfile import STATIC, ClassFile, FieldInfo
from jmlcheck.translator.jvm.descriptors import is_reference
from jmlcheck.translator.jvm.layout import Layout
from jmlcheck.translator.specs import CLASS_MARKER, ClassSpec, Clause, Specs, Variable

_THIS = ((Kind.REF, "this"),)


class Invariants:
    def __init__(
        self,
        specs: Specs,
        classes: Classes,
        layout: Layout,
        clause_function: Callable[[str], Function],
    ) -> None:
        self._classes = classes
        self._layout = layout
        self._clause_function = clause_function
        self._specs = {
            cls: specs.classes[int(name.removeprefix(CLASS_MARKER))]
            for cls in classes.of_user
            for name, _ in cls.methods
            if name.startswith(CLASS_MARKER)
        }
        self._functions: dict[tuple[ClassFile, bool], Function] = {}
        self._selector = Selector("<invariants>", self._select)
        self._instants: dict[tuple[ClassFile, bool], Contract] = {}

    def is_specified(self, cls: ClassFile) -> bool:
        """Whether its file has JML."""
        return cls in self._specs

    def declarers(self, cls: ClassFile, *, static: bool) -> list[ClassFile]:
        """The class and its supertypes, as far as they declare invariants."""
        return [
            each
            for each in self._classes.hierarchy(cls)
            if each in self._specs and (self._clauses(each, static) or self._fields(each, static))
        ]

    def may_bind(self, cls: ClassFile) -> bool:
        """Whether some instance of the class has invariants."""
        return bool(self.declarers(cls, static=False)) or self._vary_below(cls)

    def emit_guards(self, out: Block, cls: ClassFile, this: int | None) -> None:
        if this is not None:
            out.emit(Op.GUARD, this)
        for each in self.declarers(cls, static=True):
            out.emit(Op.GUARD, out.constant(Kind.REF, self._layout.statics(each)))

    def emit_checks(self, out: Block, cls: ClassFile, this: int | None) -> None:
        """Checks those that are due at the boundary of a method of the class."""
        if this is not None:
            with out.unless(Op.IF_ZERO, out.compute(Kind.INT, Op.DUE, this)):
                self._emit_instance_check(out, cls, this)
                out.emit(Op.END_DUE)
        for each in self.declarers(cls, static=True):
            group = self._layout.statics(each)
            with (
                out.unless(Op.IF_ZERO, out.compute(Kind.INT, Op.INITIALISED, operand=group)),
                out.unless(
                    Op.IF_ZERO, out.compute(Kind.INT, Op.DUE, out.constant(Kind.REF, group))
                ),
            ):
                out.emit(Op.CALL, operand=self._function(each, True))
                out.emit(Op.END_DUE)

    def _emit_instance_check(self, out: Block, cls: ClassFile, this: int) -> None:
        if not self._vary_below(cls):
            out.emit(Op.CALL, this, operand=self._function(cls, False))
            return
        # A subclass's invariants cannot hold before its constructor has run.
        is_constructed = out.compute(Kind.INT, Op.MARKED, this)
        with out.unless(Op.IF_ZERO, is_constructed):
            out.emit(Op.CALL_VIRTUAL, this, operand=self._selector)
        with out.unless(Op.IF_NONZERO, is_constructed):
            out.emit(Op.CALL, this, operand=self._function(cls, False))

    def at_creation(self, cls: ClassFile, *, static: bool) -> Contract:
        """The check at the end of the outermost constructor, or of the class's initialisation."""

        def define() -> Body:
            out = Block(() if static else _THIS, self._clause_function)
            subject = out.constant(Kind.REF, self._layout.statics(cls)) if static else 0
            with out.unless(Op.IF_ZERO, out.compute(Kind.INT, Op.DUE, subject)):
                out.emit(Op.CALL, *out.arguments, operand=self._function(cls, static))
            return out.body()

        if (cls, static) not in self._instants:
            name = f"{'the initialiser' if static else 'a constructor'} of {cls}"
            self._instants[cls, static] = Contract(name, None, Function(name, define))
        return self._instants[cls, static]

    def _vary_below(self, cls: ClassFile) -> bool:
        own = self.declarers(cls, static=False)
        return any(
            cls in self._classes.hierarchy(other) and self.declarers(other, static=False) != own
            for other in self._classes.of_user
        )

    def _select(self, type_: Type) -> Function:
        return self._function(self._layout.class_of(type_), False)

    def _function(self, cls: ClassFile, static: bool) -> Function:
        if (cls, static) not in self._functions:
            name = f"{cls}.<{'static ' * static}invariants>"
            self._functions[cls, static] = Function(name, partial(self._define, cls, static))
        return self._functions[cls, static]

    def _define(self, cls: ClassFile, static: bool) -> Body:
        out = Block(() if static else _THIS, self._clause_function)
        for each in [cls] if static else self.declarers(cls, static=False):
            for variable, declared in self._fields(each, static):
                out.place = variable.place
                if static:
                    value = out.compute(
                        Kind.REF, Op.GET_GLOBAL, operand=self._layout.static(declared)
                    )
                else:
                    field = self._layout.field(declared)
                    value = out.compute(Kind.REF, Op.GET_FIELD, *out.arguments, operand=field)
                out.demand_non_null(value, variable, f"the field {variable.name}")
            for clause in self._clauses(each, static):
                out.demand(clause, "invariant", "invariant is false", out.arguments)
        return out.body()

    def _clauses(self, cls: ClassFile, static: bool) -> tuple[Clause, ...]:
        spec: ClassSpec = self._specs[cls]
        return spec.static_invariants if static else spec.invariants

    def _fields(self, cls: ClassFile, static: bool) -> list[tuple[Variable, FieldInfo]]:
        """The ones that must not be null."""
        pairs = ((each, cls.fields[each.name]) for each in self._specs[cls].fields)
        return [
            (variable, declared)
            for variable, declared in pairs
            if variable.non_null
            and is_reference(declared.descriptor)
            and bool(declared.access & STATIC) == static
        ]
