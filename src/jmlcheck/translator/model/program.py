"""Makes a program of a model."""

from collections.abc import Sequence

from lark import Tree

from jmlcheck.base.diagnostics import Diagnostic, InputError
from jmlcheck.bir.builder import Builder
from jmlcheck.bir.code import Body, Claim, Function, Location, Program, Role
from jmlcheck.bir.ops import Fault, Op
from jmlcheck.bir.properties import Properties
from jmlcheck.bir.types import Field, Kind, Primitive
from jmlcheck.bir.values import Constant
from jmlcheck.translator.model.calls import Calls, emit_start
from jmlcheck.translator.model.declarations import Declarations, Routine
from jmlcheck.translator.model.expressions import Setting
from jmlcheck.translator.model.routines import body_of
from jmlcheck.translator.model.sorts import THREAD
from jmlcheck.translator.model.tables import Table
from jmlcheck.translator.source.grammars import Node

_MOST_ACTIVE = 1000
_FAULTS = {
    Fault.NULL: "null is used as an object",
    Fault.DIVISION_BY_ZERO: "division by zero",
    Fault.INDEX: "an index is outside its array",
    Fault.NEGATIVE_LENGTH: "an array has a negative length",
    Fault.CAST: "a record is cast to a type that it does not have",
    Fault.NOT_OWNER: "the thread does not hold this lock",
    Fault.STACK_OVERFLOW: "calls are nested more than 16,384 deep",
}


def program_of(
    names: Declarations, system: Node, properties: Properties | None, *, keeps_locals: bool
) -> Program:
    """Raises InputError, with the errors of all routines."""
    errors: list[Diagnostic] = []
    for each in (*names.callables.values(), *names.threads.values()):
        try:
            if isinstance(each, Routine):
                names.bodies[each.name] = body_of(names, each, keeps_locals=keeps_locals)
            else:
                Table(names, each)
        except InputError as error:
            errors += error.diagnostics
    if errors:
        raise InputError(*sorted(dict.fromkeys(errors), key=lambda each: each.place or ()))
    first = _first_threads(names, system)
    # A main thread that is alone needs nothing to start it.
    is_alone = len(first) == 1 and _is_main(first[0])
    has_set_up = (
        not is_alone
        or any(each.initial for each in first[0].locals)
        or any(each.computed for each in names.variables)
    )
    main = _set_up(names, first, system) if has_set_up else first[0].function
    return Program(
        main,
        main,
        Function("fault", _fault_body),
        THREAD.type,
        Field(THREAD.type.name, "interrupted", 0, Primitive.BOOLEAN),
        lambda type_: Constant(type_.name, THREAD.type),
        is_model=True,
        has_set_up=has_set_up,
        globals=names.group,
        thaw=names.shapes.thaw if names.extensions else None,
        properties=properties,
    )


def _is_main(thread: Routine) -> bool:
    launch = thread.node.children[0]
    return bool(launch) and launch.data == "main"


def _first_threads(names: Declarations, system: Node) -> list[Routine]:
    first: list[Routine] = []
    for thread in names.threads.values():
        node = thread.node
        launch, _, instances = node.children[:3]
        counts = [e for e in (instances, *(launch.children if launch else ())) if e]
        if not (launch or counts):
            continue
        count = names.integer(counts[0].children[0]) if counts else 1
        if len(counts) + _is_main(thread) > 1 or not 0 <= count <= _MOST_ACTIVE - len(first):
            raise names.text.error(node, f"give one count, for at most {_MOST_ACTIVE:,} threads")
        if thread.parameters:
            raise names.text.error(node, "a thread that starts by itself takes no parameters")
        if _is_main(thread) and any(map(_is_main, first)):
            raise names.text.error(node, "there is already a main thread")
        first += [thread] * count
    if not first:
        raise names.text.error(system, "nothing to check: no thread is `main` or `active`")
    return first


def _set_up(names: Declarations, first: Sequence[Routine], system: Node) -> Function:
    out = Builder(names.text.line_of(system))
    out.emit(Op.LOCATION, operand=Location(names.name, ""))
    out.compute(Kind.INT, Op.CHOOSE_ENABLED, out.constant(Kind.INT, 1))
    pending = {each.name for each in names.variables if each.computed}
    for each in names.variables:
        if each.computed:
            for used in each.computed.iter_subtrees_topdown():
                if used.data == "name" and used.children[0] in pending:
                    raise names.text.error(used, "this global is initialised only later")
            pending.remove(each.name)
            out.place = names.text.line_of(each.computed)
            Calls(names, out, Setting.INITIALISER).assign(Tree("name", [each.name]), each.computed)
    for thread in first:
        emit_start(out, thread, [])
    out.emit(Op.END_THREAD)
    return Function(names.name, out.finish)


def _fault_body() -> Body:
    out = Builder()
    fault, *_ = (out.parameter(e, "") for e in (Kind.INT, Kind.LONG, Kind.LONG, Kind.REF, Kind.REF))
    for each, message in _FAULTS.items():
        with out.unless(Op.IF_NE, fault, out.constant(Kind.INT, each)):
            out.emit(Op.FAIL, operand=Claim("exception", message))
    out.emit(Op.FAIL, operand=Claim("exception", "a run-time error"))
    return out.finish(Role.CHECKS)
