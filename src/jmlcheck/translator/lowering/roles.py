"""What the kernel must know about a method, beyond its code."""

import re

from jmlcheck.base.patterns import LazyPattern
from jmlcheck.bir.code import Role
from jmlcheck.translator.classes.classfile import PRIVATE, Method
from jmlcheck.translator.classes.descriptors import THROWABLE
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.classes.purity import is_library_query
from jmlcheck.translator.lowering.timeouts import time_out_role
from jmlcheck.translator.synthetic.mocks import mocking_roles

_THREAD_SAFE = re.compile(
    r"""
    ( java/util/concurrent/.* | java/util/(Vector|Stack|Hashtable|Properties|Random|regex/Pattern)
    | jdk/internal/misc/(Slots\$(Trusted|Volatile)|Memory\$Volatile)
    | java/lang/(StringBuffer|Throwable) | java/math/.* | java/time/(?!.*Builder$).* )
    (\$.*)?
    """,
    re.VERBOSE,
)
_ATOMIC = re.compile(r"java/util/concurrent/atomic/Atomic(Integer|Long|Boolean|Reference)(Array)?")
_COMPARES_AND_SETS = re.compile(
    r"java/util/concurrent/atomic/Atomic(Integer|Long|Boolean|Reference)\.compareAndSet"
)
_MODES = {
    "jdk/internal/misc/Slots$Volatile": Role.VOLATILE_MODE,
    "jdk/internal/misc/Slots$Plain": Role.PLAIN_MODE,
    "jdk/internal/misc/Memory$Volatile": Role.VOLATILE_MODE,
    # With both, the accesses in an atomic section are plain ones that can race.
    "jdk/internal/misc/Memory$Plain": Role.VOLATILE_MODE | Role.PLAIN_MODE,
}

# These match the class and the name: java/util/HashMap.hash.
_RELAYS_HASH = re.compile(
    r"""
    .*\.(hashCode|toString|<hashCode>|<toString>|<makeConcatWithConstants>)
    | (java/lang/System|jmlcheck/vm/Orders)\.identityHashCode
    | java/lang/(String\.valueOf|(Abstract)?StringBuilder\.append)
    | java/util/(Objects\.hash|Arrays\.deep(HashCode|ToString)|Formatter(\$\w+)?\.\w+)
    | jdk/internal/util/ArraysSupport\.\w+ | java/lang/String\.format(ted)?
    """,
    re.VERBOSE,
)
_FORGETS_HASH = re.compile(
    r"""
    java/util/((Identity|Weak|concurrent/Concurrent)?HashMap|Hashtable|ImmutableCollections)\b.*
    | java/io/PrintStream\..* | jmlcheck/vm/Log\..* | .*\.<output>
    """,
    re.VERBOSE,
)
# These are linearizable. ConcurrentLinkedDeque's operations are not, and iterators and bulk
# operations are not meant to be. A future's are to take one dependent, and to claim it.
_OPERATIONS = LazyPattern(
    r"""
    java/util/concurrent/
    ( ConcurrentHashMap\.
      (get|putVal|replaceNode|compute(IfAbsent|IfPresent)?|merge|count|sumCount|finishSum)
    | ConcurrentLinkedQueue\.(offer|poll|peek|first)
    | ConcurrentSkipListMap\.(doGet|doPut|doRemove)
    | CopyOnWriteArrayList\.(add|addIfAbsent|set|remove|clear|indexOf)
    | CompletableFuture(\.(complete|postComplete|postFire)|\$(Uni|Bi|Co)\w+\.tryFire) )
    """,
    re.VERBOSE,
)
# Not what grows a table or a tree: an iterator can tell how far that has come.
_IN_OPERATIONS = LazyPattern(
    r"""
    jdk/internal/misc/(Slots(\$\w+)?|Offsets)\.\w+ | java/lang/invoke/VarHandle\.(bits|reference)
    | java/lang/System\.arraycopy | java/util/Arrays\.copyOf | java/util/concurrent/
    ( ConcurrentHashMap\.(tabAt|casTabAt|setTabAt|initTable|(real\$)?addCount|real\$sumCount)
    | ConcurrentHashMap\$(Reservation)?Node\.find
    | ConcurrentLinkedQueue(\.(updateHead|succ)|\$Node\.casItem)
    | ConcurrentSkipListMap\.(findPredecessor|findNode|unlinkNode|addIndices|tryReduceLevel)
    | CopyOnWriteArrayList\.(getArray|setArray|indexOfRange|elementAt|addIfAbsent)
    | CompletableFuture\.(internalComplete|cleanStack|bi(Apply|Accept|Run))
    | CompletableFuture\$UniCompletion\.claim | ForkJoinTask\.compareAndSetForkJoinTaskTag )
    """,
    re.VERBOSE,
)
_TIDIES = (
    "java/util/Timer.sched",
    "java/util/WeakHashMap.expungeStaleEntries",
    "java/util/concurrent/ConcurrentHashMap.initTable",
    "java/util/concurrent/ThreadPoolExecutor.execute",
)


def _access_mode(method: Method) -> Role:
    owner = method.owner.name
    if _ATOMIC.fullmatch(owner):
        return Role.PLAIN_MODE if method.name in ("getPlain", "setPlain") else Role.VOLATILE_MODE
    return _MODES.get(owner, Role.NONE)


def _part_in_operation(method: Method, spelled: str) -> Role:
    # The private `addIfAbsent` is the public one's second half.
    is_second_half = method.name == "addIfAbsent" and method.access & PRIVATE
    if _OPERATIONS.fullmatch(spelled) and not is_second_half:
        return Role.OPERATION
    return Role.IN_OPERATION if _IN_OPERATIONS.fullmatch(spelled) else Role.NONE


_RACING_ON_PURPOSE = "org/jctools/maps/"
"""These maps read their tables plainly by design. No field names such a race for `benign-races`."""


def roles_of(method: Method, classes: Classes) -> Role:
    roles = Role.THREAD_SAFE if _THREAD_SAFE.fullmatch(method.owner.name) else Role.NONE
    roles |= time_out_role(method, classes)
    roles |= _access_mode(method) | mocking_roles(method)
    if method.owner.name == "java/util/concurrent/Semaphore":
        roles |= Role.TAKES_PERMITS
    if method.owner.name.startswith(_RACING_ON_PURPOSE) and not method.owner.source:
        roles |= Role.RACES_ON_PURPOSE
    spelled = f"{method.owner.name}.{method.name}"
    if _RELAYS_HASH.fullmatch(spelled):
        roles |= Role.RELAYS_HASH
    elif _FORGETS_HASH.fullmatch(spelled):
        roles |= Role.FORGETS_HASH
    if _COMPARES_AND_SETS.fullmatch(spelled):
        roles |= Role.COMPARES_AND_SETS
    if method.owner.is_jdk:
        roles |= _part_in_operation(method, spelled)
    if spelled in _TIDIES:
        roles |= Role.TIDIES
    if not method.is_constructor:
        return roles | Role.QUERY if is_library_query(method) else roles
    is_exception = classes.extends(method.owner, THROWABLE)
    return roles | Role.CONSTRUCTOR | (Role.MAKES_EXCEPTION if is_exception else Role.NONE)
