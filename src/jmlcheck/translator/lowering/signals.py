"""Emits the calls, returns, throws and events that temporal properties name."""

from collections.abc import Callable, Collection, Iterator, Mapping

from jmlcheck.bir.builder import Builder
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.bytecode import joins_of
from jmlcheck.translator.classes.classfile import MODEL, SYNTHETIC, ClassFile, Method
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.errors import UnsupportedError
from jmlcheck.translator.lowering.protocols import Emitter, Lookup
from jmlcheck.translator.specs import SYNTHETIC_PREFIX, Callee

EVENT = Member("jmlcheck/Verify", "event", "(Ljava/lang/String;)V")
NOT_CONSTANT = "a property names events, so `Verify.event` must be called with a constant"


class Signals:
    """The writer of the `SIGNAL` instructions that a program's temporal properties need."""

    def __init__(self, linker: Lookup, named: Collection[str]) -> None:
        self._linker, self._named = linker, named
        self._callees: Mapping[str, Callee] = linker.contracts.specs.meanings.callees
        self._has_events = any(each.startswith("event(") for each in named)

    def is_event(self, member: Member) -> bool:
        return self._has_events and member == EVENT

    def lower_event(self, lowering: Emitter) -> None:
        name = constant_before(lowering.method, lowering.index)
        lowering.stack.pop()
        if name is None:
            raise UnsupportedError(NOT_CONSTANT)
        if f"event({name})" in self._named:
            lowering.out.emit(Op.SIGNAL, operand=f"event({name})")

    def of_call(
        self, method: Method, out: Builder, parameters: Mapping[int, int]
    ) -> Callable[[str], None] | None:
        """What emits the method's signal of a kind, if it has any."""
        linker = self._linker
        namesakes = {text: e for text, e in self._callees.items() if e.name == method.name}
        tests: dict[str, int | None] = {}
        for text, callee in namesakes.items():
            if is_call_of(linker, method, callee):
                tests[text] = None
            elif method.member in callee.inherited:
                owner = linker.layout.record(callee.owner)
                tests[text] = out.compute(Kind.INT, Op.INSTANCE_OF, parameters[0], operand=owner)

        def emit(kind: str) -> None:
            named = {f"{kind}({e})": tests[e] for e in tests if f"{kind}({e})" in self._named}
            if [*named.values()].count(None) > 1:
                message = linker.layout.string(overlap(*[*named][:2]))
                out.emit(Op.REFUSE, out.constant(Kind.REF, message))
            for signal, test in named.items():
                if test is None:
                    out.emit(Op.SIGNAL, operand=signal)
                else:
                    with out.unless(Op.IF_ZERO, test):
                        out.emit(Op.SIGNAL, operand=signal)

        return emit if tests else None


def overlap(one: str, other: str) -> str:
    return f"one call would be both {one} and {other}; use only one of these names"


def constant_before(method: Method, index: int) -> str | None:
    """The last argument of the call at this index, if it is a constant string."""
    assert method.code
    insns = method.code.insns
    name, args = insns[index - 1]
    if name != "literal" or args[0].type != "string":
        return None
    return None if index in joins_of(insns) else str(args[0].value)


def written_methods(cls: ClassFile) -> Iterator[Method]:
    for method in cls.methods.values():
        is_hidden = method.access & SYNTHETIC or MODEL in method.annotations
        if not (is_hidden or method.name.startswith((SYNTHETIC_PREFIX, "<clinit>"))):
            yield method


def declared_by(linker: Lookup, callee: Callee) -> list[Method]:
    return [e for e in written_methods(linker.classes[callee.owner]) if e.name == callee.name]


def is_call_of(linker: Lookup, method: Method, callee: Callee) -> bool:
    cls = method.owner
    if method.is_bridge or not linker.classes.extends(cls, callee.owner):
        return False
    found = [implementation(linker, cls, each) for each in declared_by(linker, callee)]
    if "$$Lambda$" in cls.name:  # Its methods are one, under several descriptors.
        return any(each.owner is cls for each in found)
    return method in found


def implementation(linker: Lookup, cls: ClassFile, declared: Method) -> Method:
    """What a call runs on an instance of the class, behind any bridges."""
    found = linker.classes.select(cls, declared) if declared.is_virtual else declared
    passed = {found}
    while target := linker.contracts.behind_bridge(found):
        selected = linker.classes.select(cls, target)
        # A bridge that only makes an inherited method public calls it with `super`.
        found = target if selected in passed else selected
        if found in passed:
            break
        passed.add(found)
    return found
