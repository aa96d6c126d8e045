"""The native methods of ``jmlcheck.vm.Members``: what reflection asks about classes.

A ``Class`` arrives and leaves as its descriptor, and a member as its number here.
"""

from jmlcheck.bir.values import Constant
from jmlcheck.translator.jvm.classes import Classes
from jmlcheck.translator.jvm.classfile import (
    PRIVATE,
    PROTECTED,
    PUBLIC,
    STATIC,
    ClassFile,
    FieldInfo,
)
from jmlcheck.translator.jvm.descriptors import descriptor_of, package_of
from jmlcheck.translator.jvm.invokers import Invokers
from jmlcheck.translator.jvm.layout import Layout
from jmlcheck.translator.specs import SYNTHETIC_PREFIX


class Members:
    """Each public method implements the Java method of the same name in camel case."""

    def __init__(self, classes: Classes, layout: Layout) -> None:
        self._classes = classes
        self._layout = layout
        self._invokers = Invokers(classes, layout)
        self._members: list[FieldInfo] = []

    def fields(self, descriptor: str) -> list[int]:
        declared = self._class(descriptor).fields.values() if descriptor[0] == "L" else ()
        listed = [each for each in declared if not each.name.startswith(SYNTHETIC_PREFIX)]
        self._members += [each for each in listed if each not in self._members]
        return list(map(self._members.index, listed))

    def owner(self, member: int) -> str:
        return descriptor_of(self._members[member].owner.name)

    def name(self, member: int) -> str:
        return self._members[member].name

    def modifiers(self, member: int) -> int:
        return self._members[member].access

    def type(self, member: int) -> str:
        return self._members[member].descriptor

    def is_accessible(self, member: int, caller: str, receiver: str) -> bool:
        used, user = self._members[member], self._class(caller)
        if used.access & PRIVATE:
            return user.name.partition("$")[0] == used.owner.name.partition("$")[0]
        if package_of(user.name) == package_of(used.owner.name):
            return True
        if used.access & PROTECTED and self._classes.extends(user, used.owner.name):
            return bool(used.access & STATIC) or self._classes.is_assignable(receiver, caller)
        return bool(used.access & used.owner.access & PUBLIC)

    def is_open(self, member: int, caller: str) -> bool:
        used = self._members[member]
        is_public = bool(used.access & used.owner.access & PUBLIC)
        if package_of(used.owner.name) == "sun/misc":
            return True
        return is_public or not used.owner.is_jdk or self._class(caller).is_jdk

    def getter(self, field: int) -> Constant:
        return self._invokers.getter(self._members[field])

    def setter(self, field: int) -> Constant:
        return self._invokers.setter(self._members[field])

    def initialiser(self, descriptor: str) -> Constant:
        return self._invokers.initialiser(self._class(descriptor))

    def slot(self, owner: str, name: str) -> int:
        declared = self._class(owner).fields.get(name) if owner[0] == "L" else None
        if declared is None:
            return -1
        if declared.access & STATIC:
            return self._layout.static(declared).field.slot
        return self._layout.field(declared).slot

    def statics(self, owner: str) -> Constant:
        return self._layout.statics(self._class(owner))

    def _class(self, descriptor: str) -> ClassFile:
        return self._classes[descriptor[1:-1]]
