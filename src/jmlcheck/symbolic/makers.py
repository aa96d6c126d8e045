"""How the sources make the JDK's collections. No invariant can say that, and inputs follow it."""

import re
from collections.abc import Hashable, Iterator

from jmlcheck.symbolic.fields import (
    STORES,
    FieldUses,
    Site,
    code_of,
    is_new,
    producer_of,
)
from jmlcheck.symbolic.objects import ANY_MAKER, Makers
from jmlcheck.symbolic.recipes import IMPLEMENTATIONS, RECIPES
from jmlcheck.translator.jvm.bytecode import member_of
from jmlcheck.translator.jvm.classes import Classes
from jmlcheck.translator.jvm.classfile import FINAL, PRIVATE, ClassFile, FieldInfo, Method
from jmlcheck.translator.jvm.pool import Member

_COPYING = re.compile(
    r"java/util/(?:(?:List|Set|Map)\.(?:of|ofEntries|copyOf)|stream/Stream\.toList"
    r"|Collections\.(?:empty|singleton)\w*)"
)
_WRAPPING = re.compile(r"java/util/(?:Collections\.unmodifiable\w+|Arrays\.asList)")
_VIEWING = re.compile(
    r"java/util/[\w/]+\.(?:keySet|values|entrySet|navigableKeySet|reversed"
    r"|(?:sub|head|tail|descending)(?:List|Set|Map|KeySet))"
)
_CONTAINERS = {f"L{each};" for each in (*RECIPES, *IMPLEMENTATIONS)}
_LOADS, _USING = ("get_field", "get_static"), ("invoke", "virtual")
_OF_ANOTHER = "(...)"
"""It ends the name of a wrapper whose collection is held elsewhere too."""
_Followed = tuple[Member, ...]


def _is_like(pattern: re.Pattern[str], maker: Member | None) -> bool:
    return bool(maker and pattern.fullmatch(f"{maker.owner}.{maker.name}"))


def is_constructor(maker: Member | None) -> bool:
    return bool(maker and maker.name == "<init>")


def is_read_only(maker: Member | None) -> bool:
    return _is_like(_COPYING, maker) or _is_like(_WRAPPING, maker)


def is_view(maker: Member | None) -> bool:
    return _is_like(_VIEWING, maker) or bool(maker and maker.name.endswith(_OF_ANOTHER))


def keeper_of(field: FieldInfo, makers: Makers) -> Hashable:
    """A new collection is in one field only. Unmodifiable copies may be shared among themselves."""
    if all(map(is_constructor, makers)):
        return field
    return _COPYING if all(_is_like(_COPYING, each) for each in makers) else None


class MakerIndex:
    def __init__(self, classes: Classes, fields: FieldUses) -> None:
        self._classes, self._fields = classes, fields

    def constructors_of(self, name: str) -> list[str]:
        """The descriptors of those that are called anywhere."""
        uses = (
            each for key, sites in self._fields.uses.items() if key[0] == "<init>" for each in sites
        )
        called = filter(None, (member_of(code_of(method)[at]) for method, at in uses))
        return [*dict.fromkeys(each.descriptor for each in called if each.owner == name)]

    def of_field(self, field: FieldInfo) -> Makers:
        stores = self._fields.sites(field, STORES) if field.descriptor in _CONTAINERS else []
        found = [e for site in stores for e in self._of_value(*site, field.descriptor, ())]
        is_closed = found and field.access & (FINAL | PRIVATE)
        return tuple(dict.fromkeys(found if is_closed else [*found, None]))

    def of_member(self, home: ClassFile | None, descriptor: str) -> Makers:
        """For a collection inside one that a field of that class holds."""
        if home is None or descriptor not in _CONTAINERS:
            return ANY_MAKER
        loose = (e for each in home.methods.values() for e in self._loose(each, descriptor))
        return None, *dict.fromkeys(filter(is_constructor, loose))

    def _of_value(self, method: Method, at: int, type_: str, outer: _Followed) -> Makers:
        """Of what is on top of the stack before that instruction."""
        producer = producer_of(method, at)
        member = member_of(producer) if producer else None
        if producer and producer.name == "literal":
            return ()
        if member and _is_like(_WRAPPING, member):
            wrapped = producer_of(method, at - 1)
            if wrapped and (wrapped.name in _LOADS or is_view(member_of(wrapped))):
                return (member._replace(name=member.name + _OF_ANOTHER),)
            return member, None
        if _is_maker(member):
            return (member,)
        if producer and member and member not in outer:
            if producer.name in _LOADS and member.descriptor in _CONTAINERS:
                sites = self._fields.sites(self._classes.field(member), STORES)
            else:
                sites = self._returns(member) if producer.name == "invoke" else []
            found = [e for each in sites for e in self._of_value(*each, type_, (*outer, member))]
            # Only an object that comes straight from such a method is in no other place.
            is_whole = producer.name == "invoke" and not any(each.is_virtual for each, _ in sites)
            if found:
                return *found, *[None] * (not is_whole)
        # It came by way of a local, a wrapper, a condition or a parameter.
        near = [method]
        if any(each in _CONTAINERS for each in method.parameter_types):
            near += (
                caller for caller, _ in self._fields.uses.get((method.name, method.descriptor), ())
            )
        return None, *(maker for each in near for maker in self._loose(each, type_))

    def _returns(self, called: Member) -> list[Site]:
        """Of the methods in the sources that such a call can run."""
        classes, key = self._classes, (called.name, called.descriptor)
        if not any(each.name == called.owner for each in classes.of_user):
            return []
        below = (e for e in classes.of_user if classes[called.owner] in classes.hierarchy(e))
        callees = [classes.method(called)]
        callees += (e.methods[key] for e in below if key in e.methods and callees[0].is_virtual)
        return [
            (callee, at)
            for callee in dict.fromkeys(callees)
            for at, each in enumerate(code_of(callee))
            if each.name == "leave" and not callee.owner.is_jdk
        ]

    def _loose(self, method: Method, type_: str) -> Iterator[Member]:
        """Its makers of that type, but for those whose object goes straight into a field."""
        code = code_of(method)
        for at, each in enumerate(code):
            maker = member_of(each) if each.name == "invoke" else None
            is_used_up = is_view(maker) and (code[at + 1].name, *code[at + 1].args[:1]) == _USING
            if not (maker and _is_maker(maker)) or is_used_up:
                continue
            made = f"L{maker.owner};" if is_constructor(maker) else maker.descriptor.split(")")[1]
            is_stored = code[at + 1].name in STORES and producer_of(method, at + 1)
            if not is_stored and self._may_fit(made, type_) and is_new(method, maker):
                yield maker

    def _may_fit(self, made: str, type_: str) -> bool:
        return self._classes.exists(made[1:-1]) and self._classes.is_assignable(made, type_)


def _is_maker(member: Member | None) -> bool:
    return is_constructor(member) or is_read_only(member) or is_view(member)
