"""Notices a program that needs the pools of `Executors` to be the JDK's own classes."""

from typing import TYPE_CHECKING

from jmlcheck.translator.classes.constant_pool import Member

if TYPE_CHECKING:
    from jmlcheck.translator.lowering.lowering import Lowering

_REAL_POOLS = (
    "java/util/concurrent/ThreadPoolExecutor",
    "java/util/concurrent/ScheduledThreadPoolExecutor",
)
_USE_REAL_POOLS = Member("java/util/concurrent/Executors", "useRealPools", "()V")


def note_type_test(lowering: "Lowering", class_name: str) -> None:
    """Comes before a cast, an `instanceof` or a class literal, which a pool's model would fail."""
    if class_name in _REAL_POOLS and not lowering.method.owner.is_jdk:
        lowering.call("static", lowering.linker.classes.method(_USE_REAL_POOLS))
