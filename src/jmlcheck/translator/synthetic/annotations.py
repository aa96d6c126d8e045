"""Makes up a class for each run-time annotation. Its methods build the annotation's values."""

from collections.abc import Iterable

from jmlcheck.bir.values import Constant
from jmlcheck.translator.classes.attributes import Annotation, Element
from jmlcheck.translator.classes.bytecode import Code, Insn, insn
from jmlcheck.translator.classes.classfile import ABSTRACT, FINAL, PUBLIC, ClassFile, Method
from jmlcheck.translator.classes.constant_pool import Literal, Member
from jmlcheck.translator.classes.descriptors import (
    CLASS,
    OBJECT,
    STRING,
    class_name_of,
    descriptor_of,
    kind_of,
    short_name,
)
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.synthetic.callsites import adapt
from jmlcheck.translator.synthetic.declarations import Declarations
from jmlcheck.translator.synthetic.invokers import Invokers, array_of

_BASE = "java/lang/reflect/AnnotationInstance"
_RETENTION = "Ljava/lang/annotation/Retention;"
_PRIMITIVE_CLASS = Member(CLASS, "getPrimitiveClass", f"(L{STRING};)L{CLASS};")


class Annotations:
    """The maker of the annotation objects that reflection returns."""

    def __init__(self, classes: Classes, declared: Declarations, invokers: Invokers) -> None:
        self._classes = classes
        self._declared = declared
        self._invokers = invokers
        self.given: dict[str, list[str]] = {}
        """For each class that was made, the elements that its annotation spells out."""

    def instances(self, annotations: Iterable[Annotation]) -> list[Constant]:
        retained = (each for each in annotations if self._is_retained(each.descriptor[1:-1]))
        return [self._invokers.instance(self._define(each)) for each in retained]

    def default_value(self, method: Method) -> Constant | None:
        """An invoker that gives it."""
        default, result = self._declared.details(method).default, method.result_type
        if default is None:
            return None
        return self._invokers.giving(
            [*self._push(default, result), *adapt(result, descriptor_of(OBJECT))]
        )

    def _is_retained(self, name: str) -> bool:
        """The JVM passes over an annotation whose class is missing, or no longer asks for it."""
        if not self._classes.exists(name):
            return False
        policies = (
            element.value
            for each in self._declared.attributes(name).details.annotations
            if each.descriptor == _RETENTION
            for element in each.values.values()
        )
        return any(isinstance(each, Member) and each.name == "RUNTIME" for each in policies)

    def _define(self, annotation: Annotation) -> ClassFile:
        name = annotation.descriptor[1:-1]
        made = self._classes.define(ClassFile(f"{name}$Instance", FINAL, _BASE, (name,)))
        self.given[made.name] = list(annotation.values)
        for method in self._declared.methods(name):
            if method.access & ABSTRACT:
                value = annotation.values.get(method.name) or self._declared.details(method).default
                code = Code([*self._push(value, method.result_type), insn("leave", True)])
                made.add_method(PUBLIC, method.name, method.descriptor, code)
        return made

    def _push(self, element: Element | None, descriptor: str) -> list[Insn]:
        match element:
            case Element("[", list(elements)) if descriptor[0] == "[":
                return array_of(descriptor, [self._push(each, descriptor[1:]) for each in elements])
            case Element("@", Annotation() as inner) if inner.descriptor == descriptor:
                return [insn("singleton", self._define(inner).name)]
            case Element("e", Member() as constant) if constant.descriptor == descriptor:
                return [insn("get_static", constant)]
            case Element("s", str(text)) if descriptor == descriptor_of(STRING):
                return [insn("literal", Literal("string", text))]
            case Element("c", str(named)) if descriptor == descriptor_of(CLASS) and named:
                if len(named) > 1:
                    return [insn("literal", Literal("class", class_name_of(named)))]
                name = insn("literal", Literal("string", str(short_name(named))))
                return [name, insn("invoke", "static", _PRIMITIVE_CLASS)]
            case Element(tag, Literal() as number) if tag == descriptor:
                if number.type in ("I", "J", "F", "D") and kind_of(number.type) is kind_of(tag):
                    return [insn("literal", number)]
        return [insn("refuse", "an annotation that does not match its class is not supported")]
