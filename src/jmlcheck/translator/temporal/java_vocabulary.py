"""Makes the temporal properties of one Java harness, from what its atoms were found to mean."""

from functools import partial

from jmlcheck.bir.builder import Builder
from jmlcheck.bir.code import Body, Function
from jmlcheck.bir.ops import Op
from jmlcheck.bir.properties import Properties
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.classfile import Method
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import descriptor_of
from jmlcheck.translator.classes.fragments import SPEC, calls
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.targets.finder import Harness
from jmlcheck.translator.temporal.compiling import compile_properties
from jmlcheck.translator.temporal.java_names import key_of
from jmlcheck.translator.temporal.syntax import Atom

_INSTANCES = Member(SPEC, "instances", "(Ljava/lang/Class;)[Ljava/lang/Object;")


def properties_for(harness: Harness, linker: Linker) -> Properties:
    """The linker's program must be made with the result, so that its code gives the signals."""
    specs = linker.contracts.specs

    def meaning(atom: Atom) -> Function | str:
        found = specs.meanings.atoms[key_of(atom, harness.class_name)]
        if isinstance(found, str):
            return found
        method = linker.contracts.clause_method(specs.answers[found[1]])
        return Function(str(atom), partial(_proposition, linker, atom, method))

    return compile_properties(harness.options, meaning, harness.target.place)


def _uses_own_class(linker: Linker, method: Method) -> bool:
    """A static method takes its class as initialised. If this one has no need of it, the
    proposition can follow what that class's initialiser does to others."""
    assert method.code
    classes, own = linker.classes, method.owner
    return any(calls(each, "staticInvariantFor") for each in method.code.insns) or any(
        (name == "get_static" and classes.field(args[0]).owner is own)
        or (name == "invoke" and args[0] != "virtual" and classes.method(args[1]).owner is own)
        for name, args in method.code.insns
    )


def _proposition(linker: Linker, atom: Atom, method: Method) -> Body:
    out, answer = Builder(atom.place), linker.function(method)
    if method.is_static:
        if _uses_own_class(linker, method):
            linker.initialisers.emit(out, method.owner)
        out.emit(Op.LEAVE_FUNCTION, out.compute(Kind.INT, Op.CALL, operand=answer))
        return out.finish()
    mirror = out.constant(Kind.REF, linker.layout.mirror(descriptor_of(method.owner.name)))
    finder = linker.function(linker.classes.method(_INSTANCES))
    instances = out.compute(Kind.REF, Op.CALL, mirror, operand=finder)
    count = out.compute(Kind.INT, Op.LENGTH, instances)
    holds, index, one = (out.constant(Kind.INT, each) for each in (0, 0, 1))
    again = out.here()
    # Each is asked, so that their order does not decide whether one throws.
    with out.unless(Op.IF_LE, count, index):
        instance = out.compute(Kind.REF, Op.GET_SLOT, instances, index)
        with out.unless(Op.IF_ZERO, out.compute(Kind.INT, Op.CALL, instance, operand=answer)):
            out.emit(Op.MOVE, one, dst=holds)
        out.emit(Op.ADD, index, one, dst=index)
        out.emit(Op.JUMP, operand=again)
    out.emit(Op.LEAVE_FUNCTION, holds)
    return out.finish()
