"""Decodes a method's code. The JVM's 200 opcodes become about 30 instructions with arguments."""

import struct
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct, field

from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.constant_pool import Dynamic, Handle, Literal, Member, Pool
from jmlcheck.translator.classes.descriptors import descriptor_of

LAMBDA_FACTORY = "java/lang/invoke/LambdaMetafactory"


class Insn(NamedTuple):
    """A decoded instruction. `Lowering` has a method of its name, which takes these arguments."""

    name: str
    args: tuple[Any, ...]


class Catch(NamedTuple):
    """An exception handler: the instructions that it covers, its start, and what it catches."""

    begin: int
    end: int
    target: int
    class_name: str | None


class CallSite(NamedTuple):
    """The operand of an `invokedynamic`: a bootstrap method, and what that method is given."""

    bootstrap: Member
    arguments: tuple[Literal, ...]
    name: str
    descriptor: str


class Code(Struct):
    """A method's decoded code. All places in the code are indices into `insns`."""

    insns: list[Insn]
    catches: list[Catch] = field(default_factory=list)
    lines: dict[int, int] = field(default_factory=dict)
    """For the first instruction of each run that is on one line."""
    variables: list[tuple[int, int, str, str]] = field(default_factory=list)
    """Each local's first instruction, slot, name and descriptor."""


def insn(name: str, *args: object) -> Insn:
    return Insn(name, args)


_KINDS = (Kind.INT, Kind.LONG, Kind.FLOAT, Kind.DOUBLE, Kind.REF)
_NUMERIC = _KINDS[:4]
_RELATIONS = ("==", "!=", "<", ">=", ">", "<=")
_NULL = Literal("null", None)


def _run(first: int, *insns: Insn) -> dict[int, Insn]:
    return dict(enumerate(insns, first))


_WITHOUT_OPERANDS = (
    _run(0, insn("nop"), insn("literal", _NULL))
    | _run(2, *(insn("literal", Literal("I", n)) for n in range(-1, 6)))
    | _run(9, *(insn("literal", Literal("J", n)) for n in range(2)))
    | _run(11, *(insn("literal", Literal("F", float(n))) for n in range(3)))
    | _run(14, *(insn("literal", Literal("D", float(n))) for n in range(2)))
    | _run(26, *(insn("load", kind, slot) for kind in _KINDS for slot in range(4)))
    | _run(46, *(insn("load_element", letter) for letter in "IJFDLBCS"))
    | _run(59, *(insn("store", kind, slot) for kind in _KINDS for slot in range(4)))
    | _run(79, *(insn("store_element", letter) for letter in "IJFDLBCS"))
    | _run(87, insn("discard", 1), insn("discard", 2))
    | _run(89, *(insn("duplicate", words, under) for words in (1, 2) for under in range(3)))
    | _run(95, insn("swap"))
    | _run(
        96,
        *(
            insn("arithmetic", op, kind)
            for op in (Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.REM, Op.NEG)
            for kind in _NUMERIC
        ),
        *(
            insn("bitwise", op, kind)
            for op in (Op.SHL, Op.SHR, Op.USHR, Op.BIT_AND, Op.BIT_OR, Op.BIT_XOR)
            for kind in _KINDS[:2]
        ),
    )
    | _run(133, *(insn("convert", a, b) for a in _NUMERIC for b in _NUMERIC if a is not b))
    | _run(145, insn("narrow", -8), insn("narrow", 16), insn("narrow", -16))
    | _run(148, *(insn("compare", unordered) for unordered in (0, -1, 1, -1, 1)))
    | _run(172, *(insn("leave", True) for _ in _KINDS), insn("leave", False))
    | _run(190, insn("length"), insn("throw"))
    | _run(194, insn("lock"), insn("unlock"))
)
_ON_LOCAL = {21 + index: ("load", kind) for index, kind in enumerate(_KINDS)}
_ON_LOCAL |= {54 + index: ("store", kind) for index, kind in enumerate(_KINDS)}
_ON_MEMBER = {178: "get_static", 179: "put_static", 180: "get_field", 181: "put_field"}
_INVOKES = {182: "virtual", 183: "special", 184: "static", 185: "virtual"}
_ON_CLASS = {187: "new", 192: "cast", 193: "instance_of"}
_BRANCHES = {153 + index: (relation, 1) for index, relation in enumerate(_RELATIONS)}
_BRANCHES |= {159 + index: (relation, 2) for index, relation in enumerate(_RELATIONS)}
_BRANCHES |= {165: ("==", 2), 166: ("!=", 2), 198: ("==", 1), 199: ("!=", 1)}
_IINC, _GOTO, _RET, _TABLE, _LOOKUP, _WIDE, _GOTO_W = 132, 167, 169, 170, 171, 196, 200
_MOST_RETURNS = 100_000


