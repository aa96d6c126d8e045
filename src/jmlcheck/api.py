"""jmlcheck's jobs as Python calls."""

import math
import os
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from msgspec import structs

from jmlcheck.base import cache
from jmlcheck.base.collector import rare_collections
from jmlcheck.base.diagnostics import Diagnostic, InputError
from jmlcheck.base.options import SYMBOLIC_RANGES, Options, Technique
from jmlcheck.engines.findings import Limit
from jmlcheck.result import LintResult, Result, Stats, Verdict
from jmlcheck.result.generated_tests import GeneratedTests
from jmlcheck.result.strength import StrengthResult
from jmlcheck.run.budget import Budget
from jmlcheck.run.cluster.choice import budget_on, cluster_of
from jmlcheck.run.coverage import coverage_of
from jmlcheck.run.job import INTERRUPTED, Job, Watch
from jmlcheck.run.plans.plan import Plan
from jmlcheck.run.plans.planner import Planner
from jmlcheck.run.plans.warm import WarmLinker
from jmlcheck.run.sharing import sharing_notes
from jmlcheck.run.tally import Tally
from jmlcheck.tools.baseline.fingerprints import with_fingerprints
from jmlcheck.tools.baseline.gate import gated
from jmlcheck.translator.inputs import Sources, open_sources
from jmlcheck.translator.java import JavaSources
from jmlcheck.translator.targets.finder import Harness

if TYPE_CHECKING:
    from jmlcheck.tools.simulate.simulation import Simulation

Paths = Sequence[str | os.PathLike[str]]


@rare_collections()
def check(
    paths: Paths, options: Options | None = None, *, progress: Callable[[Stats], None] | None = None
) -> Result:
    """Checks the Java files and folders on every schedule of their harnesses, or one BIR model.

    Bad input gives the verdict `error`, and Ctrl-C ends the search as a limit does; neither
    raises. `progress` gets the figures about ten times a second.
    """
    spelled, watch = _spelled(paths), progress or (lambda _: None)
    result = gated(lambda options: _check(spelled, options, watch), options or Options())
    # The notes qualify a pass.
    return replace(result, notes=()) if result.verdict.exit_code else result


def _check(paths: list[str], options: Options, watch: Watch) -> Result:
    started = time.monotonic()
    tally = Tally(options)
    try:
        _refuse_conflicts(options)
        sources = open_sources(paths, options)
        tally.obligations, tally.listed = sources.obligations, sources.listed
        if isinstance(sources, JavaSources):
            _check_java(paths, sources, tally, watch, started)
        else:
            _check_bir(sources, tally, watch)
    except InputError as error:
        tally.errors += error.diagnostics
    except KeyboardInterrupt:
        tally.reasons.append(Diagnostic(INTERRUPTED))
    result = tally.result()
    return replace(result, stats=structs.replace(result.stats, seconds=time.monotonic() - started))


def _refuse_conflicts(options: Options) -> None:
    if options.fair and not (options.ltl or options.ctl or options.patterns):
        raise InputError.saying("--fair is for --ltl, --ctl and --pattern, and none is given")
    if options.preemptions is not None and (options.has_properties or options.symbolic):
        raise InputError.saying("--preemptions is not for temporal properties or --symbolic")
    if options.modules and options.scheduler:
        raise InputError.saying("modules run in this process; leave out --scheduler")
    given = {"method": options.checked_methods, "modular": options.modular}
    for name, allowed in SYMBOLIC_RANGES.items():
        given[name] = (value := getattr(options, name)) is not None
        if value not in (None, *allowed):
            raise InputError.saying(f"--{name} must be from {allowed[0]} to {allowed[-1]:,}")
    for name in () if options.symbolic else filter(given.get, given):
        raise InputError.saying(f"--{name} is for --symbolic, which is not given")


def _check_bir(sources: Sources, tally: Tally, watch: Watch) -> None:
    jobs = [Job(harness, sources) for harness in sources.harnesses()]
    Budget(jobs, tally.options, watch).run()
    tally.totals = [job.totals for job in jobs]
    if any(each.violations or each.races for each in tally.totals):
        tally.inputs = sources.inputs()


def _check_java(
    paths: list[str], sources: JavaSources, tally: Tally, watch: Watch, started: float
) -> None:
    options = tally.options
    tally.reasons += sources.specs.unread
    finder = sources.target_finder()
    harnesses = sources.harnesses() if options.symbolic else finder.harnesses()
    warm = WarmLinker(sources)
    jobs = [Job(harness, sources, warm=warm) for harness in harnesses]
    tally.listed = [*sources.listed, *finder.left_out]
    may_reuse = options.reuse and not (
        options.collect_output or options.modules or options.symbolic
    )
    earlier = None
    if may_reuse:
        from jmlcheck.run.reuse import EarlierTotals

        earlier = EarlierTotals(paths, options, sources)
        for job in jobs:
            earlier.restore(job)
    with cluster_of(options, sources) as cluster:
        budget = budget_on(cluster, jobs, options, watch)
        budget.run()
    _go_further(jobs, sources, budget)
    tally.totals = [job.totals for job in jobs]
    if any(each.violations or each.races for each in tally.totals):
        tally.inputs = sources.inputs()
        _add_repairs(jobs, sources, options, started)
    tally.notes = sharing_notes(finder, tally.totals)
    if options.coverage:
        reached = {mark for each in tally.totals for mark in each.reached}
        tally.coverage = coverage_of(sources, reached)
    if earlier:
        earlier.save(jobs)
    sources.translations.save()


