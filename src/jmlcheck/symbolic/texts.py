"""The JDK's methods on strings that the engine treats specially."""

import re
from collections.abc import Iterator, Sequence

from jmlcheck.bir.code import Body
from jmlcheck.bir.ops import Op
from jmlcheck.bir.values import Constant
from jmlcheck.translator.jvm.values import string_hash, text_of

SPELLING = re.compile(
    r".*\$\$Site\$\d+\.<makeConcat.*|java\.lang\.Character\.toString\(char\)"
    r"|java\.lang\.(?:String\.valueOf|(?!Character)\w+\.toString)\((?!boolean)[a-z]+\)"
)
"""These give a new string, and never throw."""
FORMATTING = "java.lang.String.format(String, Object[])"
COMPARING = re.compile(
    r"java\.lang\.String\.(?:equals|equalsIgnoreCase|compareTo|(?:starts|ends)With|contains)\(\w+\)"
)
HASHING = "java.lang.String.hashCode()"
_CONVERSION = re.compile(r"%(?:[%n]|(?:-?[1-9]\d?)?([sdx])|(?:[1-9]\d?)?(?:\.\d)?(f))")
_INTEGRAL = tuple(f"java.lang.{each}" for each in ("Byte", "Short", "Integer", "Long"))
_ACCEPTED = {"d": _INTEGRAL, "x": _INTEGRAL, "f": ("java.lang.Float", "java.lang.Double")}


def surely_formats(pattern: str, classes: Sequence[str | None]) -> bool:
    """`String.format` throws for no arguments of these classes. None stands for null."""
    letters = [letter for each in _CONVERSION.findall(pattern) if (letter := "".join(each))]
    if "%" in _CONVERSION.sub("", pattern) or len(letters) > len(classes):
        return False
    pairs = zip(letters, classes, strict=False)
    return all(name is None or name in _ACCEPTED.get(letter, (name,)) for letter, name in pairs)


def case_labels(body: Body) -> Iterator[Constant]:
    """The strings that its switches select by, which they do by their hashes."""
    keys = {key for each in body.code if each.op is Op.SELECT for key in each.operand.targets}
    for label in (each.operand for each in body.code if keys):
        if isinstance(label, Constant) and string_hash(text_of(label) or "") in keys:
            yield label
