"""Lowers clauses, fragments and model methods. Their arithmetic never wraps."""

from collections.abc import Sequence

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.bir.code import Body, Function, Shown
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.bytecode import LAMBDA_FACTORY, CallSite
from jmlcheck.translator.classes.classfile import GHOST, MODEL, STATIC, SYNTHETIC, FieldInfo, Method
from jmlcheck.translator.classes.constant_pool import Handle, Literal, Member
from jmlcheck.translator.classes.descriptors import PRIMITIVES, kind_of, signature
from jmlcheck.translator.classes.fragments import SPEC, Fragment, Local, calls, number_before
from jmlcheck.translator.contracts.invariants import Point
from jmlcheck.translator.contracts.methods import Caller
from jmlcheck.translator.contracts.probes import hint_probe
from jmlcheck.translator.lowering import frame_conditions
from jmlcheck.translator.lowering.lowering import Linking, Lowering
from jmlcheck.translator.lowering.stack import Entry
from jmlcheck.translator.specs import SYNTHETIC_PREFIX, Effect, Hint, Specs, fragment_name

_INTEGRAL = (Kind.INT, Kind.LONG)
_ITEMS = "jmlcheck/spec/Items"
_COLLECTIONS = ("jmlcheck/spec/Seq", "jmlcheck/spec/ItemSet")
_REPRESENTS, _GUARDED_BY = (f"{SYNTHETIC_PREFIX}{word}$" for word in ("represents", "GuardedBy"))


