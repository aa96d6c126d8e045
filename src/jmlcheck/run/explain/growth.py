"""Says why a search did not end within its limits, and what would end it."""

from jmlcheck.base.options import Options
from jmlcheck.engines.findings import Findings, Growth, GrowthKind

_CLOCK = "jmlcheck.vm.Clock"
_OF_THE_CHECKER = ("jmlcheck.", "java.lang.Thread")
_MOST_NAMED = 2
_LEAST_STATES = 10_000
"""A smaller search was cut short before it could show a trend."""


def cause_of_limit(found: Findings, options: Options) -> str | None:
    if found.growths is None or found.stats.states < _LEAST_STATES:
        return None
    names: dict[object, str] = {}
    for each in sorted(filter(_is_known_to_user, found.growths), key=_rank):
        names.setdefault(each.holder or each, _name(each))
    has_clock = any(each.owner == _CLOCK for each in found.growths)
    if not (names or has_clock):
        return f"no value keeps growing, but there are too many schedules; {_fewer(options)}"
    named = [*names.values()][:_MOST_NAMED] or ["the time on the clock"]
    growing = f"{' and '.join(named)} {'keep' if len(named) > 1 else 'keeps'} changing"
    if found.grows_by_wakeups:
        return f"{growing} with each spurious wake-up; --no-spurious-wakeups would end that"
    if not names and not options.fixed_environment:
        return f"{growing}; --fixed-environment may end that"
    return (
        f"{growing}, and each value is a new state; shorten or bound the loop, "
        f"or put the method that changes it under [stubs]. If the loop does end, {_fewer(options)}"
    )


def _fewer(options: Options) -> str:
    if options.preemptions == 0:
        return "try fewer threads or shorter loops"
    bound = 2 if options.preemptions is None else options.preemptions - 1
    return f"--preemptions {bound} would check fewer schedules, and can pass"


def _is_known_to_user(growth: Growth) -> bool:
    owner = growth.holder.owner if growth.holder else growth.owner
    has_name = growth.kind is not GrowthKind.VARIABLE or growth.name.isidentifier()
    return has_name and not owner.startswith(_OF_THE_CHECKER)


def _rank(growth: Growth) -> tuple[bool, bool]:
    is_of_jdk = not growth.holder and growth.owner.startswith("java.")
    return is_of_jdk, growth.kind is GrowthKind.OBJECTS


def _name(growth: Growth) -> str:
    simple = _simple(growth.owner)
    if holder := growth.holder:
        return f"the object in {_simple(holder.owner)}.{holder.name}"
    name = {
        GrowthKind.VARIABLE: f"`{growth.name}` in {growth.owner}",
        GrowthKind.FIELD: f"{simple}.{growth.name}",
        GrowthKind.OBJECTS: f"the number of {simple} objects",
        GrowthKind.THREADS: "the number of threads",
        GrowthKind.FRAMES: "the depth of calls",
    }[growth.kind]
    return name if growth.value is None else f"{name} (now {growth.value:,})"


def _simple(class_name: str) -> str:
    return class_name.rpartition(".")[2].replace("$", ".")
