"""Notices a program that takes the console's lock, so that printing must take it too."""

from jmlcheck.translator.classes.bytecode import insn
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.lowering.protocols import Emitter

_STREAM_READS = [
    insn("get_static", Member("java/lang/System", name, "Ljava/io/PrintStream;"))
    for name in ("out", "err")
]
_USE_LOCKS = Member("java/io/PrintStream", "useLocks", "()V")
_READ_TO_LOCK = 3
"""javac reads the subject of `synchronized`, duplicates it, stores it and then locks it."""


def note_lock(lowering: Emitter) -> None:
    start = lowering.index - _READ_TO_LOCK
    if start >= 0 and lowering.insns[start] in _STREAM_READS:
        lowering.call("static", lowering.linker.classes.method(_USE_LOCKS))
