"""The entry and exit checks of one method."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from itertools import accumulate

from msgspec import Struct

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.bir.builder import Label
from jmlcheck.bir.code import Body, Claim, Contract, Function
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.classfile import ClassFile, Method
from jmlcheck.translator.classes.descriptors import OBJECT, is_reference, kind_of, slots_of
from jmlcheck.translator.classes.object_layout import Layout
from jmlcheck.translator.contracts.blocks import Block, Purpose
from jmlcheck.translator.contracts.cases import CaseChecks
from jmlcheck.translator.contracts.invariants import Invariants, Point
from jmlcheck.translator.contracts.neighbours import Neighbours
from jmlcheck.translator.contracts.relations import emit_relation
from jmlcheck.translator.contracts.switches import IS_CONCURRENT, IS_MEASURE
from jmlcheck.translator.specs import MethodSpec, Variable


class Caller(Enum):
    """The kind of code that calls a method."""

    CODE = auto()
    CLIENT = auto()
    """A generated harness, for which a precondition is an assumption."""


def precondition_mark(method: Method) -> Diagnostic:
    return Diagnostic(f"a client met the precondition of {method}")


def stub_marks(name: str) -> tuple[Diagnostic, Diagnostic]:
    """That it was called, and that it kept its contract."""
    return Diagnostic(f"no answer of the stub for {name} meets its contract"), Diagnostic(name)


class Checks(Struct, frozen=True):
    """The contracts that a method's code runs at its entry and at its exit."""

    slots: Sequence[int] = ()
    """The JVM's slots of the checks' arguments: `this` and the declared parameters."""
    contract: Contract | None = None
    # A method that has only non-null checks needs no pending call.
    on_arguments: Contract | None = None
    on_result: Contract | None = None


class Toolkit(Struct, frozen=True):
    """What the checks of all methods of one program are built with."""

    layout: Layout
    invariants: Invariants
    neighbours: Neighbours
    clause_function: Callable[[str], Function]
    has_probes: bool
    sketched: Container[Method]
    on_trial: Mapping[Place, bool]


def answers_for_invariants(method: Method) -> bool:
    """Waiting on an object or joining a thread is no method of its abstraction."""
    return not method.is_bridge and method.owner.name not in (OBJECT, "java/lang/Thread")


