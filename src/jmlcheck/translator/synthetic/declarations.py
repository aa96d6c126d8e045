"""Classes as reflection sees them: the JDK's without our models, the user's without the weaving."""

from jmlcheck.translator.classes.attributes import Attributes, Details, read_attributes
from jmlcheck.translator.classes.classfile import (
    GHOST,
    MODEL,
    PRIVATE,
    PROTECTED,
    PUBLIC,
    STATIC,
    ClassFile,
    FieldInfo,
    Method,
    read_class,
)
from jmlcheck.translator.classes.descriptors import descriptor_of, package_of, signature
from jmlcheck.translator.classes.errors import reading
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.specs import SYNTHETIC_PREFIX

Declared = FieldInfo | Method

_OPEN_PACKAGES = ("sun/misc", "sun/reflect")


class Declarations:
    """The fields, methods and constructors of classes, as reflection lists them."""

    def __init__(self, classes: Classes) -> None:
        self._classes = classes
        self._views: dict[str, ClassFile] = {}
        self._attributes: dict[str, Attributes] = {}

    def __getitem__(self, name: str) -> ClassFile:
        if name not in self._views:
            real = self._classes.real(name) if self._classes[name].is_jdk else None
            self._views[name] = read_class(real) if real else self._classes[name]
        return self._views[name]

    def attributes(self, name: str) -> Attributes:
        if name not in self._attributes:
            cls = self[name]
            with reading(cls.origin or name):
                self._attributes[name] = (
                    read_attributes(cls.data) if cls.data else cls.attributes or Attributes()
                )
        return self._attributes[name]

    def details(self, member: Declared) -> Details:
        members = self.attributes(member.owner.name).members
        return members.get((member.name, member.descriptor)) or Details()

    def fields(self, name: str) -> list[FieldInfo]:
        return [each for each in self[name].fields.values() if _is_of_the_program(each)]

    def constructors(self, name: str) -> list[Method]:
        return [each for each in self[name].methods.values() if each.is_constructor]

    def methods(self, name: str) -> list[Method]:
        return [
            each
            for each in self[name].methods.values()
            if not each.name.startswith("<") and _is_of_the_program(each)
        ]

    def public_fields(self, name: str) -> list[FieldInfo]:
        """In the order in which a name is looked up."""
        cls = self[name]
        found = [each for each in self.fields(name) if each.access & PUBLIC]
        for parent in filter(None, (*cls.interfaces, cls.super_name)):
            found += self.public_fields(parent)
        return list(dict.fromkeys(found))

    def public_methods(self, name: str) -> list[Method]:
        """Those that it declares or inherits, less those that another of them overrides."""
        cls = self[name]
        found = [each for each in self.methods(name) if each.access & PUBLIC]
        if cls.super_name and not cls.is_interface:
            found += self.public_methods(cls.super_name)
        for parent in cls.interfaces:
            found += (each for each in self.public_methods(parent) if not each.is_static)
        rivals: dict[tuple[str, str], list[Method]] = {}
        for each in dict.fromkeys(found):
            rivals.setdefault((each.name, each.descriptor), []).append(each)
        return [
            each
            for group in rivals.values()
            for each in group
            if not any(self._prevails(other.owner, each.owner) for other in group)
        ]

    def most_specific(self, methods: list[Method]) -> Method:
        """Of methods that differ only in their result types."""
        best = methods[0]
        for each in methods:
            is_other = each.result_type != best.result_type
            if is_other and self._classes.is_assignable(each.result_type, best.result_type):
                best = each
        return best

    def public_method(self, name: str, like: Method) -> Method:
        """What `getMethod` finds in the class for this method's name and parameters."""
        key = like.name, signature(like.descriptor)[0]
        methods = self.public_methods(name)
        return self.most_specific(
            [m for m in methods if (m.name, signature(m.descriptor)[0]) == key]
        )

    def nest_host(self, name: str) -> str:
        """A class that the translator made for a call site belongs with the class of that site."""
        if not (self[name].data or self[name].attributes) and "$$" in name:
            name = name.rpartition("$$")[0]
        return self.attributes(name).nest_host or name

    def is_accessible(self, member: Declared, caller: str, receiver: str) -> bool:
        """`receiver` is a descriptor."""
        owner, user = member.owner, self._classes[caller]
        if member.access & PRIVATE:
            return self.nest_host(caller) == self.nest_host(owner.name)
        if package_of(caller) == package_of(owner.name):
            return True
        if not (owner.access & PUBLIC and (user.is_jdk or is_exported(owner))):
            return False
        if member.access & PROTECTED and self._classes.extends(user, owner.name):
            is_own = self._classes.is_assignable(receiver, descriptor_of(caller))
            return is_own or bool(member.access & STATIC)
        return bool(member.access & PUBLIC)

    def is_visible(self, name: str, caller: str | None) -> bool:
        """Whether the caller's code could name the class. With none, whether any code could."""
        cls = self[name]
        if caller is None:
            return bool(cls.access & PUBLIC) and is_exported(cls)
        is_public = cls.access & PUBLIC and (self._classes[caller].is_jdk or is_exported(cls))
        return bool(is_public) or package_of(caller) == package_of(name)

    def is_open(self, member: Declared, caller: str) -> bool:
        owner, user = member.owner, self._classes[caller]
        if not owner.is_jdk or user.is_jdk or package_of(owner.name) in _OPEN_PACKAGES:
            return True
        is_inherited = member.access & (PROTECTED | STATIC) == PROTECTED | STATIC
        is_usable = member.access & PUBLIC or (
            is_inherited and self._classes.extends(user, owner.name)
        )
        return bool(is_usable and owner.modifiers & PUBLIC) and is_exported(owner)

    def _prevails(self, one: ClassFile, other: ClassFile) -> bool:
        if one.is_interface != other.is_interface:
            return other.is_interface
        return one is not other and self._extends(one, other.name)

    def _extends(self, cls: ClassFile, name: str) -> bool:
        parents = filter(None, (cls.super_name, *cls.interfaces))
        return cls.name == name or any(self._extends(self[each], name) for each in parents)


def is_exported(cls: ClassFile) -> bool:
    package = package_of(cls.name)
    is_internal = package.startswith("sun/") or "internal" in package.split("/")
    return not (cls.is_jdk and is_internal) or package in _OPEN_PACKAGES


def _is_of_the_program(member: Declared) -> bool:
    return SYNTHETIC_PREFIX not in member.name and not {GHOST, MODEL} & member.annotations.keys()
