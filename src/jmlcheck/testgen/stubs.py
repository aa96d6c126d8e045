"""The classes that stand for an input of an interface or an abstract class."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from jmlcheck.examples import Plain
from jmlcheck.symbolic.stubs import abstract_methods
from jmlcheck.testgen.expressions import AN_OBJECT, NULL, Expression, Expressions
from jmlcheck.testgen.facts import is_real
from jmlcheck.testgen.literals import quoted
from jmlcheck.testgen.result import NoTestError
from jmlcheck.translator.harness.generics import JavaType
from jmlcheck.translator.jvm.classfile import PROTECTED, ClassFile, Method
from jmlcheck.translator.jvm.descriptors import descriptor_of, is_reference, signature


@dataclass
class StubClass:
    name: str
    lines: list[str] = field(default_factory=list)
    labels: dict[tuple[str, str], str] = field(default_factory=dict)
    """What a script calls each method, by name and descriptor."""


class StubClasses:
    def __init__(self, java: Expressions) -> None:
        self._java, self._scope, self._facts = java, java.scope, java.scope.facts
        self.made: dict[ClassFile, StubClass] = {}

    def script_class(self) -> str:
        return self._scope.own_class(self._scope.helper("Script"))

    def of(self, cls: ClassFile) -> StubClass:
        if cls not in self.made:
            self.made[cls] = self._make(cls)
        return self.made[cls]

    def _make(self, cls: ClassFile) -> StubClass:
        methods = [*filter(is_real, abstract_methods(self._facts.classes, cls))]
        types = {each: self._types_of(each, cls) for each in methods}
        named = (descriptor_of(cls.name), *(each for listed in types.values() for each in listed))
        if not (all(map(self._scope.can_name, named)) and all(map(self._is_inherited, methods))):
            raise NoTestError(f"a test in this package cannot implement {cls}")
        constructor = [*self._constructor(cls)]
        stub = StubClass(self._scope.own_class(f"Some{cls.simple_name}", cls.name))
        relation = "implements" if cls.is_interface else "extends"
        stub.lines += [
            f"private static final class {stub.name} {relation} {self._scope.type(named[0])} {{",
            f"    {self.script_class()} script;",
            "",
            f"    {stub.name}{constructor[0]}",
            *(f"        {each}" for each in constructor[1:]),
            "    }",
        ]
        for method, (*parameters, result) in types.items():
            label = method.name
            if any(e.name == method.name and types[e][:-1] != parameters for e in methods):
                label += f"({', '.join(map(self._scope.type, parameters))})"
            if label not in stub.labels.values():
                stub.lines += ["", *self._method(method.name, label, parameters, result)]
            stub.labels[method.name, method.descriptor] = label
        stub.lines.append("}")
        return stub

    def _is_inherited(self, method: Method) -> bool:
        return bool(method.access & PROTECTED) or self._scope.is_open(method.access, method.owner)

    def _types_of(self, method: Method, cls: ClassFile) -> list[str]:
        """Of its parameters and its result, as a member of the class."""
        if self._facts.is_generic(cls):
            return [*signature(method.descriptor)[0], method.result_type]
        seen_from = JavaType(descriptor_of(cls.name))
        self._scope.has_raw_types |= bool(self._facts.signature(method))
        return [each.descriptor for each in self._facts.generics.types_of(method, seen_from)]

    def _constructor(self, cls: ClassFile) -> Iterator[str]:
        if cls.is_interface:
            yield from (f"({self.script_class()} script) {{", "this.script = script;")
            return
        for method in cls.methods.values():
            types = signature(method.descriptor)[0]
            is_usable = self._is_inherited(method) and all(map(self._scope.can_name, types))
            if method.is_constructor and is_usable:
                zeros = [
                    NULL if is_reference(e) else self._java.constant(Plain(e, 0)) for e in types
                ]
                outer = ""
                if self._facts.is_inner(cls):
                    outer = f"({self._java.cast(zeros.pop(0), types[0])})."
                yield f"() throws {self._scope.top_level('java/lang/Throwable')} {{"
                yield f"{outer}super({self._java.arguments(method, zeros)}); // It never runs."
                return
        raise NoTestError(f"a test in this package cannot extend {cls}")

    def _method(self, name: str, label: str, types: list[str], result: str) -> Iterator[str]:
        values = [Expression(f"arg{at}", each) for at, each in enumerate(types)]
        declared = ", ".join(f"{self._scope.type(each.type)} {each.text}" for each in values)
        texts = ["this", quoted(label), *self._java.variable_arguments(values)]
        answer = Expression(f"script.answer({', '.join(texts)})", AN_OBJECT)
        yield f"    @{self._scope.top_level('java/lang/Override')}"
        yield f"    public {self._scope.type(result)} {name}({declared}) {{"
        statement = answer.text if result == "V" else f"return {self._java.cast(answer, result)}"
        yield f"        {statement};"
        yield "    }"
