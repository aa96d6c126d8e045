"""The JDK's classes whose inputs are built by calls, since their fields cannot be anything."""

from typing import NamedTuple

from jmlcheck.symbolic.floats import bits_of
from jmlcheck.translator.jvm.descriptors import OBJECT, descriptor_of

AN_OBJECT = descriptor_of(OBJECT)
ADD, PUT = ("add", f"({AN_OBJECT})Z"), ("put", f"({AN_OBJECT * 2}){AN_OBJECT}")


class Recipe(NamedTuple):
    constructor: str = "()V"
    arguments: tuple[int, ...] = ()
    """The first ones. The others are unknowns."""
    adder: tuple[str, str] | None = None
    getter: str = ""
    """It gives what the constructor was given."""


def _each(names: str, recipe: Recipe) -> dict[str, Recipe]:
    return {f"java/util/{name}": recipe for name in names.split()}


# With one bucket no hash needs a path of its own, and the members can come in any order.
ONE_BUCKET = 1, bits_of(32, 1000.0)
_WITH_CAPACITY = Recipe("(I)V", adder=ADD)
RECIPES = {
    **_each("ArrayList ArrayDeque LinkedList Vector Stack TreeSet", Recipe(adder=ADD)),
    **_each("PriorityQueue concurrent/PriorityBlockingQueue", Recipe(adder=ADD)),
    **_each("concurrent/CopyOnWriteArrayList concurrent/CopyOnWriteArraySet", Recipe(adder=ADD)),
    **_each("concurrent/ConcurrentLinkedQueue concurrent/ConcurrentLinkedDeque", Recipe(adder=ADD)),
    **_each("concurrent/LinkedBlockingQueue concurrent/LinkedBlockingDeque", Recipe(adder=ADD)),
    **_each("concurrent/ArrayBlockingQueue", _WITH_CAPACITY),
    **_each("HashSet LinkedHashSet", Recipe("(IF)V", ONE_BUCKET, ADD)),
    **_each("HashMap LinkedHashMap concurrent/ConcurrentHashMap", Recipe("(IF)V", ONE_BUCKET, PUT)),
    **_each("TreeMap", Recipe(adder=PUT)),
    **_each("concurrent/locks/ReentrantLock", Recipe()),
    **_each("concurrent/Semaphore", Recipe("(I)V", getter="availablePermits")),
    **_each("concurrent/atomic/AtomicInteger", Recipe("(I)V", getter="get")),
    **_each("concurrent/atomic/AtomicLong", Recipe("(J)V", getter="get")),
    **_each("concurrent/atomic/AtomicBoolean", Recipe("(Z)V", getter="get")),
    **_each("concurrent/atomic/AtomicReference", Recipe(f"({AN_OBJECT})V", getter="get")),
}
IMPLEMENTATIONS = {
    f"java/{interface}": f"java/util/{implementation}"
    for interfaces, implementation in {
        "util/List util/Collection lang/Iterable": "ArrayList",
        "util/Queue util/Deque": "ArrayDeque",
        "util/Set": "HashSet",
        "util/Map": "HashMap",
        "util/SortedSet util/NavigableSet": "TreeSet",
        "util/SortedMap util/NavigableMap": "TreeMap",
        "util/concurrent/ConcurrentMap": "concurrent/ConcurrentHashMap",
        "util/concurrent/BlockingQueue": "concurrent/LinkedBlockingQueue",
        "util/concurrent/BlockingDeque": "concurrent/LinkedBlockingDeque",
        "util/concurrent/locks/Lock": "concurrent/locks/ReentrantLock",
    }.items()
    for interface in interfaces.split()
}
_VARIANTS = {
    ("java/util/concurrent/LinkedBlockingQueue", "(I)V"): _WITH_CAPACITY,
    ("java/util/concurrent/LinkedBlockingDeque", "(I)V"): _WITH_CAPACITY,
    ("java/util/LinkedHashMap", "(IFZ)V"): Recipe("(IFZ)V", ONE_BUCKET, PUT),
}
SORTED = {each for each in RECIPES if "/Tree" in each or "/Priority" in each}
PLAIN_TRAITS = {
    **dict.fromkeys(SORTED, "is in natural order"),
    **{name: "has no capacity" for (name, _), each in _VARIANTS.items() if each is _WITH_CAPACITY},
    "java/util/LinkedHashMap": "is in the order of insertion",
}
"""What tells the plain recipe from other ways to make that class."""


def copies_an_order(constructor: str) -> bool:
    return "Ljava/util/Sorted" in constructor or "Ljava/util/PriorityQueue;" in constructor


def recipe_like(name: str, constructor: str) -> Recipe | None:
    """One for objects that behave as those of that constructor do."""
    if "Ljava/util/Comparator;" in constructor:
        return None
    return _VARIANTS.get((name, constructor), RECIPES[name])
