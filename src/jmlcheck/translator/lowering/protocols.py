"""What the modules of this package may ask of the linker, and of a method's lowering.

`Linker` and `Lowering` import those modules, which therefore know the two only by these protocols.
"""

from typing import Protocol

from jmlcheck.base.options import Options
from jmlcheck.bir.builder import Builder
from jmlcheck.bir.code import Function, HostFunction, Selector
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.bytecode import Insn
from jmlcheck.translator.classes.classfile import ClassFile, Method
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.classes.object_layout import Layout
from jmlcheck.translator.contracts.methods import Caller
from jmlcheck.translator.contracts.resolver import Contracts
from jmlcheck.translator.lowering.stack import Stack


class Lookup(Protocol):
    """The part of a linker that looks up classes, layouts, contracts and functions."""

    classes: Classes
    layout: Layout
    contracts: Contracts
    options: Options

    def function(
        self, method: Method, seen_from: ClassFile | None = None, *, caller: Caller = Caller.CODE
    ) -> Function: ...

    def selector(
        self, resolved: Method, *, from_user: bool, caller: Caller = Caller.CODE
    ) -> Selector: ...

    def host_function(self, member: Member) -> HostFunction: ...


class Emitter(Protocol):
    """The part of a method's lowering that emits BIR for the instruction `insns[index]`."""

    method: Method
    insns: list[Insn]
    index: int
    out: Builder
    stack: Stack
    is_mathematical: bool

    @property
    def linker(self) -> Lookup: ...

    def constant(self, kind: Kind, value: object) -> int: ...

    def produce(self, kind: Kind, op: Op, *args: int, operand: object = None) -> None: ...

    def emit_call(self, op: Op, target: object, args: list[int], descriptor: str) -> None: ...

    def call(self, how: str, callee: Method) -> None: ...

    def invoke(self, how: str, member: Member) -> None: ...

    def cast(self, class_name: str) -> None: ...

    def goto(self, target: int) -> None: ...

    def go_on(self) -> None: ...
