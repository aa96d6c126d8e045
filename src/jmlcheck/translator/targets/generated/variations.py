"""Adds the operations that a harness tries while that is cheap: other values, and repetitions."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from jmlcheck.base.options import Scalar
from jmlcheck.base.variants import Focus, Variant
from jmlcheck.translator.classes.descriptors import signature
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.synthetic.callsites import adapt
from jmlcheck.translator.targets.generated.calls import Calls
from jmlcheck.translator.targets.generated.clients import add_clients_operations
from jmlcheck.translator.targets.generated.code import AN_OBJECT, SCENARIO, Argument, static
from jmlcheck.translator.targets.generated.comparisons import compared_in, compared_with, sizes_in
from jmlcheck.translator.targets.generated.operations import Operation, Parameter
from jmlcheck.translator.targets.generated.plain_values import (
    A_STRING,
    LARGEST_CONSTANT,
    LETTERS,
)
from jmlcheck.translator.targets.generated.settings import spelling
from jmlcheck.translator.targets.generated.wide_pools import around, scalars_as, wider

_MOST_WIDE_CALLS = 4_000
"""Of one method."""
_USUAL_REPETITIONS = (3, 4)
_MOST_THRESHOLDS, _MOST_LARGE_CONSTANTS = 3, 4
_LARGEST_THRESHOLD = 1 << 28
"""With a larger one, any sum in the class would overflow."""

_More = Callable[[Operation, int, Parameter], Sequence[Argument]]
"""Gives the values to add for the parameter at that place among the declared ones."""


def vary(linker: Linker, calls: Calls, variant: Variant) -> None:
    """A focus that would try nothing new gets no operations."""
    methods, makers = [*calls.operations], [*calls.makers]
    wide, extreme = (
        partial(_wide, linker, calls),
        partial(_extreme, calls, _thresholds(calls, [*methods, *makers])),
    )
    solved = partial(_solved, variant.solved)
    calls.operations += _widened(methods, Focus.WIDE, wide, _MOST_WIDE_CALLS)
    calls.makers += _widened(makers, Focus.WIDE_MAKERS, wide, _MOST_WIDE_CALLS)
    for focus, more in ((Focus.EXTREME, extreme), (Focus.SOLVED, solved)):
        own, making = (_widened(each, focus, more) for each in (methods, makers))
        calls.operations += own or [replace(each, focus=focus) for each in methods if making]
        calls.makers += making
    lean = [_lean(linker, calls, each) for each in methods if not each.is_stateless]
    calls.operations += lean
    for focus in (Focus.LEAN, Focus.WIDE, Focus.EXTREME, Focus.SOLVED, Focus.CLIENTS):
        calls.sources[focus] = {*calls.sources[Focus.BASIC]}
    add_clients_operations(linker, calls, lean)
    calls.operations += (e for each in methods for e in _repeated(linker, each))
    calls.repetitions = _repetitions(calls, [*methods, *makers])


def _widened(
    operations: Sequence[Operation], focus: Focus, more: _More, *most: int
) -> list[Operation]:
    """All of them, or none if no pool grows."""
    found, has_grown = [], False
    for each in operations:
        first = len(each.parameters) - len(signature(each.method.descriptor)[0])
        parameters = [
            old.plus(more(each, at - first, old)) if old.open_type else old
            for at, old in enumerate(each.parameters)
        ]
        pairs = zip(parameters, each.parameters, strict=True)
        has_grown |= any(len(new.pool) > len(old.pool) for new, old in pairs)
        found.append(replace(each, focus=focus).with_pools(parameters, *most))
    return found if has_grown else []


def _wide(
    linker: Linker, calls: Calls, operation: Operation, _: int, parameter: Parameter
) -> Sequence[Argument]:
    """What a constructor is given is compared in the methods."""
    assert parameter.open_type
    method = operation.method
    roots = [method, *(e.method for e in calls.operations if method.is_constructor)]
    constants = compared_in(calls.usage.methods_behind(roots))
    return wider(linker.classes, parameter.open_type, constants)


def _thresholds(calls: Calls, operations: Iterable[Operation]) -> list[float]:
    """All methods get these, since it may take a large deposit to allow a large withdrawal."""
    methods = [each.method for each in operations]
    found = [each for method in methods for each in calls.constants_of(method).large_numbers]
    found += compared_in(calls.usage.methods_behind(methods)).large_numbers
    kept = dict.fromkeys(each for each in found if abs(each) < _LARGEST_THRESHOLD)
    return [*kept][:_MOST_LARGE_CONSTANTS]


def _extreme(
    calls: Calls, thresholds: Sequence[float], operation: Operation, at: int, parameter: Parameter
) -> Sequence[Argument]:
    assert parameter.open_type
    method = operation.method
    own = (*compared_with(method, at), *calls.constants_of(method).large_numbers)
    large = [*dict.fromkeys(each for each in own if abs(each) > LARGEST_CONSTANT)]
    return around(parameter.open_type.descriptor, [*large[:_MOST_LARGE_CONSTANTS], *thresholds])


def _lean(linker: Linker, calls: Calls, operation: Operation) -> Operation:
    """Most bugs of a schedule need few values. A precondition may rule those few out."""
    specs = linker.contracts.specs_binding(operation.method, calls.cls)
    has_precondition = any(case.requires for _, spec in specs for case in spec.cases)
    parameters = [e if has_precondition else _few_values(e) for e in operation.parameters]
    return replace(operation, focus=Focus.LEAN).with_pools(parameters)


def _few_values(parameter: Parameter) -> Parameter:
    descriptor = parameter.open_type.descriptor if parameter.open_type else ""
    own = [each for each in parameter.pool if not each.earlier]
    if LETTERS.get(descriptor, "Z") in "BSIJ":
        own = [each for each in own if each.text in ("1", "0")]  # An index needs 0.
    elif descriptor in LETTERS or descriptor == A_STRING or descriptor.startswith("["):
        own = own[:2]
    return replace(parameter, pool=[*own, *(each for each in parameter.pool if each.earlier)])


def _solved(
    solved: Mapping[str, Sequence[Sequence[Scalar]]],
    operation: Operation,
    position: int,
    parameter: Parameter,
) -> Sequence[Argument]:
    values = solved.get(spelling(operation.method), ())
    return scalars_as(parameter.descriptor, values[position] if position < len(values) else ())


def _repeated(linker: Linker, operation: Operation) -> Iterator[Operation]:
    """With the same arguments each time, and with new ones, since a set grows only by those."""
    method = operation.method
    if operation.is_stateless or linker.contracts.is_pure(method):
        return
    if any(each.needs_result for each in operation.parameters):
        return
    same = [replace(each, pool=each.pool[:1]) for each in operation.parameters]
    counted = [replace(each, pool=_count_as(each) or each.pool) for each in same]
    for parameters in (same, counted) if counted != same else (same,):
        yield replace(operation, focus=Focus.REPEATED).with_pools(parameters)


def _count_as(parameter: Parameter) -> list[Argument]:
    """The number of the repetition, from 1."""
    descriptor = parameter.open_type.descriptor if parameter.open_type else ""
    count = static(SCENARIO, "repetition", "()I")
    if descriptor == A_STRING:
        return [
            Argument('"" + i', [count, static("java/lang/String", "valueOf", f"(I){A_STRING}")])
        ]
    is_number = descriptor == AN_OBJECT or LETTERS.get(descriptor) in ("I", "J")
    return [Argument("i", [count, *adapt("I", descriptor)])] if is_number else []


def _repetitions(calls: Calls, operations: Iterable[Operation]) -> list[int]:
    """So many that one of the next two calls comes to a size that the class mentions."""
    methods = [each.method for each in operations]
    initialiser = calls.cls.methods.get(("<clinit>", "()V"))
    behind = calls.usage.methods_behind([*methods, *filter(None, [initialiser])])
    mentioned = (int(n) for each in methods for n in calls.constants_of(each).numbers)
    thresholds = sorted({each for each in (*sizes_in(behind), *mentioned) if each > 4})
    near = (each - short for each in thresholds[:_MOST_THRESHOLDS] for short in (0, 1, 2))
    return sorted({*_USUAL_REPETITIONS, *near})
