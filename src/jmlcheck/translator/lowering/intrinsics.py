"""The native methods of `jmlcheck.vm.Vm` and `jmlcheck.vm.Host`, as BIR instructions."""

from collections.abc import Sequence

from jmlcheck.bir.code import Claim, Function, HostFunction, Selector, Topic
from jmlcheck.bir.ops import Mode, Op
from jmlcheck.bir.values import Constant, Value, from_bits, to_bits
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import (
    CLASS,
    OBJECT,
    PRIMITIVES,
    descriptor_of,
    signature,
)
from jmlcheck.translator.classes.object_layout import Layout
from jmlcheck.translator.classes.values import text_of
from jmlcheck.translator.lowering.protocols import Emitter

_VM, _HOST = "jmlcheck/vm/Vm", "jmlcheck/vm/Host"
MEMBERS = "jmlcheck/vm/Members"
JVM_MATH = "jmlcheck/vm/JvmMath"
CATALOG = "jmlcheck/harness/Catalog"
MOCKS = "jmlcheck/vm/Mocks"
RESOURCES = "jmlcheck/vm/Resources"
HANDLERS = "jmlcheck/vm/Handlers"
CLASSES = (_VM, _HOST, HANDLERS, MEMBERS, JVM_MATH, CATALOG, MOCKS, RESOURCES)
_TRACE_ELEMENT = Member(
    _HOST, "traceElement", "(Ljava/lang/String;Ljava/lang/String;I)[Ljava/lang/String;"
)

_OPS = {
    "acquire": Op.ACQUIRE,
    "release": Op.RELEASE,
    "holdCount": Op.HOLD_COUNT,
    "releaseShared": Op.RELEASE,
    "sharedHoldCount": Op.HOLD_COUNT,
    "sharers": Op.SHARERS,
    "awaitLevel": Op.AWAIT_LEVEL,
    "redoEntries": Op.REDO,
    "owner": Op.OWNER,
    "queued": Op.QUEUED,
    "waiting": Op.WAITING,
    "await": Op.WAIT,
    "wake": Op.WAKE,
    "start": Op.START,
    "join": Op.JOIN,
    "isLastToMove": Op.IS_LAST_TO_MOVE,
    "mayGuard": Op.MAY_GUARD,
    "round": Op.ROUND,
    "mayStay": Op.MAY_STAY,
    "isAlive": Op.IS_ALIVE,
    "posture": Op.POSTURE,
    "awaited": Op.AWAITED,
    "frameOf": Op.FRAME_OF,
    "currentThread": Op.CURRENT_THREAD,
    "pause": Op.PAUSE,
    "beginAtomic": Op.BEGIN_ATOMIC,
    "endAtomic": Op.END_ATOMIC,
    "mayChoose": Op.MAY_CHOOSE,
    "choose": Op.CHOOSE,
    "drop": Op.DROP,
    "chooseCall": Op.CHOOSE_CALL,
    "allowCalls": Op.ALLOW_CALLS,
    "callsMade": Op.CALLS_MADE,
    "record": Op.RECORD,
    "parameter": Op.PARAMETER,
    "reject": Op.REJECT,
    "failLinearizability": Op.FAIL,
    "halt": Op.HALT,
    "callMain": Op.CALL,
    "enumValues": Op.CALL_MIRRORED,
    "here": Op.HERE,
    "uncaught": Op.FAIL,
    "failAssertion": Op.FAIL,
    "keepFailure": Op.KEEP_FAILURE,
    "readFailure": Op.READ_FAILURE,
    "unsupported": Op.REFUSE,
    "assumption": Op.REMARK,
    "bound": Op.REMARK,
    "incomplete": Op.REMARK,
    "excuse": Op.REMARK,
    "delegate": Op.DELEGATE,
    "label": Op.LABEL,
    "print": Op.PRINT,
    "tracked": Op.TRACKED,
    "track": Op.TRACK,
    "isPublished": Op.IS_PUBLISHED,
    "countWrite": Op.COUNT_WRITE,
    "optimistic": Op.OPTIMISTIC,
    "identity": Op.IDENTITY,
    "weaklyHolding": Op.WEAKLY_HOLDING,
    "frame": Op.FRAME,
    "narrate": Op.NARRATE,
    "classOf": Op.MIRROR,
    "newArray": Op.NEW_MIRRORED_ARRAY,
    "blankCopy": Op.NEW_ALIKE,
    "slots": Op.LENGTH,
    "holdsReference": Op.SLOT_IS_REFERENCE,
    "getBits": Op.GET_SLOT,
    "setBits": Op.SET_SLOT,
    "getReference": Op.GET_SLOT,
    "setReference": Op.SET_SLOT,
    **dict.fromkeys(("doubleBits", "bitsDouble", "floatBits", "bitsFloat"), Op.MOVE),
    "reachable": Op.REACHABLE,
    "instances": Op.INSTANCES,
    "heldLocks": Op.HELD_LOCKS,
    "isConfined": Op.IS_CONFINED,
    "isProtected": Op.IS_PROTECTED,
}
_OPERANDS = {
    **dict.fromkeys(("releaseShared", "sharedHoldCount"), Mode.SHARED),
    "uncaught": Claim("exception", "uncaught exception"),
    "keepFailure": Claim("exception", "an exception ended a task, and nothing reads its future"),
    "failAssertion": Claim("assertion", ""),
    "failLinearizability": Claim(
        "linearizability", "no serial order of these calls gives these results"
    ),
    "assumption": Topic.ASSUMPTION,
    "bound": Topic.BOUND,
    "incomplete": Topic.INCOMPLETE,
    "excuse": Topic.EXCUSED,
}


