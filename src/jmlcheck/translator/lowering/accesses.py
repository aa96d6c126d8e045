"""Rewrites the calls whose meaning depends on the call site: handles, `Unsafe`, weak modes.

A `VarHandle` call has the descriptor of its arguments, and `Unsafe` has hundreds of accessors. Both
become a few Java methods that take the operation as a number. A `MethodHandle` gets its call's
descriptor and an array. Weak access modes are the JDK's own business inside it, so the calling
class decides whether one is noted, and whether it may fail.
"""

import re
from collections.abc import Callable
from enum import IntEnum, IntFlag
from functools import partial

from jmlcheck.base.patterns import LazyPattern
from jmlcheck.bir.code import Role
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import (
    OBJECT,
    class_name_of,
    is_reference,
    kind_of,
    signature,
)
from jmlcheck.translator.classes.errors import UnsupportedError
from jmlcheck.translator.lowering import weak_modes
from jmlcheck.translator.lowering.protocols import Emitter
from jmlcheck.translator.lowering.roles import roles_of
from jmlcheck.translator.synthetic.callsites import METHOD_HANDLE


class Operation(IntEnum):
    """What an access does to its variable. Slots.java has the same numbers."""

    GET = 0
    SET = 1
    COMPARE_AND_SET = 2
    COMPARE_AND_EXCHANGE = 3
    GET_AND_SET = 4
    GET_AND_ADD = 5
    GET_AND_OR = 6
    GET_AND_AND = 7
    GET_AND_XOR = 8

    @property
    def values(self) -> int:
        is_comparison = self in (Operation.COMPARE_AND_SET, Operation.COMPARE_AND_EXCHANGE)
        return 2 if is_comparison else int(self is not Operation.GET)


class Flag(IntFlag):
    """A fact about an access's call site, which is passed in one number with its `Operation`."""

    NONE = 0
    PLAIN = 16
    TRUSTED = 32
    DISCARDS = 128
    INSERTS = 256


_OPERATIONS = {
    "get": Operation.GET,
    **dict.fromkeys(("set", "put", "putOrdered"), Operation.SET),
    **dict.fromkeys(
        ("compareAndSet", "compareAndSwap", "weakCompareAndSet"), Operation.COMPARE_AND_SET
    ),
    "compareAndExchange": Operation.COMPARE_AND_EXCHANGE,
    "getAndSet": Operation.GET_AND_SET,
    "getAndAdd": Operation.GET_AND_ADD,
    "getAndBitwiseOr": Operation.GET_AND_OR,
    "getAndBitwiseAnd": Operation.GET_AND_AND,
    "getAndBitwiseXor": Operation.GET_AND_XOR,
}
_ACCESSOR = LazyPattern(
    f"(?P<verb>{'|'.join(_OPERATIONS)})"
    "(?:Boolean|Byte|Char|Short|Int|Long|Float|Double|Object|Reference)?"
    "(?P<mode>|Volatile|Plain|Opaque|Acquire|Release)"
)
_WEAK_CAS = "weakCompareAndSet"
_WEAK_MODE = LazyPattern(r"lazySet|putOrdered.*|.*(Plain|Opaque|Acquire|Release)")

_VAR_HANDLE, _BOXES = "java/lang/invoke/VarHandle", "java/lang/invoke/Boxes"
_UNSAFES = ("jdk/internal/misc/Unsafe", "sun/misc/Unsafe")
_SLOTS, _OFFSETS = "jdk/internal/misc/Slots", "jdk/internal/misc/Offsets"
_ATOMICS = "java/util/concurrent/atomic/"
_FAIL_THEMSELVES = {
    f"{_ATOMICS}Atomic{each}" for each in ("Integer", "Long", "Boolean", "Reference")
}
_INSERTION = LazyPattern(
    r"java/util/concurrent/Concurrent(LinkedQueue|LinkedDeque|SkipListMap)"
    r"\.(offer|addAll|linkFirst|linkLast|doPut)\(L[^;]*\$Node;.*"
)
"""The calling method, and then the descriptor of a call that links a new node."""
_PROBES = ("getProbe", "advanceProbe", "localInit", "nextSecondarySeed")