def targets_of(instruction: Insn) -> tuple[int, ...]:
    if instruction.name in ("goto", "branch"):
        return (instruction.args[0],)
    if instruction.name == "switch":
        return (instruction.args[0], *instruction.args[1].values())
    return ()


def methods_named_by(each: Insn) -> list[Member]:
    """The one that it calls, or those that the lambda or method reference it makes will."""
    if each.name == "dynamic":
        values = (argument.value for argument in each.args[0].arguments)
        return [e.member for e in values if isinstance(e, Handle) and e.member.descriptor[0] == "("]
    return [each.args[1]] if each.name == "invoke" and each.args[1].owner[0] != "[" else []


def joins_of(insns: Sequence[Insn]) -> set[int]:
    """Where some jump leads."""
    return {target for each in insns for target in targets_of(each)}


def member_of(instruction: Insn) -> Member | None:
    last = instruction.args[-1] if instruction.args else None
    return last if isinstance(last, Member) else None


def successors_of(instruction: Insn, index: int) -> tuple[int, ...]:
    falls_through = instruction.name not in ("goto", "switch", "leave", "throw", "refuse")
    targets = targets_of(instruction)
    return (*targets, index + 1) if falls_through else targets


def branch_successors(insns: Sequence[Insn]) -> set[int]:
    """Where a conditional branch or a switch leads."""
    forks = ((at, each) for at, each in enumerate(insns) if each.name in ("branch", "switch"))
    return {target for at, each in forks for target in successors_of(each, at)}


def read_code(pool: Pool, at: int, bootstraps: Sequence[tuple[int, ...]]) -> Code:
    """`at` is the start of a Code attribute's content."""
    length = pool.u4(at + 4)
    decoder = _Decoder(pool, pool.data[at + 8 : at + 8 + length], bootstraps)
    insns: list[Insn] = []
    index = {}
    while decoder.pc < length:
        index[decoder.pc] = len(insns)
        insns.append(decoder.next())
    index[length] = len(insns)
    for position, (name, args) in enumerate(insns):
        if name in ("goto", "branch", "jsr"):
            insns[position] = insn(name, index[args[0]], *args[1:])
        elif name == "switch":
            cases = {key: index[target] for key, target in args[1].items()}
            insns[position] = insn(name, index[args[0]], cases)

    code = Code(insns)
    at += 8 + length
    for begin, end, target, caught in _table(pool, at, 4):
        class_name = pool.class_name(caught) if caught else None
        code.catches.append(Catch(index[begin], index[end], index[target], class_name))
    at += 2 + 8 * pool.u2(at)
    count, at = pool.u2(at), at + 2
    for _ in range(count):
        attribute = pool.text(pool.u2(at))
        if attribute == "LineNumberTable":
            code.lines |= {index[pc]: line for pc, line in _table(pool, at + 6, 2)}
        elif attribute == "LocalVariableTable":
            code.variables += [
                (index[pc], slot, pool.text(name), pool.text(descriptor))
                for pc, _, name, descriptor, slot in _table(pool, at + 6, 5)
            ]
        at += 6 + pool.u4(at + 2)
    if any(name in ("jsr", "ret") for name, _ in insns):
        _replace_subroutines(code)
    return code


def _replace_subroutines(code: Code) -> None:
    """Turns `jsr` and `ret`, with which old compilers shared a `finally` block, into jumps.

    A return address becomes a string constant, which `ret` compares with each that it may hold.
    The new instructions go at the end, so that no index changes.
    """
    insns, original = code.insns, list(code.insns)
    calls = {index: args[0] for index, (name, args) in enumerate(original) if name == "jsr"}
    returns = {index: args[0] for index, (name, args) in enumerate(original) if name == "ret"}
    if len(calls) * len(returns) > _MOST_RETURNS:
        raise ValueError("a method has too many subroutines")
    lost = insn("refuse", "a method's code is damaged: control leaves it without a return")
    insns.append(lost)

    def address(call: int) -> Insn:
        return insn("literal", Literal("string", f"return address {call}"))

    for call, target in calls.items():
        insns[call] = insn("goto", len(insns))
        insns += [address(call), insn("goto", target)]
    for index, slot in returns.items():
        insns[index] = insn("goto", len(insns))
        for call, target in calls.items():
            first = original[target]
            if first.name != "store" or first.args[1] == slot:
                insns += [insn("load", Kind.REF, slot), address(call)]
                insns.append(insn("branch", call + 1, "==", 2))
        insns.append(lost)