def lower(
    lowering: Emitter, member: Member, harness: Function | None, enum_values: Selector
) -> None:
    """`harness` is what `Vm.callMain` calls, and `enum_values` what `Vm.enumValues` calls."""
    linker, name = lowering.linker, member.name
    args = lowering.stack.pop_many(len(signature(member.descriptor)[0]))
    if member.owner != _VM:
        lowering.emit_call(Op.HOST, linker.host_function(member), args, member.descriptor)
        return
    operand: object = _OPERANDS.get(name)
    if name == "callMain":
        assert harness, "the linker has made no program yet"
        operand = harness
    elif name == "enumValues":
        operand = enum_values
    elif name in ("frame", "frameOf"):
        operand = linker.host_function(_TRACE_ELEMENT)
    elif name in ("reachable", "instances", "heldLocks", "weaklyHolding"):
        operand = linker.layout.type("[" + descriptor_of(OBJECT))
    elif name == "uncaught":
        args.reverse()
    lowering.emit_call(_OPS[name], operand, args, member.descriptor)


def host_function(host: object, layout: Layout, member: Member) -> HostFunction:
    parameters, result = signature(member.descriptor)
    method = getattr(host, "".join(f"_{c.lower()}" if c.isupper() else c for c in member.name))

    made: dict[str, int | Constant | None] = {}

    def compute(values: Sequence[Value]) -> int | Constant | None:
        arguments = [_to_python(layout, *pair) for pair in zip(values, parameters, strict=True)]
        if result in PRIMITIVES:
            return _from_python(layout, method(*arguments), result)
        # A transition that is run again must get the same object, to come to the same state.
        if (key := repr(arguments)) not in made:
            made[key] = _from_python(layout, method(*arguments), result)
        return made[key]

    return HostFunction(member.name, compute)


def _to_python(layout: Layout, value: Value, descriptor: str) -> object:
    if isinstance(value, int):
        if descriptor in ("F", "D"):
            return from_bits(value, PRIMITIVES[descriptor])
        return bool(value) if descriptor == "Z" else value
    if isinstance(value, Constant) and descriptor == descriptor_of(CLASS):
        return layout.descriptor(value)
    return text_of(value)


def _from_python(
    layout: Layout,
    value: float | str | Constant | list[int | str | Constant] | None,
    descriptor: str,
) -> int | Constant | None:
    if value is None or isinstance(value, Constant):
        return value
    if isinstance(value, list):
        elements = tuple(_from_python(layout, each, descriptor[1:]) for each in value)
        return Constant("array", layout.type(descriptor), elements)
    if isinstance(value, str):
        return layout.mirror(value) if descriptor == descriptor_of(CLASS) else layout.string(value)
    return to_bits(value, PRIMITIVES[descriptor]) if descriptor in ("F", "D") else int(value)
