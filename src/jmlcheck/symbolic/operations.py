"""What a client can do to get an object of the sources, and to change one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from jmlcheck.symbolic.classes import RECORD, InputClasses
from jmlcheck.symbolic.recipes import ADDERS
from jmlcheck.translator.jvm.bytecode import member_of, methods_named_by
from jmlcheck.translator.jvm.classfile import (
    ABSTRACT,
    ENUM,
    GHOST,
    MODEL,
    PRIVATE,
    STATIC,
    SYNTHETIC,
    ClassFile,
    FieldInfo,
    Method,
)
from jmlcheck.translator.jvm.descriptors import descriptor_of
from jmlcheck.translator.methods import is_compiler_made, is_written


class Operation(NamedTuple):
    """A call, or an assignment to a field."""

    member: Method | FieldInfo
    position: int | None = 0
    """Of the object among the arguments, `this` included. None if it is none of them."""


class Operations:
    """All paths of a search share this."""

    def __init__(self, classes: InputClasses) -> None:
        self._inputs, self._classes = classes, classes.linker.classes
        self.constructors_of = cache(self._constructors_of)
        self.producers_of = cache(self._producers_of)
        self.on = cache(self._on)
        self.open_fields = cache(self._open_fields)
        self.reaching = cache(self._reaching)

    @cached_property
    def _users(self) -> dict[tuple[str, str], list[Method]]:
        """The methods that name a field or a method, by its name and descriptor."""
        users = defaultdict(list)
        for method in (each for cls in self._classes.of_user for each in cls.methods.values()):
            for each in method.code.insns if method.code else ():
                for member in filter(None, (member_of(each), *methods_named_by(each))):
                    users[member.name, member.descriptor].append(method)
        return users

    def _callable(self, cls: ClassFile) -> Iterator[Method]:
        for each in cls.methods.values():
            is_closed = each.access & PRIVATE or (each.is_constructor and cls.access & ABSTRACT)
            is_main = each.name == "main" and each.is_static
            if is_written(each) and not (is_closed or is_main or is_compiler_made(each)):
                yield each

    def _offered(self, cls: ClassFile) -> Iterator[Method]:
        """Those that a client can call before it has an object of the class."""
        is_hidden = cls.modifiers & PRIVATE or self._inputs.generics.attributes(cls).enclosing_class
        return iter(()) if is_hidden else self._callable(cls)

    def _nest_of(self, cls: ClassFile) -> list[ClassFile]:
        """They can use its private members."""
        top = cls.name.partition("$")[0]
        nest = (each for each in self._classes.of_user if each.name.partition("$")[0] == top)
        return [*dict.fromkeys([cls, *nest])]

    def _constructors_of(self, cls: ClassFile) -> Sequence[Method]:
        """Between them they give the final fields all values that those can have."""
        every = [e for e in cls.methods.values() if e.is_constructor and not e.access & SYNTHETIC]
        if cls.super_name == RECORD:
            parts = "".join(e.descriptor for e in cls.fields.values() if not e.access & STATIC)
            return [each for each in every if each.descriptor == f"({parts})V"]

        def is_only_delegated_to(method: Method) -> bool:
            users = self._users.get((method.name, method.descriptor), ())
            return all(e.is_constructor and e.owner is cls for e in users if e.owner in nest)

        nest = self._nest_of(cls)
        return [e for e in every if not (e.access & PRIVATE and is_only_delegated_to(e))] or every

    def _producers_of(self, cls: ClassFile) -> Sequence[tuple[Method, bool]]:
        """What gives a client such an object, each with whether that counts as an earlier call."""
        constructors = self.constructors_of(cls)
        open_ = [each for each in constructors if not each.access & PRIVATE]
        types = {descriptor_of(e.name) for e in self._classes.hierarchy(cls) if not e.is_jdk}
        homes = self._nest_of(cls) if open_ else dict.fromkeys([cls, *self._classes.of_user])
        others = [e for home in homes for e in self._offered(home) if e.result_type in types]

        def takes_one(method: Method) -> bool:
            return bool(types & {*method.parameter_types[method.is_constructor :]})

        has_first = open_ or not all(map(takes_one, others))
        return [
            *((each, takes_one(each)) for each in (open_ if has_first else constructors)),
            *((each, bool(open_) or takes_one(each)) for each in others),
        ]

    def _on(self, cls: ClassFile) -> Sequence[Operation]:
        """On an object that a client has."""
        classes, found = self._classes, []
        for name, adder in ADDERS.items():
            if classes.extends(cls, name):
                found += map(
                    classes.method, (adder, adder._replace(name="clear", descriptor="()V"))
                )
        above = [each for each in classes.hierarchy(cls) if not each.is_jdk]
        declared = (e for each in above for e in self._callable(each) if e.is_virtual)
        found += (each for each in declared if classes.select(cls, each) is each)
        operations = [*map(Operation, found)]
        types = {descriptor_of(each.name) for each in above}
        for home in dict.fromkeys(e for each in above for e in self._nest_of(each)):
            operations += (
                Operation(method, at)
                for method in self._offered(home)
                for at, type_ in enumerate(method.parameter_types)
                if type_ in types and (at or method.is_static)
            )
        return operations

    def _open_fields(self, cls: ClassFile) -> Sequence[FieldInfo]:
        """Those that other classes can use. No method of a private class stands in their way."""
        own = (each for each in self._classes.superclasses(cls) if not each.is_jdk)
        return [
            field
            for each in own
            for field in each.fields.values()
            if not field.access & (STATIC | SYNTHETIC | ENUM)
            and not {GHOST, MODEL} & field.annotations.keys()
            and "$" not in field.name
            and (
                not field.access & PRIVATE or each.modifiers & PRIVATE or each.super_name == RECORD
            )
        ]

    def _reaching(self, field: FieldInfo) -> Sequence[Operation]:
        """The calls that can come to a static field."""
        keys = [(field.name, field.descriptor)]
        found: dict[Method, None] = {}
        for key in keys:
            new = dict.fromkeys(each for each in self._users.get(key, ()) if each not in found)
            found |= new
            keys += ((each.name, each.descriptor) for each in new)
            # Whoever makes an object can have the JDK call it.
            makers = (e for each in new if each.is_virtual for e in each.owner.methods.values())
            hidden = (e for e in makers if e.is_constructor and e not in self._offered(e.owner))
            keys += ((each.name, each.descriptor) for each in hidden)
        return [Operation(each, None) for each in found if each in self._offered(each.owner)]