class ClauseLowering(Lowering):
    """The lowering of a clause or a model method, whose integers are unbounded."""

    is_mathematical = True

    def __init__(self, linker: Linking, method: Method, place: Place | None) -> None:
        """With no place, each instruction has its own."""
        self._place = place
        self._contracts = linker.contracts
        self._calls_anything = MODEL in method.annotations or method.name.startswith(_GUARDED_BY)
        """What is not known to be pure is then caught as it writes."""
        super().__init__(linker, method, method.owner)

    def place(self, index: int) -> Place | None:
        return self._place or super().place(index)

    def refuse(self, message: str) -> None:
        if MODEL not in self.method.annotations:
            raise InputError(Diagnostic(message, self.out.place))
        super().refuse(message)

    def shown_by(self) -> Function:
        return self.linker.function(self.method)

    def declare_parameters(self) -> dict[int, int]:
        registers = super().declare_parameters()
        declared = list(registers)[not self.method.is_static :]
        for position in _unbounded_parameters(self.method):
            slot = declared[position]
            self.out.emit(Op.MOVE, registers[slot], dst=self.stack.local(slot, Kind.LONG))
        return registers

    def leave(self, has_result: bool) -> None:
        if self.method.annotations.get(MODEL, 0) & 1:
            self._pack(-1)
        super().leave(has_result)

    def arithmetic(self, op: Op, kind: Kind) -> None:
        if kind not in _INTEGRAL:
            super().arithmetic(op, kind)
            return
        args = [self.stack.pop_unconverted() for _ in range(1 if op is Op.NEG else 2)][::-1]
        self.stack.push(self.stack.compute(Kind.MATH, op, *args), kind)

    def increment(self, slot: int, amount: int) -> None:
        self.load(Kind.INT, slot)
        self.produce(Kind.INT, Op.CONSTANT, operand=amount)
        self.arithmetic(Op.ADD, Kind.INT)
        self.store(Kind.INT, slot)

    def bitwise(self, op: Op, kind: Kind) -> None:
        if op is Op.SHL:
            super().bitwise(op, kind)
            return
        right, left = self.stack.pop_unconverted(), self.stack.pop_unconverted()
        width = 64 if kind is Kind.LONG else 32
        self.stack.push(self.stack.compute(Kind.MATH, op, left, right, operand=width), kind)

    def convert(self, source: Kind, target: Kind) -> None:
        if (source, target) == _INTEGRAL:
            self.stack.push(self.stack.pop_unconverted(), target)
        else:
            super().convert(source, target)

    def literal(self, literal: Literal) -> None:
        super().literal(literal)
        if isinstance(literal.value, int):
            self.stack.entries[-1] = self.stack.entries[-1]._replace(literal=literal.value)

    def get_field(self, member: Member) -> None:
        self._read(self.linker.classes.field(member), member)

    get_static = get_field

    def put_field(self, member: Member) -> None:
        declared, fields = self.linker.classes.field(member), self._contracts.fields
        if declared in fields.unbounded:
            self._pack(-1)
        if MODEL in declared.annotations and self.method.name.startswith(_REPRESENTS):
            self.out.emit(Op.LEAVE_FUNCTION, self.stack.pop())
        elif MODEL in declared.annotations:
            self.refuse(f"{declared.name} is a model field, which gets its value from `represents`")
        elif GHOST not in declared.annotations and MODEL not in self.method.annotations:
            self.refuse(f"JML can assign only ghost fields, and {declared.name} is Java's")
        elif fields.is_indirect(declared):
            fields.emit_write(self.out, declared, *self.stack.pop_many(2))
        else:
            (super().put_static if declared.access & STATIC else super().put_field)(member)

    put_static = put_field

    def _read(self, declared: FieldInfo, member: Member) -> None:
        fields, kind = self._contracts.fields, kind_of(member.descriptor)
        if frame_conditions.names_location(self) and not frame_conditions.allow_field(
            self, declared
        ):
            self.produce(kind, Op.CONSTANT, operand=0)
            return
        if fields.is_indirect(declared):
            this = [] if declared.access & STATIC else [self.stack.pop()]
            self.stack.push(
                fields.emit_read(self.out, declared, this, self.stack.temporary(kind)), kind
            )
        else:
            (super().get_static if declared.access & STATIC else super().get_field)(member)
        if declared in fields.unbounded:
            self._unpack()
        elif (owner := member.descriptor[1:-1]) in _COLLECTIONS and GHOST in declared.annotations:
            or_empty = Member(owner, "orEmpty", f"({member.descriptor}){member.descriptor}")
            self.call("static", self.linker.classes.method(or_empty))

    def _pack(self, position: int) -> None:
        """Turns a number on the stack into the `long` that stands for it in a `\\bigint`."""
        word = self.stack.compute(Kind.LONG, Op.MOVE, self.stack.entries[position].register)
        self.stack.entries[position] = Entry(
            self.stack.compute(Kind.MATH, Op.CONVERT, word), Kind.LONG
        )

    def _unpack(self) -> None:
        self.stack.push(self.stack.compute(Kind.MATH, Op.MOVE, self.stack.pop()), Kind.LONG)

    def dynamic(self, site: CallSite) -> None:
        handle = site.arguments[1].value if site.bootstrap.owner == LAMBDA_FACTORY else None
        if isinstance(handle, Handle):
            target = self.linker.classes.method(handle.member)
            if place_of(target, self._contracts.specs):
                _ = self.linker.function(target).body  # Its errors count even if it never runs.
            elif not target.access & SYNTHETIC:
                self._require_pure(target)
            elif MODEL in self.method.annotations and target.name.startswith("lambda$"):
                target.annotations = {MODEL: 0}  # It is part of this method.
        super().call("static", self.linker.call_site(self.method, self.index, site, self.out.place))

    def call(self, how: str, callee: Method, caller: Caller = Caller.CODE) -> None:
        if callee.owner.name == SPEC and callee.read_code is None:
            self._lower_spec_call(callee)
            return
        self._require_pure(callee)
        count = len(signature(callee.descriptor)[0])
        for position in _unbounded_parameters(callee):
            self._pack(position - count)
        super().call(how, callee, caller)
        if callee.annotations.get(MODEL, 0) & 1:
            self._unpack()

    def _require_pure(self, callee: Method) -> None:
        is_support = callee.owner.name.startswith("jmlcheck/spec/")
        if not (is_support or self._calls_anything or self._contracts.is_pure(callee)):
            rule = (
                "is not one of the JDK's queries" if callee.owner.is_jdk else "is not marked pure"
            )
            self.refuse(f"a clause may not call {callee}, which {rule}")

    def _lower_spec_call(self, callee: Method) -> None:
        stack, out = self.stack, self.out
        parameters, result = signature(callee.descriptor)
        first = len(stack.entries) - len(parameters)
        entries = stack.entries[first:]
        match callee.name:
            case "show":
                index, value = entries
                if index.literal is not None and index.literal >= 0:
                    self._show(self._contracts.specs.shown[index.literal], value, result)
                stack.entries[first:] = [value]
            case "inClause":
                stack.entries.pop()
            case "castInt":
                self.narrow(-32)
            case "castLong":
                self.produce(Kind.LONG, Op.WRAP, stack.pop_unconverted(), operand=-64)
            case "wrapped" if result == "I":
                self.narrow(-32)
            case "wrapped" if result == "J":
                self.produce(Kind.LONG, Op.WRAP, stack.pop_unconverted(), operand=-64)
            case "wrapped" | "exact":
                stack.push(stack.pop(), kind_of(result))
            case "pack":
                self._pack(-1)
            case "unpack":
                self._unpack()
            case "wasHit":
                self.produce(Kind.INT, Op.SAVED, operand=stack.entries.pop().literal)
            case "fresh":
                distance = stack.entries.pop().literal
                self.produce(Kind.INT, Op.FRESH, stack.pop(), operand=distance)
            case "invariantFor" | "staticInvariantFor":
                self._ask_invariants(is_static=len(entries) == 1)
            case "keep":
                out.emit(Op.SAVE, entries[1].register, operand=entries[0].literal)
                del stack.entries[first:]
            case "skip":
                self._load_saved()
            case "beginOld":
                out.emit(Op.BEGIN_OLD, operand=stack.entries.pop().literal)
                self.produce(Kind.INT, Op.CONSTANT, operand=0)
            case "endOld":
                out.emit(Op.END_OLD)
                del stack.entries[first]
            case _:
                frame_conditions.lower(self, callee.name, parameters)

    def _show(self, hint: Hint, value: Entry, descriptor: str) -> None:
        if hint.part and descriptor == f"L{_ITEMS};":
            items = Member(_ITEMS, "shown", f"({descriptor})[Ljava/lang/Object;")
            self.stack.push(value.register, Kind.REF)
            self.call("static", self.linker.classes.method(items))
            value = self.stack.entries.pop()
        if hint.part:
            shown = Shown(hint.text, PRIMITIVES.get(descriptor), self.shown_by(), hint.part)
            self.out.emit(Op.SHOW, value.register, operand=shown)
        elif self.linker.options.coverage:
            self.out.emit(Op.REACH, operand=hint_probe(hint))

    def _ask_invariants(self, *, is_static: bool) -> None:
        self.stack.pop()
        maker = self.insns[self.index - 1]
        if is_static:
            name = str(getattr(maker.args[0], "value", ""))
        else:
            name = (
                maker.args[0][2:-1] if maker.name == "new_array" and maker.args[0][1] == "L" else ""
            )
        if not name or not self.linker.classes.exists(name):
            self.refuse("only a class or an interface has invariants")
            return
        cls = self.linker.classes[name]
        if is_static:
            self.initialise(cls)
        function = self._contracts.invariants.function(cls, is_static, Point.QUESTION)
        self.produce(Kind.INT, Op.CALL, *self.stack.pop_many(not is_static), operand=function)

    def _load_saved(self) -> None:
        """Jumps over the expression, which is there only to give the value its type."""
        end = next(i for i in range(self.index, len(self.insns)) if calls(self.insns[i], "saved"))
        kind = kind_of(signature(self.insns[end].args[1].descriptor)[1])
        key = self.stack.entries.pop().literal
        held_as = Kind.MATH if kind in _INTEGRAL else kind
        self.stack.push(self.stack.compute(held_as, Op.SAVED, operand=key), kind)
        self.goto(end + 1)


