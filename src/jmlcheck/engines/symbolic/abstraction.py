"""Calls that are replaced by their contracts: those of stubs, and with `--modular` all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING

from jmlcheck.bir.code import Function, Topic
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Access, Array, Record
from jmlcheck.engines.symbolic import samples, terms
from jmlcheck.engines.symbolic.checks import Check
from jmlcheck.engines.symbolic.endings import End, Failure, Reason
from jmlcheck.engines.symbolic.frame_conditions import Locations, Rule
from jmlcheck.engines.symbolic.heap import MOST_ELEMENTS, Wipe, can_change
from jmlcheck.engines.symbolic.objects import (
    ENTRY,
    Datum,
    Origin,
    SymbolicObject,
    Thrown,
    Unknown,
    settled,
)
from jmlcheck.engines.symbolic.stubs import abstract_methods
from jmlcheck.engines.symbolic.terms import Number
from jmlcheck.translator.classes.classfile import ABSTRACT, PRIVATE, ClassFile, Method
from jmlcheck.translator.classes.descriptors import is_reference, kind_of, slots_of
from jmlcheck.translator.contracts.methods import Caller, Checks
from jmlcheck.translator.specs import Behavior
from jmlcheck.translator.targets.generated.exceptions import Exceptions

if TYPE_CHECKING:
    from jmlcheck.engines.symbolic.paths import Path

_PROMISED = ("postcondition", "signals", "invariant", "constraint", "non-null")
_UNCHECKED = ("java/lang/RuntimeException", "java/lang/Error")
_NUMBER = "java/lang/Number"
_REPLACED = "keeps its contract, ends, and releases no lock that its caller holds"


@dataclass
class StubCall:
    """A call whose body does not run, and what came of it."""

    method: Method
    arguments: Sequence[Datum]
    moment: int = 0
    is_pure: bool = False
    time: int = 0
    result: Datum = None
    exception: SymbolicObject | None = None
    writes: list[tuple[SymbolicObject, int, int]] = field(default_factory=list)
    """Each object, slot and time."""


class Abstraction:
    """The calls that a contract replaces. Such a call does all that its contract allows."""

    def __init__(self, path: "Path") -> None:
        self._path, self._heap, self._condition, self._search = (
            path,
            path.heap,
            path.condition,
            path.search,
        )
        self._inputs, self._checks, self._stubs = path.inputs, path.checks, path.classes.stubs
        self._contracts = path.linker.contracts
        self.stub_calls: list[StubCall] = []
        self.promised: list[SymbolicObject] = []
        """The exceptions that a contract has let a call throw."""
        self.written: dict[SymbolicObject, None] = {}
        """The objects whose fields a call has written without its body."""
        self.wrote_everything = False
        self.undocumented: ClassFile | None = None
        """A type of the JDK whose stub has given an answer that its Javadoc may rule out."""
        self._unasked: list[SymbolicObject] = []
        """Those that a stub threw though nothing names them."""
        self._changes: list[int] = []
        """The times at which the pure methods of stubs may have got other answers."""
        self._writes: list[tuple[int, SymbolicObject]] = []
        """When the code wrote what. A stub's answers may follow that."""
        self._ranks: list[tuple[SymbolicObject, SymbolicObject, int, Number]] = []
        """A comparator, an object, a time, and the object's place in that order then."""

    def call(self, function: Function, arguments: Sequence[Datum]) -> Datum:
        """`NotImplemented` if the body is to run."""
        member = self._path.linker.made_for.get(function)
        method = self._path.linker.classes.method(member) if member else None
        if method and method.owner in self._stubs:
            return self._call_stub(method, arguments)
        if not (method and self._search.is_modular and self._checks.is_in_the_call):
            return NotImplemented
        if method.is_constructor or not self._has_contract(method):
            return NotImplemented
        self._path.replaced[method] = None
        self._search.remark(Topic.ASSUMPTION, f"{method} {_REPLACED}")
        return self._by_contract(StubCall(method, arguments, is_pure=self._is_pure(method)))

    def _has_contract(self, method: Method) -> bool:
        return any(spec.cases for _, spec in self._contracts.specs_binding(method, method.owner))

    def _is_pure(self, method: Method) -> bool:
        return any(spec.pure for _, spec in self._contracts.specs_binding(method, method.owner))

    def _call_stub(self, method: Method, arguments: Sequence[Datum]) -> Datum:
        self._search.remark(Topic.ASSUMPTION, samples.STUB_CALLS)
        check, stubbed = self._checks.check, self._stubs[method.owner]
        is_order = method.name == "compare" and stubbed.name == "java/util/Comparator"
        is_pure = bool(check) or is_order or self._is_pure(method)
        is_pure |= stubbed.name == _NUMBER
        time = check.time if check and check.time is not None else self._heap.clock
        moment = sum(each <= time for each in self._changes)
        for earlier in self.stub_calls if is_pure else ():
            is_alike = (earlier.method, earlier.moment) == (method, moment)
            if is_alike and self._match(earlier, arguments):
                if self._has_changed([*arguments, earlier.result], earlier.time, time):
                    continue
                if earlier.exception:
                    raise Thrown(earlier.exception)
                return earlier.result
        self.stub_calls.append(call := StubCall(method, arguments, moment, is_pure, time))
        if is_order:
            call.result = self._compare(time, *arguments)
            return call.result
        self._search.ledger.tried.setdefault(method, False)
        return self._by_contract(call)

    def _has_changed(self, roots: Sequence[Datum], *times: int) -> bool:
        """Whether the code has written, between the two times, anything that they lead to."""
        written = {obj for time, obj in self._writes if min(times) <= time < max(times)}
        has_changed = bool(written and written.intersection(self._heap.held_by(roots)))
        self._path.is_repeatable &= not has_changed  # An example's answers follow only the calls.
        return has_changed

    def _match(self, earlier: StubCall, arguments: Sequence[Datum]) -> bool:
        triples = zip(earlier.method.parameter_types, earlier.arguments, arguments, strict=True)
        return all(
            self._is_alike(one, other)
            if is_reference(type_)
            else self._condition.decide(terms.equal(one, other))
            for type_, one, other in triples
        )

    def _is_alike(self, one: Datum, other: Datum) -> bool:
        """No answer depends on which of two equal strings or boxes it is given."""
        inputs = self._inputs
        if inputs.is_null(one) or inputs.is_null(other) or settled(one) is settled(other):
            return inputs.is_same(one, other)
        one, other = inputs.object_of(one), inputs.object_of(other)
        if one.type is other.type and inputs.is_value(one.type):
            return self._condition.decide(inputs.are_equal(one, other))
        return one is other

    def _compare(self, time: int, order: Datum, *pair: Datum) -> Number:
        """By any total order."""
        order, variable, ranks = self._inputs.object_of(order), self._condition.variable, []
        for each in pair:
            known = (
                rank
                for by, other, then, rank in self._ranks
                if by is order
                and self._is_alike(other, each)
                and not self._has_changed([order, each], then, time)
            )
            rank = next(known, None)
            ranks.append(variable(-(1 << 31), 1 << 31) if rank is None else rank)
            self._ranks.append((order, each, time, ranks[-1]))
        above = terms.choice(terms.less(ranks[1], ranks[0]), variable(1, (1 << 31) - 1), 0)
        return terms.choice(terms.less(*ranks), variable(-(1 << 31), -1), above)

    def _by_contract(self, call: StubCall) -> Datum:
        path, heap, checks, method = self._path, self._heap, self._checks, call.method
        is_stub, own = method.owner in self._stubs, self.checks_of(method, method.owner)
        slots = accumulate(map(slots_of, method.parameter_types), initial=0)
        triples = zip(call.arguments, method.parameter_types, slots, strict=False)
        given = [(each, kind_of(type_)) for each, type_, slot in triples if slot in own.slots]
        arguments, kinds = [each for each, _ in given], [kind for _, kind in given]
        before = checks.check.time if checks.check else None
        contract, pending = own.contract or own.on_arguments, None
        if contract:
            pending = checks.enter(contract, arguments, kinds)
            assumed, checks.is_entering = ("precondition",) if checks.is_entering else (), False
            entry = Check(heap.tick(), time=before)
            checks.run_check(entry, contract.entry or contract.exit, arguments, assumed)
            checks.calls.pop()
        frames = [e for e in pending.frames if e.rule is Rule.WRITE_INSIDE] if pending else []
        if not is_stub and not frames:
            self.write_everything()
        elif not call.is_pure:
            self._write(
                call, [*(self._listed(call, frames[0]) if frames else self._within_reach(call))]
            )
        if self._stubs and not call.is_pure:
            self.change_stubs()
        thrown = [None, *([] if checks.check else self._exceptions(call))]
        cls = thrown[self._condition.choose(len(thrown))]
        this = None if method.is_static else settled(call.arguments[0])
        declared = path.classes.declared_by(method, this.declared if this else None)[-1]
        era = heap.tick() if before is None else before
        values = (
            []
            if method.result_type == "V"
            else [self._inputs.unknown(declared, era, Origin(), method.result_type)]
        )
        call.result = next(iter(values), None)
        if (
            values
            and not cls
            and is_stub
            and self._is_documented(stubbed := self._stubs[method.owner])
        ):
            self.undocumented = stubbed
            self._search.remark(Topic.ASSUMPTION, samples.JDK_STUBS)
            if isinstance(call.result, Unknown):
                call.result.is_null = False
        call.exception = self._exception(call, cls) if cls else None
        if pending and own.contract:
            checks.calls.append(pending)
            checks.leave([*values, call.exception], _PROMISED, before)
        elif own.on_result and not call.exception:
            checks.enter(own.on_result, values, [kind_of(method.result_type)])
            checks.leave((), _PROMISED)
        if is_stub and call.exception not in self._unasked:
            self._search.ledger.tried[method] = True
        if call.exception:
            raise Thrown(call.exception)
        return call.result

    def _is_documented(self, cls: ClassFile) -> bool:
        """Whether only its Javadoc says what its methods may answer, unlike a mere function's."""
        count = len([*abstract_methods(self._path.linker.classes, cls)])
        return cls.is_jdk and cls.name != _NUMBER and (count > 1 or not cls.is_interface)

    def _named(self, method: Method) -> list[ClassFile]:
        """The exceptions of its `throws`, and those that its contract mentions."""
        linker, cls = self._path.linker, self._stubs.get(method.owner, method.owner)
        declared = linker.classes.method(method.member._replace(owner=cls.name))
        rules = Exceptions(linker, cls, self._path.classes.generics)
        return [linker.classes[each] for each in rules.named(declared, cls)]

    def _exceptions(self, call: StubCall) -> list[ClassFile]:
        """It may throw whatever its contract does not rule out, as far as callers can tell."""
        method, classes = call.method, self._path.classes
        found = [*self._search.once(("named", method), lambda: self._named(method))]
        is_stub = method.owner in self._stubs
        above = [*(each.name for each in found), *_UNCHECKED]
        linker, class_of = self._path.linker, self._path.layout.class_of
        others = [] if is_stub else [*classes.raised]
        if is_stub:
            self._search.remark(Topic.ASSUMPTION, samples.STUB_EXCEPTIONS)
            found += [] if call.is_pure else [linker.classes[_UNCHECKED[0]]]
        own = (e for e in linker.classes.of_user if any(classes.extends(e, f.name) for f in found))
        others += own
        others += (class_of(kind) for _, kind in self._search.lessons.kinds)
        for frame in self._path.interpreter.frames:
            if not frame.function.is_library:
                body = frame.code.body
                tested = (each.operand for each in body.code if each.op is Op.INSTANCE_OF)
                types = filter(None, (*(each.type for each in body.handlers), *tested))
                others += map(self._path.layout.class_of, types)
        found += [e for e in others if any(classes.extends(e, name) for name in above)]
        return [each for each in dict.fromkeys(found) if not each.access & ABSTRACT]

    def _exception(self, call: StubCall, cls: ClassFile) -> SymbolicObject:
        made = self._heap.allocate(self._path.layout.record(cls.name))
        assert isinstance(made.type, Record)
        # Its message, its cause and its subclass's fields are unknown.
        made.is_lazy, made.thrown_at, made.sampled = True, self._path.interpreter.place, made.type
        is_stub, named = call.method.owner in self._stubs, self._named(call.method)
        extends = partial(self._path.classes.extends, cls)
        is_checked = not any(map(extends, _UNCHECKED))
        is_named = cls in named or (is_stub and is_checked)
        for each in made.type.fields:
            is_plain = each.owner == "java.lang.Throwable" and each.name not in ("message", "cause")
            if each.access & Access.QUIET or (is_stub and (is_plain or each.name == "cause")):
                made.writes[each.slot] = [(made.birth, 0 if each.holds else None)]
        # A body may throw what its contract names by accident too.
        made.is_marked = not (is_stub or is_named) and cls in self._path.classes.raised
        self.promised.append(made)
        self._unasked += [made] if is_stub and not is_named else []
        return made

    def is_passed_on(self, exception: SymbolicObject) -> bool:
        return any(each.exception is exception for each in self.stub_calls)

    def excuse(self, failure: Failure) -> None:
        """A stub throws of its own accord only where the contract lets the method pass that on."""
        clause = str(failure.claim.clause).rstrip("; ")
        forbids = (
            clause == Behavior.NORMAL
            or clause.startswith("signals_only")
            or clause.endswith(") false")
        )
        if failure.claim.kind == "signals" and forbids and failure.detail in self._unasked:
            text = "a callback throws no exception that the contract forbids the method to pass on"
            raise End(Reason.BOUND, text)

    def note_comparison(self, one: SymbolicObject, other: SymbolicObject | Unknown) -> None:
        frames = self._path.interpreter.frames
        is_asked = self._path.replaced and (one in self.promised or other in self.promised)
        if is_asked and not frames[-1].function.name.startswith("java.lang.Throwable."):
            raise End(Reason.UNCOVERED, "an exception that a contract allows may exist already")

    def note_write(self, obj: SymbolicObject) -> None:
        if self._stubs:
            self._writes.append((self._heap.clock, obj))

    def change_stubs(self) -> None:
        self._changes.append(self._heap.tick())
        self._heap.changes += 1

    def checks_of(self, method: Method, cls: ClassFile) -> Checks:
        return self._search.once(
            (method, cls),
            lambda: self._contracts.checks_of(method, cls, Caller.CODE, is_locked=False),
        )

    def write_everything(self) -> None:
        for call in self._checks.calls:
            for each in call.frames:
                if each.rule is not Rule.READ_INSIDE:
                    self._path.frames.breach(call, each)
        self._heap.wipes.append(Wipe(self._heap.tick(), lambda *_: True))
        self.wrote_everything = True
        self.change_stubs()
        self._path.induction.note_everything()

    def _listed(self, call: StubCall, locations: Locations) -> Iterator[tuple[SymbolicObject, int]]:
        inputs = self._inputs
        for root in locations.insides:
            if not inputs.is_null(root) and any(
                self._path.frames.insides(inputs.object_of(root), None)
            ):
                text = f"the contract of {call.method.short_name} lists an object of the JDK"
                raise End(Reason.UNCOVERED, text)
        for owner, low, high in locations.slots:
            if not inputs.is_null(owner):
                yield from self._slots(inputs.object_of(owner), low, high)

    def _slots(
        self, obj: SymbolicObject, low: Number, high: Number
    ) -> Iterator[tuple[SymbolicObject, int]]:
        count = min(terms.bounds(obj.length)[1], terms.bounds(high)[1] + 1)
        if count > MOST_ELEMENTS:
            raise End(Reason.UNCOVERED, "a method whose body does not run may write a long array")
        for slot in range(max(terms.bounds(low)[0], 0), count):
            is_listed = terms.is_within(slot, low, high)
            is_listed = terms.both(is_listed, terms.less(slot, obj.length))
            if can_change(obj.type, slot) and self._condition.decide(is_listed):
                yield obj, slot

    def _within_reach(self, call: StubCall) -> Iterator[tuple[SymbolicObject, int]]:
        """What a stub with no `assignable` may write. A contract may ask for private state too."""
        classes, layout, is_bound = (
            self._path.classes,
            self._path.layout,
            self._has_contract(call.method),
        )
        for at, known in enumerate(map(settled, call.arguments)):
            if not isinstance(known, SymbolicObject | Unknown):
                continue
            is_own = (is_bound or at == 0) and not layout.class_of(known.type).is_jdk
            if not (is_own or isinstance(known.type, Array)) or self._inputs.is_null(known):
                continue
            for obj, slot in self._slots(self._inputs.object_of(known), 0, 1 << 31):
                info = (
                    classes.info_of(obj.type.fields[slot]) if isinstance(obj.type, Record) else None
                )
                is_plain = (
                    not info
                    or not is_reference(info.descriptor)
                    or classes.is_plain(layout.type(info.descriptor))
                )
                if is_plain and not (
                    info and (info.owner.is_jdk or (info.access & PRIVATE and not is_bound))
                ):
                    yield obj, slot

    def _write(self, call: StubCall, slots: Sequence[tuple[SymbolicObject, int]]) -> None:
        """The invariants that held before hold again."""
        heap, checks, class_of = self._heap, self._checks, self._path.layout.class_of
        owners = dict.fromkeys(obj for obj, _ in slots if obj.is_marked and obj.birth < ENTRY)
        self.written |= owners if self._checks.is_in_the_call else {}
        sound = [each for each in owners if checks.meets_invariants(class_of(each.type), each)]
        for obj, slot in slots:
            heap.write(obj, slot, self._inputs.unknown_in(obj, slot, heap.clock + 1))
            call.writes.append((obj, slot, heap.clock))
            checks.note_write(obj, slot)
        for each in sound if self._path.invariants.keeps_invariants(call.method) else ():
            checks.assume_invariants(class_of(each.type), each)
