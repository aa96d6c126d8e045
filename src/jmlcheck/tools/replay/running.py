"""Follows each saved schedule, and sees whether its violation is at the end."""

import os
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from functools import partial

import msgspec

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.base.options import Options
from jmlcheck.engines.explicit.saved_schedule import SavedSchedule
from jmlcheck.engines.explicit.search import Request
from jmlcheck.engines.findings import Limit
from jmlcheck.result import Result, Violation
from jmlcheck.run.plans.planner import Planner
from jmlcheck.run.tally import Tally
from jmlcheck.run.totals import TargetTotals
from jmlcheck.tools.replay.saved import SavedResult, SavedViolation
from jmlcheck.translator.inputs import Sources, open_sources
from jmlcheck.translator.javac.user_options import is_for_processors
from jmlcheck.translator.source.project_root import project_root
from jmlcheck.translator.targets.finder import Harness
from jmlcheck.translator.targets.generated.protocol import Parameters

_STATES_TO_LOOK_AROUND = 10_000
_STATES_AFTER_THE_SCHEDULE = 1_000_000
"""Some violations, such as a call that spins for ever, show only in what can follow."""
_MOST_NAMES = 3


def replay_saved(saved: SavedResult, own: Options) -> Result:
    """Of `own`, only what `api.replay` lists counts."""
    run = saved.replay
    options = Options(**msgspec.structs.asdict(run.options))
    options = replace(options, jdk=own.jdk, processor_path=own.processor_path, film=own.film)
    options = replace(options, plugins=own.plugins, modules=own.modules)
    options = replace(options, classpath=own.classpath or options.classpath)
    options = replace(options, resource_roots=(project_root(os.curdir), *own.classpath))
    harmless = tuple(each for each in options.compiler_options if not is_for_processors(each))
    options = replace(options, compiler_options=(*harmless, *own.compiler_options))
    if run.used_processors and not own.processor_path:
        raise InputError.saying("the saved check ran annotation processors; give --processor-path")
    if gone := [path for path in run.paths if not os.path.exists(path)]:
        raise InputError.saying(
            f"the sources no longer match the saved result: {gone[0]} is not here; "
            "run replay in the folder where check ran"
        )
    try:
        sources = open_sources(run.paths, options)
    except InputError as error:
        problem = Diagnostic("the sources no longer match the saved result: they do not compile")
        raise InputError(problem, *error.diagnostics) from None
    changes = _changes(run.sources, dict(sources.inputs().digests))
    tally = Tally(options)
    harnesses = {each.target.name: each for each in sources.harnesses()}
    outcomes: dict[str, TargetTotals] = {}
    for wanted in saved.violations or saved.known:
        harness = harnesses.get(wanted.target)
        refusals: list[Diagnostic] = []
        if harness:
            outcome = outcomes.setdefault(
                wanted.target, TargetTotals(harness.target, expects_jml=False)
            )
            recurs = partial(_recurs, wanted, harness, sources, outcome, changes, refusals)
            if recurs() or recurs(looks_around=True):
                continue
        tally.errors += [each for each in dict.fromkeys(refusals) if each not in tally.errors]
        place = Place(wanted.file, wanted.line) if wanted.file and wanted.line else None
        text = f"the saved schedule no longer leads to this: {wanted.message}"
        listed = tally.errors if changes else tally.reasons
        listed.append(Diagnostic(text, place))
    if changes and tally.errors:
        problem = Diagnostic(
            f"the sources no longer match the saved result: {changes}; "
            "`jmlcheck check` tells whether another schedule fails"
        )
        tally.errors.insert(0, problem)
    tally.totals = [each for each in outcomes.values() if each.violations or each.races]
    tally.inputs = sources.inputs()
    return tally.result()