class MethodChecks:
    """The builder of one method's `Checks`, from all specifications that bind the method."""

    def __init__(
        self,
        kit: Toolkit,
        method: Method,
        seen_from: ClassFile,
        own: MethodSpec | None,
        specs: Sequence[tuple[Method, MethodSpec]],
    ) -> None:
        """`specs` are those of the method and of all that it overrides."""
        self._kit = kit
        self._method = method
        self._class = seen_from
        self._name = method.short_name
        self._caller = Caller.CODE
        self._may_be_atomic = False
        self._switch: int | None = None
        self._stub: tuple[Diagnostic, Diagnostic] | None = None
        cases = [
            (case, declarer.throws)
            for declarer, spec in specs
            for case in spec.cases
            if case.is_inherited or declarer is method
        ]
        self._cases = CaseChecks(kit.layout, self._name, cases, kit.has_probes, kit.on_trial)
        self._relations = [each for _, spec in specs for each in spec.relations]
        self._locks = [clause for _, spec in specs for clause in spec.locks]
        self._body_olds = own.body_olds if own else None
        self._is_specified = (
            bool(cases or self._locks or self._relations) or self._body_olds is not None
        )
        self._is_sketched = method in kit.sketched
        self._is_specified |= self._is_sketched
        self._pure = next((spec.pure for _, spec in specs if spec.pure), None)
        self._result = None
        if is_reference(method.result_type):
            places = [spec.place for _, spec in specs if spec.non_null_result]
            self._result = Variable("", places[-1], True) if places else None
        has_invariants = answers_for_invariants(method) and not (own and own.helper)
        self._has_statics = has_invariants and bool(
            kit.invariants.declarers(seen_from, static=True)
        )
        is_of_object = has_invariants and not method.is_static and not method.is_constructor
        self._this = 0 if is_of_object and kit.invariants.may_bind(seen_from) else None
        self._has_neighbours = has_invariants and kit.neighbours.are_due_after(method)
        self._slots, self._parameters = declared_parameters(method, own)
        first = 0 if method.is_static else 1
        # A lambda, or a method in a file without JML, says nothing of its own about nulls.
        nearest = own or (specs[-1][1] if specs else None)
        self._non_null = [
            (index, variable)
            for index, variable in enumerate(nearest.parameters if nearest else (), first)
            if variable.non_null and self._parameters[index][0] is Kind.REF
        ]

    def as_question(self) -> tuple[Contract, list[int]]:
        def define() -> Body:
            out = self._block()
            return out.body(self._cases.emit_question(out))

        slots = accumulate(map(slots_of, self._method.parameter_types), initial=0)
        positions = [position for position, slot in enumerate(slots) if slot in self._slots]
        name = f"the precondition of {self._name}"
        return Contract(name, None, Function(name, define), is_fixed=True), positions

    def of_stub(self, name: str) -> Checks:
        self._name, self._stub = name, stub_marks(name)
        self._this, self._has_statics, self._is_specified = None, False, True
        return self.build(Caller.CODE, is_locked=False)

    def allow_atomic(self, switch: int | None) -> None:
        """The switch says whether it is. With none it is marked so."""
        self._may_be_atomic, self._switch = True, switch

    def build(self, caller: Caller, *, is_locked: bool) -> Checks:
        method, name = self._method, self._name
        self._caller = caller
        has_own = self._is_specified or self._pure or self._has_statics or self._this is not None
        if has_own or self._has_neighbours:
            has_when = self._cases.has_when
            contract = Contract(
                name,
                Function(f"{name} entry", self._entry),
                Function(f"{name} exit", self._exit),
                after_lock=is_locked,
                constructs=method.is_constructor,
                resumed=Function(f"{name} resumed", self._resumed) if has_when else None,
                at_rest=Function(f"{name} at rest", self._at_rest),
                goes_on=Function(f"{name} goes on", self._goes_on) if has_when else None,
                is_fixed=not has_own,
                is_implicit=not has_own,
            )
            return Checks(self._slots, contract)
        on_arguments = Contract(name, None, Function(name, self._arguments_alone))
        on_result = Contract(name, None, Function(name, self._result_alone))
        return Checks(
            self._slots,
            on_arguments=on_arguments if self._non_null else None,
            on_result=on_result if self._result else None,
        )

    def _block(self, *more: tuple[Kind, str]) -> Block:
        return Block([*self._parameters, *more], self._kit.clause_function)

    def _arguments_alone(self) -> Body:
        out = self._block()
        self._check_arguments(out)
        return out.body()

    def _result_alone(self) -> Body:
        out = Block([(Kind.REF, "result")], self._kit.clause_function)
        self._check_result(out, out.arguments[0])
        return out.body()

    def _check_arguments(self, out: Block) -> None:
        for index, variable in self._non_null:
            out.demand_non_null(index, variable, f"the parameter {variable.name} of {self._name}")

    def _check_result(self, out: Block, result: int) -> None:
        if self._result:
            out.demand_non_null(result, self._result, f"the result of {self._name}")

    def _check_invariants(self, out: Block, point: Point) -> None:
        if self._has_statics or self._this is not None:
            self._kit.invariants.emit_checks(out, self._class, self._this, point)

    def _entry(self) -> Body:
        out = self._block()
        out.save(self._body_olds or (), out.arguments)
        if self._has_statics or self._this is not None:
            self._kit.invariants.emit_guards(out, self._class, self._this)
        for clause in self._locks:
            message = f"{self._name} is called without its lock"
            out.demand(clause, "lock-discipline", message, out.arguments)
        self._check_arguments(out)
        if self._stub:
            out.emit(Op.REACH, operand=self._stub[0])
        if self._relations:
            # They speak of the calls that a harness would assume away, on sound objects.
            with self._unless_off(out):
                self._check_invariants(out, Point.ENTRY)
                for relation in self._relations:
                    emit_relation(out, relation, self._name)
        is_client = self._caller is Caller.CLIENT
        applies = self._assume_precondition(out) if is_client else []
        # Only a mark excuses callers from the precondition. An overlap never does.
        with self._unless_off(out, if_marked=True):
            applies = applies if is_client else self._cases.choose(out)
        with self._unless_off(out):
            self._check_invariants(out, Point.ENTRY)
            if self._pure:
                out.exercise(self._pure, "pure")
                message = f"{self._name} is pure, but writes"
                out.emit(
                    Op.RESTRICT, operand=Claim("assignable", message, None, "pure", self._pure)
                )
            self._cases.begin(out, applies)
            if self._is_sketched:
                before = self._sketch(out)
                out.emit(Op.SAVE, before, operand=Purpose.SKETCH.key(0))
                out.emit(Op.NOTE, before, out.constant(Kind.INT, 0), operand=self._method)
        return out.body()

    def _sketch(self, out: Block) -> int:
        """Its roots are the static fields of the class, and then the check's arguments."""
        statics = out.constant(Kind.REF, self._kit.layout.statics(self._method.owner))
        return out.compute(Kind.INT, Op.SKETCH, statics, *out.arguments)

    def _assume_precondition(self, out: Block) -> list[int]:
        if not self._cases.has_requires:
            return self._cases.choose(out)
        is_assumed = out.compute(Kind.INT, Op.BEGIN_PREMISE)
        with out.unless(Op.IF_NONZERO, is_assumed):
            applies = self._cases.choose(out)
            out.assume({"precondition"})
            out.emit(Op.REACH, operand=precondition_mark(self._method))
        out.emit(Op.END_PREMISE)
        with out.unless(Op.IF_ZERO, is_assumed):
            for register, later in zip(applies, self._cases.choose_if_any(out), strict=True):
                out.emit(Op.MOVE, later, dst=register)
        return applies

    @contextmanager
    def _unless_off(self, out: Block, *, if_marked: bool = False) -> Iterator[None]:
        """The clauses of an atomic method are checked only on serial runs."""
        after = Label()
        if self._may_be_atomic:
            out.emit(Op.IF_NONZERO, out.switch(IS_MEASURE), operand=after)
            if self._switch is None:
                out.emit(Op.IF_NONZERO, out.switch(IS_CONCURRENT), operand=after)
            elif not if_marked:
                with out.unless(Op.IF_ZERO, out.switch(self._switch)):
                    out.emit(Op.IF_NONZERO, out.switch(IS_CONCURRENT), operand=after)
        yield
        out.here(after)

    def _goes_on(self) -> Body:
        out = self._block()
        return out.body(self._cases.emit_goes_on(out))

    def _resumed(self) -> Body:
        out = self._block()
        self._cases.save_when(out)
        return out.body()

    def _at_rest(self) -> Body:
        out = self._block()
        with self._unless_off(out):
            self._check_invariants(out, Point.OTHER)
        return out.body()

    def _exit(self) -> Body:
        result_type = self._method.result_type
        results = [] if result_type == "V" else [(kind_of(result_type), "result")]
        out = self._block(*results, (Kind.REF, "thrown"))
        *with_result, thrown = out.arguments
        self._cases.read_probes(out)
        if self._is_sketched:
            before = out.compute(Kind.INT, Op.SAVED, operand=Purpose.SKETCH.key(0))
            with out.unless(Op.IF_ZERO, before):
                out.emit(Op.NOTE, before, self._sketch(out), operand=self._method)
        with out.unless(Op.IF_NONZERO, thrown):
            if results:
                self._check_result(out, with_result[-1])
            self._cases.check_return(out, with_result)
        with out.unless(Op.IF_ZERO, thrown):
            self._cases.check_throw(out, [*out.arguments[: len(self._parameters)], thrown], thrown)
        with self._unless_off(out):
            self._check_invariants(out, Point.EXIT)
            if self._has_neighbours:
                self._kit.neighbours.emit_checks(out)
        if self._stub:
            out.assume({"postcondition", "non-null"})
            out.emit(Op.REACH, operand=self._stub[1])
        return out.body()


def declared_parameters(
    method: Method, own: MethodSpec | None
) -> tuple[list[int], list[tuple[Kind, str]]]:
    """Their slots, kinds and names. javac gives some constructors hidden parameters as well."""
    assert method.code
    names = {slot: name for start, slot, name, _ in method.code.variables if start == 0}
    declared = {"this", *(each.name for each in own.parameters)} if own else {"this"}
    slots, parameters, slot = [], [], 0
    for descriptor in method.parameter_types:
        if not method.is_constructor or names.get(slot) in declared:
            slots.append(slot)
            parameters.append((kind_of(descriptor), names.get(slot, "")))
        slot += slots_of(descriptor)
    return slots, parameters
