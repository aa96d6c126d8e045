"""Lets a `tryLock` or the like fail in a serial run, as it can when calls overlap."""

from collections.abc import Iterator
from contextlib import contextmanager

from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.classfile import Method
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.contracts.switches import IS_CONTENDED
from jmlcheck.translator.lowering.protocols import Emitter

_ATTEMPTS = ("tryLock", "tryAcquire", "compareAndSet")
_WINS = Member("jmlcheck/harness/Scenario", "wins", "()Z")


@contextmanager
def around_call(lowering: Emitter, callee: Method) -> Iterator[None]:
    linker, out = lowering.linker, lowering.out
    is_watched = linker.contracts.served and lowering.method.owner.source
    is_attempt = callee.name in _ATTEMPTS and callee.owner.name.startswith("java/util/concurrent/")
    if not (is_watched and is_attempt and callee.result_type == "Z") or lowering.is_mathematical:
        yield
        return
    linker.contracts.switches.has_attempts = True
    wins = out.constant(Kind.INT, 1)
    is_contended = out.compute(Kind.INT, Op.PARAMETER, out.constant(Kind.INT, IS_CONTENDED))
    with out.unless(Op.IF_ZERO, is_contended):
        out.emit(Op.CALL, operand=linker.function(linker.classes.method(_WINS)), dst=wins)
    with out.unless(Op.IF_ZERO, wins):
        yield
        out.emit(Op.MOVE, lowering.stack.pop(), dst=wins)
    lowering.produce(Kind.INT, Op.MOVE, wins)
