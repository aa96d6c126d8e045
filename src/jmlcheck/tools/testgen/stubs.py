"""The classes that stand for an input of an interface or an abstract class."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from jmlcheck.engines.symbolic.stubs import abstract_methods
from jmlcheck.result.generated_tests import NoTestError
from jmlcheck.tools.testgen.expressions import AN_OBJECT, Expression, Expressions
from jmlcheck.tools.testgen.facts import is_real
from jmlcheck.tools.testgen.literals import quoted
from jmlcheck.translator.classes.bytecode import member_of
from jmlcheck.translator.classes.classfile import PROTECTED, ClassFile, Method
from jmlcheck.translator.classes.descriptors import descriptor_of, signature
from jmlcheck.translator.targets.generated.generics import JavaType


@dataclass
class StubClass:
    """The source of a class that implements an interface or abstract class for a test."""

    name: str
    lines: list[str] = field(default_factory=list)
    labels: dict[tuple[str, str], str] = field(default_factory=dict)
    """What a script calls each method, by name and descriptor."""


class StubClasses:
    """The stub classes of one test file, each written when it is first needed."""

    def __init__(self, java: Expressions) -> None:
        self._java, self._scope, self._facts = java, java.scope, java.scope.facts
        self.made: dict[ClassFile, StubClass] = {}

    def script_class(self) -> str:
        return self._scope.own_class(self._scope.helper("Script"))

    def of(self, cls: ClassFile) -> StubClass:
        if cls not in self.made:
            self.made[cls] = self._make(cls)
        return self.made[cls]

    def construct(
        self, constructor: Method, script: str, values: Sequence[Expression]
    ) -> Expression:
        """By that constructor of its superclass."""
        cls, code = constructor.owner, constructor.code
        called = (member_of(each) for each in (code.insns if code else ()) if each.name == "invoke")
        is_early = any(e and e.owner == cls.name and e.name != "<init>" for e in called)
        if is_early or not self._is_usable(constructor):
            raise NoTestError(f"a stub cannot run the constructor of {cls}")
        self._scope.may_throw = True
        texts = [script, *map(self._java.cast, values, signature(constructor.descriptor)[0])]
        return Expression(f"new {self.of(cls).name}({', '.join(texts)})", descriptor_of(cls.name))

    def _make(self, cls: ClassFile) -> StubClass:
        methods = [*filter(is_real, abstract_methods(self._facts.classes, cls))]
        types = {each: self._types_of(each, cls) for each in methods}
        named = (descriptor_of(cls.name), *(each for listed in types.values() for each in listed))
        if not (all(map(self._scope.can_name, named)) and all(map(self._is_inherited, methods))):
            raise NoTestError(f"a test in this package cannot implement {cls}")
        constructors = [*filter(self._is_usable, cls.methods.values())]
        if not (constructors or cls.is_interface):
            raise NoTestError(f"a test in this package cannot extend {cls}")
        stub = StubClass(self._scope.own_class(f"Some{cls.simple_name}", cls.name))
        relation = "implements" if cls.is_interface else "extends"
        stub.lines += [
            f"private static final class {stub.name} {relation} {self._scope.type(named[0])} {{",
            f"    {self.script_class()} script;",
        ]
        for each in [*constructors, None] if cls.is_interface else constructors:
            stub.lines += ["", *self._constructor(stub.name, each)]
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

    def _is_usable(self, constructor: Method) -> bool:
        is_named = all(map(self._scope.can_name, signature(constructor.descriptor)[0]))
        return constructor.is_constructor and self._is_inherited(constructor) and is_named

    def _constructor(self, name: str, inherited: Method | None) -> Iterator[str]:
        types = signature(inherited.descriptor)[0] if inherited else ()
        values = [Expression(f"arg{at}", each) for at, each in enumerate(types)]
        declared = "".join(f", {self._scope.type(each.type)} {each.text}" for each in values)
        throws = f"throws {self._scope.top_level('java/lang/Throwable')} " if inherited else ""
        yield f"    {name}({self.script_class()} script{declared}) {throws}{{"
        if inherited:
            outer = f"{values.pop(0).text}." if self._facts.is_inner(inherited.owner) else ""
            yield f"        {outer}super({self._java.arguments(inherited, values)});"
        yield from ("        this.script = script;", "    }")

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
