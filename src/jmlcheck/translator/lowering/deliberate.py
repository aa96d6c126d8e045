"""Marks the exceptions that the user's code throws on purpose, for a generated client."""

import re
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager

from jmlcheck.base.patterns import LazyPattern
from jmlcheck.bir.ops import Op
from jmlcheck.translator.classes.classfile import Method
from jmlcheck.translator.classes.descriptors import THROWABLE
from jmlcheck.translator.lowering.protocols import Emitter

_JDK_CHECK = LazyPattern(
    r"""
      java/util/Objects\.(require|check).* | java/util/Optional\w*\.orElseThrow
    | java/lang/(Strict)?Math\.\w+Exact | java/math/Big\w+\.\w+Exact
    """,
    re.VERBOSE,
)
_LIBRARY_CHECK = LazyPattern(
    r"""
      (.*/)?(Preconditions?|Validate|Verify|Assert|Asserts|Args|Checks?|Contract|Require)\..*
    | .*\.(check|require|verify|validate|ensure|assert)([A-Z].*)?
    """,
    re.VERBOSE,
)
_SUBMISSIONS = LazyPattern(r"execute|submit|invoke(All|Any)|schedule\w*|\w+Async")


def _is_watched(lowering: Emitter) -> bool:
    linker = lowering.linker
    has_client = linker.contracts.served or linker.options.symbolic
    return bool(has_client and lowering.method.owner.source)


def note_made(lowering: Emitter, constructor: Method, made: int) -> None:
    if _is_watched(lowering) and lowering.linker.classes.extends(constructor.owner, THROWABLE):
        lowering.out.emit(Op.MARK, made)


def note_thrown(lowering: Emitter, thrown: int) -> None:
    """One that a library's factory made counts, but not one that is only passed on."""
    name, args = lowering.insns[lowering.index - 1]
    if _is_watched(lowering) and name == "invoke" and not args[1].name.startswith(("get", "<")):
        with lowering.out.unless(Op.IF_ZERO, thrown):
            lowering.out.emit(Op.MARK, thrown)


@contextmanager
def watching_call(lowering: Emitter, callee: Method, parameters: Container[int]) -> Iterator[None]:
    """Around a call of a library. `parameters` are the registers of the caller's own."""
    is_watched = _is_watched(lowering) and not (callee.owner.source or lowering.is_mathematical)
    refusals = _refusals(lowering, callee, parameters) if is_watched else ()
    out, begin = lowering.out, len(lowering.out.code)
    yield
    for name in refusals:
        with out.catching(begin, lowering.linker.layout.record(name)) as thrown:
            out.emit(Op.MARK, thrown)
            out.emit(Op.RAISE, thrown)
        lowering.go_on()


def _refusals(lowering: Emitter, callee: Method, parameters: Container[int]) -> Sequence[str]:
    """The exceptions that are the callee's way to say no."""
    name = f"{callee.owner.name}.{callee.name}"
    if (_JDK_CHECK if callee.owner.is_jdk else _LIBRARY_CHECK).fullmatch(name):
        return () if _is_javacs_null_check(lowering) else (THROWABLE,)
    if callee.owner.name.startswith("java/util/concurrent/") and _SUBMISSIONS.fullmatch(
        callee.name
    ):
        return ("java/util/concurrent/RejectedExecutionException",)
    count = len(callee.parameter_types) - (not callee.is_static)
    passed = lowering.stack.entries[len(lowering.stack.entries) - count :]
    # The check of an argument is left to the library that it is handed on to.
    is_handed_on = any(each.register in parameters and not each.is_this for each in passed)
    return ("java/lang/IllegalArgumentException",) if is_handed_on else ()


def _is_javacs_null_check(lowering: Emitter) -> bool:
    """javac writes one for `object::method`."""
    around = lowering.insns[lowering.index - 1 : lowering.index + 2 : 2]
    return [each.name for each in around] == ["duplicate", "discard"]
