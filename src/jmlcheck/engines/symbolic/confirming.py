"""A program for the kernel that builds an example's input, and calls the method on it."""

from collections.abc import Sequence
from functools import partial

from jmlcheck.bir.builder import Builder, Label
from jmlcheck.bir.code import Global, Program
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Access, Field, Kind, Primitive, Record, Trait
from jmlcheck.bir.values import Constant
from jmlcheck.engines.symbolic.invariants import invariants_of
from jmlcheck.engines.symbolic.recipes import AN_OBJECT
from jmlcheck.engines.symbolic.stubs import define_stub
from jmlcheck.result.examples import (
    Action,
    Answer,
    Cell,
    Datum,
    Example,
    Form,
    Item,
    Link,
    Named,
    Plain,
    Step,
)
from jmlcheck.result.names import Names
from jmlcheck.translator.classes.bytecode import Code, Insn, insn
from jmlcheck.translator.classes.classfile import FINAL, STATIC, SYNTHETIC, ClassFile, Method
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import BOXES, OBJECT, STRING, descriptor_of, kind_of
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.lowering.lowering import Lowering
from jmlcheck.translator.targets.generated.code import inline

_MOMENT = Field("Input", "moment", 1, Primitive.INT, Access.QUIET)
_STATE = Field("Input", "$state", 0, Primitive.INT, Access.QUIET)
_EQUALS = Member("java/util/Objects", "equals", f"({AN_OBJECT * 2})Z")


def program_for(example: Example, linker: Linker) -> Program:
    """The linker must be a new one."""
    return _Harness(example, linker).program()


