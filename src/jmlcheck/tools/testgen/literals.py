"""Java's spelling of values."""

import math
import re
import struct

from jmlcheck.result.examples import Plain
from jmlcheck.result.names import real_of

_ESCAPES = {"\b": r"\b", "\t": r"\t", "\n": r"\n", "\f": r"\f", "\r": r"\r", "\\": r"\\"}
_LIMITS = {
    (letter, value): name
    for letter, bits in (("I", 31), ("J", 63))
    for value, name in ((-(2**bits), "MIN_VALUE"), (2**bits - 1, "MAX_VALUE"))
}
_USUAL_NAN = {"F": 0x7FC00000, "D": 0x7FF8 << 48}


def quoted(text: str, quote: str = '"') -> str:
    def escaped(character: str) -> str:
        if character == quote:
            return f"\\{quote}"
        is_control = character < " " or character == "\x7f"
        return _ESCAPES.get(character, f"\\u{ord(character):04x}" if is_control else character)

    return f"{quote}{''.join(map(escaped, text))}{quote}"


def as_ascii(source: str) -> str:
    """The same program to javac, whatever its `-encoding`."""

    def escaped(found: re.Match[str]) -> str:
        units = found[0].encode("utf-16-be", "surrogatepass").hex(" ", 2).split()
        return "".join(f"\\u{each}" for each in units)

    return re.sub(r"[^\x00-\x7f]+", escaped, source)


def literal(plain: Plain) -> str:
    """One that starts with a dot is a member of the type's box."""
    letter, value = plain.type, plain.value
    if letter == "Z":
        return "true" if value else "false"
    if letter == "C":
        return quoted(chr(value), "'")
    if letter in "FD":
        return _real(plain)
    if name := _LIMITS.get((letter, value)):
        return f".{name}"
    return {"B": "(byte) {}", "S": "(short) {}", "J": "{}L"}.get(letter, "{}").format(value)


def _real(plain: Plain) -> str:
    real, is_float = real_of(plain), plain.type == "F"
    if math.isinf(real):
        return ".POSITIVE_INFINITY" if real > 0 else ".NEGATIVE_INFINITY"
    if plain.value == _USUAL_NAN[plain.type]:
        return ".NaN"
    if math.isnan(real) and is_float:
        return f".intBitsToFloat({plain.value % 2**32:#x})"
    if math.isnan(real):
        return f".longBitsToDouble({plain.value % 2**64:#x}L)"
    if not is_float:
        return repr(real)
    rounded = (float(f"{real:.{digits}g}") for digits in range(1, 10))
    return f"{next(each for each in rounded if _as_float(each) == real)!r}f"


def _as_float(real: float) -> float:
    try:
        return float(struct.unpack("<f", struct.pack("<f", real))[0])
    except OverflowError:
        return math.inf
