"""Gives the kernel the parts of a BIR program as it asks for them, and reads its answers back."""

from array import array
from collections.abc import Callable, Container, Hashable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.bir.code import (
    Body,
    Claim,
    Contract,
    Function,
    HostFunction,
    Instruction,
    Location,
    Program,
    Selector,
    Shown,
    Topic,
)
from jmlcheck.bir.flow import has_exit, live_registers, self_feeding_reads
from jmlcheck.bir.operations import Operation
from jmlcheck.bir.ops import BEGIN_CHECKS, Op
from jmlcheck.bir.types import Array, Field, Kind, Primitive, Type
from jmlcheck.bir.values import TEXT, Constant, Object, Value, to_bits
from jmlcheck.engines.explicit import _kernel
from jmlcheck.engines.explicit.history_monitor import HistoryMonitor
from jmlcheck.engines.explicit.operations import Replies
from jmlcheck.engines.explicit.properties import Numberings, tables_of

NONE = 0xFFFFFFFF
_REFERENCE_FIELD = _kernel.NUMBERS["Access"]["Reference"]
_ASSUMED = _kernel.NUMBERS["Other"]["Assumed"]
_OF_CALLER = _kernel.NUMBERS["Other"]["OfCaller"]
_WORDS, _SITE, _SECOND_ARGUMENT, _THIRD_ARGUMENT, _OPERAND = 7, 1, 4, 5, 6
"""Of an encoded instruction. A read has a second argument only to say that it feeds itself."""
_OPCODES = {name: code for code, name in enumerate(_kernel.OPS)}
_PLAIN_OPCODES = {op: _OPCODES[op.name.lower()] for op in Op if op.name.lower() in _OPCODES}
_KINDS = _kernel.NUMBERS["Kind"]
_REGISTER_CODES = dict.fromkeys(Kind, _KINDS["Number"]) | {
    Kind.REF: _KINDS["Reference"],
    Kind.MATH: _KINDS["Math"],
}
_BITWISE = (Op.BIT_AND, Op.BIT_OR, Op.BIT_XOR)
_ON_STATICS = (Op.GET_GLOBAL, Op.SET_GLOBAL, Op.INITIALISE)
_TAKES_LIST = frozenset(
    {Op.CALL, Op.CALL_VIRTUAL, Op.CALL_MIRRORED, Op.HOST, Op.LEAVE, *BEGIN_CHECKS}
) | {Op.SKETCH, Op.SPAWN, Op.OPERATE}

T = TypeVar("T", bound=Hashable)


class Numbering(Generic[T]):
    """A table that numbers items as they are first seen: in order, or by a given function."""

    def __init__(self, register: Callable[[T], int] | None = None) -> None:
        self.numbers: dict[T, int] = {}
        self.items: dict[int, T] = {}
        self._register = register

    def __call__(self, item: T) -> int:
        number = self.numbers.get(item)
        if number is None:
            number = self._register(item) if self._register else len(self.numbers)
            self.numbers[item] = number
            self.items[number] = item
        return number


