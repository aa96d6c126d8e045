"""The statements that tell an example's stubs what to answer."""

from jmlcheck.engines.symbolic.recipes import ANY_COMPARABLE, ANY_VALUE
from jmlcheck.result.examples import Answer, Datum, Example, Form, Link, Step
from jmlcheck.result.generated_tests import NoTestError
from jmlcheck.tools.testgen.expressions import AN_OBJECT, Expression, Expressions
from jmlcheck.tools.testgen.inputs import Inputs
from jmlcheck.tools.testgen.literals import quoted
from jmlcheck.tools.testgen.stubs import StubClasses
from jmlcheck.translator.classes.classfile import ABSTRACT, PUBLIC
from jmlcheck.translator.classes.descriptors import descriptor_of, signature


class ScriptWriter:
    """A writer of the answers that one test's stubs must give."""

    def __init__(
        self, java: Expressions, example: Example, inputs: Inputs, stubs: StubClasses
    ) -> None:
        self._java, self._facts, self._example = java, java.scope.facts, example
        self._inputs, self._stubs = inputs, stubs
        # An answer holds until the next expected call, so the order stands for the moments.
        self._waiting = sorted(example.answers, key=lambda each: (each.moment, not each.is_pure))
        self._outcomes: dict[object, object] = {}

    def write(self, step: Step | None) -> None:
        """All answers that the step may need. With no step, the rest."""
        if step and not self._inputs.script:
            return
        waiting, self._waiting = self._waiting, []
        for answer in waiting:
            # A step may show its result to a stub before the test has a variable for it.
            unborn = step.result if step and not answer.is_pure else None
            known = {at: e for at, e in answer.arguments if e is None or e != unborn}
            written = (each for write in answer.writes for each in write.arguments)
            needed = answer.receiver, answer.result, *known.values(), *written
            is_next = not self._waiting or (
                answer.is_pure and answer.moment == self._waiting[0].moment
            )
            if step and not (is_next and all(map(self._inputs.is_ready, needed))):
                self._waiting.append(answer)
            else:
                self._add(answer, known)

    def _add(self, answer: Answer, known: dict[int, Datum]) -> None:
        item = self._example.before.items[answer.receiver.item]
        stub = self._stubs.of(self._facts.classes[item.type[1:-1]])
        if not (label := stub.labels.get((answer.method, answer.descriptor))):
            return  # It is a model method.
        if answer.thrown_with:
            raise NoTestError("a stub throws an exception with a message or other state")
        compared = tuple((at, self._compared(each)) for at, each in known.items())
        key = answer.receiver, label, answer.moment, answer.is_pure, compared
        if key not in self._outcomes:
            self._outcomes[key] = answer.result, answer.thrown
            self._inputs.add(self._statement(answer, label, known))
        elif self._outcomes[key] != (answer.result, answer.thrown):
            raise NoTestError("a stub gives two answers to calls that a test cannot tell apart")

    def _compared(self, datum: Datum) -> object:
        item = self._example.before.items[datum.item] if isinstance(datum, Link) else None
        if item and item.type[1:-1] in (ANY_VALUE, ANY_COMPARABLE):
            return next(each for each in item.cells if each.field == "rank")
        return item.text if item and item.form is Form.STRING else datum

    def _statement(self, answer: Answer, label: str, known: dict[int, Datum]) -> str:
        value = self._inputs.value
        anything = Expression(f"{self._stubs.script_class()}.ANY", AN_OBJECT)
        positions = range(len(signature(answer.descriptor)[0]))
        given = [value(known[at]) if at in known else anything for at in positions]
        texts = [value(answer.receiver).text, quoted(label), *self._java.variable_arguments(given)]
        verb = "allow" if answer.is_pure else "expect"
        text = f"{self._inputs.script}.{verb}({', '.join(texts)})"
        for step in answer.writes:
            value(step.arguments[0])  # Or else it would be made with the later value.
        writes = [each for step in answer.writes for each in self._inputs.statements(step)]
        if writes:
            text += f".does(() -> {{ {' '.join(writes)} }})"
        if answer.thrown:
            text += f".fails({self._exception(answer.thrown)})"
        elif not answer.descriptor.endswith("V"):
            text += f".returns({value(answer.result).text})"
        return f"{text};"

    def _exception(self, name: str) -> str:
        cls, descriptor = self._facts.classes[name], descriptor_of(name)
        if cls.access & ABSTRACT:
            raise NoTestError(f"a stub throws the abstract class {cls}")
        plain = cls.methods.get(("<init>", "()V"))
        if cls.is_jdk and plain and plain.access & PUBLIC:
            return f"new {self._java.scope.type(descriptor)}()"
        return f"{self._java.scope.helper('allocate')}({self._java.throwable(descriptor)})"
