"""Classes and their members, read from class files or made up by the translator."""

import struct
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from jmlcheck.translator.classes.attributes import Attributes
from jmlcheck.translator.classes.bytecode import Code, read_code
from jmlcheck.translator.classes.constant_pool import Literal, Member, Pool
from jmlcheck.translator.classes.descriptors import descriptor_of, short_name, signature

PUBLIC, PRIVATE, PROTECTED, STATIC, FINAL = 0x1, 0x2, 0x4, 0x8, 0x10
SYNCHRONIZED, VOLATILE, BRIDGE, NATIVE = 0x20, 0x40, 0x40, 0x100
INTERFACE, ABSTRACT, SYNTHETIC, ENUM = 0x200, 0x400, 0x1000, 0x4000

GHOST, MODEL, BENIGN_RACE = "Ghost", "Model", "BenignRace"
"""Annotations of the members that only JML can see."""

PATCH_SUFFIX = "_Patch"
_REAL_PREFIX = "real$"
_MEMBER, _ATTRIBUTE = struct.Struct(">HHH"), struct.Struct(">HI")


class FieldInfo(Struct, eq=False):
    """A field, as its class declares it."""

    owner: "ClassFile"
    access: int
    name: str
    descriptor: str
    constant: Literal | None = None
    annotations: dict[str, int] = field(default_factory=dict)


class Method(Struct, eq=False, dict=True):
    """A method or a constructor. Its code is decoded when it is first needed."""

    owner: "ClassFile"
    access: int
    name: str
    descriptor: str
    read_code: Callable[[], Code] | None = None
    annotations: dict[str, int] = field(default_factory=dict)
    """The simple names of jmlcheck's own annotations, each with its value or 0."""
    throws: tuple[str, ...] = ()
    is_model: bool = False
    is_stub: bool = False

    @cached_property
    def code(self) -> Code | None:
        return self.read_code() if self.read_code else None

    @property
    def member(self) -> Member:
        return Member(self.owner.name, self.name, self.descriptor)

    @property
    def is_static(self) -> bool:
        return bool(self.access & STATIC)

    @property
    def is_constructor(self) -> bool:
        return self.name == "<init>"

    @property
    def is_bridge(self) -> bool:
        return bool(self.access & BRIDGE)

    @property
    def is_virtual(self) -> bool:
        return not self.access & (STATIC | PRIVATE) and not self.is_constructor

    @property
    def parameter_types(self) -> tuple[str, ...]:
        """`this` included."""
        declared = signature(self.descriptor)[0]
        return declared if self.is_static else (descriptor_of(self.owner.name), *declared)

    @property
    def result_type(self) -> str:
        return signature(self.descriptor)[1]

    @property
    def short_name(self) -> str:
        owner = self.owner.simple_name or self.owner.name.rpartition("/")[2]
        # A lambda's number depends on which code was translated before it.
        owner = "".join(owner.partition("$$Lambda")[:2])
        return f"new {owner}" if self.is_constructor else f"{owner}.{self.name}"

    def __str__(self) -> str:
        return method_name(self.owner.name, self.name, self.descriptor)


def method_name(owner: str, name: str, descriptor: str) -> str:
    parameters = ", ".join(map(short_name, signature(descriptor)[0]))
    return f"{owner.replace('/', '.')}.{name}({parameters})"


class ClassFile(Struct, eq=False):
    """A class or an interface, with its fields and methods."""

    name: str
    access: int
    super_name: str | None
    interfaces: tuple[str, ...] = ()
    source: str | None = None
    """The user's file. Only its lines are reported."""
    origin: str | None = None
    """Where on the class path it came from. Such a class is not trusted to be well formed."""
    source_name: str = ""
    """The file name that its compiler recorded."""
    simple_name: str = ""
    modifiers: int = 0
    """As declared, which for a nested class differs from `access`."""
    fields: dict[str, FieldInfo] = field(default_factory=dict)
    methods: dict[tuple[str, str], Method] = field(default_factory=dict)
    annotations: dict[str, int] = field(default_factory=dict)
    data: bytes = b""
    """The file, unless the translator made the class up."""
    pool: Pool | None = None
    attributes: Attributes | None = None
    """What reflection finds, for a class that was declared without a file."""

    @property
    def is_jdk(self) -> bool:
        """Our models count as the JDK's."""
        return self.source is None and self.origin is None

    @property
    def is_of_sources(self) -> bool:
        """A jar's class names its source file too."""
        return self.source is not None and self.origin is None

    @property
    def is_interface(self) -> bool:
        return bool(self.access & INTERFACE)

    def __str__(self) -> str:
        return self.name.replace("/", ".")

    def add_method(self, access: int, name: str, descriptor: str, code: Code) -> Method:
        method = Method(self, access, name, descriptor, lambda: code)
        self.methods[name, descriptor] = method
        return method

    def patched(self, patch: "ClassFile") -> Self:
        """Takes over the patch's members. docs/internals/contributing.md describes patches."""
        for name, added in patch.fields.items():
            added.owner = self
            self.fields.setdefault(name, added).annotations = added.annotations
        real_methods = dict(self.methods)
        for key, method in patch.methods.items():
            own = method.name.removeprefix(_REAL_PREFIX), method.descriptor
            if own not in real_methods and (_REAL_PREFIX + own[0], own[1]) in patch.methods:
                continue  # It wraps a method of another release.
            if method.name.startswith(_REAL_PREFIX):
                real = real_methods[own]
                access = real.access & ~(PUBLIC | PROTECTED) | PRIVATE
                self.methods[key] = replace(real, name=method.name, access=access)
            elif not method.access & NATIVE and (
                not method.is_constructor or "Replaces" in method.annotations
            ):
                method.owner, method.is_model = self, True
                self.methods[key] = method
        return self


