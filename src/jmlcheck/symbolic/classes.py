"""What an unknown reference of a Java type can be. All paths of a search share this."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property

from jmlcheck.bir.types import Array, Field, Record, Type
from jmlcheck.symbolic.fields import FieldUses
from jmlcheck.symbolic.makers import MakerIndex, is_constructor, is_view, keeper_of
from jmlcheck.symbolic.objects import CannotRun, Declared, Makers
from jmlcheck.symbolic.recipes import (
    AN_OBJECT,
    IMPLEMENTATIONS,
    RECIPES,
    Recipe,
    copies_an_order,
    recipe_like,
)
from jmlcheck.symbolic.stubs import abstract_methods, define_stub
from jmlcheck.translator.harness.generics import Generics, JavaType
from jmlcheck.translator.jvm.bytecode import insn
from jmlcheck.translator.jvm.classfile import (
    ABSTRACT,
    ENUM,
    FINAL,
    PRIVATE,
    STATIC,
    ClassFile,
    FieldInfo,
    Method,
)
from jmlcheck.translator.jvm.descriptors import BOXES, OBJECT, STRING, THROWABLE, descriptor_of
from jmlcheck.translator.jvm.linker import Linker

UNBOXED = {name: letter for letter, name in BOXES.items()}
_STAND_INS = {
    OBJECT: (OBJECT, BOXES["I"]),
    **dict.fromkeys(("java/lang/Comparable", "java/lang/Number"), (BOXES["I"],)),
    "java/lang/CharSequence": (STRING,),
    **{interface: (each,) for interface, each in IMPLEMENTATIONS.items()},
    **{each: (each,) for each in (STRING, *UNBOXED, *RECIPES)},
}
_STATELESS = (OBJECT, "java/lang/Record", "java/lang/Number")


def declared_as(type_: JavaType, erased: str = "") -> Declared:
    """The array in a `T[]` has the erased type."""
    return Declared(erased if erased.startswith("[") else type_.descriptor, type_)


class InputClasses:
    def __init__(self, linker: Linker) -> None:
        self.linker, self.layout, self._classes = linker, linker.layout, linker.classes
        self.generics = Generics(linker.classes, widens_super=True)
        self.fields = FieldUses(linker.classes)
        self._makers = MakerIndex(linker.classes, self.fields)
        self._constructors_of = cache(self._makers.constructors_of)
        self.stubs: dict[ClassFile, ClassFile] = {}
        """Each with the class or interface that it stands in for."""
        self.bounds: dict[str, None] = {}
        self.kinds_of = cache(self._kinds_of)
        self.declared_field = cache(self._declared_field)
        self.gets_a_closure = cache(self.fields.gets_a_closure)
        self.declared_member = cache(self._declared_member)

    def info_of(self, field: Field) -> FieldInfo:
        return self._classes[field.owner.replace(".", "/")].fields[field.name]

    def _declared_field(self, field: Field, owner: JavaType | None) -> Declared:
        info = self.info_of(field)
        owner = owner or JavaType(descriptor_of(info.owner.name))
        declared = declared_as(self.generics.type_of(info, owner), info.descriptor)
        makers = self._makers.of_field(info)
        # With JML, a field is never null anyway, unless its author says otherwise.
        has_jml = self.linker.contracts.invariants.is_specified(info.owner)
        is_set = not has_jml and self.fields.is_never_null(info)
        return Declared(
            declared.descriptor, declared.generic, makers, info, keeper_of(info, makers), is_set
        )

    def _declared_member(self, type_: JavaType, field: FieldInfo | None) -> Declared:
        makers = self._makers.of_member(field.owner if field else None, type_.descriptor)
        return replace(declared_as(type_), makers=makers, field=field)

    def kinds_made_by(self, makers: Makers) -> list[Type]:
        """Those of the constructors among them. Raises CannotRun."""
        if view := next(filter(is_view, makers), None):
            raise CannotRun(f"an input that is a view of another collection, by `{view.name}`")
        found = [self._classes[each.owner] for each in makers if each and is_constructor(each)]
        for each in found:
            if each.name not in RECIPES and not self._is_plain(each):
                raise CannotRun(f"an input of the class {each}, whose state is the JDK's")
        return [self.layout.record(each.name) for each in found]

    def recipes_for(self, cls: ClassFile, makers: Makers) -> list[Recipe]:
        """Raises CannotRun."""
        if cls.name not in RECIPES:
            return [Recipe()]
        constructors = [e.descriptor for e in makers if e and e[:2] == (cls.name, "<init>")]
        if None in makers or not constructors or any(map(copies_an_order, constructors)):
            constructors += ["()V", *self._constructors_of(cls.name)]
        found = [recipe_like(cls.name, each) for each in constructors]
        if None in found:
            raise CannotRun(
                f"an input {cls.simple_name}, as the sources make one with a comparator"
            )
        return [*dict.fromkeys(filter(None, found))]

    def declared_by(self, method: Method, owner: JavaType | None = None) -> list[Declared]:
        """Its parameters, without `this`, and then its result."""
        erased = [*method.parameter_types[not method.is_static :], method.result_type]
        if stubbed := self.stubs.get(method.owner):
            abstract = abstract_methods(self._classes, stubbed)
            method = next(
                e for e in abstract if (e.name, e.descriptor) == (method.name, method.descriptor)
            )
        types = self.generics.types_of(method, owner or JavaType(descriptor_of(method.owner.name)))
        return [*map(declared_as, types, erased)]

    def instance_type(self, declared: Declared, type_: Type) -> JavaType:
        """Of the object that is made for such a reference."""
        if isinstance(type_, Array):
            is_told = declared.descriptor.startswith("[")
            return declared.type if is_told else JavaType(self.layout.descriptor(type_))
        cls = self.layout.class_of(type_)
        return self.generics.narrowed(declared.type, self.stubs.get(cls, cls))

    def can_share(self, one: JavaType, other: JavaType) -> bool:
        """Whether their type arguments let two references be to one object."""
        classes = self._classes

        def overlap(left: JavaType, right: JavaType) -> bool:
            pair = left.descriptor, right.descriptor
            if classes.is_assignable(*pair) or classes.is_assignable(*pair[::-1]):
                return self.can_share(left, right)
            both = [self.layout.class_of(self.layout.type(each)) for each in pair]
            return any(e.is_interface for e in both) and not any(e.access & FINAL for e in both)

        # Only in these do the arguments at one position mean the same.
        are_alike = one.descriptor == other.descriptor or all(
            each.descriptor[1:-1] in (*RECIPES, *IMPLEMENTATIONS) for each in (one, other)
        )
        return not are_alike or all(map(overlap, one.arguments, other.arguments))

    @cached_property
    def raised(self) -> list[ClassFile]:
        """The exceptions that the sources make."""
        classes = self._classes
        codes = (each.code for cls in classes.of_user for each in cls.methods.values())
        made = {e.args[0] for code in codes if code for e in code.insns if e.name == "new"}
        return [classes[e] for e in sorted(made) if classes.extends(classes[e], THROWABLE)]

    def constants_of(self, cls: ClassFile) -> list[FieldInfo]:
        """An enum's."""
        return [each for each in cls.fields.values() if each.access & ENUM and each.access & STATIC]

    def enums_below(self, type_: Type) -> list[ClassFile]:
        cls = self.layout.class_of(type_)
        below = () if cls.name in _STAND_INS else self._below(cls)
        return [each for each in dict.fromkeys([cls, *below]) if self.constants_of(each)]

    def empty_one(self, type_: Type) -> Record | None:
        """A class of the JDK that can stand for an input which nothing looks into."""
        cls = self.layout.class_of(type_)
        cls = self._classes[IMPLEMENTATIONS.get(cls.name, cls.name)]
        can_be_made = cls.is_jdk and ("<init>", "()V") in cls.methods and not cls.access & ABSTRACT
        return self.layout.record(cls.name) if can_be_made else None

    def _kinds_of(self, type_: Type) -> Sequence[Type]:
        """The classes that a new input can have. Raises CannotRun."""
        if isinstance(type_, Array):
            return [type_]
        cls = self.layout.class_of(type_)
        if cls.access & ENUM:
            return []
        found = [self._classes[each] for each in _STAND_INS.get(cls.name, ())]
        if found and found != [cls]:
            names = " or ".join(each.simple_name for each in found)
            others = (
                ", one with its own `equals`, or one that the code asks about; it is no collection"
                * (cls.name == OBJECT)
            )
            text = f"an input of the type {cls.simple_name} has the class {names}{others}"
            self.bounds[text] = None
        if cls.name == OBJECT:
            equals = "equals", f"({AN_OBJECT})Z"
            found += (e for e in self._concrete(cls) if equals in e.methods and self._is_plain(e))
        elif not found:
            found = [*self._concrete(cls), *self._stub_for(cls)]
            for each in found or [cls]:
                if not self._is_plain(each) or (each is cls and cls.is_jdk):
                    raise CannotRun(f"an input of the class {each}, whose state is the JDK's")
        return [self.layout.record(each.name) for each in found]

    def _below(self, cls: ClassFile) -> Iterator[ClassFile]:
        known = dict.fromkeys([cls, *self._classes.of_user])
        return (each for each in known if cls in self._classes.hierarchy(each))

    def _concrete(self, cls: ClassFile) -> Iterator[ClassFile]:
        return (e for e in self._below(cls) if not (e.access & (ABSTRACT | ENUM) or e.is_jdk))

    def _is_plain(self, cls: ClassFile) -> bool:
        above = [*self._classes.superclasses(cls)][cls in self.stubs :]
        return all(each.name in _STATELESS for each in above if each.is_jdk)

    def _stub_for(self, cls: ClassFile) -> list[ClassFile]:
        """Code that the sources do not have may extend it."""
        is_closed = (cls.modifiers & PRIVATE and not cls.is_interface) or self.generics.attributes(
            cls
        ).permitted
        if not cls.access & ABSTRACT or is_closed:
            return []
        stub = define_stub(self.linker, cls, lambda _: [insn("refuse", "a stub has no code")])
        if cls.is_jdk and (len(stub.methods) > 1 or not cls.is_interface):
            raise CannotRun(f"an input of the JDK's type {cls}")
        self.stubs[stub] = cls
        return [stub]
