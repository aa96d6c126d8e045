"""Java's classes as BIR types, and its strings, `Class` objects and statics as BIR constants."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase

from jmlcheck.bir.code import Global
from jmlcheck.bir.ops import InitState
from jmlcheck.bir.types import Access, Array, Field, Primitive, Record, Trait, Type
from jmlcheck.bir.values import Constant, to_bits
from jmlcheck.translator.classes.classfile import (
    BENIGN_RACE,
    FINAL,
    GHOST,
    MODEL,
    PUBLIC,
    STATIC,
    VOLATILE,
    ClassFile,
    FieldInfo,
    Method,
)
from jmlcheck.translator.classes.constant_pool import Literal, Member
from jmlcheck.translator.classes.descriptors import (
    BOXES,
    CLASS,
    OBJECT,
    PRIMITIVES,
    STRING,
    descriptor_of,
    short_name,
)
from jmlcheck.translator.classes.errors import UnsupportedError
from jmlcheck.translator.classes.hierarchy import ARRAY_SUPERTYPES, Classes
from jmlcheck.translator.classes.sharing import is_shared
from jmlcheck.translator.classes.values import quoted, string_hash

INTERRUPT_FLAG = Member("java/lang/Thread", "interrupted", "Z")

_ANNOTATED_ACCESS = {
    "Quiet": Access.QUIET,
    "Internal": Access.INTERNAL,
    "Atomic": Access.ATOMIC | Access.VOLATILE,
}
_SPECIAL_ACCESS = {
    (STRING, "value"): Access.FROZEN,
    INTERRUPT_FLAG[:2]: Access.INTERRUPT,
    ("java/lang/ref/Reference", "referent"): Access.WEAK,
}
_VALUE_CLASSES = frozenset({STRING, *BOXES.values()})
_CURSORS = frozenset({"java.util.Iterator", "java.util.Enumeration", "java.util.Spliterator"})
_LATIN1, _UTF16 = 0, 1


class Layout:
    """The mapping from one program's classes, fields and constants to those of BIR."""

    def __init__(
        self,
        classes: Classes,
        needs_initialising: Callable[[ClassFile], bool],
        benign_races: Sequence[str],
    ) -> None:
        self._benign_races = benign_races
        self._classes = classes
        self._needs_initialising = needs_initialising
        self._types: dict[str, Type] = {}
        self._descriptors: dict[Type | Constant, str] = {}
        self._fields: dict[FieldInfo, Field] = {}
        self._statics: dict[ClassFile, Constant] = {}
        self._strings: dict[bytes, Constant] = {}
        self._withheld: set[bytes] = set()
        self._mirrors: dict[str, Constant] = {}

    def type(self, descriptor: str) -> Type:
        if descriptor not in self._types:
            made = self._array(descriptor) if descriptor[0] == "[" else self._record(descriptor)
            self._types[descriptor] = made
            self._descriptors[made] = descriptor
        return self._types[descriptor]

    def record(self, class_name: str) -> Record:
        made = self.type(descriptor_of(class_name))
        assert isinstance(made, Record)
        return made

    def descriptor(self, type_or_mirror: Type | Constant) -> str:
        if type_or_mirror not in self._descriptors:
            raise UnsupportedError(f"malformed code takes {type_or_mirror.name} for a class")
        return self._descriptors[type_or_mirror]

    def class_of(self, type_: Type) -> ClassFile:
        """Whose methods its instances have."""
        return self._classes[OBJECT if isinstance(type_, Array) else self.descriptor(type_)[1:-1]]

    def field(self, declared: FieldInfo) -> Field:
        self.record(declared.owner.name)
        return self._fields[declared]

    def static(self, declared: FieldInfo) -> Global:
        return Global(self.statics(declared.owner), self._fields[declared])

    def has_benign_races(self, declared: FieldInfo | Method) -> bool:
        """A setting's name may leave out the package and the outer classes."""
        return BENIGN_RACE in declared.annotations or any(
            fnmatchcase(_dotted(f"{declared.owner}.{declared.name}"), "*" + _dotted(each))
            for each in self._benign_races
        )

    def statics(self, cls: ClassFile) -> Constant:
        if cls not in self._statics:
            declared = [each for each in _stored(cls) if each.access & STATIC]
            state = Field(str(cls), "$state", 0, Primitive.INT, Access.QUIET)
            traits = Trait.GLOBALS | (Trait.LIBRARY if is_shared(cls, self._classes) else 0)
            record = Record(str(cls), (state, *self._lay_out(declared, 1)), (), traits)
            start = (
                InitState.UNINITIALISED if self._needs_initialising(cls) else InitState.INITIALISED
            )
            values = (self._initial_value(each.constant) for each in declared)
            self._statics[cls] = Constant(str(cls), record, (start, *values))
        return self._statics[cls]

    def string(self, text: str) -> Constant:
        """The interned string."""
        units = text.encode("utf-16-le", "surrogatepass")
        if units in self._withheld:
            raise UnsupportedError(
                f"intern() put a computed string {quoted(text)} in the pool before a library's "
                "constant with that text was loaded, which is not supported"
            )
        if units not in self._strings:
            is_latin1 = not any(units[1::2])
            content = tuple(array("b", units[::2] if is_latin1 else units))
            values: dict[str, int | Constant] = {
                "value": Constant("bytes", self.type("[B"), content),
                "coder": _LATIN1 if is_latin1 else _UTF16,
                "hash": string_hash(text),  # The program itself never caches one.
            }
            record = self.record(STRING)
            slots = tuple(values.get(field.name, 0) for field in record.fields)
            self._strings[units] = Constant(quoted(text), record, slots)
        return self._strings[units]

    @property
    def has_withheld(self) -> bool:
        return bool(self._withheld)

    def withhold(self, text: str) -> bool:
        """Promises that no constant will have this text. False if one already has."""
        units = text.encode("utf-16-le", "surrogatepass")
        if units not in self._strings:
            self._withheld.add(units)
        return units in self._withheld

    def mirror(self, descriptor: str) -> Constant:
        if descriptor not in self._mirrors:
            denotes = self.type(descriptor) if len(descriptor) > 1 else None
            made = Constant(f"{short_name(descriptor)}.class", self.record(CLASS), (), denotes)
            self._mirrors[descriptor] = made
            self._descriptors[made] = descriptor
        return self._mirrors[descriptor]

    def _initial_value(self, literal: Literal | None) -> int | Constant | None:
        match literal:
            case Literal(_, str(text)):
                return self.string(text)
            case Literal(letter, float(number)):
                return to_bits(number, PRIMITIVES[letter])
            case Literal(_, int(number)):
                return number
        return None

    def _array(self, descriptor: str) -> Array:
        element = PRIMITIVES.get(descriptor[1:]) or self.type(descriptor[1:])
        return Array(element, tuple(map(self.record, ARRAY_SUPERTYPES)))

    def _record(self, descriptor: str) -> Record:
        cls = self._classes[descriptor[1:-1]]
        inherited = self.record(cls.super_name).fields if cls.super_name else ()
        declared = (e for e in _stored(cls) if not (e.access & STATIC or cls.is_interface))
        fields = (*inherited, *self._lay_out(declared, len(inherited)))
        supertypes = tuple(self.record(each.name) for each in self._classes.hierarchy(cls)[:-1])
        traits = Trait.LIBRARY if cls.is_jdk else Trait.NONE
        if cls.is_jdk and not cls.modifiers & PUBLIC:
            traits |= Trait.HIDDEN
        if cls.name in _VALUE_CLASSES:
            traits |= Trait.VALUE
        if any(each.name in _CURSORS for each in supertypes):
            traits |= Trait.CURSOR
        return Record(str(cls), fields, supertypes, traits)

    def _lay_out(self, declared: Iterable[FieldInfo], first_slot: int) -> list[Field]:
        fields = []
        for slot, each in enumerate(declared, first_slot):
            holds = PRIMITIVES.get(each.descriptor)
            access = _access(each) | (Access.BENIGN if self.has_benign_races(each) else 0)
            self._fields[each] = Field(str(each.owner), each.name, slot, holds, access)
            fields.append(self._fields[each])
        return fields


def _dotted(name: str) -> str:
    return "." + name.replace("$", ".")


def _stored(cls: ClassFile) -> Iterable[FieldInfo]:
    return (each for each in cls.fields.values() if MODEL not in each.annotations)


def _access(declared: FieldInfo) -> Access:
    access = Access.VOLATILE if declared.access & VOLATILE else Access.PLAIN
    if declared.access & FINAL:
        access |= Access.FINAL
    if not declared.owner.is_jdk:
        return access | Access.GHOST if GHOST in declared.annotations else access
    access |= Access.LIBRARY | _SPECIAL_ACCESS.get(
        (declared.owner.name, declared.name), Access.PLAIN
    )
    # What the JDK's own code keeps in a static variable is a cache. A model says so if it is.
    is_real = not all(each.is_model for each in declared.owner.methods.values())
    if declared.access & (STATIC | FINAL) == STATIC and is_real:
        access |= Access.INTERNAL
    # A collection's elements have a type variable as their type, which erases to Object.
    if declared.descriptor != descriptor_of(OBJECT):
        access |= Access.STRUCTURE
    for annotation in declared.annotations:
        access |= _ANNOTATED_ACCESS[annotation]
    return access