class Loader:
    """A program's kernel, with the numbers by which the kernel knows the program's parts."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.kernel = _kernel.Kernel()
        self.functions = Numbering[Function](lambda _: self.kernel.declare_function())
        self.types = Numbering[Type](self._add_type)
        self.constants = Numbering[Constant](self._add_constant)
        self.contracts = Numbering[Contract](self._add_contract)
        self.claims: Numbering[Claim] = Numbering(
            lambda claim: (
                len(self.claims.numbers)
                | (_ASSUMED if claim.is_assumed else 0)
                | (_OF_CALLER if claim.is_of_caller else 0)
            )
        )
        self.history_monitor: HistoryMonitor | None = None
        self.shown = Numbering[Shown]()
        self.topics = Numbering[Topic]()
        self.marks = Numbering[Diagnostic]()
        self.noted = Numbering[Hashable]()
        self.transformations = Numbering[str]()
        self.operations = Numbering[Operation](lambda each: self.kernel.add_operation(each.opens))
        self._replies = Replies(self.functions, self.types, self.constants, self.claims)
        self._places = Numbering[Place]()
        self._fields = Numbering[Field]()
        self._selectors = Numbering[Selector]()
        self._hosts = Numbering[HostFunction]()
        self._operands: dict[Op, Callable[[Any], int]] = {
            **dict.fromkeys((Op.CALL, Op.SPAWN), self.functions),
            Op.TRANSFORM: self.transformations,
            **dict.fromkeys((Op.LOCATION, Op.IS_AT), Numbering[Location]()),
            Op.OPERATE: self.operations,
            Op.SIGNAL: (program.properties.signals if program.properties else ()).index,
            **dict.fromkeys((Op.CALL_VIRTUAL, Op.CALL_MIRRORED), self._selectors),
            Op.HOST: self._hosts,
            Op.FRAME: lambda host: self._hosts(self._on_frames(host)),
            Op.FRAME_OF: lambda host: self._hosts(self._on_frames(host)),
            **dict.fromkeys((Op.REACH, Op.COVER), self.marks),
            Op.NOTE: self.noted,
            Op.REMARK: self.topics,
            **dict.fromkeys((Op.HELD_LOCKS, Op.WEAKLY_HOLDING), self.types),
            Op.SHOW: self.shown,
            Op.KEEP_FAILURE: self.claims,
            **dict.fromkeys((Op.FAIL, Op.RESTRICT, Op.RESTRICT_READS), self.claims),
            **dict.fromkeys((Op.MUST_END, Op.MUST_NOT_LOOP), self.claims),
            **dict.fromkeys((Op.LEAVE, *BEGIN_CHECKS), self.contracts),
            **dict.fromkeys((Op.BEGIN_INIT, Op.END_INIT, Op.INITIALISED), self.constants),
            **dict.fromkeys(
                (Op.NEW_RECORD, Op.NEW_ARRAY, Op.INSTANCE_OF, Op.CAST, Op.REACHABLE, Op.INSTANCES),
                self.types,
            ),
        }
        self.kernel.set_runtime(
            self.functions(program.main),
            self.functions(program.thread),
            self.functions(program.fault),
            self.types(program.thread_type),
            program.interrupt_flag.slot,
            program.is_model,
            program.has_set_up,
        )
        if program.globals:
            self.constants(program.globals)
        if program.properties:
            numberings = Numberings(self.claims, self.contracts, self.marks)
            self.kernel.set_properties(tables_of(program.properties, numberings))

    def place(self, site: int) -> Place | None:
        return self._places.items.get(site // 2) if site else None

    def value(self, raw: int | tuple[Any, ...] | None) -> Value:
        if not isinstance(raw, tuple):
            return raw
        return self.constants.items.get(raw[0]) or self.copy(raw)

    def copy(self, raw: tuple[Any, ...]) -> Object:
        reference, type_, slots = raw
        copied = None if slots is None else tuple(map(self.value, slots))
        return Object(self.types.items[type_], reference, copied)

    def reload(self, function: Function) -> None:
        """For use between searches, when its body has changed."""
        if function in self.functions.numbers:
            self.kernel.unload_function(self.functions(function))

    def set_volatile(self, field: Field, is_volatile: bool) -> None:
        self.kernel.set_volatile(self._fields(field), is_volatile)

    # The kernel calls the next nine.

    def load_function(self, number: int) -> None:
        function = self.functions.items[number]
        body, encoded = function.body, _encoded(function, self._operands)
        code, handlers = array("q", encoded.code), array("I")
        for at, instruction in encoded.unnumbered:
            self._number(instruction, code, at)
        for begin, end, target, type_, exception in body.handlers:
            handlers.extend((begin, end, target, self.types(type_) if type_ else NONE, exception))
        self.kernel.define_function(
            number,
            body.roles,
            encoded.registers,
            bytes(code),
            encoded.lists,
            bytes(handlers),
            encoded.live,
        )

    def dispatch(self, type_: int, selector: int) -> int:
        return self.functions(self._selectors.items[selector].select(self.types.items[type_]))

    def mirror(self, type_: int) -> int:
        return self.constants(self.program.mirror(self.types.items[type_]))

    def call_host(self, host: int, arguments: Sequence[Any]) -> int:
        return self._word(self._hosts.items[host].compute([self.value(raw) for raw in arguments]))

    def operate(self, operation: int, arguments: Sequence[Any]) -> tuple[Any, ...]:
        values = [self.value(raw) for raw in arguments]
        return self._replies.to(values, self.operations.items[operation].run(values))

    def has_exit(self, function: int, head: int) -> bool:
        return has_exit(self.functions.items[function].body, head)

    def advance(self, history: int, event: int) -> int:
        assert self.history_monitor
        return self.history_monitor.advance(history, event)

    def judge_wait(self, history: int) -> int:
        assert self.history_monitor
        return int(self.history_monitor.judge_wait(history))

    def weigh(self, event: int) -> int:
        assert self.history_monitor
        return self.history_monitor.weigh(event)

    def _on_frames(self, host: HostFunction) -> HostFunction:
        """The kernel knows a frame's function and place only by their numbers."""

        def compute(numbers: Sequence[Any]) -> int | Constant | None:
            name = self.functions.items[numbers[0]].name
            place = self.place(numbers[1]) or Place("", 0)
            return host.compute([Constant(name, TEXT), Constant(place.file, TEXT), place.line])

        return HostFunction(host.name, compute)

    def _word(self, value: int | Constant | None) -> int:
        return self.constants(value) if isinstance(value, Constant) else value or 0

    def _add_type(self, type_: Type) -> int:
        supertypes = [self.types(supertype) for supertype in type_.supertypes]
        if isinstance(type_, Array):
            element = NONE if isinstance(type_.element, Primitive) else self.types(type_.element)
            return self.kernel.add_type(type_.traits, True, element, supertypes, [])
        fields = [
            (self._fields(field), int(field.access) | (0 if field.holds else _REFERENCE_FIELD))
            for field in type_.fields
        ]
        return self.kernel.add_type(type_.traits, False, NONE, supertypes, fields)

    def _add_constant(self, constant: Constant) -> int:
        slots = [self._word(slot) for slot in constant.slots]
        if not isinstance(constant.type, Array):
            slots += [0] * (len(constant.type.fields) - len(slots))
        denotes = self.types(constant.denotes) if constant.denotes else None
        return self.kernel.add_constant(self.types(constant.type), slots, denotes)

    def _add_contract(self, contract: Contract) -> int:
        blocks = contract.entry, contract.exit, contract.resumed, contract.at_rest, contract.goes_on
        entry, exit_, resumed, at_rest, goes_on = (self.functions(e) if e else NONE for e in blocks)
        return self.kernel.add_contract(
            entry,
            exit_,
            resumed,
            at_rest,
            goes_on,
            contract.after_lock,
            contract.constructs,
            contract.is_fixed,
            contract.writes,
            contract.looks_back,
        )

    def _number(self, instruction: Instruction, code: "array[int]", at: int) -> None:
        """Fills in the words of an instruction that depend on this kernel's numbers."""
        op, operand = instruction.op, instruction.operand
        if numbering := self._operands.get(op):
            code[at + _OPERAND] = numbering(operand)
        elif isinstance(operand, Constant):
            code[at + _OPERAND] = self.constants(operand)
        elif op is Op.GET_GLOBAL or op is Op.SET_GLOBAL:
            code[at + _OPERAND] = self.constants(operand.group)
            code[at + _THIRD_ARGUMENT] = operand.field.slot
        elif op is Op.INITIALISE:
            code[at + _OPERAND] = self.constants(operand.group)
            code[at + _THIRD_ARGUMENT] = self.functions(operand.function)
        if instruction.place:
            code[at + _SITE] = 2 * self._places(instruction.place) + 1


