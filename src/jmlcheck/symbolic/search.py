"""What all paths through one method share: the program, the bounds, and what has been learnt."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from jmlcheck.bir.code import Function, Program, Selector, Topic
from jmlcheck.bir.types import Type
from jmlcheck.bir.values import Constant
from jmlcheck.result import Diagnostic, Place
from jmlcheck.symbolic.classes import InputClasses
from jmlcheck.symbolic.loops import Loop
from jmlcheck.symbolic.machine import Code
from jmlcheck.symbolic.objects import Thing
from jmlcheck.translator.contracts.methods import Checks
from jmlcheck.translator.jvm.classfile import ClassFile, Method


@dataclass
class Search:
    program: Program
    classes: InputClasses
    bound: int
    unroll: int
    poll: Callable[[], None] = lambda: None
    is_modular: bool = False
    uses_invariants: bool = False

    codes: dict[Function, Code] = field(default_factory=dict)
    selected: dict[tuple[Selector, Type], Function] = field(default_factory=dict)
    special: dict[Function, str] = field(default_factory=dict)
    checks: dict[tuple[Method, ClassFile], Checks] = field(default_factory=dict)
    loops: dict[Function, Mapping[int, Loop]] = field(default_factory=dict)
    library: dict[Constant, Thing] = field(default_factory=dict)
    initialised: dict[ClassFile, None] = field(default_factory=dict)
    """The user's classes that each path initialises before the call."""
    more_kinds: dict[Type, dict[Type, None]] = field(default_factory=dict)
    """For a type of the JDK, the classes that the code has asked about."""
    words: dict[Constant, None] = field(default_factory=dict)
    """The long literals that the code has compared an input with."""
    reached: set[Diagnostic] = field(default_factory=set)
    remarks: dict[tuple[Topic, Place | None, str], None] = field(default_factory=dict)

    def at_bound(self, bound: int) -> "Search":
        """It shares nothing that it could learn, since that would spoil this one's branches."""
        unlearnt = replace(self, loops={}, initialised={}, more_kinds={}, words={})
        return replace(unlearnt, bound=bound, reached=set(), remarks={})

    def remark(self, topic: Topic, text: str, place: Place | None = None) -> None:
        self.remarks[topic, place, text] = None
