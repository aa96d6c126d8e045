"""Reads the JDK's locale data and time zones, which would be slow to build in every search."""

import struct
from functools import cache
from pathlib import Path
from typing import Any

from jmlcheck.translator.classes.classfile import ClassFile
from jmlcheck.translator.classes.errors import UnsupportedError

_CONTENTS = "getContents", "()[[Ljava/lang/Object;"
_TZDB_HEADER = b"\x01\x00\x04TZDB\x00\x01"
"""The format's number and name, and that the file holds one version of the data."""


def bundle_entries(bundle: ClassFile) -> dict[str, str | list[str]]:
    """A generated bundle's code does nothing but fill arrays with constants."""
    method = bundle.methods.get(_CONTENTS)
    stack: list[Any] = []
    variables: dict[int, object] = {}
    for name, args in method.code.insns if method and method.code else ():
        match name:
            case "literal":
                stack.append(args[0].value)
            case "new_array":
                stack.append([None] * stack.pop())
            case "duplicate":
                stack.append(stack[-1])
            case "store_element":
                value, index, array = stack.pop(), stack.pop(), stack.pop()
                array[index] = value
            case "store":
                variables[args[1]] = stack.pop()
            case "load":
                stack.append(variables[args[1]])
            case "leave":
                return dict(stack.pop())
            case _:
                break
    raise UnsupportedError(f"this JDK's locale data in {bundle} is not supported")


@cache
def zone_rules(home: Path) -> dict[str, bytes]:
    """The serialised rules of each zone."""
    path = home / "lib" / "tzdb.dat"
    try:
        return _zones_in(path.read_bytes())
    except (OSError, ValueError, IndexError, struct.error) as error:
        raise UnsupportedError(f"cannot read the JDK's time zones in {path}: {error}") from error


def _zones_in(data: bytes) -> dict[str, bytes]:
    if not data.startswith(_TZDB_HEADER):
        raise ValueError("its format is unknown")
    position = len(_TZDB_HEADER)

    def number() -> int:
        nonlocal position
        position += 2
        return int(struct.unpack_from(">H", data, position - 2)[0])

    def block() -> bytes:
        nonlocal position
        size = number()
        position += size
        return data[position - size : position]

    block()  # the version
    names = [block().decode() for _ in range(number())]
    rules = [block() for _ in range(number())]
    zones = {names[number()]: rules[number()] for _ in range(number())}
    zones.pop("ROC", None)  # The JDK hides it.
    return zones
