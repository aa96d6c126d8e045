"""Lowers the methods that clauses were woven into. Their arithmetic never wraps."""

from typing import TYPE_CHECKING

from jmlcheck.bir.code import Shown
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.result import Diagnostic, InputError, Place
from jmlcheck.translator.jvm.bytecode import CallSite, Insn
from jmlcheck.translator.jvm.classfile import FieldInfo, Method
from jmlcheck.translator.jvm.descriptors import OBJECT, PRIMITIVES, kind_of, signature
from jmlcheck.translator.jvm.lowering import Lowering
from jmlcheck.translator.jvm.pool import Literal, Member

if TYPE_CHECKING:
    from jmlcheck.translator.jvm.linker import Linker

_SPEC = "jmlcheck/spec/Spec"
_INTEGRAL = (Kind.INT, Kind.LONG)


def _calls(instruction: Insn, name: str) -> bool:
    return instruction.name == "invoke" and instruction.args[1][:2] == (_SPEC, name)


class ClauseLowering(Lowering):
    is_mathematical = True

    def __init__(self, linker: "Linker", method: Method, place: Place) -> None:
        self._place = place
        super().__init__(linker, method, method.owner)

    def place(self, index: int) -> Place:
        return self._place

    def refuse(self, message: str) -> None:
        raise InputError(Diagnostic(message, self._place))

    def arithmetic(self, op: Op, kind: Kind) -> None:
        if kind not in _INTEGRAL:
            super().arithmetic(op, kind)
            return
        args = [self.stack.pop_unconverted() for _ in range(1 if op is Op.NEG else 2)][::-1]
        self.stack.push(self.stack.compute(Kind.MATH, op, *args), kind)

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
        if self._names_location():
            declared = self.linker.classes.field(member)
            receiver = self.stack.entries[-1].register
            self.out.emit(Op.ALLOW_FIELD, receiver, operand=self.layout.field(declared))
            if not self._may_have_insides(declared):
                self.stack.pop()
                self._skip_value(member)
                return
        super().get_field(member)

    def get_static(self, member: Member) -> None:
        if self._names_location():
            declared = self.linker.classes.field(member)
            group, field = self.layout.static(declared)
            self.out.emit(Op.ALLOW_FIELD, self.constant(Kind.REF, group), operand=field)
            if not self._may_have_insides(declared):
                self._skip_value(member)
                return
        super().get_static(member)

    def _names_location(self) -> bool:
        """Whether the field that this instruction reads is one that a frame lists."""
        following = self.insns[self.index + 1 :]
        return _calls(next(each for each in following if each.name != "cast"), "field")

    def _may_have_insides(self, declared: FieldInfo) -> bool:
        """Reading the field could make the entry an action, so it is read only if need be."""
        if declared.descriptor[0] != "L":
            return False
        cls = self.linker.classes[declared.descriptor[1:-1]]
        above = self.linker.classes.superclasses(cls)
        return cls.is_interface or cls.name == OBJECT or any(c.is_jdk and c.fields for c in above)

    def _skip_value(self, member: Member) -> None:
        self.produce(kind_of(member.descriptor), Op.CONSTANT, operand=0)

    def dynamic(self, site: CallSite) -> None:
        super().call("static", self.linker.call_site(self.method, self.index, site, self._place))

    def call(self, how: str, callee: Method) -> None:
        if callee.owner.name == _SPEC and callee.read_code is None:
            self._lower_spec_call(callee)
            return
        is_support = callee.owner.name.startswith("jmlcheck/spec/")
        if not is_support and not self.linker.contracts.is_pure(callee):
            rule = (
                "is not one of the JDK's queries" if callee.owner.is_jdk else "is not marked pure"
            )
            self.refuse(f"a clause may not call {callee}, which {rule}")
        super().call(how, callee)

    def _lower_spec_call(self, callee: Method) -> None:
        stack, out = self.stack, self.out
        parameters, result = signature(callee.descriptor)
        first = len(stack.entries) - len(parameters)
        entries = stack.entries[first:]
        match callee.name:
            case "show":
                index, value = entries
                if index.literal is not None and index.literal >= 0:
                    text = self.linker.contracts.specs.shown[index.literal]
                    shown = Shown(text, PRIMITIVES.get(result), self.linker.function(self.method))
                    out.emit(Op.SHOW, value.register, operand=shown)
                stack.entries[first:] = [value]
            case "castInt":
                self.narrow(-32)
            case "castLong":
                self.produce(Kind.LONG, Op.WRAP, stack.pop_unconverted(), operand=-64)
            case "keep":
                out.emit(Op.SAVE, entries[1].register, operand=entries[0].literal)
                del stack.entries[first:]
            case "skip":
                self._load_saved()
            case "beginOld":
                out.emit(Op.BEGIN_OLD)
                self.produce(Kind.INT, Op.CONSTANT, operand=0)
            case "endOld":
                out.emit(Op.END_OLD)
                del stack.entries[first]
            case "field":
                was_read = self.insns[self.index - 1].name in ("get_field", "get_static", "cast")
                if kind_of(parameters[0]) is Kind.REF and was_read:
                    out.emit(Op.ALLOW_INSIDES, entries[0].register)
                stack.pop_unconverted()
            case "range":
                out.emit(Op.ALLOW_RANGE, *stack.pop_many(3))
            case _:  # elements, fields
                out.emit(Op.ALLOW_ALL, stack.pop())

    def _load_saved(self) -> None:
        """Jumps over the expression, which is there only to give the value its type."""
        end = next(i for i in range(self.index, len(self.insns)) if _calls(self.insns[i], "saved"))
        kind = kind_of(signature(self.insns[end].args[1].descriptor)[1])
        key = self.stack.entries.pop().literal
        held_as = Kind.MATH if kind in _INTEGRAL else kind
        self.stack.push(self.stack.compute(held_as, Op.SAVED, operand=key), kind)
        self.goto(end + 1)
