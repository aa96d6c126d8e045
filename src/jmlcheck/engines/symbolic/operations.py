"""What a client can do to get an object of the sources, and to change one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from jmlcheck.engines.symbolic.classes import RECORD, InputClasses
from jmlcheck.engines.symbolic.recipes import CHANGERS, UNCHANGED
from jmlcheck.engines.symbolic.stubs import abstract_methods
from jmlcheck.translator.classes.bytecode import member_of, methods_named_by
from jmlcheck.translator.classes.classfile import (
    ABSTRACT,
    ENUM,
    FINAL,
    GHOST,
    MODEL,
    PRIVATE,
    PUBLIC,
    STATIC,
    SYNTHETIC,
    ClassFile,
    FieldInfo,
    Method,
)
from jmlcheck.translator.classes.descriptors import OBJECT, THROWABLE, descriptor_of
from jmlcheck.translator.classes.purity import is_library_query
from jmlcheck.translator.targets.methods import is_compiler_made, is_written

_COUNTS = range(4, 257)
_TOP = [descriptor_of(OBJECT)]


class Operation(NamedTuple):
    """A call, or an assignment to a field."""

    member: Method | FieldInfo | None
    """None for an assignment to an array's element."""
    position: int | None = 0
    """Of the object among the arguments, `this` included. None if it is none of them."""

    @property
    def is_static(self) -> bool:
        return bool(self.member and self.member.access & STATIC)