class _Harness:
    def __init__(self, example: Example, linker: Linker) -> None:
        self._kind = (example.failure or "").partition(":")[0]
        self._example, self._linker, self._items = example, linker, example.before.items
        self._classes, self._layout, self._name = linker.classes, linker.layout, Names(self._items)
        indices = range(len(self._items))
        self._holders = [Field("Input", f"item{e}", e + 2, None, Access.QUIET) for e in indices]
        record = Record(
            "Input", (_STATE, _MOMENT, *self._holders), traits=Trait.GLOBALS | Trait.LIBRARY
        )
        self._own = Constant("Input", record)
        self._made: dict[int, int] = {}
        """The registers of the items that are not published yet."""
        stubbed = dict.fromkeys(each.type for each in self._items if each.form is Form.STUB)
        self._stubs = {
            each: define_stub(linker, self._classes[each[1:-1]], self._answers_of)
            for each in stubbed
        }

    def program(self) -> Program:
        owner = self._classes[self._example.owner]
        made = ClassFile(f"{owner.name}$$Input$", FINAL | SYNTHETIC, OBJECT, (), owner.source)
        code = Code([inline(self._main), insn("leave", False)])
        main = self._classes.define(made).add_method(STATIC | SYNTHETIC, "<call>", "()V", code)
        return self._linker.program(main)

    def _main(self, lowering: Lowering) -> None:
        example, linker, out = self._example, self._linker, lowering.out
        linker.initialisers.emit(out, self._classes[example.owner])
        plain = {at: each for at, each in enumerate(self._items) if not each.is_built}
        self._made = {at: self._blank(out, each) for at, each in plain.items()}
        for at, item in plain.items():
            self._fill(out, item, self._made[at])
        for at in plain:
            self._publish(out, at, self._made.pop(at))
        for cell in example.before.statics:
            if not self._is_built(cell.value):
                self._set(out, cell, ())
        for step in example.steps:
            self._perform(out, step)
        given: list[Datum] = [example.receiver] if example.receiver else []
        given += (each for _, each in example.arguments)
        member = Member(example.owner, example.method, example.descriptor)
        out.emit(Op.BEGIN_ATOMIC)  # With no action in it, a loop runs for ever by itself.
        begin = len(out.code)
        self._call(out, self._classes.method(member), given, None)
        with out.catching(begin) as thrown:
            if self._kind == "exception":
                out.emit(Op.RAISE, thrown)
        self._check_invariants(out)
        lowering.go_on()

    def _check_invariants(self, out: Builder) -> None:
        linker = self._linker
        for at, item in enumerate(self._items):
            is_own = item.form is Form.OBJECT and self._classes.exists(item.type[1:-1])
            if is_own and (
                check := invariants_of(linker, self._classes[item.type[1:-1]], is_static=False)
            ):
                with out.unless(Op.IF_ZERO, made := self._value(out, Link(at))):
                    out.emit(Op.CHECK, made, operand=check)
        for cls in self._classes.of_user:
            if check := invariants_of(linker, cls, is_static=True):
                is_ready = out.compute(Kind.INT, Op.INITIALISED, operand=self._layout.statics(cls))
                with out.unless(Op.IF_ZERO, is_ready):
                    out.emit(Op.CHECK, operand=check)

    def _is_built(self, datum: Datum) -> bool:
        return isinstance(datum, Link) and self._items[datum.item].is_built

    def _publish(self, out: Builder, index: int, made: int) -> None:
        """From then on a trace shows what the code does to it."""
        out.emit(Op.SET_GLOBAL, made, operand=Global(self._own, self._holders[index]))
        if self._items[index].form is not Form.STRING:
            label = out.constant(Kind.REF, self._layout.string(self._name(Link(index))))
            out.emit(Op.LABEL, made, label)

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
        if item.form is Form.STRING and not item.is_literal:
            text = out.constant(Kind.REF, self._layout.string(item.text))
            copy = self._classes.method(Member(STRING, "<init>", f"({descriptor_of(STRING)})V"))
            out.emit(Op.CALL, made, text, operand=self._linker.function(copy))
        for index, each in enumerate(item.elements or ()):
            out.emit(Op.SET_SLOT, made, out.constant(Kind.INT, index), self._value(out, each))
        for cell in item.cells:
            self._set(out, cell, [made])
        if item.form in (Form.OBJECT, Form.STUB):
            out.emit(Op.MARK, made)

    def _set(self, out: Builder, cell: Cell, owner: Sequence[int]) -> None:
        """With no owner, the field is static."""
        value = self._value(out, cell.value)
        if not cell.owner:
            out.emit(Op.SET_SLOT, *owner, out.constant(Kind.INT, int(cell.field)), value)
            return
        info = self._classes[cell.owner].fields[cell.field]
        if owner:
            out.emit(Op.SET_FIELD, *owner, value, operand=self._layout.field(info))
        else:
            self._linker.initialisers.emit(out, info.owner)
            out.emit(Op.SET_GLOBAL, value, operand=self._layout.static(info))

    def _perform(self, out: Builder, step: Step) -> None:
        begin, member = len(out.code), Member(step.owner, step.name, step.descriptor)
        if step.action is Action.SET:
            owner = [self._value(out, each) for each in step.arguments[:-1]]
            self._set(out, Cell(*member, step.arguments[-1]), owner)
            return
        if step.action is Action.GET and not step.owner:
            array, index = (
                self._value(out, step.arguments[0]),
                out.constant(Kind.INT, int(step.name)),
            )
            result = out.compute(Kind.REF, Op.GET_SLOT, array, index)
        elif step.action is Action.GET:
            field = self._layout.field(self._classes.field(member))
            result = out.compute(
                Kind.REF, Op.GET_FIELD, self._value(out, step.arguments[0]), operand=field
            )
        else:
            result = self._call(out, self._classes.method(member), step.arguments, step.result)
        if isinstance(step.result, Link):
            self._publish(out, step.result.item, result)
        if step.throws:
            with out.catching(begin):
                pass

    def _call(self, out: Builder, method: Method, given: Sequence[Datum], made: Datum) -> int:
        linker, arguments = self._linker, [self._value(out, each) for each in given]
        result = out.register(Kind.REF if method.is_constructor else kind_of(method.result_type))
        dst = None if method.result_type == "V" else result
        if method.is_virtual:
            selector = linker.selector(method, from_user=True)
            out.emit(Op.CALL_VIRTUAL, *arguments, operand=selector, dst=dst)
            return result
        linker.initialisers.emit(out, method.owner)
        if not method.is_constructor:
            out.emit(Op.CALL, *arguments, operand=linker.function(method), dst=dst)
            return result
        own = Item(Form.OBJECT, descriptor_of(method.owner.name))
        this = self._blank(out, self._items[made.item] if isinstance(made, Link) else own)
        out.emit(Op.CALL, this, *arguments, operand=linker.function(method))
        linker.contracts.emit_constructed(out, method, this)
        return this

    def _value(self, out: Builder, datum: Datum) -> int:
        """An item that no step has given yet is null."""
        match datum:
            case Plain(letter, value, is_boxed):
                bits = out.constant(Kind.LONG if letter in "JD" else Kind.INT, value)
                number = out.compute(kind_of(letter), Op.MOVE, bits)
                if not is_boxed:
                    return number
                box = Member(BOXES[letter], "valueOf", f"({letter}){descriptor_of(BOXES[letter])}")
                function = self._linker.function(self._classes.method(box))
                return out.compute(Kind.REF, Op.CALL, number, operand=function)
            case Named(owner, "class"):
                return out.constant(Kind.REF, self._layout.mirror(descriptor_of(owner)))
            case Named(owner, name):
                self._linker.initialisers.emit(out, self._classes[owner])
                variable = self._layout.static(self._classes[owner].fields[name])
                return out.compute(Kind.REF, Op.GET_GLOBAL, operand=variable)
            case Link(index) if index in self._made:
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
        for answer in sorted(self._example.answers, key=lambda each: each.is_pure):
            if (answer.method, answer.descriptor) == (method.name, method.descriptor):
                other = Label()
                out.emit(Op.IF_NE, moment, out.constant(Kind.INT, answer.moment), operand=other)
                if not answer.is_pure:  # In a clause, any call is.
                    out.emit(Op.IF_ZERO, out.compute(Kind.INT, Op.MAY_CHOOSE), operand=other)
                for position, each in ((-1, answer.receiver), *answer.arguments):
                    self._unless_alike(out, position + 1, each, other)
                self._act(out, answer, result)
                out.emit(Op.JUMP, operand=done)
                out.here(other)
        out.emit(Op.DROP)
        out.here(done)
        lowering.go_on()
        if method.result_type != "V":
            lowering.stack.push(result, kind)

    def _unless_alike(self, out: Builder, given: int, datum: Datum, other: Label) -> None:
        item = self._items[datum.item] if isinstance(datum, Link) else None
        is_value = item and (item.form is Form.STRING or item.type.startswith("Ljmlcheck/"))
        if is_value or (isinstance(datum, Plain) and datum.is_boxed):
            equals = self._linker.function(self._classes.method(_EQUALS))
            is_equal = out.compute(
                Kind.INT, Op.CALL, self._value(out, datum), given, operand=equals
            )
            out.emit(Op.IF_ZERO, is_equal, operand=other)
        else:
            out.emit(Op.IF_NE, given, self._value(out, datum), operand=other)

    def _act(self, out: Builder, answer: Answer, result: int) -> None:
        if not answer.is_pure:
            later = out.constant(Kind.INT, answer.moment + 1)
            out.emit(Op.SET_GLOBAL, later, operand=Global(self._own, _MOMENT))
        for step in answer.writes:
            self._perform(out, step)
        for position, cell in answer.fills:
            self._set(out, cell, [position + 1])
        if answer.thrown:
            thrown = out.compute(
                Kind.REF, Op.NEW_RECORD, operand=self._layout.record(answer.thrown)
            )
            for cell in answer.thrown_with:
                self._set(out, cell, [thrown])
            out.emit(Op.RAISE, thrown)
        elif not answer.descriptor.endswith("V"):
            out.emit(Op.MOVE, self._value(out, answer.result), dst=result)
