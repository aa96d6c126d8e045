"""A program for the kernel that builds an example's input, and calls the method on it."""

from collections.abc import Sequence
from functools import partial

from jmlcheck.bir.builder import Builder, Label
from jmlcheck.bir.code import Global, Program
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Access, Field, Kind, Primitive, Record, Trait
from jmlcheck.bir.values import Constant
from jmlcheck.examples import Answer, Cell, Datum, Example, Form, Item, Link, Named, Plain
from jmlcheck.report.examples import Names
from jmlcheck.symbolic.recipes import RECIPES
from jmlcheck.symbolic.stubs import define_stub
from jmlcheck.translator.harness.code import inline
from jmlcheck.translator.jvm.bytecode import Code, Insn, insn
from jmlcheck.translator.jvm.classfile import FINAL, STATIC, SYNTHETIC, ClassFile, Method
from jmlcheck.translator.jvm.descriptors import BOXES, OBJECT, STRING, descriptor_of, kind_of
from jmlcheck.translator.jvm.linker import Linker
from jmlcheck.translator.jvm.lowering import Lowering
from jmlcheck.translator.jvm.pool import Member

_MOMENT = Field("Input", "moment", 1, Primitive.INT, Access.QUIET)
_STATE = Field("Input", "$state", 0, Primitive.INT, Access.QUIET)


def program_for(example: Example, linker: Linker) -> Program:
    """The linker must be a new one."""
    return _Harness(example, linker).program()


