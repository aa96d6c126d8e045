"""Turns one method's bytecode into BIR."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property
from heapq import heappop, heappush
from typing import Protocol

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.base.stubs import stub_advice
from jmlcheck.bir.builder import Builder, Label
from jmlcheck.bir.code import Body, Claim, Function, Selector, Topic
from jmlcheck.bir.ops import NO_SUCCESSOR, Mode, Op
from jmlcheck.bir.types import Kind, Type
from jmlcheck.bir.values import Constant
from jmlcheck.translator.classes.assertions import with_assertions_fixed
from jmlcheck.translator.classes.bytecode import CallSite, Catch, branch_successors, joins_of
from jmlcheck.translator.classes.classfile import (
    FINAL,
    NATIVE,
    STATIC,
    ClassFile,
    FieldInfo,
    Method,
    method_name,
)
from jmlcheck.translator.classes.constant_pool import Literal, Member
from jmlcheck.translator.classes.descriptors import (
    PRIMITIVES,
    STRING,
    descriptor_of,
    kind_of,
    signature,
    slots_of,
)
from jmlcheck.translator.classes.errors import MissingClassError, UnsupportedError
from jmlcheck.translator.classes.fragments import fragments_of
from jmlcheck.translator.contracts.methods import Caller
from jmlcheck.translator.contracts.probes import branch_probe, has_own_lines, is_part_of, line_probe
from jmlcheck.translator.lowering import (
    accesses,
    console,
    contention,
    deliberate,
    executors,
    idle,
    intrinsics,
    markers,
    missing,
    orders,
    overflow,
    timeouts,
)
from jmlcheck.translator.lowering.arrays import array_maker
from jmlcheck.translator.lowering.boundary import Boundary
from jmlcheck.translator.lowering.initialisers import Initialisers
from jmlcheck.translator.lowering.mutation import Mutation
from jmlcheck.translator.lowering.protocols import Lookup
from jmlcheck.translator.lowering.roles import roles_of
from jmlcheck.translator.lowering.signals import Signals
from jmlcheck.translator.lowering.stack import Entry, Shape, Stack
from jmlcheck.translator.specs import SYNTHETIC_PREFIX
from jmlcheck.translator.synthetic import callsites
from jmlcheck.translator.synthetic.invokers import INVOKER

_COMPARISONS = {"==": Op.IF_EQ, "!=": Op.IF_NE, "<": Op.IF_LT, "<=": Op.IF_LE}
_MIRRORED = {">": "<", ">=": "<="}
_ELEMENT_BITS = {"B": -8, "C": 16, "S": -16}
_NEVER_CACHED = {(STRING, "hash"), (STRING, "hashIsZero")}
_SHARED_SLOT = f"{SYNTHETIC_PREFIX}variable"
_ASSERTION = Claim("assertion", "assertion failed")


class Linking(Lookup, Protocol):
    """What a `Lowering` needs of the linker, beyond what its helpers look up."""

    initialisers: Initialisers

    @property
    def signals(self) -> Signals | None: ...

    @property
    def harness(self) -> Function | None: ...

    @property
    def enum_values(self) -> Selector: ...

    def mutation_of(self, method: Method) -> Mutation: ...

    def call_site(
        self, caller: Method, index: int, site: CallSite, place: Place | None
    ) -> Method: ...


def why_no_code(method: Method) -> str:
    if method.access & NATIVE:
        return f"the native method {method} has no model, so it cannot be checked"
    return f"{method} is not supported"


class Lowering:
    """The translation of one method's bytecode to BIR.

    Each method named after a `bytecode.Insn` lowers that instruction.
    """

    is_mathematical = False

    def __init__(
        self, linker: Linking, method: Method, seen_from: ClassFile, caller: Caller = Caller.CODE
    ) -> None:
        assert method.code
        self._caller = caller
        self.linker = linker
        self.layout = linker.layout
        self._neighbours = linker.contracts.neighbours
        self.method = method
        self.code = method.code
        self.insns = with_assertions_fixed(method)
        self._mutation = linker.mutation_of(method)
        for index, changed in self._mutation.insns.items():
            self.insns[index] = changed
        wants_lines = linker.options.coverage or linker.options.symbolic
        self._counts_lines = wants_lines and has_own_lines(method) and not self.is_mathematical
        served = linker.contracts.served
        self._is_served = (
            bool(
                served
                and has_own_lines(method)
                and is_part_of(method.owner, linker.classes.hierarchy(served))
            )
            and not self.is_mathematical
        )
        self._seen_from = seen_from
        self._line_starts = sorted(self.code.lines)
        self.index = 0
        self.out = Builder(self.place(0))
        self._names = self._variable_names()
        self.stack = Stack(self.out, self._names, self.is_mathematical)
        self._labels: dict[int, Label] = {}
        self._shapes: dict[int, Shape] = {}
        self._pending: list[int] = []
        self._this = None if method.is_static else 0
        self._parameters: set[int] = set()

    def lower(self) -> Body:
        slots = self.declare_parameters()
        self._parameters = set(slots.values())
        self._boundary = Boundary(
            self.linker,
            self.method,
            self._seen_from,
            self.out,
            slots,
            self._caller,
            signals=self.linker.signals,
            drops_monitor=self._mutation.drops_monitor,
        )
        self._boundary.enter()
        begin = len(self.out.code)
        orders.note_iteration(self)
        self.lower_blocks(0, self._own_catches())
        self._boundary.leave_by_exception(begin)
        if self.method.owner.source:
            self._describe_locals()
        return self.out.finish(roles_of(self.method, self.linker.classes))

    def place(self, index: int) -> Place | None:
        source, position = self.method.owner.source, bisect_right(self._line_starts, index)
        if source is None or not self._line_starts:
            return None
        return Place(source, self.code.lines[self._line_starts[max(position - 1, 0)]])

    def _describe_locals(self) -> None:
        holds = {name: PRIMITIVES.get(descriptor) for _, _, name, descriptor in self.code.variables}
        self.out.registers = [e._replace(holds=holds.get(e.name)) for e in self.out.registers]

    def _variable_names(self) -> dict[tuple[int, Kind], str]:
        names: dict[tuple[int, Kind], str] = {}
        for _, slot, name, descriptor in self.code.variables:
            key = slot, kind_of(descriptor)
            # A shared slot has no name to show, but one that holds a reference is still a variable.
            shared = _SHARED_SLOT if key[1] is Kind.REF else ""
            names[key] = name if names.get(key, name) == name else shared
        return names

    def declare_parameters(self) -> dict[int, int]:
        """Gives the register of the parameter in each slot."""
        registers, slot = {}, 0
        for descriptor in self.method.parameter_types:
            kind = kind_of(descriptor)
            registers[slot] = self.out.parameter(kind, self._names.get((slot, kind), ""))
            slot += slots_of(descriptor)
        for slot, register in registers.items():
            self.stack.bind_parameter(slot, self.stack.kind_of(register), register)
        return registers

    def _own_catches(self) -> list[Catch]:
        if not (self.code.catches and self.method.owner.source):
            return self.code.catches
        starts = {fragment.begin + 1 for fragment in fragments_of(self.method)}
        return [catch for catch in self.code.catches if catch.begin not in starts]

    def lower_blocks(self, first: int, catches: Sequence[Catch]) -> None:
        starts = joins_of(self.insns)
        starts.update(index for catch in catches for index in catch[:3])
        self.reach(first, ())
        exception = self.stack.crossing_register(0, Kind.REF)
        for catch in catches:
            self.reach(catch.target, (Entry(exception, Kind.REF),))
        spans = []
        while self._pending:
            start = heappop(self._pending)
            code = self.out.code
            if code and code[-1].op is Op.JUMP and code[-1].operand is self._labels[start]:
                code.pop()
            spans.append((start, self.out.here(self._labels[start]).index))
            self._lower_block(start, starts)

        ends = [begin for _, begin in spans[1:]] + [len(self.out.code)]
        for catch in catches:
            try:
                caught = self.layout.record(catch.class_name) if catch.class_name else None
            except MissingClassError:
                continue  # nothing can throw an instance of it
            for (start, begin), end in zip(spans, ends, strict=True):
                if catch.begin <= start < catch.end:
                    self.out.catch(begin, end, self._labels[catch.target], caught, exception)

    def _lower_block(self, start: int, starts: set[int]) -> None:
        self.stack.entries = list(self._shapes[start])
        code = self.out.code
        for self.index in range(start, len(self.insns)):  # noqa: B020
            name, args = self.insns[self.index]
            self.out.place = self.place(self.index)
            self.stack.next_instruction()
            if self._counts_lines or self._is_served:
                self._emit_probes(start)
            emitted = len(code)
            try:
                getattr(self, name)(*args)
            except MissingClassError as error:
                self._lacks(error)
            except UnsupportedError as error:
                self.refuse(str(error))
            last = code[-1].op if len(code) > emitted else None
            if last in NO_SUCCESSOR or last in (Op.JUMP, Op.SELECT):
                return
            if self.index + 1 in starts:
                self.goto(self.index + 1)
                return
        raise ValueError("control runs off the end of the method")

    def _emit_probes(self, start: int) -> None:
        """`COVER` is more exact, but keeps the search from skipping the retries of a loop."""
        index, place = self.index, self.out.place or Place("", 0)
        if index == start or index in self.code.lines:
            self.out.emit(Op.COVER if self._counts_lines else Op.REACH, operand=line_probe(place))
        if self._is_served and index in self._after_branches:
            self.out.emit(Op.REACH, operand=branch_probe(self.method, index, place))

    @cached_property
    def _after_branches(self) -> set[int]:
        return branch_successors(self.insns)

    def reach(self, target: int, shape: Shape) -> Label:
        if target not in self._labels:
            self._labels[target], self._shapes[target] = Label(), shape
            heappush(self._pending, target)
        return self._labels[target]

    def produce(self, kind: Kind, op: Op, *args: int, operand: object = None) -> None:
        self.stack.push(self.stack.compute(kind, op, *args, operand=operand), kind)

    def constant(self, kind: Kind, value: object) -> int:
        return self.stack.compute(kind, Op.CONSTANT, operand=value)

    # Values and arithmetic

    def nop(self) -> None:
        pass

    def inline(self, lower: Callable[["Lowering"], None]) -> None:
        """For code that the translator makes up."""
        lower(self)

    def go_on(self) -> None:
        """After code whose last instruction has no successor, but which can be jumped over."""
        self.constant(Kind.INT, 0)

    def mark(self, mark: Diagnostic) -> None:
        self.out.emit(Op.REACH, operand=mark)

    def refuse(self, message: str) -> None:
        self.out.emit(Op.REFUSE, self.constant(Kind.REF, self.layout.string(message)))

    def _lacks(self, error: MissingClassError) -> None:
        if self.method.owner.origin and not self.method.is_model:
            missing.throw(self, error)
        else:
            self.refuse(str(error.needed_by(self.method.owner.origin)))

    def assume(self, text: str) -> None:
        assumed = self.constant(Kind.REF, self.layout.string(text))
        self.out.emit(Op.REMARK, assumed, operand=Topic.ASSUMPTION)

    def literal(self, literal: Literal) -> None:
        if len(literal.type) == 1:
            self.produce(kind_of(literal.type), Op.CONSTANT, operand=literal.value)
        elif literal.type == "null":
            self.produce(Kind.REF, Op.CONSTANT)
        elif literal.type == "string":
            self.produce(Kind.REF, Op.CONSTANT, operand=self.layout.string(str(literal.value)))
        elif literal.type == "class":
            executors.note_type_test(self, str(literal.value))
            mirror = self.layout.mirror(descriptor_of(str(literal.value)))
            self.produce(Kind.REF, Op.CONSTANT, operand=mirror)
        else:
            raise UnsupportedError(f"a {literal.type} constant is not supported")

    def load(self, kind: Kind, slot: int) -> None:
        is_this = slot == 0 and not self.method.is_static
        self.stack.push(self.stack.local(slot, kind), kind, is_this=is_this)

    def store(self, kind: Kind, slot: int) -> None:
        self.stack.store(slot, kind)

    def increment(self, slot: int, amount: int) -> None:
        local = self.stack.local(slot, Kind.INT)
        self.stack.detach({local})
        operands = local, self.constant(Kind.INT, amount)
        if not self.is_mathematical:
            overflow.check(self, Op.ADD, Kind.INT, operands)
        self.out.emit(Op.ADD, *operands, dst=local)

    def discard(self, words: int) -> None:
        self.stack.pop_words(words)

    def duplicate(self, words: int, under: int) -> None:
        if under:
            self.stack.prepare_to_reorder()
        top = self.stack.pop_words(words)
        skipped = self.stack.pop_words(under)
        self.stack.entries += [*top, *skipped, *top]

    def swap(self) -> None:
        self.duplicate(1, 1)
        self.discard(1)

    def arithmetic(self, op: Op, kind: Kind) -> None:
        operands = self.stack.pop_many(1 if op is Op.NEG else 2)
        overflow.check(self, op, kind, operands)
        self.produce(kind, op, *operands)

    def bitwise(self, op: Op, kind: Kind) -> None:
        self.produce(kind, op, *self.stack.pop_many(2))

    def convert(self, source: Kind, target: Kind) -> None:
        if (source, target) == (Kind.LONG, Kind.INT):
            self.narrow(-32)
        else:
            is_exact = (source, target) == (Kind.INT, Kind.LONG)
            self.produce(target, Op.MOVE if is_exact else Op.CONVERT, self.stack.pop_unconverted())

    def narrow(self, bits: int) -> None:
        if not self.is_mathematical:
            overflow.check_cast(self, bits)
        self.produce(Kind.INT, Op.WRAP, self.stack.pop_unconverted(), operand=bits)

    def compare(self, unordered: int) -> None:
        right, left = self.stack.pop_unconverted(), self.stack.pop_unconverted()
        self.produce(Kind.INT, Op.COMPARE, left, right, operand=unordered)

    # Control

    def goto(self, target: int) -> None:
        self.out.emit(Op.JUMP, operand=self.reach(target, self.stack.settle()))

    def branch(self, target: int, relation: str, operands: int) -> None:
        args = [self.stack.pop_unconverted() for _ in range(operands)][::-1]
        if operands == 1 and relation in ("==", "!="):
            op = Op.IF_ZERO if relation == "==" else Op.IF_NONZERO
        else:
            args += [self.constant(Kind.INT, 0) for _ in range(2 - operands)]
            if Kind.MATH in map(self.stack.kind_of, args) and relation not in ("==", "!="):
                order = self.stack.compute(Kind.INT, Op.COMPARE, *args, operand=0)
                args = [order, self.constant(Kind.INT, 0)]
            if relation in _MIRRORED:
                relation, args = _MIRRORED[relation], args[::-1]
            op = _COMPARISONS[relation]
        self.out.emit(op, *args, operand=self.reach(target, self.stack.settle()))

    def switch(self, default: int, cases: dict[int, int]) -> None:
        key, shape = self.stack.pop(), self.stack.settle()
        labels = {value: self.reach(target, shape) for value, target in cases.items()}
        self.out.emit(Op.SELECT, key, operand=(labels, self.reach(default, shape)))

    def leave(self, has_result: bool) -> None:
        result = self.method.result_type
        self._boundary.leave_normally(
            self.stack.pop_typed([result] if has_result or result != "V" else [])
        )

    def throw(self) -> None:
        deliberate.note_thrown(self, thrown := self.stack.pop())
        self.out.emit(Op.RAISE, thrown)

    def fail_assertion(self, statement: int) -> None:
        self.out.place = self.place(statement)
        self.out.emit(Op.FAIL, self.stack.pop(), operand=_ASSERTION)

    def lock(self) -> None:
        console.note_lock(self)
        self.stack.compute(
            Kind.INT, Op.ACQUIRE, self.stack.pop(), self.constant(Kind.INT, Mode.BLOCKING)
        )

    def unlock(self) -> None:
        self.out.emit(Op.RELEASE, self.stack.pop())

    # Objects

    def new(self, class_name: str) -> None:
        if not (cls := self.linker.classes[class_name]).is_jdk:
            self.initialise(cls)
        self.produce(Kind.REF, Op.NEW_RECORD, operand=self.layout.record(class_name))

    def singleton(self, class_name: str) -> None:
        """A lambda that captures nothing is the same object each time."""
        self.initialise(self.linker.classes[class_name])
        instance = Constant(class_name, self.layout.record(class_name))
        self.produce(Kind.REF, Op.CONSTANT, operand=instance)

    def new_array(self, descriptor: str, dimensions: int) -> None:
        if not 0 < dimensions <= len(descriptor) - len(descriptor.lstrip("[")):
            raise ValueError("an array is given more lengths than it has dimensions")
        lengths = self.stack.pop_typed("I" * dimensions)
        if dimensions == 1:
            self.produce(Kind.REF, Op.NEW_ARRAY, *lengths, operand=self.layout.type(descriptor))
        else:
            maker = array_maker(self.layout, descriptor, dimensions)
            self.produce(Kind.REF, Op.CALL, *lengths, operand=maker)

    def length(self) -> None:
        self.produce(Kind.INT, Op.LENGTH, self.stack.pop())

    def load_element(self, letter: str) -> None:
        self.produce(kind_of(letter), Op.GET_SLOT, *self.stack.pop_many(2))

    def store_element(self, letter: str) -> None:
        if letter in _ELEMENT_BITS:
            self.narrow(_ELEMENT_BITS[letter])
        self.out.emit(Op.SET_SLOT, *self.stack.pop_many(3))

    def cast(self, class_name: str) -> None:
        console.note_cast(self, class_name)
        tested = self.stack.entries[-1].register
        if target := self._type_to_test(class_name, tested):
            self.out.emit(Op.CAST, tested, operand=target)

    def instance_of(self, class_name: str) -> None:
        target = self._type_to_test(class_name, self.stack.entries[-1].register)
        tested = self.stack.pop()
        if target:
            self.produce(Kind.INT, Op.INSTANCE_OF, tested, operand=target)
        else:
            self.literal(Literal("I", 0))

    def _type_to_test(self, class_name: str, tested: int) -> Type | None:
        """None if it is missing, which a JVM does not notice when it tests null."""
        try:
            executors.note_type_test(self, class_name)
            return self.layout.type(descriptor_of(class_name))
        except MissingClassError as error:
            with self.out.unless(Op.IF_ZERO, tested):
                self._lacks(error)
            self.go_on()
            return None

    def get_field(self, member: Member) -> None:
        declared, this = self.linker.classes.field(member), self.stack.pop()
        self.produce(
            kind_of(member.descriptor), Op.GET_FIELD, this, operand=self.layout.field(declared)
        )
        self.guard(declared, [this], is_write=False)

    def put_field(self, member: Member) -> None:
        is_own = self.stack.entries[-2].is_this
        args = self.stack.pop_many(2)
        if member[:2] not in _NEVER_CACHED:
            declared = self.linker.classes.field(member)
            self.out.emit(Op.SET_FIELD, *args, operand=self.layout.field(declared))
            self.guard(declared, args[:1], is_write=True)
            if not (is_own or self.is_mathematical):
                self._neighbours.emit_written(self.out, self.method, declared, args[:1])

    def get_static(self, member: Member) -> None:
        declared = self.linker.classes.field(member)
        self.initialise(declared.owner)
        self.produce(
            kind_of(member.descriptor), Op.GET_GLOBAL, operand=self.layout.static(declared)
        )
        self.guard(declared, [], is_write=False)

    def put_static(self, member: Member) -> None:
        declared = self.linker.classes.field(member)
        self.initialise(declared.owner)
        self.out.emit(Op.SET_GLOBAL, self.stack.pop(), operand=self.layout.static(declared))
        self.guard(declared, [], is_write=True)
        if not self.is_mathematical:
            self._neighbours.emit_written(self.out, self.method, declared, [])

    def check_guards(self, declared: FieldInfo, is_write: bool) -> None:
        """For an access that a model has made by the field's slot."""
        this = [] if declared.access & STATIC else [self.stack.pop()]
        self.guard(declared, this, is_write=is_write)

    def guard(self, declared: FieldInfo, this: list[int], *, is_write: bool) -> None:
        owner = self.method.owner
        if not self.is_mathematical and (owner.super_name == INVOKER or not owner.is_jdk):
            following = self.insns[self.index + 1 : self.index + 4]
            self.linker.contracts.guards.emit_check(
                self.out, declared, this, following, is_write=is_write
            )

    def initialise(self, cls: ClassFile) -> None:
        """A library's class waits until its static fields are used, since nobody can tell."""
        is_certain = cls is self.method.owner and self.method.is_static and not cls.is_jdk
        if not is_certain:
            self.linker.initialisers.emit(self.out, cls)

    # Calls

    def invoke(self, how: str, member: Member) -> None:
        if member.owner in intrinsics.CLASSES:
            if self.method.owner.origin and not self.method.is_model:
                raise UnsupportedError(f"only jmlcheck's models may call {method_name(*member)}")
            intrinsics.lower(self, member, self.linker.harness, self.linker.enum_values)
        elif self.linker.signals and self.linker.signals.is_event(member):
            self.linker.signals.lower_event(self)
        elif not (markers.lower(self, member) or accesses.lower(self, how, member)):
            if how == "special":
                member = self.linker.classes.seen_by_super(self.method.owner, member)
            callee = self._resolve(timeouts.called_from(self.method, member))
            if not idle.lower(self, how, callee):
                with (
                    contention.around_call(self, callee),
                    deliberate.watching_call(self, callee, self._parameters),
                ):
                    self.call(how, callee)

    def _resolve(self, member: Member) -> Method:
        try:
            return self.linker.classes.method(member)
        except MissingClassError:
            raise
        except UnsupportedError as error:
            raise self._unsupported_call(str(error), method_name(*member)) from None

    def _unsupported_call(self, message: str, callee: str) -> UnsupportedError:
        """Inside a library, the advice is about the call that the user's code has made."""
        advice = stub_advice(callee) if self.method.owner.source else ""
        return UnsupportedError(message + advice)

    def dynamic(self, site: CallSite) -> None:
        if idle.is_output(self, site):
            site = site._replace(name=callsites.OUTPUT)
        self.call("static", self.linker.call_site(self.method, self.index, site, self.out.place))

    def call(self, how: str, callee: Method, caller: Caller = Caller.CODE) -> None:
        if "WithCaller" in callee.annotations:
            self.literal(Literal("class", self.method.owner.name))
            descriptor = callee.descriptor.replace(")", "Ljava/lang/Class;)")
            callee = callee.owner.methods[callee.name, descriptor]
        linker, count = self.linker, len(callee.parameter_types)
        is_on_this = not callee.is_static and self.stack.entries[-count].is_this
        args = self.stack.pop_typed(callee.parameter_types)
        # A final method is still selected if the receiver's class could give it a contract.
        from_user = not self.method.owner.is_jdk
        is_direct = not from_user and (callee.access | callee.owner.access) & FINAL
        if how == "virtual" and callee.is_virtual and not is_direct:
            selector = linker.selector(callee, from_user=from_user, caller=caller)
            self.emit_call(Op.CALL_VIRTUAL, selector, args, callee.descriptor)
            return
        if callee.is_static and not callee.owner.is_jdk:
            self.initialise(callee.owner)
        elif not callee.is_static and not callee.is_constructor and args[0] != self._this:
            self.out.emit(Op.REQUIRE_NON_NULL, args[0])
        if callee.read_code is None:
            raise self._unsupported_call(why_no_code(callee), str(callee))
        function = linker.function(
            callee, self._seen_from if self.method.is_bridge else None, caller=caller
        )
        self.emit_call(Op.CALL, function, args, callee.descriptor)
        if callee.is_constructor and not is_on_this:
            linker.contracts.emit_constructed(self.out, callee, args[0])
            deliberate.note_made(self, callee, args[0])

    def emit_call(self, op: Op, target: object, args: list[int], descriptor: str) -> None:
        result = signature(descriptor)[1]
        if result == "V":
            self.out.emit(op, *args, operand=target)
        else:
            self.produce(kind_of(result), op, *args, operand=target)
