"""Plans the searches of a generated harness, from the smallest scenarios up."""

from functools import partial
from typing import TYPE_CHECKING, TypeVar

from jmlcheck.base.diagnostics import Diagnostic, InputError
from jmlcheck.base.options import ClassOptions, Options
from jmlcheck.run.plans.plan import Plan, Stage
from jmlcheck.run.plans.scenarios.overlaps import Overlaps
from jmlcheck.run.plans.scenarios.searching import ScenarioSearch
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.targets.annotated import is_confined
from jmlcheck.translator.targets.generated.protocol import MOST_CALLS, MOST_THREADS, Parameters
from jmlcheck.translator.targets.generated.scenario import generate

if TYPE_CHECKING:
    from jmlcheck.run.plans.scenarios.solving import PoolSolver

_THREADS = _CALLS = _LONGEST_PREFIX = 2
_T = TypeVar("_T")


def plan_class(
    linker: Linker, class_name: str, options: Options, solver: "PoolSolver | None"
) -> Plan:
    """`class_name` is an internal name, and the linker must be a new one. Raises InputError."""
    cls, own = linker.classes[class_name], options.class_options.get(class_name, ClassOptions())
    is_shared = options.classes or not is_confined(cls)
    threads = _first(own.threads, options.threads, otherwise=_THREADS if is_shared else 1)
    calls = _first(own.calls, options.calls, otherwise=_CALLS)
    prefix = own.prefix if own.prefix is not None else options.prefix
    if not (
        1 <= threads <= MOST_THREADS
        and 1 <= calls <= MOST_CALLS
        and 0 <= (prefix or 0) <= MOST_CALLS
    ):
        raise InputError.saying(
            f"a harness has 1 to {MOST_THREADS} threads of 1 to {MOST_CALLS} calls, after 0 "
            f"to {MOST_CALLS} calls"
        )
    sizes = _sizes(threads, calls, prefix)
    most_calls = max(max(size.calls, size.prefix) for size in sizes)
    is_linearizable = _first(own.linearizable, otherwise=options.linearizable)
    widened = solver.widened if solver else None
    scenario = generate(
        linker, cls, own, most_calls, is_linearizable=is_linearizable, widened=widened
    )
    searches = ScenarioSearch(scenario, linker)
    overlaps = Overlaps(searches, linker)
    stages = [
        Stage(
            _words(size),
            partial(overlaps.run, _words(size), size),
            not any(_covers(later, size) for later in sizes[index + 1 :]),
        )
        for index, size in enumerate(sizes)
    ]
    advice = (
        f"if {cls} is not meant to be shared between threads, mark it @NotThreadSafe, or set "
        f"{scenario.sharing_hint}"
    )
    bounds = [f"the calls: {'; '.join(scenario.calls)}", *(solver.bounds if solver else ())]
    notes = {"race": Diagnostic(advice)}
    return Plan(
        stages,
        searches.loader,
        bounds,
        scenario.errors,
        scenario.required_marks,
        notes,
        overlaps.tentatively,
    )


def _first(*settings: _T | None, otherwise: _T) -> _T:
    return next((each for each in settings if each is not None), otherwise)


def _sizes(threads: int, calls: int, prefix: int | None) -> list[Parameters]:
    """By default a longer prefix has fewer calls after it, since each multiplies the states."""
    long_prefix = _LONGEST_PREFIX if prefix is None else prefix
    short_prefix = 1 if prefix is None and threads > 1 else long_prefix
    wanted = [
        Parameters(1, min(calls, _CALLS), 0),
        Parameters(min(threads, _THREADS), 1, 0),
        Parameters(min(threads, _THREADS), min(calls, _CALLS), 0),
        Parameters(threads, 1, long_prefix),
        Parameters(threads, calls, short_prefix),
    ]
    return [
        size
        for index, size in enumerate(wanted)
        if not any(_covers(each, size) for each in wanted[:index])
    ]


def _covers(larger: Parameters, smaller: Parameters) -> bool:
    return all(one >= other for one, other in zip(larger, smaller, strict=True))


def _words(size: Parameters) -> str:
    def counted(count: int, noun: str) -> str:
        return f"{count} {noun}{'' if count == 1 else 's'}"

    after = f", after up to {counted(size.prefix, 'call')}" if size.prefix else ""
    return f"{counted(size.threads, 'thread')} of up to {counted(size.calls, 'call')}{after}"