class _Encoded(NamedTuple):
    """What every kernel gets of a body. The tests of one class have a kernel each."""

    body: Body
    code: "array[int]"
    unnumbered: list[tuple[int, Instruction]]
    """Those with a place or an operand for a kernel to number, each with its first word."""
    lists: bytes
    live: bytes
    registers: bytes


def _encoded(function: Function, numbered: Container[Op]) -> _Encoded:
    body, known = function.body, function.encoded
    if isinstance(known, _Encoded) and known.body is body:
        return known
    code, lists, unnumbered = array("q"), array("I"), []
    for instruction in body.code:
        words, is_complete = _encode(instruction, body, lists, numbered)
        if instruction.place or not is_complete:
            unnumbered.append((len(code), instruction))
        code.extend(words)
    live_before, live_during = live_registers(body)
    for index in self_feeding_reads(body, live_during):
        code[index * _WORDS + _SECOND_ARGUMENT] = 0
    width = (len(body.registers) + 63) // 64 * 8
    live = b"".join(
        before.to_bytes(width, "little") + during.to_bytes(width, "little")
        for before, during in zip(live_before, live_during, strict=True)
    )
    variables = (at for at, e in enumerate(body.registers) if e.name and e.kind is Kind.REF)
    live += sum(1 << at for at in variables if not function.is_library).to_bytes(width, "little")
    registers = bytes(_REGISTER_CODES[register.kind] for register in body.registers)
    function.encoded = made = _Encoded(body, code, unnumbered, bytes(lists), live, registers)
    return made


