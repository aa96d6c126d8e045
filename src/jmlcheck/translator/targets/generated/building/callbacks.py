"""Makes up well-behaved implementations of the interfaces that a construction needs."""

from collections.abc import Callable, Sequence

from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.bytecode import Code, Insn, insn
from jmlcheck.translator.classes.classfile import (
    ABSTRACT,
    FINAL,
    PROTECTED,
    PUBLIC,
    SYNTHETIC,
    ClassFile,
    Method,
)
from jmlcheck.translator.classes.descriptors import BOXES, OBJECT, kind_of, slots_of
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.targets.generated.building.recipes import Writer
from jmlcheck.translator.targets.generated.code import (
    AN_OBJECT,
    DUPLICATE,
    RETURN,
    Recipe,
    made_with,
    static,
)
from jmlcheck.translator.targets.generated.generics import Generics, JavaType
from jmlcheck.translator.targets.generated.stubs import RUN_AT_ONCE, abstract_methods

NEW_OBJECT = Recipe("new Object()", made_with(OBJECT))
_NOW = Recipe("System.nanoTime()", [static("java/lang/System", "nanoTime", "()J")])
_SUMS = ("(II)I", "(JJ)J", "(DD)D")
_MOST_METHODS = 8


class Callbacks:
    """The maker of implementations that never fail, and give a new object each time."""

    def __init__(
        self,
        worlds: Sequence[Classes],
        generics: Generics,
        writer: Writer,
        value_of: Callable[[JavaType], Recipe | None],
    ) -> None:
        """Each class is defined in all `worlds`, under the same name."""
        self._worlds, self._generics, self._writer = worlds, generics, writer
        self._value_of = value_of

    def is_function(self, cls: ClassFile) -> bool:
        """Whether a client would write its own, and not take one from the library."""
        methods = self._methods(cls)
        return len(methods) == 1 and methods[0].descriptor != "()J"

    def of(self, type_: JavaType) -> Recipe | None:
        cls = self._worlds[0][type_.descriptor[1:-1]]
        methods, constructor = self._methods(cls), cls.methods.get(("<init>", "()V"))
        is_open = cls.is_interface or (constructor and constructor.access & (PUBLIC | PROTECTED))
        is_sealed = self._generics.attributes(cls).permitted is not None
        most = 1 if cls.is_jdk else _MOST_METHODS
        if not (cls.access & ABSTRACT and is_open) or is_sealed or len(methods) > most:
            return None
        answers = {each: answer for each in methods if (answer := self._answer(each, type_))}
        if len(answers) < len(methods):
            return None
        superclass, interfaces = (OBJECT, (cls.name,)) if cls.is_interface else (cls.name, ())
        shape = f"{cls.name}$$Callback$", FINAL | SYNTHETIC, superclass, interfaces, cls.source
        for classes in self._worlds:
            made = classes.define(ClassFile(*shape))
            for method, answer in answers.items():
                made.add_method(PUBLIC, method.name, method.descriptor, Code([*answer.code]))
        code: list[Insn] = [insn("new", made.name)]
        code += [DUPLICATE, insn("invoke", "special", constructor.member)] if constructor else []
        return Recipe(self._text(cls, answers), code)

    def _methods(self, cls: ClassFile) -> list[Method]:
        return [*abstract_methods(self._worlds[0], cls)]

    def _answer(self, method: Method, owner: JavaType) -> Recipe | None:
        """Its code is the whole body, and its text is empty if it does nothing."""
        *parameters, result = (e.descriptor for e in self._generics.types_of(method, owner))
        if method.owner.name == "java/util/concurrent/Executor":
            return Recipe("a.run()", RUN_AT_ONCE)
        if result == "V":
            return Recipe("", [insn("leave", False)])
        if method.descriptor in _SUMS:  # A constant would hide a lost update.
            kind = kind_of(result)
            loads = [insn("load", kind, 1), insn("load", kind, 1 + slots_of(result))]
            return Recipe(
                "a + b", [*loads, static(BOXES[result], "sum", method.descriptor), RETURN]
            )
        if result == AN_OBJECT and result in parameters:  # Equal keys then load equal values.
            at = parameters.index(result)
            slot = sum(map(slots_of, method.parameter_types[: at + 1]))
            return Recipe(_names(method)[at], [insn("load", Kind.REF, slot), RETURN])
        value = (
            NEW_OBJECT
            if result == AN_OBJECT
            else _NOW
            if method.descriptor == "()J"
            else self._value_of(self._generics.types_of(method, owner)[-1])
        )
        return Recipe(value.text, [*value.code, RETURN]) if value else None

    def _text(self, cls: ClassFile, answers: dict[Method, Recipe]) -> str:
        name = self._writer.name
        if cls.is_interface and len(answers) == 1:
            [(method, answer)] = answers.items()
            return f"({', '.join(_names(method))}) -> {answer.text or '{}'}"
        members = []
        for method, answer in answers.items():
            types = map(name, method.parameter_types[1:])
            parameters = ", ".join(map(" ".join, zip(types, _names(method), strict=True)))
            body = f"{{ return {answer.text}; }}" if answer.text else "{}"
            members.append(f"public {name(method.result_type)} {method.name}({parameters}) {body}")
        return " ".join([f"new {name(f'L{cls.name};')}() {{", *members, "}"])


def _names(method: Method) -> list[str]:
    count = len(method.parameter_types) - 1
    return [*"abcdefgh", *(f"a{at}" for at in range(count))][:count]
