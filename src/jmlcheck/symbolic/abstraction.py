"""Calls that are replaced by their contracts: those of stubs, and with `--modular` all."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from jmlcheck.bir.code import Function, Topic
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Access, Array, Record
from jmlcheck.symbolic import terms
from jmlcheck.symbolic.checks import Check
from jmlcheck.symbolic.decisions import Trail
from jmlcheck.symbolic.environment import Environment
from jmlcheck.symbolic.frames import Locations, Rule
from jmlcheck.symbolic.memory import Wipe
from jmlcheck.symbolic.objects import CannotRun, Cut, Datum, Reference, Thing, Thrown, settled
from jmlcheck.symbolic.search import Search
from jmlcheck.symbolic.terms import Number
from jmlcheck.translator.contracts.methods import Caller, Checks
from jmlcheck.translator.jvm.classfile import ClassFile, Method
from jmlcheck.translator.jvm.descriptors import THROWABLE, is_reference, kind_of, slots_of
from jmlcheck.translator.jvm.linker import Linker

_PROMISED = ("postcondition", "signals", "invariant", "constraint", "non-null")
UNCHECKED = ("java/lang/RuntimeException", "java/lang/Error")
_MOST_ELEMENTS = 256
_REPLACED = "keeps its contract, ends, and releases no lock that its caller holds"
_STUBS = (
    "a lambda, or an implementation that is not in the sources, keeps its contract, writes only "
    "what an `assignable` lists, and throws only what it names; its pure methods follow its own "
    "state"
)


@dataclass
class StubCall:
    method: Method
    arguments: Sequence[Datum]
    moment: int
    is_pure: bool
    version: int = 0
    result: Datum = None
    thrown: ClassFile | None = None
    exception: Thing | None = None
    writes: list[tuple[Thing, int, int]] = field(default_factory=list)
    """Each object, slot and time."""


def named_exceptions(linker: Linker, method: Method) -> list[ClassFile]:
    """Those of its `throws`, and those that its contract mentions."""
    classes, specs = linker.classes, linker.contracts.specs_binding(method, method.owner)
    texts = (e.text for _, spec in specs for case in spec.cases for e in case.signals)
    words = dict.fromkeys(word for text in texts for word in re.findall(r"\b[A-Z][\w$]*", text))
    names = [name for each in (method, *(each for each, _ in specs)) for name in each.throws]
    names += (each.name for each in classes.of_user if each.simple_name in words)
    packages = ("java/lang", "java/util", "java/io", "java/util/concurrent")
    names += filter(classes.exists, (f"{each}/{word}" for word in words for each in packages))
    return [
        classes[each] for each in dict.fromkeys(names) if classes.extends(classes[each], THROWABLE)
    ]


class Abstraction(Environment):
    def __init__(self, trail: Trail, search: Search) -> None:
        super().__init__(trail, search)
        self.stub_calls: list[StubCall] = []
        self._stub_changes: list[int] = []
        """The times at which the pure methods of stubs may have got other answers."""
        self.promised: list[Thing] = []
        """The exceptions that a contract has let a call throw."""
        self.is_target = False
        """The next call is that of the method which is being checked."""
        self._stub_writes: list[int] = []
        """The times at which the code wrote a stub's fields, which its answers may follow."""

    def call(self, function: Function, arguments: Sequence[Datum]) -> Datum:
        is_target, self.is_target = self.is_target, False
        if is_target or not (self.classes.stubs or self.search.is_modular):
            return super().call(function, arguments)
        member = self.linker.made_for.get(function)
        method = self.linker.classes.method(member) if member else None
        if method and method.owner in self.classes.stubs:
            return self._call_stub(method, arguments)
        if not (method and self.search.is_modular and self.is_checked and self.start):
            return super().call(function, arguments)
        specs = self.linker.contracts.specs_binding(method, method.owner)
        if method.is_constructor or not any(spec.cases for _, spec in specs):
            return super().call(function, arguments)
        self.replaced[method] = None
        self.search.remark(Topic.ASSUMPTION, f"{method} {_REPLACED}")
        return self._by_contract(StubCall(method, arguments, 0, False))

    def _call_stub(self, method: Method, arguments: Sequence[Datum]) -> Datum:
        self.search.remark(Topic.ASSUMPTION, _STUBS)
        specs = self.linker.contracts.specs_binding(method, method.owner)
        is_pure = bool(self.check) or any(spec.pure for _, spec in specs)
        time = self.check.time if self.check and self.check.time is not None else self.clock
        moment = sum(each <= time for each in self._stub_changes)
        version = sum(each < time for each in self._stub_writes)
        for earlier in self.stub_calls if is_pure else ():
            is_alike = (earlier.method, earlier.moment) == (method, moment)
            if is_alike and self._match(earlier, arguments):
                if earlier.version == version:
                    return self._outcome(earlier)
                self.is_repeatable = False  # An example's answers follow only the calls.
        self.stub_calls.append(call := StubCall(method, arguments, moment, is_pure, version))
        return self._by_contract(call)

    def _match(self, earlier: StubCall, arguments: Sequence[Datum]) -> bool:
        triples = zip(earlier.method.parameter_types, earlier.arguments, arguments, strict=True)
        return all(
            self.is_same(one, other)
            if is_reference(type_)
            else self.trail.decide(terms.equal(one, other))
            for type_, one, other in triples
        )

    def _outcome(self, call: StubCall) -> Datum:
        if call.exception:
            raise Thrown(call.exception)
        return call.result

    def _exception(self, call: StubCall, named: Sequence[ClassFile]) -> Thing:
        assert call.thrown
        made = self.allocate(self.layout.record(call.thrown.name))
        assert isinstance(made.type, Record)
        # Its message, its cause and its subclass's fields are unknown.
        made.depth, made.thrown_at, call.exception = 0, self.place, made
        is_stub = call.method.owner in self.classes.stubs
        for each in made.type.fields:
            is_plain = each.owner == "java.lang.Throwable" and each.name not in ("message", "cause")
            if each.access & Access.QUIET or (is_stub and is_plain):
                made.writes[each.slot] = [(made.birth, 0 if each.holds else None)]
        # A body may throw what its contract names by accident too.
        made.is_deliberate = is_stub or call.thrown in {*self.classes.raised} - {*named}
        self.promised.append(made)
        return made

    def is_same(self, left: Reference, right: Reference) -> bool:
        if super().is_same(left, right):
            return True
        is_asked = any(settled(each) in self.promised for each in (left, right) if self.promised)
        is_asked = is_asked and not self.frames[-1].function.name.startswith("java.lang.Throwable.")
        if is_asked and not (self.is_null(left) or self.is_null(right)):
            raise Cut("an exception that a contract allows may be one that exists already")
        return False

    def _told_apart(self, named: Sequence[ClassFile]) -> Iterator[ClassFile]:
        """Their subclasses that the callers catch or test for."""
        for body in (each.code.body for each in self.frames if not each.function.is_library):
            tested = (each.operand for each in body.code if each.op is Op.INSTANCE_OF)
            for type_ in filter(None, (*(each.type for each in body.handlers), *tested)):
                cls = self.layout.class_of(type_)
                if any(self.linker.classes.extends(cls, each.name) for each in named):
                    yield cls

    def _by_contract(self, call: StubCall) -> Datum:
        method, is_stub = call.method, call.method.owner in self.classes.stubs
        checks = self.checks_of(method, method.owner)
        slots = accumulate(map(slots_of, method.parameter_types), initial=0)
        triples = zip(call.arguments, method.parameter_types, slots, strict=False)
        given = [(each, kind_of(type_)) for each, type_, slot in triples if slot in checks.slots]
        arguments, kinds = [each for each, _ in given], [kind for _, kind in given]
        before = self.check.time if self.check else None
        contract, pending = checks.contract or checks.on_arguments, None
        if contract:
            pending = self.enter(contract, arguments, kinds)
            self.run_check(
                Check(self.tick(), time=before), contract.entry or contract.exit, arguments, ()
            )
            self.calls.pop()
        frames = [e for e in pending.frames if e.rule is Rule.WRITE_INSIDE] if pending else []
        if frames:
            self._write_anything(call, frames[0])
        elif not is_stub:
            self.write_everything()
        if is_stub and not call.is_pure:
            self.change_stubs()

        # A body may throw whatever its contract does not rule out.
        named = named_exceptions(self.linker, method)
        possible = [*named, *self._told_apart(named), *([] if is_stub else self._raised(method))]
        thrown = [None, *([] if self.check else dict.fromkeys(possible))]
        call.thrown = thrown[self.trail.choose(len(thrown))]
        this = None if method.is_static else settled(call.arguments[0])
        owner = self.declarations.get(this) if isinstance(this, Thing) else None
        results = [] if method.result_type == "V" else self.classes.declared_by(method, owner)[-1:]
        era = self.tick() if before is None else before
        values = [self.unknown(each, era, 1) for each in results]
        call.result = next(iter(values), None)
        exception = self._exception(call, named) if call.thrown else None
        if pending and checks.contract:
            self.calls.append(pending)
            self.leave([*values, exception], _PROMISED, before)
        elif checks.on_result and not exception:
            self.enter(checks.on_result, values, [kind_of(method.result_type)])
            self.leave((), _PROMISED)
        if exception:
            raise Thrown(exception)
        return call.result

    def _raised(self, method: Method) -> Iterator[ClassFile]:
        classes = self.linker.classes
        for each in self.classes.raised:
            if any(classes.extends(each, above) for above in (*UNCHECKED, *method.throws)):
                yield each

    def note_write(self, thing: Thing, index: Number) -> None:
        super().note_write(thing, index)
        if thing in self.declarations and self.layout.class_of(thing.type) in self.classes.stubs:
            self._stub_writes.append(self.clock)

    def change_stubs(self) -> None:
        self._stub_changes.append(self.tick())
        self.changes += 1

    def checks_of(self, method: Method, cls: ClassFile) -> Checks:
        known, contracts = self.search.checks, self.linker.contracts
        if (method, cls) not in known:
            known[method, cls] = contracts.checks_of(method, cls, Caller.CODE, is_locked=False)
        return known[method, cls]

    def write_everything(self) -> None:
        for call in self.calls:
            for each in call.frames:
                if each.rule is not Rule.READ_INSIDE:
                    self.breach(call, each)
        self.wipes.append(Wipe(self.tick(), lambda *_: True))
        self.change_stubs()

    def _write_anything(self, call: StubCall, locations: Locations) -> None:
        for root in locations.insides:
            if not self.is_null(root) and any(self.insides(self.thing(root), None)):
                raise CannotRun(f"the contract of {call.method}, which lists an object of the JDK")
        for owner, low, high in locations.slots:
            if self.is_null(owner):
                continue
            thing = self.thing(owner)
            count = min(terms.bounds(thing.length)[1], terms.bounds(high)[1] + 1)
            if count > _MOST_ELEMENTS:
                raise CannotRun(f"the contract of {call.method}, which lists a long array")
            for slot in range(max(terms.bounds(low)[0], 0), count):
                is_listed = terms.both(terms.at_most(low, slot), terms.at_most(slot, high))
                is_listed = terms.both(is_listed, terms.less(slot, thing.length))
                if not _is_final(thing, slot) and self.trail.decide(is_listed):
                    self.write(thing, slot, self.unknown_in(thing, slot, self.clock + 1))
                    call.writes.append((thing, slot, self.clock))
                    self.note_write(thing, slot)


def _is_final(thing: Thing, slot: int) -> bool:
    if isinstance(thing.type, Array):
        return False
    return bool(thing.type.fields[slot].access & (Access.FINAL | Access.QUIET))
