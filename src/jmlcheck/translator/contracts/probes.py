"""The marks that tell which lines and which parts of a specification came into play."""

from collections.abc import Iterable, Iterator

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.result import VacuityKind
from jmlcheck.translator.classes.classfile import MODEL, ClassFile, Method
from jmlcheck.translator.specs import SYNTHETIC_PREFIX, Frame, Hint, SpecCase, Specs


class Probe(Diagnostic, frozen=True):
    """A mark that a search reports when it reaches a line of code or a part of a clause."""

    kind: VacuityKind | None = None
    """None for a line of code."""


def has_own_lines(method: Method) -> bool:
    """Whether the user wrote it as Java."""
    is_woven = method.name.startswith(SYNTHETIC_PREFIX) or MODEL in method.annotations
    return bool(method.owner.source and method.code and method.code.lines) and not (
        is_woven or method.is_bridge
    )


def line_probe(place: Place) -> Probe:
    return Probe("", place)


def branch_probe(method: Method, index: int, place: Place) -> Probe:
    """For the instruction of that index, to which a branch leads."""
    return Probe(f"{method} at {index}", place)


def is_part_of(cls: ClassFile, hierarchy: Iterable[ClassFile]) -> bool:
    """Whether it is one of these classes of the sources, or is nested in one."""
    return any(
        each.is_of_sources and f"{cls.name}$".startswith(f"{each.name}$") for each in hierarchy
    )


def case_probe(case: SpecCase) -> Probe | None:
    """Nested cases share their first clauses, so the last one tells them apart."""
    if not case.requires:
        return None
    text = "; ".join(clause.text for clause in case.requires)
    return Probe(text, case.requires[-1].place, VacuityKind.CASE)


def location_probes(frame: Frame) -> Iterator[tuple[str, Probe]]:
    """Each with the method that names the location."""
    for method, text in zip(frame.methods, frame.locations, strict=True):
        yield method, Probe(text, frame.place, VacuityKind.LOCATION)


def hint_probe(hint: Hint) -> Probe | None:
    return Probe(hint.text, hint.place, hint.vacuity) if hint.vacuity else None


def expression_probes(specs: Specs) -> Iterator[Probe]:
    return filter(None, map(hint_probe, specs.shown.values()))
