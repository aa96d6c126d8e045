"""Makes arrays of several dimensions, for which BIR has no instruction."""

from functools import partial

from jmlcheck.bir.builder import Builder, Label
from jmlcheck.bir.code import Body, Function
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.object_layout import Layout


def array_maker(layout: Layout, descriptor: str, dimensions: int) -> Function:
    """The function takes a length for each of the first `dimensions` dimensions."""
    return Function(f"<new {descriptor}>", partial(_make_array, layout, descriptor, dimensions))


def _make_array(layout: Layout, descriptor: str, dimensions: int) -> Body:
    out = Builder()
    lengths = [out.parameter(Kind.INT, "") for _ in range(dimensions)]
    zero, one = out.constant(Kind.INT, 0), out.constant(Kind.INT, 1)
    for length in lengths:
        # Even a dimension that is never made must not be negative.
        with out.unless(Op.IF_LE, zero, length):
            out.compute(Kind.REF, Op.NEW_ARRAY, length, operand=layout.type(descriptor))

    def make(depth: int) -> int:
        type_ = layout.type(descriptor[depth:])
        made = out.compute(Kind.REF, Op.NEW_ARRAY, lengths[depth], operand=type_)
        if depth + 1 < dimensions:
            index = out.constant(Kind.INT, 0)
            again = out.here(Label())
            with out.unless(Op.IF_LE, lengths[depth], index):
                out.emit(Op.SET_SLOT, made, index, make(depth + 1))
                out.emit(Op.ADD, index, one, dst=index)
                out.emit(Op.JUMP, operand=again)
        return made

    out.emit(Op.LEAVE_FUNCTION, make(0))
    return out.finish()
