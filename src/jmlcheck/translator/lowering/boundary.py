"""What happens as a method's frame is entered and left: its monitor, contract and signals."""

from collections.abc import Sequence

from jmlcheck.bir.builder import Builder, Label
from jmlcheck.bir.ops import Mode, Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.classfile import SYNCHRONIZED, SYNTHETIC, ClassFile, Method
from jmlcheck.translator.classes.descriptors import descriptor_of, kind_of
from jmlcheck.translator.contracts.methods import Caller
from jmlcheck.translator.lowering.protocols import Lookup
from jmlcheck.translator.lowering.signals import Signals


class Boundary:
    """The writer of the code that runs as one method is entered and left."""

    def __init__(
        self,
        linker: Lookup,
        method: Method,
        seen_from: ClassFile,
        out: Builder,
        parameters: dict[int, int],
        caller: Caller,
        *,
        signals: Signals | None,
        drops_monitor: bool,
    ) -> None:
        """`parameters` gives the register for each of the JVM's slots."""
        self._linker = linker
        self._method = method
        self._out = out
        self._parameters = parameters
        is_locked = bool(method.access & SYNCHRONIZED) and not drops_monitor
        self._is_locked = is_locked
        self._checks = linker.contracts.checks_of(method, seen_from, caller, is_locked=is_locked)
        self._monitor: int | None = None
        self._signals = signals.of_call(method, out, parameters) if signals else None

    def enter(self) -> None:
        out, method, checks = self._out, self._method, self._checks
        if self._is_locked:
            if method.is_static:
                mirror = self._linker.layout.mirror(descriptor_of(method.owner.name))
                self._monitor = out.constant(Kind.REF, mirror)
            else:
                self._monitor = self._parameters[0]
            out.compute(Kind.INT, Op.ACQUIRE, self._monitor, out.constant(Kind.INT, Mode.BLOCKING))
        self._signal("call", if_locked=False)
        arguments = [self._parameters[slot] for slot in checks.slots]
        if checks.contract:
            if method.is_constructor:
                self._bind_enclosing_scope()
            out.emit(Op.ENTER, *arguments, operand=checks.contract)
        elif checks.on_arguments:
            out.emit(Op.CHECK, *arguments, operand=checks.on_arguments)
        self._signal("call", if_locked=True)

    def leave_normally(self, result: Sequence[int]) -> None:
        out, checks = self._out, self._checks
        self._signal("return", if_locked=True)
        self._release()
        if checks.contract:
            out.emit(Op.LEAVE, *result, out.constant(Kind.REF, None), operand=checks.contract)
        elif checks.on_result:
            out.emit(Op.CHECK, *result, operand=checks.on_result)
        self._signal("return", if_locked=False)
        out.emit(Op.LEAVE_FUNCTION, *result)

    def leave_by_exception(self, begin: int) -> None:
        """Handles what the code from `begin` on does not catch."""
        out, contract = self._out, self._checks.contract
        if self._monitor is None and not contract and not self._signals:
            return
        thrown = out.register(Kind.REF, "thrown")
        out.catch(begin, len(out.code), out.here(Label()), None, thrown)
        self._signal("throw", if_locked=True)
        self._release()
        if contract:
            result_type = self._method.result_type
            no_result = [] if result_type == "V" else [out.constant(kind_of(result_type), 0)]
            out.emit(Op.LEAVE, *no_result, thrown, operand=contract)
        self._signal("throw", if_locked=False)
        out.emit(Op.RAISE, thrown)

    def _signal(self, kind: str, *, if_locked: bool) -> None:
        """A signal is an action. Inside the monitor, or outside the checks, they cannot tell."""
        if self._signals and if_locked == self._is_locked:
            self._signals(kind)

    def _release(self) -> None:
        if self._monitor is not None:
            self._out.emit(Op.RELEASE, self._monitor)

    def _bind_enclosing_scope(self) -> None:
        """Sets an inner class's hidden fields early, so that its preconditions can use them."""
        assert self._method.code
        slot = 0
        for name, args in self._method.code.insns:
            if name == "load":
                slot = args[1]
            elif name == "invoke" and args[1].name == "<init>":
                return
            elif name == "put_field" and slot in self._parameters:
                declared = self._linker.classes.field(args[0])
                if declared.access & SYNTHETIC:
                    field = self._linker.layout.field(declared)
                    self._out.emit(
                        Op.SET_FIELD, self._parameters[0], self._parameters[slot], operand=field
                    )
