"""Writes the body of a thread, a function or a fun."""

from msgspec.structs import replace

from jmlcheck.base.diagnostics import InputError
from jmlcheck.base.graphs import reachable
from jmlcheck.bir.code import Body, Claim
from jmlcheck.bir.flow import successors
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.model.actions import Actions
from jmlcheck.translator.model.declarations import Declarations, Routine
from jmlcheck.translator.model.expressions import Setting, Typed
from jmlcheck.translator.model.locations import Locations
from jmlcheck.translator.model.sorts import THROWN_AT, holds, kind_of
from jmlcheck.translator.model.statements import Statements

_UNCAUGHT = Claim("exception", "uncaught exception")


def body_of(names: Declarations, routine: Routine, *, keeps_locals: bool) -> Body:
    """Raises InputError, with the first error of each transformation or statement."""
    errors: list[InputError] = []
    code = Actions(names, routine, errors)
    declared = _declare_locals(code)
    pinned = declared if keeps_locals else 0
    out, node = code.out, routine.node.children[-1]
    locations = None
    if routine.node.data == "fun":
        code.setting = Setting.FUN
        code.leave(node, node)
        return out.finish()
    code.signal(f"call({routine.name})")
    if any(each.data == "location" for each in node.children):
        _refuse_statements(names, routine)
        locations = Locations(code, node.children)
        locations.write()
    else:
        Statements(code).write_body(node)
    if errors:
        raise InputError(*(each for error in errors for each in error.diagnostics))
    end = len(out.code)
    if routine.result:
        out.emit(Op.DROP)  # It is never reached.
    else:
        code.leave(node, None)
    _handle_the_rest(code)
    body = out.finish()
    if routine.result and end in _reachable(body):
        raise names.text.error(routine.node, f"`{routine.name}` can end without a `return`")
    if locations:
        locations.check_live_sets(body)
    return replace(body, pinned=pinned)


def _declare_locals(code: Actions) -> int:
    """Gives a bit for each of their registers."""
    out, routine = code.out, code.routine
    for each in (*routine.parameters, *routine.locals):
        is_given = each in routine.parameters or routine.node.data == "thread"
        register = (out.parameter if is_given else out.register)(kind_of(each.sort), str(each.name))
        out.registers[register] = out.registers[register]._replace(holds=holds(each.sort))
        code.names.declare(code.locals, each.name, Typed(register, each.sort))
        if not is_given:
            out.emit(Op.CONSTANT, operand=each.initial, dst=register)
    return (1 << len(out.registers)) - 1


def _refuse_statements(names: Declarations, routine: Routine) -> None:
    for each in routine.node.children[-1].children:
        if each.data not in ("variable", "location", "catcher"):
            raise names.text.error(each, "a body has statements or locations, but not both")
    for computed in filter(None, (each.computed for each in routine.locals)):
        raise names.text.error(computed, "beside locations, a local begins with a constant")


def _handle_the_rest(code: Actions) -> None:
    """For what the routine does not catch."""
    out, routine, signal = code.out, code.routine, f"throw({code.routine.name})"
    if routine.node.data != "thread" and signal not in code.names.signals:
        return
    out.place, thrown = code.names.text.line_of(routine.node), out.register(Kind.REF)
    out.catch(0, len(out.code), out.here(), None, thrown)
    if routine.node.data == "thread":
        site = out.compute(Kind.INT, Op.GET_FIELD, thrown, operand=THROWN_AT)
        out.emit(Op.FAIL, thrown, site, operand=_UNCAUGHT)
    else:
        code.signal(signal)
        out.emit(Op.RAISE, thrown)


def _reachable(body: Body) -> list[int]:
    starts = [0, *(each.target for each in body.handlers)]
    return reachable(starts, lambda index: successors(body.code[index], index))
