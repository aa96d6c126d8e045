"""What a value in `jmlcheck.toml` may be, as a type that msgspec checks."""

import math
import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta

from jmlcheck.base.declarations import LARGEST, Declaration, Kind
from jmlcheck.base.options import Scalar
from jmlcheck.base.stubs import Stub
from jmlcheck.translator.javac.user_options import ALLOWED, allowed_options


class Rule(NamedTuple):
    """The type that a value must have, with the words that say so in an error message."""

    type: Any
    wanted: str
    finish: Callable[[Any], object] = lambda value: value

    def read(self, value: object) -> object:
        """Raises ValueError."""
        try:
            return self.finish(msgspec.convert(value, self.type))
        except msgspec.ValidationError as error:
            raise ValueError(self.wanted) from error


def _bytes(size: float | str) -> int:
    """A bare number is megabytes."""
    match = re.fullmatch(r"(\d{1,20}(?:\.\d+)?)(?:([KMGT])(?:I?B)?)?", str(size).upper())
    count: float = float(match[1]) * 1024 ** "_KMGT".index(match[2] or "M") if match else 0
    if not 0 < count <= LARGEST:
        raise ValueError(size)
    return math.ceil(count)


def _stub(value: object) -> Stub:
    stub = Stub() if value == "nothing" else msgspec.convert(value, Stub)
    if "" in (stub.throws, stub.calls):
        raise ValueError(value)
    return stub


# The operating system takes no name with a NUL in it.
_Name = Annotated[str, Meta(pattern=r"\A[^\0]+\Z")]
_Count = Annotated[int, Meta(gt=0, le=LARGEST)]
_Seconds = _Count | Annotated[float, Meta(gt=0, lt=float(LARGEST))]

SOME_NAMES = Rule(Annotated[tuple[_Name, ...], Meta(min_length=1)], "a list of one or more strings")
POOL = Rule(
    Annotated[tuple[Scalar, ...], Meta(min_length=1)],
    "a list of one or more numbers, strings or booleans",
)
STUB = Rule(
    Literal["nothing"]
    | Annotated[dict[Literal["returns", "throws", "calls"], Scalar], Meta(min_length=1)],
    '"nothing", or a table with one of `returns`, `throws` and `calls`',
    _stub,
)
_BY_TYPE: Mapping[object, Rule] = {
    bool: Rule(bool, "true or false, with no quotes"),
    int: Rule(int, "a whole number"),
    float: Rule(float, "a number"),
    str: Rule(_Name, "a string that is not empty"),
    tuple[str, ...]: Rule(tuple[_Name, ...], "a list of strings"),
}
_BY_KIND: Mapping[Kind | None, Rule] = {
    Kind.SECONDS: Rule(_Seconds, "a number above 0", float),
    Kind.COUNT: Rule(_Count, "a whole number above 0"),
    Kind.SIZE: Rule(int | float | str, "a size above 0", _bytes),
}
# The few settings that take more, or less, than their type says.
_BY_NAME = {
    "paths": SOME_NAMES,
    "methods": SOME_NAMES,
    "arguments": Rule(tuple[str, ...], "a list of strings"),
    "compiler_options": Rule(tuple[_Name, ...], f"a list of any of {ALLOWED}", allowed_options),
    "benign_races": Rule(tuple[Annotated[str, Meta(pattern=r"\.")], ...], "a list of fields"),
    "one_thread": Rule(tuple[tuple[_Name, ...], ...], "a list of lists of methods"),
}


def rule_for(option: Declaration) -> Rule:
    if special := _BY_NAME.get(option.name) or _BY_KIND.get(option.kind):
        return special
    if option.choices:
        names = ", ".join(option.choices)
        return Rule(
            option.type, f"a list of any of {names}" if option.is_list else f"one of {names}"
        )
    if option.limits:
        least, most = option.limits
        span = f"from {least}" if most is None else f"from {least} to {most}"
        return Rule(Annotated[int, Meta(ge=least, le=most)], f"a whole number {span}")
    return _BY_TYPE[option.type if option.is_list else option.item_type]
