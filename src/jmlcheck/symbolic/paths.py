"""One path through a method, from its unknown inputs to its exit."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from jmlcheck.bir.builder import Builder
from jmlcheck.bir.code import Claim, Contract, Function, Topic
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Array, Kind, Trait, Type
from jmlcheck.result import Place
from jmlcheck.symbolic.abstraction import Abstraction
from jmlcheck.symbolic.calculations import Calculations
from jmlcheck.symbolic.checks import Checks
from jmlcheck.symbolic.classes import RECORD
from jmlcheck.symbolic.construction import Construction
from jmlcheck.symbolic.decisions import Trail
from jmlcheck.symbolic.endings import End, Failure, Reason
from jmlcheck.symbolic.environment import Environment
from jmlcheck.symbolic.frames import Frames
from jmlcheck.symbolic.heap import Heap
from jmlcheck.symbolic.histories import Histories
from jmlcheck.symbolic.induction import Induction
from jmlcheck.symbolic.inputs import Inputs
from jmlcheck.symbolic.instructions import Constants, Instructions
from jmlcheck.symbolic.interpreter import Interpreter
from jmlcheck.symbolic.making import Maker
from jmlcheck.symbolic.objects import (
    ENTRY,
    Datum,
    Making,
    Origin,
    Reference,
    Thing,
    Thrown,
    Unknown,
    settled,
)
from jmlcheck.symbolic.search import Search
from jmlcheck.symbolic.stand_ins import stand_in_for
from jmlcheck.symbolic.statics import Statics
from jmlcheck.symbolic.tables import Tables
from jmlcheck.symbolic.texts import Texts
from jmlcheck.translator.contracts.invariants import Point
from jmlcheck.translator.harness.exceptions import Exceptions, Standing
from jmlcheck.translator.harness.facts import nullable_parameters
from jmlcheck.translator.harness.generics import JavaType
from jmlcheck.translator.jvm.classfile import PRIVATE, ClassFile, Method
from jmlcheck.translator.jvm.linker import Linker

_TWO_BOUNDS = re.compile(r":L([\w/$]+)(?:<[^:]*>)?;(?=:L([\w/$]+))")
RUNNERS = {
    part.__name__.lower(): [name for name in dir(part) if name.startswith("op_")]
    for part in (Interpreter, Checks, Frames, Constants, Instructions, Environment, Tables)
}
"""The parts of a path that run instructions, each with its methods for that."""


class Path:
    """It owns a heap, inputs, an interpreter and checks, and their helpers."""

    def __init__(self, trail: Trail, search: Search, method: Method) -> None:
        self.trail, self.search, self.method, self.classes = trail, search, method, search.classes
        self.linker, self.layout = search.classes.linker, search.classes.layout
        self.operations = search.operations
        self.prefix = f"{method.owner}."
        self.arguments: list[Datum] = []
        """`this` included."""
        self.result: Datum = None
        self.thrown: Thing | None = None
        self.route: tuple[int, ...] | None = None
        """The forks up to the exit. Those of the exit's checks make no other path."""
        self.is_repeatable = True
        """It makes no choice, such as a random draw, that its input does not decide."""
        self.replaced: dict[Method, None] = {}
        """The methods with a body that this path did not run."""
        self.summarised: dict[Place | None, None] = {}
        """The invariants that stood in for a loop on this path."""
        self._has_own_entry = False
        self._stand_ins: dict[Function, str] = search.once("stand-ins", dict)

        self.heap = Heap(trail, self._unknown_in)
        self.inputs = Inputs(self)
        self.interpreter = Interpreter(self)
        self.checks = Checks(self)
        self.maker = Maker(self)
        self.construction, self.histories = Construction(self), Histories(self)
        self.statics = Statics(self)
        self.calculations = Calculations(self)
        self.texts, self.tables = Texts(self), Tables(self)
        self.constants, self.instructions = Constants(self), Instructions(self)
        self.environment, self.frames = Environment(self), Frames(self)
        self.abstraction, self.induction = Abstraction(self), Induction(self)
        for part, names in RUNNERS.items():
            self.interpreter.ops |= {each: getattr(getattr(self, part), each) for each in names}

    def follow(self) -> None:
        """Raises End or Failure, unless the call returns, or throws what it may."""
        try:
            self._prepare()
            self.heap.begin_call()
            self._call()
        except Thrown as thrown:
            self.thrown = thrown.thing
            if not self._is_allowed(thrown.thing):
                claim = Claim("exception", f"uncaught exception: {thrown.thing.type.name}")
                raise Failure(claim, thrown.thing.thrown_at) from None
        except Failure as failure:
            self.abstraction.excuse(failure)
            raise
        except End as end:
            claims = (each.must_end for each in self.checks.calls if each.must_end)
            if end.reason is Reason.ENDLESS and (broken := next(claims, None)):
                raise Failure(broken, self.interpreter.place) from None
            raise
        finally:
            self._end_route()

    def _unknown_in(self, thing: Thing, slot: int, time: int) -> Datum:
        return self.inputs.unknown_in(thing, slot, time)

    def bound(self, text: str) -> None:
        self.search.remark(Topic.BOUND, text)

    def has_skipped_to(self, time: int) -> bool:
        """Whether code that was not run may have made what dates from then, beyond any bound."""
        return time > ENTRY and bool(self.replaced or self.summarised)

    def class_of_statics(self, group: Type) -> ClassFile:
        return self.linker.classes[group.name.replace(".", "/")]

    def stand_in(self, function: Function, arguments: Sequence[Datum]) -> Datum:
        """The result of a call whose body is not to run, or else `NotImplemented`."""
        if (name := self._stand_ins.get(function)) is None:
            name = self._stand_ins[function] = stand_in_for(function.name)
        if name:
            part, _, method = name.partition(".")
            return getattr(getattr(self, part), method)(function, arguments)
        is_possible = self.classes.stubs or self.search.is_modular
        return self.abstraction.call(function, arguments) if is_possible else NotImplemented

    def _end_route(self) -> None:
        if self.route is None:
            self.route = tuple(each.value for each in self.trail.decisions if each.is_fork)

    def note_exit(self) -> None:
        if self.heap.clock >= ENTRY and len(self.checks.calls) == 1 and self._has_own_entry:
            self._end_route()

    def _prepare(self) -> None:
        self.tables.choose_direction()
        initialised = [self.method.owner, *self.search.lessons.initialised]
        for cls in initialised:
            self.constants.initialise(cls)
        if any(self.linker.initialisers.function(each) for each in initialised[1:]):
            self.search.remark(Topic.ASSUMPTION, "classes are initialised before the call")
        self.heap.start = self.heap.tick()
        self.statics.set_up()
        self.arguments_of(self.method, None, {}, None)
        if self.maker.makings:
            self.assume_static_invariants()

    def _is_helper(self, method: Method) -> bool:
        spec = self.linker.contracts.own_spec(method)
        return bool(spec and spec.helper)

    def keeps_invariants(self, method: Method) -> bool:
        """Those of all objects and classes that it writes."""
        return not (method.access & PRIVATE or self._is_helper(method))

    def is_excused(self, thing: Thing) -> bool:
        """A helper may be called while the invariants of `this` are false."""
        has_this = self.arguments and not (self.method.is_static or self.method.is_constructor)
        is_this = bool(has_this) and settled(self.arguments[0]) is thing
        return (is_this and self._is_helper(self.method)) or thing in self.histories.exposed

    def assume_static_invariants(self) -> None:
        for statics in () if self._is_helper(self.method) else self.constants.statics():
            self.checks.assume_invariants(self.class_of_statics(statics.type))

    def may_be_narrower(self, array: Unknown) -> bool:
        """A `T[]` holds the other `T`s too. A private array is the class's own, or was given it."""
        holder, descriptor = array.origin.holder, self.layout.descriptor(array.type)
        if "[T" in self.operations.signature_of(self.method):
            self.bound("a `T[]` is no array of a narrower type")
            return False
        is_kept = array.origin.is_private and isinstance(holder, ClassFile)
        return not is_kept or (
            isinstance(holder, ClassFile) and self.operations.takes(holder, descriptor)
        )

    def breaks_a_bound(self, thing: Thing) -> bool:
        """It is an input of a type variable's first bound, and lacks one of the others."""
        details = self.classes.generics.attributes(self.method.owner).details
        text = f"{self.operations.signature_of(self.method)}{details.signature}"
        for first, other in _TWO_BOUNDS.findall(text) if thing.origin else ():
            has = partial(self.classes.extends, self.layout.class_of(thing.type))
            if has(first) and not has(other):
                self.inputs.consider(thing, self.layout.record(other))
                return True
        return False

    def arguments_of(
        self,
        method: Method,
        owner: JavaType | None,
        given: Mapping[int, Datum],
        making: Making | None,
    ) -> list[Datum]:
        """Unknowns, but for those given by position. The checked call belongs to no making."""
        erased, first = method.parameter_types, int(not method.is_static)
        types = [
            *([owner or JavaType(erased[0])] if first else ()),
            *self.classes.declared_by(method, owner),
        ]
        may_be_null = self.search.once(("nulls", method), lambda: self._nullable(method))
        arguments: list[Datum] = [] if making else self.arguments
        for at, (declared, plain) in enumerate(zip(types, erased, strict=False)):
            if at in given or (at == 0 and method.is_constructor):
                arguments.append(given.get(at))
                continue
            origin = self.histories.origin_in(making, declared) if making else Origin()
            arguments.append(value := self.inputs.unknown(declared, 0, origin, plain))
            if isinstance(value, Unknown) and (at < first or not may_be_null[at - first]):
                value.is_null = False
        # Making these later could change static state that the call has already read.
        for at, each in enumerate(arguments):
            is_early = isinstance(each, Unknown) and (at < first or self._runs_code(each.type))
            if is_early and not self.inputs.is_completing and not self.inputs.is_null(each):
                self.inputs.thing(each)
                if not making:
                    self.statics.go_on()
        return arguments

    def _nullable(self, method: Method) -> Sequence[bool]:
        if method.owner.is_jdk:
            return [False] * len(method.parameter_types)
        return nullable_parameters(self.linker.contracts, method, method.owner)

    def _runs_code(self, type_: Type) -> bool:
        cls, lessons = self.layout.class_of(type_), self.search.lessons
        has_statics = any(each.length != 1 for each in self.constants.statics())
        is_made = cls in lessons.built or cls in lessons.constructed or cls.super_name == RECORD
        return has_statics and is_made and not isinstance(type_, Array)

    def call_as_client(self, method: Method, arguments: list[Datum]) -> Datum:
        """Its precondition is assumed. A constructor gives its object, and makes one if need be."""
        seen_from = method.owner
        self.constants.initialise(seen_from)
        if method.is_constructor:
            arguments[0] = arguments[0] or self.heap.allocate(self.layout.record(seen_from.name))
        elif not method.is_static:
            seen_from = self.layout.class_of(self.inputs.thing(arguments[0]).type)
            method = self.linker.classes.select(seen_from, method) if method.is_virtual else method
            method = self.linker.contracts.behind_bridge(method) or method
        function = self.linker.function(method, seen_from)
        checks = self.abstraction.checks_of(method, seen_from)
        self.checks.is_entering = bool(checks.contract or checks.on_arguments)
        if not self.maker.is_making:
            self._has_own_entry = checks.contract is not None
        is_stub = method.owner in self.classes.stubs
        result = (self.interpreter.call if is_stub else self.interpreter.run)(function, arguments)
        if method.is_constructor:
            arguments[0].is_marked |= self.maker.is_making
            return arguments[0]
        return result

    def _call(self) -> None:
        method, arguments, checks = self.method, self.arguments, self.checks
        if method.is_virtual:
            cls = self.layout.class_of(self.inputs.thing(arguments[0]).type)
            if self.linker.classes.select(cls, method) is not method:
                raise End(Reason.COVERED)  # The method that overrides it has a search of its own.
        checks.written = set()
        try:
            self.result = self.call_as_client(method, arguments)
        except Thrown:
            self._check_others()
            raise
        self._end_route()
        if method.is_constructor:
            self.interpreter.run(constructed(self.linker, method), [self.result])
        self._check_others()

    def others_written(self) -> list[Thing]:
        """The objects whose parts the call wrote, and that are still in use.

        The call's own exit sees to those whose fields it wrote itself.
        """
        heap, written = self.heap, self.checks.written
        this = None if self.method.is_static else settled(self.arguments[0])
        parts: dict[Thing, list[Reference]] = {each: [each] for each in self.abstraction.written}
        for reference, owner in self.checks.parts:
            parts.setdefault(owner, []).append(reference)
        declarers = partial(self.linker.contracts.invariants.declarers, static=False)
        owners = [
            each
            for each, held in parts.items()
            if each is not this
            and each not in self.histories.exposed
            and not each.type.traits & Trait.LIBRARY
            and declarers(self.layout.class_of(each.type))
            and (self.abstraction.wrote_everything or written.intersection(heap.held_by(held)))
        ]
        roots = [*self.arguments, self.result, *self.constants.statics()]
        in_use = set(heap.held_by(roots)) if owners else ()
        return [each for each in owners if each in in_use]

    def _check_others(self) -> None:
        has_written = self.checks.written or self.summarised or self.replaced
        if not has_written or not self.keeps_invariants(self.method):
            return
        self._end_route()
        due = [(self.layout.class_of(e.type), [e]) for e in self.others_written()]
        due += ((self.class_of_statics(each.type), []) for each in self.constants.statics())
        for cls, this in due:
            if contract := invariants_of(self.linker, cls, is_static=not this):
                self.checks.enter(contract, this, [Kind.REF] * len(this))
                self.checks.leave(())

    def _is_allowed(self, exception: Thing) -> bool:
        """As for a generated harness; but with no JML too, a method may not fail by accident."""
        if not self.heap.start:
            return False
        if self.abstraction.is_passed_on(exception):
            return True
        method, cls = self.method, self.layout.class_of(exception.type)
        rules = Exceptions(self.linker, method.owner, self.classes.generics)
        standing = rules.standing(method, method.owner, cls, is_deliberate=exception.is_marked)
        if standing is Standing.EXCUSABLE and exception.is_marked:
            self.search.remark(Topic.EXCUSED, f"{method.short_name} throws {cls.simple_name}")
            return True
        if standing is not Standing.DECLARED and exception in self.abstraction.promised:
            raise End(Reason.UNCOVERED, "only a callee's body says why it throws")
        return standing is Standing.DECLARED


def constructed(linker: Linker, constructor: Method) -> Function:
    """What is checked once the outermost constructor has returned."""
    out = Builder()
    linker.contracts.emit_constructed(out, constructor, out.parameter(Kind.REF, ""))
    out.emit(Op.LEAVE_FUNCTION)
    return Function("<constructed>", out.finish)


def invariants_of(linker: Linker, cls: ClassFile, *, is_static: bool) -> Contract | None:
    """A check of those that the class or its instance has."""
    invariants = linker.contracts.invariants
    if not invariants.declarers(cls, static=is_static):
        return None
    return Contract(
        f"the invariants of {cls}", None, invariants.function(cls, is_static, Point.OTHER)
    )
