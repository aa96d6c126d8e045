"""Which methods of the JDK a clause may call. A write that slips past this is caught as it runs."""

import re

from jmlcheck.base.patterns import LazyPattern
from jmlcheck.translator.classes.classfile import Method
from jmlcheck.translator.classes.descriptors import BOXES, STRING

_STATELESS = frozenset(
    {
        *(STRING, *BOXES.values(), "java/lang/Number", "java/lang/CharSequence", "java/lang/Enum"),
        *("java/lang/Math", "java/lang/StrictMath", "java/lang/Class", "java/util/Objects"),
        *("java/math/BigInteger", "java/math/BigDecimal", "java/util/Optional"),
        *("java/util/OptionalInt", "java/util/OptionalLong", "java/util/OptionalDouble"),
        *("java/util/Comparator", "java/util/stream/Collectors"),
    }
)
_MODEL_TYPES = ("org/jmlspecs/models/", "org/jmlspecs/lang/")
_STREAM = LazyPattern(r"java/util/stream/(\w*Stream|\w+Pipeline(\$.*)?)")
_QUERY = LazyPattern(
    r"""
    (get(?!And)|is|has|contains|peek|compare(?!And)|to|as|copyOf|sub[A-Z]|empty|unmodifiable).*
    | .*(Value|IndexOf|Count|Key|Entry|Set|Map)
    | equals|deepEquals|deepHashCode|deepToString|identityHashCode|clone|size|length|capacity
    | remainingCapacity|charAt|codePointAt|substring|indexOf|values|element|elementAt|search
    | first|last|firstElement|lastElement|floor|ceiling|lower|higher|cardinality|comparator
    | iterator|listIterator|of|min|max|frequency|disjoint|binarySearch|mismatch|nCopies
    | singleton|singletonList|currentThread|holdsLock|availablePermits|sum|lineSeparator
    | stream|chars|codePoints|codePointBefore|keys|elements|descendingIterator|reversed|entry
    | ofEntries|noneOf|allOf|complementOf|intersects|(next|previous)(Set|Clear)Bit|reverseOrder
    | indexOfSubList|lastIndexOfSubList
    """,
    re.VERBOSE,
)
_MUTATOR = LazyPattern(r"(set|poll|remove|put|add|lazySet|weakCompare|.*And[A-Z]|.*ThenReset).*")


def is_library_query(method: Method) -> bool:
    if not method.owner.is_jdk or method.result_type == "V" or method.name == "random":
        return False
    if method.owner.name in _STATELESS or method.owner.name.startswith("java/util/function/"):
        return True
    if method.owner.name.startswith(_MODEL_TYPES):
        return not method.name.startswith("next")  # only an enumerator changes
    if _STREAM.fullmatch(method.owner.name):
        return method.name != "parallel"
    return bool(_QUERY.fullmatch(method.name)) and not _MUTATOR.fullmatch(method.name)
