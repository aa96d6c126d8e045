"""Records how far the search of one target has come."""

from collections.abc import Mapping, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.base.options import Options
from jmlcheck.engines.findings import Limit
from jmlcheck.result import TargetKind, total
from jmlcheck.run.plans.plan import Plan
from jmlcheck.run.totals import TargetTotals


class Outline(Struct, frozen=True):
    """A plan without its searches."""

    stages: Sequence[tuple[str, bool]]
    """The scenarios of each, and whether it is a bound."""
    bounds: Sequence[str]
    required_marks: Mapping[Diagnostic, Diagnostic]

    @staticmethod
    def of(plan: Plan) -> "Outline":
        stages = [(each.scenarios, each.is_bound) for each in plan.stages]
        return Outline(stages, plan.bounds, plan.required_marks)


class Progress(Struct):
    """A job's findings so far and its place in the plan. It can be sent to another machine."""

    totals: TargetTotals
    wants_all: bool
    outline: Outline | None = None
    completed: int = 0
    """The number of stages that were searched to their end."""
    preemptions_covered: int = 0
    limit: Limit | None = None
    """What cut the last search short."""
    has_stopped: bool = False
    """More time or states would not help."""
    why: str | None = None
    """What keeps it from going on."""
    cause: str | None = None
    """Why the last search did not end within its limit."""
    has_core: bool = False
    """As `Plan.has_core`."""
    is_solving: bool = False
    """The time ran out before its pools were solved."""
    missed: list[str] = field(default_factory=list)
    """The classes that it needed beyond its first slice of the sources."""
    asked: Mapping[str, str | None] = field(default_factory=dict)

    @property
    def is_settled(self) -> bool:
        """After a race the search goes on, since what the race breaks says more."""
        return bool(self.totals.violations) and not self.wants_all

    def conclude(self) -> None:
        """Completes the totals, once."""
        totals, outline = self.totals, self.outline
        stages = outline.stages if outline else ()
        done = stages[: self.completed]
        if self.why and self.has_core and self.limit in (Limit.SECONDS, Limit.STATES):
            totals.bounds.insert(0, f"no further pairs were tried, since {self.why}")
            done = stages
        elif self.why:
            totals.reasons.append(Diagnostic(self.why + self._how_far()))
            totals.reasons += [Diagnostic(self.cause)] if self.cause else []
        elif outline and len(done) == len(stages) and not (totals.errors or self.is_settled):
            totals.reasons += (
                e for mark, e in outline.required_marks.items() if mark not in totals.reached
            )
            if not done:
                totals.errors.append(Diagnostic(f"nothing to check in {totals.target.name}"))
        totals.covered = [scenarios for scenarios, _ in done]
        if totals.target.kind is not TargetKind.CLASS or self.is_settled:
            # That stage says what the harness was, finished or not.
            done = stages[: self.completed + 1]
        bounds = [text for text, is_bound in done if is_bound or text == done[-1][0]]
        common = outline.bounds if outline else ()
        if totals.methods:
            totals.bounds += common  # A survey says itself how far it came.
        else:
            totals.bounds[:0] = [*bounds, *common]

    def _how_far(self) -> str:
        if self.totals.methods:
            return ""
        if self.outline is None:
            return " while solving the pools" if self.is_solving else " before this target's turn"
        stages = self.outline.stages
        most = self.preemptions_covered - 1
        bound = f"up to {most} pre-emption{'s' if most > 1 else ''}" if most else "no pre-emption"
        covered = f"; the schedules with {bound} were covered" if most >= 0 else ""
        if self.totals.target.kind is not TargetKind.CLASS or self.completed == len(stages):
            return covered
        count = f"{self.completed} of {len(stages)} stages"
        upcoming = stages[self.completed][0]
        return f" after {count}; the next is: {upcoming}" + covered.replace("; the", "; its")


def joined(parts: Sequence[Progress], options: Options) -> Progress:
    """A target has come as far as the last of its parts, unless one of them settles it."""
    if settled := next((each for each in parts if each.is_settled), None):
        return settled
    whole = replace(min(parts, key=lambda each: (each.completed, each.preemptions_covered)))
    whole.totals = TargetTotals(whole.totals.target, whole.totals.expects_jml)
    for part in parts:
        whole.totals.absorb(part.totals, wants_all_races=options.wants_all_races)
    whole.totals.stats = total(each.totals.stats for each in parts)
    whole.limit = next(filter(None, (each.limit for each in parts)), None)
    whole.why = next(filter(None, (each.why for each in parts)), None)
    whole.has_stopped = all(each.has_stopped for each in parts)
    whole.missed = [*dict.fromkeys(name for each in parts for name in each.missed)]
    whole.asked = {name: answer for each in parts for name, answer in each.asked.items()}
    return whole