def _encode(
    instruction: Instruction, body: Body, lists: "array[int]", numbered: Container[Op]
) -> tuple[tuple[int, ...], bool]:
    """Its words, and whether its operand is among them."""
    op, args, operand = instruction.op, instruction.args, instruction.operand
    dst = NONE if instruction.dst is None else instruction.dst
    a, b, c = (*args, NONE, NONE, NONE)[:3]
    if op in _TAKES_LIST:
        a, b = len(lists), len(args)
        lists.extend(args)
    number = operand or 0
    if op is Op.CONSTANT and (kind := body.registers[dst].kind) in (Kind.FLOAT, Kind.DOUBLE):
        number = to_bits(operand, Primitive(kind))
    elif op is Op.SELECT:
        keys = sorted(operand.targets)
        a, b, c = len(lists), 2 * len(keys), args[0]
        lists.extend([key & NONE for key in keys] + [operand.targets[key] for key in keys])
        number = operand.default
    elif op is Op.GET_FIELD or op is Op.SET_FIELD or op is Op.ALLOW_FIELD:
        number = operand.slot
    elif op in numbered or op in _ON_STATICS or isinstance(operand, Constant):
        return (_opcode(instruction, body), 0, dst, a, b, c, 0), False
    return (_opcode(instruction, body), 0, dst, a, b, c, number), True


def _opcode(instruction: Instruction, body: Body) -> int:
    op = instruction.op
    is_mathematical = (
        instruction.dst is not None and body.registers[instruction.dst].kind is Kind.MATH
    )
    if is_mathematical and op in _BITWISE:
        return _OPCODES[f"{op.name.lower()}_math"]
    if op in _PLAIN_OPCODES and op is not Op.WRAP:
        return _PLAIN_OPCODES[op]
    source = body.registers[instruction.args[0]].kind
    target = body.registers[instruction.dst or 0].kind
    if op is Op.WRAP:
        return _OPCODES["wrap_math" if source is Kind.MATH else "wrap"]
    if op is Op.CONVERT:
        return _OPCODES[f"convert_{source}_{target}"]
    if op is Op.COMPARE:
        kinds = {body.registers[argument].kind for argument in instruction.args}
        return _OPCODES[f"compare_{Kind.MATH if kinds & {Kind.MATH, Kind.INT} else source}"]
    return _OPCODES[f"{op.name.lower()}_{target}"]
