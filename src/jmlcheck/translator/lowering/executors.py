"""Notices a program that needs the pools of `Executors` to be the JDK's own classes."""

from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.lowering.protocols import Emitter

_REAL_POOLS = (
    "java/util/concurrent/ThreadPoolExecutor",
    "java/util/concurrent/ScheduledThreadPoolExecutor",
)
_USE_REAL_POOLS = Member("java/util/concurrent/Executors", "useRealPools", "()V")


def note_type_test(lowering: Emitter, class_name: str) -> None:
    """Comes before a cast, an `instanceof` or a class literal, which a pool's model would fail."""
    if class_name in _REAL_POOLS and not lowering.method.owner.is_jdk:
        lowering.call("static", lowering.linker.classes.method(_USE_REAL_POOLS))