def _recurs(
    wanted: SavedViolation,
    harness: Harness,
    sources: Sources,
    outcome: TargetTotals,
    changes: str,
    refusals: list[Diagnostic],
    *,
    looks_around: bool = False,
) -> bool:
    recording = wanted.replay
    with closing(Planner(harness, sources, None, recording.variant)) as planner:
        plan = planner.plan
        # The recording has its own size, so a stage that the plan lacks does no harm.
        stage = next((e for e in plan.stages if e.scenarios == recording.stage), plan.stages[-1])
        parameters = len(Parameters._fields) if harness.is_generated else 0
        if len(recording.parameters) != parameters:
            return False
        saved_schedule = SavedSchedule(
            recording.cues(), recording.parameters, recording.atomic, recording.variant
        )
        most_states = _STATES_AFTER_THE_SCHEDULE + 4 * len(saved_schedule.cues)
        # A race does not end a search by itself, and another violation may stand in the way.
        attempts: list[tuple[bool, int | None]] = [
            (False, len(saved_schedule.cues) * 4 + 1000),
            (False, most_states),
            (True, most_states),
        ]
        if harness.is_generated and not changes:
            attempts.append((False, None))  # Its serial runs alone may need more.
        # No one run shows that a CTL formula is false, and a schedule holds no input.
        is_branching = wanted.kind == "temporal" and wanted.clause in harness.options.ctl
        searches = is_branching or harness.options.symbolic
        if looks_around:
            if searches:
                return False
            # Some choices exist only once the kernel has learnt of a later step,
            # such as a test's first thread.
            options = replace(harness.options, max_states=_STATES_TO_LOOK_AROUND)
            if stage.search(Request(options, shrinks=False)).limit is Limit.INTERRUPT:
                raise KeyboardInterrupt
        for wants_all, states in [(False, None), (True, None)] if searches else attempts:
            options = replace(harness.options, all_violations=wants_all, max_states=states)
            found = stage.search(
                Request(options, saved_schedule=None if searches else saved_schedule)
            )
            if found.limit is Limit.INTERRUPT:
                raise KeyboardInterrupt
            attempt = TargetTotals(harness.target, expects_jml=False)
            attempt.add(found, plan, stage, options, sources.text_of)
            if any(_keep(wanted, attempt, outcome, changes)):
                outcome.stats, outcome.bounds = found.stats, ["only the saved schedules"]
                return True
            refusals += attempt.errors
            if not (found.limit or found.violations):
                break
        return False


def _keep(
    wanted: SavedViolation, found: TargetTotals, into: TargetTotals, changes: str
) -> Iterator[bool]:
    note = Diagnostic(f"the sources no longer match the saved result: {changes}")
    notes = [note] if changes else []
    for table, kept in ((found.violations, into.violations), (found.races, into.races)):
        for key, violation in table.items():
            if _is_same(wanted, violation, may_have_moved=bool(changes)):
                kept[key] = replace(violation, notes=(*violation.notes, *notes))
                if not changes and wanted.preemptions is not None:
                    # Only the search that shrank it knew which switches were forced or free.
                    kept[key] = replace(
                        kept[key],
                        preemptions=wanted.preemptions,
                        fails_serially=wanted.fails_serially,
                    )
                yield True


def _is_same(wanted: SavedViolation, found: Violation, *, may_have_moved: bool) -> bool:
    is_in_place = may_have_moved or not found.place or found.place.line == wanted.line
    # A deadlock is reported where the first of its threads waits, and their order may differ.
    is_in_place |= any(site.line == wanted.line for site in found.sites)
    # A thread that polls can be caught at any line of its loop.
    is_in_place |= found.kind == "deadlock" and found.message == wanted.message
    return is_in_place and (wanted.kind, wanted.clause) == (found.kind, found.clause)


def _changes(then: Mapping[str, str], now: Mapping[str, str]) -> str:
    changed = [
        f"{file} {'is new' if file not in then else 'has changed' if file in now else 'is gone'}"
        for file in sorted({*then, *now})
        if then.get(file) != now.get(file)
    ]
    more = len(changed) - _MOST_NAMES
    return ", ".join(changed[:_MOST_NAMES]) + (f", and {more:,} more" if more > 0 else "")
