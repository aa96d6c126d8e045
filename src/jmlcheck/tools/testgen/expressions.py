"""Java expressions for values, fields and calls: plain where the rules allow, else by reflection.

Generic classes are used raw, since an example knows only erased types.
"""

from collections.abc import Sequence
from typing import NamedTuple

from jmlcheck.result.examples import Named, Plain
from jmlcheck.result.generated_tests import NoTestError
from jmlcheck.tools.testgen.literals import literal, quoted
from jmlcheck.tools.testgen.scope import Scope
from jmlcheck.translator.classes.classfile import FINAL, PUBLIC, STATIC, FieldInfo, Method
from jmlcheck.translator.classes.descriptors import (
    BOXES,
    CLASS,
    OBJECT,
    THROWABLE,
    class_name_of,
    descriptor_of,
    is_reference,
    package_of,
    signature,
)

AN_OBJECT = descriptor_of(OBJECT)


class Expression(NamedTuple):
    """A Java expression with its type."""

    text: str
    type: str
    """As javac sees it. Empty for `null`."""
    cls: str = ""
    """The class of the object, where that is known."""


NULL = Expression("null", "")


class Expressions:
    """A writer of the Java expressions of one test file."""

    def __init__(self, scope: Scope) -> None:
        self.scope, self._facts, self._classes = scope, scope.facts, scope.facts.classes

    def visible(self, descriptor: str) -> str:
        """The type of a variable for such a value."""
        if self.scope.can_name(descriptor):
            return descriptor
        return f"[{AN_OBJECT}" if descriptor[0] == "[" else AN_OBJECT

    def class_of(self, descriptor: str) -> str:
        if self.scope.can_name(descriptor):
            return f"{self.scope.type(descriptor)}.class"
        return self.loaded(class_name_of(descriptor))

    def loaded(self, name: str) -> str:
        self.scope.may_throw = True
        return f"{self.scope.top_level(CLASS)}.forName({quoted(name.replace('/', '.'))})"

    def throwable(self, descriptor: str) -> str:
        """Its class, with a type that says it can be thrown."""
        if self.scope.can_name(descriptor):
            return self.class_of(descriptor)
        return f"{self.class_of(descriptor)}.asSubclass({self.class_of(descriptor_of(THROWABLE))})"

    def constant(self, datum: Plain | Named | None) -> Expression:
        if isinstance(datum, Named) and datum.field == "class":
            return Expression(self.class_of(descriptor_of(datum.owner)), datum.type)
        if isinstance(datum, Named):
            return self.read(None, self._facts.field(datum))._replace(cls=class_name_of(datum.type))
        if datum is None:
            return NULL
        text = literal(datum)
        box = self.scope.top_level(BOXES[datum.type]) if text[0] == "." else ""
        return Expression(box + text, datum.type)

    def cast(self, value: Expression, descriptor: str) -> str:
        if value.type == descriptor:
            return value.text
        if value.type in BOXES:
            box = BOXES[value.type]
            boxed = f"{self.scope.top_level(box)}.valueOf({value.text})"
            return self.cast(Expression(boxed, descriptor_of(box)), descriptor)
        return f"({self.scope.type(descriptor)}) {value.text}"

    def fitted(self, value: Expression, descriptor: str, *, is_generic: bool = False) -> str:
        """With a cast only if an assignment needs one."""
        if not (value.type and is_reference(descriptor)):
            return value.text
        given = descriptor_of(BOXES[value.type]) if value.type in BOXES else value.type
        is_raw = given[0] == "L" and self._facts.is_generic(self._classes[given[1:-1]])
        could_clash = is_generic and not (is_raw and given.startswith("Ljava/"))
        fits = self._classes.is_assignable(given, descriptor) and not could_clash
        return value.text if fits else self.cast(value, descriptor)

    def operand(self, value: Expression, descriptor: str) -> str:
        """For before a dot or an index."""
        text = self.fitted(value, descriptor)
        return text if text == value.text else f"({text})"

    def _is_generic(self, member: FieldInfo | Method) -> bool:
        """A raw type erases all its members but the static ones."""
        if not self._facts.signature(member):
            return False
        self.scope.has_raw_types = True
        return bool(member.access & STATIC) or not self._facts.is_generic(member.owner)

    def _qualifier(self, target: Expression | None, member: FieldInfo | Method) -> str:
        owner = descriptor_of(member.owner.name)
        if target is None:
            return self.scope.type(owner)
        if target.type == owner:
            return target.text
        cls = self._classes[target.type[1:-1]]
        chain = self._classes.hierarchy(cls)
        is_inherited = member.owner in chain and (
            member.access & PUBLIC
            or all(e.is_jdk or package_of(e.name) == self.scope.package for e in chain)
        )
        is_erased = self._facts.is_generic(cls) or not self._facts.signature(member)
        if is_inherited and is_erased and not self._facts.is_hidden(member, cls):
            return target.text
        return f"({self.cast(target, owner)})"

    def _reflected(self, target: Expression | None, field: FieldInfo) -> str:
        """The first arguments of the helpers `get` and `set`."""
        _require_own(field)
        if target is None:
            return f"{self.class_of(descriptor_of(field.owner.name))}, {quoted(field.name)}"
        is_hidden = self._facts.is_hidden(field, self._classes[target.cls])
        return (
            f"{target.text}, {quoted(f'{field.owner}.{field.name}' if is_hidden else field.name)}"
        )

    def can_read(self, field: FieldInfo) -> bool:
        return self.scope.can_use(field) and self.scope.can_name(field.descriptor)

    def can_write(self, field: FieldInfo) -> bool:
        return self.can_read(field) and not field.access & FINAL

    def read(self, target: Expression | None, field: FieldInfo) -> Expression:
        if self.can_read(field):
            return Expression(f"{self._qualifier(target, field)}.{field.name}", field.descriptor)
        for getter in filter(self.can_call, self._facts.getters(field)):
            if target and not self._facts.is_hidden(getter, self._classes[target.cls]):
                return self.call(getter, target, ())
        return Expression(
            f"{self.scope.helper('get')}({self._reflected(target, field)})", AN_OBJECT
        )

    def write(self, target: Expression | None, field: FieldInfo, value: Expression) -> str:
        if not self.can_write(field):
            return f"{self.scope.helper('set')}({self._reflected(target, field)}, {value.text});"
        text = self.fitted(value, field.descriptor, is_generic=self._is_generic(field))
        return f"{self._qualifier(target, field)}.{field.name} = {text};"

    def can_call(self, method: Method) -> bool:
        parameters, result = signature(method.descriptor)
        # No cast gives an argument all the bounds of `<T extends A & B>`.
        has_several_bounds = ";:" in self._facts.signature(method)
        is_named = all(map(self.scope.can_name, (*parameters, result)))
        return self.scope.can_use(method) and is_named and not has_several_bounds

    def arguments(self, method: Method, values: Sequence[Expression]) -> str:
        """For its last parameters, if there are fewer values."""
        types = signature(method.descriptor)[0][::-1]
        is_generic = self._is_generic(method)
        texts = [
            # A bare null for an array may be meant for one of its variable arguments.
            self.cast(value, type_)
            if self._facts.is_overloaded(method) or (value is NULL and type_[0] == "[")
            else self.fitted(value, type_, is_generic=is_generic)
            for value, type_ in zip(values[::-1], types, strict=False)
        ]
        return ", ".join(texts[::-1])

    def call(
        self, method: Method, target: Expression | None, values: Sequence[Expression]
    ) -> Expression:
        if target and method.is_virtual:
            method = self._as_seen_from(target, method)
        owner = descriptor_of(method.owner.name)
        if not self.can_call(method):
            return self._call_by_reflection(method, target, values)
        self.scope.may_throw |= bool(self._facts.generics.throws(method))
        if not method.is_constructor:
            text = f"{self._qualifier(target, method)}.{method.name}"
            return Expression(f"{text}({self.arguments(method, values)})", method.result_type)
        start = f"new {self.scope.type(owner)}"
        if self._facts.is_inner(method.owner):
            outer, *values = values
            text = self.cast(outer, signature(method.descriptor)[0][0])
            text = text if text == outer.text else f"({text})"
            start = f"{text}.new {method.owner.simple_name}"
        return Expression(f"{start}({self.arguments(method, values)})", owner, method.owner.name)

    def _as_seen_from(self, target: Expression, method: Method) -> Method:
        """The JDK's classes are often hidden behind their interfaces."""
        if not method.owner.is_jdk:
            return method
        for name in (class_name_of(target.type), method.owner.name):
            for cls in reversed(self._classes.hierarchy(self._classes[name])):
                found = cls.methods.get((method.name, method.descriptor))
                if found and self.can_call(found):
                    return found
        return method

    def _call_by_reflection(
        self, method: Method, target: Expression | None, values: Sequence[Expression]
    ) -> Expression:
        _require_own(method)
        owner = self.class_of(descriptor_of(method.owner.name))
        types = [self.class_of(each) for each in signature(method.descriptor)[0]]
        texts = self.variable_arguments(values)
        if method.is_constructor:
            texts[:0] = [f"{owner}.getDeclaredConstructor({', '.join(types)})"]
            return Expression(f"{self.scope.helper('construct')}({', '.join(texts)})", AN_OBJECT)
        found = f"{owner}.getDeclaredMethod({', '.join([quoted(method.name), *types])})"
        texts[:0] = [found, (target or NULL).text]
        return Expression(f"{self.scope.helper('invoke')}({', '.join(texts)})", AN_OBJECT)

    def variable_arguments(self, values: Sequence[Expression]) -> list[str]:
        """Alone, an array or a null would be taken for the whole list."""
        if len(values) == 1 and values[0].type[:1] in ("", "["):
            return [self.cast(values[0], AN_OBJECT)]
        return [each.text for each in values]


def _require_own(member: FieldInfo | Method) -> None:
    if member.owner.is_jdk:
        raise NoTestError(f"it needs {member.owner}.{member.name}, which the JDK does not open")
