"""Notices a program that takes the console's lock, so that printing must take it too."""

from typing import TYPE_CHECKING

from jmlcheck.translator.classes.bytecode import insn
from jmlcheck.translator.classes.constant_pool import Member

if TYPE_CHECKING:
    from jmlcheck.translator.lowering.lowering import Lowering

_STREAM_READS = [
    insn("get_static", Member("java/lang/System", name, "Ljava/io/PrintStream;"))
    for name in ("out", "err")
]
_USE_LOCKS = Member("java/io/PrintStream", "useLocks", "()V")
_READ_TO_LOCK = 3
"""javac reads the subject of `synchronized`, duplicates it, stores it and then locks it."""


def note_lock(lowering: "Lowering") -> None:
    start = lowering.index - _READ_TO_LOCK
    if start >= 0 and lowering.insns[start] in _STREAM_READS:
        lowering.call("static", lowering.linker.classes.method(_USE_LOCKS))
