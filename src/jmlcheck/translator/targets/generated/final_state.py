"""Looks at an object once all calls have ended: invariants, and the fields that clauses read."""

from jmlcheck.bir.code import Body, Contract, Function
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.bytecode import Code, insn
from jmlcheck.translator.classes.classfile import MODEL, STATIC, SYNTHETIC, ClassFile, Method
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.contracts.blocks import Block
from jmlcheck.translator.contracts.invariants import Point
from jmlcheck.translator.contracts.switches import IS_MEASURE
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.synthetic.callsites import adapt
from jmlcheck.translator.targets.generated.code import AN_OBJECT, RETURN, static, string
from jmlcheck.translator.targets.generated.facts import fields_read_by_clauses

FINAL_STATE = "jmlcheck/harness/FinalState"


def invariants_check(linker: Linker, cls: ClassFile, *, has_object: bool) -> Contract:
    def define() -> Body:
        out = Block([(Kind.REF, "this")], linker.contracts.clause_function)
        is_bound = has_object and linker.contracts.invariants.may_bind(cls)
        with out.unless(Op.IF_NONZERO, out.switch(IS_MEASURE)):
            linker.contracts.invariants.emit_checks(out, cls, 0 if is_bound else None, Point.EXIT)
        return out.body()

    return Contract("the end of all calls", None, Function("<invariants at the end>", define))


def add_field_reader(linker: Linker, cls: ClassFile, into: ClassFile) -> Method:
    """A static method that numbers the fields that clauses read."""
    code = [static(FINAL_STATE, "ofTarget", "()I")]
    read = fields_read_by_clauses(linker.contracts, linker.classes, cls)
    for field in sorted(read, key=lambda each: (each.owner.name, each.name)):
        if field.access & STATIC and MODEL not in field.annotations:
            code += [
                insn("get_static", Member(field.owner.name, field.name, field.descriptor)),
                *adapt(field.descriptor, AN_OBJECT),
                string(f"{field.name} ="),
                static(FINAL_STATE, "withStatic", f"(I{AN_OBJECT}Ljava/lang/String;)I"),
            ]
    return into.add_method(STATIC | SYNTHETIC, "<fields>", "()I", Code([*code, RETURN]))