class FragmentLowering(ClauseLowering):
    """The lowering of a fragment, as a function of the locals that it uses.

    The function returns the fragment's verdict, or the local that the fragment assigns.
    """

    def __init__(self, linker: Linking, fragment: Fragment, function: Function) -> None:
        specs = linker.contracts.specs
        super().__init__(linker, fragment.method, specs.places[fragment_name(fragment.number)])
        self._fragment = fragment
        self._function = function
        self._this = None
        statement = specs.statements.get(fragment.number)
        self._calls_anything = statement is not None and statement.effect is Effect.SET

    def lower_with(self, locals_: Sequence[Local]) -> Body:
        registers = [self.out.parameter(kind, "") for _, kind in locals_]
        for (slot, kind), register in zip(locals_, registers, strict=True):
            self.stack.bind_parameter(slot, kind, register)
        self.lower_blocks(self._fragment.begin + 1, ())
        return self.out.finish()

    def refuse(self, message: str) -> None:
        raise InputError(Diagnostic(message, self.out.place))

    def shown_by(self) -> Function:
        return self._function

    def invoke(self, how: str, member: Member) -> None:
        if member[:2] == (SPEC, "end"):
            for slot, kind in self._fragment.assigns:
                self.load(kind, slot)
        if member[:2] in ((SPEC, "end"), (SPEC, "give")):
            self.out.emit(Op.LEAVE_FUNCTION, *self.stack.pop_many(len(self.stack.entries)))
        else:
            super().invoke(how, member)


def place_of(method: Method, specs: Specs) -> Place | None:
    """Of the clause, if the method is one, or is a lambda in one."""
    is_woven = method.owner.source and not method.owner.origin
    if is_woven and method.name.startswith("lambda$") and method.code:
        is_marked = any(calls(each, "inClause") for each in method.code.insns[1:2])
        return specs.places[fragment_name(number_before(method, 1))] if is_marked else None
    return specs.places.get(method.name)


def _unbounded_parameters(method: Method) -> list[int]:
    bits = method.annotations.get(MODEL, 0) >> 1
    return [position for position in range(bits.bit_length()) if bits >> position & 1]
