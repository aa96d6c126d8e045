"""The native methods of ``jmlcheck.vm.Members``: what reflection asks about classes.

A ``Class`` arrives and leaves as its descriptor, and a member as its number here.
"""

from collections.abc import Callable, Iterable
from functools import cache, cached_property, partial

from jmlcheck.bir.values import Constant
from jmlcheck.translator.classes.classfile import (
    STATIC,
    SYNTHETIC,
    FieldInfo,
    Method,
    string_literals,
)
from jmlcheck.translator.classes.classpath import release_of
from jmlcheck.translator.classes.descriptors import (
    CLASS,
    OBJECT,
    PRIMITIVES,
    descriptor_of,
    signature,
)
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.classes.object_layout import Layout
from jmlcheck.translator.synthetic import callsites
from jmlcheck.translator.synthetic.annotations import Annotations
from jmlcheck.translator.synthetic.assertj import AssertionClasses
from jmlcheck.translator.synthetic.declarations import Declarations, Declared
from jmlcheck.translator.synthetic.invokers import Invokers
from jmlcheck.translator.synthetic.proxies import Proxies

_METHOD, _CONSTRUCTOR = "java/lang/reflect/Method", "java/lang/reflect/Constructor"
_TYPE_VARIABLE = "sun/reflect/generics/reflectiveObjects/TypeVariableImpl"
_MOST_DIMENSIONS = 255


