"""The invariants, constraints and `initially` clauses of classes, and the non-null default."""

from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum
from functools import partial

from jmlcheck.bir.builder import Label
from jmlcheck.bir.code import Body, Contract, Function, Selector
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind, Type
from jmlcheck.translator.classes.classfile import STATIC, ClassFile, FieldInfo
from jmlcheck.translator.classes.descriptors import is_reference
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.classes.object_layout import Layout
from jmlcheck.translator.contracts.blocks import Block, Purpose
from jmlcheck.translator.contracts.spec_fields import SpecFields
from jmlcheck.translator.specs import ClassSpec, Promises, Storage, Variable

_THIS = ((Kind.REF, "this"),)


class Point(StrEnum):
    """A moment at which a class's clauses are evaluated."""

    CREATION = "creation"
    ENTRY = "entry"
    EXIT = "exit"
    OTHER = "other points"
    """Any at which no method of its own begins or ends."""
    QUESTION = "question"
    """By `\\invariant_for`, which wants an answer and no failure."""


class Invariants:
    """The writer of the checks for the clauses of classes."""

    def __init__(
        self,
        specs: Mapping[ClassFile, ClassSpec],
        classes: Classes,
        layout: Layout,
        fields: SpecFields,
        clause_function: Callable[[str], Function],
    ) -> None:
        self._classes = classes
        self._layout = layout
        self._spec_fields = fields
        self._clause_function = clause_function
        self._specs = specs
        self._numbers = {cls: number for number, cls in enumerate(specs)}
        self._functions: dict[tuple[ClassFile, bool, Point], Function] = {}
        self.selectors = {
            point: Selector(f"<invariants at {point}>", partial(self._select, point))
            for point in (Point.ENTRY, Point.EXIT, Point.OTHER)
        }
        self._instants: dict[tuple[ClassFile, bool], Contract] = {}

    def is_specified(self, cls: ClassFile) -> bool:
        """Whether its file has JML."""
        return cls in self._specs

    def declarers(self, cls: ClassFile, *, static: bool) -> list[ClassFile]:
        """The class and its supertypes, as far as they declare invariants."""
        return [
            each
            for each in self._classes.hierarchy(cls)
            if each in self._specs
            and (self._promises(each, static) != Promises() or self._fields(each, static))
        ]

    def may_bind(self, cls: ClassFile) -> bool:
        """Whether some instance of the class has invariants."""
        return bool(self.declarers(cls, static=False)) or self._vary_below(cls)

    def emit_guards(self, out: Block, cls: ClassFile, this: int | None) -> None:
        if this is not None:
            out.emit(Op.GUARD, this)
        for each in self.declarers(cls, static=True):
            out.emit(Op.GUARD, out.constant(Kind.REF, self._layout.statics(each)))

    def emit_checks(self, out: Block, cls: ClassFile, this: int | None, point: Point) -> None:
        """Checks those that are due at the boundary of a method of the class."""
        if this is not None:
            with out.unless(Op.IF_ZERO, out.compute(Kind.INT, Op.DUE, this)):
                self._emit_instance_check(out, cls, this, point)
                out.emit(Op.END_DUE)
        for each in self.declarers(cls, static=True):
            group = self._layout.statics(each)
            with (
                out.unless(Op.IF_ZERO, out.compute(Kind.INT, Op.INITIALISED, operand=group)),
                out.unless(
                    Op.IF_ZERO, out.compute(Kind.INT, Op.DUE, out.constant(Kind.REF, group))
                ),
            ):
                out.emit(Op.CALL, operand=self.function(each, True, point))
                out.emit(Op.END_DUE)

    def _emit_instance_check(self, out: Block, cls: ClassFile, this: int, point: Point) -> None:
        if not self._vary_below(cls):
            out.emit(Op.CALL, this, operand=self.function(cls, False, point))
            return
        # A subclass's invariants cannot hold before its constructor has run.
        is_constructed = out.compute(Kind.INT, Op.MARKED, this)
        with out.unless(Op.IF_ZERO, is_constructed):
            out.emit(Op.CALL_VIRTUAL, this, operand=self.selectors[point])
        with out.unless(Op.IF_NONZERO, is_constructed):
            out.emit(Op.CALL, this, operand=self.function(cls, False, point))

    def at_creation(self, cls: ClassFile, *, static: bool) -> Contract:
        """The check at the end of the outermost constructor, or of the class's initialisation."""

        def define() -> Body:
            out = Block(() if static else _THIS, self._clause_function)
            subject = out.constant(Kind.REF, self._layout.statics(cls)) if static else 0
            with out.unless(Op.IF_ZERO, out.compute(Kind.INT, Op.DUE, subject)):
                out.emit(
                    Op.CALL, *out.arguments, operand=self.function(cls, static, Point.CREATION)
                )
            return out.body()

        if (cls, static) not in self._instants:
            name = f"{'the initialiser' if static else 'a constructor'} of {cls}"
            self._instants[cls, static] = Contract(name, None, Function(name, define))
        return self._instants[cls, static]

    def _vary_below(self, cls: ClassFile) -> bool:
        own = self.declarers(cls, static=False)
        return any(self.declarers(heir, static=False) != own for heir in self._classes.heirs(cls))

    def _select(self, point: Point, type_: Type) -> Function:
        return self.function(self._layout.class_of(type_), False, point)

    def function(self, cls: ClassFile, static: bool, point: Point) -> Function:
        key = cls, static, point
        if key not in self._functions:
            name = f"{cls}.<{'static ' if static else ''}invariants at {point}>"
            self._functions[key] = Function(name, partial(self._define, *key))
        return self._functions[key]

    def _define(self, cls: ClassFile, static: bool, point: Point) -> Body:
        out = Block(() if static else _THIS, self._clause_function)
        declarers = [e for e in self.declarers(cls, static=static) if e is cls or not static]
        if point is Point.QUESTION:
            return self._answer(out, declarers, static)
        for each in declarers:
            for variable, value in self._non_null_values(out, each, static):
                out.demand_non_null(value, variable, f"the field {variable.name}")
            for clause in self._promises(each, static).invariants:
                out.demand(clause, "invariant", "invariant is false", out.arguments)
        for each in declarers:
            # These come last, since `represents` may rely on the invariants.
            for variable, value in self._model_values(out, cls, each, static):
                out.demand_non_null(value, variable, f"the model field {variable.name}")
            self._emit_history(out, each, static, point)
        return out.body()

    def _emit_history(self, out: Block, cls: ClassFile, static: bool, point: Point) -> None:
        promises = self._promises(cls, static)
        for clause in promises.initially if point is Point.CREATION else ():
            out.demand(clause, "initially", "initial condition is false", out.arguments)
        if not promises.constraints:
            return
        # The entry's state says nothing unless the clauses were due there too.
        was_due = Purpose.CONSTRAINT.key(2 * self._numbers[cls] + static)
        if point is Point.ENTRY:
            out.emit(Op.SAVE, out.constant(Kind.INT, 1), operand=was_due)
            out.save([old for each in promises.constraints for old in each.olds], out.arguments)
        elif point is Point.EXIT:
            with out.unless(Op.IF_ZERO, out.compute(Kind.INT, Op.SAVED, operand=was_due)):
                for each in promises.constraints:
                    out.demand(each.clause, "constraint", "constraint is false", out.arguments)

    def _answer(self, out: Block, declarers: list[ClassFile], static: bool) -> Body:
        broken = Label()
        for this in out.arguments:
            out.emit(Op.REQUIRE_NON_NULL, this)
        for each in declarers:
            for _, value in self._non_null_values(out, each, static):
                out.emit(Op.IF_ZERO, value, operand=broken)
            out.go_unless_all_hold(self._promises(each, static).invariants, out.arguments, broken)
        out.emit(Op.LEAVE_FUNCTION, out.constant(Kind.INT, 1))
        out.here(broken)
        return out.body(out.constant(Kind.INT, 0))

    def _non_null_values(
        self, out: Block, cls: ClassFile, static: bool
    ) -> Iterator[tuple[Variable, int]]:
        for variable, declared in self._fields(cls, static):
            if variable.storage is not Storage.MODEL:
                out.place = variable.place
                yield variable, self._spec_fields.emit_read(out, declared, out.arguments)

    def _model_values(
        self, out: Block, cls: ClassFile, declarer: ClassFile, static: bool
    ) -> Iterator[tuple[Variable, int]]:
        for variable, declared in self._fields(declarer, static):
            if clause := self._spec_fields.representation(declared, cls):
                out.place, begin = variable.place, len(out.code)
                value = self._spec_fields.emit_read(out, declared, out.arguments)
                out.undefined_if_thrown(begin, clause)
                yield variable, value

    def _promises(self, cls: ClassFile, static: bool) -> Promises:
        return self._specs[cls].static if static else self._specs[cls].instance

    def _fields(self, cls: ClassFile, static: bool) -> list[tuple[Variable, FieldInfo]]:
        """The ones that must not be null."""
        pairs = ((each, cls.fields[each.name]) for each in self._specs[cls].fields)
        return [
            (variable, declared)
            for variable, declared in pairs
            if variable.non_null
            and is_reference(declared.descriptor)
            and bool(declared.access & STATIC) == static
            and (
                variable.storage is not Storage.MODEL or self._spec_fields.is_represented(declared)
            )
        ]
