"""The statements that tell an example's stubs what to answer."""

from collections.abc import Iterator

from jmlcheck.examples import Answer, Datum, Example, Form, Link
from jmlcheck.testgen.expressions import AN_OBJECT, Expression, Expressions
from jmlcheck.testgen.inputs import Inputs
from jmlcheck.testgen.literals import quoted
from jmlcheck.testgen.result import NoTestError
from jmlcheck.testgen.stubs import StubClasses
from jmlcheck.translator.jvm.classfile import ABSTRACT, PUBLIC
from jmlcheck.translator.jvm.descriptors import descriptor_of, signature


class ScriptWriter:
    def __init__(
        self, java: Expressions, example: Example, inputs: Inputs, stubs: StubClasses
    ) -> None:
        self._java, self._facts, self._example = java, java.scope.facts, example
        self._inputs, self._stubs = inputs, stubs

    def lines(self) -> Iterator[str]:
        outcomes: dict[object, object] = {}
        # An answer holds until the next expected call, so the order stands for the moments.
        for answer in sorted(self._example.answers, key=lambda e: (e.moment, not e.is_pure)):
            item = self._example.before.items[answer.receiver.item]
            stub = self._stubs.of(self._facts.classes[item.type[1:-1]])
            if not (label := stub.labels.get((answer.method, answer.descriptor))):
                continue  # It is a model method.
            if answer.thrown_with:
                raise NoTestError("a stub throws an exception with a message or other state")
            known = tuple((at, self._compared(each)) for at, each in answer.arguments)
            key = answer.receiver, label, answer.moment, answer.is_pure, known
            outcome = answer.result, answer.thrown
            if outcomes.setdefault(key, outcome) != outcome:
                raise NoTestError("a stub gives two answers to calls that a test cannot tell apart")
            yield self._statement(answer, label)

    def _compared(self, datum: Datum) -> object:
        item = self._example.before.items[datum.item] if isinstance(datum, Link) else None
        return item.text if item and item.form is Form.STRING else datum

    def _statement(self, answer: Answer, label: str) -> str:
        value, known = self._inputs.value, dict(answer.arguments)
        anything = Expression(f"{self._stubs.script_class()}.ANY", AN_OBJECT)
        positions = range(len(signature(answer.descriptor)[0]))
        given = [value(known[at]) if at in known else anything for at in positions]
        texts = [value(answer.receiver).text, quoted(label), *self._java.variable_arguments(given)]
        verb = "allow" if answer.is_pure else "expect"
        text = f"{self._inputs.script}.{verb}({', '.join(texts)})"
        writes = [
            self._java.write(value(owner), self._facts.field(cell), value(cell.value))
            for owner, written in answer.writes
            for cell in self._facts.real_cells([written])
        ]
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