class Members:
    """The implementation of `jmlcheck.vm.Members`.

    Each public method implements the Java method of the same name in camel case.
    """

    def __init__(
        self, classes: Classes, layout: Layout, is_guarded: Callable[[FieldInfo], bool]
    ) -> None:
        self._is_guarded = is_guarded
        self._classes = classes
        self._layout = layout
        self._declared = Declarations(classes)
        self._invokers = Invokers(classes, layout)
        self._annotations = Annotations(classes, self._declared, self._invokers)
        self._proxy_class = cache(Proxies(classes, self._declared, self._number).define)
        self._assertion_class = cache(AssertionClasses(classes, self._number).define)
        self._members: list[Declared] = []
        self._numbers: dict[Declared, int] = {}
        self._shared: dict[object, Constant] = {}
        self._method_types: dict[str, Constant] = {}
        self._lambda = cache(partial(callsites.calling_handle, classes))

    # Literals

    def literal(self, text: str) -> str | None:
        """Methods are translated on demand, so the layout has not yet seen every literal."""
        is_computed = text not in self._users_literals and self._layout.withhold(text)
        return None if is_computed else text

    @cached_property
    def _users_literals(self) -> set[object]:
        return {text for cls in self._classes.of_user for text in string_literals(cls)}

    # Classes

    def release(self) -> int:
        return release_of(self._declared[OBJECT].data)

    def for_name(self, name: str) -> str | None:
        element = name.lstrip("[")
        dimensions = name.removesuffix(element) if element else name
        if "/" in name or len(dimensions) > _MOST_DIMENSIONS:
            return None
        if dimensions and element in PRIMITIVES:
            return name
        if dimensions:
            element = element[1:-1] if element[:1] + element[-1:] == "L;" else ""
        element = element.replace(".", "/")
        is_found = all(element.split("/")) and self._classes.exists(element)
        return dimensions + descriptor_of(element) if is_found else None

    def nest_host(self, cls: str) -> str:
        return descriptor_of(self._declared.nest_host(cls[1:-1])) if cls[0] == "L" else cls

    def declaring_class(self, cls: str) -> str | None:
        name = self._declared.attributes(_name(cls)).declaring_class
        return name and descriptor_of(name)

    def enclosing_class(self, cls: str) -> str | None:
        name = self._declared.attributes(_name(cls)).enclosing_class
        return name and descriptor_of(name)

    def enclosing_method(self, cls: str) -> int:
        found = self._declared.attributes(_name(cls))
        if not (found.enclosing_class and found.enclosing_method):
            return -1
        method = self._declared[found.enclosing_class].methods.get(found.enclosing_method)
        return self._number(method) if method else -1

    def member_classes(self, cls: str) -> list[str]:
        return list(map(descriptor_of, self._declared.attributes(_name(cls)).member_classes))

    def permitted_subclasses(self, cls: str) -> list[str] | None:
        names = self._declared.attributes(_name(cls)).permitted
        return None if names is None else list(map(descriptor_of, names))

    def is_visible(self, cls: str, caller: str | None) -> bool:
        return self._declared.is_visible(_name(cls.lstrip("[")), caller and _name(caller))

    def named(self, cls: str, name: str) -> Constant:
        return self._share(name, _name(cls), name=self._layout.string(name))

    # Their members

    def fields(self, cls: str) -> list[int]:
        return self._numbered(self._declared.fields(_name(cls)))

    def public_fields(self, cls: str) -> list[int]:
        return self._numbered(self._declared.public_fields(_name(cls)))

    def constructors(self, cls: str) -> list[int]:
        return self._numbered(self._declared.constructors(cls[1:-1]) if cls[0] == "L" else ())

    def methods(self, cls: str) -> list[int]:
        return self._numbered(self._declared.methods(cls[1:-1]) if cls[0] == "L" else ())

    def public_methods(self, cls: str) -> list[int]:
        return self._numbered(self._declared.public_methods(_name(cls)) if cls[0] in "L[" else ())

    def components(self, record: str) -> list[int]:
        fields = self._declared[_name(record)].fields
        names = (name for name, _ in self._declared.attributes(_name(record)).components)
        return self._numbered(fields[name] for name in names if name in fields)

    def owner(self, member: int) -> str:
        return descriptor_of(self._members[member].owner.name)

    def name(self, member: int) -> str:
        return self._members[member].name

    def modifiers(self, member: int) -> int:
        declared = self._members[member]
        return declared.access | (SYNTHETIC if self._declared.details(declared).is_synthetic else 0)

    def type(self, member: int) -> str:
        return signature(self._members[member].descriptor)[1]

    def parameters(self, method: int) -> list[str]:
        return list(signature(self._members[method].descriptor)[0])

    def exceptions(self, method: int) -> list[str]:
        return list(map(descriptor_of, self._declared.details(self._members[method]).throws))

    def is_accessible(self, member: int, caller: str, receiver: str) -> bool:
        return self._declared.is_accessible(self._members[member], _name(caller), receiver)

    def is_open(self, member: int, caller: str) -> bool:
        return self._declared.is_open(self._members[member], _name(caller))

    # Their use

    def getter(self, field: int) -> Constant:
        return self._invokers.getter(self._field(field))

    def setter(self, field: int) -> Constant:
        return self._invokers.setter(self._field(field))

    def is_guarded(self, field: int) -> bool:
        return self._is_guarded(self._field(field))

    def guard(self, field: int, is_write: bool) -> Constant:
        return self._invokers.guard(self._field(field), is_write=is_write)

    def invoker(self, method: int, caller: str, is_virtual: bool) -> Constant:
        return self._invokers.call(self._method(method), self._classes[_name(caller)], is_virtual)

    def constructor_on(self, constructor: int, cls: str) -> Constant:
        method = self._method(constructor)
        return self._invokers.call(method, self._classes[OBJECT], False, _name(cls))

    def allocator(self, cls: str) -> Constant:
        return self._invokers.allocator(self._classes[_name(cls)])

    def initialiser(self, cls: str) -> Constant:
        return self._invokers.initialiser(self._classes[_name(cls)])

    def slot(self, owner: str, name: str) -> int:
        declared = self._classes[_name(owner)].fields.get(name)
        if declared is None:
            return -1
        if declared.access & STATIC:
            return self._layout.static(declared).field.slot
        return self._layout.field(declared).slot

    def statics(self, owner: str) -> Constant:
        return self._layout.statics(self._classes[_name(owner)])

    def proxy_class(self, interfaces: str) -> str | None:
        made = self._proxy_class(tuple(each[1:] for each in interfaces.split(";")[:-1]))
        return descriptor_of(made.name) if made else None

    def assertion_class(self, assertion: str, is_soft: bool) -> str:
        return descriptor_of(self._assertion_class(_name(assertion), is_soft).name)

    def shared_method(self, method: int) -> Constant:
        declared = self._method(method)
        cls = _CONSTRUCTOR if declared.is_constructor else _METHOD
        return self._share(declared.short_name, cls, member=method)

    # Method handles

    def method_type(self, descriptor: str) -> Constant:
        layout, (parameters, result) = self._layout, signature(descriptor)
        if descriptor not in self._method_types:
            mirrors = tuple(map(layout.mirror, parameters))
            self._method_types[descriptor] = self._share(
                "MethodType",
                "java/lang/invoke/MethodType",
                descriptor=layout.string(descriptor),
                result=layout.mirror(result),
                parameters=Constant("array", layout.type(f"[L{CLASS};"), mirrors),
            )
        return self._method_types[descriptor]

    def lambda_factory(self, caller: str, name: str, factory: str, erased: str, exact: str) -> int:
        return self._number(
            self._lambda(self._classes[_name(caller)], name, factory, erased, exact)
        )

    # Generic types and parameters

    def class_signature(self, cls: str) -> str | None:
        return self._declared.attributes(_name(cls)).details.signature

    def member_signature(self, member: int) -> str | None:
        return self._declared.details(self._members[member]).signature

    def type_variable(self, cls: str, method: int, name: str) -> Constant:
        owner = self._layout.mirror(cls) if method < 0 else self.shared_method(method)
        text = self._layout.string(name)
        return self._share(name, _TYPE_VARIABLE, genericDeclaration=owner, name=text)

    def parameter_modifiers(self, method: int) -> list[int] | None:
        found = self._declared.details(self._members[method]).parameters
        return None if found is None else [modifiers for _, modifiers in found]

    def parameter_name(self, method: int, index: int) -> str | None:
        found = self._declared.details(self._members[method]).parameters
        return found[index][0] if found else None

    # Annotations

    def class_annotations(self, cls: str) -> list[Constant]:
        details = self._declared.attributes(_name(cls)).details
        return self._annotations.instances(details.annotations)

    def member_annotations(self, member: int) -> list[Constant]:
        details = self._declared.details(self._members[member])
        return self._annotations.instances(details.annotations)

    def component_annotations(self, field: int) -> list[Constant]:
        declared = self._field(field)
        components = self._declared.attributes(declared.owner.name).components
        return self._annotations.instances(
            components[declared.name, declared.descriptor].annotations
        )

    def has_type_annotations(self, member: int) -> bool:
        return self._declared.details(self._members[member]).has_type_annotations

    def annotated_parameters(self, method: int) -> int:
        found = self._declared.details(self._members[method]).parameter_annotations
        return -1 if found is None else len(found)

    def parameter_annotations(self, method: int, index: int) -> list[Constant]:
        found = self._declared.details(self._members[method]).parameter_annotations
        return self._annotations.instances(found[index] if found else ())

    def given_elements(self, instance: str) -> list[str]:
        return self._annotations.given[_name(instance)]

    def default_value(self, method: int) -> Constant | None:
        return self._annotations.default_value(self._method(method))

    def _share(self, label: str, cls: str, /, **values: int | Constant) -> Constant:
        """The one object of that class with these values. Its other fields are zero."""
        key = cls, *values.values()
        if key not in self._shared:
            record = self._layout.record(cls)
            slots = tuple(values.get(field.name, 0) for field in record.fields)
            self._shared[key] = Constant(label, record, slots)
        return self._shared[key]

    def _number(self, member: Declared) -> int:
        if member not in self._numbers:
            self._numbers[member] = len(self._members)
            self._members.append(member)
        return self._numbers[member]

    def _numbered(self, members: Iterable[Declared]) -> list[int]:
        return list(map(self._number, members))

    def _field(self, number: int) -> FieldInfo:
        found = self._members[number]
        assert isinstance(found, FieldInfo)
        return found

    def _method(self, number: int) -> Method:
        found = self._members[number]
        assert isinstance(found, Method)
        return found


def _name(descriptor: str) -> str:
    """Like Object, arrays and primitives have no fields, annotations or enclosing classes."""
    return descriptor[1:-1] if descriptor[0] == "L" else OBJECT
