"""Tells the runtime's `Orders` when the JDK begins an iteration whose order can vary."""

import re

from jmlcheck.base.patterns import LazyPattern
from jmlcheck.bir.ops import Op
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.lowering.protocols import Emitter

_ORDERS = "jmlcheck/vm/Orders"
_TABLE = Member(_ORDERS, "iterateTable", "()V")
_IMMUTABLE = Member(_ORDERS, "iterateImmutable", "(Ljava/lang/Object;)V")

# These match the class and the name: java/util/HashMap.forEach.
_OVER_TABLE = LazyPattern(
    r"""java/util/((Identity|Weak|concurrent/Concurrent)?HashMap|Hashtable)
    ( (\$\w+)?\.(forEach|replaceAll|toArray|keysToArray|valuesToArray)
    | \$\w*(HashIterator|MapIterator|MapSpliterator|Traverser|Enumerator)\.<init> )""",
    re.VERBOSE,
)
_OVER_SET = LazyPattern(r"java/util/ImmutableCollections\$Set(12|N)\.(iterator|toArray|forEach)")
_OVER_MAP = "java/util/ImmutableCollections$MapN$MapNIterator.<init>"


def note_iteration(lowering: Emitter) -> None:
    """For the beginning of a method, whose parameters are its first registers."""
    method, linker = lowering.method, lowering.linker
    spelled = f"{method.owner.name}.{method.name}"
    if _OVER_TABLE.fullmatch(spelled):
        callee, arguments = _TABLE, []
    elif _OVER_SET.fullmatch(spelled):
        callee, arguments = _IMMUTABLE, [0]
    elif spelled == _OVER_MAP:
        callee, arguments = _IMMUTABLE, [1]
    else:
        return
    lowering.out.emit(Op.CALL, *arguments, operand=linker.function(linker.classes.method(callee)))
