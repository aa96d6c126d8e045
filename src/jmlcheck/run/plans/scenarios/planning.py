"""Plans the searches of a generated harness, from the smallest scenarios up."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.base.options import ClassOptions, Options
from jmlcheck.base.variants import BASIC, Focus, Variant
from jmlcheck.engines.explicit.dry_run import dry_run
from jmlcheck.run.plans.plan import Plan, Stage
from jmlcheck.run.plans.scenarios.overlaps import Overlaps
from jmlcheck.run.plans.scenarios.searching import ScenarioSearch
from jmlcheck.run.plans.scenarios.sizes import Sizes, covers, words
from jmlcheck.translator.classes.synchronisation import has_synchronisation
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.targets.generated.facts import has_jml
from jmlcheck.translator.targets.generated.protocol import Parameters
from jmlcheck.translator.targets.generated.scenario import generate

if TYPE_CHECKING:
    from jmlcheck.run.plans.scenarios.solving import PoolSolver

ONE_CALL = Parameters(1, 1, 0)


class ClassHarness:
    """The generated harness of one class, of which any size and variant can be searched."""

    def __init__(
        self,
        linker: Linker,
        class_name: str,
        options: Options,
        solver: "PoolSolver | None" = None,
        variant: Variant = BASIC,
    ) -> None:
        """`class_name` is an internal name, and the linker must be a new one. Raises InputError."""
        self.linker, self.cls = linker, linker.classes[class_name]
        own = options.class_options.get(class_name, ClassOptions())
        self.sizes = sizes = Sizes(linker, self.cls, own, options)
        self.scenario = generate(
            linker,
            self.cls,
            own,
            sizes.most_calls(is_extended=variant.focus is not Focus.BASIC),
            is_linearizable=sizes.is_linearizable,
            widened=solver.widened if solver else None,
            variant=variant,
            dry_run=dry_run,
        )
        basic = (each for each in self.scenario.calls.operations if each.focus is Focus.BASIC)
        sizes.fit_to(sum(len(each.thinned()) for each in basic) if self.cls.is_of_sources else 0)
        self._searches = ScenarioSearch(self.scenario, linker)
        self._overlaps = Overlaps(self._searches, linker)
        self.is_surveyed = not (
            self.cls.is_of_sources
            or own.methods
            or has_jml(linker.contracts, linker.classes, self.cls)
        )
        """It is a library's class, and nothing says which of its methods matter."""

    def stage(
        self, text: str, size: Parameters, variant: Variant, *, is_bound: bool = True
    ) -> Stage:
        return Stage(text, partial(self._overlaps.run, text, size, variant), is_bound)

    def plan(self, stages: Sequence[Stage]) -> Plan:
        scenario = self.scenario
        ways_out = (
            "check it with --threads 1, or put this line before the class:\n"
            "//+JMLCHECK@ single_threaded"
            if self.cls.is_of_sources
            else "check it with --threads 1"
        )
        name, advice, opening = self.cls.simple_name, {}, ""
        if has_synchronisation(self.linker.classes, self.cls):
            meant = "" if self.cls.is_of_sources else "; if the race is meant, --allow-races"
            advice["race"] = Diagnostic(
                f"if {name} is meant for one thread, use --threads 1{meant}"
            )
        else:
            opening = (
                f"{name} has no synchronisation, and fails only because threads share it. If it "
                f"is meant for one thread, {ways_out}"
            )
        return Plan(
            stages,
            self._searches.loader,
            [f"the calls: {'; '.join(scenario.summaries)}"],
            scenario.calls.errors,
            scenario.required_marks,
            advice,
            self._overlaps.tentatively,
            opening,
        )

    def survey_plan(self) -> Plan:
        # Imported here, since a class with source needs none of it.
        from jmlcheck.run.plans.scenarios.library import LibraryMethods
        from jmlcheck.run.plans.scenarios.survey import SCENARIOS, Survey

        scenario, sizes = self.scenario, self.sizes
        calls = scenario.calls
        methods = LibraryMethods(self.linker.classes, calls, is_linearizable=sizes.is_linearizable)
        survey = Survey(self._overlaps.run, scenario.catalog, self._searches.loader, methods, sizes)
        made = [*(e.summary for e in calls.makers), *(e.text for e in calls.constructions)]
        return replace(
            self.plan([Stage(SCENARIOS, survey.run)]),
            bounds=[f"the object: {'; '.join(made)}"],
            errors=(),
            required_marks={},
            table=survey.table,
            has_core=survey.has_core,
        )


def plan_class(
    linker: Linker,
    class_name: str,
    options: Options,
    solver: "PoolSolver | None",
    variant: Variant = BASIC,
) -> Plan:
    """The stages that must all end for a pass. `variant` is that of a schedule to be replayed."""
    harness = ClassHarness(linker, class_name, options, solver, variant)
    plan = harness.survey_plan() if harness.is_surveyed else harness.plan(usual_stages(harness))
    return replace(plan, bounds=[*plan.bounds, *(solver.bounds if solver else ())])


def usual_stages(harness: ClassHarness) -> list[Stage]:
    calls, sizes = harness.scenario.calls, harness.sizes.stages
    thins = any(each.can_be_thinned for each in (*calls.operations, *calls.makers))
    stages = [harness.stage("each call alone", ONE_CALL, BASIC)] if thins else []
    if calls.operations and calls.is_stateless:
        return stages
    for index, size in enumerate(sizes):
        is_bound = not any(covers(later, size) for later in sizes[index + 1 :])
        stages.append(
            harness.stage(words(size), size, Variant(is_thinned=thins), is_bound=is_bound)
        )
    return stages