class Operations:
    """The calls and assignments that clients can make. All paths of a search share them."""

    def __init__(self, classes: InputClasses) -> None:
        self._inputs, self._classes = classes, classes.linker.classes
        self._referred: set[tuple[str, ...]] = set()
        """The names and descriptors of what lambdas and method references call."""
        self.constructors_of = cache(self._constructors_of)
        self.producers_of = cache(self._producers_of)
        self.on = cache(self._on)
        self.open_fields = cache(self._open_fields)
        self.reaching = cache(self._reaching)

    @cached_property
    def _mentions(self) -> dict[tuple[str, str], list[tuple[str, Method]]]:
        """By a member's name and descriptor: the class that it is named in, and who names it."""
        found = defaultdict(list)
        for method in (each for cls in self._classes.of_user for each in cls.methods.values()):
            for each in method.code.insns if method.code else ():
                for member in filter(None, (member_of(each), *methods_named_by(each))):
                    if each.name == "dynamic":
                        self._referred.add(member[1:])
                    found[member.name, member.descriptor].append((member.owner, method))
        return found

    def _users_of(self, member: Method | FieldInfo) -> Iterator[Method]:
        """The methods that may come to it at first hand."""
        classes, own = self._classes, member.owner
        for name, user in self._mentions.get((member.name, member.descriptor), ()):
            is_inherited = member.name != "<init>" and name[0] != "[" and classes.exists(name)
            if name == own.name or (
                is_inherited
                and (classes.extends(own, name) or own in classes.hierarchy(classes[name]))
            ):
                yield user

    def thresholds_of(self, cls: ClassFile) -> list[int]:
        """The numbers of calls at which its code may begin to behave otherwise."""
        codes = (e.code for each in self._nest_of(cls) for e in each.methods.values() if e.code)
        literals = (e.args[0] for code in codes for e in code.insns if e.name == "literal")
        counts = {e.value for e in literals if e.type in "IJ" and e.value in _COUNTS}
        return sorted({each + step for each in counts for step in (-1, 0, 1)})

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
            return all(e.is_constructor and e.owner is cls for e in self._users_of(method))

        return [e for e in every if not (e.access & PRIVATE and is_only_delegated_to(e))] or every

    def _producers_of(self, cls: ClassFile) -> Sequence[tuple[Method, bool]]:
        """What gives a client such an object, each with whether that counts as an earlier call."""
        constructors = self.constructors_of(cls)
        open_ = [each for each in constructors if not each.access & PRIVATE]
        types = {descriptor_of(e.name) for e in self._classes.hierarchy(cls) if not e.is_jdk}
        homes = self._nest_of(cls) if open_ else dict.fromkeys([cls, *self._classes.of_user])
        offered = (each for home in homes for each in self._offered(home))
        others = [e for e in offered if _mentions(self.signature_of(e).rpartition(")")[2], types)]

        def takes_one(method: Method) -> bool:
            return bool(types & {*method.parameter_types[method.is_constructor :]})

        has_first = open_ or not all(map(takes_one, others))
        return [
            *((each, takes_one(each)) for each in (open_ if has_first else constructors)),
            *((each, bool(open_) or takes_one(each)) for each in others),
        ]

    def _on(self, cls: ClassFile) -> Sequence[Operation]:
        """On an object that a client has."""
        classes = self._classes
        above = [each for each in classes.hierarchy(cls) if not each.is_jdk]
        declared = (e for each in above for e in self._callable(each) if e.is_virtual)
        own = [
            each for each in declared if classes.select(cls, each) is each or cls in classes.made
        ]
        operations = [*map(Operation, [*self._of_library(cls), *own])]
        types = {descriptor_of(each.name) for each in above}
        homes = dict.fromkeys(e for each in above for e in self._nest_of(each))
        given_as = {*types, *(_TOP if self._tests_for(homes, types) else ())}
        for home in homes:
            for method in self._offered(home):
                first, parameters = int(not method.is_static), method.parameter_types
                direct = [at for at in range(first, len(parameters)) if parameters[at] in given_as]
                operations += (Operation(method, at) for at in direct)
                # It can be given the object inside an array or a collection too.
                if not direct and _mentions(self.signature_of(method).partition(")")[0], types):
                    operations.append(Operation(method, None))
        return operations

    def _tests_for(self, homes: Iterable[ClassFile], types: set[str]) -> bool:
        """Whether their code, `equals` aside, asks if an object has one of the types."""
        methods = (e for each in homes for e in self._callable(each) if e.name != "equals")
        code = (e for each in methods if each.code for e in each.code.insns)
        tests = (each for each in code if each.name in ("instance_of", "cast"))
        return any(descriptor_of(each.args[0]) in types for each in tests)

    def _of_library(self, cls: ClassFile) -> Iterator[Method]:
        """The JDK's methods that can change it: all but the queries, unless a few will do."""
        classes = self._classes
        if cls in self._inputs.stubs or cls.name.startswith(UNCHANGED):
            return
        few = [classes.method(each) for each in CHANGERS if classes.extends(cls, each.owner)]
        # The JDK's other methods may go round one that a subclass overrides.
        if few and (cls.is_jdk or all(classes.select(cls, each).owner.is_jdk for each in few)):
            yield from few
        elif cls.name.startswith("java/util/stream/"):
            return
        elif cls in classes.made:  # A lambda.
            yield from abstract_methods(classes, classes[cls.interfaces[0]])
        elif not classes.extends(cls, THROWABLE):
            homes = (e for e in classes.hierarchy(cls) if e.is_jdk and e.modifiers & PUBLIC)
            homes = (e for e in homes if e.name != OBJECT and (cls.is_jdk or not e.is_interface))
            methods = {e.member[1:]: e for home in homes for e in home.methods.values()}
            for each in methods.values():
                is_open = each.is_virtual and each.access & PUBLIC and not each.access & SYNTHETIC
                if is_open and not is_library_query(each):
                    yield each

    def signature_of(self, method: Method) -> str:
        """With its type arguments, if it has any."""
        details = self._inputs.generics.attributes(method.owner).members.get(method.member[1:])
        return (details and details.signature) or method.descriptor

    def takes(self, cls: ClassFile, descriptor: str) -> bool:
        """Whether a client can hand the class a value of just that type."""
        methods = (each for home in self._nest_of(cls) for each in self._offered(home))
        return any(descriptor in self.signature_of(each).partition(")")[0] for each in methods)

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

    def _can_be_kept(self, method: Method) -> bool:
        """Code can call it by way of an interface of the JDK, which names no method of ours."""
        above = (each for each in self._classes.hierarchy(method.owner) if each.is_jdk)
        key = method.name, method.descriptor
        return key in self._referred or any(
            key in each.methods for each in above if method.is_virtual
        )

    def _reaching(self, field: FieldInfo) -> Sequence[Operation]:
        """The calls that can come to a static field."""
        found: list[Method | FieldInfo] = [field]
        for member in found:  # The list grows as it is read.
            users = [*self._users_of(member)]
            if member.name == "<clinit>" and member.owner is not field.owner:
                # It runs on any use of its class, and may keep the value in a field of its own.
                users += self._offered(member.owner)
            if isinstance(member, Method) and self._can_be_kept(member):
                # A lambda or a hidden object can be kept anywhere, and called at any time.
                users += (e for each in self._nest_of(member.owner) for e in self._offered(each))
            found += (each for each in dict.fromkeys(users) if each not in found)
        methods = (each for each in found if isinstance(each, Method))
        calls = [Operation(each, None) for each in methods if each in self._offered(each.owner)]
        is_open = not (field.access & (PRIVATE | FINAL) or GHOST in field.annotations)
        return [*calls, Operation(field, None)] if is_open else calls


def _mentions(signature: str, descriptors: set[str]) -> bool:
    return any(each in signature or f"{each[:-1]}<" in signature for each in descriptors)
