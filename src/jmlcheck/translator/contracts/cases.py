"""The checks that the specification cases of a method or region become."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from jmlcheck.base.diagnostics import Place
from jmlcheck.bir.builder import Label
from jmlcheck.bir.code import Claim
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.object_layout import Layout
from jmlcheck.translator.contracts.blocks import Block, Purpose
from jmlcheck.translator.contracts.probes import Probe, case_probe, location_probes
from jmlcheck.translator.specs import Behavior, Clause, Frame, SpecCase

NULL_POINTER = "java/lang/NullPointerException"
_UNCHECKED = ("java/lang/RuntimeException", "java/lang/Error")


class CaseChecks:
    """The writer of the checks for the specification cases of one method or region."""

    def __init__(
        self,
        layout: Layout,
        name: str,
        cases: Sequence[tuple[SpecCase, Sequence[str]]],
        has_probes: bool,
        on_trial: Mapping[Place, bool],
    ) -> None:
        """Each case comes with the checked exceptions that its declaration allows."""
        self._layout = layout
        self._name = name
        self._has_probes = has_probes
        self._on_trial = on_trial
        self._cases = [case for case, _ in cases]
        self._throws = [throws for _, throws in cases]
        self.has_requires = any(case.requires for case in self._cases)
        self.has_when = any(case.when for case in self._cases)

    def choose(self, out: Block) -> list[int]:
        """Checks the precondition. Gives a register for each case that says whether it applies."""
        message = f"precondition of {self._name} is false"
        proper = [case for case in self._cases if not case.is_consequence]
        applies, any_applies = [], out.constant(Kind.INT, 0)
        for case in self._cases:
            if len(proper) == 1 and case is proper[0]:
                for clause in case.requires:
                    out.demand(clause, "precondition", message, out.arguments)
                applies.append(out.constant(Kind.INT, 1))
                continue
            applies.append(out.constant(Kind.INT, 0))
            out.go_unless_all_hold(case.requires, out.arguments, after := Label())
            out.emit(Op.CONSTANT, operand=1, dst=applies[-1])
            if not case.is_consequence:
                out.emit(Op.CONSTANT, operand=1, dst=any_applies)
            out.here(after)
        if len(proper) > 1:
            with out.unless(Op.IF_NONZERO, any_applies):
                for clause in proper[0].requires:
                    out.demand(clause, "precondition", f"{message}, in every case", out.arguments)
        return applies

    def choose_if_any(self, out: Block) -> list[int]:
        """As `choose`, but a precondition that is false or throws only keeps its case out."""
        applies = [out.constant(Kind.INT, 0) for _ in self._cases]
        for case, register in zip(self._cases, applies, strict=True):
            _set_if_all_hold(out, case.requires, register)
        return applies

    def emit_goes_on(self, out: Block) -> int:
        """Gives a register that says whether the `when` of some case that applies is true."""
        goes_on = out.constant(Kind.INT, 0)
        for case in self._cases:
            if case.when:
                _set_if_all_hold(out, (*case.requires, *case.when), goes_on)
        return goes_on

    def emit_question(self, out: Block) -> int:
        """Gives a register that says whether the precondition holds."""
        proper = [case for case in self._cases if not case.is_consequence]
        holds = out.constant(Kind.INT, int(not proper))
        for case in proper:
            out.go_unless_all_hold(case.requires, out.arguments, after := Label())
            out.emit(Op.CONSTANT, operand=1, dst=holds)
            out.here(after)
        return holds

    def begin(self, out: Block, applies: Sequence[int]) -> None:
        message = f"the measure of a recursive call of {self._name} is negative, or not smaller"
        for index, case in enumerate(self._cases):
            for clause in case.measures:
                with out.unless(Op.IF_ZERO, applies[index]):
                    out.demand(clause, "loop-variant", message, out.arguments)
        for index, case in enumerate(self._cases):
            with out.unless(Op.IF_ZERO, applies[index]):
                out.emit(Op.SAVE, applies[index], operand=Purpose.CASE.key(index))
                self._begin_case(out, case)
                self._set_probes(out, index)
        if self.has_when:
            self.save_when(out)

    def save_when(self, out: Block) -> None:
        """Its values at the last entry or wake-up are the ones that count."""
        for index, case in self._applying(out):
            for key, clause in zip(self._when_keys(index), case.when, strict=True):
                out.emit(Op.SAVE, out.evaluate(clause, out.arguments), operand=key)

    def check_return(self, out: Block, arguments: Sequence[int]) -> None:
        for index, case in self._applying(out):
            if case.behavior is Behavior.EXCEPTIONAL:
                message = f"{self._name} returned, but must throw"
                out.emit(
                    Op.FAIL, operand=Claim("postcondition", message, case.place, case.behavior)
                )
            for key, clause in zip(self._when_keys(index), case.when, strict=True):
                with out.unless(Op.IF_NONZERO, out.compute(Kind.INT, Op.SAVED, operand=key)):
                    message = f"{self._name} went ahead while its condition was false"
                    out.emit(
                        Op.FAIL, operand=Claim("postcondition", message, clause.place, clause.text)
                    )
            for clause in case.ensures:
                message = f"postcondition of {self._name} is false"
                if clause.place not in self._on_trial:
                    out.demand(clause, "postcondition", message, arguments)
                elif self._on_trial[clause.place]:
                    out.try_out(clause, arguments)

    def check_throw(self, out: Block, arguments: Sequence[int], thrown: int) -> None:
        for index, case in self._applying(out):
            if case.behavior is Behavior.NORMAL:
                message = f"{self._name} must return normally, but threw"
                claim = Claim("signals", message, case.place, case.behavior)
                out.emit(Op.FAIL, thrown, operand=claim)
                continue
            for clause in case.signals:
                message = f"{self._name} threw an exception that breaks its contract"
                out.demand(clause, "signals", message, arguments, thrown)
            if not any(clause.text.startswith("signals_only") for clause in case.signals):
                self._demand_declared(out, case, thrown, self._throws[index])

    def read_probes(self, out: Block) -> None:
        """For the exit, however the call ends."""
        for index in range(len(self._cases)):
            for key, _, probe in self._location_probes(index):
                with out.unless(Op.IF_ZERO, out.compute(Kind.INT, Op.SAVED, operand=key)):
                    out.emit(Op.REACH, operand=probe)

    def _set_probes(self, out: Block, index: int) -> None:
        if self._has_probes and (entered := case_probe(self._cases[index])):
            out.emit(Op.REACH, operand=entered)
        for key, frame, _ in self._location_probes(index):
            out.emit(Op.WATCH, out.constant(Kind.INT, 1), operand=key)
            out.allow(frame, out.arguments, self._layout.record(NULL_POINTER))

    def _location_probes(self, index: int) -> Iterator[tuple[int, Frame, Probe]]:
        """Each with its key, and a frame of that location alone."""
        frames = self._cases[index].frames if self._has_probes else ()
        found = ((frame, *each) for frame in frames for each in location_probes(frame))
        for number, (frame, method, probe) in enumerate(found):
            key = Purpose.LOCATION.key(number * len(self._cases) + index)
            yield key, replace(frame, methods=(method,)), probe

    def _applying(self, out: Block) -> Iterator[tuple[int, SpecCase]]:
        """What is emitted for each runs only if it applies."""
        for index, case in enumerate(self._cases):
            applies = out.compute(Kind.INT, Op.SAVED, operand=Purpose.CASE.key(index))
            with out.unless(Op.IF_ZERO, applies):
                yield index, case

    def _when_keys(self, index: int) -> list[int]:
        first = sum(len(case.when) for case in self._cases[:index])
        return [Purpose.WHEN.key(first + each) for each in range(len(self._cases[index].when))]

    def _begin_case(self, out: Block, case: SpecCase) -> None:
        if case.behavior is not Behavior.ANY:
            out.exercise(case.place, case.behavior)
        for clause in case.implied:
            message = f"the other preconditions of {self._name} do not imply this one"
            out.demand(clause, "precondition", message, out.arguments)
        self._demand_end(out, case)
        self._restrict(out, Op.RESTRICT, case.frames, "writes outside its frame")
        self._restrict(out, Op.RESTRICT_READS, case.readable, "reads outside its frame")
        for watch in case.watches:
            out.emit(Op.SAVE, out.constant(Kind.INT, 0), operand=watch.key)
            out.emit(Op.WATCH, out.constant(Kind.INT, int(watch.inside)), operand=watch.key)
            out.allow(watch.frame, out.arguments, self._layout.record(NULL_POINTER))
        out.save([e for e in case.olds if self._on_trial.get(e.place, True)], out.arguments)

    def _demand_end(self, out: Block, case: SpecCase) -> None:
        for clause in case.diverges:
            may_diverge = out.evaluate(clause, out.arguments)
            with out.unless(Op.IF_ZERO, may_diverge):
                out.emit(Op.MAY_DIVERGE)
            with out.unless(Op.IF_NONZERO, may_diverge):
                message = f"{self._name} must return or throw, but may do neither"
                out.emit(
                    Op.MUST_END, operand=Claim("postcondition", message, clause.place, clause.text)
                )
        if case.behavior is not Behavior.ANY and not case.diverges:
            message = f"{self._name} must end, but loops for ever"
            claim = Claim("postcondition", message, case.place, case.behavior)
            out.emit(Op.MUST_NOT_LOOP, operand=claim)

    def _restrict(self, out: Block, op: Op, frames: Sequence[Frame], breach: str) -> None:
        for frame in frames:
            out.exercise(frame.place, frame.text)
        if frames:
            text, place = " ".join(frame.text for frame in frames), frames[0].place
            out.emit(op, operand=Claim("assignable", f"{self._name} {breach}", None, text, place))
        for frame in frames:
            out.allow(frame, out.arguments, self._layout.record(NULL_POINTER))

    def _demand_declared(
        self, out: Block, case: SpecCase, thrown: int, throws: Sequence[str]
    ) -> None:
        allowed = Label()
        for name in (*_UNCHECKED, *throws):
            fits = out.compute(Kind.INT, Op.INSTANCE_OF, thrown, operand=self._layout.record(name))
            out.emit(Op.IF_NONZERO, fits, operand=allowed)
        message = f"{self._name} threw a checked exception that it does not declare"
        out.emit(Op.FAIL, thrown, operand=Claim("signals", message, case.place))
        out.here(allowed)


def _set_if_all_hold(out: Block, clauses: Sequence[Clause], register: int) -> None:
    begin, after = len(out.code), Label()
    for clause in clauses:
        function = out.clause_function(clause.method)
        out.emit(
            Op.IF_ZERO,
            out.compute(Kind.INT, Op.CALL, *out.arguments, operand=function),
            operand=after,
        )
    out.emit(Op.CONSTANT, operand=1, dst=register)
    with out.catching(begin):
        pass
    out.here(after)
