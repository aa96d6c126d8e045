"""Tells what a library's method is for, from its signature and the usual names."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import Enum, auto

from jmlcheck.translator.classes.classfile import ClassFile, Method
from jmlcheck.translator.classes.descriptors import signature
from jmlcheck.translator.classes.hierarchy import Classes


class Role(Enum):
    """What a method is for."""

    # Each call of these should be one step.
    ADDS = auto()
    REMOVES = auto()
    READS = auto()
    OTHER = auto()
    # Few classes promise that of the rest.
    BULK = auto()
    TOTAL = auto()
    """It adds up over the whole object, so it need be exact only once all calls have ended."""
    VIEW = auto()
    MONITORING = auto()
    WEAK = auto()
    """Its name says that it promises less than its kin."""

    @property
    def is_one_step(self) -> bool:
        return self in (Role.ADDS, Role.REMOVES, Role.READS, Role.OTHER)


def _words(text: str) -> re.Pattern[str]:
    return re.compile(text, re.VERBOSE)


_MONITORING = _words(
    r"""
    .*([qQ]ueued|QueueLength|Waiter|Waiting|[sS]tats|[sS]tatistic|[mM]etrics|[rR]eprobe).*
    | .*([eE]stimate|[aA]pproximate|Average|Mean|Contend|Contention|Collision|Retries).*
    | is\w*(Locked|Occupied)\w* | get\w*(Depth|(Hold|Lock)Count)
    | .*(Retry|Miss|Spin|Wait|Park|Steal)\w*Count | get(Max|Min)\w*Time\w* | print\w* | dump\w*
    """
)
_TOTAL = _words(
    r"""
    (get)?([sS]ize|[sS]um) | isEmpty | toArray | remainingCapacity | mappingCount
    | getNum[A-Z]\w* | get\w+Count
    """
)
_BULK = _words(
    r"""
    \w*[a-z]All([A-Z]\w*)? | (forEach|reduce|search)([A-Z]\w*)? | drain(To)? | clear | reset | sort
    | fill | cleanUp | containsValue | removeIf | copyInto | \w+ThenReset | toArray
    | equals | hashCode | toString | clone | compareTo
    """
)
_WEAK = _words(
    r"""
    (get|set|compareAndExchange)(Plain|Opaque|Acquire|Release) | lazySet
    | (weak|relaxed|unsafe)[A-Z]\w*
    """
)
_ADDS = _words(
    r"(put|offer|add|push|enqueue|insert|append|increment|update|record|acquire|enter|lock|borrow"
    r"|allocate|next|publish|write|send|submit|complete|trySuccess|countDown|mark)([A-Z]\w*)?|set"
)
_REMOVES = _words(
    r"(poll|remove|pop|dequeue|take|delete|invalidate|decrement|release|leave|unlock|return"
    r"|deallocate|read|receive|cancel|compareAnd|try|close|shutdown)([A-Z]\w*)?"
)
_READS = _words(r"(get|peek|contains|is|has|check|available)([A-Z]\w*)?|\w+Value")
_AN_ENTRY = "Ljava/util/Map$Entry;"
_VIEWS = tuple(
    f"java/{name}"
    for name in (
        *("lang/Iterable", "util/Map", "util/Iterator", "util/Enumeration", "util/Spliterator"),
        "util/stream/BaseStream",
    )
)


def role_of(classes: Classes, cls: ClassFile, method: Method) -> Role:
    name, (parameters, result) = method.name, signature(method.descriptor)
    if _MONITORING.fullmatch(name) and not (result == "V" and parameters):
        return Role.MONITORING
    if _WEAK.fullmatch(name):
        return Role.WEAK
    is_sum = name.endswith("Value") and any(each == "sum" for each, _ in cls.methods)
    if (_TOTAL.fullmatch(name) or is_sum) and result != "V" and not parameters:
        return Role.TOTAL
    is_search_of_map = name == "contains" and classes.extends(method.owner, "java/util/Map")
    if _BULK.fullmatch(name) or is_search_of_map or any(_is_many(classes, e) for e in parameters):
        return Role.BULK
    if _gives_view(classes, method):
        return Role.VIEW
    if _READS.fullmatch(name) and result != "V" and not name.startswith("getAnd"):
        return Role.READS
    if _ADDS.fullmatch(name):
        return Role.ADDS
    return Role.REMOVES if _REMOVES.fullmatch(name) else Role.OTHER


def is_attempt(method: Method) -> bool:
    """Whether it may say that it did nothing, and that is no fault."""
    is_named_so = bool(re.fullmatch(r"try[A-Z]\w*|\w+If([A-Z]\w*)?", method.name))
    return method.result_type != "V" and (is_named_so or is_timed(method))


def _gives_view(classes: Classes, method: Method) -> bool:
    """What a method takes out of the object is no view, nor is a snapshot or the object itself."""
    name, (parameters, result) = method.name, signature(method.descriptor)
    if _ADDS.fullmatch(name) or _REMOVES.fullmatch(name) or "snapshot" in name.lower():
        return False
    if _is_many(classes, result) or result == "[Ljava/lang/Object;":
        return True
    if parameters or result[0] != "L" or result == _AN_ENTRY or not classes.exists(result[1:-1]):
        return False
    return classes[result[1:-1]].is_interface and not classes.extends(method.owner, result[1:-1])


def _is_many(classes: Classes, descriptor: str) -> bool:
    name = descriptor[1:-1]
    if descriptor[0] != "L" or not classes.exists(name):
        return False
    return any(classes.extends(classes[name], each) for each in _VIEWS)


def core_first(roles: dict[Method, Role]) -> list[Method]:
    """The plainest method of each role in turn. Overloads and waits with a limit come last."""
    overloads: Counter[str] = Counter()
    turns: Counter[tuple[bool, Role]] = Counter()
    keys = {}
    for method in _plainest_first(roles):
        is_late = overloads[method.name] > 0 or is_timed(method) or "Listener" in method.name
        role = roles[method]
        keys[method] = is_late, turns[is_late, role], role.value
        overloads[method.name] += 1
        turns[is_late, role] += 1
    return sorted(roles, key=keys.__getitem__)


def _plainest_first(methods: Iterable[Method]) -> list[Method]:
    """`put` comes before `putIfAbsent`, and a setting after what changes the contents."""

    def key(method: Method) -> tuple[bool, int, int]:
        is_setting = bool(re.match("set[A-Z]", method.name))
        words = sum(map(str.isupper, method.name))
        return is_setting, words, len(signature(method.descriptor)[0])

    return sorted(methods, key=key)


def is_timed(method: Method) -> bool:
    return "/TimeUnit;" in method.descriptor or "/Duration;" in method.descriptor