def _table(pool: Pool, at: int, columns: int) -> list[tuple[int, ...]]:
    rows = pool.data[at + 2 : at + 2 + 2 * columns * pool.u2(at)]
    return list(struct.iter_unpack(f">{columns}H", rows))


class _Decoder:
    def __init__(self, pool: Pool, code: bytes, bootstraps: Sequence[tuple[int, ...]]) -> None:
        self._pool = pool
        self._code = code
        self._bootstraps = bootstraps
        self._arguments: dict[int, Literal] = {}
        self.pc = 0

    def next(self) -> Insn:
        start, opcode = self.pc, self._code[self.pc]
        self.pc += 1
        if opcode in _WITHOUT_OPERANDS:
            return _WITHOUT_OPERANDS[opcode]
        if opcode in _ON_LOCAL or opcode in (_IINC, _RET):
            return self._on_local(opcode, 1)
        if opcode == _WIDE:
            return self._on_local(self._take(1), 2)
        if opcode in _BRANCHES:
            return insn("branch", start + self._take(2, signed=True), *_BRANCHES[opcode])
        if opcode in (_GOTO, _GOTO + 1, _GOTO_W, _GOTO_W + 1):
            target = start + self._take(2 if opcode < _GOTO_W else 4, signed=True)
            return insn("goto" if opcode in (_GOTO, _GOTO_W) else "jsr", target)
        if opcode in (_TABLE, _LOOKUP):
            return self._switch(start, opcode)
        return self._with_constant(opcode)

    def _take(self, size: int, *, signed: bool = False) -> int:
        self.pc += size
        if self.pc > len(self._code):
            raise ValueError("an instruction runs past the end of its method")
        return int.from_bytes(self._code[self.pc - size : self.pc], signed=signed)

    def _on_local(self, opcode: int, size: int) -> Insn:
        slot = self._take(size)
        if opcode == _IINC:
            return insn("increment", slot, self._take(size, signed=True))
        return insn("ret", slot) if opcode == _RET else insn(*_ON_LOCAL[opcode], slot)

    def _switch(self, start: int, opcode: int) -> Insn:
        def word() -> int:
            return self._take(4, signed=True)

        self.pc += -self.pc % 4
        default = start + word()
        if opcode == _TABLE:
            low, high = word(), word()
            return insn("switch", default, {key: start + word() for key in range(low, high + 1)})
        return insn("switch", default, {word(): start + word() for _ in range(word())})

    def _dynamic(self, index: int) -> Dynamic:
        number, name, descriptor = self._pool.call_site(index)
        handle, *arguments = self._bootstraps[number]
        method: Any = self._pool.literal(handle).value
        return Dynamic(method.member, tuple(map(self._argument, arguments)), name, descriptor)

    def _argument(self, index: int) -> Literal:
        if index not in self._arguments:
            literal = self._pool.literal(index)
            if literal.type == "dynamic":
                literal = literal._replace(value=self._dynamic(index))
            self._arguments[index] = literal
        return self._arguments[index]

    def _with_constant(self, opcode: int) -> Insn:
        pool = self._pool
        match opcode:
            case 16 | 17:  # bipush, sipush
                return insn("literal", Literal("I", self._take(opcode - 15, signed=True)))
            case 18 | 19 | 20:  # ldc, ldc_w, ldc2_w
                return insn("literal", pool.literal(self._take(1 if opcode == 18 else 2)))
            case 188:  # newarray
                return insn("new_array", "[" + "ZCFDBSIJ"[self._take(1) - 4], 1)
            case 189:  # anewarray
                return insn("new_array", "[" + descriptor_of(pool.class_name(self._take(2))), 1)
            case 197:  # multianewarray
                return insn("new_array", pool.class_name(self._take(2)), self._take(1))
            case 186:  # invokedynamic
                return insn("dynamic", CallSite(*self._dynamic(self._take(4) >> 16)))
        index = self._take(4) >> 16 if opcode == 185 else self._take(2)  # invokeinterface
        if opcode in _INVOKES:
            return insn("invoke", _INVOKES[opcode], pool.member(index))
        if opcode in _ON_MEMBER:
            return insn(_ON_MEMBER[opcode], pool.member(index))
        return insn(_ON_CLASS[opcode], pool.class_name(index))