class _Harness:
    def __init__(self, example: Example, linker: Linker) -> None:
        self._example, self._linker = example, linker
        self._classes, self._layout = linker.classes, linker.layout
        indices = range(len(example.before.items))
        self._holders = [Field("Input", f"item{e}", e + 2, None, Access.QUIET) for e in indices]
        record = Record(
            "Input", (_STATE, _MOMENT, *self._holders), traits=Trait.GLOBALS | Trait.LIBRARY
        )
        self._own = Constant("Input", record)
        self._made: list[int] = []
        """The registers of the items, while they are being built."""
        stubbed = dict.fromkeys(e.type for e in example.before.items if e.form is Form.STUB)
        self._stubs = {
            each: define_stub(linker, self._classes[each[1:-1]], self._answers_of)
            for each in stubbed
        }

    def program(self) -> Program:
        owner = self._classes[self._example.owner]
        made = ClassFile(f"{owner.name}$$Input$", FINAL | SYNTHETIC, OBJECT, (), owner.source)
        code = Code([inline(lambda each: self._main(each.out)), insn("leave", False)])
        main = self._classes.define(made).add_method(STATIC | SYNTHETIC, "<call>", "()V", code)
        return self._linker.program(main)

    def _main(self, out: Builder) -> None:
        example, linker = self._example, self._linker
        method = self._classes.method(Member(example.owner, example.method, example.descriptor))
        linker.initialisers.emit(out, method.owner)
        self._build(out, example.before.items)
        for cell in example.before.statics:
            info = self._classes[cell.owner].fields[cell.field]
            linker.initialisers.emit(out, info.owner)
            out.emit(Op.SET_GLOBAL, self._value(out, cell.value), operand=self._layout.static(info))
        arguments = [self._value(out, each) for _, each in example.arguments]
        if method.is_constructor:
            this = out.compute(Kind.REF, Op.NEW_RECORD, operand=self._layout.record(example.owner))
            out.emit(Op.CALL, this, *arguments, operand=linker.function(method))
            linker.contracts.emit_constructed(out, method, this)
        elif example.receiver and method.is_virtual:
            selector = linker.selector(method, from_user=True)
            out.emit(
                Op.CALL_VIRTUAL, self._value(out, example.receiver), *arguments, operand=selector
            )
        else:
            this_too = [] if method.is_static else [self._value(out, example.receiver)]
            out.emit(Op.CALL, *this_too, *arguments, operand=linker.function(method))

    def _build(self, out: Builder, items: Sequence[Item]) -> None:
        name = Names(items)
        self._made = [self._blank(out, each) for each in items]
        # A collection looks at its members as it gets them, and they come after it.
        pairs = [*zip(items, self._made, strict=True)][::-1]
        for item, made in sorted(pairs, key=lambda each: each[0].form is Form.BUILT):
            self._fill(out, item, made)
        for index, (item, made) in enumerate(zip(items, self._made, strict=True)):
            # Once they are published, a trace shows what the method does to them.
            out.emit(Op.SET_GLOBAL, made, operand=Global(self._own, self._holders[index]))
            if item.form is not Form.STRING:
                label = out.constant(Kind.REF, self._layout.string(name(Link(index))))
                out.emit(Op.LABEL, made, label)
        self._made = []

    def _blank(self, out: Builder, item: Item) -> int:
        if item.is_literal:
            return out.constant(Kind.REF, self._layout.string(item.text))
        if item.form is Form.ARRAY:
            length = out.constant(Kind.INT, len(item.elements or ()))
            return out.compute(Kind.REF, Op.NEW_ARRAY, length, operand=self._layout.type(item.type))
        cls = self._stubs[item.type] if item.form is Form.STUB else self._classes[item.type[1:-1]]
        if not cls.is_jdk:
            self._linker.initialisers.emit(out, cls)
        return out.compute(Kind.REF, Op.NEW_RECORD, operand=self._layout.record(cls.name))

    def _fill(self, out: Builder, item: Item, made: int) -> None:
        def call(name: str, descriptor: str, *arguments: int) -> None:
            method = self._classes.method(Member(item.type[1:-1], name, descriptor))
            out.emit(Op.CALL, made, *arguments, operand=self._linker.function(method))

        if item.form is Form.STRING and not item.is_literal:
            text = out.constant(Kind.REF, self._layout.string(item.text))
            call("<init>", f"({descriptor_of(STRING)})V", text)
        elif item.form is Form.BUILT:
            call("<init>", item.constructor, *(self._value(out, each) for each in item.arguments))
            for members in item.additions:
                adder = RECIPES[item.type[1:-1]].adder
                assert adder
                call(*adder, *(self._value(out, each) for each in members))
        for index, each in enumerate(item.elements or ()) if item.form is Form.ARRAY else ():
            out.emit(Op.SET_SLOT, made, out.constant(Kind.INT, index), self._value(out, each))
        for cell in item.cells:
            self._set(out, made, cell)
        if item.form in (Form.OBJECT, Form.STUB):
            out.emit(Op.MARK, made)

    def _set(self, out: Builder, owner: int, cell: Cell) -> None:
        field = self._layout.field(self._classes[cell.owner].fields[cell.field])
        out.emit(Op.SET_FIELD, owner, self._value(out, cell.value), operand=field)

    def _value(self, out: Builder, datum: Datum) -> int:
        match datum:
            case Plain(letter, value, is_boxed):
                bits = out.constant(Kind.LONG if letter in "JD" else Kind.INT, value)
                number = out.compute(kind_of(letter), Op.MOVE, bits)
                if not is_boxed:
                    return number
                box = Member(BOXES[letter], "valueOf", f"({letter}){descriptor_of(BOXES[letter])}")
                function = self._linker.function(self._classes.method(box))
                return out.compute(Kind.REF, Op.CALL, number, operand=function)
            case Named(owner, name):
                self._linker.initialisers.emit(out, self._classes[owner])
                variable = self._layout.static(self._classes[owner].fields[name])
                return out.compute(Kind.REF, Op.GET_GLOBAL, operand=variable)
            case Link(index) if self._made:
                return self._made[index]
            case Link(index):
                holder = Global(self._own, self._holders[index])
                return out.compute(Kind.REF, Op.GET_GLOBAL, operand=holder)
        return out.constant(Kind.REF, None)

    def _answers_of(self, method: Method) -> list[Insn]:
        return [inline(partial(self._answer, method)), insn("leave", method.result_type != "V")]

    def _answer(self, method: Method, lowering: Lowering) -> None:
        out, done = lowering.out, Label()
        kind = kind_of(method.result_type)
        result = out.register(kind)
        moment = out.compute(Kind.INT, Op.GET_GLOBAL, operand=Global(self._own, _MOMENT))
        for answer in self._example.answers:
            if (answer.method, answer.descriptor) == (method.name, method.descriptor):
                other = Label()
                out.emit(Op.IF_NE, moment, out.constant(Kind.INT, answer.moment), operand=other)
                for position, each in ((-1, answer.receiver), *answer.arguments):
                    out.emit(Op.IF_NE, position + 1, self._value(out, each), operand=other)
                self._act(out, answer, result)
                out.emit(Op.JUMP, operand=done)
                out.here(other)
        out.emit(Op.DROP)
        out.here(done)
        lowering.go_on()
        if method.result_type != "V":
            lowering.stack.push(result, kind)

    def _act(self, out: Builder, answer: Answer, result: int) -> None:
        if not answer.is_pure:
            later = out.constant(Kind.INT, answer.moment + 1)
            out.emit(Op.SET_GLOBAL, later, operand=Global(self._own, _MOMENT))
        for owner, cell in answer.writes:
            self._set(out, self._value(out, owner), cell)
        if answer.thrown:
            thrown = out.compute(
                Kind.REF, Op.NEW_RECORD, operand=self._layout.record(answer.thrown)
            )
            for cell in answer.thrown_with:
                self._set(out, thrown, cell)
            out.emit(Op.RAISE, thrown)
        elif not answer.descriptor.endswith("V"):
            out.emit(Op.MOVE, self._value(out, answer.result), dst=result)
