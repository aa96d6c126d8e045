"""The JDK's classes whose inputs are built by calls, since their fields cannot be anything."""

from typing import NamedTuple

from jmlcheck.symbolic.floats import bits_of
from jmlcheck.translator.jvm.descriptors import OBJECT, descriptor_of

AN_OBJECT = descriptor_of(OBJECT)
ADD, PUT = ("add", f"({AN_OBJECT})Z"), ("put", f"({AN_OBJECT * 2}){AN_OBJECT}")


class Recipe(NamedTuple):
    constructor: str = "()V"
    arguments: tuple[int, ...] = ()
    """If there are none, they are unknowns."""
    adder: tuple[str, str] | None = None
    getter: str = ""
    """It gives what the constructor was given."""


def _each(names: str, recipe: Recipe) -> dict[str, Recipe]:
    return {f"java/util/{name}": recipe for name in names.split()}


# With one bucket no hash needs a path of its own, and the members can come in any order.
ONE_BUCKET = 1, bits_of(32, 1000.0)
RECIPES = {
    **_each("ArrayList ArrayDeque LinkedList Vector Stack TreeSet", Recipe(adder=ADD)),
    **_each("PriorityQueue concurrent/CopyOnWriteArrayList", Recipe(adder=ADD)),
    **_each("concurrent/ConcurrentLinkedQueue concurrent/LinkedBlockingQueue", Recipe(adder=ADD)),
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
        "util/concurrent/locks/Lock": "concurrent/locks/ReentrantLock",
    }.items()
    for interface in interfaces.split()
}
