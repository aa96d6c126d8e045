"""The entries of the `[stubs]` table, each of which takes the place of a method."""

import re
from dataclasses import dataclass

CONSTRUCTOR = "new"
NAME = re.compile(r"(?P<owner>[\w$]+(?:\.[\w$]+)*)\.(?P<method>[\w$]+)(?:\((?P<types>[^()]*)\))?")
MOCK_MARK = "$MockitoMock$"
"""In the name of a mock's class, it follows that of the mocked class, unless that is the JDK's."""
_OUT_OF_REACH = ("jmlcheck.", "jdk.internal.", "org.mockito.codegen.")


@dataclass(frozen=True)
class Stub:
    """What a method does in place of its code. With nothing set, it does nothing."""

    returns: bool | int | float | str | None = None
    throws: str | None = None
    """The name of an exception's class."""
    calls: str | None = None
    """A static method, which gets the receiver and the arguments."""

    def __post_init__(self) -> None:
        if (self.returns, self.throws, self.calls).count(None) < 2:
            raise ValueError("a stub does only one thing")


def can_stub(class_name: str) -> bool:
    return not class_name.startswith(_OUT_OF_REACH) and "$$" not in class_name


def stub_advice(method: str) -> str:
    """What follows the refusal of a call, which is spelled as in `java.io.File.<init>(String)`."""
    named = NAME.match(method.replace(".<init>(", f".{CONSTRUCTOR}("))
    if not named or named["types"] is None or not can_stub(named["owner"]):
        return ""
    line = f'"{named["owner"].partition(MOCK_MARK)[0]}.{named["method"]}" = "nothing"'
    return f"; to get past it, add {line} under [stubs] in jmlcheck.toml"
