"""Finds the constructors, factories, builders and constants that give an object of a class."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec import Struct

from jmlcheck.translator.classes.classfile import (
    ABSTRACT,
    FINAL,
    PUBLIC,
    STATIC,
    ClassFile,
    FieldInfo,
    Method,
)
from jmlcheck.translator.classes.descriptors import descriptor_of, package_of, signature
from jmlcheck.translator.classes.errors import UnsupportedError
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.targets.generated.generics import Generics
from jmlcheck.translator.targets.generated.instances import is_open

_ODD = re.compile(
    r"single(?!ton)|unsafe|unsync|empty|immutable|unmodifiable|no_?op|null|none|dummy|disabled"
    r"|[ms]psc|spmc|forwarding|mock|fake|fail",
    re.IGNORECASE,
)
"""Such an object is for fewer threads, or does nothing, so a check of it would mislead."""
_USUAL = re.compile("concurrent|synchronized|multi|default|system|standard|simple", re.IGNORECASE)
_THREADLESS = re.compile("immediate|direct|same_?thread", re.IGNORECASE)
_BUILDS = re.compile("build|create|make|new")
_BUILDER = re.compile("(Builder|Maker|Factory)$")
_LOCAL = re.compile(r"\$\d")
_NUMBERS_AND_TEXT = (
    "Ljava/lang/String;",
    "Ljava/time/Duration;",
    "Ljava/util/concurrent/TimeUnit;",
)


class Way(Struct, frozen=True):
    """A constant, or else a chain of calls, each made on the result of the one before."""

    steps: tuple[Method, ...] = ()
    constant: FieldInfo | None = None

    @property
    def parameters(self) -> list[str]:
        return [each for step in self.steps for each in signature(step.descriptor)[0]]

    @property
    def is_public(self) -> bool:
        return all(each.access & PUBLIC for each in self.steps)

    def names(self, wanted: ClassFile) -> str:
        """Those of its members and their classes, which hint at the kind of object."""
        members = [*filter(None, (*self.steps, self.constant))]
        words = [e for each in members for e in (each.owner.name.rpartition("/")[2], each.name)]
        return " ".join(words).replace(wanted.simple_name, "")

    def is_odd(self, wanted: ClassFile) -> bool:
        return bool(_ODD.search(self.names(wanted)))


def oddness(name: str) -> float:
    """What a name says against a choice, in parameters of a primitive type."""
    is_usual, is_threadless = bool(_USUAL.search(name)), bool(_THREADLESS.search(name))
    return 20 * bool(_ODD.search(name)) - 0.25 * is_usual - 0.5 * is_threadless


class Ways:
    """The finder of the ways to an object. Each list has the simplest first."""

    def __init__(self, classes: Classes, generics: Generics, target: ClassFile) -> None:
        self._classes, self._generics, self._target = classes, generics, target
        self._packages: dict[str, list[ClassFile]] = {}

    def own(self, cls: ClassFile) -> list[Way]:
        """Its constructors and its static factories."""
        return self._sorted(cls, self._makers(cls, cls))

    def constants(self, cls: ClassFile) -> list[Way]:
        return self._sorted(cls, self._constants(cls, cls))

    def builders(self, cls: ClassFile) -> list[Way]:
        return self._sorted(cls, (e for each in self._near(cls) for e in self._built(each, cls)))

    def of_others(self, cls: ClassFile) -> list[Way]:
        """Those of its subclasses, and the factories and constants of other classes."""
        near = [each for each in self._near(cls) if each.modifiers & PUBLIC]
        makers = (way for each in near for way in self._makers(each, cls))
        return self._sorted(cls, [*makers, *(e for n in near for e in self._constants(n, cls))])

    def setters(self, way: Way) -> list[Method]:
        """The settings of its builder, which take one value and give the builder back."""
        builder = way.steps[-1].owner
        found = {
            each.name: each
            for each in sorted(builder.methods.values(), key=_cost_of_arguments, reverse=True)
            if each.access & PUBLIC and is_open(each) and each.is_virtual
            if each.result_type == descriptor_of(builder.name) and len(each.parameter_types) == 2
        }
        return [each for each in builder.methods.values() if found.get(each.name) is each]

    def _makers(self, owner: ClassFile, wanted: ClassFile) -> Iterator[Way]:
        own = descriptor_of(owner.name)
        for each in owner.methods.values():
            is_maker = not owner.access & ABSTRACT if each.is_constructor else each.is_static
            is_allowed = is_open(each) and (each.access & PUBLIC or owner is self._target)
            result = own if each.is_constructor else each.result_type
            if is_maker and is_allowed and self._gives(result, wanted):
                yield Way((each,))

    def _constants(self, owner: ClassFile, wanted: ClassFile) -> Iterator[Way]:
        access = PUBLIC | STATIC | FINAL
        for each in owner.fields.values():
            if each.access & access == access and self._gives(each.descriptor, wanted):
                yield Way(constant=each)

    def _built(self, builder: ClassFile, wanted: ClassFile) -> Iterator[Way]:
        if self._gives(descriptor_of(builder.name), wanted):
            return
        for last in builder.methods.values():
            is_named_so = last.name.startswith("build") or (
                _BUILDS.match(last.name) and _BUILDER.search(builder.name)
            )
            is_public = last.access & PUBLIC and is_open(last) and last.is_virtual
            if is_named_so and is_public and self._gives(last.result_type, wanted):
                outer = self._loaded(
                    filter(None, [self._generics.attributes(builder).declaring_class])
                )
                for owner in dict.fromkeys([builder, wanted, *outer]):
                    yield from (Way((*e.steps, last)) for e in self._makers(owner, builder))

    def _gives(self, descriptor: str, wanted: ClassFile) -> bool:
        try:
            return self._classes.is_assignable(descriptor, descriptor_of(wanted.name))
        except UnsupportedError:  # An optional dependency of the library.
            return False

    def _near(self, cls: ClassFile) -> list[ClassFile]:
        """Where a library keeps the implementations of a type."""
        nest = self._generics.attributes(cls)
        found = self._loaded([*nest.member_classes, *filter(None, [nest.declaring_class])])
        own = package_of(cls.name)
        for package in () if cls.is_jdk else (own, f"{own}/impl", package_of(self._target.name)):
            if package not in self._packages:
                names = self._classes.in_package(package)
                self._packages[package] = self._loaded(e for e in names if not _LOCAL.search(e))
            found += self._packages[package]
        return [each for each in dict.fromkeys(found) if each is not cls]

    def _loaded(self, names: Iterable[str]) -> list[ClassFile]:
        found = []
        for name in names:
            with suppress(UnsupportedError):
                found.append(self._classes[name])
        return found

    def _sorted(self, cls: ClassFile, ways: Iterable[Way]) -> list[Way]:
        """Without those that need an object of the class already."""
        fresh = (way for way in ways if not any(self._gives(e, cls) for e in way.parameters))
        return sorted(fresh, key=lambda way: self._cost(way, cls))

    def _cost(self, way: Way, wanted: ClassFile) -> float:
        total = oddness(way.names(wanted))
        if way.constant:  # An argument may be a singleton, but the object under test should be new.
            return total + (1.5 if wanted is self._target else -0.5)
        for step in way.steps:
            details = self._generics.attributes(step.owner).members.get(
                (step.name, step.descriptor)
            )
            notes = [each.descriptor for each in details.annotations] if details else []
            total += _cost_of_arguments(step)
            total += 0.5 * step.is_static + 5 * ("Ljava/lang/Deprecated;" in notes)
            total += 0 if step.access & PUBLIC else 100
        return total


def _cost_of_arguments(method: Method) -> float:
    types = signature(method.descriptor)[0]
    return sum(1 if len(each) == 1 else 1.5 if each in _NUMBERS_AND_TEXT else 3 for each in types)
