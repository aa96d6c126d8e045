"""What an unknown reference of a Java type can be. All paths of a search share this."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from jmlcheck.bir.types import Array, Field, Primitive, Trait, Type
from jmlcheck.engines.symbolic.heap import is_subtype
from jmlcheck.engines.symbolic.recipes import (
    ANY_COMPARABLE,
    ANY_VALUE,
    COMPLETE,
    RECIPES,
    THROWABLE_RECIPE,
    USUAL,
    Recipe,
)
from jmlcheck.engines.symbolic.stubs import abstract_methods, define_stub
from jmlcheck.translator.classes.bytecode import LAMBDA_FACTORY, Insn, insn
from jmlcheck.translator.classes.classfile import (
    ABSTRACT,
    ENUM,
    FINAL,
    PRIVATE,
    STATIC,
    ClassFile,
    FieldInfo,
    Method,
)
from jmlcheck.translator.classes.descriptors import BOXES, OBJECT, STRING, THROWABLE, descriptor_of
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.targets.generated.generics import Generics, JavaType

UNBOXED = {name: letter for letter, name in BOXES.items()}
RECORD = "java/lang/Record"
_STATELESS = (OBJECT, RECORD, "java/lang/Number", "java/lang/Enum")
_OF_VALUES = (*_STATELESS, "java/lang/Comparable", "java/lang/CharSequence")


class InputClasses:
    """The classes that inputs can have, and the types of what they hold."""

    def __init__(self, linker: Linker) -> None:
        self.linker, self.layout, self._classes = linker, linker.layout, linker.classes
        self.generics = Generics(linker.classes, widens_super=True)
        self.stubs: dict[ClassFile, ClassFile] = {}
        """Each with the class or interface that it stands in for."""
        self.any_values = self.layout.record(ANY_VALUE), self.layout.record(ANY_COMPARABLE)
        self.kinds_of = cache(self._kinds_of)
        self.kinds_within = cache(self._kinds_within)
        self.is_plain = cache(self._is_plain)
        self.enums_below = cache(self._enums_below)
        self.declared_field = cache(self._declared_field)
        self.declared_by = cache(self._declared_by)
        self.instance_type = cache(self._instance_type)
        self.can_share = cache(self._can_share)
        self.can_be = cache(self._can_be)

    def info_of(self, field: Field) -> FieldInfo:
        return self._classes[field.owner.replace(".", "/")].fields[field.name]

    def _declared_field(self, info: FieldInfo, owner: JavaType | None) -> JavaType:
        return self.generics.type_of(info, owner or JavaType(descriptor_of(info.owner.name)))

    def _declared_by(self, method: Method, owner: JavaType | None = None) -> Sequence[JavaType]:
        """Its parameters, without `this`, and then its result."""
        if stubbed := self.stubs.get(method.owner):
            abstract = abstract_methods(self._classes, stubbed)
            method = next(e for e in abstract if e.member[1:] == method.member[1:])
        return self.generics.types_of(method, owner or JavaType(descriptor_of(method.owner.name)))

    def _instance_type(self, declared: JavaType, type_: Type) -> JavaType:
        """Of the object that is made for such a reference."""
        if isinstance(type_, Array):
            exact = self.layout.descriptor(type_)
            # The elements of a `T[]` are narrower than the array is.
            is_told = self._classes.is_assignable(declared.descriptor, exact)
            return declared if is_told else JavaType(exact)
        cls = self.layout.class_of(type_)
        narrowed = self.generics.narrowed(declared, self.stubs.get(cls, cls))
        # A view or an iterator of the JDK may have its type variables from an outer class.
        return (
            declared if cls.is_jdk and declared.arguments and not narrowed.arguments else narrowed
        )

    def _can_be(self, declared: JavaType, type_: Type) -> bool:
        """A subclass may have fixed the type arguments otherwise."""
        cls = self.layout.class_of(type_)
        if not declared.arguments or isinstance(type_, Array) or cls.is_jdk or cls in self.stubs:
            return True
        above = self._classes[declared.descriptor[1:-1]]
        return self.can_share(declared, self.generics.widened(cls, above))

    def _can_share(self, one: JavaType, other: JavaType) -> bool:
        """Whether their type arguments let two references be to one object."""
        is_assignable = self._classes.is_assignable

        def overlap(left: JavaType, right: JavaType) -> bool:
            pair = left.descriptor, right.descriptor
            if is_assignable(*pair) or is_assignable(*pair[::-1]):
                return self.can_share(left, right)
            both = [self.layout.class_of(self.layout.type(each)) for each in pair]
            return any(e.is_interface for e in both) and not any(e.access & FINAL for e in both)

        # Only in these do the arguments at one position mean the same.
        are_alike = one.descriptor == other.descriptor or all(
            each.descriptor.startswith("Ljava/") for each in (one, other)
        )
        return not are_alike or all(map(overlap, one.arguments, other.arguments))

    @cached_property
    def _instructions(self) -> list[Insn]:
        codes = (each.code for cls in self._classes.of_user for each in cls.methods.values())
        return [each for code in codes if code for each in code.insns]

    @cached_property
    def raised(self) -> list[ClassFile]:
        """The exceptions that the sources make."""
        made = sorted({each.args[0] for each in self._instructions if each.name == "new"})
        return [e for e in map(self._classes.__getitem__, made) if self.extends(e, THROWABLE)]

    def extends(self, cls: ClassFile, name: str) -> bool:
        return self._classes.extends(cls, name)

    def constants_of(self, cls: ClassFile) -> list[FieldInfo]:
        """An enum's."""
        return [each for each in cls.fields.values() if each.access & ENUM and each.access & STATIC]

    def _enums_below(self, type_: Type) -> list[ClassFile]:
        cls = self.layout.class_of(type_)
        below = (
            map(self._classes.__getitem__, USUAL[cls.name])
            if cls.name in USUAL
            else self._below(cls)
        )
        own = self._classes.of_user if cls.name == "java/lang/Enum" else ()
        return [*filter(self.constants_of, (*below, *own))]

    def recipe_for(self, cls: ClassFile) -> Recipe | None:
        is_thrown = cls.is_jdk and self.extends(cls, THROWABLE) and not cls.access & ABSTRACT
        return THROWABLE_RECIPE if is_thrown else RECIPES.get(cls.name)

    def has_library_state(self, cls: ClassFile) -> bool:
        """It is or extends a class of the JDK whose fields cannot be anything."""
        above = [*self._classes.superclasses(cls)][cls in self.stubs :]
        fields = (e for each in above if each.is_jdk for e in each.fields.values())
        return any(not e.access & STATIC and e.owner.name not in _STATELESS for e in fields)

    def _is_plain(self, type_: Type) -> bool:
        """A new input of this type can stand for all that code may keep in a field."""
        cls = self.layout.class_of(type_)
        if cls.name in _OF_VALUES or type_.traits & Trait.VALUE or cls.access & ENUM:
            return True
        if cls.name in COMPLETE:
            return True
        sites = (each.args[0] for each in self._instructions if each.name == "dynamic")
        made = (
            e.descriptor.partition(")")[2] for e in sites if e.bootstrap.owner == LAMBDA_FACTORY
        )
        descriptor = descriptor_of(cls.name)
        has_lambdas = cls.is_interface and any(
            self._classes.is_assignable(each, descriptor) for each in made
        )
        return not (cls.is_jdk or has_lambdas)

    def _kinds_of(self, type_: Type) -> Sequence[Type]:
        """The classes that a new input has, unless the code asks about others."""
        cls = self.layout.class_of(type_)
        if isinstance(type_, Array) or type_.traits & Trait.VALUE:
            return [type_]
        if cls.name in RECIPES:
            own = (e for e in self._below(cls)[1:] if not e.access & (ABSTRACT | ENUM))
            return [type_, *(self.layout.record(each.name) for each in own)]
        if cls.name in USUAL:
            return [] if self.enums_below(type_) else [*map(self.layout.record, USUAL[cls.name])]
        below = self._below(cls)
        found = [each for each in below if not each.access & (ABSTRACT | ENUM)]
        found += (stub for each in below for stub in self._stub_for(each, cls))
        return [self.layout.record(each.name) for each in found]

    def _kinds_within(self, type_: Type, wanted: Type | None) -> Sequence[Type]:
        """The classes of that type that have the wanted one too. An enum stands for itself."""
        if wanted is None:
            known = (BOXES["I"], STRING, *RECIPES)
            return [e for e in map(self.layout.record, known) if is_subtype(e, type_)]
        kinds = [
            *self.kinds_of(wanted),
            *(self.layout.record(e.name) for e in self.enums_below(wanted)),
        ]
        if not is_subtype(wanted, type_):
            # With two, a method for one type variable could be given one of each.
            kinds += [e for e in self.kinds_within(type_, None) if is_subtype(e, wanted)][:1]
        return [e for e in kinds if is_subtype(e, type_) and is_subtype(e, wanted)]

    def stub_of(self, type_: Type) -> list[Type]:
        cls = self.layout.class_of(type_)
        return [self.layout.record(each.name) for each in self._stub_for(cls, cls)]

    def narrower(self, array: Array) -> list[Type]:
        """Arrays that a reference of this type can hold, and that reject some of its elements."""
        element = array.element
        assert not isinstance(element, Primitive)
        cls = self.layout.class_of(element)
        if cls.name in _OF_VALUES:
            below = [self._classes[STRING], self._classes[BOXES["I"]]]
        else:
            below = [each for each in self._below(cls) if each is not cls]
        arrays = (self.layout.type(f"[{descriptor_of(each.name)}") for each in below)
        return [each for each in arrays if is_subtype(each, array)]

    def _below(self, cls: ClassFile) -> list[ClassFile]:
        known = dict.fromkeys([cls, *self._classes.of_user])
        return [each for each in known if cls in self._classes.hierarchy(each)]

    def _stub_for(self, cls: ClassFile, declared: ClassFile) -> Iterator[ClassFile]:
        """Code that the sources do not have may extend it."""
        is_sealed = self.generics.attributes(declared).permitted
        is_private = cls.modifiers & PRIVATE and not cls.is_interface
        is_closed = is_private or cls.access & ENUM or self.generics.attributes(cls).permitted
        if not cls.access & ABSTRACT or is_closed:
            return
        # An abstract subtype's own code runs on its subclasses, if the sources have any.
        if not (cls is declared or is_sealed) and any(
            not each.access & ABSTRACT for each in self._below(cls)
        ):
            return
        known = (stub for stub, stubbed in self.stubs.items() if stubbed is cls)
        stub = next(known, None) or define_stub(
            self.linker, cls, lambda _: [insn("refuse", "a stub has no code")]
        )
        self.stubs[stub] = cls
        yield stub
