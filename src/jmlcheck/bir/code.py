"""Functions, and the things that their instructions refer to."""

from collections.abc import Callable, Sequence
from enum import IntFlag, StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import Struct

from jmlcheck.base.diagnostics import Place
from jmlcheck.bir.ops import Op
from jmlcheck.bir.properties import Properties
from jmlcheck.bir.types import Field, Kind, Primitive, Record, Type
from jmlcheck.bir.values import Constant, Value


class Instruction(Struct):
    """One operation of a function, with its registers and its operand."""

    op: Op
    dst: int | None
    args: tuple[int, ...]
    operand: Any
    """What it is depends on the op. A jump's is the index of an instruction."""
    place: Place | None
    """The user's line, or None in a library."""


class Register(NamedTuple):
    """A parameter, variable or temporary of a function."""

    name: str
    kind: Kind
    holds: Primitive | None = None
    """How a reader should see it, if its kind does not say."""


class Handler(NamedTuple):
    """A handler of what the instructions from `begin` up to `end` throw. The first to fit wins."""

    begin: int
    end: int
    target: int
    type: Type | None
    exception: int


class Role(IntFlag):
    """A property of a function that changes how its instructions count."""

    NONE = 0
    QUERY = 1
    """In a check, what it writes is a cache, not a side effect."""
    MAKES_EXCEPTION = 2
    """`HERE` looks past it."""
    CHECKS = 4
    """In a check, only such a function may fail a claim."""
    CONSTRUCTOR = 8
    """Its writes to an atomic field are plain ones."""
    THREAD_SAFE = 16
    """Its accesses are never races, if to library fields or to arrays that such code made."""
    VOLATILE_MODE = 32
    """Its accesses are volatile ones. Even in its own atomic section they race with plain ones."""
    PLAIN_MODE = 64
    """Its accesses are plain ones, even to a volatile field."""
    HARNESS = 128
    """It was written in a test class or a `main`, whose long time-outs are guards."""
    TAKES_TIME_OUT = 256
    """The time-out of a wait in it is its caller's."""
    TAKES_PERMITS = 512
    """A wait in it is for what other calls take and give back."""
    RELAYS_HASH = 1024
    """An identity hash that it gets goes only into its result."""
    FORGETS_HASH = 2048
    """An identity hash that it gets is of no use once the object is dead."""
    TIDIES = 4096
    """For a contract, it and the library code that it calls write nothing."""
    OPERATION = 8192
    """It is a linearizable operation of a collection, so its actions can be taken as one step."""
    IN_OPERATION = 16384
    """Its actions belong to the step of the operation that calls it, as no other function's do."""
    COMPARES_AND_SETS = 32768
    """Unless its first argument holds its second, it does nothing but return false."""
    RACES_ON_PURPOSE = 65536
    """The races of its plain accesses are listed, and decide nothing."""
    INDIVISIBLE = 131072
    """Its actions, and those of the library code that it calls, count as one and are never races.

    An action of the user's code that it calls ends that one, and so does a wait.
    """
    DIVISIBLE = 262144
    """Though it is a library's, an indivisible function calls it as it would call the user's."""


class Body(Struct, frozen=True):
    """The registers, code and handlers of a function."""

    parameters: int
    """They are the first registers."""
    registers: Sequence[Register]
    code: Sequence[Instruction]
    handlers: Sequence[Handler] = ()
    roles: Role = Role.NONE
    pinned: int = 0
    """A bit for each register that counts as live everywhere."""


class Function:
    """A function whose body is made on first use, so a program can refer to a whole library."""

    def __init__(self, name: str, define: Callable[[], Body], *, is_library: bool = False) -> None:
        self.name = name
        self.is_library = is_library
        self._define = define
        self.encoded: object = None
        """What an engine has worked out about the body, and keeps here."""

    @cached_property
    def body(self) -> Body:
        return self._define()

    def forget_body(self) -> None:
        vars(self).pop("body", None)


class Selector(Struct, eq=False, frozen=True):
    """What a virtual call names."""

    name: str
    select: Callable[[Type], Function]


