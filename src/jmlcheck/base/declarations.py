"""How an option is declared. The command line and `jmlcheck.toml` are built from declarations."""

from dataclasses import field, fields
from enum import Enum, auto
from typing import Any, Literal, NamedTuple, TypeVar, get_args, get_origin

_T = TypeVar("_T")

Command = Literal[
    "check", "strength", "tests", "replay", "simulate", "graph", "lint", "translate", "init", "jar"
]
Limits = tuple[int, int | None]

LARGEST = 2**63 - 1
"""The kernel counts in 64 bits."""


class Kind(Enum):
    """The meaning of a value, where its type does not say how to read it."""

    PATH = auto()
    """In `jmlcheck.toml` it starts at that file's folder."""
    CLASS_PATH = auto()
    """Paths, which a flag separates as `java` does."""
    SECONDS = auto()
    COUNT = auto()
    """A whole number above 0, which a flag may write as `1e6`."""
    SIZE = auto()
    """Bytes, written as `512M` or `2G`."""


class Flag(NamedTuple):
    """The command line's form of an option. A switch sets the opposite of the default."""

    usage: str
    """The flag's names, and a word for its value unless it is a switch: `--threads N`."""
    help: str
    commands: tuple[Command, ...]


class Declaration(NamedTuple):
    """A field, with all that `option` says about it."""

    name: str
    type: Any
    default: object
    flags: tuple[Flag, ...] = ()
    toml: str | None = None
    limits: Limits | None = None
    kind: Kind | None = None

    @property
    def is_list(self) -> bool:
        return get_origin(self.type) is tuple

    @property
    def item_type(self) -> Any:  # noqa: ANN401
        """`T`, for each of `T`, `T | None` and `tuple[T, ...]`."""
        return (get_args(self.type) or (self.type,))[0]

    @property
    def choices(self) -> tuple[str, ...]:
        """The values of an enum, and none for any other type."""
        is_enum = isinstance(self.item_type, type) and issubclass(self.item_type, Enum)
        return tuple(self.item_type) if is_enum else ()

    @property
    def key(self) -> str | None:
        """The name in `jmlcheck.toml`, if that file may set the option."""
        return self.toml and self.toml.partition(" = ")[0]


def option(
    default: _T,
    *flags: Flag,
    toml: str | None = None,
    limits: Limits | None = None,
    kind: Kind | None = None,
) -> _T:
    """A field of a dataclass that a flag or `jmlcheck.toml` can set.

    `toml` is a line of that file, such as `threads = 2`. It names the key, and is the example in
    error messages. Without it the file cannot set the option. Anyone may have written a checkout,
    so leave it out if the option runs a program, names a host or writes a file.

    `limits` are the least and the greatest value of a whole number.
    """
    metadata = {"flags": flags, "toml": toml, "limits": limits, "kind": kind}
    return field(default=default, metadata=metadata)


def declarations(cls: type) -> dict[str, Declaration]:
    """Those of all fields of a dataclass, by name."""
    return {
        each.name: Declaration(each.name, each.type, each.default, **each.metadata)
        for each in fields(cls)
    }
