"""Wraps a plan's stages, to run the modules and to add remarks on temporal properties."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from jmlcheck.base.diagnostics import InputError
from jmlcheck.base.options import Options
from jmlcheck.bir.code import Program, Topic
from jmlcheck.bir.values import TEXT, Constant
from jmlcheck.engines.explicit.properties import vacuities
from jmlcheck.engines.explicit.search import Request
from jmlcheck.engines.findings import Findings
from jmlcheck.modules import Equivalence, Scheduler
from jmlcheck.run.plans.hooks.hooks import ModuleHooks, modules_of
from jmlcheck.run.plans.plan import Plan, Stage
from jmlcheck.translator.targets.finder import Harness


def steered(plan: Plan, harness: Harness) -> Plan:
    """Raises InputError."""
    options, program = harness.options, plan.loader.program
    modules = modules_of(options)
    if harness.is_generated and any(isinstance(e, Scheduler | Equivalence) for e in modules):
        raise InputError.saying(
            "a generated harness compares all serial orders of its calls, so a module with "
            "`select` or `key` needs a main, a test or a model"
        )

    def search(stage: Stage, request: Request) -> Findings:
        hooks = ModuleHooks(modules, plan.loader, options) if modules else None
        found = stage.search(replace(request, hooks=hooks))
        remarks = [*_assumptions(program, options), *(hooks.remarks() if hooks else ())]
        has_failed = any(not each.is_benign for each in found.violations)
        if program.properties and not (found.limit or found.refusal or has_failed):
            remarks += vacuities(program.properties, found.reached)
        added = ((topic, None, Constant(text, TEXT)) for topic, text in remarks)
        return replace(found, remarks=(*found.remarks, *added))

    stages = [replace(each, search=partial(search, each)) for each in plan.stages]
    texts = (*options.ltl, *options.ctl, *options.patterns, *options.regex)
    bounds = [*plan.bounds, *(f"the property: {' '.join(each.split())}" for each in texts)]
    return replace(plan, stages=stages, bounds=bounds)


def _assumptions(program: Program, options: Options) -> Iterator[tuple[Topic, str]]:
    if options.fair:
        yield Topic.ASSUMPTION, "runs are weakly fair: a thread that stays free to move does move"
    has_runs = options.ltl or options.ctl or options.patterns
    if has_runs and options.spurious_wakeups and not program.is_model:
        yield Topic.ASSUMPTION, "no run has spurious wake-ups again and again for ever"
