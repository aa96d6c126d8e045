"""Runs an extension's method for one call in a model, once for each choice that it makes."""

import reprlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.base.plugins import blaming
from jmlcheck.bir.code import Claim, Function
from jmlcheck.bir.operations import Effect, Made, Query
from jmlcheck.bir.types import Array, Record, Trait
from jmlcheck.bir.values import Constant, Object, Value
from jmlcheck.extensions import Extension, Reference, RunTimeError
from jmlcheck.translator.model.declarations import Declarations
from jmlcheck.translator.model.shapes import Bag, Row, UnstorableError
from jmlcheck.translator.model.signatures import FunctionSort, Signature
from jmlcheck.translator.model.sorts import (
    STRING,
    ArrayOf,
    Boolean,
    Enumeration,
    Extended,
    Integer,
    Sort,
)

_MOST_CHOICES, _MOST_PICKS = 100_000, 1000
_TOO_MANY = f"has more than {_MOST_CHOICES:,} choices, or makes over {_MOST_PICKS:,} in one call"
_ROW = Array(Record("part"), traits=Trait.PART)
_BAG = Array(Record("part"), traits=Trait.PART | Trait.UNORDERED)


class Argument(NamedTuple):
    """A value that a call passes to an extension."""

    sort: Sort
    opens: bool
    """It is declared as an array or as a type of this extension, so the method gets its data."""


class Callback(NamedTuple):
    """A function of the model that a call passes to an extension."""

    sort: FunctionSort
    function: Function


@dataclass(frozen=True, repr=False)
class _Handle(Reference):
    object: Object
    backwards: bool

    def __eq__(self, other: Any) -> bool:  # noqa: ANN401
        return isinstance(other, _Handle) and other.object.label == self.object.label

    def __hash__(self) -> int:
        return 0xFFFF - self.object.label if self.backwards else self.object.label

    def __repr__(self) -> str:
        return f"{self.object.type.name}#{self.object.label}"


class _New(NamedTuple):
    sort: Sort
    slots: tuple[Any, ...]


class _Outcome(NamedTuple):
    result: Any = None
    writes: tuple[tuple[Object, tuple[Any, ...]], ...] = ()
    failure: str | None = None


class _Stop(BaseException):
    """It passes the method's own handlers."""

    def __init__(self, why: Query | str) -> None:
        self.why = why


@dataclass(frozen=True)
class Call:
    """One place in a model that calls an operation of an extension."""

    names: Declarations
    signature: Signature
    arguments: Sequence[Argument | Callback]
    result: Sort | None
    place: Place

    def run(self, values: Sequence[Value]) -> Query | Sequence[Effect]:
        """Symmetry is sound only if the order of a set decides nothing, so it tries two."""
        culprit = (
            f"the extension {type(self.signature.extension).__name__}, in {self.signature.name},"
        )
        count = sum(isinstance(each, Argument) for each in self.arguments)
        answers = _Answers(values[count:])
        try:
            with blaming(culprit, self.place, unless=_Stop):
                before = _state_of(self.signature.extension)
                first, second = (
                    self._outcomes(values[:count], answers, backwards)
                    for backwards in (False, True)
                )
                self._require_unchanged(before)
            if first.keys() != second.keys():
                raise _Stop(
                    "depends on the order of a set or a dict, or on something other than its "
                    "arguments; pick a member with `self.choose`"
                )
        except _Stop as stop:
            if isinstance(stop.why, Query):
                return stop.why
            raise InputError(Diagnostic(f"{culprit} {stop.why}", self.place)) from None
        return [*first.values()]

    def _require_unchanged(self, before: dict[str, str]) -> None:
        """The search could not take such a change back, and would not ask again."""
        if changed := before.items() ^ _state_of(self.signature.extension).items():
            raise _Stop(
                f"changes `self.{min(changed)[0]}`, which is in no state of the model; keep it in "
                "a value of a `typedef`"
            )

    def _outcomes(
        self, values: Sequence[Value], answers: "_Answers", backwards: bool
    ) -> dict[Effect | None, Effect]:
        found: dict[Effect | None, Effect] = {}
        scripts: list[list[int]] = [[]]
        for script in scripts:
            effect = self._effect(_Run(self, answers, backwards, script, scripts).outcome(values))
            # Messages may name objects in any order.
            found.setdefault(None if effect.claim else effect, effect)
        return found

    def _effect(self, outcome: _Outcome) -> Effect:
        if outcome.failure is not None:
            return Effect(claim=Claim("exception", f"{self.signature.name}: {outcome.failure}"))
        writes = tuple((target, self._all_stored(slots)) for target, slots in outcome.writes)
        return Effect(self._stored(outcome.result), writes)

    def _all_stored(self, parts: Iterable[Any]) -> tuple[Value | Made, ...]:
        return tuple(map(self._stored, parts))

    def _stored(self, part: Any) -> Value | Made:  # noqa: ANN401
        match part:
            case _Handle():
                return part.object
            case _New():
                return Made(self.names.type_of(part.sort), self._all_stored(part.slots))
            case Row():
                return Made(_ROW, self._all_stored(part))
            case Bag():
                return Made(_BAG, self._all_stored(part.parts()))
        value: Value = part
        return value


def _state_of(extension: Extension) -> dict[str, str]:
    attributes = {**vars(type(extension)), **vars(extension)}
    data = ((name, each) for name, each in attributes.items() if not callable(each))
    return {name: repr(each) for name, each in data if not name.startswith("__")}


class _Answers:
    """The kernel gives them in the order in which they were asked for."""

    def __init__(self, given: Sequence[Value]) -> None:
        self._given = iter(given)
        self._known: dict[object, Value] = {}

    def to(self, function: Function, arguments: Sequence[Any]) -> Value:
        key = Query(function, tuple(getattr(each, "object", each) for each in arguments))
        if key not in self._known:
            for answer in self._given:
                return self._known.setdefault(key, answer)
            raise _Stop(key)
        return self._known[key]