def lower(lowering: Emitter, how: str, member: Member) -> bool:
    """Gives False, having emitted nothing, if this is an ordinary call."""
    owner, name, descriptor = member
    site = _Site(lowering, member)
    accessor = _ACCESSOR.fullmatch(name)
    if owner == _VAR_HANDLE and accessor:
        site.in_mode(partial(site.var_handle, accessor))
    elif owner == METHOD_HANDLE and name in ("invoke", "invokeExact"):
        site.method_handle()
    elif owner in _UNSAFES and accessor and descriptor.startswith(f"(L{OBJECT};J"):
        site.in_mode(partial(site.unsafe, accessor))
    elif owner == "java/util/concurrent/ThreadLocalRandom" and name in _PROBES:
        lowering.invoke(how, Member("java/util/concurrent/Probes", name, descriptor))
    elif name.startswith(_WEAK_CAS) or _WEAK_MODE.fullmatch(name):
        callee = lowering.linker.classes.method(member)
        if not callee.owner.name.startswith(_ATOMICS):
            return False
        caller = lowering.method.owner
        if name.startswith(_WEAK_CAS) and caller.is_jdk and caller is not callee.owner:
            callee = callee.owner.methods["compareAndSet", descriptor]
        _Site(lowering, member._replace(owner=callee.owner.name)).in_mode(
            partial(lowering.call, how, callee)
        )
    else:
        return False
    return True


def _letter_of(descriptor: str) -> str:
    return "L" if is_reference(descriptor) else descriptor


