"""Makes the plan of any target."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from jmlcheck.base.variants import BASIC, Focus, Variant
from jmlcheck.engines.explicit.loader import Loader
from jmlcheck.engines.explicit.search import search_loaded
from jmlcheck.result import TargetKind
from jmlcheck.run.plans.plan import Plan, Stage
from jmlcheck.run.plans.warm import WarmLinker
from jmlcheck.translator.classes.values import quoted
from jmlcheck.translator.inputs import Sources
from jmlcheck.translator.java import JavaSources
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.model.source import ModelSource
from jmlcheck.translator.targets.finder import Harness

if TYPE_CHECKING:
    from jmlcheck.run.plans.scenarios.solving import PoolSolver


def plan_target(
    harness: Harness, linker: Linker, solver: "PoolSolver | None" = None, variant: Variant = BASIC
) -> Plan:
    """The linker must be new, or one that `WarmLinker` gave. Raises InputError."""
    if harness.entry_point is None:
        # Imported here, since a main or a test needs none of it.
        from jmlcheck.run.plans.scenarios.planning import plan_class

        return plan_class(linker, harness.class_name, harness.options, solver, variant)
    main, properties = harness.entry_point(linker.classes), None
    if harness.options.has_properties:
        # Imported here, since most runs have none.
        from jmlcheck.translator.temporal.java_vocabulary import properties_for

        properties = properties_for(harness, linker)
    loader = Loader(linker.program(main, properties=properties))
    scenarios = "the threads, calls and choices of the test"
    if harness.target.kind is TargetKind.MAIN:
        arguments = " ".join(map(quoted, harness.options.arguments)) or "no arguments"
        scenarios = f"the threads, calls and choices of main, with {arguments}"
    return Plan(
        [Stage(scenarios, partial(search_loaded, loader))],
        loader,
        required_marks=harness.required_marks,
    )


class Planner:
    """The maker and owner of one target's plan. Close it after the searches, even if it failed."""

    def __init__(
        self,
        harness: Harness,
        sources: Sources,
        missed: Sequence[str] | None,
        variant: Variant = BASIC,
        warm: WarmLinker | None = None,
    ) -> None:
        """`missed` widens the target's slice of the sources. With None it sees them all."""
        self._harness, self._sources, self._missed = harness, sources, missed
        self._variant, self._warm = variant, warm
        self._linker: Linker | None = None
        self._solver: PoolSolver | None = None
        if (
            harness.solves_pools
            and variant.focus is Focus.BASIC
            and not isinstance(sources, ModelSource)
        ):
            # Imported here, since z3 is slow to.
            from jmlcheck.run.plans.scenarios import solving

            self._solver = solving.PoolSolver(partial(sources.link_all, harness), sources.release)
            self._missed = None  # The pools rest on all sources, so a slice would save nothing.

    def plan_by(self, deadline: float) -> Plan:
        """Raises InputError and OutOfTimeError."""
        if self._solver:
            self._solver.deadline = deadline
        return self.plan

    @cached_property
    def plan(self) -> Plan:
        """Raises InputError."""
        harness, plan = self._harness, self._plain_plan()
        if not (harness.options.modules or plan.loader.program.properties):
            return plan
        # Imported here, since most runs have neither.
        from jmlcheck.run.plans.hooks.stages import steered

        return steered(plan, harness)

    def _plain_plan(self) -> Plan:
        harness, sources, missed = self._harness, self._sources, self._missed
        if isinstance(sources, ModelSource):
            loader = Loader(sources.program)
            stage = Stage("the system as it is written", partial(search_loaded, loader))
            return Plan([stage], loader)
        if harness.target.kind is TargetKind.METHOD and isinstance(sources, JavaSources):
            # Imported here, since z3 is slow to.
            from jmlcheck.run.plans.symbolic import plan_method

            return plan_method(harness, sources)
        self.close()  # That of an attempt that ran out of time.
        if missed is None:
            self._linker = sources.link_all(harness)
        else:
            warm = self._warm and self._warm.take(harness, missed)
            self._linker = warm or sources.link(harness, missed)
        return plan_target(harness, self._linker, self._solver, self._variant)

    @property
    def asked(self) -> Mapping[str, str | None]:
        """As `Classes.asked`."""
        asked = self._linker.classes.asked if self._linker else {}
        return {**self._solver.asked, **asked} if self._solver else asked

    def hand_on(self) -> bool:
        """Whether another test may have its linker. If so, its plan must not be searched again."""
        warm, linker, missed = self._warm, self._linker, self._missed
        return bool(warm and linker and warm.keep(self._harness, missed or (), linker))

    def close(self) -> None:
        if self._linker and not isinstance(self._sources, ModelSource):
            self._sources.release(self._linker)