class _Run:
    """It follows the script's choices, and adds a script for each other way at a later one."""

    def __init__(
        self,
        call: Call,
        answers: _Answers,
        backwards: bool,
        script: list[int],
        scripts: list[list[int]],
    ) -> None:
        self._call, self._answers, self._backwards = call, answers, backwards
        self._script, self._scripts = script, scripts
        self._taken: list[int] = []
        self._opened: dict[_Handle, tuple[object, tuple[int, Any]]] = {}

    def outcome(self, values: Sequence[Value]) -> _Outcome:
        call = self._call
        call.signature.extension._pick = self._pick
        try:
            result = call.signature.method(*self._arguments(iter(values)))
            if call.result is None and result is not None:
                raise _Stop(
                    f"gives a {type(result).__name__}, but an `actiondef` changes its arguments "
                    "in place and returns nothing"
                )
            frozen = ((key, self._frozen(data), old) for key, (data, old) in self._opened.items())
            writes = tuple((handle.object, new) for handle, new, old in frozen if new != old)
            return _Outcome(self._from_python(result, call.result) if call.result else None, writes)
        except RunTimeError as error:
            return _Outcome(failure=str(error))

    def _pick(self, options: Iterable[Any]) -> Any:  # noqa: ANN401
        listed = [*islice(options, _MOST_CHOICES + 1)]
        if len(listed) > _MOST_CHOICES or len(self._taken) == _MOST_PICKS:
            raise _Stop(_TOO_MANY)
        # Python orders the strings of a set differently in each process.
        if isinstance(options, set | frozenset) or all(isinstance(e, str) for e in listed):
            listed.sort(key=repr)
        if not listed:
            raise RunTimeError("there is nothing to choose from")
        is_new = len(self._taken) >= len(self._script)
        if is_new:
            self._scripts += ([*self._taken, other] for other in range(1, len(listed)))
        if len(self._scripts) > _MOST_CHOICES:
            raise _Stop(_TOO_MANY)
        self._taken.append(0 if is_new else self._script[len(self._taken)])
        return listed[self._taken[-1]]

    def _arguments(self, values: Iterator[Value]) -> Iterator[object]:
        for each in self._call.arguments:
            if isinstance(each, Callback):
                yield self._callable(each)
            else:
                yield (self._open if each.opens else self._to_python)(next(values), each.sort)

    def _callable(self, callback: Callback) -> Callable[..., object]:
        def apply(*given: object) -> object:
            pairs = zip(given, callback.sort.parameters, strict=True)
            arguments = [self._from_python(*pair) for pair in pairs]
            if any(isinstance(each, _New) for each in arguments):
                raise _Stop("gives a new value to a `fun`, which takes only the model's own")
            answer = self._answers.to(callback.function, arguments)
            return self._to_python(answer, callback.sort.result)

        return apply

    def _to_python(self, value: Value, sort: Sort | None = None) -> object:
        if isinstance(value, Object):
            return _Handle(value, self._backwards)
        if isinstance(value, Constant):
            return value.name
        return bool(value) if isinstance(sort, Boolean) else value

    def _open(self, value: Value, sort: Sort) -> object:
        if not isinstance(value, Object):
            raise RunTimeError(f"null is given as its {sort}")
        assert value.slots is not None
        if isinstance(sort, ArrayOf):
            return tuple(self._to_python(each, sort.element) for each in value.slots)
        handle, shapes = _Handle(value, self._backwards), self._call.names.shapes
        if handle not in self._opened:
            shape, parts = value.slots
            assert isinstance(shape, int)
            data = shapes.thaw(shape, self._parts(parts), backwards=self._backwards)
            self._opened[handle] = data, shapes.freeze(data)
        return self._opened[handle][0]

    def _parts(self, value: Value) -> object:
        is_part = isinstance(value, Object) and value.type in (_ROW, _BAG)
        slots = value.slots if is_part and isinstance(value, Object) else None
        return self._to_python(value) if slots is None else [*map(self._parts, slots)]

    def _frozen(self, data: object) -> tuple[int, Any]:
        try:
            return self._call.names.shapes.freeze(self._call.signature.extension.canonical(data))
        except UnstorableError as error:
            raise _Stop(
                f"keeps {error}; a value is made of numbers, strings, enums, references, lists, "
                "tuples, deques, sets, dicts, Counters and dataclasses"
            ) from None

    def _from_python(self, data: object, sort: Sort) -> Any:  # noqa: ANN401
        names = self._call.names
        match sort, data:
            case Boolean(), bool():
                return int(data)
            case Integer(), int() if not isinstance(data, bool):
                if not (sort.wraps or sort.low <= data <= sort.high):
                    raise RunTimeError(f"{data} is outside {sort}")
                return sort.wrapped(data)
            case Enumeration(), str() if data in sort.members:
                return sort.members[data]
            case Boolean() | Integer() | Enumeration(), _:
                pass
            case _, None:
                return None
            case _, str() if sort == STRING:
                return names.string(data)
            case _, _Handle():
                if names.type_of(sort) in (data.object.type, *data.object.type.supertypes):
                    return data
            case ArrayOf(), list() | tuple():
                return _New(sort, tuple(self._from_python(each, sort.element) for each in data))
            case Extended(), _:
                given = (handle for handle, (each, _) in self._opened.items() if each is data)
                same = (each for each in given if each.object.type is names.type_of(sort))
                return next(same, None) or _New(sort, self._frozen(data))
        raise _Stop(f"gives {reprlib.repr(data)}, where {sort} is needed")