class HostFunction(Struct, eq=False, frozen=True):
    """A pure function that Python computes. It gives floating-point results as their bits."""

    name: str
    compute: Callable[[Sequence[Value]], int | Constant | None]


class Table(NamedTuple):
    """The operand of a `SELECT`: the instruction to go to for each key."""

    targets: dict[int, int]
    default: int


class Location(NamedTuple):
    """A point in a model's code at which a thread can stand."""

    function: str
    name: str
    """Empty for a statement."""


class Global(NamedTuple):
    """A global variable: a field of its group."""

    group: Constant
    field: Field


class Initialiser(NamedTuple):
    """A group of globals, and the function that initialises it."""

    group: Constant
    function: Function


class Claim(Struct, frozen=True):
    """Something that must not fail."""

    kind: str
    message: str
    place: Place | None = None
    """Where to report it. By default, the user's line that the thread is at."""
    clause: str | None = None
    clause_place: Place | None = None
    evaluated_by: Function | None = None
    """The values that this function shows explain the failure."""
    is_assumed: bool = False
    """Where its failure would be reported, the path is rejected."""

    @property
    def is_of_caller(self) -> bool:
        """Whether it is a demand on whoever calls a method."""
        is_on_call = self.message.startswith("the parameter ") or " is called " in self.message
        return self.place is not None and (self.kind == "precondition" or is_on_call)


class Part(StrEnum):
    """What an expression is to the clause around it."""

    VALUE = "value"
    CONJUNCT = "conjunct"
    """If it is false, so is the clause."""
    WITNESS = "witness"


class Shown(Struct, frozen=True):
    """An expression of a clause whose value a counterexample shows."""

    text: str
    holds: Primitive | None
    function: Function
    part: Part = Part.VALUE


class Contract(Struct, eq=False, frozen=True):
    """The checks that run at the entry and exit of a call."""

    name: str
    entry: Function | None
    exit: Function
    after_lock: bool = False
    """The call has just taken its own lock, and the entry is part of that step."""
    constructs: bool = False
    """Its first argument counts as made by the call."""
    resumed: Function | None = None
    """Runs in place of a redo that is not done: after any wait, and under strict entries."""
    at_rest: Function | None = None
    """Checks the invariants halfway: at a read without their lock, or in an endless wait."""
    goes_on: Function | None = None
    """Gives whether the call has no reason to wait."""
    is_implicit: bool = False
    """The method has no clause that could tell its entry, so saved schedules leave that out."""
    is_fixed: bool = False
    """Its entry is never redone. For `ASSESS`: it is never an action."""
    writes: bool = False
    """For `ASSESS`: it may write ghost fields, and the objects that such checks made.

    Unless it looks back, it then also runs inside other checks.
    """
    looks_back: bool = False
    """Its checks may use the entries of the calls around it."""


class Topic(StrEnum):
    """The kind of a remark that a search passes on to the result."""

    ASSUMPTION = "assumption"
    BOUND = "bound"
    INCOMPLETE = "incomplete"
    """Why a pass does not cover everything."""
    WEAK_ACCESS = "weak_access"
    ACCEPTED_ACCESS = "accepted_access"
    """One in a weak mode, which the user has accepted."""
    UNEXERCISED = "unexercised"
    EXCUSED = "excused"


class Program(Struct, frozen=True):
    """A whole BIR program: its entry points, and what the engines must know of its runtime."""

    main: Function
    """The first thread's code. That thread's object starts with every field zero."""
    thread: Function
    """Every other thread's code, given its object."""
    fault: Function
    """Throws or fails. It is given a `Fault`, two numbers and two references."""
    thread_type: Record
    interrupt_flag: Field
    mirror: Callable[[Type], Constant]
    is_model: bool = False
    """Its threads stand at a `LOCATION` in every state, and no access is an action or a race."""
    has_set_up: bool = False
    """Its first transition only starts the threads, and does not count."""
    globals: Constant | None = None
    """A model's."""
    thaw: Callable[[int, object], object] | None = None
    """With extensions: the data of a value, given its shape and its parts as nested lists."""
    properties: Properties | None = None