def _go_further(jobs: Sequence[Job], sources: JavaSources, budget: Budget) -> None:
    for job in (each for each in jobs if each.harness.is_generated and each.is_conclusive):
        if any(each.limit is Limit.INTERRUPT for each in jobs):
            job.is_conclusive = False  # A later run must not reuse it.
            continue
        # Imported here, since a main or a test needs none of it.
        from jmlcheck.run.further import go_further

        budget.spend(job, partial(go_further, job, sources))


def _add_repairs(
    jobs: Sequence[Job], sources: JavaSources, options: Options, started: float
) -> None:
    searched = [job for job in jobs if not job.totals.is_reused]
    violations = (each for job in searched for each in job.totals.violations.values())
    is_wanted = options.repairs and not (options.has_baseline or options.modules)
    is_interrupted = any(job.limit is Limit.INTERRUPT for job in jobs)
    if is_wanted and not is_interrupted and any(each.interference for each in violations):
        # Imported here, since it needs the parsers.
        from jmlcheck.tools.repairs.trials import Repairer

        seconds = (options.max_seconds or math.inf) - (time.monotonic() - started)
        Repairer(sources, options, seconds).add_repairs(searched)


@rare_collections()
def replay(path: str | os.PathLike[str], options: Options | None = None) -> Result:
    """Runs the counterexamples of a saved JSON result again. Bad input does not raise.

    Only the options `jdk`, `classpath`, `processor_path`, `compiler_options`, `plugins`, `modules`
    and `film` count.
    """
    from jmlcheck.tools.replay.running import replay_saved
    from jmlcheck.tools.replay.saved import read_saved

    started = time.monotonic()
    try:
        saved = read_saved(os.fspath(path))
        result = replay_saved(saved, options or Options())
    except InputError as error:
        return Result(Verdict.ERROR, errors=error.diagnostics)
    result = with_fingerprints(result, saved.replay.options.encoding)
    return replace(result, stats=structs.replace(result.stats, seconds=time.monotonic() - started))


@rare_collections()
def strength(
    paths: Paths,
    options: Options | None = None,
    *,
    suggests: bool = True,
    progress: Callable[[Stats], None] | None = None,
) -> StrengthResult:
    """Checks mutants of each method that has a contract. Bad input and Ctrl-C do not raise."""
    from jmlcheck.tools.strength.measuring import measure

    options = (options or Options()).without_properties()
    return measure(_spelled(paths), options, suggests, progress or (lambda _: None))


@rare_collections()
def generate_tests(
    paths: Paths,
    output: str | os.PathLike[str],
    options: Options | None = None,
    *,
    progress: Callable[[Stats], None] | None = None,
) -> GeneratedTests:
    """Writes JUnit 5 tests that cover the branches of the methods, into the folder `output`.

    Bad input and Ctrl-C do not raise. A baseline does not count.
    """
    from jmlcheck.tools.testgen.generating import generate

    options = replace(options or Options(), symbolic=True, examples=True, all_violations=True)
    options = replace(options, baseline=None, write_baseline=None)
    return generate(_spelled(paths), os.fspath(output), options, partial(check, progress=progress))


@rare_collections()
def lint(paths: Paths, options: Options | None = None) -> LintResult:
    """Parses and types all JML, and checks that it is pure. Bad input does not raise."""
    spelled = _spelled(paths)
    try:
        # Without paths, a target on the class path must not make it pass.
        sources = JavaSources(spelled, options if options and spelled else Options())
    except InputError as error:
        return LintResult(error.diagnostics)
    files = sum(1 + len(file.specifications) for file in sources.files.values())
    return LintResult((), files, len(sources.obligations), tuple(sources.listed))


@rare_collections()
def translate(paths: Paths, options: Options | None = None) -> str:
    """The BIR for the Java files and folders. Raises InputError for bad input."""
    return JavaSources(_spelled(paths), options or Options()).as_bir()


@rare_collections()
def simulate(paths: Paths, options: Options | None = None) -> "Simulation":
    """The model, or the one main of the sources, at its beginning. Raises InputError."""
    from jmlcheck.tools.simulate.simulation import Simulation

    options = options or Options()
    # A reader wants to see each local, even when the code is done with it.
    options = replace(options, without=(*options.without, Technique.DEAD_VARIABLES))
    with ExitStack() as stack:
        sources, harness, plan = _only_plan(paths, options, stack)
        name, loader = harness.target.name, plan.loader
        simulation = Simulation(name, loader, harness.options, sources.text_of)
        simulation.close = stack.pop_all().close
    return simulation


@rare_collections()
def graph(paths: Paths, options: Options | None = None) -> str:
    """The states of the model, or of the one main of the sources, as DOT. Raises InputError."""
    from jmlcheck.tools.simulate.drawing import draw

    with ExitStack() as stack:
        _, harness, plan = _only_plan(paths, options or Options(), stack)
        return draw(harness.target.name, plan.loader, harness.options)


def _only_plan(paths: Paths, options: Options, stack: ExitStack) -> tuple[Sources, Harness, Plan]:
    if options.has_properties or options.symbolic:
        raise InputError.saying("temporal properties and symbolic runs are for `check`")
    sources = open_sources(_spelled(paths), options)
    harness, *others = sources.harnesses()
    if harness.is_generated:
        raise InputError.saying("this needs a BIR model, or Java with a main method")
    if others:
        names = ", ".join(each.target.name for each in (harness, *others[:4]))
        raise InputError.saying(f"there are several mains; name one with --main, such as {names}")
    return sources, harness, stack.enter_context(closing(Planner(harness, sources, None))).plan


def _spelled(paths: Paths) -> list[str]:
    if isinstance(paths, str):
        raise TypeError("paths must be a sequence of paths, not one string")
    return [os.fspath(path) for path in paths]


def cache_usage() -> cache.Usage:
    return cache.usage()


def clear_cache() -> None:
    """Raises InputError if an entry cannot be deleted."""
    cache.clear()
