"""One path through a method, from its unknown inputs to its exit."""

from jmlcheck.bir.builder import Builder
from jmlcheck.bir.code import Claim, Function, Instruction, Topic
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Access, Array, Kind, Record, Trait
from jmlcheck.symbolic.abstraction import UNCHECKED, named_exceptions
from jmlcheck.symbolic.decisions import Dropped, Trail
from jmlcheck.symbolic.induction import Induction
from jmlcheck.symbolic.objects import Cut, Datum, Declared, Endless, Failure, Thing, Thrown, settled
from jmlcheck.symbolic.search import Search
from jmlcheck.translator.jvm.classfile import ENUM, PRIVATE, FieldInfo, Method
from jmlcheck.translator.jvm.descriptors import descriptor_of
from jmlcheck.translator.jvm.linker import Linker
from jmlcheck.translator.specs import Promises

_OTHERS = "each input meets its invariants, but the exit checks only those of `this` and of classes"
_FINAL_STATICS = (
    "what final static fields lead to is as their initialisers left it, and an input shares with "
    "it only an object that such a field holds and that the code can hand on"
)


class Path(Induction):
    def __init__(self, trail: Trail, search: Search, method: Method) -> None:
        super().__init__(trail, search)
        self.method = method
        self.arguments: list[Datum] = []
        """`this` included, unless a constructor makes it."""
        self.result: Datum = None
        self.thrown: Thing | None = None
        self.names: dict[Thing, FieldInfo] = {}
        """The objects that final static fields hold."""
        self.route: tuple[int, ...] | None = None
        """The forks up to the exit. Those of the exit's checks make no other path."""
        self._is_helper = self._has_own_entry = False

    def follow(self) -> None:
        """Raises what ends the path, unless that is a return or an exception that is allowed."""
        try:
            self._initialise_classes()
            self._make_arguments()
            self._call()
        except Thrown as thrown:
            self.thrown = thrown.thing
            if not self._is_allowed(thrown.thing):
                if thrown.thing in self.promised:
                    raise Cut("only a callee's body says why it throws") from None
                claim = Claim("exception", f"uncaught exception: {thrown.thing.type.name}")
                raise Failure(claim, thrown.thing.thrown_at) from None
        except Endless:
            for claim in filter(None, (each.must_end or each.must_not_loop for each in self.calls)):
                raise Failure(claim, self.place) from None
            raise
        finally:
            self._end_route()

    def _end_route(self) -> None:
        if self.route is None:
            self.route = tuple(each.value for each in self.trail.decisions if each.is_fork)

    def op_leave(self, instruction: Instruction, *arguments: Datum) -> None:
        if self.start and self.is_checked and len(self.calls) == 1 and self._has_own_entry:
            self._end_route()
        super().op_leave(instruction, *arguments)

    def assume_invariants(self, thing: Thing) -> None:
        is_helper, self._is_helper = self._is_helper, False
        cls = self.layout.class_of(thing.type)
        if not cls.is_jdk:
            self.initialise(self.classes.stubs.get(cls, cls))
        if not is_helper:
            super().assume_invariants(thing)
        is_this = (
            self.arguments and not self.method.is_static and settled(self.arguments[0]) is thing
        )
        specs = map(self.linker.contracts.class_specs.get, self.linker.classes.hierarchy(cls))
        if not is_this and any(each and each.instance != Promises() for each in specs):
            self.search.remark(Topic.ASSUMPTION, _OTHERS)

    def _initialise_classes(self) -> None:
        for cls in (self.method.owner, *self.search.initialised):
            self.initialise(cls)
        if any(not self.classes.constants_of(each) for each in self.search.initialised):
            self.search.remark(
                Topic.ASSUMPTION, "the sources' classes are initialised before the call"
            )
        self.start = self.tick()
        for statics in self.statics():
            self._name_constants(statics)
            self.forget_variables(statics)
        for statics in () if self._is_of_helper() else self.statics():
            self.assume_of(self.linker.classes[statics.type.name.replace(".", "/")], [], self.start)

    def _name_constants(self, statics: Thing) -> None:
        """An input can be such an object, as a sentinel often is. Most arrays stay private."""
        assert isinstance(statics.type, Record)
        for field in statics.type.fields:
            held = self.read(statics, field.slot) if field.access & Access.FINAL else None
            if isinstance(held, Thing) and not (
                held.type.traits & Trait.VALUE or "$" in field.name
            ):
                info = self.names.setdefault(held, self.classes.info_of(field))
                is_private = isinstance(held.type, Array) and info.access & PRIVATE
                if not is_private or self.classes.fields.is_handed_on(info):
                    self.aliases.append(held)
                if not info.access & ENUM or self._has_state(held):
                    self.search.remark(Topic.ASSUMPTION, _FINAL_STATICS)

    def _has_state(self, constant: Thing) -> bool:
        assert isinstance(constant.type, Record)
        for each in constant.type.fields:
            held = self.read(constant, each.slot)
            leads_on = isinstance(held, Thing) and not held.type.traits & Trait.VALUE
            if each.owner != "java.lang.Enum" and (leads_on or not each.access & Access.FINAL):
                return True
        return False

    def _make_arguments(self) -> None:
        method = self.method
        declared = self.classes.declared_by(method)[:-1]
        has_this = not (method.is_static or method.is_constructor)
        declared[:0] = [Declared(descriptor_of(method.owner.name))] * has_this
        self.arguments = [self.unknown(each, self.start, 0) for each in declared]
        if method.is_constructor and any("this$" in each for each in method.owner.fields):
            self.arguments[0].is_null = False
        if has_this:
            self._is_helper = self._is_of_helper()
            self.arguments[0].is_null = False
            self.thing(self.arguments[0])

    def _is_of_helper(self) -> bool:
        spec = self.linker.contracts.own_spec(self.method)
        return bool(spec and spec.helper)

    def _runs_the_method(self, thing: Thing) -> bool:
        cls, method = self.layout.class_of(thing.type), self.method
        return not method.is_virtual or self.linker.classes.select(cls, method) is method

    def _call(self) -> None:
        method, arguments, seen_from = self.method, self.arguments, None
        if method.is_constructor:
            self.result = self.allocate(self.layout.record(method.owner.name))
            arguments = [self.result, *arguments]
        elif not method.is_static:
            this = self.thing(arguments[0])
            if not self._runs_the_method(this):
                raise Dropped
            seen_from = self.layout.class_of(this.type)
        function = self.linker.function(method, seen_from)
        checks = self.checks_of(method, seen_from or method.owner)
        self._has_own_entry = checks.contract is not None
        self.is_entering = bool(checks.contract or checks.on_arguments)
        self.is_target = True
        result = self.call(function, arguments)
        self._end_route()
        if method.is_constructor:
            self.run(constructed(self.linker, method), [self.result])
        else:
            self.result = result

    def _is_allowed(self, exception: Thing) -> bool:
        """As for a generated harness; but a method with no contract may not fail by accident."""
        classes, cls = self.linker.classes, self.layout.class_of(exception.type)
        is_checked = not any(classes.extends(cls, each) for each in UNCHECKED)
        is_named = cls in named_exceptions(self.linker, self.method)
        return bool(self.start) and (is_checked or is_named or bool(exception.is_deliberate))


def constructed(linker: Linker, constructor: Method) -> Function:
    """What is checked once the outermost constructor has returned."""
    out = Builder()
    linker.contracts.emit_constructed(out, constructor, out.parameter(Kind.REF, ""))
    out.emit(Op.LEAVE_FUNCTION)
    return Function("<constructed>", out.finish)
