"""One path through a method, from its unknown inputs to its exit."""

from collections.abc import Sequence

from jmlcheck.base.diagnostics import Place
from jmlcheck.bir.code import Claim, Function, Topic
from jmlcheck.bir.types import Type
from jmlcheck.engines.symbolic import samples
from jmlcheck.engines.symbolic.abstraction import Abstraction
from jmlcheck.engines.symbolic.calculations import Calculations
from jmlcheck.engines.symbolic.checks import Checks
from jmlcheck.engines.symbolic.clients import Client
from jmlcheck.engines.symbolic.construction import Construction
from jmlcheck.engines.symbolic.decisions import PathCondition
from jmlcheck.engines.symbolic.endings import End, Failure, Reason
from jmlcheck.engines.symbolic.environment import Environment
from jmlcheck.engines.symbolic.frame_conditions import Frames
from jmlcheck.engines.symbolic.heap import Heap
from jmlcheck.engines.symbolic.histories import Histories
from jmlcheck.engines.symbolic.induction import Induction
from jmlcheck.engines.symbolic.inputs import Inputs
from jmlcheck.engines.symbolic.instructions import Constants, Instructions
from jmlcheck.engines.symbolic.interpreter import Interpreter
from jmlcheck.engines.symbolic.invariants import Invariants, constructed
from jmlcheck.engines.symbolic.making import Maker
from jmlcheck.engines.symbolic.objects import ENTRY, Datum, SymbolicObject, Thrown
from jmlcheck.engines.symbolic.search import Search
from jmlcheck.engines.symbolic.stand_ins import stand_in_for
from jmlcheck.engines.symbolic.statics import Statics
from jmlcheck.engines.symbolic.tables import Tables
from jmlcheck.engines.symbolic.texts import Texts
from jmlcheck.translator.classes.classfile import ClassFile, Method
from jmlcheck.translator.targets.generated.exceptions import Exceptions, Standing

RUNNERS = {
    part.__name__.lower(): [name for name in dir(part) if name.startswith("op_")]
    for part in (Interpreter, Checks, Frames, Constants, Instructions, Environment, Tables)
}
"""The parts of a path that run instructions, each with its methods for that."""


class Path:
    """One path through a method. It owns a heap, inputs, an interpreter, checks and helpers."""

    def __init__(self, condition: PathCondition, search: Search, method: Method) -> None:
        self.condition, self.search, self.method, self.classes = (
            condition,
            search,
            method,
            search.classes,
        )
        self.linker, self.layout = search.classes.linker, search.classes.layout
        self.operations = search.operations
        self.prefix = f"{method.owner}."
        self.arguments: list[Datum] = []
        """`this` included."""
        self.result: Datum = None
        self.thrown: SymbolicObject | None = None
        self.route: tuple[int, ...] | None = None
        """The forks up to the exit. Those of the exit's checks make no other path."""
        self.is_repeatable = True
        """It makes no choice, such as a random draw, that its input does not decide."""
        self.replaced: dict[Method, None] = {}
        """The methods with a body that this path did not run."""
        self.summarised: dict[Place | None, None] = {}
        """The invariants that stood in for a loop on this path."""
        self._stand_ins: dict[Function, str] = search.once("stand-ins", dict)

        self.heap = Heap(condition, self._unknown_in)
        self.inputs = Inputs(self)
        self.interpreter = Interpreter(self)
        self.checks = Checks(self)
        self.client, self.invariants = Client(self), Invariants(self)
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
            self.thrown = thrown.obj
            if not self._is_allowed(thrown.obj):
                claim = Claim("exception", f"uncaught exception: {thrown.obj.type.name}")
                raise Failure(claim, thrown.obj.thrown_at) from None
        except Failure as failure:
            self.abstraction.excuse(failure)
            raise
        except End as end:
            claims = (each.must_end for each in self.checks.calls if each.must_end)
            if end.reason is Reason.ENDLESS and (broken := next(claims, None)):
                raise Failure(broken, self.interpreter.place) from None
            raise
        finally:
            self.end_route()

    def _unknown_in(self, obj: SymbolicObject, slot: int, time: int) -> Datum:
        return self.inputs.unknown_in(obj, slot, time)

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

    def end_route(self) -> None:
        if self.route is None:
            self.route = tuple(each.value for each in self.condition.decisions if each.is_fork)

    def note_exit(self) -> None:
        if self.heap.clock >= ENTRY and len(self.checks.calls) == 1 and self.client.has_own_entry:
            self.end_route()

    def _prepare(self) -> None:
        self.tables.choose_direction()
        initialised = [self.method.owner, *self.search.lessons.initialised]
        for cls in initialised:
            self.constants.initialise(cls)
        if any(self.linker.initialisers.function(each) for each in initialised[1:]):
            self.search.remark(Topic.ASSUMPTION, "classes are initialised before the call")
        self.heap.start = self.heap.tick()
        self.statics.set_up()
        self.client.arguments_of(self.method, None, {}, None)
        if self.maker.makings:
            self.invariants.assume_static()

    def _call(self) -> None:
        method, arguments, checks = self.method, self.arguments, self.checks
        if method.is_virtual:
            cls = self.layout.class_of(self.inputs.object_of(arguments[0]).type)
            if self.linker.classes.select(cls, method) is not method:
                raise End(Reason.BOUND, samples.OVERRIDDEN)
        checks.written = set()
        try:
            self.result = self.client.call(method, arguments)
        except Thrown:
            self.invariants.check_others()
            raise
        self.end_route()
        if method.is_constructor:
            self.interpreter.run(constructed(self.linker, method), [self.result])
        self.invariants.check_others()

    def _is_allowed(self, exception: SymbolicObject) -> bool:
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
