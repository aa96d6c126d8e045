"""The options that a JSON result keeps for `replay`."""

from typing import Annotated

import msgspec

from jmlcheck.base.options import SYMBOLIC_RANGES, ClassOptions
from jmlcheck.base.stubs import Stub


class SavedOptions(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """The allow-list of the options that a result saves, and that `replay` accepts from one.

    A result may come from anyone, so none of these names a program to run. A field that older
    results lack has a default, which says how those versions behaved.
    """

    main: str | None
    arguments: tuple[str, ...]
    classes: tuple[str, ...]
    tests: bool
    discover: bool
    is_partial: bool
    skip: tuple[str, ...]
    threads: int | None
    calls: int | None
    prefix: int | None
    linearizable: bool
    class_options: dict[str, ClassOptions]
    classpath: tuple[str, ...]
    encoding: str
    release: int | None = None
    compiler_options: tuple[str, ...] = ()
    """The compiler has an allow-list of its own, and `replay` drops those for processors."""
    fixed_environment: bool
    allow_races: bool
    strict_entry: bool
    spurious_wakeups: bool
    eager_timeouts: bool = True
    """A result without it is from a version in which all time-outs were eager."""
    nullable_by_default: bool
    ltl: tuple[str, ...] = ()
    ctl: tuple[str, ...] = ()
    patterns: tuple[str, ...] = ()
    regex: tuple[str, ...] = ()
    fair: bool = False
    symbolic: bool = False
    checked_methods: tuple[str, ...] = ()
    bound: Annotated[int, msgspec.Meta(ge=1, le=SYMBOLIC_RANGES["bound"][-1])] | None = None
    unroll: Annotated[int, msgspec.Meta(ge=1, le=SYMBOLIC_RANGES["unroll"][-1])] | None = None
    modular: bool = False
    solved_pools: bool = False
    benign_races: tuple[str, ...] = ()
    new: str | None = None
    picks_constructions: bool = False
    """A result without it may begin with any constructor of a library's class."""
    stubs: dict[str, Stub] = {}
