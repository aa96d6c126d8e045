"""Writes a quantifier as a switch expression: it can hold loops, and sees every local."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from jmlcheck.bir.code import Part
from jmlcheck.result import VacuityKind
from jmlcheck.translator.jml import syntax
from jmlcheck.translator.jml.bounds import Bound
from jmlcheck.translator.jml.java_types import erasure
from jmlcheck.translator.jml.ranges import (
    Guard,
    Interval,
    Intervals,
    Objects,
    Step,
    Truths,
    plan_quantifier,
)
from jmlcheck.translator.weave.setting import SEQ, SPEC, VALUES, java_type
from jmlcheck.translator.weave.woven import mark

if TYPE_CHECKING:
    from jmlcheck.translator.weave.expressions import ExpressionWriter, Scope

_NARROWERS = {
    (False, False): "atLeast",
    (False, True): "above",
    (True, False): "atMost",
    (True, True): "below",
}
"""By whether the bound is an upper one, and whether it is strict."""


class QuantifierWriter:
    """The writer of one quantified expression as Java."""

    def __init__(self, writer: "ExpressionWriter", node: syntax.Quantified, outer: "Scope") -> None:
        self._writer = writer
        self._local = writer.run.name
        self._node = node
        self._plan = plan_quantifier(node)
        self._is_outermost = not outer.varying
        self._bound = outer.binding({name: self._local(name) for name in node.names})
        self._scope = replace(self._bound, varying=outer.varying.union(node.names))

    def java(self) -> str:
        match self._node.quantifier:
            case "\\forall" | "\\exists":
                return f"((boolean) {_block(self._decision())})"
            case "\\seq_def":
                return f"(({SEQ}) {_block(self._sequence())})"
            case "\\min" | "\\max":
                return f"(+{_block(self._extremum())})"
        return self._writer.arithmetic(f"(+{_block(self._total())})", self._scope)

    def _decision(self) -> str:
        claim, scope = self._plan.claim, self._scope
        found, otherwise = ("false", "true") if claim else ("true", "false")
        decision = f"yield {found};"
        if self._is_outermost and not (scope.silent or scope.old):
            decision = self._witnesses() + decision
        if claim:
            holds, java = self._local("holds"), self._writer.value(claim, scope)
            decision = f"boolean {holds} = {java}; if (!{holds}) {{ {decision} }}"
        else:
            decision = f"if (true) {{ {decision} }}"  # For javac, a loop must be able to go on.
        return f"{self._loops(lambda: decision)} yield {otherwise};"

    def _witnesses(self) -> str:
        """Shows the values that decide. The claim runs again, so none is from an earlier round."""
        writer, scope = self._writer, self._bound
        shows = [writer.show(name, scope.renamed[name], Part.WITNESS) for name in self._node.names]
        if claim := self._plan.claim:
            shows.append(f"boolean {self._local('again')} = {writer.value(claim, scope)}")
        return "".join(f"{statement}; " for statement in shows)

    def _total(self) -> str:
        total = self._local("total")
        if self._plan.claim is None:
            return f"long {total} = 0; {self._loops(lambda: f'{total}++;')} yield {total};"
        start, operator = (0, "+=") if self._node.quantifier == "\\sum" else (1, "*=")
        loops = self._loops(lambda: f"{total} {operator} {self._body()};")
        return f"var {total} = {self._typed_like_body(start)}; {loops} yield {total};"

    def _sequence(self) -> str:
        items, element = self._local("items"), self._node.body
        java = self._writer.value(element, self._scope.quiet())
        loops = self._loops(lambda: f"{items} = {items}.add({java});")
        return f"var {items} = {SEQ}.nothing(); {loops} yield {items};"

    def _extremum(self) -> str:
        best, value, is_first = map(self._local, ("best", "value", "isFirst"))
        empty, beats = ("largest", "<") if self._node.quantifier == "\\min" else ("smallest", ">")
        loops = self._loops(
            lambda: (
                f"var {value} = {self._body()}; "
                f"if ({is_first} || {value} {beats} {best}) {best} = {value}; {is_first} = false;"
            )
        )
        start = f"var {best} = {VALUES}.{empty}({self._typed_like_body(0)});"
        return f"{start} boolean {is_first} = true; {loops} yield {best};"

    def _body(self) -> str:
        assert self._plan.claim
        claim = self._plan.claim
        return f"({mark(claim.start)}+{self._writer.value(claim, self._scope.quiet())})"

    def _typed_like_body(self, number: int) -> str:
        """javac types the other branch, and leaves it out."""
        loops = self._loops(lambda: f"if (true) yield {self._body()};")
        return f"(true ? {number} : +{_block(f'{loops} throw null;')})"

    def _loops(self, innermost: Callable[[], str]) -> str:
        opened = [self._open(step) for step in self._plan.steps]
        starts, ends = [start for start, _ in opened], [end for _, end in reversed(opened)]
        if not self._scope.old:
            text = self._writer.source.excerpt(self._node)
            probe = self._writer.show(text, "true", VacuityKind.QUANTIFIER)
            count = self._steps_of_range()
            starts.insert(count, f"{probe};")
            guards = [e.condition for e in self._plan.steps[count:] if isinstance(e, Guard)]
            if guards and self._plan.claim:
                text = " && ".join(map(self._writer.source.excerpt, guards))
                starts.append(f"{self._writer.show(text, 'true', VacuityKind.ANTECEDENT)};")
        return " ".join([*starts, innermost(), *ends])

    def _steps_of_range(self) -> int:
        """The body of an `\\exists` is among the steps too, and so is an antecedent in a body."""
        steps, body = self._plan.steps, self._node.body
        count = len(steps)
        has_own_range = self._node.range is not None or not self._plan.claim
        while has_own_range and isinstance(last := steps[count - 1], Guard):
            if last.condition.start < body.start:
                break
            count -= 1
        return count

    def _open(self, step: Step) -> tuple[str, str]:
        """The Java before and after what the step encloses."""
        if isinstance(step, Guard):
            return f"if ({self._writer.value(step.condition, self._scope)}) {{", "}"
        candidate, variable_type = self._local("candidate"), java_type(self._node.type)
        declared = f"{mark(self._node.start)}{variable_type} {self._scope.renamed[step.name]}"
        if isinstance(step, Truths):
            loop = f"for (int {candidate} = 0; {candidate} < 2; {candidate}++)"
            return f"{loop} {{ {declared} = {candidate} == 1;", "}"
        if isinstance(step, Objects):
            loop = f"for (java.lang.Object {candidate} : {self._objects(step)})"
            return f"{loop} {{ {declared} = ({java_type(step.type)}) {candidate};", "}"
        if isinstance(step, Intervals):
            return self._open_intervals(step, declared, candidate)
        return self._open_interval(step, declared, candidate)

    def _objects(self, step: Objects) -> str:
        erased = erasure(java_type(step.type), self._writer.setting.type_bounds)
        literal = f"{mark(self._node.start)}{erased}.class"
        self._writer.ranges_over_heap |= not isinstance(step.source, syntax.Reach | syntax.Contents)
        if step.source is None:
            return f"{SPEC}.instances({literal})"
        return (
            f"{SPEC}.instances({literal}, {self._writer.plain(step.source, self._scope.quiet())})"
        )

    def _open_interval(self, step: Interval, declared: str, low: str) -> tuple[str, str]:
        high = self._local("high")
        limits = self._limits(step, low, high, self._scope)
        loop = f"{limits} for (;; {low}++) {{ {declared} = ({step.primitive}) {low};"
        # The test comes before the increment, which would pass Long.MAX_VALUE.
        return loop, f"if ({low} == {high}) break; }}" + "}" * len(step.limits)

    def _open_intervals(self, step: Intervals, declared: str, at: str) -> tuple[str, str]:
        """Each round moves on to the least candidate that is left."""
        following, is_left = self._local("following"), self._local("isLeft")
        before, moves = [], []
        for part in step.parts:
            low, high, first, last = map(self._local, ("low", "high", "first", "last"))
            limits = self._limits(part, low, high, self._scope.quiet())
            before.append(
                f"long {first} = 1, {last} = 0; {limits} {first} = {low}; {last} = {high};"
                + "}" * len(part.limits)
            )
            moves.append(
                f"if ({first} <= {last} && {at} <= {last}) {{ {is_left} = true; "
                f"{following} = {SPEC}.atMost({following}, {SPEC}.atLeast({at}, {first})); }}"
            )
        loop = (
            f"{' '.join(before)} for (long {at} = java.lang.Long.MIN_VALUE;; {at}++) {{ "
            f"long {following} = java.lang.Long.MAX_VALUE; boolean {is_left} = false; "
            f"{' '.join(moves)} if (!{is_left}) break; {at} = {following}; "
            f"{declared} = ({step.parts[0].primitive}) {at};"
        )
        return loop, f"if ({at} == java.lang.Long.MAX_VALUE) break; }}"

    def _limits(self, step: Interval, low: str, high: str, scope: "Scope") -> str:
        """Declares the ends, and opens a block for each limit, which an empty interval skips."""
        box = f"java.lang.{step.box}"
        lines = [f"long {low} = {box}.MIN_VALUE, {high} = {box}.MAX_VALUE;"]
        for limit in step.limits:
            if isinstance(limit, Bound):
                end = high if limit.upper else low
                java = self._writer.value(limit.limit, self._scope.quiet())
                lines.append(
                    f"{end} = {SPEC}.{_NARROWERS[limit.upper, limit.strict]}({end}, {java});"
                )
                lines.append(f"if ({low} <= {high}) {{")
            else:
                lines.append(f"if ({self._writer.value(limit.condition, scope)}) {{")
        return " ".join(lines)


def _block(statements: str) -> str:
    return f"(switch (0) {{ default -> {{ {statements} }} }})"
