"""Finds who chose a wait's time-out. In a test or a `main`, a long one only guards a hang."""

from functools import lru_cache

from jmlcheck.base.patterns import LazyPattern
from jmlcheck.bir.code import Role
from jmlcheck.translator.classes.attributes import read_attributes
from jmlcheck.translator.classes.classfile import ClassFile, Method
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import signature, slots_of
from jmlcheck.translator.classes.hierarchy import Classes

_MAIN = LazyPattern(r"main\((\[Ljava/lang/String;)?\)V|lambda\$main\$.*")
_TIME_TYPES = {"Ljava/util/concurrent/TimeUnit;", "Ljava/time/Duration;"}
_TIME_NAME = LazyPattern(r"(?i:.*(timeout|millis|nanos).*)|ms|.*Ms")
_JUNIT, _JUNIT_3 = b"org/junit/", "junit/framework/Assert"
_AWAITS_CONDITION = "org/awaitility/core/ConditionAwaiter", "await"
"""Only tests use it."""
_NANO_TIME = Member("java/lang/System", "nanoTime", "()J")
_KEEP_DEADLINES = (
    "java/util/concurrent/AbstractExecutorService",
    "java/util/concurrent/locks/AbstractQueued",
)


def called_from(caller: Method, member: Member) -> Member:
    """Those of the JDK's own waits that work out a deadline read the clock in their own way."""
    if member == _NANO_TIME and caller.owner.name.startswith(_KEEP_DEADLINES):
        return Member("jmlcheck/vm/Clock", "nanoTimeInWait", "()J")
    return member


def time_out_role(method: Method, classes: Classes) -> Role:
    owner = method.owner
    # What the translator makes up, such as a lambda's class, only passes calls on.
    if owner.is_jdk or not owner.data or method.is_bridge:
        return Role.TAKES_TIME_OUT
    if (owner.name, method.name) == _AWAITS_CONDITION:
        return Role.HARNESS
    if owner.source and (
        _is_in_main(owner, method.name + method.descriptor, classes) or _is_in_test(owner, classes)
    ):
        return Role.HARNESS
    return Role.TAKES_TIME_OUT if _takes_time_out(method) else Role.NONE


def _takes_time_out(method: Method) -> bool:
    if _TIME_TYPES.intersection(signature(method.descriptor)[0]):
        return True
    slots = sum(map(slots_of, method.parameter_types))
    return any(
        slot < slots and descriptor in ("J", "I") and _TIME_NAME.fullmatch(name)
        for _, slot, name, descriptor in (method.code.variables if method.code else ())
    )


def _is_in_main(cls: ClassFile, method: str, classes: Classes) -> bool:
    """Its lambdas and its local and anonymous classes count."""
    if _MAIN.fullmatch(method):
        return True
    around = _surroundings(cls.data) if "$" in cls.name else None
    return around is not None and _is_in_main(classes[around[0]], around[1], classes)


@lru_cache(maxsize=64)
def _surroundings(data: bytes) -> tuple[str, str] | None:
    """The class and the method that a local class is in."""
    found = read_attributes(data)
    if found.enclosing_class and found.enclosing_method:
        return found.enclosing_class, "".join(found.enclosing_method)
    return None


def _is_in_test(cls: ClassFile, classes: Classes) -> bool:
    """Whether it, or a class around it, uses JUnit: so a base class or a helper counts too."""
    parts = cls.name.split("$")
    names = ("$".join(parts[: count + 1]) for count in range(len(parts)))
    around = (classes[name] for name in names if classes.exists(name))
    return any(_JUNIT in each.data or classes.extends(each, _JUNIT_3) for each in around)
