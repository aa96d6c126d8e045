"""Builds an input as a client would: by a constructor, and then by real calls."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING

from jmlcheck.bir.types import Array, Record, Trait
from jmlcheck.examples import Action
from jmlcheck.symbolic.endings import End, Failure, Reason
from jmlcheck.symbolic.objects import (
    Act,
    Datum,
    Making,
    Origin,
    Reference,
    Thing,
    Thrown,
    Unknown,
    settled,
)
from jmlcheck.symbolic.operations import Operation
from jmlcheck.symbolic.recipes import ATOMICS
from jmlcheck.translator.harness.generics import JavaType
from jmlcheck.translator.jvm.classfile import FINAL, PRIVATE, ClassFile, FieldInfo, Method

if TYPE_CHECKING:
    from jmlcheck.symbolic.paths import Path

_EARLIER = "the calls that make an input return within these bounds, and break no contract"
_Choice = tuple[Operation, Thing | None]


class Histories:
    """The calls that come before the checked one. All inputs share one allowance of them."""

    def __init__(self, path: "Path") -> None:
        self._path, self._heap, self._search, self._maker = path, path.heap, path.search, path.maker
        self._inputs, self._classes, self._operations = path.inputs, path.classes, path.operations
        self.calls = 0
        self.exposed: set[Thing] = set()
        """Their invariants are false after real calls, and so are not to be assumed."""
        self.names: dict[Thing, FieldInfo] = {}
        """The objects that final static fields hold."""

    def origin_in(self, making: Making, declared: JavaType) -> Origin:
        """Of an argument."""
        way = making.origin
        needs = *way.needs, (making, self._heap.clock)
        root = way.root if way.holder else object()
        return Origin(root, way.holder, (*way.chain, declared), way.is_private, needs=needs)

    def call(
        self, making: Making, method: Method, owner: JavaType | None, given: Mapping[int, Datum]
    ) -> Act:
        """The arguments that are not given by position are unknowns."""
        try:
            arguments = self._path.arguments_of(method, owner, given, making)
            try:
                result = self._path.call_as_client(method, arguments)
                act = Act(Action.CALL, method, arguments, result)
            except Thrown:
                act = Act(Action.CALL, method, arguments, throws=True)
        except Failure:
            raise End(Reason.BOUND, _EARLIER) from None
        except End as end:
            if end.reason in (Reason.UNFINISHED, Reason.ENDLESS):
                raise End(Reason.BOUND, _EARLIER) from None
            if end.reason is Reason.REFUSED:
                text = f"{method} could come before the call, and --symbolic cannot run {end.text}"
                raise End(Reason.UNCOVERED, text) from None
            raise
        making.acts.append(act)
        return act

    def produce(
        self,
        making: Making,
        method: Method,
        declared: JavaType,
        cls: ClassFile,
        given: Mapping[int, Datum] | None = None,
    ) -> Thing:
        """By a constructor or a factory."""
        given = {**(given or {})}
        if method.is_constructor:
            given[0] = self._heap.allocate(self._path.layout.record(cls.name))
        is_own = self._classes.stubs.get(cls, cls) is method.owner and not method.is_static
        act = self.call(making, method, declared if is_own else None, given)
        if act.throws or self._inputs.is_null(act.result):
            raise End(Reason.COVERED)  # No object comes of that.
        made = self._inputs.thing(act.result)
        self._maker.hand_over(made, making, declared)
        return made

    def build(self, unknown: Unknown, cls: ClassFile, birth: int, declared: JavaType) -> Thing:
        producers = self._operations.producers_of(self._classes.stubs.get(cls, cls))
        producers = [e for e in producers if e[0].is_constructor or cls not in self._classes.stubs]
        way = replace(unknown.origin, holder=None, is_private=False)
        with self._maker.making(way, birth) as making:
            if any(counts for _, counts in producers) and not self._may_call():
                producers = [each for each in producers if not each[1]]
            if not producers:
                raise End(Reason.BOUND, _EARLIER)
            method, counts = producers[self._path.trail.choose(len(producers))]
            self.calls += counts
            made = unknown.target = self.produce(making, method, declared, cls)
            if made.type is not self._path.layout.record(cls.name):
                raise End(Reason.COVERED)  # That class has a turn of its own.
            self._go_on(making, [made], [made, *making.acts[0].arguments], ())
        return made

    def set_up_statics(self) -> None:
        """The call may come at any time, so what static fields lead to is an input too."""
        path, heap, built = self._path, self._heap, []
        for statics in path.constants.statics():
            assert isinstance(statics.type, Record)
            fields = [e for e in statics.type.fields if "$" not in e.name]
            infos = {each.slot: self._classes.info_of(each) for each in fields}
            statics.kept = [slot for slot, info in infos.items() if self._search.is_built(info)]
            for slot, info in infos.items():
                held = heap.read(statics, slot)
                if slot in statics.kept:
                    built.append((statics, slot, info))
                if isinstance(held, Thing) and (info.access & FINAL or slot in statics.kept):
                    self._set_up_held(held, info)
            statics.loosened = heap.start
        path.assume_static_invariants()
        self._maker.assume([each for each in self.names if each.loosened == heap.start], heap.start)
        if built:
            ways = dict.fromkeys(e for *_, info in built for e in self._operations.reaching(info))
            held = [each for each, info in self.names.items() if not info.access & PRIVATE]
            held = [e for e in held if not path.layout.class_of(e.type).is_jdk]
            with self._maker.making(Origin(), heap.start) as making:
                self._go_on(making, [(each, slot) for each, slot, _ in built], held, [*ways])

    def _set_up_held(self, held: Thing, info: FieldInfo) -> None:
        if held.type.traits & Trait.VALUE:
            return
        if info.access & FINAL and held not in self.names:
            self.names[held] = info
            self._inputs.aliases.append(held)  # A sentinel is often what an input holds.
        if held.birth < 0:
            return
        held.origin = held.origin or Origin(info, info, is_private=bool(info.access & PRIVATE))
        declared = self._classes.declared_field(info, None)
        held.declared = self._classes.instance_type(declared, held.type)
        if self._search.is_built(info):
            return
        layout = self._path.layout
        if (cls := layout.class_of(held.type)).name in ATOMICS:
            held.loosened = self._heap.start
            return
        self._path.construction.seal([held], info)
        if not (cls.is_jdk or info.access & PRIVATE):  # A client can assign to its open fields.
            slots = {layout.field(each).slot for each in self._operations.open_fields(cls)}
            held.loosened = self._heap.start
            held.kept = [
                each for each in range(self._heap.pinned(held.length)) if each not in slots
            ]

    def _may_call(self) -> bool:
        is_spent = self.calls >= self._search.calls
        self._search.ledger.wants_a_call |= is_spent and not self._inputs.is_completing
        return not is_spent

    def _go_on(
        self,
        making: Making,
        roots: Sequence[Thing | tuple[Thing, int]],
        held: list[Datum],
        ways: Sequence[Operation],
    ) -> None:
        """Any calls that change the roots. `held` is what the client has, and grows."""
        heap, checks, trail = self._heap, self._path.checks, self._path.trail

        def state() -> set[Thing]:
            starts = (e if isinstance(e, Thing) else heap.now(*e) for e in roots)
            return {*heap.held_by(starts), *(e[0] for e in roots if not isinstance(e, Thing))}

        while not self._inputs.is_completing:
            before = state()
            choices: list[_Choice] = [(each, None) for each in ways]
            choices += self._choices(making, held, before)
            if not (choices and self._may_call() and (picked := trail.choose(len(choices) + 1))):
                return
            self.calls, checks.written = self.calls + 1, set()
            for count in range(self._repeats() - 1):
                trail.sample = count + 1
                self._perform(making, *choices[picked - 1])
                trail.sample = None
                if not checks.written & (before | state()):
                    raise End(Reason.COVERED)
            act, declared = self._perform(making, *choices[picked - 1])
            after, result = state(), settled(act.result)
            is_news = isinstance(result, Thing) and result not in map(settled, held)
            if not (
                checks.written & (before | after) or (is_news and self._leads_to(result, after))
            ):
                raise End(Reason.COVERED)  # Without this call, the input is the same.
            held += *act.arguments, result
            if isinstance(result, Thing) and declared:
                self._maker.hand_over(result, making, declared)
            if self._is_exposed(making, roots[0], choices[picked - 1][1]):
                return

    def _repeats(self) -> int:
        counts = self._search.repeats
        return counts[self._path.trail.choose(len(counts))] if counts else 1

    def _is_exposed(self, making: Making, root: object, used: Thing | None) -> bool:
        """Whether a call on another object has broken its invariants, for which no exit answers."""
        if not isinstance(root, Thing) or used is root:
            return False
        if any(each.action is not Action.CALL for each in making.acts):
            return False  # Who uses another's fields has to keep its invariants.
        if not self._path.checks.meets_invariants(self._path.layout.class_of(root.type), root):
            self.exposed.add(root)
        return root in self.exposed

    def _leads_to(self, reference: Reference, state: set[Thing]) -> bool:
        """Whether it is a part of that state, a view or a handle. A copy is none of these."""
        thing = settled(reference)
        if not isinstance(thing, Thing) or self._inputs.is_value(thing.type):
            return False
        shared = state.intersection(self._heap.held_by([thing]))
        if thing in shared or not thing.type.traits & Trait.LIBRARY:
            return bool(shared)
        parts = (e for e in shared if not self._inputs.is_value(e.type))
        return any(isinstance(e.type, Array) or e.type.traits & Trait.LIBRARY for e in parts)

    def _choices(self, making: Making, held: list[Datum], state: set[Thing]) -> Iterator[_Choice]:
        layout, seen = self._path.layout, set()
        recent = takewhile(lambda each: each.action is not Action.CALL, reversed(making.acts))
        assigned = [(each.member, each.arguments[0]) for each in recent]
        for thing in map(settled, held):  # The list grows as it is read.
            if thing in seen or not self._leads_to(thing, state):
                continue
            assert isinstance(thing, Thing)
            seen.add(thing)
            cls = layout.class_of(thing.type)
            yield from ((each, thing) for each in self._operations.on(cls))
            for info in self._operations.open_fields(cls):
                if not (info.access & FINAL or (info, thing) in assigned):
                    yield Operation(info), thing
                part = settled(self._heap.now(thing, layout.field(info).slot))
                if isinstance(part, Thing) and part not in map(settled, held):
                    held.append(part)
                    if not (part.origin or self._inputs.is_value(part.type)):
                        making.acts.append(Act(Action.GET, info, [thing], part))
                        declared = self._classes.declared_field(info, thing.declared)
                        self._maker.hand_over(part, making, declared)

    def _perform(
        self, making: Making, operation: Operation, thing: Thing | None
    ) -> tuple[Act, JavaType | None]:
        """Gives the type of the result too."""
        member, position = operation
        if isinstance(member, FieldInfo):
            assert thing
            declared = self._classes.declared_field(member, thing.declared)
            origin = self.origin_in(making, declared)
            value = self._inputs.unknown(declared, 0, origin, member.descriptor)
            self._path.checks.store(thing, self._path.layout.field(member).slot, value)
            making.acts.append(Act(Action.SET, member, [thing, value]))
            return making.acts[-1], None
        owner = thing.declared if thing and position == 0 and not member.is_static else None
        act = self.call(making, member, owner, {} if position is None else {position: thing})
        made = JavaType(member.parameter_types[0]) if member.is_constructor else None
        return act, made or self._classes.declared_by(member, owner)[-1]
