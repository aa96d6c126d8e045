"""Warns when no `main` lets two threads use a class with JML, since a pass then says little."""

from collections.abc import Sequence, Set

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.result import TargetKind
from jmlcheck.run.totals import TargetTotals
from jmlcheck.translator.classes.classfile import FINAL, STATIC, SYNTHETIC, ClassFile
from jmlcheck.translator.targets.finder import TargetFinder

_MOST_NAMED = 5


def sharing_notes(finder: TargetFinder, totals: Sequence[TargetTotals]) -> list[Diagnostic]:
    if not any(each.target.kind is TargetKind.MAIN for each in totals):
        return []
    shared = {name for each in totals for name in each.shared}
    generated = {each.target.name for each in totals if each.target.kind is TargetKind.CLASS}
    names = [
        str(cls)
        for cls in finder.meant_for_threads()
        if str(cls) not in generated and _has_unshared_state(finder.classes.hierarchy(cls), shared)
    ]
    if not names:
        return []
    more = len(names) - _MOST_NAMED
    listed = ", ".join(names[:_MOST_NAMED]) + (f" or {more:,} more" if more > 0 else "")
    return [
        Diagnostic(
            f"no main shares {listed} between threads, so this pass says nothing about "
            f"concurrent use; --class {names[0]} generates a harness that does"
        )
    ]


def _has_unshared_state(hierarchy: Sequence[ClassFile], shared: Set[str]) -> bool:
    """The class comes last. Any two threads have its static fields in common."""
    fields = [
        field.access
        for cls in hierarchy
        for field in cls.fields.values()
        if cls.source and not field.access & SYNTHETIC
    ]
    has_instance_state = any(not access & STATIC for access in fields)
    has_static_variables = any(access & (STATIC | FINAL) == STATIC for access in fields)
    if has_instance_state and not has_static_variables:
        return str(hierarchy[-1]) not in shared
    return bool(fields) and not shared