class _Site:
    def __init__(self, lowering: Emitter, member: Member) -> None:
        self._lowering = lowering
        self._stack = lowering.stack
        self._member = member

    def in_mode(self, emit_access: Callable[[], None]) -> None:
        """Outside the JDK, notes a weak mode and lets a weak compare-and-set fail."""
        lowering, (owner, name, descriptor) = self._lowering, self._member
        if lowering.method.owner.is_jdk:
            emit_access()
            return
        # The atomic classes' weakCompareAndSet is plain, but that of a VarHandle is volatile.
        if _WEAK_MODE.fullmatch(name) or (name == _WEAK_CAS and owner.startswith(_ATOMICS)):
            weak_modes.note(lowering, self._member)
        if (
            not name.startswith(_WEAK_CAS)
            or not descriptor.endswith("Z")
            or owner in _FAIL_THEMSELVES
        ):
            emit_access()
            return
        out = lowering.out
        result = out.compute(Kind.INT, Op.CHOOSE, self._int(0), self._int(1))
        with out.unless(Op.IF_ZERO, result):
            emit_access()
            out.emit(Op.MOVE, self._stack.pop(), dst=result)
        lowering.produce(Kind.INT, Op.MOVE, result)

    def unsafe(self, accessor: re.Match[str]) -> None:
        parameters, result = signature(self._member.descriptor)
        operation, access = self._access(accessor)
        if len(parameters) != 2 + operation.values:
            raise UnsupportedError(f"Unsafe.{self._member.name} has no such descriptor")
        receiver, target, offset, *values = self._stack.pop_typed(("L", *parameters))
        self._lowering.out.emit(Op.REQUIRE_NON_NULL, receiver)
        types = parameters[2:]
        letter = _letter_of(types[0] if types else result)
        self._emit(_OFFSETS, [access, target, offset], letter, operation, values, types)

    def var_handle(self, accessor: re.Match[str]) -> None:
        parameters, result = signature(self._member.descriptor)
        operation, access = self._access(accessor)
        count = len(parameters) - operation.values
        kinds = [kind_of(each) for each in parameters[:count]]
        if count < 0 or kinds != [Kind.REF, Kind.INT][:count]:
            raise UnsupportedError(
                f"VarHandle.{self._member.name} with these coordinates is not supported"
            )
        handle, *args = self._stack.pop_typed(("L", *parameters))
        self._lowering.out.emit(Op.REQUIRE_NON_NULL, handle)
        target = args[0] if count else self._lowering.constant(Kind.REF, None)
        index = args[1] if count == 2 else self._int(0)
        types = parameters[count:]
        gives_value = result != "V" and operation is not Operation.COMPARE_AND_SET
        letters = {_letter_of(each) for each in ((*types, result) if gives_value else types)}
        letter = letters.pop() if len(letters) == 1 else "L"
        place = [handle, access, self._int(count), target, index]
        self._emit(_VAR_HANDLE, place, letter, operation, args[count:], types)

    def method_handle(self) -> None:
        lowering, (_, name, descriptor) = self._lowering, self._member
        layout, (parameters, result) = lowering.linker.layout, signature(descriptor)
        handle, *args = self._stack.pop_typed(("L", *parameters))
        lowering.out.emit(Op.REQUIRE_NON_NULL, handle)
        array = self._stack.compute(
            Kind.REF, Op.NEW_ARRAY, self._int(len(args)), operand=layout.type(f"[L{OBJECT};")
        )
        for index, each in enumerate(zip(args, parameters, strict=True)):
            lowering.out.emit(Op.SET_SLOT, array, self._int(index), self._boxed(*each))
        site = lowering.constant(Kind.REF, layout.string(descriptor))
        got = self._call(METHOD_HANDLE, "callAt", handle, site, self._int(name != "invoke"), array)
        if is_reference(result):
            lowering.produce(Kind.REF, Op.MOVE, got)
        elif result != "V":
            self._push_bits(self._call(_BOXES, "unbox", got, self._int(ord(result))), result)

    def _access(self, accessor: re.Match[str]) -> tuple[Operation, int]:
        """The operation, and a register that holds it with its flags."""
        caller, classes = self._lowering.method, self._lowering.linker.classes
        flags = Flag.NONE
        if accessor["verb"] in ("get", "set", "put") and not accessor["mode"]:
            roles = roles_of(caller, classes)
            is_trusted = Role.THREAD_SAFE in roles and Role.PLAIN_MODE not in roles
            flags |= Flag.TRUSTED if is_trusted else Flag.PLAIN
        if self._member.descriptor.endswith(")V"):
            flags |= Flag.DISCARDS
        if _INSERTION.fullmatch(f"{caller.owner.name}.{caller.name}{self._member.descriptor}"):
            flags |= Flag.INSERTS
        operation = _OPERATIONS[accessor["verb"]]
        return operation, self._int(operation | flags)

    def _emit(
        self,
        owner: str,
        place: list[int],
        letter: str,
        operation: Operation,
        values: list[int],
        types: tuple[str, ...],
    ) -> None:
        """Calls the owner's `bits` or `reference`, and pushes the result as the site types it."""
        lowering, result = self._lowering, signature(self._member.descriptor)[1]
        convert, kind = (self._boxed, Kind.REF) if letter == "L" else (self._bits, Kind.LONG)
        passed = [convert(*each) for each in zip(values, types, strict=True)]
        passed += [lowering.constant(kind, None if letter == "L" else 0)] * (2 - len(passed))
        if letter != "L":
            got = self._call(owner, "bits", *place, self._int(ord(letter)), *passed)
        else:
            got = self._call(owner, "reference", *place, *passed)
        if result == "V":
            return
        if is_reference(result):
            lowering.produce(Kind.REF, Op.MOVE, got)
            if class_name_of(result) != OBJECT:
                lowering.cast(class_name_of(result))
        elif letter != "L":
            self._push_bits(got, result)
        elif operation is Operation.COMPARE_AND_SET:
            lowering.produce(
                Kind.INT, Op.INSTANCE_OF, got, operand=lowering.linker.layout.record(OBJECT)
            )
        else:
            self._push_bits(self._call(_BOXES, "unbox", got, self._int(ord(result))), result)

    def _bits(self, value: int, descriptor: str) -> int:
        if descriptor == "F":
            value = self._stack.compute(Kind.INT, Op.MOVE, value)
        return self._stack.compute(Kind.LONG, Op.MOVE, value)

    def _boxed(self, value: int, descriptor: str) -> int:
        if is_reference(descriptor):
            return value
        return self._call(_BOXES, "box", self._int(ord(descriptor)), self._bits(value, descriptor))

    def _push_bits(self, bits: int, descriptor: str) -> None:
        if descriptor not in ("J", "D"):
            bits = self._stack.compute(Kind.INT, Op.WRAP, bits, operand=-32)
        self._lowering.produce(kind_of(descriptor), Op.MOVE, bits)

    def _int(self, value: int) -> int:
        return self._lowering.constant(Kind.INT, int(value))

    def _call(self, owner: str, name: str, *args: int) -> int:
        """Calls the model's one method of that name. Gives the result's register, or -1."""
        linker = self._lowering.linker
        method = next(each for each in linker.classes[owner].methods.values() if each.name == name)
        function = linker.function(method)
        if method.result_type == "V":
            self._lowering.out.emit(Op.CALL, *args, operand=function)
            return -1
        return self._stack.compute(kind_of(method.result_type), Op.CALL, *args, operand=function)
