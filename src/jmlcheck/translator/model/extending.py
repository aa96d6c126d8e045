"""Types a call of an extension's operation, and writes its code."""

from collections.abc import Mapping

from jmlcheck.bir.builder import Builder
from jmlcheck.bir.code import Function
from jmlcheck.bir.operations import Operation
from jmlcheck.bir.ops import Op
from jmlcheck.translator.model.declarations import Declarations, Routine
from jmlcheck.translator.model.expressions import Expressions, Typed
from jmlcheck.translator.model.operations import Argument, Call, Callback
from jmlcheck.translator.model.signatures import FunctionSort, infer, substituted
from jmlcheck.translator.model.sorts import ArrayOf, Extended, Integer, Sort, kind_of
from jmlcheck.translator.source.grammars import Node


def emit_operation(code: Expressions, node: Node) -> Typed | None:
    names, out = code.names, code.out
    owner, name, types, given = node.children
    operations = names.look_up(names.extensions, owner, "extension")
    signature = names.look_up(operations, name, f"operation of {owner} named")
    formals = signature.formals_for(len(given.children))
    if len(formals) != len(given.children):
        problem = (
            f"`{signature.name}` has {len(formals)} parameters, and gets {len(given.children)}"
        )
        raise names.text.error(node, problem)
    if len(types.children) not in (0, len(signature.variables)):
        raise names.text.error(types, f"`{signature.name}` takes {len(signature.variables)} types")
    bound = dict(zip(signature.variables, map(names.sort, types.children), strict=False))
    pairs = [*zip(given.children, formals, strict=True)]
    values = [(e, sort, code.value(e)) for e, sort in pairs if not isinstance(sort, FunctionSort)]
    # A container says more of a type than one of its members does.
    for _, formal, value in sorted(values, key=lambda each: not isinstance(each[1], Extended)):
        infer(formal, value.sort, bound)
    if bound.keys() != {*signature.variables}:
        raise names.text.error(node, f"give the types of `{signature.name}` in <...>")
    registers = [code.converted(e, value, substituted(sort, bound)) for e, sort, value in values]

    def opens(formal: Sort) -> bool:
        is_own = isinstance(formal, Extended) and formal.name.startswith(f"{owner}.")
        return is_own or isinstance(formal, ArrayOf)

    arguments = [
        _callback(names, each, formal, bound)
        if isinstance(formal, FunctionSort)
        else Argument(substituted(formal, bound), opens(formal))
        for each, formal in pairs
    ]
    result = signature.result and substituted(signature.result, bound)
    call = Call(names, signature, arguments, result, names.text.place_of(node))
    operation = Operation(signature.name, [opens(formal) for _, formal, _ in values], call.run)
    if result is None:
        code.require_effects(node, "use an `actiondef`")
        out.emit(Op.OPERATE, *registers, operand=operation)
        return None
    return Typed(out.compute(kind_of(result), Op.OPERATE, *registers, operand=operation), result)


def _callback(
    names: Declarations, node: Node, formal: FunctionSort, bound: Mapping[str, Sort]
) -> Callback:
    fun = names.callables.get(node.children[0]) if node.data == "name" else None
    if not (isinstance(fun, Routine) and fun.node.data == "fun" and fun.result):
        raise names.text.error(node, "the name of a `fun` is needed here")
    wanted = [substituted(each, bound) for each in formal.parameters]
    if len(wanted) != len(fun.parameters):
        raise names.text.error(node, f"a `fun` of {len(wanted)} parameters is needed here")
    pairs = [*zip(wanted, (each.sort for each in fun.parameters), strict=True)]
    for given, taken in (*pairs, (fun.result, substituted(formal.result, bound))):
        names.require(node, given, taken)
    out = Builder(names.text.line_of(node))
    out.parameter(kind_of(fun.result), "")
    parameters = [out.parameter(kind_of(each), "") for each in wanted]
    result = out.compute(kind_of(fun.result), Op.CALL, *parameters, operand=fun.function)
    out.emit(Op.LEAVE_FUNCTION, result)
    # The fun's own ranges are the ones to keep to.
    sorts = tuple(taken if isinstance(taken, Integer) else given for given, taken in pairs)
    return Callback(FunctionSort(sorts, fun.result), Function(fun.name, out.finish))
