"""The entry and exit checks of one method."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from jmlcheck.bir.builder import Label
from jmlcheck.bir.code import Body, Claim, Contract, Function
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.contracts.blocks import Block
from jmlcheck.translator.contracts.invariants import Invariants
from jmlcheck.translator.jvm.classfile import SYNCHRONIZED, ClassFile, Method
from jmlcheck.translator.jvm.descriptors import OBJECT, is_reference, kind_of, slots_of
from jmlcheck.translator.jvm.layout import Layout
from jmlcheck.translator.specs import Behavior, MethodSpec, SpecCase, Variable

_UNCHECKED = ("java/lang/RuntimeException", "java/lang/Error")


@dataclass(frozen=True)
class Checks:
    slots: Sequence[int] = ()
    """The JVM's slots of the checks' arguments: `this` and the declared parameters."""
    contract: Contract | None = None
    # A method that has only non-null checks needs no pending call.
    on_arguments: Contract | None = None
    on_result: Contract | None = None


@dataclass(frozen=True)
class Toolkit:
    layout: Layout
    invariants: Invariants
    clause_function: Callable[[str], Function]


def answers_for_invariants(method: Method) -> bool:
    """Waiting on an object or joining a thread is no method of its abstraction."""
    return not method.is_bridge and method.owner.name not in (OBJECT, "java/lang/Thread")


class MethodChecks:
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
        self._cases = [(case, declarer) for declarer, spec in specs for case in spec.cases]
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
        self._slots, self._parameters = _declared_parameters(method, own)
        first = 0 if method.is_static else 1
        # A lambda, or a method in a file without JML, says nothing of its own about nulls.
        nearest = own or (specs[-1][1] if specs else None)
        self._non_null = [
            (index, variable)
            for index, variable in enumerate(nearest.parameters if nearest else (), first)
            if variable.non_null and self._parameters[index][0] is Kind.REF
        ]

    def build(self) -> Checks:
        method, name = self._method, self._name
        if self._cases or self._pure or self._has_statics or self._this is not None:
            contract = Contract(
                name,
                Function(f"{name} entry", self._entry),
                Function(f"{name} exit", self._exit),
                after_lock=bool(method.access & SYNCHRONIZED),
                constructs=method.is_constructor,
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

    def _check_invariants(self, out: Block) -> None:
        if self._has_statics or self._this is not None:
            self._kit.invariants.emit_checks(out, self._class, self._this)

    def _entry(self) -> Body:
        out = self._block()
        if self._has_statics or self._this is not None:
            self._kit.invariants.emit_guards(out, self._class, self._this)
        self._check_arguments(out)
        applies = self._choose_cases(out)
        self._check_invariants(out)
        if self._pure:
            out.exercise(self._pure, "pure")
            message = f"{self._name} is pure, but writes"
            out.emit(Op.RESTRICT, operand=Claim("assignable", message, None, "pure", self._pure))
        for index, (case, _) in enumerate(self._cases):
            with out.unless(Op.IF_ZERO, applies[index]):
                out.emit(Op.SAVE, applies[index], operand=_case_key(index))
                self._begin_case(out, case)
        return out.body()

    def _choose_cases(self, out: Block) -> list[int]:
        """Gives a register for each case that says whether it applies."""
        message = f"precondition of {self._name} is false"
        if len(self._cases) <= 1:
            for clause in (clause for case, _ in self._cases for clause in case.requires):
                out.demand(clause, "precondition", message, out.arguments)
            return [out.constant(Kind.INT, 1) for _ in self._cases]
        applies, any_applies = [], out.constant(Kind.INT, 0)
        for case, _ in self._cases:
            applies.append(out.constant(Kind.INT, 0))
            out.go_unless_all_hold(case.requires, out.arguments, after := Label())
            out.emit(Op.CONSTANT, operand=1, dst=applies[-1])
            out.emit(Op.CONSTANT, operand=1, dst=any_applies)
            out.here(after)
        with out.unless(Op.IF_NONZERO, any_applies):
            for clause in self._cases[0][0].requires:
                out.demand(clause, "precondition", f"{message}, in every case", out.arguments)
        return applies

    def _begin_case(self, out: Block, case: SpecCase) -> None:
        if case.behavior is not Behavior.ANY:
            out.exercise(case.place, case.behavior)
        for frame in case.frames:
            out.exercise(frame.place, frame.text)
        if case.frames:
            text, place = " ".join(frame.text for frame in case.frames), case.frames[0].place
            message = f"{self._name} writes outside its frame"
            out.emit(Op.RESTRICT, operand=Claim("assignable", message, None, text, place))
        absent = self._kit.layout.record("java/lang/NullPointerException")
        for frame in case.frames:
            for location in frame.methods:
                out.place, begin = frame.place, len(out.code)
                out.emit(Op.CALL, *out.arguments, operand=out.clause_function(location))
                with out.catching(begin, absent):
                    pass
                out.undefined_if_thrown(begin, frame)
        for old in case.olds:
            begin = len(out.code)
            out.emit(Op.CALL, *out.arguments, operand=out.clause_function(old.method))
            with out.catching(begin) as thrown:
                out.emit(Op.SAVE_THROWN, thrown, operand=old.key)

    def _exit(self) -> Body:
        result_type = self._method.result_type
        results = [] if result_type == "V" else [(kind_of(result_type), "result")]
        out = self._block(*results, (Kind.REF, "thrown"))
        *with_result, thrown = out.arguments
        with out.unless(Op.IF_NONZERO, thrown):
            if results:
                self._check_result(out, with_result[-1])
            self._in_each_case(out, partial(self._check_return, out, with_result))
        with out.unless(Op.IF_ZERO, thrown):
            with_thrown = [*out.arguments[: len(self._parameters)], thrown]
            self._in_each_case(out, partial(self._check_throw, out, with_thrown))
        self._check_invariants(out)
        return out.body()

    def _in_each_case(self, out: Block, check: Callable[[SpecCase, Method], None]) -> None:
        for index, (case, declarer) in enumerate(self._cases):
            with out.unless(Op.IF_ZERO, out.compute(Kind.INT, Op.SAVED, operand=_case_key(index))):
                check(case, declarer)

    def _check_return(self, out: Block, arguments: list[int], case: SpecCase, _: Method) -> None:
        if case.behavior is Behavior.EXCEPTIONAL:
            message = f"{self._name} returned, but must throw"
            out.emit(Op.FAIL, operand=Claim("postcondition", message, case.place, case.behavior))
        for clause in case.ensures:
            out.demand(
                clause, "postcondition", f"postcondition of {self._name} is false", arguments
            )

    def _check_throw(
        self, out: Block, arguments: list[int], case: SpecCase, declarer: Method
    ) -> None:
        thrown = arguments[-1]
        if case.behavior is Behavior.NORMAL:
            message = f"{self._name} must return normally, but threw"
            out.emit(Op.FAIL, thrown, operand=Claim("signals", message, case.place, case.behavior))
            return
        for clause in case.signals:
            out.demand(
                clause,
                "signals",
                f"{self._name} threw an exception that breaks its contract",
                arguments,
            )
        if not any(clause.text.startswith("signals_only") for clause in case.signals):
            allowed = Label()
            for name in (*_UNCHECKED, *declarer.throws):
                fits = out.compute(
                    Kind.INT, Op.INSTANCE_OF, thrown, operand=self._kit.layout.record(name)
                )
                out.emit(Op.IF_NONZERO, fits, operand=allowed)
            message = f"{self._name} threw a checked exception that it does not declare"
            out.emit(Op.FAIL, thrown, operand=Claim("signals", message, case.place))
            out.here(allowed)


def _case_key(index: int) -> int:
    """The keys from 0 up belong to old values."""
    return -1 - index


def _declared_parameters(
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
