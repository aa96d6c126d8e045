"""The variants of a generated harness. Saved results name them."""

from enum import StrEnum, auto

from msgspec import Struct, field

from jmlcheck.base.options import Scalar


class Focus(StrEnum):
    """What a variant of a generated harness tries."""

    BASIC = auto()
    """Small pools. Every other focus is searched only while that is cheap."""
    LARGER = auto()
    """The same pools, for more threads and calls."""
    LEAN = auto()
    """Two values of each number or string, for still more threads and calls."""
    COMBINED = auto()
    """The calls that the usual stages try only alone, now among others."""
    WIDE = auto()
    """Wider pools of numbers, strings and arrays, for the methods."""
    WIDE_MAKERS = auto()
    """The same for the constructors and factories."""
    EXTREME = auto()
    """The large constants that an argument is compared with."""
    SOLVED = auto()
    """The solver's values."""
    CLIENTS = auto()
    """Handles, interrupts, callbacks that fail, and other things that real clients do."""
    REPEATED = auto()
    """A long prefix, of one call that is made again and again."""


class Variant(Struct, frozen=True, omit_defaults=True):
    """All that decides which calls a generated harness can make, apart from the user's settings."""

    focus: Focus = Focus.BASIC
    is_thinned: bool = False
    """It leaves out the methods that share no state, and many combinations of arguments."""
    methods: tuple[str, ...] = ()
    """With `most_calls`, the only ones that it calls, as `put(int)`."""
    most_calls: int = 0
    """If set, each of those has at most so many calls, none with null, and the next three count."""
    fewer_calls: dict[str, int] = field(default_factory=dict)
    """The costly methods, each with a lower limit."""
    setup: tuple[str, ...] = ()
    """Further methods, for the calls before the threads start."""
    observers: tuple[str, ...] = ()
    """Further methods, for the look at the final state."""
    solved: dict[str, list[list[Scalar]]] = field(default_factory=dict)
    """By method, the values that the solver adds for each parameter."""

    def __hash__(self) -> int:
        """A violation can be put in a set, and its recording holds a variant."""
        return hash((self.focus, self.methods))


BASIC = Variant()
