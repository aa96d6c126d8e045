"""The names in one test file, and what its code may refer to."""

from collections.abc import Container, Iterator
from functools import cache
from itertools import count

from jmlcheck.tools.testgen.facts import Facts
from jmlcheck.translator.classes.classfile import (
    ABSTRACT,
    PRIVATE,
    PUBLIC,
    SYNTHETIC,
    ClassFile,
    FieldInfo,
    Method,
)
from jmlcheck.translator.classes.descriptors import PRIMITIVES, package_of

JUNIT = "org/junit/jupiter/api/"
_MAY_THROW = ("get", "set", "allocate", "invoke", "construct")
_KEYWORDS = """abstract assert boolean break byte case catch char class const continue default do
    double else enum extends false final finally float for goto if implements import instanceof int
    interface long native new null package private protected public return short static strictfp
    super switch synchronized this throw throws transient true try void volatile while yield _"""


def unused(name: str, taken: Container[str]) -> str:
    numbered = (f"{name}{number}" for number in count(2))
    return next(each for each in numbered if each not in taken) if name in taken else name


class Scope:
    """The imports, helpers and usable names of one test file."""

    def __init__(self, facts: Facts, subject: ClassFile) -> None:
        self.facts, self.package = facts, package_of(subject.name)
        self.helpers: set[str] = set()
        self._assertions: set[str] = set()
        self._imported: dict[str, str] = {}
        """By simple name. The file's own classes have an empty entry."""
        own = facts.classes.of_user
        members = ((each, facts.outer(each)) for each in own)
        self._inherited = {
            e.simple_name for e, outer in members if outer and outer.access & ABSTRACT
        }
        """Inside a stub's class, such a name may mean a member of its supertype."""
        roots = {each.name.partition("/")[0] for each in own}
        self.reserved = {*_KEYWORDS.split(), *roots, *(e.simple_name for e in own), "java", "org"}
        """A variable with such a name would hide a type or a package."""
        self.has_raw_types = False
        self.may_throw = False
        """The test that is being written has code that declares an exception."""
        self.can_name = cache(self._can_name)
        self.type = cache(self._type)
        self.own_class = cache(self._own_class)

    def _own_class(self, wanted: str, _purpose: str = "") -> str:
        """The name for a class that the file declares."""
        taken = {*self._inherited, *self._imported}
        while self._is_near(name := unused(wanted, taken)):
            taken.add(name)
        return self.claim(name)

    def claim(self, name: str) -> str:
        self._imported[name] = ""
        return name

    def _is_near(self, simple: str) -> bool:
        """The file's package has a class of this name."""
        return self.facts.classes.exists(f"{self.package}/{simple}".lstrip("/"))

    def helper(self, name: str) -> str:
        self.helpers.add(name)
        self.may_throw |= name in _MAY_THROW
        return name

    def assertion(self, name: str, *arguments: str) -> str:
        self._assertions.add(name)
        return f"{name}({', '.join(arguments)})"

    def is_open(self, access: int, cls: ClassFile) -> bool:
        is_near = package_of(cls.name) == self.package and not access & PRIVATE
        return bool(access & PUBLIC or is_near) and not access & SYNTHETIC

    def _can_name(self, descriptor: str) -> bool:
        element = descriptor.lstrip("[")
        if element[0] != "L":
            return True
        name = element[1:-1]
        # No other package can refer to the unnamed one.
        if not self.facts.exists(name) or (self.package and not package_of(name)):
            return False
        cls = self.facts.classes[name]
        if self.facts.is_local(cls) or (cls.is_jdk and not name.startswith(("java/", "javax/"))):
            return False
        outer = self.facts.outer(cls)
        return self.is_open(cls.modifiers, cls) and (not outer or self.can_name(f"L{outer.name};"))

    def can_use(self, member: FieldInfo | Method) -> bool:
        return self.is_open(member.access, member.owner) and self.can_name(f"L{member.owner.name};")

    def _type(self, descriptor: str) -> str:
        if descriptor[0] == "[":
            return f"{self.type(descriptor[1:])}[]"
        if descriptor[0] != "L":
            return str(PRIMITIVES.get(descriptor, "void"))
        cls = self.facts.classes[descriptor[1:-1]]
        self.has_raw_types |= self.facts.is_generic(cls)
        if outer := self.facts.outer(cls):
            return f"{self.type(f'L{outer.name};')}.{cls.simple_name}"
        return self.top_level(cls.name)

    def top_level(self, name: str) -> str:
        """Its simple name if that is free, and else its full one."""
        package, _, simple = name.rpartition("/")
        if simple in self._inherited or (package != self.package and self._is_near(simple)):
            return name.replace("/", ".")
        is_free = self._imported.setdefault(simple, name) == name
        return simple if is_free else name.replace("/", ".")

    def imports(self) -> Iterator[str]:
        for each in sorted(self._assertions):
            yield f"import static {JUNIT.replace('/', '.')}Assertions.{each};"
        yield ""
        for name in sorted(filter(None, self._imported.values())):
            if package_of(name) not in (self.package, "java/lang"):
                yield f"import {name.replace('/', '.')};"
