"""Builds an input as a client would: by a constructor, and then by real calls."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from jmlcheck.engines.symbolic import samples
from jmlcheck.engines.symbolic.endings import End, Failure, Reason
from jmlcheck.engines.symbolic.holdings import Choice, Holdings
from jmlcheck.engines.symbolic.objects import (
    Act,
    Datum,
    Making,
    Origin,
    SymbolicObject,
    Thrown,
    Unknown,
    settled,
)
from jmlcheck.result.examples import Action
from jmlcheck.translator.classes.classfile import PRIVATE, ClassFile, FieldInfo, Method
from jmlcheck.translator.targets.generated.generics import JavaType

if TYPE_CHECKING:
    from jmlcheck.engines.symbolic.paths import Path

_EARLIER = "the calls that make an input return within these bounds, and break no contract"


class Histories:
    """The calls that come before the checked one. All inputs share one allowance of them."""

    def __init__(self, path: "Path") -> None:
        self._path, self._heap, self._search, self._maker = path, path.heap, path.search, path.maker
        self._inputs, self._classes, self._operations = path.inputs, path.classes, path.operations
        self.calls = 0
        self.exposed: set[SymbolicObject] = set()
        """Their invariants are false after real calls, and so are not to be assumed."""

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
            arguments = self._path.client.arguments_of(method, owner, given, making)
            try:
                result = self._path.client.call(method, arguments)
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
    ) -> SymbolicObject:
        """By a constructor or a factory."""
        given = {**(given or {})}
        if method.is_constructor:
            given[0] = self._heap.allocate(self._path.layout.record(cls.name))
        is_own = self._classes.stubs.get(cls, cls) is method.owner and not method.is_static
        act = self.call(making, method, declared if is_own else None, given)
        if act.throws or self._inputs.is_null(act.result):
            raise End(Reason.COVERED)  # No object comes of that.
        made = self._inputs.object_of(act.result)
        is_wrapped = not cls.is_jdk and self._path.layout.class_of(made.type).is_jdk
        result = self._classes.declared_by(method)[-1] if is_wrapped else declared
        self._maker.hand_over(made, making, result)
        return made

    def build(
        self, unknown: Unknown, cls: ClassFile, birth: int, declared: JavaType
    ) -> SymbolicObject:
        producers = self._operations.producers_of(self._classes.stubs.get(cls, cls))
        producers = [e for e in producers if e[0].is_constructor or cls not in self._classes.stubs]
        self._path.bound(samples.PRODUCERS)
        way = replace(unknown.origin, holder=None, is_private=False)
        with self._maker.making(way, birth) as making:
            if any(counts for _, counts in producers) and not self._may_call():
                producers = [each for each in producers if not each[1]]
            if not producers:
                raise End(Reason.BOUND, _EARLIER)
            method, counts = producers[self._path.condition.choose(len(producers))]
            self.calls += counts
            made = given = self.produce(making, method, declared, cls)
            held, record = [given, *making.acts[0].arguments], self._path.layout.record(cls.name)
            if given in map(settled, making.acts[0].arguments[method.is_constructor :]):
                raise End(Reason.COVERED)  # That is a later call on it.
            if given.type is not record:
                holdings = Holdings(self._path, making, held)
                holdings.take_out(
                    given, [e for e in holdings.members_of(given) if e.type is record]
                )
                if not (found := holdings.held[len(held) :]):
                    raise End(Reason.COVERED)  # Another class has a turn of its own.
                made = found[self._path.condition.choose(len(found))]
            unknown.target = made
            self.go_on(making, made, [made, *held])
        return made

    def _may_call(self) -> bool:
        is_spent = self.calls >= self._search.calls
        self._search.ledger.wants_a_call |= is_spent and not self._inputs.is_completing
        return not is_spent

    def go_on(self, making: Making, subject: SymbolicObject | None, held: Sequence[Datum]) -> None:
        """Any calls that change the subject, or the static fields in use."""
        path, checks = self._path, self._path.checks
        holdings = Holdings(path, making, held)
        context = tuple(path.condition.decisions)
        while not self._inputs.is_completing:
            self._require_new(context, subject, holdings)
            before, used = self._state(subject), () if self._maker.is_late else path.statics.used
            ways = dict.fromkeys(e for each in used for e in self._operations.reaching(each))
            # Calls on other objects come before the subject's, or after them.
            ways_now = (each for each in ways if not subject or each.is_static)
            choices = [*holdings.choices(before), *map(Choice, ways_now)]
            path.bound(samples.CLIENTS.format(self._search.bound))
            picked = choices and self._may_call() and path.condition.choose(len(choices) + 1)
            if not picked:
                self._maker.assume([*holdings.assigned], self._heap.start)
                return
            choice, self.calls, checks.written = choices[picked - 1], self.calls + 1, set()
            before |= {choice.obj} if choice.obj else set()
            # Who uses another's fields has to keep its invariants. A method's own exit checks them.
            is_direct = isinstance(choice.operation.member, FieldInfo)
            is_direct = is_direct or choice.obj in (subject, *holdings.by_fields)
            watched = subject if subject and not is_direct and self._is_sound(subject) else None
            for count in range(1, self._repeats()):
                path.condition.sample = count
                holdings.perform(choice)
                path.condition.sample = None
                if not checks.written & (before | self._state(subject)):
                    raise End(Reason.COVERED)
            leading = holdings.leading_to(before)
            holdings.held.append(result := holdings.perform(choice))
            after = self._state(subject)
            # The call may have returned a way to the state, or put one into an argument.
            is_news = any(
                each is result or checks.written.intersection(self._heap.held_by([each]))
                for each in holdings.leading_to(after)
                if each not in leading
            )
            if not (is_news or checks.written & (before | after)):
                raise End(Reason.COVERED)  # Without this call, the input is the same.
            if watched and not self._is_sound(watched):
                self.exposed.add(watched)
                return

    def _require_new(
        self, context: object, subject: SymbolicObject | None, holdings: Holdings
    ) -> None:
        """Calls often differ in ways that leave no trace. Only fully known states are compared."""
        path, state = self._path, self._state(subject)
        if path.environment.holds or path.abstraction.stub_calls or path.tables.has_unknowns:
            return
        names = path.statics.names  # Any client has an enum's constants, whatever it has passed.
        held = [
            e for e in holdings.leading_to(state) if e not in names or names[e].access & PRIVATE
        ]
        if fingerprint := self._heap.fingerprint([subject, *held, *path.constants.statics()]):
            own = self.calls, tuple(path.condition.decisions)
            key = context, len(held), tuple(path.statics.used), fingerprint
            first = self._search.ledger.states.setdefault(key, own)
            if first != own and first[0] <= self.calls:
                raise End(Reason.COVERED)

    def _state(self, subject: SymbolicObject | None) -> set[SymbolicObject]:
        path, heap = self._path, self._heap
        fields = [] if self._maker.is_late else [*map(path.layout.static, path.statics.used)]
        groups = [path.constants.of(each.group) for each in fields]
        values = (heap.now(group, e.field.slot) for group, e in zip(groups, fields, strict=True))
        return {*heap.held_by([subject, *values]), *groups}

    def _repeats(self) -> int:
        counts = self._search.repeats
        return counts[self._path.condition.choose(len(counts))] if counts else 1

    def _is_sound(self, obj: SymbolicObject) -> bool:
        return self._path.checks.meets_invariants(self._path.layout.class_of(obj.type), obj)
