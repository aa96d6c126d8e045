"""Notices a program that looks behind the models of output: at a lock, or at a logger's class."""

from jmlcheck.translator.classes.bytecode import insn
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.errors import UnsupportedError
from jmlcheck.translator.lowering.protocols import Emitter

_STREAM_READS = [
    insn("get_static", Member("java/lang/System", name, "Ljava/io/PrintStream;"))
    for name in ("out", "err")
]
_USE_LOCKS = Member("java/io/PrintStream", "useLocks", "()V")
_BINDINGS = {
    f"{package}/{name}"
    for package in ("ch/qos/logback/classic", "org/apache/logging/log4j/core")
    for name in ("Logger", "LoggerContext")
}
_READ_TO_LOCK = 3
"""javac reads the subject of `synchronized`, duplicates it, stores it and then locks it."""


def note_lock(lowering: Emitter) -> None:
    start = lowering.index - _READ_TO_LOCK
    if start >= 0 and lowering.insns[start] in _STREAM_READS:
        lowering.call("static", lowering.linker.classes.method(_USE_LOCKS))


def note_cast(lowering: Emitter, class_name: str) -> None:
    """The models stand in for the binding, so this cast would fail where a JVM's succeeds."""
    if class_name in _BINDINGS:
        raise UnsupportedError(
            f"configuring a logger through {class_name.replace('/', '.')} is not supported"
        )
