"""The JDK's classes whose inputs are made by real calls, since their fields cannot be anything."""

from typing import NamedTuple

from jmlcheck.engines.symbolic.floats import bits_of
from jmlcheck.engines.symbolic.terms import range_of
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import OBJECT, STRING, descriptor_of

AN_OBJECT, _STRING = descriptor_of(OBJECT), descriptor_of(STRING)
ANY_VALUE, ANY_COMPARABLE = "jmlcheck/vm/AnyValue", "jmlcheck/vm/AnyComparable"
COLLECTION, MAP = "java/util/Collection", "java/util/Map"
ADDERS = {
    COLLECTION: Member(COLLECTION, "add", f"({AN_OBJECT})Z"),
    MAP: Member(MAP, "put", f"({AN_OBJECT * 2}){AN_OBJECT}"),
}
"""An input of such a type gets its members by these calls."""
CHANGERS = [
    *ADDERS.values(),
    *(Member(each, "clear", "()V") for each in ADDERS),
    Member(COLLECTION, "remove", f"({AN_OBJECT})Z"),
    Member(MAP, "remove", f"({AN_OBJECT}){AN_OBJECT}"),
    Member("java/util/List", "set", f"(I{AN_OBJECT}){AN_OBJECT}"),
    Member("java/util/Iterator", "next", f"(){AN_OBJECT}"),
    Member("java/util/Iterator", "remove", "()V"),
    Member("java/util/ListIterator", "add", f"({AN_OBJECT})V"),
    Member("java/util/ListIterator", "set", f"({AN_OBJECT})V"),
    Member("java/util/stream/Stream", "toList", "()Ljava/util/List;"),
    Member("java/util/Date", "setTime", "(J)V"),
    Member("java/lang/StringBuilder", "append", f"({_STRING})Ljava/lang/StringBuilder;"),
    Member("java/lang/StringBuilder", "setLength", "(I)V"),
]
"""For an object of such a type these can do all that its other methods can."""
GETTERS = {
    Member(COLLECTION, "toArray", f"()[{AN_OBJECT}"): 0,
    Member(MAP, "keySet", "()Ljava/util/Set;"): 0,
    Member(MAP, "values", f"()L{COLLECTION};"): 1,
    Member("java/util/Map$Entry", "getKey", f"(){AN_OBJECT}"): 0,
    Member("java/util/Map$Entry", "getValue", f"(){AN_OBJECT}"): 1,
    Member("java/util/Optional", "get", f"(){AN_OBJECT}"): 0,
    Member("java/util/concurrent/atomic/AtomicReference", "get", f"(){AN_OBJECT}"): 0,
}
"""They give what such an object holds, or a view or an array of that. Each has the position of
the type argument that says what that is."""
ATOMICS = {
    f"java/util/concurrent/atomic/Atomic{name}": held
    for name, held in {"Integer": "I", "Long": "J", "Boolean": "Z", "Reference": AN_OBJECT}.items()
}
CHANGERS += (Member(name, "set", f"({held})V") for name, held in ATOMICS.items())
IMMUTABLE = ("java/math/", "java/time/", "java/util/regex/Pattern")
"""How the names begin of the classes in which nothing ever changes."""
UNCHANGED = (*IMMUTABLE, "java/util/concurrent/locks/", "java/util/Optional")
"""The same for those on which a client makes no earlier call."""
IMMUTABLE_COLLECTIONS = tuple(
    f"java/util/ImmutableCollections${e}N" for e in ("List", "Set", "Map")
)
"""Their arrays never change, though their members may."""


class Factory(NamedTuple):
    """A constructor or a factory, which is given unknowns."""

    name: str = "<init>"
    parameters: str = ""
    ranges: tuple[tuple[int, int], ...] = ()
    """Of its first arguments."""
    owner: str = ""
    """If that is another class. The receiver is then an input too."""


class Recipe(NamedTuple):
    """All the ways in which an input of one class is made."""

    factories: tuple[Factory, ...] = (Factory(),)
    bound: str = ""
    """What they leave out."""


def _each(package: str, names: str, *factories: Factory, bound: str = "") -> dict[str, Recipe]:
    recipe = Recipe(factories or (Factory(),), bound)
    return {f"java/{package}/{name}": recipe for name in names.split()}


def _new(parameters: str = "", *ranges: tuple[int, int]) -> Factory:
    return Factory("<init>", parameters, ranges)


