"""Joins a listing with the JDK. Where Java's linker would lower the user's code, this reads it."""

from collections.abc import Sequence
from itertools import accumulate

from msgspec.structs import replace

from jmlcheck.base.options import Options
from jmlcheck.bir.builder import Builder
from jmlcheck.bir.code import Body, Function, HostFunction
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.bir.values import Constant, Value
from jmlcheck.translator.classes.bytecode import Insn
from jmlcheck.translator.classes.classfile import ClassFile, FieldInfo, Method
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import slots_of
from jmlcheck.translator.classes.errors import UnsupportedError, reading
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.contracts.guards import Guards
from jmlcheck.translator.contracts.methods import Caller, Checks
from jmlcheck.translator.contracts.resolver import Contracts
from jmlcheck.translator.listing.code import Code
from jmlcheck.translator.listing.names import FROM_USER, MARKS
from jmlcheck.translator.listing.records import Records
from jmlcheck.translator.listing.text import Text
from jmlcheck.translator.lowering.initialisers import Initialisers
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.lowering.translations import Translations
from jmlcheck.translator.specs import Specs


class ListingLinker(Linker):
    """A linker that takes the user's classes and code from a listing.

    Raises InputError. Only a listing that has been verified may be searched.
    """

    def __init__(
        self, text: Text, classes: Classes, options: Options, translations: Translations
    ) -> None:
        self._path = text.path
        self.records = Records(text, classes)
        super().__init__(classes, Specs(), options, translations)
        self.initialisers = _Initialisers(self)
        self.contracts = _Contracts(self)
        self.code = Code(text, self)
        self._guarded_hosts: dict[Member, HostFunction] = {}

    def function(
        self,
        method: Method,
        seen_from: ClassFile | None = None,
        *,
        from_user: bool = False,
        caller: Caller = Caller.CODE,
    ) -> Function:
        if seen_from is None or not self.contracts.adds_to(seen_from, method, from_user=from_user):
            seen_from = method.owner
        binding = self.records.bindings.get((method, seen_from))
        if binding and binding.function:
            return self.code.own_function(binding.function)
        return super().function(method, seen_from, from_user=from_user, caller=caller)

    def host_function(self, member: Member) -> HostFunction:
        """A listing's references have no static types, so the JDK may pass on anything."""
        host = super().host_function(member)

        def compute(values: Sequence[Value]) -> int | Constant | None:
            with reading(self._path):
                return host.compute(values)

        if member not in self._guarded_hosts:
            self._guarded_hosts[member] = replace(host, compute=compute)
            self.made_for[self._guarded_hosts[member]] = member
        return self._guarded_hosts[member]

    def refusal_like(self, body: Body, message: str) -> Body:
        out = Builder()
        for register in body.registers[: body.parameters]:
            out.parameter(register.kind, "")
        out.emit(Op.REFUSE, out.constant(Kind.REF, self.layout.string(message)))
        return out.finish()

    def _define(self, method: Method, seen_from: ClassFile, caller: Caller) -> Body:
        is_foreign = seen_from.source and seen_from not in self.records.nodes
        for above in self.classes.hierarchy(seen_from) if is_foreign else ():
            if above in self.records.specified:
                return self._refusal(
                    method,
                    f"a listing cannot give the contracts of {above} to a class that is made "
                    "at run time, such as a proxy; check the Java sources",
                )
        return super()._define(method, seen_from, caller)


class _Initialisers(Initialisers):
    _linker: ListingLinker

    def function(self, cls: ClassFile) -> Function | None:
        records = self._linker.records
        if cls not in records.nodes:
            return super().function(cls)
        label = records.initialisers.get(cls)
        return self._linker.code.own_function(label) if label else None


class _Contracts(Contracts):
    """For the code that is still lowered: a library's, and what reflection makes up."""

    def __init__(self, linker: ListingLinker) -> None:
        classes, layout = linker.classes, linker.layout
        lower_fragment = linker._lower_fragment
        super().__init__(Specs(), classes, layout, linker.function, lower_fragment, False)
        self._linker, self._bindings = linker, linker.records.bindings
        self.guards = _Guards(self.specs, {}, layout, self.fields, self.clause_function)
        self.guards.refused = linker.records.guarded

    def adds_to(self, cls: ClassFile, method: Method, *, from_user: bool = False) -> bool:
        binding = None if cls is method.owner else self._bindings.get((method, cls))
        return binding is not None and (from_user or not binding.flags & FROM_USER)

    def checks_of(
        self, method: Method, seen_from: ClassFile, caller: Caller, *, is_locked: bool
    ) -> Checks:
        if (binding := self._bindings.get((method, seen_from))) is None:
            return Checks()
        slots = list(accumulate(map(slots_of, method.parameter_types), initial=0))[:-1]
        labels = binding.enter, binding.before, binding.after
        contract, before, after = (self._linker.code.contract(e) if e else None for e in labels)
        return Checks(slots, contract, before, after)

    def emit_constructed(self, out: Builder, constructor: Method, made: int) -> None:
        binding = self._bindings.get((constructor, constructor.owner))
        if binding and binding.flags & MARKS:
            out.emit(Op.MARK, made)
        if binding and binding.check:
            out.emit(Op.CHECK, made, operand=self._linker.code.contract(binding.check))


class _Guards(Guards):
    refused: set[FieldInfo]

    def __contains__(self, declared: object) -> bool:
        return declared in self.refused

    def emit_check(
        self,
        out: Builder,
        declared: FieldInfo,
        this: Sequence[int],
        following: Sequence[Insn] = (),
        *,
        is_write: bool,
    ) -> None:
        if declared in self.refused:
            raise UnsupportedError(
                f"a listing cannot check a library's use of the guarded field {declared.name}; "
                "check the Java sources"
            )
