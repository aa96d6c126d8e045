"""The types of a model, as its text tells them apart."""

from dataclasses import dataclass, field

from jmlcheck.bir.types import Access, Field, Kind, Primitive, Record
from jmlcheck.bir.values import TEXT, Constant

LEAST_INT, MOST_INT = -(1 << 31), (1 << 31) - 1

THROWN_AT = Field("throwable", "$site", 0, Primitive.INT, Access.INTERNAL)
THROWABLE = Record("throwable", (THROWN_AT,))


@dataclass(frozen=True)
class Boolean:
    """The type `boolean`."""

    def __str__(self) -> str:
        return "boolean"


@dataclass(frozen=True)
class Integer:
    """An integer type with a range, which may wrap round at its ends."""

    low: int = LEAST_INT
    high: int = MOST_INT
    wraps: bool = False

    def __str__(self) -> str:
        is_plain = self == Integer()
        return (
            "int" if is_plain else f"int {'wrap ' if self.wraps else ''}({self.low}, {self.high})"
        )

    def wrapped(self, number: int) -> int:
        return (number - self.low) % (self.high - self.low + 1) + self.low


@dataclass(frozen=True)
class Null:
    """The type of `null`."""

    def __str__(self) -> str:
        return "null"


@dataclass(frozen=True)
class ArrayOf:
    """An array type."""

    element: "Sort"

    def __str__(self) -> str:
        return f"{self.element}[]"


@dataclass(eq=False)
class RecordOf:
    """A record type. Its fields are filled in after all records have their names."""

    type: Record
    fields: dict[str, tuple[Field, "Sort"]] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.type.name

    @property
    def is_throwable(self) -> bool:
        return THROWABLE in self.type.supertypes


@dataclass(eq=False, frozen=True)
class Enumeration:
    """An enum type. Its values are constants, so that a trace can name them."""

    type: Record
    members: dict[str, Constant]

    def __str__(self) -> str:
        return self.type.name


@dataclass(frozen=True)
class Opaque:
    """A reference type with no fields."""

    name: str
    type: Record

    def __str__(self) -> str:
        return self.name


LOCK = Opaque("lock", Record("lock"))
THREAD = Opaque("tid", Record("thread"))
STRING = Opaque("string", TEXT)


@dataclass(frozen=True)
class Extended:
    """A type that an extension provides."""

    name: str
    arguments: tuple["Sort", ...]

    def __str__(self) -> str:
        return f"{self.name}<{', '.join(map(str, self.arguments))}>".removesuffix("<>")


@dataclass(frozen=True)
class TypeVariable:
    """A type parameter in the declaration of an extension."""

    name: str

    def __str__(self) -> str:
        return f"'{self.name}"


Sort = (
    Boolean | Integer | Null | ArrayOf | RecordOf | Enumeration | Opaque | Extended | TypeVariable
)
Literal = int | Constant
"""0 also stands for null."""


def holds(sort: Sort) -> Primitive | None:
    if isinstance(sort, Boolean):
        return Primitive.BOOLEAN
    return Primitive.INT if isinstance(sort, Integer) else None


def kind_of(sort: Sort) -> Kind:
    return Kind.INT if holds(sort) else Kind.REF


def default_of(sort: Sort) -> Literal:
    if isinstance(sort, Enumeration):
        return next(iter(sort.members.values()))
    return sort.low if isinstance(sort, Integer) and not sort.low <= 0 <= sort.high else 0


def fits(found: Sort, wanted: Sort) -> bool:
    """Any integer fits any other, since its range is checked as it is stored."""
    match found, wanted:
        case Integer(), _:
            return isinstance(wanted, Integer)
        case Null(), _:
            return not (holds(wanted) or isinstance(wanted, Enumeration))
        case RecordOf(), RecordOf():
            return found is wanted or wanted.type in found.type.supertypes
    return found == wanted