_INT, _LOAD, _CAPACITY = range_of(-32), bits_of(32, 0.75), _new("I", (1, 1000))
_SORTED, _CLASS = (_new(), _new("Ljava/util/Comparator;")), "Ljava/lang/Class;"
_HEAP = _new(), _new("ILjava/util/Comparator;", (11, 11))
RECIPES = {
    **_each("util", "ArrayList ArrayDeque LinkedList Vector Stack HashSet LinkedHashSet"),
    **_each("util", "HashMap Hashtable IdentityHashMap"),
    **_each("util", "LinkedHashMap", _new("IFZ", (16, 16), (_LOAD, _LOAD))),
    **_each("util", "TreeSet TreeMap", *_SORTED),
    **_each("util", "PriorityQueue concurrent/PriorityBlockingQueue", *_HEAP),
    **_each("util", "EnumMap", _new(_CLASS)),
    **_each("util", "EnumSet", Factory("noneOf", _CLASS)),
    **_each("util", "Optional", Factory("empty"), Factory("of", AN_OBJECT)),
    **_each("util", "OptionalInt", Factory("empty"), Factory("of", "I")),
    **_each("util", "OptionalLong", Factory("empty"), Factory("of", "J")),
    **_each("util", "OptionalDouble", Factory("empty"), Factory("of", "D")),
    **_each("util", "Iterator", Factory("iterator", owner="java/util/List")),
    **_each("util", "stream/Stream", Factory("stream", owner="java/util/List")),
    **_each("util", "AbstractMap$SimpleEntry", _new(AN_OBJECT * 2)),
    **_each("util", "UUID", _new("JJ")),
    **_each("util", "Date", _new("J")),
    **_each("util/concurrent", "ConcurrentHashMap CopyOnWriteArrayList CopyOnWriteArraySet"),
    **_each("util/concurrent", "ConcurrentLinkedQueue ConcurrentLinkedDeque"),
    **_each("util/concurrent", "LinkedBlockingQueue LinkedBlockingDeque", _new("I")),
    **_each("util/concurrent", "ArrayBlockingQueue", _CAPACITY, bound="has room for up to 1,000"),
    **_each("util/concurrent", "Semaphore CountDownLatch", _new("I")),
    **_each("util/concurrent/locks", "ReentrantLock ReentrantReadWriteLock", bound="is not held"),
    **{name: Recipe((_new(held),)) for name, held in ATOMICS.items()},
    **_each("lang", "StringBuilder StringBuffer", _new(_STRING)),
    **_each("math", "BigInteger", Factory("valueOf", "J"), bound="fits a long"),
    **_each(
        "math",
        "BigDecimal",
        _new("I"),
        Factory("valueOf", "JI", (_INT, (2, 2))),
        bound="has the digits of an int, with no decimal places or with two",
    ),
    **_each(
        "time", "LocalDate", Factory("of", "III", ((1, 9999),)), bound="is in the years 1 to 9999"
    ),
    **_each("time", "LocalTime", Factory("of", "IIII")),
    **_each("time", "LocalDateTime", Factory("of", "Ljava/time/LocalDate;Ljava/time/LocalTime;")),
    **_each("time", "YearMonth", Factory("of", "II")),
    **_each("time", "Duration", Factory("ofSeconds", "JJ")),
    **_each("time", "Instant", Factory("ofEpochSecond", "JJ")),
}
COMPLETE = [name for name in RECIPES if name.startswith(("java/time/", "java/util/UUID"))]
"""Their recipes give any value, and those never change."""
THROWABLE_RECIPE = Recipe((_new(), _new(_STRING)), "has no cause")
USUAL = {
    OBJECT: (ANY_VALUE,),
    "java/lang/Comparable": (ANY_COMPARABLE,),
    "java/lang/Enum": ("java/time/DayOfWeek",),
    "java/lang/CharSequence": (STRING, "java/lang/StringBuilder"),
    "java/lang/Appendable": ("java/lang/StringBuilder",),
    **{
        f"java/{interface}": tuple(f"java/util/{each}" for each in classes.split())
        for interfaces, classes in {
            "util/List": "ArrayList",
            "util/Collection lang/Iterable": "ArrayList HashSet",
            "util/Queue util/Deque": "ArrayDeque",
            "util/Set": "HashSet",
            "util/Map": "HashMap",
            "util/Map$Entry": "AbstractMap$SimpleEntry",
            "util/SortedSet util/NavigableSet": "TreeSet",
            "util/SortedMap util/NavigableMap": "TreeMap",
            "util/concurrent/ConcurrentMap": "concurrent/ConcurrentHashMap",
            "util/concurrent/BlockingQueue": "concurrent/LinkedBlockingQueue",
            "util/concurrent/BlockingDeque": "concurrent/LinkedBlockingDeque",
            "util/concurrent/locks/Lock": "concurrent/locks/ReentrantLock",
            "util/concurrent/locks/ReadWriteLock": "concurrent/locks/ReentrantReadWriteLock",
        }.items()
        for interface in interfaces.split()
    },
}
"""The classes that an argument of such a type has, besides those that the code asks about."""
