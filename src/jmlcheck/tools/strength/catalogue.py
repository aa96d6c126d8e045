"""All mutants of a program, in an order that depends only on its code."""

from collections.abc import Sequence
from dataclasses import replace

from jmlcheck.tools.strength.changes import Change
from jmlcheck.tools.strength.concurrent import ConcurrentChanges, volatile_changes
from jmlcheck.tools.strength.sequential import sequential_changes
from jmlcheck.tools.strength.sites import sites_of
from jmlcheck.tools.strength.subjects import Subject


def changes_of(subjects: Sequence[Subject]) -> list[Change]:
    found: list[Change] = []
    for subject in subjects:
        sites = sites_of(subject)
        own = [change for site in sites for change in sequential_changes(subject, site)]
        own += (replace(e, needs_threads=True) for e in ConcurrentChanges(subject, sites).all())
        fields = {each.plain_field for each in found}
        own += (each for each in volatile_changes(subject) if each.plain_field not in fields)
        # Negating `!x` as a result and as a condition is one mutant.
        distinct: dict[str, Change] = {}
        for each in own:
            distinct.setdefault(subject.source.edited(each.edits), each)
        found += sorted(distinct.values(), key=lambda change: change.edits[0].start)
    return found
