"""The code behind a contract that gets no mutants, so that `strong` is not overrated."""

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.base.graphs import reachable
from jmlcheck.tools.strength.sites import unpaired_lines
from jmlcheck.tools.strength.subjects import Subject
from jmlcheck.translator.classes.classfile import SYNTHETIC, Method
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.contracts.probes import has_own_lines
from jmlcheck.translator.weave.editing import descendants


def omissions(subjects: Sequence[Subject]) -> list[Diagnostic]:
    found = [*_helpers(subjects)]
    for subject in subjects:
        text = "an operation that could not be paired with its instruction"
        found += (Diagnostic(text, Place(subject.source.path, n)) for n in unpaired_lines(subject))
        found += (
            Diagnostic("a lambda", subject.place(each.start_byte))
            for each in _lambdas(subject.declaration.body)
        )
    return sorted(dict.fromkeys(found), key=lambda each: each.place or ())


def _lambdas(body: Node) -> Iterator[Node]:
    children = (child for node in descendants(body) for child in node.named_children)
    return (each for each in children if each.type == "lambda_expression")


def _helpers(subjects: Sequence[Subject]) -> Iterator[Diagnostic]:
    """The methods with no contract that they call, in their own class or one above it."""
    specified = {each.method for each in subjects}
    for method in reachable(
        (each.method for each in subjects),
        lambda caller: _callees(caller, subjects[0].linker.classes),
    ):
        if method not in specified and method.code and method.owner.source:
            place = Place(method.owner.source, min(method.code.lines.values()))
            yield Diagnostic(f"{method.name}, which has no contract", place)


def _callees(caller: Method, classes: Classes) -> Iterator[Method]:
    family = {each.name for each in classes.hierarchy(caller.owner) if each.source}
    for name, args in caller.code.insns if caller.code else ():
        if name == "invoke" and args[1].owner in family:
            method = classes.method(args[1])
            if has_own_lines(method) and not (method.is_constructor or method.access & SYNTHETIC):
                yield method
