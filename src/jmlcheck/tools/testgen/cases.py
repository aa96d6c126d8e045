"""The test method for one path."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from jmlcheck.result.examples import Action, Example, Link, Named, Plain, Step
from jmlcheck.result.generated_tests import NoTestError
from jmlcheck.tools.testgen.constructors import Constructors
from jmlcheck.tools.testgen.expressions import Expression, Expressions
from jmlcheck.tools.testgen.inputs import Inputs
from jmlcheck.tools.testgen.isolation import may_compare_strings, meddling_classes
from jmlcheck.tools.testgen.literals import quoted
from jmlcheck.tools.testgen.outcomes import OutcomeWriter
from jmlcheck.tools.testgen.scope import JUNIT, Scope
from jmlcheck.tools.testgen.scripts import ScriptWriter
from jmlcheck.tools.testgen.stubs import StubClasses
from jmlcheck.translator.classes.classfile import ABSTRACT, ClassFile, Method
from jmlcheck.translator.classes.descriptors import THROWABLE

_MOST_BYTES = 60_000
"""Of the 65,535 that a method's code may have."""
_CUT = "some assertions are left out, since a Java method may have only 64 KB"


@dataclass(frozen=True)
class Case:
    """The text of one test method, with the reasons why it asserts less than it might."""

    text: str
    doubts: tuple[str, ...]


class CaseWriter:
    """A writer of the test methods of one file."""

    def __init__(self, scope: Scope, constructors: Constructors, reached: set[ClassFile]) -> None:
        self._scope, self._facts, self._java = scope, scope.facts, Expressions(scope)
        self._constructors, self.stubs = constructors, StubClasses(self._java)
        self._counts, self._meddlers = Counter[str](), meddling_classes(reached)
        self._sees_identity = may_compare_strings(reached)

    def case(self, example: Example) -> Case:
        """Raises NoTestError."""
        if not example.is_repeatable:
            raise NoTestError(
                "it depends on a random draw, a clock, an identity hash, "
                "or an input that no test can build"
            )
        method = self._facts.method(example)
        if method.is_constructor and method.owner.access & ABSTRACT:
            raise NoTestError("only a subclass can call the constructor of an abstract class")
        self._scope.may_throw = False
        body, doubts = self._body(example, method)
        marks = [f"@{self._scope.top_level(f'{JUNIT}Test')}"]
        if example.failure:
            marks.append(f'@{self._scope.top_level(f"{JUNIT}Tag")}("violation")')
        throwable = self._scope.top_level(THROWABLE)
        throws = f"throws {throwable} " if self._scope.may_throw else ""
        head = f"void {self._name(example, method)}() {throws}{{"
        return Case("\n".join([*marks, head, *indented(_tidy(body)), "}"]), doubts)

    def _name(self, example: Example, method: Method) -> str:
        cls = method.owner
        own = re.sub(r"^\d+", "", cls.name.rpartition("/")[2].rpartition("$")[2]) or "Anonymous"
        stem = f"new{own}" if method.is_constructor else method.name
        if not method.is_constructor and self._facts.top_level(cls) is not cls:
            stem = f"{own[0].lower()}{own[1:]}_{stem}"
        self._counts[stem] += 1
        return f"{stem}_{self._counts[stem]}{_ending(example)}"

    def _body(self, example: Example, method: Method) -> tuple[list[str], tuple[str, ...]]:
        java = self._java
        inputs = Inputs(java, example, self._constructors, self.stubs, self._sees_identity)
        self._build(example, inputs)
        receiver = inputs.value(example.receiver) if example.receiver else None
        call = java.call(method, receiver, [inputs.value(each) for _, each in example.arguments])
        inputs.add()
        room = _MOST_BYTES - sum(map(_bytes_of, inputs.lines))
        if room < _bytes_of(call.text):
            raise NoTestError("its input takes more than the 64 KB that a Java method may have")
        ending, doubts = self._ending(example, call, inputs, room)
        return [*inputs.lines, "", *ending], tuple(doubts)

    def _build(self, example: Example, inputs: Inputs) -> None:
        java, script = self._java, ScriptWriter(self._java, example, inputs, self.stubs)
        statics = self._facts.real_cells(example.before.statics)
        for each in self._meddlers if statics else ():
            inputs.add(
                f"try {{ {java.loaded(each)}; }} "
                f"catch ({self._scope.top_level('java/lang/LinkageError')} failed$) {{}} "
                "// Its initialiser must run first."
            )
        for cell in statics:
            if inputs.is_ready(cell.value):
                inputs.add(java.write(None, self._facts.field(cell), inputs.value(cell.value)))
        for step in _needed_steps(example):
            if step.action is Action.CALL:
                given = [inputs.value(each) for each in step.arguments]
                if any(each.cls for each in given) or statics:
                    script.write(step)
            inputs.add(*inputs.statements(step))
        if isinstance(example.receiver, Link):
            inputs.value(example.receiver)
        script.write(None)

    def _ending(
        self, example: Example, call: Expression, inputs: Inputs, room: int
    ) -> tuple[list[str], list[str]]:
        if example.after is None:
            message = quoted((example.failure or "")[:1000])
            return [f"{self._scope.helper('failAfter')}({message}, () -> {call.text});"], []
        outcome = OutcomeWriter(self._java, example, inputs.variables, self._constructors)
        lines = [*outcome.lines(call)]
        fitting = sum(each <= room for each in accumulate(map(_bytes_of, lines)))
        doubts = [*outcome.doubts, _CUT] if fitting < len(lines) else [*outcome.doubts]
        has_expectations = any(not each.is_pure for each in example.answers)
        done = [f"{inputs.script}.assertDone();"] if has_expectations else []
        return [*lines[:fitting], *done], doubts


def _needed_steps(example: Example) -> list[Step]:
    """Without the reads of fields whose objects the input does not use."""
    used = {example.receiver, *(value for _, value in example.arguments)}
    for answer in example.answers:
        used |= {answer.receiver, answer.result, *(value for _, value in answer.arguments)}
        used.update(*(each.arguments for each in answer.writes))
    needed = []
    for step in reversed(example.steps):
        if step.action is not Action.GET or step.result in used:
            needed.append(step)
            used.update(step.arguments)
    return needed[::-1]


def _ending(example: Example) -> str:
    if example.failure:
        return "_violatesContract"
    if example.thrown:
        return f"_throws{re.split('[/$]', example.thrown)[-1]}"
    match example.result:
        case Plain("Z", value):
            return "_returnsTrue" if value else "_returnsFalse"
        case Named(_, field):
            return f"_returns_{field}"
        case None if not example.descriptor.endswith("V"):
            return "_returnsNull"
    return ""


def _bytes_of(line: str) -> int:
    """No fewer than javac makes of it."""
    return 12 * (line.count(",") + line.count("(") + 1) + 4 * line.count(".")


def indented(lines: Iterable[str]) -> Iterator[str]:
    return (f"    {each}" if each else "" for each in lines)


def _tidy(lines: list[str]) -> list[str]:
    """With single empty lines, and none at the ends."""
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines).strip("\n")).split("\n")
