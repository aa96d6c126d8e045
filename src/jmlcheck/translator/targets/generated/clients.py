"""Adds the operations by which a harness does what real clients do.

They hand results to other threads, use handles and views, interrupt, pass callbacks that fail,
and make a second instance.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from jmlcheck.base.variants import Focus
from jmlcheck.translator.classes.bytecode import Insn, insn
from jmlcheck.translator.classes.classfile import Method
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import BOXES, descriptor_of
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.synthetic.callsites import adapt
from jmlcheck.translator.targets.generated.calls import Calls
from jmlcheck.translator.targets.generated.code import (
    AN_OBJECT,
    HANDLES,
    SCENARIO,
    Argument,
    class_literal,
    static,
)
from jmlcheck.translator.targets.generated.exceptions import Exceptions
from jmlcheck.translator.targets.generated.generics import JavaType
from jmlcheck.translator.targets.generated.handles import Handles
from jmlcheck.translator.targets.generated.instances import NoPoolError
from jmlcheck.translator.targets.generated.operations import Operation, Parameter
from jmlcheck.translator.targets.generated.plain_values import A_STRING, LETTERS
from jmlcheck.translator.targets.generated.protocol import Mishap

_INTERRUPTED, _UNCHECKED = "java/lang/InterruptedException", "java/lang/RuntimeException"
_OWN, _SHARED, _TO_END, _TO_CLOSE = (
    static(HANDLES, each, f"({AN_OBJECT}){AN_OBJECT}")
    for each in ("own", "shared", "toEnd", "toClose")
)


def add_clients_operations(linker: Linker, calls: Calls, basic: Sequence[Operation]) -> None:
    """`basic` are the operations to start from, none of which is stateless."""
    exceptions = Exceptions(linker, calls.cls, calls.generics)
    methods = [each.method for each in basic]
    instance_methods = [each for each in methods if not each.is_static]
    calls.has_second = bool(calls.makers or calls.recipes) and calls.usage.uses_static_state(
        instance_methods
    )
    # A handle could call a method that is kept to one thread.
    uses = [] if calls.groups else [*_uses_of_results(linker, calls, methods)]
    usual, interrupted = [], []
    for each in basic:
        own = replace(each, focus=Focus.CLIENTS)
        own = own.with_pools([_with_others_values(calls, e) for e in each.parameters])
        behind = calls.usage.methods_behind([each.method])
        may_fail = linker.contracts.stubs and exceptions.may_pass(_UNCHECKED, behind)
        usual.append(replace(own, mishap=Mishap.CALLBACK_FAILS) if may_fail else own)
        is_interruptible = _INTERRUPTED in calls.generics.throws(each.method)
        if is_interruptible and exceptions.may_pass(_INTERRUPTED, behind):
            interrupted.append(replace(each, focus=Focus.CLIENTS, mishap=Mishap.INTERRUPT))
    has_more = sum(e.combinations for e in usual) > sum(e.combinations for e in basic)
    if has_more or uses or interrupted or linker.contracts.stubs:
        calls.operations += (*usual, *interrupted, *uses)


def _with_others_values(calls: Calls, parameter: Parameter) -> Parameter:
    descriptor = parameter.descriptor
    if parameter.name == "this" and calls.has_second:
        second = insn("get_static", Member(SCENARIO, "second", AN_OBJECT))
        return parameter.plus([Argument("second", [second, *adapt(AN_OBJECT, descriptor)])])
    wanted = parameter.open_type.descriptor if parameter.open_type else descriptor
    # No client would let two threads have one list or array.
    is_plain = wanted in LETTERS or wanted in (A_STRING, AN_OBJECT)
    is_shareable = is_plain or not wanted.startswith(("[", "Ljava/"))
    takes_results = any(each.earlier for each in parameter.pool)
    return parameter.plus([_handed(wanted)]) if takes_results and is_shareable else parameter


def _handed(wanted: str, *checks: Insn) -> Argument:
    boxed = descriptor_of(BOXES[wanted]) if wanted in BOXES else wanted
    lookup = static(SCENARIO, "handed", f"(Ljava/lang/Class;){AN_OBJECT}")
    code = [class_literal(boxed), lookup, *checks, *adapt(AN_OBJECT, wanted)]
    return Argument("main's result", code)


def _uses_of_results(
    linker: Linker, calls: Calls, methods: Sequence[Method]
) -> Iterator[Operation]:
    handles = Handles(linker, calls.cls)
    by_type: dict[JavaType, list[Method]] = {}
    for method in methods:
        by_type.setdefault(calls.result_type(method), []).append(method)
    seen: set[tuple[Method, str]] = set()
    for type_, sources in by_type.items():
        descriptor = type_.descriptor
        for use in handles.uses_of(descriptor):
            try:
                parameters = [*_plain_parameters(calls, use, type_)]
            except NoPoolError:
                continue
            if not all(each.pool for each in parameters):
                continue
            calls.sources[Focus.CLIENTS].update(sources)
            calls.handle_sources.update(sources)
            if (use, descriptor) not in seen:
                seen.add((use, descriptor))
                ending = _TO_CLOSE if use.name == "close" else _TO_END
                own = calls.earlier_results(descriptor, ending if handles.ends(use) else _OWN)
                pool = [*own, _handed(descriptor, _SHARED)]
                yield Operation(
                    use,
                    [Parameter("this", descriptor, pool), *parameters],
                    focus=Focus.CLIENTS,
                    is_on_result=True,
                    is_solo=handles.changes_a_view(use),
                )


def _plain_parameters(calls: Calls, use: Method, receiver: JavaType) -> Iterator[Parameter]:
    """A static method takes only the view."""
    *types, _ = calls.generics.types_of(use, receiver)
    for at, each in enumerate([] if use.is_static else types):
        yield Parameter(f"arg{at}", use.parameter_types[at + 1], calls.pools.fresh(each)[:2])