def read_class(data: bytes, *, source: str | None = None, is_model: bool = False) -> ClassFile:
    """A copy of its own, since each linker patches classes and adds to them."""
    read = _read_once(data, source, is_model)
    made = replace(read, annotations={**read.annotations})
    made.fields = {
        key: replace(each, owner=made, annotations={**each.annotations})
        for key, each in read.fields.items()
    }
    made.methods = {
        key: replace(each, owner=made, annotations={**each.annotations}, is_model=is_model)
        for key, each in read.methods.items()
    }
    return made


@lru_cache(maxsize=1024)
def _read_once(data: bytes, source: str | None, is_model: bool) -> ClassFile:
    """The targets of a run mostly use the same classes."""
    return _Reader(Pool(data, PATCH_SUFFIX if is_model else "")).read(source)


def string_literals(cls: ClassFile) -> list[str]:
    if not cls.data:
        return cls.attributes.literals if cls.attributes else []
    pool = Pool(cls.data)
    entries = map(pool.literal, range(1, pool.u2(8)))
    return [str(entry.value) for entry in entries if entry.type == "string"]


class _Reader:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._at = pool.end
        self._bootstraps: list[tuple[int, ...]] = []

    def read(self, source: str | None) -> ClassFile:
        pool = self._pool
        access, name, parent = self._u2(), pool.class_name(self._u2()), self._u2()
        interfaces = tuple(map(pool.class_name, self._list()))
        super_name = pool.class_name(parent) if parent else None
        made = ClassFile(name, access, super_name, interfaces, source, data=pool.data, pool=pool)
        made.simple_name, made.modifiers = name.rpartition("/")[2], access
        for _ in range(self._u2()):
            self._read_field(made)
        for _ in range(self._u2()):
            self._read_method(made)
        for attribute in self._attributes():
            if attribute == "BootstrapMethods":
                self._bootstraps += [(self._u2(), *self._list()) for _ in range(self._u2())]
            elif attribute == "RuntimeInvisibleAnnotations" and source:
                made.annotations = self._own_annotations()
            elif attribute == "SourceFile":
                made.source_name = self._text()
            elif attribute == "InnerClasses":
                for _ in range(self._u2()):
                    inner, _, simple, modifiers = (self._u2() for _ in range(4))
                    if pool.class_name(inner) == name:
                        made.simple_name = pool.text(simple) if simple else ""
                        made.modifiers = modifiers
        return made

    def _read_field(self, owner: ClassFile) -> None:
        made = FieldInfo(owner, *self._member())
        owner.fields[made.name] = made
        for attribute in self._attributes():
            if attribute == "ConstantValue":
                made.constant = self._pool.literal(self._u2())
            elif attribute == "RuntimeInvisibleAnnotations":
                made.annotations = self._own_annotations()

    def _read_method(self, owner: ClassFile) -> None:
        made = Method(owner, *self._member())
        owner.methods[made.name, made.descriptor] = made
        for attribute in self._attributes():
            if attribute == "Code":
                made.read_code = partial(read_code, self._pool, self._at, self._bootstraps)
            elif attribute == "RuntimeInvisibleAnnotations":
                made.annotations = self._own_annotations()
            elif attribute == "Exceptions" and owner.source:
                made.throws = tuple(map(self._pool.class_name, self._list()))

    def _member(self) -> tuple[int, str, str]:
        access, name, descriptor = _MEMBER.unpack_from(self._pool.data, self._at)
        self._at += _MEMBER.size
        return access, self._pool.text(name), self._pool.text(descriptor)

    def _attributes(self) -> Iterator[str]:
        for _ in range(self._u2()):
            name, length = _ATTRIBUTE.unpack_from(self._pool.data, self._at)
            self._at += _ATTRIBUTE.size
            end = self._at + length
            if end > len(self._pool.data):
                raise ValueError("an attribute runs past the end")
            yield self._pool.text(name)
            self._at = end

    def _own_annotations(self) -> dict[str, int]:
        annotations = [self._annotation() for _ in range(self._u2())]
        kept = ("Ljmlcheck/", "Llombok/Generated;")
        return {short_name(name): value for name, value in annotations if name.startswith(kept)}

    def _annotation(self) -> tuple[str, int]:
        name, value = self._text(), 0
        for _ in range(self._u2()):
            self._u2()
            value = self._element()
        return name, value

    def _element(self) -> int:
        """Its value if it is an int, and otherwise 0."""
        tag = chr(self._pool.data[self._at])
        self._at += 1
        if tag == "I":
            return int(str(self._pool.literal(self._u2()).value))
        if tag == "@":
            self._annotation()
        elif tag == "[":
            for _ in range(self._u2()):
                self._element()
        else:
            self._at += 4 if tag == "e" else 2
        return 0

    def _list(self) -> list[int]:
        return [self._u2() for _ in range(self._u2())]

    def _text(self) -> str:
        return self._pool.text(self._u2())

    def _u2(self) -> int:
        self._at += 2
        return self._pool.u2(self._at - 2)
